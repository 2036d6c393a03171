#pragma once

// The names that a creature's formulas may use. core/mechanisms/rules/batch_readings.h finds their values.

#include <optional>

#include "core/scenario/formula/formula.h"
#include "core/scenario/scenario.h"

namespace shoal {

/// Of a memory's column, and of its quantity.
inline std::string memoryKey(const std::string& name) {
    return "rules.memories." + name;
}

/// One formula of a rules table.
struct WrittenRule {
    std::string key;  ///< within the table: "steer" or "memories.alarm"
    std::string text;
    formula::Type type = formula::Type::Number;
};

/// The rules in the order of their keys, and then the memories; the blank ones too.
std::vector<WrittenRule> writtenRulesOf(const RulesParams& rules);

/// What the formulas of one species may read: its constants and memories, which hide any other meaning of
/// their names, the readings, the zones, and its numeric keys. It points into the species.
struct Vocabulary {
    Vocabulary(const Scenario& scenario, const Species& species);

    /// Nothing for a blank rule. Throws formula::Error.
    std::optional<formula::Formula> compile(const WrittenRule& rule) const;

    enum class Kind : std::uint8_t {
        Reading,
        Uniform,
        Normal,
        Direction,
        Parameter,
        Memory,
        NeighborMemory,
        Zone
    };
    struct Meaning {
        Kind kind;
        const double* parameter = nullptr;
        std::string memory{};
        std::size_t reading = 0;  ///< its place among all the mechanisms' readings, or among the zones
    };

    std::vector<formula::Input> inputs;
    std::vector<Meaning> meanings;  ///< one for each input
};

}  // namespace shoal
