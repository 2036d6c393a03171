#pragma once

#include <glm/mat4x4.hpp>
#include <map>
#include <string>

#include "ui/scene/import/creature_model.h"

struct aiAnimation;
struct aiBone;
struct aiNode;
struct aiNodeAnim;
struct aiScene;

namespace shoal::ui {

/// A scene's node tree and one of its clips. Skinned bones and rigid animated parts both become bones.
class ModelSkeleton {
public:
    struct Node {
        const aiNode* source = nullptr;
        int parent = -1;
        glm::mat4 rest{1};  ///< to the scene's space, without the clip
        const aiNodeAnim* channel = nullptr;
        bool moves = false;  ///< the clip animates it or an ancestor
    };

    explicit ModelSkeleton(const aiScene& scene);

    /// Takes the clip of that name, or else the first.
    void chooseClip(const QString& name);

    /// Parents come before their children.
    const std::vector<Node>& nodes() const { return nodes_; }

    int boneFor(const aiBone& bone, int meshNode);
    /// A bone that follows a moving node; for any other node, the identity.
    int rigidBone(int node);

    /// One frame when there is no clip.
    BakedClip bake() const;

private:
    struct Bone {
        int node;  ///< -1 for none
        glm::mat4 offset;

        bool operator==(const Bone&) const = default;
    };

    int indexOf(const Bone& bone);

    const aiScene& scene_;
    const aiAnimation* clip_ = nullptr;
    glm::mat4 upright_{1};
    std::vector<Node> nodes_;
    std::map<std::string, int> byName_;
    std::vector<Bone> bones_;
};

}  // namespace shoal::ui
