#pragma once

#include <QTableView>
#include <cmath>

#include "ui/charts/run/chart_type.h"

namespace shoal::ui {

/// A sortable list over a table of records that only grows. It keeps a sort key and an index for each row,
/// and reads the records that a view asks for.
class RecordListModel : public QAbstractTableModel {
public:
    /// Adds what was recorded since the last call. Call clear() first when the run, the branch or the rows
    /// that belong have changed.
    void update(RunData run);
    void clear();
    /// Whether it lists only the selected creature's records.
    virtual bool followsSelection() const = 0;

    int rowCount(const QModelIndex& parent = {}) const override;
    void sort(int column, Qt::SortOrder order) override;

protected:
    struct Entry {
        double key = 0;
        std::size_t record = 0;

        auto operator<=>(const Entry&) const = default;
    };

    virtual std::size_t recordCount() const = 0;
    /// The records from `begin` on that belong in the list, with their keys for a column.
    virtual std::vector<Entry> entriesFrom(std::size_t begin, int column) const = 0;

    const RunData& run() const { return run_; }
    std::size_t recordAt(int row) const;

private:
    /// Lets `change` reorder the rows, while the selection stays on its records.
    void reorder(const std::function<void()>& change);
    int rowOf(std::size_t place) const;

    RunData run_;
    std::vector<Entry> entries_;  ///< by rising key
    std::size_t read_ = 0;
    int sortColumn_ = 0;
    Qt::SortOrder order_ = Qt::DescendingOrder;
};

inline constexpr int kWords = -1;

/// The rows of one table in the branch on show; with `owner`, only those of the selected creature.
template <class Row>
class RecordList : public RecordListModel {
public:
    struct Column {
        QString title;
        QString meaning;
        double (*value)(const RunData&, const Row&);            ///< what it sorts by
        int decimals = 0;                                       ///< or kWords
        QString (*text)(const RunData&, const Row&) = nullptr;  ///< in place of the value
        QColor (*color)(const Row&) = nullptr;
    };

    RecordList(Table<Row> Records::*table, std::vector<Column> columns, CreatureId Row::*owner = nullptr)
        : table_(table), columns_(std::move(columns)), owner_(owner) {}

    Row at(int row) const { return table().at(recordAt(row)); }
    bool followsSelection() const override { return owner_ != nullptr; }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(columns_.size());
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
        if (role == Qt::DisplayRole) return columns_[section].title;
        return role == Qt::ToolTipRole ? columns_[section].meaning : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        const Column& column = columns_[index.column()];
        if (role == Qt::TextAlignmentRole)
            return ((column.decimals == kWords ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter).toInt();
        if (role == Qt::DecorationRole && column.color) return column.color(at(index.row()));
        if (role != Qt::DisplayRole) return {};
        if (column.text) return column.text(run(), at(index.row()));
        const double value = column.value(run(), at(index.row()));
        return std::isnan(value) ? QString() : QString::number(value, 'f', column.decimals);
    }

private:
    const Table<Row>& table() const { return run().shown().records.*table_; }
    std::size_t recordCount() const override { return table().size(); }

    std::vector<Entry> entriesFrom(std::size_t begin, int column) const override {
        std::vector<Entry> entries;
        table().forBlocks(begin, recordCount(), [&](std::span<const Row> rows) {
            for (const Row& row : rows) {
                const double key = columns_[column].value(run(), row);
                if (!owner_ || row.*owner_ == run().selection)
                    entries.push_back({std::isnan(key) ? -1 : key, begin});
                ++begin;
            }
        });
        return entries;
    }

    Table<Row> Records::*table_;
    std::vector<Column> columns_;
    CreatureId Row::*owner_;
};

/// Shows a list of the open run, and keeps it up to date while it can be seen. Enter counts as a click on the
/// row. Its one action exports the rows of `type`.
class RecordListView : public QTableView {
public:
    RecordListView(Document& document, RecordListModel* model, const ChartType& type);

    void refresh();

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void markStale();

    Document& document_;
    RecordListModel* model_;
    BranchId branch_ = kNoBranch;
    bool stale_ = true;
};

}  // namespace shoal::ui
