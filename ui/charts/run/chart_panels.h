#pragma once

#include "ui/charts/run/chart_panel.h"

// The docks of charts.

namespace shoal::ui {

/// Every breather's oxygen, with the selected one stressed.
class OxygenPanel : public ChartPanel {
    Q_OBJECT

public:
    explicit OxygenPanel(Document& document, QWidget* parent = nullptr);
};

/// Head counts, kelp and plankton, deaths by cause, and predator against prey.
class PopulationsPanel : public ChartPanel {
    Q_OBJECT

public:
    explicit PopulationsPanel(Document& document, QWidget* parent = nullptr);
};

/// The outcomes of hunts, and a list that leads to each one.
class HuntsPanel : public ChartPanel {
    Q_OBJECT

public:
    explicit HuntsPanel(Document& document, QWidget* parent = nullptr);
};

/// Polarization and milling, over time and against each other.
class SchoolsPanel : public ChartPanel {
    Q_OBJECT

public:
    explicit SchoolsPanel(Document& document, QWidget* parent = nullptr);
};

/// The selected breather's depth and oxygen, and its dives.
class DivesPanel : public ChartPanel {
    Q_OBJECT

public:
    explicit DivesPanel(Document& document, QWidget* parent = nullptr);
};

}  // namespace shoal::ui
