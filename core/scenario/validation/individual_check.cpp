#include "core/scenario/validation/individual_check.h"

#include <bit>
#include <set>

#include "core/scenario/validation/rules.h"

namespace shoal {

/// Puts the traits at their ends(trait): all low, all high, and each two in all four ways. A check limits a
/// key from one side, so these find whatever any values between the ends would.
template <class Ends, class Visit>
void IndividualCheck::forCorners(const Ends& ends, const Visit& visit) {
    const std::size_t corners = 2 * static_cast<std::size_t>(std::bit_width(2 * traits_.size() - 1));
    for (std::size_t corner = 0; corner < corners; ++corner) {
        for (std::size_t index = 0; index < traits_.size(); ++index)
            assign(traits_[index], ends(traits_[index]).at(((index >> (corner / 2)) + corner) % 2));
        visit();
    }
}

IndividualCheck::IndividualCheck(const Scenario& scenario, std::size_t species)
    : scratch_(parametersOnly(scenario)), traits_(traitsOf(scratch_, species)) {
    if (traits_.empty()) return;
    std::vector<Check> passed;
    for (const Checks& checks : allChecks()) {
        for (const Check check : {checks.errors, checks.refusals}) {
            // What the species' own numbers fail says nothing about one of its creatures.
            if (check != nullptr && faultsOf({&check, 1}).empty()) passed.push_back(check);
        }
    }
    const auto range = [](const Trait& trait) {
        return Pair{trait.ref.parameter->minimum, trait.ref.parameter->maximum};
    };
    forCorners(range, [&] {
        std::erase_if(passed, [&](Check check) {
            const bool limits = !faultsOf({&check, 1}).empty();
            if (limits) checks_.push_back(check);
            return limits;
        });
    });
    for (const Trait& trait : traits_) assign(trait, *fieldOf(scenario, trait.ref));
}

std::vector<Diagnostic> IndividualCheck::faultsOf(std::span<const Check> checks) const {
    std::vector<Diagnostic> faults;
    for (const Check check : checks) check({scratch_, faults});
    return faults;
}

void IndividualCheck::checkStatedDraws(std::vector<Diagnostic>& faults) {
    using Kind = TraitDistribution::Kind;
    if (!limitsAny()) return;
    // One draw chooses for all of a creature's `either` keys, so each share starts a type.
    std::set<double> types{0};
    for (const Trait& trait : traits_) {
        const TraitDistribution* drawn = trait.distribution;
        if (drawn != nullptr && drawn->kind == Kind::Either && drawn->share < 1) types.insert(drawn->share);
    }
    for (const double type : types) {
        const auto ends = [&](const Trait& trait) {
            const TraitDistribution* drawn = trait.distribution;
            if (drawn == nullptr) return Pair{*trait.field, *trait.field};
            if (drawn->kind == Kind::Uniform) return Pair{drawn->a, drawn->b};
            const double value = drawn->kind == Kind::Either && type < drawn->share ? drawn->b : drawn->a;
            return Pair{value, value};
        };
        forCorners(ends, [&] {
            for (Diagnostic& fault : faultsOf(checks_)) {
                fault.message = "with values that some creatures draw, " + fault.message;
                if (std::ranges::count(faults, fault.key, &Diagnostic::key) == 0)
                    faults.push_back(std::move(fault));
            }
        });
    }
}

}  // namespace shoal
