#pragma once

#include <QWidget>
#include <array>

#include "core/experiments/sweep/sweep.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace shoal::ui {

class ParameterPicker;

/// Where an experiment is set up: its question, the parameters and their values, the seeds and the duration.
class ExperimentsForm : public QWidget {
    Q_OBJECT

public:
    explicit ExperimentsForm(QWidget* parent = nullptr);

    /// Offers this scenario's parameters, and keeps the choices that still apply.
    void setScenario(const Scenario& scenario);
    /// As typed; SweepPlan checks it.
    Sweep sweep() const;

Q_SIGNALS:
    /// Enter was pressed in a field.
    void submitted();

private:
    struct Row {
        ParameterPicker* key = nullptr;
        QLineEdit* values = nullptr;
    };

    bool ranks() const;
    void followQuestion();
    void showRows();
    void suggestValues(const Row& row);

    Scenario scenario_;
    std::vector<std::string> keys_;
    QFormLayout* form_;
    QComboBox* question_;
    std::array<Row, 12> rows_;  ///< a comparison uses the first two
    QSpinBox* points_;
    QSpinBox* seeds_;
    QSpinBox* duration_;
    QSpinBox* burnIn_;
    QCheckBox* stopAtExtinction_;
};

}  // namespace shoal::ui
