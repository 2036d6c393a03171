#pragma once

#include <QWidget>

#include "ui/charts/chart_renderer.h"

namespace shoal::ui {

/// Shows a Chart in the colors of its palette, with hover read-outs, zoom and a time cursor.
/// The wheel or + and - zoom, dragging or the arrow keys pan, and Home or 0 shows everything again.
class ChartWidget : public QWidget {
    Q_OBJECT

public:
    explicit ChartWidget(QWidget* parent = nullptr);

    /// Keeps the zoom. Long series are thinned to the pixel width, with their peaks.
    void setChart(Chart chart);
    const Chart& chart() const { return chart_; }
    /// The chart with the zoom as its axis limits.
    Chart zoomedChart() const;

    /// A line at this time, on a chart whose x is time.
    void setTimeCursor(std::optional<double> seconds);
    std::optional<double> timeCursor() const { return cursor_; }

    /// How far x may be panned and zoomed out, where that is more than the chart holds.
    void setReach(std::optional<Interval> reach) { reach_ = reach; }
    std::optional<Interval> zoomedX() const { return zoomX_; }
    std::optional<Interval> zoomedY() const { return zoomY_; }
    void zoomTo(Interval x);
    void resetZoom();

    /// Of the first pane.
    QRectF plotArea() const;
    QPointF toPixel(QPointF value, int pane = 0) const;
    /// The hover text for a place in the widget; empty when nothing is near.
    QString readOut(QPointF pixel) const;

    QSize sizeHint() const override { return {360, 200}; }
    QSize minimumSizeHint() const override { return {140, 96}; }

Q_SIGNALS:
    void zoomChanged();
    /// A click on a time chart, or on a point that knows its time.
    void timeClicked(double seconds);
    void pointDoubleClicked(const shoal::ui::ChartHit& hit);

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    const ChartLayout& currentLayout() const;
    void invalidate();
    void moveView(QPointF center, double factor, QPointF shift);

    Chart chart_;
    ChartRenderer renderer_;
    mutable ChartLayout layout_;
    mutable bool stale_ = true;
    mutable QPixmap picture_;  ///< so that moving the pointer or the cursor draws no chart again
    std::optional<Interval> reach_;
    std::optional<Interval> zoomX_;
    std::optional<Interval> zoomY_;
    std::pair<Interval, Interval> whole_;  ///< what showed before the zoom
    std::optional<double> cursor_;
    std::optional<QPointF> pointer_;
    std::optional<QPointF> grip_;
    bool dragged_ = false;
};

}  // namespace shoal::ui
