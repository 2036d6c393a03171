#pragma once

#define SHOAL_FEAR_RECORDS(TABLE, QUANTITY) QUANTITY(fear, "Fear", "%", 100, active(species.fear))
