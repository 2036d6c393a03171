#pragma once

#include <QImage>

#include "ui/charts/run/chart_type.h"

namespace shoal::ui {

/// One web page that needs no other file, network or script: the scene, a summary, every chart and the
/// scenario. `scene` may be null.
QString reportHtml(const ChartTypes& types, const RunData& run, const History& history, const QImage& scene);

}  // namespace shoal::ui
