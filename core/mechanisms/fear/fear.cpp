#include "core/mechanisms/fear/fear.h"

#include "core/mechanisms/fleeing/fleeing.h"
#include "core/world/rates.h"

namespace shoal {
namespace {

void bindFright(World&, Population& population) {
    if (!active(population.species().fear) || population.find<Fright>()) return;
    auto& fright = population.attach<Fright>();
    population.add("fear", fright.level);
    population.add("packed_push", fright.push, ColumnRole::Scratch);
}

void frighten(const Step& step, Population& population) {
    auto* fright = population.find<Fright>();
    const auto* fear = population.find<Fear>();
    if (fright == nullptr || fear == nullptr) return;
    const Coefficient rise = population.coefficient(&FearParams::rise);
    const Coefficient fade =
        population.coefficient([](const Traits& own) { return 1 / own(&FearParams::fade_time); });
    step.forRows(population, [&, dt = step.world.dt()](std::size_t row) {
        fright->level[row] = shareAfter(fright->level[row], rise[row] * fear->panic[row], fade[row], dt);
    });
}

const char* findFrightFault(const World& world) {
    for (const Population& population : world.populations) {
        const auto* fright = population.find<Fright>();
        if (fright != nullptr && !fright->level.allWithin(population.size(), 0, 1))
            return "fear is out of range";
    }
    return nullptr;
}

}  // namespace

void packWhenAfraid(Population& school, Coefficient& push) {
    auto* fright = school.find<Fright>();
    if (fright == nullptr) return;
    const Coefficient packing = school.coefficient(&FearParams::packing);
    for (std::size_t row = 0; row < school.size(); ++row) {
        const float share = 1 - packing[row] * static_cast<float>(fright->level[row]);
        fright->push[row] = push[row] * share * share * share;
    }
    push.each = &fright->push;
}

Mechanism fearMechanism() {
    return {.bind = bindFright, .stages = {{Phase::Sense, "fear", frighten}}, .findFault = findFrightFault};
}

}  // namespace shoal
