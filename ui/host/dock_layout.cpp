#include "ui/host/dock_layout.h"

#include <QAction>
#include <QActionGroup>
#include <QBoxLayout>
#include <QDockWidget>
#include <QGuiApplication>
#include <QLabel>
#include <QMenuBar>
#include <QPainter>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QTabBar>
#include <QToolButton>

#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

/// Raised when the first layouts change so much that older ones should give way to them.
constexpr int kLayoutVersion = 1;

enum class Place : std::uint8_t { Left, Upper, Lower, UnderTheView, Floating };

Place placeOf(DockKind kind, Workspace workspace) {
    using enum Place;
    // By workspace, then by kind: Page, Editor, Tool, Chart, Wide.
    constexpr std::array<std::array<Place, 5>, 3> kPlaces{
        {{Upper, Upper, Upper, Lower, Floating},
         {Upper, Left, Lower, Lower, Floating},
         {UnderTheView, UnderTheView, UnderTheView, Upper, Upper}}};
    return kPlaces.at(static_cast<std::size_t>(workspace)).at(static_cast<std::size_t>(kind));
}

QString layoutKey(const QAction& workspace) {
    return "workspaces/" + workspace.objectName();
}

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

QWidget* dockTitleBar(QDockWidget* dock, QAction* own) {
    auto* bar = new QWidget;
    bar->setToolTip(DockLayout::tr("Drag to move this panel"));
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(8, 0, 4, 0);
    layout->setSpacing(0);
    QLabel* title = plainLabel({}, "heading");
    title->setMinimumWidth(1);
    layout->addWidget(title);
    layout->addStretch();
    QAction* detach = makeAction(bar, "floatDock", DockLayout::tr("Float or Dock"), "float");
    QAction* close = makeAction(bar, "closeDock", DockLayout::tr("Close Panel"), "close");
    QObject::connect(detach, &QAction::triggered, dock, [dock] { dock->setFloating(!dock->isFloating()); });
    QObject::connect(close, &QAction::triggered, dock, &QWidget::close);
    for (QAction* action : {own, detach, close}) {
        if (action == nullptr) continue;
        QToolButton* button =
            actionButton(action, action == own ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
        button->setProperty("role", "small");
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
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);

    titlesSoon_.setSingleShot(true);
    connect(&titlesSoon_, &QTimer::timeout, this, &DockLayout::showTitles);

    auto* choice = new QActionGroup(this);
    const auto offer = [&](Workspace workspace, const char* name, const QString& title, Qt::Key key,
                           const QString& help) {
        QAction* action = choice->addAction(explained(makeAction(this, name, title, {}, key), help));
        action->setCheckable(true);
        action->setChecked(workspace == workspace_);
        connect(action, &QAction::triggered, this, [this, workspace] { setWorkspace(workspace); });
    };
    offer(Workspace::Explore, "explore", tr("Explore"), Qt::Key_F5,
          tr("Watch the sea, and try its question"));
    offer(Workspace::Build, "build", tr("Build"), Qt::Key_F6,
          tr("Change the scenario, write rules and train animals"));
    offer(Workspace::Analyze, "analyze", tr("Analyze"), Qt::Key_F7,
          tr("Large charts, branches, experiments and real tracks"));
    workspaceActions_ = choice->actions();
}

void DockLayout::add(const Dock& wanted) {
    QWidget* panel = wanted.panel;
    auto* dock = new OutlinedDock(wanted.title, &window_);
    dock->setObjectName(wanted.name);
    dock->setTitleBarWidget(dockTitleBar(dock, wanted.action));
    dock->setWidget(wanted.kind == DockKind::Chart || wanted.kind == DockKind::Wide ? panel
                                                                                    : scrolling(panel));
    showOnlyWith(dock, dock->widget());
    const auto retitle = [this] { titlesSoon_.start(); };
    connect(dock, &QDockWidget::visibilityChanged, this, retitle);
    connect(dock, &QDockWidget::topLevelChanged, this, retitle);
    connect(dock, &QDockWidget::dockLocationChanged, this, retitle);
    connect(panel, &QWidget::windowTitleChanged, this, &DockLayout::showTitles);

    const QKeySequence keys =
        wanted.key == Qt::Key_unknown ? freeShortcut(wanted.title) : Qt::ALT | wanted.key;
    QAction* action = explained(makeAction(this, wanted.name, wanted.title, {}, keys), wanted.help);
    connect(action, &QAction::triggered, this, [this, panel] { reveal(panel); });
    entries_.push_back({wanted, dock, action});
}

/// Under its own tab, a dock's bar is only a slim handle, unless the panel has another title to show.
void DockLayout::showTitles() {
    for (const Entry& entry : entries_) {
        const bool tabbed = !entry.dock->isFloating() &&
                            !std::ranges::all_of(window_.tabifiedDockWidgets(entry.dock), &QWidget::isHidden);
        QString text = entry.panel->windowTitle();
        if (text.isEmpty() && !tabbed) text = entry.title;
        const QWidget& bar = *entry.dock->titleBarWidget();
        bar.findChild<QLabel*>()->setText(text);
        bar.findChild<QLabel*>()->setVisible(!text.isEmpty());
        for (QToolButton* button : bar.findChildren<QToolButton*>())
            button->setIconSize(QSize(1, 1) * (text.isEmpty() ? 9 : 13));
    }
    for (QTabBar* tabs : window_.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        for (int tab = 0; tab < tabs->count(); ++tab) {
            const auto entry = std::ranges::find(entries_, tabs->tabText(tab), &Entry::title);
            if (entry != entries_.end()) tabs->setTabToolTip(tab, entry->reveal->toolTip());
        }
    }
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

const DockLayout::Entry& DockLayout::entryOf(const QWidget* panel) const {
    return *std::ranges::find(entries_, panel, &Entry::panel);
}

QWidget* DockLayout::panel(const QString& name) const {
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.name == name; });
    return found == entries_.end() ? nullptr : found->panel;
}

QList<QAction*> DockLayout::revealActions(std::initializer_list<DockKind> kinds) const {
    QList<QAction*> actions;
    for (const Entry& entry : entries_) {
        if (std::ranges::count(kinds, entry.kind) > 0) actions.append(entry.reveal);
    }
    return actions;
}

void DockLayout::raise(const QWidget* panel) {
    QDockWidget& dock = *entryOf(panel).dock;
    dock.show();
    dock.raise();
    dock.widget()->show();
}

void DockLayout::show(const QWidget* panel) {
    const Entry& entry = entryOf(panel);
    const bool belongs = std::ranges::count(entry.openIn, workspace_) > 0 ||
                         (workspace_ == Workspace::Explore && charts_.contains(entry.name));
    if (entry.dock->isHidden() && !belongs) setWorkspace(entry.openIn.front());
    raise(panel);
}

QStringList DockLayout::usualCharts() const {
    QStringList names;
    for (const Entry& entry : entries_) {
        if (entry.kind == DockKind::Chart && entry.openIn.front() == Workspace::Explore) names << entry.name;
    }
    return names;
}

void DockLayout::openCharts(QStringList names) {
    if (names.isEmpty()) names = usualCharts();
    // Opened first, so that their place is never empty and keeps its size.
    for (const Entry& entry : entries_) {
        if (!names.contains(entry.name) || charts_.contains(entry.name)) continue;
        entry.dock->show();
    }
    for (const Entry& entry : entries_) {
        if (charts_.contains(entry.name) && !names.contains(entry.name) && !entry.dock->isFloating())
            entry.dock->hide();
    }
    charts_ = std::move(names);
}

void DockLayout::reveal(QWidget* panel) {
    raise(panel);
    window_.layout()->activate();
    QDockWidget& dock = *entryOf(panel).dock;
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

void DockLayout::setWorkspace(Workspace workspace) {
    if (workspace == workspace_) return;
    Q_EMIT aboutToSwitch();
    layouts_.at(static_cast<std::size_t>(workspace_)) = window_.saveState(kLayoutVersion);
    workspace_ = workspace;
    if (!window_.restoreState(layouts_.at(static_cast<std::size_t>(workspace)), kLayoutVersion)) reset();
    workspaceActions_.at(static_cast<qsizetype>(workspace))->setChecked(true);
    showTitles();
    Q_EMIT switched();
}

void DockLayout::reset() {
    for (const Entry& entry : entries_) {
        entry.dock->setFloating(false);
        window_.removeDockWidget(entry.dock);
    }
    if (workspace_ == Workspace::Explore) charts_ = usualCharts();
    const auto isOpen = [this](const Entry& entry) {
        return std::ranges::count(entry.openIn, workspace_) > 0;
    };
    std::map<Place, QDockWidget*> front;
    for (const Place place :
         {Place::Left, Place::Upper, Place::Lower, Place::UnderTheView, Place::Floating}) {
        std::vector<const Entry*> here;
        for (const Entry& entry : entries_) {
            if (placeOf(entry.kind, workspace_) == place) here.push_back(&entry);
        }
        std::stable_partition(here.begin(), here.end(), [&](const Entry* entry) { return isOpen(*entry); });
        for (const Entry* entry : here) {
            QDockWidget* dock = entry->dock;
            const bool right = place == Place::Upper || place == Place::Lower;
            window_.addDockWidget(right                  ? Qt::RightDockWidgetArea
                                  : place == Place::Left ? Qt::LeftDockWidgetArea
                                                         : Qt::BottomDockWidgetArea,
                                  dock);
            if (place == Place::Floating) {
                dock->setFloating(true);
                dock->setGeometry(
                    window_.geometry().marginsRemoved(QMargins(1, 1, 1, 1) * (window_.height() / 8)));
            } else if (const auto [first, isFirst] = front.emplace(place, dock); !isFirst) {
                window_.tabifyDockWidget(first->second, dock);
            }
            dock->setVisible(isOpen(*entry));
        }
    }
    for (const auto& [place, dock] : front) dock->raise();
    fitColumns();
    const int percent = window_.height() / 100;
    if (front.contains(Place::Lower))
        window_.resizeDocks({front[Place::Upper], front[Place::Lower]}, {43 * percent, 57 * percent},
                            Qt::Vertical);
    if (front.contains(Place::UnderTheView))
        window_.resizeDocks({front[Place::UnderTheView]}, {40 * percent}, Qt::Vertical);
    showTitles();
}

void DockLayout::fitColumns() {
    const int em = window_.fontMetrics().height();
    const int room = window_.width();
    const int width =
        workspace_ == Workspace::Explore ? std::min(std::clamp(room * 34 / 100, 31 * em, 46 * em), room / 2)
        : workspace_ == Workspace::Build ? std::min(std::max(room * 3 / 10, 28 * em), room * 36 / 100)
                                         : room * 60 / 100;
    for (QDockWidget* dock : docks()) {
        const Qt::DockWidgetArea area = window_.dockWidgetArea(dock);
        const bool inColumn = area == Qt::RightDockWidgetArea ||
                              (area == Qt::LeftDockWidgetArea && workspace_ == Workspace::Build);
        if (inColumn && !dock->isFloating() && !dock->isHidden())
            window_.resizeDocks({dock}, {width}, Qt::Horizontal);
    }
}

void DockLayout::save(QSettings& settings) {
    layouts_.at(static_cast<std::size_t>(workspace_)) = window_.saveState(kLayoutVersion);
    for (std::size_t index = 0; index < layouts_.size(); ++index)
        settings.setValue(layoutKey(*workspaceActions_.at(static_cast<qsizetype>(index))),
                          layouts_.at(index));
    settings.setValue("workspaces/charts", charts_);
}

void DockLayout::restore(const QSettings& settings) {
    for (std::size_t index = 0; index < layouts_.size(); ++index)
        layouts_.at(index) =
            settings.value(layoutKey(*workspaceActions_.at(static_cast<qsizetype>(index)))).toByteArray();
    if (window_.restoreState(layouts_.front(), kLayoutVersion)) {
        charts_ = settings.value("workspaces/charts").toStringList();
    } else if (window_.restoreState(settings.value("window/layout").toByteArray(), kLayoutVersion)) {
        // The one layout from before there were workspaces becomes Explore's, if its user had arranged it.
        charts_.clear();
        const auto untouched = [this](const Entry& entry) {
            return entry.kind == DockKind::Wide
                       ? entry.dock->isFloating()
                       : !entry.dock->isFloating() && !entry.dock->isHidden() &&
                             window_.dockWidgetArea(entry.dock) == Qt::RightDockWidgetArea &&
                             window_.tabifiedDockWidgets(entry.dock).size() ==
                                 (entry.kind == DockKind::Chart ? 6 : 7);
        };
        if (std::ranges::all_of(entries_, untouched)) reset();
    }
    showTitles();
}

}  // namespace shoal::ui
