#include "ui/scene/import/plain_gltf.h"

#include <QTransform>
#include <cmath>

#include "ui/scene/import/gltf_file.h"
#include "ui/scene/import/model_limits.h"

namespace shoal::ui {
namespace {

/// A clip is baked to no more frames than this, so more keys need none between them.
constexpr std::size_t kMostBakedFrames = 512;
const QString kDracoExtension = QStringLiteral("KHR_draco_mesh_compression");
const QString kTransformExtension = QStringLiteral("KHR_texture_transform");

/// Calls `edit(item, index)` on each object of a list.
template <class Edit>
void editEach(QJsonObject& owner, const char* list, Edit edit) {
    if (!owner.value(list).isArray()) return;
    QJsonArray items = owner.take(list).toArray();
    for (int index = 0; index < items.size(); ++index) {
        QJsonObject item = items.at(index).toObject();
        edit(item, index);
        items[index] = item;
    }
    owner[list] = items;
}

/// The reference to a material's color texture, or an undefined value.
QJsonValue colorTextureOf(const QJsonValue& material) {
    const QJsonValue diffuse =
        material["extensions"]["KHR_materials_pbrSpecularGlossiness"]["diffuseTexture"];
    return diffuse.isObject() ? diffuse : material["pbrMetallicRoughness"]["baseColorTexture"];
}

/// Takes an extension out of every object under `value`.
QJsonValue withoutExtension(const QJsonValue& value, const QString& name) {
    if (!value.isObject()) return value;
    QJsonObject object = value.toObject();
    object.remove(name);
    for (QJsonValueRef member : object) member = withoutExtension(member, name);
    return object;
}

class PlainGltf {
public:
    explicit PlainGltf(GltfFile& file) : file_(file), original_(file.header) {}

    QStringList rewrite() {
        QJsonObject& header = file_.header;
        bool hasJaw = false;
        editEach(header, "nodes", [&](QJsonObject& node, int index) {
            const bool jaw = node.value("name").toString().compare("jaw", Qt::CaseInsensitive) == 0 &&
                             !std::exchange(hasJaw, true);
            node["name"] = jaw ? QString("jaw") : "node " + QString::number(index);
        });
        editEach(header, "skins", [&](QJsonObject& skin, int) { bind(skin); });
        QJsonArray clips;
        for (const QJsonValue given : header.take("animations").toArray()) {
            QJsonObject clip = given.toObject();
            straighten(clip);
            if (!clip.value("channels").toArray().isEmpty()) clips.append(clip);
        }
        header["animations"] = clips;
        const bool draco = original_["extensionsUsed"].toArray().contains(kDracoExtension);
        editEach(header, "meshes", [&](QJsonObject& mesh, int) {
            const QJsonArray weights = mesh.take("weights").toArray();
            editEach(mesh, "primitives", [&](QJsonObject& primitive, int) {
                draco ? checkPlain(primitive) : unpack(primitive, weights);
            });
        });
        if (!draco) {
            editEach(header, "materials", [](QJsonObject& material, int) {
                material = withoutExtension(material, kTransformExtension).toObject();
            });
        }
        warnings_.removeDuplicates();
        return warnings_;
    }

private:
    QJsonValue plain(const QJsonValue& accessor) {
        if (file_.isPlain(accessor)) return accessor;
        int& known = decoded_[accessor.toInt(-1)];
        if (known == 0) known = file_.add(file_.read(accessor));
        return known;
    }

    void bind(QJsonObject& skin) {
        if (skin.contains("inverseBindMatrices")) {
            skin["inverseBindMatrices"] = plain(skin.value("inverseBindMatrices"));
            return;
        }
        const qsizetype joints = skin.value("joints").toArray().size();
        checkModelCount(static_cast<double>(joints), kMaxModelNodes, ModelText::tr("joints"));
        GltfValues identities{16, std::vector<float>(16 * joints)};
        for (std::size_t at = 0; at < identities.values.size(); ++at)
            identities.values[at] = at % 16 % 5 == 0 ? 1 : 0;
        skin["inverseBindMatrices"] = file_.add(identities);
    }

    void straighten(QJsonObject& clip) {
        QJsonArray channels;
        QSet<int> used;
        for (const QJsonValue channel : clip.value("channels").toArray()) {
            if (channel["target"]["path"] == "weights") {
                warnings_.append(ModelText::tr("its morph targets are not animated"));
            } else if (channel["target"]["node"].isDouble()) {
                channels.append(channel);
                used.insert(channel["sampler"].toInt());
            }
        }
        clip["channels"] = channels;
        editEach(clip, "samplers", [&](QJsonObject& sampler, int index) {
            if (!used.contains(index)) return;
            const QString kind = sampler.take("interpolation").toString();
            if (kind == "STEP" || kind == "CUBICSPLINE") return resample(sampler, kind == "STEP");
            for (const char* side : {"input", "output"}) sampler[side] = plain(sampler.value(side));
        });
    }

    /// A step becomes two keys at one time, and a spline several straight pieces.
    void resample(QJsonObject& sampler, bool steps) {
        const std::vector<float> times = file_.read(sampler.value("input")).values;
        const GltfValues keys = file_.read(sampler.value("output"));
        // A spline's key is its incoming tangent, its value and its outgoing tangent.
        const std::size_t parts = steps ? 1 : 3;
        if (keys.count() != times.size() * parts)
            refuseModel(ModelText::tr("a clip has more or fewer values than times"));
        const int pieces = steps || times.size() > kMostBakedFrames ? 1 : 8;
        GltfValues newTimes;
        GltfValues newKeys{keys.width, {}};
        for (std::size_t key = 0; key < times.size(); ++key) {
            const std::size_t next = std::min(key + 1, times.size() - 1);
            const float span = times[next] - times[key];
            for (int piece = 0; piece <= pieces; ++piece) {
                const float t = static_cast<float>(piece) / static_cast<float>(pieces);
                newTimes.values.push_back(std::lerp(times[key], times[next], t));
                for (int axis = 0; axis < keys.width; ++axis) {
                    const auto at = [&](std::size_t of, int part) {
                        return keys.values[(of * parts + part) * keys.width + axis];
                    };
                    newKeys.values.push_back(steps ? at(key, 0)
                                                   : std::lerp(at(key, 1), at(next, 1), t * t * (3 - 2 * t)) +
                                                         span * t * (1 - t) *
                                                             ((1 - t) * at(key, 2) - t * at(next, 0)));
                }
            }
        }
        sampler["input"] = file_.add(newTimes);
        sampler["output"] = file_.add(newKeys);
    }

    /// Only Assimp can decode these arrays.
    void checkPlain(const QJsonObject& primitive) const {
        for (const char* name : {"POSITION", "NORMAL", "TEXCOORD_0", "WEIGHTS_0"}) {
            const QJsonValue accessor = primitive["attributes"][name];
            if (!accessor.isUndefined() && !file_.isPlain(accessor))
                refuseModel(
                    ModelText::tr("with %1, its %2 must be stored as floats").arg(kDracoExtension, name));
        }
    }

    void unpack(QJsonObject& primitive, const QJsonArray& morphWeights) {
        const QJsonObject given = primitive.value("attributes").toObject();
        const QJsonArray targets = primitive.take("targets").toArray();
        QJsonObject attributes;
        for (const char* name : {"POSITION", "NORMAL", "COLOR_0"}) {
            if (given.contains(name)) attributes[name] = morphed(given[name], name, targets, morphWeights);
        }
        const QJsonValue texture =
            colorTextureOf(original_["materials"][primitive.value("material").toInt(-1)]);
        const QJsonValue transform = texture["extensions"][kTransformExtension];
        const QString set =
            "TEXCOORD_" + QString::number(transform["texCoord"].toInt(texture["texCoord"].toInt()));
        // With only the set in use left, no material can take another.
        if (given.contains(set))
            attributes["TEXCOORD_0"] =
                transform.isObject() ? transformed(given[set], transform) : plain(given[set]);
        if (given.contains("JOINTS_0")) keepStrongestJoints(given, attributes);
        primitive["attributes"] = attributes;
    }

    QJsonValue morphed(const QJsonValue& accessor, const char* name, const QJsonArray& targets,
                       const QJsonArray& weights) {
        GltfValues sum;
        for (int index = 0; index < targets.size(); ++index) {
            const auto weight = static_cast<float>(weights.at(index).toDouble());
            if (weight == 0 || targets.at(index)[name].isUndefined()) continue;
            if (sum.values.empty()) sum = file_.read(accessor);
            const std::vector<float> change = file_.read(targets.at(index)[name]).values;
            if (change.size() != sum.values.size())
                refuseModel(ModelText::tr("a morph target does not fit its mesh"));
            for (std::size_t at = 0; at < change.size(); ++at) sum.values[at] += weight * change[at];
        }
        return sum.values.empty() ? plain(accessor) : file_.add(sum);
    }

    QJsonValue transformed(const QJsonValue& accessor, const QJsonValue& transform) {
        const QTransform matrix =
            QTransform::fromTranslate(transform["offset"][0].toDouble(), transform["offset"][1].toDouble())
                .rotateRadians(-transform["rotation"].toDouble())
                .scale(transform["scale"][0].toDouble(1), transform["scale"][1].toDouble(1));
        GltfValues places = file_.read(accessor);
        for (std::size_t at = 0; at + 1 < places.values.size(); at += 2) {
            const QPointF moved = matrix.map(QPointF(places.values[at], places.values[at + 1]));
            places.values[at] = static_cast<float>(moved.x());
            places.values[at + 1] = static_cast<float>(moved.y());
        }
        return file_.add(places);
    }

    void keepStrongestJoints(const QJsonObject& given, QJsonObject& attributes) {
        GltfValues joints = file_.read(given["JOINTS_0"]);
        GltfValues weights = file_.read(given["WEIGHTS_0"]);
        const auto check = [&](const GltfValues& set) {
            if (set.width != 4 || set.count() != joints.count())
                refuseModel(ModelText::tr("its joints and weights do not match"));
        };
        check(joints);
        check(weights);
        for (int set = 1; given.contains("JOINTS_" + QString::number(set)); ++set) {
            const GltfValues moreJoints = file_.read(given["JOINTS_" + QString::number(set)]);
            const GltfValues moreWeights = file_.read(given["WEIGHTS_" + QString::number(set)]);
            check(moreJoints);
            check(moreWeights);
            for (std::size_t at = 0; at < moreWeights.values.size(); ++at) {
                float* four = &weights.values[at / 4 * 4];
                float* weakest = std::min_element(four, four + 4);
                if (moreWeights.values[at] <= *weakest) continue;
                *weakest = moreWeights.values[at];
                joints.values[weakest - weights.values.data()] = moreJoints.values[at];
            }
        }
        attributes["JOINTS_0"] = file_.add(joints, true);
        attributes["WEIGHTS_0"] = file_.add(weights);
    }

    GltfFile& file_;
    const QJsonObject original_;
    QHash<int, int> decoded_;
    QStringList warnings_;
};

}  // namespace

QStringList makeGltfPlain(GltfFile& file) {
    return PlainGltf(file).rewrite();
}

void checkGltfExtensions(const QStringList& required) {
    const QStringList readable{kDracoExtension, kTransformExtension, "KHR_mesh_quantization",
                               "KHR_lights_punctual"};
    QStringList unknown = required;
    // The materials' extensions only refine a color that is drawn without them.
    unknown.removeIf(
        [&](const QString& name) { return readable.contains(name) || name.startsWith("KHR_materials_"); });
    if (!unknown.isEmpty()) {
        refuseModel(
            ModelText::tr("it requires the glTF extension %1, which Shoal cannot read; export it without")
                .arg(unknown.join(", ").left(200)));
    }
}

}  // namespace shoal::ui
