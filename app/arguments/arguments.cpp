#include "app/arguments/arguments.h"

#include <CLI/CLI.hpp>

#include "app/argument_table.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"

namespace shoal {
namespace {

CLI::Option* addOption(CLI::App& app, const std::string& name, const std::string& help,
                       const Arguments::Handler& handler) {
    const CLI::callback_t callback = [&app, name, handler](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) {
                // CLI11 takes the next word, so `--out --force` would write a folder of that name.
                if (value.starts_with("--") && app.get_option_no_throw(value) != nullptr)
                    throw InputError("its value is missing before " + value);
                handler(value);
            }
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
    const CLI::App& chosen = app.get_subcommands().empty() ? app : *app.get_subcommands()[0];
    for (const CLI::App* command : chosen.get_subcommands({})) names.push_back(command->get_name());
    for (const CLI::Option* option : chosen.get_options()) names.push_back(option->get_name());
    const std::vector<std::string_view> candidates(names.begin(), names.end());
    const std::string_view nearest = nearestWord(extras[0].substr(0, extras[0].find('=')), candidates);
    return "unknown argument " + cited(extras[0]) +
           (nearest.empty() ? "" : "; did you mean " + cited(nearest) + "?");
}

}  // namespace

Arguments::Arguments(const std::string& program, const std::string& summary)
    : app_(std::make_shared<CLI::App>(summary, program)), table_(std::make_shared<std::string>()) {
    app_->set_version_flag("--version", program + " " SHOAL_VERSION);
    app_->footer("Exit status: 0 done, 1 failed, 2 bad input.");
}

Arguments Arguments::subcommand(const std::string& name, const std::string& summary) {
    Arguments command = *this;
    command.app_ = {app_, app_->add_subcommand(name, summary)};
    app_->require_subcommand(1);
    command.list("", "", summary);
    return command;
}

void Arguments::list(const std::string& name, const std::string& value, const std::string& help) {
    *table_ += argumentRow(app_->get_name(), name, value, help);
}

void Arguments::positional(const std::string& name, const std::string& help, const Handler& handler) {
    list(name, "", help);
    addOption(*app_, name, help, handler)->required();
}

void Arguments::required(const std::string& name, const std::string& value, const std::string& help,
                         const Handler& handler) {
    list(name, value, "Required. " + help);
    addOption(*app_, name, help, handler)->type_name(value)->required();
}

void Arguments::optional(const std::string& name, const std::string& value, const std::string& help,
                         const Handler& handler) {
    list(name, value, help);
    addOption(*app_, name, help, handler)->type_name(value);
}

void Arguments::repeated(const std::string& name, const std::string& value, const std::string& help,
                         const Handler& handler) {
    const std::string whole = help + " May be repeated.";
    list(name, value, whole);
    addOption(*app_, name, whole, handler)
        ->type_name(value)
        ->take_all()
        ->allow_extra_args(value.ends_with(" ..."));
}

void Arguments::flag(const std::string& name, const std::string& help, bool& target) {
    list(name, "", help);
    app_->add_flag(name, target, help);
}

std::string Arguments::parse(int argc, char** argv) {
    if (argc == 2 && std::string_view(argv[1]) == kListArguments) return *table_;
    std::ostringstream answer;
    try {
        app_->parse(argc, argv);
    } catch (const CLI::Success& request) {
        app_->exit(request, answer);
    } catch (const CLI::ParseError& error) {
        const std::string hint = hintForExtras(*app_);
        throw InputError((hint.empty() ? error.what() : hint) + "\nRun with --help for the options.");
    }
    return answer.str();
}

bool Arguments::chosen() const {
    return app_->parsed();
}

std::string Arguments::help() const {
    return app_->help();
}

std::int64_t parseBetween(std::string_view text, std::int64_t minimum, std::int64_t maximum) {
    const std::int64_t number = parseInteger(text);
    if (number >= minimum && number <= maximum) return number;
    throw InputError(fmt::format("{} is out of range; use {} to {}", number, minimum, maximum));
}

std::filesystem::path parsePath(std::string_view text) {
    if (text.empty()) throw InputError("the name is empty");
    return text;
}

}  // namespace shoal
