#include "app/cli/track_arguments.h"

#include "core/scenario/schema/values.h"

namespace shoal::cli {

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
