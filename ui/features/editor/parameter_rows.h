#pragma once

#include <QString>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/scenario/schema/parameters.h"
#include "core/sim/snapshot.h"

namespace shoal::ui {

/// One line of the scenario editor, with all that is shown of it.
struct ParameterRow {
    enum class Kind : std::uint8_t { Group, Value, Note, Suggestion };

    Kind kind = Kind::Value;
    int parent = -1;  ///< a place in the list of rows
    QString id{};     ///< unique, and the same after every edit that keeps the row
    QString label{};
    std::optional<SpeciesIndex> species{};
    QString color{};  ///< of a species' own group

    /// What the row sets: a value, a component's switch, or a suggestion's subject. Empty for other rows.
    std::string key{};
    const Parameter* parameter = nullptr;
    QString value{};
    QString initial{};
    /// The running world's value, where that is another.
    std::optional<QString> running{};
    /// Whether the running world can take the value without a restart.
    bool live = false;

    bool operator==(const ParameterRow&) const = default;
};

/// The draft's parameters, grouped by table and species, parents before their children. `search` is as for
/// Wording::search(). Those of a component that is off, or of another gait, rule or trigger, are left out.
std::vector<ParameterRow> parameterRows(const Scenario& draft, const Snapshot& world, const QString& search);

}  // namespace shoal::ui
