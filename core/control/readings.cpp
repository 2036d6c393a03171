#include "core/control/readings.h"

#include <numeric>

#include "core/base/sines.h"
#include "core/mechanisms/kelp/kelp.h"
#include "core/mechanisms/plankton/plankton.h"
#include "core/mechanisms/rules/rules.h"

namespace shoal {
namespace {

/// The distance to what is not there.
constexpr double kOutOfSight = 1e9;

double distanceToSighted(const std::optional<Sighting>& sighting) {
    return sighting ? glm::length(sighting->offset) : kOutOfSight;
}

double distanceToSideOrFloor(const World& world, Vec3 point) {
    const float side = world.space.distanceToSide(point);
    return std::max(0.0F, std::min(side, world.gapToFloor(point, side).distance));
}

double meanOverNeighbors(const Population& population, std::uint32_t own, const Column<double>& values) {
    double sum = 0;
    std::size_t count = 0;
    const auto add = [&](std::span<const std::uint32_t> rows, Vec3) {
        sum = std::accumulate(rows.begin(), rows.end(), sum, [&](double soFar, std::uint32_t row) {
            return row != own ? soFar + values[row] : soFar;
        });
        count += rows.size();
        return true;
    };
    const auto radius = static_cast<float>(population.traits(own)(&RulesParams::radius));
    population.forEachBatchWithin(population.position[own], radius, std::cref(add));
    // It found itself too.
    return count > 1 ? sum / static_cast<double>(count - 1) : 0;
}

/// Turns an angle in x and a height in y into what Random::direction() makes of them, for many at once.
void makeDirections(const formula::Request& request) {
    math::sinCosOfEach(request.x, request.z);
    for (std::size_t place = 0; place < request.x.size(); ++place) {
        const auto y = static_cast<float>(request.y[place]);
        const Vec3 direction =
            Vec3(request.x[place], 0, request.z[place]) * std::sqrt(1 - y * y) + math::kUp * y;
        request.x[place] = direction.x;
        request.y[place] = direction.y;
        request.z[place] = direction.z;
    }
}

}  // namespace

Readings::Readings(const Vocabulary& vocabulary, const Observations& observations)
    : tick(observations.world.tick), vocabulary_(vocabulary), seen_(observations) {
    assert(observations.size() <= kMostRows);
}

template <class Found, class Search>
const Found& Readings::cached(Cache<Found>& cache, std::size_t index, const Search& search) {
    if (!cache) {
        std::array<Found, kMostRows>& all = cache.emplace();
        for (std::size_t each = 0; each < seen_.size(); ++each) all[each] = search(seen_[each]);
    }
    return (*cache)[index];
}

const Neighborhood& Readings::neighbors(std::size_t index) {
    return cached(neighbors_, index, [](const Senses& senses) {
        return senses.neighbors(static_cast<float>(senses.traits()(&RulesParams::radius)));
    });
}

const std::optional<Sighting>& Readings::predator(std::size_t index) {
    return cached(predators_, index, [](const Senses& senses) {
        return senses.nearestPredator(static_cast<float>(senses.traits()(&RulesParams::sight)));
    });
}

const std::optional<Sighting>& Readings::prey(std::size_t index) {
    return cached(prey_, index, [](const Senses& senses) {
        return senses.state() == State::Hunt ? senses.target() : senses.nearestPrey();
    });
}

const std::optional<Sighting>& Readings::food(std::size_t index) {
    return cached(food_, index, [&](const Senses& senses) -> std::optional<Sighting> {
        const Plant* plant = senses.plantToGraze();
        if (plant == nullptr) return std::nullopt;
        const Vec3 here = senses.position();
        return Sighting{.offset = seen_.world.space.offset(here, Vec3(plant->x, here.y, plant->z))};
    });
}

void Readings::gather(const formula::Request& request) {
    const World& world = seen_.world;
    const Population& population = seen_.population;
    const Vocabulary::Meaning& meaning = vocabulary_.meanings[request.input];
    const auto fill = [&](const auto& read) {
        for (std::size_t place = 0; place < request.x.size(); ++place) {
            const std::size_t index = request.first + place;
            const auto value = read(seen_[index], index);
            if constexpr (std::is_same_v<decltype(value), const Vec3>) {
                request.x[place] = value.x;
                request.y[place] = value.y;
                request.z[place] = value.z;
            } else {
                request.x[place] = static_cast<double>(value);
            }
        }
    };
    const auto random = [&](const Senses& senses) {
        constexpr std::uint64_t kScatter = 0x9e3779b97f4a7c15;
        return Random(world.scenario->seed + (stream + request.draw) * kScatter, senses.id(), tick,
                      Purpose::Rule);
    };
    const bool isMemory = !meaning.memory.empty();
    const Memories::Memory* memory =
        isMemory ? &population.get<Memories>().byName.at(meaning.memory) : nullptr;
    const auto& plankton = world.get<Plankton>();

    // clang-format off
#define SHOAL_READ(reading, value) \
    case Reading::reading: return fill([&]([[maybe_unused]] const Senses& it, [[maybe_unused]] std::size_t index) { return (value); })
    switch (meaning.reading) {
        SHOAL_READ(Time, it.time());
        SHOAL_READ(Interval, world.secondsPerDecision(it.traits()));
        SHOAL_READ(Id, it.id());
        SHOAL_READ(Age, it.age());
        SHOAL_READ(Position, it.position());
        SHOAL_READ(Velocity, it.velocity());
        SHOAL_READ(Heading, it.heading());
        SHOAL_READ(Speed, glm::length(it.velocity()));
        SHOAL_READ(Depth, it.depth());
        SHOAL_READ(Energy, it.energy().value_or(1));
        SHOAL_READ(Oxygen, it.oxygen().value_or(1));
        SHOAL_READ(Foraging, it.state() == State::Forage);
        SHOAL_READ(Fleeing, it.seesPredator());
        SHOAL_READ(Hunting, it.state() == State::Hunt);
        SHOAL_READ(Resting, it.isResting());
        SHOAL_READ(Surfacing, population.needsAir(seen_.rows[index]));
        SHOAL_READ(CanDash, it.canDash());
        SHOAL_READ(HeadCount, population.size());
        SHOAL_READ(WorldSize, world.space.size);
        SHOAL_READ(WallDistance, distanceToSideOrFloor(world, it.position()));
        SHOAL_READ(NeighborCount, neighbors(index).count);
        SHOAL_READ(NeighborCenter, it.position() + neighbors(index).center);
        SHOAL_READ(NeighborOffset, neighbors(index).center);
        SHOAL_READ(NeighborHeading, neighbors(index).heading);
        SHOAL_READ(NeighborNearest, neighbors(index).nearest);
        SHOAL_READ(PredatorSeen, predator(index).has_value());
        SHOAL_READ(PredatorDistance, distanceToSighted(predator(index)));
        SHOAL_READ(PredatorOffset, Vec3(predator(index).value_or(Sighting{}).offset));
        SHOAL_READ(PredatorVelocity, Vec3(predator(index).value_or(Sighting{}).velocity));
        SHOAL_READ(PreySeen, prey(index).has_value());
        SHOAL_READ(PreyDistance, distanceToSighted(prey(index)));
        SHOAL_READ(PreyOffset, Vec3(prey(index).value_or(Sighting{}).offset));
        SHOAL_READ(PreyVelocity, Vec3(prey(index).value_or(Sighting{}).velocity));
        SHOAL_READ(FoodSeen, food(index).has_value());
        SHOAL_READ(FoodDistance, distanceToSighted(food(index)));
        SHOAL_READ(FoodOffset, Vec3(food(index).value_or(Sighting{}).offset));
        SHOAL_READ(Plankton, plankton.amount.empty() ? 0 : plankton.amount[plankton.indexAt(it.position())]);
        SHOAL_READ(PlanktonGradient, it.planktonGradient());
        SHOAL_READ(Lot, Random(world.scenario->seed, it.id(), -1, Purpose::Rule).uniform());
        SHOAL_READ(Uniform, random(it).uniform());
        SHOAL_READ(Normal, random(it).normal());
        SHOAL_READ(Parameter, it.traits()(*meaning.parameter));
        SHOAL_READ(Memory, remembersAnew ? memory->next[seen_.rows[index]] : memory->value[seen_.rows[index]]);
        SHOAL_READ(NeighborMemory, meanOverNeighbors(population, seen_.rows[index], memory->value));
        case Reading::Direction:
            for (std::size_t place = 0; place < request.x.size(); ++place) {
                Random draws = random(seen_[request.first + place]);
                request.y[place] = draws.between(-1, 1);
                request.x[place] = 2 * math::kPi * draws.uniform();
            }
            return makeDirections(request);
    }
    // clang-format on
}

}  // namespace shoal
