#include "core/control/controller.h"

#include "core/control/instinct.h"
#include "core/control/perception.h"
#include "core/scenario/policy/policy_source.h"

namespace shoal {

std::shared_ptr<const Controller> controllerOf(const World& world, const Population& population) {
    const Species& species = population.species();
    std::shared_ptr<const Controller> base = std::make_shared<Instinct>();
    if (species.followsPolicy())
        base = std::make_shared<PolicyController>(sharedPolicy(*world.scenario, species.brain.policy));
    for (const Mechanism& mechanism : world.mechanisms) {
        if (mechanism.amend != nullptr) base = mechanism.amend(*world.scenario, species, std::move(base));
    }
    return base;
}

void Decisions::begin(const World& world, Population& population) {
    population.beginStep(world.now());
    world.callEach(&Mechanism::prepareDecisions, world, population);
    intents_.clear();
    intents_.reserve(population.capacity());
    for (const std::uint32_t row : population.deciding())
        intents_.push_back({.state = population.state[row]});
}

void Decisions::ask(const Step& step, const Population& population, const Controller& controller) {
    step.forDeciding(population, [&](std::size_t first, std::size_t last) {
        const std::span rows = population.deciding().subspan(first, last - first);
        // Every random number needs the id, which nothing else in the step reads.
        for (const std::uint32_t row : rows) prefetch(&population.id[row]);
        controller.decide({step.world, population, rows}, intents().subspan(first, last - first));
    });
}

void Decisions::carryOut(const Step& step, Population& population) {
    step.forDeciding(population, [&](std::size_t first, std::size_t last) {
        const Decided decided{step.world, population, population.deciding().subspan(first, last - first),
                              intents().subspan(first, last - first)};
        step.world.callEach(&Mechanism::admitIntents, decided);
        step.world.callEach(&Mechanism::carryOut, decided);
    });
    lockOnBetweenDecisions(step.world, population);
}

}  // namespace shoal
