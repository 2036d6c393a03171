#include "ui/window/view/view_card.h"

#include <QGridLayout>
#include <QToolButton>

#include "ui/document/document.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {

ViewCard::ViewCard(Document& document, QAction* follow, QWidget& view, QList<QWidget*> rivals)
    : CreatureCard(document, follow, view.parentWidget()),
      document_(document),
      view_(view),
      rivals_(std::move(rivals)) {
    setObjectName("viewCard");
    QAction* deselect = makeAction(this, "deselect", tr("Select Nobody"), "close");
    connect(deselect, &QAction::triggered, this, [this] { document_.select(kNoCreature); });
    static_cast<QGridLayout*>(layout())->addWidget(actionButton(deselect), 0, 2);
    for (QWidget* watched : rivals_ + QList{&view}) watched->installEventFilter(this);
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
    setVisible(document_.selection() != kNoCreature && std::ranges::none_of(rivals_, &QWidget::isVisible));
    raise();
}

}  // namespace shoal::ui
