#pragma once

#include "core/world/step.h"

namespace shoal {

struct Chases : Component {
    std::vector<SpeciesIndex> prey;
    Column<CreatureId> target;  ///< kNoCreature unless it hunts
    Column<std::uint32_t> targetSpecies, targetRow;
    Column<Timer> start, strikeReady, restUntil;
    // As at the start of the hunt, for its record.
    Column<float> oxygen;
    Vec3Column place;
    Column<std::uint32_t> schoolSize;
    // The last hunt that ended, for observers.
    Column<CreatureId> lastTarget;
    Column<std::uint32_t> lastSpecies, lastOutcome;
    Column<Timer> lastEnd;
};

/// Toward where the prey will be when the hunter gets there, up to half a second ahead.
Vec3 aimAt(const Population& hunters, std::size_t row, Vec3 offset, Vec3 preyVelocity);

/// Starts a hunt, for a hunter that has none under way.
void lockOn(const World& world, Population& hunters, std::size_t row, const Population& prey,
            std::uint32_t preyRow);

/// Records the outcome and lets the hunter rest.
void endHunt(World& world, Population& hunters, std::size_t row, HuntOutcome outcome);

void startHunts(const Decided& decided);
void breakOffHunt(World& world, Population& hunters, std::size_t row, bool byAlarm);

}  // namespace shoal
