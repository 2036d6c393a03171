#include "ui/window/space_key_filter.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QCoreApplication>
#include <QKeyEvent>

namespace shoal::ui {

SpaceKeyFilter::SpaceKeyFilter(QObject* parent) : QObject(parent) {
    QCoreApplication::instance()->installEventFilter(this);
}

bool SpaceKeyFilter::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusIn && watched->isWidgetType()) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        if (reason != Qt::ActiveWindowFocusReason && reason != Qt::PopupFocusReason) {
            tabbed_ = reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason;
        }
    }
    if (event->type() != QEvent::ShortcutOverride || !tabbed_) return false;
    const bool pressable =
        qobject_cast<QAbstractButton*>(watched) != nullptr || qobject_cast<QComboBox*>(watched) != nullptr;
    if (!pressable || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Space) return false;
    event->accept();
    return true;
}

}  // namespace shoal::ui
