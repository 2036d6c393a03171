#pragma once

#include <QSet>
#include <QTreeView>

#include "ui/features/editor/parameter_model.h"

namespace shoal::ui {

/// The editor's tree. A click, Enter or typing changes a value, and it keeps its place when rows come and go.
class ParameterTree : public QTreeView {
    Q_OBJECT

public:
    explicit ParameterTree(ParameterModel& model, QWidget* parent = nullptr);

    /// A search's results are shown with every group open.
    void showRows(std::vector<ParameterRow> rows, bool searching);
    const ParameterRow* currentRow() const { return model_.rowAt(currentIndex()); }

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fitColumns();
    void use(const QModelIndex& index);
    /// Offers a list of species to tick. False for a value that is no such list.
    bool tickSpecies(const QModelIndex& index);

    ParameterModel& model_;
    QSet<QString> open_{"[world]"};
    bool searching_ = false;
};

}  // namespace shoal::ui
