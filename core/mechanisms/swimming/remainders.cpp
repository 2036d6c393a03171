#include "core/mechanisms/swimming/remainders.h"

#include "core/scenario/schema/traits.h"
#include "core/scenario/validation/findings.h"

namespace shoal {
namespace {

/// The share of a step's change that rounding may take.
constexpr double kMostRoundedAway = 0.002;

/// The low end, or the middle, of what a species' creatures may have for one of its numbers.
struct Spread {
    std::vector<Trait> traits;

    double low(const double& field) const {
        const auto trait = std::ranges::find(traits, &field, &Trait::field);
        if (trait == traits.end()) return field;
        if (trait->inherited) return 0;
        const TraitDistribution& drawn = *trait->distribution;
        return drawn.kind == TraitDistribution::Kind::Normal ? std::max(0.0, drawn.a - 6 * drawn.b)
                                                             : std::min(drawn.a, drawn.b);
    }
    double middle(const double& field) const {
        const auto trait = std::ranges::find(traits, &field, &Trait::field);
        return trait != traits.end() && trait->distribution != nullptr ? trait->distribution->center()
                                                                       : field;
    }
};

/// The least speed that a creature may keep up for long.
double slowestOf(const WorldParams& world, const Species& species, const Spread& spread) {
    constexpr double kLongGlideSeconds = 5;
    const SwimParams& swim = species.swim;
    if (swim.gait == Gait::Continuous)
        return spread.low(limitsItsSpeed(species) ? swim.min_speed : swim.speed);
    if (swim.coast[1] > kLongGlideSeconds) return 0;
    return spread.low(swim.speed) *
           std::min(1.0, spread.low(swim.thrust) * world.acceleration * spread.low(swim.burn));
}

bool losesMotion(const World& world, double slowest) {
    const float farthest = std::max({world.space.high.x, world.space.size.y, world.space.high.z});
    const double least = (farthest - std::nextafter(farthest, 0.0F)) / 2 / kMostRoundedAway / world.dt();
    const auto isFaint = [&](double flow) { return flow != 0 && std::abs(flow) < least; };
    return slowest < least || (active(world.scenario->current) &&
                               std::ranges::any_of(world.scenario->current->velocity, isFaint));
}

bool losesForce(const World& world, const Species& species, const Spread& spread, double slowest) {
    const WorldParams& water = world.scenario->world;
    const SwimParams& swim = species.swim;
    const BodyParams& body = species.body;
    // Each rate is the share of the velocity that a force adds or takes in a second.
    const auto ratesWith = [&](auto end) {
        const auto read = [&](const double& field) { return (spread.*end)(field); };
        const double form =
            water.water_density * read(body.drag_coefficient) * read(body.area) / (2 * body.mass);
        return std::array{read(swim.drag) + form * std::max(slowest, 1e-3),
                          swim.gait == Gait::BurstCoast
                              ? read(swim.thrust) * water.acceleration
                              : std::min(read(swim.propulsion), read(swim.max_acceleration)) /
                                    std::max(swim.max_speed, 1e-3)};
    };
    const double least = 0x1p-23 / kMostRoundedAway / world.dt();
    const std::array low = ratesWith(&Spread::low);
    const std::array middle = ratesWith(&Spread::middle);
    return (middle[0] > 0 && low[0] < least) || (middle[1] > 0 && low[1] < least);
}

void keepRemainder(Population& population, const std::string& name, Remainders::Part& part, bool needed) {
    // Always the last columns, so that a restored run lists them as one that went through each edit does.
    for (const char* axis : {".x", ".y", ".z"}) population.remove(name + axis);
    if (needed) population.add(name, part.column);
    if (needed && !part.kept) part.column.zero(population.size());
    part.kept = needed;
}

}  // namespace

void bindRemainders(World& world, Population& population) {
    auto& remainders =
        population.find<Remainders>() ? population.get<Remainders>() : population.attach<Remainders>();
    const Species& species = population.species();
    const Spread spread{traitsOf(*world.scenario, population.index)};
    const double slowest = slowestOf(world.scenario->world, species, spread);
    keepRemainder(population, "position_rest", remainders.position, losesMotion(world, slowest));
    keepRemainder(population, "velocity_rest", remainders.velocity,
                  losesForce(world, species, spread, slowest));
}

}  // namespace shoal
