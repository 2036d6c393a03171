#pragma once

#include "ui/charts/run/chart_type.h"

namespace shoal::ui {

ChartType traitChartType();

}  // namespace shoal::ui
