#include <fmt/format.h>

#include <algorithm>

#include "core/scenario/edit.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/findings.h"
#include "core/scenario/validation/front_page_rules.h"
#include "core/scenario/validation/validation.h"

namespace shoal {
namespace {

void warnOfWorld(const Findings& findings) {
    const Scenario& scenario = findings.scenario;
    if (std::ranges::none_of(scenario.species,
                             [&](const Species& species) { return everLives(scenario, species); })) {
        findings.add("species", "the world is empty; give a species a count, or add a [[place]]");
    }
    const WorldParams& world = scenario.world;
    const Space space(world);
    const Vec3 gaps =
        glm::mix(space.size, Vec3(Space::kNoWall), space.wraps || glm::bvec3(false, world.planar, false));
    if (static_cast<float>(2 * world.wall_margin) > std::min({gaps.x, gaps.y, gaps.z})) {
        findings.add("world.wall_margin",
                     "the margins of opposite walls overlap, so no water is free of their push");
    }
}

void warnOfBody(const Findings& findings, const Species& species) {
    if (2 * species.body.radius > std::ranges::min(findings.scenario.world.size)) {
        findings.add(species, "body.radius", "the body is wider than the world");
    }
    std::error_code error;
    if (isBuiltInModel(species.model) ||
        std::filesystem::exists(modelPath(findings.scenario, species.model), error))
        return;
    findings.add(
        species, "model",
        cited(species.model) +
            " is neither a file nor fish, sardine, zebrafish, dolphin, manatee, narwhal or shark; a stand-in "
            "will be drawn");
}

void warnOfUnusedKeys(const Findings& findings) {
    const Scenario& scenario = findings.scenario;
    for (const ParameterRef& ref : allParameters(scenario)) {
        if (isRelevant(scenario, ref) || valueOf(scenario, ref) == ref.parameter->initial) continue;
        const std::string_view help = ref.parameter->help;
        if (ref.table == &zoneTable()) {
            findings.add(fmt::format("zone.{}.{}", ref.species + 1, ref.parameter->name),
                         "has no effect on a zone of this shape");
            continue;
        }
        findings.add(keyOf(scenario, ref),
                     "has no effect: it applies only with " + cited(help.substr(0, help.find(':'))));
    }
    for (std::size_t index = 0; index < scenario.schedule.size(); ++index) {
        const ScheduledCommand& entry = scenario.schedule[index];
        for (const Parameter& parameter : scheduleParameters()) {
            const bool ofCurves =
                parameter.name == "curve" || parameter.name == "to" || parameter.name == "period";
            if (!ofCurves || !isGiven(entry, parameter) || isUsed(entry, parameter)) continue;
            findings.add(fmt::format("schedule.{}.{}", index + 1, parameter.name),
                         "has no effect on this command");
        }
        findings.require(!entry.until || repeatInterval(scenario, entry) > 0,
                         fmt::format("schedule.{}.until", index + 1),
                         "has no effect on a command that runs once; add every, or a curve");
    }
}

}  // namespace

std::vector<Diagnostic> findWarnings(const Scenario& scenario) {
    std::vector<Diagnostic> warnings;
    const Findings findings{scenario, warnings};
    warnOfWorld(findings);
    for (const Species& species : scenario.species) warnOfBody(findings, species);
    for (const Checks& checks : allChecks()) {
        if (checks.warnings != nullptr) checks.warnings(findings);
    }
    warnOfUnusedKeys(findings);
    if (!scenario.front.view.arrow.empty())
        collectFaults(warnings, {.key = "view.arrow"}, [&] { arrowDegrees(scenario); });
    return warnings;
}

}  // namespace shoal
