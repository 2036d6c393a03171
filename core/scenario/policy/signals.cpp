#include "core/scenario/policy/signals.h"

#include <algorithm>

#include "core/mechanisms/all_readings.h"
#include "core/scenario/scenario.h"

namespace shoal {

#define SHOAL_PLACE_SIGNAL(Name, name, applies, meaning, ...)                                    \
    all[static_cast<std::size_t>(Place::Name)] = {                                               \
        name,                                                                                    \
        []([[maybe_unused]] const Scenario& scenario, [[maybe_unused]] const Species& species) { \
            return applies;                                                                      \
        },                                                                                       \
        meaning};

constexpr decltype(kObservations) kObservations = [] {
    using Place = Observed;
    std::remove_const_t<decltype(kObservations)> all{};
    SHOAL_ALL_READINGS(SHOAL_SKIP, SHOAL_PLACE_SIGNAL, SHOAL_SKIP)
    return all;
}();

constexpr decltype(kActions) kActions = [] {
    using Place = Chosen;
    std::remove_const_t<decltype(kActions)> all{};
    SHOAL_ALL_READINGS(SHOAL_SKIP, SHOAL_SKIP, SHOAL_PLACE_SIGNAL)
    return all;
}();

static_assert(std::ranges::count(kObservations, "", &Signal::name) +
                      std::ranges::count(kActions, "", &Signal::name) ==
                  0,
              "a signal is in no mechanism's readings.h");

}  // namespace shoal
