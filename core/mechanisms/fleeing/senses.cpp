#include "core/world/senses.h"

#include "core/mechanisms/fleeing/fleeing.h"
#include "core/mechanisms/fleeing/readings.h"

namespace shoal {

bool seesPredator(const Senses& it) {
    const auto* danger = it.find<Danger>();
    return danger != nullptr && danger->threats[it.row] > 0;
}

}  // namespace shoal
