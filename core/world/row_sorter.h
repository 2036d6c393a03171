#pragma once

#include <array>
#include <vector>

#include "core/base/workers.h"
#include "core/world/population.h"

namespace shoal {

/// Keeps one population sorted by cell. The result is that of a stable sort, but since few creatures change
/// cell in a step, only those are sorted, and the rest are copied in runs.
class RowSorter {
public:
    /// Drops the dead, sorts the living and rebuilds the grid.
    void sort(Population& population, Workers& workers);

    /// Where the last sort put a living row.
    std::uint32_t newRow(std::uint32_t oldRow);

private:
    struct Mover {
        Grid::Key key;
        std::uint32_t row;
        std::uint32_t slot;  ///< the old row in front of which it goes
    };
    /// Rows that keep their order and stay together.
    struct Run {
        std::uint32_t from;
        std::uint32_t to;
        std::uint32_t length;
    };
    struct Copy {
        std::uint32_t from;
        std::uint32_t to;
    };
    /// One spare array for each size of value, which a reordered column trades places with.
    using Spares = std::array<RawColumn, 3>;

    void findMovers(const Population& population, Workers& workers);
    void sortMovers(std::size_t rows);
    std::size_t planRuns(std::size_t rows);
    void reorder(RawColumn& column, Spares& spares) const;

    Column<Grid::Key> keys_;  ///< as of the last sort, in row order
    std::size_t sortedRows_ = 0;
    Column<Grid::Key> newKeys_;
    Column<Mover> found_;
    std::vector<std::uint32_t> foundInChunk_;
    std::vector<Mover> movers_;
    std::vector<std::uint32_t> leavers_;
    std::vector<Run> runs_;
    std::vector<Copy> copies_;
    std::vector<Spares> spares_;
    std::vector<std::uint32_t> bucketEnds_;
    Column<std::uint32_t> newRows_;
    bool newRowsKnown_ = false;
    std::size_t capacity_ = 0;
};

}  // namespace shoal
