#include <unordered_map>

#include "core/base/named_file.h"
#include "core/history/manifest.h"
#include "core/history/saved_run.h"
#include "core/records/chunk.h"
#include "core/scenario/text.h"

namespace shoal {
namespace {

/// What a file holds: its blocks, by the serial of the chunk or checkpoint in each.
struct SavedBlocks {
    std::unordered_map<std::uint64_t, BlockRef> bySerial{};
    BlockFileEnd end{};
    std::uint64_t liveBytes = 0;  ///< of the blocks that the manifest uses, and the manifest
};

/// Appends the blocks that a file lacks, and commits them.
class HistoryWriter {
public:
    HistoryWriter(OutputFile& file, const SavedBlocks& before, const Progress& progress)
        : writer_(file, before.end), before_(before), progress_(progress) {}

    SavedBlocks write(const History& history, const std::filesystem::path& path) {
        total_ = history.checkpoints.size();
        for (const Branch& branch : history.branches) {
            forEachTable([&](const auto& table) { total_ += table.chunks().size(); }, branch.records);
            for (const auto& [name, blobs] : branch.unknownTables) total_ += blobs.size();
        }
        BlockIndex index;
        for (const Branch& branch : history.branches) {
            BlockIndex::Tables& tables = index.tables.emplace_back();
            forEachTable(
                [&]<class Row>(const Table<Row>& table) {
                    if (!table.empty()) tables.emplace(schemaOf<Row>().name, addTable(table));
                },
                branch.records);
            for (const auto& [name, blobs] : branch.unknownTables) {
                for (const std::shared_ptr<Blob>& blob : blobs) tables[name].push_back(add(*blob));
            }
        }
        for (const Checkpoint& checkpoint : history.checkpoints)
            index.checkpoints.push_back(add(*checkpoint.state));

        const auto folder = std::filesystem::weakly_canonical(std::filesystem::absolute(path)).parent_path();
        const std::string manifest = compressBytes(encodeManifest(history, index, folder));
        writer_.commit(manifest);
        after_.liveBytes += manifest.size();
        after_.end = writer_.end();
        return std::move(after_);
    }

private:
    template <class Stored>
    BlockRef add(const Stored& stored) {
        const auto [entry, fresh] = after_.bySerial.try_emplace(stored.serial());
        if (fresh) {
            const auto known = before_.bySerial.find(stored.serial());
            entry->second = known != before_.bySerial.end() ? known->second : writer_.add(stored.frame());
            after_.liveBytes += entry->second.size;
        }
        progress_(++done_, total_);
        return entry->second;
    }

    template <class Row>
    std::vector<BlockRef> addTable(const Table<Row>& table) {
        std::vector<BlockRef> blocks;
        for (const auto& chunk : table.chunks()) blocks.push_back(add(*chunk));
        if (!table.tail().empty()) {
            blocks.push_back(writer_.add(compressBytes(encodeRows(AnyRows(table.tail())))));
            after_.liveBytes += blocks.back().size;
        }
        return blocks;
    }

    BlockFileWriter writer_;
    const SavedBlocks& before_;
    const Progress& progress_;
    SavedBlocks after_;
    std::size_t total_ = 0;
    std::size_t done_ = 0;
};

}  // namespace

bool isSavedRunPath(const std::filesystem::path& path) {
    return lowerCase(pathToUtf8(path.extension())) == ".shoal";
}

void saveRun(const History& history, const std::filesystem::path& path, const Progress& progress) {
    NamedFile file(path, FileKind::Run);
    saveRun(history, file, progress);
}

void saveRun(const History& history, NamedFile& file, const Progress& progress) {
    AtomicFile contents(file.path());
    HistoryWriter(contents.file(), {}, progress).write(history, file.path());
    file.commit(contents);
}

struct Autosaver::Contents {
    SavedBlocks blocks;
    std::weak_ptr<ChunkPool> run;
    std::filesystem::file_time_type written;
};

Autosaver::Autosaver(std::filesystem::path path) : path_(std::move(path)) {}

Autosaver::~Autosaver() = default;

std::uint64_t Autosaver::save(const History& history) {
    constexpr std::uint64_t kToleratedWaste = std::uint64_t{4} << 20;
    // After a failure nothing is known of the file, so the next save starts anew.
    const std::unique_ptr<Contents> before = std::move(contents_);
    std::error_code error;
    const bool appends = before && before->run.lock() == history.pool &&
                         before->blocks.end.length <= 2 * before->blocks.liveBytes + kToleratedWaste &&
                         std::filesystem::file_size(path_, error) == before->blocks.end.length &&
                         std::filesystem::last_write_time(path_, error) == before->written;
    SavedBlocks saved;
    if (appends) {
        OutputFile file(path_, OutputFile::Mode::Update);
        saved = HistoryWriter(file, before->blocks, {}).write(history, path_);
        file.close();
    } else {
        AtomicFile file(path_);
        saved = HistoryWriter(file.file(), {}, {}).write(history, path_);
        file.commit();
    }
    contents_ = std::make_unique<Contents>(
        Contents{std::move(saved), history.pool, std::filesystem::last_write_time(path_, error)});
    return contents_->blocks.end.length - (appends ? before->blocks.end.length : 0);
}

}  // namespace shoal
