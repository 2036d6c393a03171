#pragma once

#include "ui/charts/run/record_list.h"

namespace shoal::ui {

ChartType oxygenChartType();
ChartType intervalChartType();

/// The selected creature's finished dives.
RecordListView* makeDiveList(Document& document);

}  // namespace shoal::ui
