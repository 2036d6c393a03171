#include "ui/features/hunts/hunts.h"

#include <QAction>

#include "ui/document/document.h"
#include "ui/host/feature.h"
#include "ui/widgets/clock_text.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

/// Creatures sort by species, then id.
double creatureOrder(SpeciesIndex species, CreatureId id) {
    return species * 1e12 + static_cast<double>(id);
}

std::vector<RecordList<HuntRecord>::Column> huntColumns() {
    using Run = const RunData&;
    using Hunt = const HuntRecord&;
    return {{QObject::tr("Start"), QObject::tr("When the hunter locked on"),
             [](Run run, Hunt hunt) { return run.seconds(hunt.start); }, 0,
             [](Run run, Hunt hunt) { return clockText(run.seconds(hunt.start)); }},
            {QObject::tr("Hunter"), QObject::tr("Its species and id"),
             [](Run, Hunt hunt) { return creatureOrder(hunt.hunterSpecies, hunt.hunter); }, kWords,
             [](Run run, Hunt hunt) { return run.creatureName(hunt.hunterSpecies, hunt.hunter); }},
            {QObject::tr("Outcome"), QObject::tr("How the hunt ended"),
             [](Run, Hunt hunt) { return static_cast<double>(hunt.outcome); }, kWords,
             [](Run, Hunt hunt) { return outcomeText(hunt.outcome); },
             [](Hunt hunt) { return outcomeColor(hunt.outcome); }},
            {QObject::tr("Length (s)"), QObject::tr("How long the chase lasted"),
             [](Run run, Hunt hunt) { return run.seconds(hunt.tick - hunt.start); }, 1},
            {QObject::tr("Oxygen (%)"), QObject::tr("The hunter's oxygen at the end"),
             [](Run, Hunt hunt) { return 100.0 * hunt.oxygenEnd; }},
            {QObject::tr("Prey"), QObject::tr("Its species and id"),
             [](Run, Hunt hunt) { return creatureOrder(hunt.preySpecies, hunt.prey); }, kWords,
             [](Run run, Hunt hunt) { return run.creatureName(hunt.preySpecies, hunt.prey); }},
            {QObject::tr("School"), QObject::tr("The size of the prey's school at the start"),
             [](Run, Hunt hunt) -> double { return hunt.preySchoolSize; }}};
}

}  // namespace

ChartPanel* makeHuntsPanel(Document& document) {
    auto* panel = new ChartPanel(document, QObject::tr("Hunts"), huntChartTypes());
    auto* model = new RecordList<HuntRecord>(&Records::hunts, huntColumns());
    auto* list = new RecordListView(document, model,
                                    {.name = "hunt-list",
                                     .title = QObject::tr("Every finished hunt"),
                                     .label = QObject::tr("Hunt List"),
                                     .write = rowsOf(&Records::hunts)});
    panel->addList(list, QObject::tr("List"));
    QObject::connect(list, &QTableView::clicked, list, [&document, model](const QModelIndex& index) {
        const HuntRecord hunt = model->at(index.row());
        document.select(hunt.hunter);
        document.seek(hunt.start + 1);  // the first moment that shows the lock
    });

    const QItemSelectionModel* chosen = list->selectionModel();
    QAction* replay = makeCommand(
        list, "replayHunt", QObject::tr("Replay This Hunt"), "replay",
        [=, &document] { document.replayHunt(model->at(chosen->selectedRows().constFirst().row())); });
    replay->setIconText(QObject::tr("Replay"));
    panel->addListAction(
        explained(replay, QObject::tr("Replay this hunt in slow motion, following the hunter")));
    const auto offer = [=] { replay->setEnabled(chosen->hasSelection()); };
    QObject::connect(chosen, &QItemSelectionModel::selectionChanged, replay, offer);
    QObject::connect(model, &QAbstractItemModel::modelReset, replay, offer);
    offer();
    QObject::connect(list, &QTableView::doubleClicked, replay, &QAction::trigger);
    return panel;
}

Feature huntsFeature() {
    const auto add = [](const Host& host) {
        host.docks.add({makeHuntsPanel(host.document),
                        "hunts",
                        QObject::tr("Hunts"),
                        QObject::tr("How hunts end, and who eats whom"),
                        DockKind::Chart,
                        {Workspace::Explore, Workspace::Analyze},
                        Qt::Key_8});
    };
    return {add, huntChartTypes()};
}

}  // namespace shoal::ui
