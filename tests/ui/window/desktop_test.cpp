// Keys and clicks from the X server, under a window manager, on a laptop's screen.

#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QProcess>
#include <QScreen>
#include <QSlider>
#include <QTabBar>
#include <QTreeView>

#include "tests/ui/window/rig.h"
#include "ui/features/editor/parameter_model.h"
#include "ui/features/inspector/creature_list_model.h"
#include "ui/features/timeline/timeline.h"

namespace shoal::test {

class DesktopTest : public QObject {
    Q_OBJECT

    void xdotool(const QString& script) {
        QProcess hand;
        hand.start("xdotool", script.split(' '));
        QVERIFY2(QTest::qWaitFor([&] { return hand.state() == QProcess::NotRunning; }, 30'000),
                 qPrintable(script));
    }

    /// Returns once the window has handled it all. Each device delivers in order, so an unused button or key
    /// marks the end; a dialog that comes or goes may swallow that.
    void xdo(const QString& script) {
        xdotool(script);
        arrived_ = false;
        for (int tries = 0; tries < 10 && !arrived_; ++tries) {
            xdotool(script.startsWith("mouse") ? "click 9" : "key " + QString::number(kLastKey));
            std::ignore = QTest::qWaitFor([this] { return arrived_; }, 3'000);
        }
        QVERIFY2(arrived_, qPrintable(script));
        rig_->settle();
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const auto* key = dynamic_cast<QKeyEvent*>(event);
        const auto* mouse = dynamic_cast<QMouseEvent*>(event);
        const bool marker = (key != nullptr && key->nativeScanCode() == kLastKey) ||
                            (mouse != nullptr && mouse->button() == Qt::ForwardButton);
        arrived_ |=
            marker && (event->type() == QEvent::KeyRelease || event->type() == QEvent::MouseButtonRelease);
        return marker;
    }

    static QString moveTo(const QWidget* widget, QPoint point) {
        const QPoint global = widget->mapToGlobal(point);
        return QString("mousemove %1 %2").arg(global.x()).arg(global.y());
    }

    static QString moveTo(QTreeView* list, const QModelIndex& index) {
        list->scrollTo(index);
        return moveTo(list->viewport(), list->visualRect(index).center());
    }

    void clickTab(const QString& title) {
        for (QTabBar* bar : rig_->window.findChildren<QTabBar*>()) {
            for (int tab = 0; tab < bar->count() && !bar->visibleRegion().isEmpty(); ++tab) {
                if (bar->tabText(tab) == title)
                    return xdo(moveTo(bar, bar->tabRect(tab).center()) + " click 1");
            }
        }
        QFAIL(qPrintable("No tab is called " + title));
    }

    void clickWorkspace(const char* name) {
        const auto* button =
            qobject_cast<QWidget*>(rig_->find<QAction>(name)->associatedObjects().constLast());
        xdo(moveTo(button, button->rect().center()) + " click 1");
    }

    static constexpr quint32 kLastKey = 202;
    bool arrived_ = false;
    std::unique_ptr<Home> home_;
    std::unique_ptr<Rig> rig_;

private Q_SLOTS:
    void initTestCase() {
        if (!qEnvironmentVariableIsSet("SHOAL_TEST_DESKTOP"))
            QSKIP("It moves the mouse, so only ctest runs it.");
        spareOpenGl();
        qApp->installEventFilter(this);
    }

    void init() {
        home_ = std::make_unique<Home>();
        rig_ = std::make_unique<Rig>(QSize());
        rig_->open(loadScenario("reef").text.c_str());
    }

    void cleanup() {
        rig_.reset();
        home_.reset();
    }

    void theTitleBarIsOnTheScreen() {
        QTRY_VERIFY(rig_->window.geometry().top() > rig_->window.y());
        QVERIFY(rig_->window.y() >= 0);
    }

    void aStudentChangesOneThingOnTheFrontPage() {
        const QSize window = rig_->window.size();
        QVERIFY(rig_->window.screen()->size() == QSize(1366, 768) && window.width() > 1300);
        QVERIFY(2 * rig_->view.width() * rig_->view.height() >= window.width() * window.height());

        const auto* slider = rig_->find<QSlider>("species.dolphin.oxygen.drain");
        const int y = slider->height() / 2;
        const int handle = 8 + (slider->width() - 16) * slider->value() / slider->maximum();
        xdo(moveTo(slider, {handle, y}) + " mousedown 1 " + moveTo(slider, {slider->width() / 2, y}) + ' ' +
            moveTo(slider, {slider->width(), y}) + " mouseup 1");
        xdo("key space");
        QCOMPARE(rig_->document.scenario().species[1].oxygen.value_or(OxygenParams{}).drain, 0.05);
        QCOMPARE(rig_->document.state()->current().journal.size(), 1U);
        QVERIFY(rig_->document.isPlaying());
    }

    void spacePlaysUnlessTabLedToAControl() {
        clickWorkspace("build");
        auto* tree = rig_->find<QTreeView>("parameterTree");
        const auto* model = rig_->window.findChild<ui::ParameterModel*>();
        xdo(moveTo(tree, model->indexOf("world.gravity", 1)) + " click 1");
        xdo("key Return");
        clickWorkspace("explore");
        xdo("key space");
        QVERIFY(rig_->document.isPlaying());
        QVERIFY(!rig_->find<QDockWidget>("scenario")->isFloating());

        clickWorkspace("build");
        xdo(moveTo(tree, model->indexOf("[kelp]")) + " click 1");
        xdo("key space");
        QVERIFY(!rig_->document.isPlaying());
        QVERIFY(!rig_->document.draft().isModified());
        xdo("key Tab key shift+Tab key space");
        QVERIFY(!active(rig_->document.draft().scenario().kelp));
        xdo("key ctrl+f key space");
        QVERIFY(!rig_->document.isPlaying());
    }

    void fastTypingStaysInTheRule() {
        clickWorkspace("build");
        clickTab("Rules");
        const auto* rule = rig_->find<QPlainTextEdit>("ruleText");
        xdo(moveTo(rule, rule->rect().center()) + " click 1");
        xdo("key u key p key space key h key e key a");
        QVERIFY(QApplication::activePopupWidget() != nullptr);
        xdo("key space key d key e key f key space key b");
        QCOMPARE(rule->toPlainText(), "up hea def b");
        QVERIFY(!rig_->document.isPlaying());
    }

    void aDoubleClickFollowsTheAnimalUnderTheMouse() {
        clickTab("Inspector");
        auto* list = rig_->find<QTreeView>("creatureList");
        const auto* model = rig_->window.findChild<ui::CreatureListModel*>();
        const QModelIndex manatee = model->index(12, 0);
        QVERIFY(manatee.data().toString().startsWith("manatee"));
        const QString move = moveTo(list, manatee);
        const auto place = [&] { return list->viewport()->mapToGlobal(list->visualRect(manatee).center()); };
        const QPoint before = place();
        xdo(move + " click --repeat 2 --delay 120 1");
        QCOMPARE(place(), before);
        QCOMPARE(rig_->document.selection(), model->idAt(manatee));
        QVERIFY(rig_->document.isFollowing());
    }

    void anEventIsAddedAndDraggedOnTheTimeline() {
        const auto* timeline = rig_->window.findChild<ui::Timeline*>();
        const auto at = [&](double seconds) {
            return moveTo(timeline, {qRound(timeline->pixelOf(seconds)), qRound(timeline->eventLaneY())});
        };
        rig_->willPress("OK");
        xdo(at(20) + " click --repeat 2 --delay 20 1");
        QTRY_COMPARE(rig_->document.state()->scenario->schedule.size(), 1U);
        QCOMPARE(rig_->document.state()->scenario->schedule[0].at, 20.0);
        xdo(at(40) + " click 1 " + at(20) + " mousedown 1 " + at(10) + ' ' + at(2) + " mouseup 1");
        rig_->runTo(119 / 60.0);
        const std::size_t fish = rig_->document.snapshot()->species[0].size();
        rig_->runTo(2);
        QCOMPARE(rig_->document.snapshot()->species[0].size(), fish + 10);
    }

    void everyDocksShortcutBringsItOnScreen() {
        rig_->find<QDockWidget>("hunts")->close();
        auto* lost = rig_->find<QDockWidget>("branches");
        lost->setFloating(true);
        lost->move(5000, 5000);
        rig_->find<QAction>("experiments")->trigger();
        for (const QDockWidget* dock : rig_->window.findChildren<QDockWidget*>()) {
            QTRY_VERIFY(QApplication::activeWindow() != nullptr);
            const QKeySequence keys = rig_->find<QAction>(qPrintable(dock->objectName()))->shortcut();
            const QString key = keys.toString().section('+', 1);
            xdo("key alt+" + (key.size() == 1 ? key.toLower() : key));
            const auto onTop = [&] {
                return dock->isAncestorOf(QApplication::widgetAt(dock->mapToGlobal(dock->rect().center())));
            };
            QTRY_VERIFY2(onTop(), qPrintable(dock->objectName()));
        }
    }
};

SHOAL_TEST(DesktopTest)

}  // namespace shoal::test

#include "desktop_test.moc"
