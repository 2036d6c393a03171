#pragma once

#include <type_traits>

#include "core/records/table_schema.h"

namespace shoal {

/// What a row's describe() can say of its table. A row has a `Tick tick`, which is one of its columns.
/// The columns `id`, `species` and `start_s` say whom a row is about, and when what it reports began.
template <class Row>
class TableDescriber {
public:
    explicit TableDescriber(std::string_view name)
        : schema_{.name = name,
                  .file = std::string(name) + ".csv",
                  .rowBytes = sizeof(Row),
                  .tickOffset = offsetOf(blank_.tick)} {
        Row::describe(*this);
    }

    const TableSchema& schema() const { return schema_; }

    /// The next column of the result file.
    /// In a run that was saved before a column existed, it is empty; a species or a choice has its default.
    template <class Field>
    void column(std::string_view name, Field Row::*field) {
        add(name, blank_.*field);
    }
    void columns(const std::array<std::string_view, 3>& names, Vec3 Row::*field) {
        for (int axis = 0; axis < 3; ++axis) add(names.at(axis), (blank_.*field)[axis]);
    }
    /// A column that is also the series TABLE.COLUMN: of the row's creature, else species, else the world.
    template <class Field>
    void charted(std::string_view name, Field Row::*field) {
        add(name, blank_.*field).series = std::string(schema_.name) + "." + std::string(name);
    }
    /// A column that is saved, but not in the result file.
    template <class Field>
    void hidden(std::string_view name, Field Row::*field) {
        add(name, blank_.*field).shown = false;
    }
    void hidden(const std::array<std::string_view, 3>& names, Vec3 Row::*field) {
        for (int axis = 0; axis < 3; ++axis) add(names.at(axis), (blank_.*field)[axis]).shown = false;
    }
    /// The column `zone`, with a zone's name. Its place in the scenario's list is the detail of the row's
    /// series.
    void zone(std::string Row::*name, std::uint32_t Row::*index) {
        column("zone", name);
        hidden("zone_index", index);
    }
    void derived(std::string_view name, std::string (*text)(const Row&)) {
        schema_.columns.push_back({.name = name, .type = FieldType::Text, .derive = erased(text)});
    }

    /// The result file is written only for a scenario with a species that passes. Every new table says this.
    void writtenWhen(SubjectTest test) { schema_.writtenWhen = test; }
    void neverWritten() { schema_.file.clear(); }
    /// The result file has a line for each column but the first: its name, and its value.
    void stacked(std::string_view name, std::string_view value) {
        schema_.stackedName = name;
        schema_.stackedValue = value;
    }
    /// Of a species' rows in one sample, series and means take only the highest in this column.
    void rankedBy(std::string_view column) { schema_.rank = schema_.indexOf(column); }
    /// A row ends something that a creature's row in this other table began. Means then allow for those that
    /// a death or the end of the run cut short.
    void beginnings(std::string_view table) { schema_.beginnings = table; }

    void total(std::string_view series, std::string_view species, std::string_view detail = {},
               bool (*counts)(const Row&) = nullptr) {
        schema_.totals.push_back({series, schema_.indexOf(species),
                                  detail.empty() ? std::nullopt : std::optional(schema_.indexOf(detail)),
                                  counts != nullptr ? erased(counts) : nullptr});
    }

    /// Without a value, each row counts as 1.
    void measure(
        MeasureRule rule, double (*value)(const Row&) = [](const Row&) { return 1.0; }) {
        rule.value = erased(value);
        schema_.measures.push_back(std::move(rule));
    }
    void measure(MeasureRule rule, std::string_view column) {
        rule.value = std::bind_front(&RecordColumn::number, schema_.columns[schema_.indexOf(column)]);
        schema_.measures.push_back(std::move(rule));
    }

private:
    template <class Result>
    static std::function<Result(const std::byte*)> erased(Result (*function)(const Row&)) {
        return [function](const std::byte* row) { return function(*reinterpret_cast<const Row*>(row)); };
    }

    template <class Field>
    std::size_t offsetOf(const Field& field) const {
        return static_cast<std::size_t>(reinterpret_cast<const std::byte*>(&field) -
                                        reinterpret_cast<const std::byte*>(&blank_));
    }

    template <class Field>
    RecordColumn& add(std::string_view name, const Field& field) {
        RecordColumn column{.name = name, .offset = offsetOf(field)};
        if constexpr (std::is_enum_v<Field>) {
            static_assert(sizeof(Field) == 1 && !kChoiceWords<Field>.empty());
            column.type = FieldType::Choice;
            column.words = kChoiceWords<Field>;
        } else if constexpr (std::is_same_v<Field, SpeciesIndex>) {
            column.type = FieldType::Species;
            column.optional = field == kNoSpecies;
        } else if constexpr (std::is_same_v<Field, Tick>) {
            column.type = FieldType::Time;
        } else if constexpr (std::is_same_v<Field, CreatureId>) {
            column.type = FieldType::Creature;
        } else if constexpr (std::is_same_v<Field, std::uint32_t>) {
            column.type = FieldType::Count;
        } else if constexpr (std::is_same_v<Field, double>) {
            column.type = FieldType::Double;
        } else if constexpr (std::is_same_v<Field, std::string>) {
            column.type = FieldType::Text;
        } else {
            static_assert(std::is_same_v<Field, float>, "FieldType lists the types of columns");
        }
        return schema_.columns.emplace_back(std::move(column));
    }

    const Row blank_{};
    TableSchema schema_;
};

}  // namespace shoal
