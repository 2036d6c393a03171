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
    connect(&timer_, &QTimer::timeout, this, &ExperimentJob::drain);
}

void ExperimentJob::run(SweepPlan plan, const std::filesystem::path& folder) {
    reading_ = false;
    start([this, plan = std::move(plan), folder](const std::stop_token& stop) {
        checkFitsTheWindow(plan);
        for (const Diagnostic& warning : plan.checkCombinations(stop)) {
            const std::scoped_lock lock(mutex_);
            mail_.warnings << toQt(warning.text());
        }
        if (stop.stop_requested()) return;
        const SweepFolder claimed = SweepFolder::claim(folder, plan, true);
        pruneSweepCache(folder, kCachedExperiments);
        readFinished(claimed, stop);

        // One core is left for the live view.
        SweepOptions options{.jobs = std::max(1, availableCores() - 1), .retryFailed = true, .stop = stop};
        options.onProgress = [this](const SweepProgress& progress) {
            const auto resumed = static_cast<double>(progress.resumed) / static_cast<double>(progress.total);
            const std::scoped_lock lock(mutex_);
            mail_.progress = resumed + progress.share * (1 - resumed);
        };
        options.onResult = [this](const RunResult& result) {
            const std::scoped_lock lock(mutex_);
            mail_.runs.push_back(result);
        };
        runSweep(claimed, options);
    });
}

void ExperimentJob::open(const std::filesystem::path& folder) {
    reading_ = true;
    start([this, folder](const std::stop_token& stop) {
        const SweepFolder opened = SweepFolder::open(folder);
        checkFitsTheWindow(opened.plan());
        readFinished(opened, stop);
    });
}

bool ExperimentJob::isUnsaved() const {
    return (isBusy() && !reading_) || results_.runs.size() > results_.saved;
}

void ExperimentJob::cancel() {
    worker_.request_stop();
}

void ExperimentJob::start(std::function<void(const std::stop_token&)> work) {
    worker_ = {};
    mail_ = {};
    progress_ = 0;
    worker_ = std::jthread([this, work = std::move(work)](const std::stop_token& stop) {
        QString failure;
        try {
            work(stop);
        } catch (const std::exception& error) {
            failure = toQt(error.what());
        }
        const std::scoped_lock lock(mutex_);
        mail_.failure = failure;
        mail_.ended = true;
    });
    timer_.start();
    Q_EMIT progressChanged();
}

void ExperimentJob::readFinished(const SweepFolder& folder, const std::stop_token& stop) {
    {
        auto plan = std::make_shared<const SweepPlan>(folder.plan());
        const std::scoped_lock lock(mutex_);
        mail_.plan = std::move(plan);
        mail_.modelVersion = folder.modelVersion();
    }
    const std::size_t runs = folder.plan().runs();
    for (RunNumber run = 1, found = 0; run <= runs && !stop.stop_requested(); ++run) {
        std::optional<RunResult> result = folder.read(run);
        if (!result) continue;
        const std::scoped_lock lock(mutex_);
        mail_.runs.push_back(std::move(*result));
        mail_.progress = static_cast<double>(++found) / static_cast<double>(runs);
    }
}

void ExperimentJob::drain() {
    Mail mail;
    {
        const std::scoped_lock lock(mutex_);
        mail = std::exchange(mail_, Mail{.progress = mail_.progress});
    }
    progress_ = mail.progress;
    if (mail.ended) timer_.stop();
    if (mail.plan) {
        results_ = {.plan = mail.plan, .modelVersion = mail.modelVersion, .saved = reading_ ? SIZE_MAX : 0};
        Q_EMIT planChanged();
    }
    for (RunResult& result : mail.runs) {
        const RunNumber run = result.run;
        results_.runs[run] = std::move(result);
    }
    if (mail.plan || !mail.runs.empty()) Q_EMIT resultsChanged();
    Q_EMIT progressChanged();
    if (!mail.warnings.isEmpty()) Q_EMIT warned(mail.warnings.join('\n'));
    if (!mail.failure.isEmpty()) Q_EMIT failed(mail.failure);
}

}  // namespace shoal::ui
