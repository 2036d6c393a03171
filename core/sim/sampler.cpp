#include "core/sim/sampler.h"

#include <limits>

namespace shoal {
namespace {

void sampleTracks(World& world, const Sampling& sampling, const Population& population) {
    if (sampling.trackSpecies.value_or(population.index) != population.index) return;
#define SHOAL_FIND_QUANTITY(key, ...) std::pair(&TrackSample::key, population.column(#key)),
    const std::array quantities {
        SHOAL_ALL_RECORDS(SHOAL_SKIP, SHOAL_FIND_QUANTITY)
    };
    const ColumnEntry* schools = sampling.schools ? population.column("school") : nullptr;
    for (std::size_t row = 0; row < population.size(); ++row) {
        if (sampling.trackId != kNoCreature && sampling.trackId != population.id[row]) continue;
        TrackSample sample{.tick = world.tick,
                           .id = population.id[row],
                           .species = population.index,
                           .state = population.state[row],
                           .position = population.position[row],
                           .velocity = population.velocity[row],
                           .throttle = population.throttle[row],
                           .heading = population.heading[row]};
        if (schools != nullptr) {
            if (const std::uint32_t school = static_cast<const Column<std::uint32_t>&>(*schools->column)[row])
                sample.school = school;
        }
        for (const auto& [field, column] : quantities)
            sample.*field =
                column != nullptr ? column->valueAt(row) : std::numeric_limits<float>::quiet_NaN();
        world.records.tracks.push_back(sample);
    }
}

}  // namespace

void sampleWorld(const Step& step) {
    World& world = step.world;
    RecordBatch& records = world.records;
    const std::size_t firstTrack = records.tracks.size();
    for (const Population& population : world.populations) {
        records.populations.push_back(
            {world.tick, population.index, static_cast<std::uint32_t>(population.size())});
        if (step.sampling.tracks) sampleTracks(world, step.sampling, population);
    }
    // Rows follow places; readers expect each sample in order of id.
    std::ranges::sort(std::span(records.tracks).subspan(firstTrack), {}, &TrackSample::id);
}

}  // namespace shoal
