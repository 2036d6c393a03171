#pragma once

#include <QMessageBox>
#include <functional>

namespace shoal::ui {

/// A message box that never reads its text as markup.
struct PlainMessage : QMessageBox {
    PlainMessage(QWidget* parent, Icon icon, const QString& title, StandardButtons buttons,
                 const QString& text)
        : QMessageBox(icon, title, {}, buttons, parent) {
        setTextFormat(Qt::PlainText);
        setText(text);
    }
};

/// Shows a failure, as plain text, and waits for the user.
void showFailure(QWidget* parent, const QString& headline, const QString& cause);

/// Runs `work`. When that throws, shows the cause under `headline` and returns false.
bool attempt(QWidget* parent, const QString& headline, const std::function<void()>& work);

/// Text for a tooltip, which Qt would otherwise search for markup.
QString plainToolTip(const QString& text);

/// Text for a menu item or button, where & would otherwise mark a shortcut.
QString plainMenuText(QString text);

}  // namespace shoal::ui
