#pragma once

#include <QScrollArea>

namespace shoal::ui {

class SceneView;

/// Controls for a view's camera, coloring, quality, overlays and effects, to be put in a dock.
class ViewSettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit ViewSettingsPanel(SceneView& view, QWidget* parent = nullptr);
};

}  // namespace shoal::ui
