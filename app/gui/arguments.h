#pragma once

#include <optional>

#include "ui/widgets/theme.h"
#include "ui/window/launch.h"

namespace shoal {

struct GuiArguments {
    ui::LaunchOptions launch{};
    std::optional<ui::Theme> theme{};
    QString answer{};  ///< for --help and --version: what to print instead of starting
};

/// Needs no display. Throws InputError.
GuiArguments readGuiArguments(int argc, char** argv);

}  // namespace shoal
