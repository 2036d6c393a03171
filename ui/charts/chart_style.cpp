#include "ui/charts/chart_style.h"

#include <QFontInfo>
#include <QFontMetricsF>
#include <QPainter>
#include <QPalette>
#include <array>
#include <cmath>
#include <numbers>

namespace shoal::ui {
namespace {

double luminanceOf(const QColor& color) {
    const auto linear = [](double value) {
        return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) + 0.0722 * linear(color.blueF());
}

QColor mixColors(const QColor& from, const QColor& to, double share) {
    const auto mix = [share](float a, float b) { return static_cast<float>(a + (b - a) * share); };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

QList<qreal> dashPattern(int dash) {
    static const QList<QList<qreal>> patterns{
        {}, {4, 2}, {1, 1.4}, {6, 1.8, 1, 1.8}, {9, 3}, {5, 1.5, 1, 1.5, 1, 1.5}};
    return patterns.value(dash % patterns.size());
}

}  // namespace

QColor paletteColor(int index) {
    // Okabe and Ito's palette, with olive and gray for the yellow and black that fail on white and on dark.
    static constexpr std::array<QRgb, 8> kColors{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                                 0xd55e00, 0x56b4e9, 0x999933, 0x808080};
    return {kColors.at(static_cast<std::size_t>(index) % kColors.size())};
}

ChartStyle ChartStyle::onScreen(const QPalette& palette, const QFont& font) {
    ChartStyle style{.font = font,
                     .background = palette.color(QPalette::Active, QPalette::Base),
                     .text = palette.color(QPalette::Active, QPalette::Text)};
    style.font.setPixelSize(std::max(10, QFontInfo(font).pixelSize() - 1));
    return style;
}

ChartStyle ChartStyle::onPaper() {
    QFont wanted;
    wanted.setFamilies({"Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"});
    QFont font(QFontInfo(wanted).family());
    font.setPixelSize(kPaperFontPixels);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return {.font = font, .background = Qt::white, .text = Qt::black, .paper = true};
}

QColor ChartStyle::shade(double share) const {
    return mixColors(background, text, share);
}

QColor ChartStyle::ink(const QColor& color) const {
    const bool dark = luminanceOf(background) < 0.18;
    const double wanted = dark ? 3.5 : 2.2;
    QColor result = color;
    for (int step = 0; step < 30 && contrastRatio(result, background) < wanted; ++step) {
        const float lightness = std::clamp(result.lightnessF() + (dark ? 0.03F : -0.03F), 0.0F, 1.0F);
        result = QColor::fromHslF(color.hslHueF(), color.hslSaturationF(), lightness).toRgb();
    }
    return result;
}

QPen ChartStyle::linePen(const ChartSeries& series) const {
    if (series.emphasis == Emphasis::Faint) {
        // Qt's rasterizer has a much faster path for lines of one pixel.
        return {withAlpha(ink(series.color), 0.45), paper ? 0.7 : 1.0};
    }
    // Qt paints square caps several times faster than round ones.
    QPen pen(ink(series.color), unit() * (series.emphasis == Emphasis::Strong ? 2.4 : 1.5), Qt::SolidLine,
             paper ? Qt::RoundCap : Qt::SquareCap, Qt::RoundJoin);
    const QList<qreal> pattern = dashPattern(series.dash);
    if (!pattern.isEmpty()) {
        pen.setDashPattern(pattern);
        pen.setCapStyle(Qt::FlatCap);
    }
    return pen;
}

double contrastRatio(const QColor& first, const QColor& second) {
    const double a = luminanceOf(first) + 0.05;
    const double b = luminanceOf(second) + 0.05;
    return std::max(a, b) / std::min(a, b);
}

QColor withAlpha(QColor color, double alpha) {
    color.setAlphaF(static_cast<float>(alpha));
    return color;
}

QColor heatColor(double share) {
    static constexpr std::array<QRgb, 5> kStops{0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725};  // viridis
    const double place = std::clamp(share, 0.0, 1.0) * (kStops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), kStops.size() - 2);
    return mixColors(kStops.at(stop), kStops.at(stop + 1), place - static_cast<double>(stop));
}

QString oneLine(QString text) {
    for (QChar& character : text) {
        if (character.category() == QChar::Other_Control || character.isNonCharacter()) character = u' ';
    }
    return text.simplified();
}

QString shortNumber(double value) {
    const double size = std::abs(value);
    if (size >= 1000 && size < 1e9) return QString::number(value, 'f', 0);
    return QString::number(value == 0 ? 0.0 : value, 'g', 4);
}

void drawMarker(QPainter& painter, QPointF center, Marker marker, const QColor& color, double radius) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    const auto at = [&](double x, double y) { return center + QPointF(x, y) * radius; };
    switch (marker) {
        case Marker::Circle:
            painter.drawEllipse(center, radius, radius);
            break;
        case Marker::Triangle:
            painter.drawConvexPolygon(QPolygonF({at(0, -1.3), at(1.2, 0.9), at(-1.2, 0.9)}));
            break;
        case Marker::TriangleDown:
            painter.drawConvexPolygon(QPolygonF({at(0, 1.3), at(1.2, -0.9), at(-1.2, -0.9)}));
            break;
        case Marker::Square:
            painter.drawRect(QRectF(at(-0.9, -0.9), at(0.9, 0.9)));
            break;
        case Marker::Diamond:
            painter.drawConvexPolygon(QPolygonF({at(0, -1.35), at(1.2, 0), at(0, 1.35), at(-1.2, 0)}));
            break;
        case Marker::Star:
        case Marker::Pentagon: {
            QPolygonF corners;
            for (int corner = 0; corner < 10; corner += marker == Marker::Star ? 1 : 2) {
                const double reach = corner % 2 == 1 ? 0.65 : marker == Marker::Star ? 1.5 : 1.15;
                const double angle = corner * std::numbers::pi / 5;
                corners.append(at(reach * std::sin(angle), -reach * std::cos(angle)));
            }
            painter.drawPolygon(corners);
            break;
        }
    }
}

void drawLabel(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text) {
    const QFontMetricsF metrics(painter.font());
    const double width = metrics.horizontalAdvance(text);
    if (alignment & Qt::AlignHCenter) anchor.rx() -= width / 2;
    if (alignment & Qt::AlignRight) anchor.rx() -= width;
    if (alignment & Qt::AlignTop) anchor.ry() += metrics.ascent();
    if (alignment & Qt::AlignVCenter) anchor.ry() += metrics.capHeight() / 2;
    if (alignment & Qt::AlignBottom) anchor.ry() -= metrics.descent();
    painter.drawText(anchor, text);
}

}  // namespace shoal::ui
