// Fewer candidates for a costly kernel. Highway includes this file once for each instruction set.

#if defined(SHOAL_SPLIT_BATCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_SPLIT_BATCH_INL_H
#undef SHOAL_SPLIT_BATCH_INL_H
#else
#define SHOAL_SPLIT_BATCH_INL_H
#endif

#include "core/world/simd/neighbor_scan-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

/// A NeighborScan's batch, in which each half of the block meets only those within reach of one of its own
/// lanes. That halves the work in a loose school. Each lane still meets its neighbors in the same order.
class SplitBatch {
public:
    /// Takes the place of a block's loop over scan.nextBatch(). Calls meet(position, other) for each
    /// candidate, where other(column) is the candidate's value in each lane. Besides positions, it reads
    /// column `also`.
    template <class Meet>
    HWY_INLINE void forEach(NeighborScan& scan, const Vec3Column& also, const Meet& meet) {
        // The halves of a short block have the same neighbors.
        const bool splits =
            kLanes >= 8 && 4 * scan.lanes_ > 3 * kLanes && scan.high_.x - scan.low_.x > 0.6F * scan.reach_;
        while (splits ? scan.nextSlices() : scan.nextBatch()) {
            scan.prefetchAhead(also);
            const Vectors position = scan.position();
            if (!splits) {
                for (const std::uint32_t row : scan.batch())
                    meet(position, [row](const Vec3Column& column) HWY_ATTR { return all(column[row]); });
                continue;
            }
            const std::size_t size = split(scan);
            const Mask lower = firstLanes(kHalf);
            for (std::size_t index = 0; index < size; ++index) {
                meet(position, [&](const Vec3Column& column) HWY_ATTR {
                    return pick(lower, all(column[halves_[0][index]]), all(column[halves_[1][index]]));
                });
            }
        }
    }

private:
    static constexpr std::uint32_t kHalf = (kLanes + 1) / 2;
    /// So many slices share each broadcast.
    static constexpr std::size_t kAtOnce = kLanes > 8 ? 4 : 2;
    static constexpr std::size_t kFill = 2 * kBlockRows;

    /// |other - own|² is |other|² + |own|² - 2 own·other, which takes three fused operations for each lane.
    /// Places are measured from the block's middle, and the margin covers the rounding. Returns the lists'
    /// length.
    HWY_NOINLINE std::size_t split(NeighborScan& scan) {
        const Vectors origin = all((scan.low_ + scan.high_) / 2.0F - scan.shift_);
        const Vectors own = minus(scan.position(), origin);
        const Vec3 farthest = (scan.high_ - scan.low_) / 2.0F + scan.reach_;
        // It keeps the sums of those within reach positive, so that they compare as integers, which is
        // quicker.
        const float bias = glm::dot(farthest, farthest);
        const Floats limit = all(scan.reach_ * scan.reach_ + bias * 1.00001F);
        hn::Store(own.x * all(-2.0F), FloatTag(), terms_[0].data());
        hn::Store(own.y * all(-2.0F), FloatTag(), terms_[1].data());
        hn::Store(own.z * all(-2.0F), FloatTag(), terms_[2].data());
        hn::Store(roughDotPlus(own, own, all(bias)), FloatTag(), terms_[3].data());

        const std::size_t slices = scan.slices_;
        std::fill_n(&scan.firsts_[slices], kAtOnce, 0);
        std::fill_n(&scan.lengths_[slices], kAtOnce, 0);
        const Vec3Column& positions = scan.search_.others.position;
        std::size_t sizes[]{0, 0};
        for (std::size_t slice = 0; slice < slices; slice += kAtOnce) {
            Vectors others[kAtOnce];
            Floats room[kAtOnce];
            HWY_UNROLL(4)
            for (std::size_t each = 0; each < kAtOnce; ++each) {
                others[each] = minus(load(positions, scan.firsts_[slice + each]), origin);
                room[each] = limit - roughDot(others[each], others[each]);
            }
            HWY_UNROLL(2)
            for (std::size_t half = 0; half < 2; ++half) {
                hn::Vec<SignedTag> least[kAtOnce];
                HWY_UNROLL(8)
                for (std::size_t step = 0; step < kHalf; ++step) {
                    const std::size_t lane = half * kHalf + step;
                    const Vectors doubled = all(Vec3(terms_[0][lane], terms_[1][lane], terms_[2][lane]));
                    HWY_UNROLL(4)
                    for (std::size_t each = 0; each < kAtOnce; ++each) {
                        const auto sum = hn::BitCast(
                            SignedTag(), roughDotPlus(others[each], doubled, all(terms_[3][lane])));
                        least[each] = step == 0 ? sum : hn::Min(least[each], sum);
                    }
                }
                HWY_UNROLL(4)
                for (std::size_t each = 0; each < kAtOnce; ++each) {
                    const Mask near = hn::And(firstLanes(scan.lengths_[slice + each]),
                                              hn::BitCast(FloatTag(), least[each]) <= room[each]);
                    sizes[half] +=
                        listRows(bitsOf(near), scan.firsts_[slice + each], &halves_[half][sizes[half]]);
                }
            }
        }
        const std::size_t size = std::max(sizes[0], sizes[1]);
        fillUp(sizes[0] < sizes[1] ? 0 : 1, std::min(sizes[0], sizes[1]), size);
        return size;
    }

    /// Fills the shorter list with one of the longer that it lacks, who is therefore out of its reach.
    void fillUp(std::size_t half, std::size_t size, std::size_t full) {
        std::uint32_t* shorter = halves_[half].data();
        const std::uint32_t* longer = halves_[1 - half].data();
        if (size == full) return;
        // Both rise. The first half lies at the lesser x, so its first row, or the other's last, usually
        // serves.
        std::uint32_t stranger = longer[half == 0 ? full - 1 : 0];
        if (size > 0 && stranger >= shorter[0] && stranger <= shorter[size - 1]) {
            const std::uint32_t* from = longer;
            for (const std::uint32_t row : std::span(shorter, size)) {
                if (*from < row) break;
                from += *from == row ? 1 : 0;
            }
            stranger = *from;
        }
        for (; size < full; size += kFill) std::fill_n(shorter + size, kFill, stranger);
    }

    alignas(64) std::array<std::array<float, kBlockRows>, 4> terms_;
    std::array<std::array<std::uint32_t, NeighborScan::kBatchRows + kFill>, 2> halves_;
};

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
