#pragma once

#include <QString>
#include <QVariantMap>
#include <array>
#include <cstdint>

#include "core/scenario/opening_view.h"
#include "ui/scene/creatures/creature_coloring.h"

namespace shoal::ui {

enum class CameraMode : std::uint8_t { Orbit, Fly, Follow, Documentary };
enum class Quality : std::uint8_t { Low, Medium, High, Best };
enum class Effect : std::uint8_t {
    Caustics,
    Fog,
    Shimmer,
    Shafts,
    Ripples,
    Waves,
    Sway,
    Plankton,
    Bubbles,
    Shadows
};
enum class Overlay : std::uint8_t { Trail, Radii, Neighbors, Prey, Slipstream, Steering };

inline constexpr int kCameraModeCount = 4;
inline constexpr int kQualityCount = 4;
inline constexpr int kEffectCount = 10;
inline constexpr int kOverlayCount = kOverlayWords.size();
inline constexpr float kMaxEffectStrength = 2;

/// Translated names, for menus.
QString cameraModeName(CameraMode mode);
QString qualityName(Quality quality);
QString effectName(Effect effect);
QString overlayName(Overlay overlay);

struct EffectSetting {
    bool on = true;
    float strength = 1;

    bool operator==(const EffectSetting&) const = default;
};

/// How the view looks. None of it changes a run.
struct ViewSettings {
    std::array<EffectSetting, kEffectCount> effects{};
    std::array<bool, kOverlayCount> overlays{true, false, false, true, true, false};
    bool science = false;  ///< no effects; a grid and a scale bar
    std::string coloring = kNaturalColoring;
    bool automaticQuality = true;
    Quality quality = Quality::High;  ///< used when it is not automatic

    EffectSetting& effect(Effect which) { return effects.at(static_cast<std::size_t>(which)); }
    bool& overlay(Overlay which) { return overlays.at(static_cast<std::size_t>(which)); }
    bool shows(Overlay which) const { return overlays.at(static_cast<std::size_t>(which)); }
    /// 0 when the effect is off, as all are in the science view.
    float strength(Effect which) const {
        const EffectSetting& setting = effects.at(static_cast<std::size_t>(which));
        return setting.on && !science ? setting.strength : 0;
    }

    /// With what an opening states.
    ViewSettings under(const OpeningView& opening) const;

    /// For QSettings. What is missing from the map, or makes no sense, takes its default.
    QVariantMap toMap() const;
    static ViewSettings fromMap(const QVariantMap& map);

    bool operator==(const ViewSettings&) const = default;
};

}  // namespace shoal::ui
