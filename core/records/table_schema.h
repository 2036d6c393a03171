#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/states.h"
#include "core/base/types.h"
#include "core/scenario/scenario.h"

// A table of records is described once, by its row's `static void describe(auto& table)`, which is given a
// TableDescriber. Result files, saved runs, chart series and a sweep's measures all follow from that.

namespace shoal {

inline constexpr SpeciesIndex kNoSpecies = 0xffff;
inline constexpr std::uint32_t kNoCount = 0xffffffff;
inline constexpr float kNoValue = std::numeric_limits<float>::quiet_NaN();

template <>
inline constexpr auto kChoiceWords<State> = kStateNames;
template <>
inline constexpr auto kChoiceWords<HuntOutcome> = kOutcomeNames;
template <>
inline constexpr auto kChoiceWords<DeathCause> = kCauseNames;
template <>
inline constexpr auto kChoiceWords<EventKind> = kEventNames;

/// Follows from the field's type: Tick, CreatureId, SpeciesIndex, a one-byte enumeration with kChoiceWords,
/// std::uint32_t, float, double or std::string.
enum class FieldType : std::uint8_t { Time, Creature, Species, Choice, Count, Float, Double, Text };

struct RecordColumn {
    std::string_view name{};
    FieldType type = FieldType::Float;
    std::size_t offset = 0;                     ///< of its field in a row
    std::span<const std::string_view> words{};  ///< of a Choice
    bool optional = false;                      ///< of a Species: its default is kNoSpecies
    bool shown = true;                          ///< in the result file
    std::string series{};                       ///< TABLE.COLUMN, if it is charted
    /// Text for the result file alone, made from the stored columns.
    std::function<std::string(const std::byte*)> derive{};

    template <class Field>
    const Field& in(const std::byte* row) const {
        return *reinterpret_cast<const Field*>(row + offset);
    }
    /// A Count, Float or Double, and NaN when it is empty; the index of a Species or Choice.
    double number(const std::byte* row) const;
};

/// Whom a table or a measure is about. For a measure, the species that its name mentions, in that order.
struct Subjects {
    const Scenario& scenario;
    const Species& species;
    const Species& other;
};
using SubjectTest = bool (*)(const Subjects&);

/// Whether a test holds for any species of a scenario. No test always holds.
bool holdsForAny(SubjectTest test, const Scenario& scenario);

/// How the rows of a whole run become one number. All but Total leave out the burn-in.
enum class Reduction : std::uint8_t {
    Total,
    Mean,
    Rate,       ///< the sum for each animal of the first species in the name, and each second
    Share,      ///< the sum, as a share of that species' sampled head counts
    Flow,       ///< the sum for each second
    Duration,   ///< of a table with beginnings(): the Kaplan-Meier mean from the start to the end
    Incidence,  ///< of such a table: the Aalen-Johansen share of those begun that end with a value of 1
};

struct ValueRange {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
};
inline constexpr ValueRange kNotNegative{.low = 0};
inline constexpr ValueRange kZeroToOne{0, 1};

/// A column of a sweep's runs.csv. Each {column} in the name, of a species or a choice, makes one for each
/// value.
struct MeasureRule {
    std::string_view name{};
    std::string_view label{};
    Reduction reduction = Reduction::Mean;
    ValueRange range{};
    SubjectTest applies = nullptr;
    bool always = false;  ///< every sweep has the column, even where it does not apply
    std::function<double(const std::byte*)> value{};  ///< NaN leaves the row out
};

/// A chart series that counts rows: for all species and for each, and within those for each detail.
struct RunningTotal {
    std::string_view series{};
    std::size_t species = 0;  ///< these two are columns
    std::optional<std::size_t> detail{};
    std::function<bool(const std::byte*)> counts{};
};

struct TableSchema {
    std::string_view name{};
    std::string file{};  ///< such as hunts.csv; empty for a table that is only stored
    std::size_t rowBytes = 0;
    std::size_t tickOffset = 0;
    std::vector<RecordColumn> columns{};
    std::vector<RunningTotal> totals{};
    std::vector<MeasureRule> measures{};
    // TableDescriber explains these.
    SubjectTest writtenWhen = nullptr;
    std::optional<std::size_t> rank{};
    std::string_view beginnings{};
    std::string_view stackedName{};
    std::string_view stackedValue{};

    Tick tickOf(const std::byte* row) const { return *reinterpret_cast<const Tick*>(row + tickOffset); }
    /// Null when there is no such column.
    const RecordColumn* find(std::string_view column) const;
    /// Throws std::logic_error when there is no such column.
    std::size_t indexOf(std::string_view column) const;
};

template <class Row>
const TableSchema& schemaOf();

/// Every table of SHOAL_RECORD_TABLES, in its order.
std::span<const TableSchema* const> recordSchemas();

/// Rows of any table, for code that goes by their schema.
class AnyRows {
public:
    template <class Row>
    explicit AnyRows(std::span<const Row> rows)
        : schema_(&schemaOf<Row>()), first_(std::as_bytes(rows).data()), size_(rows.size()) {}

    const TableSchema& schema() const { return *schema_; }
    std::size_t size() const { return size_; }
    const std::byte* operator[](std::size_t index) const { return first_ + index * schema_->rowBytes; }

private:
    const TableSchema* schema_;
    const std::byte* first_;
    std::size_t size_;
};

}  // namespace shoal
