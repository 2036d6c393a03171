#pragma once

#include <QByteArray>
#include <span>

#include "ui/scene/creatures/creature_palette.h"
#include "ui/scene/frame/school_shade.h"
#include "ui/scene/import/creature_model.h"

namespace shoal::ui {

/// The skinned meshes, then the hull, then the speck.
inline constexpr int kHullLevel = kSkinnedLevels;
inline constexpr int kSpeckLevel = kHullLevel + 1;
inline constexpr int kCreatureLevels = kSpeckLevel + 1;
inline constexpr std::size_t kSpeckTriangles = 2;

/// A row of Qt Quick 3D's instance table.
struct CreatureInstance {
    std::array<glm::vec4, 3> transform;  ///< rows
    Vec3 color;
    float replacesPaint;  ///< 0 or 1
    float phase;          ///< place in the clip, 0 to 1, plus the gape as a whole number up to 255
    float amplitude;      ///< 0 is the calm pose and 1 the clip as it was made
    float bend;           ///< the body curves into a turn by this times z squared
    float light;          ///< SchoolShade::lightAt, plus a whole number up to 63 that makes a school glitter

    Vec3 position() const { return {transform[0].w, transform[1].w, transform[2].w}; }
    /// The model's x (left), y (up) or z (forward) axis, as long as the body.
    Vec3 axis(int index) const { return {transform[0][index], transform[1][index], transform[2][index]}; }
};

/// Where in its clip a creature is, 0 to 1. Each id has its own time scale, within 15% of the clip's, and its
/// own start.
float clipPhase(CreatureId id, float stroke, double clipSeconds);

std::size_t trianglesAt(const CreatureModel& model, int level);

/// Culls one species, picks each creature's level of detail, and fills the levels' instance tables.
class CreatureInstances {
public:
    void prepare(const SceneFrame& frame, std::size_t species, const CreatureModel& model,
                 const CreaturePalette& palette, float detail, const SchoolShade& shade = {});

    const QByteArray& table(int level) const { return tables_[current_].at(level); }
    std::span<const CreatureInstance> at(int level) const {
        return {reinterpret_cast<const CreatureInstance*>(table(level).constData()),
                static_cast<std::size_t>(table(level).size()) / sizeof(CreatureInstance)};
    }

private:
    /// The renderer shares last frame's tables, so writing to them again would copy them.
    std::array<std::array<QByteArray, kCreatureLevels>, 2> tables_;
    std::size_t current_ = 0;
    std::vector<std::uint8_t> sizeClasses_;
};

}  // namespace shoal::ui
