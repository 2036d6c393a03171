#include "ui/scene/frame/surfacing.h"

#include "core/base/math.h"
#include "core/scenario/text.h"
#include "ui/scene/frame/scene_math.h"

namespace shoal::ui {
namespace {

// In body lengths.
constexpr float kBlowholeClearance = 0.045F;
constexpr float kLiftBegins = 0.4F;
/// The sine of the pitch at a breath.
constexpr float kNoseUp = 0.06F;

float ownValue(const SpeciesSnapshot& creatures, std::string_view key, std::size_t row, double shared) {
    const std::span<const float> own = creatures.values(key);
    return own.empty() ? static_cast<float>(shared) : own[row];
}

Vec3 alongBody(Vec3 place, Vec3 heading) {
    const Vec3 upright = math::directionOr(scene::kUpward - heading * heading.y, Vec3(0));
    return upright * place.y + heading * place.z;
}

}  // namespace

Vec3 blowholeOf(const Species& species) {
    if (sameWord(species.model, "narwhal")) return {0, 0.05F, 0.12F};
    return sameWord(species.model, "manatee") ? Vec3(0, 0.045F, 0.48F) : Vec3(0, 0.033F, 0.35F);
}

Vec3 blowholeAt(const SceneFrame& frame, CreatureRef creature) {
    const Species& kind = frame.snapshot->scenario->species[creature.species];
    return frame.position(creature) + alongBody(blowholeOf(kind), frame.heading(creature)) *
                                          ownValue(frame.snapshot->species[creature.species], "body.length",
                                                   creature.row, kind.body.length);
}

bool isAtSurface(const Snapshot& snapshot, CreatureRef creature) {
    const Species& kind = snapshot.scenario->species[creature.species];
    const SpeciesSnapshot& creatures = snapshot.species[creature.species];
    return active(kind.oxygen) && creatures.position.y[creature.row] >=
                                      -ownValue(creatures, "body.radius", creature.row, kind.body.radius);
}

bool liftBreathers(const SceneFrame& frame, SpeciesIndex species, Vec3Array& position, Vec3Array& heading) {
    const Species& kind = frame.snapshot->scenario->species[species];
    if (!active(kind.oxygen) || frame.snapshot->scenario->world.planar) return false;
    const SpeciesSnapshot& creatures = frame.snapshot->species[species];
    const Vec3 blowhole = blowholeOf(kind);
    bool moved = false;
    for (std::uint32_t row = 0; row < creatures.size(); ++row) {
        const float length = ownValue(creatures, "body.length", row, kind.body.length);
        const float radius = ownValue(creatures, "body.radius", row, kind.body.radius);
        Vec3 place = frame.position({species, row});
        const float near = scene::ease(-radius - kLiftBegins * length, -radius, place.y);
        if (near <= 0) continue;
        if (!std::exchange(moved, true)) {
            position = *frame.poses[species].position;
            heading = *frame.poses[species].heading;
        }
        // A leap keeps its own arc.
        const auto rise = static_cast<float>(std::abs(creatures.velocity.y[row]) / (kind.swim.speed + 1e-6));
        const float calm =
            near * (1 - scene::ease(1, 1.6F, rise)) * (1 - scene::ease(0, radius + 1e-3F, place.y));
        const Vec3 own = heading[row];
        const Vec3 level = math::directionOr(math::level(own), Vec3(1, 0, 0)) + scene::kUpward * kNoseUp;
        const Vec3 drawn = glm::normalize(glm::mix(own, level, own.y < kNoseUp ? calm : 0.7F * calm));
        const float wanted = (kBlowholeClearance - alongBody(blowhole, drawn).y) * length;
        place.y += std::max(0.0F, wanted - place.y) * (drawn.y < 0 ? calm : near);
        position.set(row, place);
        heading.set(row, drawn);
    }
    return moved;
}

}  // namespace shoal::ui
