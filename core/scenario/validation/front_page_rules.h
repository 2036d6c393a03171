#pragma once

#include <vector>

#include "core/base/error.h"
#include "core/scenario/schema/parameters.h"

namespace shoal {

inline constexpr std::size_t kMaxAboutBytes = 100'000;
inline constexpr std::size_t kMaxControls = 100;
inline constexpr std::size_t kMaxPageCharts = 32;
inline constexpr std::size_t kMaxControlLabelBytes = 200;

/// Whether a slider, a switch or a list of choices can set the parameter.
bool canBeControlled(const Parameter& parameter);

/// The value of the parameter that view.arrow names. Throws InputError when there is none.
double arrowDegrees(const Scenario& scenario);

/// No fault depends on a parameter's value, so a front page never stands in the way of --set or a sweep.
void checkFrontPage(const Scenario& scenario, std::vector<Diagnostic>& faults);

}  // namespace shoal
