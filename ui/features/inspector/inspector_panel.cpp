#include <QApplication>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QScopedValueRollback>
#include <QTimer>
#include <QTreeView>
#include <QWidget>

#include "core/sim/quantities.h"
#include "core/sim/snapshot.h"
#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/features/inspector/creature_card.h"
#include "ui/features/inspector/creature_list_model.h"
#include "ui/host/feature.h"
#include "ui/scene/overlays/steering_arrows.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

constexpr int kKeyColumns = 3;

/// In columns and rows. A written term's text needs a whole row.
std::vector<QRect> cellsOfKey(const std::vector<SteeringTerm>& terms) {
    std::vector<QRect> cells;
    QPoint next;
    for (const SteeringTerm& term : terms) {
        const int width = term.written ? kKeyColumns : 1;
        if (next.x() + width > kKeyColumns) next = {0, next.y() + 1};
        cells.emplace_back(next, QSize(width, 1));
        next.rx() += width;
    }
    return cells;
}

int rowsOfKey(const std::vector<SteeringTerm>& terms) {
    return terms.empty() ? 0 : cellsOfKey(terms).back().y() + 1;
}

/// The name, color and strength of each arrow that the view draws on the selected creature.
class SteeringKey : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SteeringKey)

public:
    explicit SteeringKey(Document& document, QWidget* parent = nullptr)
        : QWidget(parent), document_(document) {
        named(this, "steeringKey", tr("Steering"));
        setToolTip(tr(
            "What steers the selected animal, as weight times direction. The view draws each as an arrow.\n"
            "The terms of a written rule are a part of the urge."));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        // The list above gives way to the key, and must hold still between the two clicks of a double click.
        resize_.setSingleShot(true);
        resize_.setInterval(QApplication::doubleClickInterval());
        connect(&resize_, &QTimer::timeout, this, [this] {
            rows_ = rowsOfKey(terms_);
            updateGeometry();
        });
        connect(&document, &Document::snapshotChanged, this, &SteeringKey::refresh);
        connect(&document, &Document::selectionChanged, this, &SteeringKey::refresh);
    }

    QSize sizeHint() const override { return {1, rows_ * fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const int line = fontMetrics().height();
        const int column = width() / kKeyColumns;
        const int number = fontMetrics().horizontalAdvance(" 00.0");
        const std::vector<QRect> cells = cellsOfKey(terms_);
        for (std::size_t index = 0; index < terms_.size(); ++index) {
            const QRect cell(cells[index].x() * column + line / 2, cells[index].y() * line,
                             cells[index].width() * column - line / 2, line);
            const QPolygonF arrow(QList<QPointF>{
                {0, 0.38}, {0.45, 0.38}, {0.45, 0.18}, {0.95, 0.5}, {0.45, 0.82}, {0.45, 0.62}, {0, 0.62}});
            painter.setPen(QPen(steeringColor(terms_[index].name).darker(170), 0.8));
            painter.setBrush(steeringColor(terms_[index].name));
            painter.drawPolygon(QTransform::fromScale(line, line).map(arrow).translated(cell.topLeft()));

            const float strength = std::min(glm::length(terms_[index].pull), 999.0F);
            const QRect text = cell.adjusted(line * 5 / 4, 0, -number, 0);
            painter.setPen(
                palette().color(strength < kFaintestSteering ? QPalette::PlaceholderText : QPalette::Text));
            painter.drawText(text, Qt::AlignVCenter,
                             fontMetrics().elidedText(toQt(terms_[index].name).simplified(), Qt::ElideRight,
                                                      text.width()));
            painter.drawText(cell, Qt::AlignVCenter | Qt::AlignRight,
                             QString::number(strength, 'f', strength < 99 ? 1 : 0));
        }
    }

private:
    void refresh() {
        if (!document_.hasRun()) return;
        const std::optional<FocusSnapshot>& focus = document_.snapshot()->focus;
        terms_ =
            focus && document_.selection() != kNoCreature ? focus->steering : std::vector<SteeringTerm>();
        if (rowsOfKey(terms_) != rows_ && !resize_.isActive()) resize_.start();
        QStringList spoken;
        for (const SteeringTerm& term : terms_) spoken << toQt(term.name);
        if (spoken.join(", ") != accessibleDescription()) setAccessibleDescription(spoken.join(", "));
        update();
    }

    Document& document_;
    std::vector<SteeringTerm> terms_;
    int rows_ = 0;
    QTimer resize_;
};

/// The selected creature, and a searchable list to pick from.
class InspectorPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(InspectorPanel)

public:
    InspectorPanel(Document& document, QAction* follow)
        : document_(document),
          model_(new CreatureListModel(this)),
          search_(named(new QLineEdit, "creatureSearch", tr("Search creatures"),
                        tr("Type a species, a state or an id, as in: dolphin hunt"))),
          column_(named(new QComboBox, "creatureColumn", tr("Quantity in the list"),
                        tr("The quantity that the list shows"))),
          list_(named(new QTreeView, "creatureList", tr("Creatures"))),
          count_(wrappedLabel({}, "hint")) {
        layOut(this, {4, 2, 8, 2},
               inColumn({new CreatureCard(document, follow), {buildList(), 1}, new SteeringKey(document)}));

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

    void focusSearch() {
        search_->setFocus(Qt::ShortcutFocusReason);
        search_->selectAll();
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refreshList(); }

private:
    QLayout* buildList() {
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
        return inColumn({inRow({{search_, 1}, column_}), {list_, 1}, count_});
    }

    /// Offers the quantities that some species has, and returns the one chosen.
    Quantity chosenQuantity() {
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

    void refreshList() {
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

    void showSelection() {
        const QScopedValueRollback guard(syncing_, true);
        const QModelIndex index = model_->indexOf(document_.selection());
        if (index.isValid()) {
            list_->setCurrentIndex(index);
        } else {
            list_->clearSelection();
        }
    }

    Document& document_;
    CreatureListModel* model_;
    QLineEdit* search_;
    QComboBox* column_;
    QTreeView* list_;
    QLabel* count_;
    std::vector<Quantity> quantities_;
    bool syncing_ = false;
};

}  // namespace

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
