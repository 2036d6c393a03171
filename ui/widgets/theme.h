#pragma once

#include <QColor>
#include <QString>
#include <cstdint>

namespace shoal::ui {

enum class Theme : std::uint8_t { System, Light, Dark };

/// Sets the application's style and palette. Widgets choose a look with the property "role": "heading",
/// "title", "hint", "card", "banner" or "primary".
void applyTheme(Theme theme);

/// The theme that the user last chose.
Theme rememberedTheme();
void rememberTheme(Theme theme);

/// Amber, readable on the present palette.
QColor cautionColor();

}  // namespace shoal::ui
