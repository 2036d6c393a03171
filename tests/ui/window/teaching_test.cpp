#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSlider>
#include <QTableWidget>
#include <QTextBrowser>
#include <QTextFrame>
#include <QTreeWidget>

#include "tests/ui/window/rig.h"
#include "ui/panels/front_page/front_page_panel.h"
#include "ui/panels/parameter_tree.h"
#include "ui/run_charts/chart_type.h"
#include "ui/widgets/markdown.h"
#include "ui/widgets/widgets.h"
#include "ui/window/file_controller.h"

namespace shoal::test {

class TeachingTest : public QObject {
    Q_OBJECT

    static void fill(QWidget* dialog, const char* field, const QString& text) {
        dialog->findChild<QLineEdit*>(field)->setText(text);
    }

    static void pressOk(QWidget* dialog) { QTest::keyClick(dialog, Qt::Key_Return); }

private Q_SLOTS:
    void initTestCase() { spareOpenGl(); }

    void everyBuiltInScenarioOpensOnAPageThatWorks() {
        const Home home;
        Rig rig;
        rig.open();
        const auto* page = rig.window.findChild<ui::FrontPagePanel*>();
        for (const BuiltInScenario& builtIn : builtInScenarios()) {
            const std::string name(builtIn.name);
            rig.clickTab("Scenario");
            rig.find<QLineEdit>("parameterSearch")->setText("nothing of the kind");
            rig.document.open(loadScenario(name));
            rig.settle();
            const FrontPage& front = rig.document.scenario().front;
            QVERIFY2(!front.about.empty() && !front.charts.empty() && !front.controls.empty(), name.c_str());
            QVERIFY2(page->isVisible() && page->chartWarnings().isEmpty(), name.c_str());
            for (const QPushButton* button : page->findChildren<QPushButton*>())
                QVERIFY2(button->isEnabled(), name.c_str());
            QCOMPARE(rig.find<QLineEdit>("parameterSearch")->text(), "");
        }
    }

    void theButtonHoldsOneBreathAndTheChartCountsIt() {
        const Home home;
        Rig rig;
        rig.open(R"(format = 1
            world.steps_per_second = 10
            control = [{ label = "Hold", action = "hold_breath", species = "dolphin", duration = 150 }]
            species.dolphin = { count = 3, body.radius = 0.3, oxygen = { model = "breaths", urge = 1 } })");
        rig.runTo(60);
        rig.document.select(2);
        rig.click(rig.find<QPushButton>("Hold"));
        rig.runTo(240);
        const ui::RunData run = ui::RunData::of(rig.document);
        double intervals = 0;
        std::vector<CreatureId> held;
        for (const BreathRecord& breath : run.shown().records.breaths.rows()) {
            intervals += std::isnan(breath.interval) ? 0 : 1;
            if (breath.interval >= 150) held.push_back(breath.id);
        }
        QCOMPARE(held, std::vector<CreatureId>{2});
        const ui::Chart chart = ui::buildChart(run, {.chart = "breaths", .species = 0});
        double all = 0, longOnes = 0;
        for (const QPointF bin : chart.series.at(0).points) {
            all += bin.y();
            longOnes += bin.x() >= 150 ? bin.y() : 0;
        }
        SHOAL_NEAR(all, 100, 1e-9);
        SHOAL_NEAR(longOnes, 100 / intervals, 1e-9);
    }

    void controlsChangeTheWorldAndFollowIt() {
        const Home home;
        Rig rig;
        rig.open(("charts = ['hunts', 'oxigen']\n" + std::string(kPond) + R"(
            [[control]]
            key = "species.dolphin.oxygen.urgent"
            range = [0.1, 1]
            [[control]]
            key = "species.fish.count"
            range = [0, 40]
            [[control]]
            key = "species.fish.swim.can_breach"
            [[control]]
            label = "Fish & more"
            action = "add"
            species = "fish"
            count = 3)")
                     .c_str());
        QVERIFY(rig.find<QDockWidget>("hunts")->widget()->isVisible());
        QVERIFY(rig.find<ui::Banner>("notice")->text().contains("did you mean \"oxygen\""));
        const auto alarm = [&] {
            return rig.document.scenario().species[1].oxygen.value_or(OxygenParams{}).urgent;
        };
        auto* slider = rig.find<QSlider>("species.dolphin.oxygen.urgent");
        QCOMPARE(slider->accessibleName(), "Dolphin oxygen urgent");
        rig.runTo(1);
        slider->setFocus();
        rig.press(Qt::Key_Right);
        QCOMPARE(alarm(), 0.31);
        rig.press(Qt::Key_End);  // which is not below `resume`
        QVERIFY(rig.label("controlRefusal").contains("resume"));
        QCOMPARE(slider->value(), 21);

        rig.runTo(0.5);
        QCOMPARE(slider->value(), 20);
        rig.press(Qt::Key_Right);
        QCOMPARE(rig.document.branch(), 1);
        QCOMPARE(alarm(), 0.31);
        rig.click(rig.find<QCheckBox>("species.fish.swim.can_breach"), QPoint(7, 9));
        QVERIFY(rig.document.scenario().species[0].swim.can_breach);
        rig.click(rig.find<QPushButton>("Fish & more"));
        QCOMPARE(rig.document.snapshot()->species[0].size(), 24U);

        rig.find<QSlider>("species.fish.count")->setFocus();
        rig.press(Qt::Key_End);
        rig.willPress("Discard");
        rig.clickAction("restartForControls");
        QCOMPARE(rig.document.snapshot()->species[0].size(), 41U);
    }

    void thePagesTextLoadsNothing() {
        const Home home;
        QImage picture(8, 8, QImage::Format_RGB32);
        picture.fill(Qt::red);
        QVERIFY(picture.save(home.path("red.png")));
        QTextBrowser browser;
        ui::showInertMarkdown(
            browser, QString("**Why?** ![a reef](%1) <img src=\"%1\"> ![](%1)").arg(home.path("red.png")));
        QVERIFY(ui::textRuns(*browser.document(), &QTextCharFormat::isImageFormat).isEmpty());
        QVERIFY2(browser.toPlainText().startsWith("Why? a reef <img src="),
                 qPrintable(browser.toPlainText()));
    }

    void aHugePageStaysPlain() {
        const Home home;
        QTextBrowser browser;
        browser.show();
        const auto tables = [&](const QString& text) {
            ui::showInertMarkdown(browser, text);
            return browser.document()->rootFrame()->childFrames().size();
        };
        QCOMPARE(tables("|a|b|\n|---|---|\n|1|2|\n"), 1);
        QCOMPARE(tables("|a|b|\n|---|---|\n" + QString("|1|2|\n").repeated(16'000)), 0);
        QCOMPARE(browser.toPlainText().count("|1|2|"), 16'000);
        // Short rows are filled up with cells.
        QCOMPARE(tables(QString("|a").repeated(99) + "|\n" + QString("|---").repeated(99) + "|\n" +
                        QString("x\n").repeated(9'000)),
                 0);
        for (const char* part : {"![a](b) ", "- a\n", "*a* b ", "a"}) {
            const QString text = QString(part).repeated(12'000);
            tables(text);
            QCOMPARE(browser.toPlainText().remove('\n'), QString(text).remove('\n'));
        }
    }

    void aLecturerMakesAPageAndHandsOutTheFile() {
        const Home home;
        Rig rig;
        rig.open();
        rig.window.files().open(home.write("pond.toml", kPond));
        rig.settle();
        rig.edit("dolphin.oxygen.drain", "0.02");
        rig.clickAction("pinValue");
        rig.clickTab("Intervene");
        rig.clickAction("pinIntervention");
        rig.willAnswer([](QWidget* dialog) {
            dialog->findChild<QPlainTextEdit*>("pageAbout")->setPlainText("# Air\nHow \"long\"?");
            dialog->findChild<QListWidget*>("pageCharts")->item(0)->setCheckState(Qt::Checked);
            auto* table = dialog->findChild<QTableWidget*>();
            table->item(0, 0)->setText("Lungs");
            table->item(0, 1)->setText("0,01");
            pressOk(dialog);
            QVERIFY(dialog->isVisible() && dialog->findChild<QLabel*>("refusal")->text().contains("0.01"));
            table->item(0, 1)->setText("0.01");
            table->setCurrentCell(0, 0);
            dialog->findChild<QAction*>("lowerControl")->trigger();
            pressOk(dialog);
        });
        rig.clickAction("editFrontPage");
        rig.press(QKeySequence::Save);
        const FrontPage expected{"# Air\nHow \"long\"?",
                                 {"oxygen"},
                                 {{"", {}, {.action = Action::Add, .species = "fish", .count = 10}},
                                  {"Lungs", Pair{0.01, 0.06}, {.key = "species.dolphin.oxygen.drain"}}}};
        QVERIFY(loadScenario(ui::pathFromQt(home.path("pond.toml"))).scenario.front == expected);
        QVERIFY(home.read("pond.toml").contains("# a minute of air"));

        rig.willType(home.path("pond.shoal"));
        rig.press(Qt::CTRL | Qt::ALT | Qt::Key_S);
        QVERIFY(rig.window.files().open(home.path("pond.shoal")));
        rig.settle();
        QVERIFY(rig.document.draft().scenario().front == expected);
    }

    void eventsAheadJoinTheRunAndThoseBehindWaitForARestart() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(2);
        rig.willAnswer([](QWidget* dialog) {
            fill(dialog, "at", "0:03");
            dialog->findChild<QComboBox*>("action")->setCurrentText("set");
            fill(dialog, "key", "world.gravity");
            fill(dialog, "value", "-1");
            pressOk(dialog);
            QVERIFY(dialog->findChild<QLabel*>("refusal")->text().startsWith("value: "));
            fill(dialog, "value", "5");
            pressOk(dialog);
        });
        rig.press(Qt::CTRL | Qt::Key_I);
        rig.runTo(4);
        QCOMPARE(rig.document.scenario().world.gravity, 5.0);
        QCOMPARE(rig.hash(),
                 home.cliHash(home.write("pond.toml", toToml(rig.document.draft().scenario()).c_str()), 4));

        rig.willAnswer([](QWidget* dialog) {
            QCOMPARE(dialog->findChild<QListWidget*>()->item(0)->text(),
                     ui::clockText(3) + ": set world.gravity to 5");
            QTest::keyClick(dialog, Qt::Key_Return);
            dialog->close();
        });
        rig.willPress("Remove");
        rig.find<QAction>("editSchedule")->trigger();
        QVERIFY(rig.find<ui::Banner>("notice")->text().contains("Restart"));
        rig.press(Qt::CTRL | Qt::Key_R);
        QVERIFY(rig.document.state()->scenario->schedule.empty());
    }

    void aZoneIsAddedFishedLiveAndEmptiesThePond() {
        const Home home;
        Rig rig;
        rig.open();
        rig.willAnswer([](QWidget* list) {
            for (QPushButton* button : list->findChildren<QPushButton*>()) {
                if (button->text().startsWith("&Add")) button->click();
            }
            list->close();
        });
        rig.willAnswer([](QWidget* dialog) {
            fill(dialog, "name", "net");
            fill(dialog, "size", "[40, 20, 40]");
            fill(dialog, "fished", "fish");
            pressOk(dialog);
        });
        rig.find<QAction>("editZones")->trigger();
        QVERIFY(ui::needsRestart(rig.document.draft().scenario(), rig.document.scenario()));
        rig.press(Qt::CTRL | Qt::Key_R);
        rig.edit("zone.net.quota", "1000");
        rig.runTo(1);
        const auto* notice = rig.find<ui::Banner>("notice");
        QVERIFY2(
            notice->text().contains(QRegularExpression("^fish died out at 0:00\\.[23]\\. .*: 21 fished\\.$")),
            qPrintable(notice->text()));
        rig.document.seek(6);
        rig.settle();
        QCOMPARE(notice->text(), "");
    }

    void aNewSpeciesStartsFromATemplateAndIsShown() {
        const Home home;
        Rig rig;
        rig.open();
        rig.willAnswer([](QWidget* dialog) {
            fill(dialog, "speciesName", "orca");
            dialog->findChild<QComboBox*>()->setCurrentIndex(1);
            dialog->findChild<QListWidget*>("speciesPrey")->item(1)->setCheckState(Qt::Checked);
            pressOk(dialog);
        });
        rig.find<QAction>("addSpecies")->trigger();
        rig.settle();
        const Species& orca = rig.document.draft().scenario().species.at(2);
        QVERIFY(active(orca.oxygen));
        QCOMPARE(orca.hunt.value_or(HuntParams{}).prey, (Names{"fish", "dolphin"}));
        const auto* tree = rig.find<ui::ParameterTree>("parameterTree");
        QVERIFY(tree->isVisible() && tree->isExpanded(tree->currentIndex()));
        QCOMPARE(tree->indexAt({40, 5}).data().toString(), "orca");
    }

    void aBranchIsDeletedAfterAQuestion() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(1);
        rig.clickTab("Branches");
        QVERIFY(!rig.find<QAction>("deleteBranch")->isEnabled());
        rig.document.fork("slip");
        rig.runTo(2);
        rig.document.setBookmarks({{"mark", 1, 90}});
        rig.willPress("Cancel");
        rig.settle();
        rig.clickAction("deleteBranch");
        QVERIFY(rig.message().contains("“mark”"));
        QCOMPARE(rig.document.branches().size(), 2U);
        rig.willPress("Delete");
        rig.clickAction("deleteBranch");
        QCOMPARE(rig.find<QTreeWidget>("branchList")->topLevelItemCount(), 1);
        QCOMPARE(rig.document.tick(), 60);
        QVERIFY(rig.document.bookmarks().empty());
    }

    void commandsAreFoundByNameAndHelpOpensTheManual() {
        const Home home;
        Rig rig;
        rig.open();
        rig.willType("step");
        rig.press(Qt::CTRL | Qt::Key_K);
        QCOMPARE(rig.document.tick(), 1);

        rig.press(Qt::Key_F1);
        auto* page = rig.find<QTextBrowser>("manualPage");
        QVERIFY(page->isVisible());
        Q_EMIT page->anchorClicked(QUrl("docs/tour.md"));
        QVERIFY(page->toPlainText().startsWith("A ten-minute tour"));
        const QList<QTextCursor> pictures = ui::textRuns(*page->document(), &QTextCharFormat::isImageFormat);
        QVERIFY(!pictures.isEmpty());
        for (const QTextCursor& picture : pictures) {
            const double width = picture.charFormat().toImageFormat().width();
            QVERIFY(width > 100 && width < page->width());
        }
    }
};

SHOAL_TEST(TeachingTest)

}  // namespace shoal::test

#include "teaching_test.moc"
