#include "ui/jobs/job.h"

#include <QCoreApplication>
#include <QtConcurrentRun>

namespace shoal::ui {

constexpr int kJobSteps = 10'000;

Job::Job() {
    connect(&watcher_, &QFutureWatcherBase::finished, this, &Job::finish);
}

void Job::start(Work work, Done done) {
    abandon();
    stop_ = {};
    done_ = std::move(done);
    busy_ = true;
    watcher_.setFuture(QtConcurrent::run(&thread_, [work = std::move(work),
                                                    stop = stop_.get_token()](QPromise<void>& promise) {
        promise.setProgressRange(0, kJobSteps);
        try {
            work(
                {stop, [&](double share) { promise.setProgressValue(static_cast<int>(share * kJobSteps)); }});
        } catch (...) {
            promise.setException(std::current_exception());  // as it is: Qt would wrap it in one of its own
        }
    }));
}

void Job::post(std::function<void()> deliver) {
    QMetaObject::invokeMethod(this, std::move(deliver), Qt::QueuedConnection);
}

void Job::abandon() {
    cancel();
    thread_.waitForDone();
    QCoreApplication::removePostedEvents(this, QEvent::MetaCall);
    busy_ = false;
}

bool Job::wait(int milliseconds) {
    if (!thread_.waitForDone(milliseconds)) return false;
    QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    finish();
    return true;
}

double Job::share() const {
    return static_cast<double>(watcher_.future().progressValue()) / kJobSteps;
}

void Job::finish() {
    if (!std::exchange(busy_, false) || !done_) return;
    QString failure;
    try {
        rethrow();
    } catch (const std::exception& error) {
        if (dynamic_cast<const Canceled*>(&error) == nullptr) failure = QString::fromUtf8(error.what());
    }
    std::exchange(done_, {})(failure);
}

}  // namespace shoal::ui
