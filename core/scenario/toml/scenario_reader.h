#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/scenario/scenario_file.h"
#include "core/scenario/schema/parameters.h"
#include "core/scenario/toml/toml_document.h"

namespace shoal {

/// Builds a scenario from a file and settings, and collects the faults instead of stopping at the first.
class ScenarioReader {
public:
    /// Reads the text. Throws InputError at once only for a file that is past a limit or of a newer format.
    ScenarioReader(std::string_view text, std::string label);

    /// Continues from a file that was already read.
    explicit ScenarioReader(const ScenarioFile& file);

    void apply(std::span<const Setting> settings);

    /// Fills in the defaults that follow other keys, and returns their keys.
    std::vector<std::string> deriveDefaults();

    /// Throws InputError with every fault found so far and every fault of the scenario as it now stands.
    void validate();

    /// Gives a diagnostic the file and line where its key, or else its table, was written.
    Diagnostic located(Diagnostic diagnostic) const;

    Scenario& scenario() { return scenario_; }

private:
    void readFormat(const TomlNode& root);
    void listSpecies(const TomlNode& all);
    void readTable(const TomlNode& node, const ParameterTable& table, std::size_t species);
    void readTopLevel(const TomlNode& node);
    void readParameter(const TomlNode& node, const ParameterRef& ref);
    void readEntries(const TomlNode& node, const std::string& name);
    void readEntry(const TomlNode& node, const std::string& key, std::span<const Parameter> parameters,
                   std::span<const std::string_view> required, void* fields);
    /// Without this, `amount = 1` on a remove would look as if it were left out.
    void noteStated(const std::string& key, Command& command) const;
    bool claim(const std::string& key, int line);
    void deriveDepth();
    void refuse(int line, const std::string& key, const std::string& message);

    std::string label_;
    Scenario scenario_;
    std::vector<Diagnostic> faults_;
    std::vector<Diagnostic> textWarnings_;
    std::map<std::string, int> lines_;                 ///< of keys and tables; 0 for a setting
    std::set<std::string> refused_;                    ///< keys that already have a fault
    std::optional<std::vector<std::string>> omitted_;  ///< when continuing: ScenarioFile::derived
    bool whole_ = true;
    bool depthStated_ = false;
};

}  // namespace shoal
