#include <numeric>

#include "core/base/error.h"
#include "core/scenario/edit.h"
#include "core/scenario/schema/parameters.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

class WrittenRulesTest : public QObject {
    Q_OBJECT

    /// Creatures that stay as they are placed, and decide in every step.
    static std::string still(const std::string& name) {
        return "[species." + name + "]\nbrain = { wander = 0, tick = 0.001 }\n" +
               "swim = { gait = 'continuous', speed = 1, min_speed = 0, max_speed = 9, max_acceleration = "
               "999 }\n";
    }

    static std::string placed(const std::string& name, const std::string& where,
                              const std::string& velocity = "0, 0, 0") {
        return fmt::format("[[place]]\nspecies = '{}'\nposition = [{}]\nvelocity = [{}]\n", name, where,
                           velocity);
    }

    static double memoryOf(const Simulation& simulation, CreatureId id, const std::string& name) {
        const Snapshot world = simulation.snapshot();
        const CreatureRef creature = world.find(id).value();
        return world.species[creature.species].values("rules.memories." + name)[creature.row];
    }

    static std::string refusal(const std::string& toml) {
        try {
            scenarioOf(toml);
            return "accepted";
        } catch (const InputError& error) {
            return error.what();
        }
    }

    static Scenario example(const std::string& name) {
        return loadScenario(SHOAL_SOURCE_DIR "/examples/rules/" + name + ".toml").scenario;
    }

private Q_SLOTS:
    void steerIsAddedToTheUrgeInItsUnits() {
        Scenario pulled = loner("fish", {0, -50, 0}, {1, 0, 0});
        Scenario ruled = pulled;
        pulled.species[0].brain.depth_pull = 2;
        ruled.species[0].rules = {.constants = {{"k", 2}},
                                  .steer = "up * k * clamp((depth - brain.depth) / 3, -1, 1)"};
        const Vec3 builtIn = trackOf(recordRun(pulled, 10), 1).back().position;
        QVERIFY(builtIn.y > -45);
        SHOAL_NEAR(glm::length(trackOf(recordRun(ruled, 10), 1).back().position - builtIn), 0, 1e-4);
    }

    void readsWhatIsAroundIt() {
        const std::vector<std::pair<std::string, double>> cases{
            {"time + dt", 1.0 / 60},
            {"position.x + depth + speed + heading.z", 1 + 5 + 2 + 1},
            {"population + wall.distance + world.size.y", 4 + 9 + 14},
            {"neighbors.count", 2},
            {"neighbors.center.x + 10 * neighbors.offset.z", 1.5 + 7.5},
            {"neighbors.heading.x", 0.5},
            {"neighbors.nearest.x", 1},
            {"predator.seen + predator.distance + predator.offset.y", 1 + 5 - 3},
            {"predator.velocity.x", -3},
            {"prey.seen + prey.distance + prey.offset.x", 1 + 3 - 3},
            {"food.seen + food.plankton + fleeing + hunting + can_dash", 0},
            {"energy + oxygen + swim.max_speed", 11},
            {"food.distance", 1e9},
            {"1 / 0 + exp(999) / 1e20", 1e10}};
        std::string memories;
        for (std::size_t index = 0; index < cases.size(); ++index)
            memories += fmt::format("rules.memories.m{} = '{}'\n", index, cases[index].first);
        Simulation simulation(
            scenarioOf(still("fish") + "hunt = { prey = ['krill'], rate = 0 }\n" + memories + still("shark") +
                       "hunt = { prey = ['fish'], rate = 0 }\n" + still("krill") +
                       placed("fish", "1, -5, 0", "0, 0, 2") + placed("fish", "2, -5, 0", "1, 0, 0") +
                       placed("fish", "1, -5, 1.5", "0, 1, 0") + placed("fish", "9, -5, 0") +
                       placed("shark", "1, -8, 4", "-3, 0, 0") + placed("krill", "-2, -5, 0")));
        simulation.step();
        for (std::size_t index = 0; index < cases.size(); ++index) {
            const double value = memoryOf(simulation, 1, fmt::format("m{}", index));
            QVERIFY2(std::abs(value - cases[index].second) < 1e-5 * (1 + std::abs(value)),
                     fmt::format("{} is {}", cases[index].first, value).c_str());
        }
    }

    void aMemoryReachesOneNeighborInEachStep() {
        std::string row = still("fish") + "rules.memories.alarm = 'id == 1 or neighbors.alarm > 0'\n";
        for (int place = 0; place < 6; ++place) row += placed("fish", fmt::format("{}, -5, 0", 1.5 * place));
        Simulation simulation(scenarioOf(row));
        for (CreatureId front = 1; front < 6; ++front) {
            simulation.step();
            QCOMPARE(memoryOf(simulation, front, "alarm"), 1.0);
            QCOMPARE(memoryOf(simulation, front + 1, "alarm"), 0.0);
        }
    }

    void randomNumbersAreIndependentAndALotIsForLife() {
        Simulation simulation(scenarioOf(still("fish") + R"(count = 2000
            rules.memories = { a = 'random() * random()', b = 'random() < 0.5', c = 'b * (random() < 0.5)', d = 'd + lot' }
        )"));
        simulation.step();
        const double lot = memoryOf(simulation, 7, "d");
        simulation.step();
        SHOAL_NEAR(memoryOf(simulation, 7, "d"), 2 * lot, 1e-6);
        const Snapshot world = simulation.snapshot();
        for (const auto& [name, mean] :
             std::map<std::string, double>{{"a", 0.25}, {"b", 0.5}, {"c", 0.25}, {"d", 1}}) {
            const std::span values = world.species[0].values("rules.memories." + name);
            SHOAL_NEAR(std::accumulate(values.begin(), values.end(), 0.0) / 2000, mean, 0.04);
        }
    }

    void rulesSayWhenToDashHuntAndSurface() {
        Simulation simulation(scenarioOf(
            still("whale") +
            "dash = { chance = 1 }\noxygen = {}\nhunt = { prey = ['krill'], rate = 50, pursuit = 0 }\n" +
            "rules = { dash = 'time > 1.5', hunt = 'time > 1', surface = 'time > 2', steer = '-100 * up * "
            "(time > 2)' }\n" +
            still("krill") + placed("whale", "0, -5, 0") + placed("krill", "4, -5, 0")));
        const auto after = [&](double seconds) {
            runFor(simulation, seconds);
            return simulation.snapshot().species[0];
        };
        QCOMPARE(after(0.9).state[0], State::Cruise);
        const SpeciesSnapshot hunting = after(0.5);
        QVERIFY(hunting.state[0] == State::Hunt && hunting.throttle[0] == 1);
        QCOMPARE(after(0.3).throttle[0], 2.5F);
        const SpeciesSnapshot rising = after(1);
        QVERIFY(rising.state[0] == State::Surface && rising.velocity.y[0] > 0.5);
        QCOMPARE(simulation.records().hunts.at(0).outcome, HuntOutcome::BrokeOff);
    }

    void editsThreadsAndCheckpointsKeepTheBits() {
        Scenario reef = loadScenario("reef").scenario;
        const auto edited = [&](const SimulationOptions& options, bool resume) {
            Simulation simulation(reef, options);
            for (const auto& [key, value] : std::vector<std::pair<std::string, std::string>>{
                     {"enabled", "true"},
                     {"constants", "k, old"},
                     {"constants.k", "uniform(1, 2)"},
                     {"constants.old", "normal(0, 1)"},
                     {"memories", "z, fear"},
                     {"memories.z", "z + random_normal()"},
                     {"memories.fear", "max(predator.seen, 0.9 * neighbors.fear)"},
                     {"constants", "k"},
                     {"enabled", "false"},
                     {"enabled", "true"},
                     {"steer", "k * fear * random_direction() + sin(z) * neighbors.offset / 0.5"}}) {
                simulation.apply({.key = "species.fish.rules." + key, .value = value});
                runFor(simulation, 0.25);
                if (resume) simulation = Simulation(reef, simulation.checkpoint(), options);
            }
            runFor(simulation, 1);
            return simulation.stateHash();
        };
        const std::string hash = edited({.threads = 1}, false);
        QCOMPARE(edited({.threads = 2, .simd = SimdTarget::Scalar, .fewestSharedRows = 1}, true), hash);
    }

    void constantsAreParameters() {
        const std::string text =
            "format = 1\n[species.fish.rules]\nconstants = { k = 2, j = 1 }  # mine\nsteer = 'k * up'\n";
        Scenario scenario = parseScenario(text).scenario;
        setParameter(scenario, "species.fish.rules.constants.K", "3");
        QCOMPARE(
            patchToml(text, scenario),
            "format = 1\n[species.fish.rules]\nconstants = { k = 3, j = 1 }  # mine\nsteer = 'k * up'\n");
        QVERIFY_THROWS_EXCEPTION(InputError, setParameter(scenario, "species.fish.rules.constants.kk", "3"));

        setParameter(scenario, "species.fish.rules.constants", "k, zero");
        setParameter(scenario, "species.fish.rules.constants.k", "normal(3, 1)");
        setParameter(scenario, "species.fish.rules.memories", "fear");
        setParameter(scenario, "species.fish.rules.memories.fear", "a = fear\na + zero");
        const std::string patched = patchToml(text, scenario);
        QVERIFY2(patched.find("{ k = \"normal(3, 1)\", zero = 0 }  # mine") != std::string::npos,
                 patched.c_str());
        QVERIFY(parseScenario(patched).scenario == scenario);
        QVERIFY(parseScenario(toToml(scenario)).scenario == scenario);
        QCOMPARE(refusal("[species.fish]\nrules.constants.k = 1\nevolve.traits = ['rules.constants.k']"),
                 "accepted");
    }

    void errorsNameTheLineAndColumn() {
        for (const auto& [rules, expected] : std::vector<std::pair<std::string, std::string>>{
                 {"radius = 1\nsteer = '2 * headng'",
                  "4: species.fish.rules.steer: column 5: unknown name \"headng\"; did you mean "
                  "\"heading\"?"},
                 {"[species.fish.rules.memories]\na = '1'\nb = 'up'",
                  "5: species.fish.rules.memories.b: column 1: the result must be a number"},
                 {"constants = { 'my k' = 1 }", "cannot be a name"},
                 {"constants = { k = 1, K = 2 }", "twice"},
                 {"constants = { k = 'two' }", "constants.k: \"two\" is not a number"},
                 {"constants = 2", "{ a = 2 }"},
                 {"constants.a = 1\nmemories.a = '1'", "a constant has this name"},
                 {"constants.depth = 1\nsteer = '# off'\ndash = true", "accepted"}}) {
            const std::string message = refusal("[species.fish.rules]\n" + rules);
            QVERIFY2(message.find(expected) != std::string::npos, message.c_str());
        }
    }

    void theSteeringTermsAddUpToWhatMovesIt() {
        Simulation simulation(scenarioOf(
            still("fish") +
            "flock = { alignment = 2, cohesion = 3, spiral_degrees = 40 }\nflee = { from = ['shark'] }\n" +
            "rules.steer = 'vec(1, 0, 0) - 2 * up'\n" + still("shark") +
            placed("fish", "29, -5, 0", "0, 0, 1") + placed("fish", "28.7, -5.2, 0.3", "1, 0, 0") +
            placed("fish", "28, -4, 0", "0, 1, 0") + placed("shark", "27, -6, 1")));
        simulation.step();
        const Snapshot before = simulation.snapshot(1);
        simulation.step();
        const Snapshot after = simulation.snapshot(1);
        Vec3 sum(0);
        std::string names;
        for (const SteeringTerm& term : before.focus.value().steering) {
            names += term.name + ";";
            if (!term.written) sum += term.pull;
        }
        QCOMPARE(names, "walls;urge;separation;alignment;cohesion;flight;vec(1, 0, 0);- 2 * up;");
        QCOMPARE(before.focus.value().steering.back().pull, Vec3(0, -2, 0));
        const Vec3 velocity = before.species[0].velocity[before.focus.value().creature.row];
        const Vec3 gained = after.species[0].velocity[after.focus.value().creature.row] - velocity;
        constexpr float kWeights = 2 + 3 + 3 * 1.4F;
        const auto seconds = static_cast<float>(-std::expm1(-kWeights / 60) / kWeights);
        SHOAL_NEAR(glm::length(gained / seconds - (sum - kWeights * velocity)), 0, 1e-3);
        // The first snapshot looked a step ahead, and the second has what that step noted.
        for (std::size_t term = 0; term < 6; ++term)
            QCOMPARE(after.focus.value().steering[term].pull, before.focus.value().steering[term].pull);
    }

    void theStartleOutrunsTheFish() {
        Scenario scenario = example("startle");
        const auto reached = [&] {
            Simulation simulation(scenario, {.sampling = {.enabled = false}});
            runFor(simulation, 4);
            const SpeciesSnapshot fish = simulation.snapshot().species[0];
            float front = -20;
            for (std::size_t row = 0; row < fish.size(); ++row) {
                if (fish.values("rules.memories.deaf_until")[row] > 0)
                    front = std::max(front, fish.position.x[row]);
            }
            return front + 18;
        };
        constexpr double kFarthestSwim = 3 * 0.1 * 12;
        QVERIFY(reached() > 4 * kFarthestSwim);
        setParameter(scenario, "species.fish.rules.constants.threshold", "1");
        QVERIFY(reached() < kFarthestSwim);
    }

    void noiseUndoesTheOrderOfTheVicsekModel() {
        const auto order = [](const char* noise, const char* radius) {
            Scenario scenario = example("vicsek");
            setParameter(scenario, "species.fish.rules.constants.noise", noise);
            setParameter(scenario, "species.fish.rules.radius", radius);
            Simulation simulation(scenario, {.sampling = {.enabled = false}});
            runFor(simulation, 15);
            const SpeciesSnapshot fish = simulation.snapshot().species[0];
            Vec3 sum(0);
            for (std::size_t row = 0; row < fish.size(); ++row) sum += fish.heading[row];
            return glm::length(sum) / static_cast<float>(fish.size());
        };
        QVERIFY(order("1", "10") > 0.85);
        QVERIFY(order("6", "10") < 0.2);
        // When all see all, the order is the mean cosine of the noise.
        SHOAL_NEAR(order("3", "60"), std::sin(1.5) / 1.5, 0.05);
    }
};

SHOAL_TEST(WrittenRulesTest)
#include "rules_test.moc"
