#pragma once

#include "core/records/table_schema.h"

namespace shoal {

inline bool breathesAir(const Subjects& of) {
    return active(of.species.oxygen);
}

struct OxygenSample {
    Tick tick = 0;
    CreatureId id = kNoCreature;
    SpeciesIndex species = 0;
    State state = State::Cruise;
    float oxygen = 0;
    float depth = 0;         ///< negative in the air
    float alarm = kNoValue;  ///< the level at which its alarm fires at this depth; a policy has none

    static void describe(auto& table) {
        using Row = OxygenSample;
        table.column("time_s", &Row::tick);
        table.column("id", &Row::id);
        table.column("species", &Row::species);
        table.charted("oxygen", &Row::oxygen);
        table.charted("depth_m", &Row::depth);
        table.column("state", &Row::state);
        table.charted("alarm", &Row::alarm);

        using enum Reduction;
        table.measure({"oxygen_mean", "Mean oxygen of all breathers", Mean, kZeroToOne, {}, true}, "oxygen");
        table.measure({"oxygen_mean_{species}", "Mean oxygen of {species}", Mean, kZeroToOne, breathesAir},
                      "oxygen");
    }
};

/// A creature has been under water long enough for a dive, which may never end in a DiveRecord.
struct DescentRecord {
    Tick tick = 0;
    Tick start = 0;
    CreatureId id = kNoCreature;
    SpeciesIndex species = 0;

    static void describe(auto& table) {
        using Row = DescentRecord;
        table.column("start_s", &Row::start);
        table.column("time_s", &Row::tick);
        table.column("id", &Row::id);
        table.column("species", &Row::species);
        table.neverWritten();
    }
};

/// A dive that ended at the surface; `tick` is its end.
struct DiveRecord {
    Tick tick = 0;
    Tick start = 0;
    CreatureId id = kNoCreature;
    SpeciesIndex species = 0;
    float maxDepth = 0;
    float minOxygen = 0;
    std::uint32_t hunts = 0;
    std::uint32_t catches = 0;
    float surface = kNoValue;  ///< seconds until the next dive; known only later, from SurfaceTimes
    float used = kNoValue;     ///< as a share of a full store
    float usedLiters = kNoValue;

    static void describe(auto& table) {
        using Row = DiveRecord;
        table.column("start_s", &Row::start);
        table.column("end_s", &Row::tick);
        table.column("id", &Row::id);
        table.column("species", &Row::species);
        table.column("max_depth_m", &Row::maxDepth);
        table.column("min_oxygen", &Row::minOxygen);
        table.column("hunts", &Row::hunts);
        table.column("catches", &Row::catches);
        table.column("surface_s", &Row::surface);
        table.column("oxygen_used", &Row::used);
        table.column("oxygen_used_l", &Row::usedLiters);
        table.beginnings("descents");

        using enum Reduction;
        table.measure({"dives", "Finished dives", Total, kNotNegative, {}, true});
        table.measure({"dive_mean_s", "Mean length of a dive (s)", Duration, kNotNegative, {}, true});
        table.measure(
            {"dive_depth_mean_m", "Mean greatest depth of a dive (m)", Mean, kNotNegative, {}, true},
            "max_depth_m");
        table.measure({"dive_min_oxygen_mean", "Mean lowest oxygen of a dive", Mean, kZeroToOne, {}, true},
                      "min_oxygen");

        table.measure(
            {"dive_rate_{species}", "Finished dives per {species} (1/s)", Rate, kNotNegative, breathesAir});
        table.measure({"dive_mean_s_{species}", "Mean length of a {species} dive (s)", Duration, kNotNegative,
                       breathesAir});
        table.measure({"dive_depth_mean_m_{species}", "Mean greatest depth of a {species} dive (m)", Mean,
                       kNotNegative, breathesAir},
                      "max_depth_m");
        table.measure({"dive_min_oxygen_mean_{species}", "Mean lowest oxygen of a {species} dive", Mean,
                       kZeroToOne, breathesAir},
                      "min_oxygen");
    }
};

/// The start of a breath, in the `breaths` model.
struct BreathRecord {
    Tick tick = 0;
    CreatureId id = kNoCreature;
    SpeciesIndex species = 0;
    float interval = kNoValue;  ///< seconds since its last, if it had one
    float uptake = 0;           ///< liters
    std::uint32_t forced = 0;   ///< 1 after the alarm

    static void describe(auto& table) {
        using Row = BreathRecord;
        table.column("time_s", &Row::tick);
        table.column("id", &Row::id);
        table.column("species", &Row::species);
        table.column("interval_s", &Row::interval);
        table.column("uptake_l", &Row::uptake);
        table.column("forced", &Row::forced);
        const SubjectTest breathes = [](const Subjects& of) { return takesBreaths(of.species.oxygen); };
        table.writtenWhen(breathes);

        using enum Reduction;
        table.measure({"breath_interval_mean_s_{species}", "Mean time between {species} breaths (s)", Mean,
                       kNotNegative, breathes},
                      "interval_s");
        table.measure({"breath_uptake_mean_l_{species}", "Mean uptake of a {species} breath (L)", Mean,
                       kNotNegative, breathes},
                      "uptake_l");
        table.measure({"breaths_forced_{species}", "Share of {species} breaths that the alarm forced", Mean,
                       kZeroToOne, breathes},
                      "forced");
    }
};

#define SHOAL_OXYGEN_RECORDS(TABLE, QUANTITY) \
    TABLE(OxygenSample, oxygen)               \
    TABLE(DescentRecord, descents)            \
    TABLE(DiveRecord, dives)                  \
    TABLE(BreathRecord, breaths)              \
    QUANTITY(oxygen, "Oxygen", "%", 100, active(species.oxygen))

}  // namespace shoal
