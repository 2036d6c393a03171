#include <fmt/format.h>

#include "app/cli/common_options.h"
#include "core/base/named_file.h"
#include "core/history/run.h"
#include "core/history/saved_run.h"
#include "core/history/starting_scenario.h"
#include "core/records/extinctions.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/setting_checks.h"
#include "core/scenario/text.h"

namespace shoal::cli {
namespace {

class RunCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        declareScenario(arguments, scenario_);
        arguments.required("--duration", "SECONDS", "Simulated time; a saved run goes on for this much more.",
                           into(duration_, parseSeconds));
        arguments.required("--out", "DIR", "The folder for the result files.", into(out_, parsePath));
        declareSettings(arguments, settings_);
        declareSeed(arguments, settings_);
        arguments.optional("--sample", "SECONDS", "Time between samples: 1 by default, and 0 for every step.",
                           into(sample_, parseSeconds));
        arguments.flag("--tracks", "Also write tracks.csv: every creature at every sample.", results_.tracks);
        arguments.optional("--track-species", "NAME", "Write tracks of this species only.",
                           into(trackSpecies_));
        arguments.optional("--track-id", "ID", "Write the track of this creature only.",
                           between(trackId_, 1, INT64_MAX));
        arguments.optional("--save", "FILE.shoal", "Also save the run, to open in the app or to continue.",
                           [&](const std::string& text) {
                               save_ = parsePath(text);
                               if (!isSavedRunPath(save_)) throw InputError("the name must end in .shoal");
                           });
        declareDialect(arguments, results_.dialect);
        arguments.flag("--force", "Replace the results that DIR holds.", results_.force);
        declareThreads(arguments, options_.simulation.threads);
        declareSimd(arguments, options_.simulation.simd);
    }

    int run() override {
        results_.tracks = results_.tracks || trackSpecies_ || trackId_ != kNoCreature;
        options_.keepHistory = !save_.empty();
        const bool continued = isSavedRunPath(scenario_);
        if (std::error_code absent; exists(save_, absent))
            saved_.emplace(save_, FileKind::Run);  // before it may be read
        Run run = continued ? continueSavedRun() : startRun();
        const Tick first = run.tick();

        checkDuration(run.scenario(), duration_, "--duration", first);

        const Scenario scenario = scenarioWithJournal(run.scenario(), run.branches().at(run.branch()));
        const FileNames names = resultFileNames(scenario, results_);
        const OutputFolder folder = OutputFolder::reserve(out_, names, results_.force);
        if (!save_.empty() && !saved_) saved_.emplace(save_, FileKind::Run);  // which may lie in that folder
        const Interruption interruption(std::chrono::seconds(1));
        folder.replace(names, results_.force);
        sayEach(folder.takeNotes());
        ResultWriter writer(folder, scenario, results_);
        if (!continued) watch_ = ExtinctionWatch(run.scenario());
        if (!continued) write(writer, run.newRecords());
        for (const RecordBatch& batch : editRecords_) write(writer, batch);

        const Tick last = first + wholeSteps(run.scenario(), duration_, "--duration");
        const Tick reached = advance(run, writer, last, interruption);
        if (results_.tracks && !tracked_) warn("tracks.csv has no rows: " + whyNoTracks());
        RunSummary summary =
            run.hasWorld() ? run.summary() : RunSummary{.modelVersion = kModelVersion, .steps = reached};
        summary.continuedFrom = first;
        summary.interrupted = reached < last;
        writer.finish(summary);
        if (saved_) {
            if (!run.hasWorld()) run.seek(run.branch(), reached);
            saveRun(run.capture(), *saved_);
            sayEach({saved_->note()});
        }
        if (run.hasWorld()) sayWhoDiedOut(run);
        say(fmt::format("{} at {:.10g} s; the results are in {}",
                        failure_              ? "Stopped"
                        : summary.interrupted ? "Interrupted"
                                              : "Done",
                        run.scenario().seconds(reached), pathToUtf8(out_)));
        if (failure_) std::rethrow_exception(failure_);
        return summary.interrupted ? kExitFailed : kExitDone;
    }

private:
    static Tick wholeSteps(const Scenario& scenario, double seconds, std::string_view option) {
        const Tick steps = seconds > 0 ? std::max<Tick>(1, scenario.nearestTick(seconds)) : 0;
        if (std::abs(scenario.seconds(steps) - seconds) > 1e-6) {
            warn(fmt::format("{} {} is not a whole number of steps; using {:.10g}", option, seconds,
                             scenario.seconds(steps)));
        }
        return steps;
    }

    /// `sampling`, changed as far as the options ask.
    Sampling wantedSampling(const Scenario& scenario, Sampling sampling) const {
        if (sample_) {
            wholeSteps(scenario, *sample_, "--sample");
            sampling.seconds = *sample_;
        }
        if (!results_.tracks) return sampling;
        sampling.tracks = true;
        sampling.trackId = trackId_;
        sampling.trackSpecies = trackSpecies_ ? speciesNamed(scenario, *trackSpecies_) : std::nullopt;
        if (trackSpecies_ && !sampling.trackSpecies) {
            throw InputError("--track-species: " + unknownSpeciesMessage(scenario, *trackSpecies_));
        }
        return sampling;
    }

    Run startRun() {
        const ScenarioFile file = loadScenario(scenario_, settings_);
        sayWarnings(file.warnings);
        options_.simulation.sampling = wantedSampling(file.scenario, {});
        return Run(file.scenario, options_);
    }

    Run continueSavedRun() {
        History history = loadRun(scenario_);
        if (!replaysExactly(history)) warn(replayWarning(history));
        const Sampling sampling = wantedSampling(history.scenario, history.sampling);
        if (sampling != history.sampling && !save_.empty()) {
            throw InputError(
                "a saved run keeps its sampling; leave out --save, or --sample and the tracks options");
        }
        // A run that is saved over the file it came from loses nothing of it.
        std::error_code absent;
        if (saved_ && equivalent(scenario_, save_, absent) && !history.skippedColumns) saved_->goOn();
        history.sampling = sampling;
        watch_ = ExtinctionWatch(history.scenario);
        history.branches.at(history.branch).records.events.forEach([&](const EventRecord& event) {
            watch_.add(event);
        });
        Run run(history, options_);
        for (const Setting& setting : settings_) {
            run.apply({.key = setting.key, .value = setting.value});
            editRecords_.push_back(run.newRecords());
        }
        if (!settings_.empty()) sayWarnings(checkSettings(*run.simulation().scenario(), settings_));
        return run;
    }

    void write(ResultWriter& writer, const RecordBatch& batch) {
        writer.write(batch);
        tracked_ = tracked_ || !batch.tracks.empty();
        for (const EventRecord& event : batch.events) watch_.add(event);
    }

    void sayWhoDiedOut(const Run& run) const {
        std::vector<Extinction> ends;
        for (std::size_t index = 0; index < run.scenario().species.size(); ++index) {
            const auto species = static_cast<SpeciesIndex>(index);
            if (const auto end = watch_.endOf(species); end && run.simulation().count(species) == 0)
                ends.push_back(*end);
        }
        std::ranges::stable_sort(ends, {}, &Extinction::tick);
        for (const Extinction& end : ends) say(describe(run.scenario(), end));
    }

    std::string whyNoTracks() const {
        std::string wanted = trackSpecies_ ? " of the species " + cited(*trackSpecies_) : "";
        if (trackId_ != kNoCreature) wanted += fmt::format(" with --track-id {}", trackId_);
        return "no creature" + wanted + " was alive at a sample";
    }

    /// A step that fails ends the run as an interruption does, so that what came before it is kept.
    bool tryStep(Run& run, const std::stop_token& stop) {
        const std::size_t heads = run.simulation().headCount();
        try {
            return run.step(stop);
        } catch (const std::bad_alloc&) {
            failure_ = std::make_exception_ptr(std::runtime_error(fmt::format(
                "out of memory at {:.10g} s, with {} creatures; lower the counts or the birth rates",
                run.scenario().seconds(run.tick()), heads)));
        } catch (const std::exception&) {
            failure_ = std::current_exception();
        }
        return false;
    }

    Tick advance(Run& run, ResultWriter& writer, Tick last, const Interruption& interruption) {
        ProgressDisplay progress;
        const std::stop_token stop = interruption.token();
        const Tick first = run.tick();
        const Tick interval = run.sampling().interval(run.scenario());
        const std::uint64_t bytesAtFirst = writer.bytes();
        Tick tick = first;
        for (; tick < last && !interruption.requested() && tryStep(run, stop); ++tick) {
            write(writer, run.newRecords());
            if (tick + 1 == first + interval) {
                progress.clear();
                const double samples = static_cast<double>(last - first) / static_cast<double>(interval);
                sayIfLarge(static_cast<double>(writer.bytes() - bytesAtFirst) * samples, out_,
                           results_.tracks
                               ? "a longer --sample, --track-species or --track-id makes them smaller"
                               : "a longer --sample makes them smaller");
            }
            if (!progress.due()) continue;
            progress.show(
                static_cast<double>(tick + 1 - first) / static_cast<double>(last - first),
                fmt::format("{:.0f} s, {} creatures", run.simulation().time(), run.simulation().headCount()));
        }
        return tick;
    }

    std::filesystem::path scenario_;
    std::filesystem::path out_;
    std::filesystem::path save_;
    std::optional<NamedFile> saved_;
    double duration_ = 0;
    std::vector<Setting> settings_;
    std::optional<double> sample_;
    std::optional<std::string> trackSpecies_;
    CreatureId trackId_ = kNoCreature;
    ResultOptions results_;
    RunOptions options_;
    std::vector<RecordBatch> editRecords_;
    ExtinctionWatch watch_{Scenario{}};
    std::exception_ptr failure_;
    bool tracked_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> makeRunCommand() {
    return std::make_unique<RunCommand>();
}

}  // namespace shoal::cli
