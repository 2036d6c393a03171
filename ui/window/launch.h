#pragma once

#include <QObject>
#include <QSize>
#include <optional>
#include <variant>

#include "core/history/history.h"
#include "core/scenario/scenario_file.h"

namespace shoal::ui {

class MainWindow;

/// What the command line asks for.
struct LaunchOptions {
    QString source{};  ///< empty when no scenario was named
    std::vector<Setting> settings{};
    std::optional<double> at{};
    QString follow{};
    OpeningCamera camera = OpeningCamera::Auto;
    QSize size{};
    QString screenshot{};
    QString exportFolder{};
    bool force = false;

    /// Whether the program writes its files and exits, without a user.
    bool unattended() const { return !screenshot.isEmpty() || !exportFolder.isEmpty(); }
};

/// Gives the application its names, and makes numbers read and print alike in every locale.
void prepareApplication();

/// Brings a window to the state that the command line asks for.
class Launch : public QObject {
    Q_OBJECT

public:
    /// Reads the scenario or saved run, and needs no display. Throws InputError.
    explicit Launch(LaunchOptions options);

    /// Writes the screenshot and the exports. It neither uses nor changes the user's layout. Throws.
    void runUnattended(MainWindow& window);
    /// Shows the window to its user, with autosave, and with the recovery of a lost run or the first welcome.
    /// The launch must then live as long as the window is open, and no longer than its document.
    void start(MainWindow& window, const QString& autosaveRoot);

private:
    const Scenario& scenario() const;
    /// The scenario's [view], with what the command line says instead.
    OpeningView opening() const;
    void open(MainWindow& window, bool play);

    LaunchOptions options_;
    std::variant<ScenarioFile, History> source_;
    std::optional<SpeciesIndex> followed_;
    bool realAnimals_ = false;  ///< the source is a file of theirs, which the window must ask about
};

}  // namespace shoal::ui
