#pragma once

#include <array>
#include <vector>

#include "core/base/simd_target.h"
#include "core/base/workers.h"
#include "core/world/population.h"

namespace shoal {

/// Keeps one population sorted by cell. The result is that of a stable sort, but since few creatures change
/// cell in a step, only those are sorted, and the rest are copied in runs.
class RowSorter {
public:
    /// Moves a whole block of values. What it writes past its run, the next copy overwrites.
    struct Copy {
        static constexpr std::uint32_t kRows = kBlockRows;
        std::uint32_t from;
        std::uint32_t to;
    };

    explicit RowSorter(SimdTarget simd);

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

    void reserve(std::size_t rows);
    void findMovers(const Population& population, Workers& workers);
    void sortMovers(std::size_t rows);
    std::size_t planCopies(std::size_t rows);
    void reorder(RawColumn& column, Workers& workers);
    std::uint32_t endOfCopiesBefore(std::size_t index) const {
        return index < copies_.size() ? copies_[index].to : sortedRows_;
    }

    /// Lists the rows of one chunk that died or left the cell of their key, and returns their number.
    std::size_t (*listLeavers_)(const Population&, const Grid::Key* keys, std::size_t first, std::size_t last,
                                std::uint32_t* list);
    /// Fills the new rows up to `end` and none after, which may be another thread's.
    void (*copyRows_)(const RawColumn& from, RawColumn& to, std::span<const Copy>, std::uint32_t end);

    Column<Grid::Key> keys_;  ///< as of the last sort, in row order
    std::size_t sortedRows_ = 0;
    Column<Mover> found_;
    std::vector<std::uint32_t> foundInChunk_;
    std::vector<Mover> movers_;
    std::vector<std::uint32_t> leavers_;
    std::vector<Copy> copies_;
    /// One for each size of value; a reordered column trades places with it.
    std::array<RawColumn, 3> spares_{RawColumn(1), RawColumn(4), RawColumn(8)};
    std::vector<std::uint32_t> bucketEnds_;
    Column<std::uint32_t> newRows_;
    bool newRowsKnown_ = false;
    std::size_t capacity_ = 0;
};

}  // namespace shoal
