#include "ui/charts/chart.h"

#include <array>

namespace shoal::ui {

QColor paletteColor(int index) {
    // Okabe and Ito's palette, with olive and gray for the yellow and black that fail on white and on dark.
    static constexpr std::array<QRgb, 8> kColors{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                                 0xd55e00, 0x56b4e9, 0x999933, 0x808080};
    return {kColors.at(static_cast<std::size_t>(index) % kColors.size())};
}

}  // namespace shoal::ui
