#pragma once

#include <memory>

#include "core/world/intent.h"
#include "core/world/step.h"

namespace shoal {

/// The controller that a scenario asks for, for one of its species.
std::shared_ptr<const Controller> controllerOf(const World& world, const Population& population);

/// One population's decisions within a step.
class Decisions {
public:
    /// Lists who decides, each with an intent to carry on as it is.
    void begin(const World& world, Population& population);
    Observations observations(const World& world, const Population& population) const {
        return {world, population, population.deciding()};
    }
    std::span<Intent> intents() { return intents_; }
    void ask(const Step& step, const Population& population, const Controller& controller);
    void carryOut(const Step& step, Population& population);

private:
    std::vector<Intent> intents_;
};

}  // namespace shoal
