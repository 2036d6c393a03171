#include "core/control/controller.h"

#include "core/control/instinct.h"
#include "core/control/perception.h"
#include "core/control/written_rules.h"
#include "core/mechanisms/dash/dash.h"
#include "core/mechanisms/feeding/feeding.h"
#include "core/mechanisms/flocking/flocking.h"
#include "core/mechanisms/hunting/hunting.h"
#include "core/mechanisms/swimming/swimming.h"
#include "core/scenario/policy/policy_source.h"
#include "core/world/rates.h"

namespace shoal {
namespace {

bool mayLockOn(const World& world, const Population& hunters, std::size_t row, const Sighting& prey) {
    const auto* chases = hunters.find<Chases>();
    return chases != nullptr && std::ranges::count(chases->prey, prey.species) > 0 &&
           prey.row < world.populations[prey.species].size() &&
           world.populations[prey.species].id[prey.row] != hunters.id[row];
}

void carryOutIntent(const World& world, Population& population, std::size_t row, const Intent& intent) {
    // Far above any weight in a scenario, and far below where squares overflow.
    constexpr float kStrongestUrge = 1e6F;
    const Traits own = population.traits(row);
    population.nextDecision[row] = world.afterSteps(world.stepsPerDecision(own));
    const bool isNumber = glm::dot(intent.urge, intent.urge) >= 0;
    const Vec3 urge = isNumber ? glm::clamp(intent.urge, -kStrongestUrge, kStrongestUrge) : Vec3(0);
    population.urge.set(row, urge * static_cast<float>(own(&SwimParams::speed)));

    State state = intent.state;
    if (state == State::Hunt && population.state[row] != State::Hunt) {
        if (intent.lockOn && mayLockOn(world, population, row, *intent.lockOn)) {
            lockOn(world, population, row, world.populations[intent.lockOn->species], intent.lockOn->row);
        } else {
            state = State::Cruise;
        }
    }
    if ((state == State::Surface || state == State::Breathe) && !population.breathesAir)
        state = State::Cruise;
    enterState(world, population, row, state);
    if (intent.dash && canDash(world, population, row)) startDash(world, population, row);
    choosePlant(world, population, row, intent.plant);
}

/// For hunters whose rate is too high to wait for their next decision.
void lockOnBetweenDecisions(const World& world, Population& hunters) {
    const Species& species = hunters.species();
    if (!active(species.hunt) || species.hunt->trigger != HuntTrigger::Rate || species.followsPolicy())
        return;
    const auto rateOf = [](const Traits& own) { return own(&HuntParams::rate); };
    forEachTurnBetweenDecisions(world, hunters, rateOf, [&](std::size_t row) {
        const std::optional<Sighting> prey = instinct({world, hunters, row}).lockOn;
        if (!prey) return;
        lockOn(world, hunters, row, world.populations[prey->species], prey->row);
        enterState(world, hunters, row, State::Hunt);
    });
}

}  // namespace

std::shared_ptr<const Controller> controllerOf(const World& world, const Population& population) {
    const Species& species = population.species();
    std::shared_ptr<const Controller> base = std::make_shared<Instinct>();
    if (species.followsPolicy())
        base = std::make_shared<PolicyController>(sharedPolicy(*world.scenario, species.brain.policy));
    return active(species.rules) ? std::make_shared<WrittenRules>(species, std::move(base)) : base;
}

void Decisions::begin(const World& world, Population& population) {
    population.beginStep(world.now());
    gatheringPoint_ = gatheringPointOf(world, population);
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
        controller.decide({step.world, population, rows, gatheringPoint_},
                          intents().subspan(first, last - first));
    });
}

void Decisions::carryOut(const Step& step, Population& population) const {
    step.forDeciding(population, [&](std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < last; ++index)
            carryOutIntent(step.world, population, population.deciding()[index], intents_[index]);
    });
    lockOnBetweenDecisions(step.world, population);
}

}  // namespace shoal
