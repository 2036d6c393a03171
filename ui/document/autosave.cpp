#include "ui/document/autosave.h"

#include <QDir>
#include <QElapsedTimer>
#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QStandardPaths>

#include "core/base/atomic_file.h"
#include "core/history/saved_run.h"
#include "core/scenario/validation/validation.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"

namespace shoal::ui {
namespace {

constexpr std::chrono::milliseconds kAutosaveInterval{20'000};
constexpr std::chrono::milliseconds kAutosaveAfterEdit{2'000};
/// A huge world is saved less often, so that saving takes at most this part of the time.
constexpr int kAutosaveCostDivisor = 30;

QJsonObject readAutosaveNote(const QString& folder) {
    QFile file(folder + "/draft.json");
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
}

}  // namespace

std::unique_ptr<AutosaveFolder> AutosaveFolder::create(const QString& root) {
    const QString path = root + '/' + toQt(uniqueFileSuffix());
    QDir().mkpath(path);
    auto folder = std::make_unique<AutosaveFolder>(path);
    folder->lock_->tryLock();  // where that fails, so does the first save, which says why
    return folder;
}

std::unique_ptr<AutosaveFolder> AutosaveFolder::abandoned(const QString& root) {
    for (const QFileInfo& entry : QDir(root).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        auto folder = std::make_unique<AutosaveFolder>(entry.filePath());
        if (!folder->lock_->tryLock()) continue;
        if (QFile::exists(folder->runFile())) return folder;
        // A young one may belong to a window that is starting just now.
        if (entry.lastModified().secsTo(QDateTime::currentDateTime()) > 60) folder->discard();
    }
    return nullptr;
}

AutosaveFolder::AutosaveFolder(const QString& path)
    : path_(path), lock_(std::make_unique<QLockFile>(path + "/lock")) {
    lock_->setStaleLockTime(0);
}

AutosaveFolder::~AutosaveFolder() = default;

void AutosaveFolder::discard() {
    QFile::remove(runFile());  // while it is locked, so that no other window offers it
    lock_->unlock();
    for (const std::filesystem::path& file : entriesOf(pathFromQt(path_))) {
        if (file.filename() == "draft.json" || isTemporaryFile(file)) QFile::remove(pathToQt(file));
    }
    removeIfEmpty(pathFromQt(path_));
}

QString AutosaveFolder::runFile() const {
    return path_ + "/run.shoal";
}

QString AutosaveFolder::title() const {
    return readAutosaveNote(path_)["title"].toString();
}

QDateTime AutosaveFolder::savedAt() const {
    return QFileInfo(runFile()).lastModified();
}

History AutosaveFolder::readRun(const Progress& progress) const {
    return loadRun(pathFromQt(runFile()), progress);
}

std::optional<ScenarioFile> AutosaveFolder::readDraft() const {
    const QJsonObject note = readAutosaveNote(path_);
    if (!note.contains("scenario")) return std::nullopt;
    ScenarioFile file = parseScenario(note["scenario"].toString().toStdString(), title().toStdString(),
                                      pathFromQt(note["directory"].toString()), {}, ReadFor::Editing);
    file.text = note["original"].toString().toStdString();
    file.path = pathFromQt(note["path"].toString());
    return file;
}

void AutosaveFolder::writeDraft(const QString& title, const std::optional<ScenarioFile>& draft) const {
    const auto absolute = [](const std::filesystem::path& path) {
        return path.empty() ? QString() : pathToQt(std::filesystem::absolute(path));
    };
    QJsonObject note{{"title", title}};
    if (draft) {
        note["scenario"] = toQt(toToml(draft->scenario));
        note["original"] = toQt(draft->text);
        note["path"] = absolute(draft->path);
        note["directory"] = absolute(draft->scenario.directory);
    }
    writeFileAtomically(pathFromQt(path_ + "/draft.json"), QJsonDocument(note).toJson().toStdString());
}

Autosave::Autosave(Document& document, std::unique_ptr<AutosaveFolder> folder, QObject* parent)
    : QObject(parent),
      document_(document),
      folder_(std::move(folder)),
      saver_(std::make_unique<Autosaver>(pathFromQt(folder_->runFile()))) {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &Autosave::saveNow);
    timer_.start(kAutosaveInterval);
    connect(&document, &Document::fileChanged, this, [this] {
        edited_ = true;
        const bool unsaved = document_.hasUnsavedRun() || document_.draft().isModified();
        if (unsaved && timer_.remainingTimeAsDuration() > kAutosaveAfterEdit)
            timer_.start(kAutosaveAfterEdit);
    });
}

Autosave::~Autosave() {
    job_.abandon();
    saver_.reset();
    folder_->discard();
}

QString Autosave::defaultRoot() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave";
}

void Autosave::saveNow() {
    if (job_.isBusy()) return;
    if (!document_.hasRun() || document_.scenario().recording ||
        (!edited_ && document_.state()->revision == savedRevision_)) {
        timer_.start(kAutosaveInterval);
        return;
    }
    timer_.stop();
    edited_ = false;
    savedRevision_ = document_.state()->revision;
    const ScenarioDraft& draft = document_.draft();
    std::optional<ScenarioFile> file;
    if (draft.isModified() || !draft.path().empty()) {
        // A draft with errors could not be read back; the running world's scenario is the nearest that can.
        const bool valid = findErrors(draft.scenario()).empty();
        file = {.scenario = valid ? draft.scenario() : document_.wholeScenario(),
                .text = draft.text(),
                .path = draft.path()};
    }
    QElapsedTimer clock;
    clock.start();
    const auto save = [this, file, title = document_.title(),
                       captured = document_.captureForJob()](const Progress& progress) {
        const History history = captured(progress);
        folder_->writeDraft(title, file);
        saver_->save(history);
    };
    job_.start(save, [this, clock](const QString& failure) {
        finish(failure, std::chrono::milliseconds(clock.elapsed()));
    });
}

void Autosave::finish(const QString& failure, std::chrono::milliseconds cost) {
    timer_.start(std::max(edited_ ? kAutosaveAfterEdit : kAutosaveInterval, cost * kAutosaveCostDivisor));
    const bool failedBefore = std::exchange(failing_, !failure.isEmpty());
    edited_ = edited_ || failing_;
    if (!failing_) Q_EMIT saved();
    if (failing_ && !failedBefore) Q_EMIT failed(failure);
}

}  // namespace shoal::ui
