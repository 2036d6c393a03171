#include <fmt/format.h>

#include <QCryptographicHash>
#include <QFile>
#include <QTemporaryDir>

#include "core/history/export_results.h"
#include "core/history/run.h"
#include "core/history/saved_run.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/test.h"

using namespace shoal;

/// Guards determinism only. These values may change with kModelVersion, and with nothing else.
class PinnedRunsTest : public QObject {
    Q_OBJECT

    /// Covers the released columns alone, so that a table can grow.
    static QString digestOfRecords(const std::filesystem::path& folder) {
        const std::map<std::string, int> releasedColumns{{"populations", 3}, {"resources", 3}, {"oxygen", 6},
                                                         {"schools", 7},     {"tracks", 14},   {"hunts", 13},
                                                         {"dives", 8},       {"events", 5}};
        QCryptographicHash digest(QCryptographicHash::Sha256);
        for (const auto& [table, columns] : releasedColumns) {
            QFile file(folder / (table + ".csv"));
            if (!file.open(QIODevice::ReadOnly)) return file.errorString();
            while (!file.atEnd())
                digest.addData(file.readLine().trimmed().split(',').first(columns).join(','));
        }
        return QString::fromLatin1(digest.result().toHex().first(16));
    }

    static void runTo(Run& run, Tick end) {
        while (run.tick() < end) run.step();
    }

private Q_SLOTS:
    void aRunWithAnEditAndASaveKeepsItsBits_data() {
        QTest::addColumn<int>("steps");
        QTest::addColumn<QString>("expected");
        QTest::newRow("reef") << 4500 << "65d50a30d979031e 39e82a3d2f11d56c";
        QTest::newRow("bait-ball") << 6 << "0b34a1c1625e0e1a 8f1ce32895b21197";
        QTest::newRow("couzin") << 300 << "6ec8a3e61b6e57b4 ea8a272855334ee1";
        QTest::newRow("leaders") << 300 << "d20d47d3efdfa7c6 e676f161aa90c510";
        QTest::newRow("drafting") << 300 << "9ff5dc391f367380 d3ad8c92fa0b5a81";
        QTest::newRow("evolution") << 900 << "684437218d5782ad a88769b3fe2cfeac";
        QTest::newRow("narwhals") << 900 << "3a73b84a87031f97 d0175c465dfe5308";
        QTest::newRow("arena") << 900 << "280d1b39d963a363 ad16b920a09ea05a";
        QTest::newRow("learned-fish") << 900 << "079ff365dc7d9bd3 6dc3d15f050b19c4";
        QTest::newRow("learned-dolphin") << 900 << "fa77195104153c8f 2a6235b6b5d01fca";
        QTest::newRow("tank") << 900 << "9274da2b94a89a71 e8a451b79e9edb23";
        QTest::newRow("lagoon") << 1500 << "5e7084db7bda9805 654e46241c9dfa42";
        QTest::newRow("sardine-run") << 300 << "cdb44f3b005c4ec9 35f27d7a017bd24b";
        QTest::newRow("bay") << 1500 << "aadc9095e4209861 68f20a259ce9a84f";
        QTest::newRow("surface-time") << 1500 << "254d34f55611d7b6 f30baddc38effa21";
        // These run past their events at 300 s.
        QTest::newRow("marine-reserve") << 6200 << "90e21b01455eb871 2400dc5fe1a4bbac";
        QTest::newRow("kelp-loss") << 18600 << "83572a063dd9e768 4e7c2e1c9a0c901b";
        QTest::newRow("overfishing") << 18600 << "411cef1acbe28eb1 a49cbfeabad1d5c5";
        QTest::newRow("predators-removed") << 18600 << "4a88f462ed5296d8 537199982b53fc7e";
    }
    void aRunWithAnEditAndASaveKeepsItsBits() {
        QFETCH(int, steps);
        QFETCH(QString, expected);
        const QTemporaryDir temporary;
        const std::filesystem::path folder = temporary.path().toStdString();
        const Scenario scenario = loadScenario(QTest::currentDataTag()).scenario;

        Run first(scenario, {.simulation = {.sampling = {.seconds = 2, .tracks = true}, .threads = 1}});
        runTo(first, steps / 3);
        first.apply({.action = Action::Set,
                     .key = fmt::format("species.{}.brain.wander", scenario.species.front().name),
                     .value = "0.45"});
        runTo(first, 2 * steps / 3);
        saveRun(first.capture(), folder / "run.shoal");

        Run resumed(loadRun(folder / "run.shoal"), {.simulation = {.threads = 1}});
        runTo(resumed, steps);
        exportResults(resumed.capture(), folder / "results");
        QCOMPARE(QString::fromStdString(resumed.simulation().stateHash()) + ' ' +
                     digestOfRecords(folder / "results"),
                 expected);
    }
};

SHOAL_TEST(PinnedRunsTest)
#include "pinned_runs_test.moc"
