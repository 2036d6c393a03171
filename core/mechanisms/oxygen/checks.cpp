#include <fmt/format.h>

#include "core/scenario/formula/vocabulary.h"
#include "core/scenario/validation/findings.h"

namespace shoal {
namespace {

void findBreathErrors(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        const bool hasGauge = species.oxygen && species.oxygen->model == OxygenModel::Gauge;
        if (hasGauge && species.oxygen->urgent >= species.oxygen->resume) {
            findings.add(species, "oxygen.urgent",
                         fmt::format("{} is not below resume, {}; lower it or raise that",
                                     species.oxygen->urgent, species.oxygen->resume));
        }
        if (hasGauge && species.oxygen->refill_slowing * species.oxygen->resume >= 1) {
            findings.add(
                species, "oxygen.resume",
                "with a refill_slowing of 1 the tank never fills, so it would never dive; lower either");
        }
        if (active(species.oxygen))
            findings.requireFloor(speciesKey(species, "oxygen"), "surface to breathe at");
    }
}

void findBreathWarnings(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (!active(species.oxygen)) {
            if (active(species.rules) && !formula::isBlank(species.rules->surface))
                findings.add(species, "rules.surface",
                             "has no effect without the table [" + speciesKey(species, "oxygen") + "]");
            continue;
        }
        const WorldParams& world = findings.scenario.world;
        const OxygenParams& oxygen = *species.oxygen;
        const double speed = limitsItsSpeed(species) ? species.swim.max_speed : species.swim.speed;
        if (world.planar || oxygen.use(1, speed) <= 0) continue;
        const double depth = world.size[1];
        const double lasts = oxygen.urgent / oxygen.use(1, speed);
        const double rise = speed * lasts + oxygen.foresight * depth;
        if (rise >= depth - species.body.radius) continue;
        findings.add(
            species, "oxygen.urgent",
            fmt::format(
                "the {:.3g}% of a tank left at the alarm lasts {:.3g} s, enough to rise {:.3g} m, but the "
                "water is {} m deep, so deep divers drown; raise urgent or foresight, or lower {}",
                oxygen.urgent * 100, lasts, rise, depth, takesBreaths(species.oxygen) ? "its use" : "drain"));
    }
}

void checkSetOxygen(const Findings& findings, const Command& command) {
    if (command.action != Action::SetOxygen) return;
    const Scenario& scenario = findings.scenario;
    findings.require(command.amount <= 1, "amount",
                     fmt::format("{} is out of range; use 0 to 1", command.amount));
    findings.require(command.id != kNoCreature || !command.species.empty(), "species",
                     "set_oxygen needs a species or an id");
    const auto breathes = [](const Species& candidate) { return active(candidate.oxygen); };
    const auto species = scenario.findSpecies(command.species);
    findings.require(
        species ? breathes(scenario.species[*species]) : std::ranges::any_of(scenario.species, breathes),
        "species", "only a species with an oxygen table has oxygen to set");
}

void checkHoldBreath(const Findings& findings, const Command& command) {
    if (command.action != Action::HoldBreath) return;
    const Scenario& scenario = findings.scenario;
    findings.require(command.id != kNoCreature || !command.species.empty(), "species",
                     "hold_breath needs a species or an id");
    const auto species = scenario.findSpecies(command.species);
    findings.require(species ? takesBreaths(scenario.species[*species].oxygen)
                             : std::ranges::any_of(scenario.species, takesBreaths, &Species::oxygen),
                     "species", "only a species with oxygen.model = \"breaths\" can hold its breath");
}

}  // namespace

Checks checkOxygen() {
    return {.errors = findBreathErrors,
            .warnings = findBreathWarnings,
            .command =
                [](const Findings& findings, const Command& command) {
                    checkSetOxygen(findings, command);
                    checkHoldBreath(findings, command);
                },
            .bringsDeaths = [](const Species& species) { return species.oxygen.has_value(); }};
}

}  // namespace shoal
