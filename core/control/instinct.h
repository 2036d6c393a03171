#pragma once

#include "core/control/controller.h"

namespace shoal {

/// The built-in rules: air first, then the chase under way, flight, rest, a new hunt, food, and cruising.
Intent instinct(const Senses& senses);

/// What a policy's switches come to: a hunt, grazing, flight or rest, in that order.
Intent activityOfPolicy(const Senses& senses, bool hunt, bool graze);

/// For hunters whose rate is too high to wait for their next decision.
void lockOnBetweenDecisions(const World& world, Population& hunters);

class Instinct final : public Controller {
public:
    void decide(const Observations& observations, std::span<Intent> intents) const override;
};

}  // namespace shoal
