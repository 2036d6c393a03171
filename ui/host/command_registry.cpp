#include "ui/host/command_registry.h"

#include <QCoreApplication>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QPointer>
#include <QTreeWidget>

#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

/// A menu's text as it is read: without the mark of its mnemonic.
QString commandWords(const QAction& action) {
    static const QRegularExpression mnemonic("&(.)");
    return action.text().replace(mnemonic, "\\1");
}

void collectCommands(const QList<QAction*>& actions, const QString& prefix,
                     QList<CommandRegistry::Entry>& entries) {
    for (QAction* action : actions) {
        if (QMenu* menu = action->menu()) {
            Q_EMIT menu->aboutToShow();  // some fill themselves only then
            collectCommands(menu->actions(), prefix + commandWords(*action) + " › ", entries);
        } else if (!action->isSeparator()) {
            entries.append({prefix + commandWords(*action), action});
        }
    }
}

/// A search field whose up and down keys move in the list of results.
class CommandSearchField : public QLineEdit {
public:
    explicit CommandSearchField(QWidget& results) : results_(results) {}

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down)
            return QLineEdit::keyPressEvent(event);
        QCoreApplication::sendEvent(&results_, event);
    }

private:
    QWidget& results_;
};

}  // namespace

CommandRegistry::CommandRegistry(QMainWindow& window) : QObject(&window), window_(window) {
    for (const QString& title :
         {tr("&File"), tr("&Edit"), tr("&Run"), tr("&View"), tr("&Panels"), tr("&Help")})
        menus_.append(window.menuBar()->addMenu(title));
}

void CommandRegistry::add(Menu menu, const QList<QAction*>& group, bool first) {
    QMenu& target = *menus_.at(static_cast<qsizetype>(menu));
    QAction* before = first ? target.actions().value(0) : nullptr;
    if (!target.isEmpty()) {
        QAction* separator = target.insertSeparator(before);
        if (first) before = separator;
    }
    target.insertActions(before, group);

    QList<Entry> entries;
    collectCommands(group, {}, entries);
    for (const auto& [path, action] : entries) {
        if (action->shortcut().isEmpty()) continue;
        for (const QAction* other : window_.actions()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                if (other != action && other->shortcuts().contains(keys))
                    qWarning("%s has the shortcut of %s.", qPrintable(path), qPrintable(other->text()));
            }
        }
        // A presentation hides the menu bar, and with it any shortcut that only a menu holds.
        window_.addAction(action);
    }
}

QList<CommandRegistry::Entry> CommandRegistry::find(const QString& search) const {
    QList<Entry> entries;
    collectCommands(window_.menuBar()->actions(), {}, entries);
    const QStringList words = search.simplified().split(' ', Qt::SkipEmptyParts);
    entries.removeIf([&](const Entry& entry) {
        const QString text = entry.path + ' ' + entry.action->shortcut().toString(QKeySequence::NativeText);
        const auto holds = [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); };
        return !entry.action->isEnabled() || !std::ranges::all_of(words, holds);
    });
    std::stable_partition(entries.begin(), entries.end(), [&](const Entry& entry) {
        return commandWords(*entry.action).startsWith(words.join(' '), Qt::CaseInsensitive);
    });
    return entries;
}

void CommandRegistry::ask() {
    QDialog dialog(&window_);
    dialog.setWindowTitle(tr("Find a Command"));
    dialog.resize(QSize(36, 24) * dialog.fontMetrics().height());
    auto* results = named(new QTreeWidget, "commandResults", tr("Commands"));
    auto* search = named(new CommandSearchField(*results), "commandSearch", tr("Search commands"));
    search->setPlaceholderText(tr("Type part of a command's name, then press Enter"));
    results->setColumnCount(2);
    results->setRootIsDecorated(false);
    results->header()->hide();
    results->header()->setStretchLastSection(false);
    results->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    results->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    dialog.setLayout(inColumn({search, results}));

    QList<QPointer<QAction>> found;
    const auto show = [&] {
        results->clear();
        found.clear();
        for (const auto& [path, action] : find(search->text())) {
            new QTreeWidgetItem(results, {path, action->shortcut().toString(QKeySequence::NativeText)});
            found.append(action);
        }
        results->setCurrentItem(results->topLevelItem(0));
    };
    show();
    connect(search, &QLineEdit::textChanged, &dialog, show);
    connect(search, &QLineEdit::returnPressed, &dialog, [&] {
        if (!found.isEmpty()) dialog.accept();
    });
    for (const auto chosen : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated})
        connect(results, chosen, &dialog, &QDialog::accept);
    if (dialog.exec() != QDialog::Accepted) return;
    if (QAction* action = found.value(results->currentIndex().row())) action->trigger();
}

}  // namespace shoal::ui
