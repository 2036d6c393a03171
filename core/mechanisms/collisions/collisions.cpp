#include "core/mechanisms/collisions/collisions.h"

#include <optional>

namespace shoal {
namespace {

struct Approach {
    float when;     ///< share of the step that passes before they touch
    float overlap;  ///< at the start of the step
    Vec3 offset;    ///< to the other, when they touch
};

/// Two spheres' first touch within the step, however fast they pass.
std::optional<Approach> meetingOf(Vec3 offset, Vec3 travel, float touching) {
    const float closing = -glm::dot(offset, travel);
    const float travelSquared = glm::dot(travel, travel) + 1e-20F;
    const Vec3 closest = offset + travel * std::clamp(closing / travelSquared, 0.0F, 1.0F);
    if (glm::dot(closest, closest) >= touching * touching) return std::nullopt;
    const float gap = glm::dot(offset, offset) - touching * touching;
    if (gap <= 0) return Approach{0, touching - glm::length(offset), offset};
    const float root = std::sqrt(std::max(0.0F, closing * closing - travelSquared * gap));
    const float when = std::clamp((closing - root) / travelSquared, 0.0F, 1.0F);
    return Approach{when, 0, offset + travel * when};
}

/// For two bodies on one point: any direction, as long as they pick opposite ones.
Vec3 partingDirection(const World& world, CreatureId own, CreatureId other) {
    const CreatureId pair = std::min(own, other) * 0x9e3779b1 + std::max(own, other);
    return world.random(pair, Purpose::Contact).direction() * (own < other ? 1.0F : -1.0F);
}

/// Adds one creature's half of each of its contacts with another population; the other half is its mirror
/// image.
void absorbContacts(const World& world, Population& own, std::size_t row, const Population& others,
                    float reach) {
    const Traits body = own.traits(row);
    auto& contacts = own.get<Contacts>();
    const auto& otherContacts = others.get<Contacts>();
    const auto bounce = static_cast<float>(1 + world.scenario->collisions->restitution);
    const auto dt = static_cast<float>(world.dt());
    Vec3 kick = contacts.kick[row];
    Vec3 nudge = contacts.nudge[row];
    others.forEachWithin(own.position[row], reach, [&](std::uint32_t other, Vec3 offset) {
        if (&own == &others && other == row) return true;
        const Vec3 relative = others.velocity[other] - own.velocity[row];
        const Traits otherBody = others.traits(other);
        const auto touching = static_cast<float>(body(&BodyParams::radius) + otherBody(&BodyParams::radius));
        const std::optional<Approach> meeting = meetingOf(offset, relative * dt, touching);
        if (!meeting) return true;
        Vec3 normal = math::directionOr(meeting->offset, Vec3(0));
        if (normal == Vec3(0)) normal = partingDirection(world, own.id[row], others.id[other]);
        const double otherMass = otherBody(&BodyParams::mass);
        const auto yielding = static_cast<float>(otherMass / (body(&BodyParams::mass) + otherMass));
        // Shared among simultaneous contacts, impulses cannot add energy.
        const float share = yielding / std::max(contacts.count[row], otherContacts.count[other]);
        const Vec3 change = normal * (std::min(0.0F, glm::dot(relative, normal)) * bounce * share);
        kick += change;
        // The move uses the new velocity throughout, though the old one held until they touched.
        nudge -= change * (meeting->when * dt) + normal * (meeting->overlap * share);
        return true;
    });
    contacts.kick.set(row, kick);
    contacts.nudge.set(row, nudge);
}

/// Collisions may be switched on in mid-run.
void bindContacts(World& world, Population& population) {
    if (!active(world.scenario->collisions) || population.find<Contacts>()) return;
    auto& contacts = population.attach<Contacts>();
    population.add("contacts", contacts.count, ColumnRole::Scratch);
    population.add("kick", contacts.kick, ColumnRole::Scratch);
    population.add("nudge", contacts.nudge, ColumnRole::Scratch);
}

/// The largest body, without the rounding of a coefficient when all are alike.
double widestOf(const Population& population) {
    const Coefficient& radius = population.get<Contacts>().radius;
    return radius.each != nullptr ? radius.most : population.traits(0)(&BodyParams::radius);
}

/// Velocities change at once, and each creature is left a nudge that its move adds.
void collide(const Step& step) {
    World& world = step.world;
    if (!active(world.scenario->collisions)) return;
    for (Population& population : world.populations) {
        auto& contacts = population.get<Contacts>();
        contacts.fastest = fastestSpeed(step, population);
        contacts.radius = population.coefficient(&BodyParams::radius);
        contacts.count.zero(0, population.size());
        contacts.nudge.zero(population.size());
    }
    const auto reach = [&](const Population& a, const Population& b) {
        return static_cast<float>(widestOf(a) + widestOf(b) +
                                  (a.get<Contacts>().fastest + b.get<Contacts>().fastest) * world.dt());
    };
    const auto forRowsInContact = [&](const Population& population, const auto& body) {
        step.forRowsWhere(
            population,
            [count = population.get<Contacts>().count.data()](std::size_t row) { return count[row] > 0; },
            body);
    };

    for (Population& own : world.populations) {
        for (const Population& others : world.populations) addContacts(step, own, others, reach(own, others));
    }
    for (Population& own : world.populations) {
        forRowsInContact(own, [&](std::size_t row) {
            own.get<Contacts>().kick.set(row, Vec3(0));
            for (const Population& others : world.populations)
                absorbContacts(world, own, row, others, reach(own, others));
        });
    }
    for (Population& own : world.populations) {
        forRowsInContact(own, [&](std::size_t row) {
            own.velocity.set(row, own.velocity[row] + own.get<Contacts>().kick[row]);
        });
    }
}

}  // namespace

Mechanism collisionsMechanism() {
    return {.bind = bindContacts, .stages = {{Phase::Collide, "collide", nullptr, collide}}};
}

}  // namespace shoal
