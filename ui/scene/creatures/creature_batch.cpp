#include "ui/scene/creatures/creature_batch.h"

#include <QLibraryInfo>
#include <QVersionNumber>
#include <atomic>
#include <cstddef>
#include <glm/common.hpp>

#include "ui/scene/creatures/creature_instances.h"
#include "ui/scene/frame/buffer_bytes.h"
#include "ui/scene/import/model_motion.h"

namespace shoal::ui {
namespace {

static_assert(sizeof(CreatureInstance) == sizeof(QQuick3DInstancing::InstanceTableEntry));

using VertexAttribute = QQuick3DGeometry::Attribute;

template <class Vertex>
void fillCreatureGeometry(QQuick3DGeometry& geometry, const Mesh<Vertex>& mesh,
                          std::initializer_list<VertexAttribute> attributes) {
    geometry.setVertexData(bufferBytes(mesh.vertices));
    geometry.setIndexData(bufferBytes(mesh.indices));
    geometry.setStride(sizeof(Vertex));
    geometry.setBounds({-1, -1, -1}, {1, 1, 1});
    geometry.addAttribute(VertexAttribute::IndexSemantic, 0, VertexAttribute::U32Type);
    for (const VertexAttribute& attribute : attributes) geometry.addAttribute(attribute);
}

QQuick3DTextureData* makeCreatureTexture(QObject* owner, const QByteArray& bytes, QSize size,
                                         QQuick3DTextureData::Format format) {
    auto* texture = new QQuick3DTextureData;
    texture->setParent(owner);
    texture->setTextureData(bytes);
    texture->setSize(size);
    texture->setFormat(format);
    return texture;
}

QVector4D jawOf(const BakedClip& clip) {
    if (clip.jaw < 0) return {0, 0, 0, -1};
    const BoneMatrix calm = weightedMeanPose(clip, [](float) { return 1.0F; }).at(clip.jaw);
    return {qtVector(glm::vec4(clip.hinge, 1) * calm), static_cast<float>(clip.jaw)};
}

}  // namespace

CreatureSkin::CreatureSkin(const CreatureModel& model)
    : paint_(makeCreatureTexture(
          this, {reinterpret_cast<const char*>(model.texture.constBits()), model.texture.sizeInBytes()},
          model.texture.size(), QQuick3DTextureData::RGBA8)),
      bones_(makeCreatureTexture(this, bufferBytes(model.clip.matrices),
                                 {3 * model.clip.bones, model.clip.frames}, QQuick3DTextureData::RGBA32F)),
      jaw_(jawOf(model.clip)),
      frames_(model.clip.frames),
      roughness_(model.roughness),
      metallic_(model.metallic),
      back_(qtVector(model.speck.back)),
      flank_(qtVector(model.speck.flank)),
      belly_(qtVector(model.speck.belly)),
      tail_(qtVector(model.speck.tail)),
      halfGirth_(model.speck.halfGirth.x, model.speck.halfGirth.y) {}

CreatureBatch::CreatureBatch(const CreatureModel& model, CreatureSkin& skin, int level)
    : geometry_(new QQuick3DGeometry),
      skin_(&skin),
      fragmentShader_(level < kHullLevel ? "creature.frag" : "creature_far.frag"),
      closed_(level == kHullLevel || (level < kHullLevel && model.closed)) {
    geometry_->setParent(this);
    if (level < kHullLevel) {
        vertexShader_ = "creature.vert";
        // Qt before 6.7.1 reads joints as integers whatever their type. From there to 6.8 at least, it checks
        // integer joints against the first 3D view that ever drew, and crashes if that view is gone.
        const bool floatJoints = QLibraryInfo::version() >= QVersionNumber(6, 7, 1);
        Mesh<SkinVertex> mesh = model.skinned.at(level);
        if (floatJoints) {
            for (SkinVertex& vertex : mesh.vertices)
                vertex.bones = glm::floatBitsToInt(glm::vec4(vertex.bones));
        }
        fillCreatureGeometry(*geometry_, mesh,
                             {{VertexAttribute::PositionSemantic, offsetof(SkinVertex, position)},
                              {VertexAttribute::NormalSemantic, offsetof(SkinVertex, normal)},
                              {VertexAttribute::TexCoordSemantic, offsetof(SkinVertex, uv)},
                              {VertexAttribute::ColorSemantic, offsetof(SkinVertex, color)},
                              {VertexAttribute::JointSemantic, offsetof(SkinVertex, bones),
                               floatJoints ? VertexAttribute::F32Type : VertexAttribute::I32Type},
                              {VertexAttribute::WeightSemantic, offsetof(SkinVertex, weights)},
                              {VertexAttribute::TangentSemantic, offsetof(SkinVertex, calmPosition)},
                              {VertexAttribute::BinormalSemantic, offsetof(SkinVertex, calmNormal)}});
    } else if (level == kHullLevel) {
        vertexShader_ = "creature_hull.vert";
        fillCreatureGeometry(*geometry_, model.hull,
                             {{VertexAttribute::PositionSemantic, offsetof(HullVertex, position)},
                              {VertexAttribute::NormalSemantic, offsetof(HullVertex, normal)},
                              {VertexAttribute::ColorSemantic, offsetof(HullVertex, color)},
                              {VertexAttribute::TangentSemantic, offsetof(HullVertex, cosine)},
                              {VertexAttribute::BinormalSemantic, offsetof(HullVertex, sine)}});
    } else {
        vertexShader_ = "creature_speck.vert";
        const Mesh<Vec3> kite{{{0, 0, 0.5F}, {0, 1, 0.17F}, {0, -1, 0.17F}, {0, 0, -0.5F}},
                              {0, 1, 2, 2, 1, 3}};
        fillCreatureGeometry(*geometry_, kite, {{VertexAttribute::PositionSemantic, 0}});
    }
}

void CreatureBatch::setTable(const QByteArray& table) {
    const bool wasEmpty = empty();
    if (wasEmpty && table.isEmpty()) return;
    table_ = table;
    if (!empty()) markDirty();
    if (empty() != wasEmpty) Q_EMIT emptyChanged();
}

QSSGRenderGraphObject* CreatureBatch::updateSpatialNode(QSSGRenderGraphObject* node) {
    if (node) return QQuick3DInstancing::updateSpatialNode(node);
    // Qt 6.4 knows an uploaded table by its address and its count of updates, and never forgets one. A new
    // table with both of a dead one's would show the dead one's creatures, so each starts from a lower count
    // than the last.
    constexpr unsigned kStarts = 1024;
    static std::atomic<unsigned> tablesMade = 0;
    for (unsigned count = kStarts - tablesMade++ % kStarts; count > 0; --count) {
        markDirty();
        node = QQuick3DInstancing::updateSpatialNode(node);
    }
    return node;
}

QByteArray CreatureBatch::getInstanceBuffer(int* instanceCount) {
    if (instanceCount) *instanceCount = static_cast<int>(table_.size() / sizeof(CreatureInstance));
    return table_;
}

}  // namespace shoal::ui
