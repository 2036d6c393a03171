#pragma once

#include <vector>

#include "core/base/types.h"

namespace shoal {

/// A column of vectors, as three arrays so that SIMD code can load them.
template <class Floats>
struct BasicVec3Column {
    Floats x, y, z;

    Vec3 operator[](std::size_t row) const { return {x[row], y[row], z[row]}; }

    void set(std::size_t row, Vec3 value) {
        x[row] = value.x;
        y[row] = value.y;
        z[row] = value.z;
    }

    void resize(std::size_t rows) {
        x.resize(rows);
        y.resize(rows);
        z.resize(rows);
    }
};

using Vec3Array = BasicVec3Column<std::vector<float>>;

}  // namespace shoal
