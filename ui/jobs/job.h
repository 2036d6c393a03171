#pragma once

#include <QFutureWatcher>
#include <QThreadPool>

#include "core/base/progress.h"

namespace shoal::ui {

/// One piece of work at a time, off the UI thread. Its end waits for the work, so declare it after whatever
/// the work uses.
class Job : public QObject {
public:
    using Work = std::function<void(const Progress&)>;
    /// Gets the cause in plain text, or nothing when the work succeeded or was canceled.
    using Done = std::function<void(const QString& failure)>;

    Job();
    ~Job() override { abandon(); }

    /// Abandons any earlier work. `done` is called on the UI thread.
    void start(Work work, Done done = {});
    /// For the work: hands a result to the UI thread, ahead of `done`.
    void post(std::function<void()> deliver);
    /// Asks the work to stop, and returns at once.
    void cancel() { stop_.request_stop(); }
    /// Cancels and waits, and delivers nothing more.
    void abandon();
    /// Blocks until the work has ended and all is delivered. False when the time ran out first.
    bool wait(int milliseconds = -1);
    /// Throws what the ended work threw, Canceled included.
    void rethrow() { watcher_.future().waitForFinished(); }

    bool isBusy() const { return busy_; }
    bool wasCanceled() const { return stop_.stop_requested(); }
    /// The most that the work has reported, from 0 to 1.
    double share() const;

private:
    void finish();

    QThreadPool thread_;  ///< its own, so that a long job keeps no other waiting
    QFutureWatcher<void> watcher_;
    std::stop_source stop_;
    Done done_;
    bool busy_ = false;
};

}  // namespace shoal::ui
