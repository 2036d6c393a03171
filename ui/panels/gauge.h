#pragma once

#include <QProgressBar>
#include <optional>

namespace shoal::ui {

/// A level from 0 to 1, as a bar and a percentage. It is a progress bar so that screen readers know it.
class Gauge : public QProgressBar {
    Q_OBJECT

public:
    explicit Gauge(QWidget* parent = nullptr);

    /// A notch marks `alarm`, and at or below it the bar turns amber.
    void setLevel(double level, std::optional<double> alarm = std::nullopt);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<double> alarm_;
};

}  // namespace shoal::ui
