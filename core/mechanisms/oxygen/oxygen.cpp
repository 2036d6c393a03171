#include "core/mechanisms/oxygen/oxygen.h"

#include "core/mechanisms/fleeing/fleeing.h"
#include "core/mechanisms/hunting/hunting.h"
#include "core/mechanisms/swimming/swimming.h"
#include "core/world/selection.h"
#include "core/world/spawning.h"

namespace shoal {
namespace {

/// Dipping under while it skims the surface is no dive. In seconds.
constexpr double kShortestDive = 1;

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
}

bool isAtSurface(const Population& population, std::size_t row) {
    return population.position.y[row] >= -population.traits(row)(&BodyParams::radius);
}

void noteEvent(World& world, const Population& population, std::size_t row, EventKind kind) {
    world.records.events.push_back(
        {.tick = world.tick, .kind = kind, .id = population.id[row], .species = population.index});
}

void continueDive(const World& world, const Population& population, Lungs& lungs, std::size_t row) {
    if (lungs.diveStart[row] == Lungs::kAtSurface) {
        lungs.diveStart[row] = world.now();
        lungs.diveDepth[row] = 0;
        lungs.diveOxygen[row] = 1;
        lungs.diveHunts[row] = population.state[row] == State::Hunt ? 1 : 0;
        lungs.diveCatches[row] = 0;
    }
    lungs.diveDepth[row] = std::max(lungs.diveDepth[row], -population.position.y[row]);
    lungs.diveOxygen[row] = std::min(lungs.diveOxygen[row], static_cast<float>(lungs.oxygen[row]));
}

void noteDescent(World& world, const Population& population, const Lungs& lungs, std::size_t row) {
    const Timer start = lungs.diveStart[row];
    if (world.tick - start == world.scenario->nearestTick(kShortestDive))
        world.records.descents.push_back({world.tick, start, population.id[row], population.index});
}

void finishDive(World& world, const Population& population, Lungs& lungs, std::size_t row) {
    const Timer start = std::exchange(lungs.diveStart[row], Lungs::kAtSurface);
    if (start == Lungs::kAtSurface) return;
    if (world.secondsSince(start) < kShortestDive && population.state[row] != State::Surface) return;
    noteEvent(world, population, row, EventKind::Breath);
    world.records.dives.push_back({world.tick, start, population.id[row], population.index,
                                   lungs.diveDepth[row], lungs.diveOxygen[row], lungs.diveHunts[row],
                                   lungs.diveCatches[row]});
}

/// The share of a tank that a second under water takes.
double oxygenUse(const Traits& own, double effort) {
    return own(&OxygenParams::drain) * (1 + own(&OxygenParams::effort_cost) * effort * effort);
}

/// The speed that it works for, in cruise speeds: 0 in a glide, and more than 1 in a dash or a panic.
double effortOf(const Population& population, std::size_t row) {
    const double throttle = population.throttle[row];
    const auto* fear = population.find<Fear>();
    if (throttle == 0 || fear == nullptr || fear->threats[row] == 0) return throttle;
    return std::max(throttle, population.traits(row)(&FleeParams::speed_boost));
}

double alarmLevel(const Traits& own, double depth) {
    constexpr double kSlowest = 1e-3;
    const double secondsUp = std::max(0.0, depth) / std::max(kSlowest, own(&SwimParams::speed));
    return own(&OxygenParams::urgent) + own(&OxygenParams::foresight) * oxygenUse(own, 1) * secondsUp;
}

bool takesIdleBreath(const World& world, const Population& population, std::size_t row, double oxygen) {
    const State state = population.state[row];
    const double rate = population.traits(row)(&OxygenParams::idle_ascent) * (1 - oxygen);
    return rate > 0 && state != State::Hunt && state != State::Flee &&
           world.random(population.id[row], Purpose::Breath).chance(rate * world.dt());
}

void goUp(const World& world, Population& population, std::size_t row) {
    enterState(world, population, row, State::Surface);
    population.urge.set(row, Vec3(0));
}

void raiseAlarm(World& world, Population& population, std::size_t row) {
    if (population.state[row] == State::Hunt) endHunt(world, population, row, HuntOutcome::OutOfAir);
    noteEvent(world, population, row, EventKind::Alarm);
    goUp(world, population, row);
}

/// Spread, so that a pod does not surface in step.
void drawTank(const World&, Population& population, std::size_t, Newcomer& newcomer, Random& random) {
    if (newcomer.atRandom && population.breathesAir)
        newcomer.oxygen = random.between(population.species().oxygen->urgent, 1);
}

void startBreathing(const World& world, Population& population, std::size_t row, const Newcomer& newcomer,
                    Random&) {
    auto* lungs = population.find<Lungs>();
    if (lungs == nullptr) return;
    lungs->oxygen[row] = newcomer.oxygen;
    // One that judges the way up would not be this deep with less.
    if (const Traits own = population.traits(row); newcomer.atRandom && own(&OxygenParams::foresight) > 0)
        lungs->oxygen[row] = std::clamp(alarmLevel(own, -population.position.y[row]), newcomer.oxygen, 1.0);
    lungs->diveStart[row] = Lungs::kAtSurface;
    if (!isAtSurface(population, row)) continueDive(world, population, *lungs, row);
}

/// Replaces the steering of each creature that needs air.
void headForAir(const Step&, Population& population) {
    if (!population.breathesAir) return;
    for (std::size_t row = 0; row < population.size(); ++row) {
        if (!population.needsAir(row)) continue;
        population.dropSteering(row);
        steerToward(population, row, "air", wayToAir(population, row), kAirWeight);
    }
}

/// Drains and refills the tanks, raises the alarm, drowns, and records dives and breaths.
void breathe(const Step& step, Population& population) {
    auto* lungs = population.find<Lungs>();
    if (lungs == nullptr) return;
    World& world = step.world;
    // Sums of steps miss a round level by rounding alone.
    constexpr double kRounding = 1e-9;
    for (std::size_t row = 0; row < population.size(); ++row) {
        if (population.dead[row] != 0) continue;
        const Traits own = population.traits(row);
        const bool atSurface = isAtSurface(population, row);
        double& oxygen = lungs->oxygen[row];
        const double gain =
            atSurface ? own(&OxygenParams::refill) * (1 - own(&OxygenParams::refill_slowing) * oxygen)
                      : -oxygenUse(own, effortOf(population, row));
        oxygen = std::clamp(oxygen + gain * world.dt(), 0.0, 1.0);
        if (!population.needsAir(row) && !population.species().followsPolicy()) {
            if (oxygen <= alarmLevel(own, -population.position.y[row]) + kRounding) {
                raiseAlarm(world, population, row);
            } else if (!atSurface && oxygen < own(&OxygenParams::resume) &&
                       takesIdleBreath(world, population, row, oxygen)) {
                goUp(world, population, row);
            }
        }
        if (atSurface) {
            finishDive(world, population, *lungs, row);
            if (population.needsAir(row))
                population.state[row] =
                    oxygen >= own(&OxygenParams::resume) - kRounding ? State::Cruise : State::Breathe;
        } else {
            continueDive(world, population, *lungs, row);
            noteDescent(world, population, *lungs, row);
            if (population.state[row] == State::Breathe) population.state[row] = State::Surface;
            if (oxygen <= kRounding) world.kill(population, row, DeathCause::Drowning);
        }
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
        }
    }
    std::ranges::sort(std::span(samples).subspan(first), {}, &OxygenSample::id);
}

void setOxygen(World& world, const Command& command) {
    if (command.action != Action::SetOxygen) return;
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

Vec3 wayToAir(const Population& population, std::size_t row) {
    const Traits own = population.traits(row);
    const double radius = own(&BodyParams::radius);
    // It levels off over about its turning circle, to arrive along the surface instead of shooting
    // through it.
    const auto leveling =
        static_cast<float>(std::max(radius, 1.5 * own(&SwimParams::speed) / own(&SwimParams::turn_rate)));
    const auto restingDepth = static_cast<float>(radius / 3);
    const Vec3 ahead = math::directionOr(math::level(population.heading[row]), Vec3(1, 0, 0));
    const float rise = (-population.position.y[row] - restingDepth) / leveling;
    return glm::normalize(ahead + math::kUp * rise);
}

Mechanism oxygenMechanism() {
    return {.bind = bindLungs,
            .draw = drawTank,
            .start = startBreathing,
            .stages = {{Phase::Steer, "steer", headForAir},
                       {Phase::Breathe, "live", breathe},
                       {Phase::Sample, "measure", nullptr, sampleOxygen}},
            .pulls = airPulls,
            .obey = setOxygen,
            .findFault = findTankFault};
}

}  // namespace shoal
