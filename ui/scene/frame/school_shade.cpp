#include "ui/scene/frame/school_shade.h"

#include "ui/scene/frame/scene_math.h"

namespace shoal::ui {
namespace {

/// A species casts no shade below the first count, and all of it from the second.
constexpr float kFewestShading = 320;
constexpr float kAllShading = 500;
constexpr std::size_t kMostShadeSamples = 12'000;
/// A body's outline, in squares of its length.
constexpr float kOutlineArea = 0.14F;
/// Modeled fish keep farther apart than real ones, so each casts more than its own shade.
constexpr float kShadeFromAbove = 2.2F;
constexpr float kShadeFromBefore = 1.6F;

}  // namespace

bool CrowdMap::holds(float x, float y) const {
    return x >= 0 && y >= 0 && x < static_cast<float>(width - 1) && y < static_cast<float>(height - 1);
}

void CrowdMap::add(Vec3 place, float cover) {
    if (!holds(place.x, place.y)) return;
    Vec3* cell = &sums_[static_cast<std::size_t>(place.y) * width + static_cast<std::size_t>(place.x)];
    const Vec3 part = glm::fract(place);
    const Vec3 sum = Vec3(1, place.z, place.z * place.z) * cover;
    cell[0] += sum * ((1 - part.x) * (1 - part.y));
    cell[1] += sum * (part.x * (1 - part.y));
    cell[width] += sum * ((1 - part.x) * part.y);
    cell[width + 1] += sum * (part.x * part.y);
}

void CrowdMap::blur() {
    const std::vector<Vec3> sharp = sums_;
    const auto row = static_cast<std::size_t>(width);
    for (std::size_t cell = row; cell + row < sharp.size(); ++cell) {
        if (cell % row == 0 || cell % row == row - 1) continue;
        sums_[cell] =
            (sharp[cell] + sharp[cell - 1] + sharp[cell + 1] + sharp[cell - row] + sharp[cell + row]) * 0.2F;
    }
}

CrowdMap::Ray CrowdMap::at(float x, float y) const {
    if (!holds(x, y)) return {};
    const Vec3* cell = &sums_[static_cast<std::size_t>(y) * width + static_cast<std::size_t>(x)];
    const float across = glm::fract(x);
    const Vec3 sum = glm::mix(glm::mix(cell[0], cell[1], across),
                              glm::mix(cell[width], cell[width + 1], across), glm::fract(y));
    if (sum.x <= 0) return {};
    const float middle = sum.y / sum.x;
    return {sum.x, middle, std::sqrt(3 * std::max(sum.z / sum.x - middle * middle, 1e-6F))};
}

float CrowdMap::coverBefore(Vec3 place) const {
    const Ray ray = at(place.x, place.y);
    return ray.cover > 0
               ? ray.cover * std::clamp(0.5F + 0.5F * (place.z - ray.middle) / ray.reach, 0.0F, 1.0F)
               : 0;
}

void SchoolShade::update(const SceneFrame& frame, Vec3 sunward) {
    const std::vector<SpeciesSnapshot>& species = frame.snapshot->species;
    const auto most = std::ranges::max_element(species, {}, &SpeciesSnapshot::size);
    empty_ = most == species.end() || static_cast<float>(most->size()) <= kFewestShading;
    if (empty_) return;

    camera_ = frame.camera;
    right_ = camera_.right();
    // A margin of cells lies outside the picture.
    const float focal = camera_.focalLength();
    eyeCellWidth_ = static_cast<float>(camera_.viewport.width() / (fromEye_.width - 5)) / focal;
    eyeCellHeight_ = static_cast<float>(camera_.viewport.height() / (fromEye_.height - 5)) / focal;
    sunSlope_ = sunward / sunward.y;
    sunCell_ = 3 * scene::bodyLength(*frame.snapshot, static_cast<SpeciesIndex>(most - species.begin()));
    const float half = static_cast<float>(fromSun_.width) / 2;
    const Vec3 middle = camera_.eye + camera_.forward * (0.8F * half * sunCell_);
    corner_ = glm::floor((middle - sunSlope_ * middle.y) / sunCell_) - half;

    fromSun_.clear();
    fromEye_.clear();
    for (std::size_t index = 0; index < species.size(); ++index) {
        const std::size_t count = species[index].size();
        const std::size_t stride = scene::strideFor(count, kMostShadeSamples);
        const float length = scene::bodyLength(*frame.snapshot, static_cast<SpeciesIndex>(index));
        const float area = kOutlineArea * length * length;
        const float weight =
            static_cast<float>(stride) * scene::ease(kFewestShading, kAllShading, static_cast<float>(count));
        for (std::size_t row = 0; weight > 0 && row < count; ++row) {
            // Chosen by id, so that the same animals stand for the rest in every frame.
            if (stride > 1 && species[index].id[row] % stride != 0) continue;
            const Vec3 point = (*frame.poses[index].position)[row];
            fromSun_.add(seenBySun(point), weight * area / (sunCell_ * sunCell_));
            const Vec3 seen = seenByEye(point);
            // One fish near the lens is no crowd.
            fromEye_.add(seen,
                         weight * std::min(area / (eyeCellWidth_ * eyeCellHeight_ * seen.z * seen.z), 0.25F));
        }
    }
    fromSun_.blur();
    fromEye_.blur();
}

float SchoolShade::lightAt(Vec3 point) const {
    if (empty_) return 1;
    return 1 / (1 + kShadeFromAbove * fromSun_.coverBefore(seenBySun(point)) +
                kShadeFromBefore * fromEye_.coverBefore(seenByEye(point)));
}

Vec3 SchoolShade::seenBySun(Vec3 point) const {
    const Vec3 entry = (point - sunSlope_ * point.y) / sunCell_ - corner_;
    return {entry.x, entry.z, -point.y};
}

Vec3 SchoolShade::seenByEye(Vec3 point) const {
    const Vec3 offset = point - camera_.eye;
    const float depth = glm::dot(offset, camera_.forward);
    if (depth < camera_.nearPlane) return {-1, -1, 1};
    return {
        glm::dot(offset, right_) / (depth * eyeCellWidth_) + static_cast<float>(fromEye_.width - 1) / 2,
        glm::dot(offset, camera_.up) / (depth * eyeCellHeight_) + static_cast<float>(fromEye_.height - 1) / 2,
        depth};
}

Vec3 SchoolShade::pointAt(Vec3 place) const {
    const float across = (place.x - static_cast<float>(fromEye_.width - 1) / 2) * eyeCellWidth_;
    const float upward = (place.y - static_cast<float>(fromEye_.height - 1) / 2) * eyeCellHeight_;
    return camera_.eye + (camera_.forward + right_ * across + camera_.up * upward) * place.z;
}

}  // namespace shoal::ui
