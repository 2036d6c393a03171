#pragma once

#include "core/scenario/schema/traits.h"
#include "core/scenario/validation/findings.h"

namespace shoal {

/// Puts one creature's own values through the checks of a species' numbers: the errors that span keys, and
/// the refusals.
class IndividualCheck {
public:
    /// The scenario must be valid.
    IndividualCheck(const Scenario& scenario, std::size_t species);
    IndividualCheck(const IndividualCheck&) = delete;
    IndividualCheck& operator=(const IndividualCheck&) = delete;

    /// False when all values within their keys' ranges pass, as they mostly do.
    bool limitsAny() const { return !checks_.empty(); }
    /// valueOf(trait) is the creature's.
    template <class ValueOf>
    bool allows(const ValueOf& valueOf) {
        for (const Trait& trait : traits_) assign(trait, valueOf(trait));
        return faultsOf(checks_).empty();
    }

    /// Adds the faults of what a `uniform` or an `either` says outright. The tails of a normal distribution
    /// and mutations have no end, so a run keeps those within what allows() does.
    void checkStatedDraws(std::vector<Diagnostic>& faults);

private:
    using Check = void (*)(const Findings&);

    static void assign(const Trait& trait, double value) { *const_cast<double*>(trait.field) = value; }
    std::vector<Diagnostic> faultsOf(std::span<const Check> checks) const;
    template <class Ends, class Visit>
    void forCorners(const Ends& ends, const Visit& visit);

    Scenario scratch_;
    std::vector<Trait> traits_;  ///< of the scratch scenario
    std::vector<Check> checks_;  ///< those that some values fail
};

}  // namespace shoal
