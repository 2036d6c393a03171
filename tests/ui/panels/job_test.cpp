#include "ui/jobs/job.h"

#include "core/base/error.h"
#include "tests/support/test.h"

using namespace shoal;
using namespace shoal::ui;

class JobTest : public QObject {
    Q_OBJECT

    static void untilCanceled(const Progress& progress) {
        for (;; QThread::msleep(1)) progress(0.25);
    }

private Q_SLOTS:
    void resultsArriveBeforeTheFailure() {
        QStringList heard;
        Job job;
        const auto work = [&](const Progress&) {
            job.post([&] { heard << "result"; });
            throw InputError("broken");
        };
        job.start(work, [&](const QString& failure) { heard << failure; });
        QTRY_VERIFY(!job.isBusy());
        QCOMPARE(heard, QStringList({"result", "broken"}));
        QVERIFY_THROWS_EXCEPTION(InputError, job.rethrow());
    }

    void aCancelIsNoFailure() {
        QStringList heard;
        Job job;
        job.start(untilCanceled, [&](const QString& failure) { heard << failure; });
        QTRY_COMPARE(job.share(), 0.25);
        job.cancel();
        job.wait();
        QCoreApplication::processEvents();
        QCOMPARE(heard, QStringList{""});
    }

    void abandonedWorkIsNeverHeardOf() {
        QStringList heard;
        Job job;
        const auto old = [&](const Progress&) { job.post([&] { heard << "old result"; }); };
        job.start(old, [&](const QString&) { heard << "old end"; });
        job.start(untilCanceled, [&](const QString&) { heard << "new end"; });
        QTRY_COMPARE(job.share(), 0.25);
        QVERIFY(job.isBusy());
        job.abandon();
        QCoreApplication::processEvents();
        QCOMPARE(heard, QStringList());
    }
};

SHOAL_TEST(JobTest)
#include "job_test.moc"
