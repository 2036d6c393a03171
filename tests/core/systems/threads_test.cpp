#include "core/bench/workloads.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

/// Populations this large are shared among threads, which most built-in scenarios' are not.
class ThreadsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sharedWorkGivesTheSameStateAndRecords_data() {
        QTest::addColumn<bool>("periodic");
        QTest::newRow("every mechanism") << false;
        QTest::newRow("periodic couzin") << true;
    }
    void sharedWorkGivesTheSameStateAndRecords() {
        QFETCH(bool, periodic);
        Scenario scenario = periodic ? scenarioOf(R"(
            world = { size = [40, 30, 40], boundary = "periodic" }
            [drafting]
            [collisions]
            [species.fish]
            count = 3500
            swim = { gait = "continuous" }
            flock = { rule = "couzin", repulsion_radius = 0.5, orientation_width = 0.5, attraction_width = 1.5 })")
                                     : bench::everyMechanism(4000, 8, 120);
        scenario.world.steps_per_second = 20;
        const auto finish = [&](int threads, SimdTarget simd) {
            Simulation simulation(scenario, {.threads = threads, .simd = simd});
            runFor(simulation, 1);
            return std::pair(simulation.checkpoint(), simulation.records().schools.back().nearestNeighbor);
        };
        const auto expected = finish(1, SimdTarget::Best);
        QVERIFY(finish(2, SimdTarget::Avx2) == expected);
        QVERIFY(finish(8, SimdTarget::Best) == expected);
    }
};

SHOAL_TEST(ThreadsTest)
#include "threads_test.moc"
