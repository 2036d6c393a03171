#pragma once

#include <QTimer>
#include <QWidget>

#include "core/experiments/fit/comparison.h"
#include "core/measures/recording.h"
#include "core/scenario/scenario.h"
#include "ui/charts/chart.h"
#include "ui/features/compare/track_dialogs.h"
#include "ui/jobs/job.h"

class QComboBox;
class QLabel;

namespace shoal::ui {

class ChartWidget;
class Document;

/// Lays the distributions of the latest recording over those of the open scenario, and fits one to the other.
/// It also lays a real diver beside the run's. Its actions() are its exports.
class ComparePanel : public QWidget {
    Q_OBJECT

public:
    explicit ComparePanel(Document& document, QWidget* parent = nullptr);

    /// Opening tracks, watching them or the model, and fitting.
    QList<QAction*> commands() const { return {open_, watch_, fit_}; }
    ChartWidget& chartWidget() const { return *chart_; }
    /// Whether the chart shows the scenario as it now is.
    bool isCurrent() const { return !stale_ && !job_.isBusy(); }
    /// Asks how to read a depth logger's table, and shows its dives. False when canceled.
    bool openDives(const QString& path);

Q_SIGNALS:
    /// A track file or a fitted scenario, for the window to open.
    void openRequested(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    Scenario model() const;
    void followDocument();
    void simulate();
    void refresh();
    void offerViews(int chosen);
    int view() const;
    void watchTheOther();
    Chart overview() const;
    Chart curves(std::size_t quantity) const;

    Document& document_;
    std::shared_ptr<const Recording> recording_;
    std::optional<Diver> diver_;
    Scenario compared_;
    Comparison comparison_;
    QString failure_;
    bool stale_ = false;

    QAction* open_;
    QAction* watch_;
    QAction* fit_;
    QComboBox* quantity_;
    QLabel* caption_;
    ChartWidget* chart_;
    QTimer pause_;
    Distributions simulated_;  ///< for the job to write
    Job job_;
};

}  // namespace shoal::ui
