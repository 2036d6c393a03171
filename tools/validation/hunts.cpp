// The lock rate, the alarm's effect on a chase, and the functional response.

#include <utility>

#include "tools/validation/trials.h"

namespace shoal::validation {
namespace {

struct Locks {
    std::vector<double> waits;
    std::vector<double> chases;
    double idleSeconds = 0;
};

Locks observeLocks(const Scenario& scenario, std::uint64_t seed, double seconds) {
    Simulation simulation = startRun(scenario, seed);
    runFor(simulation, seconds);
    Locks locks;
    std::vector<Tick> idleSince(simulation.headCount() + 1, 0);
    locks.idleSeconds = seconds * static_cast<double>(simulation.count(0));
    for (const HuntRecord& hunt : simulation.records().hunts) {
        locks.waits.push_back(
            scenario.seconds(hunt.start - std::exchange(idleSince[hunt.hunter], hunt.tick)));
        locks.chases.push_back(scenario.seconds(hunt.tick - hunt.start));
        locks.idleSeconds -= locks.chases.back();
    }
    for (const ActiveHunt& hunt : simulation.snapshot().hunts) {
        locks.idleSeconds -= scenario.seconds(simulation.tick() - hunt.start);
    }
    return locks;
}

struct LostChase {
    CreatureId hunter = kNoCreature;
    CreatureId prey = kNoCreature;
    Vec3 atAlarm{};  ///< from the hunter to the prey
    Vec3 atReturn{};
};

/// Chases that the alarm ended, where both lived until the hunter had breathed.
std::vector<LostChase> observeLostChases(const Scenario& scenario, std::uint64_t seed, double seconds) {
    Simulation simulation = startRun(scenario, seed);
    Snapshot snapshot;
    const auto separation = [&](const LostChase& chase) -> std::optional<Vec3> {
        const std::optional<CreatureRef> hunter = snapshot.find(chase.hunter);
        const std::optional<CreatureRef> prey = snapshot.find(chase.prey);
        if (!hunter || !prey) return std::nullopt;
        return snapshot.species[prey->species].position[prey->row] -
               snapshot.species[hunter->species].position[hunter->row];
    };
    std::vector<LostChase> waiting;
    std::vector<LostChase> finished;
    const auto isSettled = [&](LostChase chase) {
        const std::optional<CreatureRef> hunter = snapshot.find(chase.hunter);
        const std::optional<Vec3> offset = separation(chase);
        if (!hunter || !offset) return true;
        const State state = snapshot.species[hunter->species].state[hunter->row];
        if (state == State::Surface || state == State::Breathe) return false;
        chase.atReturn = *offset;
        finished.push_back(chase);
        return true;
    };
    while (simulation.time() < seconds) {
        simulation.step();
        for (const HuntRecord& hunt : simulation.records().hunts) {
            if (hunt.outcome != HuntOutcome::OutOfAir) continue;
            simulation.snapshot(snapshot);
            const std::optional<Vec3> offset = separation({hunt.hunter, hunt.prey});
            if (offset) waiting.push_back({hunt.hunter, hunt.prey, *offset});
        }
        simulation.records().clear();
        if (waiting.empty() || simulation.tick() % scenario.nearestTick(0.1) != 0) continue;
        simulation.snapshot(snapshot);
        std::erase_if(waiting, isSettled);
    }
    return finished;
}

/// Every fish that is eaten is replaced at once, somewhere in the water.
double catchesPerHunterMinute(Scenario scenario, std::uint64_t seed, int prey, double seconds) {
    scenario.species[0].count = prey;
    Simulation simulation = startRun(scenario, seed);
    int catches = 0;
    while (simulation.time() < seconds) {
        simulation.step();
        const int eaten = prey - static_cast<int>(simulation.count(0));
        if (eaten > 0) simulation.apply({.action = Action::Add, .species = "fish", .count = eaten});
        catches += eaten;
    }
    return catches / (scenario.species[1].count * seconds / 60);
}

struct HollingFit {
    double attack = 0;    ///< per minute
    double handling = 0;  ///< minutes
    double explained = -HUGE_VAL;
};

/// Least squares. For a given half-saturation density 1 / ah the curve is linear in 1 / h.
HollingFit fitHolling(const Rows& points) {
    const double mean = meanOf(points, [](const auto& point) { return point[1]; });
    const double variance = meanOf(points, [&](const auto& point) { return std::pow(point[1] - mean, 2); });
    HollingFit best;
    for (int step = 0; step <= 1000; ++step) {
        const double half = 0.1 * std::pow(1.01, step);
        const auto shape = [&](const auto& point) { return point[0] / (half + point[0]); };
        const double plateau = meanOf(points, [&](const auto& point) { return shape(point) * point[1]; }) /
                               meanOf(points, [&](const auto& point) { return shape(point) * shape(point); });
        const double error =
            meanOf(points, [&](const auto& point) { return std::pow(point[1] - plateau * shape(point), 2); });
        if (1 - error / variance > best.explained) best = {plateau / half, 1 / plateau, 1 - error / variance};
    }
    return best;
}

}  // namespace

Report checkLockRate(Effort effort) {
    constexpr double kRate = 0.054;
    constexpr double kSeconds = 1000;
    const int seeds = byEffort(effort, 1, 10);
    Report report{.method =
                      "`narwhals` with 3 fish in a 12 m cube, so that prey is always in range; 1,000 s, " +
                      seedRange(seeds) + ". The tolerance on a rate is 3.5 standard errors."};
    for (const int stepsPerSecond : {30, 60, 120}) {
        const Scenario scenario =
            builtIn("narwhals", {{"world.steps_per_second", fmt::to_string(stepsPerSecond)},
                                 {"world.size", "[12, 12, 12]"},
                                 {"world.wall_margin", "2"},
                                 {"species.fish.count", "3"},
                                 {"species.fish.spawn.center", "[0, -6, 0]"},
                                 {"species.narwhal.spawn.center", "[0, -6, 0]"}});
        Locks all;
        for (const Locks& locks :
             overSeeds(seeds, [&](std::uint64_t seed) { return observeLocks(scenario, seed, kSeconds); })) {
            all.waits.insert(all.waits.end(), locks.waits.begin(), locks.waits.end());
            all.chases.insert(all.chases.end(), locks.chases.begin(), locks.chases.end());
            all.idleSeconds += locks.idleSeconds;
        }
        const auto count = static_cast<double>(all.waits.size());
        report.findings.push_back(
            within(fmt::format("locks per idle second, at {} steps a second", stepsPerSecond),
                   count / all.idleSeconds, kRate, 3.5 * kRate / std::sqrt(count), {4}));
        report.findings.push_back(
            within(fmt::format("length of a chase, at {} steps a second", stepsPerSecond), meanOf(all.chases),
                   3.5, 0.001, {3, " s"}));
        Rows waiting;
        for (int time = 0; time <= 80; time += 4)
            waiting.push_back({1.0 * time, meanOf(all.waits, [&](double wait) { return wait >= time; })});
        report.figure += dataBlock(fmt::format("at{}", stepsPerSecond), waiting);
    }
    report.figure += R"(set multiplot; set logscale y
set xlabel 'time since the last chase (s)'; set ylabel 'share still idle'
plot [0:80][0.01:1] exp(-0.054*x) lc 'black' title 'exp(-0.054 t)', $at30 lt 1 pt 6 ps 1.5 title '30 steps a second', \
    $at60 lt 2 pt 2 ps 1.5 title '60', $at120 lt 4 pt 1 ps 1.5 title '120')";
    return report;
}

Report checkAlarm(Effort effort) {
    const int seeds = byEffort(effort, 1, 8);
    const Scenario scenario = builtIn("reef");
    std::vector<LostChase> chases;
    for (const auto& found :
         overSeeds(seeds, [&](std::uint64_t seed) { return observeLostChases(scenario, seed, 600); }))
        chases.insert(chases.end(), found.begin(), found.end());
    Rows distances;
    for (const LostChase& chase : chases) {
        distances.push_back({glm::length(chase.atAlarm), glm::length(chase.atReturn),
                             glm::length(math::level(chase.atAlarm)),
                             glm::length(math::level(chase.atReturn))});
    }
    const auto growth = [&](std::string quantity, int column) -> Finding {
        const double before = meanOf(distances, [&](const auto& row) { return row[column]; });
        const double after = meanOf(distances, [&](const auto& row) { return row[column + 1]; });
        return {std::move(quantity), "grows", fmt::format("{:.1f} m to {:.1f} m", before, after),
                after > before};
    };
    return {.method = fmt::format(
                "`reef` for 10 minutes, {}: {} chases that ended as `out_of_air`, each from the alarm "
                "until the dolphin has finished breathing.",
                seedRange(seeds), chases.size()),
            .findings = {growth("mean distance to the prey", 0), growth("the same, leaving out depth", 2),
                         above("chases after which the prey is farther",
                               meanOf(distances, [](const auto& row) { return row[1] > row[0]; }), 0.75,
                               kPercent)},
            .figure = dataBlock("chases", distances) + R"(set multiplot layout 1,2
set xlabel 'at the alarm (m)'; set ylabel 'after breathing (m)'; set xrange [0:12]; set yrange [0:*]
set title 'Distance from the dolphin to its lost prey'
plot $chases using 1:2 pt 7 ps 0.6 title 'one chase', x lc 'black' title 'no change'
set title 'The same, leaving out depth'
plot $chases using 3:4 pt 7 ps 0.6 title 'one chase', x lc 'black' title 'no change')"};
}

Report checkHolling(Effort effort) {
    constexpr double kSeconds = 600;
    const int seeds = byEffort(effort, 2, 8);
    Scenario scenario = builtIn("reef", {{"species.fish.life.enabled", "false"},
                                         {"species.dolphin.life.enabled", "false"},
                                         {"species.dolphin.count", "6"},
                                         {"species.manatee.count", "0"},
                                         {"kelp.count", "0"}});
    scenario.world.steps_per_second = byEffort(effort, 15, scenario.world.steps_per_second);
    Rows trials;
    Rows means;
    for (int prey = 1; prey <= 256; prey *= 2) {
        const auto rates = overSeeds(seeds, [&](std::uint64_t seed) {
            return catchesPerHunterMinute(scenario, seed, prey, kSeconds);
        });
        for (const double rate : rates) trials.push_back({1.0 * prey, rate});
        means.push_back({1.0 * prey, meanOf(rates)});
    }
    const HollingFit fit = fitHolling(means);
    const auto gain = [&](std::size_t from, std::size_t to) { return means[to][1] / means[from][1]; };
    return {
        .method = fmt::format("`reef` with 6 dolphins that are always hungry, no kelp, and 1 to 256 fish, "
                              "each replaced when it is "
                              "eaten; 10 minutes at {} steps a second, {}.",
                              scenario.world.steps_per_second, seedRange(seeds)),
        .findings = {above("catch rate with 8 fish against 1", gain(0, 3), 2, kTimes),
                     within("catch rate with 256 fish against 128", gain(7, 8), 1, 0.25, kTimes),
                     above("variance of the means that aN / (1 + ahN) explains", fit.explained, 0.9,
                           kPercent),
                     above("fitted handling time h, which includes the rest after a meal", 60 * fit.handling,
                           scenario.species[1].hunt.value().rest_after_meal, {0, " s"})},
        .figure = dataBlock("trials", trials) + dataBlock("means", means) +
                  fmt::format("a = {:f}; h = {:f}\n", fit.attack, fit.handling) +
                  R"(set multiplot; set samples 1000
set xlabel 'fish in the reef, N'; set ylabel 'catches per dolphin per minute'
plot [0:260][0:*] $trials pt 7 ps 0.5 lc 'gray' title 'one seed', $means pt 7 lt 1 title 'mean', \
    a*x/(1+a*h*x) lt 2 lw 2 title 'Holling type II')"};
}

}  // namespace shoal::validation
