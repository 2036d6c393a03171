#include "core/tracks/track_formats.h"

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <unordered_map>

#include "core/scenario/text.h"
#include "core/tracks/moments.h"

namespace shoal {
namespace {

enum FormatQuirk : std::uint8_t { kYPointsUp = 1, kZeroIsMissing = 2, kTimeMayBeFrames = 4 };

/// Names are plain, and | separates choices.
struct TrackFormat {
    std::string_view name;
    std::string_view marks;    ///< the columns that tell it from the formats below
    std::string_view columns;  ///< where they are not kUsualColumns
    /// For many positions in a row: ? is the axis, @ an animal, # its number, $ an arena's and * a body part.
    std::string_view points{};
    int quirks = 0;
};

constexpr std::string_view kUsualColumns =
    "time=time|seconds|t|sec|secs|datetime|timestamp|elapsedtime|elapsed|minutes|hours|milliseconds|"
    "date/time|date&time|date.time|date/timestamp "
    "date=date frame=frame|frames|frameidx|frameid|framenumber|frameno "
    "id=id|animal|individual|fish|track|trackid|animalid|fishid|individualid|identity|particle|subject|tag|"
    "tagid|diver species=species video=videopath|video|videoidx|trial|session|recording|arena|tank|day "
    "x=x|posx|xpos|positionx y=y|posy|ypos|positiony z=z|posz|zpos|positionz depth=depth "
    "likelihood=likelihood|confidence missing=missing part=bodypart|keypoint|node";
constexpr std::string_view kLogColumns = "frame= video= x= y= z= part= depth=depth|pressure|press|pres";

// The headers as the trackers write them:
//   TRex          X#wcentroid, Y#wcentroid, time
//   DeepLabCut    three header rows, or four with `individuals`
//   SLEAP         a row for each point, instance or frame
//   FastTrack     xBody yBody imageNumber id
//   TrackMate     TRACK_ID, POSITION_X, POSITION_T
//   EthoVision    Trial time, X center, Y center
//   AnimalTA      Arena,Ind,X,Y or X_Arena0_Ind0,...
//   idtracker.ai  time,x1,y1,x2,... or frame,time,individual,x,y
//   Tracktor      frame,pos_x,pos_y,id
//   idTracker     X1 Y1 ProbId1 ...
// clang-format off
constexpr std::array<TrackFormat, 20> kTrackFormats{{
    {kOwnTrackFormat, "throttle", ""},
    {"TRex", "x#wcentroid", "x=x#wcentroid y=y#wcentroid z= id="},
    {"DeepLabCut", "coords", "frame=coords", "@/*.?|*.?"},
    {"SLEAP", "frameidx node", "id=track likelihood=score"},
    {"SLEAP", "frameidx track", "id=track", "*.?"},
    {"SLEAP", "frameidx", "", "@.*.?|*.?"},
    {"FastTrack", "imagenumber", "x=xbody y=ybody frame=imagenumber"},
    {"ToxTrac", "arena pos.x", "x=pos.x y=pos.y id=track species=arena missing=label", "", kZeroIsMissing},
    {"TrackMate", "trackid positiont", "id=trackid time=positiont", "", kTimeMayBeFrames},
    {"EthoVision", "trialtime|recordingtime", "time=trialtime|recordingtime x=xcenter y=ycenter", "", kYPointsUp},
    {"AnimalTA", "arena ind", "id=ind species=arena"},
    {"AnimalTA", "frame time", "", "?arena$ind@"},
    {"idtracker.ai", "frame time individual probability", "", "", kTimeMayBeFrames},
    {"idtracker.ai", "trajectories2", "x=trajectories1 y=trajectories2"},
    {"Tracktor", "frame posx", "x=posx y=posy"},
    {"idTracker", "probid1", "id=", "?#"},
    {"a long table", "", ""},
    {"idtracker.ai", "", "id=", "?#"},
    {"a wide table", "", "id=", "fish#.?|fish#?|animal#.?|animal#?|individual#.?|individual#?|id#.?|id#?"},
    {"a table of body parts", "", "", "*.?"},
}};
constexpr std::array<TrackFormat, 3> kLogFormats{{
    {kOwnTrackFormat, "oxygen state species", ""},
    {"Wildlife Computers", "deployid ptt", "date=day|date id=deployid"},
    {"a depth logger", "", ""},
}};
// clang-format on

/// Removes the text up to the separator, and returns it.
std::string_view takeUpTo(char separator, std::string_view& text) {
    const std::string_view first = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), first.size() + 1));
    return first;
}

/// By role.
auto usualNames(const TrackFormat& format, TableKind kind) {
    std::array<std::string_view, kColumnRoles.size()> names;
    for (std::string_view list : {kUsualColumns, kind == TableKind::Log ? kLogColumns : "", format.columns}) {
        while (!list.empty()) {
            std::string_view entry = takeUpTo(' ', list);
            const auto role = std::ranges::find(kColumnRoles, takeUpTo('=', entry));
            names.at(role - kColumnRoles.begin()) = entry;
        }
    }
    return names;
}

bool isDigits(std::string_view text) {
    if (text.ends_with(".0")) text.remove_suffix(2);
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// The first column with one of the names, which stand between |, or else -1.
int findColumn(std::span<const ColumnHeading> header, std::string_view names) {
    while (!names.empty()) {
        const auto found = std::ranges::find(header, takeUpTo('|', names), &ColumnHeading::name);
        if (found != header.end()) return static_cast<int>(found - header.begin());
    }
    return -1;
}

/// What --columns says of a role: NAME or NUMBER, and perhaps :UNIT or (UNIT).
struct NamedColumn {
    NamedColumn(const TrackOptions& options, std::size_t role) : heading(options.columns[role]) {
        const std::size_t colon = heading.text.rfind(':');
        const std::string unit = lowerCase(trimmed(heading.text.substr(colon + 1)));
        if (colon != std::string::npos && (isKnownUnit(unit) || isDigits(heading.text.substr(0, colon)))) {
            heading = ColumnHeading(heading.text.substr(0, colon));
            heading.unit = unit;
        }
        // There is no column 0, so then the numbers are names, as pandas gives them.
        if (isDigits(heading.name) && std::ranges::count(options.columns, "0") == 0)
            std::from_chars(heading.name.data(), heading.name.data() + heading.name.size(), number);
    }

    bool given() const { return !heading.text.empty() && heading.name != "none"; }

    int in(std::span<const ColumnHeading> header) const {
        if (number > 0) return number <= std::ssize(header) ? number - 1 : -1;
        int found = -1;
        for (int column = 0; given() && column < std::ssize(header); ++column) {
            if (header[column].name != heading.name) continue;
            if (header[column].unit == heading.unit) return column;
            if (found < 0) found = column;
        }
        return found;
    }

    ColumnHeading heading;
    int number = 0;
};

/// ToxTrac writes no header: a frame, an arena, a track, x, y and a label of one digit.
bool startsToxTrac(const TextTable::Rows& rows) {
    const auto isTitle = [](const auto& row) { return std::ranges::count(row, "") + 3 > std::ssize(row); };
    const std::vector<std::string>& row = rows.back();
    return row.size() >= 6 && std::ranges::count(row, "") + 6 == std::ssize(row) && isDigits(row[0]) &&
           isDigits(row[1]) && isDigits(row[2]) && isDigits(row[5]) &&
           (row[5].size() == 1 || row[5][1] == '.') && std::all_of(rows.begin(), rows.end() - 1, isTitle);
}

/// DeepLabCut spreads a name over several rows; this joins them as "animal/part.x".
std::vector<std::string> joinedHeader(const TextTable::Rows& rows) {
    std::vector<std::string> names = rows.back();
    if (!sameWord(names[0], "coords")) return names;
    for (std::size_t above = 1; above <= 2 && above < rows.size(); ++above) {
        const std::vector<std::string>& row = rows[rows.size() - 1 - above];
        if (sameWord(row[0], "scorer")) break;
        for (std::size_t column = 1; column < std::min(row.size(), names.size()); ++column)
            names[column] = row[column] + (above == 1 ? '.' : '/') + names[column];
    }
    return names;
}

using PatternPieces = std::map<char, std::string_view>;

/// Whether the name is that of an x, and if so what each sign of the pattern stands for.
bool fitsPattern(std::string_view pattern, std::string_view name, PatternPieces& pieces) {
    if (pattern.empty() || name.empty()) return pattern.empty() && name.empty();
    const char sign = pattern[0];
    if (std::string_view("@#$*").find(sign) == std::string_view::npos) {
        return name[0] == (sign == '?' ? 'x' : sign) &&
               fitsPattern(pattern.substr(1), name.substr(1), pieces);
    }
    for (std::size_t length = 1; length <= name.size(); ++length) {
        pieces[sign] = name.substr(0, length);
        if ((sign == '#' || sign == '$') && !isDigits(pieces[sign])) break;
        if (fitsPattern(pattern.substr(1), name.substr(length), pieces)) return true;
    }
    return false;
}

/// The points that a pattern finds, under their animals.
std::vector<TrackLayout::Animal> animalsByPattern(const TrackLayout& layout, std::string_view pattern,
                                                  const std::string& wantedPart) {
    constexpr std::size_t kLongestName = 200;
    std::unordered_map<std::string_view, int> columns;
    for (const ColumnHeading& heading : layout.header)
        columns.try_emplace(heading.name, &heading - layout.header.data());
    const auto columnNamed = [&](const std::string& name) {
        return columns.contains(name) ? columns[name] : -1;
    };
    std::vector<TrackLayout::Animal> animals;
    std::map<std::pair<std::string, std::string>, std::size_t> places;
    for (const ColumnHeading& heading : layout.header) {
        const std::string& name = heading.name;
        PatternPieces pieces;
        if (name.size() > kLongestName || columns[name] != &heading - layout.header.data() ||
            !fitsPattern(pattern, name, pieces))
            continue;
        const auto beside = [&](const char* axis) {
            return columnNamed(std::string(name).replace(pattern[0] == '?' ? 0 : name.size() - 1, 1, axis));
        };
        TrackLayout::Point point{{beside("x"), beside("y"), beside("z")},
                                 std::max(beside("likelihood"), beside("score")),
                                 std::string(pieces['*'])};
        std::string animal(pieces.contains('#') ? pieces['#'] : pieces['@']);
        // AnimalTA may have a head and a tail beside the center, which is followed unless they are asked for.
        if (pieces.contains('$') && (animal.ends_with("head") || animal.ends_with("tail"))) {
            if (wantedPart.empty()) continue;
            point.part = animal.substr(animal.size() - 4);
            animal.resize(animal.size() - 4);
        }
        // DeepLabCut keeps landmarks that belong to no animal under this name.
        if (point.axes[1] < 0 || animal == "single") continue;
        const std::string arena(pieces['$']);
        const auto [place, added] = places.try_emplace({animal, arena}, animals.size());
        if (added)
            animals.push_back(
                {animal, arena, animal.empty() ? layout.column[kId] : columnNamed(animal + ".track")});
        animals[place->second].parts.push_back(std::move(point));
    }
    return animals;
}

/// Fills in the layout as if its header were of this format, and returns whether it can be.
bool layOutAs(const TrackFormat& format, TrackLayout& layout, TableKind kind,
              std::span<const NamedColumn> named, const TrackOptions& options) {
    for (std::string_view marks = format.marks; !marks.empty();) {
        if (findColumn(layout.header, takeUpTo(' ', marks)) < 0) return false;
    }
    const auto names = usualNames(format, kind);
    auto& column = layout.column;
    for (std::size_t role = 0; role < column.size(); ++role) column[role] = named[role].in(layout.header);
    for (std::size_t role = 0; role < column.size(); ++role) {
        if (!named[role].heading.text.empty()) continue;
        const int usual = findColumn(layout.header, names[role]);
        if (std::ranges::count(column, usual) == 0) column[role] = usual;
    }
    layout.format = format.name;
    layout.yUp = (format.quirks & kYPointsUp) != 0;
    layout.zeroIsMissing = (format.quirks & kZeroIsMissing) != 0 && !named[kMissing].given();
    layout.timeMayBeFrames = (format.quirks & kTimeMayBeFrames) != 0 && !named[kTime].given();
    layout.animals.clear();
    if (kind == TableKind::Log) {
        layout.animals = {{.id = column[kId], .parts = {{{column[kDepth], -1, -1}, column[kLikelihood]}}}};
        return column[kDepth] >= 0;
    }
    const bool custom = named[kX].given() || named[kY].given();
    if (!format.points.empty() && !custom) {
        for (std::string_view patterns = format.points; !patterns.empty() && layout.animals.empty();)
            layout.animals = animalsByPattern(layout, takeUpTo('|', patterns), options.part);
        for (const TrackColumn role : {kX, kY, kZ, kDepth, kLikelihood, kPart}) column[role] = -1;
        if (!layout.animals.empty() && layout.animals[0].id != column[kId]) column[kId] = -1;
    } else if (column[kX] >= 0 && column[kY] >= 0 && !(format.marks.empty() && !format.points.empty())) {
        if (custom && (format.name == kOwnTrackFormat || format.points.starts_with('?'))) return false;
        if (named[kDepth].given() && !named[kZ].given()) column[kZ] = -1;
        if (column[kZ] >= 0) column[kDepth] = -1;
        if (const std::string& x = layout.header[column[kX]].name;
            x.ends_with(".x") && column[kLikelihood] < 0)
            column[kLikelihood] =
                findColumn(layout.header, fmt::format("{0}likelihood|{0}score", x.substr(0, x.size() - 1)));
        const TrackLayout::Point point{{column[kX], column[kY], std::max(column[kZ], column[kDepth])},
                                       column[kLikelihood]};
        layout.animals = {{.id = column[kId], .parts = {point}}};
    }
    // Rows stand for frames only where no other column could be the time or the animal.
    const bool needsTime =
        column[kId] >= 0 || (column[kX] >= 0 && layout.header.size() > 3 && format.marks.empty() &&
                             named[kTime].heading.text.empty() && !(custom && options.rate));
    return !layout.animals.empty() &&
           (std::max({column[kTime], column[kFrame], column[kDate]}) >= 0 || !needsTime);
}

/// Passes over the rows of labels under the header, of which the last holds units. Returns whether data
/// follow.
bool readUnitRows(TextTable& table, std::span<ColumnHeading> header) {
    constexpr int kMostRows = 3;
    const auto isData = [](const std::string& cell) {
        return readsAsNumber(cell) || cell.find_first_of("0123456789") == 0;
    };
    std::vector<std::string> units;
    bool more = table.next();
    for (int row = 0; more && row < kMostRows && std::ranges::none_of(table.cells(), isData); ++row) {
        units = table.cells();
        more = table.next();
    }
    for (std::size_t column = 0; column < std::min(header.size(), units.size()); ++column) {
        if (saysMissing(units[column])) continue;
        const bool bracketed = units[column].find_first_of("([") != std::string::npos;
        header[column].unit = bracketed ? ColumnHeading(units[column]).unit : lowerCase(units[column]);
    }
    return more;
}

/// Settles what the names of the columns of time leave open, by their units and the first row.
void settleTimes(const TextTable& table, TrackLayout& layout, std::span<const NamedColumn> named) {
    auto& column = layout.column;
    // A column "day" may hold the dates.
    const int day = findColumn(layout.header, "day");
    if (day >= 0 && column[kDate] < 0 && column[kTime] >= 0 && named[kDate].heading.text.empty() &&
        named[kVideo].heading.text.empty() && MomentReader(false).read(table.text(day)))
        column[kDate] = day;
    const bool framed = column[kFrame] >= 0;
    if (column[kTime] >= 0) {
        const ColumnHeading& time = layout.header[column[kTime]];
        const std::string_view first = table.text(column[kTime]);
        const bool inFrames = time.unit == "frame" || time.unit == "frames";
        // A camera's bare timestamps may count anything.
        const bool unknown =
            first.empty() || (time.name == "timestamp" && time.unit.empty() && readsAsNumber(first));
        if (inFrames && !framed) column[kFrame] = column[kTime];
        if (inFrames || (unknown && framed && !named[kTime].given())) column[kTime] = -1;
    }
    // Beside frame numbers alone, a day tells one recording from another.
    if (column[kTime] < 0 && column[kDate] >= 0 && column[kFrame] >= 0 &&
        table.text(column[kDate]).find(':') == std::string_view::npos) {
        if (named[kVideo].heading.text.empty()) layout.videos.push_back(column[kDate]);
        column[kDate] = -1;
    }
}

}  // namespace

TrackLayout readTrackLayout(TextTable& table, TableKind kind, const TrackOptions& options) {
    const bool log = kind == TableKind::Log;
    std::vector<NamedColumn> named;
    named.reserve(kColumnRoles.size());
    for (std::size_t role = 0; role < kColumnRoles.size(); ++role) named.emplace_back(options, role);
    const int valueColumn = named[log ? kDepth : kX].number - 1;
    TrackLayout layout;
    bool headless = false;
    bool isLog = false;
    const auto fits = [&](std::span<const TrackFormat> formats, TableKind as) {
        return std::ranges::any_of(
            formats, [&](const TrackFormat& format) { return layOutAs(format, layout, as, named, options); });
    };
    const bool found = table.findHeader([&](const TextTable::Rows& rows) {
        std::vector<std::string> names = joinedHeader(rows);
        headless = valueColumn < 0 ? !log && startsToxTrac(rows)
                                   : valueColumn < std::ssize(names) && readsAsNumber(names[valueColumn]);
        if (headless && valueColumn < 0) names = {"frame", "arena", "track", "pos. x", "pos. y", "label"};
        if (valueColumn >= 0) {
            // Any row would do for numbered columns, so it must not be a title or split in the wrong places.
            const auto isSplit = [](const std::string& cell) {
                return cell.find_first_of(";\t|") == std::string::npos;
            };
            if (valueColumn >= std::ssize(names) || names[valueColumn].empty() ||
                !std::ranges::all_of(names, isSplit))
                return std::vector<std::string>();
            for (std::size_t column = 0; headless && column < names.size(); ++column)
                names[column] = fmt::format("column {}", column + 1);
        }
        // Most rows that are tried are data, or split by another separator.
        const auto isName = [](const std::string& cell) { return !readsAsNumber(cell); };
        if (options.columns == TrackOptions().columns &&
            (std::ranges::none_of(names, isName) || (names.size() < 2 && !log)))
            return std::vector<std::string>();
        layout.header = std::vector<ColumnHeading>(names.begin(), names.end());
        if (!log && fits(kTrackFormats, kind)) return names;
        // A title may speak of depth.
        const bool logged =
            fits(kLogFormats, TableKind::Log) && (std::max(layout.column[kTime], layout.column[kDate]) >= 0 ||
                                                  (log && (options.rate || rows.size() == 1)));
        isLog = isLog || logged;
        return log && logged ? names : std::vector<std::string>();
    });
    if (!found && isLog && !named[kX].given() && !named[kY].given()) {
        refuseFile(table.path(), "this is a depth logger's table; measure it with --dive-threshold", 0,
                   FaultKind::DiveThreshold);
    }
    if (!found) {
        refuseFile(table.path(),
                   fmt::format("found no columns of {} among {}; name or number them, as in --columns {}",
                               log ? "time and depth" : "time, x and y", table.likeliestHeader(),
                               log ? "time=NAME,depth=NAME" : "time=NAME,id=NAME,x=NAME,y=NAME"),
                   0, FaultKind::Columns);
    }

    const std::size_t headerLine = table.line();
    if (!headless && !readUnitRows(table, layout.header))
        refuseFile(table.path(), log ? "there are no rows" : "there are no positions");
    table.repeatRow();
    for (std::size_t role = 0; role < named.size(); ++role) {
        if (!named[role].given()) continue;
        const int column = named[role].in(layout.header);
        const bool serves = layout.column[role] == column && std::ranges::count(layout.column, column) == 1 &&
                            !(log && usualNames(kLogFormats.back(), kind)[role].empty() && role != kVideo);
        if (column < 0 || !serves) {
            refuseFile(table.path(),
                       column < 0
                           ? "there is no column " + cited(options.columns[role])
                           : fmt::format("column {} cannot serve as {} in this table, as from {}",
                                         cited(options.columns[role]), kColumnRoles[role], layout.format),
                       headerLine, FaultKind::Columns);
        }
        if (!named[role].heading.unit.empty()) layout.header[column].unit = named[role].heading.unit;
    }
    if (named[kVideo].given()) layout.videos = {layout.column[kVideo]};
    settleTimes(table, layout, named);
    layout.column[kVideo] = -1;
    for (std::string_view names = usualNames(kTrackFormats.back(), kind)[kVideo];
         !names.empty() && named[kVideo].heading.text.empty();) {
        const int column = findColumn(layout.header, takeUpTo('|', names));
        if (column >= 0 && std::ranges::count(layout.column, column) == 0) layout.videos.push_back(column);
    }
    std::ranges::sort(layout.videos);
    return layout;
}

}  // namespace shoal
