#include <cmath>

#include "ui/charts/run/chart_panel.h"
#include "ui/charts/run/paired_traces.h"
#include "ui/charts/run/traces.h"
#include "ui/document/text.h"
#include "ui/features/populations/charts.h"
#include "ui/host/feature.h"
#include "ui/widgets/zone_color.h"

namespace shoal::ui {
namespace {

template <const Measure& measure>
Traces zoneTraces(const RunData& run, const ChartRequest& request) {
    Traces traces;
    for (const Zone& zone : run.scenario().zones) {
        traces.push_back({.key = {measure, request.species, static_cast<int>(traces.size())},
                          .name = toQt(zone.name),
                          .csvName = zone.name,
                          .color = zoneColor(traces.size()),
                          .runningTotal = measure == Measure::Landings});
    }
    return traces;
}

std::vector<ChartSubject> eachSpecies(const RunData& run) {
    return speciesSubjects(run, [](const Species&) { return true; });
}

/// An edit may have ended the fishing, so the records count too.
bool hasFishery(const RunData& run) {
    return std::ranges::any_of(run.scenario().zones, [](const Zone& zone) { return !zone.fished.empty(); }) ||
           !run.shown().records.landings.empty();
}

ChartTypes zoneChartTypes() {
    const ChartType counts{.name = "zones",
                           .title = QObject::tr("Animals by zone"),
                           .label = QObject::tr("Zones"),
                           .takesLog = true,
                           .rare = true,
                           .applies = [](const RunData& run) { return !run.scenario().zones.empty(); },
                           .subjects = eachSpecies};
    const ChartType landings{.name = "landings",
                             .title = QObject::tr("Landings by zone"),
                             .label = QObject::tr("Landings"),
                             .rare = true,
                             .applies = hasFishery,
                             .subjects = [](const RunData& run) { return withAllSpecies(eachSpecies(run)); }};
    return {withCounts(counts, zoneTraces<Measure::ZoneCount>, {"species", "zone", "count"},
                       QObject::tr("Animals (count)"), QObject::tr("This scenario has no zones.")),
            withCounts(landings, zoneTraces<Measure::Landings>, {"species", "zone", "total"},
                       QObject::tr("Animals landed (total)"), QObject::tr("Nothing has been landed yet."))};
}

Trace countTrace(const RunData& run, SpeciesIndex species) {
    return {{Measure::Population, species},
            run.speciesName(species),
            speciesCell(run, species),
            run.speciesColor(species)};
}

Traces countTraces(const RunData& run) {
    Traces traces;
    for (std::size_t index = 0; index < run.scenario().species.size(); ++index) {
        traces.push_back(countTrace(run, static_cast<SpeciesIndex>(index)));
        traces.back().pane = static_cast<int>(index);
    }
    return traces;
}

Chart populationsChart(const RunData& run, const ChartRequest& request) {
    const Traces traces = countTraces(run);
    Chart chart = drawTraces(run, request, traces);
    // On one linear axis, ten dolphins are lost beside three hundred fish.
    if (traces.size() > 1 && !request.together && !request.log) {
        for (const Trace& trace : traces) chart.panes.append(trace.name);
    }
    chart.y = amountAxis(QObject::tr("Animals (count)"), request.log, true);
    for (std::size_t index = 0; !request.paper && index < run.snapshot->species.size(); ++index) {
        chart.series.at(index).reading = countText(run.snapshot->species[index].size());
    }
    return chart;
}

ChartType populationsType() {
    return {.name = "populations",
            .title = QObject::tr("Populations"),
            .label = QObject::tr("Animals"),
            .takesLog = true,
            .takesTogether = true,
            .draw = populationsChart,
            .write = [](const RunData& run, const ChartRequest& request, BranchCsv& out) {
                writeTraces(run, request, countTraces(run), {nullptr, "species", "count"}, out);
            }};
}

Traces resourceTraces(const RunData& run) {
    Traces traces;
    const auto add = [&](Measure measure, const QString& name, const char* csvName, QRgb color) {
        traces.push_back({.key = {measure},
                          .name = name,
                          .csvName = csvName,
                          .color = color,
                          .wholeNumbers = false,
                          .pane = static_cast<int>(traces.size())});
    };
    if (active(run.scenario().kelp)) add(Measure::Kelp, QObject::tr("kelp"), "kelp", kKelpColor);
    if (active(run.scenario().plankton)) {
        add(Measure::Plankton, QObject::tr("plankton"), "plankton", kPlanktonColor);
    }
    return traces;
}

Chart resourcesChart(const RunData& run, const ChartRequest& request) {
    Chart chart = drawTraces(run, request, resourceTraces(run));
    const bool kelp = active(run.scenario().kelp);
    const ChartAxis plankton = amountAxis(QObject::tr("Plankton (biomass)"), request.log, false);
    chart.y = kelp ? amountAxis(QObject::tr("Kelp (biomass)"), request.log, false) : plankton;
    if (kelp && active(run.scenario().plankton)) chart.lowerY = plankton;
    chart.emptyText = QObject::tr("This scenario has no kelp or plankton.");
    return chart;
}

ChartType resourcesType() {
    return {.name = "resources",
            .title = QObject::tr("Kelp and plankton"),
            .label = QObject::tr("Food"),
            .takesLog = true,
            .applies = [](const RunData& run) { return !resourceTraces(run).empty(); },
            .draw = resourcesChart,
            .write =
                [](const RunData& run, const ChartRequest& request, BranchCsv& out) {
                    writeTraces(run, request, resourceTraces(run), {nullptr, "resource", "amount"}, out);
                }};
}

Traces deathTraces(const RunData&, const ChartRequest& request) {
    Traces traces;
    for (int index = 0; index < std::ssize(kCauseNames); ++index) {
        const auto cause = static_cast<DeathCause>(index);
        traces.push_back({.key = {Measure::Deaths, request.species, index},
                          .name = causeText(cause),
                          .csvName = std::string(nameOf(cause)),
                          .color = causeColor(cause),
                          .runningTotal = true});
    }
    return traces;
}

std::vector<ChartSubject> everySpecies(const RunData& run) {
    return withAllSpecies(eachSpecies(run));
}

ChartType deathsType() {
    return withCounts({.name = "deaths",
                       .title = QObject::tr("Deaths by cause"),
                       .label = QObject::tr("Deaths"),
                       .subjects = everySpecies},
                      deathTraces, {"species", "cause", "total"}, QObject::tr("Deaths (total)"),
                      QObject::tr("No deaths yet."));
}

std::vector<ChartSubject> predatorsAndPrey(const RunData& run) {
    std::vector<ChartSubject> pairs;
    for (const ChartSubject& hunter :
         speciesSubjects(run, [](const Species& each) { return active(each.hunt); })) {
        const HuntParams hunt = run.scenario().species[hunter.species].hunt.value_or(HuntParams{});
        for (const std::string& name : hunt.prey) {
            if (const std::optional<SpeciesIndex> prey = run.scenario().findSpecies(name)) {
                pairs.push_back(
                    {QObject::tr("%1 against %2").arg(hunter.text, toQt(name)), hunter.species, *prey});
            }
        }
    }
    return pairs;
}

Traces phaseTraces(const RunData& run, const ChartRequest& request) {
    if (std::max(request.prey, request.species) >= run.scenario().species.size()) return {};
    return {countTrace(run, request.prey), countTrace(run, request.species)};
}

Chart phaseChart(const RunData& run, const ChartRequest& request) {
    const Traces traces = phaseTraces(run, request);
    Chart chart{.x = {.label = QObject::tr("Prey (count)"), .log = request.log, .wholeNumbers = true},
                .y = {.label = QObject::tr("Predators (count)"), .log = request.log, .wholeNumbers = true},
                .emptyText = QObject::tr("No species in this scenario hunts.")};
    if (traces.size() < 2) return chart;
    chart.x.label = QObject::tr("%1 (count)").arg(traces[0].name);
    chart.y.label = QObject::tr("%1 (count)").arg(traces[1].name);
    for (const BranchId id : run.charted) {
        ChartSeries path = pairedBranch(run, id, traces, request.columns);
        path.name = QObject::tr("path");
        path.color = traces[1].color;
        addForBranch(chart, std::move(path), run, id, request.paper);
    }
    addMoment(chart, run, traces, 0, QObject::tr("start"), kNeutralColor, Marker::Square);
    addLatestMoment(chart, run, traces, request.paper);
    addBranchKeys(chart, run, request.paper);
    return chart;
}

void writePhases(const RunData& run, const ChartRequest& request, BranchCsv& out) {
    const Traces traces = phaseTraces(run, request);
    out.header().row("time_s", "prey_species", "prey_count", "predator_species", "predator_count");
    writePairs(run, traces, out, [&](CsvWriter& csv, double prey, double predators) {
        csv.row(traces[0].csvName, std::llround(prey), traces[1].csvName, std::llround(predators));
    });
}

ChartType phaseType() {
    return {.name = "phase-plot",
            .title = QObject::tr("Predator against prey"),
            .label = QObject::tr("Phase"),
            .takesLog = true,
            .applies = [](const RunData& run) { return !predatorsAndPrey(run).empty(); },
            .subjects = predatorsAndPrey,
            .draw = phaseChart,
            .write = writePhases};
}

ChartTypes populationCharts() {
    return joined({{populationsType(), resourcesType(), deathsType(), phaseType(), traitChartType()},
                   zoneChartTypes()});
}

}  // namespace

Feature populationsFeature() {
    const auto add = [](const Host& host) {
        const QString title = QObject::tr("Populations");
        host.docks.add({new ChartPanel(host.document, title, populationCharts()),
                        "populations",
                        title,
                        QObject::tr("Head counts, food and deaths"),
                        DockKind::Chart,
                        {Workspace::Explore, Workspace::Analyze},
                        Qt::Key_7});
    };
    return {add, populationCharts()};
}

}  // namespace shoal::ui
