#include "core/tracks/track_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/measures/tracks.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/text.h"
#include "core/tracks/numpy_file.h"
#include "core/tracks/timed_table.h"
#include "core/tracks/track_folder.h"

namespace shoal {
namespace {

/// A kick takes some ten frames to show, and fish kick about once a second.
constexpr double kFramesInAKick = 10;
/// Kicks that are quicker than a video shows are compared as it shows them.
constexpr double kVideoRate = 25;

/// The share of the way through three frames that a central difference sees; NaN if nothing moves.
double straightnessOf(const Tracks& tracks) {
    std::vector<std::array<const TrackPoint*, 2>> latest(tracks.animals.size());
    double chords = 0;
    double ways = 0;
    for (const TrackPoint& now : tracks.sightings) {
        const auto [first, second] = latest[now.animal];
        latest[now.animal] = {second, &now};
        if (first == nullptr || first->frame + 2 != now.frame) continue;
        const auto between = [&](const TrackPoint* from, const TrackPoint* to) {
            return glm::length(tracks.arena.offset(from->position, to->position));
        };
        chords += between(first, &now);
        ways += between(first, second) + between(second, &now);
    }
    return chords / ways;
}

/// Sets what the tracks resolve, and gives the reason in `notes` if that is not everything. `swim` is known
/// for a run's own tracks.
void judgeSampling(Tracks& tracks, const SwimParams* swim, std::vector<std::string>& notes) {
    using enum Tracks::Resolves;
    const bool kicks = swim != nullptr && swim->gait == Gait::BurstCoast;
    const double cycle = kicks ? swim->burn + (swim->coast[0] + swim->coast[1]) / 2 : 1;
    const double needed = std::min(kVideoRate, kFramesInAKick / cycle);
    if (tracks.rate >= 0.99 * needed) return;
    // In a video, a crooked way may be no more than the tracker's jitter, so it counts for less.
    const bool run = tracks.comeAndGo;
    const double straightness = run || tracks.rate < needed / 2 ? straightnessOf(tracks) : 1;
    tracks.resolves = straightness < 0.9 ? Places : !run ? Turns : straightness < 0.97 ? Directions : Speeds;

    constexpr std::array kBeyond{"polarization, milling, rotation", "speed", "turning_rate", "kick_interval"};
    const std::string reason = tracks.resolves < Speeds
                                   ? fmt::format(
                                         "the animals turn so much between frames that a velocity misses at "
                                         "least {:.0f}% of their way",
                                         100 * (1 - straightness))
                                   : fmt::format("kicks need {:.3g}", needed);
    notes.push_back(
        fmt::format("{} left empty: there are {:.3g} frames a second, and {}{}",
                    fmt::join(std::span(kBeyond).subspan(static_cast<std::size_t>(tracks.resolves)), ", "),
                    tracks.rate, reason, run ? "; run again with --sample 0" : ""));
}

namespace fs = std::filesystem;

TableReport readCube(const fs::path& path, const TrackOptions& options, RawTracks& raw,
                     const Progress& progress) {
    const NumpyArray cube = readNpy(path);
    const std::size_t axes = cube.shape.size() == 2 || cube.shape.size() == 3 ? cube.shape.back() : 0;
    if (axes < 2 || axes > 3) {
        refuseFile(path,
                   fmt::format("the array is {}, but must be frames × animals × 2 or 3, or frames × 2 or 3",
                               fmt::join(cube.shape, " × ")));
    }
    raw.declare({.yUp = options.yUp});
    const std::size_t frames = cube.values.empty() ? 0 : cube.shape[0];
    const std::size_t animals = cube.values.empty() ? 0 : cube.values.size() / frames / axes;
    for (std::size_t animal = 0; animal < animals; ++animal) raw.animal(std::to_string(animal + 1));
    for (std::size_t frame = 0; frame < frames; ++frame) {
        for (std::uint32_t animal = 0; animal < animals; ++animal) {
            glm::dvec3 at(0);
            for (std::size_t axis = 0; axis < axes; ++axis) {
                const double value =
                    cube.values[cube.firstAxisFastest ? frame + frames * (animal + animals * axis)
                                                      : axis + axes * (animal + animals * frame)];
                at[static_cast<int>(axis)] = isNoDataMark(value) ? NAN : value;
            }
            if (std::isfinite(at.x + at.y + at.z))
                raw.add(static_cast<double>(frame), 0, animal, at * options.scale.value_or(1));
        }
        if (frame % 1024 == 0) progress(static_cast<double>(frame) / static_cast<double>(frames));
    }
    TableReport report{"a NumPy array", fmt::format("{} frames × {} animals × {} axes, in units of {:g} m",
                                                    frames, animals, axes, options.scale.value_or(1))};
    if (animals > frames)
        report.notes.emplace_back(
            "there are more animals than frames; the array's first axis must be the frames");
    return report;
}

TableReport readTRexArchive(const fs::path& path, const TrackOptions& options, const std::string& name,
                            RawTracks& raw) {
    constexpr double kLatest = 1e15;
    const auto array = [&](const std::string& key) { return readNpz(path, key).values; };
    const std::string source = array("X#wcentroid").empty() ? "" : "#wcentroid";
    const std::vector<double> x = array("X" + source);
    const std::vector<double> y = array("Y" + source);
    std::vector<double> frames = array("frame");
    std::vector<double> times = array("time");
    std::vector<double> missing = array("missing");
    const bool framed = frames.size() == x.size();
    const bool timed = times.size() == x.size();
    if (x.empty() || y.size() != x.size() || !(framed || timed))
        refuseFile(path, "expected TRex's arrays X#wcentroid, Y#wcentroid and time, of one length");
    // Without a calibration, its centimeters are pixels.
    const std::vector<double> calibration = array("cm_per_pixel");
    const bool inCentimeters = calibration.size() == 1 && calibration[0] > 0 && calibration[0] != 1;
    raw.declare({.hasFrames = framed, .hasTimes = timed, .hasScale = inCentimeters, .yUp = options.yUp});
    const double meters = options.scale.value_or(0.01);
    const std::uint32_t animal = raw.animal(name);
    if (!framed) frames.assign(x.size(), NAN);
    times.resize(x.size());
    missing.resize(x.size());
    for (std::size_t row = 0; row < x.size(); ++row) {
        if (missing[row] == 0 && std::isfinite(x[row] + y[row]) &&
            std::abs(timed ? times[row] : frames[row]) < kLatest)
            raw.add(frames[row], times[row], animal, glm::dvec3(x[row], y[row], 0) * meters);
    }
    TableReport report{"TRex",
                       fmt::format("{0}; x and y: \"X{1}\" and \"Y{1}\" in units of {2:g} m",
                                   timed ? "time: \"time\" in s" : "frame: \"frame\"", source, meters)};
    if (inCentimeters && meters != 0.01)
        report.notes.push_back(fmt::format("the file's lengths are in cm, but --scale {:g} is used", meters));
    return report;
}

}  // namespace

bool isTrackPath(const fs::path& path) {
    std::error_code absent;
    return isTrackFileName(path) || is_directory(path, absent);
}

TrackFile readTracks(const fs::path& path, const TrackOptions& given, const Progress& progress) {
    TrackOptions options = given;
    const std::vector<fs::path> files = filesOfRecording(path, TableKind::Tracks, options);
    RawTracks raw(files.size() == 1 ? files[0] : path, options);
    TrackFile result{.path = path};
    TableReport report;
    for (std::size_t index = 0; index < files.size(); ++index) {
        const Progress advance = progress.nth(index, files.size());
        const fs::path& file = files[index];
        const std::string animal = files.size() > 1 ? pathToUtf8(file.stem()) : "";
        const std::string suffix = lowerCase(pathToUtf8(file.extension()));
        const bool isArray = suffix == ".npy" || suffix == ".npz";
        if (isArray && options.columns != TrackOptions().columns)
            refuseFile(file, "an array has no columns to name; leave out --columns");
        report = !isArray           ? readTimedTable(file, TableKind::Tracks, options, animal, raw, advance)
                 : suffix == ".npy" ? readCube(file, options, raw, advance)
                                    : readTRexArchive(file, options, animal, raw);
        for (std::string& note : report.notes) {
            if (std::ranges::count(result.notes, note) == 0) result.notes.push_back(std::move(note));
        }
        advance(1);
    }
    result.format = report.format;
    result.columns = report.columns;
    if (files[0] != path) {
        result.columns = fmt::format("from {}{}; {}", pathToUtf8(files[0].lexically_relative(path)),
                                     files.size() > 1 ? fmt::format(" and {} more", files.size() - 1) : "",
                                     report.columns);
    }

    std::optional<Scenario> run;
    std::error_code absent;
    const fs::path scenario = files[0].parent_path() / "scenario.toml";
    if (report.format == kOwnTrackFormat && !options.scale && exists(scenario, absent))
        run = loadScenario(scenario, {}, ReadFor::Editing).scenario;
    result.tracks = raw.finish(run ? std::optional(Arena::of(run->world)) : std::nullopt, result.notes);
    result.tracks.comeAndGo = report.simulated;
    const auto species = run ? run->findSpecies(result.tracks.species) : std::nullopt;
    judgeSampling(result.tracks, run && species ? &run->species[*species].swim : nullptr, result.notes);
    return result;
}

}  // namespace shoal
