#include "ui/charts/run/chart_panel.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QResizeEvent>
#include <QTimer>
#include <QToolBar>
#include <QToolButton>
#include <algorithm>

#include "ui/charts/chart_style.h"
#include "ui/charts/export/chart_export.h"
#include "ui/document/document.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

constexpr int kHeightForBoth = 370;  ///< from which a list also shows below the chart

}  // namespace

ChartPanel::ChartPanel(Document& document, const QString& name, ChartTypes types)
    : document_(document),
      types_(std::move(types)),
      bar_(new QToolBar(this)),
      viewButtons_(new QActionGroup(this)),
      viewChoice_(new QComboBox(this)),
      subject_(new QComboBox(this)),
      chart_(new LiveChart(document, types_.front(), this)) {
    setAccessibleName(name);
    bar_->setIconSize({14, 14});
    bar_->layout()->setContentsMargins({});
    bar_->layout()->setSpacing(0);
    bar_->toggleViewAction()->setVisible(false);
    viewsEnd_ = bar_->addSeparator();
    for (const ChartType& type : types_) {
        if (type.recentSeconds > 0) {
            views_.push_back({&type, false});
            addViewButton(tr("Recent"), tr("%1 around the moment on show").arg(type.title));
        }
        views_.push_back({&type, true});
        addViewButton(type.label, type.title);
    }
    together_ = addSwitch(tr("Together"), tr("Draw every species on one axis"));
    log_ = addSwitch(tr("Log"), tr("Use one logarithmic axis"));
    resetZoom_ = new QAction(icon("reset"), tr("Reset Zoom"), this);
    addToBar(resetZoom_);

    viewChoice_->setAccessibleName(tr("View of %1").arg(name));
    viewChoice_->setToolTip(tr("Which chart to show"));
    subject_->setToolTip(tr("Whom the chart shows"));
    subject_->setAccessibleName(tr("Species"));
    subject_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    subject_->setMinimumWidth(60);
    addAction(icon("chart"), tr("Export %1 Chart…").arg(name), this, &ChartPanel::exportFigure);
    addAction(icon("export"), tr("Export %1 Data…").arg(name), this, [this] {
        if (!document_.hasRun()) return;
        const RunData run = RunData::of(document_);
        askAndExportChartData(this, run, chart_->request(run));
    });
    QToolButton* exports = exportButton(tr("Export %1").arg(name), actions());
    menu_ = exports->menu();
    exports->setText(tr("Export"));
    exports->setToolTip(tr("Export this chart as a figure. The arrow offers its data."));
    exports->setPopupMode(QToolButton::MenuButtonPopup);
    connect(exports, &QToolButton::clicked, this,
            [this] { chart_->isHidden() ? actions().constLast()->trigger() : exportFigure(); });

    layOut(this, {2, 1, 2, 2},
           inColumn({inRow({viewChoice_, {bar_, 1}, subject_, exports}, 2), {chart_, 3}}, 1));
    setTabOrder(exports, chart_);
    chart_->setContextMenuPolicy(Qt::ActionsContextMenu);
    chart_->addAction(resetZoom_);
    chart_->addActions(actions());

    connect(viewChoice_, &QComboBox::activated, this,
            [this] { showView(viewChoice_->currentData().toInt()); });
    connect(subject_, &QComboBox::activated, this, &ChartPanel::refreshControls);
    connect(resetZoom_, &QAction::triggered, chart_, &ChartWidget::resetZoom);
    connect(chart_, &ChartWidget::zoomChanged, this, &ChartPanel::refreshControls);
    connect(&document, &Document::runStarted, this, &ChartPanel::offerViews);
    showView(0);
    offerViews();
}

void ChartPanel::addViewButton(const QString& text, const QString& meaning) {
    const auto index = static_cast<int>(viewButtons_->actions().size());
    QAction* action = viewButtons_->addAction(text);
    viewChoice_->addItem(text, index);
    action->setToolTip(meaning);
    action->setCheckable(true);
    bar_->insertAction(viewsEnd_, action);
    bar_->widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
    connect(action, &QAction::triggered, this, [this, index] { showView(index); });
}

void ChartPanel::addToBar(QAction* action) {
    bar_->addAction(action);
    bar_->widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
}

QAction* ChartPanel::addSwitch(const QString& text, const QString& meaning) {
    auto* action = new QAction(text, this);
    action->setToolTip(meaning);
    action->setCheckable(true);
    addToBar(action);
    connect(action, &QAction::toggled, this, &ChartPanel::refreshControls);
    return action;
}

void ChartPanel::addList(RecordListView* list, const QString& label) {
    list_ = list;
    addViewButton(label, list->accessibleName());
    list->setMinimumHeight(chart_->minimumSizeHint().height());
    list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    static_cast<QBoxLayout*>(layout())->addWidget(list, 2);
    list->hide();
    addActions(list->actions());
    menu_->addActions(list->actions());
    fitBar();
}

void ChartPanel::addListAction(QAction* action) {
    listActions_.append(action);
    addToBar(action);
    qobject_cast<QToolButton*>(bar_->widgetForAction(action))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    list_->insertAction(list_->actions().constFirst(), action);
    refreshControls();
}

ChartWidget& ChartPanel::chartWidget() {
    chart_->refresh();
    return *chart_;
}

std::vector<const ChartType*> ChartPanel::viewTypes() const {
    std::vector<const ChartType*> types;
    std::ranges::transform(views_, std::back_inserter(types), &View::type);
    return types;
}

void ChartPanel::showView(int index) {
    viewButtons_->actions().at(index)->setChecked(true);
    viewChoice_->setCurrentIndex(viewChoice_->findData(index));
    const bool isChart = index < std::ssize(views_);
    if (isChart) {
        view_ = static_cast<std::size_t>(index);
        chart_->resetZoom();
    }
    chart_->setVisible(isChart);
    refreshControls();
    if (!isChart) list_->refresh();
}

// Without room for the list, which hides itself in a short dock.
QSize ChartPanel::minimumSizeHint() const {
    return {QWidget::minimumSizeHint().width(),
            bar_->sizeHint().height() + chart_->minimumSizeHint().height()};
}

QSize ChartPanel::sizeHint() const {
    return {360, 220};
}

void ChartPanel::refreshControls() {
    const bool isChart = !chart_->isHidden();
    const bool listed = list_ && (!isChart || height() >= kHeightForBoth);
    if (list_) list_->setVisible(listed);
    const View& view = views_[view_];
    const std::vector<ChartSubject> subjects =
        document_.hasRun() ? view.type->subjects(RunData::of(document_)) : std::vector<ChartSubject>();
    if (subjects != subjects_) {
        subjects_ = subjects;
        subject_->clear();
        for (const ChartSubject& subject : subjects_) subject_->addItem(oneLine(subject.text));
    }
    subject_->setVisible(isChart && subjects_.size() > 1);
    together_->setVisible(isChart && view.type->takesTogether);
    together_->setEnabled(!log_->isChecked());
    log_->setVisible(isChart && view.type->takesLog);
    resetZoom_->setVisible(isChart && chart_->zoomedX());
    for (QAction* action : listActions_) action->setVisible(listed);
    viewsEnd_->setVisible(log_->isVisible() || resetZoom_->isVisible() ||
                          (listed && !listActions_.isEmpty()));
    chart_->setType(*view.type, {.subject = static_cast<std::size_t>(std::max(0, subject_->currentIndex())),
                                 .log = log_->isChecked(),
                                 .together = together_->isChecked(),
                                 .wholeRun = view.wholeRun});
    fitBar();
}

void ChartPanel::offerViews() {
    for (View& view : views_) {
        view.offered = !view.type->rare || (document_.hasRun() && view.type->applies(RunData::of(document_)));
    }
    viewChoice_->clear();
    const QList<QAction*> buttons = viewButtons_->actions();
    for (int index = 0; index < buttons.size(); ++index) {
        if (index < std::ssize(views_) && !views_[static_cast<std::size_t>(index)].offered) continue;
        viewChoice_->addItem(buttons[index]->text(), index);
        if (buttons[index]->isChecked()) viewChoice_->setCurrentIndex(viewChoice_->count() - 1);
    }
    views_[view_].offered ? refreshControls() : showView(0);
}

void ChartPanel::fitBar() {
    subject_->setMaximumWidth(fontMetrics().averageCharWidth() * 18);
    // The export button is about as wide as the bar is high, and has an arrow.
    int needed = viewChoice_->sizeHint().height() + 32;
    if (!subject_->isHidden()) needed += std::min(subject_->sizeHint().width(), subject_->maximumWidth());
    const QList<QAction*> buttons = viewButtons_->actions();
    const auto offered = [&](QAction* button) {
        return viewChoice_->findData(static_cast<int>(buttons.indexOf(button))) >= 0;
    };
    for (QAction* action : bar_->actions()) {
        if (action->actionGroup() ? offered(action) : action->isVisible())
            needed += bar_->widgetForAction(action)->sizeHint().width();
    }
    for (QAction* button : buttons) button->setVisible(offered(button) && needed <= width());
    viewChoice_->setVisible(needed > width());
}

void ChartPanel::resizeEvent(QResizeEvent* event) {
    const QSize before = event->oldSize();
    if (!before.isValid() || (before.height() >= kHeightForBoth) != (height() >= kHeightForBoth))
        refreshControls();
    fitBar();
}

void ChartPanel::changeEvent(QEvent* event) {
    // The buttons learn of a new font after the panel.
    if (event->type() == QEvent::FontChange) QTimer::singleShot(0, this, &ChartPanel::fitBar);
    QWidget::changeEvent(event);
}

void ChartPanel::exportFigure() {
    if (!document_.hasRun()) return;
    const RunData run = RunData::of(document_);
    ChartRequest wanted = chart_->request(run);
    wanted.paper = true;
    wanted.columns = kPaperColumns;
    const auto source = [&](std::optional<Interval> time) {
        ChartRequest limited = wanted;
        if (time) limited.time = time;
        return buildChart(run, limited);
    };
    askAndExportFigure(this, source, chartFileName(run, wanted), chart_->zoomedX(), chart_->zoomedY());
}

}  // namespace shoal::ui
