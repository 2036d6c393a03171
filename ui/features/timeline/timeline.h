#pragma once

#include <QAbstractSlider>
#include <QPixmap>
#include <optional>

#include "core/records/record_batch.h"
#include "ui/charts/chart_scale.h"

namespace shoal::ui {

class Document;
struct RunData;

/// The scrubber: the branch on show from its start to its end, with a lane of marks each for catches, alarms,
/// breaths, deaths and patterns, under one for the scheduled events. Its value is the tick on show. The wheel
/// zooms.
class Timeline : public QAbstractSlider {
    Q_OBJECT

public:
    explicit Timeline(Document& document, QWidget* parent = nullptr);

    double pixelOf(double seconds) const;
    /// The height at which scheduled events are added, dragged and opened.
    double eventLaneY() const;
    /// The height at which a click replays a pattern.
    double patternLaneY() const;
    /// The time, and what happened near it, as plain text.
    QString readOut(double pixel) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF track() const;
    Scale scale() const;
    void followDocument();
    void redraw();
    void drawMarks(QPainter& painter, const RunData& run) const;
    void drawEvents(QPainter& painter) const;
    void drawPatterns(QPainter& painter) const;
    /// Those whose marks may be in sight; of very many, an even sample.
    std::vector<PatternRecord> patternsInSight() const;
    /// The pattern whose mark is at a pixel; a brief one comes before the ball around it.
    std::optional<PatternRecord> patternAt(double pixel) const;
    std::optional<PatternRecord> patternAt(QPointF point) const;
    void scrubTo(double pixel);
    QRectF eventLane() const;
    /// The scheduled event whose mark is at a point.
    std::optional<std::size_t> eventAt(QPointF point) const;
    /// The time at a pixel, as round as the zoom allows.
    double roundTimeAt(double pixel) const;

    Document& document_;
    QPixmap marks_;      ///< all but the handle; null when stale
    double length_ = 0;  ///< seconds that the whole track stands for
    std::optional<Interval> zoom_;
    bool resume_ = false;

    struct EventDrag {
        std::size_t index = 0;
        double fromPixel = 0;
        std::optional<double> to{};  ///< once the mouse has really moved
    };
    std::optional<EventDrag> drag_;
};

}  // namespace shoal::ui
