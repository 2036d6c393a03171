#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDirIterator>
#include <QProgressBar>
#include <QTreeView>

#include "tests/ui/window/rig.h"
#include "ui/charts/export/run_export.h"
#include "ui/document/creature_report.h"
#include "ui/features/inspector/creature_list_model.h"

namespace shoal::test {

class InspectorTest : public QObject {
    Q_OBJECT

    /// Fish with the ids 1 to `fish`, scrambled, of which every tenth flees, and then one dolphin.
    static Snapshot crowd(CreatureId fish) {
        Snapshot snapshot;
        snapshot.scenario = std::make_shared<Scenario>(parseScenario(kPond).scenario);
        snapshot.species.resize(2);
        for (CreatureId row = 0; row < fish; ++row) {
            const CreatureId id = row * 7919 % fish + 1;
            snapshot.species[0].id.push_back(id);
            snapshot.species[0].state.push_back(id % 10 == 0 ? State::Flee : State::Cruise);
        }
        snapshot.species[1].id = {fish + 1};
        snapshot.species[1].state = {State::Hunt};
        return snapshot;
    }

    static HuntRecord firstCatch(const ui::Document& document) {
        for (const HuntRecord& hunt : document.records().hunts.rows()) {
            if (hunt.outcome == HuntOutcome::Caught) return hunt;
        }
        return {};
    }

private Q_SLOTS:
    void initTestCase() { spareOpenGl(); }

    void aMillionFishMakeAShortListAndEachCanBeFound() {
        const Home home;
        const Snapshot snapshot = crowd(1'000'000);
        ui::CreatureListModel model;
        model.update(snapshot, "");
        QCOMPARE(model.matches(), 1'000'001U);
        QCOMPARE(model.rowCount(), 501);
        QCOMPARE(model.index(0, 0).data().toString(), "dolphin 1000001");
        QCOMPARE(model.idAt(model.index(500, 0)), 500U);
        model.update(snapshot, "Fish flee");
        QCOMPARE(model.matches(), 100'000U);
        model.update(snapshot, "fish 98765");
        QCOMPARE(model.matches(), 11U);
        QCOMPARE(model.idAt(model.index(0, 0)), 98765U);
    }

    void rowsThatStayKeepTheirIdentity() {
        const Home home;
        ui::CreatureListModel model;
        const QAbstractItemModelTester tester(&model);
        model.update(crowd(40), "");
        const QPersistentModelIndex twenty = model.indexOf(20);
        model.update(crowd(60), "fleeing");
        QCOMPARE(model.rowCount(), 6);
        model.update(crowd(30), "");
        QCOMPARE(model.rowCount(), 31);
        QCOMPARE(twenty.data().toString(), "fish 20");
    }

    void theCardAndTheListShowWhateverQuantitiesThereAre() {
        const Home home;
        Rig rig;
        rig.open((kPond + std::string("[drafting]\n")).c_str());
        rig.document.select(1);
        rig.runTo(6);
        const auto* list = rig.find<QTreeView>("creatureList");
        QCOMPARE(rig.find<QProgressBar>("oxygenGauge")->text(), "90%");  // 1 - 6 s × 0.0167 / s
        QCOMPARE(rig.find<QProgressBar>("draftGauge")->accessibleName(), "Drag removed");
        auto* column = rig.find<QComboBox>("creatureColumn");
        QCOMPARE(column->count(), 2);
        column->setFocus();
        rig.type("o");
        QCOMPARE(list->model()->index(0, 2).data().toString(), "90%");
        QCOMPARE(list->model()->index(1, 2).data().toString(), "");
        QCOMPARE(ui::quantityText({"flee.radius", "Flee radius", "m", 1, 1, 9}, 4.256), "4.26 m");
    }

    void aFollowedFishIsShownDeadAndTheRunGoesOn() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(30);
        const HuntRecord meal = firstCatch(rig.document);
        QVERIFY(meal.prey != kNoCreature);
        rig.runTo(0);
        auto* list = rig.find<QTreeView>("creatureList");
        rig.clickRow(list, rig.window.findChild<ui::CreatureListModel*>()->indexOf(meal.prey));
        rig.clickAction("followSelected");
        rig.runTo(31);
        QCOMPARE(rig.document.selection(), meal.prey);
        QCOMPARE(rig.label("creatureTitle"), QString("fish %1").arg(meal.prey));
        QCOMPARE(rig.label("creatureNote"),
                 "Died at " + ui::clockText(meal.tick / 60.0) + ": eaten by dolphin 1.");

        rig.document.seek(meal.tick - 1);
        rig.settle();
        QCOMPARE(rig.label("creatureNote"), "(hidden)");
        rig.document.apply({.action = Action::Remove, .species = "fish"});
        rig.runTo(32);
        QVERIFY(rig.label("creatureNote").endsWith("removed by an intervention."));
        QCOMPARE(rig.label("statusHeads"), "1 animal");
    }

    void aHuntReplaysInSlowMotionBehindTheHunter() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(30);
        const HuntRecord hunt = firstCatch(rig.document);
        rig.document.replayHunt(hunt);
        QTRY_VERIFY_WITH_TIMEOUT(rig.document.state()->activity == Activity::Playing, 30'000);
        QVERIFY(rig.document.tick() < hunt.tick + 60);
        QCOMPARE(rig.document.state()->speed, 0.25);
        QCOMPARE(rig.find<QComboBox>("speed")->currentText(), "0.25×");
        QCOMPARE(rig.view.selection(), 1U);
        QCOMPARE(rig.view.cameraMode(), ui::CameraMode::Follow);
        rig.document.setSpeed(kUnlimitedSpeed);
        rig.settle();
        QCOMPARE(rig.document.tick(), hunt.tick + 60);
        QCOMPARE(rig.document.branches().size(), 1U);
    }

    void anEmptySeaStillChartsAndExports() {
        const Home home;
        Rig rig;
        rig.open();
        rig.document.select(1);
        rig.runTo(2);
        rig.document.apply({.action = Action::SetOxygen, .id = 1, .amount = 0.001});
        rig.document.apply({.action = Action::Remove, .species = "fish"});
        rig.runTo(10);
        QCOMPARE(rig.label("creatureNote"), "Died at 0:02.1: drowned.");
        QCOMPARE(rig.label("statusHeads"), "0 animals");
        rig.press(Qt::Key_F);
        QVERIFY(!rig.document.isFollowing());
        for (const char* tab : {"Dives", "Schools", "Hunts", "Intervene", "Scenario"}) rig.clickTab(tab);

        QVERIFY(ui::exportEverything(rig.document, ui::chartTypes(), home.path("results")));
        QVERIFY(home.read("results/populations.csv").endsWith("10,fish,0\r\n10,dolphin,0\r\n"));
        for (QDirIterator files(home.path("results"), {"*.csv", "*.svg"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            QVERIFY2(!QString(home.read(QDir(home.path("")).relativeFilePath(path)))
                          .contains(QRegularExpression(R"((?i)\b(nan|inf)\b)")),
                     qPrintable(path));
        }
    }
};

SHOAL_TEST(InspectorTest)

}  // namespace shoal::test

#include "inspector_test.moc"
#include "tests/support/chart_panels.h"
