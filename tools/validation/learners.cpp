// The shipped policies against the built-in behavior.

#include "tools/validation/trials.h"

namespace shoal::validation {
namespace {

struct Bout {
    double catchesPerMinute = 0;
    double drownings = 0;
    double dolphinMinutes = 0;
    double fishNearWalls = 0;  ///< a share of their time
};

Bout holdBout(const Scenario& arena, std::uint64_t seed, int minutes) {
    constexpr SpeciesIndex kFish = 0;
    constexpr SpeciesIndex kDolphin = 1;
    constexpr double kNear = 1.5;
    const Triple& size = arena.world.size;
    Simulation simulation = startRun(arena, seed);
    Snapshot snapshot;
    Bout bout;
    double fishSeconds = 0;
    for (int second = 0; second < 60 * minutes; ++second) {
        runFor(simulation, 1);
        simulation.snapshot(snapshot);
        for (std::size_t row = 0; row < snapshot.species[kFish].size(); ++row) {
            const Vec3 place = snapshot.species[kFish].position[row];
            const double room = std::min(
                {size[0] / 2 - std::abs(place.x), size[1] + place.y, size[2] / 2 - std::abs(place.z)});
            bout.fishNearWalls += room < kNear ? 1 : 0;
            ++fishSeconds;
        }
        bout.dolphinMinutes += static_cast<double>(simulation.count(kDolphin)) / 60;
    }
    bout.fishNearWalls /= fishSeconds;
    for (const EventRecord& event : simulation.records().events) {
        if (event.kind != EventKind::Death) continue;
        if (event.cause == DeathCause::Predation) bout.catchesPerMinute += 1.0 / minutes;
        if (event.cause == DeathCause::Drowning) ++bout.drownings;
    }
    return bout;
}

}  // namespace

Report checkLearning(Effort effort) {
    const int seeds = byEffort(effort, 4, 20);
    const int minutes = byEffort(effort, 3, 5);
    const auto boutsIn = [&](const std::string& name) {
        const Scenario arena = builtIn(name);
        return overSeeds(seeds, [&](std::uint64_t seed) { return holdBout(arena, seed, minutes); });
    };
    const std::vector<Bout> written = boutsIn("arena");
    const std::vector<Bout> fish = boutsIn("learned-fish");
    const std::vector<Bout> dolphins = boutsIn("learned-dolphin");
    const double usual = meanOf(written, &Bout::catchesPerMinute);

    Rows rows;
    for (int seed = 0; seed < seeds; ++seed) {
        rows.push_back({static_cast<double>(firstSeed()) + seed, written[seed].catchesPerMinute,
                        fish[seed].catchesPerMinute, dolphins[seed].catchesPerMinute});
    }
    return {
        .method = fmt::format("`arena`, `learned-fish` and `learned-dolphin` for {} minutes, {}. The "
                              "built-in dolphins catch {:.1f} built-in fish a minute.",
                              minutes, seedRange(seeds), usual),
        .findings = {below("learned fish: catches a minute, 25% fewer", meanOf(fish, &Bout::catchesPerMinute),
                           0.75 * usual, {1}),
                     below("learned fish: time within 1.5 m of a wall or the floor",
                           meanOf(fish, &Bout::fishNearWalls), 0.25, kPercent),
                     above("learned dolphins: catches a minute", meanOf(dolphins, &Bout::catchesPerMinute),
                           usual, {1}),
                     below("learned dolphins: drownings in 100 dolphin-minutes",
                           100 * meanOf(dolphins, &Bout::drownings) / meanOf(dolphins, &Bout::dolphinMinutes),
                           2, {1})},
        .figure = dataBlock("bouts", rows) +
                  "set multiplot\nset xlabel 'seed'\nset ylabel 'catches a minute'\nset yrange [0:*]\nset "
                  "offsets 0.5, 0.5\n"
                  "plot $bouts using 1:2 pointtype 7 title 'built-in', '' using 1:3 pointtype 9 title "
                  "'learned fish', "
                  "'' using 1:4 pointtype 5 title 'learned dolphins'\n"};
}

}  // namespace shoal::validation
