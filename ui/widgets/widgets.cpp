#include "ui/widgets/widgets.h"

#include <QAction>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include "ui/widgets/icons.h"

namespace shoal::ui {
namespace {

QBoxLayout* filledBox(QBoxLayout* box, std::initializer_list<BoxItem> items, int spacing) {
    box->setSpacing(spacing);
    for (const BoxItem& item : items)
        item.widget ? box->addWidget(item.widget, item.stretch) : box->addLayout(item.layout, item.stretch);
    return box;
}

}  // namespace

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QLabel* wrappedLabel(const QString& text, const char* role) {
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(1);  // or one long word, such as a path, would widen the window
    return label;
}

QAction* makeAction(QObject* parent, const char* name, const QString& text, const QString& iconName,
                    const QKeySequence& shortcut) {
    auto* action = new QAction(text, parent);
    action->setObjectName(name);
    if (!iconName.isEmpty()) action->setIcon(icon(iconName));
    action->setShortcut(shortcut);
    return shortcut.isEmpty() ? action : explained(action, action->iconText());
}

QAction* makeCommand(QObject* parent, const char* name, const QString& text, const QString& iconName,
                     const std::function<void()>& work, const QKeySequence& shortcut) {
    QAction* action = makeAction(parent, name, text, iconName, shortcut);
    QObject::connect(action, &QAction::triggered, parent, work);
    return action;
}

QAction* explained(QAction* action, const QString& help) {
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(keys.isEmpty() ? help : QString("%1 (%2)").arg(help, keys));
    return action;
}

QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QToolButton* exportButton(const QString& help, const QList<QAction*>& actions) {
    auto* button = named(new QToolButton, "exports", help, help);
    button->setIcon(icon("export"));
    button->setAutoRaise(true);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    button->menu()->addActions(actions);
    return button;
}

void letShrink(QWidget& widget, int lines) {
    widget.setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    widget.setMinimumHeight(lines * widget.fontMetrics().height());
}

void keepRoomWhenHidden(QWidget& widget) {
    QSizePolicy policy = widget.sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    widget.setSizePolicy(policy);
}

QBoxLayout* inRow(std::initializer_list<BoxItem> items, int spacing) {
    return filledBox(new QHBoxLayout, items, spacing);
}

QBoxLayout* inColumn(std::initializer_list<BoxItem> items, int spacing) {
    return filledBox(new QVBoxLayout, items, spacing);
}

QWidget* layOut(QWidget* widget, QMargins margins, QLayout* layout) {
    layout->setContentsMargins(margins);
    widget->setLayout(layout);
    return widget;
}

Banner::Banner(QAction* action, Qt::ToolButtonStyle style, QWidget* parent)
    : QFrame(parent), label_(wrappedLabel()) {
    setProperty("role", "banner");
    layOut(this, {9, 3, 3, 3}, inRow({{label_, 1}, actionButton(action, style)}));
    hide();
}

QString Banner::text() const {
    return label_->text();
}

void Banner::setText(const QString& text) {
    label_->setText(text);
    setVisible(!text.isEmpty());
}

}  // namespace shoal::ui
