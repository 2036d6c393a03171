#include "ui/window/tool_bar.h"

#include <QEvent>
#include <QToolButton>

#include "ui/widgets/widgets.h"

namespace shoal::ui {

ToolBar::ToolBar(QWidget* parent) : QToolBar(tr("Toolbar"), parent) {
    setObjectName("toolBar");
    setMovable(false);
}

QAction* ToolBar::addButton(QAction* action) {
    // As a widget, it can be hidden here while its action stays in the menus.
    QToolButton* button = actionButton(action);
    button->setIconSize(iconSize());
    connect(this, &QToolBar::iconSizeChanged, button, &QToolButton::setIconSize);
    return addWidget(button);
}

void ToolBar::addLabeled(QAction* action, const QString& label) {
    if (!label.isEmpty()) action->setIconText(label);
    labeled_.append(qobject_cast<QToolButton*>(widgetForAction(addButton(action))));
    connect(action, &QAction::changed, this, &ToolBar::fit, Qt::QueuedConnection);
}

void ToolBar::showExtras(bool shown) {
    for (QAction* place : extras_) place->setVisible(shown);
    fit();
}

bool ToolBar::event(QEvent* event) {
    const bool handled = QToolBar::event(event);
    if (event->type() == QEvent::Resize) fit();
    // The buttons learn of a new font after their toolbar.
    if (event->type() == QEvent::FontChange)
        QMetaObject::invokeMethod(this, &ToolBar::fit, Qt::QueuedConnection);
    return handled;
}

void ToolBar::fit() {
    setIconSize(QSize(1, 1) * std::max(20, fontMetrics().height() + 4));
    for (QToolButton* button : labeled_) button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (auto last = labeled_.rbegin(); last != labeled_.rend() && sizeHint().width() > width(); ++last)
        (*last)->setToolButtonStyle(Qt::ToolButtonIconOnly);
}

}  // namespace shoal::ui
