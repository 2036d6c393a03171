// Usage: chart-benchmark [HOURS]...
// Runs the reef with every chart open. At each age it times each chart's redraw against that of a run one
// minute old, in turns, and prints the memory in use.

#include <fmt/format.h>

#include <QApplication>
#include <QEventLoop>
#include <QFile>
#include <algorithm>
#include <ctime>

#include "core/scenario/scenario_file.h"
#include "tests/support/chart_panels.h"
#include "ui/document/document.h"
#include "ui/features/timeline/timeline.h"

namespace {

using namespace shoal;
using namespace shoal::ui;

constexpr std::size_t kHistoryBytes = std::size_t{32} << 20;
constexpr int kRounds = 9;

/// A reef run with all of its panels on show.
struct ChartedRun {
    Document document;
    OxygenPanel oxygen{document};
    PopulationsPanel populations{document};
    std::unique_ptr<ChartPanel> owned{makeHuntsPanel(document)};
    ChartPanel& hunts = *owned;
    SchoolsPanel schools{document};
    Timeline timeline{document};

    struct View {
        const char* name;
        ChartPanel* panel;  ///< null for the timeline
        int index;
    };
    const std::vector<View> views{
        {"oxygen, recent", &oxygen, 0}, {"oxygen, whole run", &oxygen, 1}, {"populations", &populations, 0},
        {"food", &populations, 1},      {"deaths", &populations, 2},       {"phase plot", &populations, 3},
        {"hunt totals", &hunts, 0},     {"hunts over time", &hunts, 1},    {"hunt list", &hunts, 3},
        {"schools", &schools, 1},       {"school states", &schools, 2},    {"school sizes", &schools, 0},
        {"food web", &hunts, 2},        {"timeline", nullptr, 0}};

    ChartedRun() {
        document.setHistoryBytes(kHistoryBytes);
        document.open(loadScenario("reef").scenario);
        document.settle();
        for (const View& view : views) {
            QWidget& widget = widgetOf(view);
            widget.resize(view.panel ? QSize(400, 240) : QSize(900, timeline.sizeHint().height()));
            widget.show();
        }
    }

    QWidget& widgetOf(const View& view) { return view.panel ? static_cast<QWidget&>(*view.panel) : timeline; }

    void runTo(double seconds) {
        const Tick tick = document.scenario().nearestTick(seconds);
        document.runTo(tick);
        while (document.tick() != tick) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        document.settle();
        const std::vector<Breather> alive = document.records().breathers(tick, tick);
        if (!alive.empty()) document.select(alive.front().id);
    }

    /// Processor time to build and paint one view, in milliseconds.
    double timeRedraw(std::size_t which) {
        const View& view = views[which];
        if (view.panel) view.panel->showView(view.index);
        const std::clock_t start = std::clock();
        Q_EMIT document.recordsChanged();
        widgetOf(view).grab();
        return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
};

/// 0 where the system has no /proc.
double residentMegabytes() {
    QFile status("/proc/self/status");
    if (!status.open(QIODevice::ReadOnly)) return 0;
    return QString(status.readAll()).section("VmRSS:", 1).section("kB", 0, 0).toDouble() / 1024;
}

void compare(ChartedRun& young, ChartedRun& old) {
    double youngTotal = 0;
    double oldTotal = 0;
    for (std::size_t which = 0; which < old.views.size(); ++which) {
        double first = HUGE_VAL;
        double second = HUGE_VAL;
        for (int round = 0; round < kRounds; ++round) {
            first = std::min(first, young.timeRedraw(which));
            second = std::min(second, old.timeRedraw(which));
        }
        fmt::print("  {:<20}{:>7.2f} ms against {:>6.2f} ms {:>6.2f}x\n", old.views[which].name, second,
                   first, second / first);
        youngTotal += first;
        oldTotal += second;
    }
    fmt::print("  {:<20}{:>7.2f} ms against {:>6.2f} ms {:>6.2f}x\n", "all", oldTotal, youngTotal,
               oldTotal / youngTotal);
}

}  // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    const QStringList typed = QApplication::arguments().mid(1);
    ChartedRun young;
    ChartedRun old;
    young.runTo(60);
    for (const QString& hours : typed.isEmpty() ? QStringList{"1", "5", "10"} : typed) {
        if (!(hours.toDouble() > 0)) throw std::invalid_argument("usage: chart-benchmark [HOURS]...");
        old.runTo(hours.toDouble() * 3600);
        fmt::print("After {} h ({} steps), against one minute:\n", hours.toStdString(), old.document.tick());
        compare(young, old);
        fmt::print("  {:.0f} MB resident, of which {} MB are history\n", residentMegabytes(),
                   old.document.state()->historyBytes >> 20);
        std::fflush(stdout);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
