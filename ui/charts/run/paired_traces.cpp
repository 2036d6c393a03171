#include "ui/charts/run/paired_traces.h"

#include <bit>
#include <set>

namespace shoal::ui {

ChartSeries pairedSeries(const RunData& run, const Series& x, const Series& y, Tick from, Tick to,
                         int count) {
    std::set<Tick> ticks;
    for (const Series* series : {&x, &y}) {
        for (const SeriesPoint point : series->thinned(from, to, count / 16 + 1)) {
            if (point.tick >= from && point.tick <= to) ticks.insert(point.tick);
        }
    }
    const std::size_t begin = x.points().lowerBound(from);
    const std::size_t end = std::max(begin, x.points().upperBound(to));
    // A power of two keeps the same samples from one drawing to the next.
    const std::size_t stride = std::bit_ceil((end - begin) / static_cast<std::size_t>(count) + 1);
    for (std::size_t index = begin; index < end; index += stride) ticks.insert(x.points().at(index).tick);

    ChartSeries paired;
    for (const Tick tick : ticks) {
        const std::optional<SeriesPoint> across = x.at(tick);
        const std::optional<SeriesPoint> up = y.at(tick);
        if (!across || !up) continue;
        paired.points.emplace_back(across->value, up->value);
        paired.times.push_back(run.seconds(tick));
    }
    return paired;
}

void addMoment(Chart& chart, const RunData& run, const Traces& traces, Tick tick, const QString& name,
               const QColor& color, Marker marker) {
    const Records& records = run.shown().records;
    const std::optional<SeriesPoint> x = records.series(traces[0].key).at(tick);
    const std::optional<SeriesPoint> y = records.series(traces[1].key).at(tick);
    if (!x || !y || tick - x->tick >= run.sampleInterval) return;
    chart.series.push_back({.name = name,
                            .kind = SeriesKind::Scatter,
                            .color = color,
                            .points = {{x->value, y->value}},
                            .marker = marker,
                            .emphasis = Emphasis::Strong,
                            .times = {run.seconds(x->tick)}});
}

void addLatestMoment(Chart& chart, const RunData& run, const Traces& traces, bool paper) {
    addMoment(chart, run, traces, paper ? run.shown().end : run.snapshot->tick,
              paper ? QObject::tr("end") : QObject::tr("now"), outcomeColor(HuntOutcome::OutOfAir),
              Marker::Circle);
}

ChartSeries pairedBranch(const RunData& run, BranchId id, const Traces& traces, int count) {
    const Branch& branch = run.branch(id);
    const Tick from = id == run.charted.front() ? 0 : run.sharedUntil(id) - run.sampleInterval + 1;
    return pairedSeries(run, branch.records.series(traces[0].key), branch.records.series(traces[1].key),
                        std::max<Tick>(0, from), branch.end, count);
}

void writePairs(const RunData& run, const Traces& traces, BranchCsv& out,
                const std::function<void(CsvWriter&, double, double)>& finish) {
    if (traces.size() < 2) return;
    for (const BranchId id : run.charted) {
        const Branch& branch = run.branch(id);
        const Series second = branch.records.series(traces[1].key);
        out.forRows(branch.records.series(traces[0].key).points(), 1, [&](const SeriesPoint& point) {
            const std::optional<SeriesPoint> other = second.at(point.tick);
            if (point.tick > branch.end || !other) return;
            finish(out.row(branch).cell(run.seconds(point.tick)), point.value, other->value);
        });
    }
}

}  // namespace shoal::ui
