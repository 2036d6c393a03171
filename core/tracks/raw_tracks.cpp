#include "core/tracks/raw_tracks.h"

#include <fmt/format.h>
#include <unicode/normalizer2.h>

#include <chrono>
#include <map>
#include <numeric>
#include <utility>

#include "core/scenario/text.h"
#include "core/tracks/text_table.h"

namespace shoal {
namespace {

/// Keeps squares of distances within a float.
constexpr double kFarthestPosition = 1e12;

/// "fish2" comes before "fish10".
bool inNaturalOrder(const std::string& a, const std::string& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
}

/// The last digit to which the times are written, or 0 if that is less than a millisecond.
double resolutionOf(std::span<const RawTracks::Row> rows) {
    for (const double digit : {1.0, 0.1, 0.01, 0.001}) {
        const auto isMultiple = [&](const RawTracks::Row& row) {
            const double since = row.when - rows[0].when;
            return std::abs(since - digit * std::round(since / digit)) < 1e-6;
        };
        if (std::ranges::all_of(rows, isMultiple)) return digit;
    }
    return 0;
}

void sortByTime(std::vector<RawTracks::Row>& rows) {
    const auto time = [](const RawTracks::Row& row) { return std::pair(row.when, row.frame); };
    if (!std::ranges::is_sorted(rows, {}, time)) std::ranges::sort(rows, {}, time);
}

/// The periodic world that a run's tracks show, if each long step goes from one side right to the other.
std::optional<Arena> periodicWorldOf(const Tracks& tracks) {
    Vec3 low(INFINITY);
    Vec3 high(-INFINITY);
    Vec3 size(0);
    for (const TrackPoint& each : tracks.sightings) {
        low = glm::min(low, each.position);
        high = glm::max(high, each.position);
        size = glm::max(size, glm::abs(each.position) * Vec3(2, 1, 2));
    }
    Vec3 swum(0);
    Vec3 wrapped(-1);
    std::vector<const TrackPoint*> latest(tracks.animals.size());
    for (const TrackPoint& now : tracks.sightings) {
        const TrackPoint* before = std::exchange(latest[now.animal], &now);
        for (int axis = 0; before != nullptr && before->frame + 1 == now.frame && axis < 3; ++axis) {
            const float step = std::abs(now.position[axis] - before->position[axis]);
            float& longest = step > size[axis] / 2 ? wrapped[axis] : swum[axis];
            longest = std::max(longest, std::min(step, size[axis] - step));
        }
    }
    if (std::max({wrapped.x, wrapped.y, wrapped.z}) < 0) return std::nullopt;
    for (int axis = 0; axis < 3; ++axis) {
        if (wrapped[axis] < 0) {
            // Nothing crosses here, so nothing may count as near across it.
            size[axis] = std::max({size[axis], 2 * (high[axis] - low[axis]), 1e-3F});
        } else if (wrapped[axis] >= 1.5F * swum[axis] || swum[axis] > size[axis] / 4) {
            return std::nullopt;
        }
    }
    return Arena{Arena::Shape::Periodic, size};
}

/// A spreadsheet may write 3 as 3.0, and programs have several words for no id.
std::string_view plainId(std::string_view name) {
    const std::size_t mark = name.find_first_not_of("0123456789");
    if (mark > 0 && mark < name.size() && (name[mark] == '.' || name[mark] == ',') &&
        name.find_first_not_of('0', mark + 1) == std::string_view::npos)
        return name.substr(0, mark);
    return saysMissing(name) || sameWord(name, "nan") ? "" : name;
}

std::string foldedName(const std::string& name) {
    UErrorCode status = U_ZERO_ERROR;
    std::string folded;
    icu::Normalizer2::getNFKCCasefoldInstance(status)
        ->normalize(icu::UnicodeString::fromUTF8(name), status)
        .toUTF8String(folded);
    if (folded.ends_with('.')) folded.pop_back();
    return folded;
}

}  // namespace

double medianOf(std::vector<double>& values) {
    if (values.empty()) return 0;
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

void refuseVideos(const std::filesystem::path& path, std::vector<std::string_view> videos,
                  std::string_view unknown) {
    constexpr std::size_t kShown = 20;
    const std::size_t all = videos.size();
    if (all > kShown) videos[kShown - 1] = "...";
    videos.resize(std::min(all, kShown));
    const std::string choices = all == 1 && videos[0].empty()
                                    ? "the file names none"
                                    : "choose " + listOfChoices(videos) + " with --video";
    refuseFile(path,
               unknown.empty()
                   ? fmt::format("there are {} recordings, which are not one school; {}", all, choices)
                   : fmt::format("there is no recording {}; {}", cited(unknown), choices),
               0, FaultKind::Video);
}

void RawTracks::declare(const Units& units) {
    if (!animals_.empty() && units != units_) refuseFile(path_, "the files differ in their columns or units");
    units_ = units;
    std::vector<Diagnostic> faults;
    const auto lacks = [&](FaultKind kind, const char* message) {
        faults.push_back({pathToUtf8(path_), 0, {}, message, kind});
    };
    if (!units.hasTimes && !options_.rate)
        lacks(FaultKind::Rate,
              "the file has no times; give its frames a second with --rate, or --columns time=NAME");
    if (!units.hasScale && !options_.scale)
        lacks(FaultKind::Scale,
              "the file has no unit of length; give the meters in one unit or pixel with --scale");
    if (!faults.empty()) throw InputError(std::move(faults));
}

std::uint32_t RawTracks::animal(std::string_view name, std::string_view species, std::string_view video) {
    key_ = name;
    if (!species.empty() || !video.empty())
        key_.append(1, '\0').append(species).append(1, '\0').append(video);
    if (const auto known = places_.find(key_); known != places_.end()) return known->second;
    if (const std::string_view plain = plainId(name); plain != name) {
        std::string spelling = key_;
        const std::uint32_t same = animal(plain, species, video);
        return places_[std::move(spelling)] = same;
    }
    if (animals_.size() == kMaxTrackedAnimals)
        refuseFile(path_, fmt::format("there are more animals than the limit of {}", kMaxTrackedAnimals));
    animals_.push_back({std::string(name), std::string(species), std::string(video)});
    return places_[key_] = static_cast<std::uint32_t>(animals_.size() - 1);
}

void RawTracks::refuseSize() const {
    refuseFile(path_,
               fmt::format("there are more positions than the limit of {}; measure the recording in parts",
                           kMaxSightings));
}

void RawTracks::add(double frame, double seconds, std::uint32_t animal, const glm::dvec3& position,
                    std::size_t line) {
    if (rows_.size() == kMaxSightings) refuseSize();
    if (rows_.empty() && !units_.asTheyAre) origin_ = position;
    glm::dvec3 at = position - origin_;
    // A log's missing readings are NaN.
    if (glm::length(at) > kFarthestPosition || (!units_.asTheyAre && std::isnan(glm::length(at))))
        refuseFile(path_, "a position is impossibly far away", line);
    // An image's y runs toward the viewer of the water from above, and its z away from the camera.
    if (!units_.asTheyAre) at = units_.yUp ? glm::dvec3(at.x, at.z, -at.y) : glm::dvec3(at.x, -at.z, at.y);
    rows_.push_back({units_.hasTimes ? seconds : frame, at, animal, static_cast<std::uint32_t>(line),
                     std::abs(frame) < INT32_MAX ? static_cast<std::int32_t>(frame) : INT32_MIN});
}

// Dated tracks that pause for hours, and for much of their span, are recordings of several days.
void RawTracks::tellDaysApart() {
    if (!units_.hasTimes || !options_.columns[kVideo].empty()) return;
    sortByTime(rows_);
    if (rows_.front().when < 1e8 || rows_.back().when > 1e10) return;
    const auto stepTo = [&](std::size_t row) { return rows_[row].when - rows_[row - 1].when; };
    double shortest = INFINITY;
    for (std::size_t row = 1; row < rows_.size(); ++row) {
        if (stepTo(row) > 0) shortest = std::min(shortest, stepTo(row));
    }
    const auto dayOf = [&](std::size_t row) { return static_cast<int>(rows_[row].when / 86400); };
    std::vector<std::size_t> starts{0};
    double paused = 0;
    for (std::size_t row = 1; row < rows_.size(); ++row) {
        if (stepTo(row) <= std::max(3600.0, 100 * shortest) || dayOf(row) == dayOf(starts.back())) continue;
        starts.push_back(row);
        paused += stepTo(row);
    }
    if (paused <= (rows_.back().when - rows_.front().when) / 4) return;
    starts.push_back(rows_.size());
    for (std::size_t part = 0; part + 1 < starts.size(); ++part) {
        const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(dayOf(starts[part])))};
        const std::string day =
            fmt::format("{}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
        for (std::size_t row = starts[part]; row < starts[part + 1]; ++row) {
            const Animal was = animals_[rows_[row].animal];
            rows_[row].animal =
                animal(was.name, was.species, was.video.empty() ? day : was.video + '/' + day);
        }
    }
}

// Only recordings that follow one another without a pause are measured together.
void RawTracks::chooseVideo() {
    const std::string& wanted = options_.video;
    if (wanted.empty() &&
        std::ranges::count(animals_, animals_[0].video, &Animal::video) == std::ssize(animals_))
        return;
    std::map<std::string_view, std::pair<double, double>> spans;
    for (const Row& row : rows_) {
        auto& [first, last] = spans.try_emplace(animals_[row.animal].video, row.when, row.when).first->second;
        first = std::min(first, row.when);
        last = std::max(last, row.when);
    }
    const auto isOther = [&](std::string_view name) {
        return !wanted.empty() && name != wanted &&
               (spans.contains(wanted) || !name.starts_with(wanted + '/'));
    };
    std::vector<std::string_view> names;
    std::vector<std::pair<double, double>> inOrder;
    for (const auto& [name, span] : spans) {
        names.push_back(name);
        if (!isOther(name)) inOrder.push_back(span);
    }
    if (inOrder.empty()) refuseVideos(path_, names, wanted);
    std::erase_if(names, isOther);
    std::erase_if(rows_, [&](const Row& row) { return isOther(animals_[row.animal].video); });
    if (names.size() == 1) return;
    std::ranges::sort(inOrder);
    std::vector<double> pauses;
    for (std::size_t next = 1; next < inOrder.size(); ++next)
        pauses.push_back(inOrder[next].first - inOrder[next - 1].second);
    sortByTime(rows_);
    if (std::ranges::min(pauses) <= 0 || std::ranges::max(pauses) > 10 * typicalStep(animals_.size()))
        refuseVideos(path_, names, {});
    for (Animal& animal : animals_) animal.name = animal.video + '/' + animal.name;
}

// "Anna" and "anna." are one animal, unless they are ever seen at once.
void RawTracks::joinSpellings(std::vector<std::string>& notes) {
    std::map<std::string, std::string> spellings;
    std::map<std::string, std::string> species;
    for (Animal& animal : animals_) {
        const auto [known, added] = species.try_emplace(animal.species);
        if (added)
            known->second = spellings.try_emplace(foldedName(animal.species), animal.species).first->second;
        animal.species = known->second;
    }
    std::map<std::array<std::string, 3>, std::uint32_t> firstOf;
    std::vector<std::uint32_t> same(animals_.size());
    std::vector<bool> joins(animals_.size());
    for (std::uint32_t index = 0; index < animals_.size(); ++index) {
        const Animal& animal = animals_[index];
        same[index] = index;
        if (species.size() == spellings.size() &&
            animal.name.find_first_not_of("0123456789") == std::string::npos)
            continue;
        same[index] =
            firstOf.try_emplace({foldedName(animal.name), animal.species, animal.video}, index).first->second;
        if (same[index] != index) joins[same[index]] = true;
    }
    if (std::ranges::count(joins, true) == 0) return;
    std::map<std::pair<std::uint32_t, double>, std::uint32_t> seen;
    for (const Row& row : rows_) {
        const std::uint32_t first = same[row.animal];
        if (joins[first] && seen.try_emplace({first, row.when}, row.animal).first->second != row.animal)
            joins[first] = false;
    }
    std::string example;
    for (Row& row : rows_) {
        const std::uint32_t first = same[row.animal];
        if (!joins[first] || first == row.animal) continue;
        if (example.empty() && animals_[first].name != animals_[row.animal].name)
            example = cited(animals_[first].name) + " and " + cited(animals_[row.animal].name);
        row.animal = first;
    }
    if (!example.empty()) notes.push_back("ids such as " + example + " are taken for one animal");
}

std::vector<RawTracks::Animal> RawTracks::chooseAnimals(bool oneSpecies, std::vector<std::string>& notes) {
    if (rows_.empty()) refuseFile(path_, "there are no positions");
    if (oneSpecies) tellDaysApart();
    chooseVideo();
    joinSpellings(notes);
    for (const Row& row : rows_) ++animals_[row.animal].rows;
    std::string_view species;
    std::map<std::string_view, std::size_t> rowsOfSpecies;
    for (const Animal& animal : animals_) rowsOfSpecies[animal.species] += animal.rows;
    std::vector<std::string_view> names;
    std::size_t most = 0;
    for (const auto& [name, rows] : rowsOfSpecies) {
        if (names.size() < 20 && !name.empty()) names.push_back(name);
        if (rows <= most || (!options_.species.empty() &&
                             !sameWord(foldedName(std::string(name)), foldedName(options_.species))))
            continue;
        most = rows;
        species = name;
    }
    if (most == 0 && (oneSpecies || rowsOfSpecies.size() > 1)) {
        refuseFile(path_,
                   fmt::format("there is no species or arena {}; {}", cited(options_.species),
                               names.empty() ? "the file names none" : suggestion(options_.species, names)));
    }
    if (oneSpecies && rowsOfSpecies.size() > 1 && options_.species.empty()) {
        notes.push_back(fmt::format("only {} is measured, which has the most rows; --species takes {}",
                                    cited(species), listOfChoices(names)));
    }

    const bool all = !oneSpecies && (options_.species.empty() || most == 0);
    std::vector<std::uint32_t> kept;
    for (std::uint32_t index = 0; index < animals_.size(); ++index) {
        if (animals_[index].rows > 0 && (all || animals_[index].species == species)) kept.push_back(index);
    }
    std::ranges::stable_sort(
        kept, inNaturalOrder, [&](std::uint32_t index) -> auto& { return animals_[index].name; });
    if (kept.size() > 1 && animals_[kept[0]].name.empty() && !animals_[kept[1]].name.empty()) {
        notes.push_back(fmt::format("{} rows without an id are left out", animals_[kept[0]].rows));
        kept.erase(kept.begin());
    }
    std::vector<std::uint32_t> renumbered(animals_.size(), UINT32_MAX);
    std::vector<Animal> chosen;
    for (const std::uint32_t index : kept) {
        renumbered[index] = static_cast<std::uint32_t>(chosen.size());
        chosen.push_back(std::move(animals_[index]));
    }
    for (Row& row : rows_) row.animal = renumbered[row.animal];
    std::erase_if(rows_, [](const Row& row) { return row.animal == UINT32_MAX; });
    return chosen;
}

// Times are rounded, so the step is the mean of those near the median.
double RawTracks::typicalStep(std::size_t animals) const {
    std::vector<double> latest(animals, NAN);
    std::vector<double> steps;
    for (const Row& row : rows_) {
        const double step = row.when - std::exchange(latest[row.animal], row.when);
        if (step > 0) steps.push_back(step);
    }
    if (steps.empty()) {
        refuseFile(
            path_,
            "no animal is seen at two times; name the animals' column with --columns id=NAME, or id=none", 0,
            FaultKind::Columns);
    }
    const double median = medianOf(steps);
    const double digit = resolutionOf(rows_);
    const double slack = std::max(0.45 * median, digit < 0.6 * median ? 1.01 * digit : 0);
    const std::size_t all = steps.size();
    std::erase_if(steps, [&](double step) { return std::abs(step - median) > slack; });
    const double typical =
        std::accumulate(steps.begin(), steps.end(), 0.0) / static_cast<double>(steps.size());
    if (2 * steps.size() < all)
        refuseFile(path_, "the times are not evenly spaced; resample the tracks first");
    return typical;
}

// Frame numbers are exact where times are rounded, so they count wherever the times bear them out. Returns
// the seconds from one frame number to the next, or NaN if they are of no use.
double RawTracks::countByFrames(double& stride) {
    struct Step {
        double frames;
        double seconds;
    };
    std::vector<Step> steps;
    std::vector<double> periods;
    std::int64_t divisor = 0;
    const Row* last = rows_.data();
    for (const Row& row : rows_) {
        const std::int64_t frames = std::int64_t{row.frame} - last->frame;
        if (frames < 0 || row.frame == INT32_MIN) return NAN;
        if (frames == 0) continue;
        steps.push_back({static_cast<double>(frames), row.when - std::exchange(last, &row)->when});
        if (steps.back().seconds > 0) periods.push_back(steps.back().seconds / steps.back().frames);
        divisor = std::gcd(divisor, frames);
    }
    if (steps.empty()) return NAN;
    const auto meanPeriod = [&](const auto& counts) {
        Step sum{};
        for (const Step& step : steps) {
            if (counts(step)) sum = {sum.frames + step.frames, sum.seconds + step.seconds};
        }
        return sum.seconds / sum.frames;
    };
    const double digit = resolutionOf(rows_);
    const double median = medianOf(periods);
    const double rough =
        meanPeriod([&](Step step) { return step.seconds <= 1.5 * median * step.frames + digit; });
    const double slack = std::max(rough * static_cast<double>(divisor) / 2, digit - rough / 50);
    const auto agrees = [&](Step step) { return std::abs(step.seconds - rough * step.frames) <= slack; };
    const double period = meanPeriod(agrees);
    if (std::isnan(period)) return NAN;

    stride = static_cast<double>(divisor);
    double count = 0;
    auto step = steps.begin();
    std::int32_t frame = rows_[0].frame;
    for (Row& row : rows_) {
        if (std::exchange(frame, row.frame) != row.frame) {
            count += agrees(*step) ? step->frames / stride
                                   : std::max(1.0, std::round(step->seconds / period / stride));
            ++step;
        }
        row.when = count;
    }
    return period;
}

void RawTracks::putInFrames(Tracks& tracks, std::vector<std::string>& notes) {
    const auto isFrame = [](const Row& row) { return row.when == row.frame; };
    const bool timed = units_.hasTimes && !(units_.timeMayBeFrames && std::ranges::all_of(rows_, isFrame));
    sortByTime(rows_);
    const double first = rows_.front().when;
    const double span = rows_.back().when - first;
    double stride = 1;  // a file may hold every fourth frame
    double period = timed && units_.hasFrames ? countByFrames(stride) : NAN;
    if (std::isnan(period)) {
        if (!timed) {
            std::int64_t divisor = 0;
            for (const Row& row : rows_)
                divisor = divisor == 1 ? 1 : std::gcd(divisor, std::llround(row.when - first));
            stride = static_cast<double>(std::max<std::int64_t>(divisor, 1));
        }
        // Counting from frame to frame keeps a slightly wrong step from adding up.
        const double step = timed ? typicalStep(tracks.animals.size()) : stride;
        double frame = 0;
        double frameTime = first;
        for (Row& row : rows_) {
            const double frames = std::round((row.when - frameTime) / step);
            if (frames > 0) frameTime = row.when;
            row.when = frame += frames;
        }
        if (timed) period = span / frame;
    }
    if (!(rows_.back().when < kMaxTrackFrames))
        refuseFile(
            path_,
            fmt::format("the times span more frames than the limit of {}; measure the recording in parts",
                        kMaxTrackFrames));
    const auto order = [](const Row& row) { return std::tuple(row.when, row.animal, row.line); };
    if (!std::ranges::is_sorted(rows_, {}, order)) std::ranges::sort(rows_, {}, order);

    const double rate = options_.rate.value_or(1 / period);
    if (!(rate > 0 && rate <= 1e6)) {
        refuseFile(path_,
                   fmt::format("the times {}; give the frames a second with --rate",
                               timed ? "give no rate" : "only repeat the frame numbers"),
                   0, FaultKind::Rate);
    }
    tracks.rate = rate / stride;
    tracks.start = timed ? first : first / rate;
    if (period > 0 && std::abs(rate * period - 1) > 0.01) {
        notes.push_back(fmt::format("the file's times say {:.4g} frames a second, but --rate {:g} is used",
                                    1 / period, rate));
    }

    tracks.sightings.reserve(rows_.size());
    for (const Row& row : rows_) {
        if (&row != rows_.data() && (&row)[-1].when == row.when && (&row)[-1].animal == row.animal) {
            if ((&row)[-1].position == row.position) continue;
            const std::string& name = tracks.animals[row.animal];
            refuseFile(path_,
                       name.empty()
                           ? "there are two positions in one frame; name the animals' column with "
                             "--columns id=NAME"
                           : fmt::format("animal {} has another position in the same frame, on line {}",
                                         cited(name), (&row)[-1].line),
                       row.line, FaultKind::Columns);
        }
        tracks.sightings.push_back({static_cast<std::uint32_t>(row.when), row.animal, row.position});
    }
    rows_ = {};
}

void RawTracks::putInArena(Tracks& tracks, std::vector<std::string>& notes) const {
    Vec3 low(INFINITY);
    Vec3 high(-INFINITY);
    for (const TrackPoint& each : tracks.sightings) {
        low = glm::min(low, each.position);
        high = glm::max(high, each.position);
    }
    Arena& arena = tracks.arena;
    arena.size = high - low;
    Vec3 shift = -(low + high) / 2.0F;
    shift.y = units_.asTheyAre ? 0 : -high.y;
    if (arena.size.y == 0) {
        // Tracks without depth swim in the middle of a shallow tank.
        arena.size.y = std::max(arena.size.x, arena.size.z) / 4;
        shift.y = -high.y - arena.size.y / 2;
    } else {
        arena.size.y = -low.y - shift.y;
    }
    float radius = 0;
    for (TrackPoint& each : tracks.sightings) {
        each.position += shift;
        radius = std::max(radius, glm::length(math::level(each.position)));
    }

    bool round = math::kPi * radius * radius < arena.size.x * arena.size.z;
    Vec3 size = arena.size;
    if (options_.tank) round = (*options_.tank)[1] == 0;
    if (round) size.x = size.z = 2 * radius;
    arena = {round ? Arena::Shape::Round : Arena::Shape::Box, size};
    if (!options_.tank) return;
    arena.size.x = static_cast<float>((*options_.tank)[0]);
    arena.size.z = static_cast<float>((*options_.tank)[round ? 0 : 1]);
    if (size.x > 1.02 * arena.size.x || size.z > 1.02 * arena.size.z)
        notes.push_back(
            fmt::format("the tracks cover {:.3g} × {:.3g} m, which is more than the tank", size.x, size.z));
}

Tracks RawTracks::finish(const std::optional<Arena>& world, std::vector<std::string>& notes) {
    Tracks tracks;
    for (Animal& animal : chooseAnimals(true, notes)) {
        tracks.species = std::move(animal.species);
        tracks.animals.push_back(std::move(animal.name));
    }
    putInFrames(tracks, notes);
    tracks.planar = std::ranges::all_of(tracks.sightings, [&](const TrackPoint& each) {
        return each.position.y == tracks.sightings[0].position.y;
    });
    const auto periodic =
        units_.asTheyAre && !world && !options_.tank ? periodicWorldOf(tracks) : std::nullopt;
    if (periodic) {
        tracks.arena = *periodic;
        notes.emplace_back(
            "the animals pass from side to side, so the world is taken for periodic; its size comes from the "
            "tracks, as no scenario.toml gives it");
    } else if (world && !options_.tank) {
        tracks.arena = *world;
    } else {
        putInArena(tracks, notes);
    }
    return tracks;
}

}  // namespace shoal
