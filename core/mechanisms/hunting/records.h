#pragma once

#include <algorithm>

#include "core/records/table_schema.h"

namespace shoal {

/// The start of a hunt, which may never end in a HuntRecord.
struct LockRecord {
    Tick tick = 0;
    Tick start = 0;
    CreatureId id = kNoCreature;
    SpeciesIndex species = 0;
    SpeciesIndex preySpecies = 0;

    static void describe(auto& table) {
        using Row = LockRecord;
        table.column("start_s", &Row::start);
        table.column("time_s", &Row::tick);
        table.column("id", &Row::id);
        table.column("species", &Row::species);
        table.column("other_species", &Row::preySpecies);
        table.neverWritten();
    }
};

/// A finished hunt; `tick` is its end. The place (the hunter's) and the school are those at its start.
struct HuntRecord {
    Tick tick = 0;
    Tick start = 0;
    CreatureId hunter = kNoCreature;
    CreatureId prey = kNoCreature;
    SpeciesIndex hunterSpecies = 0;
    SpeciesIndex preySpecies = 0;
    HuntOutcome outcome = HuntOutcome::Caught;
    float oxygenStart = 0;
    float oxygenEnd = 0;
    Vec3 place{};
    std::uint32_t preySchoolSize = 0;  ///< 1 or 2 for prey outside any school
    Vec3 endPlace{kNoValue};
    std::uint32_t strikes = kNoCount;
    std::uint32_t preyNeighbors = kNoCount;  ///< at the last strike, or else at the start

    static void describe(auto& table) {
        using Row = HuntRecord;
        table.column("start_s", &Row::start);
        table.column("end_s", &Row::tick);
        table.column("hunter_id", &Row::hunter);
        table.column("hunter_species", &Row::hunterSpecies);
        table.column("prey_id", &Row::prey);
        table.column("prey_species", &Row::preySpecies);
        table.column("outcome", &Row::outcome);
        table.column("oxygen_start", &Row::oxygenStart);
        table.column("oxygen_end", &Row::oxygenEnd);
        table.columns({"x", "y", "z"}, &Row::place);
        table.column("prey_school_size", &Row::preySchoolSize);
        table.columns({"end_x", "end_y", "end_z"}, &Row::endPlace);
        table.column("strikes", &Row::strikes);
        table.column("prey_neighbors", &Row::preyNeighbors);
        table.total("hunts", "hunter_species", "outcome");
        table.beginnings("locks");

        using enum Reduction;
        const auto caught = [](const Row& row) { return row.outcome == HuntOutcome::Caught ? 1.0 : 0.0; };
        table.measure({"hunts_{outcome}", "Hunts: {outcome}", Total, kNotNegative, {}, true});
        table.measure(
            {"hunt_success", "Share of all hunts that end in a catch", Incidence, kZeroToOne, {}, true},
            caught);

        const SubjectTest hunts = [](const Subjects& of) { return active(of.species.hunt); };
        table.measure({"hunt_success_{hunter_species}", "Share of {hunter_species} hunts that end in a catch",
                       Incidence, kZeroToOne, hunts},
                      caught);
        table.measure(
            {"hunt_rate_{hunter_species}", "Hunts per {hunter_species} (1/s)", Rate, kNotNegative, hunts});
        table.measure(
            {"catch_rate_{hunter_species}", "Catches per {hunter_species} (1/s)", Rate, kNotNegative, hunts},
            caught);

        static constexpr SubjectTest kPreysOn = [](const Subjects& of) {
            return active(of.species.hunt) && std::ranges::count(of.species.hunt->prey, of.other.name) > 0;
        };
        const SubjectTest huntedBy = [](const Subjects& of) {
            return kPreysOn({of.scenario, of.other, of.species});
        };
        table.measure({"hunt_success_{hunter_species}_on_{prey_species}",
                       "Share of {hunter_species} hunts of {prey_species} that end in a catch", Incidence,
                       kZeroToOne, kPreysOn},
                      caught);
        table.measure({"hunt_rate_{hunter_species}_on_{prey_species}",
                       "Hunts of {prey_species} per {hunter_species} (1/s)", Rate, kNotNegative, kPreysOn});
        table.measure({"catch_rate_{hunter_species}_on_{prey_species}",
                       "Catches of {prey_species} per {hunter_species} (1/s)", Rate, kNotNegative, kPreysOn},
                      caught);
        table.measure(
            {"death_rate_{prey_species}_by_{hunter_species}",
             "Deaths per {prey_species}: eaten by {hunter_species} (1/s)", Rate, kNotNegative, huntedBy},
            caught);
    }
};

/// A strike, hit or miss, by a hunter that breathes air, for its oxygen chart.
struct StrikeRecord {
    Tick tick = 0;
    CreatureId id = kNoCreature;

    static void describe(auto& table) {
        table.column("time_s", &StrikeRecord::tick);
        table.column("id", &StrikeRecord::id);
        table.neverWritten();
    }
};

#define SHOAL_HUNTING_RECORDS(TABLE, QUANTITY) \
    TABLE(LockRecord, locks)                   \
    TABLE(HuntRecord, hunts)                   \
    TABLE(StrikeRecord, strikes)

}  // namespace shoal
