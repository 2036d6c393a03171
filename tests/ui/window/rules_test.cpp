#include <QApplication>
#include <QListWidget>

#include "tests/ui/window/rig.h"
#include "ui/features/rules/formula_edit.h"

namespace shoal::test {

class RulesPanelTest : public QObject {
    Q_OBJECT

    static constexpr const char* kTank = "format = 1\n[species.fish]\ncount = 5\nbrain.wander = 0\n";

    static ui::FormulaEdit* openRules(Rig& rig) {
        rig.open(kTank);
        rig.clickTab("Rules");
        auto* edit = rig.find<ui::FormulaEdit>("ruleText");
        rig.click(edit);
        return edit;
    }

    static void apply(Rig& rig) {
        QTest::keyClick(rig.find<QWidget>("ruleText"), Qt::Key_Return, Qt::ControlModifier);
        rig.settle();
    }

    static RulesParams running(const Rig& rig) {
        return rig.document.scenario().species[0].rules.value_or(RulesParams{.enabled = false});
    }

private Q_SLOTS:
    void initTestCase() { spareOpenGl(); }

    void aFaultIsShownInPlaceAndANameIsCompleted() {
        const Home home;
        Rig rig;
        ui::FormulaEdit* edit = openRules(rig);
        edit->setPlainText(QString::fromUtf8("2 \u00d7 headng"));
        QCOMPARE(edit->extraSelections().at(0).cursor.selectedText(), "headng");
        QVERIFY(rig.label("ruleNote").contains("did you mean \"heading\"?"));
        apply(rig);
        QVERIFY(!running(rig).enabled);

        edit->clear();
        QTest::keyClicks(edit, "neighbors.of");
        QVERIFY(edit->isCompleting() && rig.label("ruleNote").startsWith("neighbors.offset, a vector"));
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(edit->toPlainText(), "neighbors.offset");
        QVERIFY(edit->extraSelections().isEmpty());
    }

    void aRuleReachesTheRunningWorldAndCanBeUndone() {
        const Home home;
        Rig rig;
        ui::FormulaEdit* edit = openRules(rig);
        rig.runTo(1);
        rig.willType("k");
        rig.clickAction("addConstant");
        rig.settle();
        edit->setPlainText("3");
        apply(rig);
        auto* list = rig.find<QListWidget>("ruleList");
        list->setCurrentRow(0);
        edit->setPlainText("k * up");
        list->setCurrentRow(1);
        list->setCurrentRow(0);
        apply(rig);
        QVERIFY((running(rig) == RulesParams{.constants = {{"k", 3}}, .steer = "k * up"}));

        rig.document.select(1);
        rig.runTo(2);
        QCOMPARE(rig.document.snapshot()->focus.value().steering.back().pull, Vec3(0, 3, 0));
        QCOMPARE(rig.find<QWidget>("steeringKey")->accessibleDescription(), "walls, urge, k * up");

        list->setCurrentRow(list->count() - 1);
        rig.willPress("OK");
        rig.clickAction("removeRuleEntry");
        QVERIFY(running(rig).constants.contains("k"));
        for (int step = 0; step < 3; ++step) {
            rig.document.draft().undoStack().undo();
            rig.settle();
        }
        QVERIFY(running(rig) == RulesParams{.enabled = false});
        QVERIFY(!ui::needsRestart(rig.document.draft().scenario(), rig.document.scenario()));
    }
};

SHOAL_TEST(RulesPanelTest)

}  // namespace shoal::test

#include "rules_test.moc"
