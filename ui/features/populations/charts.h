#pragma once

#include "ui/charts/run/chart_type.h"

namespace shoal::ui {

ChartType traitChartType();
ChartTypes zoneChartTypes();

}  // namespace shoal::ui
