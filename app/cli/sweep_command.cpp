#include <fmt/format.h>

#include <utility>

#include "app/cli/common_options.h"
#include "core/base/named_file.h"
#include "core/experiments/sweep/slurm.h"
#include "core/experiments/sweep/sweep_design.h"
#include "core/experiments/sweep/sweep_folder.h"
#include "core/experiments/sweep/sweep_merge.h"
#include "core/experiments/sweep/sweep_runner.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"

namespace shoal::cli {
namespace {

/// Writes the folder's tables, names the missing and failed runs, and returns the exit status.
int mergeAndReport(const SweepFolder& folder, CsvDialect dialect) {
    const MergeReport report = mergeSweep(folder, dialect);
    sayEach(folder.output().takeNotes());
    const std::size_t runs = folder.plan().runs();
    say(fmt::format("{} of {} runs are in {}, with their means in summary.csv", runs - report.missing.size(),
                    runs, pathToUtf8(folder.path() / "runs.csv")));
    if (folder.plan().sensitivity()) {
        say(folder.plan().seeds().size() > 1
                ? "Each key's effect is in sensitivity.csv, and that of the seeds in noise.csv"
                : "sensitivity.csv is empty: one seed cannot tell an effect from noise. Run the analysis "
                  "again.");
    }
    if (report.missing.size() > 0) {
        say("Missing runs: " + report.missing.text() + ". Run the sweep again to do only those.",
            MessageKind::MissingRuns);
    }
    if (report.failed.size() > 0)
        say("Failed runs: " + report.failed.text() + ". The note column says why.", MessageKind::FailedRuns);
    return report.missing.size() + report.failed.size() == 0 ? kExitDone : kExitFailed;
}

Shard parseShard(const std::string& text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) throw InputError(cited(text) + " is not I/N; write one such as 1/4");
    const std::int64_t count = parseBetween(text.substr(slash + 1), 1, kMaxSweepRuns);
    return {static_cast<std::size_t>(parseBetween(text.substr(0, slash), 1, count)),
            static_cast<std::size_t>(count)};
}

double bytesOfFilesIn(const std::filesystem::path& folder) {
    double bytes = 0;
    for (const std::filesystem::path& file : entriesOf(folder)) {
        std::error_code gone;
        const std::uintmax_t size = file_size(file, gone);
        if (!gone) bytes += static_cast<double>(size);
    }
    return bytes;
}

class SweepCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("SCENARIO",
                             "A scenario, as for `run`, or a sweep file, which the options then change.",
                             into(source_, parsePath));
        arguments.optional("--out", "DIR", "The sweep's folder. The same command again resumes it.",
                           into(out_, parsePath));
        declareDesign(arguments);
        arguments.optional("--jobs", "N", "Runs at a time; by default one for each core.",
                           between(options_.jobs, 0, 4096));
        arguments.optional("--shard", "I/N",
                           "Do only share I of N, from 1; `shoal-cli merge` joins the shares.",
                           into(options_.shard, parseShard));
        arguments.flag("--dry-run", "Check every combination, estimate time and disk, and run nothing.",
                       dryRun_);
        arguments.optional(
            "--save", "FILE.toml", "Save the sweep as a file, to run again.", [&](const std::string& text) {
                save_ = parsePath(text);
                if (exists(save_) && !isSweepFile(save_))
                    throw InputError(text + " exists and is no sweep file; choose another name");
            });
        arguments.flag("--slurm", "Run nothing, but write scripts that submit the sweep to Slurm.", slurm_);
        arguments.optional(
            "--tasks", "N",
            "Tasks in the Slurm job array; 100 by default and 1000 at most. Each gets --jobs cores.",
            between(tasks_, 1, kMaxSweepRuns));
        arguments.flag("--retry-failed", "Do again the runs that are recorded as failed.",
                       options_.retryFailed);
        declareDialect(arguments, options_.dialect);
        arguments.flag("--force", "Replace a different sweep or other results in DIR.", force_);
    }

    int run() override {
        if (out_.empty() && !dryRun_ && (save_.empty() || slurm_))
            throw InputError("--out is required: name the sweep's folder");
        if (slurm_ && options_.shard.count > 1)
            throw InputError("--slurm makes the shards itself; use --tasks, not --shard");
        if (!slurm_ && tasks_ > 0) throw InputError("--tasks has no effect without --slurm");
        if (out_.empty() && !dryRun_ &&
            (options_.shard.count > 1 || options_.jobs > 0 || options_.retryFailed || force_ ||
             options_.dialect != CsvDialect::Standard)) {
            warn(
                "a sweep file does not keep --shard, --jobs, --retry-failed, --csv or --force; give "
                "them when you run it");
        }
        SweepPlan plan(wantedSweep());
        sayWarnings(plan.checkCombinations());
        if (!save_.empty()) save(plan);
        if (dryRun_) printEstimate(plan);
        if (dryRun_ || out_.empty()) return kExitDone;

        const SweepFolder folder = SweepFolder::claim(out_, std::move(plan), force_);
        sayEach(folder.output().takeNotes());
        return slurm_ ? prepareSlurm(folder) : runHere(folder);
    }

private:
    /// An option that stands for a key of a sweep file, and wins over it.
    template <class Field, class Parse>
    Arguments::Handler overriding(const char* key, Field Sweep::*field, Parse parse) {
        return [=, this](const std::string& text) {
            changes_.emplace_back([key, field, value = parse(text)](Sweep& sweep) {
                sweep.*field = value;
                sweep.origins.erase(key);
            });
        };
    }

    void declareDesign(Arguments& arguments) {
        arguments.optional("--duration", "SECONDS", "Simulated time of each run.",
                           overriding("duration", &Sweep::duration, parseSeconds));
        arguments.optional("--seeds", "1..20", "The seeds of each combination, as ranges or a list.",
                           overriding("seeds", &Sweep::seeds, [](const std::string& text) {
                               parseSeeds(text);
                               return text;
                           }));
        arguments.repeated("--vary", "KEY=VALUES", "Values as A,B,C or FROM:TO:STEP; all keys are crossed.",
                           [&](const std::string& text) { varied_.push_back(parseSetting(text)); });
        declareSettings(arguments, settings_);
        arguments.optional("--latin-hypercube", "N", "Sample N points from the keys varied as FROM:TO.",
                           overriding("latin_hypercube", &Sweep::hypercube, [](const std::string& text) {
                               return parseBetween(text, 1, kMaxSweepRuns);
                           }));
        const auto parseGroups = [](const std::string& text) { return parseBetween(text, 2, kMaxSweepRuns); };
        arguments.optional("--morris", "N",
                           "Rank the keys varied as FROM:TO by their effects at N points; try 20.",
                           overriding("morris", &Sweep::morris, parseGroups));
        arguments.optional("--sobol", "N", "Find those keys' shares of the variance, from N points; try 256.",
                           overriding("sobol", &Sweep::sobol, parseGroups));
        arguments.optional("--hypercube-seed", "N", "Draw another sample for any of these three.",
                           overriding("hypercube_seed", &Sweep::hypercubeSeed, parseInteger));
        arguments.optional(
            "--design", "FILE.csv", "Run each row of a table that has keys as its header.",
            [&](const std::string& text) {
                changes_.emplace_back([path = parsePath(text)](Sweep& sweep) { readDesign(path, sweep); });
            });
        arguments.optional("--burn-in", "SECONDS", "Leave the start of each run out of its means.",
                           overriding("burn_in", &Sweep::burnIn, parseSeconds));
        arguments.optional("--sample", "SECONDS", "Time between samples: 1 by default.",
                           overriding("sample", &Sweep::sample, parseSeconds));
        arguments.repeated("--stop-when", "CONDITION",
                           "End a run early: extinct, SPECIES=0, 'SPECIES<N' or 'SPECIES>N'.",
                           [&](const std::string& text) { stopWhen_.push_back(text); });
        arguments.flag("--series", "Keep each run's result files, and write the mean counts over time.",
                       series_);
    }

    Sweep wantedSweep() const {
        Sweep sweep = isSweepFile(source_) ? loadSweep(source_) : Sweep{.scenario = source_};
        for (const auto& change : changes_) change(sweep);
        for (const std::vector<Setting>* typed : {&settings_, &varied_}) {
            for (const Setting& setting : *typed) {
                const auto sameKey = [&](const Setting& written) {
                    return sameWord(written.key, setting.key);
                };
                std::erase_if(sweep.settings, sameKey);
                std::erase_if(sweep.varied, sameKey);
                sweep.origins.erase(setting.key);
            }
        }
        sweep.settings.insert(sweep.settings.end(), settings_.begin(), settings_.end());
        sweep.varied.insert(sweep.varied.end(), varied_.begin(), varied_.end());
        sweep.stopWhen.insert(sweep.stopWhen.end(), stopWhen_.begin(), stopWhen_.end());
        sweep.series = sweep.series || series_;
        return sweep;
    }

    void save(const SweepPlan& plan) const {
        NamedFile file(save_, FileKind::Scenario);
        file.write(sweepToToml(plan.sweep(), save_.parent_path()));
        sayEach({file.note()});
    }

    std::size_t jobsFor(std::size_t runs) const {
        return std::clamp<std::size_t>(runs, 1, options_.jobs > 0 ? options_.jobs : availableCores());
    }

    void printEstimate(const SweepPlan& plan) const {
        const SweepEstimate estimate = estimateSweep(plan);
        const std::size_t jobs = jobsFor(plan.runs());
        printResult(
            fmt::format("{} runs: {} combinations x {} seeds, {} s each\nAbout {} of one core, or {} with {} "
                        "at a time\nAbout {} of disk\n",
                        plan.runs(), plan.combinations(), plan.seeds().size(), plan.sweep().duration,
                        roughDuration(estimate.coreSeconds),
                        roughDuration(estimate.coreSeconds / static_cast<double>(jobs)), jobs,
                        roughSize(estimate.bytes)));
        if (options_.shard.count > 1) say("This is the whole sweep, and not only the one shard.");
    }

    int prepareSlurm(const SweepFolder& folder) const {
        constexpr std::size_t kDefaultTasks = 100;
        const std::size_t wanted = std::min(tasks_ > 0 ? tasks_ : kDefaultTasks, folder.plan().runs());
        const std::size_t tasks = std::min(wanted, kMaxSlurmTasks);
        if (tasks < wanted) {
            warn(
                fmt::format("--tasks {} is past Slurm's default limit on an array; using {}. --jobs "
                            "gives each task more cores.",
                            tasks_, tasks));
        }
        const std::filesystem::path submit = writeSlurmScripts(
            folder,
            {programPath(), tasks, std::max(1, options_.jobs), options_.dialect, options_.retryFailed});
        sayEach(folder.output().takeNotes());
        say(fmt::format("Wrote a job array of {} tasks for {} runs. Submit it, with any sbatch options, by:",
                        tasks, folder.plan().runs()));
        printResult(shellWord(pathToUtf8(submit)) + "\n");
        return kExitDone;
    }

    SweepCounts runShard(const SweepFolder& folder) {
        const Interruption interruption;
        ProgressDisplay display;
        bool outOfMemory = false;
        std::size_t left = 0;
        SweepOptions options = options_;
        SweepCounts counts;
        options.onCounts = [&](const SweepCounts& now) {
            if (counts.total == 0 && now.resumed > 0)
                say(fmt::format("Resuming: {} of {} runs are already done.", now.resumed, now.total));
            counts = now;
            left = now.total - now.resumed;
        };
        const auto status = [&](double) {
            return fmt::format("{} of {} runs", counts.finished, counts.total);
        };
        bool estimated = !folder.plan().sweep().series;
        options.onResult = [&](const RunResult& result) {
            if (result.status == RunResult::Status::Failed) {
                display.clear();
                say(fmt::format("Run {} failed: {}", result.run, result.note));
                outOfMemory = outOfMemory || result.note == kOutOfMemoryNote;
            } else if (!std::exchange(estimated, true)) {
                display.clear();
                sayIfLarge(bytesOfFilesIn(folder.seriesFolder(result.run)) * static_cast<double>(left), out_,
                           "a longer --sample makes them smaller");
            }
        };
        const auto lowerJobs = [&] {
            return fmt::format("{} runs at a time need more memory or threads than there are; lower --jobs",
                               jobsFor(left));
        };
        try {
            runSweep(folder, options, display.of(interruption, status));
            display.clear();
            if (outOfMemory && jobsFor(left) > 1) say(lowerJobs() + ", and add --retry-failed");
            return counts;
        } catch (const Canceled&) {
            return counts;
        } catch (const std::bad_alloc&) {
            if (jobsFor(left) == 1) throw;
        } catch (const std::system_error& error) {
            if (error.code() != std::errc::resource_unavailable_try_again &&
                error.code() != std::errc::not_enough_memory)
                throw;
        }
        throw std::runtime_error(lowerJobs());
    }

    int runHere(const SweepFolder& folder) {
        const SweepCounts end = runShard(folder);
        if (end.finished < end.total) say("Interrupted. The same command resumes the sweep.");
        if (options_.shard.count == 1) return mergeAndReport(folder, options_.dialect);
        say(fmt::format("Shard {}/{}: {} of {} runs are done. When all shards are: shoal-cli merge {}{}",
                        options_.shard.index, options_.shard.count, end.finished, end.total,
                        shellWord(pathToUtf8(out_)),
                        options_.dialect == CsvDialect::Standard ? "" : " --csv semicolon"));
        return end.finished == end.total && end.failed == 0 ? kExitDone : kExitFailed;
    }

    std::filesystem::path source_;
    std::filesystem::path out_;
    std::filesystem::path save_;
    std::vector<std::function<void(Sweep&)>> changes_;
    std::vector<Setting> settings_;
    std::vector<Setting> varied_;
    std::vector<std::string> stopWhen_;
    SweepOptions options_;
    std::size_t tasks_ = 0;
    bool series_ = false;
    bool dryRun_ = false;
    bool slurm_ = false;
    bool force_ = false;
};

class MergeCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("DIR", "The folder that the sweep's shards wrote to.", into(folder_, parsePath));
        declareDialect(arguments, dialect_);
    }

    int run() override { return mergeAndReport(SweepFolder::join(folder_), dialect_); }

private:
    std::filesystem::path folder_;
    CsvDialect dialect_ = CsvDialect::Standard;
};

}  // namespace

std::unique_ptr<Subcommand> makeSweepCommand() {
    return std::make_unique<SweepCommand>();
}

std::unique_ptr<Subcommand> makeMergeCommand() {
    return std::make_unique<MergeCommand>();
}

}  // namespace shoal::cli
