#include <QTemporaryDir>
#include <random>

#include "core/history/run.h"
#include "core/history/saved_run.h"
#include "core/records/result_tables.h"
#include "core/scenario/edit.h"
#include "core/scenario/policy/policy_source.h"
#include "core/scenario/validation/validation.h"
#include "tests/core/scenario/sample_scenario.h"
#include "tests/core/systems/lab.h"
#include "tests/support/files.h"

using namespace shoal;
using namespace shoal::test;

/// A value meets the same check as a number, a distribution, a curve, a mutation or a live edit.
class ValuesTest : public QObject {
    Q_OBJECT

    static constexpr const char* kBreeding = R"(
        world.steps_per_second = 5
        plankton.initial = 1e6
        [species.fish]
        life = { diet = ["plankton"], plankton_gain = 10, plankton_use = 0, maturity = 0, birth_rate = 1, crowding = 1e9, crowding_radius = 0.01 }
    )";

    static std::string whyNot(const std::string& toml) {
        return refusal([&] { scenarioOf(toml); });
    }

    static std::map<CreatureId, double> valuesOf(const Simulation& simulation, std::string_view key) {
        const SpeciesSnapshot rows = simulation.snapshot().species[0];
        std::map<CreatureId, double> values;
        for (std::size_t row = 0; row < rows.size(); ++row) values[rows.id[row]] = rows.values(key)[row];
        return values;
    }

    static bool allAreBelow(const Simulation& simulation, std::string_view key, std::string_view limit) {
        const auto limits = valuesOf(simulation, limit);
        return std::ranges::all_of(valuesOf(simulation, key),
                                   [&](const auto& own) { return own.second <= limits.at(own.first); });
    }

private Q_SLOTS:
    void aZoneThatIsCrossedWithinAStepIsRefusedOrRight() {
        // The current carries the fish through the zone in 0.4 s.
        const auto strait = [](int steps) {
            return fmt::format(
                "world = {{ size = [60, 10, 10], steps_per_second = {}, wall_peak = 0 }}\n"
                "current.velocity = [2.5, 0, 0]\n"
                "[species.fish]\ncount = 4000\nswim.speed = 0\nspawn = {{ center = [-6, -5, 0], radius = 4 "
                "}}\n"
                "[[zone]]\nname = 'net'\ncenter = [0, -5, 0]\nsize = [1, 10, 10]\nfished = ['fish']\n"
                "mortality = 2.5\n",
                steps);
        };
        SHOAL_CONTAINS(whyNot(strait(1)), "steps_per_second to 3");
        for (const int steps : {3, 20}) {
            const RecordBatch records = recordRun(scenarioOf(strait(steps)), 6, {});
            SHOAL_NEAR(records.landings.size() / 4000.0, 1 - std::exp(-1), 0.05);
        }
    }

    /// Brute force: a pair of distributions runs exactly when every pair of values that they give would.
    void aDistributionIsRefusedWhenAnyOfItsValuesWouldBe() {
        std::mt19937 random(22);
        const auto tenths = [&] { return static_cast<double>(1 + random() % 9) / 10; };
        int refused = 0;
        for (int trial = 0; trial < 80; ++trial) {
            std::array<TraitDistribution, 2> drawn;
            for (TraitDistribution& each : drawn) {
                each = {
                    random() % 2 == 0 ? TraitDistribution::Kind::Either : TraitDistribution::Kind::Uniform,
                    tenths(), tenths(), tenths()};
                if (each.kind == TraitDistribution::Kind::Uniform && each.a > each.b)
                    std::swap(each.a, each.b);
            }
            if (drawn[0].center() > drawn[1].center()) std::swap(drawn[0], drawn[1]);
            bool clash = false;
            for (int draw = 0; draw < 10; ++draw) {
                const auto end = [&](const TraitDistribution& of, bool high) {
                    return (of.kind == TraitDistribution::Kind::Either ? (draw + 0.5) / 10 < of.share : high)
                               ? of.b
                               : of.a;
                };
                clash = clash || end(drawn[0], true) > end(drawn[1], false);
            }
            const std::string why =
                whyNot(fmt::format("species.fish.swim = {{ min_speed = '{}', max_speed = '{}' }}",
                                   drawn[0].text(), drawn[1].text()));
            QVERIFY2(why.empty() != clash, (drawn[0].text() + drawn[1].text() + why).c_str());
            refused += clash ? 1 : 0;
        }
        QVERIFY(refused > 20 && refused < 60);
    }

    void everyWayInMeetsTheCheck() {
        const std::string seal = "species.seal = { count = 1, oxygen = {} }\n";
        const Command set{.key = "species.seal.oxygen.urgent", .value = "either(0.3, 0.97)"};
        const std::string cause = "some creatures draw, 0.97 is not below resume";
        SHOAL_CONTAINS(whyNot("species.seal.oxygen.urgent = 'either(0.3, 0.97)'"), cause);
        SHOAL_CONTAINS(whyNot(seal + "schedule = [{ at = 9, action = 'set', key = '" + set.key +
                              "', value = '" + set.value + "' }]"),
                       cause);
        Simulation simulation(scenarioOf(seal));
        SHOAL_CONTAINS(refusal([&] { simulation.apply(set); }), cause);
        SHOAL_CONTAINS(whyNot("world.steps_per_second = 2\nspecies.seal.life.birth_rate = 'uniform(0, 3)'"),
                       "raise world.steps_per_second to 3");
        SHOAL_CONTAINS(whyNot(R"(
            world.steps_per_second = 2
            species.seal.hunt.trigger = "rate"
            schedule = [{ at = 0, until = 50, action = "set", key = "species.seal.hunt.rate", curve = "ramp", value = 0, to = 5 }])"),
                       "more than one in each step");
    }

    void tailsMutationsAndEditsStayWithinTheChecks() {
        Simulation simulation(scenarioOf(std::string(kBreeding) + R"(
            count = 200
            swim = { gait = "continuous", speed = 1, min_speed = 'normal(1, 0.5)', max_speed = 'normal(1.2, 0.5)' }
            evolve = { traits = ["swim.min_speed", "swim.max_speed"], mutation = 0.5 })"));
        QVERIFY(allAreBelow(simulation, "swim.min_speed", "swim.max_speed"));
        runFor(simulation, 2);
        QVERIFY(simulation.count(0) > 600 && allAreBelow(simulation, "swim.min_speed", "swim.max_speed"));
        simulation.apply({.key = "species.fish.swim.max_speed", .value = "1.1"});
        QVERIFY(allAreBelow(simulation, "swim.min_speed", "swim.max_speed"));
    }

    void mutationNearALimitKeepsTheMean_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<double>("start");
        QTest::newRow("the top of a range") << "dash.chance" << 0.9;
        QTest::newRow("the bottom of one") << "dash.multiplier" << 1.1;
        QTest::newRow("another key") << "swim.min_speed" << 2.4;
    }
    void mutationNearALimitKeepsTheMean() {
        QFETCH(QString, key);
        QFETCH(double, start);
        Simulation simulation(
            scenarioOf(
                fmt::format("{0}count = 3000\n{1} = {2}\nevolve = {{ traits = ['{1}'], mutation = 0.3 }}",
                            kBreeding, key.toStdString(), start)),
            {.sampling = {.enabled = false}});
        runFor(simulation, 1);
        const auto values = valuesOf(simulation, key.toStdString());
        const std::vector<EventRecord> births = eventsOf(simulation.records(), EventKind::Birth);
        double sum = 0;
        double squares = 0;
        for (const EventRecord& birth : births) {
            const double change = values.at(birth.id) - values.at(birth.other);
            sum += change;
            squares += change * change;
        }
        QVERIFY(births.size() > 2000 && std::sqrt(squares / births.size()) > 0.03);
        SHOAL_NEAR(sum, 0, 4 * std::sqrt(squares));
    }

    void aCurveCarriesEachCreaturesValueAlong() {
        for (const char* drawn : {"normal(1.2, 0.2)", "uniform(1, 1.4)", "either(1, 2, 0.2)"}) {
            for (const char* curve : {"'ramp'", "'sine', period = 4"}) {
                const Scenario scenario = scenarioOf(fmt::format(R"(
                    world.steps_per_second = 10
                    species.fish = {{ count = 30, swim.speed = "{0}", rules.constants.k = "{0}", evolve.traits = ["swim.speed"] }}
                    schedule = [{{ at = 1, until = 3, action = "set", key = "species.fish.swim.speed", value = 0.6, to = 3, curve = {1} }},
                                {{ at = 1, until = 3, action = "set", key = "species.fish.rules.constants.k", value = 0, to = -2, curve = {1} }}])",
                                                                 drawn, curve));
                Simulation simulation(scenario);
                const auto speeds = valuesOf(simulation, "swim.speed");
                const auto constants = valuesOf(simulation, "rules.constants.k");
                runFor(simulation, 2);
                Simulation resumed(scenario, simulation.checkpoint());
                runFor(simulation, 2);
                runFor(resumed, 2);
                QCOMPARE(resumed.stateHash(), simulation.stateHash());
                for (const auto& [id, speed] : valuesOf(simulation, "swim.speed"))
                    SHOAL_NEAR(speed, speeds.at(id) * 3 / 1.2, 1e-4);
                for (const auto& [id, constant] : valuesOf(simulation, "rules.constants.k"))
                    SHOAL_NEAR(constant, constants.at(id) - 3.2, 1e-4);
                SHOAL_NEAR(simulation.scenario()->species[0].distributions.at("swim.speed").center(), 3,
                           1e-9);
            }
        }
    }

    void aCurveThatWouldEraseDifferencesIsRefused() {
        const auto ramp = [](const char* ends, const char* drawn = "uniform(0.2, 0.6)") {
            return whyNot(fmt::format(R"(
                species.fish.dash.chance = '{}'
                schedule = [{{ at = 0, until = 9, action = "set", key = "species.fish.dash.chance", curve = "ramp", {} }}])",
                                      drawn, ends));
        };
        SHOAL_CONTAINS(ramp("value = 0, to = 0.5"), "0 would erase");
        SHOAL_CONTAINS(ramp("value = 0.4, to = 0.9"), "out of the key's range");
        QCOMPARE(ramp("value = 0.4, to = 0"), "");
        SHOAL_CONTAINS(ramp("value = 0.5, to = 0.9", "normal(0.5, 0.1)"), "out of the key's range");
        QCOMPARE(ramp("value = 0.5, to = 0.6", "normal(0.5, 0.1)") +
                     ramp("value = 0.9, to = 0.1", "normal(0.9, 0.1)"),
                 "");
    }

    void aDistributionThatIsSetLaterHasItsResultFile() {
        const auto hasTraits = [](const char* key, const char* value) {
            return hasResultFile(schemaOf<TraitSample>(),
                                 scenarioOf(fmt::format("species.fish = {{}}\nschedule = [{{ at = 1, action "
                                                        "= 'set', key = '{}', value = '{}' }}]",
                                                        key, value)));
        };
        QVERIFY(hasTraits("species.fish.swim.speed", "normal(1, 0.1)"));
        QVERIFY(!hasTraits("species.fish.swim.speed", "1") && !hasTraits("name", "a (b)"));
    }

    void aSineTooFastForItsReaderIsRefused() {
        const auto swing = [](const char* key, double period) {
            return whyNot(fmt::format(R"(
                plankton = {{}}
                species.fish = {{ brain.tick = 2, life = {{}} }}
                schedule = [{{ at = 0, action = "set", key = "{}", curve = "sine", value = 0, to = 1, period = {} }}])",
                                      key, period));
        };
        SHOAL_CONTAINS(swing("plankton.supply", 0.25), "use at least 0.5");
        SHOAL_CONTAINS(swing("species.fish.life.birth_rate", 2), "use at least 4");
        QCOMPARE(swing("plankton.supply", 0.5) + swing("species.fish.swim.speed", 0.25), "");
        SHOAL_CONTAINS(whyNot(R"(
            species.fish = {}
            schedule = [{ at = 0, every = 3, action = "set", key = "world.gravity", curve = "sine", value = 1, to = 2, period = 3 }])"),
                       "use at least 6");
    }

    void aCurrentOnARampCarriesItsIntegral() {
        for (const int steps : {1, 60}) {
            Simulation simulation(scenarioOf(fmt::format(R"(
                world.steps_per_second = {}
                current = {{}}
                species.fish.swim.speed = 0
                place = [{{ species = "fish", position = [0, -7, 0] }}]
                schedule = [{{ at = 0, until = 10, action = "set", key = "current.velocity.x", curve = "ramp", value = 1, to = 0 }}])",
                                                         steps)));
            runFor(simulation, 12);
            SHOAL_NEAR(simulation.snapshot().species[0].position[0].x, 5, 1e-3);
        }
    }

    void noCommandIgnoresAnArgument() {
        const std::string world =
            "kelp = {}\nplankton = {}\nspecies.seal = { count = 3, oxygen = {} }\n[[schedule]]\nat = 5\n";
        const std::vector<std::pair<std::string, std::string>> cases{
            {"action = 'set'\nkey = 'world.gravity'\nvalue = 1", "species = 'seal'"},
            {"action = 'add'\nspecies = 'seal'\ncount = 1", "id = 2"},
            {"action = 'remove'", "amount = 5"},
            {"action = 'remove'", "amount = 1"},
            {"action = 'remove'", "radius = 3"},
            {"action = 'remove'", "id = 0"},
            {"action = 'remove'", "species = ''"},
            {"action = 'remove'\nid = 1", "count = 2"},
            {"action = 'drop_food'", "count = 2"},
            {"action = 'clear_kelp'", "amount = 0.5"},
            {"action = 'plant_kelp'\ncount = 1", "species = 'seal'"},
            {"action = 'set_oxygen'\nspecies = 'seal'", "fraction = 0.5"}};
        for (const auto& [command, stray] : cases) {
            const std::string text = fmt::format("format = 1\n{}{}\n{}\n", world, command, stray);
            QCOMPARE(whyNot(world + command), "");
            SHOAL_CONTAINS(refusal([&] { parseScenario(text); }),
                           "schedule.1." + stray.substr(0, stray.find(' ')));
            const Scenario edited = parseScenario(text, {}, {}, {}, ReadFor::Editing).scenario;
            QCOMPARE(patchToml(text, edited), text);
            Simulation simulation(edited);
            QVERIFY(!refusal([&] { simulation.apply(edited.schedule[0].command); }).empty());
            QCOMPARE(simulation.count(0), 3U);
            Run run(edited);
            SHOAL_CONTAINS(refusal([&] { run.step(); }), "cannot run as it is");
        }
    }

    void aHeapOfBodiesIsRefused() {
        const std::string fish = "collisions = {}\n[species.fish]\ncount = 20000\n";
        SHOAL_CONTAINS(whyNot(fish + "spawn.radius = 0"), "spawn.radius: each of these 20000 bodies");
        QCOMPARE(whyNot(fish + "spawn.radius = 1"), "");
        const Command add{.action = Action::Add,
                          .species = "fish",
                          .count = 9000,
                          .position = Triple{0, -7, 0},
                          .radius = 0};
        SHOAL_CONTAINS(refusal([&] { validateCommand(scenarioOf(fish), add); }), "wider radius");
    }

    /// Model version 2 wrote it, with refused values in its scenario, its schedule and its journal.
    void aSavedRunIsNeverRefused() {
        const History history = loadRun(SHOAL_SOURCE_DIR "/tests/samples/refused-values.shoal");
        QCOMPARE(findRefusals(history.scenario).size(), 3U);
        Run run(history);
        run.seek(run.branch(), 0);
        while (run.simulation().time() < 4) run.step();
        run.apply({.key = "species.seal.swim.speed", .value = "2"});
        while (run.simulation().time() < 7) run.step();
        QCOMPARE(run.simulation().count(1), 0U);
    }

    void aSettingThatNamesAPolicyFileMeansThatFile() {
        const QTemporaryDir temporary;
        const std::filesystem::path folder = temporary.path().toStdString();
        const Policy fish = policyNamed({}, "learned-fish");
        const Policy dolphin = policyNamed({}, "learned-dolphin");
        const std::vector<Setting> use{{"species.fish.brain.policy", "p.json"}};
        putBytes(folder / "p.json", policyToJson(fish));
        const std::string exported =
            toToml(parseScenario("format = 1\nspecies.fish = {}", {}, folder, use).scenario);
        putBytes(folder / "p.json", policyToJson(dolphin));
        QVERIFY(policyNamed(parseScenario(exported, {}, folder).scenario, "p.json") == fish);
        QVERIFY(policyNamed(parseScenario(exported, {}, folder, use).scenario, "p.json") == dolphin);
    }

    void anEditNeitherCopiesNorParsesAPolicy() {
        Scenario scenario = scenarioOf("species.fish.count = 1");
        scenario.species[0].brain.policy = "own";
        scenario.policies["own"] = policyToJson(policyNamed({}, "learned-fish"));
        Simulation simulation(scenario);
        simulation.apply({.key = "world.gravity", .value = "3"});
        QCOMPARE(sharedPolicy(*simulation.scenario(), "own"), sharedPolicy(scenario, "own"));
    }
};

SHOAL_TEST(ValuesTest)
#include "values_test.moc"
