#include "ui/scene/import/creature_model.h"

#include <QDir>
#include <glm/common.hpp>
#include <map>
#include <mutex>

#include "core/base/error.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/text.h"
#include "ui/scene/import/model_levels.h"
#include "ui/scene/import/model_motion.h"
#include "ui/scene/import/model_reader.h"

namespace shoal::ui {
namespace {

/// A dark back and a pale belly, for the species' color to multiply.
void countershade(Mesh<SkinVertex>& mesh) {
    float lightest = 0;
    for (const SkinVertex& vertex : mesh.vertices) lightest = std::max(lightest, vertex.color.r);
    for (SkinVertex& vertex : mesh.vertices) {
        const float own = lightest > 0 ? vertex.color.r / lightest : 1;
        vertex.color =
            glm::vec4(Vec3(own * glm::mix(1.0F, 0.4F, glm::smoothstep(-0.3F, 0.8F, vertex.calmNormal.y))), 1);
    }
}

}  // namespace

CreatureModel importCreatureModel(const QString& path, const ModelOptions& options) {
    try {
        CreatureModel model = readModel(path, options.clip);
        fitAndAnimate(model, options.forward);
        if (!model.painted) countershade(model.skinned[0]);
        makeLevels(model);
        return model;
    } catch (const std::exception& error) {
        const Diagnostic fault{.file = QDir::toNativeSeparators(path).toStdString(), .message = error.what()};
        throw InputError(std::vector{fault});
    }
}

std::shared_ptr<const CreatureModel> builtInCreatureModel(std::string_view name) {
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const CreatureModel>> models;
    if (!isBuiltInModel(name)) return nullptr;
    const std::lock_guard lock(mutex);
    const auto found = models.try_emplace(lowerCase(name)).first;
    if (!found->second) {
        const QString file = QString::fromStdString(found->first);
        CreatureModel model = importCreatureModel(QStringLiteral(":/resources/models/%1.glb").arg(file));
        model.closed = true;
        found->second = std::make_shared<const CreatureModel>(std::move(model));
    }
    return found->second;
}

std::string_view standInFor(const Species& species) {
    if (active(species.hunt)) return "dolphin";
    return active(species.oxygen) ? "manatee" : "fish";
}

}  // namespace shoal::ui
