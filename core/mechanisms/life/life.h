#pragma once

#include "core/world/senses.h"
#include "core/world/step.h"

namespace shoal {

struct Life : Component {
    Column<double> energy;  ///< a float cannot hold one step of a slow rate
    Column<float> spent;    ///< in this step, as the swimming finds it
    Column<Timer> diesAt;
    Column<std::uint8_t> expecting;

    void feed(std::size_t row, double gain, double most = 1) {
        energy[row] = std::min(most, energy[row] + gain);
    }
};

/// Empty without a life table.
inline std::optional<double> energyOf(const Senses& it) {
    const auto* life = it.find<Life>();
    return life != nullptr ? std::optional(life->energy[it.row]) : std::nullopt;
}

/// The rate that sets the pace of its meals and births. It has twenty meals in the time that it takes to
/// starve.
inline double paceOfLife(const Traits& own) {
    return std::max(own(&LifeParams::birth_rate), 20 / own(&LifeParams::starve_time));
}

}  // namespace shoal
