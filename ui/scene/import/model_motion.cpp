#include "ui/scene/import/model_motion.h"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include "ui/scene/import/model_limits.h"

namespace shoal::ui {
namespace {

constexpr float kFullTurn = 2 * std::numbers::pi_v<float>;

struct ModelBounds {
    Vec3 low{std::numeric_limits<float>::max()};
    Vec3 high{std::numeric_limits<float>::lowest()};

    void cover(Vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    Vec3 size() const { return high - low; }
    Vec3 center() const { return (low + high) / 2.0F; }
};

ModelBounds boundsInPose(const Mesh<SkinVertex>& mesh, const BoneMatrix* pose) {
    ModelBounds bounds;
    for (const SkinVertex& vertex : mesh.vertices) {
        const Vec3 point = posed(vertex, pose);
        if (!std::isfinite(glm::dot(point, point)))
            refuseModel(ModelText::tr("some of its positions are not finite"));
        bounds.cover(point);
    }
    return bounds;
}

void transformFrame(BakedClip& clip, int frame, const glm::mat4& transform) {
    for (int bone = 0; bone < clip.bones; ++bone) {
        BoneMatrix& matrix = clip.matrices[frame * clip.bones + bone];
        matrix = BoneMatrix(glm::mat4(matrix) * glm::transpose(transform));
    }
}

void transformClip(BakedClip& clip, const glm::mat4& transform) {
    for (int frame = 0; frame < clip.frames; ++frame) transformFrame(clip, frame, transform);
}

/// A model that faces along y comes from a program in which z is up.
glm::mat4 turnToFaceZ(Axis forward) {
    constexpr std::array<Vec3, 6> kDirections{Vec3(1, 0, 0),  Vec3(-1, 0, 0), Vec3(0, 1, 0),
                                              Vec3(0, -1, 0), Vec3(0, 0, 1),  Vec3(0, 0, -1)};
    const Vec3 ahead = kDirections.at(static_cast<std::size_t>(forward));
    const Vec3 up = ahead.y == 0 ? Vec3(0, 1, 0) : Vec3(0, 0, 1);
    return glm::mat4(glm::transpose(glm::mat3(glm::cross(up, ahead), up, ahead)));
}

/// A clip that swims the animal forward would snap it back at every loop; the simulation does the traveling.
void removeTravel(const Mesh<SkinVertex>& mesh, BakedClip& clip) {
    if (clip.frames < 2) return;
    const ModelBounds start = boundsInPose(mesh, clip.pose(0));
    const Vec3 travel = boundsInPose(mesh, clip.pose(clip.frames - 1)).center() - start.center();
    if (glm::length(travel) < 0.02F * glm::length(start.size())) return;
    for (int frame = 0; frame < clip.frames; ++frame) {
        const float share = static_cast<float>(frame) / static_cast<float>(clip.frames - 1);
        transformFrame(clip, frame, glm::translate(glm::mat4(1), -travel * share));
    }
}

/// Its length is that of its straightest pose, and its center that of its mean pose.
void centerAndScale(const Mesh<SkinVertex>& mesh, BakedClip& clip) {
    Vec3 size(0);
    for (int frame = 0; frame < clip.frames; frame += std::max(1, clip.frames / 8)) {
        size = glm::max(size, boundsInPose(mesh, clip.pose(frame)).size());
    }
    if (!(size.z > 1e-30F) || size.z < 0.02F * std::max(size.x, size.y)) {
        refuseModel(ModelText::tr("it has next to no length along model_forward"));
    }
    const Vec3 center =
        boundsInPose(mesh, weightedMeanPose(clip, [](float) { return 1.0F; }).data()).center();
    transformClip(clip, glm::translate(glm::scale(glm::mat4(1), Vec3(1 / size.z)), -center));
}

bool clipMoves(const BakedClip& clip) {
    for (std::size_t index = clip.bones; index < clip.matrices.size(); ++index) {
        const BoneMatrix& start = clip.matrices[index % clip.bones];
        for (int row = 0; row < 3; ++row) {
            if (glm::distance(clip.matrices[index][row], start[row]) > 1e-4F * glm::length(start[row]))
                return true;
        }
    }
    return false;
}

Vec3 unitOrUp(Vec3 direction) {
    const float length = glm::length(direction);
    return length > 0 && std::isfinite(length) ? direction / length : Vec3(0, 1, 0);
}

void setCalmPose(Mesh<SkinVertex>& mesh, const BakedClip& clip) {
    const std::vector<BoneMatrix> mean = weightedMeanPose(clip, [](float) { return 1.0F; });
    for (SkinVertex& vertex : mesh.vertices) {
        const BoneMatrix bone = blendedBone(vertex, mean.data());
        vertex.normal = unitOrUp(vertex.normal);
        vertex.calmPosition = glm::vec4(vertex.position, 1) * bone;
        vertex.calmNormal = unitOrUp(glm::vec4(vertex.normal, 0) * bone);
    }
}

/// A wave that runs from nose to tail and grows on its way. Each bone carries one cross section of the body.
BakedClip undulate(Mesh<SkinVertex>& mesh) {
    constexpr int kSections = 17;
    const bool upAndDown = hasLevelTail(mesh);
    for (SkinVertex& vertex : mesh.vertices) {
        vertex.position = vertex.calmPosition;
        vertex.normal = vertex.calmNormal;
        const float place = std::clamp(0.5F - vertex.position.z, 0.0F, 1.0F) * (kSections - 1);
        const int before = std::min(static_cast<int>(place), kSections - 2);
        const float share = place - static_cast<float>(before);
        vertex.bones = {before, before + 1, 0, 0};
        vertex.weights = {1 - share, share, 0, 0};
    }

    BakedClip clip{{}, upAndDown ? 1.0 : 0.5, 256, kSections, {}};
    const Vec3 across = upAndDown ? Vec3(0, 1, 0) : Vec3(1, 0, 0);
    for (int frame = 0; frame < clip.frames; ++frame) {
        const float phase = static_cast<float>(frame) / static_cast<float>(clip.frames);
        const auto sway = [&](float s) {
            return (0.01F + 0.08F * s * s * s) * std::sin(kFullTurn * (phase - s / 1.2F));
        };
        for (int section = 0; section < kSections; ++section) {
            const float s = static_cast<float>(section) / (kSections - 1);
            const float slope = (sway(s - 0.01F) - sway(s + 0.01F)) / 0.02F;
            const Vec3 pivot(0, 0, 0.5F - s);
            glm::mat4 matrix = glm::translate(glm::mat4(1), pivot + across * sway(s));
            matrix = glm::rotate(matrix, std::atan(slope), glm::cross(Vec3(0, 0, 1), across));
            clip.matrices.emplace_back(glm::transpose(glm::translate(matrix, -pivot)));
        }
    }
    return clip;
}

}  // namespace

std::vector<BoneMatrix> weightedMeanPose(const BakedClip& clip, float (*weight)(float)) {
    std::vector<BoneMatrix> mean(clip.bones, BoneMatrix(0));
    const auto frames = static_cast<float>(clip.frames);
    for (int frame = 0; frame < clip.frames; ++frame) {
        const float share = weight(kFullTurn * static_cast<float>(frame) / frames) / frames;
        for (int bone = 0; bone < clip.bones; ++bone) mean[bone] += clip.pose(frame)[bone] * share;
    }
    return mean;
}

bool hasLevelTail(const Mesh<SkinVertex>& mesh) {
    ModelBounds tail;
    for (const SkinVertex& vertex : mesh.vertices) {
        if (vertex.calmPosition.z < -0.38F) tail.cover(vertex.calmPosition);
    }
    return tail.low.x < tail.high.x && tail.size().x > 1.2F * tail.size().y;
}

void fitAndAnimate(CreatureModel& model, Axis forward) {
    Mesh<SkinVertex>& mesh = model.skinned[0];
    transformClip(model.clip, turnToFaceZ(forward));
    removeTravel(mesh, model.clip);
    centerAndScale(mesh, model.clip);
    setCalmPose(mesh, model.clip);
    model.procedural = !clipMoves(model.clip);
    if (model.procedural) model.clip = undulate(mesh);

    float reach = 0;
    for (const SkinVertex& vertex : mesh.vertices) reach = std::max(reach, glm::length(vertex.calmPosition));
    if (reach > 1.5F) {
        model.warnings.append(
            ModelText::tr("the body is far wider or taller than it is long, so model_forward may be wrong"));
    }
    model.radius = 1.2F * reach;  // with room for the stroke
}

}  // namespace shoal::ui
