#pragma once

#include <fmt/format.h>

#include <glm/geometric.hpp>

#include "core/scenario/scenario_file.h"
#include "core/sim/simulation.h"
#include "tests/support/test.h"

namespace shoal::test {

inline Scenario scenarioOf(const std::string& toml) {
    return parseScenario("format = 1\n" + toml).scenario;
}

/// One creature of a reef species alone in wide water, with no wander and nothing to eat.
inline Scenario loner(const std::string& name, Triple position, Triple velocity) {
    const Scenario reef = loadScenario("reef").scenario;
    Species species = reef.species.at(reef.findSpecies(name).value());
    species.count = 0;
    species.brain = {.tick = species.brain.tick, .wander = 0};
    species.life.reset();
    species.flee.reset();
    species.hunt.reset();
    // In water this deep, the allowance for a slope would set off the alarm at once.
    if (species.oxygen) species.oxygen->always_slopes = false;
    Scenario scenario{.species = {species}, .place = {{name, position, velocity}}};
    scenario.world.size = {2000, 400, 2000};
    return scenario;
}

inline SimulationOptions everyStep() {
    return {.sampling = {.seconds = 0, .schools = false, .tracks = true}};
}

inline void runFor(Simulation& simulation, double seconds) {
    const Tick end = simulation.tick() + simulation.scenario()->nearestTick(seconds);
    while (simulation.tick() < end) simulation.step();
}

inline RecordBatch recordRun(const Scenario& scenario, double seconds,
                             const SimulationOptions& options = everyStep()) {
    Simulation simulation(scenario, options);
    runFor(simulation, seconds);
    return simulation.records();
}

inline std::vector<TrackSample> trackOf(const RecordBatch& records, CreatureId id) {
    std::vector<TrackSample> track;
    std::ranges::copy_if(records.tracks, std::back_inserter(track),
                         [&](const TrackSample& sample) { return sample.id == id; });
    return track;
}

inline std::vector<EventRecord> eventsOf(const RecordBatch& records, EventKind kind) {
    std::vector<EventRecord> events;
    std::ranges::copy_if(records.events, std::back_inserter(events),
                         [&](const EventRecord& event) { return event.kind == kind; });
    return events;
}

}  // namespace shoal::test
