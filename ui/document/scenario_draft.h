#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>
#include <optional>

#include "core/scenario/scenario_file.h"
#include "core/scenario/schema/parameters.h"

namespace shoal::ui {

/// The scenario as the user edits it: what Save writes and what Restart runs. On its way from one valid
/// state to another it may break rules that span several parameters.
class ScenarioDraft : public QObject {
    Q_OBJECT

public:
    explicit ScenarioDraft(QObject* parent = nullptr);

    /// Starts over, without an undo history.
    void reset(ScenarioFile file);
    /// The same for edits that no file holds yet.
    void recover(ScenarioFile file);

    const Scenario& scenario() const { return file_.scenario; }
    /// Empty for a scenario that has no file of its own.
    const std::filesystem::path& path() const { return file_.path; }
    /// The text that was read or last saved.
    const std::string& text() const { return file_.text; }
    QUndoStack& undoStack() { return undoStack_; }

    /// One step that can be undone. When `change` throws, nothing has changed.
    void edit(const QString& label, const std::function<void(Scenario&)>& change);
    /// Sets a dotted key from text, as --set does. Throws InputError.
    void set(const std::string& key, const std::string& value);

    bool isModified() const { return file_.scenario != saved_; }
    void markSaved();
    /// Keeps the comments and the order of the text that was read. Throws as saveScenario() does.
    void save(const std::filesystem::path& path);

Q_SIGNALS:
    /// By a reset: another file is open.
    void replaced();
    /// By an edit, an undo or a redo.
    void edited(const shoal::Scenario& before);
    /// After edited(), a reset or a save.
    void changed();

private:
    class Swap;

    ScenarioFile file_;
    Scenario saved_;
    QUndoStack undoStack_;
};

/// The same parameter in another scenario, whose species may be in another order.
std::optional<ParameterRef> counterpart(const Scenario& scenario, ParameterRef ref, const Scenario& other);

/// Whether it is the scenario's name or description, on which no run depends.
bool isTitle(const ParameterRef& ref);

/// The command that gives a running world the draft's value of a parameter; nothing when that takes a
/// restart.
std::optional<Command> liveEdit(const Scenario& draft, const ParameterRef& ref, const Scenario& running);

/// Whether the draft differs from a running world in a way that only a restart can make up.
bool needsRestart(const Scenario& draft, const Scenario& running);

}  // namespace shoal::ui
