#include <map>

#include "core/base/random.h"
#include "tools/validation/trials.h"

namespace shoal::validation {
namespace {

constexpr double kSettled = 60, kLifted = 120, kSardineSeconds = 240, kSardineSample = 2;

struct SardineRun {
    bool keptBall = true;
    double nearestNeighbor = 0;
    double catches = 0;  ///< for each dolphin and minute
    std::vector<double> depths{};
    std::vector<std::byte> end{};
};

double medianDepth(const SpeciesSnapshot& fish) {
    std::vector<float> heights = fish.position.y;
    const auto middle = heights.begin() + std::ssize(heights) / 2;
    std::ranges::nth_element(heights, middle);
    return -*middle;
}

SardineRun runSardines(const Scenario& scenario, std::uint64_t seed) {
    Simulation simulation = startRun(scenario, seed, kSardineSample);
    SardineRun run;
    Snapshot now;
    while (simulation.time() < kSardineSeconds) {
        runFor(simulation, kSardineSample);
        simulation.snapshot(now);
        const SchoolSample school = largestSchool(simulation, 0);
        run.depths.push_back(medianDepth(now.species[0]));
        if (now.time() > kSettled)
            run.nearestNeighbor += school.nearestNeighbor * kSardineSample / (kSardineSeconds - kSettled);
        if (now.time() >= kLifted && (run.depths.back() >= 4 || school.size < 0.8 * simulation.count(0)))
            run.keptBall = false;
    }
    const double dolphinMinutes = std::max(1, scenario.species[1].count) * (kSardineSeconds - kSettled) / 60;
    for (const HuntRecord& hunt : simulation.records().hunts) {
        if (hunt.outcome == HuntOutcome::Caught && scenario.seconds(hunt.tick) > kSettled)
            run.catches += 1 / dolphinMinutes;
    }
    run.end = simulation.checkpoint();
    return run;
}

struct Cascade {
    std::size_t reached = 0;
    double speed = 0;  ///< of its front when it has reached half of the school; 0 if it never does
};

/// Startles a few fish, each in a copy of a run's end from which the dolphins have gone.
std::vector<Cascade> startleOneAtATime(Scenario scenario, std::uint64_t seed, const SardineRun& run,
                                       int trials) {
    const SimulationOptions options{.sampling = {.enabled = false}, .threads = 1};
    scenario.seed = seed;
    Simulation quiet(scenario, run.end, options);
    quiet.apply({.action = Action::Remove, .species = "dolphin"});
    runFor(quiet, scenario.species[0].startle.value().interval + 1);
    const SpeciesSnapshot before = quiet.snapshot().species[0];
    std::map<CreatureId, Vec3> places;
    for (std::size_t row = 0; row < before.size(); ++row) places[before.id[row]] = before.position[row];

    std::vector<Cascade> cascades;
    // Ids were given out at random places.
    for (auto first = places.begin(); std::ssize(cascades) < trials; ++first) {
        Simulation simulation(scenario, quiet.checkpoint(), options);
        simulation.apply({.action = Action::Startle, .id = first->first});
        std::map<CreatureId, Vec3> calm = places;
        Cascade cascade;
        Snapshot now;
        for (Tick steps = 0; cascade.speed == 0; ++steps) {
            simulation.step();
            simulation.snapshot(now);
            const SpeciesSnapshot& fish = now.species[0];
            if (std::ranges::count(fish.startled, 1.0F) == 0) break;
            std::vector<double> front;
            for (std::size_t row = 0; row < fish.size(); ++row) {
                if (fish.startled[row] > 0 && calm.erase(fish.id[row]) > 0)
                    front.push_back(
                        glm::length(Space(scenario.world).offset(first->second, places[fish.id[row]])));
            }
            cascade.reached += front.size();
            if (2 * cascade.reached >= fish.size()) cascade.speed = meanOf(front) / scenario.seconds(steps);
        }
        cascades.push_back(cascade);
    }
    return cascades;
}

/// The share of passes that give a fountain. In each, a dolphin that does not hunt swims straight through the
/// middle of a calm school at 4 m/s, from another side.
double shareOfFountains(Scenario scenario, std::uint64_t seed, const SardineRun& calm, double angle,
                        int passes) {
    constexpr float kSpeed = 4, kApproach = 3;
    scenario.seed = seed;
    const SpeciesSnapshot fish = Simulation(scenario, calm.end).snapshot().species[0];
    const Space space(scenario.world);
    Vec3 center(0), drift(0);
    for (std::size_t row = 0; row < fish.size(); ++row) {
        const Vec3 place = space.offset(math::level(fish.position[0]), fish.position[row]);
        scenario.place.push_back({"fish", toTriple(place), toTriple(fish.velocity[row])});
        center += place / static_cast<float>(fish.size());
        drift += fish.velocity[row] / static_cast<float>(fish.size());
    }
    scenario.species[0].count = 0;
    scenario.species[0].flee.value().angle_degrees = angle;
    Species& dolphin = scenario.species[1];
    dolphin = {.name = dolphin.name,
               .body = dolphin.body,
               .swim = {.speed = kSpeed, .coast = {0, 0}},
               .brain = {.wander = 0}};
    scenario.place.emplace_back();
    double fountains = 0;
    for (int pass = 0; pass < passes; ++pass) {
        const Vec3 velocity = Random(seed, pass, 0, Purpose::Spawn).levelDirection() * kSpeed;
        scenario.place.back() = {"dolphin", toTriple(center + (drift - velocity) * kApproach),
                                 toTriple(velocity)};
        Simulation simulation = startRun(scenario, seed, 10);
        runFor(simulation, kApproach + 8);
        if (std::ranges::count(simulation.records().patterns, Pattern::Fountain, &PatternRecord::pattern) > 0)
            ++fountains;
    }
    return fountains / passes;
}

constexpr std::array kFleeAngles{0.0, 30.0, 45.0};

/// All that one seed gives.
struct SardineTrials {
    SardineRun pod, unherded, alone, calm, podWithoutDodge, aloneWithoutDodge;
    std::array<double, kFleeAngles.size()> fountains;
    double fastWaves, smallCascades, waveSpeed;
};

SardineTrials trySardines(std::uint64_t seed, Effort effort) {
    const Setting one{"species.dolphin.count", "1"};
    const Setting noDodge{"species.fish.stamina.dodge", "0"};
    const auto run = [&](const std::vector<Setting>& settings) {
        return runSardines(builtIn("sardine-run", settings), seed);
    };
    const Scenario hunted = builtIn("sardine-run");
    const Scenario empty = builtIn("sardine-run", {{"species.dolphin.count", "0"}});
    SardineTrials trials{};
    trials.pod = runSardines(hunted, seed);
    trials.calm = runSardines(empty, seed);
    trials.unherded = run({{"species.dolphin.herd.enabled", "false"}});
    trials.alone = run({one});
    if (effort == Effort::Full) {
        trials.podWithoutDodge = run({noDodge});
        trials.aloneWithoutDodge = run({noDodge, one});
    }
    for (std::size_t index = 0; index < kFleeAngles.size(); ++index)
        trials.fountains[index] =
            shareOfFountains(empty, seed, trials.calm, kFleeAngles[index], byEffort(effort, 8, 3));
    const Species& fish = hunted.species[0];
    const double burst = fish.swim.speed * fish.flee.value().speed_boost;
    const int startles = byEffort(effort, 20, 10);
    const std::vector<Cascade> waves = startleOneAtATime(hunted, seed, trials.pod, startles);
    trials.waveSpeed = meanOf(waves, &Cascade::speed);
    trials.fastWaves = meanOf(waves, [&](const Cascade& wave) { return wave.speed >= 1.5 * burst; });
    trials.smallCascades = meanOf(startleOneAtATime(empty, seed, trials.calm, startles),
                                  [](const Cascade& cascade) { return cascade.reached <= 10; });
    return trials;
}

}  // namespace

Report checkSardineRun(Effort effort) {
    using Kind = SardineRun SardineTrials::*;
    const int seeds = byEffort(effort, 1, 12);
    const auto trials = overSeeds(seeds, [&](std::uint64_t seed) { return trySardines(seed, effort); });
    const auto mean = [&](Kind kind, auto measure) {
        return meanOf(trials, [&](const SardineTrials& one) { return (one.*kind).*measure; });
    };
    Report report{.method =
                      fmt::format("`sardine-run` for 240 s, {}. Spacing and catches are means from 60 s on.",
                                  seedRange(seeds))};
    const auto add = [&](Finding finding) { report.findings.push_back(std::move(finding)); };
    const auto addRatio = [&](auto compare, const char* quantity, auto measure, Kind kind, Kind other,
                              double limit) {
        add(compare(quantity, mean(kind, measure) / mean(other, measure), limit, kTimes));
        report.findings.back().measured +=
            fmt::format(" ({:.2f} against {:.2f})", mean(kind, measure), mean(other, measure));
    };
    using Of = SardineTrials;
    add(above("runs with a ball under 4 m deep from 120 s on", mean(&Of::pod, &SardineRun::keptBall), 0.8,
              kPercent));
    add(below("the same without herding", mean(&Of::unherded, &SardineRun::keptBall), 0.1, kPercent));
    addRatio(below, "nearest neighbor in m, against no dolphins", &SardineRun::nearestNeighbor, &Of::pod,
             &Of::calm, 0.6);
    addRatio(above, "catches a dolphin-minute, a pod of 8 against one alone", &SardineRun::catches, &Of::pod,
             &Of::alone, 1.7);
    addRatio(above, "against 8 that do not herd", &SardineRun::catches, &Of::pod, &Of::unherded, 1.15);
    if (effort == Effort::Full) {
        const double gain = mean(&Of::pod, &SardineRun::catches) / mean(&Of::alone, &SardineRun::catches);
        addRatio(below, "against one alone, both with `stamina.dodge = 0`", &SardineRun::catches,
                 &Of::podWithoutDodge, &Of::aloneWithoutDodge, gain);
    }
    for (std::size_t index = 0; index < kFleeAngles.size(); ++index) {
        const std::string quantity =
            fmt::format("staged passes with a fountain, at a flee angle of {}°", kFleeAngles[index]);
        const double share = meanOf(trials, [&](const Of& one) { return one.fountains[index]; });
        add(index == 0 ? below(quantity, share, 0.1, kPercent) : above(quantity, share, 0.75, kPercent));
    }
    add(above("startles that cross half of a frightened school at 1.5 times the burst speed",
              meanOf(trials, &Of::fastWaves), 0.8, kPercent));
    report.findings.back().measured +=
        fmt::format(" ({:.1f} m/s on average)", meanOf(trials, &Of::waveSpeed));
    add(above("startles that stay within ten fish of a calm school", meanOf(trials, &Of::smallCascades), 0.8,
              kPercent));

    Rows depths;
    for (const SardineTrials& one : trials) {
        for (std::size_t sample = 0; sample < one.pod.depths.size(); ++sample)
            depths.push_back({kSardineSample * static_cast<double>(sample + 1), one.pod.depths[sample],
                              one.unherded.depths[sample]});
        depths.emplace_back();
    }
    report.figure = dataBlock("depths", depths) + R"(
set title 'A pod that herds lifts the school'; set xlabel 'time (s)'; set ylabel 'median depth of the fish (m)'
plot [0:240][25:0] $depths using 1:2 with lines title '8 dolphins that herd', '' using 1:3 with lines title '8 that do not')";
    return report;
}

}  // namespace shoal::validation
