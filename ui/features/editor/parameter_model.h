#pragma once

#include <QAbstractItemModel>

#include "ui/features/editor/parameter_rows.h"

namespace shoal::ui {

class ScenarioDraft;

/// Shows parameter rows as a tree, and turns what is typed into edits of a draft.
class ParameterModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { Name, Setting, Unit, ColumnCount };

    explicit ParameterModel(ScenarioDraft& draft, QObject* parent = nullptr);

    /// Resets the model only when rows come or go, so that an open editor is left alone.
    void setRows(std::vector<ParameterRow> rows);
    const std::vector<ParameterRow>& rows() const { return rows_; }
    /// Null for an invalid index.
    const ParameterRow* rowAt(const QModelIndex& index) const;
    QModelIndex indexOf(const QString& id, int column = Name) const;

    const Scenario& scenario() const;
    /// Sets a key of the draft, or else sends refused().
    bool set(const std::string& key, const QString& value);

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

Q_SIGNALS:
    void refused(const QString& cause);

private:
    const std::vector<int>& childrenOf(const QModelIndex& parent) const;
    QModelIndex indexAt(int place, int column) const;

    ScenarioDraft& draft_;
    std::vector<ParameterRow> rows_;
    std::vector<std::vector<int>> children_{1};  ///< of the root, then of each row
    std::vector<int> ranks_;                     ///< each row's place among its siblings
};

}  // namespace shoal::ui
