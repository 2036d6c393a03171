#include "ui/window/appearance_actions.h"

#include <QActionGroup>
#include <QMenu>

#include "ui/widgets/theme.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

QAction* themeMenu(QWidget* window) {
    auto* menu = new QMenu(QObject::tr("&Theme"), window);
    auto* choice = new QActionGroup(menu);
    const auto add = [&](Theme theme, const QString& text) {
        QAction* action = menu->addAction(text, [theme] {
            applyTheme(theme);
            rememberTheme(theme);
        });
        action->setCheckable(true);
        action->setChecked(theme == rememberedTheme());
        choice->addAction(action);
    };
    add(Theme::System, QObject::tr("&As the Desktop"));
    add(Theme::Light, QObject::tr("&Light"));
    add(Theme::Dark, QObject::tr("&Dark"));
    return menu->menuAction();
}

QAction* textSizeMenu(QWidget* window) {
    auto* menu = new QMenu(QObject::tr("Te&xt Size"), window);
    const auto choose = [](int percent) {
        applyTextSize(percent);
        rememberTextSize(textSize());
    };
    QAction* larger = makeAction(menu, "largerText", QObject::tr("&Larger Text"));
    larger->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    QAction* smaller =
        makeAction(menu, "smallerText", QObject::tr("&Smaller Text"), {}, Qt::CTRL | Qt::Key_Minus);
    QObject::connect(larger, &QAction::triggered, [choose] { choose(textSize() + kTextSizeStep); });
    QObject::connect(smaller, &QAction::triggered, [choose] { choose(textSize() - kTextSizeStep); });
    menu->addActions({larger, smaller});
    menu->addSeparator();
    for (int percent = kSmallestText; percent <= kLargestText; percent += kTextSizeStep) {
        QAction* action =
            menu->addAction(QObject::tr("%1%").arg(percent), [choose, percent] { choose(percent); });
        action->setCheckable(true);
        QObject::connect(menu, &QMenu::aboutToShow, action,
                         [action, percent] { action->setChecked(percent == textSize()); });
    }
    return menu->menuAction();
}

}  // namespace

QList<QAction*> appearanceActions(QWidget* window) {
    return {themeMenu(window), textSizeMenu(window)};
}

}  // namespace shoal::ui
