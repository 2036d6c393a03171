// The neighbor search that all kernels share. Highway includes this file once for each instruction set.

#if defined(SHOAL_NEIGHBOR_SCAN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_NEIGHBOR_SCAN_INL_H
#undef SHOAL_NEIGHBOR_SCAN_INL_H
#else
#define SHOAL_NEIGHBOR_SCAN_INL_H
#endif

#include <span>
#include <utility>
#include <vector>

#include "core/world/simd/search.h"
#include "core/world/simd/sieve-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

/// Walks a Search in blocks of one creature a lane, and hands out each block's candidates in batches:
///
///     for (NeighborScan scan(search); scan.nextBlock();)
///         while (scan.nextBatch())
///             for (std::uint32_t other : scan.batch()) ...
///
/// The candidates include everyone within reach of any lane, in an order that does not depend on the number
/// of lanes. A kernel that ignores those out of reach therefore sums the same numbers in the same order on
/// any processor.
class NeighborScan {
public:
    static constexpr std::uint32_t kBatchRows = 1024;

    explicit NeighborScan(const Search& search)
        : search_(search),
          grid_(search.others.grid),
          reach_(grid_.widen(search.reach)),
          piece_(search.first) {}

    bool nextBlock() {
        row_ += kLanes;
        if (row_ >= pieceEnd_ && !nextPiece()) return false;
        if (search_.stop.stop_requested()) return false;
        lanes_ = std::min(kLanes, pieceEnd_ - row_);
        rowAhead_ = std::min<std::size_t>(row_ + kLead, search_.own.size());
        if (sources_.empty()) return true;
        const Vec3Column& position = search_.own.position;
        bound(position.x, row_, row_ + lanes_, low_.x, high_.x);
        if (!wholePiece_) {
            bound(position.y, row_, row_ + lanes_, low_.y, high_.y);
            bound(position.z, row_, row_ + lanes_, low_.z, high_.z);
        }
        images_ = grid_.imagesOf(low_.x - reach_, high_.x + reach_, 0);
        source_ = sheet_ = 0;
        resumeAt_ = 0;
        return true;
    }

    /// Takes those within reach of the block's bounding box.
    bool nextBatch() {
        return nextBatchWhere([&](const Box& box, std::uint32_t row) HWY_ATTR {
            const Vectors place = load(search_.others.position, row);
            return box.squaredTo(place) <= all(reach_ * reach_);
        });
    }

    /// Takes those of the cells within reach that pass test(box, row), which judges a vector of rows. The box
    /// holds position(), with room for rounding.
    template <class Test>
    bool nextBatchWhere(const Test& test) {
        std::size_t count = 0;
        while (count == 0 && nextSlices()) {
            const float slack = reach_ - search_.reach;
            const Box box{all(low_ - shift_ - slack), all(high_ - shift_ + slack)};
            const std::size_t slices = slices_;
            std::array<LaneBits, kMostSlices + kSlicesAtOnce> passed;
            for (std::size_t slice = 0; slice < slices; ++slice)
                passed[slice] = bitsOf(hn::And(test(box, firsts_[slice]), firstLanes(lengths_[slice])));
            count = listSlices(passed.data(), firsts_.data(), slices, batch_.data());
        }
        count_ = count;
        return count > 0;
    }

    std::span<const std::uint32_t> batch() const { return {batch_.data(), count_}; }

    /// Call it once a batch for each column of the others that the kernel reads, besides their positions. A
    /// kernel reads too many places at once for the processor to predict them.
    void prefetchAhead(const Column<float>& column) const { prefetch(&column[frontier_]); }
    void prefetchAhead(const Vec3Column& column) const {
        prefetchAhead(column.x);
        prefetchAhead(column.y);
        prefetchAhead(column.z);
    }

    /// The block's positions, moved to the periodic image that the batch is near.
    Vectors position() const { return minus(read(search_.own.position), all(shift_)); }
    Vec3 shift() const { return shift_; }
    std::uint32_t firstRow() const { return row_; }

    /// Idle lanes repeat the first, so they meet nobody new.
    Floats read(const Column<float>& column) const {
        prefetch(&column[rowAhead_]);
        return readRows(column, row_, lanes_);
    }
    Floats read(const Coefficient& coefficient) const {
        return coefficient.each != nullptr ? read(*coefficient.each) : all(coefficient.most);
    }
    Vectors read(const Vec3Column& column) const { return {read(column.x), read(column.y), read(column.z)}; }

    /// The rows after a block may be another thread's.
    void write(Floats value, Column<float>& column) const {
        prefetch(&column[rowAhead_]);
        if (lanes_ == kLanes) return store(value, column, row_);
        hn::BlendedStore(value, hn::FirstN(FloatTag(), lanes_), FloatTag(), &column[row_]);
    }
    void write(const Vectors& value, Vec3Column& column) const {
        write(value.x, column.x);
        write(value.y, column.y);
        write(value.z, column.z);
    }

    /// As read, for a column that this search also writes.
    Floats readOwn(const Column<float>& column) const {
        prefetch(&column[rowAhead_]);
        if (kLanes == 1 || lanes_ == kLanes) return load(column, row_);
        std::array<float, kLanes> values{};
        std::copy_n(&column[row_], lanes_, values.begin());
        return hn::LoadU(FloatTag(), values.data());
    }
    Vectors readOwn(const Vec3Column& column) const {
        return {readOwn(column.x), readOwn(column.y), readOwn(column.z)};
    }

    bool holdsWatched() const { return search_.own.watched - row_ < lanes_; }
    /// Of a block that holds the watched creature.
    void notePull(const char* name, const Vectors& pull) const {
        Population& own = search_.own;
        own.notePull(own.watched, name, laneOf(pull, own.watched - row_));
    }

    Mask busyLanes() const { return firstLanes(lanes_); }

    /// The lanes that do not hold this very creature.
    Mask isNot(std::uint32_t other) const {
        const std::uint32_t lane = &search_.own == &search_.others ? other - row_ : kLanes;
        return hn::RebindMask(FloatTag(), hn::Not(hn::Iota(RowTag(), 0) == hn::Set(RowTag(), lane)));
    }

private:
    friend class SplitBatch;

    /// The pencils of one periodic image in y and z.
    struct Sheet {
        Vec3 shift;
        std::size_t end;  ///< of its sources
    };
    using Source = const Grid::Pencil*;  ///< null for all the rows

    /// How many rows ahead of their use values are fetched.
    static constexpr std::uint32_t kLead = 4 * kBlockRows;
    static constexpr std::uint32_t kMostSlices = kBatchRows / kLanes;

    static Floats readRows(const Column<float>& column, std::uint32_t row, std::uint32_t lanes) {
        return pick(hn::FirstN(FloatTag(), lanes), load(column, row), all(column[row]));
    }

    static void bound(const Column<float>& column, std::uint32_t first, std::uint32_t last, float& low,
                      float& high) {
        Floats lows = all(column[first]);
        Floats highs = lows;
        for (std::uint32_t row = first; row < last; row += kLanes) {
            const Floats values = readRows(column, row, std::min(kLanes, last - row));
            lows = hn::Min(lows, values);
            highs = hn::Max(highs, values);
        }
        low = hn::GetLane(hn::MinOfLanes(FloatTag(), lows));
        high = hn::GetLane(hn::MaxOfLanes(FloatTag(), highs));
    }

    HWY_NOINLINE bool nextPiece() {
        if (piece_ >= search_.last) return false;
        sources_.clear();
        if (search_.pieces == Search::Pieces::Blocks) {
            row_ = piece_ * kBlockRows;
            pieceEnd_ = std::min(search_.own.size(), search_.last * kBlockRows);
            piece_ = search_.last;
            sources_.push_back(nullptr);
            sheets_[0] = {{}, 1};
            return true;
        }
        const auto piece = static_cast<std::uint32_t>(piece_++);
        const RowRange rows = search_.pieces == Search::Pieces::Rows ? RowRange{piece, piece + 1}
                                                                     : search_.own.grid.pencils()[piece].rows;
        row_ = rows.first;
        pieceEnd_ = rows.last;
        wholePiece_ = pieceEnd_ - row_ <= kLanes;
        bound(search_.own.position.y, row_, pieceEnd_, low_.y, high_.y);
        bound(search_.own.position.z, row_, pieceEnd_, low_.z, high_.z);
        const Grid::Images ys = grid_.imagesOf(low_.y - reach_, high_.y + reach_, 1);
        const Grid::Images zs = grid_.imagesOf(low_.z - reach_, high_.z + reach_, 2);
        std::size_t sheets = 0;
        for (int z = zs.first; z <= zs.last; ++z) {
            for (int y = ys.first; y <= ys.last; ++y) {
                const Vec3 shift = Vec3(0, y, z) * grid_.space().size;
                const std::size_t first = sources_.size();
                grid_.forEachPencil(low_ - shift - reach_, high_ - shift + reach_,
                                    [&](const Grid::Pencil& pencil) {
                                        sources_.push_back(&pencil);
                                        return true;
                                    });
                if (sources_.size() > first) sheets_[sheets++] = {shift, sources_.size()};
            }
        }
        if (!sources_.empty()) grid_.prefetchAfter(*sources_.back());
        return true;
    }

    HWY_INLINE bool nextSlices() {
        if (images_.first > images_.last || sources_.empty()) return false;
        cutSlices();
        return true;
    }

    /// Cuts the rows of the cells within reach into slices of one vector, until they could fill a batch or
    /// the image changes. One loop over slices is predicted far better than a short one for each pencil.
    void cutSlices() {
        const Sheet& sheet = sheets_[sheet_];
        const Vec3 shift(images_.first * grid_.space().size.x, sheet.shift.y, sheet.shift.z);
        const std::uint32_t lowCell = grid_.cellOf(low_.x - shift.x - reach_, 0);
        const std::uint32_t highCell = grid_.cellOf(high_.x - shift.x + reach_, 0);
        // One store covers 64 rows, which is usually all of a pencil's.
        const hn::CappedTag<std::uint32_t, std::min(kLanes, 64 / kLanes)> tag;
        const auto steps = hn::Iota(tag, 0) * hn::Set(tag, kLanes);
        std::uint32_t slices = 0;
        std::uint32_t resumeAt = std::exchange(resumeAt_, 0);
        const Source* source = sources_.data() + source_;
        const Source* const end = sources_.data() + sheet.end;
        for (; source != end; ++source) {
            const RowRange rows = *source != nullptr
                                      ? grid_.rowsIn(**source, lowCell, highCell)
                                      : RowRange{0, static_cast<std::uint32_t>(search_.others.size())};
            const std::uint32_t first = std::max(rows.first, std::exchange(resumeAt, 0));
            const std::uint32_t wanted = (rows.last - first + kLanes - 1) / kLanes;
            const std::uint32_t taken = std::min(wanted, kMostSlices - slices);
            std::uint32_t done = 0;
            do {
                const auto firsts = steps + hn::Set(tag, first + done * kLanes);
                hn::StoreU(firsts, tag, &firsts_[slices + done]);
                hn::StoreU(hn::Set(tag, rows.last) - firsts, tag, &lengths_[slices + done]);
                done += hn::Lanes(tag);
            } while (done < taken);
            slices += taken;
            if (taken < wanted) {
                resumeAt_ = first + taken * kLanes;
                break;
            }
        }
        if (slices > 0) {
            // An even pace skips no cache line, as following the last slice would.
            const std::size_t newest = firsts_[slices - 1];
            const bool inStep = frontier_ > newest && frontier_ < newest + 4 * kLead;
            frontier_ = std::min(inStep ? frontier_ + lanes_ : newest + kLead, search_.others.size());
            prefetchAhead(search_.others.position);
        }
        shift_ = shift;
        slices_ = slices;
        source_ = source - sources_.data();
        sheet_ += source == end ? 1 : 0;
        if (source_ == sources_.size()) {
            source_ = sheet_ = 0;
            ++images_.first;
        }
    }

    /// One list for each thread, so that a steady step allocates nothing.
    static std::vector<Source>& threadSources() {
        thread_local std::vector<Source> sources;
        sources.reserve(256);
        return sources;
    }

    const Search& search_;
    const Grid& grid_;
    float reach_;
    std::size_t piece_;
    std::uint32_t pieceEnd_ = 0;
    bool wholePiece_ = false;  ///< fits in one block, whose bounds in y and z are then known
    std::uint32_t row_ = 0;
    std::uint32_t lanes_ = 0;
    Vec3 low_{};
    Vec3 high_{};
    std::vector<Source>& sources_ = threadSources();
    std::size_t source_ = 0;
    std::array<Sheet, 9> sheets_;
    std::size_t sheet_ = 0;
    Grid::Images images_;
    Vec3 shift_{};
    std::uint32_t resumeAt_ = 0;  ///< the row of the source at which a full batch ended
    std::size_t slices_ = 0;
    std::size_t rowAhead_ = 0;
    std::size_t frontier_ = 0;  ///< a row of the others, beyond any in a batch so far
    /// A length may exceed the lanes.
    std::array<std::uint32_t, kMostSlices + kBlockRows> firsts_, lengths_;
    std::size_t count_ = 0;
    std::array<std::uint32_t, kBatchRows + kBlockRows> batch_;
};

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
