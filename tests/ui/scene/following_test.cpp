#include "core/scenario/scenario_file.h"
#include "core/sim/simulation.h"
#include "tests/ui/scene/staged_world.h"
#include "ui/scene/creatures/creature_instances.h"
#include "ui/scene/creatures/strikes.h"
#include "ui/scene/frame/frame_blender.h"
#include "ui/scene/frame/scene_math.h"
#include "ui/scene/frame/surfacing.h"
#include "ui/scene/stage/director.h"
#include "ui/scene/stage/subject_card.h"

using namespace shoal;
using namespace shoal::ui;
using test::StagedWorld;

class FollowingTest : public QObject {
    Q_OBJECT

    static bool inFrame(const CameraRig& rig, Vec3 point) {
        return std::ranges::all_of(std::array<QSizeF, 3>{{{1280, 720}, {600, 700}, {1300, 500}}},
                                   [&](QSizeF size) {
                                       const auto pixel = rig.view(size).project(point);
                                       return pixel && QRectF({}, size).contains(*pixel);
                                   });
    }

    /// The top of the model's own skin at the blowhole, in the world.
    static float skinHeight(const SceneFrame& frame, CreatureRef creature) {
        const Species& species = frame.snapshot->scenario->species[creature.species];
        const Vec3 heading = glm::normalize(frame.heading(creature));
        float top = -1e9F;
        for (const SkinVertex& vertex : builtInCreatureModel(species.model)->skinned[0].vertices) {
            const Vec3 at = vertex.calmPosition;
            if (std::abs(at.z - blowholeOf(species).z) < 0.015F)
                top = std::max(top, at.z * heading.y + at.y * std::hypot(heading.x, heading.z));
        }
        return frame.position(creature).y + top * static_cast<float>(species.body.length);
    }

    static SceneFrame watched(Director& director, const StagedWorld& world, double time) {
        SceneFrame frame = SceneFrame::of(world.at(time));
        frame.selection = 1;
        director.advance(frame, 0.05F);
        showStrikes(frame);
        return frame;
    }

private Q_SLOTS:
    void aDiveIsSeen_data() {
        QTest::addColumn<double>("speed");
        for (const char* name : {"lagoon", "bay", "reef"}) QTest::newRow(name) << 1.0;
        QTest::newRow("arena") << 0.25;  // as in a replay
    }

    void aDiveIsSeen() {
        QFETCH(double, speed);
        const Scenario scenario = loadScenario(QTest::currentDataTag()).scenario;
        Simulation simulation(scenario, {.sampling = {.enabled = false}});
        while (simulation.snapshot().hunts.empty()) simulation.step();
        const Snapshot first = simulation.snapshot();
        const CreatureId id = first.species[first.hunts[0].hunter.species].id[first.hunts[0].hunter.row];

        FrameBlender blender;
        CameraRig rig;
        rig.open({.camera = OpeningCamera::Follow});
        int chased = 0;
        int breathed = 0;
        int atWaterline = 0;
        float oxygen = 1;
        double unseenSince = first.time();
        while (simulation.time() < first.time() + 30 ||
               (breathed == 0 && simulation.time() < first.time() + 120)) {
            simulation.step();
            blender.push(std::make_shared<Snapshot>(simulation.snapshot(id)), 0);
            SceneFrame frame = blender.frameAt(simulation.time());
            frame.selection = id;
            rig.advance(frame, static_cast<float>(scenario.seconds(1) / speed));
            const CreatureRef hunter = frame.snapshot->find(id).value_or(CreatureRef{});
            QVERIFY(inFrame(rig, frame.position(hunter)));

            // The camera may take a moment to turn to a new prey, but never misses a strike.
            const auto prey = scene::preyOf(*frame.snapshot, hunter);
            if (!prey || inFrame(rig, frame.position(*prey))) unseenSince = frame.time;
            QVERIFY2((frame.time - unseenSince) / speed < 0.5, qPrintable(QString::number(frame.time)));
            if (prey && glm::distance(frame.position(*prey), mouthAt(frame, hunter)) < 0.7F)
                QCOMPARE(unseenSince, frame.time);
            chased += prey ? 1 : 0;

            const float now = frame.snapshot->species[hunter.species].oxygen[hunter.row];
            if (std::exchange(oxygen, now) >= now) continue;
            QVERIFY2(skinHeight(frame, hunter) > 0.03F, qPrintable(QString::number(frame.time)));
            QVERIFY(inFrame(rig, blowholeAt(frame, hunter)));
            ++breathed;
            atWaterline += std::abs(rig.view({1280, 720}).eye.y) < 0.15F ? 1 : 0;
        }
        QVERIFY(chased > 0 && breathed > 0);
        QVERIFY2(atWaterline >= 0.7 * breathed,
                 qPrintable(QString("%1 of %2").arg(atWaterline).arg(breathed)));
    }

    void everyBreatherHasItsBlowholeOut() {
        for (const char* model : {"dolphin", "narwhal", "manatee"}) {
            for (const float climb : {-0.6F, 0.0F, 0.6F}) {
                StagedWorld world;
                world.scenario.species[StagedWorld::kDolphin].model = model;
                const CreatureRef animal =
                    world.add(StagedWorld::kDolphin, 1, {0, -0.29F, 0}, Vec3(1, climb, 0) * 0.5F);
                FrameBlender blender;
                blender.push(world.at(0), 0);
                const SceneFrame frame = blender.frameAt(0);
                QVERIFY2(skinHeight(frame, animal) > 0.03F && frame.position(animal).y < 0, model);
                const SubjectCard card = SubjectCard::of(frame, 1, false);
                QCOMPARE(card.doing + ", " + card.depth, "Breathing, at the surface");
                QCOMPARE(card.oxygen, 0.8F);
            }
        }
    }

    void theGaugeMarksTheAnimalsOwnAlarmAtItsDepth() {
        const Scenario scenario = parseScenario(
                                      "format = 1\n[species.seal]\ncount = 1\nswim.speed = 'uniform(1, 3)'\n"
                                      "oxygen = { drain = 0.01, urgent = 0.2, foresight = 2 }\n")
                                      .scenario;
        const auto snapshot = std::make_shared<Snapshot>(Simulation(scenario).snapshot());
        SpeciesSnapshot& seal = snapshot->species[0];
        seal.position.y[0] = -10;
        SHOAL_NEAR(SubjectCard::of(SceneFrame::of(snapshot), seal.id[0], true).alarm,
                   0.2 + 2 * 0.01 * 10 / seal.values("swim.speed")[0], 1e-6);
    }

    void aHunterAboveItsPreyIsNotBehindTheCards() {
        StagedWorld world;
        const Vec3 hunter(0, -4, 0);
        const Vec3 prey(9, -8, 0);
        world.state.hunts.push_back(
            {world.add(StagedWorld::kDolphin, 1, hunter), world.add(StagedWorld::kFish, 2, prey), 0});
        Director director;
        director.camera.open({.camera = OpeningCamera::Follow});
        watched(director, world, 0);
        QVERIFY(inFrame(director.camera, prey));
        QVERIFY(director.camera.view({1280, 720}).project(hunter).value_or(QPointF()).y() > 720.0 / 3);
    }

    void theJawsOpenAndTheFishGoesIn() {
        QVERIFY(builtInCreatureModel("dolphin")->clip.jaw >= 0 &&
                builtInCreatureModel("shark")->clip.jaw >= 0);
        StagedWorld world;
        const CreatureRef hunter = world.add(StagedWorld::kDolphin, 1, {0, -5, 0});
        world.state.hunts.push_back({hunter, world.add(StagedWorld::kFish, 2, {5, -5, 0}), 0});
        Director director;
        QCOMPARE(watched(director, world, 1).gapeOf(1), 0.0F);
        world.state.species[0].position.x[0] = 1.5F;
        QCOMPARE(watched(director, world, 1.05).gapeOf(1), 1.0F);

        world.state.hunts.clear();
        world.state.species[0] = {};
        world.state.strikes.push_back(
            {hunter, world.scenario.nearestTick(1.1) + 1, true, 2, 0, {1.6F, 0, 0}});
        SHOAL_NEAR(watched(director, world, 1.1).morsels.at(0).position.x, 1.6, 1e-4);
        SceneFrame frame = watched(director, world, 1.3);
        QVERIFY(glm::distance(frame.morsels.at(0).position, mouthAt(frame, hunter)) < 0.01F);
        frame.camera = {.eye = {0, -5, 4}, .viewport = {1280, 720}};
        CreatureInstances fish;
        fish.prepare(frame, 0, *builtInCreatureModel("fish"), {}, 1);
        QCOMPARE(fish.at(1).size(), 1U);
        frame = watched(director, world, 2.2);
        QVERIFY(frame.morsels.empty() && frame.gapes.empty());
    }

    void theCameraStepsPastWhatHidesItsAnimal() {
        StagedWorld world;
        const Vec3 subject(0, -7, 0);
        world.add(StagedWorld::kDolphin, 1, subject, {0.01F, 0, 0});
        Director director;
        director.camera.open({.camera = OpeningCamera::Follow});
        watched(director, world, 0);
        const Vec3 blocker = glm::mix(subject, director.camera.pose().eye(), 0.6F);
        world.add(StagedWorld::kDolphin, 2, blocker, {0.01F, 0, 0});
        for (int step = 1; step <= 20; ++step) watched(director, world, 0.05 * step);
        const Vec3 sight = glm::normalize(director.camera.pose().eye() - subject);
        QVERIFY(glm::length(glm::cross(blocker - subject, sight)) > 0.8F);
    }
};

SHOAL_TEST(FollowingTest)
#include "following_test.moc"
