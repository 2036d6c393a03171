#include "core/mechanisms/rules/rules.h"

#include "core/mechanisms/rules/written_rules.h"

namespace shoal {
namespace {

/// A live edit may add a memory or drop one, so the columns are listed anew, always in the same order.
void bindMemories(World&, Population& population) {
    const std::optional<RulesParams>& rules = population.species().rules;
    if (!rules) return;
    auto& byName =
        (population.find<Memories>() ? population.get<Memories>() : population.attach<Memories>()).byName;
    for (const auto& [name, memory] : byName) {
        population.remove(memoryKey(name));
        population.remove("next " + name);
    }
    std::erase_if(byName, [&](const auto& old) { return !rules->memories.contains(old.first); });
    for (const auto& [name, formula] : rules->memories) {
        population.add(memoryKey(name), byName[name].value).shownAs = memoryKey(name);
        population.add("next " + name, byName[name].next, ColumnRole::Scratch);
    }
}

/// A memory stays as it is unless a controller writes it.
void recallMemories(const Step&, Population& population) {
    auto* memories = population.find<Memories>();
    if (memories == nullptr) return;
    for (auto& [name, memory] : memories->byName) {
        for (const std::uint32_t row : population.deciding()) memory.next[row] = memory.value[row];
    }
}

void storeMemories(const Step&, Population& population) {
    auto* memories = population.find<Memories>();
    if (memories == nullptr) return;
    for (auto& [name, memory] : memories->byName) {
        for (const std::uint32_t row : population.deciding()) memory.value[row] = memory.next[row];
    }
}

std::shared_ptr<const Controller> followRules(const Species& species,
                                              std::shared_ptr<const Controller> base) {
    if (!active(species.rules)) return base;
    return std::make_shared<WrittenRules>(species, std::move(base));
}

}  // namespace

Mechanism rulesMechanism() {
    return {.bind = bindMemories,
            .stages = {{Phase::Sense, "decide", recallMemories}, {Phase::Steer, "decide", storeMemories}},
            .amend = followRules};
}

}  // namespace shoal
