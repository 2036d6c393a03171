#include <numeric>

#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

/// Coral, currents, and day and night.
class HabitatTest : public QObject {
    Q_OBJECT

    /// Forty small creatures around one head, which has room for twelve.
    static Scenario colony() {
        return scenarioOf(R"(
            world = { size = [16, 8, 16], steps_per_second = 20 }
            coral = { count = 1, room = 12, radius = [2, 2] }
            [species.a]
            count = 20
            flee = { from = ["hunter"], radius = 30 }
            shelter = { reach = 30 }
            [species.b]
            count = 20
            flee = { from = ["hunter"], radius = 30 }
            shelter = { reach = 30 }
            [species.hunter]
            swim = { speed = 4 }
            hunt = { prey = ["a", "b"], radius = 30, strike_radius = 3, strike_success = 1, strike_interval = 0.1, confusion = 1e9, lethal = false }
        )");
    }

    static Scenario drifter(const std::string& tables) {
        return scenarioOf(tables +
                          "\n[species.a]\nswim = { speed = 0 }\nbrain = { wander = 0 }\n"
                          "[[place]]\nspecies = \"a\"\nposition = [0, -7, 0]");
    }

    static Vec3 placeAfter(const Scenario& scenario, double seconds) {
        Simulation simulation(scenario);
        runFor(simulation, seconds);
        return simulation.snapshot().species[0].position[0];
    }

private Q_SLOTS:
    void aHeadSavesAsManyAsItHasRoomFor() {
        Simulation simulation(colony());
        runFor(simulation, 10);
        QCOMPARE(simulation.snapshot().coral.at(0).residents, 12);
        QVERIFY(simulation.snapshot().coral[0].inside < 12);
        simulation.apply({.action = Action::Add, .species = "hunter", .count = 3});
        runFor(simulation, 10);
        QCOMPARE(simulation.snapshot().coral[0].inside, 12);

        simulation.apply({.key = "species.hunter.hunt.lethal", .value = "true"});
        runFor(simulation, 60);
        const Snapshot end = simulation.snapshot();
        QCOMPARE(end.species[0].size() + end.species[1].size(), 12U);
        const CoralHead& head = end.seabed->coral[0];
        for (const SpeciesSnapshot& prey : std::span(end.species).first(2)) {
            for (std::size_t row = 0; row < prey.size(); ++row) {
                QCOMPARE(prey.sheltered[row], 1.0F);
                QVERIFY(glm::length(prey.position[row] - head.center) < head.radius);
            }
        }

        simulation.apply({.key = "coral.room", .value = "5"});
        runFor(simulation, 30);
        QCOMPARE(simulation.count(0) + simulation.count(1), 5U);
    }

    void residentsComeOutOnceTheHunterIsGone() {
        Simulation simulation(colony());
        simulation.apply({.action = Action::Add, .species = "hunter", .count = 1});
        runFor(simulation, 15);
        simulation.apply({.action = Action::Remove, .species = "hunter"});
        runFor(simulation, 2.5);
        QCOMPARE(simulation.snapshot().coral[0].inside, 12);
        runFor(simulation, 10);
        QVERIFY(simulation.snapshot().coral[0].inside <= 6);
    }

    void aCurrentCarriesASwimmerAndATideBringsItBack() {
        const Vec3 carried = placeAfter(drifter("current = { velocity = [0.5, 0.1, -0.2] }"), 10);
        SHOAL_NEAR(glm::length(carried - Vec3(5, -6, -2)), 0, 0.001);
        const Scenario tidal = drifter("current = { velocity = [0.5, 0, 0], period = 20 }");
        SHOAL_NEAR(placeAfter(tidal, 5).x, 0.5 * 20 / (2 * math::kPi), 0.001);
        SHOAL_NEAR(placeAfter(tidal, 20).x, 0, 0.001);
        Simulation ebbing(tidal);
        runFor(ebbing, 10);
        SHOAL_NEAR(ebbing.snapshot().current.x, -0.5, 1e-6);
        const Scenario wrapping =
            drifter("world.boundary = \"periodic\"\ncurrent = { velocity = [4, 0, 0] }");
        SHOAL_NEAR(placeAfter(wrapping, 10).x, 40 - 60, 0.01);
    }

    void aCurrentCarriesPlankton() {
        Simulation simulation(
            drifter("current = { velocity = [0.5, 0, -0.25] }\n"
                    "plankton = { column = 1, initial = 0, decay = 0, diffusion = 0 }"));
        simulation.apply(
            {.action = Action::DropFood, .position = Triple{0.5, -7, 0.5}, .radius = 0.1, .amount = 100});
        runFor(simulation, 12);
        const PlanktonSnapshot plankton = simulation.snapshot().plankton;
        double total = 0, x = 0, z = 0;
        for (int row = 0; row < 60; ++row) {
            for (int column = 0; column < 60; ++column) {
                const double amount = plankton.amount[row * 60 + column];
                total += amount;
                x += amount * (column - 29.5);
                z += amount * (row - 29.5);
            }
        }
        SHOAL_NEAR(total, 100, 0.001);
        SHOAL_NEAR(x / total, 0.5 + 6, 0.001);
        SHOAL_NEAR(z / total, 0.5 - 3, 0.001);
    }

    void theLightFollowsTheHour() {
        const Scenario scenario = drifter("day = { length = 240, start = 6, moonlight = 0.2 }");
        SHOAL_NEAR(daylightAt(scenario, 0).light, 0.6, 1e-6);
        SHOAL_NEAR(daylightAt(scenario, 60).hour, 12, 1e-6);
        SHOAL_NEAR(daylightAt(scenario, 60).light, 1, 1e-6);
        SHOAL_NEAR(daylightAt(scenario, 420).light, 0.2, 1e-6);
    }

    void aHunterSeesLessFarAtNight() {
        const auto locksOn = [](int hour, double distance) {
            Simulation simulation(scenarioOf(fmt::format(R"(
                day = {{ start = {}, moonlight = 0.2 }}
                species.prey.swim.speed = 0
                species.hunter = {{ swim.speed = 0, hunt = {{ prey = "prey", radius = 10, dark_sight = 0.25 }} }}
                place = [{{ species = "hunter", position = [0, -7, 0] }}, {{ species = "prey", position = [{}, -7, 0] }}]
            )",
                                                         hour, distance)));
            runFor(simulation, 1);
            return !simulation.snapshot().hunts.empty();
        };
        QVERIFY(locksOn(12, 9.9));
        // 10 × (0.25 + 0.75 × 0.2) is 4.
        QVERIFY(locksOn(0, 3.9));
        QVERIFY(!locksOn(0, 4.1));
    }

    void foragersFollowThePlanktonUpAtNight() {
        for (const auto& [hour, depth] : {std::pair(12, 9), std::pair(0, 3)}) {
            Simulation simulation(scenarioOf(fmt::format(R"(
                world.steps_per_second = 20
                day = {{ start = {} }}
                plankton = {{ initial = 0 }}
                species.a = {{ count = 30, life = {{ diet = "plankton", hunger = 1, starve_time = 1000, birth_rate = 0 }} }}
            )",
                                                         hour)));
            runFor(simulation, 30);
            const std::vector<float> heights = simulation.snapshot().species[0].position.y;
            SHOAL_NEAR(-std::reduce(heights.begin(), heights.end()) / heights.size(), depth, 1);
        }
    }

    void anEaterFindsLessAwayFromTheLayer() {
        // At one spread from the layer it finds half of the 2 that the column holds.
        Simulation simulation(scenarioOf(R"(
            day = { start = 0, plankton_night_depth = 3, plankton_spread = 4 }
            plankton = { decay = 0 }
            species.a = { swim.speed = 0, life = { diet = "plankton", starve_time = 1e9, plankton_gain = 0.02, plankton_half = 1, plankton_use = 0 } }
            place = [{ species = "a", position = [0, -7, 0], energy = 0.2 }]
        )"));
        runFor(simulation, 10);
        SHOAL_NEAR(simulation.snapshot().species[0].energy[0], 0.2 + 10 * 0.02 / 2, 0.001);
    }
};

SHOAL_TEST(HabitatTest)
#include "habitat_test.moc"
