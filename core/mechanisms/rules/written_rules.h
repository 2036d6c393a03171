#pragma once

#include "core/mechanisms/hunting/hunting.h"
#include "core/scenario/formula/vocabulary.h"
#include "core/world/intent.h"

namespace shoal {

/// A species' [rules], applied to what another controller decides. It lasts until the next edit.
class WrittenRules final : public Controller, public HuntRules {
public:
    /// For a valid species.
    WrittenRules(const Scenario& scenario, const Species& species, std::shared_ptr<const Controller> base);

    void decide(const Observations& observations, std::span<Intent> intents) const override;
    std::optional<Sighting> choose(const Senses& hunter, const Sighting& nearest) const override {
        return choose(hunter, nearest, false);
    }
    std::optional<double> chance(const Senses& hunter, const Sighting& prey) const override;

    /// The text and present value of each term of `steer`, between steps, with the random numbers of the
    /// creature's last decision.
    std::vector<std::pair<std::string, Vec3>> steeringTerms(const World& world, const Population& population,
                                                            std::uint32_t row) const;

private:
    struct Rule {
        std::optional<formula::Formula> formula;
        std::uint64_t stream = 0;
    };

    Rule compile(const WrittenRule& written) const;
    void amend(const Observations& batch, std::span<Intent> intents) const;
    std::optional<Sighting> choose(const Senses& hunter, const Sighting& nearest, bool remembersAnew) const;

    std::shared_ptr<const Controller> base_;
    Vocabulary vocabulary_;
    Rule steer_, dash_, hunt_, surface_, throttle_, target_, giveUp_, strike_;
    Named<Rule> memories_;
};

}  // namespace shoal
