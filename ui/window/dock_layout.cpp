#include "ui/window/dock_layout.h"

#include <QAction>
#include <QBoxLayout>
#include <QDockWidget>
#include <QLabel>
#include <QPainter>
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

QWidget* dockTitleBar(QDockWidget* dock) {
    auto* bar = new QWidget;
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(8, 1, 4, 1);
    layout->setSpacing(0);
    layout->addWidget(plainLabel(dock->windowTitle(), "heading"), 1);
    QAction* detach = makeAction(bar, "floatDock", DockLayout::tr("Float or Dock"), "float");
    QAction* close = makeAction(bar, "closeDock", DockLayout::tr("Close Panel"), "close");
    QObject::connect(detach, &QAction::triggered, dock, [dock] { dock->setFloating(!dock->isFloating()); });
    QObject::connect(close, &QAction::triggered, dock, &QWidget::close);
    for (QAction* action : {detach, close}) {
        QToolButton* button = actionButton(action);
        button->setIconSize({13, 13});
        button->setFixedSize(21, 21);
        layout->addWidget(button);
    }
    return bar;
}

}  // namespace

DockLayout::DockLayout(QMainWindow& window) : QObject(&window), window_(window) {
    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

void DockLayout::add(QWidget* panel, const char* name, const QString& title, Place place) {
    auto* dock = new OutlinedDock(title, &window_);
    dock->setObjectName(name);
    dock->setTitleBarWidget(dockTitleBar(dock));
    dock->setWidget(panel);
    entries_.push_back({dock, panel, place});
    // Qt only moves a tab that is behind off the window. Hiding its panel lets that skip its updates.
    connect(dock, &QDockWidget::visibilityChanged, panel, &QWidget::setVisible);
    QSizePolicy policy = panel->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    panel->setSizePolicy(policy);

    const int digit = static_cast<int>(entries_.size() % 10);
    QAction* action = makeAction(this, name, title, {}, Qt::ALT | static_cast<Qt::Key>(Qt::Key_0 + digit));
    connect(action, &QAction::triggered, this, [this, panel] { reveal(panel); });
    revealActions_.append(action);
}

std::vector<QDockWidget*> DockLayout::docks() const {
    std::vector<QDockWidget*> docks;
    docks.reserve(entries_.size());
    for (const Entry& entry : entries_) docks.push_back(entry.dock);
    return docks;
}

void DockLayout::reveal(QWidget* panel) {
    QDockWidget* dock = std::ranges::find(entries_, panel, &Entry::panel)->dock;
    dock->show();
    dock->raise();
    panel->show();
    if (dock->isFloating()) dock->activateWindow();
    for (QWidget* next = panel->nextInFocusChain(); next != panel; next = next->nextInFocusChain()) {
        if (panel->isAncestorOf(next) && next->isVisible() && next->isEnabled() &&
            (next->focusPolicy() & Qt::StrongFocus) == Qt::StrongFocus) {
            next->setFocus(Qt::OtherFocusReason);
            return;
        }
    }
}

void DockLayout::reset() {
    for (const Entry& entry : entries_) {
        entry.dock->setFloating(false);
        window_.removeDockWidget(entry.dock);
    }
    std::map<Place, QDockWidget*> front;
    for (const auto& [dock, panel, place] : entries_) {
        window_.addDockWidget(place == Place::Side ? Qt::RightDockWidgetArea : Qt::BottomDockWidgetArea,
                              dock);
        if (place == Place::Floating) {
            dock->setFloating(true);
            dock->setGeometry(
                window_.geometry().marginsRemoved(QMargins(1, 1, 1, 1) * (window_.height() / 8)));
            dock->hide();
            continue;
        }
        if (const auto [first, isFirst] = front.emplace(place, dock); !isFirst) {
            window_.tabifyDockWidget(first->second, dock);
        }
        dock->show();
    }
    for (const auto& [place, dock] : front) dock->raise();

    const int em = window_.fontMetrics().height();
    const int side = std::clamp(window_.width() / 4, 25 * em, 29 * em);
    const int half = (window_.width() - side) / 2;
    window_.resizeDocks({front[Place::Side]}, {side}, Qt::Horizontal);
    window_.resizeDocks({front[Place::BottomLeft], front[Place::BottomRight]}, {half, half}, Qt::Horizontal);
    const int bottom = std::min(window_.height() / 4 + 6 * em, window_.height() * 3 / 8);
    window_.resizeDocks({front[Place::BottomLeft]}, {bottom}, Qt::Vertical);
}

}  // namespace shoal::ui
