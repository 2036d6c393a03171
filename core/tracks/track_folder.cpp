#include "core/tracks/track_folder.h"

#include <map>

#include "core/scenario/text.h"
#include "core/tracks/raw_tracks.h"

namespace shoal {
namespace {

namespace fs = std::filesystem;

/// The files of each recording, by its name.
using Recordings = std::map<std::string, std::vector<fs::path>>;

std::string lowerName(const fs::path& path) {
    return lowerCase(pathToUtf8(path.filename()));
}

bool hasSuffix(const fs::path& path, std::initializer_list<std::string_view> suffixes) {
    return std::ranges::count(suffixes, lowerName(path.extension())) > 0;
}

bool nameHolds(const fs::path& path, std::initializer_list<std::string_view> words) {
    const std::string name = lowerName(path);
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

void refuseIfNotRead(const fs::path& file) {
    if (hasSuffix(file, {".h5", ".hdf5", ".slp"})) {
        refuseFile(file,
                   "HDF5 is not read; export CSV with `sio export FILE.slp -o FILE.csv` for SLEAP, "
                   "`deeplabcut.analyze_videos_converth5_to_csv(FOLDER)` for DeepLabCut, or "
                   "`idtrackerai_format SESSION --formats csv` for idtracker.ai");
    }
    if (hasSuffix(file, {".xlsx", ".xls", ".mat", ".parquet", ".pickle", ".db"}))
        refuseFile(file, "this kind of file is not read; export it as CSV");
}

/// What comes before the animal in a name such as "trial1_id0" or "Trial 1-Subject 2".
std::optional<std::string> videoOfAnimalFile(const fs::path& file) {
    const std::string stem = lowerName(file.stem());
    const std::size_t end = stem.find_last_not_of("0123456789 _-") + 1;
    for (const std::string_view word : {"id", "fish", "animal", "individual", "ind", "subject"}) {
        if (end == stem.size() || !stem.substr(0, end).ends_with(word)) continue;
        const std::string before = pathToUtf8(file.stem()).substr(0, end - word.size());
        const std::size_t last = before.find_last_not_of(" _-") + 1;
        if (before.empty() || last < before.size()) return before.substr(0, last);
    }
    return std::nullopt;
}

/// The format of a file, or nothing if it holds something else.
std::string_view formatOfFile(const fs::path& file, TableKind kind, const TrackOptions& options) {
    if (hasSuffix(file, {".npz"})) return kind == TableKind::Tracks ? "TRex" : "";
    try {
        TextTable table(file, {});
        return readTrackLayout(table, kind, options).format;
    } catch (const InputError&) {
        return "";
    }
}

/// `others` gains the files that hold no recording, of which the first will say why.
void findRecordings(const fs::path& folder, const std::string& prefix, TableKind kind,
                    const TrackOptions& options, Recordings& found, std::vector<fs::path>& others) {
    std::vector<fs::path> files;
    std::vector<fs::path> folders;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const fs::path& path = entry.path();
        if (lowerName(path).starts_with('.')) continue;
        if (std::error_code absent; entry.is_directory(absent)) {
            if (nameHolds(path, {"data", "session_", "trajectories", "_csv", "tracking_result", "seq",
                                 "coordinates"}))
                folders.push_back(path);
        } else if (hasSuffix(path, {".h5", ".hdf5", ".slp", ".npy"})) {
            others.push_back(path);
        } else if (isTrackFileName(path) &&
                   !nameHolds(path, {"_posture", "_recognition", "_visual_field", "_tracklet_images",
                                     "_heatmap", "_statistics"})) {
            files.push_back(path);
        }
    }
    if (error) refuseFile(folder, "cannot open the folder: " + error.message());
    std::ranges::sort(files);
    // Programs write one recording in several ways.
    const auto preferIfAny = [](std::vector<fs::path>& paths, const auto& wanted) {
        if (std::ranges::any_of(paths, wanted)) std::erase_if(paths, std::not_fn(wanted));
    };
    if (kind == TableKind::Tracks)
        preferIfAny(files, [](const fs::path& file) { return videoOfAnimalFile(file).has_value(); });
    for (const std::string_view name : {"trajectories.", "tracking_realspace_", "-archive.", "-series."})
        preferIfAny(files, [&](const fs::path& file) { return nameHolds(file, {name}); });
    preferIfAny(folders, [](const fs::path& each) { return nameHolds(each, {"corrected_coordinates"}); });

    const std::size_t before = found.size();
    for (const fs::path& file : files) {
        std::optional<std::string> video = kind == TableKind::Tracks ? videoOfAnimalFile(file) : std::nullopt;
        if (!video) {
            const std::string_view format = formatOfFile(file, kind, options);
            const std::string stem = pathToUtf8(file.stem());
            const std::size_t mark = stem.rfind('_');
            if (format.empty()) others.push_back(file);
            if (format.empty()) continue;
            // TRex lets the user choose the word for an animal.
            video = format != "TRex" ? stem : stem.substr(0, mark == std::string::npos ? 0 : mark);
        }
        found[prefix + *video].push_back(file);
    }
    for (auto& [name, ofOne] : found)
        preferIfAny(ofOne, [](const fs::path& file) { return hasSuffix(file, {".csv"}); });
    constexpr int kDeepest = 3;
    if (found.size() > before || std::ranges::count(prefix, '/') == kDeepest) return;
    for (const fs::path& inner : folders)
        findRecordings(inner, prefix + pathToUtf8(inner.filename()) + '/', kind, options, found, others);
}

}  // namespace

bool isTrackFileName(const fs::path& path) {
    return hasSuffix(path, {".csv", ".tsv", ".txt", ".npy", ".npz", ".h5", ".hdf5", ".slp"});
}

std::vector<fs::path> filesOfRecording(const fs::path& path, TableKind kind, TrackOptions& options) {
    std::error_code absent;
    if (!is_directory(path, absent)) {
        refuseIfNotRead(path);
        return {path};
    }
    const bool log = kind == TableKind::Log;
    if (const fs::path own = path / (log ? "oxygen.csv" : "tracks.csv"); exists(own, absent)) return {own};
    if (exists(path / "populations.csv", absent)) {
        refuseFile(path, log ? "these results have no oxygen.csv"
                             : "these results have no tracks.csv; run again with --tracks --sample 0");
    }
    Recordings found;
    std::vector<fs::path> others;
    findRecordings(path, "", kind, options, found, others);
    if (found.empty() && others.empty()) refuseFile(path, "the folder holds no track files");
    if (found.empty()) return filesOfRecording(std::ranges::min(others), kind, options);
    if (found.contains(options.video) && !options.video.empty())
        return found[std::exchange(options.video, {})];
    if (found.size() == 1) return found.begin()->second;
    std::vector<std::string_view> names;
    names.reserve(found.size());
    for (const auto& [name, files] : found) names.push_back(name);
    refuseVideos(path, names, options.video);
}

}  // namespace shoal
