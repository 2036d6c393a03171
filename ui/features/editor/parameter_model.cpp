#include "ui/features/editor/parameter_model.h"

#include <QFont>
#include <QGuiApplication>
#include <QPalette>

#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/theme.h"

namespace shoal::ui {
namespace {

using RowKind = ParameterRow::Kind;

/// A component's switch stands at its name, and any other flag in the value's column.
bool hasCheckBox(const ParameterRow& row, int column) {
    return row.parameter != nullptr && row.parameter->type == ValueType::Flag &&
           column == (row.kind == RowKind::Group ? ParameterModel::Name : ParameterModel::Setting);
}

QVariant parameterText(const ParameterRow& row, int column) {
    if (column == ParameterModel::Name) return row.label;
    if (row.kind != RowKind::Value || hasCheckBox(row, column)) return {};
    return column == ParameterModel::Setting ? row.value : toQt(row.parameter->unit);
}

QVariant parameterInk(const ParameterRow& row, int column) {
    if (row.kind == RowKind::Suggestion) return QGuiApplication::palette().link();
    if (row.kind == RowKind::Note || column == ParameterModel::Unit)
        return QGuiApplication::palette().placeholderText();
    return row.running ? QBrush(cautionColor()) : QVariant();
}

}  // namespace

ParameterModel::ParameterModel(ScenarioDraft& draft, QObject* parent)
    : QAbstractItemModel(parent), draft_(draft) {}

void ParameterModel::setRows(std::vector<ParameterRow> rows) {
    const auto count = static_cast<int>(rows.size());
    if (std::ranges::equal(rows, rows_, {}, &ParameterRow::id, &ParameterRow::id)) {
        for (int place = 0; place < count; ++place) {
            if (rows[place] == rows_[place]) continue;
            rows_[place] = std::move(rows[place]);
            Q_EMIT dataChanged(indexAt(place, Name), indexAt(place, Unit));
        }
        return;
    }
    beginResetModel();
    rows_ = std::move(rows);
    children_.assign(rows_.size() + 1, {});
    ranks_.clear();
    for (int place = 0; place < count; ++place) {
        std::vector<int>& siblings = children_[rows_[place].parent + 1];
        ranks_.push_back(static_cast<int>(siblings.size()));
        siblings.push_back(place);
    }
    endResetModel();
}

const ParameterRow* ParameterModel::rowAt(const QModelIndex& index) const {
    return index.isValid() ? &rows_.at(index.internalId()) : nullptr;
}

QModelIndex ParameterModel::indexOf(const QString& id, int column) const {
    const auto found = std::ranges::find(rows_, id, &ParameterRow::id);
    return indexAt(found == rows_.end() ? -1 : static_cast<int>(found - rows_.begin()), column);
}

QModelIndex ParameterModel::indexAt(int place, int column) const {
    return place < 0 ? QModelIndex() : createIndex(ranks_[place], column, static_cast<quintptr>(place));
}

const std::vector<int>& ParameterModel::childrenOf(const QModelIndex& parent) const {
    return children_[parent.isValid() ? parent.internalId() + 1 : 0];
}

const Scenario& ParameterModel::scenario() const {
    return draft_.scenario();
}

bool ParameterModel::set(const std::string& key, const QString& value) {
    try {
        draft_.set(key, value.toStdString());
        return true;
    } catch (const InputError& error) {
        Q_EMIT refused(toQt(error.what()));
        return false;
    }
}

QModelIndex ParameterModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? indexAt(childrenOf(parent)[row], column) : QModelIndex();
}

QModelIndex ParameterModel::parent(const QModelIndex& index) const {
    return index.isValid() ? indexAt(rowAt(index)->parent, Name) : QModelIndex();
}

int ParameterModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(childrenOf(parent).size());
}

int ParameterModel::columnCount(const QModelIndex& /*parent*/) const {
    return ColumnCount;
}

QVariant ParameterModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const ParameterRow& row = *rowAt(index);
    switch (role) {
        case Qt::DisplayRole:
        case Qt::EditRole:
            return parameterText(row, index.column());
        case Qt::CheckStateRole:
            if (!hasCheckBox(row, index.column())) return {};
            return row.value == "true" ? Qt::Checked : Qt::Unchecked;
        case Qt::DecorationRole:
            return index.column() == Name && !row.color.isEmpty() ? QColor(row.color) : QVariant();
        case Qt::ForegroundRole:
            return parameterInk(row, index.column());
        case Qt::FontRole: {
            QFont font;
            font.setBold(row.kind == RowKind::Group && row.parent < 0);
            font.setUnderline(row.kind == RowKind::Suggestion);
            font.setItalic(row.running.has_value());
            return font;
        }
        case Qt::ToolTipRole:
            return plainToolTip(row.parameter != nullptr ? toQt(row.parameter->help) : row.label);
        default:
            return {};
    }
}

QVariant ParameterModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
    return QStringList{tr("Parameter"), tr("Value"), tr("Unit")}.value(section);
}

Qt::ItemFlags ParameterModel::flags(const QModelIndex& index) const {
    const Qt::ItemFlags plain = QAbstractItemModel::flags(index);
    if (!index.isValid()) return plain;
    if (hasCheckBox(*rowAt(index), index.column())) return plain | Qt::ItemIsUserCheckable;
    return rowAt(index)->kind == RowKind::Value && index.column() == Setting ? plain | Qt::ItemIsEditable
                                                                             : plain;
}

bool ParameterModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role == Qt::CheckStateRole && flags(index).testFlag(Qt::ItemIsUserCheckable)) {
        return set(rowAt(index)->key, value.toInt() == Qt::Checked ? "true" : "false");
    }
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable)) return false;
    return value.toString() == rowAt(index)->value || set(rowAt(index)->key, value.toString());
}

}  // namespace shoal::ui
