#include "core/mechanisms/stamina/stamina.h"

#include "core/mechanisms/fleeing/fleeing.h"
#include "core/world/rates.h"

namespace shoal {
namespace {

void bindStamina(World&, Population& population) {
    if (!active(population.species().stamina) || population.find<Stamina>()) return;
    population.add("stamina", population.attach<Stamina>().left);
    if (auto* danger = population.find<Danger>()) population.add("vigor", danger->vigor, ColumnRole::Scratch);
}

void startFresh(const World&, Population& population, std::size_t row, const Newcomer&, Random&) {
    if (auto* stamina = population.find<Stamina>()) stamina->left[row] = 1;
}

void tire(const Step& step, Population& population) {
    auto* stamina = population.find<Stamina>();
    auto* danger = population.find<Danger>();
    if (stamina == nullptr || danger == nullptr) return;
    const Coefficient drain = population.coefficient(&StaminaParams::drain);
    const Coefficient recovery =
        population.coefficient([](const Traits& own) { return 1 / own(&StaminaParams::recovery_time); });
    step.forRows(population, [&, dt = step.world.dt()](std::size_t row) {
        const float panic = danger->panic[row];
        danger->vigor[row] = panic * static_cast<float>(stamina->left[row]);
        stamina->left[row] = shareAfter(stamina->left[row], recovery[row], drain[row] * panic * panic, dt);
    });
}

const char* findStaminaFault(const World& world) {
    for (const Population& population : world.populations) {
        const auto* stamina = population.find<Stamina>();
        if (stamina != nullptr && !stamina->left.allWithin(population.size(), 0, 1))
            return "stamina is out of range";
    }
    return nullptr;
}

}  // namespace

Mechanism staminaMechanism() {
    return {.bind = bindStamina,
            .start = startFresh,
            .stages = {{Phase::Sense, "stamina", tire}},
            .findFault = findStaminaFault};
}

}  // namespace shoal
