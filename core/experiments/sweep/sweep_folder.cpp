#include "core/experiments/sweep/sweep_folder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/atomic_file.h"
#include "core/base/sweep_store.h"
#include "core/records/result_writer.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/setting_checks.h"
#include "core/scenario/text.h"
#include "core/scenario/toml/text_file.h"
#include "core/sim/simulation.h"

namespace shoal {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kRunsPerFolder = 1000;
constexpr std::string_view kChecksumPrefix = "# crc32 ";

[[noreturn]] void refuseFolder(const fs::path& folder, const std::string& message) {
    throw InputError({{.file = pathToUtf8(folder), .message = message}});
}

FileNames sweepFileNames(const Sweep& sweep) {
    FileNames names{"sweep.toml", "scenario.toml", "runs.csv", "summary.csv"};
    if (sweep.series) names.emplace_back("series.csv");
    if (sweep.morris + sweep.sobol > 0) names.insert(names.end(), {"sensitivity.csv", "noise.csv"});
    return names;
}

void refuseOtherRuns(const fs::path& folder, const SweepPlan& plan) {
    if (const std::vector<fs::path> stores = sweepStores(folder); !stores.empty()) {
        const bool same = pathToUtf8(stores[0].filename()).starts_with(plan.fingerprint());
        refuseFolder(
            folder,
            fmt::format("this folder holds {}; choose another, or replace it with --force",
                        same ? "runs by another version of the model, which `shoal-cli merge` still reads"
                             : "a different sweep"));
    }
}

/// Each run would find out only when its turn came.
void checkSeriesFolders(const fs::path& folder, const SweepPlan& plan, bool force) {
    if (!plan.sweep().series) return;
    const FileNames names = resultFileNames(plan.base().scenario, {});
    for (const fs::path& run : numberedFolders(folder / "series")) OutputFolder::check(run, names, force);
}

/// Writes whichever of scenario.toml and sweep.toml is missing.
void describeSweep(const OutputFolder& output, const SweepPlan& plan) {
    Sweep sweep = plan.sweep();
    sweep.scenario = output.path() / "scenario.toml";
    // The copy of the scenario has the settings written in, with model paths that are right from here.
    std::erase_if(sweep.settings, [](const Setting& setting) { return setting.key.ends_with(".model"); });
    if (!exists(sweep.scenario)) {
        const Scenario moved = relocated(plan.base().scenario, output.path());
        output.writeInput("scenario.toml",
                          plan.base().text.empty() ? toToml(moved) : patchToml(plan.base().text, moved));
    }
    if (!exists(output.path() / "sweep.toml"))
        output.writeInput("sweep.toml", sweepToToml(sweep, output.path()));
}

/// Release 0.1 let a whole list discard an earlier setting of one of its numbers.
void dropDiscardedSettings(std::vector<Setting>& settings) {
    for (auto whole = settings.begin(); whole != settings.end(); ++whole) {
        for (auto part = settings.begin(); part != whole; ++part) {
            if (isPartOf(part->key, whole->key)) part->key.clear();
        }
    }
    std::erase_if(settings, [](const Setting& setting) { return setting.key.empty(); });
}

}  // namespace

SweepFolder::SweepFolder(fs::path path, SweepPlan plan, fs::path store)
    : path_(std::move(path)),
      plan_(std::move(plan)),
      store_(std::move(store)),
      measures_(sweepMeasures(plan_)),
      checksummed_(exists(store_ / kChecksumsMark)) {}

SweepFolder SweepFolder::claim(const fs::path& path, SweepPlan plan, bool force,
                               std::optional<int> modelVersion) {
    const fs::path store =
        path / "finished" /
        fmt::format("{}-model-{}", plan.fingerprint(), modelVersion.value_or(kModelVersion));
    OutputFolder output = OutputFolder::share(path, [&](OutputFolder& shared) {
        if (std::ranges::count(sweepStores(path), store) == 0) {
            if (!force) refuseOtherRuns(path, plan);
            checkSeriesFolders(path, plan, force);
            shared.replace(sweepFileNames(plan.sweep()), force);
            makeFolder(store);
            writeFileAtomically(store / kChecksumsMark, "");
        }
        describeSweep(shared, plan);
    });
    SweepFolder folder(path, std::move(plan), store);
    folder.output_ = std::move(output);
    return folder;
}

SweepFolder SweepFolder::open(const fs::path& path) {
    const std::vector<fs::path> stores = sweepStores(path);
    if (stores.empty() || !exists(path / "sweep.toml")) {
        refuseFolder(path, "no sweep has written here; name the folder that was its --out");
    }
    Sweep sweep = loadSweep(path / "sweep.toml");
    dropDiscardedSettings(sweep.settings);
    sweep.begun = true;
    SweepPlan plan(sweep);
    if (!pathToUtf8(stores[0].filename()).starts_with(plan.fingerprint())) {
        refuseFolder(path, "sweep.toml or scenario.toml was changed after the sweep began; undo the change");
    }
    return {path, std::move(plan), stores[0]};
}

SweepFolder SweepFolder::join(const fs::path& path) {
    if (sweepStores(path).empty()) return open(path);  // which refuses, and makes no folder
    OutputFolder output = OutputFolder::share(path);
    SweepFolder folder = open(path);
    folder.output_ = std::move(output);
    return folder;
}

const OutputFolder& SweepFolder::output() const {
    if (!output_) throw std::logic_error("the sweep's folder is open only for reading");
    return *output_;
}

int SweepFolder::modelVersion() const {
    const std::string name = pathToUtf8(store_.filename());
    return static_cast<int>(parseInteger(name.substr(name.rfind('-') + 1)));
}

bool SweepFolder::hasSeries(RunNumber run) const {
    return exists(seriesFolder(run) / "run.json") && !OutputFolder::lacksFiles(seriesFolder(run));
}

std::string SweepFolder::checksumLine(RunNumber run, std::string_view text) const {
    // With its place, so that a file of another run or sweep fails too.
    return fmt::format("{}{}\n", kChecksumPrefix,
                       checksumOf(fmt::format("{} {} {}", pathToUtf8(store_.filename()), run, text)));
}

fs::path SweepFolder::seriesFolder(RunNumber run) const {
    return path_ / "series" / std::to_string(run);
}

fs::path SweepFolder::fileOf(RunNumber run) const {
    return store_ / std::to_string(run / kRunsPerFolder) / fmt::format("{}.toml", run);
}

void SweepFolder::write(const RunResult& result) const {
    std::string text = fmt::format("status = \"{}\"\nend_s = {}\nstate_hash = \"{}\"\nnote = {}\n",
                                   kRunStatusNames.at(static_cast<std::size_t>(result.status)),
                                   result.endSeconds, result.stateHash, tomlString(result.note));
    for (std::size_t index = 0; index < measures_.size(); ++index) {
        const double value = result.measures.at(index);
        if (std::isfinite(value)) text += fmt::format("{} = {}\n", tomlKey(measures_[index].name), value);
    }
    // Last, so that a file cut short is never valid.
    text += fmt::format("counts = [{}]\n", fmt::join(result.counts, ","));
    const fs::path file = fileOf(result.run);
    makeFolder(file.parent_path());
    writeFileAtomically(file, text + checksumLine(result.run, text));
}

std::optional<RunResult> SweepFolder::read(RunNumber run) const {
    const fs::path file = fileOf(run);
    if (!exists(file)) return std::nullopt;
    RunResult result{.run = run};
    result.measures.assign(measures_.size(), std::numeric_limits<double>::quiet_NaN());
    try {
        const std::string text = startOfFile(file, kMaxTextFileBytes);
        const std::size_t line = text.rfind('\n' + std::string(kChecksumPrefix)) + 1;  // 0 without one
        if ((checksummed_ || line > 0) && text.substr(line) != checksumLine(run, text.substr(0, line)))
            return std::nullopt;
        const TomlDocument document = parseToml(text, {});
        const std::vector<TomlNode>& nodes = document.root.children;
        if (!document.faults.empty() || nodes.size() < 5 || nodes.back().key != "counts") return std::nullopt;
        const auto status = std::ranges::find(kRunStatusNames, nodes[0].text);
        if (status == kRunStatusNames.end()) return std::nullopt;
        result.status = static_cast<RunResult::Status>(status - kRunStatusNames.begin());
        result.endSeconds = parseReal(nodes[1].text);
        result.stateHash = nodes[2].text;
        result.note = nodes[3].text;
        for (const TomlNode& node : nodes) {
            const auto measure = std::ranges::find(measures_, node.key, &SweepMeasure::name);
            if (measure != measures_.end())
                result.measures[measure - measures_.begin()] = parseReal(node.text);
        }
        for (const TomlNode& count : nodes.back().children) {
            result.counts.push_back(static_cast<std::uint32_t>(parseInteger(count.text)));
        }
    } catch (const InputError&) {
        return std::nullopt;
    }
    return result;
}

void pruneSweepCache(const fs::path& used, std::size_t kept) {
    std::error_code ignored;
    fs::last_write_time(used, fs::file_time_type::clock::now(), ignored);
    std::vector<std::pair<fs::file_time_type, fs::path>> folders;
    for (const fs::path& folder : entriesOf(used.parent_path())) {
        const std::string name = pathToUtf8(folder.filename());
        const bool cached =
            name.size() == 16 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
        if (cached) folders.emplace_back(fs::last_write_time(folder, ignored), folder);
    }
    std::ranges::sort(folders, std::greater());
    for (std::size_t index = kept; index < folders.size(); ++index)
        OutputFolder::discard(folders[index].second);
}

}  // namespace shoal
