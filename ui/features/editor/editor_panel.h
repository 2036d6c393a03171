#pragma once

#include <QTimer>
#include <QWidget>
#include <functional>

#include "core/scenario/scenario.h"

class QLabel;
class QLineEdit;
class QListWidget;

namespace shoal::ui {

class Banner;
class Document;
class ParameterModel;
class ParameterTree;

/// The scenario editor. Its actions() belong in the Edit menu.
class EditorPanel : public QWidget {
    Q_OBJECT

public:
    explicit EditorPanel(Document& document, QWidget* parent = nullptr);

Q_SIGNALS:
    /// It has something to show, such as a species that was just added.
    void wantsToBeSeen();

protected:
    void showEvent(QShowEvent* event) override;

private:
    using SpeciesEdit = std::function<void(Scenario&, SpeciesIndex, const std::string& name)>;

    QLayout* buildTools();
    QWidget* buildDetails();
    QAction* addSpeciesAction(const char* name, const QString& text, const QString& iconName,
                              const std::function<std::string(const Scenario&, SpeciesIndex)>& suggestName,
                              const SpeciesEdit& change);
    void refresh();
    void showProblems();
    void showDetails();
    void showSpecies(const std::string& name);
    void goTo(const QString& id);

    Document& document_;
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

}  // namespace shoal::ui
