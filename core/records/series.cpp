#include "core/records/series.h"

#include <algorithm>
#include <array>

#include "core/records/chunk.h"

namespace shoal {
namespace {

constexpr std::size_t kSummaryGroup = 16;
static_assert(kChunkRows<SeriesPoint> % kSummaryGroup == 0, "a group never straddles two chunks");

/// The lowest and the highest point, in time order.
std::array<SeriesPoint, 2> seriesExtremes(std::span<const SeriesPoint> points) {
    const auto [low, high] =
        std::minmax_element(points.begin(), points.end(),
                            [](const SeriesPoint& a, const SeriesPoint& b) { return a.value < b.value; });
    return {*std::min(low, high), *std::max(low, high)};
}

}  // namespace

void Series::append(SeriesPoint point, ChunkPool& pool) {
    levels_.front().append(point, pool);
    for (std::size_t level = 0; levels_[level].size() % kSummaryGroup == 0; ++level) {
        const auto extremes = seriesExtremes(levels_[level].rows(levels_[level].size() - kSummaryGroup));
        if (level + 1 == levels_.size()) levels_.emplace_back();
        for (const SeriesPoint& extreme : extremes) levels_[level + 1].append(extreme, pool);
    }
}

Series Series::upTo(Tick tick) const {
    Series result;
    result.levels_.resize(levels_.size());
    std::size_t count = points().upperBound(tick);
    for (std::size_t level = 0; level < levels_.size(); ++level) {
        result.levels_[level] = levels_[level].prefix(count);
        count = count / kSummaryGroup * 2;
    }
    return result;
}

std::optional<SeriesPoint> Series::at(Tick tick) const {
    const std::size_t after = points().upperBound(tick);
    if (after == 0) return std::nullopt;
    return points().at(after - 1);
}

void Series::collect(std::size_t level, std::size_t begin, std::size_t end, std::size_t limit,
                     std::vector<SeriesPoint>& into) const {
    const auto take = [&](std::size_t from, std::size_t to) {
        levels_[level].forBlocks(from, to, [&](std::span<const SeriesPoint> block) {
            into.insert(into.end(), block.begin(), block.end());
        });
    };
    if (end - begin <= limit) return take(begin, end);
    const std::size_t firstGroup = (begin + kSummaryGroup - 1) / kSummaryGroup;
    const std::size_t endGroup = end / kSummaryGroup;
    take(begin, firstGroup * kSummaryGroup);
    collect(level + 1, 2 * firstGroup, 2 * endGroup, limit, into);
    take(endGroup * kSummaryGroup, end);
}

std::vector<SeriesPoint> Series::thinned(Tick from, Tick to, int buckets) const {
    const Table<SeriesPoint>& all = points();
    if (all.empty() || to < from) return {};
    const std::size_t begin = all.lowerBound(from);
    const std::size_t end = all.upperBound(to);

    std::vector<SeriesPoint> result;
    const auto add = [&](const SeriesPoint& point) {
        if (result.empty() || result.back() != point) result.push_back(point);
    };
    if (begin > 0) add(all.at(begin - 1));
    if (begin < end) {
        const SeriesPoint first = all.at(begin);
        const SeriesPoint last = all.at(end - 1);
        const double origin = static_cast<double>(std::max<Tick>(from, 0));
        const double span = static_cast<double>(to == kLastTick ? last.tick : to) - origin + 1;
        const double perTick = std::max(buckets, 1) / span;
        const auto bucketOf = [&](const SeriesPoint& point) {
            return static_cast<std::size_t>((static_cast<double>(point.tick) - origin) * perTick);
        };
        // Past this many points, the next level still has a group for each bucket that the series spans.
        const std::size_t limit = kSummaryGroup * (bucketOf(last) - bucketOf(first) + 2);
        std::vector<SeriesPoint> candidates;
        collect(0, begin, end, limit, candidates);

        add(first);
        for (auto start = candidates.begin(); start != candidates.end();) {
            const std::size_t bucket = bucketOf(*start);
            const auto stop = std::find_if(
                start, candidates.end(), [&](const SeriesPoint& point) { return bucketOf(point) != bucket; });
            for (const SeriesPoint& extreme : seriesExtremes({start, stop})) add(extreme);
            start = stop;
        }
        add(last);
    }
    if (end < all.size()) add(all.at(end));
    return result;
}

}  // namespace shoal
