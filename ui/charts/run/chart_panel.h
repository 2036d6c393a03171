#pragma once

#include <QWidget>

#include "ui/charts/run/live_chart.h"
#include "ui/charts/run/record_list.h"

class QActionGroup;
class QComboBox;
class QMenu;
class QToolBar;

namespace shoal::ui {

/// A dock's worth of charts of the open run, one at a time, with their exports among its actions().
class ChartPanel : public QWidget {
    Q_OBJECT

public:
    /// `name` is a noun for menus, as in "Export Oxygen Chart…".
    ChartPanel(Document& document, const QString& name, ChartTypes types);

    /// Adds a list as the last view.
    void addList(RecordListView* list, const QString& label);
    /// Adds an action that shows only with the list.
    void addListAction(QAction* action);

    /// Up to date, even when hidden.
    ChartWidget& chartWidget();
    /// Null for a panel without a list.
    RecordListView* list() const { return list_; }
    /// The list comes after the charts.
    void showView(int index);
    /// The type of each view but the list.
    std::vector<const ChartType*> viewTypes() const;
    /// How often a chart was built.
    int builds() const { return chart_->builds(); }

    QSize minimumSizeHint() const override;
    QSize sizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct View {
        const ChartType* type;
        bool wholeRun;
        bool offered = true;
    };

    void addViewButton(const QString& text, const QString& meaning);
    void addToBar(QAction* action);
    QAction* addSwitch(const QString& text, const QString& meaning);
    void refreshControls();
    void offerViews();
    void fitBar();
    void exportFigure();

    Document& document_;
    ChartTypes types_;
    std::vector<View> views_;
    std::size_t view_ = 0;  ///< the chart on show, or behind the list
    std::vector<ChartSubject> subjects_;

    QToolBar* bar_;
    QActionGroup* viewButtons_;
    QAction* viewsEnd_ = nullptr;
    QComboBox* viewChoice_;  ///< stands in for the buttons where they do not fit
    QAction* together_ = nullptr;
    QAction* log_ = nullptr;
    QAction* resetZoom_ = nullptr;
    QComboBox* subject_;
    QMenu* menu_ = nullptr;
    LiveChart* chart_;
    RecordListView* list_ = nullptr;
    QList<QAction*> listActions_;
};

}  // namespace shoal::ui
