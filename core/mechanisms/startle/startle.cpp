#include "core/mechanisms/fleeing/fleeing.h"
#include "core/mechanisms/startle/readings.h"
#include "core/world/selection.h"
#include "core/world/senses.h"

namespace shoal {
namespace {

/// Each creature's latest burst, which may still be to come.
struct Startles : Component {
    Column<Timer> start, end, ready;
    Vec3Column way;          ///< the sum of the directions that it copies
    Column<float> bursting;  ///< 1 or 0
};

void bindStartles(World&, Population& population) {
    if (!active(population.species().startle) || population.find<Startles>()) return;
    auto& startles = population.attach<Startles>();
    population.add("startle_start", startles.start);
    population.add("startle_end", startles.end);
    population.add("startle_ready", startles.ready);
    population.add("startle_way", startles.way);
    population.add("startled", startles.bursting);
}

void boltAfter(const World& world, Population& population, std::size_t row, Tick wait, Vec3 way) {
    const Traits own = population.traits(row);
    auto& startles = population.get<Startles>();
    const Tick length = world.stepsAtLeastOne(own(&StartleParams::duration));
    startles.start[row] = world.afterSteps(wait);
    startles.end[row] = world.afterSteps(wait + length);
    startles.ready[row] =
        world.afterSteps(wait + std::max(length, world.steps(own(&StartleParams::interval))));
    startles.way.set(row, way);
}

/// Gives each neighbor of one that has just bolted its chance to follow.
void passOn(const World& world, Population& school, std::size_t source) {
    // Where the chance is down to 1%.
    constexpr float kFarthest = 3;
    auto& startles = school.get<Startles>();
    const auto sure = static_cast<float>(school.traits(source)(&StartleParams::distance));
    const Vec3 way = math::directionOr(startles.way[source], school.heading[source]);
    school.forEachWithin(school.position[source], kFarthest * sure, [&](std::uint32_t row, Vec3 offset) {
        const bool isAboutTo = startles.start[row] > world.now();
        if (!isAboutTo && world.now() < startles.ready[row]) return true;
        const double nearness = sure * sure / (glm::dot(offset, offset) + 1e-20);
        Random random = world.random(school.id[source] * 0x9e3779b1 + school.id[row], Purpose::Startle);
        if (!random.chance(nearness * nearness)) return true;
        if (isAboutTo) {
            startles.way.set(row, startles.way[row] + way);
        } else {
            // Rounding by lot keeps the mean delay, and so the wave's speed, at any rate of steps.
            const double steps = school.traits(row)(&StartleParams::delay) / world.dt();
            boltAfter(world, school, row, std::max<Tick>(1, static_cast<Tick>(random.wholeNumber(steps))),
                      way);
        }
        return true;
    });
}

/// Runs in every step, since a wait for the brain's tick would slow a wave to a fish's own speed.
void spreadStartles(const Step& step, Population& population) {
    auto* startles = population.find<Startles>();
    auto* danger = population.find<Danger>();
    if (startles == nullptr) return;
    const Timer now = step.world.now();
    const Coefficient contactTime = population.coefficient(&StartleParams::contact_time);
    step.forRows(population, [&](std::size_t row) {
        if (danger != nullptr && danger->looming[row] * contactTime[row] > 1 && now >= startles->ready[row])
            boltAfter(step.world, population, row, 0,
                      math::directionOr(danger->escape[row], population.heading[row]));
        const bool bursts = now >= startles->start[row] && now < startles->end[row];
        startles->bursting[row] = bursts ? 1 : 0;
        if (bursts && danger != nullptr) danger->panic[row] = 1;
    });
    for (std::size_t row = 0; row < population.size() && !step.stop.stop_requested(); ++row) {
        if (startles->start[row] == now) passOn(step.world, population, row);
    }
}

void bolt(const Step& step, Population& population) {
    const auto* startles = population.find<Startles>();
    if (startles == nullptr || population.species().followsPolicy()) return;
    const auto isBursting = [&](std::size_t row) { return startles->bursting[row] > 0; };
    step.forRowsWhere(population, isBursting, [&](std::size_t row) {
        if (population.needsAir(row)) return;
        const Vec3 way = math::directionOr(startles->way[row], population.heading[row]);
        steerToward(population, row, "startle", way * static_cast<float>(speedBoostOf(population, row)),
                    population.traits(row)(&StartleParams::weight));
        population.throttle[row] = std::max(1.0F, population.throttle[row]);
    });
}

void startleByCommand(World& world, const Command& command) {
    auto named = creaturesNamedBy(world, command);
    std::erase_if(named, [](const auto& one) { return !active(one.first->species().startle); });
    keepChosen(world, command, named);
    for (const auto& [population, row] : named)
        boltAfter(world, *population, row, 1,
                  world.random(population->id[row], Purpose::Startle).direction());
}

PullNames startlePulls(const World&, const Population& population) {
    return population.find<Startles>() && !population.species().followsPolicy() ? PullNames{"startle"}
                                                                                : PullNames{};
}

}  // namespace

bool isStartled(const Senses& it) {
    const auto* startles = it.find<Startles>();
    return startles != nullptr && startles->bursting[it.row] > 0;
}

Mechanism startleMechanism() {
    return {.bind = bindStartles,
            .stages = {{Phase::Sense, "startle", spreadStartles}, {Phase::Steer, "startle", bolt}},
            .pulls = startlePulls,
            .commands = {{Action::Startle, startleByCommand}}};
}

}  // namespace shoal
