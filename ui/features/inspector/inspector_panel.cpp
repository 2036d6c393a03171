#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTreeView>

#include "core/sim/quantities.h"
#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/features/inspector/creature_card.h"
#include "ui/features/inspector/creature_list_model.h"
#include "ui/features/inspector/steering_key.h"
#include "ui/host/feature.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {

/// The selected creature, and a searchable list to pick from.
class InspectorPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(InspectorPanel)

public:
    InspectorPanel(Document& document, QAction* follow);

    void focusSearch();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* buildList();
    /// Offers the quantities that some species has, and returns the one chosen.
    Quantity chosenQuantity();
    void refreshList();
    void showSelection();

    Document& document_;
    CreatureListModel* model_;
    QLineEdit* search_;
    QComboBox* column_;
    QTreeView* list_;
    QLabel* count_;
    std::vector<Quantity> quantities_;
    bool syncing_ = false;
};

InspectorPanel::InspectorPanel(Document& document, QAction* follow)
    : document_(document),
      model_(new CreatureListModel(this)),
      search_(named(new QLineEdit, "creatureSearch", tr("Search creatures"),
                    tr("Type a species, a state or an id, as in: dolphin hunt"))),
      column_(named(new QComboBox, "creatureColumn", tr("Quantity in the list"),
                    tr("The quantity that the list shows"))),
      list_(named(new QTreeView, "creatureList", tr("Creatures"))),
      count_(wrappedLabel({}, "hint")) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 8, 2);
    layout->addWidget(new CreatureCard(document, follow));
    layout->addLayout(buildList(), 1);
    layout->addWidget(new SteeringKey(document));

    connect(&document, &Document::runStarted, this, [this] {
        model_->clear();
        const QSignalBlocker quiet(search_);
        search_->clear();
    });
    connect(&document, &Document::recordsChanged, this, &InspectorPanel::refreshList);
    connect(&document, &Document::selectionChanged, this, [this] {
        showSelection();
        list_->scrollTo(list_->currentIndex());
    });
}

QLayout* InspectorPanel::buildList() {
    search_->setPlaceholderText(tr("Search by species, state or id"));
    search_->setClearButtonEnabled(true);
    list_->setModel(model_);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setAllColumnsShowFocus(true);
    list_->setIconSize({9, 9});
    list_->setStyleSheet("QTreeView::item { padding: 2px; }");
    list_->header()->hide();
    list_->header()->setSectionResizeMode(QHeaderView::Stretch);

    column_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(column_, &QComboBox::activated, this, &InspectorPanel::refreshList);
    connect(search_, &QLineEdit::textChanged, this, &InspectorPanel::refreshList);
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        if (model_->rowCount() == 0) return;
        document_.select(model_->idAt(model_->index(0, 0)));
        list_->setFocus();
    });
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& rows) {
                if (!syncing_ && !rows.isEmpty()) document_.select(model_->idAt(rows.indexes().front()));
            });
    connect(list_, &QTreeView::activated, this, [this](const QModelIndex& index) {
        document_.select(model_->idAt(index));
        document_.setFollowing(true);
    });

    letShrink(*list_, 5);
    auto* layout = new QVBoxLayout;
    auto* top = new QHBoxLayout;
    top->addWidget(search_, 1);
    top->addWidget(column_);
    layout->addLayout(top);
    layout->addWidget(list_, 1);
    layout->addWidget(count_);
    return layout;
}

void InspectorPanel::focusSearch() {
    search_->setFocus(Qt::ShortcutFocusReason);
    search_->selectAll();
}

void InspectorPanel::showEvent(QShowEvent* /*event*/) {
    refreshList();
}

Quantity InspectorPanel::chosenQuantity() {
    std::vector<Quantity> present = quantitiesOf(document_.scenario());
    std::erase_if(present,
                  [](const Quantity& each) { return std::ranges::count(each.ofSpecies, true) == 0; });
    if (present != quantities_) {
        quantities_ = std::move(present);
        const QString chosen = column_->currentText();
        column_->clear();
        for (const Quantity& quantity : quantities_) column_->addItem(toQt(quantity.label));
        column_->setCurrentText(chosen);
    }
    column_->setVisible(!quantities_.empty());
    return quantities_.empty() ? Quantity{} : quantities_.at(column_->currentIndex());
}

void InspectorPanel::refreshList() {
    if (!document_.hasRun() || !list_->isVisible()) return;
    // When the selected row goes, the view moves to its neighbor; the inspector must stay with the dead.
    const QScopedValueRollback guard(syncing_, true);
    list_->setAutoScroll(false);
    model_->update(*document_.snapshot(), search_->text(), chosenQuantity());
    showSelection();
    list_->setAutoScroll(true);

    const auto listed = static_cast<std::size_t>(model_->rowCount());
    const QString matches = countText(model_->matches());
    if (listed < model_->matches()) {
        count_->setText(tr("%1 of %2 listed; search for the rest").arg(countText(listed), matches));
    } else {
        count_->setText(search_->text().isEmpty() ? tr("%1 alive").arg(matches)
                                                  : tr("%1 found").arg(matches));
    }
}

void InspectorPanel::showSelection() {
    const QScopedValueRollback guard(syncing_, true);
    const QModelIndex index = model_->indexOf(document_.selection());
    if (index.isValid()) {
        list_->setCurrentIndex(index);
    } else {
        list_->clearSelection();
    }
}

Feature inspectorFeature() {
    return {[](const Host& host) {
        auto* panel = new InspectorPanel(host.document, host.follow);
        host.docks.add({panel,
                        "inspector",
                        QObject::tr("Inspector"),
                        QObject::tr("Find any animal, and see what steers it"),
                        DockKind::Page,
                        {Workspace::Explore},
                        Qt::Key_1});
        const auto find = [panel, &docks = host.docks] {
            docks.reveal(panel);
            panel->focusSearch();
        };
        host.commands.add(Menu::Edit, {makeCommand(panel, "findCreature", QObject::tr("Find a &Creature"), {},
                                                   find, QKeySequence::Find)});
    }};
}

}  // namespace shoal::ui
