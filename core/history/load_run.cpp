#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/history/format_1.h"
#include "core/history/manifest.h"
#include "core/history/run.h"
#include "core/history/saved_run.h"
#include "core/records/chunk.h"
#include "core/records/packing.h"
#include "core/records/series_index.h"

namespace shoal {
namespace {

constexpr std::uint64_t kMaxManifestBytes = std::uint64_t{256} << 20;
constexpr std::uint64_t kMaxRecordBlockBytes = std::uint64_t{64} << 20;

class HistoryReader {
public:
    HistoryReader(const std::filesystem::path& path, const Progress& progress)
        : progress_(progress.part(0.5, 1)), file_(path, progress.part(0, 0.5)) {
        const std::string manifest = decompressBytes(file_.read(file_.manifest()), kMaxManifestBytes);
        history_ =
            decodeManifest(manifest, file_.format(), std::filesystem::canonical(path).parent_path(), blocks_);
        history_.pool = std::make_shared<ChunkPool>(kDefaultHistoryBytes / 4);
    }

    History read() {
        for (const auto& tables : blocks_.tables) {
            for (const auto& [name, blocks] : tables) total_ += blocks.size();
        }
        for (std::size_t branch = 0; branch < history_.branches.size(); ++branch) readRecords(branch);

        for (std::size_t index = 0; index < history_.checkpoints.size(); ++index)
            history_.checkpoints[index].state = readBlob(blocks_.checkpoints[index]);
        return std::move(history_);
    }

private:
    std::shared_ptr<Blob> readBlob(BlockRef block) {
        if (block.size > file_.manifest().offset - blobBytes_) throw DamagedData("its blocks overlap");
        blobBytes_ += block.size;
        return std::make_shared<Blob>(file_.read(block));
    }

    void readRecords(std::size_t id) {
        Branch& branch = history_.branches[id];
        const auto index = std::make_shared<SeriesIndex>(history_.pool);
        forEachTable([&](auto& table) { readTable(table, blocks_.tables[id], branch.end, *index); },
                     branch.records);
        branch.records.index = index;
        for (const auto& table : blocks_.tables[id]) {
            const auto named = [&](const TableSchema* schema) { return schema->name == table.first; };
            if (std::ranges::any_of(recordSchemas(), named)) continue;
            for (const BlockRef block : table.second) {
                std::shared_ptr<Blob>& blob = unknownBlocks_[block.offset];
                if (!blob) blob = readBlob(block);
                branch.unknownTables[table.first].push_back(blob);
            }
        }
    }

    template <class Row>
    void readTable(Table<Row>& table, const BlockIndex::Tables& stored, Tick end, SeriesIndex& index) {
        const std::string_view name = schemaOf<Row>().name;
        const auto blocks = stored.find(name);
        if (blocks == stored.end()) return;
        ChunkPool& pool = *history_.pool;
        Tick last = 0;
        for (const BlockRef block : blocks->second) {
            const std::string bytes = decompressBytes(file_.read(block), kMaxRecordBlockBytes);
            const StoredRows split = file_.format() == 1 ? format1::splitRows(name, bytes) : splitRows(bytes);
            for (const StoredColumn& column : split.columns) {
                const auto named = [&](const RecordColumn& known) { return known.name == column.name; };
                if (std::ranges::none_of(schemaOf<Row>().columns, named)) history_.skippedColumns = true;
            }
            std::vector<Row> rows = decodeRows<Row>(split);
            for (const Row& row : rows) {
                if (row.tick < last || row.tick > end) throw DamagedData("its records are out of order");
                last = row.tick;
            }
            const AnyRows any{std::span<const Row>(rows)};
            checkRows(any, history_.scenario.species.size());
            index.add(any);
            if (rows.size() == kChunkRows<Row> && table.tail().empty()) {
                std::shared_ptr<Chunk>& chunk = chunks_[{name, block.offset}];
                if (!chunk) chunk = pool.seal(std::move(rows));
                table.appendChunk(chunk);
            } else {
                for (const Row& row : rows) table.append(row, pool);
            }
            pool.trim();
            progress_(++done_, total_);
        }
        index.flush();
    }

    Progress progress_;
    BlockFileReader file_;
    History history_;
    BlockIndex blocks_;
    /// By table and offset, so that branches share them again.
    std::map<std::pair<std::string_view, std::uint64_t>, std::shared_ptr<Chunk>> chunks_;
    std::map<std::uint64_t, std::shared_ptr<Blob>> unknownBlocks_;
    std::uint64_t blobBytes_ = 0;
    std::size_t total_ = 0;
    std::size_t done_ = 0;
};

}  // namespace

History loadRun(const std::filesystem::path& path, const Progress& progress) {
    std::string cause;
    try {
        return HistoryReader(path, progress).read();
    } catch (const DamagedData& error) {
        cause = std::string("is corrupted: ") + error.what();
    } catch (const InputError& error) {
        cause = error.what();
    }
    throw InputError({Diagnostic{.file = pathText(path), .message = cause}});
}

}  // namespace shoal
