#include "core/history/manifest.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/history/format_1.h"
#include "core/records/packing.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/validation.h"

namespace shoal {
namespace {

using ManifestJson = nlohmann::json;

void requireOfManifest(bool holds, const char* fault) {
    if (!holds) throw DamagedData(fault);
}

template <class Value, class Wanted>
constexpr bool kIs = std::is_same_v<std::remove_const_t<Value>, Wanted>;

/// Names the fields of each part of a manifest. Writing and reading both go by it, so they cannot disagree.
/// A reader skips the names that it does not know, and a field that a file lacks keeps its default.
template <class Part, class Visit>
void forEachSavedField(Part& part, const Visit& field) {
    if constexpr (kIs<Part, Manifest>) {
        field("version", part.version);
        field("scenario", part.scenario);
        field("models", part.models);
        field("model_version", part.history.modelVersion);
        field("branch", part.history.branch);
        field("tick", part.history.tick);
        field("sampling", part.history.sampling);
        field("branches", part.history.branches);
        field("ends", part.history.ends);
        field("checkpoints", part.history.checkpoints);
        field("bookmarks", part.history.bookmarks);
        field("table_blocks", part.blocks.tables);
        field("checkpoint_blocks", part.blocks.checkpoints);
    } else if constexpr (kIs<Part, Sampling>) {
        field("enabled", part.enabled);
        field("seconds", part.seconds);
        field("schools", part.schools);
        field("tracks", part.tracks);
        field("track_species", part.trackSpecies);
        field("track_id", part.trackId);
    } else if constexpr (kIs<Part, Branch>) {
        field("name", part.name);
        field("parent", part.parent);
        field("fork", part.fork);
        field("end", part.end);
        field("wall_s", part.wallSeconds);
        field("inherited_commands", part.inheritedCommands);
        field("journal", part.journal);
    } else if constexpr (kIs<Part, JournalEntry>) {
        field("tick", part.tick);
        field("action", part.command.action);
        field("key", part.command.key);
        field("value", part.command.value);
        field("species", part.command.species);
        field("id", part.command.id);
        field("count", part.command.count);
        field("fraction", part.command.fraction);
        field("position", part.command.position);
        field("radius", part.command.radius);
        field("amount", part.command.amount);
        field("duration", part.command.duration);
    } else if constexpr (kIs<Part, BranchEnd>) {
        field("state_hash", part.stateHash);
        field("agent_steps", part.agentSteps);
    } else if constexpr (kIs<Part, Checkpoint>) {
        field("branch", part.branch);
        field("tick", part.tick);
        field("commands", part.commands);
    } else if constexpr (kIs<Part, Bookmark>) {
        field("name", part.name);
        field("branch", part.branch);
        field("tick", part.tick);
        field("camera", part.camera);
        field("selection", part.selection);
    } else {
        field("offset", part.offset);
        field("size", part.size);
    }
}

template <class Value>
ManifestJson savedJson(const Value& value) {
    ManifestJson json;
    if constexpr (std::is_arithmetic_v<Value> || kIs<Value, std::string>) {
        json = value;
    } else if constexpr (std::is_enum_v<Value>) {
        json = kChoiceWords<Value>.at(static_cast<std::size_t>(value));
    } else if constexpr (requires { value.has_value(); }) {
        if (value) json = savedJson(*value);
    } else if constexpr (requires { value.items(); }) {
        json = savedJson(value.items());
    } else if constexpr (kIs<Value, BlockIndex::Tables>) {
        json = ManifestJson::object();
        for (const auto& [name, blocks] : value) json[name] = savedJson(blocks);
    } else if constexpr (std::ranges::range<Value>) {
        json = ManifestJson::array();
        for (const auto& item : value) json.push_back(savedJson(item));
    } else {
        forEachSavedField(value, [&](const char* name, const auto& field) {
            if (ManifestJson own = savedJson(field); !own.is_null()) json[name] = std::move(own);
        });
    }
    return json;
}

template <class Value>
void readSaved(const ManifestJson& json, Value& value) {
    const auto expect = [](bool holds) {
        requireOfManifest(holds, "its manifest has a value of the wrong kind");
    };
    if constexpr (kIs<Value, bool> || kIs<Value, double> || kIs<Value, std::string> || kIs<Value, Triple>) {
        json.get_to(value);
    } else if constexpr (std::is_integral_v<Value>) {
        expect(json.is_number_unsigned()
                   ? std::in_range<Value>(json.get<std::uint64_t>())
                   : json.is_number_integer() && std::in_range<Value>(json.get<std::int64_t>()));
        json.get_to(value);
    } else if constexpr (std::is_enum_v<Value>) {
        const auto word = json.get<std::string>();
        const auto found = std::ranges::find(kChoiceWords<Value>, word);
        if (found == kChoiceWords<Value>.end())
            throw InputError("uses " + cited(word) +
                             ", which this program lacks; open it with a newer Shoal");
        value = static_cast<Value>(found - kChoiceWords<Value>.begin());
    } else if constexpr (requires { value.has_value(); }) {
        readSaved(json, value.emplace());
    } else if constexpr (kIs<Value, SharedArray<JournalEntry>>) {
        std::vector<JournalEntry> entries;
        readSaved(json, entries);
        for (JournalEntry& entry : entries) value.append(std::move(entry));
    } else if constexpr (kIs<Value, BlockIndex::Tables>) {
        expect(json.is_object());
        for (const auto& table : json.items()) readSaved(table.value(), value[table.key()]);
    } else if constexpr (std::ranges::range<Value>) {
        expect(json.is_array());
        for (const ManifestJson& item : json) readSaved(item, value.emplace_back());
    } else {
        expect(json.is_object());
        forEachSavedField(value, [&](const char* name, auto& field) {
            const auto found = json.find(name);
            if (found != json.end() && !found->is_null()) readSaved(*found, field);
        });
    }
}

Manifest readJsonManifest(std::string_view text) {
    Manifest manifest;
    try {
        readSaved(ManifestJson::parse(text), manifest);
    } catch (const ManifestJson::exception&) {
        throw DamagedData("its manifest cannot be read");
    }
    return manifest;
}

void checkSavedBranch(const History& history, BranchId id) {
    const Branch& branch = history.branches[static_cast<std::size_t>(id)];
    requireOfManifest(
        0 <= branch.fork && branch.fork <= branch.end && history.scenario.seconds(branch.end) <= kMaxSeconds,
        "a branch's times are not valid");
    requireOfManifest(id == 0 ? branch.parent == kNoBranch : 0 <= branch.parent && branch.parent < id,
                      "a branch has no parent");
    requireOfManifest(branch.inheritedCommands <= branch.journal.size(), "a journal is too short");
    Tick last = 0;
    for (const JournalEntry& entry : branch.journal.items()) {
        requireOfManifest(last <= entry.tick && entry.tick <= branch.end, "a journal is out of order");
        last = entry.tick;
    }
}

void checkManifest(const History& history, const BlockIndex& blocks) {
    const std::size_t count = history.branches.size();
    requireOfManifest(history.ends.size() == count && blocks.tables.size() == count &&
                          blocks.checkpoints.size() == history.checkpoints.size(),
                      "its lists differ in length");
    const Sampling& sampling = history.sampling;
    requireOfManifest(sampling.seconds >= 0 && sampling.seconds <= kMaxSeconds &&
                          sampling.trackSpecies.value_or(0) < history.scenario.species.size(),
                      "its sampling is not valid");
    for (std::size_t id = 0; id < count; ++id) checkSavedBranch(history, static_cast<BranchId>(id));

    const auto checkMoment = [&](BranchId id, Tick tick) -> const Branch& {
        requireOfManifest(id >= 0 && static_cast<std::size_t>(id) < count, "it names a branch that it lacks");
        const Branch& branch = history.branches[static_cast<std::size_t>(id)];
        requireOfManifest(0 <= tick && tick <= branch.end, "it names a moment outside its branch");
        return branch;
    };
    checkMoment(history.branch, history.tick);
    for (const Bookmark& bookmark : history.bookmarks) checkMoment(bookmark.branch, bookmark.tick);
    std::vector<bool> ended(count);
    for (const Checkpoint& checkpoint : history.checkpoints) {
        const Branch& branch = checkMoment(checkpoint.branch, checkpoint.tick);
        requireOfManifest(checkpoint.commands <= branch.journal.size(), "a journal is too short");
        if (checkpoint.tick == branch.end) ended[static_cast<std::size_t>(checkpoint.branch)] = true;
    }
    requireOfManifest(std::ranges::find(ended, false) == ended.end(), "a branch lacks its last state");
}

}  // namespace

std::string encodeManifest(const History& history, const BlockIndex& blocks,
                           const std::filesystem::path& folder) {
    // Relative, so that the file can move together with the models that its scenario names.
    const std::filesystem::path& models = history.scenario.directory;
    const Manifest manifest{SHOAL_VERSION, toToml(history.scenario),
                            models.empty() ? "" : pathToUtf8(std::filesystem::proximate(models, folder)),
                            history, blocks};
    return savedJson(manifest).dump(-1, ' ', false, ManifestJson::error_handler_t::replace);
}

History decodeManifest(std::string_view bytes, int format, const std::filesystem::path& folder,
                       BlockIndex& blocks) {
    Manifest manifest = format == 1 ? format1::readManifest(bytes) : readJsonManifest(bytes);
    requireOfManifest(isUtf8(manifest.models), "a path is not UTF-8");

    History history = std::move(manifest.history);
    history.scenario = parseScenario(manifest.scenario, "its scenario", {}, {}, ReadFor::Recalling).scenario;
    if (!manifest.models.empty())
        history.scenario.directory = (folder / pathFromUtf8(manifest.models)).lexically_normal();
    blocks = std::move(manifest.blocks);
    checkManifest(history, blocks);
    return history;
}

}  // namespace shoal
