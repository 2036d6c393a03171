#include "core/mechanisms/hunting/hunting.h"

#include <limits>
#include <optional>
#include <tuple>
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

/// The prey that hunters who strike at any have lately struck at, in order of hunter and prey.
struct Misses : Component {
    struct Miss {
        std::array<CreatureId, 2> pair;
        Tick until;
    };
    std::vector<Miss> list;
    std::vector<float> extent;  ///< extentOf() each species, within a step
};

void setUpMisses(World& world) {
    const auto strikesAtAny = [](const Species& species) {
        return active(species.hunt) && species.hunt->strike_at == StrikeAt::Any;
    };
    if (std::ranges::any_of(world.scenario->species, strikesAtAny))
        world.keepList("misses", world.attach<Misses>().list, true);
}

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
        hunters.add("hunt_strikes", chases.strikes, ColumnRole::Observer);
        hunters.add("hunt_crowd", chases.crowd, ColumnRole::Observer);
        hunters.add("catches", chases.catches, ColumnRole::Observer);
        hunters.add("struck_at", chases.struckAt, ColumnRole::Observer);
        hunters.add("struck", chases.struck, ColumnRole::Observer);
        hunters.add("struck_species", chases.struckSpecies, ColumnRole::Observer);
        hunters.add("struck_offset", chases.struckOffset, ColumnRole::Observer);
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

    Meeting meeting() const { return {hunters, row, prey, preyRow}; }
    Vec3 offset(const World& world) const { return meeting().offset(world); }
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

/// The jaws reach back from the tip of the snout by this share of the way to the center.
constexpr float kGape = 0.2F;

/// Toward where the prey will be when the hunter gets there, up to half a second ahead.
Vec3 aimAt(const World& world, const Chase& chase) {
    const Vec3 offset = chase.offset(world);
    const Vec3 heading = chase.hunters.heading[chase.row];
    const float jaws = jawsOf(chase.hunters, chase.row);
    // No turn brings its mouth to prey that is beside its body, so it swims on to gain room.
    if (glm::length(offset) < jaws * (1 - kGape)) return heading;
    const float way = std::max(0.0F, glm::length(offset) - jaws);
    const float lead = std::min(0.5F, way / (glm::length(chase.hunters.velocity[chase.row]) + 0.1F));
    return math::directionOr(offset + chase.prey.velocity[chase.preyRow] * lead, heading);
}

void noteStart(const Step& step, const Chase& chase) {
    const std::size_t row = chase.row;
    step.world.records.locks.push_back(
        {step.world.tick, step.world.tick - 1, chase.hunters.id[row], chase.hunters.index, chase.prey.index});
    chase.columns.place.set(row, chase.hunters.position[row]);
    chase.columns.schoolSize[row] = schoolSizeOf(step, chase.prey, chase.preyRow);
    chase.columns.strikes[row] = 1;
    chase.columns.crowd[row] = 1 + crowdAround(step.world, chase.meeting());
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
        steerToward(hunters, row, "pursuit", aimAt(world, chase), hunters.traits(row)(&HuntParams::pursuit));
    });
}

/// The share of the coming move after which the prey is nearest, if that is within a strike. It looks along
/// the whole move, so that a fast hunter cannot jump over its prey.
std::optional<float> whenWithinStrike(const World& world, const Meeting& met) {
    const Traits own = met.hunters.traits(met.row);
    const Vec3 heading = met.hunters.heading[met.row];
    const float jaws = jawsOf(met.hunters, met.row);
    const Vec3 offset = met.offset(world) - heading * jaws;
    const Vec3 travel =
        (met.prey.velocity[met.preyRow] - met.hunters.velocity[met.row]) * static_cast<float>(world.dt());
    const float when =
        std::clamp(-glm::dot(offset, travel) / (glm::dot(travel, travel) + 1e-20F), 0.0F, 1.0F);
    const Vec3 nearest = offset + travel * when;
    const double touching = 1.05 * ((jaws > 0 ? 0 : own(&BodyParams::radius)) +
                                    met.prey.traits(met.preyRow)(&BodyParams::radius));
    if (glm::length(nearest) > std::max(own(&HuntParams::strike_radius), touching) ||
        (jaws > 0 && glm::dot(nearest, heading) < -kGape * jaws) || isSheltered(met.prey, met.preyRow) ||
        world.landIsBetween(met.hunters.position[met.row], met.prey.position[met.preyRow]))
        return std::nullopt;
    return when;
}

struct Hit {
    std::uint32_t priority;  ///< random, so that a contest favors no id
    SpeciesIndex species;
    std::uint32_t row;
    SpeciesIndex preySpecies;
    std::uint32_t preyRow;

    auto operator<=>(const Hit&) const = default;
};

/// Makes one strike, at the hunter's target or at another. A hit may still lose the prey to another's.
std::optional<Hit> strikeAt(World& world, const Chase& chase, Random& random) {
    Chases& columns = chase.columns;
    const std::size_t row = chase.row;
    const std::uint32_t crowd = crowdAround(world, chase.meeting());
    if (chase.hunters.breathesAir && columns.struckAt[row] != world.now())
        world.records.strikes.push_back({world.tick, chase.hunters.id[row]});
    std::optional<double> chance;
    if (columns.rules) {
        chance = columns.rules->chance({world, chase.hunters, row},
                                       {chase.prey.index, static_cast<std::uint32_t>(chase.preyRow),
                                        chase.offset(world), chase.prey.velocity[chase.preyRow]});
    }
    columns.strikes[row] += columns.strikes[row] > 0 ? 1 : 0;
    columns.crowd[row] = 1 + crowd;
    columns.struckAt[row] = world.now();
    columns.struck[row] = chase.prey.id[chase.preyRow];
    columns.struckSpecies[row] = chase.prey.index;
    columns.struckOffset.set(row, chase.offset(world));
    if (!random.chance(chance.value_or(usualChance(chase.meeting(), crowd)))) return std::nullopt;
    return Hit{random.bits(), chase.hunters.index, static_cast<std::uint32_t>(row), chase.prey.index,
               static_cast<std::uint32_t>(chase.preyRow)};
}

Timer endOfWait(const World& world, const Chase& chase) {
    return world.afterSteps(
        world.stepsAtLeastOne(chase.hunters.traits(chase.row)(&HuntParams::strike_interval)));
}

std::optional<Hit> strikeAtTarget(World& world, const Chase& chase) {
    Timer& ready = chase.columns.strikeReady[chase.row];
    if (world.now() < ready || !whenWithinStrike(world, chase.meeting())) return std::nullopt;
    ready = endOfWait(world, chase);
    Random random = world.random(chase.hunters.id[chase.row], Purpose::Strike);
    return strikeAt(world, chase, random);
}

/// Strikes at each prey that comes within reach, in the order of their coming, until it has one.
std::optional<Hit> strikeAtAny(World& world, const Chase& chase) {
    Population& hunters = chase.hunters;
    const std::size_t row = chase.row;
    const Traits own = hunters.traits(row);
    const CreatureId id = hunters.id[row];
    // The order of arrival, a lot for a tie, and the prey.
    thread_local std::vector<std::tuple<float, std::uint32_t, SpeciesIndex, std::uint32_t>> near;
    near.clear();
    for (const SpeciesIndex species : chase.columns.prey) {
        const Population& prey = world.populations[species];
        const double reach =
            jawsOf(hunters, row) + own(&HuntParams::strike_radius) + 1.05 * own(&BodyParams::radius) +
            glm::length(hunters.velocity[row]) * world.dt() + world.get<Misses>().extent[species];
        prey.forEachWithin(hunters.position[row], static_cast<float>(reach), [&](std::uint32_t other, Vec3) {
            if (prey.id[other] == id) return true;
            if (const std::optional<float> when = whenWithinStrike(world, {hunters, row, prey, other}))
                near.emplace_back(*when, lotOf(world, id, prey.id[other]), species, other);
            return true;
        });
    }
    std::ranges::sort(near);
    Random random = world.random(id, Purpose::Strike);
    std::vector<Misses::Miss>& misses = world.get<Misses>().list;
    for (const auto& [when, lot, species, other] : near) {
        Population& prey = world.populations[species];
        const std::array pair{id, prey.id[other]};
        const auto place = std::ranges::lower_bound(misses, pair, {}, &Misses::Miss::pair);
        if (place != misses.end() && place->pair == pair) continue;
        misses.insert(place, {pair, endOfWait(world, chase)});
        if (const auto hit = strikeAt(world, {hunters, chase.columns, row, prey, other}, random)) return hit;
    }
    return std::nullopt;
}

/// The most that any of a species reaches from its center within the coming move.
float extentOf(const World& world, Population& population) {
    if (population.size() == 0) return 0;
    float fastest = 0;
    for (std::size_t row = 0; row < population.size(); ++row)
        fastest = std::max(fastest, glm::dot(population.velocity[row], population.velocity[row]));
    return 1.05F * population.coefficient(&BodyParams::radius).most +
           std::sqrt(fastest) * static_cast<float>(world.dt());
}

void eatPrey(const Step& step, const Hit& hit) {
    World& world = step.world;
    Population& hunters = world.populations[hit.species];
    Population& prey = world.populations[hit.preySpecies];
    const std::size_t row = hit.row;
    if (hunters.dead[row] != 0 || prey.dead[hit.preyRow] != 0) return;
    // The hunt's record names the one that was eaten.
    auto& chases = hunters.get<Chases>();
    if (std::exchange(chases.target[row], prey.id[hit.preyRow]) != prey.id[hit.preyRow])
        chases.schoolSize[row] = schoolSizeOf(step, prey, hit.preyRow);
    chases.targetSpecies[row] = prey.index;
    ++chases.catches[row];
    world.kill(prey, hit.preyRow, DeathCause::Predation, hunters.id[row]);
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
    if (auto* misses = world.find<Misses>()) {
        std::erase_if(misses->list, [&](const Misses::Miss& miss) { return miss.until <= world.tick; });
        misses->extent.clear();
        for (Population& population : world.populations)
            misses->extent.push_back(extentOf(world, population));
    }
    forEachChase(world, [&](const Chase& chase) {
        const HuntParams& hunt = *chase.hunters.species().hunt;
        if (!hunt.lethal) return;
        if (const auto hit = (hunt.strike_at == StrikeAt::Any ? strikeAtAny : strikeAtTarget)(world, chase))
            hits.push_back(*hit);
    });
    std::ranges::sort(hits);
    for (const Hit& hit : hits) eatPrey(step, hit);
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

float jawsOf(const Population& hunters, std::size_t row) {
    if (!active(hunters.species().hunt) || hunters.species().hunt->strike_from == StrikeFrom::Center)
        return 0;
    const Traits own = hunters.traits(row);
    return static_cast<float>(snoutOf(own(&BodyParams::length), own(&BodyParams::radius)));
}

std::uint32_t crowdAround(const World& world, const Meeting& met) {
    double radius = met.hunters.traits(met.row)(&HuntParams::confusion_radius);
    if (radius == 0) radius = tableOf<FlockParams>(met.prey.species()).reach(met.prey.traits(met.preyRow));
    std::uint32_t count = 0;
    for (const SpeciesIndex species : met.hunters.get<Chases>().prey) {
        const Population& others = world.populations[species];
        others.forEachWithin(
            met.prey.position[met.preyRow], static_cast<float>(radius), [&](std::uint32_t row, Vec3) {
                const CreatureId id = others.id[row];
                count += id != met.prey.id[met.preyRow] && id != met.hunters.id[met.row] ? 1 : 0;
                return true;
            });
    }
    return count;
}

double usualChance(const Meeting& met, std::uint32_t crowd) {
    const Traits own = met.hunters.traits(met.row);
    return own(&HuntParams::strike_success) * catchability(met.prey, met.preyRow) /
           (1 + crowd / own(&HuntParams::confusion));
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
        .endPlace = hunters.position[row],
        .strikes = chases.strikes[row] > 0 ? chases.strikes[row] - 1 : kNoCount,
        .preyNeighbors = chases.crowd[row] > 0 ? chases.crowd[row] - 1 : kNoCount,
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
    return {.setUp = setUpMisses,
            .bind = bindChases,
            .stages = {{Phase::Steer, "steer", nullptr, pursue},
                       {Phase::Strike, "hunt", nullptr, strike},
                       {Phase::Move, "hunt", nullptr, giveUpChases},
                       {Phase::Bury, "live", nullptr, endHuntsOfTheDead},
                       {Phase::Sorted, "sort", nullptr, followTargets}},
            .pulls = chasePulls,
            .admitIntents = startHunts,
            .interrupt = breakOffHunt,
            .findFault = findChaseFault};
}

}  // namespace shoal
