#include "ui/features/experiments/experiment_table.h"

#include <cmath>

#include "core/scenario/schema/values.h"
#include "ui/document/text.h"
#include "ui/features/experiments/experiment_chart.h"

namespace shoal::ui {

ExperimentTable::ExperimentTable(const ExperimentJob& job, QObject* parent)
    : QAbstractTableModel(parent), job_(job) {
    connect(&job, &ExperimentJob::planChanged, this, &ExperimentTable::adoptPlan);
    connect(&job, &ExperimentJob::resultsChanged, this,
            [this] { Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1)); });
}

void ExperimentTable::adoptPlan() {
    beginResetModel();
    plan_ = job_.results().plan;
    headings_ = {tr("Run"), tr("Seed")};
    for (const SweepAxis& axis : plan_->axes()) headings_ << experimentAxisLabel(*plan_, axis);
    headings_ << tr("Status");
    for (const SweepMeasure& measure : sweepMeasures(*plan_)) headings_ << toQt(measure.label);
    endResetModel();
}

int ExperimentTable::rowCount(const QModelIndex& parent) const {
    return plan_ && !parent.isValid() ? static_cast<int>(plan_->runs()) : 0;
}

int ExperimentTable::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(headings_.size());
}

QVariant ExperimentTable::data(const QModelIndex& index, int role) const {
    if (role != Qt::DisplayRole || !index.isValid()) return {};
    const RunNumber run = static_cast<RunNumber>(index.row()) + 1;
    if (index.column() < 2) return static_cast<qulonglong>(index.column() == 0 ? run : plan_->seedOf(run));

    const auto column = static_cast<std::size_t>(index.column() - 2);
    const std::size_t axes = plan_->axes().size();
    if (column < axes) {
        const SweepAxis& axis = plan_->axes()[column];
        const std::string& value = axis.values[plan_->valueIndex(plan_->combinationOf(run), column)];
        return axis.numeric ? QVariant(parseReal(value)) : QVariant(toQt(value));
    }
    const auto found = job_.results().runs.find(run);
    if (found == job_.results().runs.end()) return column == axes ? QVariant(tr("not done")) : QVariant();
    const RunResult& result = found->second;
    if (column > axes) {
        const double value = result.measures.at(column - axes - 1);
        return std::isnan(value) ? QVariant() : QVariant(value);
    }
    if (result.status == RunResult::Status::Done) return tr("done");
    return (result.status == RunResult::Status::Stopped ? tr("stopped: %1") : tr("failed: %1"))
        .arg(toQt(result.note));
}

QVariant ExperimentTable::headerData(int section, Qt::Orientation orientation, int role) const {
    return role == Qt::DisplayRole && orientation == Qt::Horizontal ? QVariant(headings_.value(section))
                                                                    : QVariant();
}

}  // namespace shoal::ui
