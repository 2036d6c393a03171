#include "ui/document/document.h"
#include "ui/features/timeline/entry_dialogs.h"
#include "ui/features/timeline/interventions_panel.h"
#include "ui/host/feature.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

void addInterventions(const Host& host) {
    auto* panel = new InterventionsPanel(host.document);
    host.docks.add({panel,
                    "interventions",
                    QObject::tr("Intervene"),
                    QObject::tr("Add or remove animals, food and kelp"),
                    DockKind::Tool,
                    {Workspace::Build},
                    Qt::Key_3});
    SceneView* view = &host.view;
    QObject::connect(panel, &InterventionsPanel::pinned, panel,
                     [show = host.showPanel] { show("frontPage"); });
    QObject::connect(panel, &InterventionsPanel::pickingSpot, view, [view](bool picking) {
        view->setPickingSpot(picking);
        if (picking) view->setFocus();
    });
    QObject::connect(view, &SceneView::spotClicked, panel, &InterventionsPanel::applyAt);
    QObject::connect(view, &SceneView::spotPickingCanceled, panel, &InterventionsPanel::cancelPicking);

    const auto command = [&](const char* name, const QString& text, auto ask, const QKeySequence& keys = {}) {
        const auto work = [ask, window = &host.window, &document = host.document] {
            constexpr double kSoon = 10;
            if (document.hasRun())
                ask(window, document.draft(),
                    std::ceil(document.scenario().seconds(document.state()->current().end)) + kSoon);
        };
        return makeCommand(&host.window, name, text, {}, work, keys);
    };
    host.commands.add(
        Menu::Edit,
        {command("scheduleEvent", QObject::tr("Schedule an &Event…"), askAndAddEvent, Qt::CTRL | Qt::Key_I),
         command("editSchedule", QObject::tr("&Scheduled Events…"), editSchedule),
         command("editPlacements", QObject::tr("P&laced Creatures…"),
                 [](QWidget* parent, ScenarioDraft& draft, double) { editPlacements(parent, draft); }),
         command("editZones", QObject::tr("&Zones…"),
                 [](QWidget* parent, ScenarioDraft& draft, double) { editZones(parent, draft); })});
}

}  // namespace

Feature timelineFeature() {
    return {addInterventions};
}

}  // namespace shoal::ui
