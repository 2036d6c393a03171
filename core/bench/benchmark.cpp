#include "core/bench/benchmark.h"

#include <fmt/format.h>

#include <chrono>
#include <functional>
#include <limits>

#include "core/bench/textbook.h"
#include "core/bench/workloads.h"
#include "core/playback/runner.h"
#include "core/scenario/scenario_file.h"

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace shoal::bench {
namespace {

constexpr double kUsualNeighbors = 30;
constexpr int kRounds = 5;
constexpr SimulationOptions kUnrecorded{.sampling = {.enabled = false}};

double secondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Something to time. `round` does some steps and returns how many creature-steps that was.
struct Contender {
    Timing timing;
    std::function<double()> round;
    std::function<void(Timing&)> finish;
    std::function<void()> prepare = [] {};
    std::function<std::vector<StageTime>()> stages = [] { return std::vector<StageTime>(); };
};

SimulationOptions settings(const Options& options, int threads, bool records) {
    return {.sampling = {.enabled = records}, .threads = threads, .simd = options.simd};
}

/// Every round starts from the same state, before the fish can gather into another density.
Contender simulated(const std::string& name, const Simulation& start, const SimulationOptions& options,
                    int stepsPerRound) {
    const auto simulation = std::make_shared<std::optional<Simulation>>();
    const auto prepare = [simulation, options, scenario = start.scenario(), state = start.checkpoint()] {
        simulation->emplace(*scenario, state, options);
        for (int warming = 0; warming < 2; ++warming) (*simulation)->step();
        (*simulation)->timeStages(true);
    };
    const auto round = [simulation, stepsPerRound] {
        const std::uint64_t before = (*simulation)->agentSteps();
        for (int step = 0; step < stepsPerRound; ++step) {
            (*simulation)->step();
            (*simulation)->records().clear();
        }
        return static_cast<double>((*simulation)->agentSteps() - before);
    };
    const auto finish = [simulation](Timing& timing) {
        timing.creatures = (*simulation)->headCount();
        timing.neighbors = TextbookFlock((*simulation)->snapshot()).meanNeighbors();
    };
    return {{.name = name}, round, finish, prepare, [simulation] { return (*simulation)->stageTimes(); }};
}

Contender textbook(const std::string& name, const Snapshot& start) {
    const auto flock = std::make_shared<TextbookFlock>(start);
    flock->step();
    const auto round = [flock] {
        flock->step();
        return static_cast<double>(flock->boids().size());
    };
    const auto finish = [flock](Timing& timing) {
        timing.creatures = flock->boids().size();
        timing.neighbors = flock->meanNeighbors();
    };
    return {{.name = name}, round, finish};
}

/// Contenders take turns, and each keeps its best round: other work on the machine only ever adds time.
/// Returns their nanoseconds a creature-step.
std::vector<double> race(Report& report, std::vector<Contender> contenders) {
    constexpr double kUntimed = std::numeric_limits<double>::infinity();
    for (Contender& each : contenders) each.timing.nanoseconds = each.timing.serial = kUntimed;
    for (int round = 0; round < kRounds; ++round) {
        for (Contender& each : contenders) {
            each.prepare();
            double work = 0;
            const double sharedBefore = secondsInSharedWork();
            const double seconds = secondsOf([&] { work = each.round(); });
            const double serial = seconds - (secondsInSharedWork() - sharedBefore);
            each.timing.serial = std::min(each.timing.serial, serial * 1e9 / work);
            if (seconds * 1e9 / work >= each.timing.nanoseconds) continue;
            each.timing.nanoseconds = seconds * 1e9 / work;
            each.timing.stages = each.stages();
        }
    }
    std::vector<double> best;
    best.reserve(contenders.size());
    for (Contender& each : contenders) {
        each.finish(each.timing);
        report.timings.push_back(each.timing);
        best.push_back(each.timing.nanoseconds);
    }
    return best;
}

/// For a race that ended with a workload on one thread and on two. Only the second tells shared work from the
/// rest.
void addSerialShare(Report& report, std::string_view workload) {
    const std::span pair = std::span(report.timings).last(2);
    report.figures.push_back({fmt::format("the serial share of {}", workload),
                              100 * pair[1].serial / pair[0].nanoseconds, "% of one thread's time"});
}

void memory([[maybe_unused]] const Options& options, [[maybe_unused]] Report& report) {
#ifdef __linux__
    const int fish = options.fish * 10;
    Simulation simulation(flockingAlone(fish, kUsualNeighbors), settings(options, 0, false));
    for (int step = 0; step < 5; ++step) simulation.step();
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    report.figures.push_back(
        {fmt::format("peak memory at {} fish", fish), usage.ru_maxrss * 1024.0 / fish, "bytes a fish"});
#endif
}

void againstTextbook(const Options& options, Report& report, double neighbors,
                     const std::vector<SimdTarget>& targets) {
    const Scenario scenario = flockingAlone(options.fish, neighbors);
    const std::string workload = fmt::format("{} neighbors", neighbors);
    std::vector<Contender> contenders{
        textbook(workload + ", textbook", Simulation(scenario, settings(options, 1, false)).snapshot())};
    std::vector<std::string> names;
    for (const SimdTarget simd : targets) {
        names.push_back(fmt::format("{}, {}", workload, instructionSetFor(simd)));
        contenders.push_back(simulated(names.back(), Simulation(scenario, kUnrecorded),
                                       settings({.simd = simd}, 1, false), 4));
    }
    const std::vector<double> times = race(report, std::move(contenders));
    for (std::size_t index = 0; index < names.size(); ++index) {
        report.figures.push_back(
            {names[index] + " against the textbook", times[0] / times[index + 1], "times as fast"});
    }
}

void flocking(const Options& options, Report& report) {
    std::vector<SimdTarget> targets{options.simd};
    if (instructionSetFor(options.simd) == "AVX-512") targets.push_back(SimdTarget::Avx2);
    againstTextbook(options, report, kUsualNeighbors, targets);
}

void dense(const Options& options, Report& report) {
    againstTextbook(options, report, 300, {options.simd});
}

void threads(const Options& options, Report& report) {
    const Scenario scenario = flockingAlone(options.fish, kUsualNeighbors);
    const auto times =
        race(report,
             {simulated("one thread", Simulation(scenario, kUnrecorded), settings(options, 1, false), 15),
              simulated("two threads", Simulation(scenario, kUnrecorded), settings(options, 2, false), 15)});
    report.figures.push_back({"two threads against one", times[0] / times[1], "times as fast"});
    addSerialShare(report, "flocking alone");
}

void scaling(const Options& options, Report& report) {
    const std::array sizes{options.fish / 10, options.fish, options.fish * 10};
    std::vector<Contender> contenders;
    contenders.reserve(sizes.size());
    for (const int fish : sizes) {
        contenders.push_back(simulated(fmt::format("{} fish", fish),
                                       Simulation(flockingAlone(fish, kUsualNeighbors), kUnrecorded),
                                       settings(options, 1, false), 4));
    }
    const auto times = race(report, std::move(contenders));
    for (std::size_t index = 1; index < sizes.size(); ++index) {
        report.figures.push_back({fmt::format("{} fish against {}", sizes[index], sizes[index - 1]),
                                  10 * times[index] / times[index - 1], "times the time"});
    }
    report.figures.push_back({fmt::format("the sort's share at {} fish", sizes.back()),
                              100 * report.timings.back().shareOf("sort"), "% of the time"});
}

void mechanisms(const Options& options, Report& report) {
    // A round is one simulated second, so that it holds one sample.
    const Scenario everything = everyMechanism(options.fish, kUsualNeighbors, options.fish / 100);
    const int second = everything.world.steps_per_second;
    const auto times = race(
        report,
        {simulated("flocking alone", Simulation(flockingAlone(options.fish, kUsualNeighbors), kUnrecorded),
                   settings(options, 1, false), second),
         simulated("every mechanism, 1% hunters", Simulation(everything, kUnrecorded),
                   settings(options, 1, true), second),
         simulated("every mechanism, two threads", Simulation(everything, kUnrecorded),
                   settings(options, 2, true), second)});
    report.figures.push_back(
        {"every mechanism against flocking alone", times[1] / times[0], "times the time"});
    addSerialShare(report, "every mechanism");
}

void writtenRule(const Options& options, Report& report) {
    const Scenario plain = flockingAlone(options.fish, kUsualNeighbors);
    Scenario steered = plain;
    steered.species.front().rules = urgeAsRule();
    Scenario alarmed = steered;
    alarmed.species.front().rules = {.memories = {{"alarm", "max(random() < 0.01, neighbors.alarm)"}}};
    const auto contender = [&](const char* name, const Scenario& scenario) {
        // Every fish decides once in these steps.
        return simulated(name, Simulation(scenario, kUnrecorded), settings(options, 1, false), 12);
    };
    const auto times =
        race(report, {contender("no rule", plain), contender("a rule as long as the urge", steered),
                      contender("a memory that spreads", alarmed)});
    report.figures.push_back({"a rule as long as the urge", 100 * (times[1] / times[0] - 1), "% more time"});
    report.figures.push_back({"a memory that spreads", times[2] / times[0], "times the time"});
}

void attention(const Options& options, Report& report) {
    const auto contender = [&](const char* name, double blindDegrees, int nearest) {
        Scenario scenario = flockingAlone(options.fish, kUsualNeighbors);
        FlockParams& flock = scenario.species.front().flock.value();
        flock.blind_degrees = blindDegrees;
        flock.neighbors = nearest;
        return simulated(name, Simulation(scenario, kUnrecorded), settings(options, 1, false), 4);
    };
    const auto times = race(report, {contender("heeding all", 0, 0), contender("a blind angle", 60, 0),
                                     contender("the 7 nearest", 0, 7)});
    report.figures.push_back({"a blind angle against flocking alone", times[1] / times[0], "times the time"});
    report.figures.push_back({"the 7 nearest against flocking alone", times[2] / times[0], "times the time"});
}

void reef(const Options& options, Report& report) {
    const Scenario scenario = loadScenario("reef").scenario;
    const int steps = 60 * scenario.world.steps_per_second;
    const auto times = race(report, {simulated("reef, one thread", Simulation(scenario, kUnrecorded),
                                               settings(options, 1, true), steps),
                                     simulated("reef, two threads", Simulation(scenario, kUnrecorded),
                                               settings(options, 2, true), steps)});
    const double stepSeconds = times[0] * 1e-9 * report.timings.back().creatures;
    report.figures.push_back({"reef, two threads against one", times[0] / times[1], "times as fast"});
    report.figures.push_back({"reef against real time", scenario.seconds(1) / stepSeconds, "times as fast"});
}

void lagoon(const Options& options, Report& report) {
    const auto contender = [&](const char* name) {
        const Scenario scenario = loadScenario(name).scenario;
        return simulated(name, Simulation(scenario, kUnrecorded), settings(options, 1, true),
                         60 * scenario.world.steps_per_second);
    };
    const auto times = race(report, {contender("reef"), contender("lagoon")});
    report.figures.push_back(
        {"lagoon against reef, for a creature-step", times[1] / times[0], "times the time"});
}

void baitBall(const Options& options, Report& report) {
    constexpr double kFormingSeconds = 20;
    Scenario scenario = loadScenario("bait-ball").scenario;
    scenario.species.front().count = std::min(scenario.species.front().count, options.fish);
    Simulation forming(scenario, settings(options, 0, false));
    while (forming.time() < kFormingSeconds) forming.step();
    const int second = scenario.world.steps_per_second;
    const auto times =
        race(report, {textbook("formed bait-ball, textbook flocking", forming.snapshot()),
                      simulated("formed bait-ball", forming, settings(options, 1, true), second)});
    report.figures.push_back({"formed bait-ball, every mechanism, against textbook flocking",
                              times[0] / times[1], "times as fast"});
}

void sardineRun(const Options& options, Report& report) {
    constexpr double kSettlingSeconds = 5;
    const int fish = options.fish / 5;
    Simulation packed(packedSardines(fish), settings(options, 0, false));
    while (packed.time() < kSettlingSeconds) packed.step();
    const Scenario plain = flockingAlone(fish, TextbookFlock(packed.snapshot()).meanNeighbors());
    const auto times = race(report, {simulated("flocking alone, as dense", Simulation(plain, kUnrecorded),
                                               settings(options, 1, false), 4),
                                     simulated("packed sardine-run", packed, settings(options, 1, true),
                                               packed.scenario()->world.steps_per_second)});
    report.figures.push_back(
        {"packed sardine-run against flocking alone", times[1] / times[0], "times the time"});
}

void snapshots(const Options& options, Report& report) {
    constexpr int kSteps = 60;
    const Scenario scenario = flockingAlone(options.fish, kUsualNeighbors);
    const auto runner = std::make_shared<Runner>();
    runner->open(scenario, {.simulation = settings(options, 1, false), .keepHistory = false});
    runner->setSpeed(kUnlimitedSpeed);
    runner->step();
    runner->settled().wait();
    const auto play = [runner] {
        const std::shared_ptr<const Snapshot> onShow = runner->state()->snapshot;
        runner->playUntil(onShow->tick + kSteps);
        runner->settled().wait();
        return static_cast<double>(onShow->headCount()) * kSteps;
    };
    const auto finish = [runner](Timing& timing) {
        timing.creatures = runner->state()->snapshot->headCount();
        timing.neighbors = TextbookFlock(*runner->state()->snapshot).meanNeighbors();
    };
    const auto times = race(report, {simulated("no snapshots", Simulation(scenario, kUnrecorded),
                                               settings(options, 1, false), kSteps),
                                     {{.name = "worker taking snapshots"}, play, finish}});
    report.figures.push_back(
        {"the worker's speed with snapshots", 100 * times[0] / times[1], "% of that without"});
}

/// The size and crowding of the flocking model by which agent-based frameworks are compared. Its
/// 10,000 birds have 55 in range on a torus 358.5 wide.
void frameworks(const Options& options, Report& report) {
    race(report, {simulated("10000 fish, 55 neighbors", Simulation(flockingAlone(10'000, 55), kUnrecorded),
                            settings(options, 1, false), 10)});
}

}  // namespace

double Timing::shareOf(std::string_view stage) const {
    double all = 0;
    double named = 0;
    for (const StageTime& each : stages) {
        all += each.seconds;
        named += each.name == stage ? each.seconds : 0;
    }
    return all > 0 ? named / all : 0;
}

std::span<const Case> cases() {
    static constexpr std::array kCases{Case{"memory", memory},       Case{"flocking", flocking},
                                       Case{"dense", dense},         Case{"threads", threads},
                                       Case{"scaling", scaling},     Case{"mechanisms", mechanisms},
                                       Case{"reef", reef},           Case{"bait-ball", baitBall},
                                       Case{"snapshots", snapshots}, Case{"frameworks", frameworks},
                                       Case{"rules", writtenRule},   Case{"lagoon", lagoon},
                                       Case{"attention", attention}, Case{"sardine-run", sardineRun}};
    return kCases;
}

}  // namespace shoal::bench
