#pragma once

#include "ui/panels/creature_card.h"

namespace shoal::ui {

/// The selected animal's card in a corner of the view, so that it hides no panel. It gives way to the
/// inspector, which has its own, and to a presentation.
class ViewCard : public CreatureCard {
    Q_OBJECT

public:
    ViewCard(Document& document, QAction* follow, QWidget& view, QList<QWidget*> rivals);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    Document& document_;
    QWidget& view_;
    QList<QWidget*> rivals_;
};

}  // namespace shoal::ui
