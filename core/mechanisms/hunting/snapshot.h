#pragma once

#include "core/base/math.h"
#include "core/base/states.h"
#include "core/base/types.h"

namespace shoal {

struct ActiveHunt {
    CreatureRef hunter;
    CreatureRef prey;
    Tick start = 0;
};

/// A hunter's last strike, for two seconds after it.
struct RecentStrike {
    CreatureRef hunter;
    Tick tick = 0;
    bool caught = false;
    CreatureId prey = kNoCreature;
    SpeciesIndex preySpecies = 0;
    Vec3 offset{};  ///< from the hunter's center to the prey, at the start of that step
};

struct EndedHunt {
    Tick end = 0;
    HuntOutcome outcome = HuntOutcome::Caught;
    CreatureId prey = kNoCreature;
    SpeciesIndex preySpecies = 0;
};

/// The focus' target is its prey, while it hunts.
// clang-format off
#define SHOAL_HUNTING_SNAPSHOT(WORLD, FOCUS) \
    WORLD(std::vector<ActiveHunt>, hunts) \
    WORLD(std::vector<RecentStrike>, strikes) \
    FOCUS(CreatureId, target) \
    FOCUS(std::optional<EndedHunt>, lastHunt)
// clang-format on

}  // namespace shoal
