#pragma once

#include "core/mechanisms/patterns/records.h"

/// For each species, the latest pattern of each kind that is under way or has just ended.
#define SHOAL_PATTERNS_SNAPSHOT(WORLD, FOCUS) WORLD(std::vector<PatternRecord>, patterns)
