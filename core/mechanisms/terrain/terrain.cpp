#include "core/mechanisms/coral/coral.h"
#include "core/mechanisms/terrain/landscape.h"

namespace shoal {
namespace {

struct Footing : Component {
    Vec3Column from;  ///< where the step began, which was in open water
};

void bindFooting(World& world, Population& population) {
    if (world.seabed && !population.find<Footing>())
        population.add("step_from", population.attach<Footing>().from, ColumnRole::Scratch);
}

/// How the creatures of one species see the ground.
class Lookout {
public:
    Lookout(const World& world, const Population& population)
        : seabed_(*world.seabed),
          population_(population),
          homes_(population.find<Homes>()),
          margin_(static_cast<float>(world.scenario->terrain ? world.scenario->terrain->margin
                                                             : kDefaultTable<TerrainParams>.margin)),
          peak_(static_cast<float>(world.scenario->world.wall_peak)) {}

    Vec3 push(std::size_t row, float radius) const {
        constexpr float kForesightSeconds = 0.6F;
        Vec3 ahead = population_.position[row] + population_.velocity[row] * kForesightSeconds +
                     population_.heading[row] * radius;
        // The far side of narrow land would draw it on.
        ahead = seabed_.landBetween(population_.position[row], ahead).value_or(ahead);
        const bool atHome = homes_ != nullptr && homes_->head[row] != Homes::kNone;
        const Relief::Sample ground = (atHome ? seabed_.floor : seabed_.canopy).sample(ahead);
        // On a steep face the ground is nearer than it is straight down.
        if (std::min(ahead.y, 0.0F) - ground.value > 2 * (radius + margin_)) return Vec3(0);
        const Vec3 normal = ground.normal();
        const float nearness = strength((ahead.y - ground.value) * normal.y - radius);
        const float shallowness = strength(-ground.value - 2 * radius);
        if (nearness + shallowness == 0) return Vec3(0);
        // It pulls out of a dive the way it leans. The walls of a pit alone would hold it nose down.
        const Vec3 heading = population_.heading[row];
        const Vec3 onward =
            math::directionOr(math::level(heading), Vec3(1, 0, 0)) * std::max(0.0F, -heading.y);
        const Vec3 back = ground.value > kShoreline ? -math::level(heading) : Vec3(0);
        // Going up is no way out of the shallows, so they turn it downhill.
        return (normal + onward) * nearness + math::directionOr(math::level(normal), back) * shallowness;
    }

private:
    float strength(float gap) const {
        const float penetration = std::clamp(1 - gap / margin_, 0.0F, 1.0F);
        return peak_ * penetration * penetration * penetration;
    }

    const Seabed& seabed_;
    const Population& population_;
    const Homes* homes_;
    float margin_, peak_;
};

void avoidGround(const Step& step, Population& population) {
    auto* footing = population.find<Footing>();
    if (footing == nullptr) return;
    const Lookout lookout(step.world, population);
    const Coefficient radius = population.coefficient(&BodyParams::radius);
    step.forRows(population, [&](std::size_t row) {
        footing->from.set(row, population.position[row]);
        const Vec3 push = lookout.push(row, radius[row]);
        population.steering.set(row, population.steering[row] + push);
        population.notePull(row, "ground", push);
    });
}

/// Slides a creature that has met the ground along it. Land, or a step too high, stops it where it was.
void slide(const World& world, const Relief& ground, Population& population, std::size_t row, Vec3 from,
           Vec3 to, float radius) {
    const float travel = glm::length(to - from);
    const Relief::Sample met = ground.sample(to);
    Vec3 normal = met.normal();
    const float sunk = std::clamp((Seabed::lowestOver(met.value, radius) - to.y) * normal.y, 0.0F, travel);
    Vec3 place = world.space.nearestInWater(to + normal * sunk);
    const float under = ground.at(place);
    if (met.value > kShoreline || under > kShoreline ||
        Seabed::lowestOver(under, radius) - place.y > travel || world.landIsBetween(from, place)) {
        normal = math::directionOr(math::level(normal), math::directionOr(math::level(from - to), normal));
        place = {from.x, to.y, from.z};
    }
    place.y = std::max(place.y, Seabed::lowestOver(ground.at(place), radius));
    population.position.set(row, place);
    const Vec3 velocity = population.velocity[row];
    population.velocity.set(row, velocity - normal * std::min(0.0F, glm::dot(velocity, normal)));
}

void keepOutOfGround(const Step& step, Population& population) {
    const auto* footing = population.find<Footing>();
    if (footing == nullptr) return;
    const Seabed& seabed = *step.world.seabed;
    const Relief& ground = population.find<Homes>() ? seabed.floor : seabed.canopy;
    const Coefficient radius = population.coefficient(&BodyParams::radius);
    step.forRows(population, [&](std::size_t row) {
        const Vec3 from = footing->from[row];
        const Vec3 to = population.position[row];
        const float height = ground.at(to);
        // A long step may come out on the other side of a ridge.
        const std::optional<Vec3> ridge = ground.ridgeBetween(from, to, height);
        if (ridge || height > kShoreline || to.y < Seabed::lowestOver(height, radius[row]))
            slide(step.world, ground, population, row, from, ridge.value_or(to), radius[row]);
    });
}

/// An earlier model smoothed a grid, and left room for creatures where there is now ground.
void liftOutOfGround(World& world) {
    for (Population& population : world.populations) {
        for (std::size_t row = 0; world.seabed && row < population.size(); ++row) {
            const Vec3 place = population.position[row];
            if (!world.space.holds(math::level(place))) continue;
            if (!world.isOverWater(place) || place.y < world.floorAt(place) - world.space.slack())
                population.position.set(row, world.seabed->nearestOpen(place, 0));
        }
    }
}

const char* findGroundFault(const World& world) {
    for (const Population& population : world.populations) {
        for (std::size_t row = 0; world.seabed && row < population.size(); ++row) {
            if (population.position.y[row] < world.floorAt(population.position[row]) - world.space.slack())
                return "a creature is inside the terrain";
        }
    }
    return nullptr;
}

PullNames groundPulls(const World& world, const Population&) {
    return world.seabed ? PullNames{"ground"} : PullNames{};
}

}  // namespace

Mechanism terrainMechanism() {
    return {.setUp = setUpSeabed,
            .bind = bindFooting,
            .stages = {{Phase::Steer, "steer", avoidGround}, {Phase::Move, "move", keepOutOfGround}},
            .pulls = groundPulls,
            .mend = liftOutOfGround,
            .findFault = findGroundFault};
}

}  // namespace shoal
