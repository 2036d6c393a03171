#pragma once

#include <QColor>
#include <array>
#include <string_view>
#include <utility>

namespace shoal::ui {

/// A weaker steering term gets no arrow.
inline constexpr float kFaintestSteering = 0.05F;

/// Of the arrow for a pull of this name, whatever the species. Those that no creature has both of share one.
inline QColor steeringColor(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, QRgb>, 15> kColors{{{"separation", 0xff9a3c},
                                                                         {"repulsion", 0xff9a3c},
                                                                         {"alignment", 0x4dc9ff},
                                                                         {"orientation", 0x4dc9ff},
                                                                         {"cohesion", 0x5ce08a},
                                                                         {"attraction", 0x5ce08a},
                                                                         {"noise", 0xa0a8b0},
                                                                         {"flight", 0xffe14d},
                                                                         {"pursuit", 0xff5a5a},
                                                                         {"air", 0xb5fff0},
                                                                         {"urge", 0xffffff},
                                                                         {"walls", 0x8f9bff},
                                                                         {"ground", 0xc9a070},
                                                                         {"kelp", 0xb8e04a},
                                                                         {"coral", 0xff7ad1}}};
    int hue = 0;
    for (const auto& [known, color] : kColors) {
        if (known == name) return color;
    }
    for (const char letter : name) hue = (31 * hue + static_cast<unsigned char>(letter)) % 360;
    return QColor::fromHsv(hue, 130, 255);
}

}  // namespace shoal::ui
