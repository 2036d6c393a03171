#include "ui/scene/settings/view_settings.h"

#include <QCoreApplication>
#include <algorithm>
#include <cmath>

#include "core/scenario/text.h"

namespace shoal::ui {
namespace {

struct SettingName {
    const char* key;
    const char* label;
};

constexpr std::array<SettingName, kEffectCount> kEffectNames{{
    {"caustics", QT_TRANSLATE_NOOP("ViewSettings", "Caustics")},
    {"fog", QT_TRANSLATE_NOOP("ViewSettings", "Fog")},
    {"shimmer", QT_TRANSLATE_NOOP("ViewSettings", "Shimmer")},
    {"shafts", QT_TRANSLATE_NOOP("ViewSettings", "Light shafts")},
    {"ripples", QT_TRANSLATE_NOOP("ViewSettings", "Ripples and rocks")},
    {"waves", QT_TRANSLATE_NOOP("ViewSettings", "Waves")},
    {"sway", QT_TRANSLATE_NOOP("ViewSettings", "Kelp sway")},
    {"plankton", QT_TRANSLATE_NOOP("ViewSettings", "Plankton")},
    {"bubbles", QT_TRANSLATE_NOOP("ViewSettings", "Bubbles and spray")},
    {"shadows", QT_TRANSLATE_NOOP("ViewSettings", "Shadows")},
}};

constexpr std::array<const char*, kOverlayCount> kOverlayLabels{
    QT_TRANSLATE_NOOP("ViewSettings", "Trail"),
    QT_TRANSLATE_NOOP("ViewSettings", "Perception, flee and hunt radii"),
    QT_TRANSLATE_NOOP("ViewSettings", "Lines to neighbors"),
    QT_TRANSLATE_NOOP("ViewSettings", "Line to prey"),
    QT_TRANSLATE_NOOP("ViewSettings", "Slipstream"),
    QT_TRANSLATE_NOOP("ViewSettings", "Steering arrows")};

constexpr std::array<const char*, kCameraModeCount> kCameraModeLabels{
    QT_TRANSLATE_NOOP("ViewSettings", "Orbit"), QT_TRANSLATE_NOOP("ViewSettings", "Fly"),
    QT_TRANSLATE_NOOP("ViewSettings", "Follow"), QT_TRANSLATE_NOOP("ViewSettings", "Documentary")};

constexpr std::array<const char*, kQualityCount> kQualityLabels{
    QT_TRANSLATE_NOOP("ViewSettings", "Low"), QT_TRANSLATE_NOOP("ViewSettings", "Medium"),
    QT_TRANSLATE_NOOP("ViewSettings", "High"), QT_TRANSLATE_NOOP("ViewSettings", "Best")};

/// Release 0.1 stored a coloring as its place in this list.
constexpr std::array kNumberedColorings{kNaturalColoring, kSpeciesColoring, kStateColoring, kSpeedColoring,
                                        "energy",         "oxygen",         "draft"};

QString settingLabel(const char* label) {
    return QCoreApplication::translate("ViewSettings", label);
}

template <class Choice>
Choice storedChoice(const QVariant& stored, int count, Choice fallback) {
    bool ok = false;
    const int index = stored.toInt(&ok);
    return ok && index >= 0 && index < count ? static_cast<Choice>(index) : fallback;
}

}  // namespace

QString cameraModeName(CameraMode mode) {
    return settingLabel(kCameraModeLabels.at(static_cast<std::size_t>(mode)));
}

QString qualityName(Quality quality) {
    return settingLabel(kQualityLabels.at(static_cast<std::size_t>(quality)));
}

QString effectName(Effect effect) {
    return settingLabel(kEffectNames.at(static_cast<std::size_t>(effect)).label);
}

QString overlayName(Overlay overlay) {
    return settingLabel(kOverlayLabels.at(static_cast<std::size_t>(overlay)));
}

ViewSettings ViewSettings::under(const OpeningView& opening) const {
    ViewSettings settings = *this;
    settings.science = science || opening.science;
    if (!opening.coloring.empty()) settings.coloring = opening.coloring;
    for (std::size_t index = 0; opening.overlays && index < overlays.size(); ++index) {
        settings.overlays[index] = std::ranges::any_of(
            *opening.overlays, [&](const std::string& name) { return sameWord(name, kOverlayWords[index]); });
    }
    return settings;
}

QVariantMap ViewSettings::toMap() const {
    QVariantMap map{{"science", science},
                    {"coloring", QString::fromStdString(coloring)},
                    {"automatic_quality", automaticQuality},
                    {"quality", static_cast<int>(quality)}};
    for (std::size_t index = 0; index < effects.size(); ++index) {
        const QString key = kEffectNames[index].key;
        map[key] = effects[index].on;
        map[key + "_strength"] = static_cast<double>(effects[index].strength);
    }
    for (std::size_t index = 0; index < overlays.size(); ++index)
        map[kOverlayWords[index].data()] = overlays[index];
    return map;
}

ViewSettings ViewSettings::fromMap(const QVariantMap& map) {
    ViewSettings settings;
    settings.science = map.value("science", settings.science).toBool();
    const QVariant coloring = map.value("coloring", kNaturalColoring);
    const int numbered = storedChoice(coloring, static_cast<int>(kNumberedColorings.size()), -1);
    settings.coloring = numbered < 0 ? coloring.toString().toStdString() : kNumberedColorings.at(numbered);
    settings.automaticQuality = map.value("automatic_quality", settings.automaticQuality).toBool();
    settings.quality = storedChoice(map.value("quality"), kQualityCount, settings.quality);
    for (std::size_t index = 0; index < settings.effects.size(); ++index) {
        const QString key = kEffectNames[index].key;
        EffectSetting& effect = settings.effects[index];
        effect.on = map.value(key, effect.on).toBool();
        bool ok = false;
        const float strength = map.value(key + "_strength").toFloat(&ok);
        if (ok && strength >= 0 && strength <= kMaxEffectStrength) effect.strength = strength;
    }
    for (std::size_t index = 0; index < settings.overlays.size(); ++index) {
        settings.overlays[index] = map.value(kOverlayWords[index].data(), settings.overlays[index]).toBool();
    }
    // Until the arrows had a switch of their own, the lines were on without being asked for.
    if (!map.contains("steering")) settings.overlay(Overlay::Neighbors) = false;
    return settings;
}

}  // namespace shoal::ui
