#include "core/scenario/scenario_file.h"
#include "core/sim/simulation.h"
#include "tests/ui/scene/staged_world.h"
#include "ui/scene/camera/camera_rig.h"
#include "ui/scene/camera/chase_caption.h"
#include "ui/scene/environment/lighting.h"
#include "ui/scene/environment/terrain_mesh.h"
#include "ui/scene/frame/picking.h"

using namespace shoal;
using namespace shoal::ui;
using test::StagedWorld;

/// The terrain, coral, current, day and zones, as the view shows them.
class HabitatViewTest : public QObject {
    Q_OBJECT

    std::unique_ptr<SceneView> view_;

    static StagedWorld reefWorld() {
        StagedWorld world;
        world.state.seabed =
            Simulation(parseScenario("format = 1\n[terrain]\n[coral]\n[species.fish]\ncount = 1").scenario)
                .snapshot()
                .seabed;
        return world;
    }

    /// A floor that is level at 6 m, in a world 14 m deep.
    static std::shared_ptr<Seabed> shelf() {
        const Space space{WorldParams{}};
        const Relief floor(space, -6);
        return std::make_shared<Seabed>(Seabed{floor, floor, Relief(space, 0), {}, {}});
    }

    QImage picture(const StagedWorld& world, const QVariantMap& camera,
                   const ViewSettings& settings = {.automaticQuality = false, .quality = Quality::Low}) {
        view_->startRun();
        view_->setSettings(settings);
        view_->setSnapshot(world.at(0));
        view_->setCameraState(camera);
        return test::finishedPicture(*view_);
    }

    static QColor meanColor(const QImage& image) {
        return image.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0);
    }

    /// The smallest rectangle that holds every clear difference.
    static QRect changedArea(const QImage& a, const QImage& b) {
        QRect area;
        for (int y = 0; y < a.height(); ++y) {
            for (int x = 0; x < a.width(); ++x) {
                if (std::abs(qBlue(a.pixel(x, y)) - qBlue(b.pixel(x, y))) > 8) area |= QRect(x, y, 1, 1);
            }
        }
        return area;
    }

private Q_SLOTS:
    void initTestCase() {
        view_ = std::make_unique<SceneView>();
        view_->resize(400, 300);
        view_->show();
        QVERIFY(QTest::qWaitForWindowExposed(view_.get()));
    }

    void init() { test::failOnAnyWarning(); }

    void cleanupTestCase() { view_.reset(); }

    void theMeshLiesOnTheModelsFloorAndCoversIt() {
        const auto snapshot = reefWorld().at(0);
        const Ground ground(*snapshot);
        TerrainMesh terrain;
        qsizetype coarser = 0;
        for (const float detail : {0.0F, 1.0F}) {
            terrain.update(ground, detail);
            // How often each edge is used, less how often it is used the other way around.
            std::map<std::array<float, 4>, int> edges;
            for (const SceneryMesh* mesh : {&terrain.sand, &terrain.reef}) {
                const QByteArray vertices = mesh->vertexData();
                const QByteArray indices = mesh->indexData();
                for (qsizetype triangle = 0; triangle < indices.size() / 12; ++triangle) {
                    std::array<Vec3, 3> corners{};
                    for (qsizetype corner = 0; corner < 3; ++corner) {
                        const auto index =
                            reinterpret_cast<const std::uint32_t*>(indices.data())[3 * triangle + corner];
                        corners[corner] =
                            reinterpret_cast<const SceneryVertex*>(vertices.data())[index].position;
                    }
                    for (std::size_t corner = 0; corner < 3; ++corner) {
                        const Vec3 from = corners[corner];
                        const Vec3 to = corners[(corner + 1) % 3];
                        ++edges[{from.x, from.z, to.x, to.z}];
                        --edges[{to.x, to.z, from.x, from.z}];
                    }
                    const Vec3 middle = (corners[0] + corners[1] + corners[2]) / 3.0F;
                    if (std::max(std::abs(middle.x), std::abs(middle.z)) < 28)
                        SHOAL_NEAR(middle.y, snapshot->floorAt(middle), detail > 0 ? 0.25 : 0.56);
                }
            }
            // Only the rim, on the endless sand, is open.
            for (const auto& [edge, open] : edges)
                QVERIFY(open == 0 || ground.heightAt({edge[0], 0, edge[1]}) < -13.5F);
            QVERIFY(terrain.reef.indexData().size() > 2 * std::exchange(coarser, 0));
            coarser = terrain.reef.indexData().size();
        }
    }

    void noCameraEntersTheTerrainOrTheCoral() {
        StagedWorld world = reefWorld();
        const Seabed& seabed = *world.state.seabed;
        world.add(StagedWorld::kFish, 1, seabed.coral[0].center + Vec3(0, 0.5F, 0));
        SceneFrame frame = SceneFrame::of(world.at(0));
        frame.selection = 1;
        CameraRig rig;
        for (std::uint64_t move = 0; move < 2000; ++move) {
            const auto random = [&](std::uint32_t purpose) { return 2 * scene::scatter(move, purpose) - 1; };
            if (move % 25 == 0) rig.setMode(static_cast<CameraMode>(move / 25 % kCameraModeCount));
            if (random(0) > 0.5F) rig.turn(random(1), random(2) - 0.3F);
            if (random(3) > 0.8F) rig.move({random(4), random(5) - 0.5F, random(6)});
            if (random(7) > 0.9F)
                rig.setState(test::orbitState({25 * random(8), -14, 25 * random(9)}, 0, -20, 5));
            rig.advance(frame, 0.1F);
            const CameraView camera = rig.view({400, 300});
            if (std::max(std::abs(camera.eye.x), std::abs(camera.eye.z)) < 30)
                QVERIFY2(camera.eye.y > seabed.canopy.at(camera.eye), qPrintable(QString::number(move)));
            const Vec3 spot = pickSpot(*frame.snapshot, camera, {200, 290}, 30);
            QVERIFY(spot.y > seabed.canopy.at(spot));
        }
    }

    void theLightFollowsTheModelsHour() {
        Scenario scenario;
        QVERIFY(lightingAt(scenario, 100) == Lighting{});
        scenario.day = DayParams{.length = 24, .start = 0};
        SHOAL_NEAR(glm::distance(lightingAt(scenario, 12).sunward, scene::kSunward), 0, 1e-3);
        SHOAL_NEAR(lightingAt(scenario, 18).skySun.y, 0, 1e-5);
        SHOAL_NEAR(glm::distance(lightingAt(scenario, 6).skySun, lightingAt(scenario, 18).skySun), 2, 1e-3);
        for (int minute = 0; minute < 24 * 60; ++minute) {
            const Lighting before = lightingAt(scenario, minute / 60.0);
            const Lighting after = lightingAt(scenario, (minute + 1) / 60.0);
            QVERIFY(glm::distance(before.sunward, after.sunward) + glm::distance(before.beam, after.beam) <
                    0.1F);
        }
    }

    void noonLooksAsAWorldWithoutADayAndThenTheSunSets() {
        for (const QVariantMap& camera :
             {test::orbitState({0, -7, 0}, 0, 0, 14), test::orbitState({0, 1, 0}, 0, 10, 14)}) {
            StagedWorld world;
            const QImage noon = picture(world, camera);
            world.scenario.day = DayParams{.start = 12};
            const QRect aboveTheHour = noon.rect().adjusted(0, 0, 0, -35);
            const QImage withDay = picture(world, camera);
            QVERIFY(test::changedPixels(noon.copy(aboveTheHour), withDay.copy(aboveTheHour)) < 100);
            QVERIFY(test::changedPixels(noon, withDay) > 100);
            world.scenario.day->start = 17.8;
            const QColor sunset = meanColor(picture(world, camera));
            QVERIFY(sunset.redF() / sunset.greenF() >
                    1.2 * meanColor(noon).redF() / meanColor(noon).greenF());
            world.scenario.day->start = 0;
            const int night = meanColor(picture(world, camera)).green();
            QVERIFY(night > 10 && night < meanColor(noon).green() / 2);
        }
    }

    void kelpStandsOnTheTerrainAndLeansWithTheCurrent() {
        StagedWorld world;
        world.scenario.kelp = KelpParams{.height = 4};
        world.scenario.current.emplace();
        world.state.seabed = shelf();
        const QVariantMap camera = test::orbitState({0, -4, 0}, 0, 0, 9);
        const ViewSettings science{.science = true};
        const QImage bare = picture(world, camera, science);
        world.state.kelp = {{1, 0, 0, 1}};
        const QRect upright = changedArea(bare, picture(world, camera, science));
        SHOAL_NEAR(upright.bottom(), view_->camera().project({0, -6, 0}).value_or(QPointF()).y(), 8);
        world.state.current = {0.3F, 0, 0};
        const QRect bent = changedArea(bare, picture(world, camera, science));
        QVERIFY(bent.right() > upright.right() + 30 && bent.top() > upright.top() + 10);
    }

    void coralFillsTheModelsHead() {
        StagedWorld world;
        world.state.seabed = shelf();
        const QVariantMap camera = test::orbitState({0, -6, 0}, 0, 85, 14);
        const ViewSettings science{.science = true};
        const QImage bare = picture(world, camera, science);
        const auto seabed = shelf();
        seabed->coral = {{{3, -6, 0}, 2}};
        world.state.seabed = seabed;
        const QRect coral = changedArea(bare, picture(world, camera, science));
        const double meter = view_->camera().focalLength() / 14;
        SHOAL_NEAR(coral.center().x(), 200 + 3 * meter, 0.6 * meter);
        SHOAL_NEAR(coral.width(), 4 * meter, 1.4 * meter);
    }

    void everyShaderOfTheReefCompiles() {
        StagedWorld world = reefWorld();
        world.scenario.day.emplace();
        const QVariantMap camera = test::orbitState(world.state.seabed->coral[0].center, 0, 20, 9);
        for (const Quality quality : {Quality::Low, Quality::High}) {
            const ViewSettings settings{.automaticQuality = false, .quality = quality};
            const QImage flat = picture({}, camera, settings);
            QVERIFY(test::changedPixels(flat, picture(world, camera, settings)) > 400 * 300 / 4);
        }
    }

    void aZoneIsFencedWhereItIs() {
        StagedWorld world;
        const QVariantMap camera = test::orbitState({0, -7, 0}, 0, 0, 20);
        const QRect belowLegend(0, 60, 400, 240);
        const QImage open = picture(world, camera).copy(belowLegend);
        world.scenario.zones = {{.name = "reserve", .center = {4, -8, 0}, .size = {6, 4, 0.1}}};
        const QRect fence = changedArea(open, picture(world, camera).copy(belowLegend)).translated(0, 60);
        const auto near = [&](QPoint pixel, Vec3 corner) {
            return (pixel - view_->camera().project(corner).value_or(QPointF())).manhattanLength() < 6;
        };
        QVERIFY(near(fence.topLeft(), {1, -6, 0}) && near(fence.bottomRight(), {7, -10, 0}));
    }

    void aCaptionSaysWhyTheSelectedHuntersChaseEnded() {
        StagedWorld world;
        const CreatureRef hunter = world.add(StagedWorld::kDolphin, 1, {0, -5, 0});
        world.add(StagedWorld::kFish, 2, {3, -5, 0});
        world.state.species[0].sheltered = {1};
        const auto frameAt = [&](double time, HuntOutcome outcome) {
            world.state.focus = FocusSnapshot{1, hunter};
            world.state.focus->lastHunt =
                EndedHunt{world.scenario.nearestTick(10), outcome, 2, StagedWorld::kFish};
            SceneFrame frame = SceneFrame::of(world.at(time));
            frame.selection = 1;
            return frame;
        };
        view_->startRun();
        view_->setSelection(1);
        view_->setSnapshot(frameAt(11, HuntOutcome::OutOfAir).snapshot);
        view_->finishFrame();
        QCOMPARE(view_->caption(), "Out of air. The dolphin must let the fish go.");

        ChaseCaption caption;
        caption.watch(frameAt(20, HuntOutcome::Escaped), 0.1F);
        QCOMPARE(caption.text(), "");
        caption.watch(frameAt(10, HuntOutcome::Escaped), 0.1F);
        // In a fast run it stays long enough to be read, and as it was first worded.
        world.state.species[0].sheltered = {0};
        caption.watch(frameAt(30, HuntOutcome::Escaped), 1);
        QCOMPARE(caption.text(), "Escaped. The fish is safe in the coral.");
        caption.watch(frameAt(70, HuntOutcome::Escaped), 2);
        QCOMPARE(caption.text(), "");
    }
};

SHOAL_TEST(HabitatViewTest)
#include "habitat_view_test.moc"
