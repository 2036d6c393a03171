#pragma once

#include <QObject>

#include "core/experiments/training/trainer.h"
#include "ui/charts/chart.h"
#include "ui/jobs/job.h"

namespace shoal::ui {

/// Runs a Trainer in the background, and hands each generation's result to the UI thread.
class TrainingJob : public QObject {
    Q_OBJECT

public:
    /// Forgets the earlier training, unless it throws InputError. It does not start.
    void prepare(const Scenario& scenario, const TrainingPlan& plan);
    /// Starts or goes on, after prepare().
    void start();
    void stop();
    /// Stops, and forgets the training.
    void clear();

    bool isBusy() const { return job_.isBusy(); }
    const TrainingResult& result() const { return result_; }
    /// The policy file of result().
    const std::string& file() const { return file_; }

Q_SIGNALS:
    /// The result, or whether it is busy.
    void changed();
    /// Plain text.
    void failed(const QString& cause);

private:
    std::unique_ptr<Trainer> trainer_;
    TrainingResult result_;
    std::string file_;
    Job job_;
};

Chart learningCurve(const TrainingResult& result);

}  // namespace shoal::ui
