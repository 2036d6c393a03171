#pragma once

#include <QWidget>

#include "ui/features/experiments/experiment_chart.h"

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QStackedWidget;
class QTableView;

namespace shoal::ui {

class ChartWidget;
class Document;
class ExperimentsForm;

/// Sweeps the open scenario in the background, and charts the results as they come. Watching one of the runs
/// opens that run, and leaves the base of the next experiment as it was.
class ExperimentsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ExperimentsPanel(Document& document, QWidget* parent = nullptr);

    /// Shows a folder that shoal-cli sweep wrote.
    void openFolder(const std::filesystem::path& folder);
    /// Writes the finished runs as such a folder. Returns false when canceled; throws when it fails.
    bool saveFolder(const std::filesystem::path& folder);

    const ExperimentJob& job() const { return job_; }

private:
    QWidget* makeSetUpSide();
    QWidget* makeResultSide();
    void makeActions();
    bool askToSave();
    bool mayDropResults();
    void followDraft();
    void adoptOpenScenario();
    void startOrCancel();
    void offerChoices();
    void offerMeasures();
    void offerAxes(bool ranking);
    void showResults();
    void showProgress();
    void showProblem(const QString& text);
    void watch(RunNumber run);

    Document& document_;
    Scenario base_;  ///< what the next experiment varies
    QString baseTitle_;
    Scenario lastDraft_;                 ///< tells the opening of another scenario from a save
    std::optional<Scenario> requested_;  ///< the run that was last asked for
    bool watching_ = false;              ///< the open scenario is a run of an experiment, and not the base
    ExperimentJob job_;
    ExperimentChart shown_;
    ExperimentsForm* form_ = nullptr;
    QLabel* baseName_ = nullptr;
    QPushButton* adopt_ = nullptr;
    QPushButton* runButton_ = nullptr;
    QProgressBar* progress_ = nullptr;
    QLabel* problem_ = nullptr;
    QComboBox* view_ = nullptr;
    QComboBox* measure_ = nullptr;
    QComboBox* axis_ = nullptr;
    QStackedWidget* pages_ = nullptr;
    ChartWidget* chart_ = nullptr;
    QTableView* table_ = nullptr;
    QLabel* caption_ = nullptr;
    QList<QAction*> needResults_;
    QString preferredMeasure_;
};

}  // namespace shoal::ui
