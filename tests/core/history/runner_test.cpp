#include "core/playback/runner.h"

#include <pthread.h>

#include <atomic>
#include <ctime>
#include <thread>

#include "core/history/saved_run.h"
#include "tests/core/history/small_reef.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace shoal;
using namespace shoal::test;

class RunnerTest : public QObject {
    Q_OBJECT

    /// A Runner with the notices that it has sent.
    struct Watched {
        std::vector<RunNotice> notices{};
        Runner runner{};
        Runner::Connection connection =
            runner.onNotice([this](const RunNotice& notice) { notices.push_back(notice); });
    };

    static std::string lastHash(Runner& runner) {
        runner.settled().wait();
        const History history = runner.capture().get();
        return history.ends.at(history.branch).stateHash;
    }

    /// So many fish on one point that a step takes minutes.
    static Scenario endlessStep() {
        return parseScenario(R"(
            format = 1
            [species.fish]
            count = 300000
            spawn = { radius = 0.01 }
            flock = {}
            brain = { tick = 0.001 })")
            .scenario;
    }

    /// Returns once a thread has computed for a while more, however long the machine makes it wait.
    static void awaitWorkOf(pthread_t thread) {
        clockid_t clock{};
        if (pthread_getcpuclockid(thread, &clock) != 0) throw std::runtime_error("the thread has no clock");
        const auto used = [clock] {
            timespec time{};
            clock_gettime(clock, &time);
            return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
        };
        const auto enough = used() + std::chrono::milliseconds(50);
        while (used() < enough) std::this_thread::yield();
    }

private Q_SLOTS:
    void requestsBeforeARunIsOpenAreHarmless() {
        Runner runner;
        runner.play();
        runner.step();
        runner.seek(5);
        runner.restart();
        QVERIFY(!runner.settled().get());
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, runner.capture().get());
    }

    void speedAndObserversNeverChangeTheRun() {
        const std::string expected = straightHash(smallReef(), 60);
        Runner runner;
        runner.open(smallReef(), kOneThread);
        for (const double speed : {20.0, 300.0, kUnlimitedSpeed}) {
            runner.restart();
            runner.setSpeed(speed);
            runner.setFocus(25);
            runner.step();
            runner.playUntil(60);
            QCOMPARE(lastHash(runner), expected);
        }
        runner.restart();
        runner.setSpeed(kSlowestSpeed);
        runner.runTo(60);
        QCOMPARE(lastHash(runner), expected);
        const auto state = runner.state();
        QCOMPARE(state->activity, Activity::Paused);
        QCOMPARE(state->snapshot->tick, 60);
        QCOMPARE(state->snapshot->focus.value_or(FocusSnapshot{}).id, 25U);
        QCOMPARE(state->records().populations.size(), 2U * 4);
    }

    void playbackNeverRunsAheadOfTheClock() {
        Runner runner;
        runner.open(smallReef(), kOneThread);
        runner.setSpeed(5);
        const auto start = std::chrono::steady_clock::now();
        runner.playUntil(20);
        runner.settled().wait();
        QVERIFY(std::chrono::steady_clock::now() - start >= std::chrono::milliseconds(199));
    }

    void requestsTakeEffectInOrder() {
        Watched watched;
        Runner& runner = watched.runner;
        runner.open(smallReef(), kOneThread);
        runner.runTo(300);
        const auto before = runner.settled().get();
        for (Tick tick = 290; tick >= 170; tick -= 10) runner.seek(tick);
        runner.apply(addFish(5));
        runner.apply({.action = Action::Add, .species = "orca", .count = 1});
        runner.step();
        runner.renameBranch(1, "more fish");
        auto state = runner.settled().get();
        QCOMPARE(state->current().name, "more fish");
        QCOMPARE(state->current().fork, 170);
        QCOMPARE(state->snapshot->tick, 171);
        QVERIFY(state->jumps > before->jumps && state->revision > before->revision);
        QCOMPARE(watched.notices.size(), 1U);
        QCOMPARE(watched.notices[0].kind, RunNotice::Kind::Refused);

        runner.seek(kLastTick, 0);
        runner.seek(250);
        state = runner.settled().get();
        QCOMPARE(state->branch, 0);
        QVERIFY(state->inPast());
        runner.runTo(320);
        QCOMPARE(lastHash(runner), straightHash(smallReef(), 320));
    }

    void savedRunOpensAtItsMoment() {
        Runner runner;
        const std::uint64_t generation = runner.open(branchedRun().capture(), kOneThread);
        const auto state = runner.settled().get();
        QCOMPARE(state->generation, generation);
        QCOMPARE(state->branch, 1);
        QCOMPARE(state->snapshot->tick, 470);
        runner.restart(8);
        QCOMPARE(runner.settled().get()->scenario->seed, 8U);
        QCOMPARE(runner.state()->branches.size(), 1U);
    }

    void failedOpenKeepsTheRun() {
        Watched watched;
        watched.runner.open(smallReef(), kOneThread);
        watched.runner.runTo(30);
        watched.runner.settled().wait();
        History damaged = branchedRun().capture();
        damaged.checkpoints.back().state = damaged.checkpoints.front().state;
        watched.runner.open(damaged);
        QCOMPARE(lastHash(watched.runner), straightHash(smallReef(), 30));
        QCOMPARE(watched.notices.at(0).kind, RunNotice::Kind::OpenFailed);
    }

    void failedStepPausesAtTheLastGoodTick() {
        Scenario scenario = smallReef();
        scenario.schedule.push_back(
            {.at = 6, .command = {.action = Action::Add, .species = "orca", .count = 1}});
        Watched watched;
        watched.runner.open(scenario, kOneThread);
        watched.runner.runTo(1000);
        const auto state = watched.runner.settled().get();
        QCOMPARE(watched.notices.size(), 1U);
        QCOMPARE(watched.notices[0].kind, RunNotice::Kind::StepFailed);
        QCOMPARE(state->activity, Activity::Paused);
        QCOMPARE(state->snapshot->tick, 119);
        QCOMPARE(lastHash(watched.runner), straightHash(scenario, 119));
    }

    void aRefusedScenarioIsShownAndDoesNotPlay() {
        Scenario scenario = smallReef();
        scenario.schedule.push_back({.at = 6, .command = {.action = Action::Remove, .amount = 5}});
        Watched watched;
        watched.runner.open(scenario, kOneThread);
        watched.runner.runTo(10);
        const auto state = watched.runner.settled().get();
        QVERIFY(watched.notices.at(0).message.find("remove takes no amount") != std::string::npos);
        QCOMPARE(state->activity, Activity::Paused);
        QCOMPARE(state->snapshot->tick, 0);
    }

    void openingAndClosingInterruptALongStep() {
        const RunOptions bare{.simulation = {.sampling = {.enabled = false}, .threads = 1},
                              .keepHistory = false};
        std::atomic<Tick> furthest = 0;
        std::atomic<pthread_t> worker{};
        {
            Runner::Connection watch;
            Runner runner;
            watch = runner.onState([&](const auto& state) {
                worker = pthread_self();
                furthest = std::max<Tick>(furthest, state->snapshot->tick);
            });
            for (int round = 0; round < 2; ++round) {
                runner.open(endlessStep(), bare);
                runner.setSpeed(kUnlimitedSpeed);
                runner.play();
                runner.settled().wait();
                awaitWorkOf(worker);  // which has nothing to do but the step
            }
        }
        QCOMPARE(furthest.load(), 0);
    }

    void readersAndSavesSeeWholeRecordsWhileItRuns() {
        const ScratchFolder folder;
        Autosaver autosaver(folder / "auto.shoal");
        std::atomic<Tick> published = 0;
        Runner runner;
        const auto watch = runner.onState([&](const auto& state) {
            published = state->snapshot->tick;
            published.notify_one();
        });
        runner.open(smallReef(),
                    {.simulation = {.sampling = {.seconds = 0}, .threads = 1}, .historyBytes = 200'000});
        runner.settled().wait();
        runner.runTo(3000);
        for (int round = 0; runner.state()->snapshot->tick < 3000; ++round) {
            const auto state = runner.state();
            const Records& records = state->records();
            QCOMPARE(records.populations.size(), static_cast<std::size_t>(2 * (state->snapshot->tick + 1)));
            QCOMPARE(records.populations.at(0).count, 24U);
            QVERIFY(!records.series({Measure::Population, 0}).thinned(0, kLastTick, 50).empty());
            QVERIFY(!records.breathers().empty());
            if (round % 20 == 0) autosaver.save(runner.capture().get());
            if (state->snapshot->tick < 3000) published.wait(state->snapshot->tick);
        }
        autosaver.save(runner.capture().get());
        QCOMPARE(loadRun(folder / "auto.shoal").branches[0].records.populations.size(), 6002U);
    }

    void hundredRunnersOpenRestartAndClose() {
        const Scenario scenario = smallReef();
        for (int round = 0; round < 100; ++round) {
            Runner runner;
            runner.setSpeed(kUnlimitedSpeed);
            runner.open(scenario, kOneThread);
            runner.play();
            if (round % 2 == 0) QVERIFY(runner.settled().get()->playing);
            runner.seek(1);
            if (round % 5 == 0) runner.cancel();
            const std::uint64_t generation = runner.restart(round);
            runner.play();
            if (round % 3 == 0) QCOMPARE(runner.settled().get()->generation, generation);
        }
    }
};

SHOAL_TEST(RunnerTest)
#include "runner_test.moc"
