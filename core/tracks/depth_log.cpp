#include "core/tracks/depth_log.h"

#include <fmt/format.h>

#include <utility>

#include "core/tracks/timed_table.h"
#include "core/tracks/track_folder.h"

namespace shoal {
namespace {

using Readings = std::span<RawTracks::Row>;

/// In a row, within a dive or a time at the surface.
constexpr double kMostMissingReadings = 3;

/// Finds the dives of one diver after another.
class DiveFinder {
public:
    DiveFinder(const std::filesystem::path& path, const DiveRule& rule, DepthLog& log)
        : path_(path), rule_(rule), log_(log) {}

    void add(Readings rows, std::uint32_t diver) {
        double usual = usualStep(rows);
        // A tag may read its other sensors more often, and the rows between depths are then no gaps.
        std::vector<RawTracks::Row> read;
        const auto hasDepth = [](const RawTracks::Row& row) { return !std::isnan(row.position.x); };
        if (3 * std::ranges::count_if(rows, hasDepth) < 2 * std::ssize(rows))
            std::ranges::copy_if(rows, std::back_inserter(read), hasDepth);
        if (const double slower = read.size() > 2 ? usualStep(read) : 0; slower > 1.5 * usual) {
            rows = read;
            usual = slower;
        }
        const auto stepTo = [&](std::size_t row) {
            return row > 0 && row < rows.size() ? rows[row].when - rows[row - 1].when : 0;
        };
        LoggedDive dive{.diver = diver};
        bool under = false;
        bool whole = false;     // seen from the surface on
        bool resting = false;   // and that since the last dive
        bool atBottom = false;  // the last reading was the deepest so far, and followed no gap
        double missing = 0;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            // A logger may slow down for a while, which is no gap.
            const double step = std::max({usual, std::min(stepTo(row - 1), stepTo(row - 2)),
                                          std::min(stepTo(row + 1), stepTo(row + 2))});
            const double depth = rows[row].position.x - rule_.surfaceOffset;
            const double lost = (step > 0 ? std::max(0.0, std::round(stepTo(row) / step) - 1) : 0) +
                                (std::isnan(depth) ? 1 : 0);
            missing += lost;
            missing_ += lost;
            if (std::isnan(depth)) continue;
            ++seen_;
            const bool follows = missing == 0;
            dive.bottomSeen = (std::exchange(atBottom, false) && follows) || dive.bottomSeen;
            if (std::exchange(missing, 0) > kMostMissingReadings) {
                broken_ += under ? 1 : 0;
                under = whole = resting = false;
            }
            const double now = rows[row].when;
            if (depth > rule_.threshold) {
                if (std::exchange(resting, false)) log_.dives.back().surface = now - log_.dives.back().end;
                if (!std::exchange(under, true)) dive = {.start = now, .diver = diver};
                atBottom = follows && depth >= dive.maxDepth;
                dive.bottomSeen = dive.bottomSeen && depth <= dive.maxDepth;
                dive.maxDepth = std::max(dive.maxDepth, depth);
                continue;
            }
            dive.end = now;
            if (under && whole) log_.dives.push_back(dive);
            resting = resting || (under && whole);
            broken_ += under && !whole ? 1 : 0;
            under = false;
            whole = true;
        }
        broken_ += under ? 1 : 0;
    }

    void finish() {
        std::ranges::stable_sort(log_.dives, {}, &LoggedDive::end);
        log_.gapShare = missing_ / (missing_ + seen_);
        const auto unsure = std::ranges::count(log_.dives, false, &LoggedDive::bottomSeen);
        if (unsure > 0) {
            log_.notes.push_back(
                fmt::format("dives that lack a reading next to their deepest may have gone deeper, and are "
                            "left out of dive_depth: {}",
                            unsure));
        }
        if (broken_ > 0)
            log_.notes.push_back(
                fmt::format("dives cut off by a gap or the log's start or end are left out: {}", broken_));
    }

private:
    /// Puts the rows in order of time, and returns the median step between them.
    double usualStep(Readings rows) const {
        if (rows.back().when < rows.front().when) std::ranges::reverse(rows);
        std::vector<double> steps;
        std::size_t clashes = 0;
        for (std::size_t row = 1; row < rows.size(); ++row) {
            const double step = rows[row].when - rows[row - 1].when;
            if (step > 0) steps.push_back(step);
            clashes += step == 0 && std::abs(rows[row].position.x - rows[row - 1].position.x) > 0 ? 1 : 0;
            if (step < 0 || clashes > 1 + rows.size() / 100) {
                refuseFile(path_,
                           fmt::format("{}, or name the divers' column with --columns id=NAME",
                                       step < 0 ? "the time goes back; sort the rows"
                                                : "there are two depths at one time; give --rate with "
                                                  "--columns time=none,date=none"),
                           rows[row].line, FaultKind::Columns);
            }
        }
        return medianOf(steps);
    }

    const std::filesystem::path& path_;
    const DiveRule& rule_;
    DepthLog& log_;
    double seen_ = 0;
    double missing_ = 0;
    std::size_t broken_ = 0;
};

/// Refuses depths that cannot be what they seem, and notes a surface that is never reached.
void checkDepths(const std::filesystem::path& path, Readings rows, const DiveRule& rule, DepthLog& log) {
    const RawTracks::Row* top = nullptr;
    double deepest = -INFINITY;
    for (const RawTracks::Row& row : rows) {
        if (std::abs(row.position.x) > 1e6) refuseFile(path, "a reading is impossibly deep", row.line);
        if (row.position.x < (top == nullptr ? INFINITY : top->position.x)) top = &row;
        deepest = std::fmax(deepest, row.position.x - rule.surfaceOffset);
    }
    if (top == nullptr) refuseFile(path, "there are no depths");
    const double height = rule.surfaceOffset - top->position.x;
    if (height > std::max({deepest, rule.threshold, 2.0})) {
        refuseFile(
            path,
            fmt::format("the negative depth {:g} m is farther above the surface than any is below it; add "
                        "--y-up if depths count upward, or empty the cells that mark no data",
                        top->position.x),
            top->line);
    }
    if (-height > rule.threshold) {
        log.notes.push_back(
            fmt::format("no reading is shallower than {:.3g} m; if that is the surface, as for an "
                        "absolute pressure, give it as --surface-offset",
                        top->position.x));
    }
}

}  // namespace

bool isDepthLog(const std::filesystem::path& path) {
    try {
        TrackOptions options;
        TextTable table(filesOfRecording(path, TableKind::Tracks, options)[0], {});
        readTrackLayout(table, TableKind::Tracks, options);
    } catch (const InputError& error) {
        return error.diagnostics()[0].kind == FaultKind::DiveThreshold;
    }
    return false;
}

DepthLog readDepthLog(const std::filesystem::path& path, const TrackOptions& given, const DiveRule& rule,
                      const Progress& progress) {
    TrackOptions options = given;
    const std::filesystem::path file = filesOfRecording(path, TableKind::Log, options)[0];
    RawTracks raw(file, options);
    TableReport report = readTimedTable(file, TableKind::Log, options, "", raw, progress);
    DepthLog log{
        .format = report.format, .columns = std::move(report.columns), .notes = std::move(report.notes)};
    std::vector<RawTracks::Animal> animals = raw.chooseAnimals(false, log.notes);
    std::vector<RawTracks::Row>& rows = raw.rows();
    if (animals.size() == rows.size() && rows.size() > 2) {
        log.notes.emplace_back("the ids only number the rows, so they are one diver's");
        animals.resize(1);
        for (RawTracks::Row& row : rows) row.animal = 0;
    }
    if (options.rate && raw.units().hasTimes)
        log.notes.emplace_back(
            "--rate has no effect on a log with times, unless you add --columns time=none");
    if (!report.simulated) checkDepths(file, rows, rule, log);

    if (animals.size() > 1) std::ranges::stable_sort(rows, {}, &RawTracks::Row::animal);
    const double start = std::ranges::min(rows, {}, &RawTracks::Row::when).when;
    DiveFinder finder(file, rule, log);
    for (std::uint32_t diver = 0; diver < animals.size(); ++diver) {
        const Readings own{std::ranges::lower_bound(rows, diver, {}, &RawTracks::Row::animal),
                           std::ranges::upper_bound(rows, diver, {}, &RawTracks::Row::animal)};
        for (RawTracks::Row& row : own) {
            row.when = raw.units().hasTimes
                           ? row.when - start
                           : static_cast<double>(&row - own.data()) / options.rate.value_or(1);
            log.duration = std::max(log.duration, row.when);
        }
        finder.add(own, diver);
        const RawTracks::Animal& animal = animals[diver];
        const std::string& species = options.species.empty() ? animal.species : options.species;
        log.divers.push_back({animal.name.empty() ? "1" : animal.name, species.empty() ? "diver" : species});
    }
    // Days between 1982 and 2064, as a spreadsheet counts them, would pass for a very fast logger's seconds.
    if (report.bareTime >= 0 && start > 30'000 && start < 60'000 &&
        log.duration < 0.005 * static_cast<double>(rows.size()) / static_cast<double>(animals.size())) {
        refuseFile(file,
                   fmt::format("the times could be a spreadsheet's days; state their unit with --columns "
                               "time={0}:days or time={0}:s",
                               report.bareTime + 1),
                   0, FaultKind::Columns);
    }
    finder.finish();
    return log;
}

}  // namespace shoal
