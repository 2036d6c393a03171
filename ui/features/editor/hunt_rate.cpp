#include "ui/features/editor/hunt_rate.h"

#include <QString>
#include <limits>

namespace shoal::ui {

double huntInterval(const HuntParams& hunt, std::size_t hunters) {
    if (hunters == 0 || hunt.rate <= 0) return std::numeric_limits<double>::infinity();
    return (1 / hunt.rate + hunt.duration + hunt.rest_after_failure) / static_cast<double>(hunters);
}

double calmHuntRate(const HuntParams& hunt, std::size_t hunters) {
    const double idle =
        kCalmHuntInterval * static_cast<double>(hunters) - hunt.duration - hunt.rest_after_failure;
    return idle >= 0.01 ? QString::number(1 / idle, 'g', 2).toDouble() : 0;
}

}  // namespace shoal::ui
