#include "core/experiments/sweep/sensitivity.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/scenario/schema/values.h"

// A run gives the keys' effect plus its seed's noise. The noises of two seeds are independent, so they drop
// out of the expected product of two values from different seeds. Every estimator here is built on that.
// With D for the change that moving a key makes, D' for its mean over the other seeds, and V for the
// measure's variance, each index is a mean over the groups:
//
//   total_order   D D' / 2 / V                                      (Jansen's form)
//   first_order   (the value with all keys moved - the mean) D' / V (Saltelli's form)
//   mu_star       D sign(D'), with D scaled to the key's whole range
//
// sigma is the root of the variance of the groups' scaled D, less the part that is noise. The intervals take
// the groups as random, though Sobol's sequence is more even than that, so they are on the wide side.

namespace shoal {
namespace {

/// One value for each seed.
using BySeed = std::vector<double>;

double sumOf(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

double averageOf(std::span<const double> values) {
    return sumOf(values) / static_cast<double>(values.size());
}

double varianceOf(const BySeed& values) {
    const double mean = averageOf(values);
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    return squares / (static_cast<double>(values.size()) - 1);
}

/// The mean of combine(a's value at one seed, the mean of b at the others).
template <class Combine>
double acrossSeeds(const BySeed& a, const BySeed& b, const Combine& combine) {
    const double all = sumOf(b);
    const auto seeds = static_cast<double>(a.size());
    double sum = 0;
    for (std::size_t seed = 0; seed < a.size(); ++seed)
        sum += combine(a[seed], (all - b[seed]) / (seeds - 1));
    return sum / seeds;
}

/// The ratio of two means, with its interval by the delta method. Of a measure that never varies, 0.
Estimate shareOfVariance(std::vector<double> parts, const std::vector<double>& variances) {
    const double whole = averageOf(variances);
    const double ratio = whole > 0 ? averageOf(parts) / whole : 0;
    for (std::size_t group = 0; group < parts.size(); ++group)
        parts[group] = whole > 0 ? ratio + (parts[group] - ratio * variances[group]) / whole : 0;
    return cutTo(kZeroToOne, estimateMean(parts));
}

class SensitivityAnalysis {
public:
    SensitivityAnalysis(const SweepPlan& plan, const SensitivityDesign& design,
                        std::span<const double> values)
        : plan_(plan), design_(design), values_(values), seeds_(plan.seeds().size()) {
        const std::size_t runs = design.groupSize() * seeds_;
        for (std::size_t group = 0; group < design.groups; ++group) {
            const auto isKnown = [](double value) { return std::isfinite(value); };
            if (std::ranges::all_of(values.subspan(group * runs, runs), isKnown)) groups_.push_back(group);
        }
    }

    Sensitivity result() {
        Sensitivity found{groups_.size()};
        if (groups_.size() < 2 || seeds_ < 2) return found;
        // Rounding in the mean would make a constant measure vary, so it is taken out exactly first.
        origin_ = at(groups_.front(), 0).front();
        center_ = averageOf(overGroups([&](std::size_t group) { return averageOf(independent(group)); }));
        const std::vector<double> variances = overGroups([&](std::size_t group) {
            const BySeed values = independent(group);
            return std::inner_product(values.begin(), values.end(), values.begin(), 0.0) /
                   static_cast<double>(values.size());
        });
        for (std::size_t key = 0; key < design_.keys; ++key)
            found.keys.push_back(design_.sobol ? sobolIndices(key, variances) : morrisIndices(key));

        const std::vector<double> noises = overGroups([&](std::size_t group) {
            return (varianceOf(at(group, 0)) + varianceOf(at(group, design_.sobol ? design_.keys + 1 : 0))) /
                   2;
        });
        found.noiseDeviation = std::sqrt(averageOf(noises));
        found.noiseShare = shareOfVariance(noises, variances);
        return found;
    }

private:
    template <class Term>
    std::vector<double> overGroups(const Term& term) const {
        std::vector<double> terms(groups_.size());
        std::ranges::transform(groups_, terms.begin(), term);
        return terms;
    }

    /// Less the measure's mean, once that is known.
    BySeed at(std::size_t group, std::size_t point) const {
        BySeed values(seeds_);
        std::ranges::transform(values_.subspan((group * design_.groupSize() + point) * seeds_, seeds_),
                               values.begin(), [&](double value) { return value - origin_ - center_; });
        return values;
    }

    /// The values at a group's points that share no key's value.
    BySeed independent(std::size_t group) const {
        BySeed values = at(group, 0);
        if (design_.sobol) std::ranges::copy(at(group, design_.keys + 1), std::back_inserter(values));
        return values;
    }

    BySeed change(std::size_t group, std::size_t key) const {
        BySeed moved = at(group, key + 1);
        std::ranges::transform(moved, at(group, 0), moved.begin(), std::minus());
        return moved;
    }

    /// Saltelli's estimator of the first order, and Jansen's of the total.
    std::array<Estimate, 2> sobolIndices(std::size_t key, const std::vector<double>& variances) const {
        const auto first = [&](std::size_t group) {
            return acrossSeeds(at(group, design_.keys + 1), change(group, key), std::multiplies());
        };
        const auto total = [&](std::size_t group) {
            const BySeed changes = change(group, key);
            return acrossSeeds(changes, changes, std::multiplies()) / 2;
        };
        return {shareOfVariance(overGroups(first), variances), shareOfVariance(overGroups(total), variances)};
    }

    /// Elementary effects are changes over the key's whole range.
    BySeed effects(std::size_t group, std::size_t key) const {
        const SweepAxis& axis = plan_.axes()[key];
        const std::size_t base = group * design_.groupSize();
        const double step =
            (parseReal(axis.values[base + key + 1]) - parseReal(axis.values[base])) / axis.width;
        BySeed changes = change(group, key);
        for (double& each : changes) each /= step;
        return changes;
    }

    std::array<Estimate, 2> morrisIndices(std::size_t key) const {
        // The size of noise is never 0, so each effect takes its sign from the other seeds.
        const std::vector<double> sizes = overGroups([&](std::size_t group) {
            const BySeed own = effects(group, key);
            return acrossSeeds(own, own, [](double effect, double others) {
                return others > 0 ? effect : others < 0 ? -effect : 0;
            });
        });
        const double mean =
            averageOf(overGroups([&](std::size_t group) { return averageOf(effects(group, key)); }));
        const auto count = static_cast<double>(groups_.size());
        Estimate sigma = cutTo(kNotNegative, estimateMean(overGroups([&](std::size_t group) {
                                   const BySeed own = effects(group, key);
                                   const double deviation = averageOf(own) - mean;
                                   return deviation * deviation * count / (count - 1) -
                                          varianceOf(own) / static_cast<double>(seeds_);
                               })));
        for (double* variance : {&sigma.mean, &sigma.low, &sigma.high}) *variance = std::sqrt(*variance);
        return {cutTo(kNotNegative, estimateMean(sizes)), sigma};
    }

    const SweepPlan& plan_;
    const SensitivityDesign& design_;
    std::span<const double> values_;
    std::size_t seeds_;
    std::vector<std::size_t> groups_;
    double origin_ = 0;
    double center_ = 0;
};

}  // namespace

std::array<std::string_view, 2> sensitivityIndexNames(const SensitivityDesign& design) {
    if (design.sobol) return {"first_order", "total_order"};
    return {"mu_star", "sigma"};
}

double sensitivityValue(const SweepMeasure& measure, std::size_t index, const RunResult& run) {
    const double value = run.measures.at(index);
    const bool survived = measure.censored && std::isnan(value) && run.status == RunResult::Status::Done &&
                          run.measures.at(finalCountMeasure(measure.species)) > 0;
    return survived ? run.endSeconds : value;
}

Sensitivity analyzeSensitivity(const SweepPlan& plan, std::span<const double> values) {
    const std::optional<SensitivityDesign>& design = plan.sensitivity();
    return design ? SensitivityAnalysis(plan, *design, values).result() : Sensitivity();
}

}  // namespace shoal
