#pragma once

#include <QList>
#include <QObject>

class QAction;

namespace shoal::ui {

class SceneView;

/// Menu actions that steer a view and stay in step with it. The view owns them.
class ViewActions : public QObject {
    Q_OBJECT

public:
    explicit ViewActions(SceneView& view);

    /// Orbit, Fly, Follow and Documentary (Ctrl+1 to Ctrl+4), a separator, Reset Camera (Ctrl+0) and
    /// Whole World (Ctrl+9).
    QList<QAction*> cameraActions() const { return camera_; }
    /// Science View (Ctrl+G), and the submenus Color By, Overlays and Quality.
    QList<QAction*> lookActions() const { return look_; }

private:
    QList<QAction*> camera_;
    QList<QAction*> look_;
};

}  // namespace shoal::ui
