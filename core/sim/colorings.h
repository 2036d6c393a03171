#pragma once

#include "core/scenario/scenario.h"

namespace shoal {

/// The key of the coloring that a `[view]` names in any letter case. Throws InputError when there is none.
std::string coloringNamed(const Scenario& scenario, std::string_view name);

}  // namespace shoal
