#pragma once

namespace shoal {

/// How full one of Seabed::coral is. Each has room for coral.room.
struct CoralUse {
    int residents = 0;  ///< have a place in it
    int inside = 0;     ///< those of them that are in it now
};

/// One for each of the seabed's heads.
#define SHOAL_CORAL_SNAPSHOT(WORLD, FOCUS) WORLD(std::vector<CoralUse>, coral)

}  // namespace shoal
