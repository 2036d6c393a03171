#pragma once

#include <QString>

#include "core/scenario/schema/parameters.h"

namespace shoal::ui {

/// Parameters and commands as the window names them: by their labels on the front page, or else in plain
/// words. It keeps references to its arguments.
class Wording {
public:
    explicit Wording(const Scenario& scenario) : Wording(scenario, scenario.front.controls) {}
    Wording(const Scenario& scenario, const std::vector<PageControl>& controls)
        : scenario_(scenario), controls_(controls) {}

    /// "Oxygen use", or "Dolphin oxygen drain". A key that is no parameter's stays as it is.
    QString parameter(std::string_view key) const;
    QString parameter(const ParameterRef& ref) const;
    /// "Remove the dolphins", or "Switch dolphin rules on"
    QString command(const Command& command) const { return event({.command = command}); }
    QString event(const ScheduledCommand& entry) const;
    QString control(const PageControl& control) const;

    /// Those whose name or key holds every word or, when none does, whose help does too. The best is first.
    std::vector<ParameterRef> search(const std::vector<ParameterRef>& among, const QString& words) const;

private:
    QString inSentence(const ParameterRef& ref) const;

    const Scenario& scenario_;
    const std::vector<PageControl>& controls_;
};

/// "flock.spiral_degrees" becomes "flock spiral degrees".
QString keyWords(std::string_view key);

}  // namespace shoal::ui
