#pragma once

#include <QObject>

#include "ui/charts/run/chart_type.h"

class QAction;
class QComboBox;
class QFrame;
class QScrollArea;

namespace shoal::ui {

class Counters;
class LiveChart;
class SceneView;

/// What other features lend to the cards. The widgets are made when first presented.
struct CardContents {
    const ChartTypes* charts;
    std::function<QWidget*()> makeMap;
    std::function<QWidget*()> makeControls;
};

/// What a presentation lays over the view: the counters, one chart or the map, and the front page's controls.
class ResultCards : public QObject {
    Q_OBJECT

public:
    /// The cards become siblings of the view, and follow its geometry.
    ResultCards(Document& document, SceneView& view, const CardContents& contents);

    // The caller shows these, which choose the cards.
    QComboBox* chartChoice() const { return choice_; }
    QAction* countersAction() const { return showCounters_; }
    QAction* controlsAction() const { return showControls_; }

    void setShown(bool shown);
    void setPointSize(double points);
    /// In the order of the Tab key.
    QList<QWidget*> cards() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listCharts();
    void showChart();
    void arrange();

    Document& document_;
    SceneView& view_;
    const ChartTypes& charts_;
    QComboBox* choice_;
    QAction* showCounters_;
    QAction* showControls_;
    Counters* counters_;
    QFrame* chartCard_;
    LiveChart* chart_;
    QWidget* map_;
    QFrame* controlsCard_;
    QScrollArea* controls_;
    bool shown_ = false;
    bool chosen_ = false;  ///< the user has picked this scenario's chart
};

}  // namespace shoal::ui
