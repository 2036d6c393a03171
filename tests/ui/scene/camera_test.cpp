#include "core/scenario/scenario_file.h"
#include "core/sim/simulation.h"
#include "tests/ui/scene/staged_world.h"
#include "ui/scene/camera/camera_rig.h"
#include "ui/scene/frame/scene_math.h"

using namespace shoal;
using namespace shoal::ui;
using test::StagedWorld;

class CameraTest : public QObject {
    Q_OBJECT

    static constexpr QSizeF kScreen{1280, 720};

    static bool onScreen(const CameraView& camera, Vec3 point) {
        const auto pixel = camera.project(point);
        return pixel && QRectF({}, kScreen).contains(*pixel);
    }

    static SceneFrame frameOf(const Simulation& simulation) {
        return SceneFrame::of(std::make_shared<Snapshot>(simulation.snapshot()));
    }

private Q_SLOTS:
    void neverGoesUnderTheSand() {
        StagedWorld world;
        world.add(StagedWorld::kDolphin, 1, {0, -13.9F, 0}, {0.1F, 1, 0});
        SceneFrame frame = SceneFrame::of(world.at(0));
        frame.selection = 1;
        CameraRig rig;
        for (std::uint64_t move = 0; move < 3000; ++move) {
            const auto random = [&](std::uint32_t purpose) { return 2 * scene::scatter(move, purpose) - 1; };
            if (move % 25 == 0) rig.setMode(static_cast<CameraMode>(move / 25 % kCameraModeCount));
            if (random(0) > 0.5F) rig.turn(random(1), random(2) - 0.3F);
            if (random(3) > 0.8F) rig.move({random(4), random(5) - 0.5F, random(6)});
            if (random(7) > 0.5F) rig.zoom(std::exp(2 * random(8)));
            if (random(9) > 0.98F) rig.setState(test::orbitState({0, -500, 0}, 0, -89, 30));
            rig.advance(frame, 0.1F);
            const CameraView camera = rig.view(kScreen);
            QVERIFY2(camera.eye.y > -14, qPrintable(QString::number(move)));
            SHOAL_NEAR(glm::length(camera.up), 1, 1e-2);
        }
    }

    void followsFromBehindAndWaitsWhenTheAnimalIsGone() {
        StagedWorld world;
        world.add(StagedWorld::kDolphin, 1, {10, -0.5F, 5}, {0, 0, 2});
        SceneFrame frame = SceneFrame::of(world.at(0));
        frame.selection = 1;
        CameraRig rig;
        rig.setMode(CameraMode::Follow);
        rig.settle(frame);
        const CameraView camera = rig.view(kScreen);
        QVERIFY(camera.eye.z < 5 - 1.2F);
        QVERIFY(camera.eye.y < 0);
        SHOAL_NEAR((camera.project({10, -0.5F, 5}).value_or(QPointF()) - QPointF(640, 360)).manhattanLength(),
                   0, 0.5);

        frame = SceneFrame::of(StagedWorld().at(1));
        frame.selection = 1;
        rig.advance(frame, 1);
        QVERIFY(glm::distance(rig.view(kScreen).eye, camera.eye) < 1e-4F);
    }

    void theOpeningCameraStandsStillOnPause() {
        StagedWorld world;
        world.add(StagedWorld::kDolphin, 1, {0, -7, 0});
        CameraRig rig;
        const auto swimTo = [&](float x, double seconds) {
            world.state.species[StagedWorld::kDolphin].position.x[0] = x;
            SceneFrame frame = SceneFrame::of(world.at(seconds));
            rig.advance(frame, 0.1F);
            return frame;
        };
        swimTo(0, 0);
        const SceneFrame paused = swimTo(2, 0.1);
        for (int step = 0; step < 5; ++step) rig.advance(paused, 0.1F);
        const Vec3 eye = rig.view(kScreen).eye;
        for (int step = 0; step < 200; ++step) rig.advance(paused, 0.1F);
        QVERIFY(!rig.moving());
        QVERIFY(glm::distance(rig.view(kScreen).eye, eye) < 1e-3F);

        // After a seek it has gone with its animal, though no more time passes.
        const SceneFrame sought = swimTo(25, 30);
        for (int step = 0; step < 5; ++step) rig.advance(sought, 0.1F);
        SHOAL_NEAR(rig.pose().target.x, 25, 0.01);
    }

    void flyingTurnsAboutTheEye() {
        const SceneFrame frame = SceneFrame::of(StagedWorld().at(0));
        CameraRig rig;
        rig.setState(test::orbitState({0, -7, 0}, 0, 0, 10));
        rig.settle(frame);
        rig.setMode(CameraMode::Fly);
        rig.turn(scene::kHalfTurn / 2, 0);
        rig.move({0, 0, 0.5F});
        rig.settle(frame);
        QVERIFY(glm::distance(rig.view(kScreen).eye, Vec3(-5, -7, 10)) < 1e-4F);
    }

    void aBookmarkRestoresTheView_data() {
        QTest::addColumn<bool>("following");
        QTest::newRow("orbit") << false;
        QTest::newRow("follow") << true;
    }

    void aBookmarkRestoresTheView() {
        QFETCH(bool, following);
        StagedWorld world;
        world.add(StagedWorld::kDolphin, 1, {10, -7, 5});
        SceneFrame frame = SceneFrame::of(world.at(0));
        frame.selection = 1;
        CameraRig first;
        first.setState(test::orbitState({3, -4, 5}, 40, 20, 8));
        first.setMode(following ? CameraMode::Follow : CameraMode::Orbit);
        first.settle(frame);
        first.zoom(1.5F);
        first.turn(0.3F, -0.1F);
        first.settle(frame);
        CameraRig second;
        second.setState(first.state());
        for (int step = 0; step < 30; ++step) second.advance(frame, 0.1F);
        QVERIFY(glm::distance(first.view(kScreen).eye, second.view(kScreen).eye) < 1e-3F);
    }

    void theFirstViewShowsAnimals_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"reef", "narwhals", "drafting", "couzin", "bait-ball"})
            QTest::newRow(name) << name;
    }

    void theFirstViewShowsAnimals() {
        QFETCH(QString, name);
        const SceneFrame frame = frameOf(Simulation(loadScenario(name.toStdString(), {}).scenario));
        CameraRig rig;
        rig.settle(frame);
        const CameraView camera = rig.view(kScreen);
        int recognizable = 0;
        for (std::size_t species = 0; species < frame.poses.size(); ++species) {
            const float length = scene::bodyLength(*frame.snapshot, static_cast<SpeciesIndex>(species));
            for (std::size_t row = 0; row < frame.snapshot->species[species].size(); ++row) {
                const Vec3 position = (*frame.poses[species].position)[row];
                const float pixels = length * camera.focalLength() / camera.depthOf(position);
                recognizable += onScreen(camera, position) && pixels > 10 ? 1 : 0;
            }
        }
        QVERIFY2(recognizable >= 10, qPrintable(QString::number(recognizable)));
        QVERIFY(camera.eye.y < 0);
    }

    void theDocumentaryShowsAHuntWithinFifteenSeconds_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("seed");
        QTest::addColumn<double>("start");
        for (const char* name : {"reef", "narwhals", "drafting"}) {
            for (int seed = 1; seed <= 3; ++seed)
                QTest::addRow("%s %d", name, seed) << name << seed << 20.0 * (seed - 1);
        }
    }

    void theDocumentaryShowsAHuntWithinFifteenSeconds() {
        QFETCH(QString, name);
        QFETCH(int, seed);
        QFETCH(double, start);
        Scenario scenario = loadScenario(name.toStdString(), {}).scenario;
        scenario.seed = seed;
        Simulation simulation(scenario);
        while (simulation.time() < start) simulation.step();
        CameraRig rig;
        rig.settle(frameOf(simulation));
        rig.setMode(CameraMode::Documentary);
        float watched = 0;
        constexpr float kFrame = 0.05F;
        for (int step = 1; step <= 300 && watched < 1; ++step) {
            while (simulation.time() < start + step * kFrame) simulation.step();
            const SceneFrame frame = frameOf(simulation);
            const Vec3 before = rig.view(kScreen).eye;
            rig.advance(frame, kFrame);
            const CameraView camera = rig.view(kScreen);
            QVERIFY2(glm::distance(before, camera.eye) < 0.1F * glm::length(scene::worldSize(scenario)),
                     "a jump");
            for (const ActiveHunt& hunt : frame.snapshot->hunts) {
                const Vec3 hunter = frame.position(hunt.hunter);
                const bool subject = frame.snapshot->species[hunt.hunter.species].id[hunt.hunter.row] ==
                                     rig.documentary().subject();
                const bool close =
                    camera.depthOf(hunter) < 6 * scene::bodyLength(*frame.snapshot, hunt.hunter.species);
                if (subject && close && onScreen(camera, hunter) && rig.caption().startsWith("A chase:"))
                    watched += kFrame;
            }
        }
        QVERIFY(watched >= 1);
    }

    void theDocumentaryNamesAPatternAndShowsItsPlace() {
        StagedWorld world;
        for (CreatureId id = 1; id <= 20; ++id)
            world.add(StagedWorld::kFish, id, {id <= 10 ? -20 : 20, -5, 0.3F * static_cast<float>(id % 10)});
        const auto captionAfter = [&](Pattern pattern, Vec3 place) {
            world.state.patterns.clear();
            CameraRig rig;
            rig.setState(test::orbitState({-20, -5, 0}, 0, 0, 6));
            rig.settle(SceneFrame::of(world.at(0)));
            rig.setMode(CameraMode::Documentary);
            world.state.patterns = {{.pattern = pattern, .place = place, .radius = 1, .size = 10}};
            for (int frame = 1; frame <= 25; ++frame)
                rig.advance(SceneFrame::of(world.at(0.1 * frame)), 0.1F);
            return onScreen(rig.view(kScreen), place) ? rig.caption() : QString();
        };
        QVERIFY(captionAfter(Pattern::Fountain, {-20, -5, 1}).startsWith("A fountain: the fish school"));
        QVERIFY(captionAfter(Pattern::Ball, {20, -5, 1}).startsWith("A bait ball"));
        QVERIFY(!captionAfter(Pattern::Flash, {20, -5, 1}).contains("flash"));
    }

    void theDocumentaryKeepsItsSubjectInSight_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<double>("speed");
        QTest::newRow("among rocks") << "lagoon" << 1.0;
        QTest::newRow("in a fast run") << "reef" << 4.0;
    }

    void theDocumentaryKeepsItsSubjectInSight() {
        QFETCH(QString, name);
        QFETCH(double, speed);
        Simulation simulation(loadScenario(name.toStdString(), {}).scenario);
        CameraRig rig;
        rig.settle(frameOf(simulation));
        rig.setMode(CameraMode::Documentary);
        constexpr float kFrame = 0.1F;
        std::pair<CreatureId, Documentary::Topic> shot;
        int inShot = 0;
        int hidden = 0;
        for (int step = 1; step <= 900 / speed; ++step) {
            while (simulation.time() < step * speed * kFrame) simulation.step();
            const SceneFrame frame = frameOf(simulation);
            rig.advance(frame, kFrame);
            const CameraView camera = rig.view(kScreen);
            const Ground ground(*frame.snapshot);
            QVERIFY(camera.eye.y >= ground.lowestEye(camera.eye, 0));
            const Documentary& documentary = rig.documentary();
            const std::pair now(documentary.subject(), documentary.topic());
            inShot = std::exchange(shot, now) == now ? inShot + 1 : 0;
            const Vec3 subject =
                documentary.showsGroup()
                    ? documentary.pose().target
                    : frame.position(frame.snapshot->find(now.first).value_or(CreatureRef{}));
            // The camera takes 1.6 s to arrive.
            const bool seen = onScreen(camera, subject) && ground.clearShare(camera.eye, subject) == 1;
            hidden = seen || inShot < 17 ? 0 : hidden + 1;
            QVERIFY2(hidden <= 5,
                     qPrintable(QString("at %1 s: %2").arg(simulation.time()).arg(rig.caption())));
        }
    }

    void theDocumentaryTellsHowAChaseEnds_data() {
        QTest::addColumn<bool>("eaten");
        QTest::addColumn<float>("risesWith");
        QTest::addColumn<QString>("caption");
        QTest::newRow("caught") << true << 0.0F << "The fish is caught.";
        QTest::newRow("escaped") << false << 0.0F << "The fish gets away.";
        QTest::newRow("out of air") << false << 0.3F << "Out of air. The dolphin must let the fish go.";
        QTest::newRow("no alarm") << false << 0.6F << "The dolphin lets the fish go, and rises for a breath.";
    }

    void theDocumentaryTellsHowAChaseEnds() {
        QFETCH(bool, eaten);
        QFETCH(float, risesWith);
        StagedWorld world;
        const CreatureRef hunter = world.add(StagedWorld::kDolphin, 1, {0, -5, 0});
        world.state.hunts.push_back({hunter, world.add(StagedWorld::kFish, 2, {0.5F, -5, 0}), 0});
        Documentary documentary;
        documentary.advance(SceneFrame::of(world.at(1)), 0.1F, {});
        QCOMPARE(documentary.caption(),
                 "A chase: this dolphin has locked on one fish, with 80% of its oxygen left.");
        world.state.hunts.clear();
        if (eaten) world.state.species[0] = {};
        if (risesWith > 0) {
            world.state.species[1].state[0] = State::Surface;
            world.state.species[1].oxygen[0] = risesWith;
        }
        documentary.advance(SceneFrame::of(world.at(1.1)), 0.1F, {});
        QTEST(documentary.caption(), "caption");
    }
};

SHOAL_TEST(CameraTest)
#include "camera_test.moc"
