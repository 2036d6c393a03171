#pragma once

#include <QFrame>
#include <QTimer>

#include "ui/document/creature_report.h"

class QAction;
class QGridLayout;
class QLabel;

namespace shoal::ui {

class Document;
class Gauge;

/// The selected creature's live values, or when and why it died.
class CreatureCard : public QFrame {
    Q_OBJECT

public:
    CreatureCard(Document& document, QAction* follow, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QLabel* addValue(const QString& caption, const char* name, int row, int column);
    void makeGauges();
    void showQuantities(const Snapshot& snapshot, CreatureRef creature);
    void refresh();
    void showLiving(const Snapshot& snapshot, const FocusSnapshot& focus);
    void showAbsent();

    Document& document_;
    QLabel* title_;
    QLabel* note_;
    QWidget* values_;
    QGridLayout* grid_;
    QLabel* state_;
    QLabel* age_;
    QLabel* speed_;
    QLabel* depth_;
    QLabel* target_;
    /// As many as any species needs, so that the card is one size whoever is selected.
    std::vector<std::pair<QLabel*, Gauge*>> gauges_;
    std::vector<Quantity> quantities_;
    std::shared_ptr<const Scenario> described_;
    QTimer throttle_;
    std::optional<CreatureFate> fate_;
    std::uint64_t fateJumps_ = 0;
};

}  // namespace shoal::ui
