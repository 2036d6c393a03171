#include "core/records/row_codec.h"

#include <tuple>

#include "core/records/packing.h"
#include "core/records/series.h"

namespace shoal {
namespace {

/// A row's fixed-width fields, in stored order.
template <class Row>
auto storedFields(Row& r) {
    using Plain = std::remove_const_t<Row>;
    if constexpr (std::is_same_v<Plain, PopulationSample>) {
        return std::tie(r.tick, r.species, r.count);
    } else if constexpr (std::is_same_v<Plain, ResourceSample>) {
        return std::tie(r.tick, r.kelp, r.plankton);
    } else if constexpr (std::is_same_v<Plain, OxygenSample>) {
        return std::tie(r.tick, r.id, r.species, r.state, r.oxygen, r.depth);
    } else if constexpr (std::is_same_v<Plain, SchoolSample>) {
        return std::tie(r.tick, r.species, r.school, r.size, r.polarization, r.milling, r.nearestNeighbor);
    } else if constexpr (std::is_same_v<Plain, TrackSample>) {
        return std::tie(r.tick, r.id, r.species, r.state, r.position.x, r.position.y, r.position.z,
                        r.velocity.x, r.velocity.y, r.velocity.z, r.throttle, r.draft, r.energy, r.oxygen);
    } else if constexpr (std::is_same_v<Plain, HuntRecord>) {
        return std::tie(r.tick, r.start, r.hunter, r.prey, r.hunterSpecies, r.preySpecies, r.outcome,
                        r.oxygenStart, r.oxygenEnd, r.place.x, r.place.y, r.place.z, r.preySchoolSize);
    } else if constexpr (std::is_same_v<Plain, DiveRecord>) {
        return std::tie(r.tick, r.start, r.id, r.species, r.maxDepth, r.minOxygen, r.hunts, r.catches);
    } else if constexpr (std::is_same_v<Plain, EventRecord>) {
        return std::tie(r.tick, r.kind, r.id, r.species, r.cause, r.other);
    } else {
        return std::tie(r.tick, r.value);
    }
}

template <class Row>
std::size_t storedWidth() {
    const Row row;
    return std::apply([](const auto&... fields) { return (sizeof(fields) + ...); }, storedFields(row));
}

/// Turns `rows` runs of `width` bytes into `width` runs of `rows`: like bytes then lie together.
std::string transposedBytes(std::string_view bytes, std::size_t rows, std::size_t width) {
    std::string result(bytes.size(), '\0');
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < width; ++column) {
            result[column * rows + row] = bytes[row * width + column];
        }
    }
    return result;
}

}  // namespace

template <class Row>
std::string encodeRows(std::span<const Row> rows) {
    Packer fixed;
    for (const Row& row : rows) {
        std::apply([&](const auto&... fields) { (fixed.put(fields), ...); }, storedFields(row));
    }
    Packer out;
    out.putCount(rows.size());
    out.bytes() += transposedBytes(fixed.bytes(), rows.size(), storedWidth<Row>());
    if constexpr (std::is_same_v<Row, EventRecord>) {
        for (const Row& row : rows) out.putText(row.detail);
    }
    return std::move(out.bytes());
}

template <class Row>
std::vector<Row> decodeRows(std::string_view bytes) {
    const std::size_t width = storedWidth<Row>();
    Unpacker in(bytes);
    std::vector<Row> rows(in.getCount(width));
    const std::string fixedBytes = transposedBytes(in.take(rows.size() * width), width, rows.size());
    Unpacker fixed(fixedBytes);
    for (Row& row : rows) {
        std::apply([&]<class... Fields>(Fields&... fields) { ((fields = fixed.get<Fields>()), ...); },
                   storedFields(row));
        if constexpr (std::is_same_v<Row, EventRecord>) row.detail = in.getText();
    }
    in.expectEnd();
    return rows;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SHOAL_ROW_CODEC(Row)                               \
    template std::string encodeRows(std::span<const Row>); \
    template std::vector<Row> decodeRows(std::string_view);
// NOLINTEND(bugprone-macro-parentheses)
SHOAL_RECORD_TYPES(SHOAL_ROW_CODEC)
SHOAL_ROW_CODEC(SeriesPoint)

}  // namespace shoal
