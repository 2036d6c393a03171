#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "ui/charts/run/traces.h"
#include "ui/features/oxygen/oxygen.h"

namespace shoal::ui {
namespace {

/// Past these, single curves would merge into a blur, and each species is drawn as the band that they fill.
constexpr double kLongestSpanOfCurves = 600;
constexpr std::size_t kMostCurves = 60;
/// More would hide the story of the selected one, which is then drawn alone.
constexpr std::size_t kMostCurvesBehindSelection = 30;
/// Past this, a creature's hunts and breaths would merge, and finding them would cost more and more.
constexpr double kLongestMarkedSpan = 1500;
constexpr double kRecentDiveSeconds = 120;
constexpr QRgb kDepthColor = 0x0072b2;
constexpr QRgb kSprintColor = 0xff2200;

ChartAxis depthAxis(std::optional<double> top = std::nullopt) {
    return {.label = QObject::tr("Depth (m)"), .min = top, .reversed = true};
}

ChartAxis oxygenAxis() {
    return {.label = QObject::tr("Oxygen (%)"), .min = 0, .max = 105};
}

/// Only the columns that the creature's life covers are asked for, so that many lives cost as much as one.
std::vector<QPointF> breatherPoints(const RunData& run, const Branch& branch, const Breather& breather,
                                    Measure measure, Tick from, Tick to, int columns) {
    const Tick first = std::max(from, breather.first);
    const Tick last = std::min(to, breather.last);
    if (first > last) return {};
    const auto share = static_cast<int>(columns * (last - first) / std::max<Tick>(1, to - from));
    std::vector<QPointF> points;
    for (const SeriesPoint point :
         branch.records.series({measure, breather.id}).thinned(first, last, share + 1)) {
        points.emplace_back(run.seconds(point.tick),
                            measure == Measure::Oxygen ? 100 * point.value : point.value);
    }
    return points;
}

constexpr Interval kNoRange{std::numeric_limits<double>::quiet_NaN(),
                            std::numeric_limits<double>::quiet_NaN()};

void widenBand(std::vector<Interval>& band, std::size_t column, Interval by) {
    if (column >= band.size()) band.resize(column + 1, kNoRange);
    band[column] = {std::fmin(band[column].low, by.low), std::fmax(band[column].high, by.high)};
}

/// Joins pairs of columns until each has this width. Any other change starts afresh.
void regroupLives(EndedLives& lives, Tick columnTicks) {
    for (; lives.columnTicks > 0 && lives.columnTicks < columnTicks; lives.columnTicks *= 2) {
        for (auto& [species, band] : lives.bands) {
            std::vector<Interval> joined;
            for (std::size_t column = 0; column < band.size(); ++column)
                widenBand(joined, column / 2, band[column]);
            band = std::move(joined);
        }
    }
    if (lives.columnTicks != columnTicks) lives = {.columnTicks = columnTicks};
}

void addOxygenBands(Chart& chart, const RunData& run, const std::vector<Breather>& breathers, int mostColumns,
                    EndedLives& lives) {
    const std::pair<Tick, Tick> ticks = ticksOf(run, chart);
    const Tick from = ticks.first;
    const Tick to = ticks.second;
    const auto samples = static_cast<std::uint64_t>((to - from) / run.sampleInterval / mostColumns + 1);
    const Tick width = run.sampleInterval * static_cast<Tick>(std::bit_ceil(samples));
    regroupLives(lives, width);
    const auto addLives = [&](std::map<SpeciesIndex, std::vector<Interval>>& into, Tick lastFrom,
                              Tick lastBefore) {
        for (const Breather& breather : breathers) {
            if (breather.last < lastFrom || breather.last >= lastBefore) continue;
            // Twice the columns, so that none is missed between two unaligned buckets.
            const auto columns = static_cast<int>(2 * (to - from) / width + 2);
            for (const QPointF point :
                 breatherPoints(run, run.shown(), breather, Measure::Oxygen, from, to, columns)) {
                const Tick tick = run.scenario().nearestTick(point.x());
                if (tick < from || tick > to) continue;
                widenBand(into[breather.species], static_cast<std::size_t>((tick - from) / width),
                          {point.y(), point.y()});
            }
        }
    };
    const Tick living = std::max(lives.before, run.shown().end - run.sampleInterval);
    addLives(lives.bands, std::exchange(lives.before, living), living);
    std::map<SpeciesIndex, std::vector<Interval>> bands = lives.bands;
    addLives(bands, living, kLastTick);

    for (auto& [species, band] : bands) {
        ChartSeries series{.name = QObject::tr("%1, lowest to highest").arg(run.speciesName(species)),
                           .kind = SeriesKind::Band,
                           .color = run.speciesColor(species)};
        for (const Interval range : band) {
            const Tick middle = from + width * std::ssize(series.points) + (width - run.sampleInterval) / 2;
            series.points.emplace_back(run.seconds(std::min(middle, to)), range.low);
        }
        series.spread = std::move(band);
        chart.series.push_back(std::move(series));
    }
}

double valueOnCurve(const std::vector<QPointF>& curve, double time) {
    const auto after = std::ranges::lower_bound(curve, time, {}, [](QPointF point) { return point.x(); });
    if (after == curve.end()) return curve.back().y();
    if (after == curve.begin()) return after->y();
    const QPointF before = *(after - 1);
    return std::lerp(before.y(), after->y(), (time - before.x()) / (after->x() - before.x()));
}

/// Shades a creature's hunts and sprints, and marks its strikes, catches, alarms and breaths on its oxygen
/// curve.
void addLifeEvents(Chart& chart, const RunData& run, const Breather& breather,
                   const std::vector<QPointF>& curve, bool onRightAxis) {
    const auto [axisFrom, axisTo] = ticksOf(run, chart);
    const Tick from = std::max(axisFrom, breather.first - run.sampleInterval);
    const Tick to = std::min(axisTo, breather.last + run.sampleInterval);
    if (curve.empty() || run.seconds(to - from) > kLongestMarkedSpan) return;
    const auto markers = [&](const QString& name, const QColor& color, Marker marker) {
        return ChartSeries{.name = name,
                           .kind = SeriesKind::Scatter,
                           .color = color,
                           .marker = marker,
                           .emphasis = Emphasis::Strong,
                           .rightAxis = onRightAxis};
    };
    ChartSpans hunts{QObject::tr("hunt"), kHuntColor};
    ChartSpans sprints{QObject::tr("sprint"), kSprintColor};
    ChartSeries strikes = markers(QObject::tr("strike"), kHuntColor, Marker::Square);
    strikes.emphasis = Emphasis::Normal;
    ChartSeries catches = markers(QObject::tr("catch"), outcomeColor(HuntOutcome::Caught), Marker::Diamond);
    ChartSeries alarms = markers(QObject::tr("alarm"), outcomeColor(HuntOutcome::OutOfAir), Marker::Triangle);
    ChartSeries breaths = markers(QObject::tr("breath"), kBreathColor, Marker::Circle);
    ChartSeries death = markers(QObject::tr("death"), kNeutralColor, Marker::Star);

    // Hunts are filed by their end, which may lie beyond the axis.
    const std::optional<HuntParams>& params = run.scenario().species[breather.species].hunt;
    const Tick overrun =
        params ? run.scenario().nearestTick(std::min(params->duration, kLongestMarkedSpan)) : 0;
    run.shown().records.hunts.forEach(
        [&](const HuntRecord& hunt) {
            if (hunt.hunter != breather.id || hunt.start > to) return;
            hunts.spans.push_back({run.seconds(hunt.start), run.seconds(hunt.tick)});
            if (hunt.outcome == HuntOutcome::Caught)
                catches.points.emplace_back(run.seconds(hunt.tick), 100 * hunt.oxygenEnd);
        },
        from, to + overrun);
    const Snapshot& now = *run.snapshot;
    for (const ActiveHunt& hunt : now.hunts) {
        const bool listed = !hunts.spans.empty() && hunts.spans.back().high > run.seconds(hunt.start);
        if (now.species[hunt.hunter.species].id[hunt.hunter.row] == breather.id && !listed) {
            hunts.spans.push_back({run.seconds(hunt.start), run.seconds(run.shown().end)});
        }
    }
    run.shown().records.sprints.forEach(
        [&](const SprintRecord& sprint) {
            // It began with the step that it is stamped with.
            const double start = run.seconds(sprint.tick - 1);
            if (sprint.id == breather.id) sprints.spans.push_back({start, start + sprint.seconds});
        },
        from, to);
    run.shown().records.strikes.forEach(
        [&](const StrikeRecord& strike) {
            const double time = run.seconds(strike.tick);
            if (strike.id == breather.id) strikes.points.emplace_back(time, valueOnCurve(curve, time));
        },
        from, to);
    run.shown().records.events.forEach(
        [&](const EventRecord& event) {
            if (event.id != breather.id) return;
            const QPointF point(run.seconds(event.tick), valueOnCurve(curve, run.seconds(event.tick)));
            if (event.kind == EventKind::Alarm) alarms.points.push_back(point);
            if (event.kind == EventKind::Breath) breaths.points.push_back(point);
            if (event.kind == EventKind::Death) {
                death.points.push_back(point);
                death.note = causeText(event.cause);
            }
        },
        from, to);
    for (ChartSpans* group : {&hunts, &sprints}) {
        if (!group->spans.empty()) chart.spans.push_back(std::move(*group));
    }
    for (ChartSeries* series : {&strikes, &catches, &breaths, &alarms, &death}) {
        if (!series->points.empty()) chart.series.push_back(std::move(*series));
    }
}

/// Adds a measure of the creature for each charted branch, and returns its points in the one on show.
std::vector<QPointF> addCreatureCurves(Chart& chart, const RunData& run, const ChartRequest& request,
                                       Breather breather, Measure measure, ChartSeries series) {
    const auto [from, to] = ticksOf(run, chart);
    std::vector<QPointF> shown =
        breatherPoints(run, run.shown(), breather, measure, from, to, request.columns);
    series.points = shown;
    addForBranch(chart, series, run, run.charted.front(), request.paper);
    series.emphasis = Emphasis::Normal;
    breather.last = kLastTick;
    for (const BranchId id : std::span(run.charted).subspan(1)) {
        // After two branches part, they give the same ids to different newborns.
        if (breather.first > run.sharedUntil(id)) continue;
        series.points = breatherPoints(run, run.branch(id), breather, measure,
                                       std::max(from, run.sharedUntil(id)), to, request.columns);
        addForBranch(chart, series, run, id, request.paper);
    }
    return shown;
}

Chart oxygenChart(const RunData& run, const ChartRequest& request) {
    Chart chart = timeChart(run, request);
    chart.y = oxygenAxis();
    const std::optional<Breather> selected = run.breather(run.selection);
    std::set<double> alarms;
    bool anyBreathes = false;
    for (const Species& species : run.scenario().species) {
        if (!active(species.oxygen)) continue;
        anyBreathes = true;
        // A policy has no alarm.
        if (!species.followsPolicy() && (!selected || &species == &run.scenario().species[selected->species]))
            alarms.insert(100 * species.oxygen->urgent);
    }
    for (const double level : alarms) chart.levels.push_back({level, QObject::tr("alarm at %1%").arg(level)});
    chart.emptyText = anyBreathes ? QObject::tr("No breather is alive at this time.")
                                  : QObject::tr("No species in this scenario breathes air.");

    const auto [from, to] = ticksOf(run, chart);
    std::vector<Breather> breathers = run.shown().records.breathers(from, to);
    if (selected && breathers.size() > kMostCurvesBehindSelection &&
        run.seconds(to - from) <= kLongestSpanOfCurves) {
        breathers.clear();
    }
    if (run.seconds(to - from) > kLongestSpanOfCurves || breathers.size() > kMostCurves) {
        EndedLives unkept;
        addOxygenBands(chart, run, breathers, request.columns / 2 + 1,
                       request.endedLives && !request.time ? *request.endedLives : unkept);
    } else {
        for (const Breather& breather : breathers) {
            if (breather.id == run.selection) continue;
            chart.series.push_back({.name = run.speciesName(breather.species),
                                    .color = run.speciesColor(breather.species),
                                    .points = breatherPoints(run, run.shown(), breather, Measure::Oxygen,
                                                             from, to, request.columns),
                                    .emphasis = Emphasis::Faint,
                                    .note = run.creatureName(breather.species, breather.id),
                                    .tag = breather.id});
        }
    }
    if (selected) {
        chart.rightY = depthAxis(0);
        addCreatureCurves(chart, run, request, *selected, Measure::Depth,
                          {.name = QObject::tr("depth"), .color = kDepthColor, .rightAxis = true});
        const std::vector<QPointF> curve =
            addCreatureCurves(chart, run, request, *selected, Measure::Oxygen,
                              {.name = run.creatureName(selected->species, selected->id),
                               .color = run.speciesColor(selected->species),
                               .emphasis = Emphasis::Strong});
        addLifeEvents(chart, run, *selected, curve, false);
        addBranchKeys(chart, run, request.paper);
    }
    return chart;
}

Chart divesChart(const RunData& run, const ChartRequest& request) {
    const std::optional<Breather> selected = run.breather(run.selection);
    ChartRequest lifelong = request;
    if (selected && !request.time) {
        const double born = run.seconds(selected->first);
        lifelong.time = Interval{born, std::max(born + 10, run.seconds(selected->last))};
    }
    Chart chart = timeChart(run, lifelong);
    chart.y = depthAxis();
    chart.rightY = oxygenAxis();
    chart.emptyText = QObject::tr("Select an animal that breathes air.");
    if (!selected) return chart;
    chart.title = QObject::tr("Depth and oxygen: %1").arg(run.creatureName(selected->species, selected->id));
    chart.levels.push_back({0, {}});  // the surface
    addCreatureCurves(chart, run, request, *selected, Measure::Depth,
                      {.name = QObject::tr("depth"), .color = kDepthColor});
    const std::vector<QPointF> oxygen = addCreatureCurves(
        chart, run, request, *selected, Measure::Oxygen,
        {.name = QObject::tr("oxygen"), .color = run.speciesColor(selected->species), .rightAxis = true});
    addLifeEvents(chart, run, *selected, oxygen, true);
    addBranchKeys(chart, run, request.paper);
    return chart;
}

}  // namespace

ChartType oxygenChartType() {
    return {.name = "oxygen",
            .title = QObject::tr("Oxygen"),
            .label = QObject::tr("Whole run"),
            .recentSeconds = kRecentDiveSeconds,
            .applies = [](const RunData& run) { return anySpecies(run, &Species::oxygen); },
            .draw = oxygenChart,
            .write = rowsOf(&Records::oxygen)};
}

ChartType divesChartType() {
    return {.name = "dives",
            .fileName = "depth-and-oxygen",
            .title = QObject::tr("Depth and oxygen"),
            .label = QObject::tr("Life"),
            .recentSeconds = kRecentDiveSeconds,
            .ofSelection = true,
            .applies = [](const RunData& run) { return run.breather(run.selection).has_value(); },
            .draw = divesChart,
            .write = rowsOf(&Records::oxygen, &OxygenSample::id)};
}

}  // namespace shoal::ui
