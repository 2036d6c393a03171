#pragma once

#include "ui/charts/run/chart_type.h"
#include "ui/host/command_registry.h"
#include "ui/host/dock_layout.h"

namespace shoal::ui {

class Bookmarks;
class SceneView;

/// What the window offers to a feature. It is all that features have in common.
struct Host {
    QMainWindow& window;
    Document& document;
    SceneView& view;
    Bookmarks& bookmarks;
    DockLayout& docks;
    CommandRegistry& commands;
    QAction* follow;   ///< follows the selected animal
    QAction* present;  ///< starts and ends a presentation
    /// Brings the dock of that name to the front, unless a presentation hides it.
    std::function<void(const QString&)> showPanel;
};

/// What one folder of ui/features adds to the window. ui/window/features.h lists them.
struct Feature {
    void (*add)(const Host& host);  ///< its docks and commands
    ChartTypes charts{};            ///< for the front page, presentations, the report and the exports
};

}  // namespace shoal::ui
