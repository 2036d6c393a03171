#pragma once

#include <memory>
#include <optional>

#include "core/base/progress.h"
#include "core/scenario/policy/policy.h"
#include "core/scenario/scenario.h"

namespace shoal {

inline constexpr std::int64_t kMaxGenerations = 100'000;
inline constexpr int kMaxCandidates = 4096;

/// With the scenario and its seed, these decide every bit of a training.
struct TrainingPlan {
    std::string species{};
    std::string reward{};  ///< a formula; empty for the default
    int candidates = 32;   ///< even
    int creatures = 80;    ///< in the training world; 0 trains in the scenario itself
    double episode = 0;    ///< in seconds; 0 is a minute, or two tanks of air
};

/// Rewards are per creature and minute.
struct Generation {
    double mean = 0;                ///< of its candidates
    std::optional<double> trial{};  ///< of the policy that came of it, on the trial seeds, if it was tried

    bool operator==(const Generation&) const = default;
};

/// What a training has to show so far.
struct TrainingResult {
    std::vector<Generation> curve{};
    double builtIn = 0;  ///< the built-in behavior's reward on the trial seeds
    double bestTrial = 0;
    Policy best{};
};

/// Trains a policy for one species, from the one that it has or else from scratch.
class Trainer {
public:
    /// Throws InputError.
    Trainer(const Scenario& scenario, const TrainingPlan& plan, int threads = 0);
    Trainer(Trainer&&) noexcept;
    ~Trainer();

    /// Goes on from what toJson() gave. Throws InputError, naming `label`, unless that is of this training.
    void resume(std::string_view bytes, const std::string& label);
    /// Runs one generation. A canceled one changes nothing.
    void advance(const Progress& progress = {});

    /// With its defaults filled in.
    const TrainingPlan& plan() const;
    const Scenario& world() const;
    const TrainingResult& result() const;
    /// A policy file of the best so far, with all that resume() needs.
    std::string toJson() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace shoal
