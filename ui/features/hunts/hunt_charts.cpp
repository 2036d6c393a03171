#include <cmath>

#include "ui/charts/run/traces.h"
#include "ui/document/text.h"
#include "ui/features/hunts/hunts.h"

namespace shoal::ui {
namespace {

bool hasHunters(const RunData& run) {
    return anySpecies(run, &Species::hunt);
}

std::vector<ChartSubject> hunterSubjects(const RunData& run) {
    return withAllSpecies(speciesSubjects(run, [](const Species& each) { return active(each.hunt); }));
}

QString noHuntsText(const RunData& run) {
    return hasHunters(run) ? QObject::tr("No hunt has ended yet.")
                           : QObject::tr("No species in this scenario hunts.");
}

Traces outcomeTraces(const ChartRequest& request) {
    Traces traces;
    for (int index = 0; index < std::ssize(kOutcomeNames); ++index) {
        const auto outcome = static_cast<HuntOutcome>(index);
        traces.push_back({.key = {Measure::Hunts, request.species, index},
                          .name = outcomeText(outcome),
                          .csvName = std::string(nameOf(outcome)),
                          .color = outcomeColor(outcome),
                          .runningTotal = true});
    }
    return traces;
}

Chart huntTotalsChart(const RunData& run, const ChartRequest& request) {
    Chart chart{.x = amountAxis(QObject::tr("Hunts (count)"), false, true),
                .y = {.label = request.paper ? QObject::tr("Outcome") : QString(), .reversed = true},
                .emptyText = noHuntsText(run)};
    const Traces traces = outcomeTraces(request);
    for (const Trace& trace : traces) chart.y.categories.append(trace.name);
    for (const BranchId id : run.charted) {
        const Branch& branch = run.branch(id);
        const double all = totalAt(branch.records.series({Measure::Hunts, request.species}), branch.end);
        for (int row = 0; all > 0 && row < std::ssize(traces); ++row) {
            const Trace& trace = traces[static_cast<std::size_t>(row)];
            const double total = totalAt(branch.records.series(trace.key), branch.end);
            ChartSeries bar{.kind = SeriesKind::Bars,
                            .color = trace.color,
                            .points = {QPointF(total, row)},
                            .note = QObject::tr("%1% of all hunts").arg(100 * total / all, 0, 'f', 1)};
            if (run.branches.size() > 1) {
                // Branches may differ in length, which totals depend on.
                bar.name = QObject::tr("%1 (to %2)")
                               .arg(toQt(branch.name), clockTickText(run.seconds(branch.end), 1));
                bar.note = bar.name + ": " + bar.note;
                bar.color = outcomeColor(static_cast<HuntOutcome>((id + 1) % std::ssize(kOutcomeNames)));
            }
            chart.series.push_back(std::move(bar));
        }
    }
    return chart;
}

void writeHuntTotals(const RunData& run, const ChartRequest& request, BranchCsv& out) {
    out.header().row("time_s", "hunter_species", "outcome", "total");
    for (const BranchId id : run.charted) {
        const Branch& branch = run.branch(id);
        for (const Trace& trace : outcomeTraces(request)) {
            out.row(branch).row(run.seconds(branch.end), speciesCell(run, request.species), trace.csvName,
                                std::llround(totalAt(branch.records.series(trace.key), branch.end)));
        }
    }
}

Chart huntsOverTimeChart(const RunData& run, const ChartRequest& request) {
    Chart chart = drawTraces(run, request, outcomeTraces(request));
    chart.y = amountAxis(QObject::tr("Hunts (total)"), false, true);
    chart.emptyText = noHuntsText(run);
    return chart;
}

void writeHuntsOverTime(const RunData& run, const ChartRequest& request, BranchCsv& out) {
    writeTraces(run, request, outcomeTraces(request), {"hunter_species", "outcome", "total"}, out);
}

}  // namespace

ChartTypes huntChartTypes() {
    return {{.name = "hunts",
             .fileName = "hunt-outcomes",
             .title = QObject::tr("Hunts by outcome"),
             .label = QObject::tr("Totals"),
             .applies = hasHunters,
             .subjects = hunterSubjects,
             .draw = huntTotalsChart,
             .write = writeHuntTotals},
            {.name = "hunts-over-time",
             .title = QObject::tr("Hunts over time"),
             .label = QObject::tr("Over time"),
             .applies = hasHunters,
             .subjects = hunterSubjects,
             .draw = huntsOverTimeChart,
             .write = writeHuntsOverTime},
            foodWebChartType()};
}

}  // namespace shoal::ui
