#pragma once

#include "core/base/states.h"
#include "core/base/types.h"

namespace shoal {

struct ActiveHunt {
    CreatureRef hunter;
    CreatureRef prey;
    Tick start = 0;
};

struct EndedHunt {
    Tick end = 0;
    HuntOutcome outcome = HuntOutcome::Caught;
    CreatureId prey = kNoCreature;
    SpeciesIndex preySpecies = 0;
};

/// The focus' target is its prey, while it hunts.
#define SHOAL_HUNTING_SNAPSHOT(WORLD, FOCUS) \
    WORLD(std::vector<ActiveHunt>, hunts) FOCUS(CreatureId, target) FOCUS(std::optional<EndedHunt>, lastHunt)

}  // namespace shoal
