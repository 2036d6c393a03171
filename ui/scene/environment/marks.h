#pragma once

#include <QColor>

#include "ui/scene/environment/scenery_mesh.h"
#include "ui/scene/frame/camera_view.h"

namespace shoal::ui {

inline Rgba rgbaOf(const QColor& color, float opacity = 1) {
    return {color.redF(), color.greenF(), color.blueF(), opacity};
}

class SchoolShade;

/// Draws see-through lines and sprites that face the camera, all into one mesh.
class Marks {
public:
    /// The values are those that marks.frag tests.
    enum class Shape : std::uint8_t { Solid, Soft, Bubble };

    /// `pixel` is the size of a nominal pixel in the camera's pixels.
    Marks(SceneryMesh& mesh, const CameraView& camera, float pixel);

    const CameraView& camera() const { return camera_; }
    /// The length that covers a nominal pixel at a point, m.
    float pixelAt(Vec3 point) const;

    /// A sprite too small to see is drawn larger and fainter, so that it does not flicker.
    void sprite(Vec3 center, float radius, Rgba color, Shape shape);
    void line(Vec3 from, Vec3 to, float pixels, Rgba color) { line(from, to, pixels, color, color); }
    void line(Vec3 from, Vec3 to, float pixels, Rgba fromColor, Rgba toColor);
    /// A soft band whose half width is in meters.
    void band(Vec3 from, Vec3 to, float radius, Rgba fromColor, Rgba toColor);
    /// `across` and `along` are radii at right angles.
    void circle(Vec3 center, Vec3 across, Vec3 along, float pixels, Rgba color);
    /// Darkens what is seen through a school, as the many fish between those of a model would. It fades by
    /// `fog` for each meter.
    void veil(const SchoolShade& shade, Vec3 color, float fog);

private:
    void strip(Vec3 from, Vec3 to, float pixels, float meters, Rgba fromColor, Rgba toColor);

    SceneryMesh& mesh_;
    CameraView camera_;
    Vec3 right_;
    float pixelAngle_;
};

}  // namespace shoal::ui
