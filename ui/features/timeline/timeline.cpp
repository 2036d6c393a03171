#include "ui/features/timeline/timeline.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QToolTip>
#include <algorithm>
#include <array>
#include <cmath>

#include "ui/charts/chart_style.h"
#include "ui/document/document.h"
#include "ui/document/run_data.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/features/timeline/entry_dialogs.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/theme.h"

namespace shoal::ui {
namespace {

constexpr double kShortestTimeline = 60;
/// Seconds past the run's end within which a scheduled event is kept in sight.
constexpr double kTimelineLookAhead = 3600;
constexpr double kTimelineReach = 4;  ///< pixels within which the read-out counts events

struct TimelineLane {
    QString name;
    SeriesKey key;
    QColor color;
};

std::array<TimelineLane, 4> timelineLanes() {
    return {{{Timeline::tr("catches"),
              {Measure::Hunts, kNoSpecies, static_cast<int>(HuntOutcome::Caught)},
              outcomeColor(HuntOutcome::Caught)},
             {Timeline::tr("alarms"), {Measure::Alarms}, outcomeColor(HuntOutcome::OutOfAir)},
             {Timeline::tr("breaths"), {Measure::Breaths}, kBreathColor},
             {Timeline::tr("deaths"), {Measure::Deaths}, kNeutralColor}}};
}

struct PatternMark {
    QString name;
    Marker marker;
    QColor color;
};

PatternMark markOf(Pattern pattern) {
    const std::array<PatternMark, kChoiceWords<Pattern>.size()> marks{
        {{Timeline::tr("Fountain"), Marker::Triangle, 0x56b4e9},
         {Timeline::tr("Flash expansion"), Marker::Star, 0xe69f00},
         {Timeline::tr("Split"), Marker::Square, 0xcc79a7},
         {Timeline::tr("Startle wave"), Marker::Circle, 0xd55e00},
         {Timeline::tr("Ball"), Marker::Square, 0x009e73}}};
    return marks.at(static_cast<std::size_t>(pattern));
}

ChartStyle timelineStyle(const QWidget& widget) {
    ChartStyle style = ChartStyle::onScreen(widget.palette(), widget.font());
    style.font.setPixelSize(std::max(9, style.font.pixelSize() - 1));
    return style;
}

double laneHeight(const ChartStyle& style) {
    return style.font.pixelSize() - 1;
}

double totalUpTo(const Series& series, Tick tick) {
    return series.at(tick).value_or(SeriesPoint{}).value;
}

int sliderTick(Tick tick) {
    return static_cast<int>(std::clamp<Tick>(tick, 0, std::numeric_limits<int>::max()));
}

}  // namespace

Timeline::Timeline(Document& document, QWidget* parent)
    : QAbstractSlider(parent), document_(document), length_(kShortestTimeline) {
    setOrientation(Qt::Horizontal);
    setAccessibleName(tr("Timeline"));
    setAccessibleDescription(
        tr("The arrow keys move by a second, with Shift by a step; Page Up and Page Down by ten seconds. "
           "Enter replays the pattern at this moment."));
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
    setRange(0, 0);
    connect(this, &QAbstractSlider::actionTriggered, this, [this] { document_.seek(sliderPosition()); });
    connect(&document, &Document::runStarted, this, [this] { zoom_.reset(); });
    for (const auto signal : {&Document::snapshotChanged, &Document::playbackChanged}) {
        connect(&document, signal, this, &Timeline::followDocument);
    }
    for (const auto signal :
         {&Document::recordsChanged, &Document::branchesChanged, &Document::bookmarksChanged}) {
        connect(&document, signal, this, &Timeline::redraw);
    }
    connect(&document.draft(), &ScenarioDraft::changed, this, [this] {
        drag_.reset();
        followDocument();
        redraw();
    });
    setMouseTracking(true);
    followDocument();
}

void Timeline::followDocument() {
    if (!document_.hasRun() || isSliderDown() || drag_) return;
    const RunState& state = *document_.state();
    const Scenario& scenario = document_.scenario();
    const int before = value();
    // Room is made ahead in strides, so that the marks hold still in between.
    const double simulated = scenario.seconds(state.current().end);
    double end = simulated;
    for (const ScheduledCommand& entry : document_.draft().scenario().schedule) {
        if (entry.at < simulated + kTimelineLookAhead) end = std::max(end, entry.at * 1.1);
    }
    const double stride = clockStep(std::max(end / 8, kShortestTimeline / 2));
    const double length = std::max(kShortestTimeline, std::ceil(end / stride) * stride);
    if (std::exchange(length_, length) != length) redraw();

    setSingleStep(sliderTick(scenario.nearestTick(1)));
    setPageStep(sliderTick(scenario.nearestTick(10)));
    setMaximum(sliderTick(state.current().end));
    setValue(sliderTick(state.activity == Activity::Seeking ? state.target : document_.tick()));
    const double now = scenario.seconds(value());
    if (zoom_ && !zoom_->contains(now) && value() != before) {
        const double low = std::max(0.0, now - zoom_->length() / 4);
        zoom_ = Interval{low, low + zoom_->length()};
        redraw();
    }
}

void Timeline::redraw() {
    marks_ = {};
    update();
}

QRectF Timeline::track() const {
    const ChartStyle style = timelineStyle(*this);
    double labels = QFontMetricsF(style.font).horizontalAdvance(tr("patterns"));
    for (const TimelineLane& lane : timelineLanes())
        labels = std::max(labels, QFontMetricsF(style.font).horizontalAdvance(lane.name));
    const double left = std::ceil(labels) + 12;
    return {left, laneHeight(style) + 5, std::max(10.0, width() - left - 8), 5 * laneHeight(style) + 4};
}

QRectF Timeline::eventLane() const {
    const QRectF area = track();
    return {area.left(), 0, area.width(), area.top()};
}

double Timeline::eventLaneY() const {
    return eventLane().center().y();
}

double Timeline::patternLaneY() const {
    return track().bottom() - laneHeight(timelineStyle(*this)) / 2 - 1;
}

Scale Timeline::scale() const {
    const QRectF area = track();
    return {
        .range = zoom_.value_or(Interval{0, length_}), .lowPixel = area.left(), .highPixel = area.right()};
}

double Timeline::pixelOf(double seconds) const {
    return scale().toPixel(seconds);
}

QSize Timeline::sizeHint() const {
    return {500, minimumSizeHint().height()};
}

QSize Timeline::minimumSizeHint() const {
    return {160, static_cast<int>(track().bottom()) + QFontMetrics(timelineStyle(*this).font).height() + 2};
}

void Timeline::drawMarks(QPainter& painter, const RunData& run) const {
    const ChartStyle style = timelineStyle(*this);
    const QRectF area = track();
    const Scale time = scale();
    const Branch& branch = run.shown();
    const auto limited = [&](Tick tick) {
        return std::clamp(time.toPixel(run.seconds(tick)), area.left(), area.right());
    };
    painter.setFont(style.font);
    painter.fillRect(area, withAlpha(style.text, 0.07));
    painter.fillRect(QRectF(area.topLeft(), QPointF(limited(branch.end), area.bottom())), style.background);
    if (branch.parent != kNoBranch) {
        painter.fillRect(
            QRectF(QPointF(limited(branch.fork), area.top()), QPointF(limited(branch.end), area.bottom())),
            withAlpha(palette().color(QPalette::Active, QPalette::Highlight), 0.13));
    }

    double top = area.top() + 1;
    const Tick from = run.scenario().nearestTick(time.range.low);
    const Tick to = run.scenario().nearestTick(time.range.high);
    for (const TimelineLane& lane : timelineLanes()) {
        painter.setPen(style.shade(0.75));
        drawLabel(painter, {area.left() - 7, top + laneHeight(style) / 2 - 0.5},
                  Qt::AlignRight | Qt::AlignVCenter, lane.name);
        // Each column's mark is as tall as its share of the busiest column.
        const Series series = branch.records.series(lane.key);
        std::vector<double> counts(static_cast<std::size_t>(area.width() / 2) + 1);
        double total = totalUpTo(series, from - 1);
        for (const SeriesPoint point : series.thinned(from, to, static_cast<int>(counts.size()))) {
            if (point.tick < from || point.tick > to) continue;
            counts.at(static_cast<std::size_t>((limited(point.tick) - area.left()) / 2)) +=
                point.value - total;
            total = point.value;
        }
        const double busiest = *std::ranges::max_element(counts);
        for (std::size_t column = 0; column < counts.size(); ++column) {
            if (counts[column] <= 0) continue;
            const double height = std::round(std::lerp(2.0, laneHeight(style) - 2, counts[column] / busiest));
            painter.fillRect(QRectF(area.left() + 2 * static_cast<double>(column),
                                    top + laneHeight(style) - 1 - height, 2, height),
                             style.ink(lane.color));
        }
        top += laneHeight(style);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(style.shade(0.3));
    painter.drawRect(area.adjusted(-0.5, -0.5, 0.5, 0.5));

    const double step = clockStep(time.range.length() * 70 / area.width());
    for (auto index = std::llround(std::ceil(time.range.low / step));
         static_cast<double>(index) * step <= time.range.high; ++index) {
        const double x = std::floor(time.toPixel(static_cast<double>(index) * step)) + 0.5;
        const QString label = clockTickText(static_cast<double>(index) * step, step);
        painter.setPen(style.shade(0.7));
        painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + 3));
        const double half = QFontMetricsF(style.font).horizontalAdvance(label) / 2;
        drawLabel(painter, {std::min(x, width() - half - 1), area.bottom() + 2},
                  Qt::AlignHCenter | Qt::AlignTop, label);
    }
    for (const ChartMark& mark : run.interventions(time.range, static_cast<int>(area.width() / 4) + 1)) {
        const double x = std::floor(time.toPixel(mark.value)) + 0.5;
        painter.setPen(QPen(style.text, 1, Qt::DotLine));
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
        drawMarker(painter, {x, area.top() + 1}, Marker::TriangleDown, style.shade(0.8), 3.5);
    }
    for (const Bookmark& bookmark : document_.bookmarks()) {
        if (bookmark.tick > run.sharedUntil(bookmark.branch) || bookmark.tick < from || bookmark.tick > to)
            continue;
        drawMarker(painter, {limited(bookmark.tick), area.bottom()}, Marker::Diamond, style.ink(0xe69f00), 4);
    }
}

void Timeline::drawEvents(QPainter& painter) const {
    const ChartStyle style = timelineStyle(*this);
    const QRectF lane = eventLane();
    const Scale time = scale();
    const double y = eventLaneY();
    const auto& planned = document_.draft().scenario().schedule;
    const auto& running = document_.state()->scenario->schedule;
    painter.setPen(style.shade(0.75));
    drawLabel(painter, {lane.left() - 7, y}, Qt::AlignRight | Qt::AlignVCenter, tr("events"));
    if (planned.empty()) {
        painter.setPen(style.shade(0.5));
        drawLabel(painter, {lane.right(), y}, Qt::AlignRight | Qt::AlignVCenter,
                  tr("double-click here to schedule one"));
    }
    std::vector<bool> drawn(static_cast<std::size_t>(lane.width()) + 2);  // a long list costs a mark a pixel
    for (std::size_t index = 0; index < planned.size(); ++index) {
        const ScheduledCommand& entry = planned[index];
        const double at = drag_ && drag_->index == index ? drag_->to.value_or(entry.at) : entry.at;
        const double x = time.toPixel(at);
        double last = x;
        if (entry.every > 0 || entry.followsCurve())
            last = entry.until ? std::min(lane.right(), time.toPixel(*entry.until + at - entry.at))
                               : lane.right();
        if (x > lane.right() || last < lane.left()) continue;
        const auto column = static_cast<std::size_t>(std::max(0.0, x - lane.left() + 1));
        if (drawn.at(column)) continue;
        drawn[column] = true;
        const bool inRun = std::ranges::find(running, entry) != running.end();
        const QColor color = inRun ? palette().color(QPalette::Active, QPalette::Highlight) : cautionColor();
        if (last > x) {
            painter.setPen(QPen(color, 1, Qt::DashLine));
            painter.drawLine(QLineF(std::max(x, lane.left()), y, last, y));
        }
        if (x >= lane.left()) drawMarker(painter, {x, y}, Marker::TriangleDown, color, lane.height() * 0.36);
    }
}

std::vector<PatternRecord> Timeline::patternsInSight() const {
    constexpr std::size_t kMostMarks = 2000;
    constexpr double kLongestPattern = 15;
    const Table<PatternRecord>& table = document_.state()->current().records.patterns;
    const Interval range = scale().range;
    const std::size_t first = table.lowerBound(document_.scenario().nearestTick(range.low));
    const std::size_t end = table.upperBound(document_.scenario().nearestTick(range.high + kLongestPattern));
    std::vector<PatternRecord> patterns;
    for (std::size_t index = first; index < end; index += (end - first) / kMostMarks + 1)
        patterns.push_back(table.at(index));
    return patterns;
}

void Timeline::drawPatterns(QPainter& painter) const {
    const ChartStyle style = timelineStyle(*this);
    const Scale time = scale();
    const double y = patternLaneY();
    const double half = laneHeight(style) / 2;
    painter.setPen(style.shade(0.75));
    drawLabel(painter, {time.lowPixel - 7, y - 0.5}, Qt::AlignRight | Qt::AlignVCenter, tr("patterns"));
    painter.setClipRect(track());
    const std::vector<PatternRecord> patterns = patternsInSight();
    for (const bool balls : {true, false}) {
        for (const PatternRecord& pattern : patterns) {
            if ((pattern.pattern == Pattern::Ball) != balls) continue;
            const PatternMark mark = markOf(pattern.pattern);
            const double x = time.toPixel(document_.scenario().seconds(pattern.start));
            if (balls) {
                const double end = time.toPixel(document_.scenario().seconds(pattern.tick));
                painter.fillRect(QRectF(x, y - half, end - x, 2 * half),
                                 withAlpha(style.ink(mark.color), 0.35));
            } else {
                drawMarker(painter, {x, y}, mark.marker, style.ink(mark.color), 0.65 * half);
            }
        }
    }
}

std::optional<PatternRecord> Timeline::patternAt(double pixel) const {
    const Scale time = scale();
    std::optional<PatternRecord> found;
    double nearest = kTimelineReach + 1;
    for (const PatternRecord& pattern : patternsInSight()) {
        const double x = time.toPixel(document_.scenario().seconds(pattern.start));
        double distance = std::abs(pixel - x);
        if (pixel >= x && pixel <= time.toPixel(document_.scenario().seconds(pattern.tick)))
            distance =
                pattern.pattern == Pattern::Ball ? kTimelineReach : std::min(distance, kTimelineReach - 1);
        else if (pattern.pattern == Pattern::Ball)
            distance += kTimelineReach;
        if (distance >= nearest) continue;
        nearest = distance;
        found = pattern;
    }
    return found;
}

std::optional<PatternRecord> Timeline::patternAt(QPointF point) const {
    const double half = laneHeight(timelineStyle(*this)) / 2;
    if (!document_.hasRun() || std::abs(point.y() - patternLaneY()) > half) return std::nullopt;
    return patternAt(point.x());
}

void Timeline::paintEvent(QPaintEvent*) {
    if (!document_.hasRun()) return;
    const qreal ratio = devicePixelRatioF();
    if (marks_.size() != size() * ratio) {
        marks_ = QPixmap(size() * ratio);
        marks_.setDevicePixelRatio(ratio);
        marks_.fill(Qt::transparent);
        RunData run = RunData::of(document_);
        run.charted.resize(1);
        QPainter painter(&marks_);
        drawMarks(painter, run);
        drawEvents(painter);
        drawPatterns(painter);
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, marks_);
    const QRectF area = track();
    const double x = std::round(pixelOf(document_.scenario().seconds(sliderPosition())));
    if (x < area.left() || x > area.right()) return;
    const ChartStyle style = timelineStyle(*this);
    const QColor accent = style.ink(palette().color(QPalette::Active, QPalette::Highlight));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRectF(x - 1, area.top(), 2, area.height()), accent);
    painter.setPen(QPen(hasFocus() ? style.text : style.background, 1.2));
    painter.setBrush(accent);
    painter.drawEllipse(QPointF(x, area.center().y()), 5.5, 5.5);
}

QString Timeline::readOut(double pixel) const {
    if (!document_.hasRun()) return {};
    RunData run = RunData::of(document_);
    run.charted.resize(1);
    const Scale time = scale();
    const Interval around{time.toValue(pixel - kTimelineReach), time.toValue(pixel + kTimelineReach)};
    QStringList lines{clockText(std::max(0.0, time.toValue(pixel)))};
    for (const TimelineLane& lane : timelineLanes()) {
        const Series series = run.shown().records.series(lane.key);
        const double count = totalUpTo(series, run.scenario().nearestTick(around.high)) -
                             totalUpTo(series, run.scenario().nearestTick(around.low) - 1);
        if (count > 0) lines.append(lane.name + ": " + shortNumber(count));
    }
    if (const auto pattern = patternAt(pixel)) {
        lines.append(tr("%1 of about %2 %3")
                         .arg(markOf(pattern->pattern).name, QString::number(pattern->size),
                              oneLine(toQt(run.scenario().species.at(pattern->species).name))));
    }
    for (const ChartMark& mark : run.interventions(around, 3)) lines.append(oneLine(mark.label));
    for (const Bookmark& bookmark : document_.bookmarks()) {
        if (bookmark.tick <= run.sharedUntil(bookmark.branch) &&
            around.contains(run.seconds(bookmark.tick))) {
            lines.append(tr("Bookmark: %1").arg(oneLine(toQt(bookmark.name))));
        }
    }
    return lines.join(u'\n');
}

bool Timeline::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) redraw();
    if (event->type() != QEvent::ToolTip) return QAbstractSlider::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text = readOut(help->x());
    if (patternAt(QPointF(help->pos()))) text += tr("\nClick to replay it.");
    if (const auto index = eventAt(help->pos()))
        text = eventText(document_.draft().scenario(), document_.draft().scenario().schedule[*index]) +
               tr("\nDrag to move it, or double-click to edit it.");
    QToolTip::showText(help->globalPos(), plainToolTip(text), this);
    return true;
}

void Timeline::scrubTo(double pixel) {
    const Scale time = scale();
    const double seconds = std::clamp(time.toValue(pixel), time.range.low, time.range.high);
    setSliderPosition(sliderTick(document_.scenario().nearestTick(seconds)));
}

std::optional<std::size_t> Timeline::eventAt(QPointF point) const {
    const QRectF lane = eventLane();
    if (point.y() >= lane.bottom()) return std::nullopt;
    const Scale time = scale();
    const auto& planned = document_.draft().scenario().schedule;
    const auto distance = [&](const ScheduledCommand& entry) {
        return std::abs(time.toPixel(entry.at) - point.x());
    };
    const auto nearest = std::ranges::min_element(planned, {}, distance);
    if (nearest == planned.end() || distance(*nearest) > lane.height() / 2 + 1) return std::nullopt;
    return nearest - planned.begin();
}

double Timeline::roundTimeAt(double pixel) const {
    const Scale time = scale();
    const double perPixel = time.range.length() / track().width();
    const double seconds = std::max(0.0, time.toValue(pixel));
    if (perPixel < 0.03) return std::round(seconds * 10) / 10;
    const double step = clockStep(2 * perPixel);
    return std::round(seconds / step) * step;
}

void Timeline::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !document_.hasRun() ||
        event->position().y() >= eventLane().bottom())
        return mousePressEvent(event);
    if (const auto index = eventAt(event->position()))
        return askAndEditEvent(this, document_.draft(), *index);
    askAndAddEvent(this, document_.draft(), roundTimeAt(event->position().x()));
}

void Timeline::contextMenuEvent(QContextMenuEvent* event) {
    if (!document_.hasRun()) return;
    ScenarioDraft& draft = document_.draft();
    QMenu menu(this);
    const double at = roundTimeAt(event->x());
    if (const auto index = eventAt(event->pos())) {
        menu.addAction(tr("&Edit This Event…"), [&, index] { askAndEditEvent(this, draft, *index); });
        menu.addAction(tr("&Remove This Event"), [&, index] { removeEvent(draft, *index); });
    }
    menu.addAction(tr("&Schedule an Event at %1…").arg(clockText(at)),
                   [&] { askAndAddEvent(this, draft, at); });
    menu.addAction(tr("&All Scheduled Events…"), [&] { editSchedule(this, draft, at); });
    menu.exec(event->globalPos());
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !document_.hasRun() ||
        event->position().x() < track().left() - 6)
        return;
    if (event->position().y() < eventLane().bottom()) {
        if (const auto index = eventAt(event->position())) drag_ = EventDrag{*index, event->position().x()};
        return;
    }
    if (const auto pattern = patternAt(event->position())) return document_.replayPattern(*pattern);
    resume_ = document_.isPlaying();
    document_.pause();
    setSliderDown(true);
    scrubTo(event->position().x());
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (isSliderDown()) return scrubTo(x);
    setCursor(drag_ || eventAt(event->position()) ? Qt::SizeHorCursor : Qt::PointingHandCursor);
    if (!drag_ || (!drag_->to && std::abs(x - drag_->fromPixel) < QApplication::startDragDistance() / 2.0))
        return;
    const double to = roundTimeAt(x);
    drag_->to = to;
    QToolTip::showText(event->globalPosition().toPoint(), clockText(to), this);
    redraw();
}

void Timeline::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    if (const auto drag = std::exchange(drag_, std::nullopt); drag && drag->to)
        setEventTime(document_.draft(), drag->index, *drag->to);
    if (!isSliderDown()) return;
    setSliderDown(false);
    document_.seek(sliderPosition());
    if (resume_) document_.play();
}

void Timeline::wheelEvent(QWheelEvent* event) {
    const Scale time = scale();
    const double center = std::clamp(time.toValue(event->position().x()), time.range.low, time.range.high);
    const double span = std::max(5.0, time.range.length() / std::pow(1.4, event->angleDelta().y() / 120.0));
    const double wanted = center - (center - time.range.low) * span / time.range.length() -
                          span * event->angleDelta().x() / 1200;
    const double low = std::max(0.0, std::min(wanted, length_ - span));
    zoom_ = span < length_ * 0.999 ? std::optional(Interval{low, low + span}) : std::nullopt;
    redraw();
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    if (document_.hasRun() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        if (const auto pattern = patternAt(pixelOf(document_.scenario().seconds(value()))))
            return document_.replayPattern(*pattern);
    }
    const bool sideways = event->key() == Qt::Key_Left || event->key() == Qt::Key_Right;
    if (sideways && (event->modifiers() & Qt::ShiftModifier)) {
        setSliderPosition(sliderPosition() + (event->key() == Qt::Key_Left ? -1 : 1));
    } else {
        QAbstractSlider::keyPressEvent(event);
    }
}

}  // namespace shoal::ui
