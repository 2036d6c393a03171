#pragma once

#include "core/base/progress.h"
#include "core/scenario/formula/formula.h"
#include "core/scenario/scenario.h"

namespace shoal {

/// A term for each thing that can go well or badly for this species.
std::string defaultReward(const Scenario& scenario, SpeciesIndex species);

/// A formula that scores one decision of one creature, from what it could read when it decided and from what
/// followed until its next.
class Reward {
public:
    /// Throws InputError.
    Reward(const Scenario& scenario, SpeciesIndex species, const std::string& text);

    /// Runs the scenario on this thread. Returns the reward a minute for each creature that the species
    /// started with.
    double ofEpisode(const Scenario& scenario, double seconds, const Progress& progress = {}) const;

    const formula::Formula& formula() const { return formula_; }
    std::span<const formula::Input> inputs() const { return inputs_; }

private:
    SpeciesIndex species_;
    std::vector<formula::Input> inputs_;
    formula::Formula formula_;
};

}  // namespace shoal
