#include "ui/charts/run/traces.h"
#include "ui/document/text.h"
#include "ui/features/populations/charts.h"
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

}  // namespace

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

}  // namespace shoal::ui
