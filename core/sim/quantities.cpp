#include "core/sim/quantities.h"

#include <algorithm>

#include "core/mechanisms/all_records.h"
#include "core/scenario/formula/vocabulary.h"
#include "core/scenario/schema/traits.h"
#include "core/scenario/text.h"
#include "core/world/traits.h"

namespace shoal {
namespace {

/// Where nearly all of a trait's values lie. An inherited one may evolve well past where it began.
Pair usualRange(const Trait& trait) {
    Pair range{*trait.field, *trait.field};
    if (const TraitDistribution* from = trait.distribution) {
        range = from->kind == TraitDistribution::Kind::Normal
                    ? Pair{from->a - 2 * from->b, from->a + 2 * from->b}
                    : Pair{std::min(from->a, from->b), std::max(from->a, from->b)};
    }
    const Parameter& parameter = *trait.ref.parameter;
    if (trait.inherited || range[0] == range[1])
        range = {std::min(0.0, 2 * range[0]),
                 2 * std::max({range[1], std::get<double>(parameter.initial), 0.0})};
    if (range[0] == range[1]) range[1] += 1;
    return {std::max(range[0], parameter.minimum), std::min(range[1], parameter.maximum)};
}

void addTrait(std::vector<Quantity>& quantities, const Trait& trait, std::size_t speciesCount) {
    const auto [low, high] = usualRange(trait);
    auto quantity = std::ranges::find(quantities, trait.key, &Quantity::key);
    if (quantity == quantities.end()) {
        quantity = quantities.insert(
            quantity, {trait.key, labelOfKey(trait.key), std::string(trait.ref.parameter->unit), 1, low, high,
                       std::vector<bool>(speciesCount)});
    }
    quantity->low = std::min(quantity->low, low);
    quantity->high = std::max(quantity->high, high);
    quantity->ofSpecies[trait.ref.species] = true;
}

}  // namespace

std::vector<Quantity> quantitiesOf(const Scenario& scenario) {
    std::vector<Quantity> quantities;
#define SHOAL_DESCRIBE_QUANTITY(key, label, unit, scale, applies)    \
    quantities.push_back({#key, label, unit, scale});                \
    for ([[maybe_unused]] const Species& species : scenario.species) \
        quantities.back().ofSpecies.push_back(applies);
    SHOAL_ALL_RECORDS(SHOAL_SKIP, SHOAL_DESCRIBE_QUANTITY)
    for (std::size_t species = 0; species < scenario.species.size(); ++species) {
        for (const Trait& trait : traitsOf(scenario, species))
            addTrait(quantities, trait, scenario.species.size());
        for (const auto& [name, text] : tableOf<RulesParams>(scenario.species[species]).memories) {
            auto quantity = std::ranges::find(quantities, memoryKey(name), &Quantity::key);
            if (quantity == quantities.end())
                quantity = quantities.insert(quantity, {memoryKey(name), labelOfKey(name), ""});
            quantity->ofSpecies.resize(scenario.species.size());
            quantity->ofSpecies[species] = true;
        }
    }
    return quantities;
}

}  // namespace shoal
