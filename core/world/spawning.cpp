#include "core/world/spawning.h"

#include <fmt/format.h>

#include <stdexcept>

#include "core/scenario/validation/rules.h"
#include "core/world/stroke.h"

namespace shoal {
namespace {

Vec3 randomPlace(const Space& space, const std::optional<Ball>& ball, Random& random) {
    const Vec3 center = ball ? space.nearestInWater(ball->center) : Vec3(0);
    const Vec3 corner = space.corner();
    const Vec3 least{-corner.x, space.low.y, -corner.z};
    const auto edge = [&](float side) {
        const Vec3 acrossSeams = center + side * glm::min(space.size / 2.0F, ball->radius);
        return glm::mix(glm::clamp(center + side * ball->radius, least, corner), acrossSeams, space.wraps);
    };
    const Vec3 low = ball ? edge(-1) : least;
    const Vec3 high = ball ? edge(1) : corner;
    for (;;) {
        const Vec3 place{random.between(low.x, high.x), random.between(low.y, high.y),
                         random.between(low.z, high.z)};
        if (space.radius > 0 && !space.holds(place)) continue;
        if (!ball || glm::length(place - center) <= ball->radius + space.slack())
            return space.nearestInWater(place);
    }
}

/// A ball that is all rock gives a place in it, which spawn() then moves.
Vec3 randomOpenPlace(const World& world, const std::optional<Ball>& ball, Random& random) {
    constexpr int kMostTries = 512;
    for (int tries = 1;; ++tries) {
        const Vec3 place = randomPlace(world.space, ball, random);
        if (!world.seabed || place.y > world.seabed->canopy.at(place) || tries == kMostTries) return place;
    }
}

void levelOff(const Space& space, Population& population, std::size_t row) {
    const Vec3 heading = math::directionOr(math::level(population.heading[row]), Vec3(1, 0, 0));
    population.position.y[row] = space.low.y / 2;
    population.velocity.set(row, heading * glm::length(population.velocity[row]));
    population.heading.set(row, heading);
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the mechanisms that draw change it
std::size_t spawn(World& world, Population& population, Newcomer newcomer, Random& random) {
    if (world.headCount() >= kMaxLivingCreatures) {
        throw std::runtime_error(
            fmt::format("at {} s the run passed the limit of {} creatures; lower the birth rates",
                        world.scenario->seconds(world.tick), kMaxLivingCreatures));
    }
    const std::size_t row = population.size();
    population.resize(row + 1);
    population.id[row] = world.nextId++;
    world.callEach(&Mechanism::draw, world, population, row, newcomer, random);
    const Vec3 place = toVec3(newcomer.position);
    const auto radius = static_cast<float>(population.traits(row)(&BodyParams::radius));
    population.position.set(row, world.seabed ? world.seabed->nearestOpen(place, radius) : place);
    population.velocity.set(row, toVec3(newcomer.velocity));
    population.heading.set(row, math::directionOr(population.velocity[row], random.direction()));
    if (world.space.planar) levelOff(world.space, population, row);
    population.nextDecision[row] =
        world.afterSteps(1 + random.bits() % world.stepsPerDecision(population.traits(row)));
    population.stroke[row] = static_cast<float>(random.between(0, kStrokeWrap / 8));
    population.born[row] = world.birthOfAge(newcomer.age);
    world.callEach(&Mechanism::start, world, population, row, newcomer, random);
    return row;
}

void spawnAtRandom(World& world, Population& population, std::size_t count, const std::optional<Ball>& ball) {
    population.reserve(population.size() + count);
    for (std::size_t made = 0; made < count; ++made) {
        Random random = world.random(world.nextId, Purpose::Spawn);
        Newcomer newcomer{{}, true};
        newcomer.position = toTriple(randomOpenPlace(world, ball, random));
        newcomer.velocity =
            toTriple(random.direction() * static_cast<float>(population.species().swim.speed));
        spawn(world, population, newcomer, random);
    }
}

void populate(World& world, std::span<const Placement> placements) {
    const Scenario& scenario = *world.scenario;
    for (const Placement& place : placements) {
        Random random = world.random(world.nextId, Purpose::Spawn);
        spawn(world, world.populations[scenario.findSpecies(place.species).value()], {place}, random);
    }
    for (Population& population : world.populations) {
        const Species& species = population.species();
        std::optional<Ball> ball;
        if (active(species.spawn))
            ball = Ball{toVec3(species.spawn->center), static_cast<float>(species.spawn->radius)};
        spawnAtRandom(world, population, species.count, ball);
    }
    world.callEach(&Mechanism::populate, world);
}

}  // namespace shoal
