#include "ui/document/scenario_draft.h"

#include "core/scenario/edit.h"
#include "ui/document/wording.h"
#include "ui/widgets/messages.h"

namespace shoal::ui {

/// Undo and redo are the same move: the draft trades places with the scenario that is kept here.
class ScenarioDraft::Swap : public QUndoCommand {
public:
    Swap(ScenarioDraft& draft, Scenario other, const QString& label)
        : QUndoCommand(plainMenuText(label.left(60))), draft_(draft), other_(std::move(other)) {}

    void undo() override { redo(); }

    void redo() override {
        std::swap(draft_.file_.scenario, other_);
        Q_EMIT draft_.edited(other_);
        Q_EMIT draft_.changed();
    }

private:
    ScenarioDraft& draft_;
    Scenario other_;
};

ScenarioDraft::ScenarioDraft(QObject* parent) : QObject(parent) {}

void ScenarioDraft::reset(ScenarioFile file) {
    file_ = std::move(file);
    undoStack_.clear();
    Q_EMIT replaced();
    markSaved();
}

void ScenarioDraft::recover(ScenarioFile file) {
    reset(std::move(file));
    saved_ = {};
    Q_EMIT changed();
}

void ScenarioDraft::edit(const QString& label, const std::function<void(Scenario&)>& change) {
    Scenario next = scenario();
    change(next);
    if (next != scenario()) undoStack_.push(new Swap(*this, std::move(next), label));
}

void ScenarioDraft::set(const std::string& key, const std::string& value) {
    edit(Wording(scenario()).command({.key = key, .value = value}),
         [&](Scenario& next) { setParameter(next, key, value); });
}

void ScenarioDraft::markSaved() {
    saved_ = scenario();
    Q_EMIT changed();
}

void ScenarioDraft::save(const std::filesystem::path& path) {
    file_.text = saveScenario(scenario(), path, file_.text);
    file_.path = path;
    markSaved();
}

std::optional<ParameterRef> counterpart(const Scenario& scenario, ParameterRef ref, const Scenario& other) {
    if (ref.table == &zoneTable()) {
        const Zone* zone = zoneNamed(other.zones, scenario.zones.at(ref.species).name);
        if (zone == nullptr) return std::nullopt;
        ref.species = static_cast<std::size_t>(zone - other.zones.data());
    }
    if (!ref.table->perSpecies) return ref;
    const auto species = other.findSpecies(scenario.species.at(ref.species).name);
    if (!species) return std::nullopt;
    ref.species = *species;
    return ref;
}

bool isTitle(const ParameterRef& ref) {
    return ref.table == &parameterTables().front() && ref.parameter->type == ValueType::Text;
}

std::optional<Command> liveEdit(const Scenario& draft, const ParameterRef& ref, const Scenario& running) {
    if (!ref.parameter->live) return std::nullopt;
    const auto there = counterpart(draft, ref, running);
    // Rules are the one table that a running world takes on from the editor.
    if (!there || (!isPresent(running, *there) && ref.table->name != "rules")) return std::nullopt;
    Command command{.key = keyOf(draft, ref), .value = formatValue(writtenValueOf(draft, ref))};
    try {
        validateCommand(running, command);
    } catch (const InputError&) {
        return std::nullopt;
    }
    return command;
}

bool needsRestart(const Scenario& draft, const Scenario& running) {
    const auto sameName = [](const auto& a, const auto& b) { return a.name == b.name; };
    if (!std::ranges::equal(draft.species, running.species, sameName) ||
        !std::ranges::equal(draft.zones, running.zones, sameName))
        return true;
    return std::ranges::any_of(allParameters(draft), [&](const ParameterRef& ref) {
        return writtenValueOf(draft, ref) != writtenValueOf(running, ref) && !liveEdit(draft, ref, running);
    });
}

}  // namespace shoal::ui
