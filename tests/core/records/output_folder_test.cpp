#include "core/base/output_folder.h"

#include <set>

#include "core/base/atomic_file.h"
#include "core/base/error.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace shoal;
using namespace shoal::test;

class OutputFolderTest : public QObject {
    Q_OBJECT

    using Names = std::set<std::string>;

    static Names filesIn(const std::filesystem::path& folder) {
        Names names;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (!entry.is_directory() && entry.path().filename() != ".shoal-files")
                names.insert(entry.path().lexically_relative(folder).generic_string());
        }
        return names;
    }

    static void put(const std::filesystem::path& folder, const Names& names) {
        for (const std::string& name : names) {
            makeFolder((folder / name).parent_path());
            putBytes(folder / name, "mine");
        }
    }

    static void fill(const std::filesystem::path& path, const FileNames& names, bool force = false) {
        const OutputFolder folder = OutputFolder::claim(path, names, force);
        for (const std::string& name : names) putBytes(folder.file(name), "result");
    }

    static QString refusalOf(const std::function<void()>& action) {
        return thrownMessage<InputError>(action);
    }

    static void copyReleased(const std::string& part, const std::filesystem::path& to) {
        copy(SHOAL_SOURCE_DIR "/tests/samples/sweep-0.1/" + part, to,
             std::filesystem::copy_options::recursive);
    }

private Q_SLOTS:
    void replacesAllOfItsOwnFilesAndNoOthers() {
        const ScratchFolder folder;
        put(folder.path(), {"notes.txt", "b/notes.txt"});
        fill(folder.path(), {"one.csv", "a/deep/two.png", "b/three.csv"});
        QVERIFY(refusalOf([&] { fill(folder.path(), {"four.csv"}); }).contains("--force"));
        QVERIFY(refusalOf([&] {
                    fill(folder.path(), {"b/notes.txt"}, true);
                }).contains("b/notes.txt: this is not"));
        QCOMPARE(filesIn(folder.path()).size(), 5U);

        fill(folder.path(), {"four.csv"}, true);
        QVERIFY((filesIn(folder.path()) == Names{"notes.txt", "b/notes.txt", "four.csv"}));
        QVERIFY(!exists(folder / "a"));
        // A name that an earlier run used is the user's again.
        put(folder.path(), {"one.csv"});
        OutputFolder::discard(folder.path());
        QVERIFY((filesIn(folder.path()) == Names{"notes.txt", "b/notes.txt", "one.csv"}));
    }

    void aRefusalLeavesNoTrace() {
        const ScratchFolder folder;
        put(folder.path(), {"scenario.toml", "populations.csv"});
        QVERIFY(!refusalOf([&] { fill(folder.path(), {"scenario.toml"}, true); }).isEmpty());
        QCOMPARE(folder.entries(), 2);
    }

    void anEditedInputIsKept() {
        const ScratchFolder folder;
        const auto write = [&] {
            const OutputFolder output = OutputFolder::claim(folder.path(), {"in.toml"}, true);
            output.writeInput("in.toml", "a = 1");
            return output.takeNotes().size();
        };
        QCOMPARE(write() + write(), 0U);
        for (const char* backup : {"in.toml.bak", "in.toml.bak2"}) {
            putBytes(folder / "in.toml", backup);
            QCOMPARE(write(), 1U);
            QCOMPARE(bytesOf(folder / backup), backup);
        }
    }

    void aWriterExcludesAllOthersAndSharersEachAdmitTheOther() {
        const ScratchFolder folder;
        const auto claim = [&] { fill(folder.path(), {"a"}, true); };
        const auto share = [&] { OutputFolder::share(folder.path()); };
        {
            const OutputFolder writer = OutputFolder::claim(folder.path(), {}, false);
            QVERIFY(refusalOf(claim).contains("another Shoal") && refusalOf(share).contains("another Shoal"));
        }
        {
            const OutputFolder first =
                OutputFolder::share(folder.path(), [](OutputFolder& own) { own.replace({"b"}, false); });
            putBytes(first.file("b"), "result");
            QCOMPARE(refusalOf(share), "");
            QVERIFY(refusalOf(claim).contains("another Shoal"));
            OutputFolder::discard(folder.path());
            QCOMPARE(bytesOf(folder / "b"), "result");
        }
        QCOMPARE(refusalOf(claim), "");
    }

    void theListNamesNothingOutsideTheFolder() {
        const ScratchFolder folder;
        put(folder.path(), {"mine", "out/result"});
        putBytes(folder / "out/.shoal-files", "result\n../mine\n" + (folder / "mine").string() + "\n");
        OutputFolder::discard(folder / "out");
        QVERIFY(filesIn(folder.path()) == Names{"mine"});
    }

    void releasedFoldersLoseNothingThatIsUnproven() {
        const ScratchFolder folder;
        copyReleased("series/1", folder / "run");
        const Names run = filesIn(folder / "run");
        QVERIFY(refusalOf([&] { fill(folder / "run", {"run.json"}, true); }).contains("not listed"));
        OutputFolder::discard(folder / "run");
        QVERIFY(filesIn(folder / "run") == run);

        copyReleased("", folder / "sweep");
        const std::string mine = "finished/42fead1d9730bf7b-model-1/0/notes.txt";
        put(folder / "sweep", {mine});
        Names left{
            mine, "runs.csv.bak", "scenario.toml.bak", "series.csv.bak", "summary.csv.bak", "sweep.toml.bak"};
        for (const std::string& name : filesIn(folder / "sweep/series")) left.insert("series/" + name);
        QVERIFY(refusalOf([&] { fill(folder / "sweep", {"runs.csv"}); }).contains("results of a sweep"));
        OutputFolder::discard(folder / "sweep");
        QVERIFY(filesIn(folder / "sweep") == left);
        QVERIFY(!OutputFolder::holdsResults(folder / "sweep"));
    }

    void aListedNameProvesNothingOnceItsFileHasChanged() {
        const ScratchFolder folder;
        {
            const OutputFolder output =
                OutputFolder::claim(folder.path(), {"same", "edited", "late", "big"}, false);
            for (const char* name : {"same", "edited"}) putBytes(output.file(name), "result");
            putBytes(output.file("big"), std::string(17 << 20, 'x'));
        }
        putBytes(folder / "edited", "Result");
        putBytes(folder / "late", "mine");
        resize_file(folder / "big", (17 << 20) + 1);
        OutputFolder::discard(folder.path());
        QVERIFY((filesIn(folder.path()) == Names{"edited.bak", "late", "big.bak"}));
    }

    void aListWithoutChecksumsStillCounts() {
        const ScratchFolder folder;
        put(folder.path(), {"table.csv", "same.toml", "edited.toml"});
        putBytes(folder / ".shoal-files", "table.csv\nsame.toml\nedited.toml\nsame.toml\t" +
                                              checksumOf("mine") + "\nedited.toml\t" + checksumOf("result") +
                                              "\n");
        OutputFolder::discard(folder.path());
        QVERIFY(filesIn(folder.path()) == Names{"edited.toml.bak"});
    }

    void linksThatLeadNowhereYetAreFollowed() {
        const ScratchFolder folder;
        create_symlink("second", folder / "first");
        create_symlink("file", folder / "second");
        writeFileAtomically(folder / "first", "new");
        QVERIFY(is_symlink(folder / "first") && is_symlink(folder / "second"));
        QCOMPARE(bytesOf(folder / "file"), "new");

        create_symlink("elsewhere", folder / "out");
        fill(folder / "out", {"a"});
        QCOMPARE(bytesOf(folder / "elsewhere/a"), "result");

        create_symlink("loop", folder / "loop");
        QVERIFY_THROWS_EXCEPTION(std::system_error, writeFileAtomically(folder / "loop", ""));
    }
};

SHOAL_TEST(OutputFolderTest)
#include "output_folder_test.moc"
