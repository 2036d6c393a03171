#pragma once

#include "core/world/step.h"

namespace shoal {

struct Dashes : Component {
    Column<Timer> until, ready;
};

}  // namespace shoal
