#pragma once

#include "core/mechanisms/day/daylight.h"

#define SHOAL_DAY_SNAPSHOT(WORLD, FOCUS) WORLD(Daylight, daylight)
