#pragma once

#include <QWidget>
#include <optional>

#include "core/scenario/command.h"

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QPushButton;
class QSpinBox;
class QTreeWidget;

namespace shoal::ui {

class Document;

/// Adds and removes creatures, food and kelp, changes the selected animal, and lists what has been done.
class InterventionsPanel : public QWidget {
    Q_OBJECT

public:
    explicit InterventionsPanel(Document& document, QWidget* parent = nullptr);

    /// Carries out the chosen intervention at the spot that pickingSpot() asked for.
    void applyAt(Vec3 spot);
    void cancelPicking();

Q_SIGNALS:
    void pickingSpot(bool picking);
    /// The front page has a new button.
    void pinned();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* buildWorldCard();
    QWidget* buildAnimalCard();
    Action action() const;
    Command command() const;
    void send(const Command& command);
    void showFields();
    void showWorld();
    void showJournal();

    Document& document_;
    QFormLayout* form_ = nullptr;
    QComboBox* action_;
    QComboBox* species_;
    QSpinBox* count_;
    QSpinBox* share_;
    QDoubleSpinBox* amount_;
    QDoubleSpinBox* radius_;
    QPushButton* atSpot_;
    QPushButton* everywhere_;
    QLabel* note_;
    QLabel* animal_;
    QSpinBox* oxygen_;
    QPushButton* setOxygen_;
    QPushButton* removeAnimal_;
    QTreeWidget* journal_;
};

}  // namespace shoal::ui
