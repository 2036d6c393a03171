#include "ui/features/training/training_job.h"

#include "core/experiments/sweep/sweep_runner.h"

namespace shoal::ui {

void TrainingJob::prepare(const Scenario& scenario, const TrainingPlan& plan) {
    // One core is left for the live view.
    auto trainer = std::make_unique<Trainer>(scenario, plan, std::max(1, availableCores() - 1));
    clear();
    trainer_ = std::move(trainer);
}

void TrainingJob::clear() {
    stop();
    trainer_.reset();
    result_ = {};
    Q_EMIT changed();
}

void TrainingJob::start() {
    if (isBusy()) return;
    const auto train = [this](const Progress& progress) {
        while (std::ssize(trainer_->result().curve) < kMaxGenerations) {
            trainer_->advance({progress.stop});
            job_.post([this, result = trainer_->result(), file = trainer_->toJson()] {
                result_ = result;
                file_ = file;
                Q_EMIT changed();
            });
        }
    };
    job_.start(train, [this](const QString& failure) {
        Q_EMIT changed();
        if (!failure.isEmpty()) Q_EMIT failed(failure);
    });
    Q_EMIT changed();
}

void TrainingJob::stop() {
    job_.cancel();
    job_.wait();
}

Chart learningCurve(const TrainingResult& result) {
    ChartSeries candidates{
        .name = TrainingJob::tr("candidates"), .color = paletteColor(0), .emphasis = Emphasis::Faint};
    ChartSeries best{.name = TrainingJob::tr("best so far"),
                     .kind = SeriesKind::Steps,
                     .color = paletteColor(1),
                     .emphasis = Emphasis::Strong};
    ChartSeries builtIn{.name = TrainingJob::tr("built-in"), .color = paletteColor(2), .dash = 1};
    double number = 0;
    double record = -std::numeric_limits<double>::infinity();
    for (const Generation& generation : result.curve) {
        record = std::max(record, generation.trial.value_or(record));
        candidates.points.emplace_back(++number, generation.mean);
        best.points.emplace_back(number, record);
        builtIn.points.emplace_back(number, result.builtIn);
    }
    return {.title = TrainingJob::tr("Learning curve"),
            .x = {.label = TrainingJob::tr("Generation"), .wholeNumbers = true},
            .y = {.label = TrainingJob::tr("Reward (1/min)")},
            .series = {candidates, best, builtIn},
            .emptyText = TrainingJob::tr("The learning curve appears here.")};
}

}  // namespace shoal::ui
