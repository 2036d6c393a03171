#pragma once

#include <QList>

class QAction;
class QWidget;

namespace shoal::ui {

class Document;
class SceneView;

/// The exports of the run as a whole: everything at once (the first), the report, a picture and a video.
QList<QAction*> exportActions(QWidget* window, Document& document, SceneView& view);

}  // namespace shoal::ui
