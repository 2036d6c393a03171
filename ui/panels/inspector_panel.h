#pragma once

#include <QWidget>

class QAction;
class QLabel;
class QLineEdit;
class QTabWidget;
class QTreeView;

namespace shoal::ui {

class CreatureListModel;
class Document;

/// The selected creature, its dives, and a searchable list to pick from.
class InspectorPanel : public QWidget {
    Q_OBJECT

public:
    InspectorPanel(Document& document, QAction* follow, QWidget* parent = nullptr);

    void focusSearch();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* buildList();
    void refreshList();
    void showSelection();

    Document& document_;
    CreatureListModel* model_;
    QTabWidget* tabs_;
    QLineEdit* search_;
    QTreeView* list_;
    QLabel* count_;
    bool syncing_ = false;
};

}  // namespace shoal::ui
