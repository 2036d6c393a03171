#include "ui/charts/run/live_chart.h"

#include <algorithm>

#include "ui/document/document.h"

namespace shoal::ui {
namespace {

constexpr double kShortestRecentSeconds = 30;

void cutAfter(Chart& chart, double now) {
    for (ChartSeries& series : chart.series) {
        const auto later =
            std::ranges::find_if(series.points, [now](QPointF point) { return point.x() > now; });
        series.points.erase(later, series.points.end());
        if (!series.spread.empty()) series.spread.resize(series.points.size());
    }
    std::erase_if(chart.marks, [now](const ChartMark& mark) { return mark.value > now; });
    for (ChartSpans& shaded : chart.spans) {
        std::erase_if(shaded.spans, [now](Interval span) { return span.low > now; });
        for (Interval& span : shaded.spans) span.high = std::min(span.high, now);
    }
}

}  // namespace

LiveChart::LiveChart(Document& document, const ChartType& type, QWidget* parent)
    : ChartWidget(parent), document_(document), type_(&type) {
    setAccessibleName(type.title);
    connect(this, &ChartWidget::zoomChanged, this, &LiveChart::markStale);
    connect(this, &ChartWidget::timeClicked, this, [this](double seconds) {
        if (document_.hasRun()) document_.seek(document_.scenario().nearestTick(seconds));
    });
    connect(&document, &Document::runStarted, this, &ChartWidget::resetZoom);
    connect(&document, &Document::branchesChanged, this, [this] { memory_.reset(); });
    connect(&document, &Document::snapshotChanged, this,
            [this] { setTimeCursor(document_.snapshot()->time()); });
    for (const auto signal :
         {&Document::recordsChanged, &Document::branchesChanged, &Document::selectionChanged}) {
        connect(&document, signal, this, &LiveChart::markStale);
    }
}

void LiveChart::setType(const ChartType& type, Options options) {
    type_ = &type;
    options_ = options;
    markStale();
}

ChartRequest LiveChart::request(const RunData& run) {
    ChartRequest wanted{.type = type_,
                        .log = options_.log && type_->takesLog,
                        .together = options_.together,
                        .columns = std::max(50, width() / 2)};
    if (const std::vector<ChartSubject> subjects = type_->subjects(run); !subjects.empty()) {
        const ChartSubject& subject = subjects[std::min(options_.subject, subjects.size() - 1)];
        wanted.species = subject.species;
        wanted.prey = subject.prey;
    }
    if (const double span = type_->recentSeconds; span > 0 && !options_.wholeRun) {
        const double now = run.snapshot->time();
        // It holds still while the cursor is inside, and centers a moment that lies well outside.
        if (now < recentEnd_ - span || now > recentEnd_) recentEnd_ = now + span / 2;
        recentEnd_ =
            std::min(std::max(recentEnd_, span), std::max(run.seconds(run.end()), kShortestRecentSeconds));
        wanted.time = Interval{std::max(0.0, recentEnd_ - span), recentEnd_};
    }
    if (zoomedX() && chart().xIsTime) wanted.time = zoomedX();
    return wanted;
}

void LiveChart::refresh() {
    if (!stale_ || !document_.hasRun()) return;
    stale_ = false;
    ++builds_;
    RunData run = RunData::of(document_);
    if (options_.untilNow) run.endNow();
    setReach(Interval{0, run.seconds(run.end())});
    ChartRequest wanted = request(run);
    wanted.memory = &memory_;
    Chart built = buildChart(run, wanted);
    if (options_.untilNow && built.xIsTime) cutAfter(built, run.snapshot->time());
    setChart(std::move(built));
    setTimeCursor(run.snapshot->time());
}

void LiveChart::markStale() {
    stale_ = true;
    update();
}

void LiveChart::paintEvent(QPaintEvent* event) {
    refresh();
    ChartWidget::paintEvent(event);
}

void LiveChart::resizeEvent(QResizeEvent*) {
    stale_ = true;
}

}  // namespace shoal::ui
