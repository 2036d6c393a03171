#include <QRegularExpression>

#include "tests/cli/program.h"
#include "tests/support/test.h"

using namespace shoal::test;

class CliFitTest : public QObject {
    Q_OBJECT

    /// The value and the two ends of the interval, from the comment in fitted.toml.
    static QList<double> fitted(const Workspace& here, const QString& key) {
        const auto found = QRegularExpression(key + R"( = (\S+): interval (\S+) to ([^,]+),)")
                               .match(here.read("fit/fitted.toml"));
        return {found.captured(1).toDouble(), found.captured(2).toDouble(), found.captured(3).toDouble()};
    }

private Q_SLOTS:
    void knownParametersComeBackAndAnIdleOneIsMarked() {
        const Workspace here;
        SHOAL_ENDS(here.cli("run tank --duration 120 --seed 5 --tracks --sample 0.03125 --set "
                            "species.fish.swim.speed=0.11 "
                            "--set species.fish.swim.coast.max=0.5 --out real"),
                   0, "");
        // No tank fish is ever in a hurry.
        SHOAL_ENDS(here.cli("fit tank --to real --free species.fish.swim.speed=0.03:0.3 "
                            "species.fish.swim.coast.max=0.15:0.9 "
                            "species.fish.swim.urgent_coast=0:1 --runs 60 --out fit"),
                   0, "");
        for (const auto& [key, truth] : {std::pair("speed", 0.11), std::pair("coast.max", 0.5)}) {
            const QList<double> found = fitted(here, key);
            SHOAL_NEAR(found[0] / truth, 1, 0.1);
            QVERIFY(found[1] < truth && truth < found[2]);
        }
        QCOMPARE(here.read("fit/fitted.toml").count("not constrained"), 1);
        QVERIFY(here.read("fit/fitted.toml").contains("searched 0 to 1; not constrained"));
        QVERIFY(here.cli("check fit/fitted.toml")
                    .out.contains("speed = " + QString::number(fitted(here, "speed")[0])));
        QVERIFY(here.read("fit/fit.csv").startsWith("measure,distance,floor,start\r\nspeed,"));
        QVERIFY(here.table("fit/fit.csv")[0]["distance"].toDouble() < 0.15);
        QVERIFY(here.table("fit/fit.csv")[0]["start"].toDouble() > 1);
        QCOMPARE(here.table("fit/runs.csv").size(), 59);
    }

    void theRecordingGivesTheTankAndABetterStartIsKept() {
        const Workspace here;
        SHOAL_ENDS(
            here.cli("run tank --duration 20 --seed 5 --tracks --sample 0.0625 --set species.fish.count=8 "
                     "--set world.size=0.5,0.1,0.5 --set world.boundary=cylinder --out real"),
            0, "");
        // The truth, which is the start, lies far above this range.
        const QString fit = "fit tank --to real --free species.fish.swim.speed=0.02:0.04 --runs 6 ";
        SHOAL_ENDS(here.cli(fit + "--out fit"), 0, "gained nothing");
        const QString kept = here.cli("check fit/fitted.toml").out;
        for (const char* line :
             {"speed = 0.2396", "count = 8", "boundary = \"cylinder\"", "size = [0.5, 0.1, 0.5]"})
            QVERIFY2(kept.contains(line), line);
        const auto rows = here.table("fit/fit.csv");
        QCOMPARE(rows[6]["measure"], "milling");
        QCOMPARE(rows[7]["distance"], rows[7]["start"]);

        const auto runs = here.table("fit/runs.csv");
        QVERIFY(runs[0]["seed"] != runs[1]["seed"]);
        here.shell("cp fit/rounds/*/1/sweep.toml round.toml");
        for (const int run : {0, 1}) QVERIFY(here.read("round.toml").contains(runs[run]["seed"].toUtf8()));

        SHOAL_ENDS(here.cli(fit + "--set world.boundary=walls --out boxed"), 0,
                   "walls are not the recording's");
        SHOAL_ENDS(here.cli("run tank --duration 1 --tracks --sample 0.0625 --out brief"), 0, "");
        SHOAL_ENDS(here.cli("fit tank --to brief --free species.fish.swim.speed=0.1:0.3 --runs 4 --out b"), 0,
                   "too short");
    }

    void aFitResumesToTheSameFiles() {
        const Workspace here;
        SHOAL_ENDS(here.cli("run tank --duration 10 --tracks --sample 0.0625 --out real"), 0, "");
        const QString fit = "fit tank --to real --free species.fish.swim.speed=0.03:0.3 --runs 12 ";
        SHOAL_ENDS(here.cli(fit + "--jobs 1 --out a"), 0, "");
        SHOAL_ENDS(here.cli(fit + "--jobs 3 --out b"), 0, "");
        here.shell("rm -r b/fit.csv b/rounds/*/3");
        SHOAL_ENDS(here.cli(fit + "--out b"), 0, "7 runs were already done");
        for (const QString name : {"fitted.toml", "fit.csv", "curves.csv", "runs.csv"})
            QCOMPARE(here.read("b/" + name), here.read("a/" + name));

        SHOAL_ENDS(here.cli(fit + "--seed 2 --out b"), 2, "--force");
        SHOAL_ENDS(here.cli(fit + "--seed 2 --set species.fish.count=3 --force --out b"), 0,
                   "the recording has 5 animals");
        QCOMPARE(QDir(here.path("b/rounds")).entryList(QDir::Dirs | QDir::NoDotAndDotDot).size(), 1);
        SHOAL_ENDS(here.cli(fit + "--force --out real"), 2, "own input");
        SHOAL_ENDS(here.cli("fit tank --to real --free world.planar=0:1 --out c"), 2, "only a number");
        SHOAL_ENDS(here.cli("fit tank --to real --free world.wall_peak=3:1 --out c"), 2,
                   "smaller number first");
        QVERIFY(!here.has("c"));
    }
};

SHOAL_TEST(CliFitTest)
#include "fit_test.moc"
