#include "tests/ui/scene/staged_world.h"
#include "ui/scene/frame/frame_blender.h"
#include "ui/scene/frame/picking.h"
#include "ui/scene/settings/quality.h"
#include "ui/scene/stage/director.h"

using namespace shoal;
using namespace shoal::ui;
using test::StagedWorld;

class MotionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void blendsByIdWhenRowsChange() {
        StagedWorld before;
        before.add(0, 1, {0, -5, 0});
        before.add(0, 2, {10, -5, 0});
        before.add(0, 3, {20, -5, 0});
        StagedWorld after;
        after.add(0, 4, {7, -1, 7});
        after.add(0, 2, {10, -5, 4});
        after.add(0, 1, {2, -5, 0});
        FrameBlender blender;
        blender.push(before.at(1), 0);
        blender.push(after.at(1.5), 0.5);
        const SceneFrame frame = blender.frameAt(1.125);
        QCOMPARE(frame.position({0, 0}), Vec3(7, -1, 7));
        QCOMPARE(frame.position({0, 1}), Vec3(10, -5, 1));
        QCOMPARE(frame.position({0, 2}), Vec3(0.5, -5, 0));
        QCOMPARE(frame.lag, 0.375F);
    }

    void crossesAPeriodicEdgeTheShortWay() {
        StagedWorld world;
        world.scenario.world.boundary = Boundary::Periodic;
        world.add(0, 1, {29.5, -5, 0});
        FrameBlender blender;
        blender.push(world.at(0), 0);
        world.state.species[0].position.x[0] = -29.5;
        blender.push(world.at(0.5), 0.5);
        QCOMPARE(blender.frameAt(0.375).position({0, 0}).x, -29.75F);
    }

    void drawnTimeRunsEvenlyBetweenSlowSnapshots() {
        // A tenth of real time: one step every ten frames.
        const StagedWorld world;
        FrameBlender blender;
        double last = 0;
        for (int frame = 0; frame < 200; ++frame) {
            const double now = frame / 60.0;
            if (frame % 10 == 0) blender.push(world.at(now / 10), now);
            const double time = blender.timeAt(now);
            if (frame > 100) SHOAL_NEAR(time - last, 1.0 / 600, 1e-5);
            last = time;
        }
        QCOMPARE(blender.timeAt(100), blender.latest()->time());
    }

    void aSeekIsShownAtOnce() {
        const StagedWorld world;
        FrameBlender blender;
        for (const double time : {10.0, 4.0, 90.0}) {
            blender.push(world.at(time), 0);
            QCOMPARE(blender.timeAt(0), time);
        }
    }

    void picksTheNearestBodyAndForgivesANearMiss() {
        StagedWorld world;
        world.add(StagedWorld::kDolphin, 1, {0, -5, -10});
        world.add(StagedWorld::kFish, 2, {0, -5, -5});
        world.add(StagedWorld::kFish, 3, {10, -5, -40});
        world.add(StagedWorld::kFish, 4, {0, -5, 5});
        const SceneFrame frame = SceneFrame::of(world.at(0));
        // A right angle of view on 1000 pixels makes the focal length 500.
        const CameraView camera{.eye = {0, -5, 0}, .fieldOfView = 1.5707963F, .viewport = {1000, 1000}};
        QCOMPARE(pickCreature(frame, camera, {500, 500}), 2U);
        QCOMPARE(pickCreature(frame, camera, {545, 500}), 1U);
        QCOMPARE(pickCreature(frame, camera, {625, 508}), 3U);
        QCOMPARE(pickCreature(frame, camera, {625, 530}), kNoCreature);
    }

    void aSpotIsAlwaysInTheWater() {
        const StagedWorld world;
        const CameraView camera{.eye = {0, -5, 40}, .viewport = {800, 600}};
        QVERIFY(glm::distance(pickSpot(*world.at(0), camera, {400, 300}, 25), Vec3(0, -5, 15)) < 1e-4F);
        for (const QPointF corner : {QPointF(0, 0), QPointF(800, 600)}) {
            const Vec3 spot = pickSpot(*world.at(0), camera, corner, 500);
            QVERIFY(std::abs(spot.x) < 30 && std::abs(spot.z) < 30 && spot.y < 0 && spot.y > -14);
        }
    }

    void theTrailRecordsOxygenAndRewinds() {
        StagedWorld world;
        world.add(StagedWorld::kDolphin, 1, {0, -5, 0});
        Trail trail;
        const auto watch = [&](int second, CreatureId selection) {
            world.state.species[1].position.x[0] = static_cast<float>(second);
            world.state.species[1].oxygen[0] = 1 - 0.125F * static_cast<float>(second);
            SceneFrame frame = SceneFrame::of(world.at(second));
            frame.selection = selection;
            trail.watch(frame);
        };
        for (int second = 0; second < 5; ++second) watch(second, 1);
        QCOMPARE(trail.points().size(), 5U);
        QCOMPARE(trail.points()[4].oxygen, 0.5F);
        watch(2, 1);
        QCOMPARE(trail.points().size(), 3U);
        watch(2, kNoCreature);
        QVERIFY(trail.points().empty());
    }

    void aBreachSplashesOnceEachWay() {
        StagedWorld world;
        world.add(StagedWorld::kDolphin, 1, {0, -1, 0}, {1, 3, 0});
        world.scenario.species[1].oxygen.reset();
        Spray spray;
        double time = 0;
        for (const float height : {-1.0F, -0.2F, 0.3F, 0.8F, 0.3F, -0.2F, -1.0F}) {
            world.state.species[1].position.y[0] = height;
            spray.watch(SceneFrame::of(world.at(time += 0.2)));
        }
        QCOMPARE(spray.burstCount(), 2U);
    }

    void aBreatherBlowsWhenItTouchesTheSurfaceAndWhileItStays() {
        StagedWorld world;
        world.add(StagedWorld::kDolphin, 1, {0, -1, 0});
        Spray spray;
        double time = 0;
        const auto burstsAfter = [&](int halfSeconds, float height) {
            world.state.species[1].position.y[0] = height;
            for (int step = 0; step < halfSeconds; ++step) spray.watch(SceneFrame::of(world.at(time += 0.5)));
            return spray.burstCount();
        };
        QCOMPARE(burstsAfter(2, -1), 0U);
        QCOMPARE(burstsAfter(4, -0.2F), 1U);
        QCOMPARE(burstsAfter(4, -0.2F), 0U);
        QCOMPARE(burstsAfter(1, -0.2F), 1U);
    }

    void qualitySettlesOnTheBestPresetThatKeepsUp() {
        const auto settled = [](std::array<double, kQualityCount> frameTimes) {
            QualityGovernor governor;
            int changes = 0;
            for (int frame = 0; frame < 5000; ++frame) {
                // Now and then a frame stalls, as when shaders compile.
                const double time =
                    frame % 500 == 0 ? 2 : frameTimes.at(static_cast<std::size_t>(governor.quality()));
                changes += governor.addFrame(time) ? 1 : 0;
            }
            return changes <= 3 ? std::optional(governor.quality()) : std::nullopt;
        };
        QCOMPARE(settled({0.016, 0.016, 0.016, 0.016}), Quality::Best);
        QCOMPARE(settled({0.016, 0.016, 0.016, 0.06}), Quality::High);
        QCOMPARE(settled({0.016, 0.03, 0.2, 0.4}), Quality::Medium);
        QCOMPARE(settled({0.06, 0.15, 0.4, 0.8}), Quality::Low);
    }

    void settingsSurviveStorageAndNonsense() {
        ViewSettings settings;
        settings.effect(Effect::Fog) = {false, 1.5F};
        settings.overlay(Overlay::Radii) = true;
        settings.coloring = "oxygen";
        settings.quality = Quality::Low;
        QVERIFY(ViewSettings::fromMap(settings.toMap()) == settings);
        QCOMPARE(ViewSettings::fromMap({{"coloring", 5}}).coloring,
                 std::string("oxygen"));  // as release 0.1 wrote it
        QVERIFY(!ViewSettings::fromMap({{"neighbors", true}}).shows(Overlay::Neighbors));  // once the default
        QVERIFY(ViewSettings::fromMap({{"quality", 99}, {"fog_strength", -3}}) == ViewSettings{});
    }
};

SHOAL_TEST(MotionTest)
#include "motion_test.moc"
