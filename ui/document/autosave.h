#pragma once

#include <QDateTime>
#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>

#include "core/scenario/scenario_file.h"
#include "ui/jobs/job.h"

class QLockFile;

namespace shoal {
class Autosaver;
struct History;
}  // namespace shoal

namespace shoal::ui {

class Document;

/// A folder that one window autosaves to. Its lock outlives only a window that did not close properly.
class AutosaveFolder {
public:
    /// A new folder under `root`.
    static std::unique_ptr<AutosaveFolder> create(const QString& root);
    /// The newest folder whose window has gone, now locked by this one; null without one.
    static std::unique_ptr<AutosaveFolder> abandoned(const QString& root);

    explicit AutosaveFolder(const QString& path);
    /// Leaves the folder for a later recovery.
    ~AutosaveFolder();
    void discard();

    QString runFile() const;
    QString title() const;
    QDateTime savedAt() const;
    /// Throws InputError.
    History readRun(const Progress& progress = {}) const;
    /// Nothing for a scenario that was as in the run and had no file. Throws InputError.
    std::optional<ScenarioFile> readDraft() const;
    void writeDraft(const QString& title, const std::optional<ScenarioFile>& draft) const;

private:
    QString path_;
    std::unique_ptr<QLockFile> lock_;
};

/// Keeps a copy of a document's run and draft on disk, off the UI thread, until it is destroyed.
class Autosave : public QObject {
    Q_OBJECT

public:
    Autosave(Document& document, std::unique_ptr<AutosaveFolder> folder, QObject* parent = nullptr);
    ~Autosave() override;

    static QString defaultRoot();
    /// Does nothing while a save is under way, or when nothing is new.
    void saveNow();

Q_SIGNALS:
    void saved();
    /// Once, until a save succeeds again.
    void failed(const QString& cause);

private:
    void finish(const QString& failure, std::chrono::milliseconds cost);

    Document& document_;
    std::unique_ptr<AutosaveFolder> folder_;
    std::unique_ptr<Autosaver> saver_;
    QTimer timer_;
    Job job_;
    std::uint64_t savedRevision_ = 0;
    bool edited_ = true;
    bool failing_ = false;
};

}  // namespace shoal::ui
