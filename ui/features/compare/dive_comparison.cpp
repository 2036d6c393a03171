#include "ui/features/compare/dive_comparison.h"

#include <map>

#include "ui/charts/run/chart_type.h"

namespace shoal::ui {
namespace {

constexpr double kComparedDiveSeconds = 3600;
constexpr std::size_t kMostDivesDrawn = 5000;

ChartSeries diveCloud(const QString& name, const QColor& color, const std::vector<QPointF>& dives) {
    ChartSeries series{.name = name, .kind = SeriesKind::Scatter, .color = color};
    const std::size_t stride = (dives.size() + kMostDivesDrawn - 1) / kMostDivesDrawn;
    for (std::size_t index = 0; index < dives.size(); index += stride) series.points.push_back(dives[index]);
    QPointF mean;
    for (const QPointF dive : dives) mean += dive / static_cast<double>(dives.size());
    series.reading = dives.empty() ? QObject::tr("no dives")
                                   : QObject::tr("%1 dives, mean %2 s and %3 m")
                                         .arg(dives.size())
                                         .arg(mean.x(), 0, 'f', 0)
                                         .arg(mean.y(), 0, 'f', 1);
    return series;
}

}  // namespace

Chart diveComparison(const Diver& diver, const RunData* run) {
    Chart chart{.title = QObject::tr("Dives deeper than %1 m").arg(diver.rule.threshold),
                .x = {QObject::tr("Duration (s)"), 0},
                .y = {.label = QObject::tr("Greatest depth (m)"), .min = 0, .reversed = true},
                .emptyText = QObject::tr("No dive is deeper than %1 m.").arg(diver.rule.threshold)};
    std::vector<QPointF> real;
    real.reserve(diver.log.dives.size());
    for (const LoggedDive& dive : diver.log.dives) real.emplace_back(dive.end - dive.start, dive.maxDepth);
    chart.series.push_back(diveCloud(diver.name, kNeutralColor, real));
    chart.series.back().marker = Marker::Diamond;
    if (run == nullptr) return chart;

    std::map<SpeciesIndex, std::vector<QPointF>> simulated;
    const Tick end = run->shown().end;
    run->shown().records.dives.forEach(
        [&](const DiveRecord& dive) {
            if (dive.maxDepth > diver.rule.threshold)
                simulated[dive.species].emplace_back(run->seconds(dive.tick - dive.start), dive.maxDepth);
        },
        std::max<Tick>(0, end - run->scenario().nearestTick(kComparedDiveSeconds)), end);
    for (const auto& [species, dives] : simulated)
        chart.series.push_back(diveCloud(run->speciesName(species), run->speciesColor(species), dives));
    return chart;
}

}  // namespace shoal::ui
