#include "core/records/surface_times.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

class OxygenTest : public QObject {
    Q_OBJECT

    static Scenario chase(double oxygen) {
        return scenarioOf(fmt::format(R"(
            world = {{ size = [400, 14, 400] }}
            [species.dolphin]
            body = {{ radius = 0.3 }}
            swim = {{ speed = 2.4, thrust = 10, drag = 2, burn = 1, can_breach = true }}
            hunt = {{ prey = ["fish"], radius = 100, duration = 100, lethal = false }}
            oxygen = {{}}
            [species.fish]
            brain = {{ depth = 10, depth_pull = 2 }}
            [[place]]
            species = "dolphin"
            position = [0, -10, 0]
            oxygen = {}
            [[place]]
            species = "fish"
            position = [30, -10, 0])",
                                      oxygen));
    }

private Q_SLOTS:
    void alarmsAndDrownsOnTime_data() {
        QTest::addColumn<int>("stepsPerSecond");
        for (const int rate : {30, 60, 120}) QTest::addRow("%d", rate) << rate;
    }
    void alarmsAndDrownsOnTime() {
        QFETCH(int, stepsPerSecond);
        Scenario scenario = loner("dolphin", {0, -300, 0}, {1, 0, 0});
        scenario.world.steps_per_second = stepsPerSecond;
        const RecordBatch records = recordRun(scenario, 61);
        QCOMPARE(records.events.size(), 2U);
        QCOMPARE(records.events[0].kind, EventKind::Alarm);
        QCOMPARE(records.events[0].tick, static_cast<Tick>(std::ceil(0.7 / 0.0167 * stepsPerSecond)));
        SHOAL_NEAR(scenario.seconds(records.events[0].tick), 41.9, 0.05);
        QCOMPARE(records.events[1].kind, EventKind::Death);
        QCOMPARE(records.events[1].cause, DeathCause::Drowning);
        SHOAL_NEAR(scenario.seconds(records.events[1].tick), 59.9, 0.02);
    }

    void fillsAnEmptyTankInFourSeconds() {
        Scenario scenario = loner("dolphin", {0, -0.1, 0}, {1, 0, 0});
        scenario.place[0].oxygen = 0;
        scenario.species[0].oxygen->resume = 1;
        const auto track = recordRun(scenario, 5).tracks;
        const auto full =
            std::ranges::find_if(track, [](const TrackSample& sample) { return sample.oxygen >= 1; });
        QVERIFY(full != track.end());
        QCOMPARE(full->tick, 240);
        QCOMPARE(track[120].state, State::Breathe);
        SHOAL_NEAR(track[120].oxygen, 0.5, 1e-6);
    }

    void useFollowsTheSquareOfTheThrottle() {
        Scenario scenario = chase(1);
        scenario.species[0].dash = DashParams{.chance = 0.2};
        scenario.species[0].oxygen = OxygenParams{.drain = 0.01, .effort_cost = 0.4};
        const auto track = trackOf(recordRun(scenario, 10), 1);
        std::map<float, int> steps;
        for (std::size_t step = 1; step < track.size(); ++step) {
            const double throttle = track[step].throttle;
            ++steps[track[step].throttle];
            SHOAL_NEAR((track[step - 1].oxygen - track[step].oxygen) * 60,
                       0.01 * (1 + 0.4 * throttle * throttle), 1e-5);
        }
        QVERIFY(steps[0] > 0 && steps[1] > 0 && steps[2.5F] > 0);
    }

    void theRefillSlowsAsTheTankFills() {
        Scenario scenario = loner("dolphin", {0, -0.1, 0}, {1, 0, 0});
        scenario.place[0].oxygen = 0.2;
        scenario.species[0].oxygen->refill_slowing = 1;
        const auto track = recordRun(scenario, 12).tracks;
        for (const int second : {1, 4, 10})
            SHOAL_NEAR(track.at(60 * std::size_t(second)).oxygen, 1 - 0.8 * std::exp(-0.25 * second), 0.001);
        SHOAL_NEAR(std::ranges::count(track, State::Breathe, &TrackSample::state) / 60.0,
                   std::log(0.8 / 0.05) / 0.25, 0.05);
    }

    void foresightLeavesDeeperWaterEarlier() {
        for (const double depth : {10, 60}) {
            Scenario scenario = loner("dolphin", {0, -depth, 0}, {1, 0, 0});
            scenario.species[0].oxygen =
                OxygenParams{.drain = 0.01, .urgent = 0.1, .effort_cost = 0.4, .foresight = 1.5};
            const RecordBatch records = recordRun(scenario, 85);
            const Tick alarm = eventsOf(records, EventKind::Alarm).at(0).tick;
            SHOAL_NEAR(records.tracks.at(alarm).oxygen, 0.1 + 1.5 * 0.014 * depth / 2.4, 0.001);
            QVERIFY(records.dives.at(0).minOxygen > 0.05);
        }
    }

    void nobodyStartsTooDeepForItsAir() {
        Simulation simulation(scenarioOf(R"(
            world = { size = [30, 40, 30], steps_per_second = 10 }
            [species.diver]
            count = 100
            swim = { speed = 2.4 }
            oxygen = { drain = 0.02, urgent = 0.1, foresight = 1.5 }
        )"));
        runFor(simulation, 30);
        QCOMPARE(simulation.count(0), 100U);
    }

    void anIdleAnimalGoesUpBeforeTheAlarm() {
        Scenario scenario = loner("dolphin", {0, -200, 0}, {1, 0, 0});
        scenario.world.steps_per_second = 10;
        scenario.place.resize(400, scenario.place[0]);
        scenario.species[0].flock.reset();
        scenario.species[0].oxygen = OxygenParams{.drain = 0.01, .resume = 1, .idle_ascent = 0.5};
        Simulation simulation(scenario);
        runFor(simulation, 20);
        // The hazard is 0.5 × 0.01 t, so exp(-0.0025 t²) of them are still cruising.
        SHOAL_NEAR(std::ranges::count(simulation.snapshot().species[0].state, State::Cruise) / 400.0,
                   std::exp(-1), 0.07);
        QVERIFY(eventsOf(simulation.records(), EventKind::Alarm).empty());
    }

    void anIdleAscentMayBeFasterThanTheSteps() {
        Scenario scenario = loner("dolphin", {0, -200, 0}, {1, 0, 0});
        scenario.world.steps_per_second = 1;
        scenario.place[0].oxygen = 0.5;
        scenario.place.resize(1000, scenario.place[0]);
        scenario.species[0].flock.reset();
        scenario.species[0].oxygen = OxygenParams{.drain = 0, .idle_ascent = 3};
        Simulation simulation(scenario);
        runFor(simulation, 1);
        SHOAL_NEAR(std::ranges::count(simulation.snapshot().species[0].state, State::Cruise) / 1000.0,
                   std::exp(-1.5), 0.05);
    }

    void aManateeBreathesWithoutLeavingTheWaterAndItsSurfaceTimeIsKnown() {
        Scenario scenario = loner("manatee", {0, -5, 0}, {1, 0, 0});
        scenario.world.steps_per_second = 20;
        scenario.species[0].brain = {.tick = 1, .depth = 5, .depth_pull = 0.5};
        scenario.species[0].oxygen =
            OxygenParams{.drain = 0.02, .urgent = 0.1, .refill_slowing = 1, .foresight = 2};
        const RecordBatch records = recordRun(scenario, 150);
        QVERIFY(
            std::ranges::all_of(records.tracks, [](const TrackSample& at) { return at.position.y <= 0; }));
        SurfaceTimes times(scenario);
        const std::vector<DiveRecord> dives = times.add(records);
        QVERIFY(dives.size() >= 2);
        for (const DiveRecord& dive : dives) {
            const auto arrival = records.tracks.begin() + dive.tick;
            const auto leaving = std::find_if(arrival, records.tracks.end(),
                                              [](const TrackSample& at) { return at.position.y < -0.5; });
            SHOAL_NEAR(dive.surface, (leaving - arrival) / 20.0, 1e-4);
            QVERIFY(dive.surface > std::log((1 - dive.minOxygen) / 0.05) / 0.25);
        }
        QCOMPARE(dives.size() + times.finish().size(), records.dives.size());
    }

    void theAlarmEndsAChaseAndABreathFollows() {
        const RecordBatch records = recordRun(chase(0.35), 20);
        const auto alarms = eventsOf(records, EventKind::Alarm);
        QCOMPARE(alarms.size(), 1U);
        QCOMPARE(records.hunts.size(), 1U);
        const HuntRecord& hunt = records.hunts[0];
        QCOMPARE(hunt.outcome, HuntOutcome::OutOfAir);
        QCOMPARE(hunt.tick, alarms[0].tick);
        QCOMPARE(hunt.tick, static_cast<Tick>(std::ceil(0.05 / 0.0167 * 60)));
        SHOAL_NEAR(hunt.oxygenEnd, 0.3, 0.0167 / 60);

        const auto track = trackOf(records, 1);
        QCOMPARE(track[hunt.start].state, State::Cruise);
        QCOMPARE(track[hunt.start + 1].state, State::Hunt);
        QCOMPARE(track[hunt.tick].state, State::Surface);
        const DiveRecord& dive = records.dives.at(0);
        QCOMPARE(eventsOf(records, EventKind::Breath).at(0).tick, dive.tick);
        QCOMPARE(dive.hunts, 1U);
        QCOMPARE(dive.minOxygen, std::ranges::min(track, {}, &TrackSample::oxygen).oxygen);
        const auto breathing = std::ranges::count(track, State::Breathe, &TrackSample::state);
        SHOAL_NEAR(breathing / 60.0, (0.95 - dive.minOxygen) / 0.25, 2.0 / 60);
        QCOMPARE(track.back().state, State::Hunt);
    }
};

SHOAL_TEST(OxygenTest)
#include "oxygen_test.moc"
