#include "ui/charts/export/run_export.h"

#include <QDirIterator>

#include "core/base/error.h"
#include "core/scenario/species_edit.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/charts/export/figure.h"
#include "ui/charts/export/report.h"
#include "ui/charts/run/chart_type.h"
#include "ui/document/text.h"

using namespace shoal;
using namespace shoal::ui;
using namespace shoal::test;

class RunExportTest : public ChartFixture {
    Q_OBJECT

private Q_SLOTS:
    void everythingIsWrittenEvenAfterAllHaveDied() {
        FigureSettings{.dpi = 50}.remember();
        Document document;
        openAndRun(document, huntingTank(), 40);
        document.select(1);
        document.apply({.action = Action::Remove});
        advanceTo(document, 50);
        QVERIFY(exportEverything(document, chartTypes(), path("out")));
        for (const QString name :
             {"oxygen", "populations", "resources", "deaths", "phase-plot", "hunt-outcomes",
              "hunts-over-time", "schools", "school-states", "food-web", "school-sizes"}) {
            QVERIFY2(!QImage(path("out/" + name + ".png")).isNull(), qPrintable(name));
            QVERIFY(bytesOf(path("out/" + name + ".pdf")).startsWith("%PDF"));
            QVERIFY(textsOfSvg(bytesOf(path("out/" + name + ".svg"))).size() > 5);
            QVERIFY(linesOf(path("out/chart-data/" + name + ".csv")).size() > 1);
        }
        for (QDirIterator files(path("out"), {"*.csv", "*.svg"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            QVERIFY2(!QString(bytesOf(files.next())).contains(QRegularExpression("\\b(nan|inf)\\b")),
                     qPrintable(files.filePath()));
        }
        QCOMPARE(linesOf(path("out/chart-data/phase-plot.csv")).constLast(), "main,50,fish,0,dolphin,0");
        QCOMPARE(linesOf(path("out/chart-data/oxygen.csv")).size(), 1 + 2 * 41);
        QVERIFY(linesOf(path("out/chart-data/oxygen.csv")).at(1).endsWith(",0.3"));
        QVERIFY(linesOf(path("out/chart-data/dive-list.csv")).size() > 1);
        QVERIFY(bytesOf(path("out/run.json")).contains("state_hash"));
        QVERIFY_THROWS_EXCEPTION(InputError, exportEverything(document, chartTypes(), path("out")));
        // Every file is listed, so that the next results replace them all.
        OutputFolder::discard(pathFromQt(path("out")));
        QVERIFY(!QFile::exists(path("out")));
    }

    void dataAreFullAndNameTheirBranch() {
        Document document;
        openAndRun(document, huntingTank(), 40);
        advanceTo(document, 10);
        document.fork("=b, \"c\"");
        advanceTo(document, 30);
        const RunData run = RunData::of(document);
        const ChartRequest narrow{.type = &chartType("populations"), .time = Interval{3, 9}, .columns = 2};
        saveChartData(run, narrow, {path("a.csv")});
        const QStringList lines = linesOf(path("a.csv"));
        QCOMPARE(lines.at(0), "branch,time_s,species,count");
        QCOMPARE(lines.at(1), "\"'=b, \"\"c\"\"\",0,fish,60");
        QCOMPARE(lines.size(), 1 + 2 * 31 + 2 * 41);
        QCOMPARE(lines.constLast(), "main,40,dolphin,2");
        const QStringList texts =
            textsOfSvg(figureSvg(buildChart(run, {.type = &chartType("populations"), .paper = true})));
        QVERIFY(texts.contains("fish (main)") && texts.contains("fish (=b, \"c\")"));

        const ChartType list{.write = rowsOf(&Records::hunts)};
        saveChartData(run, {.type = &list}, {path("b.csv")});
        QCOMPARE(linesOf(path("b.csv")).filter("main,").size(), run.branch(0).records.hunts.size());
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(
            Canceled, saveChartData(run, narrow, {.path = path("c.csv"), .progress = {stop.get_token()}}));
        QVERIFY(!QFile::exists(path("c.csv")));
    }

    void theReportStandsAloneAndKeepsNamesAsText() {
        Scenario scenario = huntingTank();
        scenario.name = "<script>alert(1)</script>";
        renameSpecies(scenario, 0, "<b>fish %1");
        Document document;
        openAndRun(document, scenario, 20);
        document.apply({.action = Action::Add, .species = "dolphin", .count = 1});
        document.settle();
        QImage scene(64, 36, QImage::Format_RGB32);
        scene.fill(Qt::blue);
        const RunData run = RunData::of(document);
        const QString html = reportHtml(chartTypes(), run, document.capture().get(), scene);
        QVERIFY(!html.contains("<script") && !html.contains("<b>"));
        QVERIFY(html.contains("<td>&lt;b&gt;fish %1</td><td>60</td>"));
        // The third came after the last sample.
        QVERIFY(html.contains("<td>dolphin</td><td>2</td><td>3</td><td>1</td>"));
        QCOMPARE(html.count("src=\"data:image/"), 1 + allCharts(chartTypes(), run).size());
        QVERIFY(!html.contains(QRegularExpression("(src|href)=\"(?!data:)")));

        QString toml = html.section("<pre>", 1).section("</pre>", 0, 0);
        toml.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&");
        Simulation again(parseScenario(toml.toStdString()).scenario);
        while (again.tick() < document.tick()) again.step();
        QVERIFY(html.contains(QString::fromStdString(again.stateHash())));

        QVERIFY(!html.contains("died out"));
        document.apply({.action = Action::Remove, .species = "dolphin"});
        document.settle();
        QVERIFY(
            reportHtml(chartTypes(), RunData::of(document), document.capture().get(), {})
                .contains("<p>dolphin died out at 20.0 s. Deaths in their last 5 minutes: 3 removed.</p>"));
    }
};

SHOAL_TEST(RunExportTest)
#include "run_export_test.moc"
#include "tests/support/chart_panels.h"
