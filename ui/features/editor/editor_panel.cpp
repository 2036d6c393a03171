#include <QAction>
#include <QGridLayout>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QTimer>
#include <QToolButton>
#include <functional>

#include "core/scenario/scenario.h"
#include "core/scenario/species_edit.h"
#include "core/scenario/validation/front_page_rules.h"
#include "core/scenario/validation/validation.h"
#include "ui/document/document.h"
#include "ui/document/page_edits.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/document/wording.h"
#include "ui/features/editor/parameter_tree.h"
#include "ui/features/editor/species_dialog.h"
#include "ui/host/feature.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

/// The scenario editor. Its actions() belong in the Edit menu.
class EditorPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(EditorPanel)

public:
    explicit EditorPanel(const Host& host)
        : document_(host.document),
          showPanel_(host.showPanel),
          model_(new ParameterModel(document_.draft(), this)),
          tree_(named(new ParameterTree(*model_), "parameterTree", tr("Parameters"))),
          search_(named(new QLineEdit, "parameterSearch", tr("Search parameters"),
                        tr("Type a few words, as in: fish speed. Enter goes to the best match"))),
          key_(wrappedLabel({}, "heading")),
          help_(wrappedLabel()),
          effect_(wrappedLabel({}, "hint")),
          problems_(named(new QListWidget, "scenarioProblems", tr("Errors and warnings"))),
          resetValue_(makeAction(this, "resetValue", tr("Reset to Default"), "reset")),
          applyValue_(makeAction(this, "applyValue", tr("Apply to This World"), "play")),
          pin_(makeAction(this, "pinValue", tr("&Pin to Front Page"), "pin")) {
        QAction* restart = explained(makeAction(this, "restartForEdits", tr("Restart"), "restart"),
                                     tr("Start afresh, with the changes"));
        connect(restart, &QAction::triggered, &document_, &Document::restartRequested);
        restartBanner_ = new Banner(restart, Qt::ToolButtonTextBesideIcon);
        restartBanner_->setObjectName("restartBanner");
        search_->setPlaceholderText(tr("Search parameters"));
        search_->setClearButtonEnabled(true);
        problems_->setWordWrap(true);
        problems_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        problems_->setMaximumHeight(4 * fontMetrics().lineSpacing());
        letShrink(*tree_, 6);

        layOut(this, {4, 2, 8, 2},
               inColumn({buildTools(), {tree_, 1}, problems_, restartBanner_, buildDetails()}));

        // Rows must not be replaced while the tree is still handing over an edit.
        refreshSoon_.setSingleShot(true);
        connect(&refreshSoon_, &QTimer::timeout, this, &EditorPanel::refresh);
        connect(&document_.draft(), &ScenarioDraft::changed, this, [this] {
            refusal_.clear();
            refreshSoon_.start();
        });
        connect(&document_.draft(), &ScenarioDraft::replaced, search_, &QLineEdit::clear);
        connect(&document_, &Document::recordsChanged, this, [this] {
            const bool countsMatter =
                std::ranges::count(model_->rows(), ParameterRow::Kind::Note, &ParameterRow::kind) > 0;
            if (countsMatter || !restartBanner_->isHidden() || shownWorld_ != document_.snapshot()->scenario)
                refreshSoon_.start();
        });
        connect(search_, &QLineEdit::textChanged, this, &EditorPanel::refresh);
        connect(search_, &QLineEdit::returnPressed, this, [this] {
            const Scenario& draft = document_.draft().scenario();
            std::vector<ParameterRef> shown;
            for (const ParameterRow& row : model_->rows()) {
                if (row.kind == ParameterRow::Kind::Value) shown.push_back(findParameter(draft, row.key));
            }
            const std::vector<ParameterRef> best = Wording(draft).search(shown, search_->text());
            if (!best.empty()) goTo(toQt(keyOf(draft, best.front())));
        });
        connect(tree_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
            refusal_.clear();
            showDetails();
        });
        connect(model_, &ParameterModel::refused, this, [this](const QString& cause) {
            refusal_ = cause;
            showProblems();
        });
        for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
            connect(problems_, chosen, this,
                    [this](QListWidgetItem* item) { goTo(item->data(Qt::UserRole).toString()); });
        }
        showDetails();
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    using SpeciesEdit = std::function<void(Scenario&, SpeciesIndex, const std::string& name)>;

    QLayout* buildTools() {
        QAction* undo = document_.draft().undoStack().createUndoAction(this, tr("&Undo"));
        undo->setIcon(icon("undo"));
        undo->setShortcuts(QKeySequence::Undo);
        QAction* redo = document_.draft().undoStack().createRedoAction(this, tr("&Redo"));
        redo->setIcon(icon("redo"));
        redo->setShortcuts(QKeySequence::Redo);
        auto* separator = new QAction(this);
        separator->setSeparator(true);

        QAction* add = explained(makeAction(this, "addSpecies", tr("&Add Species…"), "plus"),
                                 tr("Add a species from a template"));
        connect(add, &QAction::triggered, this, [this] {
            if (!document_.hasRun()) return;
            if (const auto name = askAndAddSpecies(this, document_.draft())) showSpecies(*name);
        });
        speciesActions_ = {
            addSpeciesAction(
                "duplicateSpecies", tr("&Duplicate Species…"), "copy",
                [](const Scenario& scenario, SpeciesIndex at) {
                    return unusedSpeciesName(scenario, scenario.species[at].name);
                },
                duplicateSpecies),
            addSpeciesAction(
                "renameSpecies", tr("Re&name Species…"), "edit",
                [](const Scenario& scenario, SpeciesIndex at) { return scenario.species[at].name; },
                renameSpecies),
            addSpeciesAction("removeSpecies", tr("Re&move Species"), "trash", {},
                             [](Scenario& scenario, SpeciesIndex at, const std::string&) {
                                 removeSpecies(scenario, at);
                             })};
        addActions(QList{undo, redo, separator, add} + speciesActions_ + QList{pin_});

        QBoxLayout* tools = inRow({{search_, 1}, actionButton(undo), actionButton(redo)}, 1);
        tools->addSpacing(8);
        add->setIconText(tr("Species"));
        tools->addWidget(actionButton(add, Qt::ToolButtonTextBesideIcon));
        for (QAction* action : speciesActions_) tools->addWidget(actionButton(action));
        return tools;
    }

    QWidget* buildDetails() {
        connect(resetValue_, &QAction::triggered, this, [this] {
            if (const ParameterRow* row = tree_->currentRow()) model_->set(row->key, row->initial);
        });
        connect(applyValue_, &QAction::triggered, this, [this] {
            const ParameterRow* row = tree_->currentRow();
            if (row == nullptr) return;
            attempt(this, tr("The value was not applied."),
                    [&] { document_.intervene({.key = row->key, .value = row->value.toStdString()}); });
        });
        pin_->setCheckable(true);
        pin_->setIconText(tr("Pin"));
        pin_->setToolTip(tr("Give this parameter a slider or switch on the front page"));
        connect(pin_, &QAction::triggered, this, [this](bool pinned) {
            const ParameterRow* row = tree_->currentRow();
            if (row == nullptr) return;
            attempt(this, tr("The front page was not changed."),
                    [&] { setPinned(document_.draft(), row->key, pinned); });
        });
        help_->setObjectName("parameterHelp");
        effect_->setObjectName("parameterEffect");
        auto* card = new QFrame;
        card->setProperty("role", "card");
        card->setMinimumHeight(6 * fontMetrics().lineSpacing());
        auto* layout = new QGridLayout(card);
        layout->setContentsMargins(9, 2, 4, 4);
        layout->setSpacing(1);
        layout->addWidget(key_, 0, 0);
        layout->addWidget(actionButton(applyValue_), 0, 1);
        layout->addWidget(actionButton(resetValue_), 0, 2);
        layout->addWidget(actionButton(pin_, Qt::ToolButtonTextBesideIcon), 0, 3);
        layout->setColumnStretch(0, 1);
        layout->addWidget(help_, 1, 0, 1, 4);
        layout->addWidget(effect_, 2, 0, 1, 4);
        layout->setRowStretch(3, 1);
        return card;
    }

    QAction* addSpeciesAction(const char* name, const QString& text, const QString& iconName,
                              const std::function<std::string(const Scenario&, SpeciesIndex)>& suggestName,
                              const SpeciesEdit& change) {
        QAction* action = makeAction(this, name, text, iconName);
        connect(action, &QAction::triggered, this, [this, action, suggestName, change] {
            ScenarioDraft& draft = document_.draft();
            const SpeciesIndex species =
                tree_->currentRow() != nullptr ? tree_->currentRow()->species.value_or(0) : 0;
            if (species >= draft.scenario().species.size()) return;
            const QString label = action->iconText().remove(u'…');
            std::string chosen;
            if (suggestName) {
                bool accepted = false;
                chosen = QInputDialog::getText(this, label, tr("Name"), QLineEdit::Normal,
                                               toQt(suggestName(draft.scenario(), species)), &accepted)
                             .trimmed()
                             .toStdString();
                if (!accepted) return;
            }
            const auto edit = [&] {
                draft.edit(label, [&](Scenario& scenario) { change(scenario, species, chosen); });
            };
            if (!attempt(this, tr("The species were not changed."), edit)) return;
            showSpecies(chosen);
        });
        return action;
    }

    void refresh() {
        if (!isVisible()) {
            // Their rows may be of another scenario by now.
            for (QAction* action : speciesActions_ + QList{pin_}) action->setEnabled(false);
        }
        if (!document_.hasRun() || !isVisible()) return;
        const Scenario& draft = document_.draft().scenario();
        shownWorld_ = document_.snapshot()->scenario;
        tree_->showRows(parameterRows(draft, *document_.snapshot(), search_->text()),
                        !search_->text().isEmpty());
        const Scenario& start = *document_.state()->scenario;  // a snapshot's has neither list
        const bool waits = needsRestart(draft, *shownWorld_) || draft.place != start.place ||
                           draft.schedule != start.schedule;
        restartBanner_->setText(waits ? tr("Some changes need a restart.") : QString());
        showProblems();
        showDetails();
    }

    void showProblems() {
        const Scenario& draft = document_.draft().scenario();
        std::vector<std::pair<QString, QString>> lines;
        if (!refusal_.isEmpty()) lines.emplace_back(tr("Not changed: %1").arg(refusal_), QString());
        const std::vector<Diagnostic> errors = findObstacles(draft);
        for (const Diagnostic& problem : errors.empty() ? findWarnings(draft) : errors) {
            const QString text = toQt(problem.text());
            lines.emplace_back(errors.empty() ? text : tr("Cannot run: %1").arg(text), toQt(problem.key));
        }
        while (problems_->count() > std::ssize(lines)) delete problems_->takeItem(problems_->count() - 1);
        while (problems_->count() < std::ssize(lines))
            problems_->addItem(new QListWidgetItem(icon("warning"), {}));
        for (int line = 0; line < problems_->count(); ++line) {
            problems_->item(line)->setText(lines[line].first);
            problems_->item(line)->setData(Qt::UserRole, lines[line].second);
        }
        problems_->setVisible(!lines.empty());
    }

    void showDetails() {
        const ParameterRow* row = tree_->currentRow();
        const Parameter* parameter = row != nullptr ? row->parameter : nullptr;
        for (QAction* action : speciesActions_) action->setEnabled(row != nullptr && row->species);
        resetValue_->setEnabled(parameter != nullptr && row->kind == ParameterRow::Kind::Value &&
                                row->value != row->initial);
        applyValue_->setEnabled(parameter != nullptr && row->running && row->live);
        pin_->setEnabled(parameter != nullptr && canBeControlled(*parameter));
        pin_->setChecked(pin_->isEnabled() && isPinned(document_.draft().scenario(), row->key));
        if (parameter == nullptr) {
            const bool noneFound = model_->rows().empty() && !search_->text().isEmpty();
            key_->setText(row != nullptr ? row->label
                          : noneFound    ? tr("No parameter matches the search")
                                         : tr("Change one thing"));
            help_->setText(
                tr("Click a value to change it, or a box to switch a component on or off. "
                   "A change made in the past starts a branch."));
            effect_->clear();
            return;
        }
        key_->setText(Wording(document_.draft().scenario()).parameter(row->key));
        help_->setText(toQt(parameter->help));
        QStringList facts{tr("Key: %1.").arg(toQt(row->key))};
        if (const std::string range = describeRange(*parameter);
            !range.empty() && parameter->type != ValueType::Flag) {
            facts << tr("Range: %1.").arg((toQt(range) + ' ' + toQt(parameter->unit)).trimmed());
        }
        if (row->kind == ParameterRow::Kind::Value && !row->initial.isEmpty())
            facts << tr("Default: %1.").arg(row->initial);
        if (row->running) facts << tr("The world on show has %1.").arg(row->running->left(40));
        facts << (row->live ? tr("A change applies at once.") : tr("A change needs a restart."));
        effect_->setText(facts.join(' '));
    }

    void showSpecies(const std::string& name) {
        showPanel_("scenario");
        search_->clear();
        refresh();
        const auto group = std::ranges::find_if(model_->rows(), [&](const ParameterRow& row) {
            return row.parent < 0 && row.species && row.label == toQt(name);
        });
        if (group == model_->rows().end()) return;
        goTo(group->id);
        tree_->scrollTo(tree_->currentIndex(), QAbstractItemView::PositionAtTop);
    }

    void goTo(const QString& id) {
        if (id.isEmpty()) return;
        if (!model_->indexOf(id).isValid()) search_->clear();
        QModelIndex index = model_->indexOf(id);
        if (!index.isValid()) index = model_->indexOf('[' + id + ']');
        tree_->setCurrentIndex(index);
        tree_->expand(index);
        tree_->scrollTo(index);
        tree_->setFocus();
    }

    Document& document_;
    std::function<void(const QString&)> showPanel_;
    ParameterModel* model_;
    ParameterTree* tree_;
    QLineEdit* search_;
    QLabel* key_;
    QLabel* help_;
    QLabel* effect_;
    QListWidget* problems_;
    Banner* restartBanner_;
    QAction* resetValue_;
    QAction* applyValue_;
    QAction* pin_;
    QList<QAction*> speciesActions_;
    QString refusal_;
    QTimer refreshSoon_;
    std::shared_ptr<const Scenario> shownWorld_;
};

}  // namespace

Feature editorFeature() {
    return {[](const Host& host) {
        auto* panel = new EditorPanel(host);
        host.docks.add({panel,
                        "scenario",
                        QObject::tr("Scenario"),
                        QObject::tr("Every parameter and species"),
                        DockKind::Editor,
                        {Workspace::Build},
                        Qt::Key_2});
        host.commands.add(Menu::Edit, panel->actions(), true);
    }};
}

}  // namespace shoal::ui
