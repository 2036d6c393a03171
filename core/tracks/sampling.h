#pragma once

#include "core/measures/tracks.h"

namespace shoal {

/// Sets what the tracks resolve, and gives the reason in `notes` if that is not everything. `swim` is known
/// for a run's own tracks.
void judgeSampling(Tracks& tracks, const SwimParams* swim, std::vector<std::string>& notes);

}  // namespace shoal
