#include "app/cli/common_options.h"

#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"

namespace shoal::cli {
namespace {

/// The enumerator whose word, in the enumeration's order, was typed.
template <class Enum>
Enum parseChoice(std::string_view text, std::initializer_list<std::string_view> words) {
    for (const std::string_view& word : words) {
        if (sameWord(word, text)) return static_cast<Enum>(&word - words.begin());
    }
    throw InputError(cited(text) + " is not a choice; use " + listOfChoices(words));
}

}  // namespace

void sayEach(const std::vector<std::string>& notes) {
    for (const std::string& note : notes) {
        if (!note.empty()) say(note);
    }
}

void declareScenario(Arguments& arguments, std::filesystem::path& scenario) {
    std::vector<std::string_view> names;
    for (const BuiltInScenario& builtIn : builtInScenarios()) names.push_back(builtIn.name);
    arguments.positional("SCENARIO", "A .toml scenario, a .shoal saved run, or " + listOfChoices(names) + ".",
                         into(scenario, parsePath));
}

void declareSeed(Arguments& arguments, std::vector<Setting>& settings) {
    arguments.optional("--seed", "N", "Use this seed instead of the scenario's.",
                       [&](const std::string& text) {
                           settings.push_back({"seed", text});
                       });
}

void declareSettings(Arguments& arguments, std::vector<Setting>& settings) {
    arguments.repeated("--set", "KEY=VALUE", "Change a parameter; `shoal-cli params` lists the keys.",
                       [&](const std::string& text) { settings.push_back(parseSetting(text)); });
}

void declareDialect(Arguments& arguments, CsvDialect& dialect) {
    arguments.optional("--csv", "standard|semicolon",
                       "semicolon writes ; and decimal commas, for spreadsheets that want them.",
                       [&](const std::string& text) {
                           dialect = parseChoice<CsvDialect>(text, {"standard", "semicolon"});
                       });
}

void declareThreads(Arguments& arguments, int& threads) {
    arguments.optional("--threads", "N", "Threads to use; 0, the default, is one for each core.",
                       between(threads, 0, 1024));
}

void declareSimd(Arguments& arguments, SimdTarget& simd) {
    arguments.optional("--simd", "best|avx2|sse4|scalar",
                       "The widest instruction set to use. All give the same results.",
                       [&](const std::string& text) {
                           simd = parseChoice<SimdTarget>(text, {"best", "avx2", "sse4", "scalar"});
                       });
}

void declareTrackOptions(Arguments& arguments, TrackOptions& options) {
    arguments.optional("--rate", "HZ", "Frames a second; needed when the file has no times.",
                       [&](const std::string& text) { options.setRate(text); });
    arguments.optional("--scale", "METERS_PER_UNIT",
                       "The length of a pixel or other unit; needed when the file states no unit.",
                       [&](const std::string& text) { options.setScale(text); });
    arguments.repeated("--columns", "ROLE=NAME,...",
                       "Give the column for time, date, frame, id, species, video, x, y, z, depth, part, "
                       "likelihood or missing: a name, a number from 1 or none, and perhaps :UNIT.",
                       [&](const std::string& text) { options.nameColumns(text); });
    arguments.optional(
        "--tank", "SIZE",
        "WIDTHxLENGTH, or a round tank's DIAMETER, in meters; by default what the tracks cover.",
        [&](const std::string& text) { options.setTank(text); });
    arguments.optional("--species", "NAME",
                       "The species, or a tracker's arena; by default that with the most rows.",
                       into(options.species));
    arguments.optional("--video", "NAME", "The recording to read, where a file or folder holds several.",
                       [&](const std::string& text) { options.setVideo(text); });
    arguments.optional("--part", "NAME",
                       "The body part to follow; by default the mean of those steadily seen.",
                       into(options.part));
    arguments.optional("--likelihood", "P", "Treat a body part with a lower likelihood as not seen.",
                       [&](const std::string& text) {
                           options.likelihood = parseReal(text);
                           if (options.likelihood < 0 || options.likelihood > 1)
                               throw InputError("use 0 to 1");
                       });
    arguments.flag("--y-up", "The file's y, or a log's depth, points up, and not down as in an image.",
                   options.yUp);
}

void sayNotes(std::span<const std::string> notes) {
    for (const std::string& note : notes) warn(note);
}

}  // namespace shoal::cli
