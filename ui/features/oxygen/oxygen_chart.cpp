#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "core/measures/distribution.h"
#include "ui/charts/run/traces.h"
#include "ui/features/oxygen/oxygen.h"

namespace shoal::ui {
namespace {

/// Past this, a creature's hunts and breaths would merge, and finding them would cost more and more.
constexpr double kLongestMarkedSpan = 1500;
constexpr double kRecentDiveSeconds = 120;
constexpr QRgb kSprintColor = 0xff2200;

constexpr Measure kAlarmLevel{"oxygen.alarm"};
constexpr int kDepthPane = 1;
/// About as many samples as one point of a median is taken from, so that its cost does not follow the run's
/// length.
constexpr std::size_t kMostPooledSamples = 2000;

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
                            measure == Measure::Depth ? point.value : 100 * point.value);
    }
    return points;
}

ChartSeries alarmLine() {
    return {.name = QObject::tr("alarm level"), .color = kNeutralColor, .dash = 1};
}

struct Quantiles {
    double median = NAN;
    Interval band{NAN, NAN};
};

/// One species over a short stretch of time.
struct Pooled {
    Quantiles oxygen{}, depth{}, alarm{};
};
using PooledSpecies = std::map<SpeciesIndex, Pooled>;
/// By branch, and first and last tick. A long run's samples lie on the disk, so a live chart reads each once.
using PooledStretches = std::map<std::tuple<BranchId, Tick, Tick>, PooledSpecies>;

Quantiles quantilesOf(std::vector<float> values) {
    const Distribution all(std::move(values));
    return {all.quantile(0.5), {all.quantile(0.1), all.quantile(0.9)}};
}

PooledSpecies poolSamples(const Table<OxygenSample>& table, Tick first, Tick last) {
    const std::size_t begin = table.lowerBound(first);
    std::size_t end = table.upperBound(last);
    if (end > begin + kMostPooledSamples) end = table.upperBound(table.at(begin + kMostPooledSamples).tick);
    std::map<SpeciesIndex, std::array<std::vector<float>, 3>> values;
    table.forBlocks(begin, end, [&](std::span<const OxygenSample> rows) {
        for (const OxygenSample& row : rows) {
            auto& [oxygen, depth, alarm] = values[row.species];
            oxygen.push_back(100 * row.oxygen);
            depth.push_back(row.depth);
            alarm.push_back(100 * row.alarm);
        }
    });
    PooledSpecies pooled;
    for (auto& [species, of] : values)
        pooled[species] = {quantilesOf(std::move(of[0])), quantilesOf(std::move(of[1])),
                           quantilesOf(std::move(of[2]))};
    return pooled;
}

/// The pooled samples of a branch along the chart's axis, by their time. Stretches that are over move from
/// `known` to `kept`.
std::map<double, PooledSpecies> poolBranch(const RunData& run, BranchId id, const Chart& chart, int points,
                                           PooledStretches& known, PooledStretches& kept) {
    const auto [from, to] = ticksOf(run, chart);
    // A power of two keeps the same stretches from one drawing to the next.
    const Tick width = run.sampleInterval * static_cast<Tick>(std::bit_ceil(static_cast<std::uint64_t>(
                                                (to - from) / run.sampleInterval / points + 1)));
    const Branch& branch = run.branch(id);
    const Tick start = id == run.charted.front() ? from : std::max(from, run.sharedUntil(id));
    std::map<double, PooledSpecies> pooled;
    for (Tick first = start - start % width; first <= std::min(to, branch.end); first += width) {
        const Tick last = std::min(first + width - 1, branch.end);
        const auto found = known.find({id, first, last});
        const PooledSpecies& stretch = pooled[run.seconds(first + last - last % run.sampleInterval) / 2] =
            found != known.end() ? std::move(found->second) : poolSamples(branch.records.oxygen, first, last);
        if (last < branch.end) kept[{id, first, last}] = stretch;
    }
    return pooled;
}

/// Empty when the species has no value at all.
ChartSeries medianLine(ChartSeries line, const std::map<double, PooledSpecies>& pooled, SpeciesIndex species,
                       Quantiles Pooled::*measure, bool banded) {
    for (const auto& [time, stretch] : pooled) {
        const Quantiles found = stretch.contains(species) ? stretch.at(species).*measure : Quantiles{};
        if (line.points.empty() && std::isnan(found.median)) continue;
        line.points.emplace_back(time, found.median);
        if (banded) line.spread.push_back(found.band);
    }
    return line;
}

void addDrownings(Chart& chart, const RunData& run, const ChartRequest& request) {
    const auto [from, to] = ticksOf(run, chart);
    const Series total = run.shown().records.series(
        {Measure::Deaths, request.species, static_cast<int>(DeathCause::Drowning)});
    ChartSeries marks{.name = QObject::tr("drowned"),
                      .kind = SeriesKind::Scatter,
                      .color = kNeutralColor,
                      .marker = Marker::Star,
                      .emphasis = Emphasis::Strong};
    for (const SeriesPoint point : total.thinned(from, to, request.columns)) {
        if (point.tick >= from && point.tick <= to) marks.points.emplace_back(run.seconds(point.tick), 0);
    }
    if (!marks.points.empty()) chart.series.push_back(std::move(marks));
}

std::vector<ChartSubject> breathingSpecies(const RunData& run) {
    return speciesSubjects(run, [](const Species& each) { return active(each.oxygen); });
}

void addMedians(Chart& chart, const RunData& run, const ChartRequest& request) {
    std::vector<ChartSubject> subjects = breathingSpecies(run);
    if (request.species != kNoSpecies) subjects = {{run.speciesName(request.species), request.species}};
    PooledStretches known;
    PooledStretches kept;
    if (auto* remembered = std::any_cast<PooledStretches>(request.memory)) known = std::move(*remembered);
    for (const BranchId id : run.charted) {
        const bool shown = id == run.charted.front();
        const auto pooled = poolBranch(run, id, chart, request.columns / 2 + 1, known, kept);
        for (const ChartSubject& subject : subjects) {
            ChartSeries line{.name = QObject::tr("%1, median").arg(subject.text),
                             .color = run.speciesColor(subject.species)};
            ChartSeries oxygen = medianLine(line, pooled, subject.species, &Pooled::oxygen, shown);
            if (oxygen.points.empty()) continue;
            addForBranch(chart, std::move(oxygen), run, id, request.paper);
            line.pane = kDepthPane;
            addForBranch(chart, medianLine(line, pooled, subject.species, &Pooled::depth, shown), run, id,
                         request.paper);
            if (!shown) continue;
            chart.series.push_back({.name = QObject::tr("middle 80%"),
                                    .kind = SeriesKind::Band,
                                    .color = subjects.size() > 1 ? QColor(kNeutralColor) : line.color});
            ChartSeries alarm = medianLine(alarmLine(), pooled, subject.species, &Pooled::alarm, false);
            if (subjects.size() > 1) {
                alarm.name = QObject::tr("%1 alarm").arg(subject.text);
                alarm.color = line.color;
            }
            if (!alarm.points.empty()) chart.series.push_back(std::move(alarm));
        }
    }
    if (request.memory != nullptr) *request.memory = std::move(kept);
    addDrownings(chart, run, request);
    chart.caption = QObject::tr(
        "Lines are medians over the living animals, and bands reach from the 10th to the 90th percentile.");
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
                   const std::vector<QPointF>& curve) {
    const auto [axisFrom, axisTo] = ticksOf(run, chart);
    const Tick from = std::max(axisFrom, breather.first - run.sampleInterval);
    const Tick to = std::min(axisTo, breather.last + run.sampleInterval);
    if (curve.empty() || run.seconds(to - from) > kLongestMarkedSpan) return;
    const auto markers = [&](const QString& name, const QColor& color, Marker marker) {
        return ChartSeries{.name = name,
                           .kind = SeriesKind::Scatter,
                           .color = color,
                           .marker = marker,
                           .emphasis = Emphasis::Strong};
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

void addCreature(Chart& chart, const RunData& run, const ChartRequest& request, const Breather& breather) {
    ChartSeries line{.name = run.creatureName(breather.species, breather.id),
                     .color = run.speciesColor(breather.species)};
    chart.title = QObject::tr("Oxygen and depth: %1").arg(line.name);
    const std::vector<QPointF> oxygen =
        addCreatureCurves(chart, run, request, breather, Measure::Oxygen, line);
    line.pane = kDepthPane;
    addCreatureCurves(chart, run, request, breather, Measure::Depth, line);
    const auto [from, to] = ticksOf(run, chart);
    ChartSeries alarm = alarmLine();
    alarm.points = breatherPoints(run, run.shown(), breather, kAlarmLevel, from, to, request.columns);
    if (!alarm.points.empty()) chart.series.push_back(std::move(alarm));
    addLifeEvents(chart, run, breather, oxygen);
    chart.emptyText = QObject::tr("%1 is not alive at this time.").arg(line.name);
}

Chart oxygenChart(const RunData& run, const ChartRequest& request) {
    Chart chart = timeChart(run, request);
    chart.y = {.label = QObject::tr("Oxygen (%)"), .min = 0, .max = 105};
    chart.lowerY = {.label = QObject::tr("Depth (m)"), .min = 0, .reversed = true};
    chart.emptyText = anySpecies(run, &Species::oxygen)
                          ? QObject::tr("No breather is alive at this time.")
                          : QObject::tr("No species in this scenario breathes air.");
    const std::optional<Breather> selected = run.breather(run.selection);
    if (selected && (request.species == kNoSpecies || request.species == selected->species)) {
        addCreature(chart, run, request, *selected);
    } else {
        addMedians(chart, run, request);
    }
    addBranchKeys(chart, run, request.paper);
    return chart;
}

}  // namespace

ChartType oxygenChartType() {
    return {.name = "oxygen",
            .formerName = "dives",
            .title = QObject::tr("Oxygen and depth"),
            .label = QObject::tr("Whole run"),
            .recentSeconds = kRecentDiveSeconds,
            .applies = [](const RunData& run) { return anySpecies(run, &Species::oxygen); },
            .subjects = [](const RunData& run) { return withAllSpecies(breathingSpecies(run)); },
            .draw = oxygenChart,
            .write = rowsOf(&Records::oxygen)};
}

}  // namespace shoal::ui
