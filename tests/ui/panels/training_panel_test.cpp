#include <QAction>
#include <QComboBox>
#include <QLineEdit>

#include "core/scenario/policy/policy_source.h"
#include "tests/support/test.h"
#include "ui/charts/chart_widget.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/features/training/training_panel.h"

using namespace shoal;
using namespace shoal::ui;

class TrainingPanelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theBestSwimsInTheRunAndCanBeUsed() {
        Document document;
        document.open(
            parseScenario("format = 1\n[world]\nsteps_per_second = 5\n[species.crab]\ncount = "
                          "1\n[species.fish]\ncount = 2\n"));
        document.settle();
        const std::unique_ptr<QWidget> panel(makeTrainingPanel(document));
        panel->findChild<QComboBox*>("learner")->setCurrentText("fish");
        panel->findChild<QLineEdit*>("reward")->setText("seconds * position.y");
        auto* train = panel->findChild<QAction*>("startTraining");
        const auto generations = [&] {
            return panel->findChild<ChartWidget*>()->chart().series.at(0).points.size();
        };

        train->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(generations() >= 3 && document.scenario().species[1].followsPolicy(),
                                 60'000);
        train->trigger();
        const std::size_t done = generations();
        QVERIFY(!document.scenario().species[0].followsPolicy());
        QVERIFY(!document.draft().isModified());

        panel->findChild<QAction*>("usePolicy")->trigger();
        document.pause();
        document.settle();
        const Scenario& draft = document.draft().scenario();
        QVERIFY(policyNamed(draft, draft.species[1].brain.policy) ==
                policyNamed(document.scenario(), "trained fish"));
        QCOMPARE(document.branches().size(), 1U);

        train->trigger();
        QCOMPARE(generations(), done);
        QTRY_VERIFY_WITH_TIMEOUT(generations() > done, 60'000);
    }
};

SHOAL_TEST(TrainingPanelTest)
#include "training_panel_test.moc"
