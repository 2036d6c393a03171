#pragma once

#include <QFont>
#include <QPen>
#include <algorithm>

#include "ui/charts/chart.h"

class QPainter;
class QPalette;

namespace shoal::ui {

/// The colors and type that a chart is drawn in.
struct ChartStyle {
    QFont font{};  ///< sized in pixels, so that it scales alike on every paint device
    QColor background{};
    QColor text{};
    bool paper = false;
    bool title = false;
    bool linePatterns = false;

    static constexpr int kPaperFontPixels = 12;
    static ChartStyle onScreen(const QPalette& palette, const QFont& font);
    static ChartStyle onPaper();

    /// From the background at 0 to the text color at 1.
    QColor shade(double share) const;
    /// The color, made lighter or darker only as far as it needs to stand out from the background.
    QColor ink(const QColor& color) const;
    QPen linePen(const ChartSeries& series) const;
    /// Lines and markers grow with large text, by this factor.
    double unit() const { return std::max(1.0, font.pixelSize() / 13.0); }
    /// Lines are thinned to one low and one high in each column of this width.
    double columnWidth() const { return paper ? 0.5 : 1.5; }
};

/// The contrast ratio of WCAG 2, from 1 to 21.
double contrastRatio(const QColor& first, const QColor& second);
QColor withAlpha(QColor color, double alpha);
/// From dark at 0 to light at 1, rising steadily in lightness so that it reads in grayscale.
QColor heatColor(double share);

/// The text on one line, without control characters, which XML cannot hold.
QString oneLine(QString text);
/// A value to about four significant digits, the same in every locale.
QString shortNumber(double value);

void drawMarker(QPainter& painter, QPointF center, Marker marker, const QColor& color, double radius);
inline constexpr double kBandAlpha = 0.22;
inline constexpr double kSpanAlpha = 0.2;

/// Draws one line of plain text, placed against `anchor` by the alignment.
void drawLabel(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text);

}  // namespace shoal::ui
