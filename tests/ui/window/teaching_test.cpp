#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTableWidget>
#include <QTextBrowser>
#include <QTextFrame>
#include <QTreeWidget>

#include "tests/support/chart_panels.h"
#include "tests/ui/window/rig.h"
#include "ui/charts/run/chart_type.h"
#include "ui/charts/run/live_chart.h"
#include "ui/document/wording.h"
#include "ui/features/editor/parameter_tree.h"
#include "ui/features/editor/species_dialog.h"
#include "ui/features/front_page/front_page_panel.h"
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
            rig.clickAction("explore");
            const FrontPage& front = rig.document.scenario().front;
            QVERIFY2(!front.about.empty() && !front.charts.empty() && !front.controls.empty(), name.c_str());
            QVERIFY2(page->isVisible() && page->chartWarnings().isEmpty(), name.c_str());
            for (const QPushButton* button : page->findChildren<QPushButton*>())
                QVERIFY2(button->isEnabled(), name.c_str());
            QCOMPARE(rig.find<QLineEdit>("parameterSearch")->text(), "");
            QVERIFY2(rig.tabs().size() <= 6, name.c_str());
            QVERIFY2(!builtIn.lesson || page->findChild<QWidget*>("runToTime") != nullptr, name.c_str());
            const QList<ui::LiveChart*> charts = rig.window.findChildren<ui::LiveChart*>();
            const auto shown = std::ranges::find_if(charts, &QWidget::isVisible);
            QVERIFY2(shown != charts.end() && (*shown)->type().name == ui::toQt(front.charts[0]),
                     name.c_str());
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
        const ui::Chart chart = ui::buildChart(run, {.type = &ui::chartType("breaths"), .species = 0});
        double all = 0, longOnes = 0;
        for (const QPointF bin : chart.series.at(0).points) {
            all += bin.y();
            longOnes += bin.x() >= 150 ? bin.y() : 0;
        }
        SHOAL_NEAR(all, 100, 1e-9);
        SHOAL_NEAR(longOnes, 100 / intervals, 1e-9);
    }

    void theFormerDivesChartOpensOxygenAndTheList() {
        const Home home;
        Rig rig;
        rig.open(("charts = ['dives']\n" + std::string(kPond)).c_str());
        QVERIFY(rig.window.findChild<ui::FrontPagePanel*>()->chartWarnings().isEmpty());
        QVERIFY(rig.find<QDockWidget>("oxygen")->widget()->isVisible());
        QVERIFY(rig.tabs().contains("Dives"));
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
                     ui::clockText(3) + ": Set world gravity to 5");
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
            notice->text().contains(QRegularExpression("^fish died out at 0:00\\.0\\. .*: 21 fished\\.$")),
            qPrintable(notice->text()));
        rig.document.seek(1);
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
        QCOMPARE(tree->currentIndex().data().toString(), "orca");
        QVERIFY(tree->viewport()->rect().contains(tree->visualRect(tree->currentIndex()).center()));
    }

    void aLessonWithASharkTakesFifteenSteps() {
        const Home home;
        Rig rig({1366, 700});
        rig.open(loadScenario("reef").text.c_str());
        rig.clickAction("build");  // 1
        rig.willAnswer([](QWidget* dialog) {
            auto* templates = dialog->findChild<QComboBox*>();
            templates->setCurrentIndex(templates->findText("Shark", Qt::MatchStartsWith));        // 3
            dialog->findChild<QListWidget*>("speciesPrey")->item(1)->setCheckState(Qt::Checked);  // 4
            QVERIFY(dialog->findChild<QLabel*>("speciesNote")->text().startsWith("To catch its prey"));
            pressOk(dialog);  // 5
        });
        rig.clickAction("addSpecies");  // 2
        rig.willAnswer([](QWidget* dialog) {
            fill(dialog, "pageTitle", "Sharks");                                                        // 7
            dialog->findChild<QPlainTextEdit*>()->setPlainText("Look.\n\n**Who wins?** Run to 0:02.");  // 8
            for (const char* words : {"shark count", "speed shark"}) {  // 9, 10
                QTest::keyClicks(dialog->findChild<QLineEdit*>("newControl"), words);
                QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
            }
            QFocusEvent leaving(QEvent::FocusOut);
            QCoreApplication::sendEvent(dialog->findChild<QLineEdit*>("newControl"), &leaving);
            QCOMPARE(dialog->findChild<QTableWidget*>()->rowCount(), 7);
            QVERIFY(dialog->isVisible());
            pressOk(dialog);  // 11
        });
        rig.clickAction("editFrontPage");        // 6
        rig.clickAction("restartForControls");   // 12
        rig.willType(home.path("sharks.toml"));  // 14
        rig.clickAction("save");                 // 13

        const Scenario lesson = loadScenario(ui::pathFromQt(home.path("sharks.toml"))).scenario;
        QCOMPARE(lesson.name, "Sharks");
        QCOMPARE(lesson.front.controls.at(5).command.key, "species.shark.count");
        QCOMPARE(lesson.front.controls.at(6).command.key, "species.shark.swim.speed");
        rig.find<QPushButton>("runToTime")->click();
        rig.press(Qt::Key_F11);
        QCOMPARE(rig.document.tick(), 120);
        QCOMPARE(rig.label("presentationTitle"), "Sharks");
        QCOMPARE(rig.label("presentationQuestion"), "Who wins? Run to 0:02.");
    }

    void everyTemplateCatchesItsPreyOrSaysWhyNot() {
        const Home home;
        Scenario sea = loadScenario("reef").scenario;
        sea.world.size = {40, 14, 40};
        for (Species& species : sea.species) species.count = 6;
        Rig rig;
        for (int pattern = 0; pattern < 6; ++pattern) {
            ui::ScenarioDraft draft;
            draft.reset({.scenario = sea});
            QString note;
            rig.willAnswer([&](QWidget* dialog) {
                dialog->findChild<QComboBox*>()->setCurrentIndex(pattern);
                dialog->findChild<QSpinBox*>()->setValue(4);
                for (const int row : {0, 1})
                    dialog->findChild<QListWidget*>("speciesPrey")
                        ->item(row)
                        ->setCheckState(row == 1 ? Qt::Checked : Qt::Unchecked);
                QListWidgetItem* enemy = dialog->findChild<QListWidget*>("speciesPredators")->item(1);
                QCOMPARE(dialog->findChild<QLabel*>("speciesNote")->text().contains("also flees"),
                         enemy->checkState() == Qt::Checked);
                enemy->setCheckState(Qt::Unchecked);
                note = dialog->findChild<QLabel*>("speciesNote")->text();
                pressOk(dialog);
            });
            QVERIFY(ui::askAndAddSpecies(nullptr, draft));
            Run run(draft.scenario(), {.keepHistory = false});
            bool caught = false;
            while (!caught && run.simulation().time() < 240) {
                run.step();
                for (const HuntRecord& hunt : run.newRecords().hunts)
                    caught = caught || (hunt.hunterSpecies == 3 && hunt.outcome == HuntOutcome::Caught);
            }
            QVERIFY2(caught != note.contains("catch nothing"), draft.scenario().species.at(3).name.c_str());
        }
    }

    void undoTakesBackAButton_data() {
        QTest::addColumn<double>("seconds");
        QTest::newRow("at the start") << 0.0;
        QTest::newRow("later") << 1.0;
    }

    void undoTakesBackAButton() {
        QFETCH(const double, seconds);
        const Home home;
        Rig rig;
        const std::string lesson =
            kPond +
            std::string("[[control]]\nlabel = 'No dolphins'\naction = 'remove'\nspecies = 'dolphin'\n");
        rig.open(lesson.c_str());
        const Command more{.action = Action::Add, .species = "fish", .count = 2};
        rig.runTo(seconds);
        rig.document.intervene(more);
        rig.click(rig.find<QPushButton>("No dolphins"));
        QCOMPARE(rig.document.draft().undoStack().undoText(), "No dolphins");
        rig.runTo(2);
        rig.press(QKeySequence::Undo);
        QCOMPARE(rig.document.snapshot()->time(), seconds);
        rig.runTo(3);
        Run without(parseScenario(lesson).scenario);
        while (without.simulation().time() < seconds) without.step();
        without.apply(more);
        while (without.tick() < 180) without.step();
        QCOMPARE(rig.hash(), ui::toQt(without.simulation().stateHash()));
        rig.press(QKeySequence::Redo);
        QCOMPARE(rig.document.snapshot()->species[1].size(), 0U);
    }

    void parametersAndCommandsAreInPeoplesWords() {
        const Scenario reef = loadScenario("reef").scenario;
        const ui::Wording wording(reef);
        QCOMPARE(wording.parameter("species.dolphin.oxygen.drain"), "Oxygen use");
        QCOMPARE(wording.parameter("species.manatee.count"), "Manatee count");
        QCOMPARE(wording.command({.key = "species.dolphin.rules.enabled", .value = "true"}),
                 "Switch dolphin rules on");
        QCOMPARE(wording.command({.key = "species.dolphin.oxygen.urgent", .value = "0.1"}),
                 "Set Alarm to 0.1");
        QCOMPARE(wording.command({.action = Action::Remove, .species = "fish", .fraction = 0.5}),
                 "Catch half the fish");
        QCOMPARE(keyOf(reef, wording.search(allParameters(reef), "use OXYGEN").at(0)),
                 "species.dolphin.oxygen.drain");
        QVERIFY(wording.search(allParameters(reef), "shark count").empty());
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
        const auto checkPictures = [&] {
            for (const QTextCursor& run : ui::textRuns(*page->document(), &QTextCharFormat::isImageFormat)) {
                const QTextImageFormat format = run.charFormat().toImageFormat();
                const auto drawn = page->document()->resource(QTextDocument::ImageResource, format.name());
                QVERIFY2(format.width() > 100 && format.width() < page->width(), qPrintable(format.name()));
                QCOMPARE(drawn.value<QImage>().width(), qRound(format.width() * page->devicePixelRatio()));
            }
        };
        const auto links = [&] {
            return ui::textRuns(*page->document(),
                                [](const QTextCharFormat& format) { return !format.anchorHref().isEmpty(); });
        };
        QVERIFY(links().size() >= 20);
        for (qsizetype index = 0; index < links().size(); ++index) {
            checkPictures();
            QTextCursor link = links()[index];
            const QString target = link.charFormat().anchorHref();
            link.setPosition(link.selectionStart() + 1);
            page->setTextCursor(link);
            QTest::mouseClick(page->viewport(), Qt::LeftButton, {}, page->cursorRect().center());
            QCOMPARE(page->source(), QUrl("qrc:/" + target));
            checkPictures();
            page->backward();
        }
    }
};

SHOAL_TEST(TeachingTest)

}  // namespace shoal::test

#include "teaching_test.moc"
