#pragma once

#include "core/world/step.h"

namespace shoal {

/// Records the samples that are no one mechanism's: counts and tracks.
void sampleWorld(const Step& step);

}  // namespace shoal
