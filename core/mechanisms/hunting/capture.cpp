#include "core/mechanisms/hunting/hunting.h"
#include "core/sim/snapshot.h"

namespace shoal {
namespace {

void captureStrike(const World& world, const Chases& chases, CreatureRef hunter,
                   std::vector<RecentStrike>& into) {
    const std::uint32_t row = hunter.row;
    const CreatureId prey = chases.struck[row];
    if (prey == kNoCreature || world.secondsSince(chases.struckAt[row]) > 2 ||
        chases.struckSpecies[row] >= world.populations.size())
        return;
    const bool caught = chases.lastTarget[row] == prey &&
                        chases.lastOutcome[row] == static_cast<std::uint32_t>(HuntOutcome::Caught);
    into.push_back({hunter, chases.struckAt[row], caught, prey,
                    static_cast<SpeciesIndex>(chases.struckSpecies[row]), chases.struckOffset[row]});
}

}  // namespace

void captureHunting(const World& world, Snapshot& into) {
    into.hunts.clear();
    into.strikes.clear();
    for (const Population& hunters : world.populations) {
        const auto* chases = hunters.find<Chases>();
        for (std::uint32_t row = 0; chases != nullptr && row < hunters.size(); ++row) {
            captureStrike(world, *chases, {hunters.index, row}, into.strikes);
            if (chases->target[row] == kNoCreature) continue;
            const CreatureRef prey{static_cast<SpeciesIndex>(chases->targetSpecies[row]),
                                   chases->targetRow[row]};
            into.hunts.push_back({{hunters.index, row}, prey, Tick{chases->start[row]} - 1});
        }
    }
    const auto* chases =
        into.focus ? world.populations[into.focus->creature.species].find<Chases>() : nullptr;
    if (chases == nullptr) return;
    const std::uint32_t row = into.focus->creature.row;
    into.focus->target = chases->target[row];
    if (chases->lastTarget[row] == kNoCreature || chases->lastSpecies[row] >= world.populations.size())
        return;
    into.focus->lastHunt = {chases->lastEnd[row], static_cast<HuntOutcome>(chases->lastOutcome[row]),
                            chases->lastTarget[row], static_cast<SpeciesIndex>(chases->lastSpecies[row])};
}

}  // namespace shoal
