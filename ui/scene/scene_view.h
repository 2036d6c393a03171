#pragma once

#include <QImage>
#include <QVariantMap>
#include <QWidget>
#include <memory>
#include <optional>

#include "core/sim/snapshot.h"
#include "ui/scene/frame/camera_view.h"
#include "ui/scene/settings/view_settings.h"

namespace shoal::ui {

class FilmCamera;
class Trail;

/// The 3D view. It shows the snapshots that it is given, and draws only when something has changed.
/// Without OpenGL it shows a message, and every function is still safe to call.
class SceneView : public QWidget {
    Q_OBJECT

public:
    explicit SceneView(QWidget* parent = nullptr);
    ~SceneView() override;

    /// Motion glides from one snapshot to the next; a jump in time is shown at once. The overlays for
    /// neighbors and slipstream need a snapshot whose focus is the selection.
    void setSnapshot(std::shared_ptr<const Snapshot> snapshot);
    std::shared_ptr<const Snapshot> snapshot() const;
    /// Call when a scenario is opened: forgets the past, and composes a first view of the next snapshot.
    void startRun();
    /// Cuts to an opening's camera. The selection and the settings are the caller's.
    void openCamera(const OpeningView& opening);
    /// The opening that shows what the view does now. Needs a snapshot.
    OpeningView opening() const;

    void setSelection(CreatureId id);
    CreatureId selection() const;
    /// Gives the selection the part of its trail that the view did not see.
    void recallTrail(const Trail& past);
    const Trail& trail() const;

    /// Follow keeps the selection and its prey in the frame, and waits in place while there is none.
    void setCameraMode(CameraMode mode);
    CameraMode cameraMode() const;
    /// Enters the Follow mode, or leaves it for Orbit.
    void setFollowing(bool following);
    /// Orbits the animals again, as in the first view.
    void resetCamera();
    /// Orbits a place, from the same side as before and from `distance`, m.
    void goTo(Vec3 place, float distance);
    /// Orbits the whole world.
    void showWholeWorld();

    /// For bookmarks: a string "mode", and the numbers "x", "y", "z" (the point looked at), "yaw", "pitch"
    /// (degrees; a positive pitch looks down) and "distance". Keys that are missing keep their values.
    QVariantMap cameraState() const;
    void setCameraState(const QVariantMap& state);

    /// While on, a click or Enter gives spotClicked instead of creatureClicked, and Escape cancels.
    void setPickingSpot(bool picking);
    /// Larger captions and legend, for presentations; 1 is normal.
    void setTextScale(double scale);
    /// Keeps them clear of widgets that lie over the top and the right of the view.
    void setCoveredMargins(QMargins margins);

    const ViewSettings& settings() const;
    void setSettings(const ViewSettings& settings);
    /// What the scenario on show can be colored by, and the place in that list of what is drawn.
    const std::vector<Coloring>& colorings() const;
    int coloringIndex() const;
    /// The preset in use for moving pictures.
    Quality quality() const;

    /// False without OpenGL.
    bool canRender() const;
    /// Why it cannot render; empty when it can.
    QString problem() const;
    /// Frames drawn in the last second; 0 while nothing moves.
    double frameRate() const;
    /// The documentary camera's words; empty in other modes.
    QString caption() const;

    /// Ends every glide and camera move, waits for models and draws now, so that QWidget::grab() then gives
    /// the finished picture. Call it on a shown view.
    void finishFrame();
    /// The view at the best quality, in exactly `size` pixels. Null without OpenGL or a snapshot.
    QImage renderStill(QSize size);
    /// A camera that starts as this view's, and draws off screen. Null without OpenGL or a snapshot.
    std::unique_ptr<FilmCamera> film(QSize size);

    /// As it was drawn last.
    CameraView camera() const;
    /// Positions are in this widget's coordinates, and refer to the frame that was drawn last.
    CreatureId creatureAt(QPointF position) const;
    std::optional<QPointF> positionOf(CreatureId id) const;

Q_SIGNALS:
    /// A click on a creature, or on open water (kNoCreature). The view does not select it by itself.
    void creatureClicked(shoal::CreatureId id);
    /// A double click, which asks to follow the creature.
    void creatureDoubleClicked(shoal::CreatureId id);
    /// A point inside the world's water. Picking then ends.
    void spotClicked(shoal::Vec3 spot);
    void spotPickingCanceled();
    /// Also when the user takes over, as by panning while following.
    void cameraModeChanged(shoal::ui::CameraMode mode);
    /// A finished picture is about to be drawn: the last moment for recallTrail().
    void finishing();
    void frameDrawn();
    void settingsChanged();
    void coloringsChanged();
    void qualityChanged(shoal::ui::Quality quality);
    /// Plain text for the user, such as a model that could not be loaded.
    void message(const QString& text);

protected:
    bool event(QEvent* event) override;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace shoal::ui
