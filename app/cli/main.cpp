#include <csignal>
#include <filesystem>

#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "core/scenario/text.h"

namespace shoal::cli {
namespace {

std::string startedAs;

/// oneTBB's threads start one another, and one that cannot throws where nothing can catch it.
[[noreturn]] void reportUncaught() {
    try {
        if (const std::exception_ptr uncaught = std::current_exception()) std::rethrow_exception(uncaught);
    } catch (const std::exception& error) {
        say(std::string(error.what()) + "; if memory or threads are capped, lower --jobs or --threads",
            MessageKind::Error);
        std::_Exit(kExitFailed);
    }
    std::abort();
}

int dispatch(int argc, char** argv) {
    Arguments program("shoal-cli", "Shoal simulates an underwater ecosystem.");
    std::vector<std::pair<Arguments, std::unique_ptr<Subcommand>>> commands;
    const auto add = [&](Arguments arguments, std::unique_ptr<Subcommand> command) {
        command->declare(arguments);
        commands.emplace_back(std::move(arguments), std::move(command));
    };
#define SHOAL_ADD_SUBCOMMAND(name, factory, summary) add(program.subcommand(name, summary), factory());
    SHOAL_SUBCOMMANDS(SHOAL_ADD_SUBCOMMAND)
    if (argc < 2) {
        say(program.help());
        return kExitBadInput;
    }
    const std::string answer = program.parse(argc, argv);
    for (const auto& [arguments, command] : commands) {
        if (answer.empty() && arguments.chosen()) return command->run();
    }
    printResult(answer);
    return kExitDone;
}

}  // namespace

const std::string& programPath() {
    return startedAs;
}

}  // namespace shoal::cli

int main(int argc, char** argv) {
    using namespace shoal;
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);  // a file-size limit is then a failed write, with its message
#endif
    std::set_terminate(cli::reportUncaught);
    try {
        const std::filesystem::path program = argc > 0 ? argv[0] : "shoal-cli";
        cli::startedAs =
            pathToUtf8(program.has_parent_path() ? absolute(program).lexically_normal() : program);
        return cli::dispatch(argc, argv);
    } catch (const InputError& error) {
        for (const Diagnostic& fault : error.diagnostics()) cli::sayFault(fault);
        return cli::kExitBadInput;
    } catch (const std::bad_alloc&) {
        cli::say("out of memory", cli::MessageKind::Error);
    } catch (const std::exception& error) {
        cli::say(error.what(), cli::MessageKind::Error);
    }
    return cli::kExitFailed;
}
