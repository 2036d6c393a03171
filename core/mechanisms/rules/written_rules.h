#pragma once

#include "core/scenario/formula/vocabulary.h"
#include "core/world/intent.h"

namespace shoal {

/// A species' [rules], applied to what another controller decides. It lasts until the next edit.
class WrittenRules final : public Controller {
public:
    /// For a valid species.
    WrittenRules(const Species& species, std::shared_ptr<const Controller> base);

    void decide(const Observations& observations, std::span<Intent> intents) const override;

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

    std::shared_ptr<const Controller> base_;
    Vocabulary vocabulary_;
    Rule steer_, dash_, hunt_, surface_;
    Named<Rule> memories_;
};

}  // namespace shoal
