#include "ui/charts/run/traces.h"

#include <cmath>
#include <limits>

#include "ui/document/text.h"

namespace shoal::ui {
namespace {

constexpr double kShortestTimeAxis = 10;

int dashOfBranch(const RunData& run, BranchId branch) {
    return static_cast<int>(std::ranges::find(run.charted, branch) - run.charted.begin());
}

/// A running total has a point only where it rises, so both ends are added.
std::vector<QPointF> runningTotalPoints(const RunData& run, const Series& series, Tick from, Tick to,
                                        int columns) {
    if (from > to || totalAt(series, to) == 0) return {};
    std::vector<QPointF> points{{run.seconds(from), totalAt(series, from)}};
    for (const SeriesPoint point : series.thinned(from, to, columns)) {
        if (point.tick > from && point.tick <= to) points.emplace_back(run.seconds(point.tick), point.value);
    }
    points.emplace_back(run.seconds(to), points.back().y());
    return points;
}

/// A sampled series, thinned, with a gap wherever samples are missing.
std::vector<QPointF> sampledPoints(const RunData& run, const Series& series, Tick from, Tick to,
                                   int columns) {
    const Tick longestStep = std::max(run.sampleInterval, 3 * (to - from) / columns + run.sampleInterval);
    std::vector<QPointF> points;
    std::optional<Tick> previous;
    for (const SeriesPoint point : series.thinned(from, to, columns)) {
        if (previous && point.tick - *previous > longestStep) {
            points.emplace_back(run.seconds(*previous + run.sampleInterval),
                                std::numeric_limits<double>::quiet_NaN());
        }
        points.emplace_back(run.seconds(point.tick), point.value);
        previous = point.tick;
    }
    return points;
}

/// Draws the gaps of sampledPoints() along 0, as well as what lies before and after them within `span`.
std::vector<QPointF> withZeroGaps(const std::vector<QPointF>& points, Interval span, double interval) {
    std::vector<QPointF> filled;
    double gap = span.low;
    const auto closeGap = [&](double until) {
        if (until > gap - interval / 2) filled.insert(filled.end(), {{gap, 0}, {until, 0}});
        gap = std::numeric_limits<double>::infinity();
    };
    for (const QPointF point : points) {
        if (std::isnan(point.y())) {
            gap = point.x();
            continue;
        }
        closeGap(point.x() - interval);
        filled.push_back(point);
    }
    if (!points.empty()) gap = points.back().x() + interval;
    closeGap(span.high);
    return filled;
}

}  // namespace

std::vector<ChartSubject> speciesSubjects(const RunData& run, bool (*wanted)(const Species&)) {
    std::vector<ChartSubject> subjects;
    for (std::size_t place = 0; place < run.scenario().species.size(); ++place) {
        const auto index = static_cast<SpeciesIndex>(place);
        if (wanted(run.scenario().species[place])) subjects.push_back({run.speciesName(index), index});
    }
    return subjects;
}

std::vector<ChartSubject> withAllSpecies(std::vector<ChartSubject> subjects) {
    if (subjects.size() < 2) return {};
    subjects.insert(subjects.begin(), {QObject::tr("all species")});
    return subjects;
}

std::string speciesCell(const RunData& run, SpeciesIndex species) {
    return run.speciesName(species).toStdString();
}

ChartAxis amountAxis(const QString& label, bool log, bool wholeNumbers) {
    return {.label = label,
            .min = log ? std::nullopt : std::optional(0.0),
            .log = log,
            .wholeNumbers = wholeNumbers};
}

Chart timeChart(const RunData& run, const ChartRequest& request) {
    const double end = run.seconds(run.end());
    const Interval time =
        request.time.value_or(Interval{0, request.paper && end > 0 ? end : std::max(end, kShortestTimeAxis)});
    return {.x = {.label = QObject::tr("Time (s)"), .min = time.low, .max = time.high},
            .marks = run.interventions(time, request.columns),
            .xIsTime = true};
}

std::pair<Tick, Tick> ticksOf(const RunData& run, const Chart& chart) {
    const double rate = run.scenario().world.steps_per_second;
    const auto limited = [](double tick) { return static_cast<Tick>(std::clamp(tick, 0.0, 1e15)); };
    return {limited(std::floor(chart.x.min.value_or(0) * rate)),
            limited(std::ceil(chart.x.max.value_or(0) * rate))};
}

double totalAt(const Series& series, Tick tick) {
    return series.at(tick).value_or(SeriesPoint{}).value;
}

Chart drawTraces(const RunData& run, const ChartRequest& request, const Traces& traces) {
    Chart chart = timeChart(run, request);
    const auto [from, to] = ticksOf(run, chart);
    for (const BranchId id : run.charted) {
        const Branch& branch = run.branch(id);
        // An overlaid branch is drawn from where it parts from the one on show.
        const Tick start = id == run.charted.front() ? from : std::max(from, run.sharedUntil(id));
        if (start > to) continue;
        for (const Trace& trace : traces) {
            const Series series = branch.records.series(trace.key);
            ChartSeries drawn{.name = trace.name, .color = trace.color, .pane = trace.pane};
            if (trace.runningTotal) {
                drawn.kind = SeriesKind::Steps;
                drawn.points =
                    runningTotalPoints(run, series, start, std::min(to, branch.end), request.columns);
                if (drawn.points.empty()) continue;
            } else {
                drawn.points = sampledPoints(run, series, start, to, request.columns);
            }
            if (trace.zeroInGaps) {
                const Tick last = std::min(to, branch.end - branch.end % run.sampleInterval);
                drawn.points = withZeroGaps(drawn.points, {run.seconds(start), run.seconds(last)},
                                            run.seconds(run.sampleInterval));
            }
            if (trace.shareOf) {
                const Series whole = branch.records.series(*trace.shareOf);
                for (QPointF& point : drawn.points)
                    point.ry() /= totalAt(whole, run.scenario().nearestTick(point.x()));
            }
            addForBranch(chart, std::move(drawn), run, id, request.paper);
        }
    }
    addBranchKeys(chart, run, request.paper);
    return chart;
}

void writeTraces(const RunData& run, const ChartRequest& request, const Traces& traces, TraceColumns columns,
                 BranchCsv& out) {
    CsvWriter& header = out.header().cell("time_s");
    if (columns.species) header.cell(columns.species);
    header.row(columns.name, columns.value);
    const std::string species = speciesCell(run, request.species);
    for (const BranchId id : run.charted) {
        const Branch& branch = run.branch(id);
        for (const Trace& trace : traces) {
            const auto write = [&](const SeriesPoint& point) {
                if (point.tick > branch.end) return;
                CsvWriter& csv = out.row(branch).cell(run.seconds(point.tick));
                if (columns.species) csv.cell(species);
                csv.cell(trace.csvName);
                // As a double, 100000 would be written 1e+05.
                trace.wholeNumbers ? csv.row(std::llround(point.value)) : csv.row(point.value);
            };
            if (trace.runningTotal) write({});
            out.forRows(branch.records.series(trace.key).points(), traces.size(), write);
        }
    }
}

ChartType withCounts(ChartType type, Traces (*traces)(const RunData&, const ChartRequest&),
                     TraceColumns columns, const QString& yLabel, const QString& emptyText) {
    type.draw = [=](const RunData& run, const ChartRequest& request) {
        Chart chart = drawTraces(run, request, traces(run, request));
        chart.y = amountAxis(yLabel, request.log, true);
        chart.emptyText = emptyText;
        return chart;
    };
    type.write = [=](const RunData& run, const ChartRequest& request, BranchCsv& out) {
        writeTraces(run, request, traces(run, request), columns, out);
    };
    return type;
}

void addForBranch(Chart& chart, ChartSeries series, const RunData& run, BranchId branch, bool paper) {
    if (run.branches.size() > 1) {
        series.dash = dashOfBranch(run, branch);
        series.note = QStringLiteral("%1 (%2)").arg(series.name, toQt(run.branch(branch).name));
        if (paper) series.name = series.note;
    }
    chart.series.push_back(std::move(series));
}

void addBranchKeys(Chart& chart, const RunData& run, bool paper) {
    if (paper || run.charted.size() < 2 || chart.series.empty()) return;
    for (const BranchId branch : run.charted) {
        chart.series.push_back({.name = toQt(run.branch(branch).name),
                                .color = kNeutralColor,
                                .dash = dashOfBranch(run, branch)});
    }
}

}  // namespace shoal::ui
