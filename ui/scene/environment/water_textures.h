#pragma once

#include <QQuick3DTextureData>
#include <QVector4D>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "ui/scene/frame/scene_frame.h"

namespace shoal::ui {

/// Noise that tiles. Red is a net of ridges, for caustics; green is rough; blue and alpha are smooth.
class WaterNoise : public QQuick3DTextureData {
public:
    WaterNoise();
};

/// The soft shadows that animals, kelp and coral cast on a square of the floor in front of the camera.
class ShadowMap : public QQuick3DTextureData {
public:
    ShadowMap();

    void paint(const SceneFrame& frame, std::span<const glm::vec4> coral, Vec3 sunward, float viewDistance,
               int texels);
    /// The square's least x and z, and one over its side.
    QVector3D area() const { return {corner_.x, corner_.y, 1 / side_}; }

private:
    /// An ellipse around the place where a point's shadow falls. `along` is its long axis, of unit length.
    void splat(const Snapshot& snapshot, Vec3 point, glm::vec2 along, float halfLength, float halfWidth,
               float darkness);

    std::vector<float> shade_;
    glm::vec2 corner_{0};
    float side_ = 1;
    Vec3 sunward_{0, 1, 0};
    int texels_ = 1;
};

}  // namespace shoal::ui
