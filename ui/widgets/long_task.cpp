#include "ui/widgets/long_task.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QLabel>
#include <QProgressDialog>
#include <QTimer>
#include <atomic>
#include <future>

namespace shoal::ui {

bool runLongTask(QWidget* parent, const QString& label, const std::function<void(const Progress&)>& work) {
    using namespace std::chrono_literals;
    constexpr int kSteps = 1000;
    std::atomic<double> share = 0;
    std::atomic<bool> canceled = false;
    std::atomic<bool> stopped = false;
    auto result = std::async(std::launch::async, [&] {
        work([&](double done) {
            share = done;
            stopped = canceled.load();
            return !stopped;
        });
    });

    if (result.wait_for(200ms) != std::future_status::ready) {
        QProgressDialog dialog(label, QCoreApplication::translate("LongTask", "Cancel"), 0, 0, parent);
        dialog.findChild<QLabel*>()->setTextFormat(Qt::PlainText);
        dialog.setWindowModality(Qt::ApplicationModal);
        dialog.setAutoReset(false);
        QObject::connect(&dialog, &QProgressDialog::canceled, [&] { canceled = true; });
        // Until the dialog is the active window, Escape only hides it, and the work would go on unseen.
        QObject::connect(&dialog, &QDialog::rejected, [&] { canceled = true; });
        dialog.show();

        QEventLoop loop;
        QTimer poll;
        QObject::connect(&poll, &QTimer::timeout, [&] {
            if (result.wait_for(0s) == std::future_status::ready) {
                loop.quit();
            } else if (canceled) {
                dialog.show();  // it keeps input from the window until the work has stopped
            } else if (share > 0) {
                dialog.setMaximum(kSteps);
                dialog.setValue(static_cast<int>(share * kSteps));
            }
        });
        poll.start(40ms);
        loop.exec();
    }

    try {
        result.get();
    } catch (const std::exception&) {
        if (!stopped) throw;
    }
    return !stopped;
}

}  // namespace shoal::ui
