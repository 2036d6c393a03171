#pragma once

#include <QWidget>

namespace shoal::ui {

class Document;
class SceneView;

/// The map, under a choice of the deaths to show on it.
class MapPanel : public QWidget {
    Q_OBJECT

public:
    MapPanel(Document& document, SceneView& view, QWidget* parent = nullptr);
};

}  // namespace shoal::ui
