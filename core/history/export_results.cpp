#include "core/history/export_results.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/atomic_file.h"
#include "core/base/error.h"
#include "core/sim/simulation.h"

namespace shoal {
namespace {

/// The number, and as much of the name as is safe on every file system.
std::string branchFolderName(std::size_t id, std::string_view name) {
    constexpr std::size_t kLongest = 40;
    std::string folder = fmt::format("{}-", id);
    for (const char letter : name.substr(0, kLongest)) {
        const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                           (letter >= '0' && letter <= '9');
        if (plain || folder.back() != '-') folder += plain ? letter : '-';
    }
    if (folder.back() == '-') folder.pop_back();
    return "branches/" + folder;
}

void writeReplayedTracks(ResultWriter& writer, const Scenario& scenario, const Sampling& sampling, Tick end,
                         const Progress& progress) {
    Simulation world(scenario, {.sampling = sampling});
    RecordBatch tracks;
    while (true) {
        tracks.tracks.swap(world.records().tracks);
        writer.write(tracks);
        world.records().clear();
        if (world.tick() >= end) return;
        progress(world.tick(), end);
        world.step();
    }
}

Sampling exportedSampling(const History& history, const ExportOptions& options) {
    Sampling sampling = history.sampling;
    if (options.results.tracks) {
        sampling.tracks = true;
        sampling.trackSpecies = options.trackSpecies;
        sampling.trackId = options.trackId;
    }
    if (sampling != history.sampling && !replaysExactly(history)) {
        throw InputError("Tracks that were not recorded cannot be exported. " + replayWarning(history));
    }
    return sampling;
}

std::string prefixOfBranch(const History& history, std::size_t id) {
    return id == static_cast<std::size_t>(history.branch)
               ? ""
               : branchFolderName(id, history.branches[id].name) + '/';
}

void exportBranch(const History& history, std::size_t id, const OutputFolder& folder,
                  const ExportOptions& options, const Progress& progress) {
    const Branch& branch = history.branches[id];
    const Scenario scenario = scenarioWithJournal(history.scenario, branch);
    const Sampling sampling = exportedSampling(history, options);
    const bool replays = sampling != history.sampling;
    ResultWriter writer(folder, scenario, {.tracks = sampling.tracks, .dialect = options.results.dialect},
                        prefixOfBranch(history, id));
    Records records = branch.records;
    if (replays) records.tracks = {};
    const double tables = replays ? 0.05 : 1;
    writer.write(records, progress.part(0, tables));
    if (replays) writeReplayedTracks(writer, scenario, sampling, branch.end, progress.part(tables, 1));

    writer.finish({.modelVersion = history.modelVersion,
                   .steps = branch.end,
                   .agentSteps = history.ends[id].agentSteps,
                   .wallSeconds = branch.wallSeconds,
                   .stateHash = history.ends[id].stateHash,
                   .sampleSeconds = history.sampling.seconds,
                   .branch = branch.name});
}

}  // namespace

OutputFolder claimForExport(const History& history, const std::filesystem::path& folder,
                            const ExportOptions& options, FileNames further) {
    const ResultOptions tables{.tracks = exportedSampling(history, options).tracks};
    for (std::size_t id = 0; id < history.branches.size(); ++id) {
        const Scenario scenario = scenarioWithJournal(history.scenario, history.branches[id]);
        std::ranges::move(resultFileNames(scenario, tables, prefixOfBranch(history, id)),
                          std::back_inserter(further));
    }
    if (history.branches.size() > 1) further.emplace_back("branches.csv");
    return OutputFolder::claim(folder, further, options.results.force);
}

void exportResults(const History& history, const std::filesystem::path& folder, const ExportOptions& options,
                   const Progress& progress) {
    exportResults(history, claimForExport(history, folder, options), options, progress);
}

void exportResults(const History& history, const OutputFolder& folder, const ExportOptions& options,
                   const Progress& progress) {
    const std::size_t count = history.branches.size();
    const auto shown = static_cast<std::size_t>(history.branch);
    exportBranch(history, shown, folder, options, progress.nth(0, count));
    if (count == 1) return;

    CsvWriter list(options.results.dialect);
    list.row("branch", "folder", "parent", "fork_s", "end_s", "state_hash");
    for (std::size_t id = 0; id < count; ++id) {
        const Branch& branch = history.branches[id];
        list.cell(branch.name).cell(id == shown ? "." : branchFolderName(id, branch.name));
        if (branch.parent == kNoBranch) {
            list.emptyCell().emptyCell();
        } else {
            list.cell(history.branches[static_cast<std::size_t>(branch.parent)].name);
            list.cell(history.scenario.seconds(branch.fork));
        }
        list.row(history.scenario.seconds(branch.end), history.ends[id].stateHash);
    }
    writeFileAtomically(folder.file("branches.csv"), list.text());

    for (std::size_t id = 0, done = 0; id < count; ++id) {
        if (id != shown) exportBranch(history, id, folder, options, progress.nth(++done, count));
    }
}

}  // namespace shoal
