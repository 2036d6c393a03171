#include <QComboBox>
#include <QInputDialog>
#include <QListWidget>
#include <QToolButton>
#include <map>

#include "core/scenario/formula/vocabulary.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/parameters.h"
#include "core/scenario/validation/validation.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/features/rules/formula_edit.h"
#include "ui/host/feature.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/unsaved_work.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

QString exampleOfRule(const ParameterRef& ref) {
    if (ref.parameter->type == ValueType::Real) return "2";
    if (!ref.entry.empty()) return QString("max(predator.seen, 0.9 * neighbors.%1)").arg(toQt(ref.entry));
    const std::map<std::string_view, const char*> examples{{"steer", "up * (depth - 3)"},
                                                           {"dash", "predator.distance < 2"},
                                                           {"hunt", "prey.seen and oxygen > 0.6"},
                                                           {"surface", "oxygen < depth / 20"},
                                                           {"throttle", "if(hunting, 2, 0.5)"},
                                                           {"target", "-prey.neighbors - prey.distance"},
                                                           {"give_up", "prey.pursuers > 0 or chase.time > 5"},
                                                           {"strike", "prey.chance * light"}};
    const auto found = examples.find(ref.parameter->name);
    return found != examples.end() ? found->second : "";
}

/// Edits each species' formulas, constants and memories in the draft, and so in the running world.
class RulesPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(RulesPanel)

public:
    explicit RulesPanel(Document& document)
        : document_(document),
          species_(named(new QComboBox, "ruleSpecies", tr("Species"), tr("Whose rules to show"))),
          list_(named(new QListWidget, "ruleList", tr("Rules, memories and constants"))),
          edit_(named(new FormulaEdit, "ruleText", tr("Formula"))),
          note_(wrappedLabel()),
          apply_(makeAction(this, "applyRule", tr("Apply"), "play")),
          remove_(makeAction(this, "removeRuleEntry", tr("Remove This Constant or Memory"), "trash")) {
        note_->setObjectName("ruleNote");
        note_->setAlignment(Qt::AlignTop);
        note_->setMinimumHeight(3 * fontMetrics().lineSpacing());
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        letShrink(*list_, 5);
        letShrink(*edit_, 5);
        list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        edit_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

        layOut(this, {4, 2, 8, 2}, inColumn({buildTools(), {inRow({{list_, 2}, {edit_, 5}}), 1}, note_}));

        connect(&document.draft(), &ScenarioDraft::changed, this, &RulesPanel::refresh);
        connect(&document, &Document::runStarted, this, &RulesPanel::refresh);
        connect(species_, &QComboBox::activated, this, &RulesPanel::refresh);
        connect(list_, &QListWidget::currentRowChanged, this, &RulesPanel::showChosen);
        connect(edit_, &FormulaEdit::textChanged, this, &RulesPanel::noteTyping);
        connect(edit_, &FormulaEdit::helpChanged, this, &RulesPanel::showState);
        connect(edit_, &FormulaEdit::submitted, apply_, &QAction::trigger);
        connect(&document.draft(), &ScenarioDraft::replaced, this, [this] { unapplied_.clear(); });
        document.unsavedWork().add(this, [this](Loss loss) {
            return loss == Loss::Restart || unapplied_.empty() ||
                   mayLose(this, {tr("You typed this in Rules, and did not apply it:\n\n%1")
                                      .arg(unapplied_.begin()->second.simplified().left(200))});
        });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    QLayout* buildTools() {
        apply_->setToolTip(tr("Give this to the running world (Ctrl+Enter)"));
        connect(apply_, &QAction::triggered, this, &RulesPanel::apply);
        connect(remove_, &QAction::triggered, this, &RulesPanel::removeEntry);
        QAction* constant = makeAction(this, "addConstant", tr("Constant"), "plus");
        constant->setToolTip(tr("Add a named number, which sliders, sweeps and evolution can change"));
        connect(constant, &QAction::triggered, this, [this] { addEntry("constants", tr("Add Constant")); });
        QAction* memory = makeAction(this, "addMemory", tr("Memory"), "plus");
        memory->setToolTip(tr("Add a number that each animal keeps, and that its neighbors can sense"));
        connect(memory, &QAction::triggered, this, [this] { addEntry("memories", tr("Add Memory")); });

        species_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        species_->setMinimumContentsLength(5);
        const auto labeled = [](QAction* action) {
            return actionButton(action, Qt::ToolButtonTextBesideIcon);
        };
        return inRow(
            {{species_, 1}, labeled(constant), labeled(memory), actionButton(remove_), labeled(apply_)}, 1);
    }

    const Scenario& scenario() const { return document_.draft().scenario(); }

    /// The dotted key of the chosen row; empty without one.
    std::string chosenKey() const {
        const QListWidgetItem* item = list_->currentItem();
        return item != nullptr ? item->data(Qt::UserRole).toString().toStdString() : "";
    }

    std::string writtenText(const std::string& key) const {
        const Value value = writtenValueOf(scenario(), findParameter(scenario(), key));
        const auto* text = std::get_if<std::string>(&value);
        return text != nullptr ? *text : formatValue(value);
    }

    void refresh() {
        const std::string key = chosenKey();
        const QString name = species_->currentText();
        const QSignalBlocker quiet(list_);
        list_->clear();
        species_->clear();
        for (const Species& species : scenario().species) species_->addItem(toQt(species.name));
        species_->setCurrentText(name);

        const auto addRow = [&](const ParameterRef& ref) {
            const std::string own = keyOf(scenario(), ref);
            const QString text = toQt(writtenText(own));
            const QString label = toQt(ref.entry.empty() ? ref.parameter->name : std::string_view(ref.entry));
            auto* item = new QListWidgetItem(
                ref.parameter->type == ValueType::Real ? label + " = " + text : label, list_);
            item->setData(Qt::UserRole, toQt(own));
            QFont font;
            font.setBold(ref.parameter->type == ValueType::Text && !text.isEmpty());
            item->setFont(font);
            if (own == key || list_->count() == 1) list_->setCurrentItem(item);
        };
        const ParameterTable* table = tableNamed("rules", true);
        const auto species = static_cast<std::size_t>(species_->currentIndex());
        if (species < scenario().species.size()) {
            for (const Parameter& parameter : table->parameters) {
                if (parameter.type == ValueType::Text) addRow({table, &parameter, species});
            }
            for (const char* list : {"memories", "constants"})
                std::ranges::for_each(
                    entriesOf(scenario(), {table, parameterNamed(table->parameters, list), species}), addRow);
        }
        showChosen();
    }

    void showChosen() {
        const std::string key = chosenKey();
        setEnabled(!key.empty());
        if (key.empty()) return;
        const ParameterRef ref = findParameter(scenario(), key);
        const bool isFormula = ref.parameter->type == ValueType::Text;
        edit_->setInputs(isFormula ? Vocabulary(scenario(), scenario().species[ref.species]).inputs
                                   : std::vector<formula::Input>());
        edit_->setPlaceholderText(tr("Such as: %1").arg(exampleOfRule(ref)));
        remove_->setEnabled(!ref.entry.empty());
        const QString text = unapplied_.contains(key) ? unapplied_[key] : toQt(writtenText(key));
        if (text != edit_->toPlainText()) {
            const QSignalBlocker quiet(edit_);
            edit_->setPlainText(text);
        }
        showState();
    }

    void noteTyping() {
        const std::string key = chosenKey();
        if (key.empty()) return;
        unapplied_[key] = edit_->toPlainText();
        if (unapplied_[key] == toQt(writtenText(key))) unapplied_.erase(key);
        showState();
    }

    void showState() {
        const std::string key = chosenKey();
        if (key.empty()) return;
        const QString fault = findFault(key, edit_->toPlainText().toStdString());
        const bool isUnapplied = unapplied_.contains(key);
        apply_->setEnabled(isUnapplied && fault.isEmpty());

        const ParameterRef ref = findParameter(scenario(), key);
        const auto& rules = scenario().species[ref.species].rules;
        QString caution = edit_->isCompleting() ? QString() : fault;
        if (fault.isEmpty() && !isUnapplied) {
            if (rules && !rules->enabled) caution = tr("These rules are switched off in the Scenario panel.");
            for (const Diagnostic& warning :
                 findErrors(scenario()).empty() ? findWarnings(scenario()) : std::vector<Diagnostic>()) {
                if (warning.key == key) caution = tr("This %1.").arg(toQt(warning.message));
            }
        }
        QString help = edit_->help();
        if (help.isEmpty()) {
            help = ref.entry.empty() ? toQt(ref.parameter->help) + ' ' + tr("Ctrl+Space lists every name.")
                   : ref.parameter->type == ValueType::Text
                       ? tr("The formula for this memory's next value. It starts at 0.")
                       : tr("A number, or a distribution such as normal(2, 0.5).");
        }
        if (apply_->isEnabled()) help += '\n' + tr("Not applied yet: press Ctrl+Enter.");
        note_->setText(caution.isEmpty() ? help : caution);
        note_->setStyleSheet(caution.isEmpty() ? QString() : "color: " + cautionColor().name());
    }

    /// Underlines it too. Empty for a text that can be applied.
    QString findFault(const std::string& key, const std::string& text) {
        edit_->setExtraSelections({});
        try {
            const ParameterRef ref = findParameter(scenario(), key);
            if (ref.parameter->type == ValueType::Real) {
                parseWritten(ref, text);
            } else {
                const auto type =
                    ref.parameter->name == "steer" ? formula::Type::Vector : formula::Type::Number;
                Vocabulary(scenario(), scenario().species[ref.species]).compile({{}, text, type});
            }
            return {};
        } catch (const formula::Error& error) {
            if (!edit_->isCompleting()) edit_->underline(error.offset, error.length);
            return toQt(error.what());
        } catch (const InputError& error) {
            return toQt(error.what());
        }
    }

    void apply() {
        const std::string key = chosenKey();
        const std::string text = edit_->toPlainText().toStdString();
        if (attempt(this, tr("The rule was not changed."), [&] { document_.draft().set(key, text); }))
            unapplied_.erase(key);
        showChosen();
    }

    void addEntry(const char* list, const QString& title) {
        const QString name = QInputDialog::getText(this, title, tr("Name")).trimmed();
        if (name.isEmpty() || chosenKey().empty()) return;
        const ParameterRef chosen = findParameter(scenario(), chosenKey());
        const std::string key = tableKey(scenario(), *chosen.table, chosen.species) + "." + list;
        Names names = std::get<Names>(valueOf(scenario(), findParameter(scenario(), key)));
        names.push_back(name.toStdString());
        if (!setNames(key, names, title)) return;
        for (int row = 0; row < list_->count(); ++row) {
            if (list_->item(row)->data(Qt::UserRole) == toQt(key) + '.' + name) list_->setCurrentRow(row);
        }
        edit_->setFocus();
        edit_->selectAll();
    }

    void removeEntry() {
        const std::string key = chosenKey();
        const std::string listKey = key.substr(0, key.rfind('.'));
        Names names = std::get<Names>(valueOf(scenario(), findParameter(scenario(), listKey)));
        std::erase(names, key.substr(listKey.size() + 1));
        if (setNames(listKey, names, tr("Remove %1").arg(toQt(key).section('.', -1)))) unapplied_.erase(key);
    }

    /// Changes the list of constants or memories, unless a formula would break.
    bool setNames(const std::string& listKey, const Names& names, const QString& label) {
        return attempt(this, tr("The rules were not changed."), [&] {
            document_.draft().edit(label, [&](Scenario& next) {
                const std::size_t faults = findErrors(next).size();
                setValue(next, findParameter(next, listKey), names);
                if (findErrors(next).size() > faults) validate(next);
            });
        });
    }

    Document& document_;
    QComboBox* species_;
    QListWidget* list_;
    FormulaEdit* edit_;
    QLabel* note_;
    QAction* apply_;
    QAction* remove_;
    std::map<std::string, QString> unapplied_;  ///< by key
};

}  // namespace

Feature rulesFeature() {
    return {[](const Host& host) {
        host.docks.add({new RulesPanel(host.document),
                        "rules",
                        QObject::tr("Rules"),
                        QObject::tr("Write a species' behavior as formulas"),
                        DockKind::Tool,
                        {Workspace::Build}});
    }};
}

}  // namespace shoal::ui
