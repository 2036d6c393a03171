#pragma once

#include <QObject>
#include <QTimer>
#include <map>
#include <memory>

#include "core/experiments/sweep/sweep_runner.h"
#include "ui/jobs/job.h"

namespace shoal::ui {

/// The window keeps every run's result in memory; larger sweeps are for shoal-cli.
inline constexpr std::size_t kMaxExperimentRuns = 100'000;

struct ExperimentResults {
    std::shared_ptr<const SweepPlan> plan{};  ///< null before the first experiment
    std::map<RunNumber, RunResult> runs{};
    std::optional<int> modelVersion{};  ///< that made the runs
    std::size_t saved = 0;              ///< how many of them a folder of the user's holds
};

/// Runs or reads a sweep in the background, and gathers its results on the UI thread.
class ExperimentJob : public QObject {
    Q_OBJECT

public:
    explicit ExperimentJob(QObject* parent = nullptr);

    /// Does the runs that `folder`, in the cache, lacks. The earlier results stay on show if the plan proves
    /// invalid.
    void run(SweepPlan plan, const std::filesystem::path& folder);
    /// Reads the runs that are finished.
    void open(const std::filesystem::path& folder);
    void cancel() { job_.cancel(); }

    bool isBusy() const { return job_.isBusy(); }
    /// Whether it makes or holds runs that no folder of the user's has.
    bool isUnsaved() const;
    void markSaved(std::size_t runs) { results_.saved = runs; }
    /// From 0 to 1.
    double progress() const {
        return isBusy() && !reading_ ? resumed_ + job_.share() * (1 - resumed_) : finishedShare();
    }
    const ExperimentResults& results() const { return results_; }

Q_SIGNALS:
    /// results() has another plan.
    void planChanged();
    void resultsChanged();
    /// The progress, or whether it is busy.
    void progressChanged();
    /// Plain text.
    void failed(const QString& cause);
    /// Plain text, a line for each warning about the plan that is about to run.
    void warned(const QString& warnings);

private:
    void start(Job::Work work);
    double finishedShare() const;
    // These two are for the work.
    void readFinished(const SweepFolder& folder, const Progress& progress);
    void postRun(const RunResult& result);
    /// Tells of new runs in batches, since each telling redraws the chart.
    void announce();

    ExperimentResults results_;
    bool reading_ = false;
    bool unannounced_ = false;
    double resumed_ = 0;  ///< the share of the runs that the folder held
    QTimer timer_;
    Job job_;
};

}  // namespace shoal::ui
