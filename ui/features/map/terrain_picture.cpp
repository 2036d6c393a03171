#include "ui/features/map/terrain_picture.h"

namespace shoal::ui {

QImage terrainPicture(const Seabed& seabed, float depth) {
    const auto channels = [](QRgb rgb) { return Vec3(qRed(rgb), qGreen(rgb), qBlue(rgb)); };
    const Relief& floor = seabed.floor;
    QImage picture(floor.pointsX, floor.pointsZ, QImage::Format_RGB32);
    auto* pixels = reinterpret_cast<QRgb*>(picture.bits());
    for (std::size_t index = 0; index < floor.values.size(); ++index) {
        const Vec3 point = floor.point(index);
        Vec3 color =
            glm::mix(channels(kMapShallows), channels(kMapSea), std::clamp(-point.y / depth, 0.0F, 1.0F));
        color = glm::mix(color, channels(kMapRock), 0.6F * seabed.rock.values[index]);
        if (point.y > kShoreline) color = channels(kMapLand);
        const Vec3 normal = floor.sample(point).normal();
        color *= 1 - 0.35F * (normal.x + normal.z);
        const glm::ivec3 levels(glm::min(color + 0.5F, 255.0F));
        pixels[index] = qRgb(levels.x, levels.y, levels.z);
    }
    return picture;
}

}  // namespace shoal::ui
