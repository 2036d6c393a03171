#include "core/records/result_tables.h"

#include "core/records/row_codec.h"

namespace shoal {
namespace {

struct ResultLayout {
    std::string_view file;
    std::string_view columns;
};

template <class Row>
constexpr ResultLayout kResultLayout{};
template <>
constexpr ResultLayout kResultLayout<PopulationSample>{"populations.csv", "time_s,species,count"};
template <>
constexpr ResultLayout kResultLayout<ResourceSample>{"resources.csv", "time_s,resource,amount"};
template <>
constexpr ResultLayout kResultLayout<OxygenSample>{"oxygen.csv", "time_s,id,species,oxygen,depth_m,state"};
template <>
constexpr ResultLayout kResultLayout<SchoolSample>{
    "schools.csv", "time_s,species,school,size,polarization,milling,nearest_neighbor_m"};
template <>
constexpr ResultLayout kResultLayout<TrackSample>{
    "tracks.csv", "time_s,id,species,x,y,z,vx,vy,vz,state,throttle,draft,energy,oxygen"};
template <>
constexpr ResultLayout kResultLayout<HuntRecord>{
    "hunts.csv",
    "start_s,end_s,hunter_id,hunter_species,prey_id,prey_species,outcome,oxygen_start,oxygen_end,x,y,z,"
    "prey_school_size"};
template <>
constexpr ResultLayout kResultLayout<DiveRecord>{
    "dives.csv", "start_s,end_s,id,species,max_depth_m,min_oxygen,hunts,catches"};
template <>
constexpr ResultLayout kResultLayout<EventRecord>{"events.csv", "time_s,event,id,species,detail"};

std::string creatureCell(CreatureId id) {
    return id == kNoCreature ? std::string() : std::to_string(id);
}

std::string eventDetailCell(const EventRecord& event) {
    if (event.kind == EventKind::Birth) return creatureCell(event.other);
    if (event.kind == EventKind::Death) return std::string(nameOf(event.cause));
    return event.detail;
}

}  // namespace

std::string_view speciesCell(const Scenario& scenario, SpeciesIndex species) {
    if (species == kNoSpecies) return {};
    return scenario.species.at(species).name;
}

template <class Row>
std::string_view resultFileName() {
    return kResultLayout<Row>.file;
}

template <class Row>
void writeHeader(CsvWriter& csv) {
    const std::string_view columns = kResultLayout<Row>.columns;
    for (std::size_t start = 0; start < columns.size();) {
        const std::string_view column = columns.substr(start, columns.find(',', start) - start);
        csv.cell(column);
        start += column.size() + 1;
    }
    csv.endRow();
}

#define SHOAL_RESULT_TABLE(Row)                      \
    template std::string_view resultFileName<Row>(); \
    template void writeHeader<Row>(CsvWriter&);
SHOAL_RECORD_TYPES(SHOAL_RESULT_TABLE)

void writeRow(CsvWriter& csv, const Scenario& scenario, const PopulationSample& row) {
    csv.row(scenario.seconds(row.tick), speciesCell(scenario, row.species), row.count);
}

void writeRow(CsvWriter& csv, const Scenario& scenario, const ResourceSample& row) {
    csv.row(scenario.seconds(row.tick), "kelp", row.kelp);
    csv.row(scenario.seconds(row.tick), "plankton", row.plankton);
}

void writeRow(CsvWriter& csv, const Scenario& scenario, const OxygenSample& row) {
    csv.row(scenario.seconds(row.tick), row.id, speciesCell(scenario, row.species), row.oxygen, row.depth,
            nameOf(row.state));
}

void writeRow(CsvWriter& csv, const Scenario& scenario, const SchoolSample& row) {
    csv.row(scenario.seconds(row.tick), speciesCell(scenario, row.species), row.school, row.size,
            row.polarization, row.milling, row.nearestNeighbor);
}

void writeRow(CsvWriter& csv, const Scenario& scenario, const TrackSample& row) {
    csv.row(scenario.seconds(row.tick), row.id, speciesCell(scenario, row.species), row.position.x,
            row.position.y, row.position.z, row.velocity.x, row.velocity.y, row.velocity.z, nameOf(row.state),
            row.throttle, row.draft, row.energy, row.oxygen);
}

void writeRow(CsvWriter& csv, const Scenario& scenario, const HuntRecord& row) {
    csv.row(scenario.seconds(row.start), scenario.seconds(row.tick), row.hunter,
            speciesCell(scenario, row.hunterSpecies), row.prey, speciesCell(scenario, row.preySpecies),
            nameOf(row.outcome), row.oxygenStart, row.oxygenEnd, row.place.x, row.place.y, row.place.z,
            row.preySchoolSize);
}

void writeRow(CsvWriter& csv, const Scenario& scenario, const DiveRecord& row) {
    csv.row(scenario.seconds(row.start), scenario.seconds(row.tick), row.id,
            speciesCell(scenario, row.species), row.maxDepth, row.minOxygen, row.hunts, row.catches);
}

void writeRow(CsvWriter& csv, const Scenario& scenario, const EventRecord& row) {
    csv.row(scenario.seconds(row.tick), nameOf(row.kind), creatureCell(row.id),
            speciesCell(scenario, row.species), eventDetailCell(row));
}

}  // namespace shoal
