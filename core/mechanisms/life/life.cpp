#include "core/mechanisms/life/life.h"

#include "core/world/rates.h"
#include "core/world/spawning.h"

namespace shoal {
namespace {

void bindLife(World&, Population& population) {
    if (!active(population.species().life) || population.find<Life>()) return;
    auto& life = population.attach<Life>();
    population.add("energy", life.energy);
    population.add("spent", life.spent, ColumnRole::Scratch);
    population.add("dies_at", life.diesAt);
    population.add("expecting", life.expecting, ColumnRole::Scratch);
}

void drawEnergy(const World&, Population&, std::size_t, Newcomer& newcomer, Random& random) {
    if (newcomer.atRandom) newcomer.energy = random.between(0.5, 1);
}

void startLife(const World& world, Population& population, std::size_t row, const Newcomer& newcomer,
               Random& random) {
    auto* life = population.find<Life>();
    if (life == nullptr) return;
    const Traits own = population.traits(row);
    const double lifespan =
        own(&LifeParams::lifespan) * (1 + own(&LifeParams::lifespan_spread) * random.between(-1, 1));
    const double age = newcomer.atRandom ? lifespan * random.between(0, 0.7) : newcomer.age;
    life->energy[row] = newcomer.energy;
    life->diesAt[row] = world.after(std::max(0.0, lifespan - age));
    population.born[row] = world.birthOfAge(age);
}

bool hasFewerNeighborsThan(const Population& population, std::size_t row, double limit) {
    if (static_cast<double>(population.size()) - 1 < limit) return true;
    double count = 0;
    population.forEachWithin(population.position[row], population.traits(row)(&LifeParams::crowding_radius),
                             [&](std::uint32_t other, Vec3) {
                                 count += other != row ? 1 : 0;
                                 return count < limit;
                             });
    return count < limit;
}

bool conceives(const World& world, const Population& population, const Life& life, std::size_t row) {
    const Traits own = population.traits(row);
    if (life.energy[row] <= own(&LifeParams::breed_energy) ||
        world.stepsSinceBirth(population.born[row]) < world.steps(own(&LifeParams::maturity)))
        return false;
    const double uncrowdedChance = own(&LifeParams::birth_rate) * secondsPerTurn(world, own, paceOfLife(own));
    const double draw = world.random(population.id[row], Purpose::Breed).fineUniform();
    if (draw >= uncrowdedChance) return false;
    // draw < chance / (1 + (n / crowding)^exponent), solved for n: an exact count can then stop early.
    const double ratio = uncrowdedChance / draw - 1;
    const bool squared = population.species().life->crowding_exponent == 2;
    return hasFewerNeighborsThan(population, row,
                                 own(&LifeParams::crowding) * (squared ? std::sqrt(ratio) : ratio));
}

/// Finds who gives birth in this step. It runs before the move, while the grid can still count the crowding.
void conceive(const Step& step, Population& population) {
    auto* life = population.find<Life>();
    if (life == nullptr) return;
    life->expecting.zero(0, population.size());
    const auto takeTurn = [&](std::size_t row) {
        life->expecting[row] = conceives(step.world, population, *life, row) ? 1 : 0;
    };
    step.forDeciding(population, [&](std::size_t first, std::size_t last) {
        std::ranges::for_each(population.deciding().subspan(first, last - first), takeTurn);
    });
    forEachTurnBetweenDecisions(step.world, population, paceOfLife, takeTurn);
}

void spendEnergy(const Step& step, Population& population) {
    auto* life = population.find<Life>();
    if (life == nullptr) return;
    step.forRows(population, [energy = life->energy.data(), spent = life->spent.data()](std::size_t row) {
        energy[row] = std::max(0.0, energy[row] - spent[row]);
    });
}

void giveBirth(World& world, Population& population, Life& life, std::size_t parent) {
    const Traits own = population.traits(parent);
    const double gift = std::min(life.energy[parent], own(&LifeParams::birth_energy));
    life.energy[parent] = std::min(1.0, life.energy[parent] - gift);
    Random random = world.random(population.id[parent], Purpose::Birth);
    const Vec3 beside = random.direction() * static_cast<float>(2.5 * own(&BodyParams::radius));
    const Vec3 mother = population.position[parent];
    const Vec3 place = world.space.nearestInWater(mother + beside);
    const Placement young{.position = toTriple(world.landIsBetween(mother, place) ? mother : place),
                          .velocity = toTriple(population.velocity[parent]),
                          .energy = gift};
    const std::size_t row = spawn(world, population, {young, false, parent}, random);
    world.records.events.push_back({.tick = world.tick,
                                    .kind = EventKind::Birth,
                                    .id = population.id[row],
                                    .species = population.index,
                                    .other = population.id[parent]});
}

/// Adds those births, and takes the starved and the old.
void breedAndDie(const Step& step, Population& population) {
    auto* life = population.find<Life>();
    if (life == nullptr) return;
    const Timer now = step.world.now();
    for (std::size_t row = 0, rows = population.size(); row < rows; ++row) {
        const bool starved = life->energy[row] <= 0;
        const bool old = now >= life->diesAt[row];
        if ((!starved && !old && life->expecting[row] == 0) || population.dead[row] != 0) continue;
        if (starved || old) {
            step.world.kill(population, row, starved ? DeathCause::Starvation : DeathCause::Age);
        } else {
            giveBirth(step.world, population, *life, row);
        }
    }
}

const char* findEnergyFault(const World& world) {
    for (const Population& population : world.populations) {
        const auto* life = population.find<Life>();
        if (life != nullptr && !life->energy.allWithin(population.size(), 0, 1))
            return "energy is out of range";
    }
    return nullptr;
}

}  // namespace

Mechanism lifeMechanism() {
    return {.bind = bindLife,
            .draw = drawEnergy,
            .start = startLife,
            .stages = {{Phase::Steer, "decide", conceive},
                       {Phase::Swim, "live", spendEnergy},
                       {Phase::Breed, "live", breedAndDie}},
            .findFault = findEnergyFault};
}

}  // namespace shoal
