#include "core/records/result_tables.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/scenario/schema/values.h"

namespace shoal {
namespace {

void writeRecordCell(CsvWriter& csv, const Scenario& scenario, const RecordColumn& column,
                     const std::byte* row) {
    const auto unless = [&](auto empty) {
        const auto value = column.in<decltype(empty)>(row);
        value == empty ? csv.emptyCell() : csv.cell(value);
    };
    switch (column.type) {
        case FieldType::Time:
            csv.cell(scenario.seconds(column.in<Tick>(row)));
            break;
        case FieldType::Creature:
            unless(kNoCreature);
            break;
        case FieldType::Species:
            csv.cell(speciesCell(scenario, column.in<SpeciesIndex>(row)));
            break;
        case FieldType::Choice:
            csv.cell(column.words[column.in<std::uint8_t>(row)]);
            break;
        case FieldType::Count:
            unless(kNoCount);
            break;
        case FieldType::Float:
            csv.cell(column.in<float>(row));
            break;
        case FieldType::Double:
            csv.cell(column.in<double>(row));
            break;
        case FieldType::Text:
            csv.cell(column.derive ? column.derive(row) : column.in<std::string>(row));
            break;
    }
}

bool setsDistribution(const ScheduledCommand& entry) {
    try {
        return parseDistribution(unquoted(entry.command.value)).has_value();
    } catch (const InputError&) {
        return false;  // a formula or a title
    }
}

}  // namespace

std::string_view speciesCell(const Scenario& scenario, SpeciesIndex species) {
    if (species == kNoSpecies) return {};
    return scenario.species.at(species).name;
}

bool hasResultFile(const TableSchema& table, const Scenario& scenario) {
    // A scheduled or live edit may give a species its first trait.
    if (&table == &schemaOf<TraitSample>() && std::ranges::any_of(scenario.schedule, setsDistribution))
        return true;
    return !table.file.empty() && holdsForAny(table.writtenWhen, scenario);
}

void writeHeader(CsvWriter& csv, const TableSchema& table) {
    if (!table.stackedName.empty())
        return csv.row(table.columns.front().name, table.stackedName, table.stackedValue);
    for (const RecordColumn& column : table.columns) {
        if (column.shown) csv.cell(column.name);
    }
    csv.endRow();
}

void writeRow(CsvWriter& csv, const Scenario& scenario, const TableSchema& table, const std::byte* row) {
    if (table.stackedName.empty()) {
        for (const RecordColumn& column : table.columns) {
            if (column.shown) writeRecordCell(csv, scenario, column, row);
        }
        return csv.endRow();
    }
    for (const RecordColumn& column : std::span(table.columns).subspan(1)) {
        writeRecordCell(csv, scenario, table.columns.front(), row);
        writeRecordCell(csv.cell(column.name), scenario, column, row);
        csv.endRow();
    }
}

}  // namespace shoal
