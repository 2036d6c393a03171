#include "ui/features/present/counters.h"

#include <QPainter>
#include <QtMath>

#include "core/scenario/schema/parameters.h"
#include "ui/document/document.h"
#include "ui/document/text.h"

namespace shoal::ui {
namespace {

/// Times the size of the widget's font, which the names have.
constexpr double kCountSize = 2.6;

}  // namespace

Counters::Counters(Document& document, QWidget* parent) : QFrame(parent), document_(document) {
    setObjectName("counters");
    setAccessibleName(tr("Head counts"));
    setProperty("role", "card");
    connect(&document, &Document::snapshotChanged, this, &Counters::refresh);
}

QSizeF Counters::fullCell() const {
    return QSizeF(6, 1.3 + kCountSize) * fontMetrics().height();
}

Counters::Grid Counters::gridWithin(QSize room) const {
    const int count =
        document_.hasRun() ? std::max(1, static_cast<int>(document_.scenario().species.size())) : 1;
    Grid best{count, 1, 0};
    for (int rows = 1; rows <= count; ++rows) {
        const int columns = (count + rows - 1) / rows;
        const double scale = std::min({1.0, room.width() / (columns * fullCell().width()),
                                       room.height() / (rows * fullCell().height())});
        if (scale > best.scale) best = {columns, rows, scale};
    }
    return best;
}

QSize Counters::sizeWithin(QSize room) const {
    const Grid grid = gridWithin(room);
    const QSizeF cell = fullCell() * grid.scale;
    return {qCeil(cell.width() * grid.columns), qCeil(cell.height() * grid.rows)};
}

void Counters::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void Counters::refresh() {
    if (!isVisible() || !document_.hasRun()) return;
    QStringList counts;
    for (std::size_t index = 0; index < document_.scenario().species.size(); ++index) {
        counts << QString::number(document_.snapshot()->species[index].size()) + ' ' +
                      toQt(document_.scenario().species[index].name);
    }
    if (counts.join(", ") == accessibleDescription()) return;
    setAccessibleDescription(counts.join(", "));
    update();
}

void Counters::paintEvent(QPaintEvent* event) {
    QFrame::paintEvent(event);
    if (!document_.hasRun()) return;
    const Scenario& scenario = document_.scenario();
    const Grid grid = gridWithin(size());
    const QSizeF cell = fullCell();
    const double em = fontMetrics().height();
    QPainter painter(this);
    painter.scale(grid.scale, grid.scale);
    for (int index = 0; index < std::ssize(scenario.species); ++index) {
        const int row = index / grid.columns;
        const QRectF room = QRectF({index % grid.columns * cell.width(), row * cell.height()}, cell)
                                .adjusted(0.5 * em, 0.35 * em, -0.1 * em, -0.35 * em);
        painter.fillRect(QRectF(room.topLeft(), QSizeF(0.3 * em, room.height())),
                         QColor(toQt(speciesColor(scenario, index))));
        const QRectF words = room.adjusted(0.6 * em, -0.1 * em, 0, 0.3 * em);
        painter.setFont(font());
        painter.drawText(words, Qt::TextSingleLine,
                         fontMetrics().elidedText(toQt(scenario.species[index].name), Qt::ElideRight,
                                                  qFloor(words.width())));

        const QString count = QString::number(document_.snapshot()->species[index].size());
        QFont large = font();
        large.setBold(true);
        const double fitting = words.width() / QFontMetricsF(large).horizontalAdvance(count);
        large.setPixelSize(
            std::max(1, qFloor(fontInfo().pixelSize() * std::min(kCountSize, 0.97 * fitting))));
        painter.setFont(large);
        painter.drawText(words.adjusted(0, em, 0, 0), Qt::AlignVCenter | Qt::TextDontClip, count);
    }
}

}  // namespace shoal::ui
