#include "ui/features/oxygen/oxygen.h"

#include <QAction>

#include "core/measures/distribution.h"
#include "ui/charts/run/chart_panel.h"
#include "ui/charts/run/traces.h"
#include "ui/document/document.h"
#include "ui/host/feature.h"
#include "ui/widgets/clock_text.h"

namespace shoal::ui {
namespace {

/// A live chart reads no more than these, so that its cost does not grow with the run.
constexpr std::size_t kLatestBreaths = 20'000;

Distribution intervalsIn(const Branch& branch, const ChartRequest& request) {
    const Table<BreathRecord>& breaths = branch.records.breaths;
    const std::size_t first = request.paper ? 0 : breaths.size() - std::min(breaths.size(), kLatestBreaths);
    std::vector<float> intervals;
    breaths.forBlocks(first, breaths.size(), [&](std::span<const BreathRecord> rows) {
        for (const BreathRecord& breath : rows) {
            if (breath.species == request.species) intervals.push_back(breath.interval);
        }
    });
    return Distribution(std::move(intervals));
}

Chart intervalChart(const RunData& run, const ChartRequest& request) {
    Chart chart{.x = amountAxis(QObject::tr("Time between breaths (s)"), false, false),
                .y = amountAxis(QObject::tr("Intervals (%)"), false, false),
                .emptyText = QObject::tr("No animal has taken two breaths yet.")};
    std::vector<Distribution> branches;
    double longest = 0;
    for (const BranchId id : run.charted) {
        const Distribution& intervals = branches.emplace_back(intervalsIn(run.branch(id), request));
        if (!intervals.empty()) longest = std::max<double>(longest, intervals.sorted().back());
    }
    const double width = binWidth(std::max(longest, 200.0));
    for (std::size_t index = 0; index < branches.size(); ++index) {
        const Distribution& intervals = branches[index];
        if (intervals.empty()) continue;
        ChartSeries series{.name = run.speciesName(request.species),
                           .kind = SeriesKind::Steps,
                           .color = run.speciesColor(request.species)};
        for (int bin = 0; bin * width <= longest + width; ++bin) {
            const auto count = static_cast<double>(intervals.count(bin * width, (bin + 1) * width));
            series.points.emplace_back(bin * width, 100 * count / static_cast<double>(intervals.size()));
        }
        if (index == 0) {
            series.reading = QObject::tr("(%1 intervals, median %2 s)")
                                 .arg(intervals.size())
                                 .arg(intervals.quantile(0.5), 0, 'f', 1);
        }
        addForBranch(chart, std::move(series), run, run.charted[index], request.paper);
    }
    addBranchKeys(chart, run, request.paper);
    return chart;
}

std::vector<ChartSubject> speciesThatTakeBreaths(const RunData& run) {
    return speciesSubjects(run, [](const Species& each) { return takesBreaths(each.oxygen); });
}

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

ChartType intervalChartType() {
    return {.name = "breaths",
            .fileName = "breath-intervals",
            .title = QObject::tr("Breath intervals"),
            .label = QObject::tr("Intervals"),
            .rare = true,
            .applies = [](const RunData& run) { return !speciesThatTakeBreaths(run).empty(); },
            .subjects = speciesThatTakeBreaths,
            .draw = intervalChart,
            .write = rowsOf(&Records::breaths)};
}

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
