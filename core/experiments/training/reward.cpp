#include "core/experiments/training/reward.h"

#include <fmt/format.h>

#include "core/experiments/training/ledger.h"
#include "core/scenario/policy/signals.h"
#include "core/sim/simulation.h"

namespace shoal {
namespace {

std::vector<formula::Input> rewardInputs(const Scenario& scenario, SpeciesIndex learner) {
    std::vector<formula::Input> inputs;
    inputs.reserve(std::size(Ledger::kOutcomeNames));
    for (const char* name : Ledger::kOutcomeNames) inputs.push_back({name});
    const Species& species = scenario.species.at(learner);
    const Vocabulary vocabulary(scenario, species);
    for (std::size_t index = 0; index < vocabulary.inputs.size(); ++index) {
        const formula::Input& input = vocabulary.inputs[index];
        const bool unkept = !vocabulary.meanings[index].memory.empty() && !active(species.rules);
        if (!input.random && !unkept && std::ranges::count(inputs, input.name, &formula::Input::name) == 0)
            inputs.push_back(input);
    }
    return inputs;
}

}  // namespace

std::string defaultReward(const Scenario& scenario, SpeciesIndex species) {
    const auto has = [&](Observed signal) {
        return kObservations[static_cast<std::size_t>(signal)].appliesTo(scenario,
                                                                         scenario.species.at(species));
    };
    std::string text;
    const auto add = [&](Observed signal, const std::string& term) { text += has(signal) ? term : ""; };
    add(Observed::PreyNear, " + caught");
    add(Observed::PredatorNear, " - eaten");
    add(Observed::Breathless, " - 10 * drowned - seconds * max(0, 0.25 - oxygen)");
    add(Observed::Hungry, " + young - starved + 0.002 * seconds * energy");
    // Without these a learner dashes all the time and hides on the floor. A hunter has more at stake.
    add(Observed::DashReady, has(Observed::PreyNear) ? " - 0.002 * dashed" : " - 0.0002 * dashed");
    add(Observed::WallNear,
        fmt::format(" - {} * seconds * (wall.distance < 1.5)", has(Observed::PreyNear) ? 0.02 : 0.002));
    if (text.empty()) return "0";
    return (text.starts_with(" -") ? "-" : "") + text.substr(3);
}

Reward::Reward(const Scenario& scenario, SpeciesIndex species, const std::string& text)
    : species_(species),
      inputs_(rewardInputs(scenario, species)),
      formula_(text, inputs_, formula::Type::Number) {}

double Reward::ofEpisode(const Scenario& scenario, double seconds, const Progress& progress) const {
    Simulation simulation(scenario, {.sampling = {.enabled = false}, .threads = 1});
    const auto creatures = static_cast<double>(std::max<std::size_t>(1, simulation.count(species_)));
    double total = 0;
    Ledger ledger(formula_, inputs_, [&](CreatureId, double reward) { total += reward; });
    for (const Tick last = std::max<Tick>(1, scenario.nearestTick(seconds)); simulation.tick() < last;) {
        simulation.records().clear();
        if (!simulation.sense(progress.stop) || !simulation.decide(progress.stop)) throw Canceled();
        ledger.open(simulation.observations(species_), simulation.intents(species_));
        if (!simulation.advance(progress.stop)) throw Canceled();
        ledger.note(simulation.records().events, simulation.time());
    }
    ledger.closeAll(simulation.time());
    return total / creatures / (simulation.time() / 60);
}

}  // namespace shoal
