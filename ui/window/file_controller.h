#pragma once

#include <QObject>
#include <filesystem>

#include "core/scenario/scenario.h"
#include "ui/widgets/unsaved_work.h"

class QAction;
class QMenu;

namespace shoal::ui {

class Document;

/// Opens and saves for the user: dialogs, recent files and dropped files.
class FileController : public QObject {
    Q_OBJECT

public:
    FileController(Document& document, QWidget* window);

    QList<QAction*> openActions();
    QList<QAction*> saveActions();
    QAction* openAction() const { return open_; }
    QAction* saveAction() const { return save_; }

    /// A built-in name, a scenario or a saved run. When that is broken, says why and keeps what is open.
    bool open(const QString& source);
    void openScenario(const Scenario& scenario);
    /// A negative seed keeps the scenario's.
    void restart(qint64 seed);

    /// Puts a file first among the recent ones.
    static void remember(const std::filesystem::path& path);

Q_SIGNALS:
    /// The user let a run that a panel asked for replace the open one.
    void requestedRunOpened();
    /// It is shown beside the open run, and not in its place.
    void depthLogChosen(const QString& path);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void askToOpen();
    void fillRecentMenu(QMenu& menu);
    bool mayDiscard(Loss loss);
    bool save();
    bool askToSave(bool run);
    bool saveTo(const std::filesystem::path& path);

    Document& document_;
    QWidget* window_;
    QAction* open_;
    QAction* save_;
};

}  // namespace shoal::ui
