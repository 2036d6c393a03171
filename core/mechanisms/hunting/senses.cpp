#include "core/world/senses.h"

#include "core/mechanisms/day/daylight.h"
#include "core/mechanisms/fleeing/fleeing.h"
#include "core/mechanisms/fleeing/readings.h"
#include "core/mechanisms/flocking/flocking.h"
#include "core/mechanisms/hunting/hunting.h"
#include "core/mechanisms/hunting/readings.h"
#include "core/mechanisms/kelp/kelp.h"
#include "core/world/intent.h"
#include "core/world/rates.h"

namespace shoal {
namespace {

bool preysOn(const Population& hunters, SpeciesIndex prey) {
    const auto* chases = hunters.find<Chases>();
    return chases != nullptr && std::ranges::count(chases->prey, prey) > 0;
}

Vec3 mouthOf(const Population& hunters, std::size_t row) {
    return hunters.heading[row] * jawsOf(hunters, row);
}

/// Of those within range of its center, the nearest to a point at this offset from it.
template <class Wanted>
std::optional<Sighting> nearestOf(const Senses& it, Vec3 point, float range, bool skipHidden,
                                  const Wanted& wanted) {
    const World& world = it.world;
    std::optional<Sighting> nearest;
    const auto winsTie = [&](CreatureId other) {
        return nearest && lotOf(world, it.id(), other) <
                              lotOf(world, it.id(), world.populations[nearest->species].id[nearest->row]);
    };
    // Looking close by first keeps the search short in a dense school.
    for (const float radius : {range / 8, range / 2, range}) {
        const float wider = radius + glm::length(point);
        float least = radius == range ? wider * wider : radius * radius;
        for (const Population& others : world.populations) {
            if (!wanted(others)) continue;
            others.forEachWithin(it.position(), std::min(range, wider), [&](std::uint32_t row, Vec3 offset) {
                const float squared = glm::dot(offset - point, offset - point);
                const bool nearer = squared < least || (squared == least && winsTie(others.id[row]));
                if (nearer && others.id[row] != it.id() && !(skipHidden && isInCover(world, others, row))) {
                    least = squared;
                    nearest = Sighting{others.index, row, offset, others.velocity[row]};
                }
                return true;
            });
        }
        if (nearest) break;
    }
    return nearest;
}

Encounter encounterOf(const Senses& it, const std::optional<Sighting>& other, double range) {
    if (!other) return {};
    const Vec3 toward = unitOrZero(other->offset);
    const Vec3 path = unitOrZero(other->velocity);
    const auto near = static_cast<float>(nearness(other->offset, range));
    return {true, near, glm::dot(it.heading(), toward), -glm::dot(path, toward), toward, path};
}

}  // namespace

bool isResting(const Senses& it) {
    const auto* chases = it.find<Chases>();
    return chases != nullptr && it.world.now() <= chases->restUntil[it.row];
}

double secondsIdle(const Senses& it) {
    const auto* chases = it.find<Chases>();
    const double most = secondsPerTurn(it.world, it.traits(), it.traits()(&HuntParams::rate));
    if (chases == nullptr) return most;
    return std::clamp(it.world.secondsSince(chases->restUntil[it.row]) - it.world.dt(), 0.0, most);
}

std::optional<Sighting> nearestPrey(const Senses& it) {
    return nearestOf(it, mouthOf(it.population, it.row),
                     static_cast<float>(huntingRange(it.world, it.traits())), true,
                     [&](const Population& others) { return preysOn(it.population, others.index); });
}

void listPrey(const Senses& it, std::vector<Sighting>& into) {
    into.clear();
    const auto range = static_cast<float>(huntingRange(it.world, it.traits()));
    for (const Population& others : it.world.populations) {
        if (!preysOn(it.population, others.index)) continue;
        others.forEachWithin(it.position(), range, [&](std::uint32_t row, Vec3 offset) {
            if (others.id[row] != it.id() && !isInCover(it.world, others, row))
                into.push_back({others.index, row, offset, others.velocity[row]});
            return true;
        });
    }
}

std::optional<Sighting> preyOf(const Senses& it) {
    if (it.considered != nullptr) return *it.considered;
    const auto* chases = it.find<Chases>();
    if (chases == nullptr) return std::nullopt;
    if (it.state() != State::Hunt) return nearestPrey(it);
    const Population& prey = it.world.populations[chases->targetSpecies[it.row]];
    const std::uint32_t row = chases->targetRow[it.row];
    return Sighting{prey.index, row, it.world.space.offset(it.position(), prey.position[row]),
                    prey.velocity[row]};
}

Prospect prospectOf(const Senses& it) {
    const std::optional<Sighting> prey = it.once(preyOf);
    if (!prey) return {};
    const Meeting met{it.population, it.row, it.world.populations[prey->species], prey->row};
    const std::uint32_t crowd = crowdAround(it.world, met);
    return {crowd, usualChance(met, crowd)};
}

SeenSchool schoolOfPrey(const Senses& it) {
    const std::optional<Sighting> prey = it.once(preyOf);
    if (!prey) return {};
    const auto [size, center] = schoolAround(it.world.populations[prey->species], prey->row);
    return {size, it.world.space.offset(it.position(), center)};
}

Pod podOf(const Senses& it) {
    Pod pod;
    const Population& mates = it.population;
    const auto sight = static_cast<float>(it.traits()(&RulesParams::sight));
    mates.forEachWithin(it.position(), sight, [&](std::uint32_t row, Vec3) {
        if (row == it.row) return true;
        ++pod.count;
        pod.hunting += mates.state[row] == State::Hunt ? 1 : 0;
        pod.surfacing += mates.needsAir(row) ? 1 : 0;
        pod.resting += isResting({it.world, mates, row}) ? 1 : 0;
        return true;
    });
    return pod;
}

std::uint32_t pursuersOf(const Senses& it) {
    const std::optional<Sighting> prey = it.once(preyOf);
    if (!prey) return 0;
    const CreatureId id = it.world.populations[prey->species].id[prey->row];
    const Column<CreatureId>& targets = it.population.get<Chases>().target;
    std::uint32_t count = 0;
    it.population.forEachWithin(it.position(), static_cast<float>(it.traits()(&RulesParams::sight)),
                                [&](std::uint32_t row, Vec3) {
                                    count += row != it.row && targets[row] == id ? 1 : 0;
                                    return true;
                                });
    return count;
}

HuntTally tallyOfHunts(const Senses& it) {
    const auto* chases = it.find<Chases>();
    if (chases == nullptr) return {};
    if (it.state() != State::Hunt) return {.catches = chases->catches[it.row]};
    return {it.world.secondsSince(chases->start[it.row]), std::max(chases->strikes[it.row], 1U) - 1,
            chases->catches[it.row]};
}

std::optional<Sighting> nearestPredator(const Senses& it, float range) {
    const auto* danger = it.find<Danger>();
    return nearestOf(it, Vec3(0), range, false, [&](const Population& others) {
        return preysOn(others, it.population.index) ||
               (danger != nullptr && std::ranges::count(danger->predators, others.index) > 0);
    });
}

std::optional<Sighting> predatorInSight(const Senses& it) {
    return nearestPredator(it, static_cast<float>(it.traits()(&RulesParams::sight)));
}

Vec3 Encounter::sidestep() const {
    return unitOrZero(-toward - path * closing);
}

Encounter predatorEncounter(const Senses& it) {
    if (active(it.species().flee) && !seesPredator(it)) return {};
    const double range = it.traits()(&FleeParams::radius);
    std::optional<Sighting> predator = nearestPredator(it, static_cast<float>(range));
    // The danger is where the strike comes from.
    if (predator) predator->offset += mouthOf(it.world.populations[predator->species], predator->row);
    return encounterOf(it, predator, range);
}

Encounter preyEncounter(const Senses& it) {
    return encounterOf(it, it.once(preyOf), it.traits()(&HuntParams::radius));
}

void startHunts(const Decided& decided) {
    Population& hunters = decided.population;
    const std::deque<Population>& all = decided.world.populations;
    decided.forEach([&](std::size_t row, Intent& intent) {
        if (intent.state != State::Hunt || hunters.state[row] == State::Hunt) return;
        const std::optional<Sighting>& prey = intent.lockOn;
        if (prey && preysOn(hunters, prey->species) && prey->row < all[prey->species].size() &&
            all[prey->species].id[prey->row] != hunters.id[row]) {
            lockOn(decided.world, hunters, row, all[prey->species], prey->row);
        } else {
            intent.state = State::Cruise;
        }
    });
}

void breakOffHunt(World& world, Population& hunters, std::size_t row, bool byAlarm) {
    if (hunters.state[row] == State::Hunt)
        endHunt(world, hunters, row, byAlarm ? HuntOutcome::OutOfAir : HuntOutcome::BrokeOff);
}

}  // namespace shoal
