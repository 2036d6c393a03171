#pragma once

#include <QImage>

#include "core/world/seabed.h"

namespace shoal::ui {

inline constexpr QRgb kMapSea = 0x0a2a40;
inline constexpr QRgb kMapShallows = 0x2f7f8c;
inline constexpr QRgb kMapRock = 0x5e5548;
inline constexpr QRgb kMapLand = 0xa89868;

/// The floor from above, with a pixel for each point of its grid: paler where it is shallower, and lit from
/// the top left. `depth` is the world's.
QImage terrainPicture(const Seabed& seabed, float depth);

}  // namespace shoal::ui
