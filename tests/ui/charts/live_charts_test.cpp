#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTimer>

#include "tests/support/chart_panels.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/charts/export/figure.h"
#include "ui/charts/network_diagram.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace shoal;
using namespace shoal::ui;
using namespace shoal::test;

class LiveChartsTest : public ChartFixture {
    Q_OBJECT

    static QAbstractButton* shownButton(const QWidget& panel, const QString& text) {
        for (QAbstractButton* button : panel.findChildren<QAbstractButton*>()) {
            if (button->text() == text && button->isVisible()) return button;
        }
        return nullptr;
    }

    static bool showAt(QWidget& panel, QSize size) {
        panel.resize(size);
        panel.show();
        return QTest::qWaitForWindowExposed(&panel);
    }

    static Scenario pond(const std::string& more) {
        return parseScenario(R"(
            format = 1
            world = { steps_per_second = 10 }
        )" + more)
            .scenario;
    }

private Q_SLOTS:
    void fewAndManyCanBothBeRead() {
        Document document;
        PopulationsPanel panel(document);
        openAndRun(document, pond("species.fish.count = 300\nspecies.dolphin.count = 10"), 10);
        QVERIFY(showAt(panel, {520, 220}));
        const auto heightOf = [&](int pane, double count) {
            const ChartWidget& chart = panel.chartWidget();
            return (chart.toPixel({0, 0}, pane).y() - chart.toPixel({0, count}, pane).y()) /
                   chart.plotArea().height();
        };
        QVERIFY(heightOf(0, 300) > 0.6 && heightOf(1, 10) > 0.6);
        QCOMPARE(panel.chartWidget().readOut(panel.chartWidget().toPixel({5, 5}, 1)),
                 "0:05.0\nfish: 300\ndolphin: 10");
        QTest::mouseClick(shownButton(panel, "Together"), Qt::LeftButton);
        QVERIFY(panel.chartWidget().chart().panes.isEmpty() && heightOf(0, 10) < 0.04);
    }

    void fortyEventsLeaveThePlotClear() {
        const auto plotWith = [](const char* schedule) {
            Document document;
            openAndRun(document, pond(std::string(schedule) + "\nspecies.fish.count = 3"), 41);
            LiveChart chart(document, chartType("populations"));
            chart.resize(600, 240);
            const QImage image = chart.grab().toImage();
            return std::pair(image.copy(chart.plotArea().toRect().adjusted(0, 6, 0, 0)),
                             chart.readOut(chart.toPixel({20, 1})));
        };
        const auto busy = plotWith(
            R"(schedule = [{ at = 1, every = 1, action = "set", key = "species.fish.swim.speed", value = 1 }])");
        QVERIFY(busy.first == plotWith("").first);
        QVERIFY(busy.second.contains("swim speed"));
    }

    void theFoodWebCountsRecentCatches() {
        Scenario scenario = huntingTank();
        scenario.species[0].life = LifeParams{.diet = {"plankton"}};
        Document document;
        const std::unique_ptr<ChartPanel> owned(makeHuntsPanel(document));
        ChartPanel& panel = *owned;
        openAndRun(document, scenario, 150);
        QVERIFY(showAt(panel, {520, 220}));
        QTest::mouseClick(shownButton(panel, "Food web"), Qt::LeftButton);
        const auto catchesAfter = [&](double seconds) {
            return static_cast<double>(
                std::ranges::count_if(document.records().events.rows(), [&](const EventRecord& event) {
                    return event.kind == EventKind::Death && event.cause == DeathCause::Predation &&
                           document.scenario().seconds(event.tick) > seconds;
                }));
        };
        const ChartWidget& chart = panel.chartWidget();
        const Network web = chart.chart().network.value_or(Network{});
        QCOMPARE(web.arrows.size(), 2);
        QVERIFY(catchesAfter(0) > catchesAfter(30) && catchesAfter(30) > 0);
        QCOMPARE(web.arrows[1].weight, catchesAfter(30) / 2);
        QVERIFY(chart.accessibleDescription().startsWith("plankton → fish; fish → dolphin: "));
        const std::vector<QRectF> boxes =
            networkBoxes({chart.chart(), ChartStyle::onScreen({}, chart.font()), chart.size()}, web);
        QVERIFY(boxes[2].right() < boxes[0].left() && boxes[0].right() < boxes[1].left());
        QVERIFY(chart.readOut(boxes[1].center()).startsWith("dolphin 2\nfish → dolphin"));

        saveChartData(RunData::of(document), {.type = &chartType("food-web")}, {path("web.csv")});
        QCOMPARE(
            linesOf(path("web.csv")),
            QStringList(
                {"branch,time_s,eater,food,catches,catches_per_min", "main,150,fish,plankton,,",
                 QString("main,150,dolphin,fish,%1,%2").arg(catchesAfter(0)).arg(catchesAfter(0) / 2.5)}));
    }

    void zonesChartTheirCountsAndLandings() {
        Document document;
        PopulationsPanel panel(document);
        openAndRun(document, pond(R"(
            species.fish = { count = 30, swim = { speed = 0 }, spawn = { center = [20, -7, 0], radius = 3 } }
            zone = [{ name = "reserve" },
                    { name = "open", shape = "outside", of = "reserve", fished = ["fish"], quota = 0.95 }])"),
                   10.5);
        QVERIFY(showAt(panel, {900, 260}));
        const auto ends = [&](const QString& button) {
            QStringList found;
            if (shownButton(panel, button) == nullptr) return found;
            shownButton(panel, button)->click();
            for (const ChartSeries& series : panel.chartWidget().chart().series)
                found.append(QString("%1 %2").arg(series.name).arg(series.points.back().y()));
            return found;
        };
        QTRY_COMPARE(ends("Zones"), QStringList({"reserve 0", "open 21"}));
        QTRY_COMPARE(ends("Landings"), QStringList({"open 9"}));
        saveChartData(RunData::of(document), {.type = &chartType("zones"), .species = 0},
                      {path("zones.csv")});
        QCOMPARE(linesOf(path("zones.csv")).first(), "branch,time_s,species,zone,count");
        QCOMPARE(linesOf(path("zones.csv")).last(), "main,10,fish,open,21");
    }

    void schoolsAreCountedAndSized() {
        Document document;
        SchoolsPanel panel(document);
        openAndRun(document, pond(R"(
            species.fish = { count = 0, flock = { radius = 3 } }
            schedule = [{ at = 2.5, action = "add", species = "fish", count = 4, position = [-15, -8, 0], radius = 0.5 },
                        { at = 2.5, action = "add", species = "fish", count = 9, position = [15, -8, 0], radius = 0.5 },
                        { at = 3.5, action = "remove", species = "fish" }])"),
                   6);
        const std::vector<ChartSeries> series = panel.chartWidget().chart().series;
        QCOMPARE(series.at(0).points, (std::vector<QPointF>{{0, 0}, {2, 0}, {3, 2}, {4, 0}, {6, 0}}));
        QCOMPARE(series.at(1).points.at(0), QPointF(3, 9));
        QCOMPARE(series.at(2).points.at(0), QPointF(3, 6.5));
        saveChartData(RunData::of(document), {.type = &chartType("school-sizes"), .species = 0},
                      {path("sizes.csv")});
        QCOMPARE(linesOf(path("sizes.csv")).mid(4, 2),
                 QStringList({"main,3,fish,2,9,6.5", "main,4,fish,0,,"}));
    }

    void traitsAreOfferedWhereAnimalsDiffer() {
        Document document;
        PopulationsPanel panel(document);
        QVERIFY(showAt(panel, {700, 240}));
        openAndRun(document, pond("species.fish = { count = 400, swim.speed = 'uniform(1, 2)' }"), 5);
        QTRY_VERIFY(shownButton(panel, "Traits"));
        QTest::mouseClick(shownButton(panel, "Traits"), Qt::LeftButton);
        const Chart chart = panel.chartWidget().chart();
        QCOMPARE(chart.panes, QStringList{"Fish swim speed (m/s)"});
        QCOMPARE(chart.series.at(0).points.size(), 6);
        SHOAL_NEAR(chart.series.at(0).points.back().y(), 1.5, 0.05);
        SHOAL_NEAR(chart.series.at(0).spread.back().length(), 2 / std::sqrt(12), 0.05);
        saveChartData(RunData::of(document), {.type = &chartType("traits")}, {path("traits.csv")});
        QCOMPARE(linesOf(path("traits.csv")).at(0), "branch,time_s,species,trait,mean,sd");

        openAndRun(document, huntingTank(), 1);
        QTRY_VERIFY(!shownButton(panel, "Traits"));
        QCOMPARE(panel.chartWidget().chart().title, "Populations");
    }

    void largeTextReachesChartsAndHidesNoView() {
        Document document;
        PopulationsPanel panel(document);
        openAndRun(document, huntingTank(), 5);
        QVERIFY(showAt(panel, {520, 260}));
        QVERIFY(shownButton(panel, "Phase"));
        const double margin = panel.chartWidget().plotArea().left();
        const QFont usual = QApplication::font();
        const auto restore = qScopeGuard([&] { QApplication::setFont(usual); });
        QFont large = usual;
        large.setPointSizeF(2 * usual.pointSizeF());
        QApplication::setFont(large);
        QTRY_VERIFY(panel.chartWidget().plotArea().left() > 1.5 * margin);

        panel.resize(420, 260);
        auto* views = panel.findChild<QComboBox*>();
        QTRY_VERIFY(views->isVisible() && shownButton(panel, "Log") && !shownButton(panel, "Phase"));
        QCOMPARE(views->accessibleName(), "View of Populations");
        QTest::keyClick(views, Qt::Key_End);
        QCOMPARE(panel.chartWidget().chart().title, "Predator against prey");
    }

    void anExportSaysWhereItWent() {
        Document document;
        PopulationsPanel panel(document);
        openAndRun(document, huntingTank(), 5);
        QVERIFY(showAt(panel, {900, 260}));
        QTimer user;
        connect(&user, &QTimer::timeout, [&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (auto* name = dialog ? dialog->findChild<QLineEdit*>("fileNameEdit") : nullptr)
                name->setText(path("<b>out"));
            if (dialog) QTest::keyClick(dialog, Qt::Key_Return);
        });
        user.start(20);
        for (const char* suffix : {".png", ".csv"}) {
            panel.actions().at(suffix == QString(".csv") ? 1 : 0)->trigger();
            const auto* notice = panel.findChild<QFrame*>("savedNotice");
            QVERIFY(notice && notice->isVisible() && QFile::exists(path("<b>out") + suffix));
            QCOMPARE(notice->findChild<QLabel*>()->text(), "Saved to " + path("<b>out") + suffix);
        }
        QTest::mouseClick(shownButton(panel, "Dismiss"), Qt::LeftButton);
        QTRY_VERIFY(!panel.findChild<QFrame*>("savedNotice"));
    }

    /// Two sets of every chart watch a run in which breathers come and go. What a chart gives back when it
    /// is deleted is what it held, whatever the records take.
    void memoryStopsGrowing() {
#ifdef __GLIBC__
        const auto heap = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
        Document document;
        openAndRun(document, pond(R"(
            schedule = [{ at = 0, every = 4, action = "add", species = "seal", count = 1 }]
            species.fish = { count = 6, flock = {} }
            species.seal = { count = 1, oxygen = {}, life = { lifespan = 20 }, hunt = { prey = ["fish"], lethal = false } })"),
                   0);
        std::array<std::vector<std::unique_ptr<LiveChart>>, 2> sets;
        for (auto& set : sets) {
            for (const ChartType& type : chartTypes()) {
                if (!type.draw) continue;
                set.push_back(std::make_unique<LiveChart>(document, type));
                set.back()->setType(type, {.wholeRun = true});
                set.back()->resize(300, 200);
            }
        }
        const auto redraw = [&] {
            Q_EMIT document.recordsChanged();
            for (const auto& set : sets) {
                for (const auto& chart : set) chart->grab();
            }
            QCoreApplication::processEvents();
        };
        const auto release = [&](std::size_t set) {
            std::vector<double> held;
            for (auto& chart : sets.at(set)) {
                const double before = heap();
                chart.reset();
                held.push_back(before - heap());
            }
            sets.at(set).clear();
            return held;
        };
        for (const double seconds : {2000, 4000}) {
            advanceTo(document, seconds);
            redraw();
        }
        const std::vector<double> early = release(0);
        for (double seconds = 6000; seconds <= 16000; seconds += 2000) {
            advanceTo(document, seconds);
            redraw();
        }
        // Nor may a drawing leave anything behind that no chart owns.
        const double settled = heap();
        for (int round = 0; round < 8; ++round) redraw();
        QCOMPARE_LT(heap() - settled, 20'000);
        const std::vector<double> late = release(1);
        for (std::size_t chart = 0; chart < late.size(); ++chart) {
            QCOMPARE_GT(early[chart], 300 * 200 * 4);  // its picture
            // Ticks come and go, and each label takes Qt about 20 kB. The 3,000 lives would take 400 kB.
            QCOMPARE_LT(late[chart] - early[chart], 150'000);
        }
#else
        QSKIP("Only glibc tells how much of the heap is in use.");
#endif
    }
};

SHOAL_TEST(LiveChartsTest)
#include "live_charts_test.moc"
