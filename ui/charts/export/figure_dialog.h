#pragma once

#include <QDialog>
#include <array>

#include "ui/charts/export/chart_export.h"
#include "ui/charts/export/figure.h"

class QCheckBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;
class QTimer;

namespace shoal::ui {

/// Sets a chart for print, beside a preview. It starts from what was last confirmed.
class FigureDialog : public QDialog {
    Q_OBJECT

public:
    FigureDialog(ChartSource source, const QString& name, QWidget* parent = nullptr);

    void setLimits(std::optional<Interval> x, std::optional<Interval> y);
    FigureSettings settings() const;
    /// With the labels and limits as typed.
    Chart chart() const;

    void accept() override;

private:
    enum Field : std::uint8_t { Title, XLabel, YLabel, SecondLabel, XMin, XMax, YMin, YMax, FieldCount };

    QLayout* buildForm();
    void present(const FigureSettings& settings);
    std::optional<double> limit(Field field) const;
    /// What is wrong with the limits; empty when nothing is.
    QString limitFault() const;
    void refreshPreview();

    ChartSource source_;
    Chart original_;
    QString memoryKey_;
    QDoubleSpinBox* width_ = nullptr;
    QDoubleSpinBox* height_ = nullptr;
    QSpinBox* dpi_ = nullptr;
    QDoubleSpinBox* font_ = nullptr;
    QCheckBox* title_ = nullptr;
    QCheckBox* patterns_ = nullptr;
    QCheckBox* gray_ = nullptr;
    std::array<QLineEdit*, FieldCount> fields_{};
    std::array<QString, FieldCount> fromZoom_{};  ///< limits that were not typed, and are not remembered
    QLabel* preview_ = nullptr;
    QLabel* status_ = nullptr;
    QPushButton* save_ = nullptr;
    QTimer* previewTimer_ = nullptr;
};

}  // namespace shoal::ui
