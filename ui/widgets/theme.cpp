#include "ui/widgets/theme.h"

#include <QApplication>
#include <QFontInfo>
#include <QPalette>
#include <QSettings>
#include <QStyleFactory>

namespace shoal::ui {
namespace {

struct ThemeColors {
    QRgb window, base, stripe, button, line, text, hint, accent, onAccent;
};

constexpr ThemeColors kLightColors{0xf1f4f7, 0xffffff, 0xf7f9fb, 0xfbfcfd, 0xd0d9e1,
                                   0x1b2630, 0x5b6975, 0x0a7699, 0xffffff};
constexpr ThemeColors kDarkColors{0x1b222b, 0x12171e, 0x171e26, 0x28323e, 0x364250,
                                  0xe3e9ef, 0x96a4b2, 0x3db9d8, 0x06141a};

constexpr auto kThemeStyleSheet = R"(
QMainWindow::separator { background: palette(window); width: 5px; height: 5px; }
QMainWindow::separator:hover { background: palette(highlight); }
QMenuBar { background: palette(window); border: none; }
QToolBar { border: none; spacing: 2px; padding: 2px 4px; }
QToolBar::separator { background: palette(mid); width: 1px; margin: 6px; }
QToolButton { border: 1px solid transparent; border-radius: 5px; padding: 3px; }
QToolButton[popupMode="2"] { padding-right: 10px; }
QToolButton[role="small"] { padding: 1px; }
QToolButton[role="workspace"] { padding: 2px 14px; font-weight: bold; color: @hint; border-color: palette(mid); }
QToolButton[role="workspace"]:checked { background: palette(highlight); color: palette(highlighted-text); }
QToolButton[role="workspace"]:focus { border-color: palette(text); }
QToolButton[popupMode="1"] { padding-right: 16px; }
QToolButton::menu-button { border: none; width: 14px; }
QToolButton:hover { background: @hover; }
QToolButton:pressed, QToolButton:checked { background: @tint; }
QPushButton { background: palette(button); border: 1px solid palette(mid); border-radius: 5px; padding: 4px 12px; }
QPushButton:hover, QPushButton:checked { background: @tint; }
QPushButton:focus, QToolButton:focus, QPushButton:default { border-color: palette(highlight); }
QPushButton[role="primary"]:enabled { background: palette(highlight); color: palette(highlighted-text); }
QPushButton[role="primary"]:focus { border-color: palette(text); }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QCheckBox::indicator:unchecked, QTreeView::indicator:unchecked { width: 11px; height: 11px; margin-left: 1px; border: 1px solid @hint; border-radius: 2px; }
QTabWidget::pane { border: none; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { color: @hint; padding: 4px 3px; border: none; border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: palette(text); }
QTabBar::tab:selected { color: palette(text); border-bottom-color: palette(highlight); }
QTabBar::tab:focus { background: @hover; }
QTabBar QToolButton { background: palette(window); }
QHeaderView::section { background: palette(base); color: @hint; border: none; border-bottom: 1px solid palette(mid); padding: 3px 5px; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 11px; }
QScrollBar:horizontal { height: 11px; }
QScrollBar::handle { background: palette(mid); border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 24px; }
QScrollBar::handle:horizontal { min-width: 24px; }
QScrollBar::handle:hover { background: @hint; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QStatusBar { border-top: 1px solid palette(mid); }
QStatusBar::item { border: none; }
QLabel[role="hint"] { color: @hint; }
QLabel[role="heading"] { font-weight: bold; }
QLabel[role="title"] { font-weight: bold; font-size: @titlept; }
QFrame[role="card"] { background: palette(base); border: 1px solid palette(mid); border-radius: 7px; }
QFrame[role="banner"] { background: rgba(230, 159, 0, 50); border-radius: 5px; }
)";

bool isDarkPalette(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < palette.color(QPalette::WindowText).lightness();
}

QPalette themePalette(const ThemeColors& colors) {
    QPalette palette{QColor(colors.button), QColor(colors.window)};
    const auto set = [&](QRgb color, std::initializer_list<QPalette::ColorRole> roles) {
        for (const auto role : roles) palette.setColor(role, QColor(color));
    };
    set(colors.base, {QPalette::Base, QPalette::ToolTipBase});
    set(colors.stripe, {QPalette::AlternateBase});
    set(colors.line, {QPalette::Mid});
    set(colors.text, {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText});
    set(colors.hint, {QPalette::PlaceholderText});
    set(colors.accent, {QPalette::Highlight, QPalette::Link});
    set(colors.onAccent, {QPalette::HighlightedText});
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, QColor(0x7f, 0x8b, 0x96));
    }
    return palette;
}

constexpr auto kAppliedTheme = "shoalTheme";
constexpr auto kAppliedTextSize = "shoalTextSize";

/// As it was before Shoal first changed it.
const QFont& desktopFont() {
    static const QFont font = QApplication::font();
    return font;
}

}  // namespace

void applyTheme(Theme theme) {
    qApp->setProperty(kAppliedTheme, static_cast<int>(theme));
    // The desktop's choice can only be read before the palette is first replaced.
    static const bool desktopIsDark = [] {
        const bool dark = isDarkPalette(QApplication::palette());
        QApplication::setStyle(QStyleFactory::create("Fusion"));
        return dark;
    }();
    const bool dark = theme == Theme::System ? desktopIsDark : theme == Theme::Dark;
    const ThemeColors& colors = dark ? kDarkColors : kLightColors;
    const auto accent = [&](int alpha) {
        return QColor::fromRgba(colors.accent | alpha << 24).name(QColor::HexArgb);
    };
    QApplication::setPalette(themePalette(colors));
    qApp->setStyleSheet(
        QString(kThemeStyleSheet)
            .replace("@hint", QColor(colors.hint).name())
            .replace("@title", QString::number(QFontInfo(QApplication::font()).pointSizeF() * 1.3))
            .replace("@hover", accent(30))
            .replace("@tint", accent(60)));
}

Theme rememberedTheme() {
    return static_cast<Theme>(std::clamp(QSettings().value("window/theme").toInt(), 0, 2));
}

void rememberTheme(Theme theme) {
    QSettings().setValue("window/theme", static_cast<int>(theme));
}

void applyTextSize(int percent) {
    percent = std::clamp(percent, kSmallestText, kLargestText);
    if (percent == textSize()) return;
    QFont font = desktopFont();
    font.setPointSizeF(QFontInfo(font).pointSizeF() * percent / 100);
    qApp->setProperty(kAppliedTextSize, percent);
    QApplication::setFont(font);
    // Widgets under a style sheet keep their font until the sheet is set again.
    applyTheme(static_cast<Theme>(qApp->property(kAppliedTheme).toInt()));
}

int textSize() {
    const QVariant applied = qApp->property(kAppliedTextSize);
    return applied.isValid() ? applied.toInt() : 100;
}

int rememberedTextSize() {
    return QSettings().value("window/textSize", 100).toInt();
}

void rememberTextSize(int percent) {
    QSettings().setValue("window/textSize", percent);
}

QColor cautionColor() {
    return isDarkPalette(QApplication::palette()) ? QColor(0xf2b84b) : QColor(0x9a5b00);
}

}  // namespace shoal::ui
