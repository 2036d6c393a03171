#include "core/mechanisms/herding/herding.h"

#include "core/mechanisms/hunting/hunting.h"
#include "core/mechanisms/oxygen/breaths.h"

namespace shoal {
namespace {

void bindHerding(World&, Population& population) {
    if (!active(population.species().herd) || !active(population.species().hunt) ||
        population.find<Herding>())
        return;
    auto& herding = population.attach<Herding>();
    population.add("herd_circle", herding.circle);
    population.add("herd_dash", herding.dash);
    population.add("waits_to_hunt", herding.waitsToHunt);
    if (auto* breaths = population.find<Breaths>()) population.add("waits_to_breathe", breaths->waits);
}

/// Along a level circle under a school, and back to it. All herders go the same way round.
Vec3 wayAround(const Population& herders, std::size_t row, Vec3 center, double radius) {
    const Traits own = herders.traits(row);
    const double gap = own(&HerdParams::gap);
    const math::SinCos below = math::sinCos(math::radians(own(&HerdParams::below_degrees)));
    const Vec3 outward = math::directionOr(-math::level(center), Vec3(1, 0, 0));
    const Vec3 station =
        center + (outward * static_cast<float>(below.cos) - math::kUp * static_cast<float>(below.sin)) *
                     static_cast<float>(radius + gap);
    const Vec3 along = glm::cross(math::kUp, outward);
    return math::directionOr(station + along * static_cast<float>(gap), along);
}

void watchPrey(const World& world, Population& herders, std::size_t row) {
    // The cosine of the cone in which a dash under way follows the prey.
    constexpr float kAhead = 0.8F;
    auto& herding = herders.get<Herding>();
    const Traits own = herders.traits(row);
    const auto reach = static_cast<float>(own(&HerdParams::reach));
    const Vec3 dashing = herders.state[row] == State::Hunt ? herding.dash[row] : Vec3(0);
    double count = 0;
    double squares = 0;
    glm::dvec3 offsets(0);
    Vec3 inReach(0);
    for (const SpeciesIndex species : herders.get<Chases>().prey) {
        const Population& prey = world.populations[species];
        prey.forEachWithin(
            herders.position[row], static_cast<float>(own(&HerdParams::sight)),
            [&](std::uint32_t other, Vec3 offset) {
                if (&prey == &herders && other == row) return true;
                const float squared = glm::dot(offset, offset);
                count += 1;
                squares += squared;
                offsets += offset;
                if (squared < reach * reach &&
                    (dashing == Vec3(0) || glm::dot(offset, dashing) > kAhead * std::sqrt(squared)))
                    inReach += offset;
                return true;
            });
    }
    herding.dash.set(row, math::directionOr(inReach, dashing));
    if (count == 0) return herding.circle.set(row, Vec3(0));
    const glm::dvec3 center = offsets / count;
    // That of an evenly filled ball with the same spread.
    const double radius = std::sqrt(5.0 / 3 * std::max(0.0, squares / count - glm::dot(center, center)));
    herding.circle.set(row, wayAround(herders, row, center, radius));
}

void watchPodmates(Population& herders, std::size_t row) {
    auto& herding = herders.get<Herding>();
    const Traits own = herders.traits(row);
    double dashers = 0;
    double breathers = 0;
    herders.forEachWithin(herders.position[row], static_cast<float>(own(&HerdParams::sight)),
                          [&](std::uint32_t other, Vec3) {
                              dashers += other != row && herders.state[other] == State::Hunt ? 1 : 0;
                              breathers += other != row && herders.needsAir(other) ? 1 : 0;
                              return true;
                          });
    herding.waitsToHunt[row] = herding.dash[row] == Vec3(0) || dashers >= own(&HerdParams::dashers) ? 1 : 0;
    if (auto* breaths = herders.find<Breaths>())
        breaths->waits[row] =
            herding.circle[row] != Vec3(0) && breathers >= own(&HerdParams::breathers) ? 1 : 0;
}

void watch(const Step& step, Population& herders) {
    if (!herders.find<Herding>()) return;
    step.forDeciding(herders, [&](std::size_t first, std::size_t last) {
        for (const std::uint32_t row : herders.deciding().subspan(first, last - first)) {
            if (step.stop.stop_requested()) return;
            watchPrey(step.world, herders, row);
            watchPodmates(herders, row);
        }
    });
}

void herd(const Step& step, Population& herders) {
    const auto* herding = herders.find<Herding>();
    if (herding == nullptr || herders.species().followsPolicy()) return;
    step.forRows(herders, [&](std::size_t row) {
        const Traits own = herders.traits(row);
        if (herders.state[row] == State::Hunt) {
            const Vec3 way = math::directionOr(herding->dash[row], herders.heading[row]);
            steerToward(herders, row, "pursuit", way, own(&HuntParams::pursuit));
        } else if (!herders.needsAir(row) && herders.state[row] != State::Flee &&
                   herding->circle[row] != Vec3(0)) {
            steerToward(herders, row, "circling", herding->circle[row], own(&HerdParams::weight));
        }
    });
}

PullNames herdPulls(const World&, const Population& population) {
    return population.find<Herding>() && !population.species().followsPolicy() ? PullNames{"circling"}
                                                                               : PullNames{};
}

}  // namespace

Mechanism herdingMechanism() {
    return {.bind = bindHerding,
            .stages = {{Phase::Sense, "herd", watch}, {Phase::Steer, "herd", herd}},
            .pulls = herdPulls};
}

}  // namespace shoal
