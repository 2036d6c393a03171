#pragma once

#include <QColor>
#include <QString>
#include <cstdint>

namespace shoal::ui {

enum class Theme : std::uint8_t { System, Light, Dark };

/// Sets the application's style and palette. Widgets choose a look with the property "role": "heading",
/// "title", "hint", "card", "banner", "small", "workspace" or "primary".
void applyTheme(Theme theme);

/// The theme that the user last chose.
Theme rememberedTheme();
void rememberTheme(Theme theme);

// The size of all text, in percent of the desktop's.
inline constexpr int kSmallestText = 75;
inline constexpr int kLargestText = 200;
inline constexpr int kTextSizeStep = 25;
void applyTextSize(int percent);
int textSize();
int rememberedTextSize();
void rememberTextSize(int percent);

/// Amber, readable on the present palette.
QColor cautionColor();

}  // namespace shoal::ui
