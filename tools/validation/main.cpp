#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "app/arguments/arguments.h"
#include "core/base/atomic_file.h"
#include "core/base/error.h"
#include "tools/validation/checks.h"

namespace {

using namespace shoal::validation;

constexpr std::string_view kFigureStyle = R"(set encoding utf8
set terminal pngcairo size 1200,420 font 'sans,10' noenhanced
set linetype 1 linecolor '#0072b2'
set linetype 2 linecolor '#d55e00'
set linetype 3 linecolor '#cc79a7'
set linetype 4 linecolor '#009e73'
set border 3
set tics nomirror out
set bmargin 6
set key bmargin center horizontal samplen 2
)";

struct Request {
    bool quick = false;
    int jobs = 0;
    std::filesystem::path folder;
    std::vector<Check> checks;
};

std::string tableOf(const Report& report) {
    std::string table = report.method + "\n\n| quantity | expected | measured |\n| --- | --- | --- |\n";
    for (const Finding& finding : report.findings) {
        table += fmt::format("| {} | {} | {}{} |\n", finding.quantity, finding.expected, finding.measured,
                             finding.passed ? "" : " **FAILED**");
    }
    return table;
}

/// In the current folder, so that nothing but a check's own name reaches the shell.
bool drawFigure(std::string_view name, const Report& report) {
    shoal::writeFileAtomically(
        fmt::format("{}.gnuplot", name),
        fmt::format("{}set output '{}.png'\n{}\nunset multiplot\n", kFigureStyle, name, report.figure));
    if (std::system(fmt::format("gnuplot {}.gnuplot", name).c_str()) == 0) return true;
    fmt::print(stderr, "shoal-validate: could not draw {}.png; is gnuplot installed?\n", name);
    return false;
}

int runChecks(const Request& request) {
    if (!request.folder.empty()) {
        std::filesystem::create_directories(request.folder);
        std::filesystem::current_path(request.folder);
    }
    setJobs(request.jobs);
    std::ptrdiff_t failed = 0;
    bool drawn = true;
    for (const Check& check : request.checks) {
        fmt::print("## {}\n\n", check.name);
        std::fflush(stdout);
        const Report report = check.run(request.quick ? Effort::Quick : Effort::Full);
        fmt::print("{}\n", tableOf(report));
        failed += std::ranges::count(report.findings, false, &Finding::passed);
        if (request.folder.empty()) continue;
        shoal::writeFileAtomically(fmt::format("{}.md", check.name), tableOf(report));
        drawn = drawFigure(check.name, report) && drawn;
    }
    fmt::print("{}\n",
               failed == 0 ? "Every criterion is met." : fmt::format("Criteria not met: {}.", failed));
    return failed == 0 && drawn ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        Request request;
        const std::span<const Check> known = allChecks();
        std::string names;
        for (const Check& check : known) names += fmt::format(" {}", check.name);
        shoal::Arguments arguments("shoal-validate",
                                   "Reruns the model's checks and prints expected beside measured.");
        arguments.repeated("CHECK", "NAME ...", "By default all of" + names + ".",
                           [&](const std::string& name) {
                               const auto check = std::ranges::find(known, name, &Check::name);
                               if (check == known.end())
                                   throw shoal::InputError("'" + name + "' is not one of" + names);
                               request.checks.push_back(*check);
                           });
        arguments.flag("--quick", "Fewer seeds and coarser steps.", request.quick);
        arguments.optional("--jobs", "N", "Runs at once; by default one for each core.",
                           shoal::between(request.jobs, 1, 1024));
        arguments.optional("--out", "DIR", "Also write each table, and draw each figure with gnuplot.",
                           shoal::into(request.folder, shoal::parsePath));
        if (const std::string answer = arguments.parse(argc, argv); !answer.empty())
            return std::fputs(answer.c_str(), stdout) < 0 ? 1 : 0;
        if (request.checks.empty()) request.checks.assign(known.begin(), known.end());
        return runChecks(request);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "shoal-validate: %s\n", error.what());
        return dynamic_cast<const shoal::InputError*>(&error) != nullptr ? 2 : 1;
    }
}
