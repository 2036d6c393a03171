#pragma once

#include <QObject>
#include <thread>

#include "core/experiments/training/trainer.h"
#include "ui/charts/chart.h"

namespace shoal::ui {

/// Runs a Trainer in the background, and hands each generation's result to the UI thread.
class TrainingJob : public QObject {
    Q_OBJECT

public:
    explicit TrainingJob(QObject* parent = nullptr);

    /// Forgets the earlier training, unless it throws InputError. It does not start.
    void prepare(const Scenario& scenario, const TrainingPlan& plan);
    /// Starts or goes on, after prepare().
    void start();
    void stop();
    /// Stops, and forgets the training.
    void clear();

    bool isBusy() const { return worker_.joinable(); }
    const TrainingResult& result() const { return result_; }
    /// The policy file of result().
    const std::string& file() const { return file_; }

Q_SIGNALS:
    /// The result, or whether it is busy.
    void changed();
    /// Plain text.
    void failed(const QString& cause);

private:
    void train(const std::stop_token& stop);

    std::unique_ptr<Trainer> trainer_;
    TrainingResult result_;
    std::string file_;
    std::jthread worker_;  ///< last, so that it is joined before the rest is destroyed
};

Chart learningCurve(const TrainingResult& result);

}  // namespace shoal::ui
