#pragma once

#include <new>
#include <optional>

#include "core/world/world.h"

namespace shoal {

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

/// The distance to what is not there.
inline constexpr double kOutOfSight = 1e9;

inline double distanceOf(const std::optional<Sighting>& seen) {
    return seen ? glm::length(seen->offset) : kOutOfSight;
}
inline Vec3 offsetOf(const std::optional<Sighting>& seen) {
    return seen ? seen->offset : Vec3(0);
}
inline Vec3 velocityOf(const std::optional<Sighting>& seen) {
    return seen ? seen->velocity : Vec3(0);
}
inline Vec3 unitOrZero(Vec3 vector) {
    return math::directionOr(vector, Vec3(0));
}
/// 1 at no distance, falling to 0 at the range.
inline double nearness(Vec3 offset, double range) {
    return std::max(0.0, 1 - glm::length(offset) / range);
}

/// One creature as it decides. Each mechanism's readings.h has the questions that concern that mechanism.
class Senses {
public:
    Senses(const World& in, const Population& of, std::size_t at) : world(in), population(of), row(at) {}

    const World& world;
    const Population& population;
    std::size_t row;
    const Sighting* considered = nullptr;  ///< the prey that a rule is asked about, in place of its own

    template <class Part>
    const Part* find() const {
        return population.find<Part>();
    }
    const Species& species() const { return population.species(); }
    Traits traits() const { return population.traits(row); }
    /// The same numbers each time that it is asked for within a step.
    Random random() const { return world.random(id(), Purpose::Brain); }
    /// Of the state that it senses, which is that at the start of the step.
    double time() const { return world.scenario->seconds(world.tick - 1); }

    CreatureId id() const { return population.id[row]; }
    State state() const { return population.state[row]; }
    Vec3 position() const { return population.position[row]; }
    Vec3 velocity() const { return population.velocity[row]; }
    Vec3 heading() const { return population.heading[row]; }
    float depth() const { return -population.position.y[row]; }
    double age() const {
        return world.scenario->seconds(world.stepsSinceBirth(population.born[row])) - world.dt();
    }

    /// Those of its own species, and of the others that are listed.
    Neighborhood neighbors(float radius, std::span<const SpeciesIndex> others = {}) const;

    /// search(*this), which is kept, since several readings may need it.
    template <class Found>
    Found once(Found (*search)(const Senses&)) const {
        static_assert(std::is_trivially_copyable_v<Found> && sizeof(Found) <= sizeof(Result::bytes));
        const auto key = reinterpret_cast<void (*)()>(search);
        for (std::size_t index = 0; index < kept_; ++index) {
            if (results_[index].search == key)
                return *std::launder(reinterpret_cast<const Found*>(results_[index].bytes.data()));
        }
        const Found found = search(*this);
        if (kept_ == results_.size()) return found;
        results_[kept_].search = key;
        return *new (results_[kept_++].bytes.data()) Found(found);
    }

private:
    struct Result {
        void (*search)();
        alignas(double) std::array<std::byte, 40> bytes;
    };
    mutable std::size_t kept_ = 0;
    mutable std::array<Result, 6> results_;
};

/// A batch of creatures of one species whose time to decide has come. Valid until the world advances.
struct Observations {
    const World& world;
    const Population& population;
    std::span<const std::uint32_t> rows;

    std::size_t size() const { return rows.size(); }
    Senses operator[](std::size_t index) const { return {world, population, rows[index]}; }
};

}  // namespace shoal
