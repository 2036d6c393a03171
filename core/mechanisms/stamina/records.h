#pragma once

#define SHOAL_STAMINA_RECORDS(TABLE, QUANTITY) QUANTITY(stamina, "Stamina", "%", 100, active(species.stamina))
