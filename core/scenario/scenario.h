#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/command.h"
#include "core/scenario/parameter_table.h"

namespace shoal {

using Pair = std::array<double, 2>;
using Triple = std::array<double, 3>;
using Names = std::vector<std::string>;

enum class Boundary : std::uint8_t { Walls, Periodic };
enum class Gait : std::uint8_t { BurstCoast, Continuous };
enum class FlockRule : std::uint8_t { Reynolds, Couzin };
enum class HuntTrigger : std::uint8_t { Hunger, Rate };
enum class Axis : std::uint8_t { PlusX, MinusX, PlusY, MinusY, PlusZ, MinusZ };

// Fields carry their scenario keys' names.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SHOAL_FIELD(type, key, initial, ...) type key = initial;
#define SHOAL_PARAMETER_STRUCT(Name, LIST)            \
    struct Name {                                     \
        LIST(SHOAL_FIELD)                             \
        bool operator==(const Name&) const = default; \
    }
// NOLINTEND(bugprone-macro-parentheses)

SHOAL_PARAMETER_STRUCT(WorldParams, SHOAL_WORLD_PARAMETERS);
SHOAL_PARAMETER_STRUCT(DraftingParams, SHOAL_DRAFTING_PARAMETERS);
SHOAL_PARAMETER_STRUCT(CollisionsParams, SHOAL_COLLISIONS_PARAMETERS);
SHOAL_PARAMETER_STRUCT(KelpParams, SHOAL_KELP_PARAMETERS);
SHOAL_PARAMETER_STRUCT(PlanktonParams, SHOAL_PLANKTON_PARAMETERS);
SHOAL_PARAMETER_STRUCT(SpawnParams, SHOAL_SPAWN_PARAMETERS);
SHOAL_PARAMETER_STRUCT(BodyParams, SHOAL_BODY_PARAMETERS);
SHOAL_PARAMETER_STRUCT(SwimParams, SHOAL_SWIM_PARAMETERS);
SHOAL_PARAMETER_STRUCT(BrainParams, SHOAL_BRAIN_PARAMETERS);
SHOAL_PARAMETER_STRUCT(DashParams, SHOAL_DASH_PARAMETERS);
SHOAL_PARAMETER_STRUCT(FlockParams, SHOAL_FLOCK_PARAMETERS);
SHOAL_PARAMETER_STRUCT(FleeParams, SHOAL_FLEE_PARAMETERS);
SHOAL_PARAMETER_STRUCT(HuntParams, SHOAL_HUNT_PARAMETERS);
SHOAL_PARAMETER_STRUCT(OxygenParams, SHOAL_OXYGEN_PARAMETERS);
SHOAL_PARAMETER_STRUCT(LifeParams, SHOAL_LIFE_PARAMETERS);

/// Whether an optional table is present and switched on.
template <class Params>
bool active(const std::optional<Params>& table) {
    return table && table->enabled;
}

struct Species {
    std::string name{};
    SHOAL_SPECIES_PARAMETERS(SHOAL_FIELD)
    BodyParams body{};
    SwimParams swim{};
    BrainParams brain{};
    std::optional<SpawnParams> spawn{};
    std::optional<DashParams> dash{};
    std::optional<FlockParams> flock{};
    std::optional<FleeParams> flee{};
    std::optional<HuntParams> hunt{};
    std::optional<OxygenParams> oxygen{};
    std::optional<LifeParams> life{};

    /// How far it sees its own species; 0 when it does not school.
    double perceptionRadius() const {
        if (!active(flock)) return 0;
        if (flock->rule == FlockRule::Reynolds) return flock->radius;
        return flock->repulsion_radius + flock->orientation_width + flock->attraction_width;
    }

    bool operator==(const Species&) const = default;
};

/// A [[place]] entry. Placed creatures get ids 1, 2, ... in list order.
struct Placement {
    std::string species{};
    Triple position{};
    Triple velocity{};  ///< also sets the heading; at rest the heading is random
    double oxygen = 1;
    double energy = 1;
    double age = 0;

    bool operator==(const Placement&) const = default;
};

inline constexpr int kScenarioFormat = 1;

struct Scenario {
    std::string name{};
    std::string description{};
    std::uint64_t seed = 1;
    WorldParams world{};
    std::optional<DraftingParams> drafting{};
    std::optional<CollisionsParams> collisions{};
    std::optional<KelpParams> kelp{};
    std::optional<PlanktonParams> plankton{};
    std::vector<Species> species{};
    std::vector<Placement> place{};
    std::vector<ScheduledCommand> schedule{};
    std::filesystem::path directory{};  ///< what model paths are relative to; not a key

    std::optional<SpeciesIndex> findSpecies(std::string_view wanted) const {
        for (std::size_t index = 0; index < species.size(); ++index) {
            if (species[index].name == wanted) return static_cast<SpeciesIndex>(index);
        }
        return std::nullopt;
    }

    double seconds(Tick tick) const { return static_cast<double>(tick) / world.steps_per_second; }
    Tick nearestTick(double time) const { return std::llround(time * world.steps_per_second); }

    bool operator==(const Scenario&) const = default;
};

}  // namespace shoal
