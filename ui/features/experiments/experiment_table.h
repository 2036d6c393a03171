#pragma once

#include <QAbstractTableModel>

#include "ui/features/experiments/experiment_job.h"

namespace shoal::ui {

/// One row for each run of an experiment, finished or not. Row r is run r + 1.
class ExperimentTable : public QAbstractTableModel {
    Q_OBJECT

public:
    ExperimentTable(const ExperimentJob& job, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void adoptPlan();

    const ExperimentJob& job_;
    std::shared_ptr<const SweepPlan> plan_;
    QStringList headings_;
};

}  // namespace shoal::ui
