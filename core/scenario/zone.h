#pragma once

#include <span>
#include <string>

#include "core/scenario/space.h"

namespace shoal {

enum class ZoneShape : std::uint8_t { Box, Ball, Outside };
template <>
inline constexpr std::array<std::string_view, 3> kChoiceWords<ZoneShape>{"box", "ball", "outside"};

// clang-format off
#define SHOAL_ZONE_PARAMETERS(P) \
    P(std::string, name, "", 0, 0, "", Restart, "What keys, charts and results call it. Required.") \
    P(ZoneShape, shape, ZoneShape::Box, 0, 0, "", Restart, "An upright box, a ball, or all that is outside another zone.") \
    P(std::string, of, "", 0, 0, "", Restart, "outside: the name of that box or ball.") \
    P(Triple, center, (Triple{0, -7, 0}), -kWidestWorld, kWidestWorld, "m", Live, "Center of the box or ball.") \
    P(Triple, size, (Triple{20, 14, 20}), 0, 2 * kWidestWorld, "m", Live, "box: its width (x), height (y) and length (z).") \
    P(double, radius, 10, 0, 2 * kWidestWorld, "m", Live, "ball: its radius.") \
    P(Names, fished, Names{}, 0, 0, "", Live, "The species that are fished in it.") \
    P(double, mortality, 0, 0, 100, "1/s", Live, "Rate at which each of those in the zone is caught.") \
    P(double, quota, 0, 0, 1e6, "1/s", Live, "Animals landed each second, however few are left in the zone.")
// clang-format on

/// A [[zone]] entry.
SHOAL_PARAMETER_STRUCT(Zone, SHOAL_ZONE_PARAMETERS);

inline constexpr std::size_t kMaxZones = 32;

/// The zone of that name, in any letter case; null when there is none.
const Zone* zoneNamed(std::span<const Zone> zones, std::string_view name);

/// The water of one zone of a valid scenario. It goes on across the seams of a periodic world.
class ZoneRegion {
public:
    ZoneRegion(const Space& space, std::span<const Zone> zones, const Zone& zone);

    bool holds(Vec3 point) const;
    /// The box or ball that it is inside or outside of.
    const Zone& bounds() const { return *bounds_; }
    /// The centers of the copies of those bounds that reach into the world, for drawing them.
    std::vector<Vec3> centers() const;

private:
    Space space_;
    const Zone* bounds_;
    bool outside_;
};

}  // namespace shoal
