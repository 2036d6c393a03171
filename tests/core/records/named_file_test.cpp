#include "core/base/named_file.h"

#include "core/base/error.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/toml/text_file.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace shoal;
using namespace shoal::test;

class NamedFileTest : public QObject {
    Q_OBJECT

    static QString refusalOf(const std::filesystem::path& path, FileKind kind) {
        return thrownMessage<InputError>([&] { NamedFile(path, kind).write("new"); });
    }

private Q_SLOTS:
    void anExportReplacesNoInputUnderAnyName() {
        const ScratchFolder folder;
        putBytes(folder / "tracks.csv", "old");
        create_symlink("tracks.csv", folder / "link.csv");
        NamedFile early(folder / "tracks.csv", FileKind::Export);
        QVERIFY(refusalOf(folder / "link.csv", FileKind::Export).contains("another Shoal"));
        readTextFile(folder / "link.csv");
        QVERIFY(thrownMessage<InputError>([&] { early.write("new"); }).contains("is an input"));
        QCOMPARE(bytesOf(folder / "tracks.csv"), "old");

        putBytes(folder / "chart.csv", "old");
        QCOMPARE(refusalOf(folder / "chart.csv", FileKind::Export), "");
        QCOMPARE(bytesOf(folder / "chart.csv"), "new");
        QVERIFY(!exists(folder / "chart.csv.bak"));
    }

    void aScenarioIsKeptByAScenarioAndRefusesTheRest() {
        const ScratchFolder folder;
        const std::string mine = "# mine\n[policies]\na = '{\"format\": \"shoal-policy\"}'\n";
        for (const std::string name : {"mine.TOML", "mine.txt"}) {
            putBytes(folder / name, mine);
            for (const FileKind kind : {FileKind::Run, FileKind::Policy, FileKind::Picture})
                QVERIFY(refusalOf(folder / name, kind).contains("would be replaced"));
            saveScenario(loadScenario("tank").scenario, folder / name);
            QCOMPARE(bytesOf(folder / (name + ".bak")), mine);
        }
        QVERIFY(refusalOf(folder / "mine.TOML", FileKind::Export).contains("is a scenario"));
        QCOMPARE(folder.entries(), 4);
    }
};

SHOAL_TEST(NamedFileTest)
#include "named_file_test.moc"
