#include "core/experiments/fit/watching.h"

#include <fmt/format.h>

#include "core/experiments/fit/simulated_tracks.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/validation/validation.h"

namespace shoal {

Scenario scenarioShowing(const std::shared_ptr<const Recording>& recording) {
    const Vec3 size = recording->tracks.arena.size;
    const double across = std::max({size.x, size.y, size.z});
    if (across > kWidestWorld)
        throw InputError(fmt::format("the tracks cover {:.0f} m, but a world at most {} m; check the scale",
                                     across, kWidestWorld));
    const ScenarioFile tank = loadScenario("tank");
    std::vector<Setting> settings = tankSettings(recording->tracks);
    settings.push_back(headCountSetting(tank.scenario, 0, recording->headCount));
    // They are checked below, once the fish have their size.
    Scenario scenario = tank.scenario;
    for (const Setting& setting : settings) {
        const ParameterRef ref = findParameter(scenario, setting.key);
        setValue(scenario, ref, parseValue(*ref.parameter, setting.value));
    }
    Species& fish = scenario.species.at(0);

    // Tracks do not say how long the animals are. Those far from the tank's fish in spacing or pace get a
    // model of their own scale, from which a fit can start.
    constexpr double kGlidingShare = 0.27;  // of their cruise speed, which the tank's fish average
    const auto ifFar = [](double ratio) { return ratio > 0 && (ratio < 0.5 || ratio > 2) ? ratio : 1; };
    const double length = std::fmin(
        across / 10, std::fmax(across / 100, recording->distributions[kNeighbor].quantile(0.5) / 2));
    const double larger = std::clamp(ifFar(length / fish.body.length), 0.1, 1000.0);
    const double faster = std::clamp(
        ifFar(recording->distributions[kSpeed].mean() / (kGlidingShare * fish.swim.speed)), 0.01, 500.0);
    FlockParams& flock = fish.flock ? *fish.flock : fish.flock.emplace();
    for (double* each :
         {&fish.body.length, &fish.body.radius, &flock.radius, &flock.spacing, &scenario.world.wall_margin})
        *each =
            std::clamp(std::round(*each * larger * 1e4) / 1e4, each == &flock.radius ? 0.01 : 0.001, 1000.0);
    for (double* each : {&fish.swim.speed, &scenario.world.wall_peak})
        *each = std::round(*each * faster * 1e5) / 1e5;
    fish.body.area /= faster;  // so that form drag ends a glide as soon

    scenario.name = recording->name;
    scenario.description = "Tracks of real animals.";
    scenario.front.charts = {"compare", "schools"};
    scenario.front.about = fmt::format(
        "**Real animals: {} of them, for {:.0f} s at {:.4g} frames a second.**\n\n"
        "{:.1f}% of their positions are missing. **Compare** lays their measures over those of a model, "
        "which you can edit or **Fit** to them.",
        recording->headCount, recording->tracks.duration(), recording->tracks.rate,
        100 * recording->gapShare);
    if (larger != 1 || faster != 1) scenario.front.controls.clear();
    scenario.recording = recording;
    validate(scenario);
    return scenario;
}

}  // namespace shoal
