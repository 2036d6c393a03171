#pragma once

#define SHOAL_STARTLE_RECORDS(TABLE, QUANTITY) \
    QUANTITY(startled, "Startled", "%", 100, active(species.startle))
