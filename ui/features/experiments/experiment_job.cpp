#include "ui/features/experiments/experiment_job.h"

#include <utility>

#include "ui/document/text.h"

namespace shoal::ui {
namespace {

constexpr std::size_t kCachedExperiments = 20;

void checkFitsTheWindow(const SweepPlan& plan) {
    if (plan.runs() <= kMaxExperimentRuns) return;
    throw InputError(
        ExperimentJob::tr(
            "This is %1 runs, and the window takes up to %2. Use shoal-cli sweep and its summary.csv.")
            .arg(countText(plan.runs()), countText(kMaxExperimentRuns))
            .toStdString());
}

}  // namespace

ExperimentJob::ExperimentJob(QObject* parent) : QObject(parent) {
    timer_.setInterval(200);
    connect(&timer_, &QTimer::timeout, this, &ExperimentJob::announce);
}

void ExperimentJob::run(SweepPlan plan, const std::filesystem::path& folder) {
    reading_ = false;
    start([this, plan = std::move(plan), folder](const Progress& progress) {
        checkFitsTheWindow(plan);
        QStringList warnings;
        for (const Diagnostic& warning : plan.checkCombinations({progress.stop}))
            warnings << toQt(warning.text());
        if (!warnings.isEmpty()) job_.post([this, warnings] { Q_EMIT warned(warnings.join('\n')); });
        const SweepFolder claimed = SweepFolder::claim(folder, plan, true);
        pruneSweepCache(folder, kCachedExperiments);
        readFinished(claimed, progress);

        // One core is left for the live view.
        const SweepOptions options{.jobs = std::max(1, availableCores() - 1),
                                   .retryFailed = true,
                                   .onResult = [this](const RunResult& result) { postRun(result); }};
        runSweep(claimed, options, progress);
    });
}

void ExperimentJob::open(const std::filesystem::path& folder) {
    reading_ = true;
    start([this, folder](const Progress& progress) {
        const SweepFolder opened = SweepFolder::open(folder);
        checkFitsTheWindow(opened.plan());
        readFinished(opened, progress);
    });
}

bool ExperimentJob::isUnsaved() const {
    return (isBusy() && !reading_) || results_.runs.size() > results_.saved;
}

double ExperimentJob::finishedShare() const {
    return results_.plan
               ? static_cast<double>(results_.runs.size()) / static_cast<double>(results_.plan->runs())
               : 0;
}

void ExperimentJob::start(Job::Work work) {
    resumed_ = 0;
    job_.start(std::move(work), [this](const QString& failure) {
        timer_.stop();
        announce();
        if (!failure.isEmpty()) Q_EMIT failed(failure);
    });
    timer_.start();
    Q_EMIT progressChanged();
}

void ExperimentJob::readFinished(const SweepFolder& folder, const Progress& progress) {
    job_.post(
        [this, plan = std::make_shared<const SweepPlan>(folder.plan()), version = folder.modelVersion()] {
            results_ = {.plan = plan, .modelVersion = version, .saved = reading_ ? SIZE_MAX : 0};
            Q_EMIT planChanged();
            unannounced_ = true;
        });
    for (RunNumber run = 1; run <= folder.plan().runs(); ++run) {
        progress.check();
        if (const std::optional<RunResult> result = folder.read(run)) postRun(*result);
    }
    job_.post([this] { resumed_ = finishedShare(); });
}

void ExperimentJob::postRun(const RunResult& result) {
    job_.post([this, result] {
        results_.runs[result.run] = result;
        unannounced_ = true;
    });
}

void ExperimentJob::announce() {
    if (std::exchange(unannounced_, false)) Q_EMIT resultsChanged();
    Q_EMIT progressChanged();
}

}  // namespace shoal::ui
