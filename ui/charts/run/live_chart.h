#pragma once

#include "ui/charts/chart_widget.h"
#include "ui/charts/run/chart_type.h"

namespace shoal::ui {

class Document;

/// One chart of the open run, kept up to date. A click goes to that moment. The chart is built only when it
/// is about to be painted, so a hidden one costs nothing.
class LiveChart : public ChartWidget {
    Q_OBJECT

public:
    struct Options {
        std::size_t subject = 0;  ///< among the type's
        bool log = false;
        bool together = false;
        bool wholeRun = false;  ///< even for a type that shows the recent past
        bool untilNow = false;  ///< gives nothing away of what follows the moment on show
    };

    LiveChart(Document& document, const ChartType& type, QWidget* parent = nullptr);

    const ChartType& type() const { return *type_; }
    void setType(const ChartType& type, Options options);
    /// What is on show.
    ChartRequest request(const RunData& run);
    /// Brings chart() up to date, even when hidden.
    void refresh();
    /// How often the chart was built.
    int builds() const { return builds_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void markStale();

    Document& document_;
    const ChartType* type_;
    Options options_;
    double recentEnd_ = 0;
    std::any memory_;
    bool stale_ = true;
    int builds_ = 0;
};

}  // namespace shoal::ui
