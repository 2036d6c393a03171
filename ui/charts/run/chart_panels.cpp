#include "ui/charts/run/chart_panels.h"

#include <QAction>
#include <QTableView>

#include "ui/charts/run/record_list_model.h"
#include "ui/document/document.h"
#include "ui/widgets/icons.h"

namespace shoal::ui {

OxygenPanel::OxygenPanel(Document& document, QWidget* parent)
    : ChartPanel(document, tr("Oxygen"), {"oxygen", "breaths"}, parent) {}

PopulationsPanel::PopulationsPanel(Document& document, QWidget* parent)
    : ChartPanel(document, tr("Populations"),
                 {"populations", "resources", "deaths", "phase-plot", "traits", "zones", "landings"},
                 parent) {}

HuntsPanel::HuntsPanel(Document& document, QWidget* parent)
    : ChartPanel(document, tr("Hunts"), {"hunts", "hunts-over-time", "food-web"}, parent) {
    auto* model = new HuntListModel;
    addList(
        {tr("List"), tr("Every finished hunt"), tr("Export Hunt List…"), "hunt-list", model, saveHuntList});
    connect(this, &ChartPanel::rowChosen, this, [&document, model](int row) {
        const HuntRecord hunt = model->huntAt(row);
        document.select(hunt.hunter);
        document.seek(hunt.start + 1);  // the first moment that shows the lock
    });

    auto* replay = new QAction(icon("replay"), tr("Replay This Hunt"), this);
    replay->setIconText(tr("Replay"));
    replay->setToolTip(tr("Replay this hunt in slow motion, following the hunter"));
    addListAction(replay);
    const auto offer = [this, replay] { replay->setEnabled(list()->selectionModel()->hasSelection()); };
    connect(list()->selectionModel(), &QItemSelectionModel::selectionChanged, this, offer);
    connect(model, &QAbstractItemModel::modelReset, this, offer);
    offer();
    connect(replay, &QAction::triggered, this, [this, &document, model] {
        document.replayHunt(model->huntAt(list()->selectionModel()->selectedRows().constFirst().row()));
    });
    connect(list(), &QTableView::doubleClicked, replay, &QAction::trigger);
}

SchoolsPanel::SchoolsPanel(Document& document, QWidget* parent)
    : ChartPanel(document, tr("Schools"), {"school-sizes", "schools", "school-states"}, parent) {}

DivesPanel::DivesPanel(Document& document, QWidget* parent)
    : ChartPanel(document, tr("Depth and Oxygen"), {"dives"}, parent) {
    auto* model = new DiveListModel;
    addList(
        {tr("List"), tr("Every finished dive"), tr("Export Dive List…"), "dive-list", model, saveDiveList});
    connect(&document, &Document::selectionChanged, this, &DivesPanel::restartList);
    connect(this, &ChartPanel::rowChosen, this,
            [&document, model](int row) { document.seek(model->diveAt(row).start); });
}

}  // namespace shoal::ui
