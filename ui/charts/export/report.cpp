#include "ui/charts/export/report.h"

#include <QBuffer>
#include <algorithm>

#include "core/records/extinctions.h"
#include "core/scenario/scenario_file.h"
#include "ui/charts/chart_style.h"
#include "ui/charts/export/figure.h"
#include "ui/document/text.h"

namespace shoal::ui {
namespace {

constexpr const char* kReportStyle = R"(
body { font: 16px/1.5 system-ui, sans-serif; color: #1b2733; background: #fff; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #d5dde3 }
img { width: 100%; height: auto }
figure { margin: 1rem 0; break-inside: avoid }
figcaption { font-weight: 600 }
.note { color: #55636f; font-weight: 400 }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(28rem, 100%), 1fr)); gap: 0 2rem }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .8rem; border-bottom: 1px solid #d5dde3; text-align: right }
th:first-child, td:first-child, .words td, .words th { text-align: left }
pre { background: #f3f6f8; padding: 1rem; overflow: auto; max-height: 32rem; font-size: 13px }
)";

QString htmlText(const QString& text) {
    return oneLine(text).toHtmlEscaped();
}

QString htmlElement(const QString& tag, const QString& text) {
    return QStringLiteral("<%1>%2</%3>\n").arg(tag, htmlText(text), tag.section(u' ', 0, 0));
}

QString htmlRow(const QString& cellTag, const QStringList& cells) {
    QString row = "<tr>";
    for (const QString& cell : cells) row += htmlElement(cellTag, cell).trimmed();
    return row + "</tr>\n";
}

QString htmlImage(const char* type, const QByteArray& bytes, const QString& description) {
    return QStringLiteral("<img alt=\"%1\" src=\"data:image/%2;base64,%3\">\n")
        .arg(htmlText(description), QLatin1String(type), QLatin1String(bytes.toBase64()));
}

QString speciesTable(const RunData& run) {
    const Branch& branch = run.shown();
    QString html =
        "<table>\n" + htmlRow("th", {QObject::tr("Species"), QObject::tr("At the start"),
                                     QObject::tr("At the end"), QObject::tr("Born or added"),
                                     QObject::tr("Deaths"), QObject::tr("Hunts"), QObject::tr("Catches")});
    for (std::size_t species = 0; species < run.scenario().species.size(); ++species) {
        const auto value = [&](Measure measure, Tick tick, int detail = kEveryDetail) {
            const Series series = branch.records.series({measure, species, detail});
            return static_cast<std::size_t>(series.at(tick).value_or(SeriesPoint{}).value);
        };
        const std::size_t start = value(Measure::Population, 0);
        const std::size_t births = value(Measure::Births, branch.end);
        const std::size_t deaths = value(Measure::Deaths, branch.end);
        // The last sample may be older than the end, and comes before the commands of its own instant.
        const std::size_t end = std::max(start + births, deaths) - deaths;
        html += htmlRow(
            "td", {run.speciesName(static_cast<SpeciesIndex>(species)), countText(start), countText(end),
                   countText(births), countText(deaths), countText(value(Measure::Hunts, branch.end)),
                   countText(value(Measure::Hunts, branch.end, static_cast<int>(HuntOutcome::Caught)))});
    }
    html += "</table>\n";
    for (const Extinction& end : extinctionsBy(run.scenario(), branch.records, branch.end))
        html += htmlElement("p", toQt(describe(run.scenario(), end)));
    return html;
}

QString branchTable(const RunData& run) {
    if (run.branches.size() < 2) return {};
    QString html = htmlElement("h2", QObject::tr("Branches")) + "<table class=\"words\">\n" +
                   htmlRow("th", {QObject::tr("Branch"), QObject::tr("Parts from"), QObject::tr("At (s)"),
                                  QObject::tr("Ends at (s)")});
    for (const BranchId id : run.charted) {
        const Branch& branch = run.branch(id);
        const bool root = branch.parent == kNoBranch;
        html += htmlRow("td", {toQt(branch.name), root ? QString() : toQt(run.branch(branch.parent).name),
                               root ? QString() : shortNumber(run.seconds(branch.fork)),
                               shortNumber(run.seconds(branch.end))});
    }
    return html + "</table>\n";
}

QString interventionTable(const RunData& run) {
    const std::vector<ChartMark> marks = run.interventions({0, run.seconds(run.end())}, 500);
    if (marks.empty()) return {};
    QString html = htmlElement("h2", QObject::tr("Interventions")) + "<table class=\"words\">\n" +
                   htmlRow("th", {QObject::tr("Time (s)"), QObject::tr("Change")});
    for (const ChartMark& mark : marks) html += htmlRow("td", {shortNumber(mark.value), mark.label});
    return html + "</table>\n";
}

QString chartFigures(const ChartTypes& types, const RunData& run) {
    const FigureSettings settings{
        .widthMm = 140, .heightMm = 85, .fontPoints = 10, .title = false, .linePatterns = false};
    QString html = htmlElement("h2", QObject::tr("Charts")) + "<div class=\"charts\">\n";
    for (ChartRequest request : allCharts(types, run)) {
        request.columns = 600;
        const Chart chart = buildChart(run, request);
        html += "<figure>\n" + htmlElement("figcaption", chart.title) +
                htmlImage("svg+xml", figureSvg(chart, settings), chart.title) + "</figure>\n";
    }
    return html + "</div>\n";
}

}  // namespace

QString reportHtml(const ChartTypes& types, const RunData& run, const History& history, const QImage& scene) {
    const Scenario& scenario = history.scenario;
    const Branch& branch = run.shown();
    const QString title = scenario.name.empty() ? QObject::tr("A Shoal run") : toQt(scenario.name);
    QString html = "<!DOCTYPE html>\n<html lang=\"" + QObject::tr("en", "the report's language") +
                   "\">\n<head>\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n" +
                   htmlElement("title", title) + "<style>" + kReportStyle + "</style>\n</head>\n<body>\n" +
                   htmlElement("h1", title);
    html += htmlElement(
        "p class=\"note\"",
        QObject::tr("Simulated with Shoal for %1 s. Seed %2, branch “%3”, model version %4, state hash %5.")
            .arg(shortNumber(run.seconds(branch.end)), QString::number(scenario.seed), toQt(branch.name),
                 QString::number(history.modelVersion),
                 toQt(history.ends.at(static_cast<std::size_t>(run.charted.front())).stateHash)));
    if (!scenario.description.empty()) html += htmlElement("p", toQt(scenario.description));
    if (QBuffer picture; !scene.isNull()) {
        const bool jpeg = scene.save(&picture, "JPEG", 88);
        if (!jpeg) scene.save(&picture, "PNG");
        const QString caption = QObject::tr("The scene at %1 s").arg(shortNumber(run.snapshot->time()));
        html += "<figure>\n" + htmlImage(jpeg ? "jpeg" : "png", picture.data(), caption) +
                htmlElement("figcaption class=\"note\"", caption) + "</figure>\n";
    }
    html += htmlElement("h2", QObject::tr("Summary")) + speciesTable(run) + branchTable(run) +
            interventionTable(run) + chartFigures(types, run);
    html += htmlElement("h2", QObject::tr("Scenario"));
    html += htmlElement(
        "p", replaysExactly(history)
                 ? QObject::tr("To repeat this run, save the text as a .toml file and open it in Shoal.")
                 : toQt(replayWarning(history)));
    return html + "<pre>" + toQt(toToml(scenarioWithJournal(scenario, branch))).toHtmlEscaped() +
           "</pre>\n</body>\n</html>\n";
}

}  // namespace shoal::ui
