#include <bit>
#include <map>

#include "core/scenario/schema/traits.h"
#include "ui/charts/run/traces.h"
#include "ui/document/text.h"
#include "ui/document/wording.h"
#include "ui/features/populations/charts.h"

namespace shoal::ui {
namespace {

/// Those that have traits now or had them at the start, since a live edit can end one.
std::map<std::pair<SpeciesIndex, std::string>, QString> traitNames(const RunData& run) {
    std::map<std::pair<SpeciesIndex, std::string>, QString> names;
    for (const Scenario* scenario : {run.initial.get(), &run.scenario()}) {
        for (std::size_t species = 0; species < scenario->species.size(); ++species) {
            for (const Trait& trait : traitsOf(*scenario, species)) {
                const QString unit = toQt(trait.ref.parameter->unit);
                names[{static_cast<SpeciesIndex>(species), trait.key}] =
                    Wording(*scenario, run.controls).parameter(trait.ref) +
                    (unit.isEmpty() ? unit : " (" + unit + ")");
            }
        }
    }
    return names;
}

std::vector<ChartSubject> speciesWithTraits(const RunData& run) {
    std::vector<ChartSubject> subjects;
    for (const auto& [trait, name] : traitNames(run)) {
        if (subjects.empty() || subjects.back().species != trait.first) {
            subjects.push_back({run.speciesName(trait.first), trait.first});
        }
    }
    return withAllSpecies(std::move(subjects));
}

/// About `count` evenly spaced samples, with the last. A mean over a population has no peaks to miss.
std::vector<TraitSample> spacedSamples(const RunData& run, const Table<TraitSample>& table, Tick from,
                                       Tick to, int count) {
    std::vector<TraitSample> rows;
    const std::size_t end = table.upperBound(to + run.sampleInterval - 1);
    if (end == 0) return rows;
    const Tick last = table.at(end - 1).tick;
    if (last < from) return rows;
    // A power of two keeps the same samples from one drawing to the next.
    const Tick stride = run.sampleInterval * static_cast<Tick>(std::bit_ceil(static_cast<std::uint64_t>(
                                                 (last - from) / run.sampleInterval / count + 1)));
    const auto keep = [&](const TraitSample& row) { rows.push_back(row); };
    for (Tick tick = from - from % stride; tick < last; tick += stride) table.forEach(keep, tick, tick);
    table.forEach(keep, last, last);
    return rows;
}

Chart traitsChart(const RunData& run, const ChartRequest& request) {
    Chart chart = timeChart(run, request);
    chart.y.label = QObject::tr("Mean ± SD");
    chart.emptyText = QObject::tr("No trait differs between animals in this scenario.");
    std::map<std::pair<SpeciesIndex, std::string>, ChartSeries> blank;
    for (const auto& [trait, name] : traitNames(run)) {
        if (request.species != kNoSpecies && trait.first != request.species) continue;
        blank[trait] = {.name = name,
                        .color = run.speciesColor(trait.first),
                        .pane = static_cast<int>(chart.panes.size())};
        chart.panes.append(name);
    }
    const auto [from, to] = ticksOf(run, chart);
    for (const BranchId id : run.charted) {
        auto lines = blank;
        const Tick start = id == run.charted.front() ? from : std::max(from, run.sharedUntil(id));
        for (const TraitSample& row :
             spacedSamples(run, run.branch(id).records.traits, start, to, request.columns / 2 + 1)) {
            const auto line = lines.find({row.species, row.trait});
            if (line == lines.end()) continue;
            line->second.points.emplace_back(run.seconds(row.tick), row.mean);
            line->second.spread.push_back({row.mean - row.sd, row.mean + row.sd});
        }
        for (auto& [trait, line] : lines) addForBranch(chart, std::move(line), run, id, request.paper);
    }
    addBranchKeys(chart, run, request.paper);
    return chart;
}

}  // namespace

ChartType traitChartType() {
    return {.name = "traits",
            .title = QObject::tr("Traits"),
            .label = QObject::tr("Traits"),
            .rare = true,
            .applies = [](const RunData& run) { return !traitNames(run).empty(); },
            .subjects = speciesWithTraits,
            .draw = traitsChart,
            .write = rowsOf(&Records::traits)};
}

}  // namespace shoal::ui
