#pragma once

#include <QImage>

#include "core/records/result_writer.h"
#include "ui/charts/run/chart_type.h"

class QWidget;

namespace shoal::ui {

class Document;

/// Saves the result files, every chart or `only` those as PNG, SVG and PDF, and their data under chart-data/.
/// Needs a run. Returns false when canceled. Throws InputError when OutputFolder refuses the folder, and
/// std::runtime_error when a file cannot be written.
bool exportEverything(Document& document, const ChartTypes& types, const QString& folder,
                      const ResultOptions& options = {}, QWidget* parent = nullptr,
                      const std::optional<std::vector<ChartRequest>>& only = {});

// These ask the user for a place, report their own errors, and return whether they saved.
bool askAndExportEverything(QWidget* parent, Document& document, const ChartTypes& types);
/// `drawScene` is slow, so it is called only once a file is chosen. It may return a null image.
bool askAndExportReport(QWidget* parent, Document& document, const ChartTypes& types,
                        const std::function<QImage()>& drawScene);

}  // namespace shoal::ui
