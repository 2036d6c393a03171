#include "ui/scene/stage/stage.h"

#include <QQmlComponent>
#include <QQuickItem>
#include <QtMath>
#include <mutex>
#include <stdexcept>

#include "core/scenario/space.h"
#include "ui/scene/creatures/creature_layer.h"
#include "ui/scene/creatures/strikes.h"
#include "ui/scene/environment/coral_garden.h"
#include "ui/scene/environment/marks.h"
#include "ui/scene/environment/seabed.h"
#include "ui/scene/environment/terrain_mesh.h"
#include "ui/scene/environment/water_textures.h"
#include "ui/scene/frame/scene_assets.h"
#include "ui/scene/frame/scene_math.h"
#include "ui/scene/frame/school_shade.h"
#include "ui/scene/overlays/zone_marks.h"
#include "ui/scene/settings/quality.h"
#include "ui/scene/stage/director.h"
#include "ui/scene/stage/stage_state.h"
#include "ui/scene/stage/subject_card.h"

// Generated. The linker would leave it out of a static library unless it is called.
void qml_register_types_Shoal();

namespace shoal::ui {
namespace {

/// Everything in the shaders repeats after this many seconds, so their floats never grow coarse.
constexpr double kWaterPeriod = 1000;
constexpr float kFogLength = 36;
/// Beyond this many fog lengths, waterClarity in water.glsl lets under 4% through.
constexpr float kFogLengthsSeen = 2.1F;
/// Deeper worlds are lit as if they were this deep, m.
constexpr float kDeepestLight = 14;
/// An eye this near the surface, as a share of its distance from its target, is partly in the air.
constexpr float kWaterlineReach = 0.04F;
/// Of the water within a school, for the screen.
constexpr Vec3 kSchoolGloom{0.0F, 0.11F, 0.27F};
constexpr double kScaleBarPixels = 160;
constexpr QRgb kSeaBeforeFirstFrame = 0x0b4f78;
constexpr QRgb kScienceBackdrop = 0x1c222b;

/// Half a unit sphere, above (1) or below (-1) the horizon. Its rings crowd toward the horizon, as fog does.
void buildHalfDome(SceneryMesh& mesh, float side) {
    constexpr std::uint32_t kAround = 28;
    constexpr std::uint32_t kRings = 13;
    for (std::uint32_t ring = 0; ring <= kRings; ++ring) {
        const float elevation = scene::kHalfTurn / 2 * std::pow(static_cast<float>(ring) / kRings, 2.2F);
        for (std::uint32_t step = 0; step < kAround; ++step) {
            const Vec3 level = scene::levelDirection(scene::kFullTurn * static_cast<float>(step) / kAround);
            const Vec3 pole = scene::kUpward * side;
            const std::uint32_t here = mesh.add(
                {ring == kRings ? pole : level * std::cos(elevation) + pole * std::sin(elevation), pole});
            const std::uint32_t next = here - step + (step + 1) % kAround;
            if (ring > 0) mesh.quad(here - kAround, next - kAround, next, here);
        }
    }
    mesh.commit();
}

}  // namespace

struct Stage::Parts {
    CreatureLayer creatures;
    WaterNoise noise;
    ShadowMap shadows;
    SceneryMesh lowerDome;
    SceneryMesh upperDome;
    SceneryMesh marks;
    KelpForest kelp;
    RockField rocks;
    TerrainMesh terrain;
    CoralGarden coral;

    std::array<CoralBatch, std::tuple_size_v<decltype(CoralGarden::batches)>> corals;
    LightState light;
    StageMeshes meshes;
    LegendState coloringLegend;
    LegendState overlayLegend;
    StageState state;

    QQuickItem* root = nullptr;
    QString hint;

    Parts() {
        buildHalfDome(lowerDome, -1);
        buildHalfDome(upperDome, 1);
        marks.commit();

        meshes.creatures = &creatures;
        meshes.noise = &noise;
        meshes.shadows = &shadows;
        meshes.lowerDome = &lowerDome;
        meshes.upperDome = &upperDome;
        meshes.marks = &marks;
        meshes.nearKelp = &kelp.nearMesh;
        meshes.farKelp = &kelp.farMesh;
        meshes.rock = &rocks.mesh;
        meshes.nearPlants = &kelp.nearPlants;
        meshes.farPlants = &kelp.farPlants;
        meshes.rocks = &rocks.rocks;
        meshes.terrainSand = &terrain.sand;
        meshes.terrainReef = &terrain.reef;
        meshes.terrainLook = &terrain.look;
        for (std::size_t index = 0; index < corals.size(); ++index) {
            corals[index].geometry = &coral.batches[index].mesh;
            corals[index].instancing = &coral.batches[index].colonies;
            corals[index].fine = index % kCoralLevels == 0;
            meshes.corals.append(QVariant::fromValue(&corals[index]));
        }
        state.meshes = &meshes;
        state.coloringLegend = &coloringLegend;
        state.overlayLegend = &overlayLegend;
        state.light = &light;
        state.shaders = shaderFolder(0, false, Scenery::Shallows);
    }

    void placeCamera(const CameraView& view) {
        state.eye = qtVector(view.eye);
        state.rotation =
            QQuaternion::fromAxes(qtVector(view.right()), qtVector(view.up), qtVector(-view.forward));
        state.fieldOfView = qRadiansToDegrees(view.fieldOfView);
        state.nearPlane = view.nearPlane;
        state.pixelAngle = 1 / view.focalLength();
    }

    void showScenery(const Scenario& scenario, Scenery scenery, int shaderQuality, float viewDistance) {
        try {
            state.shaders =
                shaderFolder(shaderQuality, active(scenario.day) || active(scenario.current), scenery);
        } catch (const std::runtime_error& error) {
            // The last ones still draw the animals.
            qWarning("%s", error.what());
        }
        state.seagrass = scenario.kelp && scenario.kelp->form == PlantForm::Seagrass;
        const Space space(scenario.world);
        const Vec3 corner = space.corner();
        const auto grid = static_cast<float>(roundLength(std::max(corner.x, corner.z) / 3.0));
        state.tank =
            scenery == Scenery::Tank ? QVector4D(corner.x, corner.z, grid, space.radius) : QVector4D();
        // The water is cut open far ahead of an eye at the surface, so that a body shows on both sides of the
        // line, and ever nearer as the eye leaves it.
        const float height = state.eye.y() / viewDistance;
        const float cut = 0.6F * std::max(1 - std::abs(height) / kWaterlineReach, 1e-6F);
        state.waterline = std::clamp(-height / cut, -1.0F, 1.0F);
    }

    void showReef(const SceneFrame& frame, float detail, float scenery) {
        const Ground ground(*frame.snapshot);
        terrain.update(ground, detail);
        coral.update(frame, ground, detail, scenery);
        for (std::size_t index = 0; index < corals.size(); ++index) {
            const bool shown = coral.batches[index].count > 0;
            if (std::exchange(corals[index].shown, shown) != shown) Q_EMIT corals[index].changed();
        }
        state.hasReef = ground.seabed() != nullptr;
        state.terrainMapping = terrain.lookMapping();
    }

    void showSubject(const SceneFrame& frame, const CameraRig& camera) {
        const bool filmed = camera.mode() == CameraMode::Documentary;
        const SubjectCard card =
            SubjectCard::of(frame, filmed ? camera.documentary().subject() : frame.selection,
                            camera.mode() == CameraMode::Follow);
        state.subject = card.name;
        state.doing = card.doing;
        state.subjectDepth = card.depth;
        state.oxygen = card.oxygen;
        state.alarm = card.alarm;
        state.oxygenColor = rampColor(card.oxygen);
        state.hour = hourText(*frame.snapshot->scenario, frame.time);
    }

    /// The science view's edges, grid and contours, and its or a tank's scale bar.
    /// `pixelsPerMeter` holds at the point that the camera looks at.
    void showRuling(Marks& lines, const Scenario& scenario, double pixelsPerMeter) {
        const Vec3 size = scene::worldSize(scenario);
        const double gridSpacing = state.science ? drawGrid(lines, scenario) : state.tank.z();
        const double contourSpacing = roundLength(size.y / 10.0);
        state.terrainRuling = {size.x / 2, size.z / 2, static_cast<float>(gridSpacing),
                               static_cast<float>(contourSpacing)};
        const double meters = roundLength(kScaleBarPixels * state.textScale / pixelsPerMeter);
        state.scaleBarPixels = meters * pixelsPerMeter;
        state.scaleBarText = tr("%1 m at the center of the view; grid %2 m").arg(meters).arg(gridSpacing);
        if (state.hasReef) state.scaleBarText += tr("; contours %1 m").arg(contourSpacing);
    }
};

Stage::Stage(QWidget* parent) : QQuickWidget(parent), parts_(std::make_unique<Parts>()) {
    setResizeMode(SizeRootObjectToView);
    setClearColor(kSeaBeforeFirstFrame);
    setAcceptDrops(false);
    setFocusPolicy(Qt::NoFocus);
    setAttribute(Qt::WA_TransparentForMouseEvents);

    static std::once_flag registered;
    std::call_once(registered, qml_register_types_Shoal);
    const QUrl url = qmlUrl("Scene.qml");
    auto* component = new QQmlComponent(engine(), url, this);
    if (component->isReady()) {
        parts_->root = qobject_cast<QQuickItem*>(
            component->createWithInitialProperties({{"stage", QVariant::fromValue(&parts_->state)}}));
    }
    if (parts_->root == nullptr) throw std::runtime_error(component->errorString().toStdString());
    setContent(url, component, parts_->root);
}

Stage::~Stage() {
    // The scene refers to the parts, so it goes first.
    delete parts_->root;
}

void Stage::draw(SceneFrame& frame, const Director& director, const ViewSettings& settings, Quality quality) {
    Parts& parts = *parts_;
    const QualityPreset& preset = presetOf(quality);
    const Scenario& scenario = *frame.snapshot->scenario;
    const QSizeF shown = QSizeF(size()).expandedTo({1, 1});
    const QSizeF device = shown * devicePixelRatioF();
    const double resolution =
        std::min(1.0, std::sqrt(preset.mostPixels / (device.width() * device.height())));
    const float viewDistance = director.camera.pose().distance;
    const float depth = scene::worldSize(scenario).y;
    const double waterTime = std::fmod(director.waterTime, kWaterPeriod);
    frame.camera = director.camera.view(device * resolution);
    // The water clears as the camera backs off, so that the subject is never lost in it. From the air, only
    // the way through the water counts.
    const float height = std::max(frame.camera.eye.y, 0.0F);
    const float fog =
        settings.strength(Effect::Fog) / std::hypot(kFogLength, 2 * viewDistance * depth / (depth + height));
    frame.visibility = fog > 0 ? kFogLengthsSeen / fog * (1 + height) : 1e6F;
    const float span = glm::length(scene::worldSize(scenario));
    const Scenery scenery = settings.science ? Scenery::Shallows : sceneryOf(scenario);
    // A tank is always seen whole.
    const bool tank = scenery == Scenery::Tank;
    frame.overview = tank ? 0 : scene::ease(0.5F * span, span, viewDistance);
    parts.placeCamera(frame.camera);

    const Lighting light = settings.science ? Lighting{} : lightingAt(scenario, frame.time);
    parts.light.show(light);

    StageState& state = parts.state;
    state.time = waterTime;
    state.depth = depth;
    state.fog = fog;
    state.caustics = settings.strength(Effect::Caustics);
    state.science = settings.science;
    state.tint = std::min(1.0F, kDeepestLight / depth);
    state.overview = frame.overview;
    state.ready = true;
    parts.showScenery(scenario, scenery, preset.shaderQuality, viewDistance);
    state.resolution = resolution;
    state.multisampling = preset.multisampling;
    state.shimmer = preset.waterPass ? settings.strength(Effect::Shimmer) : 0;
    state.shafts = preset.waterPass ? settings.strength(Effect::Shafts) : 0;
    state.ripples = settings.strength(Effect::Ripples);
    state.waves = settings.strength(Effect::Waves);
    state.sway = settings.strength(Effect::Sway);
    state.shadows = settings.strength(Effect::Shadows);
    state.viewDistance = viewDistance;
    const Vec3 lean = KelpForest::leanIn(frame.snapshot->current);
    state.kelpLean = {lean.x, lean.z};
    if (settings.strength(Effect::Shadows) > 0) {
        parts.creatures.shade().update(frame, light.sunward);
    } else {
        parts.creatures.shade() = {};
    }

    showStrikes(frame);
    parts.creatures.setDetail(preset.detail);
    parts.creatures.setColoring(settings.coloring);
    parts.creatures.update(frame);
    parts.kelp.update(frame, preset.detail);
    parts.rocks.update(frame, preset.detail,
                       tank || scenery == Scenery::OpenSea ? 0 : settings.strength(Effect::Ripples));
    parts.showReef(frame, preset.detail, settings.strength(Effect::Ripples));
    if (settings.strength(Effect::Shadows) > 0) {
        // The cheaper shaders of rock show no shadows.
        if (!preset.multisampling) parts.coral.footprints.clear();
        parts.shadows.paint(frame, parts.coral.footprints, light.sunward, viewDistance, preset.shadowTexels);
        state.shadowArea = parts.shadows.area();
    }

    const double pixel = devicePixelRatioF() * resolution;
    Marks marks(parts.marks, frame.camera, static_cast<float>(std::max(1.0, pixel * state.textScale)));
    marks.veil(parts.creatures.shade(), kSchoolGloom * light.onWhite(), 0.5F * fog);
    const auto specks =
        static_cast<int>(static_cast<float>(preset.planktonSpecks) * settings.strength(Effect::Plankton));
    drawPlankton(marks, *frame.snapshot, waterTime, director.carried, viewDistance, tank ? 0 : specks);
    director.spray.draw(marks, frame.time, settings.strength(Effect::Bubbles), light.onWhite());
    if (settings.science || tank) {
        parts.showRuling(marks, scenario, frame.camera.focalLength() / pixel / viewDistance);
    } else {
        state.scaleBarPixels = 0;
    }
    parts.coloringLegend.show(legendOf(settings.coloring, scenario));
    const std::vector<LegendEntry> zones = drawZones(marks, frame);
    Legend overlays = drawOverlays(marks, frame, director.trail, settings);
    overlays.swatches.insert(overlays.swatches.end(), zones.begin(), zones.end());
    if (const auto arrow = drawStatedArrow(marks, scenario, viewDistance))
        overlays.swatches.push_back(*arrow);
    parts.overlayLegend.show(overlays);
    parts.showSubject(frame, director.camera);
    if (settings.shows(Overlay::Prey)) ringPrey(marks, frame, director.camera.documentary().prey());
    parts.marks.commit();
    state.caption = parts.hint.isEmpty() ? director.caption() : parts.hint;
    Q_EMIT state.changed();
    // The scene has no background of its own, whose color would depend on Qt's version.
    setClearColor(kScienceBackdrop);
}

void Stage::setTextScale(double scale) {
    parts_->state.textScale = scale;
}

void Stage::setCoveredMargins(QMargins margins) {
    parts_->state.coveredTop = margins.top();
    parts_->state.coveredRight = margins.right();
}

void Stage::setHint(const QString& hint) {
    parts_->hint = hint;
}

CreatureLayer& Stage::creatures() {
    return parts_->creatures;
}

}  // namespace shoal::ui
