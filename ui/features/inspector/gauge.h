#pragma once

#include <QProgressBar>
#include <optional>

namespace shoal::ui {

/// A level from 0 to 1 as a bar, beside the number that it stands for. It is a progress bar so that screen
/// readers know it.
class Gauge : public QProgressBar {
    Q_OBJECT

public:
    explicit Gauge(QWidget* parent = nullptr);

    /// A notch marks `alarm`, and at or below it the bar turns amber.
    void setLevel(double level, const QString& reading, std::optional<double> alarm = std::nullopt);
    QString text() const override { return reading_; }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString reading_;
    std::optional<double> alarm_;
};

}  // namespace shoal::ui
