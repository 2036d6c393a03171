#include "core/world/grid.h"

namespace shoal {

void Grid::configure(const Space& space, float side) {
    space_ = space;
    slack_ = space.slack();
    // A little wider than a search of this radius, which then needs only the adjacent pencils.
    side_ = widen(side) + 2 * slack_;
    cellsPerMeter_ = Vec3(4, 1, 1) / side_;
    lastCell_ = glm::min(glm::floor(space.size * cellsPerMeter_), static_cast<float>(kCellMask - 1));
}

void Grid::build(std::span<const Key> keys, Workers& workers) {
    // Two buckets a row, and a few more for the shortest pencils, keep lookups tight and memory linear.
    constexpr std::uint32_t kSpareBuckets = 8;
    pencils_.clear();
    if (pencils_.capacity() < keys.size()) pencils_.reserve(2 * keys.size());
    std::uint32_t buckets = 0;
    for (std::uint32_t first = 0; first < keys.size();) {
        Pencil pencil{.place = keys[first] & ~kCellMask, .rows = {first, first + 1}, .firstBucket = buckets};
        std::uint32_t& last = pencil.rows.last;
        const auto inPencil = [&](std::size_t row) {
            return row < keys.size() && keys[row] <= (pencil.place | kCellMask);
        };
        for (const std::uint32_t stride : {64, 8, 1}) {
            while (inPencil(last + stride - 1)) last += stride;
        }
        pencil.firstCell = keys[first] & kCellMask;
        pencil.lastCell = keys[last - 1] & kCellMask;
        const std::uint32_t span = pencil.lastCell - pencil.firstCell;
        while (span >> pencil.coarsening > 2 * (last - first) + kSpareBuckets) ++pencil.coarsening;
        buckets += (span >> pencil.coarsening) + 2;
        pencils_.push_back(pencil);
        first = last;
    }

    if (bucketStarts_.capacity() < buckets) bucketStarts_.reserve(2 * buckets);
    bucketStarts_.resize(buckets);
    workers.share(pencils_.size(), keys.size(), [&](std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < last; ++index) fillBuckets(pencils_[index], keys);
    });
}

void Grid::fillBuckets(const Pencil& pencil, std::span<const Key> keys) {
    const auto bucketOf = [firstCell = pencil.firstCell, coarsening = pencil.coarsening](Key key) {
        return ((key & kCellMask) - firstCell) >> coarsening;
    };
    const std::span starts(&bucketStarts_[pencil.firstBucket], bucketOf(pencil.lastCell) + 2);
    const RowRange rows = pencil.rows;
    std::ranges::fill(starts, 0);
    for (std::uint32_t row = rows.first; row < rows.last; ++row) starts[bucketOf(keys[row]) + 1] = row + 1;
    // An empty bucket starts where the one before it ended.
    std::uint32_t start = rows.first;
    for (std::uint32_t& each : starts) each = start = std::max(start, each);
}

}  // namespace shoal
