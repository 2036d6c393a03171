#pragma once

#include <filesystem>

#include "core/history/history.h"
#include "core/records/result_writer.h"

namespace shoal {

struct ExportOptions {
    /// Asking for tracks that the run did not record replays it, limited as below.
    ResultOptions results{};
    std::optional<SpeciesIndex> trackSpecies{};
    CreatureId trackId = kNoCreature;
};

/// Claims the folder for exportResults(), and for the caller's `further` files. Throws as
/// OutputFolder::claim() does, and InputError for tracks that cannot be had.
OutputFolder claimForExport(const History& history, const std::filesystem::path& folder,
                            const ExportOptions& options, FileNames further = {});

/// Writes the branch on show, from tick 0 to its end, as a result folder. When the run has several branches,
/// each other one gets a result folder under branches/, and branches.csv says which is which.
/// Throws as ResultWriter does.
void exportResults(const History& history, const OutputFolder& folder, const ExportOptions& options,
                   const Progress& progress = {});

/// Claims the folder first.
void exportResults(const History& history, const std::filesystem::path& folder,
                   const ExportOptions& options = {}, const Progress& progress = {});

}  // namespace shoal
