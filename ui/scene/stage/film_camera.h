#pragma once

#include <QImage>
#include <memory>

#include "ui/scene/frame/frame_blender.h"
#include "ui/scene/stage/director.h"

namespace shoal::ui {

class Stage;

/// The longest side of an exported picture, in pixels.
inline constexpr int kLargestPicture = 4096;

/// Draws pictures of an exact size off screen, at the best quality, and by no clock but the caller's.
class FilmCamera {
public:
    /// Throws std::runtime_error when the scene cannot be loaded.
    FilmCamera(QSize size, Director director, const ViewSettings& settings, CreatureId selection);
    ~FilmCamera();

    /// The frame, with the camera and the water as they are.
    QImage still(SceneFrame frame);
    /// The next frame of a film: simulated `time`, which is no later than the snapshot's, `elapsed` seconds
    /// of film after the last.
    QImage next(std::shared_ptr<const Snapshot> snapshot, double time, double elapsed);
    /// The same without drawing it.
    SceneFrame skip(std::shared_ptr<const Snapshot> snapshot, double time, double elapsed);

private:
    QSize size_;
    Director director_;
    ViewSettings settings_;
    CreatureId selection_;
    FrameBlender blender_;
    std::unique_ptr<Stage> stage_;
    bool modelsLoaded_ = false;
};

}  // namespace shoal::ui
