#pragma once

#include <QWidget>

#include "core/sim/quantities.h"

class QAction;
class QComboBox;
class QLabel;
class QLineEdit;
class QTreeView;

namespace shoal::ui {

class CreatureListModel;
class Document;

/// The selected creature, and a searchable list to pick from.
class InspectorPanel : public QWidget {
    Q_OBJECT

public:
    InspectorPanel(Document& document, QAction* follow, QWidget* parent = nullptr);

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

}  // namespace shoal::ui
