#include "ui/charts/export/figure.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSettings>
#include <QSvgGenerator>
#include <cmath>

#include "core/base/error.h"
#include "core/base/named_file.h"
#include "ui/charts/chart_renderer.h"
#include "ui/document/text.h"

namespace shoal::ui {
namespace {

constexpr double kMmPerInch = 25.4;
constexpr double kPointsPerInch = 72;
constexpr double kMostFigurePixels = 150e6;

/// A figure is laid out in units that make its font 12 high, so lines and margins grow with the type.
ChartLayout figureLayout(const Chart& chart, const FigureSettings& settings) {
    ChartStyle style = ChartStyle::onPaper();
    style.title = settings.title;
    style.linePatterns = settings.linePatterns;
    const double unitsPerMm =
        kPointsPerInch / kMmPerInch * ChartStyle::kPaperFontPixels / settings.fontPoints;
    return {chart, style, QSizeF(settings.widthMm, settings.heightMm) * unitsPerMm};
}

/// `width` is the device's, in its own pixels.
void paintFigure(QPaintDevice& device, const ChartLayout& layout, double width) {
    QPainter painter(&device);
    const double scale = width / layout.size.width();
    painter.scale(scale, scale);
    ChartRenderer().draw(painter, layout);
}

QByteArray figurePng(const Chart& chart, const FigureSettings& settings) {
    QBuffer buffer;
    if (!figureImage(chart, settings).save(&buffer, "PNG")) {
        throw std::runtime_error(QObject::tr("The picture could not be encoded as PNG.").toStdString());
    }
    return buffer.data();
}

void writeAxisCell(CsvWriter& csv, const ChartAxis& axis, double value) {
    if (axis.categories.isEmpty()) {
        csv.cell(value);
        return;
    }
    // Categories that are numbers, as in a sweep, stay numbers.
    const QString name = axis.categories.value(std::lround(value));
    bool numeric = false;
    const double number = name.toDouble(&numeric);
    numeric&& std::isfinite(number) ? csv.cell(number) : csv.cell(name.toStdString());
}

}  // namespace

QSize FigureSettings::pixels() const {
    return (QSizeF(widthMm, heightMm) * dpi / kMmPerInch).toSize();
}

FigureSettings FigureSettings::remembered() {
    QSettings stored;
    stored.beginGroup("figure");
    const auto number = [&](const char* key, double fallback, Interval range) {
        const double value = stored.value(key).toDouble();
        return range.contains(value) ? value : fallback;
    };
    const FigureSettings usual;
    return {.widthMm = number("widthMm", usual.widthMm, kSizesMm),
            .heightMm = number("heightMm", usual.heightMm, kSizesMm),
            .dpi = static_cast<int>(number("dpi", usual.dpi, kDpis)),
            .fontPoints = number("fontPoints", usual.fontPoints, kFontSizes),
            .title = stored.value("title", usual.title).toBool(),
            .linePatterns = stored.value("linePatterns", usual.linePatterns).toBool()};
}

void FigureSettings::remember() const {
    QSettings stored;
    stored.beginGroup("figure");
    stored.setValue("widthMm", widthMm);
    stored.setValue("heightMm", heightMm);
    stored.setValue("dpi", dpi);
    stored.setValue("fontPoints", fontPoints);
    stored.setValue("title", title);
    stored.setValue("linePatterns", linePatterns);
}

QImage figureImage(const Chart& chart, const FigureSettings& settings) {
    const QSize size = settings.pixels();
    QImage image;
    if (static_cast<double>(size.width()) * size.height() <= kMostFigurePixels)
        image = QImage(size, QImage::Format_RGB32);
    if (image.isNull()) {
        throw InputError(
            QObject::tr("A picture of %1 × %2 pixels is too large. Lower the DPI, or save it as SVG or PDF.")
                .arg(size.width())
                .arg(size.height())
                .toStdString());
    }
    image.fill(Qt::white);
    paintFigure(image, figureLayout(chart, settings), size.width());
    const int dotsPerMeter = static_cast<int>(std::lround(settings.dpi * 1000 / kMmPerInch));
    image.setDotsPerMeterX(dotsPerMeter);
    image.setDotsPerMeterY(dotsPerMeter);
    return image;
}

QByteArray figureSvg(const Chart& chart, const FigureSettings& settings) {
    const ChartLayout layout = figureLayout(chart, settings);
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(2540);  // so that its whole-number size is in hundredths of a millimeter
    generator.setSize((QSizeF(settings.widthMm, settings.heightMm) * 100).toSize());
    generator.setViewBox(QRectF({}, layout.size));
    // Only some versions of Qt escape the title, so it is put in afterward.
    generator.setTitle("TITLE");
    generator.setDescription("Shoal");
    paintFigure(generator, layout, layout.size.width());
    // Qt writes an empty group for each change of pen or brush.
    QByteArray svg =
        QString::fromUtf8(buffer.data()).remove(QRegularExpression("<g [^>]*>\\s*</g>\\s*")).toUtf8();
    svg.replace("<title>TITLE<", "<title>" + oneLine(chart.title).toHtmlEscaped().toUtf8() + "<");
    const QByteArray family = "font-family=\"" + layout.style.font.family().toUtf8();
    return svg.replace(family + '"', family + ", sans-serif\"");
}

QByteArray figurePdf(const Chart& chart, const FigureSettings& settings) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(oneLine(chart.title));
    writer.setCreator("Shoal");
    writer.setPageSize(
        QPageSize({settings.widthMm, settings.heightMm}, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintFigure(writer, figureLayout(chart, settings), writer.width());
    return buffer.data();
}

void saveFigure(const Chart& chart, const QString& path, const FigureSettings& settings) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix != "png" && suffix != "svg" && suffix != "pdf") {
        throw InputError(
            QObject::tr("%1: a chart's file name must end in .png, .svg or .pdf").arg(path).toStdString());
    }
    const QByteArray bytes = (suffix == "png"   ? figurePng
                              : suffix == "svg" ? figureSvg
                                                : figurePdf)(chart, settings);
    NamedFile(pathFromQt(path), FileKind::Export)
        .write({bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

void saveChartPoints(const Chart& chart, const QString& path, CsvDialect dialect) {
    CsvWriter csv(dialect);
    const auto heading = [](const QString& label, const char* fallback) {
        return label.isEmpty() ? std::string(fallback) : label.toStdString();
    };
    const std::string x = heading(chart.x.label, "x");
    const std::string y = heading(chart.y.label, "y");
    if (chart.heatMap) {
        csv.row(x, y, heading(chart.heatMap->label, "value"));
        const std::vector<double>& values = chart.heatMap->values;
        const auto columns = static_cast<std::size_t>(chart.x.categories.size());
        for (std::size_t cell = 0; columns > 0 && cell < values.size(); ++cell) {
            const std::size_t row = cell / columns;
            writeAxisCell(csv, chart.x, static_cast<double>(cell % columns));
            writeAxisCell(csv, chart.y, static_cast<double>(row));
            csv.cell(values[cell]).endRow();
        }
    } else {
        csv.row("series", x, y, "low", "high");
        for (const ChartSeries& series : chart.series) {
            for (std::size_t index = 0; index < series.points.size(); ++index) {
                csv.cell(series.name.toStdString());
                writeAxisCell(csv, chart.x, series.points[index].x());
                writeAxisCell(csv, chart.y, series.points[index].y());
                const Interval spread =
                    index < series.spread.size() ? series.spread[index] : Interval{NAN, NAN};
                csv.row(spread.low, spread.high);
            }
        }
    }
    NamedFile(pathFromQt(path), FileKind::Export).write(csv.text());
}

}  // namespace shoal::ui
