#include "core/mechanisms/fear/fear.h"

#include "core/mechanisms/fleeing/fleeing.h"
#include "core/world/rates.h"

namespace shoal {
namespace {

void bindFear(World&, Population& population) {
    if (!active(population.species().fear) || population.find<Fear>()) return;
    auto& fear = population.attach<Fear>();
    population.add("fear", fear.level);
    population.add("packed_push", fear.push, ColumnRole::Scratch);
}

void frighten(const Step& step, Population& population) {
    auto* fear = population.find<Fear>();
    const auto* danger = population.find<Danger>();
    if (fear == nullptr || danger == nullptr) return;
    const Coefficient rise = population.coefficient(&FearParams::rise);
    const Coefficient fade =
        population.coefficient([](const Traits& own) { return 1 / own(&FearParams::fade_time); });
    step.forRows(population, [&, dt = step.world.dt()](std::size_t row) {
        fear->level[row] = shareAfter(fear->level[row], rise[row] * danger->panic[row], fade[row], dt);
    });
}

const char* findFearFault(const World& world) {
    for (const Population& population : world.populations) {
        const auto* fear = population.find<Fear>();
        if (fear != nullptr && !fear->level.allWithin(population.size(), 0, 1)) return "fear is out of range";
    }
    return nullptr;
}

}  // namespace

void packWhenAfraid(Population& school, Coefficient& push) {
    auto* fear = school.find<Fear>();
    if (fear == nullptr) return;
    const Coefficient packing = school.coefficient(&FearParams::packing);
    for (std::size_t row = 0; row < school.size(); ++row) {
        const float share = 1 - packing[row] * static_cast<float>(fear->level[row]);
        fear->push[row] = push[row] * share * share * share;
    }
    push.each = &fear->push;
}

Mechanism fearMechanism() {
    return {.bind = bindFear, .stages = {{Phase::Sense, "fear", frighten}}, .findFault = findFearFault};
}

}  // namespace shoal
