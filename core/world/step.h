#pragma once

#include <stop_token>

#include "core/base/simd_target.h"
#include "core/base/workers.h"
#include "core/records/sampling.h"
#include "core/world/groups.h"
#include "core/world/row_sorter.h"
#include "core/world/world.h"

namespace shoal {

/// What every stage of a step works with.
struct Step {
    World& world;
    Workers& workers;
    Groups& groups;
    std::span<RowSorter> sorters;  ///< one for each population
    const Sampling& sampling;
    SimdTarget simd;
    const std::stop_token& stop;

    /// Calls body(row) for each row, on any thread. It may write only that row.
    template <class Body>
    void forRows(const Population& population, const Body& body) const {
        workers.forChunks(population.size(), [&](std::size_t first, std::size_t last) {
            for (std::size_t row = first; row < last; ++row) body(row);
        });
    }

    /// As forRows, for the rows that pass a cheap test.
    template <class Test, class Body>
    void forRowsWhere(const Population& population, const Test& test, const Body& body) const {
        workers.forChunks(population.size(), [&](std::size_t first, std::size_t last) {
            std::array<std::uint32_t, Workers::kChunk> rows;
            const std::size_t count = listRowsWhere(first, last, test, rows.data());
            for (std::size_t index = 0; index < count && !stop.stop_requested(); ++index) body(rows[index]);
        });
    }

    /// Calls body(first, last) for pieces of population.deciding(), on any thread.
    template <class Body>
    void forDeciding(const Population& population, const Body& body) const {
        // Short enough for the cache, and for a stop to be seen soon.
        constexpr std::size_t kPiece = 128;
        const std::size_t count = population.deciding().size();
        workers.share((count + kPiece - 1) / kPiece, population.size(),
                      [&](std::size_t first, std::size_t last) {
                          for (std::size_t piece = first; piece < last && !stop.stop_requested(); ++piece)
                              body(piece * kPiece, std::min(count, (piece + 1) * kPiece));
                      });
    }
};

/// Up to this product of a steering weight and the step, an explicit step is right to within 1%.
inline constexpr float kMostExplicitPull = 0.052F;

/// Adds weight × (direction × cruise speed − velocity) to a creature's steering, as a pull of its mechanism.
inline void steerToward(Population& population, std::size_t row, const char* name, Vec3 direction,
                        double weight) {
    const auto pull = static_cast<float>(weight * population.traits(row)(&SwimParams::speed));
    population.steering.set(row, population.steering[row] + direction * pull);
    population.steeringWeight[row] += static_cast<float>(weight);
    population.notePull(row, name, direction * pull);
}

}  // namespace shoal
