#pragma once

#include "ui/features/inspector/creature_card.h"

namespace shoal::ui {

class SceneView;

/// The selected animal's card in a corner of the view, so that it hides no panel. It gives way to the
/// inspector, which has its own, and to a presentation.
class ViewCard : public CreatureCard {
    Q_OBJECT

public:
    ViewCard(Document& document, QAction* follow, SceneView& view, QWidget& inspector, QWidget& presentation);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    Document& document_;
    SceneView& view_;
    QWidget& inspector_;
    QWidget& presentation_;
};

}  // namespace shoal::ui
