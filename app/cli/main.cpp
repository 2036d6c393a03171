#include <CLI/CLI.hpp>
#include <csignal>
#include <filesystem>
#include <map>

#include "app/argument_table.h"
#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "core/scenario/text.h"

namespace shoal::cli {
namespace {

std::string& storedProgramPath() {
    static std::string path;
    return path;
}

CLI::Option* addOption(CLI::App& app, const std::string& name, const std::string& help,
                       const Arguments::Handler& handler) {
    const CLI::callback_t callback = [name, handler](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) handler(value);
        } catch (const InputError& error) {
            throw InputError(name + ": " + error.what());
        }
        return true;
    };
    return app.add_option(name, callback, help);
}

/// A remedy for the first argument that no option took.
std::string hintForExtras(const CLI::App& app) {
    const std::vector<std::string> extras = app.remaining(true);
    if (extras.empty()) return {};
    std::vector<std::string> names;
    if (app.get_subcommands().empty()) {
        for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
    } else {
        for (const CLI::Option* option : app.get_subcommands()[0]->get_options())
            names.push_back(option->get_name());
    }
    const std::vector<std::string_view> candidates(names.begin(), names.end());
    const std::string_view nearest = nearestWord(extras[0].substr(0, extras[0].find('=')), candidates);
    return "unknown argument " + cited(extras[0]) +
           (nearest.empty() ? "" : "; did you mean " + cited(nearest) + "?");
}

/// oneTBB's threads start one another, and one that cannot throws where nothing can catch it.
[[noreturn]] void reportUncaught() {
    try {
        if (const std::exception_ptr uncaught = std::current_exception()) std::rethrow_exception(uncaught);
    } catch (const std::exception& error) {
        say(std::string(error.what()) + "; if memory or threads are capped, lower --threads",
            MessageKind::Error);
        std::_Exit(kExitFailed);
    }
    std::abort();
}

int dispatch(int argc, char** argv) {
    CLI::App app("Shoal simulates an underwater ecosystem.", "shoal-cli");
    app.set_version_flag("--version", "shoal-cli " SHOAL_VERSION);
    app.require_subcommand(1);
    app.footer("Exit status: 0 done, 1 failed, 2 bad input.");

    std::map<const CLI::App*, std::unique_ptr<Subcommand>> commands;
    std::string table;
    const auto add = [&](const char* name, std::unique_ptr<Subcommand> command, const char* summary) {
        CLI::App* parser = app.add_subcommand(name, summary);
        table += argumentRow(name, "", "", summary);
        Arguments arguments(*parser, table);
        command->declare(arguments);
        commands[parser] = std::move(command);
    };
#define SHOAL_ADD_SUBCOMMAND(name, factory, summary) add(name, factory(), summary);
    SHOAL_SUBCOMMANDS(SHOAL_ADD_SUBCOMMAND)

    if (argc == 2 && std::string_view(argv[1]) == kListArguments) {
        printResult(table);
        return kExitDone;
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        const std::string hint = hintForExtras(app);
        if (argc >= 2) sayFault({.message = hint.empty() ? error.what() : hint});
        say(argc < 2 ? app.help() : "Run with --help for the options.");
        return kExitBadInput;
    }
    return commands.at(app.get_subcommands().front())->run();
}

}  // namespace

void Arguments::list(const std::string& name, const std::string& value, const std::string& help) {
    table_ += argumentRow(app_.get_name(), name, value, help);
}

void Arguments::positional(const std::string& name, const std::string& help, const Handler& handler) {
    list(name, "", help);
    addOption(app_, name, help, handler)->required();
}

void Arguments::required(const std::string& name, const std::string& value, const std::string& help,
                         const Handler& handler) {
    list(name, value, "Required. " + help);
    addOption(app_, name, help, handler)->type_name(value)->required();
}

void Arguments::optional(const std::string& name, const std::string& value, const std::string& help,
                         const Handler& handler) {
    list(name, value, help);
    addOption(app_, name, help, handler)->type_name(value);
}

void Arguments::repeated(const std::string& name, const std::string& value, const std::string& help,
                         const Handler& handler) {
    const std::string whole = help + " May be repeated.";
    list(name, value, whole);
    addOption(app_, name, whole, handler)
        ->type_name(value)
        ->take_all()
        ->allow_extra_args(value.ends_with(" ..."));
}

void Arguments::flag(const std::string& name, const std::string& help, bool& target) {
    list(name, "", help);
    app_.add_flag(name, target, help);
}

const std::string& programPath() {
    return storedProgramPath();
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
        cli::storedProgramPath() =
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
