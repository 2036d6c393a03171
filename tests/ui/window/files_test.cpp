#include <QAction>
#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QProgressDialog>
#include <QPushButton>
#include <QShortcut>
#include <QSignalSpy>
#include <QSpinBox>
#include <QThread>
#include <QWindow>

#include "tests/ui/window/rig.h"
#include "ui/charts/chart_widget.h"
#include "ui/charts/export/run_export.h"
#include "ui/document/autosave.h"
#include "ui/features/experiments/experiments_panel.h"
#include "ui/jobs/long_task.h"
#include "ui/window/features.h"
#include "ui/window/file_controller.h"
#include "ui/window/launch.h"

namespace shoal::test {

class WindowFilesTest : public QObject {
    Q_OBJECT

    static void drop(Rig& rig, const QString& path) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        const QPoint overTheView = rig.view.mapTo(&rig.window, rig.view.rect().center());
        QDragEnterEvent enter(overTheView, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release(overTheView, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(rig.window.windowHandle(), &enter);
        QCoreApplication::sendEvent(rig.window.windowHandle(), &release);
        rig.settle();
    }

private Q_SLOTS:
    void initTestCase() { spareOpenGl(); }

    void aBrokenFileIsExplainedAndTheOpenRunStays() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(3);
        rig.document.draft().set("kelp.growth", "0.1");
        rig.settle();
        const QString before = rig.hash();

        rig.willPress("OK");
        drop(rig, home.write("<b>.toml", "format = 1\n[species.fish]\ncuont = 3\n"));
        QVERIFY2(rig.message().contains("<b>.toml:3: species.fish.cuont"), qPrintable(rig.message()));
        QVERIFY(rig.message().contains("count"));
        for (const QString& path :
             {home.write("cut.shoal", "SHOAL"), home.path("missing.toml"), home.path("")}) {
            rig.willPress("OK");
            QVERIFY(!rig.window.files().open(path));
        }
        QCOMPARE(rig.hash(), before);
        QVERIFY(rig.document.draft().isModified());
    }

    void aRunOfAnotherModelSaysSoOnce() {
        const Home home;
        Rig rig;
        rig.open();
        QSignalSpy notices(&rig.window, &ui::MainWindow::notified);
        QVERIFY(rig.window.files().open(SHOAL_SOURCE_DIR "/tests/samples/format-1.shoal"));
        rig.settle();
        QCOMPARE(std::ranges::count_if(notices,
                                       [](const QVariantList& notice) {
                                           return notice.front().toString().contains("no longer exact");
                                       }),
                 1);
    }

    void droppedRecentAndBuiltInFilesOpen() {
        const Home home;
        Rig rig;
        rig.open();
        const QString path = home.write("Fische & Wale ä.toml", kPond);
        drop(rig, path);
        QCOMPARE(rig.document.title(), "Fische & Wale ä.toml");
        QVERIFY(rig.document.isPlaying());

        for (QAction* action : rig.find<QMenu>("builtInMenu")->actions()) {
            if (action->text() == "couzin") action->trigger();
        }
        rig.settle();
        QVERIFY(rig.document.scenario() == loadScenario("couzin").scenario);

        auto* recent = rig.find<QMenu>("recentMenu");
        Q_EMIT recent->aboutToShow();
        QCOMPARE(recent->actions().front()->text(), QString(path).replace("&", "&&"));
        recent->actions().front()->trigger();
        rig.settle();
        QCOMPARE(rig.document.title(), "Fische & Wale ä.toml");
    }

    void unsavedWorkIsNeverDroppedWithoutAsking() {
        const Home home;
        Rig rig;
        rig.open();
        rig.window.files().open(home.write("pond.toml", kPond));
        rig.settle();
        rig.edit("dolphin.oxygen.drain", "0.02");
        rig.willPress("Cancel");
        QVERIFY(!rig.window.close());
        rig.willPress("Cancel");
        QVERIFY(!rig.window.files().open("reef"));

        // Saving at the question changes the very file that is being opened.
        rig.willPress("Save");
        QVERIFY(rig.window.files().open(home.path("pond.toml")));
        rig.settle();
        QCOMPARE(home.read("pond.toml"), QByteArray(kPond).replace("0.0167", "0.02"));
        QCOMPARE(rig.document.scenario().species[1].oxygen.value_or(OxygenParams{}).drain, 0.02);

        rig.document.fork("mine");
        rig.settle();
        rig.willPress("Save");
        rig.willPress("Cancel");
        rig.press(Qt::CTRL | Qt::Key_R);
        QCOMPARE(rig.document.branches().size(), 2U);
        rig.willPress("Discard");
        QVERIFY(rig.window.close());
    }

    void experimentsPoliciesAndTypedRulesAreAskedAbout() {
        const Home home;
        qputenv("XDG_CACHE_HOME", home.path("cache").toUtf8());
        Rig rig;
        rig.open("format = 1\nworld.steps_per_second = 5\nspecies.fish.count = 2\n");
        auto* experiments = rig.window.findChild<ui::ExperimentsPanel*>();
        const auto runFor = [&](int seconds) {
            rig.find<QSpinBox>("experimentDuration")->setValue(seconds);
            rig.find<QPushButton>("runExperiment")->click();
            QTRY_VERIFY_WITH_TIMEOUT(!experiments->job().isBusy(), 60'000);
        };
        runFor(1);
        runFor(1);  // the same one replaces nothing
        rig.willPress("Cancel");
        runFor(2);
        QCOMPARE(experiments->job().results().plan->sweep().duration, 1.0);
        rig.willPress("Cancel");
        QVERIFY(!rig.window.close());
        QVERIFY(rig.message().contains("experiment"));
        QVERIFY(experiments->saveFolder(ui::pathFromQt(home.path("sweep"))));

        rig.find<QLineEdit>("reward")->setText("seconds * position.y");
        rig.find<QAction>("startTraining")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(rig.find<QAction>("usePolicy")->isEnabled(), 60'000);
        rig.find<QAction>("startTraining")->trigger();
        rig.willPress("Cancel");
        QVERIFY(!rig.window.close());
        rig.willPress("Save");
        rig.willType(home.path("fish.json"));
        QVERIFY(rig.window.files().open(home.write("pond.toml", kPond)));
        rig.settle();
        QVERIFY(!home.read("fish.json").isEmpty());
        QVERIFY(rig.find<ui::ChartWidget>("learningCurve")->chart().series.at(0).points.empty());

        rig.find<QPlainTextEdit>("ruleText")->setPlainText("3 * up");
        rig.willPress("Cancel");
        QVERIFY(!rig.window.files().open("reef"));
        QVERIFY(rig.message().contains("3 * up"));
        rig.willPress("Discard");
        QVERIFY(rig.window.close());
    }

    void aRefusedScenarioOpensWithoutAResult() {
        const Home home;
        Rig rig;
        rig.open();
        rig.document.open(
            parseScenario("format = 1\nspecies.fish.count = 9\n"
                          "schedule = [{at = 0, action = 'remove', species = 'fish', amount = 5}]\n",
                          {}, {}, {}, ReadFor::Editing));
        rig.settle();
        for (const QLabel* label : rig.window.findChildren<QLabel*>())
            QVERIFY(!label->text().contains("died out"));
        QVERIFY(!rig.find<QDockWidget>("populations")->visibleRegion().isEmpty());
    }

    void aRestartOfTheSameScenarioKeepsTheBookmarks() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(1);
        const std::size_t heads = rig.document.snapshot()->headCount();
        rig.document.apply({.action = Action::Remove, .species = "fish"});
        rig.runTo(2);
        QVERIFY(rig.document.snapshot()->headCount() < heads);
        const std::vector<Bookmark> slides{{"no fish", 0, rig.document.tick()}};
        rig.document.setBookmarks(slides);
        rig.settle();
        for (int restarts = 0; restarts < 2; ++restarts) {
            rig.press(Qt::CTRL | Qt::Key_R);
            rig.settle();
            QCOMPARE(rig.document.tick(), 0);
            QVERIFY(rig.document.bookmarks() == slides);
            QCOMPARE(rig.document.branches().size(), 2U);
            rig.runTo(1);
            QCOMPARE(rig.document.snapshot()->headCount(), heads);
        }
    }

    void aRestartOfAnotherScenarioAsksAboutSavedBookmarksToo() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(1);
        rig.document.setBookmarks({{"slide", 0, 30}});
        rig.willType(home.path("talk.shoal"));
        rig.press(Qt::CTRL | Qt::ALT | Qt::Key_S);
        rig.press(Qt::Key_F11);
        rig.document.draft().set("seed", "77");
        rig.willPress("Rewind Instead");
        rig.clickAction("presentRestart");
        QCOMPARE(rig.document.tick(), 0);
        QCOMPARE(rig.document.bookmarks().size(), 1U);
    }

    void escapeAsksBeforeItDropsTypedText() {
        const Home home;
        Rig rig;
        rig.open();
        rig.willAnswer([](QWidget* dialog) { QTest::keyClick(dialog, Qt::Key_Escape); });
        rig.find<QAction>("editFrontPage")->trigger();
        rig.willAnswer([](QWidget* dialog) {
            auto* text = dialog->findChild<QPlainTextEdit*>();
            QTest::keyClicks(text, "Why?");
            QTest::keyClick(text, Qt::Key_Escape);
            dialog->windowHandle()->close();
            QVERIFY(dialog->isVisible() && text->toPlainText() == "Why?");
            QTest::keyClick(text, Qt::Key_Escape);
        });
        for (const char* answer : {"Cancel", "Cancel", "Discard"}) rig.willPress(answer);
        rig.find<QAction>("editFrontPage")->trigger();
        QVERIFY(!rig.document.draft().isModified());
    }

    void aSaveThatFailsLeavesTheWorkUnsaved() {
        const Home home;
        Rig rig;
        rig.open();
        QVERIFY(QDir().mkpath(home.path("stick")));
        rig.window.files().open(home.write("stick/pond.toml", kPond));
        rig.settle();
        rig.document.draft().set("kelp.growth", "0.1");
        QVERIFY(QDir(home.path("stick")).removeRecursively());
        home.write("stick", "no longer a folder");
        rig.willPress("Save");
        rig.willPress("OK");
        QVERIFY(!rig.window.close());
        QVERIFY(rig.message().startsWith("pond.toml was not saved."));
        QVERIFY(rig.window.isWindowModified());
    }

    void aLostRunComesBackWithItsBranchesAndEdits() {
        const Home home;
        const QString root = home.path("autosave");
        QString hash;
        {
            ui::Document document;
            document.open(loadScenario(ui::pathFromQt(home.write("pond.toml", kPond))));
            document.runTo(300);
            document.fork("mine");
            document.runTo(400);
            document.settle();
            document.draft().set("species.fish.count", "77");
            hash = ui::toQt(document.capture().get().ends.at(1).stateHash);

            ui::Autosave autosave(document, ui::AutosaveFolder::create(root));
            autosave.saveNow();
            QVERIFY(QSignalSpy(&autosave, &ui::Autosave::saved).wait(60'000));
            QVERIFY(!ui::AutosaveFolder::abandoned(root));  // its window still lives

            // What a crash leaves: the files, and nobody holding the lock.
            const QDir folder(QDir(root).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot).front().filePath());
            QVERIFY(QDir().mkpath(root + "/crashed"));
            for (const QString name : {"run.shoal", "draft.json"})
                QVERIFY(QFile::copy(folder.filePath(name), root + "/crashed/" + name));
        }
        {
            Rig rig;
            ui::Launch launch({});
            rig.willPress("Recover");
            launch.start(rig.window, root);
            QVERIFY(rig.message().contains("pond.toml"));
            QCOMPARE(rig.document.state()->current().name, "mine");
            QCOMPARE(rig.hash(), hash);
            QCOMPARE(rig.document.draft().scenario().species[0].count, 77);
            QCOMPARE(rig.document.draft().text(), kPond);
            QVERIFY(rig.window.isWindowModified());
        }
        QVERIFY(QDir(root).isEmpty());
    }

    void theWholeScenarioHasLiveEditsPlacementsAndTheSchedule() {
        const Home home;
        const std::string cull = "[[schedule]]\nat = 9\naction = 'remove'\nspecies = 'fish'\ncount = 1\n";
        ui::Document document;
        document.open(parseScenario(kPond + cull));
        document.settle();
        document.draft().set("species.fish.flock.radius", "3");
        document.settle();
        QCOMPARE(document.wholeScenario().place.size(), 2U);
        QCOMPARE(document.wholeScenario().schedule.size(), 1U);
        QCOMPARE(document.wholeScenario().species[0].flock.value().radius, 3.0);
    }

    void aReportIsDrawnOnlyOnceItsFileIsChosen() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(3);
        int drawn = 0;
        const auto draw = [&] {
            drawn += QApplication::overrideCursor() != nullptr ? 1 : 0;
            return QImage();
        };
        rig.willPress("Cancel");
        QVERIFY(!ui::askAndExportReport(&rig.window, rig.document, ui::chartTypes(), draw));
        QCOMPARE(drawn, 0);
        rig.willType(home.path("report.html"));
        QVERIFY(ui::askAndExportReport(&rig.window, rig.document, ui::chartTypes(), draw));
        QCOMPARE(drawn, 1);
        QVERIFY(QApplication::overrideCursor() == nullptr);
        QVERIFY(home.read("report.html").contains("dolphin"));
    }

    void theExperimentsDockMakesWayForTheRunThatItOpens() {
        const Home home;
        Rig rig;
        rig.open();
        rig.find<QAction>("experiments")->trigger();
        const auto* dock = rig.find<QDockWidget>("experiments");
        QVERIFY(dock->isVisible());
        rig.document.requestOpen(rig.document.scenario());
        QVERIFY(!dock->isVisible());
    }

    void longWorkCanBeCanceled_data() {
        QTest::addColumn<bool>("active");
        QTest::newRow("by its shortcut") << true;
        QTest::newRow("before the dialog is active") << false;
    }

    void longWorkCanBeCanceled() {
        QFETCH(const bool, active);
        const Home home;
        QTimer user;
        connect(&user, &QTimer::timeout, this, [active] {
            auto* dialog = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget());
            if (dialog == nullptr || dialog->value() != dialog->maximum() / 2) return;
            // An inactive window's shortcuts are dead, and the key reaches the dialog itself.
            for (QShortcut* shortcut : dialog->findChildren<QShortcut*>()) shortcut->setEnabled(active);
            QTest::keyClick(dialog, Qt::Key_Escape);
        });
        user.start(20);
        QVERIFY(!ui::runLongTask(nullptr, "Working", [](const Progress& progress) {
            for (const QDeadlineTimer patience(20'000); !patience.hasExpired(); QThread::msleep(5))
                progress(0.5);
        }));
    }
};

SHOAL_TEST(WindowFilesTest)

}  // namespace shoal::test

#include "files_test.moc"
