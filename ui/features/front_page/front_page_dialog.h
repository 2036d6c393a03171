#pragma once

#include <QList>

class QAction;
class QWidget;

namespace shoal::ui {

class ScenarioDraft;

/// Lets the user write the page's title and text, tick its charts, and add, label, order and remove its
/// controls. Each of `charts` has a chart's title as its text, and its name as its data.
void editFrontPage(QWidget* parent, ScenarioDraft& draft, const QList<QAction*>& charts);

}  // namespace shoal::ui
