#include "tests/cli/program.h"
#include "tests/support/test.h"

using namespace shoal::test;

class CliMeasureTest : public QObject {
    Q_OBJECT

    static double measured(const Workspace& here, const QString& folder, const QString& name) {
        for (const auto& row : here.table(folder + "/summary.csv")) {
            if (row["measure"] == name) return row["value"].toDouble();
        }
        return NAN;
    }

private Q_SLOTS:
    void aRunMeasuresAsItMeasuredItself() {
        const Workspace here;
        SHOAL_ENDS(here.cli("run couzin --duration 5 --sample 0 --tracks --out run"), 0, "");
        SHOAL_ENDS(here.cli("measure run --out a"), 0, "0.0% are missing");
        const CsvRows schools = here.table("run/schools.csv");
        const CsvRows group = here.table("a/group.csv");
        QCOMPARE(group.size(), schools.size());
        for (const int frame : {10, 40}) {
            QCOMPARE(group[frame]["count"], schools[frame]["size"]);
            SHOAL_NEAR(group[frame]["nearest_neighbor"].toDouble(),
                       schools[frame]["nearest_neighbor_m"].toDouble(), 1e-4);
            // A central difference is half a step ahead of the heading.
            for (const char* name : {"polarization", "milling"})
                SHOAL_NEAR(group[frame][name].toDouble(), schools[frame][name].toDouble(), 0.02);
        }
        QCOMPARE(here.read("a/tracks.csv").split('\r')[0], here.read("run/tracks.csv").split('\r')[0]);
        const auto seen = here.table("a/tracks.csv").at(1000);
        // Couzin's animals swim at 3 m/s.
        SHOAL_NEAR(seen["heading_z"].toDouble(), seen["vz"].toDouble() / 3, 0.01);

        SHOAL_ENDS(here.cli("measure a --csv semicolon --out b"), 0, "");
        SHOAL_ENDS(here.cli("measure b/tracks.csv --out c"), 0, "");
        for (const char* name : {"speed", "nearest_neighbor", "polarization", "milling"})
            SHOAL_NEAR(measured(here, "c", name) / measured(here, "a", name), 1, 1e-4);

        double share = 0;
        for (const auto& bin : here.table("a/distributions.csv")) {
            if (bin["measure"] == "nearest_neighbor")
                share += bin["density"].toDouble() * (bin["to"].toDouble() - bin["from"].toDouble());
        }
        SHOAL_NEAR(share, 1, 1e-5);

        SHOAL_ENDS(here.cli("measure run --out a"), 2, "--force");
        SHOAL_ENDS(here.cli("measure run --out run --force"), 2, "would be replaced");
        SHOAL_ENDS(here.cli("measure bay.toml --out a --force"), 2, "--columns");
        QVERIFY(here.has("a/summary.csv"));
    }

    void whatARunsSamplesCannotResolveIsLeftEmpty() {
        const Workspace here;
        SHOAL_ENDS(here.cli("run tank --duration 30 --tracks --out tank"), 0, "");
        SHOAL_ENDS(here.cli("measure tank --out a"), 0, "--sample 0");
        QVERIFY(here.read("a/summary.csv").contains("\nspeed,\r"));
        QVERIFY(here.read("a/summary.csv").contains("\nkick_interval,\r"));
        QVERIFY(measured(here, "a", "nearest_neighbor") > 0);

        here.shell(
            "echo 'format = 1\nspecies.fish.count = 10\nschedule = [{ at = 3, action = \"remove\", "
            "species = \"fish\", count = 5 }]' > cull.toml");
        SHOAL_ENDS(here.cli("run cull.toml --duration 6 --tracks --out cull"), 0, "");
        SHOAL_ENDS(here.cli("measure cull --out b"), 0, " 0.0% are missing");
    }

    void positionsFarApartInTimeMakeSmallTables() {
        const Workspace here;
        here.shell("printf 'frame,x,y\\n0,0,0\\n1,1,1\\n40000000,2,2\\n' > far.csv");
        SHOAL_ENDS(here.cli("measure far.csv --rate 25 --scale 1 --out a"), 0, "");
        QCOMPARE(here.table("a/group.csv").size(), 4);
    }

    void aLoggerFillsTheTableOfDives() {
        const Workspace here;
        here.shell("printf 'time,depth\\n0,1\\n5,9\\n10,12\\n15,0\\n22,7\\n25,1\\n' > seal.csv");
        SHOAL_ENDS(
            here.cli("measure seal.csv --dive-threshold 4 --surface-offset 1 --species seal --out seal"), 0,
            "");
        SHOAL_ENDS(here.cli("run bay.toml --duration 0.1 --out run"), 0, "");
        const QByteArrayList lines = here.read("seal/dives.csv").split('\r');
        QCOMPARE(lines[0], here.read("run/dives.csv").split('\r')[0]);
        QCOMPARE(lines[1], "\n5,15,1,seal,11,,,,7,,");
        QCOMPARE(lines[2], "\n22,25,1,seal,6,,,,,,");
        QCOMPARE(measured(here, "seal", "dives"), 2);
    }
};

SHOAL_TEST(CliMeasureTest)
#include "measure_test.moc"
