#include "core/experiments/sweep/sweep_values.h"
#include "tests/core/scenario/sample_scenario.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

class ScheduleTest : public QObject {
    Q_OBJECT

    static constexpr const char* kSeasons = R"(format = 1
world = { steps_per_second = 10 }
species.fish = { count = 1 }

[[schedule]]
name = "stocking"
at = 2
every = 3
until = 11   # the last release
action = "add"
species = "fish"
count = 10

[[schedule]]
at = 10
until = 40.5
action = "set"
key = "species.fish.swim.speed"
value = 1
curve = "ramp"
to = 4.05

[[schedule]]
at = 0
action = "set"
key = "world.gravity"
value = 2
curve = "sine"
to = 6
period = 48
)";

    static Scenario seasons(const std::vector<Setting>& settings = {}) {
        return parseScenario(kSeasons, "seasons", {}, settings).scenario;
    }

private Q_SLOTS:
    void curvesFollowTheirFormulasAndRepeatsEnd() {
        Simulation simulation(seasons());
        for (int second = 1; second <= 60; ++second) {
            runFor(simulation, 1);
            const Scenario& now = *simulation.scenario();
            // A speed holds the ramp's mean until the next update, and the last comes at 40.5 s.
            const double middle = (second + std::min(second + 1.0, 40.5)) / 2;
            SHOAL_NEAR(now.species[0].swim.speed, second < 10 ? 1.2 : std::min(4.05, middle / 10), 1e-12);
            SHOAL_NEAR(now.world.gravity, 4 - 2 * std::cos(2 * std::numbers::pi * second / 48), 1e-8);
        }
        QCOMPARE(simulation.count(0), 41U);
        const auto events = eventsOf(simulation.records(), EventKind::Intervention);
        QCOMPARE(events.size(), 6U);
        QCOMPARE(events[4].detail, "ramp species.fish.swim.speed from 1 to 4.05 until 40.5 s");
    }

    void aCheckpointResumesAnywhereOnACurve() {
        for (const double pause : {10.0, 11.0, 25.3, 40.4, 40.5}) {
            Simulation first(seasons());
            runFor(first, pause);
            Simulation resumed(seasons(), first.checkpoint());
            runFor(first, 5);
            runFor(resumed, 5);
            QCOMPARE(resumed.stateHash(), first.stateHash());
        }
    }

    void settingsReachEntriesByNameAndNumber() {
        const Scenario scenario =
            seasons({{"schedule.Stocking.count", "3"}, {"schedule.1.until", "5"}, {"schedule.2.value", "2"}});
        QCOMPARE(scenario.schedule[0].command.count, 3);
        QCOMPARE(scenario.schedule[0].until, 5);
        QCOMPARE(scenario.schedule[1].command.value, "2");
        std::mt19937_64 random(scenario.seed);
        const SweepAxis axis = parseAxis(scenario, "schedule.2.value", "1:2:0.5", 0, random);
        QVERIFY(axis.numeric && axis.values == (Names{"1", "1.5", "2"}));
        SHOAL_CONTAINS(refusal([] { seasons({{"schedule.0.count", "1"}}); }), "count from 1 to 3");
        SHOAL_CONTAINS(refusal([] { seasons({{"schedule.1.cont", "1"}}); }), "did you mean \"count\"?");
    }

    void savingKeepsEveryField() {
        const Scenario scenario = seasons({{"schedule.1.until", "20"}});
        QVERIFY(parseScenario(toToml(scenario)).scenario == scenario);
        QCOMPARE(patchToml(kSeasons, scenario), replaced(kSeasons, "until = 11", "until = 20"));
    }

    void aCurveThatCannotRunIsRefused() {
        const auto faultWith = [](const char* from, const char* to) {
            return refusal([&] { parseScenario(replaced(kSeasons, from, to), "seasons"); });
        };
        SHOAL_CONTAINS(faultWith("until = 40.5", ""), "seasons:14: schedule.2.until: missing");
        SHOAL_CONTAINS(faultWith("until = 11", "until = 1"), "seasons:9: schedule.1.until: 1 s is before at");
        SHOAL_CONTAINS(faultWith("to = 4.05", "to = 400"), "seasons:21: schedule.2.to: 400 is out of range");
        SHOAL_CONTAINS(faultWith("period = 48", ""), "schedule.3.period: a sine needs a period");
        SHOAL_CONTAINS(faultWith("swim.speed", "swim.can_breach"), "is not one number");
        SHOAL_CONTAINS(faultWith("world.gravity", "world.size.y"), "cannot change during a run");
    }
};

SHOAL_TEST(ScheduleTest)
#include "schedule_test.moc"
