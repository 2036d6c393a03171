#include "core/experiments/sweep/run_result.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/experiments/sweep/run_tally.h"
#include "core/records/result_writer.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/validation/validation.h"
#include "core/sim/simulation.h"

namespace shoal {
namespace {

constexpr double kNoMeasure = std::numeric_limits<double>::quiet_NaN();

void simulateSweepRun(const SweepPlan& plan, const MeasureOptions& options, const Progress& progress,
                      RunResult& result) {
    const Sweep& sweep = plan.sweep();
    const Scenario scenario = plan.scenarioOf(result.run);
    throwIfAny(findRefusals(scenario));
    if (plan.probe().measure) {
        result.measures = plan.probe().measure(scenario, progress);
        return;
    }
    const Sampling sampling{.seconds = sweep.sample};
    Simulation simulation(scenario, {.sampling = sampling, .threads = 1});
    std::optional<ResultWriter> writer;
    if (!options.resultFolder.empty()) {
        writer.emplace(options.resultFolder, scenario,
                       ResultOptions{.force = true, .dialect = options.dialect, .wait = true});
    }
    RunTally tally(scenario, sweep.burnIn);
    std::vector<std::uint32_t> heads(scenario.species.size());
    const Tick last = std::max<Tick>(1, scenario.nearestTick(sweep.duration));
    for (std::size_t kept = 0;;) {
        for (std::size_t species = 0; species < heads.size(); ++species)
            heads[species] = static_cast<std::uint32_t>(simulation.count(static_cast<SpeciesIndex>(species)));
        tally.add(simulation.tick(), heads, simulation.records());
        if (writer) writer->write(simulation.records());
        simulation.records().clear();
        result.endSeconds = simulation.time();
        constexpr auto kParts = static_cast<Tick>(kCountIntervals);
        for (; kept <= kCountIntervals && last * static_cast<Tick>(kept) / kParts <= simulation.tick();
             ++kept) {
            result.counts.insert(result.counts.end(), heads.begin(), heads.end());
            progress(simulation.tick(), last);
        }
        if (simulation.tick() == last) break;

        const std::vector<StopCondition>& conditions = plan.stopConditions();
        const auto met = std::ranges::find_if(
            conditions, [&](const StopCondition& condition) { return tally.holds(condition); });
        if (met != conditions.end()) {
            result.status = RunResult::Status::Stopped;
            result.note = sweep.stopWhen[static_cast<std::size_t>(met - conditions.begin())];
            break;
        }
        if (!simulation.step(progress.stop)) throw Canceled();
    }
    result.stateHash = simulation.stateHash();
    for (const SweepMeasure& measure : sweepMeasures(plan)) result.measures.push_back(tally.value(measure));
    // Without the wall time, a sweep's files are the same however it was run.
    if (writer) {
        writer->finish({kModelVersion, simulation.tick(), simulation.agentSteps(), kNoMeasure,
                        result.stateHash, scenario.seconds(sampling.interval(scenario))});
    }
}

}  // namespace

RunResult measureRun(const SweepPlan& plan, RunNumber run, const MeasureOptions& options,
                     const Progress& progress) {
    RunResult result{.run = run};
    try {
        simulateSweepRun(plan, options, progress, result);
    } catch (const Canceled&) {
        throw;
    } catch (const std::system_error&) {
        throw;
    } catch (const std::exception& error) {
        const bool memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        result = {
            run, RunResult::Status::Failed, result.endSeconds, {}, memory ? kOutOfMemoryNote : error.what()};
        result.measures.assign(sweepMeasures(plan).size(), kNoMeasure);
    }
    return result;
}

}  // namespace shoal
