#include "core/mechanisms/rules/rules.h"

#include "core/mechanisms/rules/written_rules.h"

namespace shoal {
namespace {

/// A live edit may add a memory or drop one, so the columns are listed anew, always in the same order.
void bindMemories(Population& population) {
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

/// The column is listed only while there is such a rule, and always after the memories.
void bindThrottles(Population& population) {
    const std::optional<RulesParams>& rules = population.species().rules;
    if (!rules) return;
    auto& throttles =
        population.find<Throttles>() ? population.get<Throttles>() : population.attach<Throttles>();
    const bool wasInUse =
        std::exchange(throttles.inUse, rules->enabled && !formula::isBlank(rules->throttle));
    population.remove("rule_throttle");
    if (!throttles.inUse) return;
    population.add("rule_throttle", throttles.wanted);
    if (!wasInUse) throttles.wanted.zero(0, population.capacity());
}

void bindRules(World&, Population& population) {
    bindMemories(population);
    bindThrottles(population);
    if (auto* chases = population.find<Chases>()) chases->rules.reset();
}

/// Not in bindRules, since between two edits of a state that is being restored the rules may not compile.
void compileHuntRules(const World& world, Population& population) {
    auto* chases = population.find<Chases>();
    const Species& species = population.species();
    if (chases != nullptr && !chases->rules && active(species.rules))
        chases->rules = std::make_shared<WrittenRules>(*world.scenario, species, nullptr);
}

/// It runs after all else that sets a throttle. A rule that glides must not drown an animal.
void setThrottles(const Step& step) {
    for (Population& population : step.world.populations) {
        const auto* throttles = population.find<Throttles>();
        if (throttles == nullptr || !throttles->inUse) continue;
        // A throttle of 0 is a coast, which the continuous gait does not have.
        const float least = population.species().swim.gait == Gait::Continuous ? 1e-3F : 0;
        step.forRows(population, [&](std::size_t row) {
            if (throttles->wanted[row] >= 1 && !population.needsAir(row))
                population.throttle[row] =
                    std::clamp<float>(throttles->wanted[row] - 1, least, Throttles::kMost);
        });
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

std::shared_ptr<const Controller> followRules(const Scenario& scenario, const Species& species,
                                              std::shared_ptr<const Controller> base) {
    if (!active(species.rules)) return base;
    return std::make_shared<WrittenRules>(scenario, species, std::move(base));
}

}  // namespace

Mechanism rulesMechanism() {
    return {.bind = bindRules,
            .stages = {{Phase::Sense, "decide", recallMemories},
                       {Phase::Steer, "decide", storeMemories},
                       {Phase::Steer, "decide", nullptr, setThrottles}},
            .prepareDecisions = compileHuntRules,
            .amend = followRules};
}

}  // namespace shoal
