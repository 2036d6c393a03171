#include "core/measures/distribution.h"
#include "ui/charts/run/traces.h"
#include "ui/features/oxygen/oxygen.h"

namespace shoal::ui {
namespace {

/// A live chart reads no more than these, so that its cost does not grow with the run.
constexpr std::size_t kLatestBreaths = 20'000;

Distribution intervalsIn(const Branch& branch, const ChartRequest& request) {
    const Table<BreathRecord>& breaths = branch.records.breaths;
    const std::size_t first = request.paper ? 0 : breaths.size() - std::min(breaths.size(), kLatestBreaths);
    std::vector<float> intervals;
    breaths.forBlocks(first, breaths.size(), [&](std::span<const BreathRecord> rows) {
        for (const BreathRecord& breath : rows) {
            if (breath.species == request.species) intervals.push_back(breath.interval);
        }
    });
    return Distribution(std::move(intervals));
}

Chart intervalChart(const RunData& run, const ChartRequest& request) {
    Chart chart{.x = amountAxis(QObject::tr("Time between breaths (s)"), false, false),
                .y = amountAxis(QObject::tr("Intervals (%)"), false, false),
                .emptyText = QObject::tr("No animal has taken two breaths yet.")};
    std::vector<Distribution> branches;
    double longest = 0;
    for (const BranchId id : run.charted) {
        const Distribution& intervals = branches.emplace_back(intervalsIn(run.branch(id), request));
        if (!intervals.empty()) longest = std::max<double>(longest, intervals.sorted().back());
    }
    const double width = binWidth(std::max(longest, 200.0));
    for (std::size_t index = 0; index < branches.size(); ++index) {
        const Distribution& intervals = branches[index];
        if (intervals.empty()) continue;
        ChartSeries series{.name = run.speciesName(request.species),
                           .kind = SeriesKind::Steps,
                           .color = run.speciesColor(request.species)};
        for (int bin = 0; bin * width <= longest + width; ++bin) {
            const auto count = static_cast<double>(intervals.count(bin * width, (bin + 1) * width));
            series.points.emplace_back(bin * width, 100 * count / static_cast<double>(intervals.size()));
        }
        if (index == 0) {
            series.reading = QObject::tr("(%1 intervals, median %2 s)")
                                 .arg(intervals.size())
                                 .arg(intervals.quantile(0.5), 0, 'f', 1);
        }
        addForBranch(chart, std::move(series), run, run.charted[index], request.paper);
    }
    addBranchKeys(chart, run, request.paper);
    return chart;
}

std::vector<ChartSubject> speciesThatTakeBreaths(const RunData& run) {
    return speciesSubjects(run, [](const Species& each) { return takesBreaths(each.oxygen); });
}

}  // namespace

ChartType intervalChartType() {
    return {.name = "breaths",
            .fileName = "breath-intervals",
            .title = QObject::tr("Breath intervals"),
            .label = QObject::tr("Intervals"),
            .rare = true,
            .applies = [](const RunData& run) { return !speciesThatTakeBreaths(run).empty(); },
            .subjects = speciesThatTakeBreaths,
            .draw = intervalChart,
            .write = rowsOf(&Records::breaths)};
}

}  // namespace shoal::ui
