#include <QAccessible>
#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QPushButton>
#include <QTabBar>
#include <QToolBar>

#include "tests/ui/window/rig.h"
#include "ui/widgets/theme.h"
#include "ui/window/launch.h"

namespace shoal::test {

class MannersTest : public QObject {
    Q_OBJECT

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
            QTRY_VERIFY_WITH_TIMEOUT(rig.label("creatureTitle").startsWith("dolphin"), 30'000);
            QCOMPARE(rig.view.cameraMode(), ui::CameraMode::Follow);
        }
        Rig second;
        ui::Launch launch({.at = 2, .follow = "Manatee"});
        launch.start(second.window, home.path("autosave"));
        QTRY_VERIFY_WITH_TIMEOUT(second.label("creatureTitle").startsWith("manatee"), 30'000);
        QCOMPARE(second.document.tick(), 120);
    }

    void theLayoutFitsSmallAndLargeScreens() {
        const Home home;
        for (const QSize size : {QSize(1366, 700), QSize(1920, 1010), QSize(960, 540)}) {
            Rig rig(size);
            rig.open();
            QCOMPARE(rig.window.size(), size);
            QVERIFY(rig.view.width() > size.width() / 2 && rig.view.height() > size.height() / 3);
            const QRect view(rig.view.mapTo(&rig.window, QPoint()), rig.view.size());
            for (const char* name : {"inspector", "oxygen", "populations"}) {
                const QRect dock = rig.find<QDockWidget>(name)->geometry();
                QVERIFY2(rig.window.rect().contains(dock) && !dock.intersects(view), name);
            }
            for (const QTabBar* bar : rig.window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
                QVERIFY(!bar->isVisible() || bar->sizeHint().width() <= bar->width());
            }
            const auto* tools = rig.find<QToolBar>("toolBar");
            QVERIFY(tools->sizeHint().width() <= tools->width());
        }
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

    void theKeyboardReachesEveryPanelAndAllThatItReachesHasAName() {
        const Home home;
        Rig rig;
        rig.open();
        QSet<QKeySequence> shortcuts;
        for (const QAction* action : rig.window.findChildren<QAction*>()) {
            if (action->shortcut().isEmpty() || action->shortcutContext() != Qt::WindowShortcut) continue;
            QVERIFY2(!shortcuts.contains(action->shortcut()), qPrintable(action->text()));
            shortcuts.insert(action->shortcut());
        }
        for (int digit = 1; digit <= 9; ++digit) {
            rig.press(Qt::ALT | static_cast<Qt::Key>(Qt::Key_0 + digit));
            const QWidget* start = QApplication::focusWidget();
            QVERIFY(start != nullptr && !start->visibleRegion().isEmpty());
            int stops = 0;
            do {
                QWidget* widget = QApplication::focusWidget();
                const QAccessibleInterface* spoken = QAccessible::queryAccessibleInterface(widget);
                const QString where = widget->metaObject()->className() + (' ' + widget->objectName());
                QVERIFY2(!widget->accessibleName().isEmpty() || !spoken->text(QAccessible::Name).isEmpty(),
                         qPrintable(where));
                QVERIFY2(++stops < 200, qPrintable("Tab is trapped in " + where));
                QTest::keyClick(rig.window.windowHandle(), Qt::Key_Tab);
            } while (QApplication::focusWidget() != start);
        }
    }

    void spacePressesTheButtonThatWasTabbedTo() {
        const Home home;
        Rig rig;
        rig.open();
        rig.clickTab("Intervene");
        rig.find<QPushButton>("interveneEverywhere")->setFocus(Qt::TabFocusReason);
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
                if (dock->isFloating()) continue;
                dock->raise();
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
