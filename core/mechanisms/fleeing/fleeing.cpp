#include "core/mechanisms/fleeing/fleeing.h"

namespace shoal {
namespace {

void bindFear(World& world, Population& population) {
    if (!active(population.species().flee)) return;
    if (!population.find<Fear>()) {
        auto& fear = population.attach<Fear>();
        population.add("escape", fear.escape, ColumnRole::Scratch);
        population.add("threats", fear.threats, ColumnRole::Scratch);
        population.add("panic", fear.panic, ColumnRole::Scratch);
        population.add("looming", fear.looming, ColumnRole::Scratch);
    }
    population.get<Fear>().predators = world.speciesNamed(population.species().flee->from);
}

void senseThreats(const Step& step, Population& population) {
    auto* fear = population.find<Fear>();
    if (fear == nullptr) return;
    fear->threats.zero(0, population.size());
    fear->escape.zero(population.size());
    fear->panic.zero(0, population.size());
    const FlightRule rule(population);
    if (!rule.plain) fear->looming.zero(0, population.size());
    for (const SpeciesIndex predator : fear->predators)
        addThreats(step, population, step.world.populations[predator], rule);
}

PullNames flightPulls(const World&, const Population& population) {
    return population.find<Fear>() && !population.species().followsPolicy() ? PullNames{"flight"}
                                                                            : PullNames{};
}

}  // namespace

FlightRule::FlightRule(Population& prey) : radius(prey.coefficient(&FleeParams::radius)) {
    const auto angle = [](const Traits& own) {
        return math::sinCos(math::radians(own(&FleeParams::angle_degrees)));
    };
    ramp =
        prey.coefficient([](const Traits& own) { return own(&FleeParams::ramp) * own(&FleeParams::radius); });
    cos = prey.coefficient([&](const Traits& own) { return angle(own).cos; });
    sin = prey.coefficient([&](const Traits& own) { return angle(own).sin; });
    plain = ramp.most == 0 && prey.coefficient(&FleeParams::angle_degrees).most == 0 &&
            !active(prey.species().startle);
}

double speedBoostOf(const Population& population, std::size_t row) {
    const auto* fear = population.find<Fear>();
    if (fear == nullptr) return 1;
    const double vigor = fear->effort()[row];
    const double boost = population.traits(row)(&FleeParams::speed_boost);
    return vigor == 1 ? boost : 1 + (boost - 1) * vigor;
}

Mechanism fleeingMechanism() {
    return {.bind = bindFear, .stages = {{Phase::Sense, "flee", senseThreats}}, .pulls = flightPulls};
}

}  // namespace shoal
