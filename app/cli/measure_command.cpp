#include <fmt/format.h>

#include "app/cli/common_options.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"
#include "core/tracks/measure_files.h"

namespace shoal::cli {
namespace {

class MeasureCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.positional(
            "FILE", "A tracking program's file or folder, a result folder, or a depth logger's table.",
            into(file_, parsePath));
        arguments.required("--out", "DIR", "The folder for the tables.", into(out_, parsePath));
        declareTrackOptions(arguments, options_);
        arguments.optional("--dive-threshold", "METERS",
                           "Read a depth logger's table; a dive is deeper than this.",
                           [&](const std::string& text) {
                               threshold_ = parseReal(text);
                               if (threshold_ < 0) throw InputError("use a depth of 0 or more");
                           });
        arguments.optional("--surface-offset", "METERS",
                           "What the logger reads at the surface; 0 by default.", into(offset_, parseReal));
        declareDialect(arguments, dialect_);
        arguments.flag("--force", "Replace the results that DIR holds.", force_);
    }

    int run() override {
        if (offset_ && !threshold_) throw InputError("--surface-offset needs --dive-threshold");
        reserveFolder();
        const MeasureSummary summary =
            threshold_ ? measureDives({*threshold_, offset_.value_or(0)}) : measure();
        for (const auto& [name, value] : summary)
            printResult(
                fmt::format("{:<18}{}\n", name, std::isnan(value) ? "none" : fmt::format("{:.6g}", value)));
        say("Done; the tables are in " + pathToUtf8(out_));
        return kExitDone;
    }

private:
    static FileNames fileNames() { return {kMeasureFiles.begin(), kMeasureFiles.end()}; }

    void reserveFolder() {
        std::error_code absent;
        if (equivalent(file_, out_, absent) || OutputFolder::owns(out_, file_)) {
            throw InputError(pathToUtf8(file_) +
                             " would be replaced by the results; choose another folder for --out");
        }
        folder_ = OutputFolder::reserve(out_, fileNames(), force_);
    }

    void replaceResults() const {
        if (!folder_) return;
        folder_->replace(fileNames(), force_);
        sayEach(folder_->takeNotes());
    }

    MeasureSummary measure() const {
        const Interruption interruption;
        ProgressDisplay display;
        const TrackFile file = readTracks(file_, options_, display.of(interruption, "reading").part(0, 0.3));
        const TrackMeasures measures =
            measureTracks(file.tracks, display.of(interruption, "measuring").part(0.3, 0.65));
        display.clear();
        say(fmt::format("Read {} positions, as from {}; {:.1f}% are missing", file.tracks.sightings.size(),
                        file.format, 100 * measures.gapShare()));
        say("Columns: " + file.columns);
        sayNotes(file.notes);
        // Only now that the file has been read, so that a bad one costs no earlier results.
        replaceResults();
        return writeMeasures(out_, file.tracks, measures, dialect_,
                             display.of(interruption, "writing").part(0.65, 1));
    }

    MeasureSummary measureDives(const DiveRule& rule) const {
        const Interruption interruption;
        ProgressDisplay display;
        const DepthLog log = readDepthLog(file_, options_, rule, display.of(interruption, "reading"));
        display.clear();
        say(fmt::format("Read {} diver{}, as from {}; {:.1f}% of the readings are missing", log.divers.size(),
                        log.divers.size() == 1 ? "" : "s", log.format, 100 * log.gapShare));
        say("Columns: " + log.columns);
        sayNotes(log.notes);
        replaceResults();
        return writeDives(out_, log, dialect_);
    }

    std::filesystem::path file_;
    std::filesystem::path out_;
    std::optional<OutputFolder> folder_;
    TrackOptions options_;
    std::optional<double> threshold_;
    std::optional<double> offset_;
    CsvDialect dialect_ = CsvDialect::Standard;
    bool force_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> makeMeasureCommand() {
    return std::make_unique<MeasureCommand>();
}

}  // namespace shoal::cli
