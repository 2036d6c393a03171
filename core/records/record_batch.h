#pragma once

#include <string>
#include <vector>

#include "core/mechanisms/all_records.h"
#include "core/records/table_schema.h"

// What a run reports. Every record's `tick` is when it became known, and never falls within a list.
// The step from T - 1 to T and the commands at T both stamp their records T. A value that does not apply is
// NaN.

namespace shoal {

struct PopulationSample {
    Tick tick = 0;
    SpeciesIndex species = 0;
    std::uint32_t count = 0;

    static void describe(auto& table) {
        using Row = PopulationSample;
        table.column("time_s", &Row::tick);
        table.column("species", &Row::species);
        table.charted("count", &Row::count);
        table.measure({"mean_{species}", "Mean count of {species}", Reduction::Mean, kNotNegative, {}, true},
                      "count");
    }
};

/// Total biomass; 0 for a mechanism that is off.
struct ResourceSample {
    Tick tick = 0;
    double kelp = 0;
    double plankton = 0;

    static void describe(auto& table) {
        using Row = ResourceSample;
        table.column("time_s", &Row::tick);
        table.charted("kelp", &Row::kelp);
        table.charted("plankton", &Row::plankton);
        table.stacked("resource", "amount");

        const SubjectTest hasKelp = [](const Subjects& of) { return active(of.scenario.kelp); };
        const SubjectTest hasPlankton = [](const Subjects& of) { return active(of.scenario.plankton); };
        table.measure({"kelp_mean", "Mean kelp biomass", Reduction::Mean, kNotNegative, hasKelp, true},
                      "kelp");
        table.measure({"plankton_mean", "Mean plankton", Reduction::Mean, kNotNegative, hasPlankton, true},
                      "plankton");
    }
};

struct TrackSample {
    Tick tick = 0;
    CreatureId id = kNoCreature;
    SpeciesIndex species = 0;
    State state = State::Cruise;
    Vec3 position{};
    Vec3 velocity{};
    float throttle = 0;
#define SHOAL_TRACKED(name, ...) float name = kNoValue;
    SHOAL_ALL_RECORDS(SHOAL_SKIP, SHOAL_TRACKED)
    Vec3 heading{kNoValue};  ///< the unit vector from tail to nose
    std::uint32_t school = kNoCount;

    static void describe(auto& table) {
        using Row = TrackSample;
        table.column("time_s", &Row::tick);
        table.column("id", &Row::id);
        table.column("species", &Row::species);
        table.columns({"x", "y", "z"}, &Row::position);
        table.columns({"vx", "vy", "vz"}, &Row::velocity);
        table.column("state", &Row::state);
        table.column("throttle", &Row::throttle);
        table.columns({"heading_x", "heading_y", "heading_z"}, &Row::heading);
        table.column("school", &Row::school);
#define SHOAL_TRACK_COLUMN(name, ...) table.column(#name, &Row::name);
        SHOAL_ALL_RECORDS(SHOAL_SKIP, SHOAL_TRACK_COLUMN)
    }
};

struct EventRecord {
    Tick tick = 0;
    EventKind kind = EventKind::Birth;
    CreatureId id = kNoCreature;
    SpeciesIndex species = kNoSpecies;
    DeathCause cause = DeathCause::Predation;  ///< of a death
    CreatureId other = kNoCreature;            ///< a birth's parent, or the hunter in a death by predation
    std::string detail{};                      ///< an intervention, in words
    Vec3 place{kNoValue};                      ///< of a death

    static void describe(auto& table) {
        using Row = EventRecord;
        table.column("time_s", &Row::tick);
        table.column("event", &Row::kind);
        table.column("id", &Row::id);
        table.column("species", &Row::species);
        table.hidden("cause", &Row::cause);
        table.hidden("other_id", &Row::other);
        table.hidden("words", &Row::detail);
        table.hidden({"x", "y", "z"}, &Row::place);
        table.derived("detail", [](const Row& row) {
            if (row.kind == EventKind::Death) return std::string(nameOf(row.cause));
            return row.kind == EventKind::Birth && row.other != kNoCreature ? std::to_string(row.other)
                                                                            : row.detail;
        });

        table.total("births", "species", {}, [](const Row& row) { return row.kind == EventKind::Birth; });
        table.total("deaths", "species", "cause",
                    [](const Row& row) { return row.kind == EventKind::Death; });
        table.total("alarms", "species", {}, [](const Row& row) { return row.kind == EventKind::Alarm; });
        table.total("breaths", "species", {}, [](const Row& row) { return row.kind == EventKind::Breath; });

        const auto death = [](const Row& row) { return row.kind == EventKind::Death ? 1.0 : 0.0; };
        table.measure({"deaths_{cause}", "Deaths: {cause}", Reduction::Total, kNotNegative, {}, true}, death);
        table.measure({"death_rate_{species}", "Deaths per {species} (1/s)", Reduction::Rate, kNotNegative},
                      death);
        table.measure({"death_rate_{species}_{cause}", "Deaths per {species}: {cause} (1/s)", Reduction::Rate,
                       kNotNegative},
                      death);
    }
};

/// Applies TABLE(Row, name) to every table: those of any run, then the mechanisms'.
#define SHOAL_RECORD_TABLES(TABLE)       \
    TABLE(PopulationSample, populations) \
    TABLE(ResourceSample, resources)     \
    TABLE(TrackSample, tracks)           \
    TABLE(EventRecord, events)           \
    SHOAL_ALL_RECORDS(TABLE, SHOAL_SKIP)

// NOLINTBEGIN(bugprone-macro-parentheses)
struct RecordBatch {
#define SHOAL_ROWS(Row, name) std::vector<Row> name;
    SHOAL_RECORD_TABLES(SHOAL_ROWS)

    /// Keeps the memory, so that a steady step allocates nothing.
    void clear() {
#define SHOAL_CLEAR(Row, name) name.clear();
        SHOAL_RECORD_TABLES(SHOAL_CLEAR)
    }
};

/// Calls `visit` with the matching tables of any number of Records and RecordBatch objects, for each kind.
template <class Visit, class... Holders>
void forEachTable(const Visit& visit, Holders&... holders) {
#define SHOAL_VISIT(Row, name) visit(holders.name...);
    SHOAL_RECORD_TABLES(SHOAL_VISIT)
}
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace shoal
