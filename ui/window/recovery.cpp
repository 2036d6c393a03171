#include "ui/window/recovery.h"

#include <QPushButton>

#include "ui/document/autosave.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/jobs/long_task.h"
#include "ui/widgets/messages.h"
#include "ui/window/main_window.h"

namespace shoal::ui {

std::unique_ptr<AutosaveFolder> offerRecovery(MainWindow& window, const QString& autosaveRoot) {
    auto folder = AutosaveFolder::abandoned(autosaveRoot);
    if (!folder) return nullptr;
    PlainMessage box(&window, QMessageBox::Question, MainWindow::tr("Recover"), QMessageBox::NoButton,
                     MainWindow::tr("Shoal did not close properly.\n\nRecover “%1” as it was on %2?")
                         .arg(folder->title(), folder->savedAt().toString("yyyy-MM-dd, hh:mm")));
    QPushButton* recover = box.addButton(MainWindow::tr("&Recover"), QMessageBox::AcceptRole);
    const QPushButton* discard = box.addButton(MainWindow::tr("&Discard"), QMessageBox::DestructiveRole);
    box.addButton(MainWindow::tr("Ask &Later"), QMessageBox::RejectRole);
    box.setDefaultButton(recover);
    box.exec();
    if (box.clickedButton() == discard) folder->discard();
    if (box.clickedButton() != recover) return nullptr;

    History history;
    bool read = false;
    attempt(&window, MainWindow::tr("The run cannot be recovered."), [&] {
        read = runLongTask(&window, MainWindow::tr("Recovering…"),
                           [&](const Progress& progress) { history = folder->readRun(progress); });
    });
    if (!read) return nullptr;

    Document& document = window.document();
    document.open(history, {});
    document.settle();
    if (!document.hasRun()) return nullptr;
    attempt(&window, MainWindow::tr("The run is back, but not the edits that waited for a restart."), [&] {
        if (auto draft = folder->readDraft()) document.draft().recover(std::move(*draft));
    });
    return folder;
}

}  // namespace shoal::ui
