#include "ui/widgets/saved_notice.h"

#include <QAccessible>
#include <QAction>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QDir>
#include <QLabel>
#include <QTimer>
#include <QToolButton>
#include <QUrl>

#include "ui/widgets/messages.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {

void announceSaved(QWidget* from, const QString& path) {
    if (!from || path.isEmpty()) return;
    constexpr int kShownMilliseconds = 15'000;
    QWidget* window = from->window();
    delete window->findChild<QFrame*>("savedNotice", Qt::FindDirectChildrenOnly);
    const QFileInfo saved(path);
    const QString place = QDir::toNativeSeparators(saved.absoluteFilePath());
    const QString text = QObject::tr("Saved to %1");
    auto* notice = named(new QFrame(window), "savedNotice", text.arg(place));
    notice->setProperty("role", "card");
    notice->setAutoFillBackground(true);
    notice->setToolTip(plainToolTip(place));

    const QUrl folder = QUrl::fromLocalFile(saved.isDir() ? saved.absoluteFilePath() : saved.absolutePath());
    QAction* open = makeCommand(notice, "openSavedFolder", QObject::tr("Open Folder"), "open",
                                [folder] { QDesktopServices::openUrl(folder); });
    QAction* close = makeAction(notice, "closeSavedNotice", QObject::tr("Dismiss"), "close");
    QObject::connect(close, &QAction::triggered, notice, &QObject::deleteLater);
    QTimer::singleShot(kShownMilliseconds, notice, &QObject::deleteLater);

    const QFontMetrics metrics = notice->fontMetrics();
    auto* row = new QHBoxLayout(notice);
    row->setContentsMargins(10, 4, 4, 4);
    row->addWidget(plainLabel(
        text.arg(metrics.elidedText(place, Qt::ElideMiddle, window->width() - 16 * metrics.height()))));
    row->addWidget(actionButton(open, Qt::ToolButtonTextBesideIcon));
    row->addWidget(actionButton(close));
    notice->adjustSize();
    notice->move((window->width() - notice->width()) / 2, window->height() / 7);
    notice->show();
    notice->raise();
    QAccessibleEvent alert(notice, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

}  // namespace shoal::ui
