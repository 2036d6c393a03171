#include "core/mechanisms/hunting/hunting.h"

#include <limits>
#include <utility>

#include "core/mechanisms/coral/coral.h"
#include "core/mechanisms/day/daylight.h"
#include "core/mechanisms/flocking/flocking.h"
#include "core/mechanisms/kelp/kelp.h"
#include "core/mechanisms/life/life.h"
#include "core/mechanisms/oxygen/oxygen.h"
#include "core/mechanisms/stamina/stamina.h"

namespace shoal {
namespace {

void bindChases(World& world, Population& hunters) {
    if (!active(hunters.species().hunt)) return;
    if (!hunters.find<Chases>()) {
        auto& chases = hunters.attach<Chases>();
        hunters.add("target", chases.target);
        hunters.add("target_species", chases.targetSpecies);
        hunters.add("target_row", chases.targetRow);
        hunters.add("hunt_start", chases.start);
        hunters.add("strike_ready", chases.strikeReady);
        hunters.add("rest_until", chases.restUntil);
        hunters.add("hunt_oxygen", chases.oxygen);
        hunters.add("hunt_place", chases.place);
        hunters.add("hunt_school_size", chases.schoolSize, ColumnRole::Observer);
        hunters.add("last_target", chases.lastTarget, ColumnRole::Observer);
        hunters.add("last_target_species", chases.lastSpecies, ColumnRole::Observer);
        hunters.add("last_hunt_outcome", chases.lastOutcome, ColumnRole::Observer);
        hunters.add("last_hunt_end", chases.lastEnd, ColumnRole::Observer);
    }
    hunters.get<Chases>().prey = world.speciesNamed(hunters.species().hunt->prey);
}

/// One hunt under way.
struct Chase {
    Population& hunters;
    Chases& columns;
    std::size_t row;
    Population& prey;
    std::size_t preyRow;

    Vec3 offset(const World& world) const {
        return world.space.offset(hunters.position[row], prey.position[preyRow]);
    }
};

Chase chaseOf(World& world, Population& hunters, std::size_t row) {
    auto& chases = hunters.get<Chases>();
    return {hunters, chases, row, world.populations[chases.targetSpecies[row]], chases.targetRow[row]};
}

template <class Visit>
void forEachChase(World& world, const Visit& visit) {
    for (Population& hunters : world.populations) {
        const auto* chases = hunters.find<Chases>();
        for (std::size_t row = 0; chases != nullptr && row < hunters.size(); ++row) {
            if (chases->target[row] != kNoCreature) visit(chaseOf(world, hunters, row));
        }
    }
}

void noteStart(const Step& step, const Chase& chase) {
    const std::size_t row = chase.row;
    step.world.records.locks.push_back(
        {step.world.tick, step.world.tick - 1, chase.hunters.id[row], chase.hunters.index, chase.prey.index});
    chase.columns.place.set(row, chase.hunters.position[row]);
    chase.columns.schoolSize[row] = schoolSizeOf(step, chase.prey, chase.preyRow);
    if (auto* lungs = chase.hunters.find<Lungs>()) {
        chase.columns.oxygen[row] = static_cast<float>(lungs->oxygen[row]);
        ++lungs->diveHunts[row];
    }
}

/// Steers every hunter at its prey, or ends the hunt when its controller has chosen something else.
void pursue(const Step& step) {
    World& world = step.world;
    forEachChase(world, [&](const Chase& chase) {
        Population& hunters = chase.hunters;
        const std::size_t row = chase.row;
        if (const State chosen = hunters.state[row]; chosen != State::Hunt) {
            endHunt(world, hunters, row, HuntOutcome::BrokeOff);
            hunters.state[row] = chosen;
            return;
        }
        if (chase.columns.start[row] == world.now()) noteStart(step, chase);
        if (hunters.species().followsPolicy() || active(hunters.species().herd)) return;
        const Vec3 aim = aimAt(hunters, row, chase.offset(world), chase.prey.velocity[chase.preyRow]);
        steerToward(hunters, row, "pursuit", aim, hunters.traits(row)(&HuntParams::pursuit));
    });
}

/// The others around the prey, of all the species that the hunter takes, whether or not they school.
std::size_t crowdAround(const World& world, const Chase& chase) {
    double radius = chase.hunters.traits(chase.row)(&HuntParams::confusion_radius);
    if (radius == 0)
        radius = tableOf<FlockParams>(chase.prey.species()).reach(chase.prey.traits(chase.preyRow));
    std::size_t count = 0;
    for (const SpeciesIndex species : chase.columns.prey) {
        const Population& others = world.populations[species];
        others.forEachWithin(chase.prey.position[chase.preyRow], static_cast<float>(radius),
                             [&](std::uint32_t row, Vec3) {
                                 count += others.id[row] != chase.columns.target[chase.row] &&
                                                  others.id[row] != chase.hunters.id[chase.row]
                                              ? 1
                                              : 0;
                                 return true;
                             });
    }
    return count;
}

/// Looks along the whole of the coming move, so that a fast hunter cannot jump over its prey.
bool comesWithinStrike(const World& world, const Chase& chase) {
    const Traits own = chase.hunters.traits(chase.row);
    const Vec3 offset = chase.offset(world);
    const Vec3 travel = (chase.prey.velocity[chase.preyRow] - chase.hunters.velocity[chase.row]) *
                        static_cast<float>(world.dt());
    const float when =
        std::clamp(-glm::dot(offset, travel) / (glm::dot(travel, travel) + 1e-20F), 0.0F, 1.0F);
    const double touching =
        1.05 * (own(&BodyParams::radius) + chase.prey.traits(chase.preyRow)(&BodyParams::radius));
    return glm::length(offset + travel * when) <= std::max(own(&HuntParams::strike_radius), touching);
}

struct Hit {
    std::uint32_t priority;  ///< random, so that a contest favors no id
    SpeciesIndex species;
    std::uint32_t row;

    auto operator<=>(const Hit&) const = default;
};

void eatPrey(World& world, const Chase& chase) {
    Population& hunters = chase.hunters;
    const std::size_t row = chase.row;
    if (hunters.dead[row] != 0 || chase.prey.dead[chase.preyRow] != 0) return;
    world.kill(chase.prey, chase.preyRow, DeathCause::Predation, hunters.id[row]);
    if (auto* life = hunters.find<Life>()) life->feed(row, hunters.traits(row)(&HuntParams::meal));
    if (auto* lungs = hunters.find<Lungs>()) ++lungs->diveCatches[row];
    endHunt(world, hunters, row, HuntOutcome::Caught);
}

void endHuntsOfTheDead(const Step& step) {
    forEachChase(step.world, [&](const Chase& chase) {
        if (chase.hunters.dead[chase.row] != 0) {
            endHunt(step.world, chase.hunters, chase.row, HuntOutcome::HunterDied);
        } else if (chase.prey.dead[chase.preyRow] != 0) {
            endHunt(step.world, chase.hunters, chase.row, HuntOutcome::TargetGone);
        }
    });
}

/// It runs before the move, while the grid can still count the prey's neighbors.
void strike(const Step& step) {
    World& world = step.world;
    thread_local std::vector<Hit> hits;
    hits.clear();
    forEachChase(world, [&](const Chase& chase) {
        const Population& hunters = chase.hunters;
        Timer& ready = chase.columns.strikeReady[chase.row];
        if (!hunters.species().hunt->lethal || world.now() < ready || !comesWithinStrike(world, chase))
            return;
        if (isSheltered(chase.prey, chase.preyRow)) return;
        if (world.landIsBetween(hunters.position[chase.row], chase.prey.position[chase.preyRow])) return;
        const Traits own = hunters.traits(chase.row);
        ready = world.afterSteps(world.stepsAtLeastOne(own(&HuntParams::strike_interval)));
        if (hunters.breathesAir) world.records.strikes.push_back({world.tick, hunters.id[chase.row]});
        Random random = world.random(hunters.id[chase.row], Purpose::Strike);
        if (random.chance(own(&HuntParams::strike_success) * catchability(chase.prey, chase.preyRow) /
                          (1 + crowdAround(world, chase) / own(&HuntParams::confusion)))) {
            hits.push_back({random.bits(), hunters.index, static_cast<std::uint32_t>(chase.row)});
        }
    });
    std::ranges::sort(hits);
    for (const Hit& hit : hits) eatPrey(world, chaseOf(world, world.populations[hit.species], hit.row));
    if (!hits.empty()) endHuntsOfTheDead(step);
}

void giveUpChases(const Step& step) {
    World& world = step.world;
    forEachChase(world, [&](const Chase& chase) {
        const Traits own = chase.hunters.traits(chase.row);
        const bool outOfReach =
            glm::length(chase.offset(world)) > huntingRange(world, own) * own(&HuntParams::escape_factor);
        if (chase.hunters.species().hunt->lethal &&
            (outOfReach || isInCover(world, chase.prey, chase.preyRow))) {
            endHunt(world, chase.hunters, chase.row, HuntOutcome::Escaped);
        } else if (world.tick - chase.columns.start[chase.row] + 1 >=
                   world.stepsAtLeastOne(own(&HuntParams::duration))) {
            endHunt(world, chase.hunters, chase.row, HuntOutcome::TimedOut);
        }
    });
}

void followTargets(const Step& step) {
    forEachChase(step.world, [&](const Chase& chase) {
        chase.columns.targetRow[chase.row] = step.sorters[chase.prey.index].newRow(chase.preyRow);
    });
}

const char* findChaseFault(const World& world) {
    for (const Population& hunters : world.populations) {
        const auto* chases = hunters.find<Chases>();
        for (std::size_t row = 0; row < hunters.size(); ++row) {
            const bool hunts = chases != nullptr && chases->target[row] != kNoCreature;
            if (hunts != (hunters.state[row] == State::Hunt)) return "a hunter has no prey";
            if (!hunts) continue;
            const std::uint32_t species = chases->targetSpecies[row];
            const std::uint32_t preyRow = chases->targetRow[row];
            if (species >= world.populations.size() || preyRow >= world.populations[species].size() ||
                world.populations[species].id[preyRow] != chases->target[row])
                return "a hunter's prey is missing";
        }
    }
    return nullptr;
}

PullNames chasePulls(const World&, const Population& population) {
    return active(population.species().hunt) && !population.species().followsPolicy() ? PullNames{"pursuit"}
                                                                                      : PullNames{};
}

}  // namespace

Vec3 aimAt(const Population& hunters, std::size_t row, Vec3 offset, Vec3 preyVelocity) {
    const float lead = std::min(0.5F, glm::length(offset) / (glm::length(hunters.velocity[row]) + 0.1F));
    return math::directionOr(offset + preyVelocity * lead, hunters.heading[row]);
}

void lockOn(const World& world, Population& hunters, std::size_t row, const Population& prey,
            std::uint32_t preyRow) {
    auto& chases = hunters.get<Chases>();
    assert(chases.target[row] == kNoCreature && preyRow < prey.size());
    chases.target[row] = prey.id[preyRow];
    chases.targetSpecies[row] = prey.index;
    chases.targetRow[row] = preyRow;
    chases.start[row] = world.now();
}

void endHunt(World& world, Population& hunters, std::size_t row, HuntOutcome outcome) {
    constexpr float kNoOxygen = std::numeric_limits<float>::quiet_NaN();
    auto& chases = hunters.get<Chases>();
    const auto* lungs = hunters.find<Lungs>();
    world.records.hunts.push_back({
        .tick = world.tick,
        // The lock was decided at the start of its step.
        .start = Tick{chases.start[row]} - 1,
        .hunter = hunters.id[row],
        .prey = chases.target[row],
        .hunterSpecies = hunters.index,
        .preySpecies = static_cast<SpeciesIndex>(chases.targetSpecies[row]),
        .outcome = outcome,
        .oxygenStart = lungs != nullptr ? chases.oxygen[row] : kNoOxygen,
        .oxygenEnd = lungs != nullptr ? static_cast<float>(lungs->oxygen[row]) : kNoOxygen,
        .place = chases.place[row],
        .preySchoolSize = chases.schoolSize[row],
    });
    const double rest = hunters.traits(row)(outcome == HuntOutcome::Caught ? &HuntParams::rest_after_meal
                                                                           : &HuntParams::rest_after_failure);
    chases.lastTarget[row] = std::exchange(chases.target[row], kNoCreature);
    chases.lastSpecies[row] = chases.targetSpecies[row];
    chases.lastOutcome[row] = static_cast<std::uint32_t>(outcome);
    chases.lastEnd[row] = world.now();
    chases.targetSpecies[row] = chases.targetRow[row] = 0;
    chases.restUntil[row] = world.after(rest);
    hunters.state[row] = world.steps(rest) > 0 ? State::Rest : State::Cruise;
}

Mechanism huntingMechanism() {
    return {.bind = bindChases,
            .stages = {{Phase::Steer, "steer", nullptr, pursue},
                       {Phase::Strike, "hunt", nullptr, strike},
                       {Phase::Move, "hunt", nullptr, giveUpChases},
                       {Phase::Bury, "live", nullptr, endHuntsOfTheDead},
                       {Phase::Sorted, "sort", nullptr, followTargets}},
            .pulls = chasePulls,
            .findFault = findChaseFault};
}

}  // namespace shoal
