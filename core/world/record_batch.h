#pragma once

#include <string>
#include <vector>

#include "core/base/types.h"
#include "core/world/states.h"

// What a run reports. Every record's `tick` is when it became known, and never falls within a list.
// The step from T - 1 to T and the commands at T both stamp their records T. A value that does not apply is
// NaN.

namespace shoal {

inline constexpr SpeciesIndex kNoSpecies = 0xffff;

struct PopulationSample {
    Tick tick = 0;
    SpeciesIndex species = 0;
    std::uint32_t count = 0;
};

/// Total biomass; 0 for a mechanism that is off.
struct ResourceSample {
    Tick tick = 0;
    double kelp = 0;
    double plankton = 0;
};

struct OxygenSample {
    Tick tick = 0;
    CreatureId id = kNoCreature;
    SpeciesIndex species = 0;
    State state = State::Cruise;
    float oxygen = 0;
    float depth = 0;  ///< negative in the air
};

struct SchoolSample {
    Tick tick = 0;
    SpeciesIndex species = 0;
    std::uint32_t school = 0;
    std::uint32_t size = 0;
    float polarization = 0;
    float milling = 0;
    float nearestNeighbor = 0;
};

struct TrackSample {
    Tick tick = 0;
    CreatureId id = kNoCreature;
    SpeciesIndex species = 0;
    State state = State::Cruise;
    Vec3 position{};
    Vec3 velocity{};
    float throttle = 0;
    float draft = 0;
    float energy = 0;
    float oxygen = 0;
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
};

struct EventRecord {
    Tick tick = 0;
    EventKind kind = EventKind::Birth;
    CreatureId id = kNoCreature;
    SpeciesIndex species = kNoSpecies;
    DeathCause cause = DeathCause::Predation;  ///< of a death
    CreatureId other = kNoCreature;            ///< a birth's parent, or the hunter in a death by predation
    std::string detail{};                      ///< an intervention, in words
};

struct RecordBatch {
    std::vector<PopulationSample> populations;
    std::vector<ResourceSample> resources;
    std::vector<OxygenSample> oxygen;
    std::vector<SchoolSample> schools;
    std::vector<TrackSample> tracks;
    std::vector<HuntRecord> hunts;
    std::vector<DiveRecord> dives;
    std::vector<EventRecord> events;

    /// Keeps the memory, so that a steady step allocates nothing.
    void clear() {
        populations.clear();
        resources.clear();
        oxygen.clear();
        schools.clear();
        tracks.clear();
        hunts.clear();
        dives.clear();
        events.clear();
    }
};

}  // namespace shoal
