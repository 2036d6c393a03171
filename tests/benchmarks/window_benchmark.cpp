// Usage: window-benchmark SCENARIO [SECONDS]. How long the window takes to notice input while a scenario runs
// as fast as it can, beside the same for the reef at its own pace.

#include <QApplication>
#include <QElapsedTimer>
#include <QTimer>
#include <cstdio>

#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/widgets/theme.h"
#include "ui/window/main_window.h"

namespace {

using namespace shoal;

/// The mean wait, in ms, of input that comes at a random moment, and the longest.
struct Waits {
    double mean = 0;
    double longest = 0;
};

void spin(double seconds) {
    QEventLoop loop;
    QTimer::singleShot(qRound(seconds * 1000), &loop, &QEventLoop::quit);
    loop.exec();
}

Waits measure(const QString& source, double speed, double seconds) {
    ui::Document document;
    ui::MainWindow window(document);
    window.resize(1366, 768);
    window.show();
    document.open(loadScenario(ui::pathFromQt(source)));
    document.settle();
    document.select(1);
    document.setSpeed(speed);
    document.play();
    spin(seconds / 2);  // the view finds its quality

    Waits waits;
    double total = 0;
    QElapsedTimer clock;
    QTimer probe;
    QObject::connect(&probe, &QTimer::timeout, [&] {
        const double gap = static_cast<double>(clock.nsecsElapsed()) * 1e-6;
        clock.restart();
        total += gap;
        waits.mean += gap * gap / 2;
        waits.longest = std::max(waits.longest, gap);
    });
    const Tick first = document.tick();
    clock.start();
    probe.start(1);
    spin(seconds);
    waits.mean /= total;
    std::printf("%9zu animals, %5.1f steps/s: input waits %6.1f ms on average, %6.1f ms at most\n",
                document.snapshot()->headCount(), static_cast<double>(document.tick() - first) * 1000 / total,
                waits.mean, waits.longest);
    return waits;
}

}  // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    if (arguments.size() < 2) throw std::runtime_error("usage: window-benchmark SCENARIO [SECONDS]");
    const double seconds = std::max(1.0, arguments.value(2, "8").toDouble());
    ui::applyTheme(ui::Theme::Light);
    const Waits baseline = measure("reef", 1, seconds);
    const Waits loaded = measure(arguments[1], kUnlimitedSpeed, seconds);
    std::printf("%.1f times the reef's wait\n", loaded.mean / baseline.mean);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "window-benchmark: %s\n", error.what());
    return 1;
}
