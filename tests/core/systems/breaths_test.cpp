#include "core/scenario/edit.h"
#include "core/scenario/schema/parameters.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

class BreathsTest : public QObject {
    Q_OBJECT

    /// 200 kg at a steady 2 m/s: a store of 7.2 L, of which it uses 0.2 × (3.9 + 0.95 × 4) L a minute.
    static constexpr double kStore = 7.2, kUse = 1.54 / 60;

    static Scenario swimmer(const std::string& oxygen, const std::string& rest = {}) {
        return scenarioOf(fmt::format(R"(
            world = {{ size = [4000, 20, 4000], steps_per_second = 20, wall_margin = 0.8, wall_peak = 10 }}
            [[place]]
            species = "dolphin"
            position = [0, -2, 0]
            velocity = [2, 0, 0]
            [species.dolphin]
            body = {{ radius = 0.3, mass = 200 }}
            swim = {{ speed = 2, coast = [0, 0], turn_rate = 2 }}
            brain = {{ wander = 0, depth = 2, depth_pull = 1.2, leveling = 0.6 }}
            oxygen = {{ model = "breaths", urgent = 0.2, {} }}
            {})",
                                      oxygen, rest));
    }

    static Scenario smallBay(std::vector<Setting> settings) {
        settings.push_back({"species.fish.count", "20"});
        Scenario bay = loadScenario("bay", settings).scenario;
        std::erase_if(bay.schedule, [](const auto& entry) { return entry.command.action != Action::Set; });
        return bay;
    }

private Q_SLOTS:
    void withoutAnUrgeTheAlarmForcesEachBreath() {
        const RecordBatch records = recordRun(swimmer("urge = 0"), 300);
        SHOAL_NEAR(eventsOf(records, EventKind::Alarm).at(0).tick / 20.0, 0.8 * kStore / kUse, 0.1);
        QCOMPARE(records.breaths.size(), 2U);
        QVERIFY(std::isnan(records.breaths[0].interval));
        QCOMPARE(records.breaths[1].interval, (records.breaths[1].tick - records.breaths[0].tick) / 20.0F);
        SHOAL_NEAR(records.breaths[1].interval, 1.4 / kUse, 1);
        for (const BreathRecord& breath : records.breaths) {
            QCOMPARE(breath.forced, 1U);
            SHOAL_NEAR(breath.uptake, 1.4, 1e-6);
        }
        const DiveRecord& dive = records.dives.at(0);
        SHOAL_NEAR(dive.usedLiters, kUse * dive.tick / 20, 0.01);
        SHOAL_NEAR(dive.used, dive.usedLiters / kStore, 1e-6);
    }

    void aBreathRepaysAShareOfTheDeficitAsItSwimsOn() {
        const RecordBatch records = recordRun(swimmer("uptake = 0.4, max_uptake = 36"), 400);
        QVERIFY(records.breaths.size() > 8);
        QCOMPARE(eventsOf(records, EventKind::Breath).size(), records.breaths.size());
        for (const BreathRecord& breath : records.breaths) {
            const double deficit = kStore * (1 - records.tracks[breath.tick - 1].oxygen) + kUse / 20;
            SHOAL_NEAR(breath.uptake, 0.4 * deficit, 1e-4);
            QCOMPARE(breath.forced, 0U);
        }
        SHOAL_NEAR(std::ranges::count(records.tracks, State::Breathe, &TrackSample::state) / 20.0,
                   0.7 * records.breaths.size(), 0.71);
        for (const TrackSample& at : records.tracks) {
            QVERIFY(glm::length(at.velocity) > 1.9);
            if (at.state == State::Surface) QVERIFY(at.heading.y < 0.51);
        }
    }

    void theUrgeIsAHazardThatGrowsWithTheDeficit() {
        for (const int steps : {2, 20}) {
            Scenario scenario = swimmer("urge = 2, urge_exponent = 1");
            scenario.world.steps_per_second = steps;
            scenario.world.size[1] = 200;
            scenario.species[0].brain = {.wander = 0};
            scenario.place[0].position[1] = -100;
            scenario.place.resize(1000, scenario.place[0]);
            Simulation simulation(scenario);
            runFor(simulation, 15);
            SHOAL_NEAR(std::ranges::count(simulation.snapshot().species[0].state, State::Cruise) / 1000.0,
                       std::exp(-kUse / kStore * 15 * 15), 0.05);
        }
    }

    void theUrgeEndsAChaseLongBeforeTheAlarm() {
        const RecordBatch records = recordRun(swimmer("pause = 3", R"(
            hunt = { prey = ["fish"], radius = 1000, duration = 1000, lethal = false }
            [species.fish]
            count = 1
            spawn = { center = [100, -5, 0], radius = 1 })"),
                                              200);
        QVERIFY(records.hunts.size() >= 3);
        for (const HuntRecord& hunt : records.hunts) {
            QVERIFY(hunt.oxygenEnd > 0.5);
            QCOMPARE(hunt.outcome, HuntOutcome::BrokeOff);
        }
    }

    void aHoldOverrulesTheUrgeAndARuleUntilItsEndOrTheAlarm() {
        for (const char* rule : {"", "rules.surface = 'oxygen < 0.9'"}) {
            for (const double duration : {0, 100, 1000}) {
                Simulation simulation(swimmer("pause = 3", rule));
                simulation.apply({.action = Action::HoldBreath, .id = 1, .duration = duration});
                runFor(simulation, 240);
                const BreathRecord first = simulation.records().breaths.at(0);
                SHOAL_NEAR(first.tick / 20.0, (duration == 100 ? 100 : 0.8 * kStore / kUse) + 2, 2);
                QCOMPARE(first.forced, duration == 100 ? 0U : 1U);
            }
        }
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 validateCommand(loadScenario("reef").scenario,
                                                 {.action = Action::HoldBreath, .species = "dolphin"}));
    }

    void theBayAlsoOpensWithAGauge() {
        const Scenario bay = smallBay({{"species.dolphin.oxygen.model", "gauge"}});
        QVERIFY_THROWS_EXCEPTION(InputError, validateCommand(bay, bay.front.controls.back().command));
    }

    void theBaysCountsAreAllItsAnimals() {
        QCOMPARE(eventsOf(recordRun(loadScenario("bay").scenario, 1), EventKind::Birth).size(), 0U);
    }

    void litersFollowEachAnimalsMass() {
        Scenario scenario = swimmer("urge = 0", "count = 6");
        setParameter(scenario, "species.dolphin.body.mass", "uniform(50, 400)");
        Simulation simulation(scenario);
        runFor(simulation, 260);
        const Snapshot snapshot = simulation.snapshot();
        QVERIFY(simulation.records().breaths.size() >= 7);
        for (const BreathRecord& breath : simulation.records().breaths) {
            const float mass =
                snapshot.species[0].values("body.mass")[snapshot.find(breath.id).value_or(CreatureRef{}).row];
            SHOAL_NEAR(breath.uptake, 0.007 * mass, 1e-5);
        }
    }

    void bobbingIsNoDive() {
        for (const OxygenModel model : {OxygenModel::Gauge, OxygenModel::Breaths}) {
            Scenario scenario = swimmer("dive_depth = 0");
            scenario.species[0].oxygen->model = model;
            scenario.species[0].brain = {.wander = 0, .leveling = 3, .depth = 0.6, .depth_pull = 3};
            Simulation all(scenario);
            scenario.species[0].oxygen->dive_depth = 1;
            Simulation deep(scenario);
            runFor(all, 200);
            runFor(deep, 200);
            std::vector<DiveRecord> wanted = all.records().dives;
            QVERIFY(std::erase_if(wanted, [](const DiveRecord& dive) { return dive.maxDepth <= 1; }) > 0);
            QVERIFY(!wanted.empty());
            QVERIFY(
                std::ranges::equal(deep.records().dives, wanted, {}, &DiveRecord::start, &DiveRecord::start));
            QVERIFY(std::ranges::equal(deep.records().descents, wanted, {}, &DescentRecord::start,
                                       &DiveRecord::start));
            QCOMPARE(deep.stateHash(), all.stateHash());
        }
    }

    void aPlanarWorldHasAir() {
        for (const OxygenModel model : {OxygenModel::Gauge, OxygenModel::Breaths}) {
            Scenario scenario = swimmer("pause = 3");
            scenario.species[0].oxygen->model = model;
            scenario.world.planar = true;
            const RecordBatch records = recordRun(scenario, 400);
            QVERIFY(eventsOf(records, EventKind::Death).empty());
            QVERIFY(eventsOf(records, EventKind::Breath).size() > 5);
        }
    }

    void breathesAndResumesWithEveryFeature_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("value");
        const auto add = [](const char* key, const char* value) { QTest::newRow(key) << key << value; };
        add("world.boundary", "cylinder");
        add("terrain.file", "");
        add("species.dolphin.swim.can_breach", "true");
        add("species.dolphin.swim.gait", "continuous");
        add("species.dolphin.rules.surface", "oxygen < 0.9");
        add("species.dolphin.brain.policy", "learned-dolphin");
        add("species.dolphin.oxygen.store", "uniform(30, 50)");
        add("species.dolphin.oxygen.climb_degrees", "90");
    }
    void breathesAndResumesWithEveryFeature() {
        QFETCH(QString, key);
        QFETCH(QString, value);
        Scenario bay = smallBay({{key.toStdString(), value.toStdString()}});
        bay.schedule = {{.command = {.key = "species.dolphin.oxygen.urge", .value = "0.1"},
                         .until = 100,
                         .curve = ValueCurve::Ramp,
                         .to = 0.3}};
        Simulation first(bay);
        runFor(first, 60);
        first.apply({.key = "species.dolphin.oxygen.uptake", .value = "0.7"});
        first.apply({.action = Action::HoldBreath, .species = "dolphin", .duration = 20});
        runFor(first, 5);
        Simulation resumed(bay, first.checkpoint());
        first.records().clear();
        runFor(first, 200);
        runFor(resumed, 200);
        QCOMPARE(resumed.stateHash(), first.stateHash());
        QCOMPARE(resumed.records().dives.back().usedLiters, first.records().dives.back().usedLiters);
        QCOMPARE(resumed.count(1), 10U);
        QVERIFY(std::ranges::count(resumed.records().breaths, 1, &BreathRecord::species) > 20);
    }

    void aCenturyInAWideBayKeepsItsAgeAndBreeds() {
        constexpr double kYear = 365.25 * 86400;
        for (const int steps : {1, 1000}) {
            Simulation simulation(scenarioOf(fmt::format(R"(
                world = {{ size = [20000, 30, 20000], steps_per_second = {} }}
                kelp = {{ lifespan = 3.2e9 }}
                plankton = {{ column = 500 }}
                place = [{{ species = "whale", position = [9900, -9, 9900], age = {} }},
                         {{ species = "whale", position = [-9900, -9, 0], age = {} }}]
                [species.whale]
                brain.tick = 1
                life = {{ lifespan = 3.2e9, lifespan_spread = 0, maturity = 1.6e9, starve_time = 1e9, birth_rate = 1 }})",
                                                         steps, 100 * kYear, 40 * kYear)));
            runFor(simulation, 20);
            SHOAL_NEAR(simulation.snapshot(1).focus.value_or(FocusSnapshot{}).age / kYear, 100, 0.002);
            SHOAL_NEAR(simulation.snapshot(2).focus.value_or(FocusSnapshot{}).age / kYear, 40, 0.002);
            QVERIFY(eventsOf(simulation.records(), EventKind::Death).empty());
            const auto births = eventsOf(simulation.records(), EventKind::Birth);
            QVERIFY(!births.empty());
            for (const EventRecord& birth : births) QCOMPARE(birth.other, 1U);
        }
    }
};

SHOAL_TEST(BreathsTest)
#include "breaths_test.moc"
