// What a school does around a hunter: the fountain and the flash expansion.

#include "core/mechanisms/patterns/watch.h"

namespace shoal {
namespace {

constexpr std::size_t kMostHuntersWatched = 64;
constexpr std::uint32_t kFewestInAFlow = 5;

/// An even sample of the fish around a point.
class Crowd {
public:
    struct Fish {
        Vec3 offset, velocity;
    };

    Crowd(const Population& school, Vec3 point, float reach) {
        const Space& space = school.grid.space();
        for (int axis = 0; axis < 3; ++axis) {
            if (space.wraps[axis]) reach = std::min(reach, space.size[axis] / 2);
        }
        std::size_t candidates = 0;
        school.grid.forEachRange(point, reach, [&](RowRange rows, Vec3) {
            candidates += rows.last - rows.first;
            return true;
        });
        if (candidates < kFewestInAFlow) return;
        const std::size_t stride = candidates / fish_.size() + 1;
        weight = static_cast<float>(stride);
        std::size_t skip = 0;
        school.grid.forEachRange(point, reach, [&](RowRange rows, Vec3 center) {
            std::size_t row = rows.first + skip;
            for (; row < rows.last; row += stride) {
                const Vec3 offset = school.position[row] - center;
                if (glm::dot(offset, offset) >= reach * reach) continue;
                fish_[spread.count] = {offset, school.velocity[row]};
                spread.add(offset);
            }
            skip = row - rows.last;
            return true;
        });
    }

    std::span<const Fish> fish() const { return std::span(fish_).first(spread.count); }

    GroupSpread spread;
    float weight = 1;

private:
    std::array<Fish, 256> fish_;
};

/// How some fish move about a line.
struct Flow {
    float count = 0, along = 0, outward = 0;
    Vec3 sides{};

    void add(Vec3 offset, Vec3 velocity, Vec3 line) {
        const Vec3 side = math::directionOr(offset - line * glm::dot(offset, line), Vec3(0));
        ++count;
        along += glm::dot(velocity, line);
        outward += glm::dot(velocity, side);
        sides += side;
    }
    /// Of two groups, the smaller must hold a fifth. A ring passes too.
    bool surrounds() const { return count >= kFewestInAFlow && glm::length(sides) <= 0.6F * count; }
};

/// The hunter's own, else a free one, else null.
HunterPass* passOf(std::span<HunterPass> passes, std::uint32_t hunter) {
    HunterPass* unused = nullptr;
    for (HunterPass& pass : passes) {
        if (pass.seen.last == 0) unused = &pass;
        if (pass.seen.last != 0 && pass.hunter == hunter) return &pass;
    }
    return unused;
}

void watchFlash(const PatternLook& look, std::uint32_t hunter, Vec3 place, Vec3 direction, float reach,
                const Crowd& wider) {
    const Crowd crowd(look.school, place, reach / 2);
    // Stragglers that leave a gap which is already open are no flash.
    const auto count = static_cast<float>(crowd.spread.count);
    if (8 * count * crowd.weight < static_cast<float>(wider.spread.count) * wider.weight) return;
    const Vec3 right = math::directionOr(glm::cross(direction, math::kUp), Vec3(1, 0, 0));
    std::array<float, 4> counts{}, outward{};
    for (const auto& [offset, velocity] : crowd.fish()) {
        const int quadrant =
            (glm::dot(offset, direction) > 0 ? 2 : 0) + (glm::dot(offset, right) > 0 ? 1 : 0);
        ++counts[quadrant];
        outward[quadrant] += glm::dot(velocity, math::directionOr(offset, Vec3(0)));
    }
    for (std::size_t quadrant = 0; quadrant < counts.size(); ++quadrant) {
        if (counts[quadrant] < std::max(3.0F, count / 10) ||
            outward[quadrant] < look.cruise * counts[quadrant])
            return;
    }
    HunterPass* pass = passOf(look.memory.flashes, hunter);
    if (pass == nullptr) return;
    pass->hunter = hunter;
    look.renew(pass->seen, place, crowd.spread, crowd.weight);
    look.show(Pattern::Flash, pass->seen);
}

/// The first half of a fountain: fish part ahead of the hunter, and stream toward its tail beside it.
void watchParting(const PatternLook& look, std::uint32_t hunter, Vec3 place, Vec3 direction, float reach,
                  const Crowd& crowd) {
    HunterPass* pass = passOf(look.memory.fountains, hunter);
    if (pass == nullptr || pass->stage != HunterPass::Parting) return;
    Flow ahead, beside;
    for (const auto& [offset, velocity] : crowd.fish()) {
        const float along = glm::dot(offset, direction);
        if (along > -reach / 4) (along > reach / 4 ? ahead : beside).add(offset, velocity, direction);
    }
    const float brisk = 0.3F * look.cruise;
    const bool parting = pass->seen.last != 0;
    if (parting) pass->mostBeside = std::max(pass->mostBeside, beside.count * crowd.weight);
    // When a school is driven straight ahead, only its last few turn tailward, to rejoin the rest.
    if (parting && beside.surrounds() && beside.along < -brisk * beside.count &&
        2 * beside.count * crowd.weight >= pass->mostBeside) {
        pass->stage = HunterPass::Streaming;
    } else if (!ahead.surrounds() || ahead.outward < brisk * ahead.count) {
        return;
    }
    look.renew(pass->seen, place, crowd.spread, crowd.weight);
    pass->hunter = hunter;
    pass->direction = direction;
    pass->wake = pass->seen.place;
}

/// The second half: they turn inward behind it, until its path is full of fish again.
void watchClosing(const PatternLook& look, HunterPass& pass, float reach) {
    const Crowd crowd(look.school, pass.wake, reach);
    const Vec3 center = crowd.spread.center();
    pass.wake = look.world.space.nearestInWater(pass.wake + center);
    const auto fromPath = [&](Vec3 offset) {
        return glm::length(glm::cross(offset - center, pass.direction));
    };
    Flow flow;
    Vec3 drift(0);
    float width = 0;
    for (const auto& [offset, velocity] : crowd.fish()) {
        flow.add(offset - center, velocity, pass.direction);
        drift += velocity;
        width += fromPath(offset);
    }
    if (!flow.surrounds()) return;
    const float inward = (glm::dot(drift / flow.count, flow.sides) - flow.outward) / flow.count;
    if (inward > 0.2F * look.cruise) pass.stage = HunterPass::Closing;
    const auto onPath = std::ranges::count_if(crowd.fish(), [&](const Crowd::Fish& fish) {
        return fromPath(fish.offset) < width / flow.count / 2;
    });
    if (pass.stage != HunterPass::Closing || static_cast<float>(onPath) < 0.05F * flow.count) return;
    look.report(Pattern::Fountain, pass.seen);
    pass = {};
}

}  // namespace

void findFountainsAndFlashes(const PatternLook& look) {
    const World& world = look.world;
    float widest = 0;
    for (const SpeciesIndex species : look.hunters) {
        const Population& hunters = world.populations[species];
        const float reach = std::max(12 * look.length, 2 * static_cast<float>(hunters.species().body.length));
        widest = std::max(widest, reach);
        const std::size_t stride = (hunters.size() + kMostHuntersWatched - 1) / kMostHuntersWatched;
        for (std::size_t row = 0; row < hunters.size(); ++row) {
            const auto id = static_cast<std::uint32_t>(hunters.id[row]);
            if (id % stride != 0) continue;
            const Crowd crowd(look.school, hunters.position[row], reach);
            if (crowd.spread.count < kFewestInAFlow) continue;
            const Vec3 direction = math::directionOr(hunters.velocity[row], Vec3(0, 0, 1));
            watchParting(look, id, hunters.position[row], direction, reach, crowd);
            watchFlash(look, id, hunters.position[row], direction, reach, crowd);
        }
    }
    for (HunterPass& pass : look.memory.flashes) {
        if (pass.seen.last == 0 || world.secondsSince(pass.seen.last) < 0.3) continue;
        look.report(Pattern::Flash, pass.seen);
        pass = {};
    }
    for (HunterPass& pass : look.memory.fountains) {
        const bool parted = pass.stage != HunterPass::Parting;
        if (world.secondsSince(pass.seen.last) > (parted ? 6 : 1.5)) {
            pass = {};
        } else if (parted) {
            watchClosing(look, pass, 1.5F * widest);
        }
    }
}

}  // namespace shoal
