#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"

namespace shoal::cli {
namespace {

constexpr std::string_view kReferenceIntroduction = R"(# Parameters

Every key of a [scenario file](scenarios.md). A range includes its ends, and applies to each number of a list.
A live key may change during a run, from the editor or by a scheduled `set`.

`shoal-cli params --markdown > docs/parameters.md` writes this page.
)";

struct ReferenceSection {
    std::string prefix;
    std::string heading;
    std::span<const Parameter> parameters;
    bool optional = false;
    bool listed = false;
};

std::vector<ReferenceSection> referenceSections() {
    const Scenario example{.species = {{.name = "NAME"}}};
    std::vector<ReferenceSection> sections;
    for (const ParameterTable& table : parameterTables()) {
        const std::string key = tableKey(example, table, 0);
        sections.push_back({key.empty() ? "" : key + ".", key.empty() ? "Top of the file" : "`[" + key + "]`",
                            table.parameters, table.optional});
    }
    sections.push_back({"[[zone]] ", "`[[zone]]`", zoneTable().parameters});
    sections.push_back({"[[place]] ", "`[[place]]`", placeParameters(), false, true});
    sections.push_back({"[[schedule]] ", "`[[schedule]]`", scheduleParameters(), false, true});
    sections.push_back({"", "The front page, at the top of the file", frontPageParameters()});
    sections.push_back({"[[control]] ", "`[[control]]`, beside a `key` or the keys of a command",
                        std::span(controlParameters()).first(2), false, true});
    sections.push_back({"[view] ", "`[view]`", viewParameters(), false, true});
    return sections;
}

/// Empty where leaving the key out means something other than a value.
std::string statedDefault(const ReferenceSection& section, const Parameter& parameter) {
    const std::string_view name = parameter.name;
    const bool none =
        parameter.help.ends_with("Required.") || parameter.initial == Value(std::string()) ||
        (section.listed && (name == "id" || name == "count" || name == "fraction" || name == "position" ||
                            name == "range" || name == "until" || name == "to" || name == "target" ||
                            name == "yaw" || name == "pitch" || name == "overlays"));
    return none ? "" : tomlValue(parameter.initial);
}

std::string referenceAsText() {
    std::string text;
    for (const ReferenceSection& section : referenceSections()) {
        for (const Parameter& parameter : section.parameters) {
            std::vector<std::string> facts;
            const auto state = [&](std::string_view label, std::string_view fact) {
                if (!fact.empty()) facts.push_back(std::string(label) + std::string(fact));
            };
            state("default ", statedDefault(section, parameter));
            state("range ", describeRange(parameter));
            state("unit ", parameter.unit);
            state("", parameter.live ? "live" : "");
            text += fmt::format("{}{}{}{}\n    {}\n", section.prefix, parameter.name,
                                facts.empty() ? "" : "   ", fmt::join(facts, "; "), parameter.help);
        }
        text += '\n';
    }
    return text;
}

std::string referenceAsMarkdown() {
    std::string text(kReferenceIntroduction);
    for (const ReferenceSection& section : referenceSections()) {
        text += fmt::format("\n## {}\n\n{}", section.heading,
                            section.optional ? "Off without this table.\n\n" : "");
        text += "| key | default | range | unit | live | meaning |\n| --- | --- | --- | --- | --- | --- |\n";
        for (const Parameter& parameter : section.parameters) {
            const std::string initial = statedDefault(section, parameter);
            text += fmt::format("| `{}` | {} | {} | {} | {} | {} |\n", parameter.name,
                                initial.empty() ? "" : "`" + initial + "`", describeRange(parameter),
                                parameter.unit, parameter.live ? "yes" : "", parameter.help);
        }
    }
    return text;
}

class ParamsCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.flag("--markdown", "Print the reference page of the manual.", markdown_);
    }

    int run() override {
        printResult(markdown_ ? referenceAsMarkdown() : referenceAsText());
        return kExitDone;
    }

private:
    bool markdown_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> makeParamsCommand() {
    return std::make_unique<ParamsCommand>();
}

}  // namespace shoal::cli
