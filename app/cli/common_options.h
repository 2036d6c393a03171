#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "app/cli/subcommand.h"
#include "core/base/output_folder.h"
#include "core/base/simd_target.h"
#include "core/records/csv.h"
#include "core/scenario/scenario_file.h"

namespace shoal::cli {

// These throw InputError.
std::int64_t parseBetween(std::string_view text, std::int64_t minimum, std::int64_t maximum);
std::filesystem::path parsePath(std::string_view text);

/// Says the notes of an OutputFolder or a NamedFile.
void sayEach(const std::vector<std::string>& notes);

void declareScenario(Arguments& arguments, std::filesystem::path& scenario);
void declareSettings(Arguments& arguments, std::vector<Setting>& settings);
void declareDialect(Arguments& arguments, CsvDialect& dialect);
void declareThreads(Arguments& arguments, int& threads);
void declareSimd(Arguments& arguments, SimdTarget& simd);

}  // namespace shoal::cli
