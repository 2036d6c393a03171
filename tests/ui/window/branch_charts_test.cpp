#include <QAction>

#include "tests/support/chart_panels.h"
#include "tests/support/test.h"
#include "tests/ui/window/rig.h"

using namespace shoal;
using namespace shoal::test;

class BranchChartsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { spareOpenGl(); }

    void theChartButtonShowsAndHidesTheOtherBranches() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(2);
        rig.clickTab("Branches");
        const QAction* compare = rig.find<QAction>("overlayBranch");
        QVERIFY(!compare->isEnabled());
        rig.document.fork("other");
        rig.runTo(3);
        const auto drawsMain = [&] {
            const ui::Chart& chart = rig.window.findChild<QWidget*>("populations")
                                         ->findChild<ui::ChartPanel*>()
                                         ->chartWidget()
                                         .chart();
            return std::ranges::count(chart.series, QString("main"), &ui::ChartSeries::name) > 0;
        };
        QVERIFY(compare->isChecked() && drawsMain());
        rig.clickAction("overlayBranch");
        QVERIFY(!compare->isChecked() && !drawsMain());
        rig.clickAction("overlayBranch");
        QVERIFY(compare->isChecked() && drawsMain());
    }
};

SHOAL_TEST(BranchChartsTest)
#include "branch_charts_test.moc"
