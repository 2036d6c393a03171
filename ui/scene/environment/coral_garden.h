#pragma once

#include "ui/scene/environment/coral_shapes.h"
#include "ui/scene/frame/ground.h"
#include "ui/scene/frame/scene_frame.h"

namespace shoal::ui {

/// A thicket that fills each of the model's coral heads, and as scenery, small colonies on the reef's rock.
class CoralGarden {
public:
    /// The colonies of one form at one level of detail.
    struct Batch {
        SceneryMesh mesh;
        SceneryInstances colonies;
        int count = 0;
    };

    CoralGarden();
    /// `scenery` is 0 for the heads alone, and 1 for the usual number of colonies besides.
    void update(const SceneFrame& frame, const Ground& ground, float detail, float scenery);

    std::array<Batch, std::size_t{kCoralForms} * kCoralLevels> batches;
    std::vector<glm::vec4> footprints;  ///< the foot and radius of each colony that is drawn

private:
    struct Colony {
        Vec3 foot;
        float radius;
        CoralForm form;
        float yaw;
        glm::vec4 paint;  ///< INSTANCE_DATA of coral.vert
        float rank;       ///< the least `scenery` at which it shows; negative in a head
    };

    void add(Vec3 foot, float radius, CoralForm form, std::uint64_t key, float rank);
    void plantHeads(const Ground& ground);
    void plantRock(const Ground& ground);

    std::shared_ptr<const Seabed> seabed_;
    std::vector<Colony> colonies_;
    bool built_ = false;
};

}  // namespace shoal::ui
