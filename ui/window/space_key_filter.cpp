#include "ui/window/space_key_filter.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QCoreApplication>
#include <QKeyEvent>

namespace shoal::ui {
namespace {

bool movesFocus(int key) {
    // The arrows move within a group of buttons.
    return key == Qt::Key_Tab || key == Qt::Key_Backtab || (key >= Qt::Key_Left && key <= Qt::Key_Down);
}

bool isTextField(const QWidget& widget) {
    return widget.inherits("QLineEdit") || widget.inherits("QAbstractSpinBox") ||
           ((widget.inherits("QTextEdit") || widget.inherits("QPlainTextEdit")) &&
            !widget.property("readOnly").toBool()) ||
           (widget.inherits("QComboBox") && widget.property("editable").toBool());
}

bool spacePresses(const QWidget& widget) {
    if (const auto* list = qobject_cast<const QAbstractItemView*>(&widget))
        return list->currentIndex().data(Qt::CheckStateRole).isValid();
    return widget.inherits("QAbstractButton") || widget.inherits("QComboBox");
}

}  // namespace

SpaceKeyFilter::SpaceKeyFilter(QObject* parent) : QObject(parent) {
    QCoreApplication::instance()->installEventFilter(this);
}

bool SpaceKeyFilter::eventFilter(QObject* watched, QEvent* event) {
    if (!watched->isWidgetType()) return false;
    if (event->type() == QEvent::MouseButtonPress) {
        tabbing_ = false;
        tabbedTo_.clear();
    }
    if (event->type() == QEvent::KeyRelease) tabbing_ = false;
    if (event->type() == QEvent::FocusIn) {
        // Qt also says Tab when it moves the focus out of a widget that was hidden or disabled.
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        const bool byTab = tabbing_ && (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason);
        if (reason != Qt::ActiveWindowFocusReason && reason != Qt::PopupFocusReason)
            tabbedTo_ = byTab ? watched : nullptr;
    }
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    tabbing_ = movesFocus(key);

    const QWidget& widget = *static_cast<QWidget*>(watched);
    // A list of completions takes the keys for its text field, which is its focus proxy.
    if (event->type() == QEvent::KeyPress || key != Qt::Key_Space || !widget.hasFocus() ||
        isTextField(widget) || (widget.focusProxy() != nullptr && isTextField(*widget.focusProxy())))
        return false;
    if (watched == tabbedTo_ && !spacePresses(widget)) return false;
    event->setAccepted(watched == tabbedTo_);
    return true;
}

}  // namespace shoal::ui
