#include <algorithm>

#include "core/scenario/scenario_file.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/toml/lenient_toml.h"
#include "core/scenario/toml/scenario_reader.h"
#include "core/scenario/toml/scenario_writer.h"
#include "core/scenario/toml/text_file.h"
#include "core/scenario/toml/toml_editor.h"
#include "core/scenario/toml/toml_tokens.h"

namespace shoal {
namespace {

/// Brings a file's text in line with a scenario, one kind of difference at a time.
class ScenarioPatcher {
public:
    ScenarioPatcher(std::string text, const Scenario& wanted) : editor_(std::move(text)), wanted_(wanted) {}

    /// Nothing when the file's layout cannot express the scenario.
    std::optional<std::string> patched() {
        reread();
        patchRoster();
        if (!std::ranges::equal(written_.species, wanted_.species, {}, &Species::name, &Species::name))
            return {};
        // Defaults that follow other keys show their difference only once those keys are patched.
        const std::string complete = toToml(wanted_);
        for (int pass = 0; pass < 4 && toToml(written_) != complete; ++pass) {
            patchParameters(pass > 0);
            patchEntries("zone", written_.zones, wanted_.zones, zoneTable().parameters, zoneToToml);
            patchEntries("place", written_.place, wanted_.place, placeParameters(), placementToToml);
            patchEntries("schedule", written_.schedule, wanted_.schedule, scheduleParameters(),
                         commandToToml);
            patchFrontPage();
            patchView(written_.front.view, wanted_.front.view);
            patchCopies();
            reread();
        }
        Scenario read = parseScenario(editor_.text(), {}, wanted_.directory, {}, ReadFor::Editing).scenario;
        read.policies = written_.policies;
        read.terrains = written_.terrains;
        if (toToml(read) != complete) return {};
        return editor_.text();
    }

private:
    void reread() {
        ScenarioReader reader(editor_.text(), {});
        // The world's depth may follow the grid, of which only the text's own copies count as written.
        reader.scenario().directory = wanted_.directory;
        auto copies = reader.scenario().terrains;
        derived_ = reader.deriveDefaults();
        written_ = std::move(reader.scenario());
        written_.terrains = std::move(copies);
    }

    TomlPath pathOf(const ParameterTable& table, std::size_t species) const {
        TomlPath path;
        if (table.perSpecies) path = {"species", wanted_.species[species].name};
        if (!table.name.empty()) path.emplace_back(table.name);
        return path;
    }

    void patchRoster() {
        // A species that is gone, where a new one stands in its place, was renamed.
        std::size_t next = 0;
        for (const Species& old : written_.species) {
            const bool more = next < wanted_.species.size();
            if (more && wanted_.species[next].name == old.name) {
                ++next;
            } else if (more && !wanted_.findSpecies(old.name) &&
                       !written_.findSpecies(wanted_.species[next].name)) {
                editor_.rename({"species", old.name}, wanted_.species[next++].name);
            } else {
                editor_.remove({"species", old.name});
            }
        }
        for (; next < wanted_.species.size(); ++next) {
            editor_.append(tableToToml(wanted_, *tableNamed("", true), next), {"species"});
        }
        reread();
    }

    void patchParameters(bool derivedToo) {
        for (const ParameterRef& ref : allParameters(wanted_)) {
            if (ref.table == &zoneTable()) continue;
            TomlPath path = pathOf(*ref.table, ref.species);
            if (!isPresent(wanted_, ref)) {
                if (isPresent(written_, ref) && editor_.has(path)) editor_.remove(path);
                continue;
            }
            if (!derivedToo && std::ranges::count(derived_, keyOf(wanted_, ref)) > 0) continue;
            const Value value = writtenValueOf(wanted_, ref);
            const bool adds =
                !isPresent(written_, ref) && (ref.parameter->name == "enabled" || !ref.entry.empty());
            path.emplace_back(ref.parameter->name);
            for (const ParameterRef& old : entriesOf(written_, ref)) {
                if (!isPresent(wanted_, old)) editor_.remove({path[0], path[1], path[2], path[3], old.entry});
            }
            if (ref.parameter->entry != nullptr) continue;
            if (!ref.entry.empty()) path.push_back(ref.entry);
            if (adds || value != writtenValueOf(written_, ref))
                editor_.set(path, ref.table->name == "rules" ? tomlBlock(value) : tomlValue(value));
        }
    }

    void patchFrontPage() {
        for (const Parameter& parameter : frontPageParameters()) {
            const Value value = parameter.read(&wanted_.front);
            if (value != parameter.read(&written_.front))
                editor_.set({std::string(parameter.name)}, tomlBlock(value));
        }
        patchEntries("control", written_.front.controls, wanted_.front.controls, controlParameters(),
                     controlToToml);
    }

    void patchView(const OpeningView& written, const OpeningView& wanted) {
        if (written == wanted) return;
        if (!editor_.has({"view"})) return editor_.append(viewToToml(wanted));
        for (const Parameter& parameter : viewParameters()) {
            const TomlPath path{"view", std::string(parameter.name)};
            const Value value = parameter.read(&wanted);
            if (!isGiven(wanted, parameter)) {
                if (isGiven(written, parameter)) editor_.remove(path);
            } else if (!isGiven(written, parameter) || value != parameter.read(&written)) {
                editor_.set(path, tomlValue(value));
            }
        }
    }

    void patchCopies() {
        if (written_.policies == wanted_.policies && written_.terrains == wanted_.terrains) return;
        editor_.remove({"policies"});
        editor_.remove({"terrains"});
        editor_.append(copiesToToml(wanted_));
    }

    template <class Entry>
    void patchEntries(const std::string& name, std::vector<Entry> written, const std::vector<Entry>& wanted,
                      std::span<const Parameter> parameters, std::string (*toText)(const Entry&)) {
        if (written == wanted) return;
        if (!editor_.hasHeader({name, "0"})) {
            editor_.remove({name});
            written.clear();
        }
        std::size_t index = 0;
        for (int edits = 0; index < written.size() && edits < kMaxEntryEdits;) {
            if (index < wanted.size() && written[index] == wanted[index]) {
                ++index;
                continue;
            }
            ++edits;
            const TomlPath entry{name, std::to_string(index)};
            if (written.size() > wanted.size() || index >= wanted.size()) {
                editor_.remove(entry);
                written.erase(written.begin() + static_cast<std::ptrdiff_t>(index));
                continue;
            }
            for (const Parameter& parameter : parameters) {
                const Value value = parameter.read(&wanted[index]);
                if (value == parameter.read(&written[index])) continue;
                editor_.set({name, entry[1], std::string(parameter.name)}, tomlValue(value));
                parameter.write(&written[index], value);
            }
            if (written[index] != wanted[index]) break;  // a key came or went without changing a value
        }
        if (index < written.size()) {
            editor_.remove({name});
            index = 0;
        }
        std::string added;
        for (; index < wanted.size(); ++index) added += toText(wanted[index]);
        editor_.append(added, {name});
    }

    /// Each edit walks the whole file; past this many, the list is written afresh.
    static constexpr int kMaxEntryEdits = 50;

    TomlEditor editor_;
    const Scenario& wanted_;
    Scenario written_;
    std::vector<std::string> derived_;
};

/// The last resort keeps the comments, though not in their places.
std::string commentsThenScenario(std::string_view text, const Scenario& scenario) {
    std::string comments;
    for (TomlToken token = tomlTokenAt(text, 0); token.kind != TomlToken::Kind::End;
         token = tomlTokenAt(text, token.end)) {
        if (token.kind == TomlToken::Kind::Comment) comments += std::string(token.text) + "\n";
    }
    return comments + toToml(scenario);
}

}  // namespace

std::string patchToml(std::string_view original, const Scenario& scenario) {
    const std::string decoded = decodeText(original, {}).text;
    std::vector<Diagnostic> faults;
    const std::string mended = mendToml(withPlainLineEnds(decoded), {}, faults);
    std::optional<std::string> patched;
    if (parseToml(mended, {}).whole)
        collectFaults(faults, {}, [&] { patched = ScenarioPatcher(mended, scenario).patched(); });
    std::string text = patched ? *patched : commentsThenScenario(mended, scenario);
    if (decoded.find("\r\n") == std::string::npos) return text;

    std::string windowsText;
    for (const char c : text) windowsText += c == '\n' ? std::string_view("\r\n") : std::string_view(&c, 1);
    return windowsText;
}

}  // namespace shoal
