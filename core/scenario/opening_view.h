#pragma once

#include <optional>
#include <string>

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

enum class OpeningCamera : std::uint8_t { Auto, Orbit, Follow, Documentary };
template <>
inline constexpr std::array<std::string_view, 4> kChoiceWords<OpeningCamera>{"auto", "orbit", "follow",
                                                                             "documentary"};

/// In the order of the view's overlays.
inline constexpr std::array<std::string_view, 6> kOverlayWords{"trail", "radii",      "neighbors",
                                                               "prey",  "slipstream", "steering"};

/// The [view] table: what the window shows first. What it leaves out, the window chooses.
struct OpeningView {
    double at = 0;
    OpeningCamera camera = OpeningCamera::Auto;
    std::string follow{};
    std::uint64_t id = 0;
    std::string around{};
    std::optional<Triple> target{};
    std::optional<double> yaw{};
    std::optional<double> pitch{};
    double distance = 0;
    std::string coloring{};
    std::optional<Names> overlays{};
    bool science = false;
    std::string arrow{};

    /// Auto only when nothing is said about the camera.
    OpeningCamera chosenCamera() const {
        if (camera != OpeningCamera::Auto) return camera;
        if (!follow.empty() || id != 0) return OpeningCamera::Follow;
        return !around.empty() || statesPose() ? OpeningCamera::Orbit : OpeningCamera::Auto;
    }
    bool statesPose() const { return target || yaw || pitch || distance > 0; }

    bool operator==(const OpeningView&) const = default;
};

}  // namespace shoal
