#pragma once

#include "ui/charts/run/chart_panel.h"
#include "ui/features/hunts/hunts.h"
#include "ui/features/oxygen/oxygen.h"
#include "ui/window/features.h"

// The docks of charts, without a window.

namespace shoal::ui {

inline const ChartType& chartType(const QString& name) {
    const ChartType* type = findChartType(chartTypes(), name);
    if (type == nullptr) throw std::out_of_range("no such chart");
    return *type;
}

struct OxygenPanel : ChartPanel {
    explicit OxygenPanel(Document& document)
        : ChartPanel(document, "Oxygen", {oxygenChartType(), intervalChartType()}) {}
};

struct PopulationsPanel : ChartPanel {
    explicit PopulationsPanel(Document& document)
        : ChartPanel(document, "Populations", populationsFeature().charts) {}
};

struct SchoolsPanel : ChartPanel {
    explicit SchoolsPanel(Document& document) : ChartPanel(document, "Schools", schoolsFeature().charts) {}
};

}  // namespace shoal::ui
