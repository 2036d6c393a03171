#include <QTemporaryDir>
#include <thread>

#include "core/experiments/sweep/sweep_runner.h"
#include "tests/core/scenario/sample_scenario.h"
#include "tests/support/test.h"

using namespace shoal;

class SweepThreadsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPoolAddsUpItsRuns() {
        std::vector<int> calls(40);
        std::vector<double> shares;
        const auto run = [&](std::size_t index, const Progress& own) {
            ++calls[index];
            own(0.5);
        };
        RunPool(3).forEach(calls.size(), run, {.report = [&](double share) { shares.push_back(share); }});
        QCOMPARE(calls, std::vector<int>(40, 1));
        QCOMPARE(shares.size(), 80U);
        QVERIFY(std::ranges::is_sorted(shares));
        QCOMPARE(shares.back(), 1.0);
    }

    void aFailureStopsThePoolsOtherRuns() {
        const auto run = [](std::size_t index, const Progress& own) {
            if (index == 0) throw InputError("broken");
            for (;; std::this_thread::yield()) own.check();
        };
        QVERIFY_THROWS_EXCEPTION(InputError, RunPool(3).forEach(9, run));
    }

    void aStoppedSweepIsFinishedByTheNext() {
        const QTemporaryDir temporary;
        const SweepPlan plan({.varied = {{"kelp.count", "0,5"}}, .seeds = "1..8", .duration = 1},
                             parseScenario(test::sampleText()));
        const SweepFolder folder = SweepFolder::claim(temporary.path().toStdString(), plan);
        std::stop_source stop;
        std::multimap<RunNumber, RunResult> seen;
        SweepOptions options{.jobs = 4};
        options.onResult = [&](const RunResult& result) {
            seen.emplace(result.run, result);
            stop.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Canceled, runSweep(folder, options, {stop.get_token()}));
        const std::size_t first = seen.size();
        QVERIFY(first >= 1 && first < plan.runs());
        QCOMPARE(runSweep(folder, options).resumed, first);
        QCOMPARE(seen.size(), plan.runs());
        for (RunNumber run = 1; run <= plan.runs(); ++run) {
            const RunResult alone = measureRun(plan, run);
            const RunResult stored = folder.read(run).value_or(RunResult{});
            QCOMPARE(seen.count(run), 1U);
            QCOMPARE(stored.stateHash, alone.stateHash);
            QCOMPARE(stored.counts.size(), 2 * (kCountIntervals + 1));
            QVERIFY(std::ranges::equal(stored.measures, alone.measures, [](double a, double b) {
                return a == b || (std::isnan(a) && std::isnan(b));
            }));
        }
    }
};

SHOAL_TEST(SweepThreadsTest)
#include "core/base/run_pool.h"
#include "sweep_threads_test.moc"
