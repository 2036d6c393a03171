#pragma once

#include <QElapsedTimer>
#include <QWidget>

#include "ui/features/training/training_job.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace shoal::ui {

class ChartWidget;
class Document;

/// Trains a species of the draft, and lets the best policy so far steer it in the running world.
class TrainingPanel : public QWidget {
    Q_OBJECT

public:
    explicit TrainingPanel(Document& document, QWidget* parent = nullptr);

private:
    /// What the job was prepared with.
    struct Course {
        Scenario scenario;
        std::string species;
        std::string reward;

        bool operator==(const Course&) const = default;
    };

    Course chosenCourse() const;
    void listSpecies();
    void offerReward();
    void trainOrStop();
    void showJob();
    void letBestSwim();
    Command bestAsCommand() const;
    void useBest();
    bool saveBest();
    bool mayDropPolicy();
    void showFault(const QString& cause);

    Document& document_;
    TrainingJob job_;
    std::optional<Course> course_;
    QString offered_;                 ///< the default reward, as last put in its field
    std::optional<Policy> swimming_;  ///< the last that the run was given
    std::optional<Policy> kept_;      ///< the last that was used or saved
    QElapsedTimer sinceSwap_;
    QComboBox* species_;
    QLineEdit* reward_;
    QLabel* status_;
    ChartWidget* chart_;
    QAction* train_;
    QAction* use_;
    QAction* save_;
};

}  // namespace shoal::ui
