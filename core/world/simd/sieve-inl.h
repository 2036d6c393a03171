// Tools for narrowing down a vector of candidates. Highway includes this file once for each instruction set.

#if defined(SHOAL_SIEVE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_SIEVE_INL_H
#undef SHOAL_SIEVE_INL_H
#else
#define SHOAL_SIEVE_INL_H
#endif

#include <array>

#include "core/world/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

using Rows = hn::Vec<RowTag>;
using SignedTag = hn::RebindToSigned<FloatTag>;

// These round differently from one processor to the next. They are only for tests that leave a margin.
HWY_INLINE Floats roughDotPlus(const Vectors& a, const Vectors& b, Floats addend) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, hn::MulAdd(a.z, b.z, addend)));
}
HWY_INLINE Floats roughDot(const Vectors& a, const Vectors& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

struct Box {
    Vectors low, high;

    /// Roughly the squared distance to a point.
    HWY_INLINE Floats squaredTo(const Vectors& point) const {
        const auto gap = [](Floats at, Floats from, Floats to)
                             HWY_ATTR { return at - hn::Min(hn::Max(at, from), to); };
        const Vectors gaps{gap(point.x, low.x, high.x), gap(point.y, low.y, high.y),
                           gap(point.z, low.z, high.z)};
        return roughDot(gaps, gaps);
    }

    /// The same, to the box that has these opposite corners.
    HWY_INLINE Floats squaredTo(const Vectors& a, const Vectors& b) const {
        const auto gap = [](Floats one, Floats other, Floats from, Floats to) HWY_ATTR {
            return hn::Max(hn::Max(hn::Min(one, other) - to, from - hn::Max(one, other)), zeros());
        };
        const Vectors gaps{gap(a.x, b.x, low.x, high.x), gap(a.y, b.y, low.y, high.y),
                           gap(a.z, b.z, low.z, high.z)};
        return roughDot(gaps, gaps);
    }
};

/// As FirstN, for any count and without leaving the vector unit.
HWY_INLINE Mask firstLanes(std::size_t count) {
    const auto limit = hn::Set(SignedTag(), static_cast<std::int32_t>(count));
    return hn::RebindMask(FloatTag(), hn::Iota(SignedTag(), 0) < limit);
}

/// For each mask of up to 8 lanes, the lanes that are set. Highway's own Compress is slow without AVX-512:
/// some versions copy such a table to the stack in every call.
alignas(64) inline constexpr auto kSetLanes = [] {
    constexpr std::uint32_t kWidth = std::min(kLanes, 8U);
    std::array<std::array<std::uint32_t, kWidth>, 1U << kWidth> table{};
    for (std::uint32_t mask = 0; mask < table.size(); ++mask) {
        std::uint32_t count = 0;
        for (std::uint32_t lane = 0; lane < kWidth; ++lane) {
            if ((mask >> lane & 1) != 0) table[mask][count++] = lane;
        }
    }
    return table;
}();

/// A mask, to be kept for listRows(). Tests and listing take a loop each: where the next store goes depends
/// on the last test, and a processor that may not guess it, as on many servers, would run one test at a time.
using LaneBits = std::uint16_t;

HWY_INLINE LaneBits bitsOf(Mask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(FloatTag(), mask, bytes.data());
    return static_cast<LaneBits>(bytes[0] | bytes[1] << 8);
}

/// Writes a whole vector, which starts with first + lane for each lane that is set. Returns their number.
HWY_INLINE std::size_t listRows(LaneBits lanes, std::uint32_t first, std::uint32_t* list) {
    const Rows firsts = hn::Set(RowTag(), first);
    if constexpr (kLanes > 8) {
        const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(lanes),
                                                static_cast<std::uint8_t>(lanes >> 8)};
        hn::StoreU(hn::Compress(hn::Iota(RowTag(), 0) + firsts, hn::LoadMaskBits(RowTag(), bytes.data())),
                   RowTag(), list);
    } else {
        hn::StoreU(hn::LoadU(RowTag(), kSetLanes[lanes].data()) + firsts, RowTag(), list);
    }
    return hwy::PopCount(lanes);
}

/// The same for many slices. `passed` and `firsts` need room for kSlicesAtOnce more. Reading several masks
/// before the first store spares each the wait for the place of the last.
inline constexpr std::size_t kSlicesAtOnce = 4;
HWY_INLINE std::size_t listSlices(LaneBits* passed, std::uint32_t* firsts, std::size_t slices,
                                  std::uint32_t* list) {
    std::fill_n(passed + slices, kSlicesAtOnce, 0);
    std::fill_n(firsts + slices, kSlicesAtOnce, 0);
    std::size_t count = 0;
    for (std::size_t slice = 0; slice < slices; slice += kSlicesAtOnce) {
        const LaneBits masks[kSlicesAtOnce]{passed[slice], passed[slice + 1], passed[slice + 2],
                                            passed[slice + 3]};
        HWY_UNROLL(4)
        for (std::size_t each = 0; each < kSlicesAtOnce; ++each)
            count += listRows(masks[each], firsts[slice + each], list + count);
    }
    return count;
}

/// The values of some rows. Copying them one by one is faster than AMD's gather instruction.
struct Gathered {
    std::array<float, kLanes> x, y, z;

    HWY_INLINE void take(const Vec3Column& column, const std::uint32_t* rows) {
        HWY_UNROLL(4)
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            x[lane] = column.x[rows[lane]];
            y[lane] = column.y[rows[lane]];
            z[lane] = column.z[rows[lane]];
        }
    }
    HWY_INLINE Vectors get() const {
        return {hn::LoadU(FloatTag(), x.data()), hn::LoadU(FloatTag(), y.data()),
                hn::LoadU(FloatTag(), z.data())};
    }
};

HWY_INLINE Floats gather(const Coefficient& coefficient, const std::uint32_t* rows) {
    if (coefficient.each == nullptr) return all(coefficient.most);
    std::array<float, kLanes> values;
    for (std::size_t lane = 0; lane < kLanes; ++lane) values[lane] = coefficient.each->data()[rows[lane]];
    return hn::LoadU(FloatTag(), values.data());
}

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
