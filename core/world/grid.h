#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/base/workers.h"
#include "core/scenario/space.h"
#include "core/world/column.h"

namespace shoal {

struct RowRange {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

/// The spatial index of rows that are sorted by cell. Cells line up along x in "pencils", and only the
/// pencils that hold a creature are listed, so memory and time follow the creatures and not the world's
/// volume.
class Grid {
public:
    /// A cell's z, y and x, in that order.
    using Key = std::uint64_t;
    static constexpr int kCellBits = 21;

    struct Pencil {
        Key place = 0;  ///< its keys, less their x cell
        RowRange rows;
        std::uint32_t firstCell = 0;
        std::uint32_t lastCell = 0;
        std::uint32_t coarsening = 0;  ///< a sparse pencil shares each bucket among 2^coarsening cells
        std::uint32_t firstBucket = 0;
    };

    /// Pencils are at least `side` wide and high; their cells are a quarter of that long.
    void configure(const Space& space, float side);
    /// Indexes rows with these sorted keys.
    void build(std::span<const Key> keys, Workers& workers);

    const Space& space() const { return space_; }
    float side() const { return side_; }
    Vec3 cellsPerMeter() const { return cellsPerMeter_; }
    Vec3 lastCell() const { return lastCell_; }
    const std::vector<Pencil>& pencils() const { return pencils_; }

    Key keyOf(Vec3 point) const {
        return placeOf(cellOf(point.z, 2), cellOf(point.y, 1)) | cellOf(point.x, 0);
    }

    /// Calls visit(pencil), in row order, for those that may reach into the box; x is ignored.
    /// Stops and returns false as soon as visit does.
    template <class Visit>
    bool forEachPencil(Vec3 low, Vec3 high, const Visit& visit) const {
        const Key lowY = cellOf(low.y, 1);
        const Key highY = cellOf(high.y, 1);
        const Key end = placeOf(cellOf(high.z, 2), highY);
        auto pencil = seek(pencils_.begin(), placeOf(cellOf(low.z, 2), lowY));
        while (pencil != pencils_.end() && pencil->place <= end) {
            const Key z = pencil->place >> 2 * kCellBits;
            const Key y = pencil->place >> kCellBits & kCellMask;
            if (y < lowY) {
                pencil = seek(pencil, placeOf(z, lowY));
            } else if (y > highY) {
                pencil = seek(pencil, placeOf(z + 1, lowY));
            } else if (!visit(*pencil++)) {
                return false;
            }
        }
        return true;
    }

    /// At least the pencil's rows that lie in these x cells.
    RowRange rowsIn(const Pencil& pencil, std::uint32_t lowCell, std::uint32_t highCell) const {
        if (highCell < pencil.firstCell || lowCell > pencil.lastCell) return {};
        const auto bucket = [&](std::uint32_t cell) {
            return pencil.firstBucket + ((cell - pencil.firstCell) >> pencil.coarsening);
        };
        return {bucketStarts_[bucket(std::max(lowCell, pencil.firstCell))],
                bucketStarts_[bucket(std::min(highCell, pencil.lastCell)) + 1]};
    }

    /// Starts to fetch what rowsIn() will need of the next pencil.
    void prefetchAfter(const Pencil& pencil) const {
        const std::size_t first =
            pencil.firstBucket + ((pencil.lastCell - pencil.firstCell) >> pencil.coarsening);
        const std::size_t last = std::min(2 * first - pencil.firstBucket + 16, bucketStarts_.size());
        for (std::size_t bucket = first; bucket < last; bucket += 16) prefetch(&bucketStarts_[bucket]);
    }

    std::uint32_t cellOf(float coordinate, int axis) const {
        const float cell = (coordinate - space_.low[axis]) * cellsPerMeter_[axis];
        return static_cast<std::uint32_t>(static_cast<int>(std::min(std::max(0.0F, cell), lastCell_[axis])));
    }

    /// The copies of a periodic world along one axis that an interval touches, as multiples of its size.
    struct Images {
        int first = 0;
        int last = 0;
    };
    Images imagesOf(float low, float high, int axis) const {
        if (!space_.wraps[axis]) return {};
        return {low <= space_.low[axis] ? -1 : 0, high >= space_.high[axis] ? 1 : 0};
    }

    /// Calls visit(rows, center) for ranges that hold every row within the radius of a point. `center` is the
    /// point, or its periodic image near those rows. Stops as soon as visit returns false.
    template <class Visit>
    void forEachRange(Vec3 point, float radius, const Visit& visit) const {
        const float reach = widen(radius);
        const Images xs = imagesOf(point.x - reach, point.x + reach, 0);
        const Images ys = imagesOf(point.y - reach, point.y + reach, 1);
        const Images zs = imagesOf(point.z - reach, point.z + reach, 2);
        for (int x = xs.first; x <= xs.last; ++x) {
            for (int z = zs.first; z <= zs.last; ++z) {
                for (int y = ys.first; y <= ys.last; ++y) {
                    const Vec3 center = point - Vec3(x, y, z) * space_.size;
                    const std::uint32_t lowCell = cellOf(center.x - reach, 0);
                    const std::uint32_t highCell = cellOf(center.x + reach, 0);
                    const auto visitRows = [&](const Pencil& pencil) {
                        return visit(rowsIn(pencil, lowCell, highCell), center);
                    };
                    if (!forEachPencil(center - reach, center + reach, visitRows)) return;
                }
            }
        }
    }

    float widen(float radius) const { return radius * 1.00001F + slack_; }

private:
    static constexpr Key kCellMask = (Key{1} << kCellBits) - 1;
    using PencilIterator = std::vector<Pencil>::const_iterator;

    static Key placeOf(Key z, Key y) { return z << 2 * kCellBits | y << kCellBits; }

    void fillBuckets(const Pencil& pencil, std::span<const Key> keys);

    /// A binary search without branches, which a processor cannot predict.
    PencilIterator seek(PencilIterator from, Key place) const {
        auto length = pencils_.end() - from;
        for (; length > 1; length -= length / 2) from += from[length / 2 - 1].place < place ? length / 2 : 0;
        return from + (length == 1 && from->place < place ? 1 : 0);
    }

    Space space_;
    float side_ = 0;
    float slack_ = 0;
    Vec3 cellsPerMeter_{};
    Vec3 lastCell_{};
    std::vector<Pencil> pencils_;
    std::vector<std::uint32_t> bucketStarts_;
};

}  // namespace shoal
