#include "ui/features/present/result_cards.h"

#include <QComboBox>
#include <QFrame>
#include <QPainter>
#include <QScrollArea>
#include <QVBoxLayout>
#include <QtMath>

#include "core/scenario/schema/parameters.h"
#include "ui/charts/run/live_chart.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

/// Times the size of the widget's font, which the names have.
constexpr double kCountSize = 2.6;

constexpr auto kMapCard = "map";
constexpr int kCardGap = 10;
/// Past this share of the view, the cards would hide what the camera looks at.
constexpr double kWidestCards = 0.44;

QFrame* resultCard(QWidget* parent, const char* name, const QList<QWidget*>& contents) {
    auto* card = new QFrame(parent);
    card->setObjectName(name);
    card->setProperty("role", "card");
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    for (QWidget* content : contents) layout->addWidget(content);
    return card;
}

}  // namespace

/// Each species' head count, as large as its room allows.
class Counters : public QFrame {
    Q_DECLARE_TR_FUNCTIONS(Counters)

public:
    explicit Counters(Document& document, QWidget* parent = nullptr) : QFrame(parent), document_(document) {
        setObjectName("counters");
        setAccessibleName(tr("Head counts"));
        setProperty("role", "card");
        connect(&document, &Document::snapshotChanged, this, &Counters::refresh);
    }

    /// The size that it would like within `room`.
    QSize sizeWithin(QSize room) const {
        const Grid grid = gridWithin(room);
        const QSizeF cell = fullCell() * grid.scale;
        return {qCeil(cell.width() * grid.columns), qCeil(cell.height() * grid.rows)};
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QFrame::paintEvent(event);
        if (!document_.hasRun()) return;
        const Scenario& scenario = document_.scenario();
        const Grid grid = gridWithin(size());
        const QSizeF cell = fullCell();
        const double em = fontMetrics().height();
        QPainter painter(this);
        painter.scale(grid.scale, grid.scale);
        for (int index = 0; index < std::ssize(scenario.species); ++index) {
            const int row = index / grid.columns;
            const QRectF room = QRectF({index % grid.columns * cell.width(), row * cell.height()}, cell)
                                    .adjusted(0.5 * em, 0.35 * em, -0.1 * em, -0.35 * em);
            painter.fillRect(QRectF(room.topLeft(), QSizeF(0.3 * em, room.height())),
                             QColor(toQt(speciesColor(scenario, index))));
            const QRectF words = room.adjusted(0.6 * em, -0.1 * em, 0, 0.3 * em);
            painter.setFont(font());
            painter.drawText(words, Qt::TextSingleLine,
                             fontMetrics().elidedText(toQt(scenario.species[index].name), Qt::ElideRight,
                                                      qFloor(words.width())));

            const QString count = QString::number(document_.snapshot()->species[index].size());
            QFont large = font();
            large.setBold(true);
            const double fitting = words.width() / QFontMetricsF(large).horizontalAdvance(count);
            large.setPixelSize(
                std::max(1, qFloor(fontInfo().pixelSize() * std::min(kCountSize, 0.97 * fitting))));
            painter.setFont(large);
            painter.drawText(words.adjusted(0, em, 0, 0), Qt::AlignVCenter | Qt::TextDontClip, count);
        }
    }

    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    struct Grid {
        int columns;
        int rows;
        double scale;  ///< of the text, 1 at most
    };

    Grid gridWithin(QSize room) const {
        const int count =
            document_.hasRun() ? std::max(1, static_cast<int>(document_.scenario().species.size())) : 1;
        Grid best{count, 1, 0};
        for (int rows = 1; rows <= count; ++rows) {
            const int columns = (count + rows - 1) / rows;
            const double scale = std::min({1.0, room.width() / (columns * fullCell().width()),
                                           room.height() / (rows * fullCell().height())});
            if (scale > best.scale) best = {columns, rows, scale};
        }
        return best;
    }

    QSizeF fullCell() const { return QSizeF(6, 1.3 + kCountSize) * fontMetrics().height(); }

    void refresh() {
        if (!isVisible() || !document_.hasRun()) return;
        QStringList counts;
        for (std::size_t index = 0; index < document_.scenario().species.size(); ++index) {
            counts << QString::number(document_.snapshot()->species[index].size()) + ' ' +
                          toQt(document_.scenario().species[index].name);
        }
        if (counts.join(", ") == accessibleDescription()) return;
        setAccessibleDescription(counts.join(", "));
        update();
    }

    Document& document_;
};

ResultCards::ResultCards(Document& document, SceneView& view, const CardContents& contents)
    : QObject(&view),
      document_(document),
      view_(view),
      charts_(*contents.charts),
      choice_(named(new QComboBox(view.parentWidget()), "presentChart", tr("Chart over the view"),
                    tr("The chart over the view"))),
      showCounters_(
          explained(makeAction(this, "presentCounters", tr("Counts")), tr("Show or hide the head counts"))),
      showControls_(explained(makeAction(this, "presentControls", tr("Controls")),
                              tr("Show or hide the front page's controls"))),
      counters_(new Counters(document, view.parentWidget())),
      chart_(new LiveChart(document, charts_.front())),
      map_(contents.makeMap()),
      controls_(new QScrollArea) {
    chartCard_ = resultCard(view.parentWidget(), "chartCard", {chart_, map_});
    controlsCard_ = resultCard(view.parentWidget(), "controlsCard", {controls_});
    controls_->setWidget(contents.makeControls());
    controls_->widget()->setAutoFillBackground(false);
    controls_->viewport()->setAutoFillBackground(false);
    controls_->setWidgetResizable(true);
    controls_->setFrameShape(QFrame::NoFrame);
    controls_->setFocusPolicy(Qt::NoFocus);
    choice_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice_->setMinimumContentsLength(8);
    choice_->setMaxVisibleItems(30);

    view.installEventFilter(this);
    controls_->widget()->installEventFilter(this);
    for (QAction* action : {showCounters_, showControls_}) {
        action->setCheckable(true);
        action->setChecked(true);
        connect(action, &QAction::toggled, this, &ResultCards::arrange);
    }
    connect(choice_, &QComboBox::activated, this, [this] {
        chosen_ = true;
        showChart();
    });
    connect(&document.draft(), &ScenarioDraft::replaced, this, [this] { chosen_ = false; });
    for (const auto change : {&Document::runStarted, &Document::selectionChanged, &Document::branchesChanged})
        connect(&document, change, this, &ResultCards::listCharts);
    arrange();
}

QList<QWidget*> ResultCards::cards() const {
    return {counters_, chartCard_, controlsCard_};
}

void ResultCards::setShown(bool shown) {
    shown_ = shown;
    listCharts();
    arrange();
}

void ResultCards::setPointSize(double points) {
    // Under the theme's style sheet, a font reaches a widget's children only through another.
    for (QWidget* card : cards()) card->setStyleSheet(QStringLiteral("* { font-size: %1pt; }").arg(points));
    arrange();
}

void ResultCards::listCharts() {
    if (!shown_ || !document_.hasRun()) return;
    QStringList wanted{"populations"};
    const Names& named = document_.draft().scenario().front.charts;
    for (auto name = named.rbegin(); name != named.rend(); ++name) {
        const ChartType* type = findChartType(charts_, toQt(*name));
        wanted.prepend(type != nullptr ? type->name : toQt(*name));
    }
    if (chosen_) wanted.prepend(choice_->currentData().toString());

    choice_->clear();
    choice_->addItem(tr("No chart"), "none");
    choice_->addItem(tr("Map"), kMapCard);
    const RunData run = RunData::of(document_);
    for (const ChartType& type : charts_) {
        if (!type.draw || !type.applies(run)) continue;
        const std::vector<ChartSubject> subjects = type.subjects(run);
        choice_->addItem(subjects.size() > 1 ? type.title + ": " + subjects.front().text : type.title,
                         type.name);
        for (std::size_t subject = 1; subject < subjects.size(); ++subject)
            choice_->addItem(type.title + ": " + subjects[subject].text,
                             type.name + '/' + QString::number(subject));
    }
    for (const QString& name : std::as_const(wanted)) {
        choice_->setCurrentIndex(choice_->findData(name, Qt::UserRole, Qt::MatchFixedString));
        if (choice_->currentIndex() >= 0) break;
    }
    showChart();
}

void ResultCards::showChart() {
    const QString key = choice_->currentData().toString();
    const ChartType* type = findChartType(charts_, key.section('/', 0, 0));
    if (type != nullptr) chart_->setType(*type, {.subject = key.section('/', 1).toUInt(), .untilNow = true});
    chart_->setVisible(type != nullptr);
    map_->setVisible(key == kMapCard);
    arrange();
}

void ResultCards::arrange() {
    const bool hasControls = !document_.draft().scenario().front.controls.empty() ||
                             controls_->findChild<QWidget*>("runToTime") != nullptr;
    const bool withChart = shown_ && choice_->currentIndex() > 0;
    const bool withControls = shown_ && hasControls && showControls_->isChecked();
    const bool withCounters = shown_ && showCounters_->isChecked();
    showControls_->setEnabled(hasControls);

    const QRect room = view_.geometry().adjusted(kCardGap, kCardGap, -kCardGap, -kCardGap);
    const int width = withChart || withControls ? std::min(24 * chartCard_->fontMetrics().height(),
                                                           qRound(kWidestCards * room.width()))
                                                : 0;
    const int left = room.right() + 1 - width;
    // The controls scroll rather than squeeze the chart.
    const int wantedHeight = controls_->widget()->sizeHint().height() + 16;
    const int controlsHeight =
        withControls ? std::min(wantedHeight, withChart ? room.height() / 2 : room.height()) : 0;
    const int chartHeight = std::min(width, room.height() - (withControls ? controlsHeight + kCardGap : 0));
    chartCard_->setGeometry(left, room.top(), width, chartHeight);
    controlsCard_->setGeometry(left, room.bottom() + 1 - controlsHeight, width, controlsHeight);
    counters_->setGeometry(
        {room.topLeft(), counters_->sizeWithin({room.width() - width - kCardGap, room.height() / 4})});

    chartCard_->setVisible(withChart);
    controlsCard_->setVisible(withControls);
    counters_->setVisible(withCounters);
    for (QWidget* card : cards()) card->raise();
    if (shown_) view_.setCoveredMargins({0, withCounters ? counters_->height() + kCardGap : 0, width, 0});
}

bool ResultCards::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    const bool changed =
        watched == &view_ ? type == QEvent::Resize || type == QEvent::Move : type == QEvent::LayoutRequest;
    if (shown_ && changed) arrange();
    return false;
}

}  // namespace shoal::ui
