#include "ui/window/view/view_card.h"

#include <QGridLayout>
#include <QToolButton>

#include "ui/document/document.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {

ViewCard::ViewCard(Document& document, QAction* follow, SceneView& view, QWidget& inspector,
                   QWidget& presentation)
    : CreatureCard(document, follow, view.parentWidget()),
      document_(document),
      view_(view),
      inspector_(inspector),
      presentation_(presentation) {
    setObjectName("viewCard");
    QAction* deselect = makeAction(this, "deselect", tr("Select Nobody"), "close");
    connect(deselect, &QAction::triggered, this, [this] { document_.select(kNoCreature); });
    static_cast<QGridLayout*>(layout())->addWidget(actionButton(deselect), 0, 2);
    for (QWidget* watched : QList<QWidget*>{this, &view, &inspector, &presentation})
        watched->installEventFilter(this);
    connect(&document, &Document::selectionChanged, this, &ViewCard::place);
    hide();
}

bool ViewCard::eventFilter(QObject* /*watched*/, QEvent* event) {
    constexpr std::array kChanges{QEvent::Show, QEvent::Hide, QEvent::Move, QEvent::Resize,
                                  QEvent::FontChange};
    if (std::ranges::count(kChanges, event->type()) > 0)
        QMetaObject::invokeMethod(this, &ViewCard::place, Qt::QueuedConnection);
    return false;
}

void ViewCard::place() {
    constexpr int kGap = 8;
    const int width = std::min(21 * fontMetrics().height(), view_.width() - 2 * kGap);
    setGeometry(view_.geometry().right() - kGap - width, view_.y() + kGap, width, height());
    setVisible(document_.selection() != kNoCreature && !inspector_.isVisible() && !presentation_.isVisible());
    raise();
    if (presentation_.isVisible()) return;  // which sets the margins for its own cards
    // The legend goes under the card where the two do not fit side by side.
    const bool crowded = isVisible() && view_.width() - width < 14 * fontMetrics().height();
    view_.setCoveredMargins({0, crowded ? height() + kGap : 0, 0, 0});
}

}  // namespace shoal::ui
