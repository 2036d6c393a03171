#include "ui/window/dock_layout.h"

#include <QAction>
#include <QBoxLayout>
#include <QDockWidget>
#include <QGuiApplication>
#include <QLabel>
#include <QMenuBar>
#include <QPainter>
#include <QScreen>
#include <QScrollArea>
#include <QTabBar>
#include <QToolButton>

#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

/// A dock with its own title bar gets no frame from the desktop when it floats, so this draws one.
class OutlinedDock : public QDockWidget {
public:
    using QDockWidget::QDockWidget;

protected:
    void paintEvent(QPaintEvent* event) override {
        QDockWidget::paintEvent(event);
        if (!isFloating()) return;
        QPainter painter(this);
        painter.setPen(QPen(palette().placeholderText(), 2));
        painter.drawRect(rect());
    }
};

/// Qt only moves a tab that is behind off the window, where the keyboard would still reach it and its panel
/// would go on updating.
void showOnlyWith(QDockWidget* dock, QWidget* widget) {
    QObject::connect(dock, &QDockWidget::visibilityChanged, widget, &QWidget::setVisible);
    keepRoomWhenHidden(*widget);
}

/// A panel that sets its own window title has that shown, while its tab keeps the dock's.
QWidget* dockTitleBar(QDockWidget* dock, const QWidget* panel) {
    auto* bar = new QWidget;
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(8, 0, 4, 0);
    layout->setSpacing(0);
    QLabel* title = plainLabel(dock->windowTitle(), "heading");
    title->setMinimumWidth(1);
    QObject::connect(panel, &QWidget::windowTitleChanged, title, &QLabel::setText);
    layout->addWidget(title, 1);
    QAction* detach = makeAction(bar, "floatDock", DockLayout::tr("Float or Dock"), "float");
    QAction* close = makeAction(bar, "closeDock", DockLayout::tr("Close Panel"), "close");
    QObject::connect(detach, &QAction::triggered, dock, [dock] { dock->setFloating(!dock->isFloating()); });
    QObject::connect(close, &QAction::triggered, dock, &QWidget::close);
    for (QAction* action : {detach, close}) {
        QToolButton* button = actionButton(action);
        button->setProperty("role", "small");
        button->setIconSize({13, 13});
        showOnlyWith(dock, button);
        layout->addWidget(button);
    }
    return bar;
}

/// So that large text or a small screen neither hides a control nor makes the window grow.
QWidget* scrolling(QWidget* panel) {
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(panel);
    return scroller;
}

void moveOnto(const QScreen& screen, QWidget& window) {
    const QRect room = screen.availableGeometry();
    const QSize size = window.size().boundedTo(room.size());
    window.setGeometry({{std::clamp(window.x(), room.left(), room.right() + 1 - size.width()),
                         std::clamp(window.y(), room.top(), room.bottom() + 1 - size.height())},
                        size});
}

}  // namespace

DockLayout::DockLayout(QMainWindow& window) : QObject(&window), window_(window) {
    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
}

void DockLayout::add(QWidget* panel, const char* name, const QString& title, Place place, Qt::Key key) {
    auto* dock = new OutlinedDock(title, &window_);
    dock->setObjectName(name);
    dock->setTitleBarWidget(dockTitleBar(dock, panel));
    dock->setWidget(place == Place::Side ? scrolling(panel) : panel);
    showOnlyWith(dock, dock->widget());

    QAction* action =
        makeAction(this, name, title, {}, key == Qt::Key_unknown ? freeShortcut(title) : Qt::ALT | key);
    connect(action, &QAction::triggered, this, [this, panel] { reveal(panel); });
    entries_.push_back({dock, panel, place, action});
}

QKeySequence DockLayout::freeShortcut(const QString& title) const {
    QList<QKeySequence> taken;
    for (const QAction* menu : window_.menuBar()->actions())
        taken.append(QKeySequence::mnemonic(menu->text()));
    for (const Entry& entry : entries_) taken.append(entry.reveal->shortcut());
    for (const QChar letter : title + "abcdefghijklmnopqrstuvwxyz") {
        QKeySequence keys = QKeySequence::mnemonic(QString('&') + letter);
        if (letter.isLetter() && !taken.contains(keys)) return keys;
    }
    return {};
}

std::vector<QDockWidget*> DockLayout::docks() const {
    std::vector<QDockWidget*> docks;
    docks.reserve(entries_.size());
    for (const Entry& entry : entries_) docks.push_back(entry.dock);
    return docks;
}

QDockWidget& DockLayout::dockOf(const QWidget* panel) const {
    return *std::ranges::find(entries_, panel, &Entry::panel)->dock;
}

QWidget* DockLayout::panel(const QString& name) const {
    const auto found =
        std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.dock->objectName() == name; });
    return found == entries_.end() ? nullptr : found->panel;
}

QList<QAction*> DockLayout::revealActions(Place place) const {
    QList<QAction*> actions;
    for (const Entry& entry : entries_) {
        if (entry.place == place) actions.append(entry.reveal);
    }
    return actions;
}

void DockLayout::raise(const QWidget* panel) {
    QDockWidget& dock = dockOf(panel);
    dock.show();
    dock.raise();
    dock.widget()->show();
}

void DockLayout::reveal(QWidget* panel) {
    raise(panel);
    window_.layout()->activate();
    QDockWidget& dock = dockOf(panel);
    if (dock.isFloating()) {
        const QScreen* screen = QGuiApplication::screenAt(dock.geometry().center());
        moveOnto(screen != nullptr ? *screen : *window_.screen(), dock);
    } else {
        const QPoint middle = dock.mapToGlobal(dock.rect().center());
        for (QDockWidget* other : docks()) {
            if (other->isFloating() && other->geometry().contains(middle)) other->hide();
        }
    }
    dock.activateWindow();
    const auto takesFocus = [](const QWidget* widget) {
        return widget->isVisible() && widget->isEnabled() &&
               (widget->focusPolicy() & Qt::StrongFocus) == Qt::StrongFocus;
    };
    for (QWidget* next = panel->nextInFocusChain(); next != panel; next = next->nextInFocusChain()) {
        if (panel->isAncestorOf(next) && takesFocus(next)) return next->setFocus(Qt::OtherFocusReason);
    }
    panel->setFocus(Qt::OtherFocusReason);
}

void DockLayout::reset() {
    for (const Entry& entry : entries_) {
        entry.dock->setFloating(false);
        window_.removeDockWidget(entry.dock);
    }
    std::map<Place, QDockWidget*> front;
    for (const Entry& entry : entries_) {
        QDockWidget* dock = entry.dock;
        window_.addDockWidget(
            entry.place == Place::Floating ? Qt::BottomDockWidgetArea : Qt::RightDockWidgetArea, dock);
        if (entry.place == Place::Floating) {
            dock->setFloating(true);
            dock->setGeometry(
                window_.geometry().marginsRemoved(QMargins(1, 1, 1, 1) * (window_.height() / 8)));
            dock->hide();
            continue;
        }
        if (const auto [first, isFirst] = front.emplace(entry.place, dock); !isFirst)
            window_.tabifyDockWidget(first->second, dock);
        dock->show();
    }
    for (const auto& [place, dock] : front) dock->raise();
    fitColumn();
    window_.resizeDocks({front[Place::Side], front[Place::Charts]},
                        {window_.height() * 54 / 100, window_.height() * 46 / 100}, Qt::Vertical);
}

void DockLayout::fitColumn() {
    const int em = window_.fontMetrics().height();
    const int width = std::min(std::clamp(window_.width() / 3, 31 * em, 42 * em), window_.width() / 2);
    for (QDockWidget* dock : docks()) {
        if (!dock->isFloating() && window_.dockWidgetArea(dock) == Qt::RightDockWidgetArea)
            window_.resizeDocks({dock}, {width}, Qt::Horizontal);
    }
}

}  // namespace shoal::ui
