#pragma once

#include <QDialog>

#include "core/scenario/scenario_file.h"

namespace shoal::ui {

struct ScenarioGroup {
    QString title{};
    std::vector<BuiltInScenario> scenarios{};
};

/// Every built-in scenario, in the order in which a newcomer should meet them.
std::vector<ScenarioGroup> scenarioGroups();

/// The built-in scenarios, with a picture and a sentence each.
class WelcomeDialog : public QDialog {
    Q_OBJECT

public:
    explicit WelcomeDialog(QWidget* parent);

Q_SIGNALS:
    /// After the dialog has closed. `follow` asks to follow an animal as soon as the scenario runs.
    void chosen(const QString& name, bool follow);
};

}  // namespace shoal::ui
