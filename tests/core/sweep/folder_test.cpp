#include <QDirIterator>

#include "core/experiments/sweep/sweep_merge.h"
#include "core/experiments/sweep/sweep_runner.h"
#include "tests/core/scenario/sample_scenario.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace shoal;
using namespace shoal::test;

class SweepFolderTest : public QObject {
    Q_OBJECT

    static SweepPlan twoRuns(bool series = false) {
        return {{.seeds = "1..2", .duration = 0.1, .series = series}, parseScenario(sampleText())};
    }

    static std::filesystem::path storedRun(const std::filesystem::path& folder, const QString& name) {
        QDirIterator files(QString::fromStdString((folder / "finished").string()), {name}, QDir::Files,
                           QDirIterator::Subdirectories);
        return files.next().toStdString();
    }

private Q_SLOTS:
    void noDamagedRunIsTrusted() {
        const ScratchFolder scratch;
        const SweepFolder folder = SweepFolder::claim(scratch.path(), twoRuns());
        runSweep(folder, {.jobs = 1});
        QVERIFY(folder.read(1));
        const std::filesystem::path file = storedRun(scratch.path(), "1.toml");
        const std::string clean = bytesOf(file);
        for (std::size_t at = 0; at<clean.size(); at += clean.size() - at> 30 ? 13 : 1) {
            std::string flipped = clean;
            flipped[at] = static_cast<char>(flipped[at] ^ (1 << at % 8));
            for (const std::string& damaged : {flipped, clean.substr(0, at)}) {
                putBytes(file, damaged);
                QVERIFY2(!folder.read(1), qPrintable(QString::number(at)));
            }
        }
        putBytes(file, bytesOf(storedRun(scratch.path(), "2.toml")));
        QCOMPARE(runSweep(folder, {.jobs = 1}).resumed, 1U);
        QCOMPARE(bytesOf(file), clean);
    }

    void missingSeriesAreMadeAgain() {
        const ScratchFolder scratch;
        const SweepFolder folder = SweepFolder::claim(scratch.path(), twoRuns(true));
        runSweep(folder, {.jobs = 1});
        const std::string oxygen = bytesOf(scratch / "series/1/oxygen.csv");
        for (const char* lost : {"series/1", "series/1/oxygen.csv"}) {
            remove_all(scratch / lost);
            QCOMPARE(runSweep(folder, {.jobs = 1}).resumed, 1U);
            QCOMPARE(bytesOf(scratch / "series/1/oxygen.csv"), oxygen);
        }
    }

    void aReleasedSweepOpensAndMerges() {
        const std::filesystem::path sample = SHOAL_SOURCE_DIR "/tests/samples/sweep-0.1";
        const ScratchFolder scratch;
        copy(sample, scratch / "old", std::filesystem::copy_options::recursive);
        remove(scratch / "old/runs.csv");
        const SweepFolder old = SweepFolder::join(scratch / "old");
        QCOMPARE(mergeSweep(old).missing.size(), 0U);
        const QList<QByteArray> released =
            QByteArray::fromStdString(bytesOf(sample / "runs.csv")).split('\n');
        const QList<QByteArray> merged =
            QByteArray::fromStdString(bytesOf(scratch / "old/runs.csv")).split('\n');
        QCOMPARE(merged.size(), released.size());
        const auto cells = [](const QByteArray& line) { return line.trimmed().split(','); };
        for (const QByteArray& column : cells(released[0])) {
            for (const int row : {1, 2}) {
                QCOMPARE(cells(merged[row]).value(cells(merged[0]).indexOf(column), "missing"),
                         cells(released[row])[cells(released[0]).indexOf(column)]);
            }
        }

        // A copy, as the window saves one, still says which model made it.
        SweepFolder::claim(scratch / "copy", old.plan(), false, old.modelVersion());
        QCOMPARE(SweepFolder::open(scratch / "copy").modelVersion(), 1);
    }

    void theCacheKeepsTheLatestAndThoseInUse() {
        const ScratchFolder cache;
        const auto named = [&](int age) { return cache / ("000000000000000" + std::to_string(age)); };
        const SweepFolder inUse = SweepFolder::claim(named(5), twoRuns());
        for (int age = 1; age <= 4; ++age) SweepFolder::claim(named(age), twoRuns());
        for (int age = 1; age <= 5; ++age) {
            last_write_time(named(age),
                            std::filesystem::file_time_type::clock::now() - std::chrono::hours(age));
        }
        pruneSweepCache(named(3), 2);
        std::string left;
        for (int age = 1; age <= 5; ++age) left += exists(named(age)) ? std::to_string(age) : "";
        QCOMPARE(left, "135");
    }
};

SHOAL_TEST(SweepFolderTest)
#include "folder_test.moc"
