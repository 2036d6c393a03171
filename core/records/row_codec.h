#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Applies a macro to each kind of record.
#define SHOAL_RECORD_TYPES(APPLY) \
    APPLY(PopulationSample)       \
    APPLY(ResourceSample)         \
    APPLY(OxygenSample)           \
    APPLY(SchoolSample)           \
    APPLY(TrackSample)            \
    APPLY(HuntRecord)             \
    APPLY(DiveRecord)             \
    APPLY(EventRecord)

namespace shoal {

/// Rows as portable bytes that compress well. This layout is part of the .shoal format.
template <class Row>
std::string encodeRows(std::span<const Row> rows);

/// Throws DamagedData.
template <class Row>
std::vector<Row> decodeRows(std::string_view bytes);

}  // namespace shoal
