#include <QProcess>
#include <QRegularExpression>

#include "core/scenario/scenario_file.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

class ContinuedRunTest : public QObject {
    Q_OBJECT

    static int runIn(const shoal::test::ScratchFolder& folder, const QStringList& arguments) {
        QProcess process;
        process.setWorkingDirectory(QString::fromStdU16String(folder.path().u16string()));
        process.start(QCoreApplication::applicationDirPath() + "/shoal-cli",
                      QStringList{"run", "--threads", "1"} + arguments);
        return process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit
                   ? process.exitCode()
                   : -1;
    }

    static QString hashIn(const std::filesystem::path& results) {
        const QString json = QString::fromStdString(shoal::test::bytesOf(results / "run.json"));
        return QRegularExpression("\"state_hash\": \"(\\w{16})").match(json).captured(1);
    }

private Q_SLOTS:
    void twoHalvesAddUpToTheWhole_data() {
        QTest::addColumn<QString>("name");
        for (const shoal::BuiltInScenario& builtIn : shoal::builtInScenarios()) {
            const std::string name(builtIn.name);
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
        }
    }

    void twoHalvesAddUpToTheWhole() {
        using shoal::test::bytesOf;
        QFETCH(QString, name);
        // Huge schools are cut down, to keep the suite quick, unless SHOAL_FULL_SIZE is set.
        QStringList scenario{name};
        for (const shoal::Species& species : shoal::loadScenario(name.toStdString()).scenario.species) {
            if (species.count <= 1000 || qEnvironmentVariableIsSet("SHOAL_FULL_SIZE")) continue;
            scenario << "--set" << QString::fromStdString("species." + species.name + ".count=1000");
        }
        const shoal::test::ScratchFolder folder;
        QCOMPARE(runIn(folder, scenario + QStringList{"--duration", "60", "--out", "whole"}), 0);
        QCOMPARE(runIn(folder,
                       scenario + QStringList{"--duration", "30", "--out", "first", "--save", "half.shoal"}),
                 0);
        QCOMPARE(runIn(folder, {"half.shoal", "--duration", "30", "--out", "second"}), 0);

        QVERIFY(!hashIn(folder / "whole").isEmpty());
        QCOMPARE(hashIn(folder / "second"), hashIn(folder / "whole"));
        for (const char* table :
             {"populations.csv", "resources.csv", "oxygen.csv", "schools.csv", "hunts.csv", "events.csv"}) {
            const std::string second = bytesOf(folder / "second" / table);
            QVERIFY(!second.empty());
            QVERIFY2(bytesOf(folder / "first" / table) + second.substr(second.find('\n') + 1) ==
                         bytesOf(folder / "whole" / table),
                     table);
        }
        // The first half cannot know the surface time of one that is still up when it ends.
        const auto divesIn = [&](const char* half) {
            QStringList lines = QString::fromStdString(bytesOf(folder / half / "dives.csv"))
                                    .split("\r\n", Qt::SkipEmptyParts);
            return lines.mid(1);
        };
        const QStringList halves = divesIn("first") + divesIn("second");
        const QStringList whole = divesIn("whole");
        QCOMPARE(halves.size(), whole.size());
        for (qsizetype row = 0; row < whole.size(); ++row) {
            constexpr qsizetype kSurfaceTime = 8;
            QStringList expected = whole[row].split(',');
            if (halves[row].split(',').at(kSurfaceTime).isEmpty()) expected[kSurfaceTime].clear();
            QCOMPARE(halves[row], expected.join(','));
        }
    }
};

SHOAL_TEST(ContinuedRunTest)
#include "continued_run_test.moc"
