#include "ui/window/file_controller.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>
#include <QSettings>
#include <QTimer>

#include "core/history/saved_run.h"
#include "core/scenario/validation/validation.h"
#include "core/tracks/track_file.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/features/compare/track_dialogs.h"
#include "ui/jobs/long_task.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/widgets.h"
#include "ui/window/welcome_dialog.h"

namespace shoal::ui {
namespace {

constexpr auto kRecentFilesKey = "files/recent";
constexpr qsizetype kRecentFilesKept = 10;

QStringList recentFiles() {
    return QSettings().value(kRecentFilesKey).toStringList();
}

QString recentFolder() {
    const QStringList recent = recentFiles();
    return recent.isEmpty() ? QDir::currentPath() : QFileInfo(recent.front()).path();
}

/// A run does not depend on its front page, so it is saved with the latest, unless that names a new species.
void takeFrontPage(Scenario& scenario, const Scenario& draft) {
    scenario.name = draft.name;
    scenario.description = draft.description;
    FrontPage old = std::exchange(scenario.front, draft.front);
    if (!findErrors(scenario).empty()) scenario.front = std::move(old);
}

/// A restart of the same scenario and seed can be a branch of the run on show, which so keeps its bookmarks.
bool restartBesideBookmarks(Document& document) {
    const RunState& run = *document.state();
    if (run.bookmarks.empty() || !run.exact) return false;
    Scenario started = *run.scenario;
    takeFrontPage(started, document.draft().scenario());
    if (started != withFileCopies(document.draft().scenario())) return false;
    const auto untouched =
        std::ranges::find(run.branches, 0U, [](const Branch& each) { return each.journal.size(); });
    if (untouched != run.branches.end()) {
        document.seek(0, static_cast<BranchId>(untouched - run.branches.begin()));
        return true;
    }
    if (run.branches.front().journal.items().front().tick == 0) return false;  // every branch inherits it
    document.seek(0, 0);
    document.fork(FileController::tr("restart"));
    return true;
}

}  // namespace

FileController::FileController(Document& document, QWidget* window)
    : QObject(window),
      document_(document),
      window_(window),
      open_(explained(makeAction(this, "open", tr("&Open…"), "open", QKeySequence::Open),
                      tr("Open a scenario, a saved run or real tracks"))),
      save_(explained(makeAction(this, "save", tr("&Save"), "save", QKeySequence::Save),
                      tr("Save the scenario, and the run if you added to it"))) {
    connect(open_, &QAction::triggered, this, &FileController::askToOpen);
    connect(save_, &QAction::triggered, this, &FileController::save);
    connect(&document, &Document::openRequested, this, &FileController::openScenario);
    document.unsavedWork().add(this, [this](Loss loss) { return mayDiscard(loss); });
    window->setAcceptDrops(true);
    window->installEventFilter(this);
}

QList<QAction*> FileController::openActions() {
    auto* recent = new QMenu(tr("Open &Recent"), window_);
    recent->setObjectName("recentMenu");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecentMenu(*recent); });
    auto* builtIn = new QMenu(tr("Open &Built-in"), window_);
    builtIn->setObjectName("builtInMenu");
    for (const auto& [title, scenarios] : scenarioGroups()) {
        builtIn->addSection(title);
        for (const BuiltInScenario& scenario : scenarios)
            builtIn->addAction(toQt(scenario.name), this, [this, name = toQt(scenario.name)] { open(name); });
    }
    return {open_, recent->menuAction(), builtIn->menuAction()};
}

QList<QAction*> FileController::saveActions() {
    QAction* scenarioAs =
        makeAction(this, "saveScenarioAs", tr("Save Scenario &As…"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_S);
    QAction* runAs = makeAction(this, "saveRunAs", tr("Save R&un As…"), {}, Qt::CTRL | Qt::ALT | Qt::Key_S);
    connect(scenarioAs, &QAction::triggered, this, [this] { askToSave(false); });
    connect(runAs, &QAction::triggered, this, [this] { askToSave(true); });
    return {save_, scenarioAs, runAs};
}

void FileController::fillRecentMenu(QMenu& menu) {
    menu.clear();
    for (const QString& path : recentFiles()) {
        QAction* action = menu.addAction(plainMenuText(QDir::toNativeSeparators(path)));
        connect(
            action, &QAction::triggered, this, [this, path] { open(path); }, Qt::QueuedConnection);
    }
    const bool any = !menu.isEmpty();
    menu.addSeparator();
    menu.addAction(tr("&Clear the List"), [] { QSettings().remove(kRecentFilesKey); })->setEnabled(any);
}

void FileController::remember(const std::filesystem::path& path) {
    if (path.empty()) return;
    const QString absolute = QFileInfo(pathToQt(path)).absoluteFilePath();
    QStringList recent = recentFiles();
    recent.removeAll(absolute);
    recent.prepend(absolute);
    QSettings().setValue(kRecentFilesKey, recent.mid(0, kRecentFilesKept));
}

void FileController::askToOpen() {
    const QString path = QFileDialog::getOpenFileName(
        window_, tr("Open"), recentFolder(),
        tr("Scenarios, saved runs and tracks (*.toml *.shoal *.csv *.tsv *.txt *.npy *.npz);;All files (*)"));
    if (!path.isEmpty()) open(path);
}

bool FileController::open(const QString& source) {
    const std::filesystem::path path = pathFromQt(source);
    if (isTrackPath(path) &&
        std::ranges::count(builtInScenarios(), source.toStdString(), &BuiltInScenario::name) == 0) {
        if (isDepthLog(path)) {
            if (!document_.hasRun()) open("reef");
            Q_EMIT depthLogChosen(source);
            return true;
        }
        const std::optional<Scenario> shown = askAndReadTracks(window_, source);
        if (!shown || !document_.unsavedWork().allows(Loss::Open)) return false;
        document_.open(*shown);
        document_.showOpening(shown->front.view, {}, true);
        remember(path);
        return true;
    }
    std::optional<History> history;
    ScenarioFile file;
    const auto read = [&] {
        bool finished = false;
        attempt(window_, tr("Shoal cannot open %1.").arg(QFileInfo(source).fileName()), [&] {
            finished = runLongTask(window_, tr("Opening %1…").arg(source), [&](const Progress& progress) {
                if (isSavedRunPath(path)) {
                    history = loadRun(path, progress);
                } else {
                    file = loadScenario(path, {}, ReadFor::Editing);
                }
            });
        });
        return finished;
    };
    // Reading comes first, so that nobody is asked to give up their work for a broken file.
    const QDateTime written = QFileInfo(source).lastModified();
    if (!read() || !document_.unsavedWork().allows(Loss::Open)) return false;
    if (QFileInfo(source).lastModified() != written && !read())
        return false;  // the user saved to it just now

    if (history) {
        document_.open(*history, path);
        document_.showOpening(history->scenario.front.view, {}, false);
    } else {
        document_.openAndPlay(file);
    }
    remember(history ? path : file.path);
    return true;
}

void FileController::openScenario(const Scenario& scenario) {
    if (!document_.unsavedWork().allows(Loss::Open)) return;
    document_.open(scenario);
    document_.showOpening(scenario.front.view, {}, true);
    Q_EMIT requestedRunOpened();
}

void FileController::restart(qint64 seed) {
    if (!document_.hasRun()) return;
    ScenarioDraft& draft = document_.draft();
    attempt(window_, tr("The scenario cannot run as it is."), [&] {
        validate(draft.scenario());
        if (seed < 0 && restartBesideBookmarks(document_)) return;
        if (!document_.unsavedWork().allows(Loss::Restart)) return;
        if (seed >= 0) draft.set("seed", std::to_string(seed));
        document_.restart();
    });
}

bool FileController::mayDiscard(Loss loss) {
    if (!document_.hasRun()) return true;
    const bool restarts = loss == Loss::Restart;
    LossQuestion question{.save = [this, restarts] {
        if (!restarts) return save();
        return document_.runPath().empty() ? askToSave(true) : saveTo(document_.runPath());
    }};
    if (restarts) question.rewind = [this] { document_.seek(0); };
    if (document_.hasUnsavedRun()) {
        question.text =
            tr("Save this run of “%1”?\n\nOtherwise its interventions, branches and bookmarks are lost.");
    } else if (restarts && !document_.bookmarks().empty()) {
        question.text = tr("A restart begins without the bookmarks of “%1”. Its file keeps them.");
        question.save = {};
    } else if (!restarts && document_.draft().isModified()) {
        question.text = tr("Save your changes to “%1”?");
    } else {
        return true;
    }
    question.text = question.text.arg(document_.title());
    return mayLose(window_, question);
}

bool FileController::save() {
    if (!document_.hasRun()) return false;
    const ScenarioDraft& draft = document_.draft();
    if (!draft.path().empty() && !saveTo(draft.path())) return false;
    const bool run = !document_.runPath().empty() || document_.hasUnsavedRun();
    if (run && !(document_.runPath().empty() ? askToSave(true) : saveTo(document_.runPath()))) return false;
    // A saved run holds the live edits, but not those that wait for a restart.
    return !draft.path().empty() || (run && !draft.isModified()) || askToSave(false);
}

bool FileController::askToSave(bool run) {
    if (!document_.hasRun()) return false;
    const QString suffix = run ? "shoal" : "toml";
    QFileDialog dialog(window_, run ? tr("Save Run") : tr("Save Scenario"), recentFolder(),
                       run ? tr("Saved runs (*.shoal)") : tr("Scenarios (*.toml)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(document_.fileStem() + '.' + suffix);
    while (dialog.exec() == QDialog::Accepted) {
        const std::filesystem::path path = pathFromQt(dialog.selectedFiles().front());
        if (isSavedRunPath(path) == run) return saveTo(path);
        // The suffix is what tells the two kinds apart when the file is opened again.
        dialog.selectFile(pathToQt(path.filename()) + '.' + suffix);
    }
    return false;
}

bool FileController::saveTo(const std::filesystem::path& path) {
    const QString name = pathToQt(path.filename());
    bool saved = false;
    attempt(window_, tr("%1 was not saved.").arg(name), [&] {
        if (!isSavedRunPath(path)) {
            document_.draft().save(path);
            saved = true;
            return;
        }
        if (document_.scenario().recording)
            throw InputError(tr("Real animals' tracks stay in their own file.").toStdString());
        const auto captured = document_.captureForJob();
        const Scenario draft = document_.draft().scenario();
        History history;
        saved = runLongTask(window_, tr("Saving %1…").arg(name), [&](const Progress& progress) {
            history = captured(progress);
            takeFrontPage(history.scenario, draft);
            saveRun(history, path, progress);
        });
        if (saved) document_.markRunSaved(history, path);
    });
    if (saved) remember(path);
    return saved;
}

bool FileController::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop) return false;
    auto* drop = static_cast<QDropEvent*>(event);
    const QList<QUrl> urls = drop->mimeData()->urls();
    if (urls.size() != 1 || !urls.front().isLocalFile()) return false;
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    // The program that the file comes from waits until the drop returns, so no dialog may open before.
    if (event->type() == QEvent::Drop)
        QTimer::singleShot(0, this, [this, path = urls.front().toLocalFile()] { open(path); });
    return true;
}

}  // namespace shoal::ui
