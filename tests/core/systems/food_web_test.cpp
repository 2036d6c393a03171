#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

class FoodWebTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void starvesAndAgesOnTime() {
        const auto deaths = eventsOf(recordRun(scenarioOf(R"(
            [species.hungry]
            life = { starve_time = 9, birth_rate = 0 }
            [species.old]
            life = { lifespan = 12, lifespan_spread = 0, birth_rate = 0 }
            [[place]]
            species = "hungry"
            position = [0, -7, 0]
            [[place]]
            species = "old"
            position = [0, -7, 0])"),
                                               13),
                                     EventKind::Death);
        QCOMPARE(deaths.size(), 2U);
        QCOMPARE(deaths[0].cause, DeathCause::Starvation);
        SHOAL_NEAR(deaths[0].tick, 9 * 60, 1);
        QCOMPARE(deaths[1].cause, DeathCause::Age);
        QCOMPARE(deaths[1].tick, 12 * 60);
    }

    void kelpGrowsLogisticallyAndPlanktonDecays() {
        const RecordBatch records = recordRun(scenarioOf(R"(
            world = { steps_per_second = 4 }
            kelp = { count = 0, seed_rate = 0 }
            plankton = { initial = 2, shed = 0 }
            species.fish = {}
            [[schedule]]
            at = 0
            action = "plant_kelp"
            count = 1
            amount = 0.1
            [[schedule]]
            at = 0
            action = "drop_food"
            position = [-28, -7, -28]
            amount = 100)"),
                                              200);
        SHOAL_NEAR(records.resources.back().kelp, 1 / (1 + 9 * std::exp(-0.015 * 200)), 0.001);
        SHOAL_NEAR(records.resources.back().plankton, (2 * 144 + 100) * std::exp(-0.01 * 200), 0.01);
    }

    void aGrazerLeavesTheStubble() {
        const RecordBatch records = recordRun(scenarioOf(R"(
            kelp = { count = 0, seed_rate = 0, growth = 0 }
            [species.manatee]
            life = { diet = ["kelp"], starve_time = 1e9, birth_rate = 0, forage_weight = 3 }
            [[place]]
            species = "manatee"
            position = [10, -5, 0]
            energy = 0.2
            [[schedule]]
            at = 0
            action = "plant_kelp"
            position = [0, -14, 0]
            radius = 0.1
            count = 1
            amount = 0.9)"),
                                              60);
        SHOAL_NEAR(records.resources.back().kelp, 0.15, 0.003);
        SHOAL_NEAR(records.tracks.back().energy, 0.2 + 0.75 * 0.4, 0.002);
    }

    void crowdingSlowsBirthsByTheFormula_data() {
        QTest::addColumn<int>("exponent");
        QTest::newRow("linear") << 1;
        QTest::newRow("squared") << 2;
    }
    void crowdingSlowsBirthsByTheFormula() {
        QFETCH(int, exponent);
        Scenario scenario = scenarioOf(fmt::format(R"(
            world = {{ size = [4000, 14, 4000], steps_per_second = 5 }}
            species.fish.life = {{ birth_rate = 4, maturity = 0, crowding = 10, crowding_exponent = {} }})",
                                                   exponent));
        constexpr int kClumps = 400;
        for (int clump = 0; clump < kClumps; ++clump) {
            const int row = clump / 20;
            scenario.place.insert(scenario.place.end(), 21,
                                  {"fish", {100.0 * (clump % 20) - 1000, -7, 100.0 * row - 1000}});
        }
        const double expected = kClumps * 21 * 4 * 0.2 / (1 + std::pow(20 / 10.0, exponent));
        const auto births = eventsOf(recordRun(scenario, 0.2, {}), EventKind::Birth);
        SHOAL_NEAR(births.size(), expected, 3 * std::sqrt(expected));
    }
};

SHOAL_TEST(FoodWebTest)
#include "food_web_test.moc"
