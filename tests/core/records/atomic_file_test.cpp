#include "core/base/atomic_file.h"

#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace shoal;
using namespace shoal::test;

class AtomicFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void oldFileStaysUntilTheCommit() {
        const ScratchFolder folder;
        const auto path = folder / u8"récif 海.toml";
        writeFileAtomically(path, "old");
        {
            AtomicFile abandoned(path);
            abandoned.write("new");
            abandoned.file().flush();
            QCOMPARE(bytesOf(path), "old");
        }
        QCOMPARE(bytesOf(path), "old");
        writeFileAtomically(path, "new");
        QCOMPARE(bytesOf(path), "new");
        QCOMPARE(folder.entries(), 1);
    }

    void errorsNameTheUsersPath() {
        const ScratchFolder folder;
        QVERIFY(thrownMessage<std::system_error>([&] {
                    writeFileAtomically(folder / "no" / "a.txt", "x");
                }).contains("a.txt"));
        QVERIFY(
            !thrownMessage<std::system_error>([&] { writeFileAtomically(folder.path(), "x"); }).isEmpty());
        QCOMPARE(folder.entries(), 0);
    }

#ifdef Q_OS_UNIX
    void linksAndPermissionsSurvive() {
        namespace fs = std::filesystem;
        const ScratchFolder folder;
        const fs::perms ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
        putBytes(folder / "real", "old");
        fs::permissions(folder / "real", ownerOnly);
        fs::create_symlink("real", folder / "link");
        writeFileAtomically(folder / "link", "new");
        QVERIFY(fs::is_symlink(folder / "link"));
        QCOMPARE(bytesOf(folder / "real"), "new");
        QVERIFY(fs::status(folder / "real").permissions() == ownerOnly);
    }

    void fullDiskKeepsTheOldFile() {
        const ScratchFolder folder;
        writeFileAtomically(folder / "a", "old");
        // The short write fails only when its buffer is flushed.
        for (const std::size_t size : {200, 200000}) {
            const QString message = thrownMessage<std::system_error>([&] {
                const FileSizeLimit full(100);
                writeFileAtomically(folder / "a", std::string(size, 'x'));
            });
            QVERIFY(message.startsWith("cannot write"));
            QCOMPARE(bytesOf(folder / "a"), "old");
            QCOMPARE(folder.entries(), 1);
        }
    }
#endif
};

SHOAL_TEST(AtomicFileTest)
#include "atomic_file_test.moc"
