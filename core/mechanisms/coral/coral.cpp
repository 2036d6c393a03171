#include "core/mechanisms/coral/coral.h"

#include "core/mechanisms/fleeing/fleeing.h"

namespace shoal {
namespace {

struct Claim {
    std::uint32_t lot;  ///< random, so that a contest favors no species
    CreatureId id;
    std::uint32_t head;
    std::uint32_t* home;
};

/// An entry for each head.
struct Colonies : Component {
    std::vector<Timer> hideUntil;
    // Within a step.
    std::vector<int> residents;
    std::vector<Claim> claims;
};

void setUpCoral(World& world) {
    if (!active(world.scenario->coral)) return;
    auto& colonies = world.attach<Colonies>();
    colonies.hideUntil.resize(world.seabed->coral.size());
    colonies.residents.resize(world.seabed->coral.size());
    world.keepList("coral_hide_until", colonies.hideUntil, false);
}

void bindHomes(World&, Population& population) {
    if (!active(population.species().shelter) || population.find<Homes>()) return;
    auto& homes = population.attach<Homes>();
    population.add("home", homes.head);
    population.add("sheltered", homes.sheltered);
}

float distanceFromEdge(const CoralHead& head, Vec3 position) {
    return glm::length(position - head.center) - head.radius;
}

/// Counts the residents, and lets any of them warn its whole head.
void keepWatch(const World& world, Colonies& colonies, const Population& population, const Homes& homes) {
    const auto* danger = population.find<Danger>();
    for (std::size_t row = 0; row < population.size(); ++row) {
        if (homes.head[row] == Homes::kNone) continue;
        const std::uint32_t head = homes.head[row] - 1;
        ++colonies.residents[head];
        if (danger == nullptr || danger->threats[row] == 0) continue;
        colonies.hideUntil[head] =
            std::max(colonies.hideUntil[head], world.after(population.traits(row)(&ShelterParams::wary)));
    }
}

void claim(const World& world, Colonies& colonies, CreatureId id, std::uint32_t head, std::uint32_t& home) {
    home = Homes::kNone;
    colonies.claims.push_back({world.random(id, Purpose::Contact).bits(), id, head, &home});
}

/// Each that decides now gives up a place that it has strayed from, or asks for the nearest that is free.
void seekPlaces(const World& world, Colonies& colonies, const Population& population, Homes& homes) {
    const std::vector<CoralHead>& heads = world.seabed->coral;
    for (const std::uint32_t row : population.deciding()) {
        const Vec3 position = population.position[row];
        auto reach = static_cast<float>(population.traits(row)(&ShelterParams::reach));
        std::uint32_t& home = homes.head[row];
        if (home != Homes::kNone) {
            if (distanceFromEdge(heads[home - 1], position) > 2 * reach) home = Homes::kNone;
            continue;
        }
        std::optional<std::uint32_t> nearest;
        for (std::uint32_t head = 0; head < heads.size(); ++head) {
            if (colonies.residents[head] >= world.scenario->coral->room) continue;
            if (const float distance = distanceFromEdge(heads[head], position); distance < reach) {
                reach = distance;
                nearest = head;
            }
        }
        if (nearest) claim(world, colonies, population.id[row], *nearest, home);
    }
}

/// After an edit has taken room away, the residents of each overfull head draw lots for what is left.
void reopenOverfull(World& world, Colonies& colonies) {
    const auto overfull = [room = world.scenario->coral->room](int residents) { return residents > room; };
    if (std::ranges::none_of(colonies.residents, overfull)) return;
    for (Population& population : world.populations) {
        auto* homes = population.find<Homes>();
        for (std::size_t row = 0; homes != nullptr && row < population.size(); ++row) {
            std::uint32_t& home = homes->head[row];
            if (home != Homes::kNone && overfull(colonies.residents[home - 1]))
                claim(world, colonies, population.id[row], home - 1, home);
        }
    }
    std::ranges::replace_if(colonies.residents, overfull, 0);
}

void allotPlaces(const Step& step) {
    World& world = step.world;
    auto* colonies = world.find<Colonies>();
    if (colonies == nullptr) return;
    std::ranges::fill(colonies->residents, 0);
    // Room to spare, so that a steady step allocates nothing.
    if (colonies->claims.capacity() < world.headCount()) colonies->claims.reserve(2 * world.headCount());
    for (const Population& population : world.populations) {
        if (const auto* homes = population.find<Homes>()) keepWatch(world, *colonies, population, *homes);
    }
    for (Population& population : world.populations) {
        if (auto* homes = population.find<Homes>()) seekPlaces(world, *colonies, population, *homes);
    }
    reopenOverfull(world, *colonies);
    std::ranges::sort(colonies->claims, {}, [](const Claim& each) { return std::pair(each.lot, each.id); });
    for (const Claim& each : colonies->claims) {
        if (colonies->residents[each.head]++ < world.scenario->coral->room) *each.home = each.head + 1;
    }
    colonies->claims.clear();
}

/// Each resident has a nook of its own, well inside the dome.
Vec3 nookOf(const CoralHead& head, CreatureId id) {
    const std::uint64_t mixed = id * 0x9e3779b97f4a7c15;
    const Vec3 shares = Vec3(mixed >> 56, (mixed >> 40) & 255, (mixed >> 24) & 255) / 255.0F;
    return head.center + head.radius * (Vec3(-0.4F, 0.25F, -0.4F) + Vec3(0.8F, 0.3F, 0.8F) * shares);
}

struct WayHome {
    Vec3 offset{};
    float urgency = 0;  ///< 0 to 1
    bool hides = false;
};

WayHome wayHome(const World& world, const Colonies& colonies, const Population& population, std::size_t row,
                std::uint32_t home, float range) {
    const CoralHead& head = world.seabed->coral[home - 1];
    const Vec3 position = population.position[row];
    if (world.now() <= colonies.hideUntil[home - 1])
        return {nookOf(head, population.id[row]) - position, 1, true};
    return {head.center + math::kUp * head.radius - position,
            std::clamp(distanceFromEdge(head, position) - range, 0.0F, 1.0F)};
}

bool heedsHome(const Population& population, const Homes& homes, std::size_t row) {
    return homes.head[row] != Homes::kNone && !population.needsAir(row) &&
           !population.species().followsPolicy();
}

void steerHome(const Step& step, Population& population) {
    const auto* homes = population.find<Homes>();
    const auto* colonies = step.world.find<Colonies>();
    if (homes == nullptr || colonies == nullptr) return;
    auto* danger = population.find<Danger>();
    const Coefficient range = population.coefficient(&ShelterParams::range);
    const Coefficient weight = population.coefficient(&ShelterParams::weight);
    step.forRowsWhere(
        population, [&](std::size_t row) { return heedsHome(population, *homes, row); },
        [&](std::size_t row) {
            const WayHome way = wayHome(step.world, *colonies, population, row, homes->head[row], range[row]);
            if (way.urgency == 0) return;
            if (way.hides) {
                population.dropSteering(row);
                if (danger != nullptr) danger->escape.set(row, way.offset);
                // It glides the last of the way, and lies still.
                constexpr float kGlideSeconds = 0.4F, kNookMeters = 0.3F;
                const float glide = kNookMeters + kGlideSeconds * glm::length(population.velocity[row]);
                const bool there = homes->sheltered[row] != 0 && glm::length(way.offset) < glide;
                population.throttle[row] = there ? 0 : std::max(1.0F, population.throttle[row]);
            }
            steerToward(population, row, "coral", math::directionOr(way.offset, Vec3(0)),
                        weight[row] * way.urgency);
        });
}

void noteSheltered(const Step& step, Population& population) {
    auto* homes = population.find<Homes>();
    if (homes == nullptr || !step.world.seabed) return;
    step.forRows(population, [&, heads = step.world.seabed->coral.data()](std::size_t row) {
        const std::uint32_t home = homes->head[row];
        homes->sheltered[row] =
            home != Homes::kNone && distanceFromEdge(heads[home - 1], population.position[row]) < 0 ? 1 : 0;
    });
}

const char* findHomeFault(const World& world) {
    const std::size_t heads = world.seabed ? world.seabed->coral.size() : 0;
    for (const Population& population : world.populations) {
        const auto* homes = population.find<Homes>();
        for (std::size_t row = 0; homes != nullptr && row < population.size(); ++row) {
            if (homes->head[row] > heads || (homes->head[row] == Homes::kNone && homes->sheltered[row] != 0))
                return "a creature's coral head is missing";
        }
    }
    return nullptr;
}

PullNames homePulls(const World&, const Population& population) {
    return active(population.species().shelter) ? PullNames{"coral"} : PullNames{};
}

}  // namespace

Mechanism coralMechanism() {
    return {.setUp = setUpCoral,
            .bind = bindHomes,
            .stages = {{Phase::Sense, "flee", nullptr, allotPlaces},
                       {Phase::Steer, "steer", steerHome},
                       {Phase::Move, "move", noteSheltered}},
            .pulls = homePulls,
            .findFault = findHomeFault};
}

}  // namespace shoal
