#include "core/mechanisms/flocking/flocking.h"
#include "core/mechanisms/flocking/rules.h"

namespace shoal {
namespace {

struct HeededNeighbor {
    float squared;
    CreatureId id;
    Vec3 offset;
    Vec3 velocity;

    bool nearerThan(const HeededNeighbor& other) const {
        return squared != other.squared ? squared < other.squared : id < other.id;
    }
};

/// Calls heed(neighbor) for each that a creature sees, or for the `most` nearest of them unless that is 0.
template <class Heed>
void forEachHeeded(const World& world, const Population& school, std::size_t row, float radius,
                   float edgeOfSight, std::size_t most, const Heed& heed) {
    std::array<HeededNeighbor, kMostHeededNeighbors + 1> nearest;
    std::size_t count = 0;
    const Vec3 heading = school.heading[row];
    const auto meet = [&](const Population& others) {
        others.forEachWithin(school.position[row], radius, [&](std::uint32_t other, Vec3 offset) {
            const HeededNeighbor neighbor{glm::dot(offset, offset), others.id[other], offset,
                                          others.velocity[other]};
            if (neighbor.id == school.id[row] ||
                glm::dot(offset, heading) < edgeOfSight * std::sqrt(neighbor.squared))
                return true;
            if (most == 0) {
                heed(neighbor);
                return true;
            }
            std::size_t place = count;
            for (; place > 0 && neighbor.nearerThan(nearest[place - 1]); --place)
                nearest[place] = nearest[place - 1];
            nearest[place] = neighbor;
            count = std::min(count + 1, most);
            return true;
        });
    };
    forEachOtherKind(world, school, meet);
    meet(school);
    for (std::size_t place = 0; place < count; ++place) heed(nearest[place]);
}

}  // namespace

void steerAsSelectiveBoids(const Step& step, Population& population) {
    const BoidRule rule(step.world, population);
    const Coefficient edgeOfSight = population.coefficient([](const Traits& own) {
        const double blind = own(&FlockParams::blind_degrees);
        return blind > 0 ? -math::sinCos(math::radians(blind / 2)).cos : -2.0;
    });
    const auto most = static_cast<std::size_t>(tableOf<FlockParams>(population.species()).neighbors);
    step.forRows(population, [&](std::size_t row) {
        if (step.stop.stop_requested()) return;
        float count = 0;
        Vec3 offsets(0);
        Vec3 velocities(0);
        Vec3 crowd(0);
        forEachHeeded(step.world, population, row, rule.radius[row], edgeOfSight[row], most,
                      [&](const HeededNeighbor& neighbor) {
                          const float soft = neighbor.squared + rule.softening[row];
                          count += 1;
                          offsets += neighbor.offset;
                          velocities += neighbor.velocity;
                          crowd += neighbor.offset / (soft * soft);
                      });
        if (count == 0) return population.dropSteering(row);
        const Vec3 inward = math::directionOr(offsets, population.heading[row]);
        const float cos = rule.spiralCos[row];
        const float sin = rule.spiralSin[row];
        const Vec3 turned{inward.x * cos + inward.z * sin, inward.y, inward.z * cos - inward.x * sin};
        Vec3 alignment = velocities * (rule.alignment[row] / count);
        if (rule.fastAlignment[row] > 0) {
            const double span = rule.dt * (count + 1) / count;
            const auto rate = static_cast<float>((1 - math::exp(-rule.fastAlignment[row] * span)) / span);
            alignment = (velocities / count - population.velocity[row]) * rate;
        }
        const Vec3 cohesion = turned * rule.pull[row];
        const Vec3 separation = crowd * rule.push[row];
        population.steering.set(row, alignment + cohesion + separation);
        population.steeringWeight[row] = rule.weight[row];
        population.notePull(row, "separation", separation);
        population.notePull(row, "alignment", alignment);
        population.notePull(row, "cohesion", cohesion);
    });
}

}  // namespace shoal
