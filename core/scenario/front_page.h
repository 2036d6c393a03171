#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scenario/command.h"
#include "core/scenario/opening_view.h"

namespace shoal {

/// A [[control]] entry: a slider or switch for the parameter `command.key`, or a button for a whole command.
struct PageControl {
    std::string label{};
    std::optional<Pair> range{};  ///< of a slider
    Command command{};

    bool isButton() const { return command.action != Action::Set || !command.value.empty(); }
    bool operator==(const PageControl&) const = default;
};

/// What the window opens on. No run depends on it.
struct FrontPage {
    std::string about{};  ///< Markdown
    Names charts{};
    std::vector<PageControl> controls{};
    OpeningView view{};

    /// Whether its panel has nothing to show.
    bool isBlank() const { return about.empty() && charts.empty() && controls.empty(); }
    bool operator==(const FrontPage&) const = default;
};

}  // namespace shoal
