#include "ui/features/hunts/hunts.h"

#include <QAction>
#include <cmath>

#include "ui/charts/run/traces.h"
#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/host/feature.h"
#include "ui/widgets/clock_text.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

bool hasHunters(const RunData& run) {
    return anySpecies(run, &Species::hunt);
}

std::vector<ChartSubject> hunterSubjects(const RunData& run) {
    return withAllSpecies(speciesSubjects(run, [](const Species& each) { return active(each.hunt); }));
}

QString noHuntsText(const RunData& run) {
    return hasHunters(run) ? QObject::tr("No hunt has ended yet.")
                           : QObject::tr("No species in this scenario hunts.");
}

Traces outcomeTraces(const ChartRequest& request) {
    Traces traces;
    for (int index = 0; index < std::ssize(kOutcomeNames); ++index) {
        const auto outcome = static_cast<HuntOutcome>(index);
        traces.push_back({.key = {Measure::Hunts, request.species, index},
                          .name = outcomeText(outcome),
                          .csvName = std::string(nameOf(outcome)),
                          .color = outcomeColor(outcome),
                          .runningTotal = true});
    }
    return traces;
}

Chart huntTotalsChart(const RunData& run, const ChartRequest& request) {
    Chart chart{.x = amountAxis(QObject::tr("Hunts (count)"), false, true),
                .y = {.label = request.paper ? QObject::tr("Outcome") : QString(), .reversed = true},
                .emptyText = noHuntsText(run)};
    const Traces traces = outcomeTraces(request);
    for (const Trace& trace : traces) chart.y.categories.append(trace.name);
    for (const BranchId id : run.charted) {
        const Branch& branch = run.branch(id);
        const double all = totalAt(branch.records.series({Measure::Hunts, request.species}), branch.end);
        for (int row = 0; all > 0 && row < std::ssize(traces); ++row) {
            const Trace& trace = traces[static_cast<std::size_t>(row)];
            const double total = totalAt(branch.records.series(trace.key), branch.end);
            ChartSeries bar{.kind = SeriesKind::Bars,
                            .color = trace.color,
                            .points = {QPointF(total, row)},
                            .note = QObject::tr("%1% of all hunts").arg(100 * total / all, 0, 'f', 1)};
            if (run.branches.size() > 1) {
                // Branches may differ in length, which totals depend on.
                bar.name = QObject::tr("%1 (to %2)")
                               .arg(toQt(branch.name), clockTickText(run.seconds(branch.end), 1));
                bar.note = bar.name + ": " + bar.note;
                bar.color = outcomeColor(static_cast<HuntOutcome>((id + 1) % std::ssize(kOutcomeNames)));
            }
            chart.series.push_back(std::move(bar));
        }
    }
    return chart;
}

void writeHuntTotals(const RunData& run, const ChartRequest& request, BranchCsv& out) {
    out.header().row("time_s", "hunter_species", "outcome", "total");
    for (const BranchId id : run.charted) {
        const Branch& branch = run.branch(id);
        for (const Trace& trace : outcomeTraces(request)) {
            out.row(branch).row(run.seconds(branch.end), speciesCell(run, request.species), trace.csvName,
                                std::llround(totalAt(branch.records.series(trace.key), branch.end)));
        }
    }
}

Chart huntsOverTimeChart(const RunData& run, const ChartRequest& request) {
    Chart chart = drawTraces(run, request, outcomeTraces(request));
    chart.y = amountAxis(QObject::tr("Hunts (total)"), false, true);
    chart.emptyText = noHuntsText(run);
    return chart;
}

void writeHuntsOverTime(const RunData& run, const ChartRequest& request, BranchCsv& out) {
    writeTraces(run, request, outcomeTraces(request), {"hunter_species", "outcome", "total"}, out);
}

ChartTypes huntChartTypes() {
    return {{.name = "hunts",
             .fileName = "hunt-outcomes",
             .title = QObject::tr("Hunts by outcome"),
             .label = QObject::tr("Totals"),
             .applies = hasHunters,
             .subjects = hunterSubjects,
             .draw = huntTotalsChart,
             .write = writeHuntTotals},
            {.name = "hunts-over-time",
             .title = QObject::tr("Hunts over time"),
             .label = QObject::tr("Over time"),
             .applies = hasHunters,
             .subjects = hunterSubjects,
             .draw = huntsOverTimeChart,
             .write = writeHuntsOverTime},
            foodWebChartType()};
}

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
