#include <set>

#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

/// Strikes from the mouth, written rules for the hunt, open water and the way up.
class HuntTest : public QObject {
    Q_OBJECT

    static constexpr SpeciesIndex kDolphin = 0;

    /// Dolphins 2 m long, which decide in every step, and fish that keep still. The first to be placed has
    /// id 1.
    static std::string sea(const std::string& dolphin, const std::string& fish = "") {
        const std::string steady =
            "brain = { wander = 0, tick = 0.001 }\n"
            "swim = { gait = 'continuous', speed = 2, min_speed = 0, max_speed = 2 }\n";
        return "world = { size = [60, 20, 60], boundary = 'open', steps_per_second = 20 }\n"
               "[species.dolphin]\nbody = { length = 2, radius = 0.3 }\nhunt.prey = ['fish']\n" +
               steady + dolphin + "\n[species.fish]\n" + steady + fish + "\n";
    }

    static std::string at(const std::string& name, double x, double z = 0, double speed = 0) {
        return fmt::format("[[place]]\nspecies = '{}'\nposition = [{}, -10, {}]\nvelocity = [{}, 0, 0]\n",
                           name, x, z, speed);
    }

    /// It swims straight along x from 0.
    static std::string pass(const std::string& keys) {
        return sea("hunt.pursuit = 0\nhunt.strike_from = 'mouth'\nhunt.strike_radius = "
                   "0.3\nhunt.escape_factor = 9\n" +
                   keys) +
               at("dolphin", 0, 0, 2);
    }

    static CreatureId targetOf(const Simulation& simulation) {
        return simulation.snapshot(1).focus.value().target;
    }

private Q_SLOTS:
    void theMouthTakesPreyAheadAndNoneBesideTheBody() {
        const std::string sure = "hunt.strike_success = 1\nhunt.duration = 4";
        Simulation ahead(scenarioOf(pass(sure) + at("fish", 5)));
        runFor(ahead, 2);
        const HuntRecord hunt = ahead.records().hunts.at(0);
        QCOMPARE(hunt.outcome, HuntOutcome::Caught);
        // Half a body and the reach short of the fish, less up to a step's 0.1 m.
        SHOAL_NEAR(hunt.endPlace.x, 5 - 1 - 0.3 - 0.05, 0.051);
        QCOMPARE(hunt.strikes, 1U);
        const RecentStrike strike = ahead.snapshot().strikes.at(0);
        QVERIFY(strike.caught && strike.prey == 2 && strike.tick == hunt.tick);
        SHOAL_NEAR(strike.offset.x, 5 - hunt.endPlace.x, 1e-4);

        // Within reach of the center, and within reach of the snout but behind the jaws.
        for (const double x : {0.1, 0.75})
            QCOMPARE(recordRun(scenarioOf(pass(sure) + at("fish", x)), 5).hunts.at(0).strikes, 0U);
    }

    void itComesRoundForPreyBesideItsBody() {
        const std::string hunter =
            sea("hunt.strike_from = 'mouth'\nhunt.strike_radius = 0.3\nhunt.strike_success = 1");
        const RecordBatch records =
            recordRun(scenarioOf(hunter + at("dolphin", 0, 0, 2) + at("fish", 0, 0.4)), 11);
        QCOMPARE(records.hunts.at(0).outcome, HuntOutcome::Caught);
    }

    void aPassStrikesAtEachFishOnceUntilACatch() {
        std::string row = at("fish", 1.5, 0.5);
        for (int fish = 0; fish < 10; ++fish) row += at("fish", 3 + 0.04 * fish);
        const std::string any =
            "hunt.strike_at = 'any'\nhunt.duration = 3\nhunt.confusion = 1e9\nhunt.strike_success = ";
        const HuntRecord missed = recordRun(scenarioOf(pass(any + "0") + row), 3).hunts.at(0);
        QVERIFY(missed.outcome == HuntOutcome::TimedOut && missed.prey == 2);
        QCOMPARE(missed.strikes, 10U);

        constexpr int kRuns = 200;
        Scenario scenario = scenarioOf(pass(any + "0.1\nhunt.rest_after_meal = 9") + row);
        double catches = 0;
        for (scenario.seed = 1; scenario.seed <= kRuns; ++scenario.seed) {
            const RecordBatch records = recordRun(scenario, 3, {});
            const HuntRecord& hunt = records.hunts.at(0);
            if (hunt.outcome != HuntOutcome::Caught) continue;
            ++catches;
            QCOMPARE(hunt.prey, eventsOf(records, EventKind::Death).at(0).id);
            // In their order, but for lots among the three that may come within one step.
            SHOAL_NEAR(static_cast<double>(hunt.prey), 2.0 + hunt.strikes, 2.1);
        }
        SHOAL_NEAR(catches / kRuns, 1 - std::pow(0.9, 10), 0.1);
    }

    void aCatchOnTheWayRecordsTheSchoolOfTheOneEaten() {
        const std::string hunter =
            "hunt.pursuit = 0\nhunt.strike_from = 'mouth'\nhunt.strike_radius = 0.3\nhunt.escape_factor = 9\n"
            "hunt.strike_at = 'any'\nhunt.duration = 4\nhunt.confusion = 1e9\nhunt.strike_success = 1";
        // The nearest is a loner beside the path, and five lie in it.
        std::string animals = at("dolphin", 0, 0, 2) + at("fish", 1.5, 1.5);
        for (int fish = 0; fish < 5; ++fish) animals += at("fish", 6 + 0.2 * fish);
        const std::string still = "flock = { radius = 1, alignment = 0, cohesion = 0, separation = 0 }";
        const HuntRecord hunt = recordRun(scenarioOf(sea(hunter, still) + animals), 4).hunts.at(0);
        QVERIFY(hunt.outcome == HuntOutcome::Caught && hunt.prey > 2);
        QCOMPARE(hunt.preySchoolSize, 5U);
    }

    void aRuleChoosesTheTargetAndDropsIt() {
        const std::string animals =
            at("dolphin", 0, 0, 2) + at("fish", 3) + at("fish", 3, 0.5) + at("fish", 0, 7);
        const auto chosen = [&](const std::string& rules) {
            Simulation simulation(scenarioOf(sea(rules) + animals));
            runFor(simulation, 0.5);
            return targetOf(simulation);
        };
        QCOMPARE(chosen("rules.target = '1'"), 2U);
        QCOMPARE(chosen("rules.target = '-prey.neighbors'"), 4U);
        QCOMPARE(chosen("rules.give_up = 'prey.neighbors > 0'"), 4U);
        QCOMPARE(chosen("rules.give_up = 'true'"), kNoCreature);

        // A hunter that locks on between its decisions follows the rule too.
        Scenario eager = scenarioOf(
            sea("hunt.trigger = 'rate'\nhunt.rate = 20\nrules.target = 'prey.distance'") + animals);
        eager.species[kDolphin].brain.tick = 60;
        Simulation simulation(eager);
        runFor(simulation, 0.5);
        QCOMPARE(targetOf(simulation), 4U);

        std::set<CreatureId> drawn;
        Scenario lottery = scenarioOf(sea("rules.target = 'random()'") + animals);
        for (lottery.seed = 1; lottery.seed <= 30; ++lottery.seed) {
            Simulation each(lottery);
            each.step();
            drawn.insert(targetOf(each));
        }
        QCOMPARE(drawn.size(), 3U);

        const HuntRecord dropped =
            recordRun(scenarioOf(sea("rules.give_up = 'chase.time >= 1'") + at("dolphin", 0) + at("fish", 7)),
                      2)
                .hunts.at(0);
        QCOMPARE(dropped.outcome, HuntOutcome::BrokeOff);
        QCOMPARE(dropped.tick - dropped.start, 21);
    }

    void aRuleGivesTheChanceOfEachStrike() {
        const std::string keys =
            "hunt.strike_at = 'any'\nhunt.strike_success = 0\nrules.strike = 'catches == 0 and chase.strikes "
            "== 2'";
        const RecordBatch records =
            recordRun(scenarioOf(pass(keys) + at("fish", 3) + at("fish", 4) + at("fish", 5) + at("fish", 6) +
                                 at("fish", 7) + at("fish", 8)),
                      5);
        QCOMPARE(eventsOf(records, EventKind::Death).size(), 1U);
        QCOMPARE(records.hunts.at(0).prey, 4U);
    }

    void aRuleSetsTheThrottleUntilItIsRemoved() {
        Scenario scenario = loner("dolphin", {0, -50, 0}, {1, 0, 0});
        scenario.species[0].rules.emplace();
        const double cruise = scenario.species[0].swim.speed;
        Simulation simulation(scenario);
        const auto speedUnder = [&](const std::string& rule) {
            simulation.apply({.key = "species.dolphin.rules.throttle", .value = rule});
            runFor(simulation, 4);
            return glm::length(simulation.snapshot().species[0].velocity[0]);
        };
        SHOAL_NEAR(speedUnder("2"), 2 * cruise, 0.01);
        SHOAL_NEAR(speedUnder("0.5"), 0.5 * cruise, 0.01);
        SHOAL_NEAR(speedUnder("-1"), 0, 0.01);
        QVERIFY(speedUnder("") > 0.1 * cruise);
    }

    void aRuleReadsTheSchoolThePodAndThePlace() {
        const std::vector<std::pair<std::string, double>> cases{
            {"prey.neighbors", 1},
            {"prey.chance", 0.4 / (1 + 1 / 15.0)},
            {"prey.school.size", 3},
            {"prey.school.offset.x", 5.5},
            {"prey.school.center.x", 30.5},
            {"pod.count + 10 * pod.hunting + 100 * prey.pursuers", 112},
            {"pod.surfacing + pod.resting + catches", 0},
            {"zone.east_side + 10 * zone.west", 1},
            {"light + floor.depth", 21}};
        std::string keys = "hunt.pursuit = 0\n";
        for (std::size_t index = 0; index < cases.size(); ++index)
            keys += fmt::format("rules.memories.m{} = '{}'\n", index, cases[index].first);
        // The school lies across the seam at x = 30.
        Simulation simulation(
            scenarioOf(sea(keys, "flock = { radius = 2, alignment = 0, cohesion = 0, separation = 0 }") +
                       at("dolphin", 25) + at("dolphin", 25, 2) + at("dolphin", 17) + at("dolphin", 0) +
                       at("fish", 29) + at("fish", -29.5) + at("fish", -28) + at("fish", 0, 25) +
                       "[[zone]]\nname = 'east side'\ncenter = [20, -7, 0]\n[[zone]]\nname = 'west'\ncenter "
                       "= [-15, -7, 0]\n"),
            {.sampling = {.seconds = 0, .tracks = true}});
        runFor(simulation, 0.1);
        const Snapshot world = simulation.snapshot();
        for (std::size_t index = 0; index < cases.size(); ++index) {
            const float value = world.species[kDolphin].values(
                fmt::format("rules.memories.m{}", index))[world.find(1).value().row];
            QVERIFY2(std::abs(value - cases[index].second) < 1e-3,
                     fmt::format("{} is {}", cases[index].first, value).c_str());
        }
        const RecordBatch& records = simulation.records();
        for (const CreatureId fish : {5, 6, 7})
            QCOMPARE(trackOf(records, fish).at(0).school, records.schools.at(0).school);
        QCOMPARE(trackOf(records, 8).at(0).school, kNoCount);
    }

    void aRestoredHuntGoesOnAlike() {
        const Scenario scenario = scenarioOf(sea(
            "count = 4\nhunt.strike_from = 'mouth'\nhunt.strike_at = 'any'\nhunt.strike_radius = "
            "'uniform(0.5, 2)'\n"
            "rules = { target = '-length(prey.school.offset - prey.offset)', strike = '0.1 / (1 + catches)', "
            "throttle = '1 + pod.hunting / 3' }\nspawn.radius = 4",
            "count = 300\nflock = {}\nspawn.radius = 4"));
        Simulation whole(scenario);
        runFor(whole, 2);
        Simulation resumed(scenario, whole.checkpoint());
        runFor(whole, 3);
        runFor(resumed, 3);
        QVERIFY(whole.count(1) < 300);
        QCOMPARE(resumed.stateHash(), whole.stateHash());
    }

    void aDiverRisesOnItsSlopeAndArrivesWithTheSameAir_data() {
        QTest::addColumn<bool>("breaths");
        QTest::newRow("gauge") << false;
        QTest::newRow("breaths") << true;
    }
    void aDiverRisesOnItsSlopeAndArrivesWithTheSameAir() {
        QFETCH(bool, breaths);
        const auto rise = [&](bool slopes, double oxygen) {
            Scenario scenario = loner("dolphin", {0, -30, 0}, {2, 0, 0});
            scenario.world.boundary = Boundary::Open;
            scenario.species[0].oxygen =
                OxygenParams{.model = breaths ? OxygenModel::Breaths : OxygenModel::Gauge,
                             .drain = 0.005,
                             .urge = 0,
                             .always_slopes = slopes};
            Simulation simulation(scenario, everyStep());
            simulation.apply({.action = Action::SetOxygen, .species = "dolphin", .amount = oxygen});
            runFor(simulation, 90);
            const std::vector<TrackSample> track = trackOf(simulation.records(), 1);
            const auto halfway =
                std::ranges::find_if(track, [](const TrackSample& at) { return at.position.y > -15; });
            return std::pair(halfway != track.end() ? halfway->heading.y : 0,
                             simulation.records().dives.at(0).minOxygen);
        };
        const auto [upright, leftUpright] = rise(false, 0.42);
        const auto [sloping, leftSloping] = rise(true, 0.42);
        QVERIFY(upright > 0.95);
        SHOAL_NEAR(sloping, 0.5, 0.02);
        SHOAL_NEAR(leftSloping, leftUpright, 0.015);
        // Too little for the slope, so it takes a steeper way and lives.
        const auto [hurried, left] = rise(true, 0.1);
        QVERIFY(hurried > 0.55 && left > 0);
    }
};

SHOAL_TEST(HuntTest)
#include "hunt_test.moc"
