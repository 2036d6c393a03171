#include "core/sim/alarm_level.h"

#include "core/mechanisms/oxygen/alarm.h"
#include "core/scenario/schema/traits.h"

namespace shoal {

std::optional<double> alarmLevel(const Snapshot& snapshot, CreatureRef creature) {
    const Species& species = snapshot.scenario->species[creature.species];
    if (!active(species.oxygen) || species.followsPolicy()) return std::nullopt;
    const SpeciesSnapshot& creatures = snapshot.species[creature.species];
    const std::vector<Trait> traits =
        creatures.traits.empty() ? std::vector<Trait>() : traitsOf(*snapshot.scenario, creature.species);
    const auto own = [&](const double& shared) -> double {
        const auto trait = std::ranges::find(traits, &shared, &Trait::field);
        const auto values = trait == traits.end() ? std::span<const float>() : creatures.values(trait->key);
        return values.empty() ? shared : static_cast<double>(values[creature.row]);
    };
    return alarmAtDepth(species, own, -creatures.position.y[creature.row]);
}

}  // namespace shoal
