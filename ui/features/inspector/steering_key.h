#pragma once

#include <QTimer>
#include <QWidget>

#include "core/sim/snapshot.h"

namespace shoal::ui {

class Document;

/// The name, color and strength of each arrow that the view draws on the selected creature.
class SteeringKey : public QWidget {
    Q_OBJECT

public:
    explicit SteeringKey(Document& document, QWidget* parent = nullptr);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Document& document_;
    std::vector<SteeringTerm> terms_;
    int rows_ = 0;
    QTimer resize_;
};

}  // namespace shoal::ui
