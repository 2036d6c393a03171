#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/mechanisms/all_parameters.h"
#include "core/scenario/command.h"
#include "core/scenario/front_page.h"
#include "core/scenario/policy/policy_copy.h"
#include "core/scenario/schema/trait_distribution.h"
#include "core/scenario/terrain/height_grid.h"
#include "core/scenario/zone.h"

namespace shoal {

/// Whether an optional table is present and switched on.
template <class Params>
bool active(const std::optional<Params>& table) {
    return table && table->enabled;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define SHOAL_OPTIONAL_TABLE(name, Params, LIST) std::optional<Params> name{};

struct Species {
    std::string name{};
    SHOAL_SPECIES_PARAMETERS(SHOAL_FIELD)
    BodyParams body{};
    SwimParams swim{};
    BrainParams brain{};
    std::optional<SpawnParams> spawn{};
    SHOAL_ALL_TABLES(SHOAL_SKIP, SHOAL_OPTIONAL_TABLE)
    /// By keys such as "flee.radius". The field of such a key holds its distribution's center.
    std::map<std::string, TraitDistribution> distributions{};

    /// Whether a network steers it, in place of schooling, flight, pursuit and the oxygen alarm.
    bool followsPolicy() const { return !brain.policy.empty(); }

    /// How far it sees its own species; 0 when it does not school.
    double perceptionRadius() const {
        return perceptionRadius([](double value) { return value; });
    }
    template <class Read>
    double perceptionRadius(const Read& read) const {
        return active(flock) ? flock->reach(read) : 0;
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

struct Recording;

struct Scenario {
    std::string name{};
    std::string description{};
    std::uint64_t seed = 1;
    WorldParams world{};
    SHOAL_ALL_TABLES(SHOAL_OPTIONAL_TABLE, SHOAL_SKIP)
    std::vector<Species> species{};
    std::vector<Placement> place{};
    std::vector<ScheduledCommand> schedule{};
    std::vector<Zone> zones{};
    FrontPage front{};
    std::map<std::string, PolicyCopy> policies{};  ///< copies of policy files, by the names that it uses
    std::map<std::string, HeightGrid> terrains{};  ///< the same for terrain files
    std::filesystem::path directory{};             ///< what paths are relative to; not a key
    std::shared_ptr<const Recording> recording{};  ///< real animals that move the first species; not a key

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
