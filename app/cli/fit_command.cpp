#include <fmt/format.h>

#include "app/cli/common_options.h"
#include "core/base/output_folder.h"
#include "core/experiments/fit/fit.h"
#include "core/experiments/fit/simulated_tracks.h"
#include "core/history/starting_scenario.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"

namespace shoal::cli {
namespace {

class FitCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        declareScenario(arguments, scenario_);
        arguments.required("--to", "FILE", "The tracks to fit to, as `measure` reads them.",
                           into(file_, parsePath));
        arguments.repeated("--free", "KEY=FROM:TO ...", "A parameter to fit, and the range to search.",
                           [&](const std::string& text) { request_.free.push_back(parseSetting(text)); });
        arguments.required("--out", "DIR",
                           "The folder for fitted.toml and the tables; the same fit resumes there.",
                           into(request_.folder, parsePath));
        arguments.optional("--runs", "N", "Simulations to spend: 200 by default.",
                           between(request_.runs, kFewestFitRuns, kMaxFitRuns));
        arguments.optional("--duration", "SECONDS", "Simulated time of each run; by default the recording's.",
                           [&](const std::string& text) {
                               request_.duration = parseSeconds(text);
                               if (request_.duration == 0) throw InputError("use a time above 0");
                           });
        declareSettings(arguments, request_.settings);
        declareSeed(arguments, request_.settings);
        declareTrackOptions(arguments, options_);
        arguments.optional("--jobs", "N", "Runs at a time; 0, the default, is one for each core.",
                           between(request_.jobs, 0, 1024));
        declareDialect(arguments, request_.dialect);
        arguments.flag("--force", "Replace a different fit or other results in DIR.", request_.force);
    }

    int run() override {
        std::error_code absent;
        for (const std::filesystem::path& input : {file_, scenario_}) {
            if (equivalent(input, request_.folder, absent) || OutputFolder::owns(request_.folder, input))
                throw InputError(
                    "the results would replace the fit's own input; choose another folder for --out");
        }
        request_.scenario = loadStartingScenario(scenario_, request_.settings);
        sayWarnings(request_.scenario.warnings);
        const Interruption interruption;
        ProgressDisplay display;
        const TrackFile recording =
            readTracks(file_, options_, display.of(interruption, "reading").part(0, 0.01));
        const std::uint32_t headCount = measureTracks(recording.tracks).headCount();
        display.clear();
        say("Columns: " + recording.columns);
        sayNotes(recording.notes);
        for (const Setting& taken : adoptRecording(request_, recording.tracks, headCount))
            say(fmt::format("From the recording: {} = {}", taken.key, taken.value));
        sayNotes(
            mismatches(request_.scenario.scenario, request_.species.value(), recording.tracks, headCount));

        const auto status = [&](double share) {
            return fmt::format("{:.0f} of {} runs", share * static_cast<double>(request_.runs),
                               request_.runs);
        };
        try {
            const FitResult result =
                fitScenario(request_, recording.tracks, pathToUtf8((file_ / "").parent_path().filename()),
                            display.of(interruption, status));
            display.clear();
            sayEach(result.backups);
            report(result);
        } catch (const Canceled&) {
            display.clear();
            say("Interrupted. The same command resumes the fit.");
            return kExitFailed;
        }
        return kExitDone;
    }

private:
    void report(const FitResult& result) const {
        if (result.resumed > 0) say(fmt::format("Resumed: {} runs were already done.", result.resumed));
        if (result.unusable > 0)
            warn(fmt::format("{} runs could not be used; runs.csv says why", result.unusable));
        for (const FittedParameter& each : result.parameters)
            printResult(fmt::format("{} = {}: {}\n", each.key, each.value, each.remark()));
        const auto line = [](std::string_view name, double start, double distance, double floor) {
            if (!std::isnan(floor))
                printResult(fmt::format("{:<18}{:>9.3f}{:>7.3f}{:>7.3f}\n", name, distance, floor, start));
        };
        const Comparison& comparison = result.comparison;
        printResult(fmt::format("\n{:<18}{:>9}{:>7}{:>7}\n", "second half", "distance", "floor", "start"));
        for (std::size_t each = 0; each < kCompared.size(); ++each)
            line(kCompared[each].name, result.start[each], comparison.distances[each],
                 comparison.floors[each]);
        line("mean", wholeDistance(result.start, comparison.floors),
             wholeDistance(comparison.distances, comparison.floors), meanDistance(comparison.floors));
        sayNotes(result.caveats);
        say("Done; the fitted scenario is " + pathToUtf8(request_.folder / "fitted.toml"));
    }

    std::filesystem::path scenario_;
    std::filesystem::path file_;
    TrackOptions options_;
    FitRequest request_;
};

}  // namespace

std::unique_ptr<Subcommand> makeFitCommand() {
    return std::make_unique<FitCommand>();
}

}  // namespace shoal::cli
