#include "core/world/row_sorter.h"
#include "core/world/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/world/row_sorter_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/world/simd/sieve-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

/// How many rows ahead values are fetched: beyond the next layer of pencils, at a million creatures. Reads of
/// the rows that come from there would otherwise wait for memory, and upset the processor's own fetching.
constexpr std::uint32_t kLead = 24 * 1024;

std::size_t listLeavers(const Population& population, const Grid::Key* keys, std::size_t first,
                        std::size_t last, std::uint32_t* list) {
    static_assert(std::endian::native == std::endian::little, "keys are compared in halves");
    constexpr int kBits = Grid::kCellBits;
    const Grid& grid = population.grid;
    const Vectors low = all(grid.space().low);
    const Vectors scale = all(grid.cellsPerMeter());
    const Vectors lastCell = all(grid.lastCell());
    const auto isIn = [](Rows cell, Floats place, Floats most) HWY_ATTR {
        return hn::ConvertTo(FloatTag(), hn::BitCast(SignedTag(), cell)) ==
               hn::Floor(hn::Min(hn::Max(place, zeros()), most));
    };
    const Rows cellMask = hn::Set(RowTag(), (1U << kBits) - 1);
    std::array<LaneBits, Workers::kChunk / kLanes> leaving;
    for (std::size_t row = first; row < last; row += kLanes) {
        if (row + kLead < population.size()) prefetch(keys + row + kLead);
        const Vectors offset = minus(load(population.position, row), low);
        Rows lower;
        Rows upper;
        hn::LoadInterleaved2(RowTag(), reinterpret_cast<const std::uint32_t*>(keys + row), lower, upper);
        const Rows x = hn::And(lower, cellMask);
        const Rows y =
            hn::And(hn::Or(hn::ShiftRight<kBits>(lower), hn::ShiftLeft<32 - kBits>(upper)), cellMask);
        const Rows z = hn::ShiftRight<2 * kBits - 32>(upper);
        const Rows dead =
            hn::PromoteTo(RowTag(), hn::LoadU(hn::Rebind<std::uint8_t, RowTag>(), &population.dead[row]));
        const Mask stays =
            hn::And(hn::And(isIn(x, offset.x * scale.x, lastCell.x), isIn(y, offset.y * scale.y, lastCell.y)),
                    hn::And(isIn(z, offset.z * scale.z, lastCell.z),
                            hn::RebindMask(FloatTag(), dead == hn::Zero(RowTag()))));
        leaving[(row - first) / kLanes] = bitsOf(hn::AndNot(stays, firstLanes(last - row)));
    }
    std::size_t count = 0;
    for (std::size_t row = first; row < last; row += kLanes)
        count += listRows(leaving[(row - first) / kLanes], static_cast<std::uint32_t>(row), list + count);
    return count;
}

template <class Value>
void copyValues(const std::byte* fromBytes, std::byte* toBytes, std::span<const RowSorter::Copy> copies,
                std::uint32_t end) {
    constexpr std::uint32_t kRows = RowSorter::Copy::kRows;
    constexpr std::uint32_t kLine = 64 / sizeof(Value);
    const hn::CappedTag<Value, kRows> tag;
    const auto* from = reinterpret_cast<const Value*>(fromBytes);
    auto* to = reinterpret_cast<Value*>(toBytes);
    const auto copyBlock = [&](RowSorter::Copy copy) HWY_ATTR {
        HWY_UNROLL(4)
        for (std::size_t row = 0; row < kRows; row += hn::Lanes(tag))
            hn::StoreU(hn::LoadU(tag, from + copy.from + row), tag, to + copy.to + row);
    };
    auto copy = copies.begin();
    if (copy != copies.end() && copy->to + kLead < end) {
        for (std::uint32_t row = 0; row < kLead; row += kLine) prefetch(from + copy->to + row);
    }
    for (; copy != copies.end() && copy->to + kLead + kRows < end; ++copy) {
        for (std::uint32_t row = 0; row < kRows; row += kLine) prefetch(from + copy->to + kLead + row);
        copyBlock(*copy);
    }
    for (; copy != copies.end() && copy->to + kRows <= end; ++copy) copyBlock(*copy);
    for (; copy != copies.end(); ++copy) std::copy_n(from + copy->from, end - copy->to, to + copy->to);
}

void copyRows(const RawColumn& from, RawColumn& to, std::span<const RowSorter::Copy> copies,
              std::uint32_t end) {
    const auto copy = from.valueSize() == 1   ? copyValues<std::uint8_t>
                      : from.valueSize() == 4 ? copyValues<std::uint32_t>
                                              : copyValues<std::uint64_t>;
    copy(from.bytes(), to.bytes(), copies, end);
}

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoal {

HWY_EXPORT(listLeavers);
HWY_EXPORT(copyRows);

RowSorter::RowSorter(SimdTarget simd)
    : listLeavers_(SHOAL_KERNEL(listLeavers, simd)), copyRows_(SHOAL_KERNEL(copyRows, simd)) {}

}  // namespace shoal
#endif
