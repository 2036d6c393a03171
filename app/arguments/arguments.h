#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace CLI {
class App;
}

namespace shoal {

/// The arguments of a program without Qt, or of one of its subcommands. An InputError from a handler is
/// reported under the option's name.
class Arguments {
public:
    using Handler = std::function<void(const std::string&)>;

    Arguments(const std::string& program, const std::string& summary);
    /// A program that has subcommands needs exactly one.
    Arguments subcommand(const std::string& name, const std::string& summary);

    void positional(const std::string& name, const std::string& help, const Handler& handler);
    void required(const std::string& name, const std::string& value, const std::string& help,
                  const Handler& handler);
    void optional(const std::string& name, const std::string& value, const std::string& help,
                  const Handler& handler);
    void repeated(const std::string& name, const std::string& value, const std::string& help,
                  const Handler& handler);
    void flag(const std::string& name, const std::string& help, bool& target);

    /// Calls the handlers. Returns what to print in place of running, as for --help, or else nothing. Throws
    /// InputError.
    std::string parse(int argc, char** argv);
    /// Whether this subcommand was named.
    bool chosen() const;
    std::string help() const;

private:
    void list(const std::string& name, const std::string& value, const std::string& help);

    std::shared_ptr<CLI::App> app_;
    std::shared_ptr<std::string> table_;  ///< what --list-arguments prints
};

// These throw InputError.
std::int64_t parseBetween(std::string_view text, std::int64_t minimum, std::int64_t maximum);
std::filesystem::path parsePath(std::string_view text);

// Handlers that keep a value.
template <class Value, class Parse = std::identity>
Arguments::Handler into(Value& target, Parse parse = {}) {
    return [&target, parse](const std::string& text) { target = parse(text); };
}
template <class Number>
Arguments::Handler between(Number& target, std::int64_t minimum, std::int64_t maximum) {
    return into(target, [=](const std::string& text) {
        return static_cast<Number>(parseBetween(text, minimum, maximum));
    });
}

}  // namespace shoal
