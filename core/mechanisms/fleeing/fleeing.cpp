#include "core/mechanisms/fleeing/fleeing.h"

namespace shoal {
namespace {

void bindDanger(World& world, Population& population) {
    if (!active(population.species().flee)) return;
    if (!population.find<Danger>()) {
        auto& danger = population.attach<Danger>();
        population.add("escape", danger.escape, ColumnRole::Scratch);
        population.add("threats", danger.threats, ColumnRole::Scratch);
        population.add("panic", danger.panic, ColumnRole::Scratch);
        population.add("looming", danger.looming, ColumnRole::Scratch);
    }
    population.get<Danger>().predators = world.speciesNamed(population.species().flee->from);
}

void senseThreats(const Step& step, Population& population) {
    auto* danger = population.find<Danger>();
    if (danger == nullptr) return;
    danger->threats.zero(0, population.size());
    danger->escape.zero(population.size());
    danger->panic.zero(0, population.size());
    const FlightRule rule(population);
    if (!rule.plain) danger->looming.zero(0, population.size());
    for (const SpeciesIndex predator : danger->predators)
        addThreats(step, population, step.world.populations[predator], rule);
}

PullNames flightPulls(const World&, const Population& population) {
    return population.find<Danger>() && !population.species().followsPolicy() ? PullNames{"flight"}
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
    const auto* danger = population.find<Danger>();
    if (danger == nullptr) return 1;
    const double vigor = danger->effort()[row];
    const double boost = population.traits(row)(&FleeParams::speed_boost);
    return vigor == 1 ? boost : 1 + (boost - 1) * vigor;
}

Mechanism fleeingMechanism() {
    return {.bind = bindDanger, .stages = {{Phase::Sense, "flee", senseThreats}}, .pulls = flightPulls};
}

}  // namespace shoal
