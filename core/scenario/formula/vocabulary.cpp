#include "core/scenario/formula/vocabulary.h"

#include <algorithm>

#include "core/mechanisms/all_readings.h"
#include "core/scenario/schema/traits.h"

namespace shoal {

std::vector<WrittenRule> writtenRulesOf(const RulesParams& rules) {
    std::vector<WrittenRule> all{{"steer", rules.steer, formula::Type::Vector},
                                 {"dash", rules.dash},
                                 {"hunt", rules.hunt},
                                 {"surface", rules.surface},
                                 {"throttle", rules.throttle},
                                 {"target", rules.target},
                                 {"give_up", rules.give_up},
                                 {"strike", rules.strike}};
    for (const auto& [name, text] : rules.memories) all.push_back({"memories." + name, text});
    return all;
}

Vocabulary::Vocabulary(const Scenario& scenario, const Species& species) {
    using formula::Type;
    const auto add = [&](std::string name, Type type, std::string_view help, Meaning meaning) {
        if (std::ranges::find(inputs, name, &formula::Input::name) != inputs.end()) return;
        const bool random = meaning.kind >= Kind::Uniform && meaning.kind <= Kind::Direction;
        inputs.push_back({std::move(name), type, std::string(help), random});
        meanings.push_back(std::move(meaning));
    };
    if (species.rules) {
        for (const auto& [name, value] : species.rules->constants)
            add(name, Type::Number, "A constant.", {Kind::Parameter, &value});
        for (const auto& [name, text] : species.rules->memories) {
            add(name, Type::Number, "A memory.", {Kind::Memory, nullptr, name});
            add("neighbors." + name, Type::Number,
                "The mean of this memory over its neighbors; 0 when it is alone.",
                {Kind::NeighborMemory, nullptr, name});
        }
    }
    std::size_t reading = 0;
#define SHOAL_ADD_READING(name, type, help, ...) \
    add(name, Type::type, help, {Kind::Reading, nullptr, {}, reading++});
    SHOAL_ALL_READINGS(SHOAL_ADD_READING, SHOAL_SKIP, SHOAL_SKIP)
    for (std::size_t zone = 0; zone < scenario.zones.size(); ++zone) {
        std::string name = scenario.zones[zone].name;
        for (char& letter : name) letter = formula::isFreeName(std::string("_") + letter) ? letter : '_';
        add("zone." + name, Type::Number, "Whether it is in this zone.", {Kind::Zone, nullptr, {}, zone});
    }
    add("random", Type::Number, "A new random number from 0 to 1.", {Kind::Uniform});
    add("random_normal", Type::Number, "A new normal random number, with mean 0 and deviation 1.",
        {Kind::Normal});
    add("random_direction", Type::Vector, "A new random direction, with length 1.", {Kind::Direction});

    for (const ParameterTable& table : parameterTables()) {
        const void* fields = table.perSpecies ? table.findIn(species) : nullptr;
        for (const Parameter& parameter : table.parameters) {
            if (fields == nullptr || !canDiffer({&table, &parameter})) continue;
            add(std::string(table.name) + "." + std::string(parameter.name), Type::Number, parameter.help,
                {Kind::Parameter, parameter.address(fields)});
        }
    }
}

std::optional<formula::Formula> Vocabulary::compile(const WrittenRule& rule) const {
    if (formula::isBlank(rule.text)) return std::nullopt;
    return formula::Formula(rule.text, inputs, rule.type);
}

}  // namespace shoal
