#pragma once

#include <QList>
#include <QObject>
#include <cstdint>

class QAction;
class QMainWindow;
class QMenu;

namespace shoal::ui {

enum class Menu : std::uint8_t { File, Edit, Run, View, Panels, Help };

/// The one list of a window's commands. Each is in a menu, has a shortcut of its own if any, and can be
/// found by search.
class CommandRegistry : public QObject {
    Q_OBJECT

public:
    struct Entry {
        QString path;  ///< "View › Theme › Dark"
        QAction* action = nullptr;
    };

    explicit CommandRegistry(QMainWindow& window);

    /// Appends a group to a menu, or puts it `first`. A submenu comes as its menuAction(). Warns of a
    /// shortcut that is taken.
    void add(Menu menu, const QList<QAction*>& group, bool first = false);

    /// The enabled commands whose path or shortcut holds every word of `search`, the best first.
    QList<Entry> find(const QString& search) const;
    /// Lets the user search for a command, and runs it.
    void ask();

private:
    QMainWindow& window_;
    QList<QMenu*> menus_;
};

}  // namespace shoal::ui
