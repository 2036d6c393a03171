// Measures history against a baseline in the same run. Not a CTest test.

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <random>

#include "app/arguments/arguments.h"
#include "core/base/atomic_file.h"
#include "core/history/export_results.h"
#include "core/history/run.h"
#include "core/history/saved_run.h"
#include "core/scenario/scenario_file.h"

namespace shoal {
namespace {

/// Processor time, which other programs disturb less than they do the wall clock.
template <class Work>
double processorSeconds(const Work& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void simulate(Run& run, double seconds) {
    for (Tick left = run.scenario().nearestTick(seconds); left > 0; --left) run.step();
}

double megabytes(std::uintmax_t bytes) {
    return static_cast<double>(bytes) / (1 << 20);
}

/// What a chart reads for one frame: every population, and every breather's oxygen.
void reportChartCost(const Run& run) {
    constexpr int kPixels = 800;
    constexpr int kFrames = 20;
    const Records& records = run.branches().front().records;
    std::size_t points = 0;
    const double seconds = processorSeconds([&] {
        for (int frame = 0; frame < kFrames; ++frame) {
            for (std::uint64_t species = 0; species < run.scenario().species.size(); ++species) {
                points +=
                    records.series({Measure::Population, species}).thinned(0, run.tick(), kPixels).size();
            }
            for (const Breather& breather : records.breathers()) {
                points +=
                    records.series({Measure::Oxygen, breather.id}).thinned(0, run.tick(), kPixels).size();
            }
        }
    });
    fmt::print("  chart data at {} s: {:.2f} ms, {} points of {} samples\n", run.simulation().time(),
               1000 * seconds / kFrames, points / kFrames,
               records.populations.size() + records.oxygen.size());
}

void reportSeeks(Run& run) {
    const Tick end = run.branches().front().end;
    std::mt19937 random(1);
    std::vector<double> costs;
    for (int trial = 0; trial < 40; ++trial) {
        const auto tick = static_cast<Tick>(random() % (end - run.scenario().nearestTick(10)));
        const double seek = processorSeconds([&] { run.seek(0, tick); });
        costs.push_back(10 * seek / processorSeconds([&] { simulate(run, 10); }));
    }
    std::ranges::sort(costs);
    fmt::print("a seek costs as much as simulating {:.1f} s (median of {}), at most {:.1f} s\n",
               costs[costs.size() / 2], costs.size(), costs.back());
}

int seekInAnHour() {
    Run run(loadScenario("reef").scenario, {.simulation = {.threads = 1}});
    simulate(run, 3600);
    fmt::print("one hour of reef: {:.0f} MB of history\n", megabytes(run.historyBytes()));
    reportSeeks(run);
    return 0;
}

/// Linux only; elsewhere empty.
std::string peakResidentMemory() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (word == "VmHWM:" && status >> word) return fmt::format("{} MB", std::stol(word) / 1024);
    }
    return {};
}

bool sameBytes(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::ifstream first(a, std::ios::binary);
    std::ifstream second(b, std::ios::binary);
    using Bytes = std::istreambuf_iterator<char>;
    return first && second && std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

/// A long run must stay within its budget, and export the very rows that were streamed out as it ran.
int longRun(int hours, std::size_t budget, const std::string& stepsPerSecond) {
    const std::vector<Setting> settings{{"world.steps_per_second", stepsPerSecond}};
    const auto folder = std::filesystem::temp_directory_path() / ("shoal-benchmark-" + uniqueFileSuffix());
    Run run(loadScenario("reef", settings).scenario, {.simulation = {.threads = 1}, .historyBytes = budget});
    ResultWriter streamed(folder / "streamed", run.scenario());
    streamed.write(run.newRecords());
    std::size_t peak = 0;
    while (run.tick() < run.scenario().nearestTick(3600.0 * hours)) {
        run.step();
        streamed.write(run.newRecords());
        peak = std::max(peak, run.historyBytes());
        for (const double seconds : {60, 3600, 36000}) {
            if (run.tick() == run.scenario().nearestTick(seconds)) reportChartCost(run);
        }
    }
    streamed.finish(run.summary());
    const History history = run.capture();
    exportResults(history, folder / "exported");
    saveRun(history, folder / "run.shoal");
    bool same = true;
    for (const auto& file : std::filesystem::directory_iterator(folder / "streamed")) {
        if (file.path().filename() == ".shoal-files") continue;
        same = same && sameBytes(file, folder / "exported" / file.path().filename());
    }
    fmt::print(
        "{} h of reef, {} creatures at the end: history at most {:.1f} of {:.0f} MB, process at most {}\n",
        hours, run.simulation().headCount(), megabytes(peak), megabytes(budget), peakResidentMemory());
    fmt::print("{} checkpoints; saved run {:.0f} MB; export {} the streamed files ({} oxygen rows)\n",
               history.checkpoints.size(), megabytes(std::filesystem::file_size(folder / "run.shoal")),
               same ? "equals" : "DIFFERS FROM", history.branches.front().records.oxygen.size());
    reportSeeks(run);
    std::filesystem::remove_all(folder);
    return same && peak <= budget ? 0 : 1;
}

}  // namespace
}  // namespace shoal

int main(int argc, char** argv) try {
    int hours = 24;
    std::size_t megabytes = shoal::kDefaultHistoryBytes >> 20;
    std::string steps = "60";
    shoal::Arguments program("history-benchmark", "Measures history against a baseline in the same run.");
    program.subcommand("seek", "Seek within an hour.");
    shoal::Arguments day = program.subcommand("day", "Keep a long run within its budget.");
    day.optional("HOURS", "N", "24 by default.", shoal::between(hours, 1, 1000));
    day.optional("MEGABYTES", "N", "The budget.", shoal::between(megabytes, 1, 1'000'000));
    day.optional("STEPS_PER_SECOND", "N", "60 by default.", shoal::into(steps));
    if (const std::string answer = program.parse(argc, argv); !answer.empty())
        return std::fputs(answer.c_str(), stdout) < 0 ? 1 : 0;
    return day.chosen() ? shoal::longRun(hours, megabytes << 20, steps) : shoal::seekInAnHour();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
