#include <set>

#include "core/bench/textbook.h"
#include "core/bench/workloads.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

class SwimmingTest : public QObject {
    Q_OBJECT

    static void reefSpecies() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<double>("cruise");
        QTest::addColumn<double>("tenthOfTopSpeed");
        QTest::addColumn<double>("halfLife");
        QTest::addColumn<double>("burn");
        QTest::newRow("fish") << "fish" << 1.2 << 0.060 << 0.305 << 0.43;
        QTest::newRow("dolphin") << "dolphin" << 2.4 << 0.050 << 0.347 << 1.0;
        QTest::newRow("manatee") << "manatee" << 0.8 << 0.075 << 0.420 << 0.9;
    }

    static std::vector<TrackSample> cruise(const QString& name) {
        Scenario scenario = loner(name.toStdString(), {0, -200, 0}, {0.001, 0, 0});
        scenario.species[0].body.drag_coefficient = 0;
        return recordRun(scenario, 30).tracks;
    }

private Q_SLOTS:
    void gainsSpeedAtAConstantRate_data() { reefSpecies(); }
    void gainsSpeedAtAConstantRate() {
        QFETCH(QString, name);
        QFETCH(double, cruise);
        QFETCH(double, tenthOfTopSpeed);
        const auto track = SwimmingTest::cruise(name);
        int rising = 0;
        for (std::size_t step = 1; step < track.size(); ++step) {
            const double speed = glm::length(track[step].velocity);
            QVERIFY(speed <= cruise + 1e-5);
            if (track[step].throttle == 0 || speed > cruise - 1e-4) continue;
            const double gainPerSecond = (speed - glm::length(track[step - 1].velocity)) * 60;
            SHOAL_NEAR(0.1 * 2.5 * cruise / gainPerSecond, tenthOfTopSpeed, 0.0005);
            ++rising;
        }
        QVERIFY(rising > 50);
    }

    void glidesExponentially_data() { reefSpecies(); }
    void glidesExponentially() {
        QFETCH(QString, name);
        QFETCH(double, halfLife);
        const auto track = cruise(name);
        int gliding = 0;
        for (std::size_t step = 1; step < track.size(); ++step) {
            if (track[step].throttle != 0) continue;
            const double kept = glm::length(track[step].velocity) / glm::length(track[step - 1].velocity);
            SHOAL_NEAR(std::log(0.5) / std::log(kept) / 60, halfLife, 0.001);
            ++gliding;
        }
        QVERIFY(gliding > 50);
    }

    void burnsForItsTimeAndCoastsAtRandom_data() { reefSpecies(); }
    void burnsForItsTimeAndCoastsAtRandom() {
        QFETCH(QString, name);
        QFETCH(double, burn);
        const auto track = cruise(name);
        std::set<Tick> coasts;
        Tick switched = -1;
        for (std::size_t step = 1; step < track.size(); ++step) {
            if (track[step].throttle == track[step - 1].throttle) continue;
            const Tick length = track[step].tick - switched;
            if (switched >= 0 && track[step].throttle == 0) SHOAL_NEAR(length / 60.0, burn, 0.5 / 60);
            if (switched >= 0 && track[step].throttle == 1) coasts.insert(length);
            switched = track[step].tick;
        }
        QVERIFY(coasts.size() > 5);
    }

    void dashesOnFifteenPercentOfBrainTicks() {
        const RecordBatch records = recordRun(scenarioOf(R"(
            [species.fish]
            count = 60
            dash = {}
            flee = { from = ["shark"], radius = 500 }
            [species.shark]
            count = 1)"),
                                              40);
        double dashes = 0;
        double calmSteps = 0;
        for (CreatureId id = 1; id <= 60; ++id) {
            int dashing = 0;
            for (const TrackSample& sample : trackOf(records, id)) {
                QVERIFY(sample.throttle == 0 || sample.throttle == 1 || sample.throttle == 2.5F);
                // One dash may follow another at once, so a spell is a whole number of them.
                if (sample.throttle == 2.5F) {
                    dashes += dashing++ % 24 == 0 ? 1 : 0;
                } else {
                    QCOMPARE(std::exchange(dashing, 0) % 24, 0);
                    ++calmSteps;
                }
            }
        }
        // About 10,000 ticks give a standard error of 0.0035.
        SHOAL_NEAR(dashes / (dashes + calmSteps / 12), 0.15, 0.011);
    }

    void wallsPushWithTheCubeOfPenetration_data() {
        QTest::addColumn<int>("axis");
        QTest::addColumn<int>("side");
        for (int axis = 0; axis < 3; ++axis) {
            for (const int side : {-1, 1}) QTest::addRow("axis %d side %d", axis, side) << axis << side;
        }
    }
    void wallsPushWithTheCubeOfPenetration() {
        QFETCH(int, axis);
        QFETCH(int, side);
        Scenario scenario = scenarioOf(R"(
            world = { size = [20, 20, 20], wall_margin = 2, wall_peak = 40 }
            [species.fish]
            brain = { wander = 0 }
            swim = { gait = "continuous", min_speed = 0, max_speed = 10, max_acceleration = 100 })");
        for (const double penetration : {0.0, 0.25, 0.5, 1.0}) {
            Triple position{0, -10, 0};
            position[axis] += side * (8 + 2 * penetration);
            scenario.place = {{"fish", position}};
            const Vec3 velocity = recordRun(scenario, 1.0 / 60).tracks.back().velocity;
            SHOAL_NEAR(velocity[axis] * 60, -side * 40 * std::pow(penetration, 3), 1e-3);
        }
    }

    void formDragFollowsTheSquareOfSpeed() {
        const auto track = recordRun(scenarioOf(R"(
            world = { size = [200, 100, 200] }
            [species.fish]
            brain = { wander = 0 }
            body = { mass = 2, area = 0.004, drag_coefficient = 0.3 }
            swim = { gait = "continuous", min_speed = 0, max_speed = 10 }
            [[place]]
            species = "fish"
            position = [0, -50, 0]
            velocity = [4, 0, 0])"),
                                     2)
                               .tracks;
        const double perMeter = 0.5 * 1025 * 0.3 * 0.004 / 2;
        SHOAL_NEAR(track.back().velocity.x, 4 / (1 + perMeter * 4 * 2), 0.01);
    }

    void flocksAsTheTextbookDoes() {
        Scenario scenario = bench::flockingAlone(4000, 30);
        scenario.species[0].flock->cohesion = 1;
        scenario.species[0].flock->spiral_degrees = 83;
        Simulation simulation(scenario);
        for (int step = 0; step < 3; ++step) {
            bench::TextbookFlock oracle(simulation.snapshot());
            oracle.step();
            simulation.step();
            const Snapshot after = simulation.snapshot();
            const SpeciesSnapshot& fish = after.species[0];
            for (std::size_t row = 0; row < fish.size(); ++row) {
                const auto& boid = oracle.boids()[fish.id[row] - 1];
                SHOAL_NEAR(glm::distance(fish.velocity[row], boid.velocity), 0, 1e-4);
                SHOAL_NEAR(glm::distance(fish.position[row], boid.position), 0, 1e-4);
            }
        }
    }
};

SHOAL_TEST(SwimmingTest)
#include "swimming_test.moc"
