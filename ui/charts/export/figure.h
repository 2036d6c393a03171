#pragma once

#include <QByteArray>
#include <QImage>

#include "core/records/csv.h"
#include "ui/charts/chart.h"

namespace shoal::ui {

/// How a chart is set on paper. Figures are always drawn on white.
struct FigureSettings {
    double widthMm = 160;
    double heightMm = 90;
    int dpi = 300;  ///< of a PNG
    double fontPoints = 9;
    bool title = true;
    bool linePatterns = true;  ///< a dash pattern for each line, so that they differ in grayscale

    static constexpr Interval kSizesMm{30, 600};
    static constexpr Interval kDpis{50, 1200};
    static constexpr Interval kFontSizes{4, 48};

    QSize pixels() const;

    /// The settings last confirmed in the export dialog.
    static FigureSettings remembered();
    void remember() const;

    bool operator==(const FigureSettings&) const = default;
};

QImage figureImage(const Chart& chart, const FigureSettings& settings = {});
QByteArray figureSvg(const Chart& chart, const FigureSettings& settings = {});
QByteArray figurePdf(const Chart& chart, const FigureSettings& settings = {});

/// Saves atomically as PNG, SVG or PDF, by the suffix. Throws InputError for another suffix, and
/// std::runtime_error when the file cannot be written in full.
void saveFigure(const Chart& chart, const QString& path, const FigureSettings& settings = {});

/// Saves the chart's own points as CSV, one a row. Throws as saveFigure does.
void saveChartPoints(const Chart& chart, const QString& path, CsvDialect dialect = CsvDialect::Standard);

}  // namespace shoal::ui
