#include "ui/features/oxygen/oxygen.h"

#include <QAction>

#include "ui/charts/run/chart_panel.h"
#include "ui/document/document.h"
#include "ui/host/feature.h"
#include "ui/widgets/clock_text.h"

namespace shoal::ui {
namespace {

ChartType diveListType() {
    return {.name = "dive-list",
            .title = QObject::tr("The finished dives of the selected animal"),
            .label = QObject::tr("Dive List"),
            .applies = [](const RunData& run) { return run.breather(run.selection).has_value(); },
            .write = rowsOf(&Records::dives, &DiveRecord::id)};
}

std::vector<RecordList<DiveRecord>::Column> diveColumns() {
    using Run = const RunData&;
    using Dive = const DiveRecord&;
    return {{QObject::tr("Start"), QObject::tr("When it left the surface"),
             [](Run run, Dive dive) { return run.seconds(dive.start); }, 0,
             [](Run run, Dive dive) { return clockText(run.seconds(dive.start)); }},
            {QObject::tr("Length\n(s)"), QObject::tr("How long it stayed down"),
             [](Run run, Dive dive) { return run.seconds(dive.tick - dive.start); }, 1},
            {QObject::tr("Depth\n(m)"), QObject::tr("Its greatest depth"),
             [](Run, Dive dive) -> double { return dive.maxDepth; }, 1},
            {QObject::tr("O₂\n(%)"), QObject::tr("Its lowest oxygen"),
             [](Run, Dive dive) { return 100.0 * dive.minOxygen; }},
            {QObject::tr("Chases"), QObject::tr("Hunts during the dive"),
             [](Run, Dive dive) -> double { return dive.hunts; }},
            {QObject::tr("Catches"), QObject::tr("Hunts that ended in a catch"),
             [](Run, Dive dive) -> double { return dive.catches; }}};
}

void addOxygen(const Host& host) {
    const QString title = QObject::tr("Oxygen");
    host.docks.add({new ChartPanel(host.document, title, {oxygenChartType(), intervalChartType()}),
                    "oxygen",
                    title,
                    QObject::tr("The breathers' oxygen and depth over time"),
                    DockKind::Chart,
                    {Workspace::Explore, Workspace::Analyze},
                    Qt::Key_6});
    RecordListView* dives = makeDiveList(host.document);
    QAction* save = dives->actions().constFirst();
    save->setIconText(QObject::tr("Export"));
    host.docks.add({dives,
                    "dives",
                    QObject::tr("Dives"),
                    QObject::tr("The selected animal's dives"),
                    DockKind::Chart,
                    {Workspace::Analyze},
                    Qt::Key_unknown,
                    save});
}

}  // namespace

RecordListView* makeDiveList(Document& document) {
    auto* model = new RecordList<DiveRecord>(&Records::dives, diveColumns(), &DiveRecord::id);
    auto* list = new RecordListView(document, model, diveListType());
    QObject::connect(list, &QTableView::clicked, list, [&document, model](const QModelIndex& index) {
        document.seek(model->at(index.row()).start);
    });
    return list;
}

Feature oxygenFeature() {
    return {addOxygen, {oxygenChartType(), intervalChartType(), diveListType()}};
}

}  // namespace shoal::ui
