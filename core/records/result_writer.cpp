#include "core/records/result_writer.h"

#include <map>
#include <nlohmann/json.hpp>

#include "core/base/atomic_file.h"
#include "core/records/result_tables.h"
#include "core/records/surface_times.h"
#include "core/scenario/scenario_file.h"

namespace shoal {
namespace {

constexpr std::size_t kResultBufferBytes = std::size_t{64} << 10;

std::vector<const TableSchema*> writtenTables(const Scenario& scenario, const ResultOptions& options) {
    std::vector<const TableSchema*> tables;
    for (const TableSchema* schema : recordSchemas()) {
        if (schema == &schemaOf<TrackSample>() ? options.tracks : hasResultFile(*schema, scenario))
            tables.push_back(schema);
    }
    return tables;
}

struct ResultTable {
    ResultTable(const std::filesystem::path& path, CsvDialect dialect) : file(path), csv(dialect) {}

    void drain() {
        file.write(csv.text());
        file.flush();
        drained += csv.text().size();
        csv.clear();
    }

    OutputFile file;
    CsvWriter csv;
    std::uint64_t drained = 0;
};

}  // namespace

FileNames resultFileNames(const Scenario& scenario, const ResultOptions& options, const std::string& prefix) {
    FileNames names{prefix + "run.json", prefix + "scenario.toml"};
    for (const TableSchema* schema : writtenTables(scenario, options))
        names.push_back(prefix + std::string(schema->file));
    return names;
}

struct ResultWriter::Files {
    OutputFolder folder;
    std::string prefix;
    Scenario scenario;
    std::map<std::string_view, ResultTable> tables{};
    SurfaceTimes surfaceTimes{scenario};

    template <class Row>
    void write(std::span<const Row> rows) {
        if constexpr (!std::is_same_v<Row, DiveRecord>) writeLines(rows);
    }

    template <class Row>
    void writeLines(std::span<const Row> rows) {
        if (rows.empty()) return;
        const auto found = tables.find(resultFileName<Row>());
        if (found == tables.end()) return;
        ResultTable& table = found->second;
        for (const Row& row : rows) {
            writeRow(table.csv, scenario, row);
            if (table.csv.text().size() >= kResultBufferBytes) table.drain();
        }
    }
};

ResultWriter::ResultWriter(const std::filesystem::path& folder, const Scenario& scenario,
                           const ResultOptions& options)
    : ResultWriter(
          OutputFolder::claim(folder, resultFileNames(scenario, options), options.force, options.wait),
          scenario, options) {}

ResultWriter::ResultWriter(const OutputFolder& folder, const Scenario& scenario, const ResultOptions& options,
                           const std::string& prefix)
    : files_(std::make_unique<Files>(Files{folder, prefix, scenario})) {
    const std::filesystem::path own = folder.file(prefix + "scenario.toml").parent_path();
    folder.writeInput(prefix + "scenario.toml", toToml(relocated(scenario, own)));
    for (const TableSchema* schema : writtenTables(scenario, options)) {
        ResultTable& table =
            files_->tables.try_emplace(schema->file, own / schema->file, options.dialect).first->second;
        writeHeader(table.csv, *schema);
        table.drain();
    }
}

ResultWriter::~ResultWriter() = default;

void ResultWriter::write(const RecordBatch& batch) {
    forEachTable([&](const auto& rows) { files_->write(std::span(rows)); }, batch);
    files_->writeLines<DiveRecord>(files_->surfaceTimes.add(batch));
}

void ResultWriter::write(const Records& records, const Progress& progress) {
    constexpr std::size_t kRowsPerReport = 8192;
    std::size_t total = 0;
    forEachTable([&](const auto& table) { total += table.size(); }, records);
    std::size_t done = 0;
    forEachTable(
        [&]<class Row>(const Table<Row>& table) {
            for (std::size_t begin = 0; begin < table.size(); begin += kRowsPerReport) {
                table.forBlocks(begin, begin + kRowsPerReport, [&](std::span<const Row> rows) {
                    files_->write(rows);
                    done += rows.size();
                });
                progress(done, total);
            }
        },
        records);
    files_->writeLines<DiveRecord>(timedDives(files_->scenario, records));
}

std::uint64_t ResultWriter::bytes() const {
    std::uint64_t total = 0;
    for (const auto& [name, table] : files_->tables) total += table.drained + table.csv.text().size();
    return total;
}

void ResultWriter::finish(const RunSummary& summary) {
    files_->writeLines<DiveRecord>(files_->surfaceTimes.finish());
    for (auto& [name, table] : files_->tables) {
        table.drain();
        table.file.sync();
        table.file.close();
    }
    files_->tables.clear();

    const Scenario& scenario = files_->scenario;
    nlohmann::ordered_json json;
    json["version"] = SHOAL_VERSION;
    json["model_version"] = summary.modelVersion;
    json["seed"] = scenario.seed;
    json["steps"] = summary.steps;
    json["agent_steps"] = summary.agentSteps;
    json["wall_s"] = summary.wallSeconds;
    json["state_hash"] = summary.stateHash;
    json["start_s"] = scenario.seconds(summary.continuedFrom);
    json["end_s"] = scenario.seconds(summary.steps);
    json["sample_s"] = summary.sampleSeconds;
    json["branch"] = summary.branch;
    json["interrupted"] = summary.interrupted;
    writeFileAtomically(files_->folder.file(files_->prefix + "run.json"),
                        json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n");
}

}  // namespace shoal
