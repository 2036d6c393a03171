#include "core/sim/colorings.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/scenario/text.h"
#include "core/sim/quantities.h"

namespace shoal {

std::string coloringNamed(const Scenario& scenario, std::string_view name) {
    const std::vector<Quantity> quantities = quantitiesOf(scenario);
    std::vector<std::string_view> keys{"natural", "species", "state", "speed"};
    for (const Quantity& quantity : quantities) {
        if (std::count(quantity.ofSpecies.begin(), quantity.ofSpecies.end(), true) > 0)
            keys.emplace_back(quantity.key);
    }
    const auto known = std::ranges::find_if(keys, [&](std::string_view key) { return sameWord(key, name); });
    if (known != keys.end()) return std::string(*known);
    throw InputError("view.coloring: this scenario has no coloring " + cited(name) + "; " +
                     suggestion(name, keys));
}

}  // namespace shoal
