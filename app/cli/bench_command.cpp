#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/common_options.h"
#include "core/bench/benchmark.h"
#include "core/scenario/text.h"

namespace shoal::cli {
namespace {

std::string benchTable(const bench::Report& report) {
    std::string text = fmt::format("{:<36}{:>10}{:>11}{:>10}  {}\n", "workload", "creatures", "neighbors",
                                   "ns a step", "stages");
    for (const bench::Timing& timing : report.timings) {
        text += fmt::format("{:<36}{:>10}{:>11.1f}{:>10.1f} ", timing.name, timing.creatures,
                            timing.neighbors, timing.nanoseconds);
        for (const StageTime& stage : timing.stages) {
            const double percent = 100 * timing.shareOf(stage.name);
            if (percent >= 0.5) text += fmt::format(" {} {:.0f}%", stage.name, percent);
        }
        text += '\n';
    }
    text += '\n';
    for (const bench::Figure& figure : report.figures)
        text += fmt::format("{:<62}{:>8.2f} {}\n", figure.name, figure.value, figure.unit);
    return text;
}

std::string benchJson(const bench::Report& report, SimdTarget simd) {
    using Json = nlohmann::ordered_json;
    Json result{{"version", SHOAL_VERSION},
                {"simd", instructionSetFor(simd)},
                {"timings", Json::array()},
                {"figures", Json::array()}};
    for (const bench::Timing& timing : report.timings) {
        Json shares = Json::object();
        for (const StageTime& stage : timing.stages) shares[stage.name] = timing.shareOf(stage.name);
        result["timings"].push_back({{"name", timing.name},
                                     {"creatures", timing.creatures},
                                     {"neighbors", timing.neighbors},
                                     {"ns_per_creature_step", timing.nanoseconds},
                                     {"stage_shares", shares}});
    }
    for (const bench::Figure& figure : report.figures) {
        result["figures"].push_back({{"name", figure.name}, {"value", figure.value}, {"unit", figure.unit}});
    }
    return result.dump(2) + '\n';
}

class BenchCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        std::vector<std::string_view> names;
        for (const bench::Case& each : bench::cases()) names.push_back(each.name);
        const std::string choices = fmt::format("{}", fmt::join(names, ", "));
        arguments.flag("--json", "Print JSON instead of a table.", json_);
        arguments.repeated("--only", "CASE", "Run only this case: " + choices + ".",
                           [this, names, choices](const std::string& name) {
                               if (std::ranges::count(names, name) == 0)
                                   throw InputError(cited(name) + " is not one of " + choices);
                               only_.push_back(name);
                           });
        arguments.optional("--fish", "N", "Size of the standard workload; 100000 by default.",
                           between(options_.fish, 1000, 500'000));
        declareSimd(arguments, options_.simd);
    }

    int run() override {
        bench::Report report;
        for (const bench::Case& each : bench::cases()) {
            if (!only_.empty() && std::ranges::count(only_, each.name) == 0) continue;
            say(fmt::format("measuring {}", each.name));
            each.run(options_, report);
        }
        printResult(json_ ? benchJson(report, options_.simd) : benchTable(report));
        return kExitDone;
    }

private:
    bench::Options options_;
    std::vector<std::string> only_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> makeBenchCommand() {
    return std::make_unique<BenchCommand>();
}

}  // namespace shoal::cli
