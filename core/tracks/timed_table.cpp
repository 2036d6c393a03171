#include "core/tracks/timed_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "core/scenario/text.h"
#include "core/tracks/table_clock.h"

namespace shoal {
namespace {

/// What only the whole table shows. Where the first reading assumed otherwise, there is a second.
struct TableHabits {
    std::size_t dateOrder = 0;
    /// Those whose mean is an animal's position; all of them until that is known.
    std::set<std::string> parts{};

    bool operator==(const TableHabits&) const = default;
};

class TimedTableReader {
public:
    TimedTableReader(const std::filesystem::path& path, TableKind kind, const TrackOptions& options,
                     const TableHabits& habits, RawTracks& raw, const Progress& progress)
        : table_(path, progress),
          layout_(readTrackLayout(table_, kind, options)),
          options_(options),
          habits_(habits),
          clock_(table_, layout_, options, habits.dateOrder),
          raw_(raw),
          log_(kind == TableKind::Log),
          own_(layout_.format == kOwnTrackFormat) {}

    /// Returns the habits that it found.
    TableHabits read(const std::string& animal) {
        constexpr std::size_t kRowsToJudgeSize = 200'000;
        const bool timed = column(kTime) >= 0 || column(kDate) >= 0;
        const bool yUp = options_.yUp || layout_.yUp;
        const bool scaled = findUnits(yUp);
        raw_.declare(
            {column(kFrame) >= 0 || !timed, timed, scaled, own_ || log_, yUp, layout_.timeMayBeFrames});
        // Only a run knows what its animals were doing.
        const auto state = std::ranges::find(layout_.header, "state", &ColumnHeading::name);
        report_.simulated =
            own_ && state != layout_.header.end() && !table_.text(state - layout_.header.begin()).empty();
        findFollowers(animal);

        const std::size_t before = raw_.rows().size();
        for (std::size_t row = 0; table_.next(); ++row) {
            frame_ = column(kFrame) >= 0 ? frameInRow() : timed ? NAN : static_cast<double>(row);
            seconds_ = timed ? clock_.read() : 0;
            const bool missing = isMarkedMissing();
            for (Follower& follower : followers_) follow(follower, missing);
            // Rows grow longer as their numbers do, hence the margin.
            if (row == kRowsToJudgeSize / followers_.size() &&
                static_cast<double>(raw_.rows().size() - before) > 1.5 * kMaxSightings * table_.shareRead()) {
                raw_.refuseSize();
            }
        }
        return {clock_.likeliestOrder(), habits_.parts.empty() ? steadyParts() : habits_.parts};
    }

    TableReport report() {
        std::vector<std::string> lines;
        std::set<int> used(layout_.column.begin(), layout_.column.end());
        const TrackLayout::Point& first = layout_.animals[0].parts[0];
        for (std::size_t role = 0; role < kColumnRoles.size(); ++role) {
            const bool isAxis = role >= kX && role <= kZ && column(kX) < 0 && !log_;
            const int index = isAxis ? first.axes[role - kX] : layout_.column[role];
            if (index < 0) continue;
            const bool isTime = role == kTime || role == kDate;
            lines.push_back(
                fmt::format("{}: {}{}{}", kColumnRoles[role], cited(layout_.header[index].text),
                            isAxis ? " and the like" : "",
                            isTime ? clock_.manner(static_cast<TrackColumn>(role)) : units_[index]));
        }
        for (const int index : layout_.videos) lines.push_back("video: " + cited(layout_.header[index].text));
        used.insert(layout_.videos.begin(), layout_.videos.end());
        if (!habits_.parts.empty()) lines.push_back(fmt::format("parts: {}", fmt::join(habits_.parts, ", ")));
        for (const TrackLayout::Animal& animal : layout_.animals) {
            used.insert(animal.id);
            for (const TrackLayout::Point& point : animal.parts)
                used.insert({point.axes[0], point.axes[1], point.axes[2], point.likelihood});
        }
        constexpr std::size_t kShown = 8;
        std::vector<std::string> unused;
        for (int index = 0; index < std::ssize(layout_.header) && unused.size() <= kShown && !own_; ++index) {
            if (!used.contains(index) && !layout_.header[index].text.empty())
                unused.push_back(unused.size() < kShown ? cited(layout_.header[index].text) : "...");
        }
        if (!unused.empty()) lines.push_back(fmt::format("not used: {}", fmt::join(unused, ", ")));
        if (column(kTime) >= 0 && column(kDate) < 0 && layout_.header[column(kTime)].unit.empty())
            report_.bareTime = column(kTime);
        report_.format = layout_.format;
        report_.columns = fmt::format("{}", fmt::join(lines, "; "));

        std::vector<std::string>& notes = report_.notes;
        if (marks_ > 0)
            notes.push_back(fmt::format("readings such as {} are taken for no data: {}", mark_, marks_));
        if (options_.likelihood > 0 && first.likelihood < 0)
            notes.emplace_back("--likelihood has no effect, since the file has no likelihoods");
        if (!options_.part.empty() && habits_.parts.empty())
            notes.emplace_back("--part has no effect, since the file has no body parts");
        if (options_.part.empty() && !habits_.parts.empty() && habits_.parts.size() < timesSeen_.size()) {
            notes.push_back(
                fmt::format("{} of {} body parts are often unseen, so an animal is at the mean of "
                            "the others; --part follows one",
                            timesSeen_.size() - habits_.parts.size(), timesSeen_.size()));
        }
        return std::move(report_);
    }

private:
    struct Follower {
        const TrackLayout::Animal* animal;
        std::string name;
        std::vector<std::pair<const TrackLayout::Point*, std::size_t*>> parts{};  ///< and the times seen
        std::optional<std::uint32_t> index{};  ///< where no column names it
    };

    int column(TrackColumn role) const { return layout_.column[role]; }
    std::string_view textIn(int index, std::string_view otherwise = {}) const {
        return index < 0 ? otherwise : table_.text(index);
    }

    /// Returns whether the file states every length's unit.
    bool findUnits(bool yUp) {
        meters_.resize(layout_.header.size());
        units_.resize(layout_.header.size());
        const auto& [x, y, z] = layout_.animals[0].parts[0].axes;
        // --scale is for pixels, or else for the unit of x.
        std::string scaledUnit = layout_.header[x].unit;
        for (const int index : {y, z}) {
            if (index >= 0 && isPixel(layout_.header[index].unit)) scaledUnit = layout_.header[index].unit;
        }
        if (!log_ && options_.scale &&
            std::abs(metersIn(scaledUnit).value_or(*options_.scale) / *options_.scale - 1) > 1e-6)
            report_.notes.push_back(fmt::format("the file's lengths are in {}, but --scale {:g} is used",
                                                scaledUnit, *options_.scale));
        bool stated = true;
        for (const TrackLayout::Animal& animal : layout_.animals) {
            for (const TrackLayout::Point& point : animal.parts) {
                for (const int index : point.axes) {
                    if (index >= 0) stated = findUnit(index, layout_.header[x].unit, scaledUnit) && stated;
                }
            }
        }
        // Depth runs downward whichever way y points; in a log, --y-up is what says otherwise.
        if (yUp && column(kDepth) >= 0) meters_[column(kDepth)] *= -1;
        return stated;
    }

    bool findUnit(int index, const std::string& unitOfX, const std::string& scaledUnit) {
        const ColumnHeading& heading = layout_.header[index];
        const std::string& unit = heading.unit.empty() ? unitOfX : heading.unit;
        const bool isDepth = index == column(kDepth);
        std::optional<double> meters = metersIn(unit);
        if (isDepth && !meters) meters = metersUnder(unit);
        units_[index] = " in " + unit;
        if (options_.scale && (unit == scaledUnit || isPixel(unit))) {
            meters = options_.scale;
            units_[index] = fmt::format(" in units of {:g} m", *meters);
        } else if (unit.empty() &&
                   (own_ || (log_ && (heading.name == "depth" || !options_.columns[kDepth].empty())))) {
            meters = 1;
            units_[index] = own_ ? " in m" : " in m, as it states no unit";
        } else if (!meters && (log_ || !(unit.empty() || isPixel(unit)))) {
            table_.refuse(
                index,
                fmt::format("{}; give the meters in one unit with --scale, or state a unit such as m, "
                            "cm, ft or dbar, as in --columns {}={}:m",
                            unit.empty() ? "the column states no unit"
                                         : cited(unit) + " is not a known unit of length",
                            isDepth               ? "depth"
                            : index == column(kZ) ? "z"
                            : index == column(kY) ? "y"
                                                  : "x",
                            index + 1),
                FaultKind::Scale);
        }
        meters_[index] = meters.value_or(1);
        return meters.has_value();
    }

    void findFollowers(const std::string& name) {
        for (const TrackLayout::Animal& animal : layout_.animals) {
            Follower& follower =
                followers_.emplace_back(Follower{&animal, animal.name.empty() ? name : animal.name});
            for (const TrackLayout::Point& point : animal.parts) {
                std::size_t* times = column(kPart) < 0 ? &timesSeen_[point.part] : nullptr;
                if (times == nullptr || habits_.parts.empty() || habits_.parts.contains(point.part))
                    follower.parts.emplace_back(&point, times);
            }
        }
    }

    double frameInRow() {
        const double frame = table_.number(column(kFrame));
        if (frame != std::round(frame) && !std::isnan(frame))
            table_.refuse(column(kFrame),
                          cited(table_.text(column(kFrame))) + " is not a whole number of frames");
        return frame;
    }

    bool isMarkedMissing() {
        if (column(kMissing) < 0) return false;
        const std::string_view text = table_.text(column(kMissing));
        if (sameWord(text, "true") || sameWord(text, "false")) return sameWord(text, "true");
        const double mark = table_.number(column(kMissing));
        return layout_.zeroIsMissing ? mark == 0 : std::abs(mark) > 0;
    }

    /// Adds the point to the sum, in meters, if it was seen.
    bool addSeen(const TrackLayout::Point& point, glm::dvec3& sum) {
        std::array<double, 3> at{};
        for (std::size_t axis = 0; axis < at.size() && point.axes[axis] >= 0; ++axis) {
            const double value = table_.number(point.axes[axis]);
            if (std::isnan(value)) return false;
            if (!own_ && isNoDataMark(value)) {
                ++marks_;
                mark_ = value;
                return false;
            }
            at[axis] = value * meters_[point.axes[axis]];
        }
        const double likelihood = point.likelihood < 0 ? NAN : table_.number(point.likelihood);
        if (likelihood <= 0 || likelihood < options_.likelihood) return false;
        sum += glm::dvec3(at[0], at[1], at[2]);
        return true;
    }

    // The mean of fewer parts would be another place, so an animal is seen only when all of them are.
    void follow(Follower& follower, bool missing) {
        constexpr double kLatest = 1e15;
        glm::dvec3 sum(0);
        std::size_t seen = 0;
        for (const auto& [point, times] : follower.parts) {
            if (missing || !addSeen(*point, sum)) continue;
            ++seen;
            if (times != nullptr) ++*times;
        }
        const bool whole = seen > 0 && seen == follower.parts.size();
        const bool timed = raw_.units().hasTimes;
        if (!(std::abs(timed ? seconds_ : frame_) < kLatest)) {
            if (!whole) return;
            table_.refuse(timed ? std::max(column(kTime), column(kDate)) : column(kFrame),
                          "the time of this row is missing or too large");
        }
        if (!whole && !log_) return;

        const TrackLayout::Animal& animal = *follower.animal;
        if (!follower.index || std::max(animal.id, column(kSpecies)) >= 0 || !layout_.videos.empty()) {
            std::string video;
            for (const int index : layout_.videos)
                video.append(video.empty() ? "" : "/").append(table_.text(index));
            follower.index = raw_.animal(textIn(animal.id, follower.name),
                                         textIn(column(kSpecies), animal.species), video);
        }
        if (column(kPart) >= 0 && !gatherPart(*follower.index, sum, seen)) return;
        raw_.add(frame_, seconds_, *follower.index, whole ? sum / static_cast<double>(seen) : glm::dvec3(NAN),
                 table_.line());
    }

    /// For a table with a row for each body part. Returns whether this row completes an animal, and its sum.
    bool gatherPart(std::uint32_t animal, glm::dvec3& sum, std::size_t& parts) {
        const std::string part = plainName(table_.text(column(kPart)));
        ++timesSeen_[part];
        if (!habits_.parts.contains(part)) return false;
        const auto place =
            gathered_.try_emplace({seconds_, std::isnan(frame_) ? 0 : frame_, animal}, 0, 0).first;
        sum = place->second.first += sum;
        parts = ++place->second.second;
        if (parts == habits_.parts.size()) gathered_.erase(place);
        return parts == habits_.parts.size();
    }

    /// The part that was asked for, or those that are seen nearly as often as any. None if all will do.
    std::set<std::string> steadyParts() const {
        constexpr double kSteadyShare = 0.95;
        const std::string wanted = plainName(options_.part);
        std::vector<std::string_view> names;
        double most = 0;
        for (const auto& [name, times] : timesSeen_) {
            if (!name.empty()) names.push_back(name);
            most = std::max(most, static_cast<double>(times));
        }
        if (!wanted.empty() && !names.empty() && !timesSeen_.contains(wanted)) {
            refuseFile(table_.path(), fmt::format("there is no body part {}; {}", cited(options_.part),
                                                  suggestion(options_.part, names)));
        }
        std::set<std::string> steady;
        for (const auto& [name, times] : timesSeen_) {
            if (wanted.empty() ? static_cast<double>(times) >= kSteadyShare * most : name == wanted)
                steady.insert(name);
        }
        const bool allWillDo =
            steady.size() == timesSeen_.size() && column(kPart) < 0 && (wanted.empty() || names.empty());
        return allWillDo ? std::set<std::string>() : steady;
    }

    TextTable table_;
    TrackLayout layout_;
    const TrackOptions& options_;
    const TableHabits& habits_;
    TableClock clock_;
    RawTracks& raw_;
    bool log_;
    bool own_;
    TableReport report_;
    std::vector<double> meters_;      ///< in one unit of each column
    std::vector<std::string> units_;  ///< the same in words
    std::vector<Follower> followers_;
    std::map<std::string, std::size_t> timesSeen_;
    std::map<std::tuple<double, double, std::uint32_t>, std::pair<glm::dvec3, std::size_t>> gathered_;
    double frame_ = 0;
    double seconds_ = 0;
    std::size_t marks_ = 0;
    double mark_ = 0;
};

}  // namespace

bool isNoDataMark(double value) {
    constexpr std::array kMarks{-999.0,   -999.9, -999.99, -9999.0, -9999.9, -99999.0, -32767.0,
                                -32768.0, 9999.0, 9999.9,  99999.0, 32767.0, 65535.0};
    return std::abs(value) >= 999 && std::ranges::count(kMarks, value) > 0;
}

TableReport readTimedTable(const std::filesystem::path& path, TableKind kind, const TrackOptions& options,
                           const std::string& animal, RawTracks& raw, const Progress& progress) {
    const std::size_t before = raw.rows().size();
    TableHabits habits;
    for (bool again = false;; again = true) {
        TimedTableReader reader(path, kind, options, habits, raw, progress);
        TableHabits found = reader.read(animal);
        if (again || found == habits) return reader.report();
        habits = std::move(found);
        raw.rows().resize(before);
    }
}

}  // namespace shoal
