#include "core/experiments/sweep/sweep_merge.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/atomic_file.h"
#include "core/experiments/sweep/sensitivity.h"
#include "core/scenario/schema/values.h"

namespace shoal {
namespace {

/// A CSV file whose rows each have the values of a combination.
class SweepTable {
public:
    SweepTable(const SweepFolder& folder, const char* name, CsvDialect dialect)
        : plan_(folder.plan()), file_(folder.output().file(name)), csv_(dialect) {}

    template <class... Cells>
    SweepTable& cells(const Cells&... values) {
        (csv_.cell(values), ...);
        return *this;
    }

    SweepTable& keys() {
        for (const SweepAxis& axis : plan_.axes()) csv_.cell(axis.key);
        return *this;
    }

    SweepTable& values(std::size_t combination) {
        for (std::size_t index = 0; index < plan_.axes().size(); ++index) {
            const SweepAxis& axis = plan_.axes()[index];
            const std::string& value = axis.values[plan_.valueIndex(combination, index)];
            axis.numeric ? csv_.cell(parseReal(value)) : csv_.cell(value);
        }
        return *this;
    }

    void endRow() {
        csv_.endRow();
        file_.write(csv_.text());
        csv_.clear();
    }

    void commit() { file_.commit(); }

private:
    const SweepPlan& plan_;
    AtomicFile file_;
    CsvWriter csv_;
};

void writeSeriesRows(SweepTable& table, const SweepPlan& plan, std::size_t combination,
                     const CombinationSummary& summary) {
    const std::vector<Species>& species = plan.base().scenario.species;
    for (std::size_t interval = 0; interval <= kCountIntervals; ++interval) {
        const double time = plan.sweep().duration * static_cast<double>(interval) / kCountIntervals;
        for (std::size_t index = 0; index < species.size(); ++index) {
            const Estimate count = summary.count(interval, index);
            table.cells(combination + 1)
                .values(combination)
                .cells(time, species[index].name, count.n, count.mean, count.low, count.high, count.unknown)
                .endRow();
        }
    }
}

/// `values` has each run's, for each measure.
void writeSensitivity(const SweepFolder& folder, const SensitivityDesign& design,
                      const std::vector<SweepMeasure>& measures,
                      const std::vector<std::vector<double>>& values, CsvDialect dialect) {
    SweepTable indices(folder, "sensitivity.csv", dialect);
    indices.cells("measure", "key", "index", "value", "ci_low", "ci_high").endRow();
    SweepTable noise(folder, "noise.csv", dialect);
    noise.cells("measure", "groups", "sd", "share", "ci_low", "ci_high").endRow();
    for (std::size_t measure = 0; measure < measures.size(); ++measure) {
        const std::string& name = measures[measure].name;
        const Sensitivity found = analyzeSensitivity(folder.plan(), values[measure]);
        for (std::size_t key = 0; key < found.keys.size(); ++key) {
            for (const std::size_t index : {0, 1}) {
                const Estimate& each = found.keys[key].at(index);
                indices
                    .cells(name, folder.plan().axes()[key].key, sensitivityIndexNames(design).at(index),
                           each.mean, each.low, each.high)
                    .endRow();
            }
        }
        const Estimate& share = found.noiseShare;
        noise.cells(name, found.groups, found.noiseDeviation, share.mean, share.low, share.high).endRow();
    }
    indices.commit();
    noise.commit();
}

}  // namespace

void RunList::add(RunNumber run) {
    constexpr std::size_t kMaxRanges = 100;
    ++size_;
    if (!ranges_.empty() && ranges_.back().second + 1 == run) {
        ranges_.back().second = run;
    } else if (ranges_.size() < kMaxRanges) {
        ranges_.emplace_back(run, run);
    } else {
        return;
    }
    ++listed_;
}

std::string RunList::text() const {
    std::string text;
    for (const auto& [first, last] : ranges_) {
        text += (text.empty() ? "" : ", ") +
                (first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
    }
    return listed_ == size_ ? text : fmt::format("{} and {} more", text, size_ - listed_);
}

MergeReport mergeSweep(const SweepFolder& folder, CsvDialect dialect) {
    const SweepPlan& plan = folder.plan();
    const std::vector<SweepMeasure> measures = sweepMeasures(plan);
    SweepTable runs(folder, "runs.csv", dialect);
    runs.cells("run", "seed").keys().cells("state_hash", "combination", "end_s", "status", "note");
    for (const SweepMeasure& measure : measures) runs.cells(measure.name);
    runs.endRow();
    SweepTable summaries(folder, "summary.csv", dialect);
    summaries.cells("combination")
        .keys()
        .cells("measure", "n", "mean", "ci_low", "ci_high", "censored", "stopped_early", "failed")
        .endRow();
    std::optional<SweepTable> series;
    if (plan.sweep().series) {
        series.emplace(folder, "series.csv", dialect)
            .cells("combination")
            .keys()
            .cells("time_s", "species", "n", "mean", "ci_low", "ci_high", "unknown")
            .endRow();
    }

    const std::optional<SensitivityDesign>& design = plan.sensitivity();
    std::vector<std::vector<double>> analyzed;
    if (design) analyzed.assign(measures.size(), std::vector<double>(plan.runs(), kNoValue));

    MergeReport report;
    const CombinationSummary blank(plan);
    for (std::size_t combination = 0; combination < plan.combinations(); ++combination) {
        CombinationSummary summary = blank;
        const std::size_t missingBefore = report.missing.size();
        for (RunNumber run = plan.runOf(combination, 0); run < plan.runOf(combination + 1, 0); ++run) {
            const std::optional<RunResult> result = folder.read(run);
            if (!result) {
                report.missing.add(run);
                continue;
            }
            if (result->status == RunResult::Status::Failed) report.failed.add(run);
            summary.add(*result);
            for (std::size_t index = 0; index < analyzed.size(); ++index)
                analyzed[index][run - 1] = sensitivityValue(measures[index], index, *result);
            runs.cells(run, plan.seedOf(run)).values(combination).cells(result->stateHash);
            runs.cells(combination + 1, result->endSeconds,
                       kRunStatusNames.at(static_cast<std::size_t>(result->status)), result->note);
            for (const double value : result->measures) runs.cells(value);
            runs.endRow();
        }
        if (report.missing.size() - missingBefore == plan.seeds().size()) continue;
        for (std::size_t index = 0; index < measures.size(); ++index) {
            const Estimate found = summary.measure(index);
            summaries.cells(combination + 1)
                .values(combination)
                .cells(measures[index].name, found.n, found.mean, found.low, found.high);
            measures[index].censored ? summaries.cells(found.censored) : summaries.cells("");
            summaries.cells(summary.stoppedEarly(), summary.failed()).endRow();
        }
        if (series) writeSeriesRows(*series, plan, combination, summary);
    }
    runs.commit();
    summaries.commit();
    if (series) series->commit();
    if (design) writeSensitivity(folder, *design, measures, analyzed, dialect);
    return report;
}

}  // namespace shoal
