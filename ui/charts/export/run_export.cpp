#include "ui/charts/export/run_export.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QProgressDialog>
#include <QPushButton>
#include <QScopeGuard>
#include <QSettings>

#include "core/base/named_file.h"
#include "core/history/export_results.h"
#include "ui/charts/export/chart_export.h"
#include "ui/charts/export/figure.h"
#include "ui/charts/export/report.h"
#include "ui/charts/run/live_chart.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/jobs/long_task.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/saved_notice.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

/// Brings the charts' view of a run up to a captured instant, so that every file tells of the same one.
void adoptHistory(RunData& run, const History& history) {
    run.branches = history.branches;
    std::erase(run.charted, history.branch);
    run.charted.insert(run.charted.begin(), history.branch);
}

constexpr std::array kFigureSuffixes{".png", ".svg", ".pdf"};

std::string chartDataName(const QString& chart) {
    return "chart-data/" + chart.toStdString() + ".csv";
}

/// The charts that the scenario names, and those on show in a window.
std::vector<ChartRequest> chartsInUse(const Document& document, const ChartTypes& types,
                                      const QWidget& window) {
    const RunData run = RunData::of(document);
    const std::vector<ChartRequest> all = allCharts(types, run);
    std::map<QString, ChartRequest> byFile;
    for (const std::string& name : document.draft().scenario().front.charts) {
        const auto named = std::ranges::find(all, findChartType(types, toQt(name)), &ChartRequest::type);
        if (named != all.end()) byFile[chartFileName(run, *named)] = *named;
    }
    for (LiveChart* chart : window.findChildren<LiveChart*>()) {
        if (!chart->isVisible() || !chart->type().applies(run)) continue;
        ChartRequest shown = chart->request(run);
        shown.time.reset();
        shown.columns = kPaperColumns;
        shown.paper = true;
        byFile[chartFileName(run, shown)] = shown;
    }
    std::vector<ChartRequest> requests;
    requests.reserve(byFile.size());
    for (const auto& [file, request] : byFile) requests.push_back(request);
    return requests;
}

FileNames chartFileNames(const RunData& run, const std::vector<ChartRequest>& requests) {
    FileNames names;
    for (const ChartRequest& request : requests) {
        const QString chart = chartFileName(run, request);
        for (const char* suffix : kFigureSuffixes) {
            if (request.type->draw) names.push_back(chart.toStdString() + suffix);
        }
        names.push_back(chartDataName(chart));
    }
    return names;
}

bool saveAllFigures(const RunData& run, const std::vector<ChartRequest>& requests, const QDir& folder,
                    QWidget* parent) {
    const FigureSettings settings = FigureSettings::remembered();
    // Qt Charts draws on the UI thread only, so the window gets its turn between figures.
    QProgressDialog progress(QObject::tr("Drawing the charts…"), QObject::tr("Cancel"), 0,
                             static_cast<int>(requests.size()), parent);
    progress.setWindowModality(Qt::ApplicationModal);
    progress.setMinimumDuration(500);
    int done = 0;
    for (const ChartRequest& request : requests) {
        progress.setValue(done++);
        if (progress.wasCanceled()) return false;
        const Chart chart = buildChart(run, request);
        for (const char* suffix : kFigureSuffixes) {
            saveFigure(chart, folder.filePath(chartFileName(run, request) + suffix), settings);
        }
    }
    return true;
}

/// Roughly, if every sample of every branch had as many animals as there are on show.
double trackBytesOf(const Document& document) {
    constexpr double kRowBytes = 150;
    const Tick interval = document.state()->sampling.interval(document.scenario());
    Tick samples = 0;
    for (const Branch& branch : document.branches()) samples += 1 + branch.end / interval;
    return kRowBytes * static_cast<double>(samples) * static_cast<double>(document.snapshot()->headCount());
}

/// Asks for the folder and options of exportEverything(). Empty when canceled.
QString askForResultFolder(QWidget* parent, double trackBytes, ResultOptions& options, bool& everyChart) {
    FormDialog dialog(QObject::tr("Export Everything"), parent);
    QString suggested = QDir(lastExportFolder()).filePath("shoal-results");
    for (int number = 2; QFileInfo::exists(suggested); ++number) {
        suggested = QDir(lastExportFolder()).filePath(QStringLiteral("shoal-results-%1").arg(number));
    }
    auto* folder = new QLineEdit(QDir::toNativeSeparators(suggested));
    folder->setMinimumWidth(340);
    auto* label = new QLabel(QObject::tr("&Folder:"));
    label->setBuddy(folder);
    auto* browse = new QPushButton(QObject::tr("&Browse…"));
    auto* semicolons =
        new QCheckBox(QObject::tr("&Semicolons and decimal commas, for spreadsheets that want them"));
    semicolons->setChecked(QSettings().value("export/csvDialect").toInt() == 1);
    auto* tracks = new QCheckBox(
        QObject::tr("Every animal's &track (replays the run; about %1)")
            .arg(QLocale().formattedDataSize(static_cast<qint64>(trackBytes), 1, QLocale::DataSizeSIFormat)));
    auto* others = new QCheckBox(QObject::tr("&All the other charts too"));
    others->setObjectName("everyChart");
    QPushButton* accept = dialog.buttons().button(QDialogButtonBox::Ok);
    accept->setText(QObject::tr("&Export"));
    dialog.form().addRow(wrappedLabel(QObject::tr(
        "Saves the result files, and the scenario's charts and those on show as PNG, SVG, PDF and CSV.")));
    dialog.form().addRow(inRow({label, folder, browse}));
    for (QCheckBox* box : {semicolons, tracks, others}) dialog.form().addRow(box);
    folder->selectAll();
    QObject::connect(folder, &QLineEdit::textChanged, accept,
                     [=] { accept->setEnabled(!folder->text().trimmed().isEmpty()); });
    QObject::connect(browse, &QPushButton::clicked, &dialog, [&] {
        const QString chosen =
            QFileDialog::getExistingDirectory(&dialog, dialog.windowTitle(), lastExportFolder());
        if (!chosen.isEmpty()) folder->setText(QDir::toNativeSeparators(chosen));
    });
    if (!dialog.ask([] {})) return {};

    options.dialect = semicolons->isChecked() ? CsvDialect::Semicolon : CsvDialect::Standard;
    options.tracks = tracks->isChecked();
    everyChart = others->isChecked();
    QString typed = QDir::fromNativeSeparators(folder->text().trimmed());
    if (typed == "~" || typed.startsWith("~/")) typed.replace(0, 1, QDir::homePath());
    QString path = QDir::cleanPath(QDir(lastExportFolder()).absoluteFilePath(typed));
    QSettings().setValue("export/csvDialect", semicolons->isChecked() ? 1 : 0);
    QSettings().setValue("export/folder", QFileInfo(path).absolutePath());
    return path;
}

bool confirmReplacingResults(QWidget* parent, const QString& folder) {
    PlainMessage box(
        parent, QMessageBox::Question, QObject::tr("Export Everything"), QMessageBox::Yes | QMessageBox::No,
        QObject::tr("%1 already holds results. Replace them?").arg(QDir::toNativeSeparators(folder)));
    box.setDefaultButton(QMessageBox::No);
    return box.exec() == QMessageBox::Yes;
}

}  // namespace

bool exportEverything(Document& document, const ChartTypes& types, const QString& folder,
                      const ResultOptions& options, QWidget* parent,
                      const std::optional<std::vector<ChartRequest>>& only) {
    RunData run = RunData::of(document);
    const std::vector<ChartRequest> requests = only.value_or(allCharts(types, run));
    std::vector<ChartRequest> tables = requests;
    for (const ChartType& type : types) {
        if (!type.draw && type.applies(run)) tables.push_back({.type = &type});
    }
    const auto captured = document.captureForJob();
    std::optional<OutputFolder> claimed;  // held until the figures are drawn too
    const auto writeTables = [&](const Progress& progress) {
        const History history = captured(progress);
        adoptHistory(run, history);
        const OutputFolder& output = claimed.emplace(
            claimForExport(history, pathFromQt(folder), {.results = options}, chartFileNames(run, tables)));
        exportResults(history, output, {.results = options}, progress.part(0, 0.6));
        for (std::size_t index = 0; index < tables.size(); ++index) {
            const QString file = pathToQt(output.file(chartDataName(chartFileName(run, tables[index]))));
            saveChartData(run, tables[index],
                          {file, options.dialect, progress.part(0.6, 1).nth(index, tables.size())});
        }
    };
    const bool written = runLongTask(parent, QObject::tr("Writing the result files…"), writeTables);
    if (!claimed) return false;
    for (const std::string& note : claimed->takeNotes()) Q_EMIT document.warned(toQt(note));
    return written && saveAllFigures(run, requests, folder, parent);
}

bool askAndExportEverything(QWidget* parent, Document& document, const ChartTypes& types) {
    ResultOptions options;
    bool everyChart = false;
    const QString folder = askForResultFolder(parent, trackBytesOf(document), options, everyChart);
    if (folder.isEmpty()) return false;
    bool saved = false;
    attempt(parent, QObject::tr("The export is incomplete."), [&] {
        options.force = OutputFolder::holdsResults(pathFromQt(folder));
        if (options.force && !confirmReplacingResults(parent, folder)) return;
        saved = exportEverything(
            document, types, folder, options, parent,
            everyChart ? std::nullopt : std::optional(chartsInUse(document, types, *parent->window())));
    });
    if (saved) announceSaved(parent, folder);
    return saved;
}

bool askAndExportReport(QWidget* parent, Document& document, const ChartTypes& types,
                        const std::function<QImage()>& drawScene) {
    QString filter;
    const QString path = askForExportFile(parent, QObject::tr("Export Report"), "report",
                                          {QObject::tr("Web page (*.html)")}, filter);
    return !path.isEmpty() && attempt(parent, QObject::tr("The report was not saved."), [&] {
        QGuiApplication::setOverrideCursor(Qt::WaitCursor);
        const auto restore = qScopeGuard(&QGuiApplication::restoreOverrideCursor);
        RunData run = RunData::of(document);
        History history = document.capture().get();
        history.scenario.name = document.draft().scenario().name;
        history.scenario.description = document.draft().scenario().description;
        adoptHistory(run, history);
        NamedFile(pathFromQt(path), FileKind::Export)
            .write(reportHtml(types, run, history, drawScene()).toStdString());
        announceSaved(parent, path);
    });
}

}  // namespace shoal::ui
