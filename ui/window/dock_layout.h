#pragma once

#include <QMainWindow>
#include <cstdint>
#include <vector>

class QDockWidget;

namespace shoal::ui {

/// A window's docks, and how they lie at first.
class DockLayout : public QObject {
    Q_OBJECT

public:
    /// Docks of one place share it as tabs, the first in front. Floating docks start closed.
    enum class Place : std::uint8_t { Side, BottomLeft, BottomRight, Floating };

    explicit DockLayout(QMainWindow& window);

    /// `name` identifies the dock in saved layouts.
    void add(QWidget* panel, const char* name, const QString& title, Place place);
    std::vector<QDockWidget*> docks() const;

    /// Brings a panel to the front and gives it the keyboard.
    void reveal(QWidget* panel);
    /// One for each dock, on Alt+1, Alt+2, ...
    const QList<QAction*>& revealActions() const { return revealActions_; }

    /// The first launch's layout, in proportion to the window's present size.
    void reset();

private:
    struct Entry {
        QDockWidget* dock;
        QWidget* panel;
        Place place;
    };

    QMainWindow& window_;
    std::vector<Entry> entries_;
    QList<QAction*> revealActions_;
};

}  // namespace shoal::ui
