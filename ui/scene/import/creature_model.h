#pragma once

#include <QImage>
#include <QStringList>
#include <array>
#include <glm/mat3x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <string_view>
#include <vector>

#include "core/scenario/scenario.h"

namespace shoal::ui {

/// An affine transform as its three rows, which is how the shader reads it.
using BoneMatrix = glm::mat3x4;

struct SkinVertex {
    Vec3 position{0};  ///< in the space that the bones' matrices start from
    Vec3 normal{0, 1, 0};
    glm::vec2 uv{0};     ///< from the texture's top left
    glm::vec4 color{1};  ///< linear; multiplies the texture
    glm::ivec4 bones{0};
    glm::vec4 weights{1, 0, 0, 0};
    Vec3 calmPosition{0};  ///< the mean over the clip, toward which a weak stroke is blended
    Vec3 calmNormal{0, 1, 0};
};

/// A vertex of a distant body. It follows the clip's fundamental frequency, with no bones.
struct HullVertex {
    Vec3 position{0};
    Vec3 normal{0, 1, 0};
    glm::vec4 color{1};
    Vec3 cosine{0};
    Vec3 sine{0};
};

template <class Vertex>
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    std::size_t triangles() const { return indices.size() / 3; }
};

/// One loop of an animation, as every bone's matrix at evenly spaced times.
struct BakedClip {
    QString name;  ///< empty for the procedural stroke
    double seconds = 1;
    int frames = 1;
    int bones = 0;
    std::vector<BoneMatrix> matrices;  ///< [frame * bones + bone]
    int jaw = -1;                      ///< the bone of that name, which opens at a strike
    Vec3 hinge{0};                     ///< the jaw's origin, in the space of the vertices

    const BoneMatrix* pose(int frame) const { return &matrices[static_cast<std::size_t>(frame) * bones]; }
};

/// What is left of a body a few pixels long. Colors are linear.
struct Speck {
    Vec3 back{1};
    Vec3 flank{1};
    Vec3 belly{1};
    Vec3 tail{1};
    glm::vec2 halfGirth{0.1F};  ///< width and height
};

inline constexpr int kSkinnedLevels = 3;

/// A model that is ready to draw: one unit long, centered, facing +z with +y up.
struct CreatureModel {
    std::array<Mesh<SkinVertex>, kSkinnedLevels> skinned;  ///< finest first
    Mesh<HullVertex> hull;
    Speck speck;
    BakedClip clip;
    QImage texture;    ///< RGBA8888 in sRGB; pixels under half alpha are holes
    float radius = 1;  ///< of a sphere that holds it
    float roughness = 0.6F;
    float metallic = 0;
    bool procedural = false;  ///< the file had no clip that moves it
    bool painted = false;     ///< without colors of its own it takes its species' color
    bool closed = false;      ///< its back faces are never seen
    QStringList warnings;     ///< faults that did not stop the import
};

struct ModelOptions {
    Axis forward = Axis::PlusZ;
    QString clip = QStringLiteral("Swim");

    bool operator==(const ModelOptions&) const = default;
};

/// Imports a glTF, GLB, FBX, OBJ or DAE file, on any thread. Throws InputError with the file and the cause.
CreatureModel importCreatureModel(const QString& path, const ModelOptions& options = {});

/// Null unless the name is that of one of Shoal's own animals.
std::shared_ptr<const CreatureModel> builtInCreatureModel(std::string_view name);

/// The name of the built-in model that best suits how a species lives.
std::string_view standInFor(const Species& species);

/// The weighted sum of a vertex's bones in a pose.
inline BoneMatrix blendedBone(const SkinVertex& vertex, const BoneMatrix* pose) {
    BoneMatrix sum = pose[vertex.bones[0]] * vertex.weights[0];
    for (int slot = 1; slot < 4 && vertex.weights[slot] > 0; ++slot) {
        sum += pose[vertex.bones[slot]] * vertex.weights[slot];
    }
    return sum;
}

/// Where the shader puts a vertex at full stroke.
inline Vec3 posed(const SkinVertex& vertex, const BoneMatrix* pose) {
    return glm::vec4(vertex.position, 1) * blendedBone(vertex, pose);
}

}  // namespace shoal::ui
