#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/records/record_batch.h"
#include "core/world/mechanism.h"
#include "core/world/population.h"
#include "core/world/seabed.h"

namespace shoal {

/// State that is no column, under its name in checkpoints.
struct StateArray {
    std::string name;
    ColumnRole role;
    std::function<std::span<std::byte>()> bytes;
    std::function<void(std::size_t bytes)> resize{};  ///< empty when the scenario fixes the length
};

/// All the state of a run. During a step, `tick` is already that of the step's end.
struct World : Components {
    /// An empty world.
    World(const Scenario& start, std::span<const Mechanism> mechanisms);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// Changes a live parameter.
    void edit(const std::string& key, const std::string& value);

    /// Has a value saved, and hashed if it is State. It must live as long as the world.
    template <class T>
    void keep(std::string name, T& value, ColumnRole role = ColumnRole::State) {
        arrays.push_back(
            {std::move(name), role, [&value] { return std::as_writable_bytes(std::span(&value, 1)); }});
    }
    template <class T>
    void keepList(std::string name, std::vector<T>& list, bool grows) {
        arrays.push_back({std::move(name), ColumnRole::State,
                          [&list] { return std::as_writable_bytes(std::span(list)); }});
        if (grows) arrays.back().resize = [&list](std::size_t bytes) { list.resize(bytes / sizeof(T)); };
    }

    static constexpr Tick kLastTick = 2'000'000'000;

    std::span<const Mechanism> mechanisms;
    std::shared_ptr<const Scenario> scenario;
    std::vector<std::pair<std::string, std::string>> edits;  ///< the last of each key, in order
    Space space;
    std::shared_ptr<const Seabed> seabed;  ///< null when the floor is bare and flat
    Tick tick = 0;
    CreatureId nextId = 1;
    std::uint64_t commandsApplied = 0;
    std::uint64_t agentSteps = 0;
    std::deque<Population> populations;
    std::vector<StateArray> arrays;
    /// Each reads an array that only an earlier release wrote.
    std::vector<std::pair<std::string, std::function<void(std::span<const std::byte>)>>> formerArrays;
    RecordBatch records;

    /// The height of the floor under a place.
    float floorAt(Vec3 place) const { return seabed ? seabed->floor.at(place) : space.low.y; }
    /// To the nearest point of the floor, if that is within the range; else to one that is farther.
    Gap gapToFloor(Vec3 place, float range) const {
        if (seabed) return seabed->gapAt(place, range);
        return {space.hasFloor() ? place.y - space.low.y : Space::kNoWall};
    }
    /// Whether a place, at any height, is within the walls and not on land.
    bool isOverWater(Vec3 place) const {
        return space.holds(math::level(place)) && floorAt(place) <= kShoreline;
    }
    bool landIsBetween(Vec3 from, Vec3 to) const { return seabed && seabed->landBetween(from, to); }

    double dt() const { return 1.0 / scenario->world.steps_per_second; }
    Timer now() const { return static_cast<Timer>(tick); }

    /// Timers count whole steps.
    Tick steps(double seconds) const { return scenario->nearestTick(seconds); }
    Tick stepsAtLeastOne(double seconds) const { return std::max<Tick>(1, steps(seconds)); }
    Timer afterSteps(Tick count) const {
        return static_cast<Timer>(std::clamp(tick + count, -kLastTick, kLastTick + 1));
    }
    Timer after(double seconds) const { return afterSteps(steps(seconds)); }
    double secondsSince(Timer moment) const { return scenario->seconds(tick - moment); }

    /// A Timer reaches back only kLastTick steps, a year at 60 a second. For an earlier birth, each further
    /// count stands for this many steps, which holds the longest life at any rate of steps.
    static constexpr Tick kStepsPerEarlyCount = 65536;
    Timer birthOfAge(double seconds) const {
        const Tick born = tick - steps(seconds);
        if (born >= -kLastTick) return static_cast<Timer>(born);
        return static_cast<Timer>(-kLastTick +
                                  (born + kLastTick - kStepsPerEarlyCount / 2) / kStepsPerEarlyCount);
    }
    Tick stepsSinceBirth(Timer born) const {
        return tick - (born >= -kLastTick ? born : -kLastTick + (born + kLastTick) * kStepsPerEarlyCount);
    }

    Tick stepsPerDecision(const Traits& own) const { return stepsAtLeastOne(own(&BrainParams::tick)); }
    double secondsPerDecision(const Traits& own) const { return scenario->seconds(stepsPerDecision(own)); }

    /// The habitat is slow, so it moves on four times a second: by this long in this step, or not at all.
    double habitatSeconds() const {
        const Tick interval = stepsAtLeastOne(0.25);
        return tick % interval == 0 ? scenario->seconds(interval) : 0;
    }

    Random random(std::uint64_t id, Purpose purpose) const { return {scenario->seed, id, tick, purpose}; }
    std::size_t headCount() const;
    std::vector<SpeciesIndex> speciesNamed(const Names& names) const;

    /// Marks a living creature as dead and records it. Its row goes with the next sort.
    void kill(Population& population, std::size_t row, DeathCause cause, CreatureId by = kNoCreature);

    /// Has every mechanism end what it has a creature do, since a more urgent need takes over.
    void interrupt(Population& population, std::size_t row, bool byAlarm) {
        callEach(&Mechanism::interrupt, *this, population, row, byAlarm);
    }
    /// Calls one of their functions in each mechanism that has it.
    template <class Function, class... Arguments>
    void callEach(Function Mechanism::*function, Arguments&&... arguments) const {
        for (const Mechanism& mechanism : mechanisms) {
            if (mechanism.*function != nullptr) (mechanism.*function)(arguments...);
        }
    }

    /// The first invariant that does not hold between steps, in words; empty when all do.
    std::string findFault() const;
};

}  // namespace shoal
