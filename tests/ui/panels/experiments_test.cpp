#include <QAbstractItemModelTester>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>
#include <QTableView>
#include <QTemporaryDir>
#include <QTimer>

#include "core/scenario/scenario_file.h"
#include "core/sim/simulation.h"
#include "tests/core/scenario/sample_scenario.h"
#include "tests/support/test.h"
#include "ui/charts/chart_widget.h"
#include "ui/charts/export/figure.h"
#include "ui/document/document.h"
#include "ui/document/parameter_picker.h"
#include "ui/document/text.h"
#include "ui/features/experiments/experiments_panel.h"

using namespace shoal;
using namespace shoal::ui;

class ExperimentsPanelTest : public QObject {
    Q_OBJECT

    struct Bench {
        QTemporaryDir cache;
        Document document;
        std::unique_ptr<ExperimentsPanel> panel;
        std::vector<Scenario> opened;
        QTimer discarder;

        Bench() {
            discarder.callOnTimeout([] {
                if (auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()))
                    question->button(QMessageBox::Discard)->click();
            });
            discarder.start(20);
            qputenv("XDG_CACHE_HOME", cache.path().toUtf8());
            document.open(test::sampleScenario());
            document.settle();
            connect(&document, &Document::openRequested,
                    [this](const Scenario& scenario) { opened.push_back(scenario); });
            panel = std::make_unique<ExperimentsPanel>(document);
            panel->resize(1000, 360);
            panel->show();
            find<QSpinBox>("Seeds").setValue(3);
            find<QSpinBox>("Duration").setValue(10);
        }

        template <class Widget>
        Widget& find(const QString& name) const {
            for (Widget* widget : panel->findChildren<Widget*>()) {
                if (widget->accessibleName() == name || widget->objectName() == name) return *widget;
            }
            throw std::logic_error("no widget " + name.toStdString());
        }

        void type(const QString& name, const QString& text) const {
            find<QLineEdit>(name).selectAll();
            QTest::keyClicks(&find<QLineEdit>(name), text);
        }

        void pressRun() const { QTest::mouseClick(&find<QPushButton>("runExperiment"), Qt::LeftButton); }
        bool finish() const {
            return QTest::qWaitFor([this] { return !panel->job().isBusy(); }, 120'000);
        }
        ChartWidget& chart() const { return *panel->findChild<ChartWidget*>(); }
    };

    static Simulation simulated(const Scenario& scenario) {
        Simulation simulation(scenario);
        while (simulation.time() < 10) simulation.step();
        return simulation;
    }

private Q_SLOTS:
    void init() { QTest::failOnWarning(QRegularExpression(".*")); }

    void curveShowsTheMeansAndOpensARun() {
        const Bench bench;
        QCOMPARE(bench.find<ParameterPicker>("Parameter").key(), "species.porpoise.oxygen.drain");
        const QAbstractItemModelTester tester(bench.find<QTableView>("Runs").model());
        bench.type("Values", "0.01, 0.2");
        bench.find<QComboBox>("Measure").setCurrentText("Final count of sprat");
        bench.pressRun();
        QVERIFY(bench.finish());

        Scenario scenario = test::sampleScenario();
        scenario.species[1].oxygen = OxygenParams{.drain = 0.01};
        double sum = 0;
        for (scenario.seed = 1; scenario.seed <= 3; ++scenario.seed)
            sum += static_cast<double>(simulated(scenario).count(0));
        const ChartSeries means = bench.chart().chart().series.back();
        QCOMPARE(means.points.size(), 2U);
        QCOMPARE(means.points[0], QPointF(0.01, sum / 3));
        QVERIFY(means.spread.at(0).contains(sum / 3));
        const QByteArray figure = figureSvg(bench.chart().chart());
        QVERIFY(figure.contains("6 runs of 10 s, 3 for each") && figure.contains("95%"));

        QTest::mouseDClick(&bench.chart(), Qt::LeftButton, {},
                           bench.chart().toPixel(means.points[1]).toPoint());
        QCOMPARE(bench.opened.size(), 1U);
        QCOMPARE(simulated(bench.opened[0]).stateHash(),
                 bench.panel->job().results().runs.at(3 + bench.opened[0].seed).stateHash);

        bench.find<QComboBox>("View").setCurrentText("Time series");
        QCOMPARE(bench.chart().chart().series.size(), 2U);
        QCOMPARE(bench.chart().chart().series[0].points.back(), QPointF(10, sum / 3));

        bench.find<QComboBox>("View").setCurrentText("Table of runs");
        auto& table = bench.find<QTableView>("Runs");
        table.sortByColumn(0, Qt::DescendingOrder);
        table.setCurrentIndex(table.model()->index(1, 0));
        QTest::keyClick(&table, Qt::Key_Return);
        QVERIFY(bench.opened.back() == bench.panel->job().results().plan->scenarioOf(5));
    }

    void watchingARunLeavesTheBase() {
        Bench bench;
        connect(&bench.document, &Document::openRequested,
                [&](const Scenario& run) { bench.document.open(run); });
        const auto& name = bench.find<QLabel>("experimentBase");
        QCOMPARE(name.text(), "Base: " + bench.document.title());
        const auto runExperiment = [&] {
            bench.pressRun();
            return bench.finish() ? bench.panel->job().results().plan->base().scenario : Scenario();
        };
        bench.type("Values", "0.01, 0.2");
        bench.find<QComboBox>("Measure").setCurrentText("Final count of sprat");
        const Scenario base = runExperiment();
        QTest::mouseDClick(&bench.chart(), Qt::LeftButton, {},
                           bench.chart().toPixel(bench.chart().chart().series.back().points.at(1)).toPoint());
        bench.document.settle();
        QCOMPARE(bench.document.scenario().species[1].oxygen.value_or(OxygenParams{}).drain, 0.2);
        QVERIFY(name.text().endsWith("not the run that you are watching"));
        bench.find<ParameterPicker>("Parameter").setKey("species.sprat.count");
        bench.type("Values", "5");
        QVERIFY(runExperiment() == base);

        QTest::mouseClick(&bench.find<QPushButton>("adoptBase"), Qt::LeftButton);
        QVERIFY(name.text().endsWith("with the watched run's values"));
        QVERIFY(runExperiment() == bench.opened.at(0));
        bench.document.open(base);
        bench.document.settle();
        QCOMPARE(name.text(), "Base: " + bench.document.title());
    }

    void unknownValuesAreNotDrawn() {
        Bench bench;
        bench.document.open(parseScenario(R"(
            format = 1
            species = { sprat = { count = 4 }, crab = { count = 2 } }
            schedule = [{ at = 5, action = "remove", species = "crab", count = 2 }])")
                                .scenario);
        bench.document.settle();
        bench.find<ParameterPicker>("Parameter").setKey("species.crab.count");
        bench.type("Values", "2, 3");
        QTest::keyClick(bench.panel->findChild<QCheckBox*>(), Qt::Key_Space);
        bench.pressRun();
        QVERIFY(bench.finish());
        const auto says = [&](const char* text) {
            return std::ranges::any_of(bench.panel->findChildren<QLabel*>(), [&](const QLabel* label) {
                return label->isVisible() && label->text().contains(text);
            });
        };
        bench.find<QComboBox>("Measure").setCurrentText("Time until crab died out (s)");
        QVERIFY(says("unknown, and not drawn: 1"));
        QVERIFY(std::isnan(bench.chart().chart().series.back().points.at(1).y()));

        bench.find<QComboBox>("View").setCurrentText("Time series");
        bench.find<QComboBox>("Measure").setCurrentText("Count of sprat");
        QVERIFY(says("leaves the count unknown"));
        SHOAL_NEAR(bench.chart().chart().series.at(0).points.back().x(), 5, 0.5);
        QCOMPARE(bench.chart().chart().series.at(1).points.back(), QPointF(10, 4));
        bench.find<QComboBox>("Measure").setCurrentText("Count of crab");
        QCOMPARE(bench.chart().chart().series.at(0).points.back(), QPointF(10, 0));
    }

    void heatMapSurvivesSavingAndOpening() {
        const QTemporaryDir folder;
        {
            const Bench bench;
            bench.type("Values", "0.01:0.03:0.01");
            bench.find<ParameterPicker>("Second parameter").setKey("species.porpoise.count");
            bench.type("Second values", "0, 4");
            bench.pressRun();
            QVERIFY(bench.finish());
            QVERIFY(bench.panel->saveFolder(pathFromQt(folder.path())));
            QVERIFY(QFile::exists(folder.filePath("summary.csv")));
        }
        const Bench bench;
        bench.panel->openFolder(pathFromQt(folder.path()));
        QVERIFY(bench.finish());
        bench.find<QComboBox>("View").setCurrentText("Heat map");
        bench.find<QComboBox>("Measure").setCurrentText("Final count of porpoise");
        // One more is placed by hand.
        QCOMPARE(bench.chart().chart().heatMap.value_or(HeatMap{}).values,
                 (std::vector<double>{1, 1, 1, 5, 5, 5}));
    }

    void ranksWhatMatters() {
        const Bench bench;
        bench.find<QComboBox>("Aim").setCurrentIndex(1);
        QVERIFY(bench.find<QLineEdit>("Values").text().contains(':'));
        QVERIFY(!bench.find<ParameterPicker>("Parameter 3").isVisible());
        bench.find<ParameterPicker>("Second parameter").setKey("species.porpoise.count");
        bench.type("Second values", "0:3");
        QVERIFY(bench.find<ParameterPicker>("Parameter 3").isVisible());
        bench.find<QSpinBox>("Points").setValue(2);
        bench.find<QSpinBox>("Duration").setValue(1);
        bench.pressRun();
        QVERIFY(bench.finish());
        QCOMPARE(bench.find<QComboBox>("View").currentText(), "Ranked bars");
        bench.find<QComboBox>("Measure").setCurrentText("Final count of porpoise");
        const Chart chart = bench.chart().chart();
        QCOMPARE(chart.y.categories, (QStringList{"Porpoise count", "Porpoise oxygen drain"}));
        QCOMPARE(chart.series.at(0).points.at(0), QPointF(3, 0));
        QCOMPARE(chart.series.at(1).points.at(0), QPointF(0, 1));
        bench.find<QComboBox>("Index").setCurrentIndex(1);
        QCOMPARE(bench.chart().chart().series.at(0).points.at(0).x(), 0.0);
    }

    void wordsFindAParameterAndNeverAnother() {
        const Bench bench;
        auto& picker = bench.find<ParameterPicker>("Parameter");
        bench.type("Parameter", "count sprat");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(picker.key(), "species.sprat.count");
        QCOMPARE(picker.text(), "Sprat count");
        bench.type("Parameter", "shark count");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(picker.key(), "shark count");
    }

    void cancelsAndExplainsBadInput() {
        const Bench bench;
        const auto& problem = bench.find<QLabel>("experimentProblem");
        bench.type("Values", "0,01, 0,02");
        bench.pressRun();
        QVERIFY(problem.isVisible() && problem.text().contains("decimal commas"));
        bench.panel->openFolder(pathFromQt(bench.cache.path()));
        QVERIFY(bench.finish());
        QVERIFY(problem.text().contains("no sweep has written here"));

        bench.type("Values", "0.01");
        bench.find<QSpinBox>("Duration").setValue(1'000'000);
        bench.pressRun();
        QTRY_VERIFY(bench.panel->job().results().plan);
        QVERIFY(!problem.isVisible());
        bench.pressRun();
        QVERIFY(bench.finish());
        QVERIFY(bench.panel->job().results().runs.empty());
        bench.pressRun();  // and closing stops it too
    }
};

SHOAL_TEST(ExperimentsPanelTest)
#include "experiments_test.moc"
