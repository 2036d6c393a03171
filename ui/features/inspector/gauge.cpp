#include "ui/features/inspector/gauge.h"

#include <QPainter>

#include "ui/widgets/theme.h"

namespace shoal::ui {

Gauge::Gauge(QWidget* parent) : QProgressBar(parent) {
    setRange(0, 100);
}

void Gauge::setLevel(double level, const QString& reading, std::optional<double> alarm) {
    if (std::exchange(reading_, reading) != reading) update();
    if (std::exchange(alarm_, alarm) != alarm) update();
    setValue(qRound(std::clamp(level, 0.0, 1.0) * maximum()));
}

QSize Gauge::sizeHint() const {
    return {60, fontMetrics().height()};
}

void Gauge::paintEvent(QPaintEvent* /*event*/) {
    constexpr double kThickness = 8;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignVCenter, text());

    const double level = std::max(value(), 0) / static_cast<double>(maximum());
    const int words =
        std::max(fontMetrics().horizontalAdvance(" 100%"), fontMetrics().horizontalAdvance(' ' + reading_));
    const QRectF track(0, (height() - kThickness) / 2, std::max(0, width() - words), kThickness);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().mid());
    painter.drawRoundedRect(track, kThickness / 2, kThickness / 2);
    painter.setBrush(alarm_ && level <= *alarm_ ? cautionColor() : palette().color(QPalette::Highlight));
    painter.drawRoundedRect(track.adjusted(0, 0, (level - 1) * track.width(), 0), kThickness / 2,
                            kThickness / 2);
    if (alarm_) painter.fillRect(QRectF(*alarm_ * track.width() - 1, 0, 2, height()), cautionColor());
}

}  // namespace shoal::ui
