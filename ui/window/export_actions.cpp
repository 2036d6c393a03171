#include "ui/window/export_actions.h"

#include <QAction>

#include "ui/charts/export/run_export.h"
#include "ui/document/document.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/saved_notice.h"
#include "ui/widgets/widgets.h"
#include "ui/window/features.h"

namespace shoal::ui {

SnapshotSource filmSource(Document& document) {
    struct Copy {
        std::future<History> history;
        std::optional<Run> run;
    };
    auto copy = std::make_shared<Copy>();
    copy->history = document.capture();
    return [copy, focus = document.selection()](double seconds) {
        if (!copy->run) copy->run.emplace(copy->history.get());
        Run& run = *copy->run;
        constexpr double kRoundingSlack = 1e-6;
        const auto tick =
            static_cast<Tick>(std::ceil(seconds * run.scenario().world.steps_per_second - kRoundingSlack));
        if (tick < run.tick() || tick > run.tick() + run.scenario().nearestTick(1))
            run.seek(run.branch(), tick);
        while (run.tick() < tick) run.step();
        return std::make_shared<const Snapshot>(run.simulation().snapshot(focus));
    };
}

QList<QAction*> exportActions(QWidget* window, Document& document, SceneView& view) {
    QList<QAction*> actions;
    const auto add = [&](QAction* action, const std::function<void()>& work) {
        QObject::connect(action, &QAction::triggered, window, [&document, work] {
            if (!document.hasRun()) return;
            // What is exported is what was on show when the user asked.
            const bool playing = document.state()->playing;
            document.pause();
            work();
            if (playing) document.play();
        });
        actions.append(action);
    };
    add(explained(makeAction(window, "exportEverything", QObject::tr("Export &Everything…"), "export",
                             Qt::CTRL | Qt::Key_E),
                  QObject::tr("Export the result files and the charts")),
        [window, &document] { askAndExportEverything(window, document, chartTypes()); });
    add(makeAction(window, "exportReport", QObject::tr("Export Report as &HTML…"), "chart"),
        [window, &document, &view] {
            askAndExportReport(window, document, chartTypes(), [&view] {
                return view.renderStill({1280, 720});
            });
        });
    add(makeAction(window, "exportPicture", QObject::tr("Export &Picture…"), "camera"),
        [window, &view] { announceSaved(window, exportStill(view, window)); });
    add(makeAction(window, "exportVideo", QObject::tr("Export &Video…"), "video"), [window, &document,
                                                                                    &view] {
        constexpr double kSuggestedSeconds = 10;
        const double now = document.snapshot()->time();
        announceSaved(window, exportVideo(view, filmSource(document), now, now + kSuggestedSeconds, window));
    });
    return actions;
}

}  // namespace shoal::ui
