#include "ui/scene/creatures/strikes.h"

#include <glm/vec2.hpp>

#include "core/base/math.h"
#include "core/scenario/text.h"
#include "ui/scene/frame/scene_math.h"

namespace shoal::ui {
namespace {

// In seconds since the strike.
constexpr float kInTheJaws = 0.14F;
constexpr float kSwallowed = 0.5F;

}  // namespace

Vec3 mouthAt(const SceneFrame& frame, CreatureRef hunter) {
    const Species& kind = frame.snapshot->scenario->species[hunter.species];
    const std::span<const float> lengths = frame.snapshot->species[hunter.species].values("body.length");
    const float length = lengths.empty() ? static_cast<float>(kind.body.length) : lengths[hunter.row];
    const Vec3 heading = frame.heading(hunter);
    const Vec3 upright = math::directionOr(scene::kUpward - heading * heading.y, Vec3(0));
    // Half of a narwhal's front is its tusk.
    const glm::vec2 mouth =
        sameWord(kind.model, "narwhal") ? glm::vec2(0.19F, 0.02F) : glm::vec2(0.46F, 0.075F);
    return frame.position(hunter) + (heading * mouth.x - upright * mouth.y) * length;
}

void showStrikes(SceneFrame& frame) {
    const Snapshot& snapshot = *frame.snapshot;
    frame.gapes.clear();
    frame.morsels.clear();
    for (const ActiveHunt& hunt : snapshot.hunts) {
        const Species& kind = snapshot.scenario->species[hunt.hunter.species];
        if (!kind.hunt || !kind.hunt->lethal) continue;
        const float gap = glm::distance(mouthAt(frame, hunt.hunter), frame.position(hunt.prey));
        const float gape = 1 - scene::ease(0.2F, 0.42F, gap / static_cast<float>(kind.body.length));
        if (gape > 0) frame.gapes[snapshot.species[hunt.hunter.species].id[hunt.hunter.row]] = gape;
    }
    for (const RecentStrike& strike : snapshot.strikes) {
        const auto age = static_cast<float>(frame.time - snapshot.scenario->seconds(strike.tick - 1));
        if (age >= 2 * kSwallowed) continue;
        float& gape = frame.gapes[snapshot.species[strike.hunter.species].id[strike.hunter.row]];
        if (!strike.caught) {
            // The jaws snap shut on nothing, and open again if the prey is still near.
            gape =
                1 - scene::ease(0, 2 * kInTheJaws, age) + gape * scene::ease(kSwallowed, 2 * kSwallowed, age);
            continue;
        }
        const float swallowed = scene::ease(1.5F * kInTheJaws, kSwallowed, age);
        gape = 1 - swallowed;
        if (age >= kSwallowed) continue;
        const Vec3 heading = frame.heading(strike.hunter);
        const Vec3 held = mouthAt(frame, strike.hunter) -
                          heading * (0.09F * swallowed * scene::bodyLength(snapshot, strike.hunter.species));
        const Vec3 met = frame.position(strike.hunter) + strike.offset;
        frame.morsels.push_back({strike.preySpecies, glm::mix(met, held, scene::ease(0, kInTheJaws, age)),
                                 heading, 1 - 0.7F * swallowed});
    }
}

}  // namespace shoal::ui
