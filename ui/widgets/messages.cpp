#include "ui/widgets/messages.h"

#include <QCoreApplication>

namespace shoal::ui {

void showFailure(QWidget* parent, const QString& headline, const QString& cause) {
    constexpr qsizetype kShownLines = 8;
    const QStringList lines = cause.split('\n');
    PlainMessage box(parent, QMessageBox::Warning, QCoreApplication::applicationName(), QMessageBox::Ok,
                     headline + "\n\n" + lines.first(std::min(kShownLines, lines.size())).join('\n'));
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    if (lines.size() > kShownLines) box.setDetailedText(cause);
    box.exec();
}

bool attempt(QWidget* parent, const QString& headline, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        showFailure(parent, headline, QString::fromUtf8(error.what()));
        return false;
    }
}

QString plainToolTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString plainMenuText(QString text) {
    return text.replace('&', "&&").simplified();
}

}  // namespace shoal::ui
