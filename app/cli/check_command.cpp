#include "app/cli/common_options.h"
#include "core/history/saved_run.h"
#include "core/history/starting_scenario.h"
#include "core/scenario/validation/validation.h"
#include "core/sim/colorings.h"

namespace shoal::cli {
namespace {

class CheckCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        declareScenario(arguments, scenario_);
        declareSettings(arguments, settings_);
    }

    int run() override {
        // This is how a saved run gives its scenario up, also to have it corrected.
        const bool saved = isSavedRunPath(scenario_);
        const ScenarioFile file =
            loadStartingScenario(scenario_, settings_, saved ? ReadFor::Editing : ReadFor::Running);
        if (saved) sayWarnings(findRefusals(file.scenario));
        sayWarnings(file.warnings);
        try {
            const std::string& coloring = file.scenario.front.view.coloring;
            if (!coloring.empty()) coloringNamed(file.scenario, coloring);
        } catch (const InputError& error) {
            sayWarnings(error.diagnostics());
        }
        printResult(toToml(file.scenario));
        return kExitDone;
    }

private:
    std::filesystem::path scenario_;
    std::vector<Setting> settings_;
};

}  // namespace

std::unique_ptr<Subcommand> makeCheckCommand() {
    return std::make_unique<CheckCommand>();
}

}  // namespace shoal::cli
