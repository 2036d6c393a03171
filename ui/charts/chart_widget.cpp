#include "ui/charts/chart_widget.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "ui/charts/chart_probe.h"
#include "ui/charts/network_diagram.h"

namespace shoal::ui {
namespace {

constexpr double kZoomStep = 1.4;
constexpr double kShortestTimeShown = 0.5;

/// The range that shows when the scale is stretched by `factor` about `center` and moved by `shift` pixels.
Interval movedRange(const Scale& scale, double center, double factor, double shift) {
    const auto at = [&](double edge) { return scale.toValue(center + (edge - center) / factor - shift); };
    return {at(scale.lowPixel), at(scale.highPixel)};
}

}  // namespace

ChartWidget::ChartWidget(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("Chart"));
    setChart({});
}

const ChartLayout& ChartWidget::currentLayout() const {
    if (stale_ || layout_.size != size()) {
        layout_ = ChartLayout(zoomedChart(), ChartStyle::onScreen(palette(), font()), size());
        stale_ = false;
        picture_ = {};
    }
    return layout_;
}

void ChartWidget::invalidate() {
    stale_ = true;
    update();
}

void ChartWidget::moveView(QPointF center, double factor, QPointF shift) {
    if (!chart_.x.categories.isEmpty() || !chart_.y.categories.isEmpty()) return;
    if (chart_.network) return;
    const Plot now = currentLayout().plots[currentLayout().plotNear(center)];
    if (!zoomX_) whole_ = {now.x.range, now.y.range};
    const Interval x = movedRange(now.x, center.x(), factor, shift.x());
    if (chart_.xIsTime) {
        if (factor <= 1 || x.length() >= kShortestTimeShown) zoomTo(x);
        return;
    }
    const Interval y = movedRange(now.y, center.y(), factor, shift.y());
    if (x.length() >= whole_.first.length() * 0.999 && y.length() >= whole_.second.length() * 0.999) {
        resetZoom();
    } else if (x.length() > whole_.first.length() * 1e-5) {
        zoomY_ = y;
        zoomTo(x);
    }
}

void ChartWidget::setChart(Chart chart) {
    if (chart.x.label != chart_.x.label) zoomX_.reset();
    if (!zoomX_ || chart.y.label != chart_.y.label) zoomY_.reset();
    if (!chart.title.isEmpty() && chart.title != accessibleName()) setAccessibleName(chart.title);
    const QString description =
        chart.network ? describeArrows(*chart.network).join("; ")
                      : tr("Plus and minus zoom, the arrow keys pan, and Home resets the zoom.");
    if (description != accessibleDescription()) setAccessibleDescription(description);
    chart_ = std::move(chart);
    invalidate();
}

Chart ChartWidget::zoomedChart() const {
    Chart chart = chart_;
    const auto limit = [](ChartAxis& axis, const std::optional<Interval>& zoom) {
        if (!zoom) return;
        axis.min = zoom->low;
        axis.max = zoom->high;
    };
    limit(chart.x, zoomX_);
    limit(chart.y, zoomY_);
    return chart;
}

void ChartWidget::setTimeCursor(std::optional<double> seconds) {
    const std::optional<double> before = std::exchange(cursor_, seconds);
    if (!chart_.xIsTime || before == seconds) return;
    const Scale& x = layout_.plots.front().x;
    if (!before || !seconds || std::floor(x.toPixel(*before)) != std::floor(x.toPixel(*seconds))) update();
}

void ChartWidget::zoomTo(Interval x) {
    if (!zoomX_) whole_.first = currentLayout().plots.front().x.range;
    if (chart_.xIsTime) {
        const Interval reach = reach_.value_or(whole_.first);
        if (x.length() >= reach.length() * 0.999) {
            // A chart that shows all of its reach unzoomed goes back to growing with it.
            if (whole_.first.low <= reach.low) {
                resetZoom();
                return;
            }
            x = reach;
        }
        const double low = std::max(reach.low, std::min(x.low, reach.high - x.length()));
        x = {low, low + x.length()};
    }
    zoomX_ = x;
    invalidate();
    Q_EMIT zoomChanged();
}

void ChartWidget::resetZoom() {
    if (!zoomX_) return;
    zoomX_.reset();
    zoomY_.reset();
    invalidate();
    Q_EMIT zoomChanged();
}

QRectF ChartWidget::plotArea() const {
    return currentLayout().plots.front().area;
}

QPointF ChartWidget::toPixel(QPointF value, int pane) const {
    return currentLayout().toPixel({.pane = pane}, value);
}

QString ChartWidget::readOut(QPointF pixel) const {
    QStringList lines;
    for (const ChartProbe::Row& row : probeChart(currentLayout(), pixel).rows) lines.append(row.text);
    return lines.join(u'\n');
}

void ChartWidget::paintEvent(QPaintEvent*) {
    const ChartLayout& layout = currentLayout();
    if (picture_.isNull() || picture_.devicePixelRatio() != devicePixelRatioF()) {
        picture_ = QPixmap(size() * devicePixelRatioF());
        picture_.setDevicePixelRatio(devicePixelRatioF());
        picture_.fill(layout.style.background);
        QPainter painter(&picture_);
        renderer_.draw(painter, layout);
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, picture_);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor accent = layout.style.ink(palette().color(QPalette::Active, QPalette::Highlight));
    for (const Plot& plot : layout.plots) {
        if (!cursor_ || !layout.chart.xIsTime || layout.empty || !plot.x.range.contains(*cursor_)) break;
        const double x = std::floor(plot.x.toPixel(*cursor_)) + 0.5;
        painter.setPen(QPen(layout.style.shade(0.85), 1));
        painter.drawLine(QLineF(x, plot.area.top(), x, plot.area.bottom()));
        if (plot.lowest)
            drawMarker(painter, {x, plot.area.bottom() + 2}, Marker::Triangle, layout.style.shade(0.85), 3);
    }
    if (pointer_ && !dragged_) {
        drawProbe(painter, layout, probeChart(layout, *pointer_), *pointer_);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(QPen(accent, 1));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

void ChartWidget::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) invalidate();
    QWidget::changeEvent(event);
}

void ChartWidget::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    grip_ = event->position();
    dragged_ = false;
}

void ChartWidget::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    if (grip_ && (event->buttons() & Qt::LeftButton)) {
        const QPointF shift = event->position() - *grip_;
        if (dragged_ || shift.manhattanLength() >= QApplication::startDragDistance()) {
            dragged_ = true;
            grip_ = event->position();
            moveView({}, 1, shift);
        }
    }
    update();
}

void ChartWidget::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    const bool clicked = grip_ && !dragged_;
    grip_.reset();
    dragged_ = false;
    if (!clicked) return;
    const ChartProbe probe = probeChart(currentLayout(), event->position());
    if (probe.time) Q_EMIT timeClicked(*probe.time);
}

void ChartWidget::mouseDoubleClickEvent(QMouseEvent* event) {
    const ChartProbe probe = probeChart(currentLayout(), event->position());
    if (probe.hit) Q_EMIT pointDoubleClicked(*probe.hit);
}

void ChartWidget::wheelEvent(QWheelEvent* event) {
    const QPointF notches = QPointF(event->angleDelta()) / 120;
    if (notches.isNull()) return;
    moveView(event->position(), std::pow(kZoomStep, notches.y()), {notches.x() * 40, 0});
}

void ChartWidget::keyPressEvent(QKeyEvent* event) {
    const QRectF plot = plotArea();
    const double stride = plot.width() / 8;
    switch (event->key()) {
        case Qt::Key_Plus:
        case Qt::Key_Equal:
            return moveView(plot.center(), kZoomStep, {});
        case Qt::Key_Minus:
            return moveView(plot.center(), 1 / kZoomStep, {});
        case Qt::Key_Left:
            return moveView({}, 1, {stride, 0});
        case Qt::Key_Right:
            return moveView({}, 1, {-stride, 0});
        case Qt::Key_Up:
            return moveView({}, 1, {0, stride});
        case Qt::Key_Down:
            return moveView({}, 1, {0, -stride});
        case Qt::Key_Home:
        case Qt::Key_0:
            return resetZoom();
        default:
            QWidget::keyPressEvent(event);
    }
}

void ChartWidget::leaveEvent(QEvent*) {
    pointer_.reset();
    update();
}

}  // namespace shoal::ui
