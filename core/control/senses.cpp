#include "core/control/senses.h"

#include "core/mechanisms/dash/dash.h"
#include "core/mechanisms/day/daylight.h"
#include "core/mechanisms/feeding/feeding.h"
#include "core/mechanisms/fleeing/fleeing.h"
#include "core/mechanisms/herding/herding.h"
#include "core/mechanisms/hunting/hunting.h"
#include "core/mechanisms/life/life.h"
#include "core/mechanisms/oxygen/oxygen.h"
#include "core/mechanisms/plankton/plankton.h"
#include "core/world/rates.h"

namespace shoal {
namespace {

bool hunts(const Population& hunters, const Population& prey) {
    const auto* chases = hunters.find<Chases>();
    return chases != nullptr && std::ranges::count(chases->prey, prey.index) > 0;
}

}  // namespace

std::optional<double> Senses::energy() const {
    const auto* life = own_.find<Life>();
    return life != nullptr ? std::optional<double>(life->energy[row_]) : std::nullopt;
}

std::optional<double> Senses::oxygen() const {
    const auto* lungs = own_.find<Lungs>();
    return lungs != nullptr ? std::optional(lungs->oxygen[row_]) : std::nullopt;
}

double Senses::secondsIdle() const {
    const auto* chases = own_.find<Chases>();
    const double most = secondsPerTurn(world_, traits(), traits()(&HuntParams::rate));
    return chases != nullptr
               ? std::clamp(world_.secondsSince(chases->restUntil[row_]) - world_.dt(), 0.0, most)
               : most;
}

bool Senses::isResting() const {
    const auto* chases = own_.find<Chases>();
    return chases != nullptr && world_.now() <= chases->restUntil[row_];
}

bool Senses::waitsToHunt() const {
    return shoal::waitsToHunt(own_, row_);
}

bool Senses::canDash() const {
    return shoal::canDash(world_, own_, row_);
}

bool Senses::eatsPlankton() const {
    const auto* feeding = own_.find<Feeding>();
    return feeding != nullptr && feeding->eatsPlankton;
}

bool Senses::eatsKelp() const {
    const auto* feeding = own_.find<Feeding>();
    return feeding != nullptr && feeding->eatsKelp;
}

bool Senses::isGrazing() const {
    const auto* feeding = own_.find<Feeding>();
    return feeding != nullptr && feeding->isGrazing(row_);
}

Neighborhood Senses::schoolmates(float radius) const {
    const Names& with = species().flock->with;
    return with.empty() ? neighbors(radius) : neighborsAmong(radius, world_.speciesNamed(with));
}

Neighborhood Senses::neighborsAmong(float radius, std::span<const SpeciesIndex> others) const {
    Neighborhood found;
    const auto search = [&](const Population& mates, std::size_t skipped) {
        mates.forEachWithin(position(), radius, [&](std::uint32_t row, Vec3 offset) {
            if (row == skipped) return true;
            if (found.count++ == 0 || glm::dot(offset, offset) < glm::dot(found.nearest, found.nearest))
                found.nearest = offset;
            found.center += offset;
            found.heading += mates.heading[row];
            return true;
        });
    };
    search(own_, row_);
    for (const SpeciesIndex other : others) {
        if (other != own_.index) search(world_.populations[other], world_.populations[other].size());
    }
    found.center /= static_cast<float>(std::max(found.count, 1U));
    found.heading /= static_cast<float>(std::max(found.count, 1U));
    return found;
}

bool Senses::seesPredator() const {
    const auto* fear = own_.find<Fear>();
    return fear != nullptr && fear->threats[row_] > 0;
}

template <class Wanted>
std::optional<Sighting> Senses::nearestOf(float range, bool skipHidden, const Wanted& wanted) const {
    std::optional<Sighting> nearest;
    // Lots settle a tie, which the order of the species must not.
    const auto winsTie = [&](CreatureId other) {
        const auto lot = [&](CreatureId of) {
            return world_.random(of * 0x9e3779b1 + id(), Purpose::Contact).bits();
        };
        return nearest && lot(other) < lot(world_.populations[nearest->species].id[nearest->row]);
    };
    // Looking close by first keeps the search short in a dense school.
    for (const float radius : {range / 8, range / 2, range}) {
        float least = radius * radius;
        for (const Population& others : world_.populations) {
            if (!wanted(others)) continue;
            others.forEachWithin(position(), radius, [&](std::uint32_t row, Vec3 offset) {
                const float squared = glm::dot(offset, offset);
                const bool nearer = squared < least || (squared == least && winsTie(others.id[row]));
                if (nearer && others.id[row] != id() && !(skipHidden && isInCover(world_, others, row))) {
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

std::optional<Sighting> Senses::nearestPredator(float range) const {
    const auto* fear = own_.find<Fear>();
    return nearestOf(range, false, [&](const Population& others) {
        return hunts(others, own_) ||
               (fear != nullptr && std::ranges::count(fear->predators, others.index) > 0);
    });
}

std::optional<Sighting> Senses::nearestPrey() const {
    return nearestOf(static_cast<float>(huntingRange(world_, traits())), true,
                     [&](const Population& others) { return hunts(own_, others); });
}

std::optional<Sighting> Senses::target() const {
    if (state() != State::Hunt) return std::nullopt;
    const auto& chases = own_.get<Chases>();
    const Population& prey = world_.populations[chases.targetSpecies[row_]];
    const std::uint32_t row = chases.targetRow[row_];
    return Sighting{prey.index, row, world_.space.offset(position(), prey.position[row]), prey.velocity[row]};
}

const Plant* Senses::plantToGraze() const {
    return shoal::plantToGraze(world_, own_, row_);
}

double Senses::riseToPlankton() const {
    return shoal::riseToPlankton(world_, position());
}

Vec3 Senses::planktonGradient() const {
    const auto& plankton = world_.get<Plankton>();
    return plankton.amount.empty() ? Vec3(0) : plankton.gradient(position());
}

}  // namespace shoal
