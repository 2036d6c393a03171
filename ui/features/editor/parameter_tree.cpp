#include "ui/features/editor/parameter_tree.h"

#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "core/scenario/schema/values.h"
#include "ui/document/text.h"
#include "ui/widgets/messages.h"

namespace shoal::ui {
namespace {

class ParameterDelegate : public QStyledItemDelegate {
public:
    ParameterDelegate(const ParameterModel& model, QObject* parent)
        : QStyledItemDelegate(parent), model_(model) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {QStyledItemDelegate::sizeHint(option, index).width(), option.fontMetrics.height() + 7};
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        const ParameterRow& row = *model_.rowAt(index);
        if (row.parameter->type != ValueType::Choice) {
            QWidget* text = QStyledItemDelegate::createEditor(parent, option, index);
            text->setAccessibleName(row.label);
            return text;
        }
        auto* choices = new QComboBox(parent);
        choices->setAccessibleName(row.label);
        for (const std::string_view choice : row.parameter->choices) choices->addItem(toQt(choice));
        connect(choices, &QComboBox::activated, this, [self = const_cast<ParameterDelegate*>(this), choices] {
            Q_EMIT self->commitData(choices);
            Q_EMIT self->closeEditor(choices);
        });
        return choices;
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override {
        QRect room = option.rect;
        room.setRight(editor->parentWidget()->width() - 1);
        if (option.fontMetrics.horizontalAdvance(index.data().toString()) > room.width()) room.setLeft(0);
        editor->setGeometry(room);
    }

private:
    const ParameterModel& model_;
};

}  // namespace

ParameterTree::ParameterTree(ParameterModel& model, QWidget* parent) : QTreeView(parent), model_(model) {
    setModel(&model);
    setItemDelegate(new ParameterDelegate(model, this));
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setIndentation(14);
    setIconSize({10, 10});
    setEditTriggers(EditKeyPressed | AnyKeyPressed);
    header()->setStretchLastSection(false);
    header()->hide();
    header()->setSectionResizeMode(ParameterModel::Name, QHeaderView::Stretch);
    fitColumns();

    connect(this, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        const bool suggestion = model_.rowAt(index)->kind == ParameterRow::Kind::Suggestion;
        if (suggestion || (index.flags().testFlag(Qt::ItemIsEditable) && !tickSpecies(index))) use(index);
    });
    connect(this, &QTreeView::expanded, this, [this](const QModelIndex& index) {
        if (!searching_) open_.insert(model_.rowAt(index)->id);
    });
    connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& index) {
        if (!searching_) open_.remove(model_.rowAt(index)->id);
    });
}

void ParameterTree::fitColumns() {
    header()->resizeSection(ParameterModel::Setting, fontMetrics().horizontalAdvance("[0000, 0000, 0000]"));
    header()->resizeSection(ParameterModel::Unit, fontMetrics().horizontalAdvance("kg/m000"));
}

void ParameterTree::showRows(std::vector<ParameterRow> rows, bool searching) {
    const QString current = currentRow() != nullptr ? currentRow()->id : QString();
    const int scrolled = verticalScrollBar()->value();
    const QPersistentModelIndex survivor = model_.index(0, 0);
    model_.setRows(std::move(rows));
    if (std::exchange(searching_, searching) == searching && survivor.isValid()) return;

    for (const ParameterRow& row : model_.rows()) {
        if (row.kind == ParameterRow::Kind::Value) continue;
        const QModelIndex index = model_.indexOf(row.id);
        setFirstColumnSpanned(index.row(), index.parent(), true);
        setExpanded(index, searching || open_.contains(row.id));
    }
    setCurrentIndex(model_.indexOf(current));
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void ParameterTree::use(const QModelIndex& index) {
    const ParameterRow& row = *model_.rowAt(index);
    if (row.kind == ParameterRow::Kind::Suggestion) {
        model_.set(row.key, row.value);
    } else if (index.flags().testFlag(Qt::ItemIsEditable)) {
        edit(index);
    } else if (index.flags().testFlag(Qt::ItemIsUserCheckable)) {
        model_.set(row.key, row.value == "true" ? "false" : "true");
    } else {
        setExpanded(index, !isExpanded(index));
    }
}

bool ParameterTree::tickSpecies(const QModelIndex& index) {
    const ParameterRow& row = *model_.rowAt(index);
    if (row.parameter->type != ValueType::NameList ||
        !(row.key.ends_with(".prey") || row.key.ends_with(".from")))
        return false;
    const auto listed = std::get<Names>(parseValue(*row.parameter, row.value.toStdString()));
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Species& species : model_.scenario().species) {
        Names toggled = listed;
        const bool ticked = std::erase(toggled, species.name) > 0;
        if (!ticked) toggled.push_back(species.name);
        QAction* action =
            menu->addAction(plainMenuText(toQt(species.name)), this,
                            [this, key = row.key, toggled] { model_.set(key, toQt(formatValue(toggled))); });
        action->setCheckable(true);
        action->setChecked(ticked);
    }
    menu->popup(viewport()->mapToGlobal(visualRect(index).bottomLeft()));
    return true;
}

bool ParameterTree::event(QEvent* event) {
    if (event->type() == QEvent::FontChange) fitColumns();
    if (event->type() == QEvent::ShortcutOverride && currentRow() != nullptr &&
        currentRow()->parameter != nullptr) {
        // On a value, "[" and "." start typing it; on a box, Space ticks it.
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool plain =
            !key->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
        const bool typed = plain && !key->text().isEmpty() && key->text().front().isPrint();
        if (typed && (key->key() == Qt::Key_Space) == (currentRow()->parameter->type == ValueType::Flag)) {
            event->accept();
            return true;
        }
    }
    return QTreeView::event(event);
}

void ParameterTree::keyPressEvent(QKeyEvent* event) {
    if (const ParameterRow* row = currentRow(); row != nullptr && state() != EditingState) {
        // Keys act on the row's value, wherever in the row the cursor is.
        const bool value = row->kind == ParameterRow::Kind::Value;
        setCurrentIndex(
            currentIndex().siblingAtColumn(value ? ParameterModel::Setting : ParameterModel::Name));
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            use(currentIndex());
            return;
        }
    }
    QTreeView::keyPressEvent(event);
}

}  // namespace shoal::ui
