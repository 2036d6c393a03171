#pragma once

#include "ui/charts/run/chart_panel.h"

namespace shoal::ui {

ChartType foodWebChartType();

/// The outcomes of hunts, and a list that leads to each one.
ChartPanel* makeHuntsPanel(Document& document);

}  // namespace shoal::ui
