#include "ui/scene/stage/film_camera.h"

#include <QtMath>

#include "ui/scene/creatures/creature_layer.h"
#include "ui/scene/stage/stage.h"

namespace shoal::ui {
namespace {

/// Lettering in a picture of this size is as large as on screen, and grows with the picture.
constexpr QSizeF kNominalPicture(960, 720);

}  // namespace

FilmCamera::FilmCamera(QSize size, Director director, const ViewSettings& settings, CreatureId selection)
    : size_(size.expandedTo({1, 1}).boundedTo({kLargestPicture, kLargestPicture})),
      director_(std::move(director)),
      settings_(settings),
      selection_(selection),
      stage_(std::make_unique<Stage>()) {
    director_.camera.setCoveredShare(0);
    const double ratio = stage_->devicePixelRatioF();
    const double scale =
        std::min(size_.width() / kNominalPicture.width(), size_.height() / kNominalPicture.height());
    stage_->setTextScale(std::max(scale, 0.75) / ratio);
    stage_->setAttribute(Qt::WA_DontShowOnScreen);
    stage_->setAttribute(Qt::WA_QuitOnClose, false);
    stage_->setFixedSize(qCeil(size_.width() / ratio), qCeil(size_.height() / ratio));
    stage_->show();
}

FilmCamera::~FilmCamera() = default;

QImage FilmCamera::still(SceneFrame frame) {
    frame.selection = selection_;
    if (!modelsLoaded_) {
        stage_->draw(frame, director_, settings_, Quality::Best);
        stage_->creatures().waitForModels();
        modelsLoaded_ = true;
    }
    stage_->draw(frame, director_, settings_, Quality::Best);
    QImage picture = stage_->grabFramebuffer();
    if (picture.isNull()) return picture;
    // At a fractional display scale the stage is up to a pixel or two larger than was asked for.
    picture = picture.copy({{0, 0}, size_}).convertToFormat(QImage::Format_RGB32);
    picture.setDevicePixelRatio(1);
    return picture;
}

QImage FilmCamera::next(std::shared_ptr<const Snapshot> snapshot, double time, double elapsed) {
    return still(skip(std::move(snapshot), time, elapsed));
}

SceneFrame FilmCamera::skip(std::shared_ptr<const Snapshot> snapshot, double time, double elapsed) {
    const bool first = !blender_.latest();
    blender_.push(std::move(snapshot), 0);
    SceneFrame frame = blender_.frameAt(time);
    frame.selection = selection_;
    if (first) {
        director_.settle(frame);
    } else {
        director_.advance(frame, static_cast<float>(elapsed));
    }
    return frame;
}

}  // namespace shoal::ui
