#include "ui/jobs/long_task.h"

#include <QEventLoop>
#include <QLabel>
#include <QProgressDialog>
#include <QTimer>

namespace shoal::ui {

bool runLongTask(QWidget* parent, const QString& label, const Job::Work& work) {
    constexpr int kSteps = 1000;
    QEventLoop loop;
    Job job;
    job.start(work, [&](const QString&) { loop.quit(); });
    if (!job.wait(200)) {
        QProgressDialog dialog(label, QObject::tr("Cancel"), 0, 0, parent);
        dialog.findChild<QLabel*>()->setTextFormat(Qt::PlainText);
        dialog.setWindowModality(Qt::ApplicationModal);
        dialog.setAutoReset(false);
        QObject::connect(&dialog, &QProgressDialog::canceled, &job, &Job::cancel);
        // Until the dialog is the active window, Escape only hides it, and the work would go on unseen.
        QObject::connect(&dialog, &QDialog::rejected, &job, &Job::cancel);
        dialog.show();
        QTimer poll;
        QObject::connect(&poll, &QTimer::timeout, [&] {
            if (job.wasCanceled())
                return dialog.show();  // it keeps input from the window until the work has stopped
            if (job.share() == 0) return;
            dialog.setMaximum(kSteps);
            dialog.setValue(static_cast<int>(job.share() * kSteps));
        });
        poll.start(40);
        loop.exec();
        job.wait();  // quitting the program ends every loop
    }
    try {
        job.rethrow();
    } catch (const Canceled&) {
        return false;
    }
    return true;
}

}  // namespace shoal::ui
