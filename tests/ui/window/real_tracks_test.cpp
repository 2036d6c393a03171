#include <fmt/format.h>

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

#include "tests/ui/window/rig.h"
#include "ui/charts/chart_widget.h"
#include "ui/features/compare/compare_panel.h"
#include "ui/window/file_controller.h"

using namespace shoal;
using namespace shoal::test;

class RealTracksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { spareOpenGl(); }

    void tracksAreWatchedComparedAndFitted() {
        // Three animals go around at 2 to 4 rad/s on circles of 100 pixels, for 8 s at 25 frames a second.
        const Home home;
        std::string table = "x1,y1,x2,y2,x3,y3\n";
        for (int frame = 0; frame <= 200; ++frame) {
            for (const int turns : {2, 3, 4})
                table += fmt::format("{},{}{}", 100 * std::cos(turns * frame / 25.0),
                                     100 * std::sin(turns * frame / 25.0), turns < 4 ? ',' : '\n');
        }
        Rig rig;
        rig.open();
        rig.willAnswer([](QWidget* dialog) {
            qobject_cast<QDialog*>(dialog)->accept();
            QVERIFY(dialog->findChild<QLabel*>("refusal")->text().contains("Frames a second"));
            dialog->findChild<QLineEdit*>("rate")->setText("25");
            dialog->findChild<QLineEdit*>("scale")->setText("0.001");
            qobject_cast<QDialog*>(dialog)->accept();
        });
        QVERIFY(rig.window.findChild<ui::FileController*>()->open(
            home.write("circles.csv", QByteArray::fromStdString(table))));
        rig.document.setSpeed(kUnlimitedSpeed);
        rig.settle();
        QCOMPARE(rig.document.title(), "circles.csv");
        QCOMPARE(rig.document.snapshot()->time(), 8);
        QCOMPARE(rig.document.scenario().world.boundary, Boundary::Cylinder);
        const Snapshot& last = *rig.document.snapshot();
        SHOAL_NEAR(last.species[0].position[last.find(1).value().row].x, 0.1 * std::cos(16), 1e-3);

        const auto* compare = rig.window.findChild<ui::ComparePanel*>();
        QVERIFY(compare->isVisible());
        QTRY_VERIFY_WITH_TIMEOUT(compare->isCurrent(), 60'000);
        const auto meanOf = [&](int series) {
            double sum = 0;
            double weights = 0;
            for (const QPointF& point : compare->chartWidget().chart().series.at(series).points) {
                sum += point.x() * point.y();
                weights += point.y();
            }
            return sum / weights;
        };
        SHOAL_NEAR(meanOf(0), 0.3, 0.015);

        rig.clickAction("watchOther");
        rig.settle();
        QVERIFY(!rig.document.scenario().recording);
        rig.document.pause();
        const double before = meanOf(1);
        rig.document.draft().set("species.fish.swim.speed", "0.05");
        QTRY_VERIFY_WITH_TIMEOUT(compare->isCurrent(), 60'000);
        QVERIFY(meanOf(1) < before / 2);

        rig.willAnswer([&](QWidget* dialog) {
            dialog->findChild<QSpinBox*>("fitRuns")->setValue(6);
            dialog->findChild<QLineEdit*>("fitFolder")->setText(home.path("fit"));
            qobject_cast<QDialog*>(dialog)->accept();
        });
        rig.willPress("OK");
        rig.willPress("Discard");
        rig.clickAction("fit");
        rig.document.pause();
        rig.settle();
        QCOMPARE(rig.document.title(), "fitted.toml");
        // Six runs need not gain anything, and the starting values are then kept.
        QVERIFY(home.read("fit/fitted.toml").contains("Fitted to \"circles.csv\" in 6 runs."));
        QVERIFY(home.read("fit/runs.csv").contains("species.fish.swim.speed"));
    }

    void aRealDiverIsLaidBesideTheDolphins() {
        const Home home;
        Rig rig;
        rig.open(R"(
            format = 1
            species.dolphin = { swim.speed = 3, oxygen = { drain = 0.1, urgent = 0.6 } }
            place = [{ species = "dolphin", position = [0, -6, 0] }])");
        rig.runTo(20);
        rig.willAnswer([](QWidget* dialog) {
            dialog->findChild<QDoubleSpinBox*>("diveThreshold")->setValue(2);
            dialog->findChild<QDoubleSpinBox*>("surfaceOffset")->setValue(1);
            qobject_cast<QDialog*>(dialog)->accept();
        });
        QVERIFY(rig.window.findChild<ui::FileController*>()->open(
            home.write("seal.csv", "time,depth\n0,1\n5,9\n10,21\n15,1\n20,2.5\n25,1\n30,4\n35,1\n")));
        const auto* compare = rig.window.findChild<ui::ComparePanel*>();
        QTRY_VERIFY(compare->isVisible());
        const std::vector<ui::ChartSeries>& series = compare->chartWidget().chart().series;
        QCOMPARE(series.size(), 2U);
        QCOMPARE(series[0].points, (std::vector<QPointF>{{10, 20}, {5, 3}}));
        QCOMPARE(series[1].name, "dolphin");
        QVERIFY(series[1].points.at(0).y() > 5.9);
    }
};

SHOAL_TEST(RealTracksTest)
#include "real_tracks_test.moc"
