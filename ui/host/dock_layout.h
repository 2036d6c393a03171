#pragma once

#include <QMainWindow>
#include <QTimer>
#include <array>
#include <cstdint>
#include <vector>

class QDockWidget;
class QSettings;

namespace shoal::ui {

enum class Workspace : std::uint8_t { Explore, Build, Analyze };
/// Each workspace has a place for each kind. Docks of one place share it as tabs, the first in front.
enum class DockKind : std::uint8_t { Page, Editor, Tool, Chart, Wide };

/// A window's docks, and the workspaces: each shows a few of the docks, and keeps its own layout of them.
class DockLayout : public QObject {
    Q_OBJECT

public:
    struct Dock {
        QWidget* panel;
        const char* name;  ///< identifies it in saved layouts, and a chart in a scenario's `charts`
        QString title;
        QString help;
        DockKind kind;
        std::vector<Workspace> openIn;  ///< at first; its home comes first
        /// With Alt. By default, the first letter of its title that no menu or dock has.
        Qt::Key key = Qt::Key_unknown;
        QAction* action = nullptr;  ///< gets a button beside the title
    };

    explicit DockLayout(QMainWindow& window);

    void add(const Dock& wanted);
    std::vector<QDockWidget*> docks() const;
    /// Null when no dock has the name.
    QWidget* panel(const QString& name) const;
    /// Each reveals one dock of those kinds, and has its name.
    QList<QAction*> revealActions(std::initializer_list<DockKind> kinds) const;

    /// Brings a panel's tab to the front: in this workspace if it is open here, and else in its home.
    void show(const QWidget* panel);
    /// Opens it in this workspace, makes sure that it can be seen, and gives it the keyboard.
    void reveal(QWidget* panel);
    /// In Explore, opens these docks in place of those that the last scenario named. None means the usual.
    void openCharts(QStringList names);

    Workspace workspace() const { return workspace_; }
    void setWorkspace(Workspace workspace);
    /// One for each workspace, checked while it is on show.
    QList<QAction*> workspaceActions() const { return workspaceActions_; }

    /// This workspace's first layout, in proportion to the window's present size.
    void reset();
    /// Gives the columns the widths that suit the window and the size of its text.
    void fitColumns();
    void save(QSettings& settings);
    void restore(const QSettings& settings);

Q_SIGNALS:
    void aboutToSwitch();
    void switched();

private:
    struct Entry : Dock {
        QDockWidget* dock;
        QAction* reveal;
    };

    QKeySequence freeShortcut(const QString& title) const;
    const Entry& entryOf(const QWidget* panel) const;
    void raise(const QWidget* panel);
    QStringList usualCharts() const;
    void showTitles();

    QMainWindow& window_;
    std::vector<Entry> entries_;
    QTimer titlesSoon_;
    Workspace workspace_ = Workspace::Explore;
    QList<QAction*> workspaceActions_;
    std::array<QByteArray, 3> layouts_;  ///< as each workspace was left
    QStringList charts_;                 ///< the docks that are open in Explore for the scenario's sake
};

}  // namespace shoal::ui
