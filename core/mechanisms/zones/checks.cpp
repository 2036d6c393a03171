#include <fmt/format.h>

#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/findings.h"
#include "core/scenario/validation/rules.h"

namespace shoal {
namespace {

void findZoneErrors(const Findings& findings) {
    const Scenario& scenario = findings.scenario;
    for (std::size_t index = 0; index < scenario.zones.size(); ++index) {
        const Zone& zone = scenario.zones[index];
        const std::string key = fmt::format("zone.{}.", index + 1);
        if (const auto cause = badEntryName(zone.name)) findings.add(key + "name", *cause);
        findings.require(zoneNamed(scenario.zones, zone.name) == &zone, key + "name",
                         "two zones have this name; rename one");
        if (zone.shape == ZoneShape::Outside) {
            const Zone* other = zoneNamed(scenario.zones, zone.of);
            findings.require(other != nullptr && other->shape != ZoneShape::Outside, key + "of",
                             (zone.of.empty() ? "missing" : "there is no box or ball " + cited(zone.of)) +
                                 "; name the zone that this one is outside of");
        }
        for (const std::string& name : zone.fished) {
            if (!scenario.findSpecies(name) && findings.found.size() <= kEnoughFaults)
                findings.add(key + "fished", unknownSpeciesMessage(scenario, name));
        }
    }
}

/// The shortest way through a box or a ball.
double widthOf(const Zone& zone, const WorldParams& world) {
    if (zone.shape == ZoneShape::Ball) return 2 * zone.radius;
    double least = INFINITY;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (zone.size[axis] < world.size[axis] && !(axis == 1 && world.planar))
            least = std::min(least, zone.size[axis]);
    }
    return least;
}

/// A zone fishes whoever is in it at the end of a step. At a low rate that evens out, but at a high one those
/// who cross it within a step get away too often.
void findZoneRefusals(const Findings& findings) {
    const Scenario& scenario = findings.scenario;
    const double dt = scenario.seconds(1);
    const double flow = active(scenario.current) ? glm::length(toVec3(scenario.current->velocity)) : 0;
    for (std::size_t index = 0; index < scenario.zones.size(); ++index) {
        const Zone& zone = scenario.zones[index];
        const double width = zone.shape == ZoneShape::Outside ? INFINITY : widthOf(zone, scenario.world);
        for (const Species& species : scenario.species) {
            const double speed =
                flow + (limitsItsSpeed(species) ? species.swim.max_speed : species.swim.speed);
            if (width == 0 || zone.mortality == 0 || std::ranges::count(zone.fished, species.name) == 0 ||
                zone.mortality * (dt - width / speed) <= 0.05)
                continue;
            findings.add(
                fmt::format("zone.{}.mortality", index + 1),
                fmt::format("{} can cross this zone within a step, so too few would be caught; widen "
                            "it, or raise world.steps_per_second to {}",
                            species.name, std::ceil(1 / (0.05 / zone.mortality + width / speed))));
            break;
        }
    }
}

void findZoneWarnings(const Findings& findings) {
    const Scenario& scenario = findings.scenario;
    for (std::size_t index = 0; index < scenario.zones.size(); ++index) {
        const Zone& zone = scenario.zones[index];
        const std::string key = fmt::format("zone.{}.", index + 1);
        findings.require(!zone.fished.empty() || zone.mortality + zone.quota == 0, key + "fished",
                         "no species is listed, so nothing is caught");
        if (zone.shape == ZoneShape::Outside) continue;
        const Space space(scenario.world);
        const ZoneRegion region(space, scenario.zones, zone);
        const Vec3 center = toVec3(zone.center);
        // Only a corner of a box may reach through a round wall.
        const Vec3 half = 0.4999F * math::level(toVec3(zone.size));
        const Vec3 innermost = center - glm::clamp(center, -half, half);
        findings.require(
            region.holds(space.nearestInWater(center)) || region.holds(space.nearestInWater(innermost)),
            key + "center", "the zone holds no water (the surface is 0, and depths are negative)");
    }
}

}  // namespace

Checks checkZones() {
    return {.errors = findZoneErrors, .refusals = findZoneRefusals, .warnings = findZoneWarnings};
}

}  // namespace shoal
