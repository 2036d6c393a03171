#pragma once

#include <vector>

#include "ui/scene/frame/scene_frame.h"

namespace shoal::ui {

/// How thickly animals lie along each ray of a grid. Three sums stand for all that a ray meets, as if they
/// were spread evenly about their mean distance.
class CrowdMap {
public:
    struct Ray {
        float cover = 0;  ///< how many bodies it passes through
        float middle = 0;
        float reach = 0;  ///< from the middle to either end
    };

    CrowdMap(int width, int height) : width(width), height(height) {}

    // A place's x and y count cells, and its z is the distance along the ray.
    void clear() { sums_.assign(static_cast<std::size_t>(width) * height, Vec3(0)); }
    void add(Vec3 place, float cover);
    void blur();
    Ray at(float x, float y) const;
    /// The bodies that the ray passes through before it gets there.
    float coverBefore(Vec3 place) const;

    int width;
    int height;

private:
    bool holds(float x, float y) const;

    std::vector<Vec3> sums_;
};

/// The shade that a large school casts on itself and on what swims in it.
class SchoolShade {
public:
    void update(const SceneFrame& frame, Vec3 sunward);
    /// The share of the light that is left at a point, after the animals above it and those before it.
    float lightAt(Vec3 point) const;

    /// Null when no species is many enough to cast shade.
    const CrowdMap* fromEye() const { return empty_ ? nullptr : &fromEye_; }
    /// The point at a place of fromEye().
    Vec3 pointAt(Vec3 place) const;

private:
    Vec3 seenBySun(Vec3 point) const;
    Vec3 seenByEye(Vec3 point) const;

    CrowdMap fromSun_{96, 96};
    CrowdMap fromEye_{44, 28};
    bool empty_ = true;
    CameraView camera_;
    Vec3 right_{1, 0, 0};
    Vec3 sunSlope_{0};
    Vec3 corner_{0};  ///< of fromSun_, in its cells
    float sunCell_ = 1;
    float eyeCellWidth_ = 1;  ///< at a distance of 1
    float eyeCellHeight_ = 1;
};

}  // namespace shoal::ui
