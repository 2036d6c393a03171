#include "ui/features/inspector/steering_key.h"

#include <QApplication>
#include <QPainter>

#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/scene/overlays/steering_arrows.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

constexpr int kKeyColumns = 3;

/// In columns and rows. A written term's text needs a whole row.
std::vector<QRect> cellsOfKey(const std::vector<SteeringTerm>& terms) {
    std::vector<QRect> cells;
    QPoint next;
    for (const SteeringTerm& term : terms) {
        const int width = term.written ? kKeyColumns : 1;
        if (next.x() + width > kKeyColumns) next = {0, next.y() + 1};
        cells.emplace_back(next, QSize(width, 1));
        next.rx() += width;
    }
    return cells;
}

int rowsOfKey(const std::vector<SteeringTerm>& terms) {
    return terms.empty() ? 0 : cellsOfKey(terms).back().y() + 1;
}

}  // namespace

SteeringKey::SteeringKey(Document& document, QWidget* parent) : QWidget(parent), document_(document) {
    named(this, "steeringKey", tr("Steering"));
    setToolTip(
        tr("What steers the selected animal, as weight times direction. The view draws each as an arrow.\n"
           "The terms of a written rule are a part of the urge."));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    // The list above gives way to the key, and must hold still between the two clicks of a double click.
    resize_.setSingleShot(true);
    resize_.setInterval(QApplication::doubleClickInterval());
    connect(&resize_, &QTimer::timeout, this, [this] {
        rows_ = rowsOfKey(terms_);
        updateGeometry();
    });
    connect(&document, &Document::snapshotChanged, this, &SteeringKey::refresh);
    connect(&document, &Document::selectionChanged, this, &SteeringKey::refresh);
}

void SteeringKey::refresh() {
    if (!document_.hasRun()) return;
    const std::optional<FocusSnapshot>& focus = document_.snapshot()->focus;
    terms_ = focus && document_.selection() != kNoCreature ? focus->steering : std::vector<SteeringTerm>();
    if (rowsOfKey(terms_) != rows_ && !resize_.isActive()) resize_.start();
    QStringList spoken;
    for (const SteeringTerm& term : terms_) spoken << toQt(term.name);
    if (spoken.join(", ") != accessibleDescription()) setAccessibleDescription(spoken.join(", "));
    update();
}

QSize SteeringKey::sizeHint() const {
    return {1, rows_ * fontMetrics().height()};
}

void SteeringKey::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const int line = fontMetrics().height();
    const int column = width() / kKeyColumns;
    const int number = fontMetrics().horizontalAdvance(" 00.0");
    const std::vector<QRect> cells = cellsOfKey(terms_);
    for (std::size_t index = 0; index < terms_.size(); ++index) {
        const QRect cell(cells[index].x() * column + line / 2, cells[index].y() * line,
                         cells[index].width() * column - line / 2, line);
        const QPolygonF arrow(QList<QPointF>{
            {0, 0.38}, {0.45, 0.38}, {0.45, 0.18}, {0.95, 0.5}, {0.45, 0.82}, {0.45, 0.62}, {0, 0.62}});
        painter.setPen(QPen(steeringColor(terms_[index].name).darker(170), 0.8));
        painter.setBrush(steeringColor(terms_[index].name));
        painter.drawPolygon(QTransform::fromScale(line, line).map(arrow).translated(cell.topLeft()));

        const float strength = std::min(glm::length(terms_[index].pull), 999.0F);
        const QRect text = cell.adjusted(line * 5 / 4, 0, -number, 0);
        painter.setPen(
            palette().color(strength < kFaintestSteering ? QPalette::PlaceholderText : QPalette::Text));
        painter.drawText(
            text, Qt::AlignVCenter,
            fontMetrics().elidedText(toQt(terms_[index].name).simplified(), Qt::ElideRight, text.width()));
        painter.drawText(cell, Qt::AlignVCenter | Qt::AlignRight,
                         QString::number(strength, 'f', strength < 99 ? 1 : 0));
    }
}

}  // namespace shoal::ui
