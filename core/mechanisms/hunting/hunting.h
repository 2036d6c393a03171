#pragma once

#include "core/world/senses.h"
#include "core/world/step.h"

namespace shoal {

/// What a species' written rules say of a hunt between its decisions.
class HuntRules {
public:
    virtual ~HuntRules() = default;
    /// The prey to chase, if any, for a hunter that would take the nearest.
    virtual std::optional<Sighting> choose(const Senses& hunter, const Sighting& nearest) const = 0;
    /// Empty where the usual chance holds.
    virtual std::optional<double> chance(const Senses& hunter, const Sighting& prey) const = 0;
};

struct Chases : Component {
    std::shared_ptr<const HuntRules> rules;  ///< null without any
    std::vector<SpeciesIndex> prey;
    Column<CreatureId> target;  ///< kNoCreature unless it hunts
    Column<std::uint32_t> targetSpecies, targetRow;
    Column<Timer> start, strikeReady, restUntil;
    // As at the start of the hunt, for its record.
    Column<float> oxygen;
    Vec3Column place;
    Column<std::uint32_t> schoolSize;
    // For its record too. Each is 1 more than its count, and 0 in a hunt that began before Shoal counted.
    Column<std::uint32_t> strikes, crowd;
    Column<std::uint32_t> catches;  ///< in its life
    // The last strike, for observers.
    Column<Timer> struckAt;
    Column<CreatureId> struck;
    Column<std::uint32_t> struckSpecies;
    Vec3Column struckOffset;
    // The last hunt that ended, for observers.
    Column<CreatureId> lastTarget;
    Column<std::uint32_t> lastSpecies, lastOutcome;
    Column<Timer> lastEnd;
};

/// A hunter and one of its prey.
struct Meeting {
    const Population& hunters;
    std::size_t row;
    const Population& prey;
    std::size_t preyRow;

    Vec3 offset(const World& world) const {
        return world.space.offset(hunters.position[row], prey.position[preyRow]);
    }
};

/// How far ahead of its center a hunter strikes from; 0 for any other creature.
float jawsOf(const Population& hunters, std::size_t row);

/// The others around the prey, of all the species that the hunter takes, whether or not they school.
std::uint32_t crowdAround(const World& world, const Meeting& met);

/// The chance that a strike at prey in such a crowd succeeds, unless a written rule gives it.
double usualChance(const Meeting& met, std::uint32_t crowd);

/// Settles a tie between two prey, which the order of the species must not.
inline std::uint32_t lotOf(const World& world, CreatureId hunter, CreatureId prey) {
    return world.random(prey * 0x9e3779b1 + hunter, Purpose::Contact).bits();
}

/// Every prey within a hunter's range and out of cover.
void listPrey(const Senses& it, std::vector<Sighting>& into);

/// Starts a hunt, for a hunter that has none under way.
void lockOn(const World& world, Population& hunters, std::size_t row, const Population& prey,
            std::uint32_t preyRow);

/// Records the outcome and lets the hunter rest.
void endHunt(World& world, Population& hunters, std::size_t row, HuntOutcome outcome);

void startHunts(const Decided& decided);
void breakOffHunt(World& world, Population& hunters, std::size_t row, bool byAlarm);

}  // namespace shoal
