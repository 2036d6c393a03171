#pragma once

#include <QWidget>

#include "ui/charts/run/live_chart.h"

class QActionGroup;
class QComboBox;
class QMenu;
class QTableView;
class QToolBar;

namespace shoal::ui {

class RecordListModel;

/// A dock's worth of charts of the open run, one at a time, with their exports among its actions().
class ChartPanel : public QWidget {
    Q_OBJECT

public:
    /// Up to date, even when hidden.
    ChartWidget& chartWidget();
    /// Null for a panel without a list.
    QTableView* list() const { return list_; }
    /// The list comes after the charts.
    void showView(int index);
    /// The type of each view but the list.
    std::vector<const ChartType*> viewTypes() const;
    /// How often a chart was built.
    int builds() const { return chart_->builds(); }

    QSize minimumSizeHint() const override;
    QSize sizeHint() const override;

protected:
    /// `name` is a noun for menus, as in "Export Oxygen Chart…". `charts` are the names of chart types.
    ChartPanel(Document& document, const QString& name, const QStringList& charts, QWidget* parent);

    struct ListView {
        QString text;
        QString meaning;
        QString exportText;
        QString fileName;
        RecordListModel* model;
        bool (*save)(const RunData&, const CsvTarget&);
    };
    /// Adds a sortable list as the last view.
    void addList(const ListView& view);
    /// Adds an action that shows only with the list.
    void addListAction(QAction* action);
    void restartList();

    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

Q_SIGNALS:
    /// By a click, or by Enter.
    void rowChosen(int row);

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
    void markListStale();
    void refreshList();
    void exportFigure();
    void exportTable(const QString& name, const std::function<void(const CsvTarget&)>& save);

    Document& document_;
    std::vector<View> views_;
    std::size_t view_ = 0;  ///< the chart on show, or behind the list
    std::vector<ChartSubject> subjects_;
    bool listStale_ = true;
    BranchId listedBranch_ = kNoBranch;

    QToolBar* bar_;
    QActionGroup* viewButtons_;
    QAction* viewsEnd_ = nullptr;
    QComboBox* viewChoice_;  ///< stands in for the buttons where they do not fit
    QAction* together_ = nullptr;
    QAction* log_ = nullptr;
    QAction* resetZoom_ = nullptr;
    QComboBox* subject_;
    QMenu* menu_;
    LiveChart* chart_;
    QTableView* list_ = nullptr;
    RecordListModel* model_ = nullptr;
    QList<QAction*> listActions_;
};

}  // namespace shoal::ui
