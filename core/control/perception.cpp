#include "core/control/perception.h"

#include "core/control/instinct.h"
#include "core/mechanisms/list.h"

namespace shoal {

Perception::Perception(const Observations& observations, std::size_t index) : senses_(observations[index]) {
    perceive(senses_, observed_, directions_);
}

Intent Perception::intent(const Choices& chosen) const {
    // Only a written rule sends it up for air, and that trip runs its course.
    if (senses_.state() == State::Surface || senses_.state() == State::Breathe)
        return {.state = senses_.state()};
    const auto wants = [&](Chosen signal) { return chosen[static_cast<std::size_t>(signal)] > 0; };
    Intent intent = activityOfPolicy(senses_, wants(Chosen::Hunt), wants(Chosen::Graze));
    intent.dash = wants(Chosen::Dash);
    for (std::size_t index = 0; index < static_cast<std::size_t>(Chosen::Dash); ++index)
        intent.urge += directions_[index] * (kUrgeGain * std::clamp(chosen[index], -1e6F, 1e6F));
    intent.urge *= kUrgeCap / std::max(kUrgeCap, glm::length(intent.urge));
    return intent;
}

void PolicyController::decide(const Observations& observations, std::span<Intent> intents) const {
    for (std::size_t index = 0; index < observations.size(); ++index) {
        const Perception perception(observations, index);
        Perception::Choices chosen{};
        policy_->evaluate(perception.observed(), chosen);
        intents[index] = perception.intent(chosen);
    }
}

}  // namespace shoal
