#include "core/world/senses.h"

#include "core/mechanisms/fleeing/fleeing.h"
#include "core/mechanisms/fleeing/readings.h"

namespace shoal {

bool seesPredator(const Senses& it) {
    const auto* fear = it.find<Fear>();
    return fear != nullptr && fear->threats[it.row] > 0;
}

}  // namespace shoal
