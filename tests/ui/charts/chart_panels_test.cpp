#include <QAbstractItemModelTester>
#include <QAction>
#include <QDockWidget>
#include <QMainWindow>
#include <QTableView>

#include "tests/support/chart_panels.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/charts/chart_widget.h"
#include "ui/charts/run/record_list.h"
#include "ui/features/timeline/timeline.h"

using namespace shoal;
using namespace shoal::ui;
using namespace shoal::test;

class ChartPanelsTest : public ChartFixture {
    Q_OBJECT

    static ChartSeries seriesNamed(const Chart& chart, const QString& name) {
        const auto found = std::ranges::find(chart.series, name, &ChartSeries::name);
        return found == chart.series.end() ? ChartSeries{} : *found;
    }

    static std::size_t countEvents(const Document& document, EventKind kind, CreatureId id) {
        return std::ranges::count_if(document.records().events.rows(), [&](const EventRecord& event) {
            return event.kind == kind && (id == kNoCreature || event.id == id);
        });
    }

    static void clickRow(QTableView& list, int row) {
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualRect(list.model()->index(row, 0)).center());
    }

private Q_SLOTS:
    void oxygenMarksTheSelection() {
        Document document;
        OxygenPanel panel(document);
        openAndRun(document, huntingTank(), 70);
        document.select(1);
        const Chart chart = panel.chartWidget().chart();
        for (const QPointF level : seriesNamed(chart, "alarm level").points) SHOAL_NEAR(level.y(), 30, 1e-4);
        QCOMPARE(seriesNamed(chart, "alarm level").points.back().x(), 70);
        const ChartSeries selected = seriesNamed(chart, "dolphin 1");
        SHOAL_NEAR(selected.points.at(10).y(), 100 * (1 - 0.03 * 10), 0.1);
        SHOAL_NEAR(seriesNamed(chart, "alarm").points.at(0).x(), 0.7 / 0.03, 0.05);
        QVERIFY(countEvents(document, EventKind::Breath, 1) > 0);
        QCOMPARE(seriesNamed(chart, "breath").points.size(), countEvents(document, EventKind::Breath, 1));
        for (const HuntRecord& hunt : document.records().hunts.rows()) {
            const Interval span{document.scenario().seconds(hunt.start),
                                document.scenario().seconds(hunt.tick)};
            if (hunt.hunter == 1) QCOMPARE(std::ranges::count(chart.spans.at(0).spans, span), 1);
        }
    }

    void oxygenTellsTheStoryOfADive() {
        Document document;
        OxygenPanel panel(document);
        Scenario scenario = huntingTank();
        scenario.species[1].dash.emplace().chance = 0.5;
        scenario.species[1].hunt.value().strike_success = 0.3;
        openAndRun(document, scenario, 20);
        document.select(1);
        const Chart chart = panel.chartWidget().chart();
        QVERIFY(chart.lowerY && chart.lowerY->reversed && chart.series.at(1).pane == 1);
        SHOAL_NEAR(chart.series.at(1).points.at(0).y(), 6, 1e-6);
        ChartWidget& shown = panel.chartWidget();
        shown.resize(400, 300);
        QVERIFY(shown.toPixel({5, 0}, 1).y() > shown.toPixel({5, 0}, 0).y());
        QCOMPARE(shown.toPixel({5, 0}, 1).x(), shown.toPixel({5, 0}, 0).x());

        const auto whileHunting = [&](double time) {
            return std::ranges::any_of(chart.spans.at(0).spans,
                                       [&](Interval hunt) { return hunt.contains(time); });
        };
        QCOMPARE(chart.spans.at(1).name, "sprint");
        for (const Interval sprint : chart.spans.at(1).spans) {
            SHOAL_NEAR(sprint.length(), 0.4, 1e-6);
            QVERIFY(whileHunting(sprint.low));
        }
        // Most strikes miss, and each lies on the oxygen curve.
        const std::vector<QPointF> strikes = seriesNamed(chart, "strike").points;
        QVERIFY(std::ssize(strikes) >
                std::ranges::count_if(document.records().hunts.rows(), [](const HuntRecord& hunt) {
                    return hunt.hunter == 1 && hunt.outcome == HuntOutcome::Caught;
                }));
        for (const QPointF strike : strikes) QVERIFY(whileHunting(strike.x()));
        SHOAL_NEAR(strikes.front().y(), 100 * (1 - 0.03 * strikes.front().x()), 0.1);
    }

    void chartsAgreeWithTheRecords() {
        Document document;
        PopulationsPanel populations(document);
        const std::unique_ptr<ChartPanel> owned(makeHuntsPanel(document));
        ChartPanel& hunts = *owned;
        SchoolsPanel schools(document);
        openAndRun(document, huntingTank(), 60);
        const double caught = static_cast<double>(
            std::ranges::count(document.records().hunts.rows(), HuntOutcome::Caught, &HuntRecord::outcome));
        QVERIFY(caught > 0);
        QCOMPARE(seriesNamed(populations.chartWidget().chart(), "fish").points.back(),
                 QPointF(60, 60 - caught));
        populations.showView(2);
        QCOMPARE(seriesNamed(populations.chartWidget().chart(), "predation").points.back(),
                 QPointF(60, caught));
        populations.showView(3);
        QCOMPARE(seriesNamed(populations.chartWidget().chart(), "start").points.at(0), QPointF(60, 2));
        QCOMPARE(seriesNamed(populations.chartWidget().chart(), "now").points.at(0), QPointF(60 - caught, 2));
        QCOMPARE(hunts.chartWidget().chart().series.at(0).points.at(0), QPointF(caught, 0));

        SchoolSample largest;
        document.records().schools.forEach(
            [&](const SchoolSample& school) { largest = school.size > largest.size ? school : largest; },
            document.tick());
        schools.showView(1);
        QCOMPARE(seriesNamed(schools.chartWidget().chart(), "share of the species").points.back(),
                 QPointF(60, largest.size / (60 - caught)));
        schools.showView(2);
        QCOMPARE(seriesNamed(schools.chartWidget().chart(), "now").points.at(0),
                 QPointF(largest.polarization, largest.milling));
    }

    void everyChartCanBeMadeByName() {
        Document document;
        openAndRun(document, huntingTank(), 30);
        document.select(1);
        // Scenario files hold these names.
        for (const char* name :
             {"populations", "resources", "deaths", "phase-plot", "oxygen", "dives", "hunts",
              "hunts-over-time", "schools", "school-states", "food-web", "school-sizes"}) {
            LiveChart live(document, chartType(name));
            QCOMPARE(live.accessibleName(), live.type().title);
            live.grab();
            QVERIFY2(live.chart().network || !live.chart().series.at(0).points.empty(), name);
            QVERIFY(live.chart().title.startsWith(live.type().title));
        }
        QVERIFY(!findChartType(chartTypes(), "population"));
    }

    void aLongRunIsThinnedWithItsPeaks() {
        Scenario scenario = parseScenario(R"(
            format = 1
            world = { steps_per_second = 10 }
            species.seal = { count = 2, oxygen = {} }
            kelp = { count = 0, seed_rate = 0 }
            schedule = [{ at = 0, action = "plant_kelp", count = 1 },
                        { at = 1234.5, action = "add", species = "seal", count = 7 },
                        { at = 1235.5, action = "remove", species = "seal", count = 7 }])")
                                .scenario;
        Document document;
        PopulationsPanel populations(document);
        populations.resize(300, 200);
        openAndRun(document, scenario, 3000);
        const Chart chart = populations.chartWidget().chart();
        const std::vector<QPointF>& points = chart.series.at(0).points;
        QVERIFY(points.size() < 1000);
        QCOMPARE(std::ranges::count(points, QPointF(1235, 9)), 1);
        QVERIFY(std::ranges::none_of(points, [](QPointF point) { return std::isnan(point.y()); }));
        SHOAL_NEAR(chart.marks.at(0).value, 1234.5, 1e-9);  // the planting has no mark
    }

    void alarmsFireOnTheDrawnLevel_data() {
        QTest::addColumn<bool>("inBreaths");
        QTest::newRow("gauge") << false;
        QTest::newRow("breaths") << true;
    }

    void alarmsFireOnTheDrawnLevel() {
        QFETCH(bool, inBreaths);
        Scenario scenario = huntingTank();
        OxygenParams& oxygen = scenario.species[1].oxygen.value();
        oxygen.foresight = 2;
        oxygen.urge = 0;
        oxygen.resting_use = 60;
        if (inBreaths) oxygen.model = OxygenModel::Breaths;
        Document document;
        openAndRun(document, scenario, 60);
        document.select(1);
        const Chart chart = buildChart(RunData::of(document), {.type = &chartType("oxygen")});
        const std::vector<QPointF> level = seriesNamed(chart, "alarm level").points;
        const QPointF alarm = seriesNamed(chart, "alarm").points.at(0);
        const auto second = static_cast<std::size_t>(alarm.x());
        QVERIFY(alarm.y() > 100 * oxygen.urgent + 2);
        QVERIFY(chart.series.at(0).points.at(second).y() > level.at(second).y());
        SHOAL_NEAR(alarm.y(), level.at(second).y(), 6);
        // It is straight in the depth, and starts from `urgent` at the surface.
        const auto slope = [&](std::size_t at) {
            return (level.at(at).y() - 100 * oxygen.urgent) / chart.series.at(1).points.at(at).y();
        };
        SHOAL_NEAR(slope(second), slope(0), 1e-3);
    }

    void withNobodySelectedOxygenIsAMedianAndABand() {
        Scenario scenario = huntingTank();
        scenario.species[1].count = 9;
        Document document;
        OxygenPanel panel(document);
        openAndRun(document, scenario, 20);
        panel.chartWidget().resize(400, 300);
        Q_EMIT document.recordsChanged();
        panel.chartWidget();  // which then remembers these seconds
        advanceTo(document, 40);
        Q_EMIT document.recordsChanged();
        const Chart chart = panel.chartWidget().chart();
        QCOMPARE(chart.series.size(), 4U);
        for (const int second : {10, 20, 33}) {
            std::vector<float> levels;
            document.records().oxygen.forEach(
                [&](const OxygenSample& row) { levels.push_back(100 * row.oxygen); }, 60 * second,
                60 * second);
            std::ranges::sort(levels);
            QCOMPARE(levels.size(), 11U);
            const ChartSeries& median = chart.series.at(0);
            SHOAL_NEAR(median.points.at(second).x(), second, 1e-9);
            SHOAL_NEAR(median.points.at(second).y(), levels[5], 1e-4);
            SHOAL_NEAR(median.spread.at(second).low, levels[1], 1e-4);
            SHOAL_NEAR(median.spread.at(second).high, levels[9], 1e-4);
        }
    }

    void aDockBehindATabBuildsNothing() {
        Document document;
        QMainWindow window;
        auto* back = new PopulationsPanel(document);
        auto* front = new OxygenPanel(document);
        const auto dock = [&](QWidget* panel) {
            auto* made = new QDockWidget;
            made->setWidget(panel);
            window.addDockWidget(Qt::LeftDockWidgetArea, made);
            return made;
        };
        QDockWidget* behind = dock(back);
        QDockWidget* before = dock(front);
        window.tabifyDockWidget(behind, before);
        before->raise();
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window));
        openAndRun(document, huntingTank(), 5);
        QTRY_VERIFY(front->builds() > 0);
        QCOMPARE(back->builds(), 0);
        behind->raise();
        QTRY_VERIFY(back->builds() > 0);
    }

    void theHuntListSortsSelectsAndReplays() {
        Document document;
        const std::unique_ptr<ChartPanel> owned(makeHuntsPanel(document));
        ChartPanel& panel = *owned;
        panel.resize(600, 400);
        panel.showView(3);
        panel.show();
        QVERIFY(QTest::qWaitForWindowExposed(&panel));
        QTableView& list = *panel.list();
        constexpr int kLength = 3;
        auto& model = static_cast<RecordList<HuntRecord>&>(*list.model());
        const QAbstractItemModelTester tester(&model);
        openAndRun(document, huntingTank(), 30);
        QTRY_VERIFY(model.rowCount() > 1);
        list.sortByColumn(kLength, Qt::AscendingOrder);
        list.selectRow(1);
        const HuntRecord chosen = model.at(1);
        advanceTo(document, 90);
        QTRY_COMPARE(model.rowCount(), static_cast<int>(document.records().hunts.size()));
        const auto lengthAt = [&](int row) { return model.at(row).tick - model.at(row).start; };
        for (int row = 1; row < model.rowCount(); ++row) QVERIFY(lengthAt(row - 1) <= lengthAt(row));
        QCOMPARE(model.at(list.currentIndex().row()).tick, chosen.tick);

        list.sortByColumn(kLength, Qt::DescendingOrder);
        list.scrollToTop();
        const HuntRecord hunt = model.at(0);
        clickRow(list, 0);
        document.settle();
        QCOMPARE(document.selection(), hunt.hunter);
        QCOMPARE(document.tick(), hunt.start + 1);
        QTRY_VERIFY(document.snapshot()->focus && document.snapshot()->focus->target == hunt.prey);
        list.actions().constFirst()->trigger();
        QVERIFY(document.isFollowing());
        QTRY_VERIFY(document.isPlaying() && document.state()->speed < 1);
    }

    void theDiveListFollowsTheSelection() {
        Document document;
        const std::unique_ptr<RecordListView> list(makeDiveList(document));
        list->show();
        QVERIFY(QTest::qWaitForWindowExposed(list.get()));
        const auto& model = static_cast<RecordList<DiveRecord>&>(*list->model());
        const QAbstractItemModelTester tester(list->model());
        openAndRun(document, huntingTank(), 90);
        for (const CreatureId id : {1, 2}) {
            document.select(id);
            QTRY_COMPARE(model.rowCount(),
                         std::ranges::count(document.records().dives.rows(), id, &DiveRecord::id));
            QCOMPARE(model.at(0).id, id);
        }
        const Tick start = model.at(0).start;
        clickRow(*list, 0);
        document.settle();
        QCOMPARE(document.tick(), start);
        document.select(30);  // a fish
        QCOMPARE(model.rowCount(), 0);
    }

    void aTallPanelShowsItsListBelowTheChart() {
        Document document;
        const std::unique_ptr<ChartPanel> owned(makeHuntsPanel(document));
        ChartPanel& panel = *owned;
        panel.resize(340, 220);
        panel.show();
        QVERIFY(QTest::qWaitForWindowExposed(&panel));
        QVERIFY(!panel.list()->isVisible());
        panel.resize(340, 600);
        QTRY_VERIFY(panel.list()->isVisible() && panel.chartWidget().isVisible());
    }

    void clicksAndTheTimelineMoveEveryCursor() {
        Document document;
        PopulationsPanel panel(document);
        Timeline timeline(document);
        timeline.resize(900, 60);
        openAndRun(document, huntingTank(), 60);
        ChartWidget& chart = panel.chartWidget();
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.toPixel({20, 30}).toPoint());
        document.settle();
        SHOAL_NEAR(document.snapshot()->time(), 20, 0.5);
        QCOMPARE(timeline.value(), document.tick());

        const auto at = [&](double seconds) { return QPoint(qRound(timeline.pixelOf(seconds)), 30); };
        QTest::mousePress(&timeline, Qt::LeftButton, {}, at(50));
        QTest::mouseMove(&timeline, at(35));
        QTest::mouseRelease(&timeline, Qt::LeftButton, {}, at(35));
        document.settle();
        SHOAL_NEAR(document.snapshot()->time(), 35, 0.1);
        QCOMPARE(chart.timeCursor(), document.snapshot()->time());
        const Tick before = document.tick();
        QTest::keyClick(&timeline, Qt::Key_Left);
        QTest::keyClick(&timeline, Qt::Key_Right, Qt::ShiftModifier);
        document.settle();
        QCOMPARE(document.tick(), before - 60 + 1);
        QVERIFY(timeline.readOut(timeline.pixelOf(0.7 / 0.03)).contains("alarms: "));
        QVERIFY(!timeline.readOut(timeline.pixelOf(2)).contains("alarms"));
    }

    void aClickOnAPatternReplaysIt() {
        Document document;
        Timeline timeline(document);
        timeline.resize(900, timeline.sizeHint().height());
        const std::vector<Setting> ledTwoWays{
            {"species.dolphin.count", "0"},
            {"species.fish.count", "300"},
            {"species.fish.rules.steer", "if(time > 3, 10 * unit(vec(position.x, 0, 0)), vec(0, 0, 0))"}};
        openAndRun(document, loadScenario("sardine-run", ledTwoWays).scenario, 16);
        const std::vector<PatternRecord> patterns = document.state()->current().records.patterns.rows();
        QCOMPARE(patterns.size(), 1U);
        const PatternRecord& split = patterns[0];
        const double pixel = timeline.pixelOf(document.scenario().seconds(split.start));
        QVERIFY(timeline.readOut(pixel).contains("Split of about"));

        std::optional<Vec3> shown;
        connect(&document, &Document::placeRequested, this, [&](Vec3 place) { shown = place; });
        document.setSpeed(20);
        QTest::mouseClick(&timeline, Qt::LeftButton, {}, QPointF(pixel, timeline.patternLaneY()).toPoint());
        QVERIFY(shown == split.place);
        QTRY_VERIFY(document.tick() == split.tick + document.scenario().nearestTick(1) &&
                    !document.isPlaying());
    }

    void branchesAreOverlaidFromWhereTheyPart() {
        Document document;
        PopulationsPanel panel(document);
        openAndRun(document, huntingTank(), 30);
        advanceTo(document, 10);
        document.apply({.action = Action::Remove, .species = "fish", .fraction = 0.5});
        advanceTo(document, 25);
        const auto fishLines = [&] {
            std::vector<ChartSeries> lines = panel.chartWidget().chart().series;
            std::erase_if(lines, [](const ChartSeries& series) { return series.name != "fish"; });
            return lines;
        };
        const std::vector<ChartSeries> lines = fishLines();
        QCOMPARE(lines.size(), 2);
        QVERIFY(lines[0].dash != lines[1].dash && lines[0].color == lines[1].color);
        QCOMPARE(lines[1].note, "fish (main)");
        SHOAL_NEAR(lines[1].points.front().x(), 10, 1);
        QCOMPARE(lines[1].points.back().x(), 30);
        QCOMPARE(panel.chartWidget().chart().marks.at(0).value, 10);
        document.setOverlaid(0, false);
        QCOMPARE(fishLines().size(), 1);
    }
};

SHOAL_TEST(ChartPanelsTest)
#include "chart_panels_test.moc"
