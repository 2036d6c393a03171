#pragma once

#include <deque>

#include "ui/scene/frame/scene_frame.h"
#include "ui/scene/settings/view_settings.h"

namespace shoal::ui {

class Marks;

/// Where the selected creature has been.
class Trail {
public:
    static constexpr double kSeconds = 60;

    struct Point {
        Vec3 position;
        float oxygen;  ///< negative for a creature without lungs
        double time;
        bool joined;  ///< to the point before it
    };

    void watch(const SceneFrame& frame);
    /// Takes the points of a trail that was made by replaying the run, and keeps only its own later ones.
    void recall(const Trail& past);
    const std::deque<Point>& points() const { return points_; }

private:
    std::deque<Point> points_;
    CreatureId id_ = kNoCreature;
};

/// Draws the selection's marker and overlays, and returns the key to what it drew.
Legend drawOverlays(Marks& marks, const SceneFrame& frame, const Trail& trail, const ViewSettings& settings);

/// Draws the direction that view.arrow names over the middle of the view, and returns its key.
std::optional<LegendEntry> drawStatedArrow(Marks& marks, const Scenario& scenario, float viewDistance);

/// Rings a creature that is being chased, if it is alive.
void ringPrey(Marks& marks, const SceneFrame& frame, CreatureId prey);

/// Draws the world's edges and a grid on its floor, and returns the grid's spacing, m.
double drawGrid(Marks& marks, const Scenario& scenario);

/// The greatest of 1, 2 and 5 times a power of ten that is at most `limit`.
double roundLength(double limit);

}  // namespace shoal::ui
