#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/base/states.h"
#include "core/mechanisms/all_records.h"
#include "core/mechanisms/all_snapshots.h"
#include "core/scenario/scenario.h"
#include "core/world/seabed.h"
#include "core/world/stroke.h"
#include "core/world/vec3_column.h"

namespace shoal {

/// The living creatures of one species. Rows are sorted by place, so they change from step to step, and
/// runs of neighboring rows lie near each other.
struct SpeciesSnapshot {
    std::vector<CreatureId> id;
    Vec3Array position;
    Vec3Array velocity;
    Vec3Array heading;  ///< unit length
    std::vector<State> state;
    std::vector<float> throttle;  ///< 0 coasts, 1 burns, more dashes
    std::vector<float> effort;    ///< the throttle, smoothed
    std::vector<float> stroke;    ///< grows by strokeRate(effort) a second, and wraps at kStrokeWrap
    std::vector<float> yawRate;   ///< rad/s about +y, smoothed
    // The mechanisms' quantities, each under its key; empty for a species that lacks it.
#define SHOAL_QUANTITY_VALUES(key, ...) std::vector<float> key;
    SHOAL_ALL_RECORDS(SHOAL_SKIP, SHOAL_QUANTITY_VALUES)
    /// The parameters of which each creature has its own value, by keys such as "flee.radius", and its
    /// memories.
    std::vector<std::pair<std::string, std::vector<float>>> traits;

    /// A quantity of core/sim/quantities.h, for each row; empty for a species that lacks it.
    std::span<const float> values(std::string_view key) const;

    std::size_t size() const {
        return id.size();
    }
};

/// One pull on a creature, as weight × direction.
struct SteeringTerm {
    std::string name;
    Vec3 pull{};
    bool written = false;  ///< a term of its steer rule, by its text; these are a part of the urge
};

// Each mechanism's snapshot.h adds fields, which its capture.cpp fills.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define SHOAL_SNAPSHOT_FIELD(Type, name) Type name{};

/// More about the one creature that the observer asked for.
struct FocusSnapshot {
    CreatureId id = kNoCreature;
    CreatureRef creature{};
    double age = 0;                          ///< s
    std::vector<std::uint32_t> neighbors{};  ///< rows of its own species within its perception radius
    std::vector<SteeringTerm> steering{};    ///< the same names for as long as the scenario stays
    SHOAL_ALL_SNAPSHOTS(SHOAL_SKIP, SHOAL_SNAPSHOT_FIELD)
};

/// The world at one tick, for observers.
struct Snapshot {
    Tick tick = 0;
    std::shared_ptr<const Scenario> scenario;  ///< with live edits; the pointer changes only with an edit
    std::vector<SpeciesSnapshot> species;
    /// Null when the floor is bare and flat. A rewind may give an equal one at another address.
    std::shared_ptr<const Seabed> seabed;
    SHOAL_ALL_SNAPSHOTS(SHOAL_SNAPSHOT_FIELD, SHOAL_SKIP)
    std::optional<FocusSnapshot> focus;  ///< absent when none was asked for, or it is not alive

    double time() const { return scenario->seconds(tick); }
    /// The height of the floor under a place, where kelp roots.
    float floorAt(Vec3 place) const {
        return seabed ? seabed->floor.at(place) : static_cast<float>(-scenario->world.size[1]);
    }
    std::size_t headCount() const;
    /// Scans every row.
    std::optional<CreatureRef> find(CreatureId id) const;
};

}  // namespace shoal
