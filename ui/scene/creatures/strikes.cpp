#include "ui/scene/creatures/strikes.h"

#include <glm/vec2.hpp>

#include "core/base/math.h"
#include "core/scenario/space.h"
#include "core/scenario/text.h"
#include "ui/scene/frame/scene_math.h"

namespace shoal::ui {
namespace {

// In seconds since the catch.
constexpr float kInTheJaws = 0.14F;
constexpr float kSwallowed = 0.5F;
/// Over a longer gap between snapshots a catch is long past, s.
constexpr double kLongestStrikeGap = 0.5;
/// Each costs a search of the prey.
constexpr std::size_t kMostEndingsWatched = 12;

}  // namespace

Vec3 mouthAt(const SceneFrame& frame, CreatureRef hunter) {
    const Species& kind = frame.snapshot->scenario->species[hunter.species];
    const std::span<const float> lengths = frame.snapshot->species[hunter.species].values("body.length");
    const float length = lengths.empty() ? static_cast<float>(kind.body.length) : lengths[hunter.row];
    const Vec3 heading = frame.heading(hunter);
    const Vec3 upright = math::directionOr(scene::kUpward - heading * heading.y, Vec3(0));
    // Half of a narwhal's front is its tusk.
    const glm::vec2 mouth =
        sameWord(kind.model, "narwhal") ? glm::vec2(0.19F, 0.02F) : glm::vec2(0.48F, 0.08F);
    return frame.position(hunter) + (heading * mouth.x - upright * mouth.y) * length;
}

void Strikes::watch(const SceneFrame& frame) {
    const Snapshot& now = *frame.snapshot;
    const double gap = before_ ? now.time() - before_->time() : 0;
    if (gap < 0 || gap > kLongestStrikeGap || (before_ && before_->species.size() != now.species.size())) {
        meals_.clear();
    } else if (gap > 0) {
        std::vector<CreatureId> hunting;
        for (const ActiveHunt& hunt : now.hunts) {
            hunting.push_back(now.species[hunt.hunter.species].id[hunt.hunter.row] << 32U ^
                              now.species[hunt.prey.species].id[hunt.prey.row]);
        }
        std::ranges::sort(hunting);
        std::size_t endings = 0;
        for (const ActiveHunt& hunt : before_->hunts) {
            const CreatureId hunter = before_->species[hunt.hunter.species].id[hunt.hunter.row];
            const CreatureId prey = before_->species[hunt.prey.species].id[hunt.prey.row];
            if (std::ranges::binary_search(hunting, hunter << 32U ^ prey)) continue;
            if (hunter == frame.selection || ++endings <= kMostEndingsWatched) noteCatch(frame, hunt);
        }
    }
    std::erase_if(meals_, [&](const Meal& meal) { return frame.time - meal.start > kSwallowed; });
    before_ = now.hunts.empty() && meals_.empty() ? nullptr : frame.snapshot;
}

/// The catch need not be the one that was chased, so it is the nearest to the mouth of those that are gone.
void Strikes::noteCatch(const SceneFrame& frame, const ActiveHunt& hunt) {
    const Species& kind = before_->scenario->species[hunt.hunter.species];
    const SpeciesSnapshot& hunters = before_->species[hunt.hunter.species];
    const SpeciesSnapshot& prey = before_->species[hunt.prey.species];
    const Vec3 mouth = mouthAt(SceneFrame::of(before_), hunt.hunter);
    const Space space(before_->scenario->world);
    const double closed =
        2 * glm::length(hunters.velocity[hunt.hunter.row]) * (frame.snapshot->time() - before_->time());
    const double reach = kind.body.length / 2 + (kind.hunt ? kind.hunt->strike_radius : 0) + closed;
    const auto gapTo = [&](std::uint32_t row) {
        return glm::length(space.offset(mouth, prey.position[row]));
    };

    std::map<CreatureId, std::uint32_t> gone;
    for (std::uint32_t row = 0; row < prey.size(); ++row) {
        if (gapTo(row) < reach) gone[prey.id[row]] = row;
    }
    for (const CreatureId id : frame.snapshot->species[hunt.prey.species].id) gone.erase(id);
    if (gone.empty()) return;
    const std::uint32_t row =
        std::ranges::min_element(gone, {}, [&](const auto& each) { return gapTo(each.second); })->second;
    const Meal meal{
        hunters.id[hunt.hunter.row],
        frame.time,
        {before_, hunt.prey.species, row, space.offset(mouth, prey.position[row]), prey.heading[row]}};

    // Of two that were after the same fish, the nearer has it.
    const auto rival = std::ranges::find_if(meals_, [&](const Meal& other) {
        return other.morsel.lastSeen == before_ && other.morsel.species == hunt.prey.species &&
               other.morsel.row == row;
    });
    const auto& focus = frame.snapshot->focus;
    const bool known = focus && focus->id == meal.hunter && focus->lastHunt;
    if (known && focus->lastHunt->outcome != HuntOutcome::Caught) return;
    if (rival == meals_.end()) {
        meals_.push_back(meal);
    } else if (known ||
               (rival->hunter != frame.selection && gapTo(row) < glm::length(rival->morsel.position))) {
        *rival = meal;
    }
}

void Strikes::show(SceneFrame& frame) const {
    const Snapshot& snapshot = *frame.snapshot;
    frame.gapes.clear();
    frame.morsels.clear();
    for (const ActiveHunt& hunt : snapshot.hunts) {
        const Species& kind = snapshot.scenario->species[hunt.hunter.species];
        if (!kind.hunt || !kind.hunt->lethal) continue;
        const float gap = glm::distance(mouthAt(frame, hunt.hunter), frame.position(hunt.prey));
        const auto reach = static_cast<float>(kind.hunt->strike_radius);
        const float gape = 1 - scene::ease(reach, reach + 0.4F * static_cast<float>(kind.body.length), gap);
        if (gape > 0) frame.gapes[snapshot.species[hunt.hunter.species].id[hunt.hunter.row]] = gape;
    }
    for (const Meal& meal : meals_) {
        const auto hunter = scene::locate(snapshot, meal.hunter);
        if (!hunter) continue;
        const auto age = static_cast<float>(frame.time - meal.start);
        const float seized = scene::ease(0, kInTheJaws, age);
        const float swallowed = scene::ease(1.5F * kInTheJaws, kSwallowed, age);
        const Vec3 heading = frame.heading(*hunter);
        Morsel& morsel = frame.morsels.emplace_back(meal.morsel);
        morsel.position = mouthAt(frame, *hunter) + meal.morsel.position * (1 - seized) -
                          heading * (0.09F * swallowed * scene::bodyLength(snapshot, hunter->species));
        morsel.heading = math::directionOr(glm::mix(meal.morsel.heading, heading, seized), heading);
        morsel.size = 1 - 0.7F * swallowed;
        frame.gapes[meal.hunter] = 1 - swallowed;
    }
}

}  // namespace shoal::ui
