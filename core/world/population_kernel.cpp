#include "core/world/population.h"

#include "core/world/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/world/population_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/world/simd/sieve-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

/// Takes one candidate in each lane, since there is only one point.
std::size_t listWithin(const Vec3Column& position, std::span<const RowRange> ranges, Vec3 point, float radius,
                       std::uint32_t* list) {
    constexpr std::size_t kMostSlices =
        Population::kBatchRows / kLanes + Population::kBatchRanges + kSlicesAtOnce;
    std::array<LaneBits, kMostSlices> passed;
    std::array<std::uint32_t, kMostSlices> firsts;
    std::size_t slices = 0;
    for (const RowRange rows : ranges) {
        for (std::uint32_t row = rows.first; row < rows.last; row += kLanes) {
            const Vectors offset = minus(load(position, row), all(point));
            const Mask near = dot(offset, offset) < all(radius * radius);
            passed[slices] = bitsOf(hn::And(near, firstLanes(rows.last - row)));
            firsts[slices++] = row;
        }
    }
    return listSlices(passed.data(), firsts.data(), slices, list);
}

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoal {

HWY_EXPORT(listWithin);

void Population::forEachBatchWithin(Vec3 point, float radius, const BatchVisitor& visit) const {
    const Space& space = grid.space();
    const Vec3 half = glm::mix(Vec3(Space::kNoWall), space.size / 2.0F, space.wraps);
    const bool maySeeTwice = radius > std::min({half.x, half.y, half.z});
    std::array<RowRange, kBatchRanges> ranges;
    std::size_t count = 0;
    std::uint32_t room = kBatchRows;
    Vec3 image = point;
    const auto isFarImage = [&](std::uint32_t row) {
        const Vec3 offset = position[row] - image;
        return glm::any(glm::lessThan(offset, -half)) || glm::any(glm::greaterThanEqual(offset, half));
    };
    const auto flush = [&] {
        const std::span batch(ranges.data(), std::exchange(count, 0));
        if (std::exchange(room, kBatchRows) == kBatchRows) return true;
        std::array<std::uint32_t, kBatchRows + kBlockRows> rows;
        std::uint32_t* end =
            rows.data() + SHOAL_KERNEL(listWithin, simd)(position, batch, image, radius, rows.data());
        if (maySeeTwice) end = std::remove_if(rows.data(), end, isFarImage);
        return visit({rows.data(), end}, image);
    };
    grid.forEachRange(point, radius, [&](RowRange rows, Vec3 center) {
        do {
            if ((count == kBatchRanges || room == 0 || center != image) && !flush()) return false;
            image = center;
            const std::uint32_t taken = std::min(rows.last - rows.first, room);
            ranges[count++] = {rows.first, rows.first + taken};
            rows.first += taken;
            room -= taken;
        } while (rows.first < rows.last);
        return true;
    });
    flush();
}

}  // namespace shoal
#endif
