#include "core/world/row_sorter.h"

#include <limits>
#include <numeric>

namespace shoal {
namespace {

constexpr Grid::Key kDeadKey = std::numeric_limits<Grid::Key>::max();

/// Finds how many of the old, sorted rows come before each mover. The binary searches advance together and
/// without branches, so that none waits for memory alone.
template <class Mover>
void findSlots(std::span<const Grid::Key> keys, std::span<Mover> movers) {
    for (auto length = static_cast<std::uint32_t>(keys.size()); length > 0; length /= 2) {
        const std::uint32_t leap = length - length / 2;
        for (Mover& mover : movers) {
            const std::uint32_t other = mover.slot + length / 2;
            const bool before = keys[other] < mover.key + (other < mover.row ? 1 : 0);
            mover.slot += leap & -static_cast<std::uint32_t>(before);
        }
    }
}

}  // namespace

/// Room for the worst case, so that no step allocates; the part that is never touched costs no memory.
void RowSorter::reserve(std::size_t rows) {
    capacity_ = rows;
    keys_.reserve(rows);
    found_.reserve(rows);
    movers_.reserve(rows);
    leavers_.reserve(rows);
    copies_.reserve(rows);
    bucketEnds_.reserve(rows);
}

void RowSorter::findMovers(const Population& population, Workers& workers) {
    const std::size_t rows = population.size();
    foundInChunk_.resize((rows + Workers::kChunk - 1) / Workers::kChunk);
    // Rows that were added since the last sort always move.
    std::fill(keys_.data() + sortedRows_, keys_.data() + rows, kDeadKey - 1);

    workers.forChunks(rows, [&](std::size_t first, std::size_t last) {
        std::array<std::uint32_t, Workers::kChunk + kBlockRows> leavers;
        const auto count =
            static_cast<std::uint32_t>(listLeavers_(population, keys_.data(), first, last, leavers.data()));
        for (std::uint32_t index = 0; index < count; ++index) {
            const std::uint32_t row = leavers[index];
            const Grid::Key key = population.grid.keyOf(population.position[row]);
            found_[first + index] = {population.dead[row] != 0 ? kDeadKey : key, row, 0};
        }
        findSlots({keys_.data(), sortedRows_}, std::span(&found_[first], count));
        foundInChunk_[first / Workers::kChunk] = count;
    });

    movers_.clear();
    leavers_.clear();
    for (std::size_t chunk = 0; chunk < foundInChunk_.size(); ++chunk) {
        for (const Mover& mover : std::span(&found_[chunk * Workers::kChunk], foundInChunk_[chunk])) {
            leavers_.push_back(mover.row);
            keys_[mover.row] = mover.key;
            if (mover.key != kDeadKey) movers_.push_back(mover);
        }
    }
}

std::size_t RowSorter::planCopies(std::size_t rows) {
    sortMovers(rows);
    copies_.clear();
    std::uint32_t placed = 0;
    const auto place = [&](std::uint32_t from, std::uint32_t length) {
        // The last copy may already reach into these rows.
        const bool continues = !copies_.empty() && copies_.back().from + (placed - copies_.back().to) == from;
        const std::uint32_t covered = continues ? copies_.back().to + Copy::kRows - placed : 0;
        for (std::uint32_t done = covered; done < length; done += Copy::kRows)
            copies_.push_back({from + done, placed + done});
        placed += length;
    };
    std::uint32_t next = 0;
    auto leaver = leavers_.begin();
    const auto placeStayersBefore = [&](std::uint32_t slot) {
        for (; leaver != leavers_.end() && *leaver < slot; ++leaver) {
            place(next, *leaver - next);
            next = *leaver + 1;
        }
        place(next, slot - next);
        next = slot;
    };
    for (const Mover& mover : movers_) {
        placeStayersBefore(mover.slot);
        place(mover.row, 1);
    }
    placeStayersBefore(static_cast<std::uint32_t>(rows));
    return placed;
}

/// A counting sort by slot leaves only a few movers in each bucket to compare.
void RowSorter::sortMovers(std::size_t rows) {
    constexpr std::uint32_t kSlotsPerBucket = 8;
    bucketEnds_.assign(rows / kSlotsPerBucket + 2, 0);
    for (const Mover& mover : movers_) ++bucketEnds_[mover.slot / kSlotsPerBucket + 1];
    std::partial_sum(bucketEnds_.begin(), bucketEnds_.end(), bucketEnds_.begin());
    for (const Mover& mover : movers_) found_[bucketEnds_[mover.slot / kSlotsPerBucket]++] = mover;
    std::copy_n(found_.data(), movers_.size(), movers_.begin());

    const auto earlier = [](const Mover& a, const Mover& b) {
        return a.key != b.key ? a.key < b.key : a.row < b.row;
    };
    for (auto mover = movers_.begin();
         (mover = std::is_sorted_until(mover, movers_.end(), earlier)) != movers_.end();) {
        const std::uint32_t bucket = mover->slot / kSlotsPerBucket;
        const auto last = movers_.begin() + bucketEnds_[bucket];
        std::sort(movers_.begin() + (bucket == 0 ? 0 : bucketEnds_[bucket - 1]), last, earlier);
        mover = last;
    }
}

void RowSorter::reorder(RawColumn& column, Workers& workers) {
    RawColumn& spare = spares_[column.valueSize() / 4];
    spare.reserve(capacity_);
    // Each thread takes one stretch of rows, much the one that it has in its cache.
    const std::size_t parts = workers.threadsFor(sortedRows_);
    workers.share(parts, sortedRows_, [&](std::size_t firstPart, std::size_t lastPart) {
        const std::size_t first = copies_.size() * firstPart / parts;
        const std::size_t last = copies_.size() * lastPart / parts;
        copyRows_(column, spare, std::span(copies_).subspan(first, last - first), endOfCopiesBefore(last));
    });
    std::swap(column, spare);
}

void RowSorter::sort(Population& population, Workers& workers) {
    const std::size_t rows = population.size();
    newRowsKnown_ = false;
    reserve(population.capacity());
    findMovers(population, workers);
    sortedRows_ = planCopies(rows);
    if (leavers_.empty()) return;

    const bool rowsMove = std::ranges::any_of(copies_, [](Copy copy) { return copy.from != copy.to; });
    // The keys go first, while they are in the cache.
    if (rowsMove) reorder(keys_, workers);
    population.grid.build({keys_.data(), sortedRows_}, workers);
    for (const ColumnEntry& entry : population.columns()) {
        if (rowsMove && entry.role != ColumnRole::Scratch) reorder(*entry.column, workers);
    }
    if (sortedRows_ < rows) population.dead.zero(0, rows);
    population.resize(sortedRows_);
}

std::uint32_t RowSorter::newRow(std::uint32_t oldRow) {
    if (!newRowsKnown_) {
        newRows_.reserve(capacity_);
        for (std::size_t index = 0; index < copies_.size(); ++index) {
            const Copy& copy = copies_[index];
            std::iota(&newRows_[copy.from], &newRows_[copy.from + (endOfCopiesBefore(index + 1) - copy.to)],
                      copy.to);
        }
        newRowsKnown_ = true;
    }
    return newRows_[oldRow];
}

}  // namespace shoal
