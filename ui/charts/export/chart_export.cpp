#include "ui/charts/export/chart_export.h"

#include <QDir>
#include <QFileDialog>
#include <QSettings>

#include "ui/charts/export/figure_dialog.h"
#include "ui/jobs/long_task.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/saved_notice.h"

namespace shoal::ui {
namespace {

QString suffixOfFilter(const QString& filter) {
    return filter.section(QStringLiteral("*."), -1).chopped(1);
}

/// Starts with the filter that was chosen last time under `key`.
QString askWithRememberedFilter(QWidget* parent, const QString& title, const QString& name,
                                const QStringList& filters, const char* key, qsizetype& chosen) {
    QString filter = filters.value(QSettings().value(key).toInt(), filters.front());
    QString path = askForExportFile(parent, title, name, filters, filter);
    chosen = filters.indexOf(filter);
    if (!path.isEmpty()) QSettings().setValue(key, chosen);
    return path;
}

/// `save` returns false when canceled.
void askAndExportCsv(QWidget* parent, const QString& name,
                     const std::function<bool(const QString&, CsvDialect)>& save) {
    const QStringList filters{QObject::tr("CSV (*.csv)"),
                              QObject::tr("CSV with semicolons and decimal commas (*.csv)")};
    qsizetype dialect = 0;
    const QString path = askWithRememberedFilter(parent, QObject::tr("Export Data"), name, filters,
                                                 "export/csvDialect", dialect);
    if (path.isEmpty()) return;
    attempt(parent, QObject::tr("The data were not saved."), [&] {
        if (save(path, dialect == 1 ? CsvDialect::Semicolon : CsvDialect::Standard))
            announceSaved(parent, path);
    });
}

}  // namespace

QString lastExportFolder() {
    const QString folder = QSettings().value("export/folder").toString();
    return !folder.isEmpty() && QFileInfo(folder).isDir() ? folder : QDir::currentPath();
}

QString askForExportFile(QWidget* parent, const QString& title, const QString& name,
                         const QStringList& filters, QString& filter) {
    QFileDialog dialog(parent, title, lastExportFolder());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    if (!filters.contains(filter)) filter = filters.front();
    dialog.selectNameFilter(filter);
    dialog.setDefaultSuffix(suffixOfFilter(filter));
    dialog.selectFile(name + u'.' + suffixOfFilter(filter));
    QObject::connect(&dialog, &QFileDialog::filterSelected,
                     [&](const QString& selected) { dialog.setDefaultSuffix(suffixOfFilter(selected)); });
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().isEmpty()) return {};
    filter = dialog.selectedNameFilter();
    QString path = dialog.selectedFiles().constFirst();
    QSettings().setValue("export/folder", QFileInfo(path).absolutePath());
    return path;
}

void askAndExportFigure(QWidget* parent, const ChartSource& source, const QString& name,
                        std::optional<Interval> zoomX, std::optional<Interval> zoomY) {
    const QStringList filters{QObject::tr("PNG picture (*.png)"), QObject::tr("SVG drawing (*.svg)"),
                              QObject::tr("PDF document (*.pdf)")};
    FigureDialog dialog(source, name, parent);
    dialog.setLimits(zoomX, zoomY);
    // After a failure the dialog comes back, as it was left.
    while (dialog.exec() == QDialog::Accepted) {
        qsizetype format = 0;
        const QString path = askWithRememberedFilter(parent, QObject::tr("Export Figure"), name, filters,
                                                     "export/figureFormat", format);
        if (path.isEmpty() || attempt(parent, QObject::tr("The figure was not saved."),
                                      [&] { saveFigure(dialog.chart(), path, dialog.settings()); })) {
            return announceSaved(parent, path);
        }
    }
}

void askAndExportFigure(QWidget* parent, const Chart& chart, const QString& name) {
    askAndExportFigure(
        parent, [chart](std::optional<Interval>) { return chart; }, name, std::nullopt, std::nullopt);
}

void askAndExportChartData(QWidget* parent, const RunData& run, const ChartRequest& request) {
    askAndExportCsv(parent, chartFileName(run, request), [&](const QString& path, CsvDialect dialect) {
        return runLongTask(parent, QObject::tr("Writing the data…"), [&](const Progress& progress) {
            saveChartData(run, request, {path, dialect, progress});
        });
    });
}

void askAndExportPoints(QWidget* parent, const Chart& chart, const QString& name) {
    // A copy, because the caller's chart may change while the dialog is open.
    askAndExportCsv(parent, name, [chart](const QString& path, CsvDialect dialect) {
        saveChartPoints(chart, path, dialect);
        return true;
    });
}

}  // namespace shoal::ui
