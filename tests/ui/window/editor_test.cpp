#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QListWidget>

#include "tests/ui/window/rig.h"
#include "ui/features/editor/hunt_rate.h"
#include "ui/features/editor/parameter_tree.h"
#include "ui/widgets/widgets.h"

namespace shoal::test {

class EditorTest : public QObject {
    Q_OBJECT

    static ui::ParameterModel& modelOf(Rig& rig) { return *rig.window.findChild<ui::ParameterModel*>(); }

    static void clickParameter(Rig& rig, const QString& id, int column = 0,
                               std::optional<int> fromLeft = std::nullopt) {
        rig.clickRow(rig.find<QTreeView>("parameterTree"), modelOf(rig).indexOf(id, column), fromLeft);
    }

    static QString problems(Rig& rig) {
        const auto* list = rig.find<QListWidget>("scenarioProblems");
        QStringList lines;
        for (int row = 0; row < list->count() && list->isVisible(); ++row) lines << list->item(row)->text();
        return lines.join('\n');
    }

private Q_SLOTS:
    void initTestCase() { spareOpenGl(); }

    void theModelKeepsQtsRulesThroughSearchesAndEdits() {
        const Home home;
        ui::ScenarioDraft draft;
        draft.reset(parseScenario(kPond));
        const Snapshot world = Simulation(draft.scenario()).snapshot();
        ui::ParameterModel model(draft);
        const QAbstractItemModelTester tester(&model);
        model.setRows(ui::parameterRows(draft.scenario(), world, ""));
        QCOMPARE(model.indexOf("species.dolphin.oxygen.drain", 2).data().toString(), "1/s");
        QCOMPARE(model.indexOf("species.dolphin.oxygen.drain").parent().parent().data().toString(),
                 "dolphin");
        QVERIFY(!model.indexOf("species.fish.swim.max_speed").isValid());

        QVERIFY(model.setData(model.indexOf("species.fish.swim.gait", 1), "continuous", Qt::EditRole));
        model.setRows(ui::parameterRows(draft.scenario(), world, "FISH speed"));
        QVERIFY(model.indexOf("species.fish.swim.max_speed").isValid());
        QVERIFY(!model.indexOf("species.dolphin.swim.speed").isValid());
        model.setRows(ui::parameterRows(draft.scenario(), world, "alarm"));
        QVERIFY(model.indexOf("species.dolphin.oxygen.urgent").isValid());
    }

    void valuesApplyLiveOrSayThatTheyNeedARestart() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(1);
        const auto* banner = rig.find<ui::Banner>("restartBanner");
        rig.edit("fish.swim.speed", "2");
        QCOMPARE(rig.document.scenario().species[0].swim.speed, 2.0);
        QVERIFY(rig.label("parameterEffect")
                    .contains("Range: 0 to 100 m/s. Default: 1.2. A change applies at once."));
        QVERIFY(!banner->isVisible());
        rig.clickAction("resetValue");
        QCOMPARE(rig.document.scenario().species[0].swim.speed, 1.2);
        QVERIFY(!rig.window.isWindowModified());

        for (const char* wrong : {"1,5", "101", "nan"}) {
            rig.edit("fish.swim.speed", wrong);
            QVERIFY2(problems(rig).startsWith("Not changed: species.fish.swim.speed"),
                     qPrintable(problems(rig)));
            QVERIFY(!rig.window.isWindowModified());
        }

        rig.edit("fish.count", "50");
        QCOMPARE(rig.document.scenario().species[0].count, 20);
        QVERIFY(rig.label("parameterEffect").endsWith("The world on show has 20. A change needs a restart."));
        rig.clickAction("restartForEdits");
        QCOMPARE(rig.document.snapshot()->species[0].size(), 51U);
        QVERIFY(!banner->isVisible());
        rig.press(QKeySequence::Undo);
        QVERIFY(banner->isVisible());
    }

    void aRewoundWorldCanBeGivenTheEditedValue() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(2);
        rig.edit("kelp.growth", "0.5");
        rig.document.seek(60);
        rig.settle();
        QVERIFY(rig.label("parameterEffect").contains("The world on show has 0.015."));
        rig.clickAction("applyValue");
        QCOMPARE(rig.document.branch(), 1);
        QCOMPARE(rig.document.scenario().kelp.value_or(KelpParams{}).growth, 0.5);
    }

    void speciesAndComponentsComeAndGo() {
        const Home home;
        Rig rig;
        rig.open();
        rig.document.select(2);
        rig.document.setFollowing(true);
        rig.clickTab("Scenario");
        const Scenario& draft = rig.document.draft().scenario();
        clickParameter(rig, "[species.dolphin]");
        rig.willType("<b>orca, \"big\"");
        rig.clickAction("duplicateSpecies");
        QVERIFY(draft.species.at(2).hunt == draft.species[1].hunt);
        rig.willType("fish");
        rig.willPress("OK");
        rig.clickAction("renameSpecies");
        rig.willType("orca");
        rig.clickAction("renameSpecies");
        clickParameter(rig, "[species.orca.oxygen]", 0, 10);
        QVERIFY(!active(draft.species.at(2).oxygen));
        rig.willType("krill");
        rig.clickAction("addSpecies");

        clickParameter(rig, "[species.fish]");  // the species of the fish being followed
        rig.clickAction("removeSpecies");
        rig.clickAction("restartForEdits");
        rig.runTo(1);
        QCOMPARE(rig.document.scenario().species.size(), 3U);
        QCOMPARE(rig.document.scenario().species[2].name, "krill");
        QCOMPARE(rig.document.selection(), kNoCreature);

        while (rig.document.draft().undoStack().canUndo()) rig.press(QKeySequence::Undo);
        QVERIFY(draft == parseScenario(kPond).scenario);
    }

    void doomedAndImpossibleScenariosAreFlagged() {
        const Home home;
        Rig rig;
        rig.open();
        rig.edit("world.size", "[30, 500, 30]");
        QVERIFY2(problems(rig).contains("deep divers drown"), qPrintable(problems(rig)));
        rig.edit("world.size", "[4, 10, 4]");  // the placed dolphin is now outside
        QVERIFY(problems(rig).startsWith("Cannot run"));
        rig.willPress("OK");
        rig.press(Qt::CTRL | Qt::Key_R);
        QCOMPARE(rig.document.state()->generation, 1U);
    }

    void aHuntRateIsExplainedAndCanBeCalmed() {
        const Home home;
        Rig rig;
        rig.open();
        rig.document.open(loadScenario("narwhals"));
        rig.settle();
        rig.clickTab("Scenario");
        rig.click(rig.find<QLineEdit>("parameterSearch"));
        rig.type("narwhal.hunt.rate");
        const auto note = [&] {
            return modelOf(rig).indexOf("species.narwhal.hunt.rate note").data().toString();
        };
        // Each of 35 narwhals waits 18.5 s and chases for 3.5 s.
        QCOMPARE(note(), "about one hunt every 0.63 s in this world");
        clickParameter(rig, "species.narwhal.hunt.rate calm");
        QCOMPARE(modelOf(rig).indexOf("species.narwhal.hunt.rate", 1).data().toDouble(), 0.00048);
        QCOMPARE(note(), "about one hunt every 60 s in this world");
        QCOMPARE(rig.document.state()->current().journal.size(), 1U);
        QCOMPARE(ui::calmHuntRate({}, 0), 0.0);
    }
};

SHOAL_TEST(EditorTest)

}  // namespace shoal::test

#include "editor_test.moc"
