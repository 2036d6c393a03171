#pragma once

#include "core/control/controller.h"
#include "core/scenario/policy/policy.h"

namespace shoal {

/// One creature's decision as a learner meets it: the numbers of core/scenario/policy/signals.h in, and out.
/// What it lacks or cannot see reads as 0, and steers nowhere.
class Perception {
public:
    using Choices = std::array<float, kActions.size()>;

    /// The urge is this times the sum of the directions, each times its weight, and no longer than the cap.
    static constexpr float kUrgeGain = 4;
    static constexpr float kUrgeCap = 8;

    Perception(const Observations& observations, std::size_t index);

    const std::array<float, kObservations.size()>& observed() const { return observed_; }
    Intent intent(const Choices& chosen) const;

private:
    Senses senses_;
    std::array<float, kObservations.size()> observed_{};
    std::array<Vec3, kActions.size()> directions_{};
};

class PolicyController final : public Controller {
public:
    explicit PolicyController(std::shared_ptr<const Policy> policy) : policy_(std::move(policy)) {}
    explicit PolicyController(Policy policy) : policy_(std::make_shared<Policy>(std::move(policy))) {}

    void decide(const Observations& observations, std::span<Intent> intents) const override;

private:
    std::shared_ptr<const Policy> policy_;
};

}  // namespace shoal
