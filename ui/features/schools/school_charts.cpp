#include <cmath>

#include "core/records/series_index.h"
#include "ui/charts/run/chart_panel.h"
#include "ui/charts/run/paired_traces.h"
#include "ui/host/feature.h"

namespace shoal::ui {
namespace {

/// After Tunstrøm et al. (2013), a school is polarized, milling or a swarm where each measure is past these.
constexpr double kLowOrder = 0.35;
constexpr double kHighOrder = 0.65;
constexpr double kSchoolTrailSeconds = 20;

bool hasSchoolingSpecies(const RunData& run) {
    return anySpecies(run, &Species::flock);
}

/// The most numerous first: its schools are the ones that catch the eye.
std::vector<ChartSubject> schoolingSubjects(const RunData& run) {
    std::vector<ChartSubject> subjects =
        speciesSubjects(run, [](const Species& each) { return active(each.flock); });
    std::ranges::stable_sort(subjects, std::greater{}, [&](const ChartSubject& subject) {
        return run.scenario().species[subject.species].count;
    });
    return subjects;
}

/// The number of schools, then the largest and the mean size.
Traces sizeTraces(const RunData& run, const ChartRequest& request) {
    if (request.species == kNoSpecies) return {};
    const Measure schools{schemaOf<SchoolSample>().name};
    return {{.key = {schools, request.species, kRankedRows},
             .name = QObject::tr("Number of schools"),
             .color = run.speciesColor(request.species),
             .zeroInGaps = true},
            {.key = {Measure::SchoolSize, request.species},
             .name = QObject::tr("largest"),
             .color = 0x5544bb,
             .pane = 1},
            {.key = {schools, request.species, kMeanRank},
             .name = QObject::tr("mean"),
             .color = 0xcc6677,
             .pane = 1}};
}

Chart schoolSizesChart(const RunData& run, const ChartRequest& request) {
    const Traces traces = sizeTraces(run, request);
    Chart chart = drawTraces(run, request, traces);
    chart.y = amountAxis(QObject::tr("Count"), false, true);
    chart.emptyText = QObject::tr("No species in this scenario schools.");
    if (!traces.empty()) chart.panes = {traces.front().name, QObject::tr("Animals in a school")};
    return chart;
}

void writeSchoolSizes(const RunData& run, const ChartRequest& request, BranchCsv& out) {
    out.header().row("time_s", "species", "schools", "largest_size", "mean_size");
    const Traces traces = sizeTraces(run, request);
    if (traces.empty()) return;
    const std::string species = speciesCell(run, request.species);
    for (const BranchId id : run.charted) {
        const Branch& branch = run.branch(id);
        std::vector<Series> series;
        for (const Trace& trace : traces) series.push_back(branch.records.series(trace.key));
        // The head count has every sample, even one without a school.
        out.forRows(branch.records.series({Measure::Population, request.species}).points(), 1,
                    [&](const SeriesPoint& sample) {
                        if (sample.tick > branch.end) return;
                        CsvWriter& csv = out.row(branch).cell(run.seconds(sample.tick)).cell(species);
                        const SeriesPoint count = series[0].at(sample.tick).value_or(SeriesPoint{.tick = -1});
                        if (count.tick != sample.tick) return csv.row(0, "", "");
                        csv.row(std::llround(count.value), std::llround(totalAt(series[1], sample.tick)),
                                totalAt(series[2], sample.tick));
                    });
    }
}

Traces orderTraces(const ChartRequest& request) {
    if (request.species == kNoSpecies) return {};
    return {{{Measure::Polarization, request.species}, QObject::tr("polarization"), "polarization", 0x5544bb},
            {{Measure::Milling, request.species}, QObject::tr("milling"), "milling", 0xcc6677}};
}

Chart schoolOrderChart(const RunData& run, const ChartRequest& request) {
    Traces traces = orderTraces(request);
    // Three passing strangers are a school too, and this tells them from a real one.
    if (!traces.empty()) {
        traces.push_back({.key = {Measure::SchoolSize, request.species},
                          .name = QObject::tr("share of the species"),
                          .color = kNeutralColor,
                          .shareOf = SeriesKey{Measure::Population, request.species}});
    }
    Chart chart = drawTraces(run, request, traces);
    chart.y = {.label = QObject::tr("Order (0 to 1)"), .min = 0, .max = 1.03};
    chart.emptyText = QObject::tr("No school has formed.");
    return chart;
}

Chart schoolStatesChart(const RunData& run, const ChartRequest& request) {
    const Traces traces = orderTraces(request);
    const Interval low{0, kLowOrder};
    const Interval high{kHighOrder, 1};
    Chart chart{.x = {.label = QObject::tr("Polarization (0 to 1)"), .min = 0, .max = 1.01},
                .y = {.label = QObject::tr("Milling (0 to 1)"), .min = 0, .max = 1.03},
                .emptyText = QObject::tr("No school has formed.")};
    if (traces.size() < 2) return chart;
    for (const BranchId id : run.charted) {
        ChartSeries samples = pairedBranch(run, id, traces, request.columns);
        if (samples.points.empty()) continue;
        const bool shown = id == run.charted.front();
        samples.name = run.speciesName(request.species);
        samples.kind = SeriesKind::Scatter;
        samples.color = shown ? run.speciesColor(request.species) : QColor(kNeutralColor);
        samples.marker = static_cast<Marker>(chart.series.size() % kSeriesMarkers);
        samples.emphasis = Emphasis::Faint;
        addForBranch(chart, std::move(samples), run, id, true);
    }
    if (chart.series.empty()) return chart;
    chart.regions = {{high, low, QObject::tr("polarized")},
                     {low, high, QObject::tr("milling")},
                     {low, low, QObject::tr("swarm")},
                     {{kLowOrder, 1}, {kLowOrder, 1}, QObject::tr("in transition"), false}};
    if (!request.paper) {
        const Records& records = run.shown().records;
        const Tick now = run.snapshot->tick;
        ChartSeries trail =
            pairedSeries(run, records.series(traces[0].key), records.series(traces[1].key),
                         std::max<Tick>(0, now - run.scenario().nearestTick(kSchoolTrailSeconds)), now, 60);
        trail.name = QObject::tr("last %1 s").arg(kSchoolTrailSeconds);
        trail.color = run.speciesColor(request.species);
        chart.series.push_back(std::move(trail));
    }
    addLatestMoment(chart, run, traces, request.paper);
    return chart;
}

void writeSchoolOrder(const RunData& run, const ChartRequest& request, BranchCsv& out) {
    const std::string species = speciesCell(run, request.species);
    out.header().row("time_s", "species", "polarization", "milling", "share");
    if (request.species == kNoSpecies) return;
    for (const BranchId id : run.charted) {
        const Branch& branch = run.branch(id);
        const auto seriesOf = [&](Measure measure) {
            return branch.records.series({measure, request.species});
        };
        const Series milling = seriesOf(Measure::Milling);
        const Series size = seriesOf(Measure::SchoolSize);
        const Series heads = seriesOf(Measure::Population);
        out.forRows(seriesOf(Measure::Polarization).points(), 1, [&](const SeriesPoint& point) {
            if (point.tick > branch.end) return;
            out.row(branch).row(run.seconds(point.tick), species, static_cast<float>(point.value),
                                static_cast<float>(totalAt(milling, point.tick)),
                                static_cast<float>(totalAt(size, point.tick) / totalAt(heads, point.tick)));
        });
    }
}

ChartTypes schoolCharts() {
    return {{.name = "school-sizes",
             .title = QObject::tr("Number and size of schools"),
             .label = QObject::tr("Sizes"),
             .applies = hasSchoolingSpecies,
             .subjects = schoolingSubjects,
             .draw = schoolSizesChart,
             .write = writeSchoolSizes},
            {.name = "schools",
             .title = QObject::tr("Order of the largest school"),
             .label = QObject::tr("Order"),
             .applies = hasSchoolingSpecies,
             .subjects = schoolingSubjects,
             .draw = schoolOrderChart,
             .write = writeSchoolOrder},
            {.name = "school-states",
             .title = QObject::tr("State of the largest school"),
             .label = QObject::tr("States"),
             .applies = hasSchoolingSpecies,
             .subjects = schoolingSubjects,
             .draw = schoolStatesChart,
             .write = writeSchoolOrder}};
}

}  // namespace

Feature schoolsFeature() {
    const auto add = [](const Host& host) {
        const QString title = QObject::tr("Schools");
        host.docks.add({new ChartPanel(host.document, title, schoolCharts()),
                        "schools",
                        title,
                        QObject::tr("The size and order of schools"),
                        DockKind::Chart,
                        {Workspace::Analyze},
                        Qt::Key_9});
    };
    return {add, schoolCharts()};
}

}  // namespace shoal::ui
