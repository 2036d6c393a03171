#include "ui/window/main_window.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QToolButton>

#include "core/records/extinctions.h"
#include "core/scenario/validation/validation.h"
#include "ui/charts/run/chart_panel.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/features/compare/compare_panel.h"
#include "ui/features/front_page/front_page_panel.h"
#include "ui/features/front_page/page_controls.h"
#include "ui/features/map/map_panel.h"
#include "ui/features/present/presentation.h"
#include "ui/features/timeline/timeline.h"
#include "ui/host/bookmarks.h"
#include "ui/scene/scene_view.h"
#include "ui/scene/view_actions.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/widgets.h"
#include "ui/window/appearance_actions.h"
#include "ui/window/export_actions.h"
#include "ui/window/features.h"
#include "ui/window/file_controller.h"
#include "ui/window/manual_window.h"
#include "ui/window/playback_controls.h"
#include "ui/window/run_status_bar.h"
#include "ui/window/space_key_filter.h"
#include "ui/window/tool_bar.h"
#include "ui/window/view/view_card.h"
#include "ui/window/view_link.h"
#include "ui/window/welcome_dialog.h"

namespace shoal::ui {

MainWindow::MainWindow(Document& document)
    : document_(document),
      view_(new SceneView(this)),
      link_(new ViewLink(document, *view_)),
      files_(new FileController(document, this)),
      playback_(new PlaybackControls(document, this)),
      bookmarks_(new Bookmarks(document, *view_, this)),
      presentation_(new Presentation(*this, document, *view_, *bookmarks_,
                                     {&chartTypes(), [this] { return new MapPanel(document_, *view_); },
                                      [this] { return new PageControls(document_); }})),
      commands_(new CommandRegistry(*this)),
      docks_(new DockLayout(*this)),
      welcome_(explained(makeAction(this, "welcome", tr("Scenario &Gallery…"), "gallery", QKeySequence::New),
                         tr("Choose a sea to watch, a lesson or a model"))),
      exports_(exportActions(this, document, *view_)) {
    setWindowIcon(applicationIcon());
    setContextMenuPolicy(Qt::NoContextMenu);
    setStatusBar(new RunStatusBar(document, *view_));
    new SpaceKeyFilter(this);
    buildCenter();
    commands_->add(Menu::File, QList{welcome_} + files_->openActions());
    for (const QList<QAction*>& group : playback_->makeCommands()) commands_->add(Menu::Run, group);
    addFeatures({*this, document, *view_, *bookmarks_, *docks_, *commands_, link_->shortFollowAction(),
                 presentation_->action(), [this](const QString& name) { showPanel(name); }});
    connectDocks();
    addCommands();
    buildToolBar();
    buildWorkspaceBar();

    QList<QWidget*> distractions{menuBar(), toolBar_, statusBar(), timeline_, banner_};
    for (QDockWidget* dock : docks_->docks()) distractions.append(dock);
    presentation_->setDistractions(distractions);

    connect(welcome_, &QAction::triggered, this, &MainWindow::showWelcome);
    connect(playback_, &PlaybackControls::restartRequested, files_, &FileController::restart);
    connect(&document, &Document::restartRequested, this, [this] { files_->restart(-1); });
    connect(&document.draft(), &ScenarioDraft::replaced, this, &MainWindow::showFrontPage);
    connect(&document, &Document::runStarted, this, &MainWindow::greetRun);
    connect(&document, &Document::recordsChanged, this, &MainWindow::tellExtinctions);
    connect(&document, &Document::fileChanged, this, &MainWindow::showTitle);
    connect(&document, &Document::warned, this, &MainWindow::notify);
    connect(view_, &SceneView::message, this, &MainWindow::notify);
    showTitle();
    const QRect room = screen()->availableGeometry() - QMargins(0, 0, 0, 40);  // less a title bar
    resize(QSize(1760, 1000).boundedTo(room.size()));
    // Left to Qt 6.10, the window opens with its title bar above the screen (QTBUG-141099).
    move(room.center() - rect().center());
    view_->setFocus();
}

void MainWindow::buildCenter() {
    QAction* dismiss = makeAction(this, "dismissNotice", tr("Dismiss"), "close");
    banner_ = new Banner(dismiss, Qt::ToolButtonIconOnly);
    banner_->setObjectName("notice");
    connect(dismiss, &QAction::triggered, this, [this] { banner_->setText({}); });
    timeline_ = new Timeline(document_);
    // Qt rebuilds a 3D view that passes to another top-level widget, so this has its parent from the start.
    auto* center = new QWidget(this);
    auto* layout = new QVBoxLayout(center);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(banner_);
    layout->addWidget(view_, 1);
    layout->addWidget(timeline_);
    layout->addWidget(presentation_);
    setCentralWidget(center);
}

void MainWindow::connectDocks() {
    new ViewCard(document_, link_->shortFollowAction(), *view_, *docks_->panel("inspector"), *presentation_);
    frontPage_ = findChild<FrontPagePanel*>();
    frontPage_->setCharts(chartActions());
    connect(files_, &FileController::requestedRunOpened, this, [this] {
        const QRect view(view_->mapToGlobal(QPoint()), view_->size());
        for (QDockWidget* dock : docks_->docks()) {
            if (!dock->isFloating() || !dock->isVisible() || !dock->geometry().intersects(view)) continue;
            dock->hide();
            constexpr int kHintMilliseconds = 15'000;
            statusBar()->showMessage(tr("Panels > %1 brings the results back.").arg(dock->windowTitle()),
                                     kHintMilliseconds);
        }
    });

    auto* compare = findChild<ComparePanel*>();
    connect(compare, &ComparePanel::openRequested, files_, &FileController::open);
    connect(files_, &FileController::depthLogChosen, this, [this, compare](const QString& path) {
        if (compare->openDives(path)) showPanel("compare");
    });
}

QList<QAction*> MainWindow::chartActions() {
    QList<QAction*> actions;
    for (const QAction* reveal : docks_->revealActions({DockKind::Chart})) {
        const QString dock = reveal->objectName();
        const auto add = [&](const QString& name, const QString& title) {
            QAction* action = actions.emplace_back(makeAction(this, "showChart", title, "chart"));
            action->setData(name);
            action->setProperty("dock", dock);
            connect(action, &QAction::triggered, this, [this, dock] { showPanel(dock); });
            return action;
        };
        auto* panel = qobject_cast<ChartPanel*>(docks_->panel(dock));
        if (panel == nullptr) {
            add(dock, reveal->text());
            continue;
        }
        const std::vector<const ChartType*> types = panel->viewTypes();
        for (int view = 0; view < std::ssize(types); ++view) {
            const ChartType* type = types[view];
            if (view > 0 && type == types[view - 1]) continue;
            QAction* action = add(type->name, view == 0 ? reveal->text() : type->title);
            action->setProperty("formerName", type->formerName);
            connect(action, &QAction::triggered, panel, [panel, view] { panel->showView(view); });
        }
    }
    return actions;
}

void MainWindow::addCommands() {
    using Kind = DockKind;
    // The actions of a dock of charts or results are its exports.
    auto* chartExports = new QMenu(tr("Export One &Chart"), this);
    for (const QAction* dock : docks_->revealActions({Kind::Chart, Kind::Wide})) {
        chartExports->addActions(docks_->panel(dock->objectName())->actions());
        chartExports->addSeparator();
    }
    QAction* quit = makeCommand(
        this, "quit", tr("&Quit"), {}, [this] { close(); }, Qt::CTRL | Qt::Key_Q);
    quit->setMenuRole(QAction::QuitRole);
    commands_->add(Menu::File, files_->saveActions());
    commands_->add(Menu::File, exports_ + QList{chartExports->menuAction()});
    commands_->add(Menu::File, {quit});

    const auto* view = new ViewActions(*view_);
    commands_->add(Menu::View, {link_->followAction()});
    commands_->add(Menu::View, view->cameraActions());
    commands_->add(Menu::View, view->lookActions());
    commands_->add(Menu::View, {link_->openHereAction()});
    commands_->add(Menu::View, appearanceActions(this) + QList{presentation_->action()});

    commands_->add(Menu::Panels, docks_->workspaceActions());
    commands_->add(Menu::Panels, docks_->revealActions({Kind::Page, Kind::Editor, Kind::Tool}));
    commands_->add(Menu::Panels, docks_->revealActions({Kind::Chart, Kind::Wide}));
    commands_->add(Menu::Panels, {makeCommand(this, "resetLayout", tr("&Reset Layout"), {}, [this] {
                       docks_->reset();
                       if (docks_->workspace() == Workspace::Explore) showFrontPage();
                   })});

    commands_->add(Menu::Help, helpActions());
}

QList<QAction*> MainWindow::helpActions() {
    const auto opens = [this](const char* page) {
        return [this, page] {
            if (manual_ == nullptr) manual_ = new ManualWindow(this);
            manual_->showPage(page);
        };
    };
    const auto about = [this] {
        QMessageBox::about(
            this, tr("About Shoal"),
            tr("<h3>Shoal %1</h3><p>An underwater ecosystem, reproducible to the bit. Model version %2.</p>"
               "<p>The desktop app is free software under the GNU GPL, version 3. It uses Qt %3.</p>")
                .arg(QCoreApplication::applicationVersion(), QString::number(kModelVersion), qVersion()));
    };
    return {makeCommand(
                this, "findCommand", tr("Find a &Command…"), {}, [this] { commands_->ask(); },
                Qt::CTRL | Qt::Key_K),
            makeCommand(this, "manual", tr("&Manual"), {}, opens("README.md#manual"), Qt::Key_F1),
            makeCommand(this, "tour", tr("&Tour"), {}, opens("docs/tour.md")),
            makeCommand(this, "keys", tr("Mouse and &Keys"), {}, opens("docs/window.md#keys")),
            makeCommand(this, "aboutShoal", tr("&About Shoal"), {}, about)};
}

void MainWindow::buildToolBar() {
    auto* bar = new ToolBar(this);
    toolBar_ = bar;
    addToolBar(bar);
    bar->addLabeled(welcome_, tr("Scenarios"));
    bar->markExtra({bar->addButton(files_->openAction())});
    bar->addButton(files_->saveAction());
    bar->markExtra({bar->addButton(exports_.front())});
    bar->addSeparator();
    playback_->addTo(*bar);
    bar->addSeparator();
    bar->addLabeled(link_->followAction());
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    bar->addLabeled(presentation_->action());
    bar->showExtras(false);
    connect(docks_, &DockLayout::switched, bar,
            [this, bar] { bar->showExtras(docks_->workspace() != Workspace::Explore); });
}

void MainWindow::buildWorkspaceBar() {
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(0, 1, 6, 0);
    row->setSpacing(2);
    for (QAction* action : docks_->workspaceActions()) {
        QToolButton* button = actionButton(action, Qt::ToolButtonTextOnly);
        button->setProperty("role", "workspace");
        row->addWidget(button);
    }
    menuBar()->setCornerWidget(bar);
    connect(docks_, &DockLayout::aboutToSwitch, this, [this] { presentation_->action()->setChecked(false); });
    const auto catchUp = [this] {
        if (!pageShown_) showFrontPage();
    };
    connect(docks_, &DockLayout::switched, this, catchUp);
    connect(presentation_->action(), &QAction::toggled, this, catchUp);
    connect(&document_.draft(), &ScenarioDraft::edited, this, [this](const Scenario& before) {
        if (before.front.charts != document_.draft().scenario().front.charts) showFrontPage();
    });
}

void MainWindow::rememberLayout() {
    remembers_ = true;
    const QSettings settings;
    applyTextSize(rememberedTextSize());
    restoreGeometry(settings.value("window/geometry").toByteArray());
    view_->setSettings(ViewSettings::fromMap(settings.value("window/view").toMap()));
}

void MainWindow::showEvent(QShowEvent* event) {
    if (!std::exchange(laidOut_, true)) {
        docks_->reset();
        if (remembers_) docks_->restore(QSettings());
        showFrontPage();
    }
    QMainWindow::showEvent(event);
}

void MainWindow::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange) {
        if (!presentation_->action()->isChecked()) view_->setTextScale(textSize() / 100.0);
        if (laidOut_) docks_->fitColumns();
    }
    QMainWindow::changeEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    presentation_->action()->setChecked(false);
    event->setAccepted(document_.unsavedWork().allows(Loss::Quit));
    if (!event->isAccepted() || !remembers_) return;
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    docks_->save(settings);
    settings.setValue("window/view", link_->ownSettings().toMap());
}

void MainWindow::showWelcome() {
    auto* dialog = new WelcomeDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &WelcomeDialog::chosen, this, [this](const QString& name, bool follow) {
        if (!files_->open(name)) return;
        docks_->setWorkspace(Workspace::Explore);
        if (!follow) return;
        document_.settle();
        link_->follow(true);
    });
    dialog->open();
}

void MainWindow::notify(const QString& text) {
    constexpr qsizetype kShownNotices = 3;
    QStringList lines = banner_->text().split('\n', Qt::SkipEmptyParts);
    if (lines.contains(text)) return;
    lines.append(text);
    banner_->setText(lines.last(std::min(kShownNotices, lines.size())).join('\n'));
    Q_EMIT notified(text);
}

void MainWindow::showPanel(const QString& name) {
    if (laidOut_ && !presentation_->action()->isChecked()) docks_->show(docks_->panel(name));
}

void MainWindow::showFrontPage() {
    const Scenario& scenario = document_.draft().scenario();
    pageShown_ = laidOut_ && !scenario.species.empty() && docks_->workspace() == Workspace::Explore &&
                 !presentation_->action()->isChecked();
    if (!pageShown_) return;
    const QList<QAction*> charts = frontPage_->chosenCharts();
    QStringList docks;
    for (const QAction* chart : charts) docks << chart->property("dock").toString();
    docks_->openCharts(docks);
    const auto breathes = [](const Species& species) { return active(species.oxygen); };
    if (charts.empty() && std::ranges::none_of(scenario.species, breathes)) showPanel("populations");
    // Backward, so that each dock ends on the first of its charts, and the first of all is in front.
    std::for_each(charts.rbegin(), charts.rend(), std::mem_fn(&QAction::trigger));
    showPanel(scenario.front.isBlank() ? "inspector" : "frontPage");
}

void MainWindow::greetRun() {
    extinctions_.clear();
    banner_->setText({});
    for (const Diagnostic& warning : findWarnings(document_.wholeScenario())) notify(toQt(warning.text()));
    for (const QString& warning : frontPage_->chartWarnings()) notify(warning);
    if (const auto& recording = document_.scenario().recording) {
        for (const std::string& note : recording->notes) notify(toQt(note));
    }
}

void MainWindow::tellExtinctions() {
    if (!document_.hasRun()) return;
    const Scenario& scenario = document_.scenario();
    // What a refused scenario does at its start is no result.
    if (document_.state()->current().end == 0 && !findRefusals(*document_.state()->scenario).empty()) return;
    QStringList now;
    for (const Extinction& end : extinctionsBy(scenario, document_.records(), document_.tick()))
        now << toQt(describe(scenario, end, clockText(scenario.seconds(end.tick)).toStdString()))
                   .simplified();
    if (now == extinctions_) return;
    const QStringList told = std::exchange(extinctions_, now);
    // A rewind takes the news back.
    QStringList lines = banner_->text().split('\n', Qt::SkipEmptyParts);
    if (lines.removeIf([&](const QString& line) { return told.contains(line) && !now.contains(line); }) > 0)
        banner_->setText(lines.join('\n'));
    for (const QString& line : now) {
        if (!told.contains(line)) notify(line);
    }
}

void MainWindow::showTitle() {
    if (!document_.hasRun()) {
        setWindowTitle(tr("Shoal"));
        return;
    }
    setWindowTitle(tr("%1[*] — Shoal").arg(document_.title().replace("[*]", "[*][*]")));
    setWindowModified(document_.draft().isModified() || document_.hasUnsavedRun());
}

}  // namespace shoal::ui
