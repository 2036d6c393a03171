#include <csignal>

#include "core/scenario/schema/parameters.h"
#include "tests/cli/program.h"
#include "tests/support/test.h"

using namespace shoal::test;

class CliRunTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void resultsReproduceThemselves() {
        const Workspace here;
        SHOAL_ENDS(
            here.cli("run bay.toml --duration 5 --out a --seed 3 --set species.sprat.count=40 --tracks"), 0,
            "");
        QCOMPARE(here.summary("a", "seed"), 3);
        QCOMPARE(here.summary("a", "steps"), 300);
        const CsvRows populations = here.table("a/populations.csv");
        QCOMPARE(populations.size(), 6 * 2);
        QCOMPARE(populations[0]["count"], "40");
        SHOAL_ENDS(here.cli("run a/scenario.toml --duration 5 --out b --tracks --threads 2 --simd scalar"), 0,
                   "");
        QCOMPARE(here.summary("b", "state_hash"), here.summary("a", "state_hash"));
        for (const QString& name : QDir(here.path("a")).entryList({"*.csv", "*.toml"})) {
            QCOMPARE(here.read("b/" + name), here.read("a/" + name));
        }
    }

    void aRunThatFailsKeepsItsSamples() {
        const Workspace here;
        // A live edit makes the scheduled one fail when it is due.
        QFile file(here.path("grow.toml"));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(R"(format = 1
            species.fish = { count = 3, swim = { max_speed = 9 } }
            schedule = [{ at = 3, action = "set", key = "species.fish.swim.min_speed", value = 8 }])");
        file.close();
        SHOAL_ENDS(here.cli("run grow.toml --duration 1 --out a --save a.shoal"), 0, "");
        SHOAL_ENDS(here.cli("run a.shoal --duration 5 --out b --set species.fish.swim.max_speed=2"), 2,
                   "max_speed");
        QCOMPARE(here.table("b/populations.csv").size(), 1);
        QCOMPARE(here.summary("b", "interrupted"), true);
    }

    void samplesAndTracksAsAsked() {
        const Workspace here;
        SHOAL_ENDS(here.cli("run bay.toml --duration 0.5 --sample 0 --track-id 1 --out one"), 0, "");
        QCOMPARE(here.table("one/tracks.csv").size(), 31);
        QCOMPARE(here.table("one/tracks.csv")[0]["y"], "-10");
        SHOAL_ENDS(here.cli("run bay.toml --duration 1 --track-species Porpoise --out pod"), 0, "");
        QCOMPARE(here.table("pod/tracks.csv").size(), 2 * 3);
        SHOAL_ENDS(here.cli("run bay.toml --duration 1 --sample 0.5 --csv semicolon --out sheet"), 0, "");
        QVERIFY(here.read("sheet/populations.csv").contains("\r\n0,5;porpoise;3\r\n"));
        QVERIFY(!here.has("sheet/tracks.csv"));
    }

    void savedRunContinuesInANewProcess() {
        const Workspace here;
        SHOAL_ENDS(here.cli("run bay.toml --duration 20 --out whole"), 0, "");
        SHOAL_ENDS(here.cli("run bay.toml --duration 10 --out first --save first/half.shoal"), 0, "");
        SHOAL_ENDS(here.cli("run first/half.shoal --duration 10 --out second"), 0, "");
        QCOMPARE(here.summary("second", "state_hash"), here.summary("whole", "state_hash"));
        for (const QString& name : QDir(here.path("whole")).entryList({"*.csv"})) {
            CsvRows halves = here.table("first/" + name);
            const CsvRows whole = here.table("whole/" + name);
            // The first half cannot know the surface time of one that is still up when it ends.
            for (qsizetype row = 0; row < halves.size(); ++row) {
                if (halves[row].value("surface_s", "absent").isEmpty())
                    halves[row]["surface_s"] = whole.value(row)["surface_s"];
            }
            QCOMPARE(halves + here.table("second/" + name), whole);
        }
        SHOAL_ENDS(here.cli("run first/half.shoal --duration 10 --out edited --set world.acceleration=0.5"),
                   0, "");
        SHOAL_ENDS(here.cli("run edited/scenario.toml --duration 20 --out replayed"), 0, "");
        QCOMPARE(here.summary("replayed", "state_hash"), here.summary("edited", "state_hash"));
        QVERIFY(here.summary("edited", "state_hash") != here.summary("whole", "state_hash"));
        QCOMPARE(here.cli("check first/half.shoal").out, here.cli("check bay.toml").out);
        SHOAL_ENDS(here.cli("run first/half.shoal --duration 1 --out x --seed 2"), 2,
                   "cannot change during a run");
    }

    void badInputWritesNothing() {
        const Workspace here;
        SHOAL_ENDS(here.cli("run bay.toml --out x"), 2, "--duration is required");
        SHOAL_ENDS(here.cli("run bay.toml --out x --duraton 5"), 2, "did you mean \"--duration\"?");
        SHOAL_ENDS(here.cli("run bay.toml --duration 1 --out --force"), 2, "--out: its value is missing");
        SHOAL_ENDS(here.cli("run bay.toml --out x --duration -5"), 2, "out of range");
        SHOAL_ENDS(here.cli("run bay.toml --out x --duration 1,5"), 2, "decimal point");
        SHOAL_ENDS(here.cli("run gone.toml --out x --duration 1"), 2, "gone.toml: cannot open");
        SHOAL_ENDS(here.cli("run bay.toml --out x --duration 1 --set sprat.count=1"), 2,
                   "species.sprat.count");
        SHOAL_ENDS(here.cli("run bay.toml --out x --duration 1 --track-species orca"), 2,
                   "no species \"orca\"");
        SHOAL_ENDS(here.cli("run bay.toml --out x --duration 4e7"), 2, "use at most 33333333 s");
        SHOAL_ENDS(
            here.cli("run bay.toml --out x --duration 1 --set world.size.y=20 --set World.Size=[40,12,30]"),
            2, "world.size.y: world.size is set after this");
        QVERIFY(!here.has("x"));
    }

    void warnsOfWhatHasNoEffect() {
        const Workspace here;
        const QString run = "run bay.toml --duration 0.1 --force --out a ";
        SHOAL_ENDS(here.cli(run + "--track-id 999"), 0, "no creature with --track-id 999");
        SHOAL_ENDS(here.cli(run + "--track-id 1 --track-species sprat"), 0, "tracks.csv has no rows");
        SHOAL_ENDS(here.cli(run + "--set seed=1 --seed 2"), 0, "seed: set twice; 2 replaces 1");
        SHOAL_ENDS(here.cli(run + "--set kelp.count=5 --set kelp.enabled=false"), 0,
                   "kelp.count: has no effect while kelp.enabled is false");
        QVERIFY(!here.cli(run + "--track-id 1 --set world.size=[40,12,30] --set world.size.y=13")
                     .err.contains("warning"));
    }

    void saveKeepsAnUnrelatedRun() {
        const Workspace here;
        const QString save = " --duration 1 --force --out a --save a.shoal";
        SHOAL_ENDS(here.cli("run bay.toml" + save), 0, "");
        const QByteArray first = here.read("a.shoal");
        SHOAL_ENDS(here.cli("run bay.toml --seed 2" + save), 0, "is kept as a.shoal.bak");
        QCOMPARE(here.read("a.shoal.bak"), first);
        QVERIFY(here.read("a.shoal") != first);
        SHOAL_ENDS(here.cli("run a.shoal" + save), 0, "");
        QVERIFY(!here.has("a.shoal.bak2"));
    }

    void losesNothingWithoutSaying() {
        const Workspace here;
        SHOAL_ENDS(here.cli("run bay.toml --duration 1 --out a"), 0, "");
        SHOAL_ENDS(here.cli("run bay.toml --duration 2 --out a"), 2, "--force");
        QCOMPARE(here.summary("a", "steps"), 60);
        SHOAL_ENDS(here.cli("run a/scenario.toml --duration 2 --out a --force"), 0, "");
        QCOMPARE(here.summary("a", "steps"), 120);
        QFile::copy(here.path("bay.toml"), here.path("scenario.toml"));
        SHOAL_ENDS(here.cli("run scenario.toml --duration 1 --out . --force"), 2, "would be replaced");
        SHOAL_ENDS(here.cli("run bay.toml --duration 1 --out bay.toml/x"), 1, "bay.toml/x");
        SHOAL_ENDS(here.cli("run bay.toml --duration 3e7 --out b --save nowhere/b.shoal"), 1,
                   "nowhere/b.shoal");
        SHOAL_ENDS(here.shell("ulimit -f 40; \"$0\" run bay.toml --duration 30 --tracks --out c"), 1,
                   "tracks.csv");
        QVERIFY(!here.has("c/run.json"));
        SHOAL_ENDS(here.shell("ulimit -f 1; \"$0\" check bay.toml > short.toml"), 1, "standard output");
    }

    void ctrlCLeavesValidFiles() {
        const Workspace here;
        QProcess process;
        here.start(process,
                   QString("run bay.toml --duration 3e7 --sample 0 --out a --save a.shoal").split(' '));
        QTRY_VERIFY_WITH_TIMEOUT(here.read("a/oxygen.csv").size() > 1000, 60'000);
        SHOAL_ENDS(here.cli("run bay.toml --duration 1 --out a --force"), 2, "another Shoal is writing");
        QVERIFY(Workspace::send(SIGINT, process));
        const Outcome outcome = Workspace::finish(process);
        SHOAL_ENDS(outcome, 1, "Interrupted");
        SHOAL_ENDS(outcome, 1, "the results will take about");
        QCOMPARE(here.summary("a", "interrupted"), true);
        const QString reached = QString::number(here.summary("a", "end_s").toDouble(), 'g', 17);
        SHOAL_ENDS(here.cli("run bay.toml --sample 0 --out b --duration " + reached), 0, "");
        QCOMPARE(here.read("a/oxygen.csv"), here.read("b/oxygen.csv"));
        SHOAL_ENDS(here.cli("run a.shoal --duration 0 --out c"), 0, "");
        QCOMPARE(here.summary("c", "state_hash"), here.summary("b", "state_hash"));
    }

    void checkPrintsTheScenarioAndWarnsApart() {
        const Outcome checked = Workspace().cli("check bay.toml --set world.size.y=200");
        SHOAL_ENDS(checked, 0, "warning: bay.toml:39: species.porpoise.oxygen.urgent");
        QVERIFY(checked.out.startsWith("format = 1\n") && checked.out.contains("size = [40, 200, 30]\n"));
    }

    void checkNamesAnUnknownColoring() {
        const Workspace here;
        SHOAL_ENDS(here.shell("{ cat bay.toml; printf '[view]\\ncoloring = \"oxigen\"\\n'; } > view.toml; "
                              "\"$0\" check view.toml"),
                   0, "view.coloring: this scenario has no coloring \"oxigen\"; did you mean \"oxygen\"");
    }

    void paramsListsEveryKey() {
        const QString listed = '\n' + Workspace().cli("params").out.replace('\n', " \n");
        const shoal::Scenario example{.species = {{.name = "NAME"}}};
        for (const shoal::ParameterRef& ref : allParameters(example)) {
            QVERIFY(listed.contains('\n' + QString::fromStdString(keyOf(example, ref)) + ' '));
        }
    }

    void referencePageIsCurrent() {
        QFile page(SHOAL_SOURCE_DIR "/docs/parameters.md");
        QVERIFY(page.open(QIODevice::ReadOnly));
        QVERIFY2(Workspace().cli("params --markdown").out == QString(page.readAll()),
                 "run: build/bin/shoal-cli params --markdown > docs/parameters.md");
    }
};

SHOAL_TEST(CliRunTest)
#include "run_test.moc"
