#include "core/world/senses.h"

#include "core/mechanisms/day/daylight.h"
#include "core/mechanisms/fleeing/fleeing.h"
#include "core/mechanisms/fleeing/readings.h"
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
    // Lots settle a tie, which the order of the species must not.
    const auto winsTie = [&](CreatureId other) {
        const auto lot = [&](CreatureId of) {
            return world.random(of * 0x9e3779b1 + it.id(), Purpose::Contact).bits();
        };
        return nearest && lot(other) < lot(world.populations[nearest->species].id[nearest->row]);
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

std::optional<Sighting> preyOf(const Senses& it) {
    const auto* chases = it.find<Chases>();
    if (chases == nullptr) return std::nullopt;
    if (it.state() != State::Hunt) return nearestPrey(it);
    const Population& prey = it.world.populations[chases->targetSpecies[it.row]];
    const std::uint32_t row = chases->targetRow[it.row];
    return Sighting{prey.index, row, it.world.space.offset(it.position(), prey.position[row]),
                    prey.velocity[row]};
}

std::optional<Sighting> nearestPredator(const Senses& it, float range) {
    const auto* fear = it.find<Fear>();
    return nearestOf(it, Vec3(0), range, false, [&](const Population& others) {
        return preysOn(others, it.population.index) ||
               (fear != nullptr && std::ranges::count(fear->predators, others.index) > 0);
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
