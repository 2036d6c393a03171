#include <cmath>
#include <limits>
#include <map>

#include "ui/charts/run/traces.h"
#include "ui/document/text.h"
#include "ui/features/hunts/hunts.h"

namespace shoal::ui {
namespace {

/// On screen, the rates are those of this long a time before the moment on show.
constexpr double kFoodWebSeconds = 120;
constexpr double kUnrecordedRate = std::numeric_limits<double>::quiet_NaN();

/// Who eats whom. The nodes are the species, in their order, and then the plants.
struct FoodWeb {
    Network network{};
    std::vector<std::string> csvNames{};
    /// By eater and food. Grazing is not counted, so it has none.
    std::map<std::pair<std::size_t, std::size_t>, std::optional<std::size_t>> catches{};

    explicit FoodWeb(const RunData& run) {
        const Scenario& scenario = run.scenario();
        for (std::size_t index = 0; index < scenario.species.size(); ++index) {
            const auto species = static_cast<SpeciesIndex>(index);
            network.nodes.push_back({.name = run.speciesName(species), .color = run.speciesColor(species)});
            csvNames.push_back(scenario.species[index].name);
            const std::optional<HuntParams>& hunt = scenario.species[index].hunt;
            if (!active(hunt) || !hunt->lethal) continue;
            for (const std::string& name : hunt->prey) {
                if (const std::optional<SpeciesIndex> prey = scenario.findSpecies(name))
                    catches[{index, *prey}] = 0;
            }
        }
        if (active(scenario.plankton))
            addPlant(scenario, "plankton", QObject::tr("plankton"), kPlanktonColor);
        if (active(scenario.kelp)) addPlant(scenario, "kelp", QObject::tr("kelp"), kKelpColor);
    }

    void addPlant(const Scenario& scenario, const std::string& key, const QString& name, QRgb color) {
        for (std::size_t index = 0; index < scenario.species.size(); ++index) {
            const std::optional<LifeParams>& life = scenario.species[index].life;
            if (active(life) && std::ranges::count(life->diet, key) > 0) {
                catches[{index, network.nodes.size()}] = std::nullopt;
            }
        }
        network.nodes.push_back({.name = name, .color = color});
        csvNames.push_back(key);
    }

    void count(const HuntRecord& hunt) {
        if (hunt.outcome != HuntOutcome::Caught) return;
        std::optional<std::size_t>& caught = catches[{hunt.hunterSpecies, hunt.preySpecies}];
        caught = caught.value_or(0) + 1;
    }

    /// Puts a species one column after the last of its foods. A circle of eaters is cut where it closes.
    int placeSpecies(std::size_t species, std::vector<bool>& placed) {
        int& column = network.nodes[species].column;
        if (species >= placed.size() || placed[species]) return column;
        placed[species] = true;
        int last = 0;
        for (const auto& [pair, caught] : catches) {
            if (pair.first == species) last = std::max(last, placeSpecies(pair.second, placed));
        }
        return column = last + 1;
    }
};

double catchesPerMinute(std::optional<std::size_t> catches, double seconds) {
    if (!catches) return kUnrecordedRate;
    return seconds > 0 ? 60 * static_cast<double>(*catches) / seconds : 0;
}

Chart foodWebChart(const RunData& run, const ChartRequest& request) {
    const Records& records = run.shown().records;
    const Tick to = request.paper ? run.shown().end : run.snapshot->tick;
    const Tick from = request.paper ? 0 : std::max<Tick>(0, to - run.scenario().nearestTick(kFoodWebSeconds));
    FoodWeb web(run);
    records.hunts.forEach([&](const HuntRecord& hunt) { web.count(hunt); }, from + 1, to);
    Network& network = web.network;
    std::vector<bool> placed(run.scenario().species.size());
    for (std::size_t node = 0; node < network.nodes.size(); ++node) {
        web.placeSpecies(node, placed);
        const SeriesKey key =
            node < placed.size()
                ? SeriesKey{Measure::Population, node}
                : SeriesKey{web.csvNames[node] == "kelp" ? Measure::Kelp : Measure::Plankton};
        const bool live = !request.paper && node < run.snapshot->species.size();
        network.nodes[node].reading =
            countText(live ? run.snapshot->species[node].size()
                           : static_cast<std::size_t>(std::round(totalAt(records.series(key), to))));
    }
    bool grazing = false;
    for (const auto& [pair, caught] : web.catches) {
        const double rate = catchesPerMinute(caught, run.seconds(to - from));
        grazing |= !caught;
        network.arrows.push_back(
            {pair.second, pair.first, rate,
             caught ? QObject::tr("%1/min").arg(rate, 0, 'f', rate < 9.95 && rate > 0 ? 1 : 0) : QString()});
    }
    network.caption = QObject::tr("Catches from %1 to %2.")
                          .arg(clockTickText(run.seconds(from), 1), clockTickText(run.seconds(to), 1));
    if (grazing) network.caption += u' ' + QObject::tr("Dashed: grazing.");
    if (network.arrows.empty()) network.caption = QObject::tr("Nothing is eaten in this scenario.");
    return {.network = std::move(network)};
}

void writeFoodWeb(const RunData& run, const ChartRequest&, BranchCsv& out) {
    out.header().row("time_s", "eater", "food", "catches", "catches_per_min");
    for (const BranchId id : run.charted) {
        const Branch& branch = run.branch(id);
        const double seconds = run.seconds(branch.end);
        FoodWeb web(run);
        out.forRows(branch.records.hunts, 1, [&](const HuntRecord& hunt) { web.count(hunt); });
        for (const auto& [pair, caught] : web.catches) {
            CsvWriter& csv =
                out.row(branch).cell(seconds).cell(web.csvNames[pair.first]).cell(web.csvNames[pair.second]);
            (caught ? csv.cell(*caught) : csv.emptyCell()).row(catchesPerMinute(caught, seconds));
        }
    }
}

}  // namespace

ChartType foodWebChartType() {
    return {.name = "food-web",
            .title = QObject::tr("Food web"),
            .label = QObject::tr("Food web"),
            .applies = [](const RunData& run) { return !FoodWeb(run).catches.empty(); },
            .draw = foodWebChart,
            .write = writeFoodWeb};
}

}  // namespace shoal::ui
