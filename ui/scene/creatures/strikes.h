#pragma once

#include "ui/scene/frame/scene_frame.h"

namespace shoal::ui {

/// Opens the hunters' jaws. The model takes its catch in one step, so this also draws the prey for a moment
/// longer, on its way into them.
class Strikes {
public:
    void watch(const SceneFrame& frame);
    /// Gives the frame its gapes and morsels.
    void show(SceneFrame& frame) const;

private:
    struct Meal {
        CreatureId hunter;
        double start;
        Morsel morsel;  ///< its position is from the mouth
    };

    void noteCatch(const SceneFrame& frame, const ActiveHunt& hunt);

    std::shared_ptr<const Snapshot> before_;
    std::vector<Meal> meals_;
};

/// Where the jaws hold a catch.
Vec3 mouthAt(const SceneFrame& frame, CreatureRef hunter);

}  // namespace shoal::ui
