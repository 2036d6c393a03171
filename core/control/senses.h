#pragma once

#include <optional>

#include "core/world/world.h"

namespace shoal {

struct Plant;

/// Another creature, as one sees it.
struct Sighting {
    SpeciesIndex species = 0;
    std::uint32_t row = 0;
    Vec3 offset{};
    Vec3 velocity{};
};

/// The others of its species within a radius. The vectors are zero when there are none.
struct Neighborhood {
    std::uint32_t count = 0;
    Vec3 center{};   ///< an offset
    Vec3 heading{};  ///< the mean of theirs
    Vec3 nearest{};  ///< an offset
};

/// What one creature can know when it decides. The searches run only when asked for.
class Senses {
public:
    Senses(const World& world, const Population& population, std::size_t row,
           std::optional<Vec3> gatheringPoint = {})
        : world_(world), own_(population), row_(row), gatheringPoint_(gatheringPoint) {}

    const Species& species() const { return own_.species(); }
    Traits traits() const { return own_.traits(row_); }
    /// The same numbers each time that it is asked for within a step.
    Random random() const { return world_.random(id(), Purpose::Brain); }
    /// Of the state that it senses, which is that at the start of the step.
    double time() const { return world_.scenario->seconds(world_.tick - 1); }

    CreatureId id() const { return own_.id[row_]; }
    State state() const { return own_.state[row_]; }
    Vec3 position() const { return own_.position[row_]; }
    Vec3 velocity() const { return own_.velocity[row_]; }
    Vec3 heading() const { return own_.heading[row_]; }
    float depth() const { return -own_.position.y[row_]; }
    double age() const {
        return world_.scenario->seconds(world_.stepsSinceBirth(own_.born[row_])) - world_.dt();
    }
    /// Empty without a life table.
    std::optional<double> energy() const;
    /// Empty for a species that does not breathe air.
    std::optional<double> oxygen() const;

    /// The time since a hunter's last turn to lock on that it has spent neither chasing nor resting.
    double secondsIdle() const;
    bool isResting() const;
    /// Whether a herder holds back from a hunt.
    bool waitsToHunt() const;
    bool canDash() const;
    bool eatsPlankton() const;
    bool eatsKelp() const;
    bool isGrazing() const;

    Neighborhood neighbors(float radius) const { return neighborsAmong(radius, {}); }
    /// As neighbors(), with the species of its flock.with too. It must have a flock table.
    Neighborhood schoolmates(float radius) const;
    /// Whether a predator is within its flee radius.
    bool seesPredator() const;
    /// The nearest in range of those that it flees from or that hunt it.
    std::optional<Sighting> nearestPredator(float range) const;
    /// The nearest prey within its hunt radius and out of cover.
    std::optional<Sighting> nearestPrey() const;
    /// The prey of the hunt under way.
    std::optional<Sighting> target() const;
    /// The plant that it is eating, down to the stubble; else the nearest that is worth the trip.
    const Plant* plantToGraze() const;
    Vec3 planktonGradient() const;
    /// How far above it the plankton's layer is; 0 in a world without day and night.
    double riseToPlankton() const;
    /// Toward the center of its species; zero unless the species gathers.
    Vec3 towardOwnKind() const {
        if (!gatheringPoint_) return Vec3(0);
        return math::directionOr(world_.space.offset(position(), *gatheringPoint_), Vec3(0));
    }

private:
    Neighborhood neighborsAmong(float radius, std::span<const SpeciesIndex> others) const;
    template <class Wanted>
    std::optional<Sighting> nearestOf(float range, bool skipHidden, const Wanted& wanted) const;

    const World& world_;
    const Population& own_;
    std::size_t row_;
    std::optional<Vec3> gatheringPoint_;
};

}  // namespace shoal
