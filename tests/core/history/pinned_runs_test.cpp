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
        QTest::newRow("reef") << 4500 << "0865c0122fc58c70 9a13cd4394216980";
        QTest::newRow("bait-ball") << 6 << "0b34a1c1625e0e1a 8ec65e2fa1cc7c8b";
        QTest::newRow("couzin") << 300 << "6ec8a3e61b6e57b4 7b7f6e496d0e68dc";
        QTest::newRow("leaders") << 300 << "d20d47d3efdfa7c6 fd4f00fbb0984cf5";
        QTest::newRow("drafting") << 300 << "9ff5dc391f367380 a10d4509fc54b9df";
        QTest::newRow("evolution") << 900 << "e4c8ecc60a35f54a 3703230afb3eca85";
        QTest::newRow("narwhals") << 900 << "3a73b84a87031f97 b2e97a228621354f";
        QTest::newRow("arena") << 900 << "ba2935e60574d3a8 89dcb74b31eb7fc7";
        QTest::newRow("learned-fish") << 900 << "36b9ec9ccf895609 0065685ad91cf677";
        QTest::newRow("learned-dolphin") << 900 << "3974f34844e40d34 3d2fad31a4de871c";
        QTest::newRow("tank") << 900 << "b8b992123b0acf44 429e78766db05044";
        QTest::newRow("lagoon") << 1500 << "285228edf04a128d 223b83a70d800afa";
        QTest::newRow("sardine-run") << 300 << "cdb44f3b005c4ec9 35f27d7a017bd24b";
        QTest::newRow("bay") << 1500 << "aadc9095e4209861 6816fb90b249fa20";
        QTest::newRow("surface-time") << 1500 << "eceb6a4425a9b06f bf8acbb3e6da39e4";
        // These run past their events at 300 s.
        QTest::newRow("marine-reserve") << 6200 << "90e21b01455eb871 942c0a905f5210ff";
        QTest::newRow("kelp-loss") << 18600 << "1858681fe0f2a213 6de7d59e582af158";
        QTest::newRow("overfishing") << 18600 << "372f0f679e72c3a0 2b8f0a07ed54cef7";
        QTest::newRow("predators-removed") << 18600 << "0601d34b2999fadb b0b0915470af8f6c";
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
