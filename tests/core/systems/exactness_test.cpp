#include <cstring>
#include <numeric>

#include "core/base/random.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

/// Rounding must not add up, and the order of a file must decide nothing.
class ExactnessTest : public QObject {
    Q_OBJECT

    /// Over seeds, how many standard errors the first of two identical species is ahead by.
    template <class Outcome>
    static double leadOfFirst(Scenario scenario, double seconds, const Outcome& outcome) {
        constexpr int kSeeds = 40;
        double sum = 0;
        double squares = 0;
        for (scenario.seed = 1; scenario.seed <= kSeeds; ++scenario.seed) {
            Simulation simulation(scenario, {.sampling = {.enabled = false}});
            runFor(simulation, seconds);
            const Snapshot end = simulation.snapshot();
            const double lead = outcome(end.species[0]) - outcome(end.species[1]);
            sum += lead;
            squares += lead * lead;
        }
        return sum / std::sqrt(squares + 1e-30);
    }

    static double totalEnergy(const SpeciesSnapshot& species) {
        return std::accumulate(species.energy.begin(), species.energy.end(), 0.0);
    }

private Q_SLOTS:
    void neitherTwinLeads_data() {
        QTest::addColumn<QString>("world");
        QTest::addColumn<QString>("twin");
        QTest::newRow("scarce plankton") << "plankton = { column = 60, initial = 0, supply = 0.3 }"
                                         << "count = 20, brain.tick = 0.25, life = { diet = ['plankton'], "
                                            "plankton_half = 0.001, plankton_gain = 1 }";
        QTest::newRow("scarce kelp")
            << "kelp = { count = 2, growth = 0.5, height = 14, seed_rate = 0 }"
            << "count = 10, brain.tick = 0.25, life = { diet = ['kelp'], hunger = 1, graze_reach = 100, "
               "graze_rate = 10, graze_radius = 100, graze_biomass = 0, graze_gain = 1 }";
        QTest::newRow("each other") << "collisions = {}"
                                    << "count = 20, life = {}, hunt = { prey = ['a', 'b'], hunger = 1, "
                                       "radius = 60, strike_radius = 60, strike_success = 0.3 }";
    }
    void neitherTwinLeads() {
        QFETCH(QString, world);
        QFETCH(QString, twin);
        for (const char* names : {"ab", "ba"}) {
            const Scenario scenario = scenarioOf(fmt::format(
                "world.steps_per_second = 4\n{0}\nspecies.{2} = {{ {1} }}\nspecies.{3} = {{ {1} }}",
                world.toStdString(), twin.toStdString(), names[0], names[1]));
            SHOAL_NEAR(leadOfFirst(scenario, 15, totalEnergy), 0, 3);
        }
    }

    void preyAtTheSameDistanceAreTakenAlike() {
        const Scenario scenario = scenarioOf(R"(
            species = { a = {}, b = {}, shark = { brain.tick = 0.001, hunt = { prey = ["a", "b"], strike_radius = 5, strike_success = 1, rest_after_meal = 9 } } }
            place = [{ species = "a", position = [1, -7, 0] }, { species = "b", position = [-1, -7, 0] }, { species = "shark", position = [0, -7, 0] }])");
        SHOAL_NEAR(leadOfFirst(scenario, 0.05, [](const SpeciesSnapshot& prey) { return 1.0 * prey.size(); }),
                   0, 3);
    }

    void everyRateIntegrates_data() {
        QTest::addColumn<double>("rate");
        for (const double rate : {1e-9, 1e-7, 1e-5, 1e-3, 0.1}) QTest::addRow("%g", rate) << rate;
    }
    void everyRateIntegrates() {
        QFETCH(double, rate);
        constexpr double kSeconds = 4;
        const Scenario scenario = scenarioOf(fmt::format(R"(
            world = {{ size = [10, 14, 10], steps_per_second = 1000 }}
            kelp = {{ count = 0, seed_rate = 0, growth = {0} }}
            plankton = {{ column = 10, initial = 2, shed = 0, decay = {0}, supply = {1} }}
            species.fish.life = {{ starve_time = {2} }}
            place = [{{ species = "fish", position = [0, -7, 0] }}]
            schedule = [{{ at = 0, action = "plant_kelp", count = 1, amount = 0.2 }}])",
                                                         rate, 5 * rate, 1 / rate));
        Simulation simulation(scenario);
        runFor(simulation, kSeconds);
        const ResourceSample end = simulation.records().resources.back();
        const double time = rate * kSeconds;
        SHOAL_NEAR((end.kelp - 0.2) / (1 / (1 + 4 * std::exp(-time)) - 0.2), 1, 1e-3);
        SHOAL_NEAR((end.plankton - 2) / (-3 * std::expm1(-time)), 1, 1e-3);
        // Observers get floats, so the energy is read from the state.
        const std::vector<std::byte> state = simulation.checkpoint();
        const std::string_view bytes(reinterpret_cast<const char*>(state.data()), state.size());
        double energy = 0;
        std::memcpy(&energy, &bytes.at(bytes.find("0/energy") + 16), sizeof energy);
        SHOAL_NEAR((1 - energy) / time, 1, 1e-3);
    }

    void aChanceBelowTheGeneratorsStepIsNotRoundedUp() {
        // The first draw of each stream is known, so the chance can be put a quarter of a step above it.
        int hits = 0;
        for (std::uint64_t id = 0; id < 4000; ++id) {
            const double chance = (Random(1, id, 0, Purpose::Kelp).bits() + 0.25) * 0x1p-32;
            hits += Random(1, id, 0, Purpose::Kelp).chance(chance) ? 1 : 0;
        }
        SHOAL_NEAR(hits, 1000, 100);
    }

    void eachRepeatFallsOnItsOwnNearestStep() {
        for (const int rate : {3, 7, 10, 15, 50, 60}) {
            const Scenario scenario = scenarioOf(fmt::format(
                "world.steps_per_second = {}\nspecies.fish = {{}}\n"
                "schedule = [{{ at = 0.1, every = 0.27, action = 'add', species = 'fish', count = 1 }}]",
                rate));
            Simulation first(scenario);
            runFor(first, 4);
            Simulation resumed(scenario, first.checkpoint());
            runFor(resumed, 6);
            std::vector<EventRecord> births = eventsOf(first.records(), EventKind::Birth);
            std::ranges::copy(eventsOf(resumed.records(), EventKind::Birth), std::back_inserter(births));
            QVERIFY(births.size() >= 37);
            for (std::size_t repeat = 0; repeat < births.size(); ++repeat)
                SHOAL_NEAR(births[repeat].tick, (0.1 + 0.27 * repeat) * rate, 0.5001);
        }
    }

    void aFractionIsMetOnAverageForAnyCount() {
        for (const int count : {1, 7, 40}) {
            Scenario scenario = scenarioOf(fmt::format("species.fish.count = {}", count));
            constexpr int kSeeds = 1000;
            double removed = 0;
            for (scenario.seed = 1; scenario.seed <= kSeeds; ++scenario.seed) {
                Simulation simulation(scenario, {.sampling = {.enabled = false}});
                simulation.apply({.action = Action::Remove, .fraction = 0.06});
                removed += count - static_cast<double>(simulation.headCount());
            }
            SHOAL_NEAR(removed / kSeeds, 0.06 * count, 0.045);
        }
    }

    void anyCrowdConfuses_data() {
        QTest::addColumn<QString>("flock");
        QTest::addColumn<double>("radius");
        QTest::addColumn<int>("crowd");
        QTest::newRow("schooling") << "flock.radius = 3" << 0.0 << 6;
        QTest::newRow("switched off") << "flock = { radius = 3, enabled = false }" << 0.0 << 6;
        QTest::newRow("no table") << "" << 0.0 << 3;
        QTest::newRow("the hunter's own radius") << "flock.radius = 3" << 1.0 << 0;
    }
    void anyCrowdConfuses() {
        QFETCH(QString, flock);
        QFETCH(double, radius);
        QFETCH(int, crowd);
        Scenario scenario = scenarioOf(fmt::format(R"(
            world.size = [2000, 14, 2000]
            species.fish = {{ {} }}
            species.sprat = {{}}
            species.shark = {{ brain.tick = 0.001, hunt = {{ prey = ["fish", "sprat"], strike_success = 1, confusion = 2, confusion_radius = {} }} }})",
                                                   flock.toStdString(), radius));
        constexpr int kSharks = 1600;
        for (int shark = 0; shark < kSharks; ++shark) {
            const int row = shark / 40;
            const auto at = [&](double x) {
                return Triple{40.0 * (shark % 40) - 800 + x, -7, 40.0 * row - 800};
            };
            scenario.place.insert(scenario.place.end(), {{"shark", at(-0.3)}, {"fish", at(0)}});
            scenario.place.insert(scenario.place.end(), 3, {"sprat", at(1.5)});
            scenario.place.insert(scenario.place.end(), 3, {"fish", at(2.5)});
        }
        SHOAL_NEAR(recordRun(scenario, 1.0 / 60, {}).hunts.size(), kSharks / (1 + crowd / 2.0), 60);
    }

    void seedlingsKeepTheirSpacing() {
        Simulation simulation(scenarioOf(
            "world.steps_per_second = 1\nspecies.fish = {}\n"
            "kelp = { count = 1, seed_rate = 4, seedling = 1, spacing = 2, seed_distance = [2, 5] }"));
        runFor(simulation, 12);
        const std::vector<KelpPlant> plants = simulation.snapshot().kelp;
        QVERIFY(plants.size() > 100);
        for (const KelpPlant& a : plants) {
            for (const KelpPlant& b : plants)
                QVERIFY(a.id == b.id || std::hypot(a.x - b.x, a.z - b.z) > 1.999);
        }
    }

    void aCheckpointHoldsOnlyTheLastEditOfAKey() {
        const Scenario scenario = scenarioOf("species.fish.count = 2");
        Simulation simulation(scenario);
        const auto set = [&](const char* key, const char* value) {
            simulation.apply({.key = std::string("species.fish.swim.") + key, .value = value});
        };
        set("max_speed", "9");
        set("min_speed", "7");
        const std::size_t size = simulation.checkpoint().size();
        set("max_speed", "8");
        QCOMPARE(simulation.checkpoint().size(), size);
        QVERIFY(*Simulation(scenario, simulation.checkpoint()).scenario() == *simulation.scenario());
    }
};

SHOAL_TEST(ExactnessTest)
#include "exactness_test.moc"
