#pragma once

#include <numeric>
#include <vector>

#include "core/world/step.h"

namespace shoal {

/// Plankton in columns that evenly cover the floor. Empty when the mechanism is off.
struct Plankton : Component {
    int columnsX = 0;
    int columnsZ = 0;
    std::vector<double> amount;
    std::vector<std::uint8_t>
        dry;  ///< of each column: it is all land, or beyond a round wall, and holds none
    Space space;

    float widthX() const { return space.size.x / columnsX; }
    float widthZ() const { return space.size.z / columnsZ; }
    int columnX(float x) const {
        return std::clamp(static_cast<int>((x - space.low.x) / widthX()), 0, columnsX - 1);
    }
    int columnZ(float z) const {
        return std::clamp(static_cast<int>((z - space.low.z) / widthZ()), 0, columnsZ - 1);
    }
    std::size_t indexAt(Vec3 point) const { return columnZ(point.z) * columnsX + columnX(point.x); }

    Vec3 centerOf(int x, int z) const {
        return math::level(space.low) + Vec3((x + 0.5F) * widthX(), 0, (z + 0.5F) * widthZ());
    }

    /// The amount in a column that is next to one with `here`. Beyond a wall or a shore lies a mirror image,
    /// so nothing flows through it.
    double beside(int x, int z, double here) const {
        const auto inside = [](int column, int count, bool wraps) {
            return wraps ? (column + count) % count : std::clamp(column, 0, count - 1);
        };
        const int index = inside(z, columnsZ, space.wraps.z) * columnsX + inside(x, columnsX, space.wraps.x);
        return dry[index] != 0 ? here : amount[index];
    }

    double amountAt(Vec3 point) const { return amount.empty() ? 0 : amount[indexAt(point)]; }

    Vec3 gradient(Vec3 point) const {
        if (amount.empty()) return Vec3(0);
        const int x = columnX(point.x);
        const int z = columnZ(point.z);
        const double here = amount[z * columnsX + x];
        return {(beside(x + 1, z, here) - beside(x - 1, z, here)) / (2 * widthX()), 0,
                (beside(x, z + 1, here) - beside(x, z - 1, here)) / (2 * widthZ())};
    }

    double total() const { return std::accumulate(amount.begin(), amount.end(), 0.0); }
};

}  // namespace shoal
