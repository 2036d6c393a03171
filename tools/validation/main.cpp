#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "core/base/atomic_file.h"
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
    Effort effort = Effort::Full;
    int jobs = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
    std::filesystem::path folder;
    std::vector<Check> checks;
};

void printUsage(std::FILE* stream) {
    fmt::print(stream,
               "Usage: shoal-validate [--quick] [--jobs N] [--out DIR] [CHECK]...\n"
               "Reruns the model's checks and prints expected beside measured.\n"
               "  --quick    fewer seeds and coarser steps\n"
               "  --jobs N   runs at once, 1 to 1024; by default one for each core\n"
               "  --out DIR  also write each table, and draw each figure with gnuplot\n"
               "Checks, all by default:");
    for (const Check& check : allChecks()) fmt::print(stream, " {}", check.name);
    fmt::print(stream, "\n");
}

bool readJobs(std::string_view text, int& jobs) {
    const char* end = text.data() + text.size();
    const std::from_chars_result result = std::from_chars(text.data(), end, jobs);
    return result.ec == std::errc() && result.ptr == end && jobs >= 1 && jobs <= 1024;
}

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
    std::ptrdiff_t failed = 0;
    bool drawn = true;
    for (const Check& check : request.checks) {
        fmt::print("## {}\n\n", check.name);
        std::fflush(stdout);
        Report report;
        withJobs(request.jobs, [&] { report = check.run(request.effort); });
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
        for (int index = 1; index < argc; ++index) {
            const std::string_view argument = argv[index];
            const auto check = std::ranges::find(known, argument, &Check::name);
            if (check != known.end()) {
                request.checks.push_back(*check);
            } else if (argument == "--quick") {
                request.effort = Effort::Quick;
            } else if (argument == "--out" && index + 1 < argc) {
                request.folder = argv[++index];
            } else if (argument == "--jobs" && index + 1 < argc && readJobs(argv[index + 1], request.jobs)) {
                ++index;
            } else if (argument == "--help") {
                printUsage(stdout);
                return 0;
            } else {
                fmt::print(stderr, "shoal-validate: '{}' is not a check or an option with a valid value\n",
                           argument);
                printUsage(stderr);
                return 2;
            }
        }
        if (request.checks.empty()) request.checks.assign(known.begin(), known.end());
        return runChecks(request);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "shoal-validate: %s\n", error.what());
        return 1;
    }
}
