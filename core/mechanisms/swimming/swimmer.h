#pragma once

#include "core/world/world.h"

namespace shoal {

/// A population's swimming constants, in the form that the kernels use.
struct Swimmer {
    Swimmer(const World& world, Population& population);

    Space space;
    Vec3Column* velocityRest;  ///< null unless its Remainders keep that
    Gait gait;
    bool constantSpeed;  ///< the couzin rule sets the speed of a continuous swimmer
    bool openSurface;    ///< does not repel
    float dt, gravity, wallPeak, perWallMargin;
    float turnEagerness;  ///< the turn rate is this times the sine of the angle left, up to the limit
    float smoothing;
    Coefficient cruise, drag, formDrag;
    Coefficient burnAcceleration;
    Coefficient strength{1};     ///< of the burn under way
    Coefficient turnSine;        ///< of the largest turn in one step
    Coefficient headingInertia;  ///< a pull straight ahead, so that a faint urge makes a gentle turn
    Coefficient minSpeed, maxSpeed, maxAcceleration, propulsion;
    Coefficient fleeWeight, speedBoost, accelerationBoost;
    Coefficient restingCost, swimCost;
};

}  // namespace shoal
