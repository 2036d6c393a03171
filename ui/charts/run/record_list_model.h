#pragma once

#include <QAbstractTableModel>
#include <vector>

#include "ui/document/run_data.h"

namespace shoal::ui {

/// A sortable list over a table of records that only grows. It keeps a sort key and an index for each row,
/// and reads the records that a view asks for.
class RecordListModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Adds what was recorded since the last call. Call clear() first when the run, the branch or the rows
    /// that belong have changed.
    void update(RunData run);
    void clear();

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

protected:
    struct Column {
        QString title;
        QString meaning;
        bool numeric = true;
    };
    struct Entry {
        double key = 0;
        std::size_t record = 0;

        bool operator<(const Entry& other) const {
            return key < other.key || (key == other.key && record < other.record);
        }
    };

    virtual const std::vector<Column>& columns() const = 0;
    virtual std::size_t recordCount() const = 0;
    /// The records from `begin` on that belong in the list, with their keys for a column.
    virtual std::vector<Entry> entriesFrom(std::size_t begin, int column) const = 0;
    virtual QVariant cell(std::size_t record, int column, int role) const = 0;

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

/// Every finished hunt of the branch on show.
class HuntListModel : public RecordListModel {
    Q_OBJECT

public:
    enum ColumnIndex : std::uint8_t { Start, Hunter, Outcome, Length, Oxygen, Prey, School };

    using RecordListModel::RecordListModel;
    HuntRecord huntAt(int row) const;

protected:
    const std::vector<Column>& columns() const override;
    std::size_t recordCount() const override;
    std::vector<Entry> entriesFrom(std::size_t begin, int column) const override;
    QVariant cell(std::size_t record, int column, int role) const override;
};

/// The selected creature's finished dives.
class DiveListModel : public RecordListModel {
    Q_OBJECT

public:
    enum ColumnIndex : std::uint8_t { Start, Length, Depth, Oxygen, Chases, Catches };

    using RecordListModel::RecordListModel;
    DiveRecord diveAt(int row) const;

protected:
    const std::vector<Column>& columns() const override;
    std::size_t recordCount() const override;
    std::vector<Entry> entriesFrom(std::size_t begin, int column) const override;
    QVariant cell(std::size_t record, int column, int role) const override;
};

}  // namespace shoal::ui
