#include "core/mechanisms/oxygen/oxygen.h"

#include "core/mechanisms/fleeing/fleeing.h"
#include "core/mechanisms/oxygen/alarm.h"
#include "core/mechanisms/oxygen/breaths.h"
#include "core/mechanisms/swimming/swimming.h"
#include "core/world/intent.h"
#include "core/world/selection.h"
#include "core/world/spawning.h"

namespace shoal {
namespace {

/// Dipping under while it skims the surface is no dive. In seconds.
constexpr double kShortestDive = 1;
constexpr float kAirWeight = 8;
/// Sums of steps miss a round level by rounding alone.
constexpr double kOxygenRounding = 1e-9;

void bindLungs(World&, Population& population) {
    if (!active(population.species().oxygen) || population.find<Lungs>()) return;
    auto& lungs = population.attach<Lungs>();
    population.breathesAir = true;
    population.add("oxygen", lungs.oxygen);
    population.add("dive_start", lungs.diveStart);
    population.add("dive_depth", lungs.diveDepth);
    population.add("dive_oxygen", lungs.diveOxygen);
    population.add("dive_hunts", lungs.diveHunts);
    population.add("dive_catches", lungs.diveCatches);
    population.add("dive_use", lungs.diveUse, ColumnRole::Observer);
    population.add("dive_metered", lungs.diveMetered, ColumnRole::Observer);
    population.add("dive_counts", lungs.diveCounts, ColumnRole::Observer);
    if (!takesBreaths(population.species().oxygen)) return;
    auto& breaths = population.attach<Breaths>();
    population.add("last_breath", breaths.last);
    population.add("breath_held_until", breaths.heldUntil);
    population.add("alarmed", breaths.alarmed);
}

bool isAtSurface(const World& world, const Population& population, std::size_t row) {
    // A planar world has no way up, so air is there for whoever wants it.
    if (world.space.planar && (population.needsAir(row) || population.species().followsPolicy())) return true;
    return population.position.y[row] >= -population.traits(row)(&BodyParams::radius);
}

void continueDive(const World& world, const Population& population, Lungs& lungs, std::size_t row) {
    if (lungs.diveStart[row] == Lungs::kAtSurface) {
        lungs.diveStart[row] = world.now();
        lungs.diveDepth[row] = 0;
        lungs.diveOxygen[row] = 1;
        lungs.diveHunts[row] = population.state[row] == State::Hunt ? 1 : 0;
        lungs.diveCatches[row] = 0;
        lungs.diveUse[row] = 0;
        lungs.diveMetered[row] = 1;
        lungs.diveCounts[row] = 0;
    }
    lungs.diveDepth[row] = std::max(lungs.diveDepth[row], -population.position.y[row]);
    lungs.diveOxygen[row] = std::min(lungs.diveOxygen[row], static_cast<float>(lungs.oxygen[row]));
}

bool wentDeepEnough(const Population& population, const Lungs& lungs, std::size_t row) {
    return lungs.diveDepth[row] > population.traits(row)(&OxygenParams::dive_depth);
}

void noteDescent(World& world, const Population& population, Lungs& lungs, std::size_t row) {
    const Timer start = lungs.diveStart[row];
    if (lungs.diveCounts[row] != 0 || world.secondsSince(start) < kShortestDive ||
        !wentDeepEnough(population, lungs, row))
        return;
    lungs.diveCounts[row] = 1;
    world.records.descents.push_back({world.tick, start, population.id[row], population.index});
}

void finishDive(World& world, const Population& population, Lungs& lungs, std::size_t row) {
    const Timer start = std::exchange(lungs.diveStart[row], Lungs::kAtSurface);
    if (start == Lungs::kAtSurface) return;
    if (world.secondsSince(start) < kShortestDive && population.state[row] != State::Surface) return;
    const bool inLiters = population.find<Breaths>() != nullptr;
    if (!inLiters) noteOxygenEvent(world, population, row, EventKind::Breath);
    if (lungs.diveCounts[row] == 0 && !wentDeepEnough(population, lungs, row)) return;
    const float used = lungs.diveMetered[row] != 0 ? static_cast<float>(lungs.diveUse[row]) : kNoValue;
    world.records.dives.push_back(
        {world.tick, start, population.id[row], population.index, lungs.diveDepth[row], lungs.diveOxygen[row],
         lungs.diveHunts[row], lungs.diveCatches[row], kNoValue, used,
         inLiters ? used * static_cast<float>(storeLiters(population.traits(row))) : kNoValue});
}

/// The speed that it works for, in cruise speeds: 0 in a glide, and more than 1 in a dash or a panic.
double effortOf(const Population& population, std::size_t row) {
    const double throttle = population.throttle[row];
    return throttle == 0 ? 0 : std::max(throttle, speedBoostOf(population, row));
}

double alarmLevel(const Population& population, std::size_t row) {
    return alarmAtDepth(population.species(), population.traits(row), -population.position.y[row]);
}

bool takesIdleBreath(const World& world, const Population& population, std::size_t row, double oxygen) {
    const State state = population.state[row];
    const double rate = population.traits(row)(&OxygenParams::idle_ascent) * (1 - oxygen);
    if (rate <= 0 || state == State::Hunt || state == State::Flee) return false;
    // A small exposure is its own chance, to within 0.5%.
    const double exposure = rate * world.dt();
    return world.random(population.id[row], Purpose::Breath)
        .chance(exposure < 0.01 ? exposure : 1 - math::exp(-exposure));
}

/// Spread, so that a pod does not surface in step. One that takes breaths starts within a breath of full.
void drawTank(const World&, Population& population, std::size_t, Newcomer& newcomer, Random& random) {
    if (!newcomer.atRandom || !population.breathesAir) return;
    const OxygenParams& oxygen = *population.species().oxygen;
    const double least = population.find<Breaths>() ? 1 - oxygen.max_uptake / oxygen.store : 0;
    newcomer.oxygen = random.between(std::max(oxygen.urgent, least), 1);
}

void startBreathing(const World& world, Population& population, std::size_t row, const Newcomer& newcomer,
                    Random&) {
    auto* lungs = population.find<Lungs>();
    if (lungs == nullptr) return;
    lungs->oxygen[row] = newcomer.oxygen;
    // Start with enough oxygen to reach the surface from this depth.
    if (newcomer.atRandom &&
        (population.traits(row)(&OxygenParams::foresight) > 0 || population.species().oxygen->always_slopes))
        lungs->oxygen[row] = std::clamp(alarmLevel(population, row), newcomer.oxygen, 1.0);
    if (auto* breaths = population.find<Breaths>()) breaths->last[row] = Breaths::kNever;
    lungs->diveStart[row] = Lungs::kAtSurface;
    if (!isAtSurface(world, population, row)) continueDive(world, population, *lungs, row);
}

/// Where one that needs air steers: up to the surface, then along it.
Vec3 wayToAir(const Population& population, std::size_t row) {
    const Traits own = population.traits(row);
    const double radius = own(&BodyParams::radius);
    // It levels off over about its turning circle, to arrive along the surface instead of shooting
    // through it.
    const auto leveling =
        static_cast<float>(std::max(radius, 1.5 * own(&SwimParams::speed) / own(&SwimParams::turn_rate)));
    const auto restingDepth = static_cast<float>(radius / 3);
    const Vec3 ahead = math::directionOr(math::level(population.heading[row]), Vec3(1, 0, 0));
    float rise = (-population.position.y[row] - restingDepth) / leveling;
    const auto* breaths = population.find<Breaths>();
    const bool slopes = population.species().oxygen->always_slopes;
    if (slopes || (breaths != nullptr && breaths->alarmed[row] == 0)) {
        math::SinCos climb = math::sinCos(math::radians(own(&OxygenParams::climb_degrees)));
        if (slopes) {
            // It climbs more steeply when its oxygen would not last the slope, with some to spare.
            constexpr double kMargin = 1.5;
            const double needed =
                useStraightUp(population.species(), own, -population.position.y[row], kMargin) /
                std::max(population.get<Lungs>().oxygen[row], kOxygenRounding);
            climb.sin = std::clamp(needed, climb.sin, 1.0);
            climb.cos = std::sqrt(1 - climb.sin * climb.sin);
        }
        if (rise * climb.cos > climb.sin) rise = static_cast<float>(climb.sin / climb.cos);
    }
    return glm::normalize(ahead + math::kUp * rise);
}

/// Replaces the steering of each creature that needs air.
void headForAir(const Step&, Population& population) {
    if (!population.breathesAir) return;
    const auto* breaths = population.find<Breaths>();
    for (std::size_t row = 0; row < population.size(); ++row) {
        // A held breath overrules both the urge and a written rule.
        if (breaths != nullptr && breaths->heldUntil[row] != 0 && population.state[row] == State::Surface)
            population.state[row] = State::Cruise;
        if (!population.needsAir(row)) continue;
        population.dropSteering(row);
        steerToward(population, row, "air", wayToAir(population, row), kAirWeight);
    }
}

/// The share of a full store that it gains in a second, apart from single breaths.
double oxygenGain(const Population& population, std::size_t row, double oxygen, bool atSurface) {
    const Traits own = population.traits(row);
    const OxygenParams& params = *population.species().oxygen;
    if (params.model == OxygenModel::Breaths)
        return -params.use(own, 0,
                           population.position.y[row] > 0 ? 0 : glm::length(population.velocity[row]));
    return atSurface ? own(&OxygenParams::refill) * (1 - own(&OxygenParams::refill_slowing) * oxygen)
                     : -params.use(own, effortOf(population, row), 0);
}

/// When an animal with a gauge goes up.
void seekRefill(World& world, Population& population, std::size_t row, double oxygen, bool atSurface) {
    if (population.needsAir(row) || population.species().followsPolicy()) return;
    if (isBelowAlarm(population, row)) {
        raiseAlarm(world, population, row);
    } else if (!atSurface && oxygen < population.traits(row)(&OxygenParams::resume) &&
               takesIdleBreath(world, population, row, oxygen)) {
        goUp(world, population, row);
    }
}

/// It stays at the surface until the gauge is back at `resume`.
void stayForRefill(Population& population, std::size_t row, double oxygen, bool atSurface) {
    if (!population.needsAir(row)) return;
    const bool full = oxygen >= population.traits(row)(&OxygenParams::resume) - kOxygenRounding;
    population.state[row] = !atSurface ? State::Surface : full ? State::Cruise : State::Breathe;
}

/// Drains and refills the stores, sends animals up, drowns, and records dives and breaths.
void breathe(const Step& step, Population& population) {
    auto* lungs = population.find<Lungs>();
    if (lungs == nullptr) return;
    World& world = step.world;
    const bool inBreaths = population.find<Breaths>() != nullptr;
    for (std::size_t row = 0; row < population.size(); ++row) {
        if (population.dead[row] != 0) continue;
        const bool atSurface = isAtSurface(world, population, row);
        double& oxygen = lungs->oxygen[row];
        const double before = oxygen;
        oxygen = std::clamp(oxygen + oxygenGain(population, row, oxygen, atSurface) * world.dt(), 0.0, 1.0);
        inBreaths ? seekBreath(world, population, row)
                  : seekRefill(world, population, row, oxygen, atSurface);
        if (atSurface) {
            finishDive(world, population, *lungs, row);
            if (inBreaths) takeBreath(world, population, row);
        } else {
            continueDive(world, population, *lungs, row);
            lungs->diveUse[row] += before - oxygen;
            noteDescent(world, population, *lungs, row);
        }
        if (!inBreaths) stayForRefill(population, row, oxygen, atSurface);
        if (oxygen <= kOxygenRounding && (inBreaths || !atSurface))
            world.kill(population, row, DeathCause::Drowning);
    }
}

void sampleOxygen(const Step& step) {
    std::vector<OxygenSample>& samples = step.world.records.oxygen;
    const std::size_t first = samples.size();
    for (const Population& population : step.world.populations) {
        const auto* lungs = population.find<Lungs>();
        for (std::size_t row = 0; lungs != nullptr && row < population.size(); ++row) {
            samples.push_back({step.world.tick, population.id[row], population.index, population.state[row],
                               static_cast<float>(lungs->oxygen[row]), 0 - population.position.y[row]});
            if (!population.species().followsPolicy())
                samples.back().alarm = static_cast<float>(alarmLevel(population, row));
        }
    }
    std::ranges::sort(std::span(samples).subspan(first), {}, &OxygenSample::id);
}

void admitTripsForAir(const Decided& decided) {
    if (decided.population.breathesAir) return;
    for (Intent& intent : decided.intents) {
        if (intent.state == State::Surface || intent.state == State::Breathe) intent.state = State::Cruise;
    }
}

void setOxygen(World& world, const Command& command) {
    for (const auto& [population, row] : creaturesNamedBy(world, command)) {
        if (auto* lungs = population->find<Lungs>())
            lungs->oxygen[row] = std::clamp(command.amount, 0.0, 1.0);
    }
}

const char* findTankFault(const World& world) {
    for (const Population& population : world.populations) {
        const auto* lungs = population.find<Lungs>();
        if (lungs != nullptr && !lungs->oxygen.allWithin(population.size(), 0, 1))
            return "oxygen is out of range";
    }
    return nullptr;
}

PullNames airPulls(const World&, const Population& population) {
    return population.breathesAir ? PullNames{"air"} : PullNames{};
}

}  // namespace

bool isBelowAlarm(const Population& population, std::size_t row) {
    return population.get<Lungs>().oxygen[row] <= alarmLevel(population, row) + kOxygenRounding;
}

void goUp(World& world, Population& population, std::size_t row) {
    world.interrupt(population, row, false);
    enterState(world, population, row, State::Surface);
    population.urge.set(row, Vec3(0));
}

void raiseAlarm(World& world, Population& population, std::size_t row) {
    world.interrupt(population, row, true);
    noteOxygenEvent(world, population, row, EventKind::Alarm);
    goUp(world, population, row);
}

void noteOxygenEvent(World& world, const Population& population, std::size_t row, EventKind kind) {
    world.records.events.push_back(
        {.tick = world.tick, .kind = kind, .id = population.id[row], .species = population.index});
}

Mechanism oxygenMechanism() {
    return {.bind = bindLungs,
            .draw = drawTank,
            .start = startBreathing,
            .stages = {{Phase::Steer, "steer", headForAir},
                       {Phase::Breathe, "live", breathe},
                       {Phase::Sample, "measure", nullptr, sampleOxygen}},
            .pulls = airPulls,
            .admitIntents = admitTripsForAir,
            .commands = {{Action::SetOxygen, setOxygen}, {Action::HoldBreath, holdBreath}},
            .findFault = findTankFault};
}

}  // namespace shoal
