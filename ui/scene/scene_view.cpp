#include "ui/scene/scene_view.h"

#include <QElapsedTimer>
#include <QKeyEvent>
#include <QLabel>
#include <QQuickWindow>
#include <QTimer>
#include <QVBoxLayout>
#include <deque>

#include "ui/scene/camera/camera_input.h"
#include "ui/scene/creatures/creature_layer.h"
#include "ui/scene/frame/picking.h"
#include "ui/scene/frame/scene_assets.h"
#include "ui/scene/frame/scene_math.h"
#include "ui/scene/settings/quality.h"
#include "ui/scene/stage/film_camera.h"
#include "ui/scene/stage/stage.h"

namespace shoal::ui {
namespace {

constexpr int kFrameMilliseconds = 15;
/// A picture that has stood for this long is drawn again, well.
constexpr int kRefineMilliseconds = 900;
constexpr double kLongestFrameStep = 0.25;

}  // namespace

struct SceneView::Parts {
    explicit Parts(SceneView& owner) : view(owner) { clock.start(); }

    SceneView& view;
    Stage* stage = nullptr;
    FrameBlender blender;
    Director director;
    CameraInput input{director.camera};
    QualityGovernor governor;
    ViewSettings settings;
    std::vector<Coloring> colorings = coloringsOf({});
    CreatureId selection = kNoCreature;
    CameraMode announcedMode = CameraMode::Orbit;
    bool pickingSpot = false;
    QString problem;

    SceneFrame frame;  ///< as last drawn
    Quality drawnQuality = Quality::High;
    QElapsedTimer clock;
    QTimer ticker;
    QTimer refiner;
    bool dirty = false;
    bool drewLastTick = false;
    bool awaitingRender = false;
    double lastTick = 0;
    std::deque<double> renderTimes;

    double now() const { return static_cast<double>(clock.nsecsElapsed()) * 1e-9; }
    Quality movingQuality() const {
        return settings.automaticQuality ? governor.quality() : settings.quality;
    }
    Quality restingQuality() const {
        return settings.automaticQuality ? std::max(governor.quality(), Quality::High) : settings.quality;
    }
    CameraView camera() const { return director.camera.view(view.size()); }

    void createStage() {
        problem = renderingProblem();
        if (problem.isEmpty()) {
            try {
                stage = new Stage(&view);
            } catch (const std::exception& error) {
                problem = tr("The 3D view could not be set up: %1").arg(QString::fromUtf8(error.what()));
            }
        }
        if (stage == nullptr) {
            auto* layout = new QVBoxLayout(&view);
            layout->setContentsMargins({});
            auto* label = new QLabel(problem);
            label->setTextFormat(Qt::PlainText);
            label->setAlignment(Qt::AlignCenter);
            label->setWordWrap(true);
            label->setMargin(16);
            layout->addWidget(label);
            return;
        }
        connect(&stage->creatures(), &CreatureLayer::modelProblem, &view, &SceneView::message);
        connect(&stage->creatures(), &CreatureLayer::batchesChanged, &view, [this] { wake(); });
        connect(stage->quickWindow(), &QQuickWindow::afterRendering, &view, [this] {
            // Qt renders once more after each change to a mesh, which is no new frame.
            if (!std::exchange(awaitingRender, false)) return;
            renderTimes.push_back(now());
            while (renderTimes.front() < renderTimes.back() - 1) renderTimes.pop_front();
        });
    }

    void wake() {
        dirty = true;
        refiner.stop();
        if (!ticker.isActive()) {
            lastTick = now() - kFrameMilliseconds * 1e-3;
            ticker.start();
        }
        if (announcedMode != director.camera.mode()) {
            announcedMode = director.camera.mode();
            Q_EMIT view.cameraModeChanged(announcedMode);
        }
    }

    void makeFrame(double time) {
        const float visibility = frame.visibility;
        frame = blender.frameAt(blender.timeAt(time));
        frame.selection = selection;
        frame.visibility = visibility;
    }

    void fitStage() {
        if (stage != nullptr) stage->resize(view.size());
    }

    void draw(Quality quality) {
        fitStage();
        drawnQuality = quality;
        awaitingRender = true;
        if (stage != nullptr) stage->draw(frame, director, settings, quality);
        Q_EMIT view.frameDrawn();
    }

    void tick() {
        const double time = now();
        const double elapsed = time - std::exchange(lastTick, time);
        const bool wanted = dirty || director.camera.moving() || input.keysHeld() || frame.lag > 0;
        if (!wanted || !blender.latest() || !view.isVisible()) {
            ticker.stop();
            refiner.start();
            drewLastTick = false;
            return;
        }
        if (drewLastTick && stage != nullptr && settings.automaticQuality && governor.addFrame(elapsed)) {
            Q_EMIT view.qualityChanged(governor.quality());
        }
        const auto step = static_cast<float>(std::min(elapsed, kLongestFrameStep));
        input.advance(step);
        dirty = false;
        makeFrame(time);
        director.advance(frame, step);
        draw(movingQuality());
        drewLastTick = true;
    }

    void refine() {
        if (frame.snapshot && !dirty && view.isVisible() && drawnQuality != restingQuality())
            draw(restingQuality());
    }

    /// Brings the frame up to date with a snapshot that has not been drawn yet, as in a hidden view.
    bool catchUp() {
        if (!blender.latest()) return false;
        if (frame.snapshot != blender.latest()) {
            makeFrame(now());
            director.advance(frame, 0);
        }
        return true;
    }

    void click(QPointF position) {
        if (!frame.snapshot) return;
        if (!pickingSpot) {
            Q_EMIT view.creatureClicked(view.creatureAt(position));
            return;
        }
        // On an animal, the spot is as far away as that animal.
        const auto creature = scene::locate(*frame.snapshot, view.creatureAt(position));
        const float distance = creature ? glm::distance(frame.position(*creature), camera().eye)
                                        : director.camera.pose().distance;
        const Vec3 spot = pickSpot(*frame.snapshot, camera(), position, distance);
        view.setPickingSpot(false);
        Q_EMIT view.spotClicked(spot);
    }

    bool handlesKey(const QKeyEvent& event) const {
        const bool enter = event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
        return (pickingSpot && (enter || event.key() == Qt::Key_Escape)) || CameraInput::steersCamera(event);
    }

    bool pressKey(const QKeyEvent& event) {
        if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
            click(QRectF(view.rect()).center());
        } else if (event.key() == Qt::Key_Escape && pickingSpot) {
            view.setPickingSpot(false);
            Q_EMIT view.spotPickingCanceled();
        } else if (CameraInput::steersCamera(event)) {
            input.keyDown(event);
            wake();
        } else {
            return false;
        }
        return true;
    }

    void handleMouse(const QMouseEvent& event) {
        if (event.type() == QEvent::MouseButtonPress) {
            input.press(event);
        } else if (event.type() == QEvent::MouseMove) {
            input.drag(event, view.height());
            wake();
        } else if (event.type() == QEvent::MouseButtonRelease) {
            if (input.release(event)) click(event.position());
        } else if (event.button() == Qt::LeftButton) {
            const CreatureId id = view.creatureAt(event.position());
            if (id != kNoCreature) Q_EMIT view.creatureDoubleClicked(id);
        }
    }
};

SceneView::SceneView(QWidget* parent) : QWidget(parent), parts_(std::make_unique<Parts>(*this)) {
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(160, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("3D view"));
    setAccessibleDescription(tr(
        "Arrow keys turn the camera, W, A, S, D, Q and E move it, plus and minus zoom, and Enter selects the "
        "creature in the middle."));
    parts_->createStage();
    parts_->ticker.setTimerType(Qt::PreciseTimer);
    parts_->ticker.setInterval(kFrameMilliseconds);
    parts_->refiner.setSingleShot(true);
    parts_->refiner.setInterval(kRefineMilliseconds);
    connect(&parts_->ticker, &QTimer::timeout, this, [this] { parts_->tick(); });
    connect(&parts_->refiner, &QTimer::timeout, this, [this] { parts_->refine(); });
}

SceneView::~SceneView() {
    // The stage's signals reach into the parts, so it goes first.
    delete std::exchange(parts_->stage, nullptr);
}

void SceneView::setSnapshot(std::shared_ptr<const Snapshot> snapshot) {
    if (snapshot == parts_->blender.latest()) return;
    const auto before = parts_->blender.latest();
    const auto scenario = snapshot ? snapshot->scenario : nullptr;
    parts_->blender.push(std::move(snapshot), parts_->now());
    parts_->wake();
    if (!scenario || (before && before->scenario == scenario)) return;
    if (std::vector<Coloring> colorings = coloringsOf(*scenario); colorings != parts_->colorings) {
        parts_->colorings = std::move(colorings);
        Q_EMIT coloringsChanged();
    }
}

std::shared_ptr<const Snapshot> SceneView::snapshot() const {
    return parts_->blender.latest();
}

void SceneView::startRun() {
    Parts& parts = *parts_;
    parts.frame = {};
    parts.blender = {};
    parts.director.spray = {};
    parts.director.trail = {};
    parts.director.chase = {};
    parts.director.camera.recompose(false);
    parts.governor.reconsider();
}

void SceneView::openCamera(const OpeningView& opening) {
    parts_->director.camera.open(opening);
    parts_->wake();
}

OpeningView SceneView::opening() const {
    parts_->catchUp();
    const Snapshot& now = *parts_->frame.snapshot;
    OpeningView view = parts_->director.camera.opening(parts_->frame);
    view.at = std::round(now.time() * 1e4) / 1e4;
    if (const auto selected = now.find(selection())) {
        view.follow = now.scenario->species[selected->species].name;
        view.id = selection();
    }
    view.coloring = colorings().at(coloringIndex()).key;
    view.science = settings().science;
    view.overlays.emplace();
    for (std::size_t index = 0; index < kOverlayWords.size(); ++index) {
        if (settings().overlays.at(index)) view.overlays->emplace_back(kOverlayWords.at(index));
    }
    return view;
}

void SceneView::setSelection(CreatureId id) {
    if (std::exchange(parts_->selection, id) != id) parts_->wake();
}

CreatureId SceneView::selection() const {
    return parts_->selection;
}

void SceneView::recallTrail(const Trail& past) {
    parts_->director.trail.recall(past);
    parts_->wake();
}

const Trail& SceneView::trail() const {
    return parts_->director.trail;
}

void SceneView::setCameraMode(CameraMode mode) {
    parts_->director.camera.setMode(mode);
    parts_->wake();
}

CameraMode SceneView::cameraMode() const {
    return parts_->director.camera.mode();
}

void SceneView::setFollowing(bool following) {
    if (following != (cameraMode() == CameraMode::Follow)) {
        setCameraMode(following ? CameraMode::Follow : CameraMode::Orbit);
    }
}

void SceneView::resetCamera() {
    parts_->director.camera.recompose(true);
    setCameraMode(CameraMode::Orbit);
}

void SceneView::goTo(Vec3 place, float distance) {
    parts_->director.camera.goTo(place, distance);
    parts_->wake();
}

void SceneView::showWholeWorld() {
    if (const auto latest = snapshot()) parts_->director.camera.show(wholeWorldPose(*latest->scenario));
    parts_->wake();
}

QVariantMap SceneView::cameraState() const {
    return parts_->director.camera.state();
}

void SceneView::setCameraState(const QVariantMap& state) {
    parts_->director.camera.setState(state);
    parts_->wake();
}

void SceneView::setPickingSpot(bool picking) {
    parts_->pickingSpot = picking;
    setCursor(picking ? Qt::CrossCursor : Qt::ArrowCursor);
    if (picking) setFocus();
    if (canRender()) {
        parts_->stage->setHint(picking ? tr("Click a spot, or press Enter for the middle. Escape cancels.")
                                       : QString());
    }
    parts_->wake();
}

void SceneView::setTextScale(double scale) {
    if (canRender()) parts_->stage->setTextScale(scale);
    parts_->wake();
}

void SceneView::setCoveredMargins(QMargins margins) {
    if (canRender()) parts_->stage->setCoveredMargins(margins);
    parts_->director.camera.setCoveredShare(static_cast<float>(margins.right()) /
                                            static_cast<float>(width()));
    parts_->wake();
}

const ViewSettings& SceneView::settings() const {
    return parts_->settings;
}

void SceneView::setSettings(const ViewSettings& settings) {
    if (settings == parts_->settings) return;
    const Quality before = quality();
    parts_->settings = settings;
    parts_->wake();
    Q_EMIT settingsChanged();
    if (quality() != before) Q_EMIT qualityChanged(quality());
}

const std::vector<Coloring>& SceneView::colorings() const {
    return parts_->colorings;
}

int SceneView::coloringIndex() const {
    const auto found = std::ranges::find(colorings(), settings().coloring, &Coloring::key);
    return found == colorings().end() ? 0 : static_cast<int>(found - colorings().begin());
}

Quality SceneView::quality() const {
    return parts_->movingQuality();
}

bool SceneView::canRender() const {
    return parts_->stage != nullptr;
}

QString SceneView::problem() const {
    return parts_->problem;
}

double SceneView::frameRate() const {
    const double since = parts_->now() - 1;
    return static_cast<double>(
        std::ranges::count_if(parts_->renderTimes, [&](double time) { return time > since; }));
}

QString SceneView::caption() const {
    return parts_->director.caption();
}

void SceneView::finishFrame() {
    Parts& parts = *parts_;
    if (!parts.blender.latest()) return;
    Q_EMIT finishing();
    parts.blender.finish();
    parts.makeFrame(parts.now());
    parts.director.settle(parts.frame);
    if (canRender()) {
        parts.draw(parts.restingQuality());
        parts.dirty = false;
        parts.stage->creatures().waitForModels();
        if (parts.dirty) parts.draw(parts.restingQuality());
        if (isVisible()) parts.stage->grabFramebuffer();
    }
    parts.dirty = false;
    parts.drewLastTick = false;
}

QImage SceneView::renderStill(QSize size) {
    const std::unique_ptr<FilmCamera> camera = film(size);
    return camera ? camera->still(parts_->frame) : QImage();
}

std::unique_ptr<FilmCamera> SceneView::film(QSize size) {
    if (!canRender() || !parts_->catchUp()) return nullptr;
    Q_EMIT finishing();
    return std::make_unique<FilmCamera>(size, parts_->director, parts_->settings, parts_->selection);
}

CameraView SceneView::camera() const {
    return parts_->camera();
}

CreatureId SceneView::creatureAt(QPointF position) const {
    return parts_->frame.snapshot ? pickCreature(parts_->frame, parts_->camera(), position) : kNoCreature;
}

std::optional<QPointF> SceneView::positionOf(CreatureId id) const {
    const SceneFrame& frame = parts_->frame;
    const auto creature = frame.snapshot ? scene::locate(*frame.snapshot, id) : std::nullopt;
    return creature ? parts_->camera().project(frame.position(*creature)) : std::nullopt;
}

bool SceneView::event(QEvent* event) {
    switch (event->type()) {
        case QEvent::MouseButtonPress:
        case QEvent::MouseButtonRelease:
        case QEvent::MouseButtonDblClick:
        case QEvent::MouseMove:
            parts_->handleMouse(*static_cast<QMouseEvent*>(event));
            return true;
        case QEvent::Wheel:
            parts_->input.wheel(*static_cast<QWheelEvent*>(event));
            parts_->wake();
            return true;
        case QEvent::ShortcutOverride:
            // While a spot is being picked, Enter and Escape belong to the view.
            if (parts_->pickingSpot && parts_->handlesKey(*static_cast<QKeyEvent*>(event))) {
                event->accept();
                return true;
            }
            break;
        case QEvent::KeyPress:
            if (parts_->pressKey(*static_cast<QKeyEvent*>(event))) return true;
            break;
        case QEvent::KeyRelease:
            parts_->input.keyUp(*static_cast<QKeyEvent*>(event));
            break;
        case QEvent::FocusOut:
            parts_->input.releaseKeys();
            break;
        case QEvent::Resize:
            // The stage draws at once for each new size, and one change of layout may bring several.
            QMetaObject::invokeMethod(
                this, [this] { parts_->fitStage(); },
                isVisible() ? Qt::QueuedConnection : Qt::DirectConnection);
            parts_->governor.reconsider();
            parts_->wake();
            break;
        case QEvent::Show:
            parts_->wake();
            break;
        default:
            break;
    }
    return QWidget::event(event);
}

}  // namespace shoal::ui
