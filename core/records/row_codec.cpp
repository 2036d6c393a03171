#include "core/records/row_codec.h"

#include <algorithm>

#include "core/records/packing.h"

namespace shoal {
namespace {

struct StoredType {
    std::string_view name;
    std::size_t width;
};

/// In the order of FieldType.
constexpr std::array<StoredType, 8> kStoredTypes{{{"time", 8},
                                                  {"creature", 8},
                                                  {"species", 2},
                                                  {"choice", 1},
                                                  {"count", 4},
                                                  {"float", 4},
                                                  {"double", 8},
                                                  {"text", 0}}};

std::string encodeColumn(const RecordColumn& column, const AnyRows& rows) {
    if (column.type == FieldType::Text) {
        Packer texts;
        for (std::size_t row = 0; row < rows.size(); ++row) texts.putText(column.in<std::string>(rows[row]));
        return std::move(texts.bytes());
    }
    const std::size_t width = storedWidth(column.type);
    std::string planes(rows.size() * width, '\0');
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t byte = 0; byte < width; ++byte)
            planes[byte * rows.size() + row] = static_cast<char>(rows[row][column.offset + byte]);
    }
    return planes;
}

/// `field` is that of the first row, and the others follow at `stride`.
void fillColumn(FieldType type, std::string_view bytes, std::size_t rows, std::byte* field,
                std::size_t stride) {
    Unpacker in(bytes);
    const std::size_t width = storedWidth(type);
    const std::string_view planes = in.take(rows * width);
    for (std::size_t row = 0; row < rows; ++row, field += stride) {
        if (type == FieldType::Text) *reinterpret_cast<std::string*>(field) = in.getText();
        for (std::size_t byte = 0; byte < width; ++byte)
            field[byte] = static_cast<std::byte>(planes[byte * rows + row]);
    }
    in.expectEnd();
}

void emptyField(FieldType type, std::byte* field) {
    if (type == FieldType::Count) *reinterpret_cast<std::uint32_t*>(field) = kNoCount;
    if (type == FieldType::Float) *reinterpret_cast<float*>(field) = kNoValue;
    if (type == FieldType::Double) *reinterpret_cast<double*>(field) = kNoValue;
}

bool fieldFits(const RecordColumn& column, const std::byte* row, Tick tick, std::size_t speciesCount) {
    switch (column.type) {
        case FieldType::Time:
            return 0 <= column.in<Tick>(row) && column.in<Tick>(row) <= tick;
        case FieldType::Choice:
            return column.in<std::uint8_t>(row) < column.words.size();
        case FieldType::Species:
            return column.in<SpeciesIndex>(row) < speciesCount ||
                   (column.optional && column.in<SpeciesIndex>(row) == kNoSpecies);
        default:
            return true;
    }
}

}  // namespace

std::string_view storedName(FieldType type) {
    return kStoredTypes.at(static_cast<std::size_t>(type)).name;
}

std::size_t storedWidth(FieldType type) {
    return kStoredTypes.at(static_cast<std::size_t>(type)).width;
}

std::string encodeRows(const AnyRows& rows) {
    const std::vector<RecordColumn>& columns = rows.schema().columns;
    Packer out;
    out.putCount(rows.size());
    out.putCount(std::ranges::count_if(columns, [](const RecordColumn& column) { return !column.derive; }));
    for (const RecordColumn& column : columns) {
        if (column.derive) continue;
        out.putText(column.name);
        out.putText(storedName(column.type));
        out.putText(encodeColumn(column, rows));
    }
    return std::move(out.bytes());
}

StoredRows splitRows(std::string_view bytes) {
    Unpacker in(bytes);
    StoredRows stored{in.getCount()};
    if (stored.rows > kMaxBlockRows) throw DamagedData("a block has too many rows");
    stored.columns.resize(in.getCount(3 * sizeof(std::uint64_t)));
    for (StoredColumn& column : stored.columns) {
        for (std::string_view* part : {&column.name, &column.type, &column.bytes})
            *part = in.take(in.getCount());
    }
    in.expectEnd();
    return stored;
}

void fillRows(const TableSchema& schema, const StoredRows& stored, std::byte* first) {
    if (stored.rows == 0) return;
    for (const RecordColumn& column : schema.columns) {
        if (column.derive) continue;
        const auto found = std::ranges::find_if(stored.columns, [&](const StoredColumn& each) {
            return each.name == column.name && each.type == storedName(column.type);
        });
        if (found != stored.columns.end()) {
            fillColumn(column.type, found->bytes, stored.rows, first + column.offset, schema.rowBytes);
            continue;
        }
        for (std::size_t row = 0; row < stored.rows; ++row)
            emptyField(column.type, first + row * schema.rowBytes + column.offset);
    }
}

void checkRows(const AnyRows& rows, std::size_t speciesCount) {
    for (const RecordColumn& column : rows.schema().columns) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (!fieldFits(column, rows[row], rows.schema().tickOf(rows[row]), speciesCount))
                throw DamagedData("a record is not valid");
        }
    }
}

}  // namespace shoal
