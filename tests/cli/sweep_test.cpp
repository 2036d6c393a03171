#include <QDirIterator>
#include <csignal>

#include "tests/cli/program.h"
#include "tests/support/test.h"

using namespace shoal::test;

class CliSweepTest : public QObject {
    Q_OBJECT

    const QString sweep_ =
        "sweep bay.toml --duration 15 --seeds 1..3 --set species.sprat.count=40 "
        "--vary species.porpoise.oxygen.drain=0.01,0.2 --vary species.sprat.swim.max_speed=1:2:1 ";

    /// Each finished run's file, with when it was written.
    static QMap<QString, QDateTime> finishedIn(const QString& folder) {
        QMap<QString, QDateTime> files;
        for (QDirIterator file(folder + "/finished", {"*.toml"}, QDir::Files, QDirIterator::Subdirectories);
             file.hasNext();) {
            const QString path = file.next();
            files[path] = file.fileInfo().lastModified();
        }
        return files;
    }

    static QByteArray tablesIn(const Workspace& here, const QString& folder) {
        return here.read(folder + "/runs.csv") + here.read(folder + "/summary.csv");
    }

private Q_SLOTS:
    void eachRowIsARunOfItsOwn() {
        const Workspace here;
        SHOAL_ENDS(here.cli(sweep_ + "--burn-in 5 --series --out s"), 0, "12 of 12 runs");
        QVERIFY(
            here.read("s/runs.csv")
                .startsWith("run,seed,species.porpoise.oxygen.drain,species.sprat.swim.max_speed,state_hash,"
                            "combination,end_s,status,note,final_sprat,final_porpoise,"));
        for (const QMap<QString, QString>& row : here.table("s/runs.csv")) {
            SHOAL_ENDS(
                here.cli(
                    QString(
                        "run bay.toml --duration 15 --force --out r --set species.sprat.count=40 --seed %1 "
                        "--set species.porpoise.oxygen.drain=%2 --set species.sprat.swim.max_speed=%3")
                        .arg(row["seed"], row["species.porpoise.oxygen.drain"],
                             row["species.sprat.swim.max_speed"])),
                0, "");
            QCOMPARE(here.summary("r", "state_hash"), row["state_hash"]);
            QCOMPARE(here.read("s/series/" + row["run"] + "/oxygen.csv"), here.read("r/oxygen.csv"));
            double sum = 0;
            for (const auto& sample : here.table("r/populations.csv")) {
                if (sample["species"] == "sprat" && sample["time_s"].toDouble() >= 5)
                    sum += sample["count"].toDouble();
            }
            QCOMPARE(row["mean_sprat"].toDouble(), sum / 11);
            QCOMPARE(row["hunts_caught"].toInt(), here.read("r/hunts.csv").count(",caught,"));
            QCOMPARE(row["deaths_drowning"].toInt(), here.read("r/events.csv").count(",drowning"));
        }
    }

    void jobsShardsAndSweepFilesGiveTheSameBytes() {
        const Workspace here;
        SHOAL_ENDS(here.cli(sweep_ + "--jobs 1 --out one --save saved.toml"), 0, "");
        SHOAL_ENDS(here.cli("sweep saved.toml --jobs 5 --out five"), 0, "");
        QCOMPARE(tablesIn(here, "five"), tablesIn(here, "one"));

        std::array<QProcess, 2> shards;
        here.start(shards[0], (sweep_ + "--out shared --shard 1/3").split(' '));
        here.start(shards[1], (sweep_ + "--out shared --shard 3/3").split(' '));
        for (QProcess& shard : shards) SHOAL_ENDS(Workspace::finish(shard), 0, "4 of 4 runs");
        SHOAL_ENDS(here.cli("merge shared"), 1, "Missing runs: 2, 5, 8, 11.");
        QFile::remove(here.path("bay.toml"));
        SHOAL_ENDS(here.cli("sweep shared/sweep.toml --out shared --shard 2/3"), 0, "");
        SHOAL_ENDS(here.cli("merge shared"), 0, "12 of 12 runs");
        QCOMPARE(tablesIn(here, "shared"), tablesIn(here, "one"));
    }

    void resumesAfterAKillAndCtrlC() {
        const Workspace here;
        const QString sweep = "sweep bay.toml --duration 30 --seeds 1..60 --jobs 1 --out ";
        QMap<QString, QDateTime> finished;
        for (const int signal : {SIGKILL, SIGINT}) {
            QProcess process;
            here.start(process, (sweep + "cut").split(' '));
            QVERIFY(QTest::qWaitFor([&] { return finishedIn(here.path("cut")).size() > finished.size(); },
                                    60'000));
            QVERIFY(Workspace::send(signal, process));
            SHOAL_ENDS(Workspace::finish(process), signal == SIGKILL ? -1 : 1, "");
            finished = finishedIn(here.path("cut"));
        }
        QCOMPARE(here.table("cut/runs.csv").size(), finished.size());
        QVERIFY(QFile::resize(finished.firstKey(), 200));
        finished.remove(finished.firstKey());
        SHOAL_ENDS(here.cli(sweep + "cut"), 0, QString("Resuming: %1 of 60").arg(finished.size()));
        for (const QString& file : finished.keys()) QCOMPARE(QFileInfo(file).lastModified(), finished[file]);
        SHOAL_ENDS(here.cli(sweep + "whole"), 0, "");
        QCOMPARE(tablesIn(here, "cut"), tablesIn(here, "whole"));
    }

    void resumesAfterAFailedWrite() {
        const Workspace here;
        SHOAL_ENDS(here.cli(sweep_ + "--out s --shard 1/2"), 0, "");
        SHOAL_ENDS(here.shell("ulimit -f 1; \"$0\" " + sweep_ + "--out s"), 1, "File too large");
        SHOAL_ENDS(here.cli(sweep_ + "--out s"), 0, "Resuming: 6 of 12");
        SHOAL_ENDS(here.cli(sweep_ + "--out whole"), 0, "");
        QCOMPARE(tablesIn(here, "s"), tablesIn(here, "whole"));
    }

    void refusesAnotherSweepsFolder() {
        const Workspace here;
        SHOAL_ENDS(here.cli(sweep_ + "--out s"), 0, "");
        const QByteArray tables = tablesIn(here, "s");
        for (const char* change :
             {"--burn-in 1", "--set world.gravity=9", "--stop-when extinct", "--vary kelp.count=1,2"}) {
            SHOAL_ENDS(here.cli(sweep_ + "--out s " + change), 2, "a different sweep");
        }
        QCOMPARE(tablesIn(here, "s"), tables);
        SHOAL_ENDS(here.cli("sweep bay.toml --duration 1 --seeds 4 --out s --force"), 0, "1 of 1 runs");
        SHOAL_ENDS(here.shell("sed -i 's/count = 60/count = 61/' s/scenario.toml; \"$0\" merge s"), 2,
                   "was changed");
    }

    void runsAndSweepsReplaceEachOtherWhole() {
        const Workspace here;
        const QString sweep = "sweep bay.toml --duration 1 --out s --force";
        SHOAL_ENDS(here.cli(sweep + " --series --slurm"), 0, "");
        SHOAL_ENDS(here.cli(sweep + " --series"), 0, "");
        SHOAL_ENDS(here.cli("run bay.toml --duration 1 --out s"), 2, "results of a sweep");
        SHOAL_ENDS(here.cli("run s/scenario.toml --duration 1 --out s --force"), 0, "is kept as");
        QVERIFY(QFile::remove(here.path("s/scenario.toml.bak")));
        SHOAL_ENDS(here.cli("run bay.toml --duration 1 --out r"), 0, "");
        QCOMPARE(QDir(here.path("s")).entryList(), QDir(here.path("r")).entryList());

        SHOAL_ENDS(here.shell("mkdir s/series; echo mine > s/series/1"), 0, "");
        SHOAL_ENDS(here.cli(sweep), 0, "");
        SHOAL_ENDS(
            here.shell("echo '# mine' >> s/sweep.toml; \"$0\" sweep s/sweep.toml --seeds 2 --out s --force"),
            0, "is kept as s/sweep.toml.bak");
        QCOMPARE(QDir(here.path("s")).entryList().join(' '),
                 ". .. finished runs.csv scenario.toml scenario.toml.bak series summary.csv sweep.toml "
                 "sweep.toml.bak");
        QCOMPARE(here.read("s/series/1"), "mine\n");
    }

    void dropsNoInputInSilence() {
        const Workspace here;
        const auto planned = [&](const QString& options) {
            return here.cli("sweep bay.toml --duration 2 --save s.toml " + options);
        };
        const QString sizes = " --vary world.size=[40,12,30],[50,12,30] ";
        for (const QString& options :
             {"--vary world.size.y=20,30" + sizes, sizes + "--vary world.size.y=20,30",
              "--set world.size.y=20" + sizes}) {
            SHOAL_ENDS(planned(options.trimmed()), 2, "world.size.y: world.size is varied too");
        }
        QCOMPARE(planned("--set world.size=[50,12,30] --vary world.size.y=12,13").err, "");
        SHOAL_ENDS(planned("--set kelp.enabled=false --vary kelp.count=1,2"), 0, "kelp.count: has no effect");
        QVERIFY(here.read("s.toml.bak").contains("world.size.y"));
        QVERIFY(!planned("--vary kelp.enabled=false,true --vary kelp.count=1,2").err.contains("warning"));
        SHOAL_ENDS(planned("--hypercube-seed 2"), 0, "has no effect without a Latin hypercube");
        SHOAL_ENDS(planned("--sample 3 --burn-in 1"), 0, "no sample falls after the burn-in");
        SHOAL_ENDS(planned("--shard 1/2"), 0, "does not keep --shard");
        SHOAL_ENDS(here.shell("printf '[[schedule]]\\nat = 0\\naction = \"set\"\\nkey = "
                              "\"world.gravity\"\\nvalue = 9' >> bay.toml"),
                   0, "");
        SHOAL_ENDS(planned("--vary world.gravity=1,2"), 0, "replaces this at time 0");
        SHOAL_ENDS(here.cli("sweep bay.toml --duration 3e7 --out x --vary world.steps_per_second=60,120"), 2,
                   "limit of 2000000000 steps");
    }

    void checksEverythingBeforeRunning() {
        const Workspace here;
        SHOAL_ENDS(here.cli(sweep_ + "--out s --vary species.sprat.swim.min_speed=0.5,1.5"), 2,
                   "species.sprat.swim.min_speed=1.5)");
        SHOAL_ENDS(here.cli(sweep_ + "--out s --shard 0/2"), 2, "use 1 to 2");
        SHOAL_ENDS(here.cli(sweep_ + "--out s --vary kelp.count=1:100000:1"), 2, "limit of 1000000");
        QVERIFY(here.cli(sweep_ + "--out s --dry-run").out.startsWith("12 runs: 4 combinations x 3 seeds"));
        QVERIFY(!here.has("s"));
    }

    void stopsEarlyAndCensors() {
        const Workspace here;
        // At the higher drain, the half tank that it is placed with lasts 0.5 s.
        SHOAL_ENDS(here.cli("sweep bay.toml --duration 5 --seeds 1..2 --out s --set species.porpoise.count=0 "
                            "--vary species.porpoise.oxygen.drain=0.01,1 --stop-when porpoise=0"),
                   0, "deep divers drown");
        const CsvRows runs = here.table("s/runs.csv");
        QCOMPARE(runs[0]["status"] + runs[0]["extinct_s_porpoise"], "done");
        QCOMPARE(runs[2]["status"], "stopped");
        SHOAL_NEAR(runs[2]["extinct_s_porpoise"].toDouble(), 0.5, 0.02);
        QCOMPARE(runs[2]["end_s"], runs[2]["extinct_s_porpoise"]);
        QVERIFY(here.read("s/summary.csv").contains("\n1,0.01,extinct_s_porpoise,2,,,,2,0,0\r"));
        QVERIFY(here.read("s/summary.csv").contains(",0,2,0\r"));
    }

    void oneFailedRunDoesNotStopTheRest() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        QSKIP("a sanitizer cannot start under a memory limit");
#endif
        const Workspace here;
        const QString sweep =
            "sweep bay.toml --duration 1 --jobs 1 --out s --vary species.sprat.count=4900000,10,20";
        SHOAL_ENDS(here.shell("ulimit -v 400000; \"$0\" " + sweep), 1, "Failed runs: 1.");
        const CsvRows runs = here.table("s/runs.csv");
        QCOMPARE(runs.size(), 3);
        QCOMPARE(runs[0]["note"], "out of memory");
        QCOMPARE(runs[2]["status"], "done");
        SHOAL_ENDS(here.shell("ulimit -v 400000; \"$0\" sweep bay.toml --duration 600 --seeds 1..400 --jobs "
                              "400 --out many"),
                   1, "lower --jobs");
    }
};

SHOAL_TEST(CliSweepTest)
#include "sweep_test.moc"
