#include <QAccessible>
#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QLabel>
#include <QMenuBar>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QTabBar>
#include <QToolBar>
#include <QToolButton>

#include "tests/ui/window/rig.h"
#include "ui/widgets/theme.h"
#include "ui/window/launch.h"

namespace shoal::test {

class MannersTest : public QObject {
    Q_OBJECT

    static bool isControl(const QWidget& widget) {
        const auto isAny = [](const QObject& object, std::initializer_list<const char*> classes) {
            return std::ranges::any_of(classes, [&](const char* name) { return object.inherits(name); });
        };
        // The parts of a control are worked by that control's keys.
        const bool part =
            isAny(widget, {"QScrollBar", "QHeaderView"}) ||
            isAny(*widget.parent(), {"QLineEdit", "QAbstractSpinBox", "QComboBox", "QTabBar", "QTableView"});
        return !part &&
               isAny(widget, {"QAbstractButton", "QAbstractSlider", "QAbstractSpinBox", "QAbstractItemView",
                              "QComboBox", "QLineEdit", "QTextEdit", "QPlainTextEdit"});
    }

    /// Presses Tab all the way around, and returns what is wrong with the window's controls.
    static QStringList faultsOfControls(QWidget& window) {
        const auto describe = [](const QWidget* widget) {
            return QString("%1 %2 %3 in %4")
                .arg(widget->metaObject()->className(), widget->objectName(),
                     widget->property("text").toString(), widget->parent()->metaObject()->className());
        };
        QStringList faults;
        QSet<const QWidget*> reached;
        for (int presses = 0; presses < 150; ++presses) {
            QTest::keyClick(window.windowHandle(), Qt::Key_Tab);
            const QWidget* focus = window.focusWidget();
            if (reached.contains(focus)) break;
            reached.insert(focus);
            if (focus->mapTo(&window, QPoint()).x() < 0)
                faults << "Tab reaches what is off the window: " + describe(focus);
        }
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            if (widget->window() != &window || !widget->isVisible() || !widget->isEnabled()) continue;
            if (!isControl(*widget) && !reached.contains(widget)) continue;
            if (widget->accessibleName().isEmpty() &&
                QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
                faults << "no name: " + describe(widget);
            // The arrow keys move within a group of buttons.
            const auto* button = qobject_cast<QAbstractButton*>(widget);
            const bool grouped = button != nullptr && (button->group() != nullptr || button->autoExclusive());
            if (!reached.contains(widget) && !grouped) faults << "out of reach: " + describe(widget);
        }
        return faults;
    }

private Q_SLOTS:
    void initTestCase() { spareOpenGl(); }

    void theFirstLaunchOffersTheScenariosAndADolphin() {
        const Home home;
        {
            Rig rig;
            ui::Launch launch({});
            rig.willAnswer([](QWidget* dialog) {
                QTest::keyClick(dialog, Qt::Key_Return);
                for (const BuiltInScenario& scenario : builtInScenarios()) {
                    const auto* card = dialog->findChild<QPushButton*>(ui::toQt(scenario.name));
                    QVERIFY(card != nullptr && !card->accessibleDescription().isEmpty());
                    QVERIFY(scenario.lesson ||
                            !QImage(":/resources/gallery/" + card->objectName() + ".jpg").isNull());
                }
            });
            launch.start(rig.window, home.path("autosave"));
            const Scenario lagoon = loadScenario("lagoon").scenario;
            QTRY_VERIFY_WITH_TIMEOUT(rig.label("creatureTitle").startsWith("dolphin"), 30'000);
            QCOMPARE(rig.document.scenario().name, lagoon.name);
            QCOMPARE(rig.view.cameraMode(), ui::CameraMode::Follow);
        }
        Rig second;
        ui::Launch launch({.at = 2, .follow = "Manatee"});
        launch.start(second.window, home.path("autosave"));
        QTRY_VERIFY_WITH_TIMEOUT(second.label("creatureTitle").startsWith("manatee"), 30'000);
        QCOMPARE(second.document.scenario().name, "Reef");
        QCOMPARE(second.document.tick(), 120);
    }

    void theLayoutFitsSmallAndLargeScreens() {
        const Home home;
        for (const QSize size : {QSize(1366, 700), QSize(1920, 1010), QSize(910, 485)}) {
            Rig rig(size);
            rig.open();
            QCOMPARE(rig.window.size(), size);
            QVERIFY(size.width() < 1000 ||
                    2 * rig.view.width() * rig.view.height() >= size.width() * size.height());
            const QRect view(rig.view.mapTo(&rig.window, QPoint()), rig.view.size());
            for (const char* name : {"inspector", "oxygen"}) {
                const QRect dock = rig.find<QDockWidget>(name)->geometry();
                QVERIFY2(rig.window.rect().contains(dock) && !dock.intersects(view), name);
            }
            for (const QTabBar* bar : rig.window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
                QVERIFY2(!bar->isVisible() || bar->sizeHint().width() <= bar->width(),
                         qPrintable(
                             QString("%1 px of tabs in %2").arg(bar->sizeHint().width()).arg(bar->width())));
            }
            const auto* tools = rig.find<QToolBar>("toolBar");
            QVERIFY(tools->sizeHint().width() <= tools->width());
        }
    }

    void largeTextHidesNoButtonAndIsRemembered() {
        const Home home;
        {
            Rig rig({1366, 700});
            rig.open(loadScenario("reef").text.c_str());
            const int before = rig.find<QWidget>("statusTime")->fontMetrics().horizontalAdvance("Time 0:00");
            for (int step = 0; step < 2; ++step) rig.press(Qt::CTRL | Qt::Key_Equal);
            rig.settle();
            SHOAL_NEAR(rig.find<QWidget>("statusTime")->fontMetrics().horizontalAdvance("Time 0:00"),
                       1.5 * before, 0.15 * before);
            QCOMPARE(rig.window.size(), QSize(1366, 700));
            for (QDockWidget* dock : rig.window.findChildren<QDockWidget*>()) {
                rig.find<QAction>(qPrintable(dock->objectName()))->trigger();
                rig.settle();
                for (const auto* more : rig.window.findChildren<QWidget*>("qt_toolbar_ext_button"))
                    QVERIFY2(!more->isVisible(), qPrintable(dock->objectName()));
            }
        }
        ui::applyTextSize(100);
        Rig rig;
        rig.window.rememberLayout();
        QCOMPARE(ui::textSize(), 150);
    }

    void theLayoutPersistsAndResets() {
        const Home home;
        QRect atFirst;
        {
            Rig rig;
            rig.window.rememberLayout();
            rig.open();
            atFirst = rig.find<QDockWidget>("oxygen")->geometry();
            rig.find<QDockWidget>("hunts")->close();
            rig.window.addDockWidget(Qt::LeftDockWidgetArea, rig.find<QDockWidget>("oxygen"));
            QVERIFY(rig.window.close());
        }
        Rig rig;
        rig.window.rememberLayout();
        rig.window.resize(1200, 720);
        rig.open();
        QVERIFY(rig.find<QDockWidget>("hunts")->isHidden());
        QCOMPARE(rig.window.dockWidgetArea(rig.find<QDockWidget>("oxygen")), Qt::LeftDockWidgetArea);
        rig.find<QAction>("resetLayout")->trigger();
        rig.settle();
        QVERIFY(!rig.find<QDockWidget>("hunts")->isHidden());
        QCOMPARE(rig.find<QDockWidget>("oxygen")->geometry(), atFirst);
    }

    void eachWorkspaceKeepsItsOwnFewPanels() {
        const Home home;
        {
            Rig rig({1366, 700});
            rig.window.rememberLayout();
            rig.open(loadScenario("reef").text.c_str());
            QCOMPARE(rig.tabs(), (QStringList{"Front Page", "Inspector", "Oxygen", "Populations", "Hunts"}));
            const QList<QWidget*> tools =
                rig.find<QToolBar>("toolBar")->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
            QCOMPARE(std::ranges::count_if(
                         tools, [](const QWidget* each) { return each->isVisible() && isControl(*each); }),
                     8);
            rig.clickAction("follow");
            QCOMPARE(rig.find<QProgressBar>("oxygenGauge")->visibleRegion().isEmpty(), false);
            QVERIFY(rig.find<QWidget>("about")->isVisible());

            rig.clickAction("build");
            QVERIFY(rig.find<QWidget>("parameterTree")->height() > 0.6 * rig.window.height());
            rig.find<QDockWidget>("train")->close();
            rig.press(Qt::Key_F7);
            QVERIFY(rig.tabs().contains("Experiments") && rig.find<QDockWidget>("oxygen")->width() > 800);
            QVERIFY(rig.window.close());
        }
        Rig rig({1366, 700});
        rig.window.rememberLayout();
        rig.open();
        QCOMPARE(rig.tabs().size(), 5);
        rig.clickAction("build");
        QVERIFY(rig.tabs().contains("Rules") && !rig.tabs().contains("Train"));
    }

    void aChartIsExportedInThreeClicksAndTheScenarioSavedInTwo() {
        const Home home;
        QSettings().setValue("export/folder", home.path(""));
        QSettings().setValue("files/recent", QStringList{home.path("earlier.toml")});
        Rig rig;
        rig.open();
        rig.runTo(2);
        rig.willPress("Save As…");
        rig.willPress("Save");
        for (QToolButton* button : rig.find<QDockWidget>("oxygen")->findChildren<QToolButton*>()) {
            if (button->text() == "Export") rig.click(button, QPoint(8, 8));
        }
        QVERIFY(!QImage(home.path("oxygen.png")).isNull());
        rig.willPress("Save");
        rig.clickAction("save");
        QCOMPARE(home.read("pond.toml"), kPond);
    }

    void aLayoutFromBeforeWorkspacesIsKeptIfItWasArranged() {
        for (const bool arranged : {false, true}) {
            const Home home;
            QMainWindow old;
            for (const char* column : {"frontPage inspector scenario interventions branches view train rules",
                                       "oxygen populations hunts schools dives map compare", "experiments"}) {
                QDockWidget* first = nullptr;
                for (const QString& name : QString(column).split(' ')) {
                    auto* dock = new QDockWidget;
                    dock->setObjectName(name);
                    old.addDockWidget(
                        arranged && name == "map" ? Qt::LeftDockWidgetArea : Qt::RightDockWidgetArea, dock);
                    if (first == nullptr) first = dock;
                    if (dock != first && !(arranged && name == "map")) old.tabifyDockWidget(first, dock);
                    dock->setFloating(name == "experiments");
                    dock->setVisible(name != "experiments");
                }
            }
            QSettings().setValue("window/layout", old.saveState(1));
            Rig rig;
            rig.window.rememberLayout();
            rig.open();
            QCOMPARE(rig.window.dockWidgetArea(rig.find<QDockWidget>("map")) == Qt::LeftDockWidgetArea,
                     arranged);
            QCOMPARE(rig.tabs().size(), arranged ? 14 : 5);
        }
    }

    void everyControlExplainsItself() {
        const Home home;
        Rig rig;
        rig.open(loadScenario("reef").text.c_str());
        QStringList faults;
        for (const QDockWidget* dock : rig.window.findChildren<QDockWidget*>()) {
            rig.clickTab(dock->windowTitle());
            for (const QWidget* widget : rig.window.findChildren<QWidget*>()) {
                // Lists, texts and the timeline have tips for their parts.
                if (!widget->isVisible() || !isControl(*widget) || widget->inherits("QAbstractScrollArea") ||
                    widget->accessibleName() == "Timeline")
                    continue;
                const auto* tool = qobject_cast<const QToolButton*>(widget);
                const bool repeats = tool != nullptr && tool->toolButtonStyle() != Qt::ToolButtonIconOnly &&
                                     tool->toolTip().section(" (", 0, 0) == tool->text();
                if (widget->toolTip().isEmpty() || repeats)
                    faults << widget->accessibleName() + widget->property("text").toString();
            }
        }
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(", ")));
    }

    void aSlidersValueIsWholeAtTheLargestText() {
        const Home home;
        Rig rig({1366, 700});
        rig.open(loadScenario("lagoon").text.c_str());
        ui::applyTextSize(200);
        for (const char* workspace : {"explore", "build"}) {
            rig.find<QAction>(workspace)->trigger();
            rig.settle();
            const auto* page = rig.find<QDockWidget>("frontPage");
            for (const QLabel* label : page->widget()->findChildren<QLabel*>()) {
                if (!label->text().contains(QRegularExpression("^[0-9]"))) continue;
                QVERIFY(label->width() >= label->fontMetrics().horizontalAdvance(label->text()));
                QTRY_VERIFY(label->mapTo(page, label->rect().topRight()).x() < page->width());
            }
        }
    }

    void everyControlHasANameAndTheKeyboardReachesIt() {
        const Home home;
        Rig rig;
        rig.open(loadScenario("reef").text.c_str());
        QSet<QKeySequence> shortcuts;
        for (const QAction* action : rig.window.findChildren<QAction*>()) {
            if (action->shortcut().isEmpty() || action->shortcutContext() != Qt::WindowShortcut) continue;
            QVERIFY2(!shortcuts.contains(action->shortcut()), qPrintable(action->text()));
            shortcuts.insert(action->shortcut());
        }
        QStringList faults;
        for (QDockWidget* dock : rig.window.findChildren<QDockWidget*>()) {
            rig.press(rig.find<QAction>(qPrintable(dock->objectName()))->shortcut());
            QTRY_VERIFY2(dock->isAncestorOf(QApplication::focusWidget()), qPrintable(dock->objectName()));
            faults += faultsOfControls(*dock->window());
        }
        for (const char* dialog :
             {"editFrontPage", "addSpecies", "scheduleEvent", "editPlacements", "editZones", "findCommand"}) {
            rig.willAnswer([&](QWidget* shown) {
                shown->activateWindow();
                QVERIFY(QTest::qWaitForWindowActive(shown));
                faults += faultsOfControls(*shown);
                shown->close();
            });
            rig.find<QAction>(dialog)->trigger();
        }
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void spacePressesTheButtonThatWasTabbedTo() {
        const Home home;
        Rig rig;
        rig.open();
        rig.clickTab("Intervene");
        rig.find<QPushButton>("interveneAtSpot")->setFocus();
        rig.press(Qt::Key_Tab);
        rig.press(Qt::Key_Space);
        QCOMPARE(rig.document.snapshot()->species[0].size(), 31U);
        QVERIFY(!rig.document.isPlaying());
    }

    void aPresentationStepsThroughTheBookmarks() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(2);
        rig.view.setCameraState({{"distance", 11.0}});
        rig.willType("<i>Calm</i>");
        rig.press(Qt::Key_B);
        rig.document.fork("storm");
        rig.runTo(5);
        rig.press(Qt::Key_F);
        rig.willType("The chase");
        rig.press(Qt::Key_B);
        const QRect inspector = rig.find<QDockWidget>("inspector")->geometry();

        rig.press(Qt::Key_F11);
        QVERIFY(rig.window.menuBar()->isHidden());
        QTRY_COMPARE(rig.view.width(), rig.window.width());
        QVERIFY(rig.find<QDockWidget>("inspector")->isHidden());
        QCOMPARE(rig.label("presentationTitle"), "<i>Calm</i>");
        QCOMPARE(rig.document.tick(), 120);
        QCOMPARE(rig.document.selection(), kNoCreature);
        SHOAL_NEAR(rig.view.cameraState()["distance"].toDouble(), 11, 1e-3);
        rig.press(Qt::Key_Right);
        QCOMPARE(rig.document.branch(), 1);
        QVERIFY(rig.document.isFollowing());
        QVERIFY2(rig.label("presentationFacts").startsWith("2 of 2 · 0:05.0 · storm · dolphin 1"),
                 qPrintable(rig.label("presentationFacts")));
        rig.press(Qt::Key_Period);
        QCOMPARE(rig.document.tick(), 301);
        rig.press(Qt::Key_Escape);
        QTRY_COMPARE(rig.find<QDockWidget>("inspector")->geometry(), inspector);
        QVERIFY(rig.window.menuBar()->isVisible());
    }

    void aChangeOfThemeReachesEveryPanel() {
        const Home home;
        Rig rig;
        rig.open();
        for (const ui::Theme theme : {ui::Theme::Dark, ui::Theme::Light}) {
            ui::applyTheme(theme);
            rig.settle();
            for (QDockWidget* dock : rig.window.findChildren<QDockWidget*>()) {
                if (dock->isFloating() || dock->objectName() == "map") continue;  // its sea is always dark
                rig.find<QAction>(qPrintable(dock->objectName()))->trigger();
                rig.settle();
                const QColor mean = dock->grab()
                                        .toImage()
                                        .scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                        .pixel(0, 0);
                QVERIFY2(theme == ui::Theme::Dark ? mean.lightness() < 70 : mean.lightness() > 200,
                         qPrintable(dock->objectName()));
            }
        }
    }
};

SHOAL_TEST(MannersTest)

}  // namespace shoal::test

#include "manners_test.moc"
