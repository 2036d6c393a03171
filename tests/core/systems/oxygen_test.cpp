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
