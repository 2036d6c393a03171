#include "ui/features/compare/compare_panel.h"

#include <QComboBox>
#include <QFileDialog>
#include <QToolButton>
#include <map>

#include "core/experiments/fit/simulated_tracks.h"
#include "core/experiments/fit/watching.h"
#include "core/scenario/validation/validation.h"
#include "core/tracks/depth_log.h"
#include "ui/charts/chart_widget.h"
#include "ui/charts/export/chart_export.h"
#include "ui/document/document.h"
#include "ui/document/run_data.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/host/feature.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

constexpr double kComparedDiveSeconds = 3600;
constexpr std::size_t kMostDivesDrawn = 5000;

ChartSeries diveCloud(const QString& name, const QColor& color, const std::vector<QPointF>& dives) {
    ChartSeries series{.name = name, .kind = SeriesKind::Scatter, .color = color};
    const std::size_t stride = (dives.size() + kMostDivesDrawn - 1) / kMostDivesDrawn;
    for (std::size_t index = 0; index < dives.size(); index += stride) series.points.push_back(dives[index]);
    QPointF mean;
    for (const QPointF dive : dives) mean += dive / static_cast<double>(dives.size());
    series.reading = dives.empty() ? QObject::tr("no dives")
                                   : QObject::tr("%1 dives, mean %2 s and %3 m")
                                         .arg(dives.size())
                                         .arg(mean.x(), 0, 'f', 0)
                                         .arg(mean.y(), 0, 'f', 1);
    return series;
}

/// Each dive by its duration and depth: the diver's, and those of each species in the run's last hour that
/// pass the same threshold. `run` may be null.
Chart diveComparison(const Diver& diver, const RunData* run) {
    Chart chart{.title = QObject::tr("Dives deeper than %1 m").arg(diver.rule.threshold),
                .x = {QObject::tr("Duration (s)"), 0},
                .y = {.label = QObject::tr("Greatest depth (m)"), .min = 0, .reversed = true},
                .emptyText = QObject::tr("No dive is deeper than %1 m.").arg(diver.rule.threshold)};
    std::vector<QPointF> real;
    real.reserve(diver.log.dives.size());
    for (const LoggedDive& dive : diver.log.dives) real.emplace_back(dive.end - dive.start, dive.maxDepth);
    chart.series.push_back(diveCloud(diver.name, kNeutralColor, real));
    chart.series.back().marker = Marker::Diamond;
    if (run == nullptr) return chart;

    std::map<SpeciesIndex, std::vector<QPointF>> simulated;
    const Tick end = run->shown().end;
    run->shown().records.dives.forEach(
        [&](const DiveRecord& dive) {
            if (dive.maxDepth > diver.rule.threshold)
                simulated[dive.species].emplace_back(run->seconds(dive.tick - dive.start), dive.maxDepth);
        },
        std::max<Tick>(0, end - run->scenario().nearestTick(kComparedDiveSeconds)), end);
    for (const auto& [species, dives] : simulated)
        chart.series.push_back(diveCloud(run->speciesName(species), run->speciesColor(species), dives));
    return chart;
}

/// Enough for smooth curves, and a few seconds' work.
constexpr double kComparedPositions = 300'000;
/// So that dragging a slider starts one run and not many.
constexpr int kComparePauseMs = 150;

/// The views after those of kCompared.
constexpr int kDistancesView = kCompared.size();
constexpr int kDivesView = kDistancesView + 1;

QString distanceText(double distance) {
    return std::isnan(distance) ? "–" : QString::number(distance, 'f', 2);
}

}  // namespace

ComparePanel::ComparePanel(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      open_(makeAction(this, "openTracks", tr("Open Tracks or Dives…"), "open")),
      watch_(makeAction(this, "watchOther", tr("Watch the Model"), "fish")),
      fit_(explained(makeAction(this, "fit", tr("Fit to the Tracks…"), "target"),
                     tr("Search for the parameters that match the real animals best"))),
      quantity_(named(new QComboBox, "comparedQuantity", tr("Compared measure"), tr("What to compare"))),
      caption_(named(wrappedLabel(), "compareCaption", tr("Distance"))),
      chart_(named(new ChartWidget, "compareChart", tr("Real and simulated animals"))) {
    quantity_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    quantity_->setMinimumContentsLength(8);
    caption_->setToolTip(plainToolTip(tr(
        "A distance is how far the model's values must move, on average, to match the real ones, in "
        "their standard deviations. That between the recording's halves is about the least to hope for.")));
    fit_->setIconText(tr("Fit…"));
    const auto fileName = [this] {
        return "compare-" + toQt(view() < kDistancesView ? kCompared.at(view()).name
                                 : view() == kDivesView  ? "dives"
                                                         : "distances");
    };
    addAction(makeCommand(this, "exportCompareChart", tr("Export Compare Chart…"), {},
                          [=, this] { askAndExportFigure(this, chart_->zoomedChart(), fileName()); }));
    addAction(makeCommand(this, "exportCompareData", tr("Export Compare Data as CSV…"), {},
                          [=, this] { askAndExportPoints(this, chart_->chart(), fileName()); }));

    QLayout* bar = inRow({{quantity_, 1},
                          actionButton(watch_, Qt::ToolButtonTextOnly),
                          actionButton(fit_, Qt::ToolButtonTextOnly),
                          actionButton(open_),
                          exportButton(tr("Export"), actions())});
    layOut(this, {6, 4, 6, 0}, inColumn({bar, caption_, {chart_, 1}}, 2));

    connect(open_, &QAction::triggered, this, [this] {
        const QString path =
            QFileDialog::getOpenFileName(this, tr("Open Tracks or Dives"), {},
                                         tr("Tracks and depth logs (*.csv *.tsv *.txt *.npy *.npz)"));
        if (!path.isEmpty()) Q_EMIT openRequested(path);
    });
    connect(watch_, &QAction::triggered, this, &ComparePanel::watchTheOther);
    connect(fit_, &QAction::triggered, this, [this] {
        document_.pause();
        QString fitted;
        attempt(this, tr("This scenario cannot be fitted."), [&] {
            validate(model());
            fitted = askAndFit(this, model(), *recording_);
        });
        if (!fitted.isEmpty()) Q_EMIT openRequested(fitted);
    });
    connect(quantity_, &QComboBox::currentIndexChanged, this, [this] {
        chart_->resetZoom();
        refresh();
    });
    pause_.setSingleShot(true);
    pause_.setInterval(kComparePauseMs);
    connect(&pause_, &QTimer::timeout, this, &ComparePanel::simulate);
    connect(&document.draft(), &ScenarioDraft::changed, this, &ComparePanel::followDocument);
    connect(&document, &Document::recordsChanged, this, [this] {
        if (view() == kDivesView && isVisible()) refresh();
    });
    refresh();
}

bool ComparePanel::openDives(const QString& path) {
    std::optional<Diver> diver = askAndReadDives(window(), path);
    if (!diver) return false;
    diver_ = std::move(diver);
    offerViews(kDivesView);
    return true;
}

int ComparePanel::view() const {
    return quantity_->currentData().toInt();
}

void ComparePanel::offerViews(int chosen) {
    const QSignalBlocker quiet(quantity_);
    quantity_->clear();
    if (recording_) {
        for (const TrackQuantity& each : kCompared) quantity_->addItem(toQt(each.label), quantity_->count());
        quantity_->addItem(tr("All distances"), kDistancesView);
    }
    if (diver_) quantity_->addItem(tr("Dives"), kDivesView);
    quantity_->setCurrentIndex(quantity_->findData(chosen));
    chart_->resetZoom();
    refresh();
}

Scenario ComparePanel::model() const {
    Scenario scenario = document_.draft().scenario();
    if (!scenario.recording) return scenario;
    scenario.recording = nullptr;
    scenario.name = tr("Model of %1").arg(toQt(recording_->name)).toStdString();
    scenario.description.clear();
    scenario.front.about = tr("**Simulated animals, in the tank of the real ones.**\n\nChange them, and see "
                              "in **Compare** whether they come nearer.")
                               .toStdString();
    return scenario;
}

void ComparePanel::followDocument() {
    const auto& shown = document_.draft().scenario().recording;
    if (shown && shown != recording_) {
        recording_ = shown;
        comparison_ = {.real = shown->distributions, .floors = shown->floors};
        comparison_.distances.fill(NAN);
        compared_ = {};
        offerViews(kSpeed);
    }
    if (recording_ && model() != compared_) {
        compared_ = model();
        stale_ = true;
        job_.cancel();
        pause_.start();
    }
    refresh();
}

void ComparePanel::showEvent(QShowEvent* event) {
    if (stale_) pause_.start();
    if (view() == kDivesView) refresh();
    QWidget::showEvent(event);
}

void ComparePanel::simulate() {
    if (!stale_ || !isVisible()) return;
    stale_ = false;
    const auto film = [this, scenario = compared_, recording = recording_](const Progress& progress) {
        validate(scenario);
        const Tracks& real = recording->tracks;
        const double animals = std::max(1, scenario.species[speciesLike(scenario, real)].count);
        const double seconds = std::min({std::max(real.duration(), 60.0),
                                         std::max(16.0, kComparedPositions / animals) / real.rate, 3600.0});
        simulated_ = measureTracks(filmRun(scenario, real, seconds, progress), progress).distributions;
    };
    job_.start(film, [this](const QString& failure) {
        if (job_.wasCanceled()) return;
        failure_ = failure;
        comparison_.simulated = failure.isEmpty() ? simulated_ : Distributions();
        comparison_.distances = distancesBetween(comparison_.real, comparison_.simulated);
        refresh();
    });
}

void ComparePanel::watchTheOther() {
    attempt(this, tr("The scenario cannot run as it is."), [&] {
        if (!document_.draft().scenario().recording)
            return document_.requestOpen(scenarioShowing(recording_));
        validate(model());
        document_.requestOpen(model());
    });
}

Chart ComparePanel::overview() const {
    Chart chart{.title = tr("Distances from %1").arg(toQt(recording_->name)),
                .x = {tr("Distance (standard deviations)"), 0}};
    chart.series = {{tr("Between its halves"), SeriesKind::Bars, paletteColor(0)},
                    {tr("To the model"), SeriesKind::Bars, paletteColor(1)}};
    for (std::size_t each = 0; each < kCompared.size(); ++each) {
        chart.y.categories << toQt(kCompared[each].label);
        for (const int index : {0, 1}) {
            const double distance = (index == 0 ? comparison_.floors : comparison_.distances)[each];
            if (!std::isnan(distance)) chart.series[index].points.emplace_back(distance, each);
        }
    }
    return chart;
}

Chart ComparePanel::curves(std::size_t quantity) const {
    const auto& [name, label, unit] = kCompared.at(quantity);
    Chart chart{.title = tr("%1: distance %2, between halves %3")
                             .arg(toQt(label), distanceText(comparison_.distances.at(quantity)),
                                  distanceText(comparison_.floors.at(quantity))),
                .x = {unit.empty() ? toQt(label) : QString("%1 (%2)").arg(toQt(label), toQt(unit)), 0},
                .y = {tr("Density"), 0},
                .emptyText = tr("These tracks have no such measure.")};
    const DensityPair pair = densitiesOf(comparison_, quantity);
    if (pair.real.empty()) return chart;
    chart.series = {{tr("Real"), SeriesKind::Line, paletteColor(0)},
                    {tr("Simulated"), SeriesKind::Line, paletteColor(1)}};
    for (std::size_t bin = 0; bin < pair.real.size(); ++bin) {
        const double middle = (static_cast<double>(bin) + 0.5) * pair.width;
        chart.series[0].points.emplace_back(middle, pair.real[bin]);
        chart.series[1].points.emplace_back(middle, pair.simulated[bin]);
    }
    return chart;
}

void ComparePanel::refresh() {
    const bool any = quantity_->count() > 0;
    for (QAction* action : actions()) action->setEnabled(any);
    for (QAction* action : {watch_, fit_}) action->setEnabled(recording_ != nullptr);
    quantity_->setEnabled(any);
    caption_->setVisible(any && view() != kDivesView);
    const bool real = document_.draft().scenario().recording != nullptr;
    watch_->setText(real ? tr("Watch the Model") : tr("Watch the Real Animals"));
    watch_->setIconText(real ? tr("Watch Model") : tr("Watch Real"));
    watch_->setToolTip(real ? tr("Show simulated animals in the view")
                            : tr("Show the real animals in the view"));
    if (!any)
        return chart_->setChart({.emptyText = tr("Open or drop real animals' tracks, or a depth log.")});
    if (diver_ && view() == kDivesView) {
        const RunData run = document_.hasRun() ? RunData::of(document_) : RunData();
        return chart_->setChart(diveComparison(*diver_, run.snapshot ? &run : nullptr));
    }

    const auto index = static_cast<std::size_t>(view());
    const bool one = index < kCompared.size();
    const auto reading = [&](const Distances& all) {
        return distanceText(one ? all.at(index) : meanDistance(all));
    };
    caption_->setText(!isCurrent() ? tr("Simulating…")
                      : !failure_.isEmpty()
                          ? failure_
                          : (one ? tr("Distance %1; the recording's halves are %2 apart")
                                 : tr("Mean distance %1; the halves are %2 apart"))
                                .arg(reading(comparison_.distances), reading(comparison_.floors)));
    chart_->setChart(one ? curves(index) : overview());
}

Feature compareFeature() {
    return {[](const Host& host) {
        auto* panel = new ComparePanel(host.document);
        host.docks.add({panel,
                        "compare",
                        QObject::tr("Compare"),
                        QObject::tr("The model beside real animals' tracks"),
                        DockKind::Chart,
                        {Workspace::Analyze}});
        host.commands.add(Menu::File, panel->commands());
    }};
}

}  // namespace shoal::ui
