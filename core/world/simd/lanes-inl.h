// Vector math with one creature in each lane. Highway includes this file once for each instruction set.
// Only exactly rounded operations are offered, so that every set gives the same bits.

#if defined(SHOAL_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_LANES_INL_H
#undef SHOAL_LANES_INL_H
#else
#define SHOAL_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "core/world/traits.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kBlockRows>;
using RowTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Mask = hn::Mask<FloatTag>;
inline constexpr std::uint32_t kLanes = hn::MaxLanes(FloatTag());

HWY_INLINE Floats all(double value) {
    return hn::Set(FloatTag(), static_cast<float>(value));
}
HWY_INLINE Floats all(float value) {
    return hn::Set(FloatTag(), value);
}
HWY_INLINE Floats zeros() {
    return hn::Zero(FloatTag());
}
HWY_INLINE bool none(Mask mask) {
    return hn::AllFalse(FloatTag(), mask);
}
HWY_INLINE Floats pick(Mask mask, Floats yes, Floats no) {
    return hn::IfThenElse(mask, yes, no);
}
HWY_INLINE Floats oneWhere(Mask mask) {
    return hn::IfThenElseZero(mask, all(1.0F));
}

// Instruction sets disagree on whether the minimum of 0 and -0 is negative.
HWY_INLINE Floats lesser(Floats a, Floats b) {
    return pick(a < b, a, b);
}
HWY_INLINE Floats greater(Floats a, Floats b) {
    return pick(a > b, a, b);
}
HWY_INLINE Floats clamp(Floats value, Floats low, Floats high) {
    return lesser(greater(value, low), high);
}

/// exp(x) − 1 for x from 0 to 40, beyond which it stays: the series of a sixteenth of x, squared four times.
HWY_INLINE Floats growth(Floats x) {
    const Floats part = lesser(x, all(40.0F)) * all(1.0F / 16);
    Floats grown =
        part * (all(1.0F) + part * (all(1.0F / 2) + part * (all(1.0F / 6) + part * all(1.0F / 24))));
    // Carrying exp − 1 keeps the digits of a small x.
    for (int squaring = 0; squaring < 4; ++squaring) grown = grown * (grown + all(2.0F));
    return grown;
}

/// exp(−x) for x ≥ 0.
HWY_INLINE Floats decay(Floats x) {
    return all(1.0F) / (all(1.0F) + growth(x));
}

/// The mean of exp(−t) for t from 0 to x.
HWY_INLINE Floats meanDecay(Floats x) {
    const Floats span = greater(x, all(1e-12F));
    const Floats grown = growth(span);
    return grown / (all(1.0F) + grown) / span;
}

HWY_INLINE Floats load(const Column<float>& column, std::size_t row) {
    return hn::LoadU(FloatTag(), &column[row]);
}
HWY_INLINE Floats load(const Coefficient& coefficient, std::size_t row) {
    return coefficient.each != nullptr ? load(*coefficient.each, row) : all(coefficient.most);
}
HWY_INLINE void store(Floats value, Column<float>& column, std::size_t row) {
    hn::StoreU(value, FloatTag(), &column[row]);
}

struct Vectors {
    Floats x, y, z;
};

HWY_INLINE Vectors all(Vec3 value) {
    return {all(value.x), all(value.y), all(value.z)};
}
HWY_INLINE Vectors zeroVectors() {
    return {zeros(), zeros(), zeros()};
}
HWY_INLINE Vectors plus(const Vectors& a, const Vectors& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Vectors minus(const Vectors& a, const Vectors& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Vectors times(const Vectors& a, Floats factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
HWY_INLINE Vectors plusTimes(const Vectors& a, const Vectors& b, Floats factor) {
    return plus(a, times(b, factor));
}
HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE Floats length(const Vectors& a) {
    return hn::Sqrt(dot(a, a));
}

/// Adds b where `counts` is 1 and not where it is 0. Those products are exact, so fusing changes no bit.
HWY_INLINE Vectors plusCounted(const Vectors& a, const Vectors& b, Floats counts) {
    return {hn::MulAdd(b.x, counts, a.x), hn::MulAdd(b.y, counts, a.y), hn::MulAdd(b.z, counts, a.z)};
}

HWY_INLINE Vectors pick(Mask mask, const Vectors& yes, const Vectors& no) {
    return {pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z)};
}

HWY_INLINE Vectors directionOr(const Vectors& vector, const Vectors& fallback) {
    const Floats size = length(vector);
    const Mask usable = size > all(1e-6F);
    return pick(usable, times(vector, all(1.0F) / pick(usable, size, all(1.0F))), fallback);
}

HWY_INLINE Vectors cappedAt(const Vectors& vector, Floats cap) {
    const Floats size = length(vector);
    return pick(size > cap, times(vector, cap / greater(size, all(1e-20F))), vector);
}

HWY_INLINE Vec3 laneOf(const Vectors& vectors, std::size_t lane) {
    std::array<std::array<float, kLanes>, 3> axes;
    hn::StoreU(vectors.x, FloatTag(), axes[0].data());
    hn::StoreU(vectors.y, FloatTag(), axes[1].data());
    hn::StoreU(vectors.z, FloatTag(), axes[2].data());
    return {axes[0][lane], axes[1][lane], axes[2][lane]};
}

HWY_INLINE Vectors load(const Vec3Column& column, std::size_t row) {
    return {load(column.x, row), load(column.y, row), load(column.z, row)};
}

HWY_INLINE void store(const Vectors& value, Vec3Column& column, std::size_t row) {
    store(value.x, column.x, row);
    store(value.y, column.y, row);
    store(value.z, column.z, row);
}

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
