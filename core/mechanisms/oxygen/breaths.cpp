#include "core/mechanisms/oxygen/breaths.h"

#include "core/mechanisms/oxygen/oxygen.h"
#include "core/world/selection.h"

namespace shoal {
namespace {

bool breathedWithin(const World& world, const Population& population, std::size_t row, double seconds) {
    const Timer last = population.get<Breaths>().last[row];
    return last != Breaths::kNever && world.tick - last < world.stepsAtLeastOne(seconds);
}

bool feelsUrge(const World& world, const Population& population, std::size_t row) {
    const Traits own = population.traits(row);
    const double deficit = 1 - population.get<Lungs>().oxygen[row];
    if (deficit <= 0 || breathedWithin(world, population, row, own(&OxygenParams::pause))) return false;
    if (const auto& waits = population.get<Breaths>().waits; waits.present() && waits[row] != 0) return false;
    const double rate =
        own(&OxygenParams::urge) * math::exp(own(&OxygenParams::urge_exponent) * math::log(deficit));
    return world.random(population.id[row], Purpose::Breath).chance(1 - math::exp(-rate * world.dt()));
}

}  // namespace

void seekBreath(World& world, Population& population, std::size_t row) {
    auto& breaths = population.get<Breaths>();
    if (population.state[row] == State::Breathe) {
        if (breathedWithin(world, population, row, population.traits(row)(&OxygenParams::breath_time)))
            return;
        population.state[row] = State::Cruise;
    }
    const bool low = isBelowAlarm(population, row);
    Timer& heldUntil = breaths.heldUntil[row];
    const bool released = heldUntil != 0 && (low || world.now() >= heldUntil);
    if (released) heldUntil = 0;
    if (heldUntil != 0 || population.species().followsPolicy()) return;
    if (low && breaths.alarmed[row] == 0) {
        breaths.alarmed[row] = 1;
        raiseAlarm(world, population, row);
    } else if (!population.needsAir(row) && (low || released || feelsUrge(world, population, row))) {
        goUp(world, population, row);
    }
}

void takeBreath(World& world, Population& population, std::size_t row) {
    auto& breaths = population.get<Breaths>();
    const Traits own = population.traits(row);
    if (breaths.heldUntil[row] != 0 ||
        breathedWithin(world, population, row, own(&OxygenParams::breath_time)))
        return;
    if (population.state[row] == State::Surface) {
        population.state[row] = State::Breathe;
    } else if (!population.species().followsPolicy() ||
               breathedWithin(world, population, row, own(&OxygenParams::pause))) {
        // Only a policy, which has no urge, breathes because it finds itself at the surface.
        return;
    }
    double& oxygen = population.get<Lungs>().oxygen[row];
    const double gain = std::min(own(&OxygenParams::uptake) * (1 - oxygen),
                                 own(&OxygenParams::max_uptake) / own(&OxygenParams::store));
    oxygen = std::min(1.0, oxygen + gain);
    const Timer last = std::exchange(breaths.last[row], world.now());
    world.records.breaths.push_back(
        {.tick = world.tick,
         .id = population.id[row],
         .species = population.index,
         .interval = last == Breaths::kNever ? kNoValue : static_cast<float>(world.secondsSince(last)),
         .uptake = static_cast<float>(gain * storeLiters(own)),
         .forced = std::exchange(breaths.alarmed[row], 0)});
    noteOxygenEvent(world, population, row, EventKind::Breath);
}

void holdBreath(World& world, const Command& command) {
    for (const auto& [population, row] : creaturesNamedBy(world, command)) {
        auto* breaths = population->find<Breaths>();
        if (breaths == nullptr || breaths->alarmed[row] != 0) continue;
        breaths->heldUntil[row] = world.afterSteps(
            command.duration > 0 ? world.stepsAtLeastOne(command.duration) : World::kLastTick);
    }
}

}  // namespace shoal
