#include "core/mechanisms/dash/dash.h"

#include "core/mechanisms/dash/readings.h"
#include "core/world/intent.h"

namespace shoal {
namespace {

void bindDashes(World&, Population& population) {
    if (!active(population.species().dash) || population.find<Dashes>()) return;
    auto& dashes = population.attach<Dashes>();
    population.add("dash_until", dashes.until);
    population.add("dash_ready", dashes.ready);
}

void noteSprints(World& world, const Population& population, const Dashes& dashes) {
    for (const std::uint32_t row : population.deciding()) {
        const Tick length = world.stepsAtLeastOne(population.traits(row)(&DashParams::duration));
        if (dashes.until[row] != world.afterSteps(length)) continue;
        world.records.sprints.push_back(
            {world.tick, population.id[row], static_cast<float>(world.scenario->seconds(length))});
    }
}

void openThrottle(const Step& step, Population& population) {
    const auto* dashes = population.find<Dashes>();
    if (dashes == nullptr) return;
    if (population.breathesAir) noteSprints(step.world, population, *dashes);
    const auto isDashing = [until = dashes->until.data(), now = step.world.now()](std::size_t row) {
        return now < until[row];
    };
    step.forRowsWhere(population, isDashing, [&](std::size_t row) {
        population.throttle[row] = static_cast<float>(population.traits(row)(&DashParams::multiplier));
    });
}

void startDashes(const Decided& decided) {
    auto* dashes = decided.population.find<Dashes>();
    if (dashes == nullptr) return;
    const World& world = decided.world;
    decided.forEach([&](std::size_t row, const Intent& intent) {
        if (!intent.dash || !canDash({world, decided.population, row})) return;
        const Traits own = decided.population.traits(row);
        const Tick length = world.stepsAtLeastOne(own(&DashParams::duration));
        dashes->until[row] = world.afterSteps(length);
        dashes->ready[row] = world.afterSteps(length + world.steps(own(&DashParams::cooldown)));
    });
}

}  // namespace

bool canDash(const Senses& it) {
    const auto* dashes = it.find<Dashes>();
    return dashes != nullptr && it.world.now() >= dashes->ready[it.row];
}

Mechanism dashMechanism() {
    return {.bind = bindDashes, .stages = {{Phase::Steer, "decide", openThrottle}}, .carryOut = startDashes};
}

}  // namespace shoal
