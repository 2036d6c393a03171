#pragma once

#include <map>
#include <memory>
#include <vector>

#include "core/sim/snapshot.h"
#include "ui/scene/frame/camera_view.h"

namespace shoal::ui {

/// Where one species is drawn, by the rows of the frame's snapshot. Headings are near unit length.
struct SpeciesPose {
    const Vec3Array* position = nullptr;
    const Vec3Array* heading = nullptr;
};

/// Prey that the model has already eaten, on its way into the mouth.
struct Morsel {
    SpeciesIndex species = 0;
    Vec3 position{0};
    Vec3 heading{0, 0, 1};
    float size = 1;  ///< share of its length
};

/// Everything that one picture is drawn from. The poses stay valid until the next frame is made.
struct SceneFrame {
    std::shared_ptr<const Snapshot> snapshot;
    std::vector<SpeciesPose> poses;  ///< one for each species
    double time = 0;                 ///< the simulated time that is drawn, s
    float lag = 0;                   ///< the snapshot's time less the drawn time, s
    CameraView camera;               ///< its viewport is in rendered pixels
    float visibility = 1e6F;         ///< fog hides whatever is farther than this from the eye, m
    float overview = 0;              ///< rises to 1 as the camera backs off to show the whole world
    CreatureId selection = kNoCreature;
    std::map<CreatureId, float> gapes;  ///< of the jaws that are open, up to 1
    std::vector<Morsel> morsels;

    float gapeOf(CreatureId id) const {
        const auto found = gapes.find(id);
        return found == gapes.end() ? 0 : found->second;
    }
    Vec3 position(CreatureRef creature) const { return (*poses[creature.species].position)[creature.row]; }
    Vec3 heading(CreatureRef creature) const { return (*poses[creature.species].heading)[creature.row]; }

    /// A frame that shows a snapshot exactly, with a default camera.
    static SceneFrame of(std::shared_ptr<const Snapshot> snapshot) {
        SceneFrame frame;
        for (const SpeciesSnapshot& species : snapshot->species) {
            frame.poses.push_back({&species.position, &species.heading});
        }
        frame.time = snapshot->time();
        frame.snapshot = std::move(snapshot);
        return frame;
    }
};

}  // namespace shoal::ui
