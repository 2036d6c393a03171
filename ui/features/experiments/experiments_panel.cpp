#include "ui/features/experiments/experiments_panel.h"

#include <QAbstractTableModel>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QSortFilterProxyModel>
#include <QSplitter>
#include <QStackedWidget>
#include <QStandardPaths>
#include <QTableView>
#include <QToolButton>
#include <cmath>

#include "core/experiments/sweep/sweep_merge.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/validation/validation.h"
#include "ui/charts/chart_widget.h"
#include "ui/charts/export/chart_export.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/features/experiments/experiment_job.h"
#include "ui/features/experiments/experiments_form.h"
#include "ui/host/feature.h"
#include "ui/jobs/long_task.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/saved_notice.h"
#include "ui/widgets/unsaved_work.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

/// One row for each run of an experiment, finished or not. Row r is run r + 1.
class ExperimentTable : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(ExperimentTable)

public:
    ExperimentTable(const ExperimentJob& job, QObject* parent = nullptr)
        : QAbstractTableModel(parent), job_(job) {
        connect(&job, &ExperimentJob::planChanged, this, &ExperimentTable::adoptPlan);
        connect(&job, &ExperimentJob::resultsChanged, this,
                [this] { Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1)); });
    }

    int rowCount(const QModelIndex& parent = {}) const override {
        return plan_ && !parent.isValid() ? static_cast<int>(plan_->runs()) : 0;
    }

    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(headings_.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role != Qt::DisplayRole || !index.isValid()) return {};
        const RunNumber run = static_cast<RunNumber>(index.row()) + 1;
        if (index.column() < 2)
            return static_cast<qulonglong>(index.column() == 0 ? run : plan_->seedOf(run));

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

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? QVariant(headings_.value(section))
                                                                        : QVariant();
    }

private:
    void adoptPlan() {
        beginResetModel();
        plan_ = job_.results().plan;
        headings_ = {tr("Run"), tr("Seed")};
        for (const SweepAxis& axis : plan_->axes()) headings_ << experimentAxisLabel(*plan_, axis);
        headings_ << tr("Status");
        for (const SweepMeasure& measure : sweepMeasures(*plan_)) headings_ << toQt(measure.label);
        endResetModel();
    }

    const ExperimentJob& job_;
    std::shared_ptr<const SweepPlan> plan_;
    QStringList headings_;
};

constexpr int kRunsPage = -1;  ///< in the list of views, beside the ExperimentView values
constexpr int kProgressSteps = 1000;

QComboBox* shrinkableChoice(const QString& name, int letters) {
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setToolTip(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(letters);
    box->setMinimumWidth(40);
    box->setMaxVisibleItems(20);
    return box;
}

}  // namespace

ExperimentsPanel::ExperimentsPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document) {
    makeActions();
    auto* splitter = new QSplitter;
    splitter->addWidget(makeSetUpSide());
    splitter->addWidget(makeResultSide());
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({320, 600});
    layOut(this, {6, 4, 6, 4}, inRow({splitter}));

    connect(&document.draft(), &ScenarioDraft::edited, this,
            [this] { lastDraft_ = document_.draft().scenario(); });
    connect(&document, &Document::runStarted, this, &ExperimentsPanel::followDraft);
    connect(&document.draft(), &ScenarioDraft::changed, this, &ExperimentsPanel::followDraft);
    connect(&job_, &ExperimentJob::planChanged, this, &ExperimentsPanel::offerChoices);
    connect(&job_, &ExperimentJob::resultsChanged, this, &ExperimentsPanel::showResults);
    connect(&job_, &ExperimentJob::progressChanged, this, &ExperimentsPanel::showProgress);
    connect(&job_, &ExperimentJob::warned, this, &ExperimentsPanel::showProblem);
    connect(&job_, &ExperimentJob::failed, this, &ExperimentsPanel::showProblem);
    document.unsavedWork().add(this, [this](Loss loss) { return loss != Loss::Quit || mayDropResults(); });
    followDraft();
    showProgress();
    showProblem({});
}

void ExperimentsPanel::followDraft() {
    const Scenario& draft = document_.draft().scenario();
    if (draft != lastDraft_) watching_ = requested_ && draft == *requested_;
    lastDraft_ = draft;
    if (!watching_) return adoptOpenScenario();
    adopt_->show();
    baseName_->setText(tr("Base: %1, not the run that you are watching").arg(baseTitle_));
}

void ExperimentsPanel::adoptOpenScenario() {
    watching_ = false;
    base_ = document_.draft().scenario();
    baseTitle_ =
        document_.draft().isModified() ? tr("%1, as edited").arg(document_.title()) : document_.title();
    if (requested_ && base_ == *requested_)
        baseTitle_ = tr("%1, with the watched run's values").arg(baseTitle_);
    baseName_->setText(tr("Base: %1").arg(baseTitle_));
    adopt_->hide();
    form_->setScenario(base_);
    job_.results().plan ? showResults() : offerChoices();
}

void ExperimentsPanel::makeActions() {
    const auto add = [&](const QString& text, auto work) {
        auto* action = new QAction(text, this);
        connect(action, &QAction::triggered, this, work);
        addAction(action);
        return action;
    };
    add(tr("Open Sweep Folder…"), [this] {
        const QString folder = QFileDialog::getExistingDirectory(this, tr("Open a Sweep's Folder"));
        if (!folder.isEmpty()) openFolder(pathFromQt(folder));
    });
    needResults_ << add(tr("Save Sweep Folder…"), [this] { askToSave(); });
    needResults_ << add(tr("Export Figure…"),
                        [this] { askAndExportFigure(this, chart_->zoomedChart(), "experiment"); });
    needResults_ << add(tr("Export Data…"),
                        [this] { askAndExportPoints(this, chart_->chart(), "experiment"); });
}

bool ExperimentsPanel::askToSave() {
    const QString folder =
        QFileDialog::getExistingDirectory(this, tr("Choose an Empty Folder for the Results"));
    bool saved = false;
    if (!folder.isEmpty())
        attempt(this, tr("The results could not be saved."), [&] { saved = saveFolder(pathFromQt(folder)); });
    if (saved) announceSaved(this, folder);
    return saved;
}

bool ExperimentsPanel::mayDropResults() {
    if (!job_.isUnsaved()) return true;
    const std::size_t runs = job_.results().runs.size();
    LossQuestion question{job_.isBusy() ? tr("An experiment is still running. Stop it?")
                                        : tr("Save the last experiment?")};
    if (runs > 0) {
        question.text += tr("\n\nIts finished runs (%1) are not saved.").arg(countText(runs));
        question.save = [this] { return askToSave(); };
    }
    return mayLose(this, question);
}

QWidget* ExperimentsPanel::makeSetUpSide() {
    form_ = new ExperimentsForm;
    baseName_ = wrappedLabel({}, "heading");
    baseName_->setObjectName("experimentBase");
    adopt_ =
        named(new QPushButton(tr("Use This Run as the Base")), "adoptBase", tr("Use This Run as the Base"));
    adopt_->setMinimumWidth(40);
    connect(adopt_, &QPushButton::clicked, this, &ExperimentsPanel::adoptOpenScenario);
    auto* scroll = new QScrollArea;
    scroll->setWidget(form_);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    runButton_ = new QPushButton;
    runButton_->setObjectName("runExperiment");
    runButton_->setToolTip(tr("Start or stop the runs. A stopped experiment goes on where it was."));
    adopt_->setToolTip(tr("Vary the run on show from now on"));
    progress_ = new QProgressBar;
    progress_->setRange(0, kProgressSteps);
    progress_->setAccessibleName(tr("Runs finished"));
    progress_->setMinimumWidth(20);
    connect(runButton_, &QPushButton::clicked, this, &ExperimentsPanel::startOrCancel);
    connect(form_, &ExperimentsForm::submitted, this, [this] {
        if (!job_.isBusy()) startOrCancel();
    });

    return layOut(new QWidget, {0, 0, 4, 0},
                  inColumn({baseName_, adopt_, {scroll, 1}, inRow({runButton_, {progress_, 1}})}));
}

QWidget* ExperimentsPanel::makeResultSide() {
    view_ = shrinkableChoice(tr("View"), 10);
    measure_ = shrinkableChoice(tr("Measure"), 20);
    axis_ = shrinkableChoice(tr("Parameter along x"), 24);
    QToolButton* more = exportButton(tr("Open, save and export"), actions());
    connect(view_, &QComboBox::currentIndexChanged, this, &ExperimentsPanel::offerMeasures);
    connect(measure_, &QComboBox::currentIndexChanged, this, [this] {
        if (measure_->currentData().isValid()) preferredMeasure_ = measure_->currentData().toString();
    });
    for (const QComboBox* box : {measure_, axis_}) {
        connect(box, &QComboBox::currentIndexChanged, this, [this] {
            showResults();
            chart_->resetZoom();
        });
    }

    chart_ = new ChartWidget;
    connect(chart_, &ChartWidget::pointDoubleClicked, this,
            [this](const ChartHit& hit) { watch(shown_.runAt(hit)); });
    auto* sorted = new QSortFilterProxyModel(this);
    sorted->setSourceModel(new ExperimentTable(job_, this));
    table_ = new QTableView;
    table_->setAccessibleName(tr("Runs"));
    table_->setModel(sorted);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setTabKeyNavigation(false);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    table_->horizontalHeader()->setResizeContentsPrecision(20);
    table_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    table_->setSortingEnabled(true);
    connect(sorted, &QAbstractItemModel::modelReset, table_, &QTableView::resizeColumnsToContents,
            Qt::QueuedConnection);
    connect(table_, &QTableView::activated, this, [this, sorted](const QModelIndex& index) {
        watch(static_cast<RunNumber>(sorted->mapToSource(index).row()) + 1);
    });
    pages_ = new QStackedWidget;
    pages_->addWidget(chart_);
    pages_->addWidget(table_);
    caption_ = wrappedLabel();
    caption_->setForegroundRole(QPalette::PlaceholderText);
    problem_ = wrappedLabel();
    problem_->setObjectName("experimentProblem");
    problem_->setFrameShape(QFrame::StyledPanel);
    problem_->setMargin(4);
    problem_->setTextInteractionFlags(Qt::TextSelectableByMouse);

    QBoxLayout* row = inRow({view_, {measure_, 2}, {axis_, 1}});
    row->addWidget(more, 0, Qt::AlignRight);
    return layOut(new QWidget, {4, 0, 0, 0}, inColumn({row, problem_, {pages_, 1}, caption_}, 2));
}

void ExperimentsPanel::startOrCancel() {
    if (job_.isBusy()) return job_.cancel();
    showProblem({});
    try {
        validate(base_);
        SweepPlan plan(form_->sweep(), {.scenario = base_});
        const SweepPlan* last = job_.results().plan.get();
        if (last != nullptr && last->fingerprint() != plan.fingerprint() && !mayDropResults()) return;
        // The same experiment finds its earlier runs, after a cancel or in a later session.
        const std::filesystem::path cache =
            pathFromQt(QStandardPaths::writableLocation(QStandardPaths::CacheLocation));
        const std::filesystem::path folder = cache / "experiments" / plan.fingerprint();
        job_.run(std::move(plan), folder);
    } catch (const InputError& error) {
        showProblem(toQt(error.what()));
    }
}

void ExperimentsPanel::openFolder(const std::filesystem::path& folder) {
    if (!mayDropResults()) return;
    showProblem({});
    job_.open(folder);
}

bool ExperimentsPanel::saveFolder(const std::filesystem::path& folder) {
    const std::size_t runs = job_.results().runs.size();
    const auto save = [results = job_.results(), folder](const Progress& progress) {
        const SweepFolder saved = SweepFolder::claim(folder, *results.plan, false, results.modelVersion);
        std::size_t done = 0;
        for (const auto& [run, result] : results.runs) {
            saved.write(result);
            progress(++done, results.runs.size());
        }
        mergeSweep(saved);
    };
    const bool whole = runLongTask(this, tr("Saving the results…"), save);
    if (whole) job_.markSaved(runs);
    return whole;
}

void ExperimentsPanel::offerChoices() {
    const SweepPlan* plan = job_.results().plan.get();
    {
        const QSignalBlocker quietView(view_);
        const bool ranks = plan && plan->sensitivity();
        const QVariant chosen = ranks ? QVariant() : view_->currentData();
        view_->clear();
        if (ranks) view_->addItem(tr("Ranked bars"), static_cast<int>(ExperimentView::Ranking));
        view_->addItem(tr("Curve"), static_cast<int>(ExperimentView::Curve));
        if (plan && hasHeatMap(*plan))
            view_->addItem(tr("Heat map"), static_cast<int>(ExperimentView::HeatMap));
        view_->addItem(tr("Time series"), static_cast<int>(ExperimentView::TimeSeries));
        view_->addItem(tr("Table of runs"), kRunsPage);
        view_->setCurrentIndex(std::max(0, view_->findData(chosen)));
    }
    offerMeasures();
}

void ExperimentsPanel::offerMeasures() {
    const SweepPlan* plan = job_.results().plan.get();
    const Scenario& scenario = plan ? plan->base().scenario : base_;
    const int view = view_->currentData().toInt();
    const bool overTime = view == static_cast<int>(ExperimentView::TimeSeries);
    {
        const QSignalBlocker quiet(measure_);
        measure_->clear();
        if (overTime) {
            for (const Species& species : scenario.species)
                measure_->addItem(tr("Count of %1").arg(toQt(species.name)));
        } else if (!scenario.species.empty()) {
            for (const SweepMeasure& measure :
                 plan ? sweepMeasures(*plan) : sweepMeasures(SweepPlan({.duration = 1}, {scenario})))
                measure_->addItem(toQt(measure.label), toQt(measure.name));
            const bool kills = std::ranges::any_of(scenario.species, [](const Species& species) {
                return species.hunt && species.hunt->lethal;
            });
            const auto schooling = std::ranges::find_if(
                scenario.species, [](const Species& species) { return active(species.flock); });
            const QString telling = kills || schooling == scenario.species.end()
                                        ? "hunt_success"
                                        : "milling_" + toQt(schooling->name);
            const int preferred = measure_->findData(preferredMeasure_);
            measure_->setCurrentIndex(preferred >= 0 ? preferred : measure_->findData(telling));
        }
    }
    offerAxes(view == static_cast<int>(ExperimentView::Ranking));
    measure_->setEnabled(view != kRunsPage);
    axis_->setVisible(axis_->count() > 1 && !overTime && view != kRunsPage);
    pages_->setCurrentIndex(view == kRunsPage ? 1 : 0);
    showResults();
    chart_->resetZoom();
}

void ExperimentsPanel::offerAxes(bool ranking) {
    QStringList choices;
    if (const SweepPlan* plan = job_.results().plan.get()) {
        for (const SweepAxis& axis : plan->axes())
            choices << tr("against %1").arg(experimentAxisLabel(*plan, axis));
        if (const auto& design = plan->sensitivity(); design && ranking) choices = rankingNames(*design);
    }
    const QSignalBlocker quiet(axis_);
    const QString chosen = axis_->currentText();
    axis_->clear();
    axis_->addItems(choices);
    axis_->setCurrentIndex(std::max(0, axis_->findText(chosen)));
    axis_->setAccessibleName(ranking ? tr("Index") : tr("Parameter along x"));
    axis_->setToolTip(axis_->accessibleName());
}

void ExperimentsPanel::showResults() {
    const ExperimentResults& results = job_.results();
    const int view = view_->currentData().toInt();
    for (QAction* action : needResults_) action->setEnabled(!results.runs.empty());
    if (!results.plan) {
        chart_->setChart({.emptyText = tr("Choose what to vary, then press Run.")});
        return caption_->hide();
    }
    shown_ = experimentChart(results,
                             {view == kRunsPage ? ExperimentView::Curve : static_cast<ExperimentView>(view),
                              static_cast<std::size_t>(std::max(0, measure_->currentIndex())),
                              static_cast<std::size_t>(std::max(0, axis_->currentIndex()))});
    chart_->setChart(shown_.chart);

    QString caption =
        view == kRunsPage ? tr("Double-click a run, or press Enter, to watch it.") : shown_.caption;
    const auto countOf = [&](RunResult::Status status) {
        return std::ranges::count_if(results.runs,
                                     [&](const auto& run) { return run.second.status == status; });
    };
    if (const auto stopped = countOf(RunResult::Status::Stopped))
        caption += ' ' + tr("Runs stopped early: %1.").arg(stopped);
    if (const auto failed = countOf(RunResult::Status::Failed))
        caption += ' ' + tr("Runs that failed: %1.").arg(failed);
    if (const Scenario& base = results.plan->base().scenario; base != base_) {
        caption += ' ' + tr("These results have another base, named “%1”.").arg(toQt(base.name));
    }
    caption_->setText(caption);
    caption_->show();
}

void ExperimentsPanel::showProgress() {
    const ExperimentResults& results = job_.results();
    runButton_->setText(job_.isBusy() ? tr("Cancel") : tr("Run"));
    runButton_->setIcon(icon(job_.isBusy() ? "pause" : "play"));
    progress_->setValue(static_cast<int>(job_.progress() * kProgressSteps));
    progress_->setFormat(
        results.plan
            ? tr("%1 of %2 runs").arg(countText(results.runs.size()), countText(results.plan->runs()))
            : QString());
}

void ExperimentsPanel::showProblem(const QString& text) {
    problem_->setText(text.section('\n', 0, 2));
    problem_->setToolTip(plainToolTip(text));
    problem_->setVisible(!text.isEmpty());
}

void ExperimentsPanel::watch(RunNumber run) {
    if (run == 0) return;
    try {
        document_.requestOpen(requested_.emplace(job_.results().plan->scenarioOf(run)));
    } catch (const InputError& error) {
        showProblem(toQt(error.what()));
    }
}

Feature experimentsFeature() {
    return {[](const Host& host) {
        host.docks.add({new ExperimentsPanel(host.document),
                        "experiments",
                        QObject::tr("Experiments"),
                        QObject::tr("Vary a parameter over many seeds"),
                        DockKind::Wide,
                        {Workspace::Analyze},
                        Qt::Key_0});
    }};
}

}  // namespace shoal::ui
