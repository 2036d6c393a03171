#include "core/control/instinct.h"

#include "core/mechanisms/all_headers.h"
#include "core/mechanisms/all_readings.h"
#include "core/mechanisms/day/daylight.h"
#include "core/scenario/formula/formula.h"
#include "core/world/rates.h"

namespace shoal {
namespace {

/// A pull up or down has its full weight this far from the depth that it is toward.
constexpr double kFullPullMeters = 3;

bool wantsToHunt(const Senses& senses, Random& random) {
    if (!active(senses.species().hunt) || waitsToHunt(senses.population, senses.row)) return false;
    // A written rule takes the trigger's place.
    if (const auto& rules = senses.species().rules; active(rules) && !formula::isBlank(rules->hunt))
        return false;
    const Traits own = senses.traits();
    // Without a life table a creature is always hungry.
    if (senses.species().hunt->trigger == HuntTrigger::Hunger)
        return energyOf(senses).value_or(-1) < own(&HuntParams::hunger);
    // With this chance at each decision, the mean wait is 1 / rate whatever the brain tick.
    return random.chance(own(&HuntParams::rate) * secondsIdle(senses));
}

Intent forage(const Senses& senses) {
    const auto* feeding = senses.find<Feeding>();
    if (feeding == nullptr || (!feeding->eatsKelp && !feeding->eatsPlankton)) return {};
    const Traits own = senses.traits();
    const double hunger = own(&LifeParams::hunger);
    constexpr float kSated = 0.98F;
    if (energyOf(senses) >= (feeding->isGrazing(senses.row) ? std::max<double>(hunger, kSated) : hunger))
        return {};
    if (const auto place = placeToGraze(senses)) return {.state = State::Forage, .grazeAt = place};
    if (!feeding->eatsPlankton) return {};
    Vec3 richer = unitOrZero(senses.world.get<Plankton>().gradient(senses.position()));
    const double rise = riseToPlankton(senses.world, senses.position());
    richer.y = static_cast<float>(std::clamp(rise / kFullPullMeters, -1.0, 1.0));
    return {.state = State::Forage, .urge = richer * static_cast<float>(own(&LifeParams::forage_weight))};
}

/// Cohesion at long range, turned about the vertical as the flock rule turns its own.
Vec3 gather(const Senses& senses) {
    const Vec3 inward = towardOwnKind(senses);
    if (inward == Vec3(0)) return inward;
    const Traits own = senses.traits();
    const math::SinCos spiral = math::sinCos(math::radians(own(&FlockParams::spiral_degrees)));
    const Vec3 turned(inward.x * spiral.cos + inward.z * spiral.sin, inward.y,
                      inward.z * spiral.cos - inward.x * spiral.sin);
    return turned * static_cast<float>(own(&FlockParams::gathering));
}

Intent chooseActivity(const Senses& senses, Random& random) {
    if (senses.state() == State::Hunt) return {.state = State::Hunt};
    if (seesPredator(senses)) return {.state = State::Flee};
    if (isResting(senses)) return {.state = State::Rest};
    if (wantsToHunt(senses, random)) {
        if (const std::optional<Sighting> prey = nearestPrey(senses))
            return {.state = State::Hunt, .lockOn = prey};
    }
    return forage(senses);
}

}  // namespace

Intent instinct(const Senses& senses) {
    if (senses.state() == State::Surface || senses.state() == State::Breathe)
        return {.state = senses.state()};
    const Traits own = senses.traits();
    Random random = senses.random();
    Intent intent = chooseActivity(senses, random);
    const bool excited = intent.state == State::Flee || intent.state == State::Hunt;
    intent.dash = excited && canDash(senses) && random.chance(own(&DashParams::chance));

    if (own(&BrainParams::wander) > 0)
        intent.urge += random.direction() * static_cast<float>(own(&BrainParams::wander));
    if (intent.state != State::Hunt && !intent.grazeAt) {
        intent.urge += gather(senses);
        const double tooDeep =
            std::clamp((senses.depth() - own(&BrainParams::depth)) / kFullPullMeters, -1.0, 1.0);
        intent.urge.y += static_cast<float>(own(&BrainParams::depth_pull) * tooDeep);
    }
    if (intent.state != State::Hunt)
        intent.urge.y -= static_cast<float>(own(&BrainParams::leveling) * senses.heading().y);
    return intent;
}

Intent activityOfPolicy(const Senses& senses, bool hunt, bool graze) {
    if (const auto prey = hunt && !isResting(senses) ? senses.once(preyOf) : std::nullopt)
        return {.state = State::Hunt, .lockOn = prey};
    if (const auto place = graze ? placeToGraze(senses) : std::nullopt)
        return {.state = State::Forage, .grazeAt = place};
    if (senses.once(predatorEncounter).seen) return {.state = State::Flee};
    return {.state = isResting(senses) ? State::Rest : State::Cruise};
}

void lockOnBetweenDecisions(const World& world, Population& hunters) {
    if (!huntsByRate(hunters.species())) return;
    const auto rateOf = [](const Traits& own) { return own(&HuntParams::rate); };
    forEachTurnBetweenDecisions(world, hunters, rateOf, [&](std::size_t row) {
        const Senses senses(world, hunters, row);
        std::optional<Sighting> prey = instinct(senses).lockOn;
        if (const auto& rules = hunters.get<Chases>().rules; prey && rules)
            prey = rules->choose(senses, *prey);
        if (!prey) return;
        lockOn(world, hunters, row, world.populations[prey->species], prey->row);
        enterState(world, hunters, row, State::Hunt);
    });
}

void Instinct::decide(const Observations& observations, std::span<Intent> intents) const {
    for (std::size_t index = 0; index < observations.size(); ++index)
        intents[index] = instinct(observations[index]);
}

}  // namespace shoal
