#pragma once

#include <map>

#include "core/scenario/validation/individual_check.h"
#include "core/world/step.h"

namespace shoal {

/// Each creature's own values of its species' traits.
struct Individuals : Component {
    struct Values {
        Trait trait;
        float low = 0;
        float high = 0;
        double center = 0;  ///< the species' number, now and before the last edit
        double formerCenter = 0;
        Column<float> column;
    };
    std::map<std::string, Values> byKey;
    std::unique_ptr<IndividualCheck> check;  ///< null until it is needed, and after an edit
};

}  // namespace shoal
