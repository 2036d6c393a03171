#include "ui/charts/run/traces.h"
#include "ui/document/text.h"
#include "ui/widgets/zone_color.h"

namespace shoal::ui {
namespace {

Traces zoneTraces(const RunData& run, const ChartRequest& request, Measure measure) {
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

ChartType zoneCountsType() {
    return {.name = "zones",
            .title = QObject::tr("Animals by zone"),
            .label = QObject::tr("Zones"),
            .takesLog = true,
            .rare = true,
            .applies = [](const RunData& run) { return !run.scenario().zones.empty(); },
            .subjects =
                [](const RunData& run) { return speciesSubjects(run, [](const Species&) { return true; }); },
            .draw =
                [](const RunData& run, const ChartRequest& request) {
                    Chart chart = drawTraces(run, request, zoneTraces(run, request, Measure::ZoneCount));
                    chart.y = amountAxis(QObject::tr("Animals (count)"), request.log, true);
                    chart.emptyText = QObject::tr("This scenario has no zones.");
                    return chart;
                },
            .write =
                [](const RunData& run, const ChartRequest& request, BranchCsv& out) {
                    writeTraces(run, request, zoneTraces(run, request, Measure::ZoneCount),
                                {"species", "zone", "count"}, out);
                }};
}

/// An edit may have ended the fishing, so the records count too.
bool hasFishery(const RunData& run) {
    return std::ranges::any_of(run.scenario().zones, [](const Zone& zone) { return !zone.fished.empty(); }) ||
           !run.shown().records.landings.empty();
}

ChartType landingsType() {
    return {.name = "landings",
            .title = QObject::tr("Landings by zone"),
            .label = QObject::tr("Landings"),
            .rare = true,
            .applies = hasFishery,
            .subjects =
                [](const RunData& run) {
                    return withAllSpecies(speciesSubjects(run, [](const Species&) { return true; }));
                },
            .draw =
                [](const RunData& run, const ChartRequest& request) {
                    Chart chart = drawTraces(run, request, zoneTraces(run, request, Measure::Landings));
                    chart.y = amountAxis(QObject::tr("Animals landed (total)"), false, true);
                    chart.emptyText = QObject::tr("Nothing has been landed yet.");
                    return chart;
                },
            .write =
                [](const RunData& run, const ChartRequest& request, BranchCsv& out) {
                    writeTraces(run, request, zoneTraces(run, request, Measure::Landings),
                                {"species", "zone", "total"}, out);
                }};
}

}  // namespace

std::vector<ChartType> zoneChartTypes() {
    return {zoneCountsType(), landingsType()};
}

}  // namespace shoal::ui
