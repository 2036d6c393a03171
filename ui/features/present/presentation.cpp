#include "ui/features/present/presentation.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QMainWindow>
#include <QToolButton>

#include "ui/document/creature_report.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/host/bookmarks.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/markdown.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

// Times the size of the window's text.
constexpr double kPresentedTitle = 2.2;
constexpr double kPresentedText = 1.5;

}  // namespace

Presentation::Presentation(QMainWindow& window, Document& document, SceneView& view, Bookmarks& bookmarks,
                           CardContents contents)
    : window_(window),
      document_(document),
      view_(view),
      bookmarks_(bookmarks),
      contents_(std::move(contents)),
      action_(explained(makeAction(this, "present", tr("&Present"), "present", Qt::Key_F11),
                        tr("Fill the screen, and step through the bookmarks"))),
      title_(plainLabel()),
      facts_(plainLabel()),
      question_(wrappedLabel()) {
    setObjectName("presentation");
    title_->setObjectName("presentationTitle");
    facts_->setObjectName("presentationFacts");
    question_->setObjectName("presentationQuestion");
    for (QLabel* label : {title_, facts_, question_}) {
        label->setParent(this);
        label->setMinimumWidth(1);
    }
    hide();

    action_->setCheckable(true);
    connect(action_, &QAction::toggled, this, [this](bool on) { on ? begin() : end(); });
    connect(&document.draft(), &ScenarioDraft::changed, this, &Presentation::showQuestion);
    connect(&document, &Document::snapshotChanged, this, &Presentation::showCaption);
    connect(&document, &Document::branchesChanged, this, &Presentation::showCaption);
    connect(&document, &Document::bookmarksChanged, this, &Presentation::showCaption);
    connect(&document, &Document::playbackChanged, this, &Presentation::showCaption);
}

QLayout* Presentation::makeButtons() {
    auto* row = new QHBoxLayout;
    const auto show = [&](QAction* action, const QString& label = {}) {
        QToolButton* button =
            actionButton(action, label.isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextOnly);
        action->setIconText(label);
        button->setAccessibleName(action->text());
        button->setFocusPolicy(Qt::TabFocus);  // after a click, the arrow keys still turn the slides
        row->addWidget(button);
    };
    const auto add = [&](const char* name, const QString& text, const char* iconName, const QString& label,
                         const std::function<void()>& work) {
        QAction* action = makeCommand(this, name, text, iconName, work);
        show(action, label);
        return action;
    };
    const auto resizeText = [](int steps) {
        applyTextSize(textSize() + steps * kTextSizeStep);
        rememberTextSize(textSize());
    };
    add("presentRestart", tr("Restart"), "restart", {}, [this] { Q_EMIT document_.restartRequested(); });
    play_ = add("presentPlay", tr("Play or Pause (Space)"), "play", {},
                [this] { document_.isPlaying() ? document_.pause() : document_.play(); });
    back_ =
        add("presentBack", tr("Previous Bookmark (Left)"), "", tr("‹ Back"), [this] { goTo(slide_ - 1); });
    next_ = add("presentNext", tr("Next Bookmark (Right)"), "", tr("Next ›"), [this] { goTo(slide_ + 1); });
    row->addStretch(1);
    show(cards_->countersAction(), cards_->countersAction()->text());
    cards_->chartChoice()->setFocusPolicy(Qt::TabFocus);
    row->addWidget(cards_->chartChoice(), 2);
    show(cards_->controlsAction(), cards_->controlsAction()->text());
    row->addStretch(1);
    add("presentSmaller", tr("Smaller Text"), "", tr("A−"), [=] { resizeText(-1); });
    add("presentLarger", tr("Larger Text"), "", tr("A+"), [=] { resizeText(1); });
    add("presentEnd", tr("End the Presentation (Esc)"), "close", {}, [this] { action_->setChecked(false); });
    return row;
}

void Presentation::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange)
        QMetaObject::invokeMethod(this, &Presentation::fitText, Qt::QueuedConnection);
    QFrame::changeEvent(event);
}

void Presentation::fitText() {
    if (isHidden()) return;
    const double points = QFontInfo(QApplication::font()).pointSizeF();
    title_->setStyleSheet(
        QStringLiteral("font-weight: bold; font-size: %1pt;").arg(kPresentedTitle * points));
    facts_->setStyleSheet(QStringLiteral("font-size: %1pt;").arg(kPresentedText * points));
    question_->setStyleSheet(facts_->styleSheet());
    for (QToolButton* button : findChildren<QToolButton*>())
        button->setIconSize(QSize(3, 3) * fontMetrics().height() / 2);
    cards_->setPointSize(kPresentedText * points);
    view_.setTextScale(kPresentedText * textSize() / 100);
    showQuestion();
}

void Presentation::begin() {
    if (cards_ == nullptr) {
        cards_ = new ResultCards(document_, view_, contents_);
        facts_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        layOut(this, {14, 4, 14, 6}, inColumn({inRow({title_, {facts_, 1}}), question_, makeButtons()}, 2));
    }
    layout_ = window_.saveState();
    geometry_ = window_.geometry();
    windowState_ = window_.windowState();
    hidden_ = distractions_;
    hidden_.removeIf([](const QWidget* widget) { return widget->isHidden(); });
    for (QWidget* widget : hidden_) widget->hide();
    show();
    window_.showFullScreen();
    cards_->setShown(true);
    fitText();
    view_.setFocus();
    qApp->installEventFilter(this);  // ahead of the view, which steers with the arrow keys
    goTo(0);
}

void Presentation::end() {
    qApp->removeEventFilter(this);
    hide();
    cards_->setShown(false);
    view_.setTextScale(textSize() / 100.0);
    window_.setWindowState(windowState_);
    if (windowState_ == Qt::WindowNoState) window_.setGeometry(geometry_);
    for (QWidget* widget : std::exchange(hidden_, {})) widget->show();
    window_.restoreState(layout_);
}

void Presentation::goTo(int slide) {
    if (document_.hasRun() && slide >= 0 && slide < std::ssize(document_.bookmarks())) {
        slide_ = slide;
        bookmarks_.visit(document_.bookmarks()[slide]);
    }
    showCaption();
}

void Presentation::showQuestion() {
    if (isHidden()) return;
    question_->setText(questionIn(toQt(document_.draft().scenario().front.about)));
    question_->setVisible(!question_->text().isEmpty());
    showCaption();
}

void Presentation::showCaption() {
    if (isHidden() || !document_.hasRun()) return;
    const Snapshot& snapshot = *document_.snapshot();
    const auto& marks = document_.bookmarks();
    const bool marked = slide_ < std::ssize(marks);
    QString title = toQt(marked ? marks[slide_].name : document_.draft().scenario().name);
    if (title.isEmpty()) title = document_.title();
    title_->setText(
        title_->fontMetrics().elidedText(title.simplified(), Qt::ElideRight, window_.width() * 3 / 5));
    back_->setEnabled(marked && slide_ > 0);
    next_->setEnabled(slide_ + 1 < std::ssize(marks));
    if (const bool playing = document_.isPlaying(); play_->data() != playing) {
        play_->setData(playing);
        play_->setIcon(icon(playing ? "pause" : "play"));
    }

    QStringList facts;
    if (marked) facts << tr("%1 of %2").arg(slide_ + 1).arg(marks.size());
    facts << clockText(snapshot.time());
    if (document_.branches().size() > 1) facts << toQt(document_.state()->current().name);
    if (snapshot.focus) {
        const auto [species, row] = snapshot.focus->creature;
        const SpeciesSnapshot& creatures = snapshot.species[species];
        QString animal = creatureName(*snapshot.scenario, species, snapshot.focus->id) + ", " +
                         stateText(creatures.state[row]);
        if (!creatures.oxygen.empty()) animal += tr(", oxygen %1%").arg(qRound(creatures.oxygen[row] * 100));
        facts << animal;
    }
    const int room = window_.width() - title_->sizeHint().width() - 3 * fontMetrics().height();
    facts_->setText(facts_->fontMetrics().elidedText(facts.join(" · ").simplified(), Qt::ElideRight, room));
}

bool Presentation::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::KeyPress || QApplication::activeModalWidget() != nullptr ||
        QApplication::activePopupWidget() != nullptr)
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    // A slider, a chart and the map have their own use for the arrows.
    const QWidget* focus = QApplication::focusWidget();
    const bool onCard =
        std::ranges::any_of(cards_->cards(), [&](const QWidget* card) { return card->isAncestorOf(focus); });
    if (onCard && !focus->inherits("QAbstractButton") && (key == Qt::Key_Left || key == Qt::Key_Right))
        return false;
    switch (key) {
        case Qt::Key_Right:
        case Qt::Key_PageDown:
            goTo(slide_ + 1);
            return true;
        case Qt::Key_Left:
        case Qt::Key_PageUp:
            goTo(std::max(0, slide_ - 1));
            return true;
        case Qt::Key_Escape:
            action_->setChecked(false);
            return true;
        default:
            return false;
    }
}

}  // namespace shoal::ui
