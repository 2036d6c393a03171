#include "core/tracks/measure_files.h"

#include "core/base/atomic_file.h"
#include "core/records/result_tables.h"

namespace shoal {
namespace {

/// A table that goes to the disk as it grows, and appears once it is whole.
class MeasureTable {
public:
    MeasureTable(const std::filesystem::path& path, CsvDialect dialect) : file_(path), csv_(dialect) {}

    void row(const auto&... cells) {
        csv_.row(cells...);
        if (csv_.text().size() < (1U << 16)) return;
        file_.write(csv_.text());
        csv_.clear();
    }

    /// Starts a run's table, of whose columns only those named are known.
    void headAs(const TableSchema& table, std::initializer_list<std::string_view> known) {
        writeHeader(csv_, table);
        for (const RecordColumn& column : table.columns) {
            if (column.shown) sources_.push_back(std::ranges::find(known, column.name) - known.begin());
        }
    }

    /// The cells that headAs() named, in its order.
    void knownRow(const auto&... cells) {
        for (const std::size_t source : sources_) {
            std::size_t index = 0;
            const auto write = [&](const auto& cell) {
                if (index++ == source) csv_.cell(cell);
            };
            (write(cells), ...);
            if (source == index) csv_.emptyCell();
        }
        row();
    }

    void finish() {
        file_.write(csv_.text());
        file_.commit();
    }

private:
    AtomicFile file_;
    CsvWriter csv_;
    std::vector<std::size_t> sources_;
};

/// Without the digits that adding and dividing leave far behind the point.
double tidied(double number) {
    return std::round(number * 1e9) / 1e9;
}

double timeOfFrame(const Tracks& tracks, std::uint32_t frame) {
    return tracks.start > 1e6 ? tracks.start + frame / tracks.rate
                              : tidied(tracks.start + frame / tracks.rate);
}

void writeTrackRows(MeasureTable&& table, const Tracks& tracks, const TrackMeasures& measures,
                    const Progress& progress) {
    table.headAs(schemaOf<TrackSample>(), {"time_s", "id", "species", "x", "y", "z", "vx", "vy", "vz",
                                           "heading_x", "heading_y", "heading_z"});
    const std::string_view species = tracks.species.empty() ? "fish" : std::string_view(tracks.species);
    for (std::size_t row = 0; row < tracks.sightings.size(); ++row) {
        const auto& [frame, animal, at] = tracks.sightings[row];
        const Vec3 velocity = measures.velocities[row];
        const Vec3 heading = velocity / glm::length(velocity);
        table.knownRow(timeOfFrame(tracks, frame), animal + 1, species, at.x, at.y, at.z, velocity.x,
                       velocity.y, velocity.z, heading.x, heading.y, heading.z);
        if (row % 4096 == 0) progress(row, tracks.sightings.size());
    }
    table.finish();
}

void writeGroupRows(MeasureTable&& table, const Tracks& tracks, const TrackMeasures& measures) {
    table.row("time_s", "count", "x", "y", "z", "speed", "nearest_neighbor", "polarization", "milling",
              "rotation");
    // A few rows that lie far apart must not fill the disk.
    const bool sparse = tracks.frames() > 100'000 + 10 * measures.group.size();
    auto next = measures.group.begin();
    for (std::uint32_t frame = 0; frame < tracks.frames(); ++frame) {
        const GroupFrame group = next->frame == frame ? *next++ : GroupFrame{.centroid = Vec3(NAN)};
        table.row(timeOfFrame(tracks, frame), group.seen, group.centroid.x, group.centroid.y,
                  group.centroid.z, group.speed, group.nearestNeighbor, group.polarization, group.milling,
                  group.rotation);
        if (sparse && group.seen == 0) frame = next->frame - 1;
    }
    table.finish();
}

void writeDistributionRows(MeasureTable&& table, const Distributions& distributions) {
    table.row("measure", "unit", "from", "to", "count", "density");
    for (std::size_t each = 0; each < kCompared.size(); ++each) {
        const Distribution& values = distributions[each];
        const double top = values.quantile(0.999);
        const double width = binWidth(top);
        for (std::size_t bin = 0, left = values.size(); left > 0; ++bin) {
            const double from = tidied(static_cast<double>(bin) * width);
            // One wide bin takes the tail, where a tracker's mistakes lie.
            const bool last = from > top;
            const double to =
                last ? std::max<double>(from + width, values.sorted().back()) : tidied(from + width);
            const std::size_t count = last ? left : values.count(from, to);
            table.row(kCompared[each].name, kCompared[each].unit, from, to, count,
                      static_cast<float>(static_cast<double>(count) / static_cast<double>(values.size()) /
                                         (to - from)));
            left -= count;
        }
    }
    table.finish();
}

MeasureSummary writeSummaryRows(MeasureTable&& table, MeasureSummary summary) {
    table.row("measure", "value");
    for (const auto& [name, value] : summary) table.row(name, value);
    table.finish();
    return summary;
}

}  // namespace

MeasureSummary writeMeasures(const std::filesystem::path& folder, const Tracks& tracks,
                             const TrackMeasures& measures, CsvDialect dialect, const Progress& progress) {
    writeTrackRows({folder / "tracks.csv", dialect}, tracks, measures, progress);
    writeGroupRows({folder / "group.csv", dialect}, tracks, measures);
    writeDistributionRows({folder / "distributions.csv", dialect}, measures.distributions);
    MeasureTable animals(folder / "animals.csv", dialect);
    animals.row("id", "name");
    for (std::size_t index = 0; index < tracks.animals.size(); ++index)
        animals.row(index + 1, tracks.animals[index]);
    animals.finish();

    MeasureSummary summary;
    for (std::size_t each = 0; each < kCompared.size(); ++each)
        summary.emplace_back(kCompared[each].name, measures.distributions[each].mean());
    const Arena& arena = tracks.arena;
    const bool round = arena.shape == Arena::Shape::Round;
    summary.insert(summary.end(), {{"rotation", measures.meanOf(&GroupFrame::rotation)},
                                   {"animals", measures.headCount()},
                                   {"tracks", tracks.animals.size()},
                                   {"frames", tracks.frames()},
                                   {"rate", tidied(tracks.rate)},
                                   {"duration", tidied(tracks.duration())},
                                   {"gap_share", measures.gapShare()},
                                   {round ? "tank_diameter" : "tank_width", arena.size.x}});
    if (!round) summary.emplace_back("tank_length", arena.size.z);
    return writeSummaryRows({folder / "summary.csv", dialect}, std::move(summary));
}

MeasureSummary writeDives(const std::filesystem::path& folder, const DepthLog& log, CsvDialect dialect) {
    MeasureTable table(folder / "dives.csv", dialect);
    table.headAs(schemaOf<DiveRecord>(), {"start_s", "end_s", "id", "species", "max_depth_m", "surface_s"});
    double seconds = 0;
    double depths = 0;
    double deepest = NAN;
    for (const LoggedDive& dive : log.dives) {
        const auto& [id, species] = log.divers[dive.diver];
        table.knownRow(tidied(dive.start), tidied(dive.end), std::string_view(id), std::string_view(species),
                       static_cast<float>(dive.maxDepth), tidied(dive.surface));
        seconds += dive.end - dive.start;
        depths += dive.bottomSeen ? dive.maxDepth : 0;
        deepest = std::fmax(deepest, dive.maxDepth);
    }
    table.finish();
    const auto dives = static_cast<double>(log.dives.size());
    const auto bottoms = static_cast<double>(std::ranges::count(log.dives, true, &LoggedDive::bottomSeen));
    return writeSummaryRows({folder / "summary.csv", dialect},
                            {{"dives", dives},
                             {"dive_duration", dives > 0 ? seconds / dives : NAN},
                             {"dive_depth", bottoms > 0 ? depths / bottoms : NAN},
                             {"max_depth", deepest},
                             {"duration", log.duration},
                             {"gap_share", log.gapShare}});
}

}  // namespace shoal
