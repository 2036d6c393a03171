#include "core/experiments/sweep/sweep_runner.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <future>
#include <mutex>
#include <set>

#include "core/base/run_pool.h"
#include "core/sim/simulation.h"

namespace shoal {
namespace {

/// The shard's runs that the folder lacks, in the order to do them.
std::vector<RunNumber> missingRuns(const SweepFolder& folder, const SweepOptions& options,
                                   SweepCounts& counts, const Progress& progress) {
    const SweepPlan& plan = folder.plan();
    std::vector<RunNumber> missing;
    for (std::size_t place = 0; place < plan.runs(); ++place) {
        const RunNumber run = plan.runOf(place % plan.combinations(), place / plan.combinations());
        if (!options.shard.holds(run)) continue;
        ++counts.total;
        const std::optional<RunResult> result =
            progress.stop.stop_requested() ? std::nullopt : folder.read(run);
        const bool failed = result && result->status == RunResult::Status::Failed;
        if (!result || (failed ? options.retryFailed : plan.sweep().series && !folder.hasSeries(run))) {
            missing.push_back(run);
        } else if (failed) {
            ++counts.failed;
        }
    }
    counts.finished = counts.resumed = counts.total - missing.size();
    return missing;
}

/// Roughly, as CSV.
double recordBytes(const RecordBatch& batch) {
    constexpr std::size_t kCellBytes = 8;
    std::size_t cells = 0;
    forEachTable([&]<class Row>(
                     const std::vector<Row>& rows) { cells += rows.size() * schemaOf<Row>().columns.size(); },
                 batch);
    return static_cast<double>(kCellBytes * cells);
}

SweepEstimate estimateRun(const SweepPlan& plan, RunNumber run) {
    using Clock = std::chrono::steady_clock;
    constexpr double kTrialSeconds = 0.3;
    constexpr double kDiskBlock = 4096;
    const Clock::time_point start = Clock::now();
    const auto elapsed = [&] { return std::chrono::duration<double>(Clock::now() - start).count(); };

    const Scenario scenario = plan.scenarioOf(run);
    Simulation simulation(scenario, {.sampling = {.seconds = plan.sweep().sample}, .threads = 1});
    const double setUp = elapsed();
    const Tick last = std::max<Tick>(1, scenario.nearestTick(plan.sweep().duration));
    do {
        simulation.step();
    } while (simulation.tick() < last && elapsed() < setUp + kTrialSeconds);

    const double scale = static_cast<double>(last) / static_cast<double>(simulation.tick());
    const double row = 8.0 * static_cast<double>(sweepMeasures(plan).size());
    const double series =
        plan.sweep().series ? 11 * kDiskBlock + scale * recordBytes(simulation.records()) : 0;
    return {setUp + (elapsed() - setUp) * scale,
            kDiskBlock + row * (1 + 10.0 / static_cast<double>(plan.seeds().size())) + series};
}

}  // namespace

int availableCores() {
    return static_cast<int>(RunPool().jobs());
}

SweepCounts runSweep(const SweepFolder& folder, const SweepOptions& options, const Progress& progress) {
    SweepCounts counts;
    const std::vector<RunNumber> runs = missingRuns(folder, options, counts, progress);
    if (options.onCounts) options.onCounts(counts);
    std::mutex mutex;  // over the counts, the callbacks and `storing`
    const auto store = [&](const RunResult& result) {
        folder.write(result);
        const std::scoped_lock lock(mutex);
        ++counts.finished;
        counts.failed += result.status == RunResult::Status::Failed ? 1 : 0;
        if (options.onResult) options.onResult(result);
        if (options.onCounts) options.onCounts(counts);
    };
    const auto report = [&](double share) {
        const std::scoped_lock lock(mutex);
        if (progress.report) progress.report(share);
    };
    // Each result goes to the disk on the side, so that the core does not idle until it is there.
    std::deque<std::future<void>> storing;
    RunPool pool(options.jobs);
    const auto simulate = [&](std::size_t index, const Progress& own) {
        MeasureOptions measuring{.dialect = options.dialect};
        if (folder.plan().sweep().series) measuring.resultFolder = folder.seriesFolder(runs[index]);
        auto stored =
            std::async(std::launch::async, store, measureRun(folder.plan(), runs[index], measuring, own));
        std::unique_lock lock(mutex);
        storing.push_back(std::move(stored));
        if (storing.size() <= pool.jobs()) return;
        std::future<void> oldest = std::move(storing.front());
        storing.pop_front();
        lock.unlock();
        oldest.get();
    };
    pool.forEach(runs.size(), simulate, {progress.stop, report});
    for (std::future<void>& stored : storing) stored.get();
    return counts;
}

SweepEstimate estimateSweep(const SweepPlan& plan) {
    const std::set<std::size_t> trials{0, plan.combinations() / 2, plan.combinations() - 1};
    const double runsEach = static_cast<double>(plan.runs()) / static_cast<double>(trials.size());
    SweepEstimate total;
    for (const std::size_t combination : trials) {
        const SweepEstimate one = estimateRun(plan, plan.runOf(combination, 0));
        total.coreSeconds += one.coreSeconds * runsEach;
        total.bytes += one.bytes * runsEach;
    }
    return total;
}

}  // namespace shoal
