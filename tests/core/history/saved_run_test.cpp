#include "core/history/saved_run.h"

#include <QCryptographicHash>
#include <random>
#include <thread>

#include "core/history/export_results.h"
#include "core/history/manifest.h"
#include "core/records/blob.h"
#include "core/records/packing.h"
#include "core/records/row_codec.h"
#include "tests/core/history/small_reef.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#ifdef Q_OS_UNIX
#include <sys/wait.h>
#include <unistd.h>
#endif

using namespace shoal;
using namespace shoal::test;

class SavedRunTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;
    History history_;
    std::string saved_;

    QString refusal(const std::string& bytes) const {
        putBytes(folder_ / "bad.shoal", bytes);
        return thrownMessage<InputError>([&] { loadRun(folder_ / "bad.shoal"); });
    }

    static std::string mutated(std::string bytes, std::mt19937& random) {
        const std::size_t place = random() % bytes.size();
        const unsigned kind = random() % 8;
        if (kind == 0) return bytes.substr(0, place);
        if (kind == 1) return bytes.replace(place, 8, std::min<std::size_t>(8, bytes.size() - place), '\xff');
        bytes[place] = static_cast<char>(bytes[place] ^ (1U << (random() % 8)));
        return bytes;
    }

    /// The saved file with further blocks, the last its manifest, and checksums that agree with them.
    std::string restamped(const std::string& block, const std::string& manifest) const {
        const std::string body = saved_.substr(kBlockFileHeaderBytes) + block + manifest;
        BlockFileEnd end;
        end.extend(body);
        return blockFileHeader(end, end.length - manifest.size()) + body;
    }

    /// Of a table without quoted cells.
    static QByteArray firstColumns(const QByteArray& table, int count) {
        QByteArray kept;
        for (const QByteArray& line : table.trimmed().split('\n'))
            kept += line.trimmed().split(',').first(count).join(',') + "\r\n";
        return kept;
    }

    /// The same with these columns, in this order.
    static QByteArray namedColumns(const QByteArray& table, const QByteArray& names) {
        const QByteArrayList lines = table.trimmed().split('\n');
        const QByteArrayList header = lines[0].trimmed().split(',');
        QByteArray kept;
        for (const QByteArray& line : lines) {
            const QByteArrayList cells = line.trimmed().split(',');
            QByteArrayList wanted;
            for (const QByteArray& name : names.split(',')) wanted += cells.value(header.indexOf(name));
            kept += wanted.join(',') + "\r\n";
        }
        return kept;
    }

    std::string manifestText() const {
        BlockFileReader file(folder_ / "good.shoal", {});
        return decompressBytes(file.read(file.manifest()), SIZE_MAX / 2);
    }

private Q_SLOTS:
    void initTestCase() {
        history_ = branchedRun().capture();
        saveRun(history_, folder_ / "good.shoal");
        saved_ = bytesOf(folder_ / "good.shoal");
    }

    void everythingComesBack() {
        const History loaded = loadRun(folder_ / "good.shoal");
        QVERIFY(loaded.scenario == history_.scenario);
        QVERIFY(loaded.sampling == history_.sampling);
        QVERIFY(loaded.bookmarks == history_.bookmarks);
        QCOMPARE(loaded.branch, 1);
        QCOMPARE(loaded.tick, 470);
        QVERIFY(replayWarning(loaded).empty());
        for (const std::size_t id : {0, 1}) {
            const Branch& was = history_.branches[id];
            const Branch& is = loaded.branches.at(id);
            QCOMPARE(is.name, was.name);
            QVERIFY(std::ranges::equal(is.journal.items(), was.journal.items()));
            QVERIFY(rowsAsText(loaded.scenario, is.records) == rowsAsText(loaded.scenario, was.records));
            for (const SeriesKey& key :
                 {SeriesKey{Measure::Hunts}, {Measure::Oxygen, 25}, {Measure::Milling, 0}}) {
                QVERIFY(!was.records.series(key).points().empty());
                QVERIFY(is.records.series(key).points().rows() == was.records.series(key).points().rows());
            }
        }
        QVERIFY(loaded.branches[0].records.tracks.chunks().front() ==
                loaded.branches[1].records.tracks.chunks().front());

        Run run(loaded, kOneThread);
        runSteps(run, 50);
        QCOMPARE(run.simulation().stateHash(),
                 straightHash(scenarioWithJournal(loaded.scenario, loaded.branches[1]), 573));
    }

    void modelFolderMovesWithTheFile() {
        const ScratchFolder folder;
        std::filesystem::create_directories(folder / "a/runs");
        History history = history_;
        history.scenario.directory = folder / "a/models";
        saveRun(history, folder / "a/runs/x.shoal");
        std::filesystem::rename(folder / "a", folder / "b");
        QVERIFY(loadRun(folder / "b/runs/x.shoal").scenario.directory ==
                std::filesystem::canonical(folder / "b") / "models");
    }

    void otherModelVersionKeepsRecordsAndLastState() {
        History old = history_;
        old.modelVersion = kModelVersion - 1;
        // This model does not give the saved states, as if it had changed.
        old.scenario.world.wall_peak = 3;
        saveRun(old, folder_ / "old.shoal");
        const History loaded = loadRun(folder_ / "old.shoal");
        QVERIFY(replayWarning(loaded).find("no longer exact") != std::string::npos);
        Run run(loaded, kOneThread);
        QVERIFY(!run.exact());
        const std::vector<float> last = Run(history_).simulation().snapshot().species[0].position.x;
        QVERIFY(run.simulation().snapshot().species[0].position.x == last);
        run.seek(1, 455);
        runSteps(run, 523 - 455);
        QVERIFY(run.simulation().snapshot().species[0].position.x == last);
        QVERIFY(rowsAsText(old.scenario, run.branches()[1].records) ==
                rowsAsText(old.scenario, old.branches[1].records));
    }

    void sampleOfEachFormatOpensWhole_data() {
        QTest::addColumn<int>("format");
        for (int format = 1; format <= kSavedRunFormat; ++format) QTest::addRow("%d", format) << format;
    }
    void sampleOfEachFormatOpensWhole() {
        QFETCH(int, format);
        const std::string sample = "format-" + std::to_string(format);
        const std::filesystem::path samples = SHOAL_SOURCE_DIR "/tests/samples";
        const History loaded = loadRun(samples / (sample + ".shoal"));
        QCOMPARE(loaded.modelVersion, 1);
        QCOMPARE(loaded.scenario.name, "Small reef");
        QVERIFY(loaded.bookmarks == (std::vector<Bookmark>{{"The cull", 1, 450, "orbit 1 2 3", 25}}));
        QCOMPARE(loaded.branches.size(), 2U);
        QCOMPARE(loaded.branches[1].journal.size(), 2U);

        // The sums are of the tables as the run itself exported them, before it was ever read back.
        const ScratchFolder folder;
        exportResults(loaded, folder.path());
        std::istringstream sums(bytesOf(samples / (sample + ".sha256")));
        int tables = 0;
        for (std::string sum, name; sums >> sum >> name; ++tables) {
            QByteArray table = QByteArray::fromStdString(bytesOf(folder / name));
            if (name.ends_with("tracks.csv")) {
                table = namedColumns(table,
                                     "time_s,id,species,x,y,z,vx,vy,vz,state,throttle,draft,energy,oxygen,"
                                     "heading_x,heading_y,heading_z");
                table = firstColumns(table, format == 1 ? 14 : 17);
            }
            if (name.ends_with("oxygen.csv")) table = firstColumns(table, 6);
            if (name.ends_with("hunts.csv")) table = firstColumns(table, 13);
            if (name.ends_with("dives.csv")) table = firstColumns(table, 8);
            QVERIFY2(QCryptographicHash::hash(table, QCryptographicHash::Sha256).toHex().toStdString() == sum,
                     name.c_str());
        }
        QCOMPARE(tables, 17);

        Run run(loaded, kOneThread);
        run.seek(0, kLastTick);
        const Snapshot last = run.simulation().snapshot();
        QCOMPARE(last.tick, 500);
        QCOMPARE(last.scenario->species[1].oxygen.value_or(OxygenParams{}).drain, 0.1);
        std::size_t matching = 0;
        loaded.branches[0].records.tracks.forEach(
            [&](const TrackSample& track) {
                const std::optional<CreatureRef> found = last.find(track.id);
                matching += found && last.species[found->species].position[found->row] == track.position;
            },
            500);
        QVERIFY(matching > 0);
        QCOMPARE(matching, last.headCount());
        runSteps(run, 20);
    }

    void unknownNamesAreSkippedAndMissingOnesAreEmpty() {
        const auto openedWith = [&](const char* before, const char* after) {
            const QByteArray manifest = QByteArray::fromStdString(manifestText()).replace(before, after);
            putBytes(folder_ / "other.shoal", restamped({}, compressBytes(manifest.toStdString())));
            return loadRun(folder_ / "other.shoal");
        };
        const Branch renamed = openedWith("\"hunts\":", "\"songs\":").branches[1];
        QVERIFY(renamed.records.hunts.empty() && !history_.branches[1].records.hunts.empty());
        QCOMPARE(renamed.records.events.size(), history_.branches[1].records.events.size());

        const Command cull =
            openedWith("\"fraction\":", "\"mood\":[{}],\"share\":").branches[1].journal.items()[1].command;
        QVERIFY(!cull.fraction);
        QCOMPARE(cull.radius, 9.0);
        QVERIFY(
            thrownMessage<InputError>([&] { openedWith("\"remove\"", "\"feed\""); }).contains("newer Shoal"));
        QVERIFY(thrownMessage<InputError>([&] {
                    openedWith("\"parent\":0", "\"parent\":4294967296");
                }).contains("corrupted"));
    }

    void unknownTablesSurviveGoingOnAndSavingAgain() {
        const ScratchFolder folder;
        const QByteArray manifest =
            QByteArray::fromStdString(manifestText()).replace("\"hunts\":", "\"songs\":");
        putBytes(folder / "newer.shoal", restamped({}, compressBytes(manifest.toStdString())));
        Run run(loadRun(folder / "newer.shoal"), kOneThread);
        run.fork("later");
        saveRun(run.capture(), folder / "again.shoal");

        const auto songs = loadRun(folder / "again.shoal").branches[1].unknownTables.at("songs");
        QCOMPARE(songs.size(), 1U);
        const std::vector<HuntRecord> hunts = history_.branches[1].records.hunts.rows();
        QVERIFY(songs[0]->unpacked() == encodeRows(AnyRows(std::span(hunts))));
        QVERIFY(!loadRun(folder / "again.shoal").skippedColumns);
    }

    void faultsAreRefusedWithTheirCause() {
        QVERIFY(thrownMessage<InputError>([&] {
                    loadRun(folder_ / "none.shoal");
                }).contains("none.shoal: cannot be read"));
        QVERIFY(thrownMessage<InputError>([&] { loadRun(folder_.path()); }).contains("cannot be read"));
        QVERIFY(refusal("").contains("is empty"));
        QVERIFY(refusal("format = 1").contains("is not a saved run"));
        for (const std::size_t size : {std::size_t{3}, std::size_t{39}, std::size_t{40}, saved_.size() - 1}) {
            QVERIFY(refusal(saved_.substr(0, size)).contains("is truncated"));
        }
        std::string flipped = saved_;
        flipped[saved_.size() / 2] ^= 1;
        QVERIFY(refusal(flipped).contains("is corrupted: its contents do not match their checksum"));

        std::string newer = saved_;
        newer[8] = 99;
        BlockFileEnd header;
        header.extend(newer.substr(0, 36));
        for (unsigned byte = 0; byte < 4; ++byte)
            newer[36 + byte] = static_cast<char>(header.checksum >> (8 * byte));
        QVERIFY(refusal(newer).contains("has format 99"));
    }

    void checksumIsTheStandardCrc32() {
        BlockFileEnd end;
        end.extend("1234");
        end.extend("56789");
        QCOMPARE(end.checksum, 0xcbf43926U);
    }

    void anyChangedByteIsRefused() {
        std::mt19937 random(1);
        for (int trial = 0; trial < 200; ++trial) {
            const std::size_t reach = trial % 2 == 0 ? kBlockFileHeaderBytes : saved_.size();
            const std::string bytes = mutated(saved_.substr(0, reach), random) + saved_.substr(reach);
            QVERIFY(bytes == saved_ || !refusal(bytes).isEmpty());
        }
    }

    void damageBehindValidChecksumsIsSafe() {
        BlockFileReader file(folder_ / "good.shoal", {});
        const std::string manifest = manifestText();
        BlockIndex index;
        const History outline = decodeManifest(manifest, kSavedRunFormat, folder_.path(), index);
        std::mt19937 random(2);
        int refused = 0;
        int opened = 0;
        for (int trial = 0; trial < 300; ++trial) {
            BlockIndex blocks = index;
            std::string block;
            if (trial % 3 != 0) {
                const auto table =
                    std::next(blocks.tables[1].begin(), static_cast<int>(random() % blocks.tables[1].size()));
                BlockRef& target = trial % 3 == 1 ? blocks.checkpoints.back() : table->second.at(0);
                block =
                    random() % 5 == 0
                        ? mutated(file.read(target), random)
                        : compressBytes(mutated(decompressBytes(file.read(target), SIZE_MAX / 2), random));
                target = {saved_.size(), block.size()};
            }
            const std::string changed =
                trial % 3 == 0 ? mutated(manifest, random) : encodeManifest(outline, blocks, folder_.path());
            putBytes(folder_ / "bad.shoal", restamped(block, compressBytes(changed)));
            try {
                const History loaded = loadRun(folder_ / "bad.shoal");
                rowsAsText(loaded.scenario, loaded.branches.back().records);
                Run run(loaded, kOneThread);
                runSteps(run, 3);
                run.simulation().snapshot();
                ++opened;
            } catch (const InputError&) {
                ++refused;
            }
        }
        QVERIFY(refused > 30);
        QVERIFY(opened > 30);
    }

    void damagedManifestOfFormat1IsSafe() {
        BlockFileReader file(SHOAL_SOURCE_DIR "/tests/samples/format-1.shoal", {});
        const std::string manifest = decompressBytes(file.read(file.manifest()), SIZE_MAX / 2);
        std::mt19937 random(4);
        int refused = 0;
        for (int trial = 0; trial < 60; ++trial) {
            BlockIndex blocks;
            try {
                decodeManifest(mutated(manifest, random), 1, folder_.path(), blocks);
            } catch (const InputError&) {
                ++refused;
            } catch (const DamagedData&) {
                ++refused;
            }
        }
        QVERIFY(refused > 10);
    }

    void autosaveWritesOnlyWhatIsNew() {
        const auto path = folder_ / "auto.shoal";
        Run run(smallReef(), {.simulation = {.sampling = {.seconds = 0, .tracks = true}, .threads = 1}});
        runSteps(run, 2000);
        Autosaver autosaver(path);
        const std::uint64_t whole = autosaver.save(run.capture());
        const std::string before = bytesOf(path);
        runSteps(run, 20);
        const std::uint64_t added = autosaver.save(run.capture());
        QVERIFY(added < whole / 8);
        QCOMPARE(std::filesystem::file_size(path), whole + added);
        QVERIFY(
            bytesOf(path).substr(kBlockFileHeaderBytes).starts_with(before.substr(kBlockFileHeaderBytes)));
        QVERIFY(rowsAsText(run.scenario(), loadRun(path).branches[0].records) ==
                rowsAsText(run.scenario(), run.branches()[0].records));

        std::filesystem::remove(path);
        autosaver.save(run.capture());
        QCOMPARE(loadRun(path).tick, 2020);
        autosaver.save(history_);
        QCOMPARE(bytesOf(path).size(), saved_.size());
    }

    void canceledSaveKeepsTheOldFile() {
        const ScratchFolder folder;
        putBytes(folder / "a.shoal", "old");
        std::stop_source stop;
        const Progress halfway{stop.get_token(), [&](double share) {
                                   if (share >= 0.5) stop.request_stop();
                               }};
        QVERIFY_THROWS_EXCEPTION(Canceled, saveRun(history_, folder / "a.shoal", halfway));
        QVERIFY_THROWS_EXCEPTION(Canceled, loadRun(folder_ / "good.shoal", halfway));
        QCOMPARE(bytesOf(folder / "a.shoal"), "old");
        QCOMPARE(folder.entries(), 1);
    }

#ifdef Q_OS_UNIX
    void fullDiskKeepsTheOldFile() {
        const ScratchFolder folder;
        Run run(history_, kOneThread);
        Autosaver autosaver(folder / "a.shoal");
        const std::uint64_t size = autosaver.save(run.capture());
        runSteps(run, 100);
        const History later = run.capture();
        for (const std::uint64_t room : {size + 1000, size / 2, std::uint64_t{20}}) {
            const auto failsWhenFull = [&](const auto& save) {
                return !thrownMessage<std::system_error>([&] {
                            const FileSizeLimit full(room);
                            save();
                        }).isEmpty();
            };
            QVERIFY(failsWhenFull([&] { autosaver.save(later); }));
            QVERIFY(failsWhenFull([&] { saveRun(later, folder / "a.shoal"); }));
            QCOMPARE(loadRun(folder / "a.shoal").tick, 523);
            QCOMPARE(folder.entries(), 1);
        }
        autosaver.save(later);
        QCOMPARE(loadRun(folder / "a.shoal").tick, 623);
    }

    void killedSaveLeavesAWholeFile() {
        const ScratchFolder folder;
        const auto path = folder / "a.shoal";
        Run run(history_, kOneThread);
        runSteps(run, 100);
        const History later = run.capture();
        std::mt19937 random(3);
        for (int trial = 0; trial < 30; ++trial) {
            putBytes(path, saved_);
            const pid_t child = fork();
            QVERIFY(child >= 0);
            if (child == 0) {
                Autosaver autosaver(path);
                for (int round = 0; round < 1000; ++round) {
                    const History& history = round % 2 == 0 ? later : history_;
                    if (trial % 2 == 0) {
                        saveRun(history, path);
                    } else {
                        autosaver.save(history);
                    }
                }
                _exit(0);
            }
            std::this_thread::sleep_for(std::chrono::microseconds(random() % 40000));
            kill(child, SIGKILL);
            waitpid(child, nullptr, 0);
            const History loaded = loadRun(path);
            QCOMPARE(Run(loaded, kOneThread).simulation().stateHash(),
                     (loaded.tick == 470 ? history_ : later).ends[1].stateHash);
        }
    }
#endif
};

SHOAL_TEST(SavedRunTest)
#include "saved_run_test.moc"
