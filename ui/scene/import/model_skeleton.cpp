#include "ui/scene/import/model_skeleton.h"

#include <assimp/scene.h>
#include <assimp/version.h>

#include <algorithm>
#include <glm/matrix.hpp>
#include <limits>
#include <span>

#include "ui/scene/import/model_limits.h"

namespace shoal::ui {
namespace {

glm::mat4 fromAssimp(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// Older versions of Assimp leave an FBX file with z up as it is; newer ones turn its root.
glm::mat4 uprightTurn(const aiScene& scene) {
    std::int32_t upAxis = 1;
    if (scene.mMetaData) scene.mMetaData->Get("UpAxis", upAxis);
    if (upAxis != 2 || !scene.mRootNode->mTransformation.IsIdentity()) return glm::mat4(1);
    return {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1};
}

/// Assimp 5.4 multiplies an FBX bone's offset by the local transform of the mesh's parent, where the mesh's
/// whole placement belongs. The root counts in neither, as Assimp turns it later.
glm::mat4 offsetCorrection(const aiScene& scene, std::span<const ModelSkeleton::Node> nodes, int mesh) {
    std::int32_t upAxis = 0;
    const bool fbx = scene.mMetaData && scene.mMetaData->Get("UpAxis", upAxis);
    if (!fbx || aiGetVersionMajor() != 5 || aiGetVersionMinor() != 4) return glm::mat4(1);
    const int parent = nodes[mesh].parent;
    const glm::mat4 used = parent > 0 ? fromAssimp(nodes[parent].source->mTransformation) : glm::mat4(1);
    return glm::inverse(nodes.front().rest * used) * nodes[mesh].rest;
}

template <class Key, class Value>
void sampleKeys(std::span<Key> keys, double time, Value& value) {
    if (keys.empty()) return;
    const auto after =
        std::partition_point(keys.begin(), keys.end(), [&](Key& key) { return key.mTime <= time; });
    if (after == keys.begin() || after == keys.end()) {
        value = (after == keys.begin() ? keys.front() : keys.back()).mValue;
        return;
    }
    const Key& before = *(after - 1);
    const auto share = static_cast<float>((time - before.mTime) / (after->mTime - before.mTime));
    Assimp::Interpolator<Value>()(value, before.mValue, after->mValue, share);
}

glm::mat4 localTransformAt(const ModelSkeleton::Node& node, double time) {
    const aiNodeAnim* channel = node.channel;
    if (!channel) return fromAssimp(node.source->mTransformation);
    aiVector3D scale;
    aiQuaternion rotation;
    aiVector3D position;
    node.source->mTransformation.Decompose(scale, rotation, position);
    sampleKeys(std::span(channel->mScalingKeys, channel->mNumScalingKeys), time, scale);
    sampleKeys(std::span(channel->mRotationKeys, channel->mNumRotationKeys), time, rotation);
    sampleKeys(std::span(channel->mPositionKeys, channel->mNumPositionKeys), time, position);
    return fromAssimp(aiMatrix4x4(scale, rotation.Normalize(), position));
}

/// The first and last key's times, in ticks. Exporters often start a clip at frame 1.
std::pair<double, double> keyedSpan(const aiAnimation& clip) {
    double first = std::numeric_limits<double>::max();
    double last = std::numeric_limits<double>::lowest();
    const auto cover = [&](const auto* keys, unsigned count) {
        if (count < 2) return;
        first = std::min(first, keys[0].mTime);
        last = std::max(last, keys[count - 1].mTime);
    };
    for (const aiNodeAnim* channel : std::span(clip.mChannels, clip.mNumChannels)) {
        cover(channel->mPositionKeys, channel->mNumPositionKeys);
        cover(channel->mRotationKeys, channel->mNumRotationKeys);
        cover(channel->mScalingKeys, channel->mNumScalingKeys);
    }
    return first < last && std::isfinite(last - first) ? std::pair(first, last) : std::pair(0.0, 0.0);
}

}  // namespace

ModelSkeleton::ModelSkeleton(const aiScene& scene) : scene_(scene) {
    if (!scene.mRootNode) refuseModel(ModelText::tr("it has no scene"));
    upright_ = uprightTurn(scene);
    nodes_.push_back({scene.mRootNode, -1, upright_ * fromAssimp(scene.mRootNode->mTransformation)});
    for (int index = 0; index < std::ssize(nodes_); ++index) {
        const aiNode& source = *nodes_[index].source;
        byName_.emplace(source.mName.C_Str(), index);
        checkModelCount(static_cast<double>(nodes_.size() + source.mNumChildren), kMaxModelNodes + 1,
                        ModelText::tr("nodes"));
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) {
            nodes_.push_back({child, index, nodes_[index].rest * fromAssimp(child->mTransformation)});
        }
    }
}

void ModelSkeleton::chooseClip(const QString& name) {
    int best = -1;
    for (const aiAnimation* clip : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
        const QString own = QString::fromUtf8(clip->mName.C_Str());
        // FBX exporters write "Armature|Swim".
        const bool alike = own.section('|', -1).compare(name, Qt::CaseInsensitive) == 0;
        const int match = own == name ? 2 : static_cast<int>(alike);
        if (match > best) {
            best = match;
            clip_ = clip;
        }
    }
    if (!clip_) return;
    for (const aiNodeAnim* channel : std::span(clip_->mChannels, clip_->mNumChannels)) {
        const auto found = byName_.find(channel->mNodeName.C_Str());
        if (found != byName_.end()) nodes_[found->second].channel = channel;
    }
    for (Node& node : nodes_) node.moves = node.channel || (node.parent >= 0 && nodes_[node.parent].moves);
}

int ModelSkeleton::boneFor(const aiBone& bone, int meshNode) {
    const auto found = byName_.find(bone.mName.C_Str());
    if (found == byName_.end()) return indexOf({meshNode, glm::mat4(1)});
    return indexOf(
        {found->second, fromAssimp(bone.mOffsetMatrix) * offsetCorrection(scene_, nodes_, meshNode)});
}

int ModelSkeleton::rigidBone(int node) {
    return indexOf({nodes_[node].moves ? node : -1, glm::mat4(1)});
}

int ModelSkeleton::indexOf(const Bone& bone) {
    const auto found = std::find(bones_.begin(), bones_.end(), bone);
    if (found != bones_.end()) return static_cast<int>(found - bones_.begin());
    if (bones_.size() == kMaxModelBones) {
        refuseModel(ModelText::tr("it has more than %1 bones and moving parts").arg(kMaxModelBones));
    }
    bones_.push_back(bone);
    return static_cast<int>(bones_.size()) - 1;
}

BakedClip ModelSkeleton::bake() const {
    BakedClip baked;
    baked.bones = static_cast<int>(bones_.size());
    const auto [first, last] = clip_ ? keyedSpan(*clip_) : std::pair(0.0, 0.0);
    if (last > first) {
        constexpr double kAssimpDefaultTicksPerSecond = 25;
        const double rate =
            clip_->mTicksPerSecond > 0 ? clip_->mTicksPerSecond : kAssimpDefaultTicksPerSecond;
        baked.name = QString::fromUtf8(clip_->mName.C_Str());
        baked.seconds = std::max((last - first) / rate, 0.01);
        // The shader takes the nearest frame, so there are enough for slow motion.
        baked.frames = baked.seconds > 1 ? 512 : 256;
    }

    for (int index = 0; index < baked.bones; ++index) {
        const Bone& bone = bones_[index];
        if (bone.node < 0 || qstricmp(nodes_[bone.node].source->mName.C_Str(), "jaw") != 0) continue;
        baked.jaw = index;
        baked.hinge = glm::inverse(bone.offset)[3];
    }

    std::vector<glm::mat4> placed(nodes_.size());
    baked.matrices.reserve(baked.frames * bones_.size());
    for (int frame = 0; frame < baked.frames; ++frame) {
        const double time = first + (last - first) * frame / baked.frames;
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            const Node& node = nodes_[index];
            const glm::mat4& parent = node.parent < 0 ? upright_ : placed[node.parent];
            placed[index] = node.moves ? parent * localTransformAt(node, time) : node.rest;
        }
        for (const Bone& bone : bones_) {
            baked.matrices.emplace_back(
                glm::transpose(bone.node < 0 ? bone.offset : placed[bone.node] * bone.offset));
        }
    }
    return baked;
}

}  // namespace shoal::ui
