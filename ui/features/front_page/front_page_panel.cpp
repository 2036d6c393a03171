#include "ui/features/front_page/front_page_panel.h"

#include <QAbstractTextDocumentLayout>
#include <QAction>
#include <QBoxLayout>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QList>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTableWidget>
#include <QTextBrowser>
#include <QToolButton>

#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/front_page_rules.h"
#include "ui/document/document.h"
#include "ui/document/page_edits.h"
#include "ui/document/parameter_picker.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/document/wording.h"
#include "ui/features/front_page/page_controls.h"
#include "ui/host/feature.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/markdown.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

/// The controls, a row each, with the label and the ends of a slider to type over.
class ControlTable : public QTableWidget {
    Q_DECLARE_TR_FUNCTIONS(FrontPageDialog)
    enum Column { Label, From, To, Subject, ColumnCount };

public:
    explicit ControlTable(const Scenario& scenario) : QTableWidget(0, ColumnCount), scenario_(scenario) {
        setHorizontalHeaderLabels({tr("Label"), tr("From"), tr("To"), tr("Parameter or command")});
        horizontalHeader()->setStretchLastSection(true);
        verticalHeader()->hide();
        setTabKeyNavigation(false);
        setWordWrap(false);
        setSelectionMode(SingleSelection);
        const int em = fontMetrics().height();
        for (const Column column : {Label, From, To}) setColumnWidth(column, (column == Label ? 12 : 4) * em);
        for (const PageControl& control : scenario.front.controls) addRow(control);
    }

    void moveCurrent(int by) {
        const int from = currentRow();
        if (from < 0 || from + by < 0 || from + by >= rowCount()) return;
        for (int column = 0; column < ColumnCount; ++column) {
            QTableWidgetItem* moved = takeItem(from, column);
            setItem(from, column, takeItem(from + by, column));
            setItem(from + by, column, moved);
        }
        setCurrentCell(from + by, Label);
    }

    /// Throws InputError for an end that is no number.
    std::vector<PageControl> controls() const {
        std::vector<PageControl> all;
        for (int row = 0; row < rowCount(); ++row) {
            const auto text = [&](Column column) {
                return item(row, column)->text().trimmed().toStdString();
            };
            PageControl control = listed_.at(item(row, Subject)->data(Qt::UserRole).toInt());
            if (item(row, Label)->text() != Wording(scenario_).control(control)) control.label = text(Label);
            control.range.reset();
            if (!text(From).empty() || !text(To).empty())
                control.range = {parseReal(text(From)), parseReal(text(To))};
            all.push_back(std::move(control));
        }
        return all;
    }

    void addRow(const PageControl& control) {
        const int row = rowCount();
        insertRow(row);
        listed_.push_back(control);
        const ValueType type = control.isButton()
                                   ? ValueType::Text
                                   : describedBy(findParameter(scenario_, control.command.key)).type;
        const auto add = [&](Column column, const QString& text, bool editable) {
            auto* cell = new QTableWidgetItem(text);
            cell->setFlags(cell->flags().setFlag(Qt::ItemIsEditable, editable));
            cell->setData(Qt::UserRole, static_cast<int>(listed_.size()) - 1);
            setItem(row, column, cell);
        };
        add(Label, Wording(scenario_).control(control), true);
        for (const Column end : {From, To}) {
            add(end, control.range ? toQt(formatValue(control.range->at(end - From))) : QString(),
                type == ValueType::Real || type == ValueType::Integer);
        }
        add(Subject, Wording(scenario_, {}).control({.command = control.command}), false);
        scrollToBottom();
    }

private:
    const Scenario& scenario_;
    std::vector<PageControl> listed_;  ///< every one that has had a row
};

QLayout* controlTools(ControlTable* table, const Scenario& scenario) {
    auto* picker = named(new ParameterPicker, "newControl", ControlTable::tr("Add a control"));
    std::vector<ParameterRef> offered = allParameters(scenario);
    std::erase_if(offered, [&](const ParameterRef& ref) {
        return !canBeControlled(*ref.parameter) || !isPresent(scenario, ref) || !isRelevant(scenario, ref);
    });
    picker->offer(scenario, offered);
    QObject::connect(picker, &ParameterPicker::picked, table, [=, &scenario] {
        const std::string key = picker->key();
        if (std::ranges::none_of(offered,
                                 [&](const ParameterRef& ref) { return keyOf(scenario, ref) == key; }))
            return;
        table->addRow(controlFor(scenario, key));
        picker->clear();
    });
    QBoxLayout* tools = inRow({{picker, 1}});
    const auto add = [&](const char* name, const QString& text, const char* iconName,
                         const std::function<void()>& work) {
        tools->addWidget(actionButton(makeCommand(table, name, text, iconName, work)));
    };
    add("raiseControl", ControlTable::tr("Move Control Up"), "up", [table] { table->moveCurrent(-1); });
    add("lowerControl", ControlTable::tr("Move Control Down"), "down", [table] { table->moveCurrent(1); });
    add("removeControl", ControlTable::tr("Remove Control"), "trash",
        [table] { table->removeRow(table->currentRow()); });
    return tools;
}

/// The page's own charts come first, in its order.
QListWidget* chartTicks(const Names& chosen, QList<QAction*> charts) {
    auto* list = named(new QListWidget, "pageCharts", ControlTable::tr("Charts"));
    list->setFlow(QListView::LeftToRight);
    list->setWrapping(true);
    list->setResizeMode(QListView::Adjust);
    list->setSpacing(2);
    list->setDragDropMode(QListView::InternalMove);
    list->setFixedHeight(5 * list->fontMetrics().height());
    list->setToolTip(ControlTable::tr("The window opens on the first that is ticked. Drag to reorder."));
    for (const std::string& name : chosen) {
        const auto chart = std::ranges::find_if(charts, [&](const QAction* each) {
            return sameWord(each->data().toString().toStdString(), name);
        });
        addTickRow(*list, chart == charts.end() ? toQt(name) : (*chart)->iconText(), name, true);
        if (chart != charts.end()) charts.erase(chart);
    }
    for (const QAction* chart : charts)
        addTickRow(*list, chart->iconText(), chart->data().toString().toStdString(), false);
    return list;
}

/// Lets the user write the page's title and text, tick its charts, and add, label, order and remove its
/// controls. Each of `charts` has a chart's title as its text, and its name as its data.
void editFrontPage(QWidget* parent, ScenarioDraft& draft, const QList<QAction*>& charts) {
    const Scenario scenario = draft.scenario();
    FormDialog dialog(ControlTable::tr("Edit Front Page"), parent);
    auto* title = named(new QLineEdit(toQt(scenario.name)), "pageTitle", ControlTable::tr("Title"));
    title->selectAll();
    auto* about =
        named(new QPlainTextEdit(toQt(scenario.front.about)), "pageAbout", ControlTable::tr("Text"));
    about->setPlaceholderText(
        ControlTable::tr("The question and what to try, in Markdown: **bold**, and - for a list. The words "
                         "“run to 20:00” make a button."));
    about->setTabChangesFocus(true);
    QListWidget* ticks = chartTicks(scenario.front.charts, charts);
    auto* table = named(new ControlTable(scenario), "pageControlTable", ControlTable::tr("Controls"));
    for (QWidget* field : std::initializer_list<QWidget*>{title, about, ticks, table}) dialog.addField(field);
    dialog.form().addRow(ControlTable::tr("Add a control"), controlTools(table, scenario));
    dialog.form().addRow(QString(),
                         wrappedLabel(ControlTable::tr("For a button, press Pin in Intervene."), "hint"));
    dialog.resize((QSize(48, 36) * dialog.fontMetrics().height()).boundedTo(parent->window()->size()));
    dialog.ask([&] {
        setFrontPage(draft, {about->toPlainText().toStdString(), tickedNames(*ticks), table->controls()},
                     title->text().trimmed().toStdString());
    });
}

}  // namespace

FrontPagePanel::FrontPagePanel(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      edit_(explained(makeAction(this, "editFrontPage", tr("Edit &Front Page…"), "edit"),
                      tr("Write the title and the question, and choose the charts and sliders"))),
      about_(named(new QTextBrowser, "about", tr("About this scenario"))) {
    about_->setFrameShape(QFrame::NoFrame);
    about_->setStyleSheet("QTextBrowser { background: transparent; }");
    about_->setOpenLinks(false);
    letShrink(*about_, 5);
    edit_->setIconText(tr("Edit"));
    QBoxLayout* column = inColumn({{about_, 1}, new PageControls(document)}, 4);
    column->addStretch();
    layOut(this, {7, 4, 8, 0}, column);

    connect(about_, &QTextBrowser::anchorClicked, &openWebLink);
    connect(edit_, &QAction::triggered, this, [this] {
        if (document_.hasRun()) editFrontPage(this, document_.draft(), charts_);
    });
    connect(&document.draft(), &ScenarioDraft::replaced, this, &FrontPagePanel::showPage);
    connect(&document.draft(), &ScenarioDraft::edited, this, [this](const Scenario& before) {
        const Scenario& now = document_.draft().scenario();
        if (before.front != now.front || before.name != now.name || before.description != now.description)
            showPage();
    });
}

QAction* FrontPagePanel::chartNamed(const std::string& name) const {
    const auto found = std::ranges::find_if(charts_, [&](const QAction* chart) {
        return sameWord(chart->data().toString().toStdString(), name);
    });
    return found == charts_.end() ? nullptr : *found;
}

QList<QAction*> FrontPagePanel::chosenCharts() const {
    QList<QAction*> chosen;
    for (const std::string& name : document_.draft().scenario().front.charts) {
        for (QAction* chart : charts_) {
            const bool replaces =
                !name.empty() && sameWord(chart->property("formerName").toString().toStdString(), name);
            if ((replaces || chart == chartNamed(name)) && !chosen.contains(chart)) chosen.append(chart);
        }
    }
    return chosen;
}

QStringList FrontPagePanel::chartWarnings() const {
    Names known;
    for (const QAction* chart : charts_) known.push_back(chart->data().toString().toStdString());
    QStringList warnings;
    for (const std::string& name : document_.draft().scenario().front.charts) {
        if (chartNamed(name) != nullptr) continue;
        warnings << tr("charts: there is no chart %1; %2")
                        .arg(toQt(cited(name)), toQt(suggestion(name, std::vector<std::string_view>(
                                                                          known.begin(), known.end()))));
    }
    return warnings;
}

void FrontPagePanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange || event->type() == QEvent::PaletteChange)
        QMetaObject::invokeMethod(this, &FrontPagePanel::showPage, Qt::QueuedConnection);
}

void FrontPagePanel::showPage() {
    const Scenario& scenario = document_.draft().scenario();
    setWindowTitle(scenario.name.empty() ? tr("Untitled") : toQt(scenario.name).simplified());
    showInertMarkdown(*about_, toQt(scenario.front.about));
    if (scenario.front.about.empty()) {
        QString words = toQt(scenario.description);
        if (scenario.front.controls.empty()) {
            words += tr(
                "\n\nThis scenario has no front page yet. Press Edit to write its question and add sliders.");
        }
        about_->setPlainText(words.trimmed());
    }
    // The controls stand right under the text, however tall the dock is.
    QAbstractTextDocumentLayout* text = about_->document()->documentLayout();
    const auto fitText = [this](const QSizeF& size) {
        about_->setMaximumHeight(
            std::max(about_->minimumHeight(), qRound(size.height()) + fontMetrics().height()));
    };
    connect(text, &QAbstractTextDocumentLayout::documentSizeChanged, this, fitText, Qt::QueuedConnection);
    fitText(text->documentSize());
}

Feature frontPageFeature() {
    return {[](const Host& host) {
        auto* panel = new FrontPagePanel(host.document);
        host.docks.add({panel,
                        "frontPage",
                        QObject::tr("Front Page"),
                        QObject::tr("The scenario's question and its controls"),
                        DockKind::Page,
                        {Workspace::Explore, Workspace::Build},
                        Qt::Key_Home,
                        panel->editAction()});
        host.commands.add(Menu::Edit, {panel->editAction()});
    }};
}

}  // namespace shoal::ui
