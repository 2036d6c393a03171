#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTreeWidget>

#include "tests/support/chart_panels.h"
#include "tests/ui/window/rig.h"
#include "ui/charts/chart_widget.h"
#include "ui/features/timeline/timeline.h"
#include "ui/window/file_controller.h"
#include "ui/window/launch.h"

namespace shoal::test {

class StoryTest : public QObject {
    Q_OBJECT

    struct LostChase {
        HuntRecord hunt;
        Tick breath = 0;
    };

    /// The reef's first chase that is given up for air, and the breath after it.
    static LostChase firstLostChase() {
        Run run(loadScenario("reef").scenario, {.keepHistory = false});
        std::optional<HuntRecord> lost;
        while (run.simulation().time() < 1200) {
            run.step();
            for (const HuntRecord& hunt : run.newRecords().hunts) {
                if (!lost && hunt.outcome == HuntOutcome::OutOfAir && hunt.tick > hunt.start + 2) lost = hunt;
            }
            for (const EventRecord& event : run.newRecords().events) {
                if (lost && event.kind == EventKind::Breath && event.id == lost->hunter)
                    return {*lost, event.tick};
            }
        }
        return {};
    }

    static void typeTime(Rig& rig, Tick tick) {
        rig.willType(QString::number(rig.document.scenario().seconds(tick), 'f', 4));
        rig.press(Qt::CTRL | Qt::Key_T);
    }

private Q_SLOTS:
    void aVisitorFollowsADolphinExportsSavesAndReopens() {
        const Home home;
        const LostChase chase = firstLostChase();
        QVERIFY(chase.breath > 0);
        const QString hunter = QString::number(chase.hunt.hunter);

        Rig rig;
        ui::Launch launch({});
        rig.willPress("Just Look Around");
        launch.start(rig.window, home.path("autosave"));
        QTRY_VERIFY_WITH_TIMEOUT(
            rig.document.hasRun() && rig.document.tick() > 0 && !QApplication::activeModalWidget(), 30'000);
        QCOMPARE(rig.document.scenario().name, "Lagoon");
        QVERIFY(rig.window.files().open("reef"));
        QTRY_VERIFY_WITH_TIMEOUT(
            rig.document.scenario().name == "Reef" && rig.document.state()->activity == Activity::Playing,
            30'000);
        rig.press(Qt::Key_Space);
        QCOMPARE(rig.label("statusSpeed"), "Paused");
        QCOMPARE(rig.label("statusHeads"), ui::countText(rig.document.snapshot()->headCount()) + " animals");

        typeTime(rig, chase.hunt.start + 1);
        const CreatureRef dolphin = rig.document.snapshot()->find(chase.hunt.hunter).value_or(CreatureRef{});
        const Vec3 place = rig.document.snapshot()->species[dolphin.species].position[dolphin.row];
        rig.view.setCameraState({{"x", place.x}, {"y", place.y}, {"z", place.z}, {"distance", 4}});
        rig.view.finishFrame();
        rig.click(&rig.view, rig.view.positionOf(chase.hunt.hunter).value_or(QPointF()).toPoint());
        QCOMPARE(rig.label("creatureTitle"), "dolphin " + hunter);
        rig.press(Qt::Key_F);
        QCOMPARE(rig.view.cameraMode(), ui::CameraMode::Follow);
        QVERIFY(rig.label("creatureState").startsWith("hunting"));
        QVERIFY(rig.label("creatureTarget").startsWith(QString("fish %1,").arg(chase.hunt.prey)));
        QCOMPARE(rig.label("creatureDepth"), QString::number(-place.y, 'f', 1) + " m");

        typeTime(rig, chase.hunt.tick - 1);
        rig.press(Qt::Key_Period);
        QVERIFY(rig.label("creatureState").startsWith("surfacing"));
        QCOMPARE(rig.label("creatureTarget"), "none");
        QCOMPARE(rig.find<QProgressBar>("oxygenGauge")->value(), qRound(100 * chase.hunt.oxygenEnd));

        typeTime(rig, chase.breath + 30);
        QCOMPARE(rig.label("creatureState"), "breathing");
        const double seconds = rig.document.snapshot()->time();
        QCOMPARE(rig.label("statusTime"), "Time " + ui::clockText(seconds));

        rig.willType(home.path("results"));
        rig.press(Qt::CTRL | Qt::Key_E);
        QCOMPARE(home.hashIn("results"),
                 home.cliHash("reef", rig.document.scenario().seconds(rig.document.state()->current().end)));
        for (const QString table : {"populations", "resources", "oxygen", "hunts", "dives", "events"}) {
            QCOMPARE(home.read("results/" + table + ".csv"), home.read("cli/" + table + ".csv"));
        }
        QVERIFY(
            home.read("results/hunts.csv")
                .contains(
                    QString(",%1,dolphin,%2,fish,out_of_air,").arg(hunter).arg(chase.hunt.prey).toUtf8()));
        QVERIFY(home.read("results/events.csv").contains(",breath," + hunter.toUtf8() + ",dolphin"));
        QVERIFY(!QImage(home.path("results/oxygen.png")).isNull());
        QVERIFY(home.read("results/populations.svg").contains("manatee"));
        QVERIFY(!QFile::exists(home.path("results/schools.png")));
        QVERIFY(home.read("results/oxygen.pdf").startsWith("%PDF"));

        rig.clickAction("build");
        rig.click(rig.find<QLineEdit>("seed"));
        rig.press(Qt::CTRL | Qt::Key_A);
        rig.type("42");
        rig.press(Qt::Key_Return);
        QCOMPARE(rig.document.scenario().seed, 42U);
        QVERIFY(rig.window.isWindowModified());
        rig.willType(home.path("my reef"));
        rig.clickAction("save");
        QVERIFY(!rig.window.isWindowModified());
        const Scenario saved = rig.document.scenario();

        rig.document.open(parseScenario(kPond));
        rig.willType(home.path("my reef.toml"));
        rig.settle();
        rig.press(QKeySequence::Open);
        QCOMPARE(rig.document.title(), "my reef.toml");
        QCOMPARE(rig.document.scenario().seed, 42U);
        QVERIFY(rig.document.scenario().species == saved.species);
        QVERIFY(rig.window.close());
    }

    void aStudentRewindsEditsBranchesComparesSavesAndReopens() {
        const Home home;
        Rig rig;
        rig.open();
        typeTime(rig, 1800);
        const QString original = rig.hash();
        rig.press(QKeySequence::Find);
        rig.type("dolphin");
        rig.press(Qt::Key_Return);

        auto* timeline = rig.window.findChild<ui::Timeline*>();
        rig.click(timeline, QPoint(qRound(timeline->pixelOf(10)), timeline->height() / 2));
        const Tick fork = rig.document.tick();
        SHOAL_NEAR(fork, 600, 10);
        rig.edit("dolphin.oxygen.drain", "0.04");
        QCOMPARE(rig.document.branch(), 1);
        QCOMPARE(rig.document.branches()[1].fork, fork);
        typeTime(rig, 1800);
        const QString changed = rig.hash();
        QVERIFY(changed != original);

        // Five seconds after the fork, the two courses differ by the extra drain.
        const auto oxygenOn = [&](BranchId branch) {
            return rig.document.branches()[branch]
                .records.series({Measure::Oxygen, 1})
                .at(900)
                .value_or(SeriesPoint{})
                .value;
        };
        SHOAL_NEAR(oxygenOn(0) - oxygenOn(1), (0.04 - 0.0167) * (900 - fork) / 60, 1e-3);
        auto* oxygen = rig.window.findChild<QWidget*>("oxygen")->findChild<ui::ChartPanel*>();
        const auto overlaid = oxygen->chartWidget().chart().series.size();
        rig.clickTab("Branches");
        auto* branches = rig.find<QTreeWidget>("branchList");
        rig.clickRow(branches, branches->model()->index(0, 2), 10);
        QVERIFY(oxygen->chartWidget().chart().series.size() < overlaid);
        rig.clickRow(branches, branches->model()->index(0, 0));
        QCOMPARE(rig.document.branch(), 0);
        QCOMPARE(rig.hash(), original);
        rig.clickRow(branches, branches->model()->index(1, 0));
        rig.willType("Short of breath");
        rig.clickAction("newBookmark");

        rig.willType(home.path("lab"));
        rig.press(QKeySequence::Save);
        QVERIFY(!rig.window.isWindowModified());
        rig.document.open(loadScenario("couzin"));
        rig.settle();
        rig.willType(home.path("lab.shoal"));
        rig.press(QKeySequence::Open);
        QCOMPARE(branches->topLevelItemCount(), 2);
        QCOMPARE(rig.document.branch(), 1);
        QCOMPARE(rig.document.tick(), 1800);
        QCOMPARE(rig.hash(), changed);
        QCOMPARE(rig.document.bookmarks().at(0).name, "Short of breath");
        QCOMPARE(rig.document.draft().scenario().species[1].oxygen.value_or(OxygenParams{}).drain, 0.04);
        QVERIFY(!rig.window.isWindowModified());
    }

    void theExportedScenarioReproducesLiveEditsAndInterventions() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(2);
        rig.edit("fish.flock.cohesion", "3");
        rig.runTo(3);
        rig.press(QKeySequence::Undo);
        QCOMPARE(rig.document.scenario().species[0].flock.value_or(FlockParams{}).cohesion, 1.0);
        rig.runTo(4);
        rig.press(QKeySequence::Redo);

        rig.clickTab("Intervene");
        const Snapshot before = *rig.document.snapshot();
        rig.click(rig.find<QPushButton>("interveneAtSpot"));
        rig.view.finishFrame();
        rig.click(&rig.view);
        const Command added = rig.document.state()->current().journal.items().back().command;
        const SpeciesSnapshot& fish = rig.document.snapshot()->species[0];
        QCOMPARE(fish.size(), before.species[0].size() + 10);
        const Triple spot = added.position.value_or(Triple{1e6, 0, 0});
        for (std::size_t row = 0; row < fish.size(); ++row) {
            if (before.find(fish.id[row])) continue;
            QVERIFY(glm::distance(fish.position[row], Vec3(spot[0], spot[1], spot[2])) <=
                    added.radius + 1e-3);
        }

        auto* action = rig.find<QComboBox>("interventionAction");
        for (const char* text : {"Drop food", "Clear kelp", "Plant kelp"}) {
            action->setCurrentText(text);
            rig.click(rig.find<QPushButton>("interveneEverywhere"));
            if (action->currentText() == "Clear kelp") QVERIFY(rig.document.snapshot()->kelp.empty());
        }
        QVERIFY(!rig.document.snapshot()->kelp.empty());
        rig.document.select(1);
        rig.settle();
        rig.click(rig.find<QPushButton>("setOxygen"));
        SHOAL_NEAR(rig.document.snapshot()->species[1].oxygen[0], 0.35, 1e-6);
        QCOMPARE(rig.find<QTreeWidget>("journal")->topLevelItemCount(), 8);

        rig.runTo(12);
        rig.willType(home.path("results"));
        rig.clickAction("exportEverything");
        QCOMPARE(home.cliHash("results/scenario.toml", 12), rig.hash());
        QCOMPARE(home.read("results/events.csv").count(",intervention,"), 8);
    }

    void aHundredRoundsOfOpenRestartAndCloseWhileRunning() {
        const Home home;
        const QString pond = home.write("pond.toml", kPond);
        for (int round = 0; round < 100; ++round) {
            Rig rig({900, 600});
            // Starting OpenGL is most of a round's cost, so only some of the windows go on screen.
            if (round % 20 == 0) rig.show();
            rig.document.setSpeed(round % 2 == 0 ? kUnlimitedSpeed : 1);
            QVERIFY(rig.window.files().open(round % 3 == 0 ? "drafting" : pond));
            rig.document.settle();
            rig.window.files().restart(-1);
            if (round % 4 != 0) {  // the other rounds close while the restart is under way
                rig.document.settle();
                QCOMPARE(rig.document.state()->generation, 2U);
                QVERIFY(rig.document.isPlaying());
            }
            QVERIFY(rig.window.close());
        }
    }
};

SHOAL_TEST(StoryTest)

}  // namespace shoal::test

#include "story_test.moc"
