#include "core/mechanisms/rules/batch_readings.h"

#include <numeric>

#include "core/mechanisms/list.h"
#include "core/mechanisms/rules/readings.h"
#include "core/mechanisms/rules/rules.h"

namespace shoal {
namespace {

double meanOverNeighbors(const Population& population, std::uint32_t own, const Column<double>& values) {
    double sum = 0;
    std::size_t count = 0;
    const auto add = [&](std::span<const std::uint32_t> rows, Vec3) {
        sum = std::accumulate(rows.begin(), rows.end(), sum, [&](double soFar, std::uint32_t row) {
            return row != own ? soFar + values[row] : soFar;
        });
        count += rows.size();
        return true;
    };
    const auto radius = static_cast<float>(population.traits(own)(&RulesParams::radius));
    population.forEachBatchWithin(population.position[own], radius, std::cref(add));
    // It found itself too.
    return count > 1 ? sum / static_cast<double>(count - 1) : 0;
}

/// Turns an angle in x and a height in y into what Random::direction() makes of them, for many at once.
void makeDirections(const formula::Request& request) {
    math::sinCosOfEach(request.x, request.z);
    for (std::size_t place = 0; place < request.x.size(); ++place) {
        const auto y = static_cast<float>(request.y[place]);
        const Vec3 direction =
            Vec3(request.x[place], 0, request.z[place]) * std::sqrt(1 - y * y) + math::kUp * y;
        request.x[place] = direction.x;
        request.y[place] = direction.y;
        request.z[place] = direction.z;
    }
}

}  // namespace

Readings::Readings(const Vocabulary& vocabulary, const Observations& observations)
    : tick(observations.world.tick), vocabulary_(vocabulary), seen_(observations) {
    for (const std::uint32_t row : seen_.rows) senses_.emplace_back(seen_.world, seen_.population, row);
}

Readings::Readings(const Vocabulary& vocabulary, const Senses& hunter, std::span<const Sighting> prey)
    : Readings(vocabulary, {hunter.world, hunter.population, {}}) {
    for (const Sighting& each : prey)
        senses_.emplace_back(hunter.world, hunter.population, hunter.row).considered = &each;
}

void Readings::gather(const formula::Request& request) {
    const Population& population = seen_.population;
    const Vocabulary::Meaning& meaning = vocabulary_.meanings[request.input];
    const auto fill = [&](const auto& read) {
        for (std::size_t place = 0; place < request.x.size(); ++place)
            request.x[place] = read(senses_[request.first + place]);
    };
    const auto random = [&](const Senses& it) {
        constexpr std::uint64_t kScatter = 0x9e3779b97f4a7c15;
        const CreatureId prey = it.considered != nullptr
                                    ? it.world.populations[it.considered->species].id[it.considered->row]
                                    : 0;
        return Random(it.world.scenario->seed + (stream + request.draw + (prey << 16U)) * kScatter, it.id(),
                      tick, Purpose::Rule);
    };
    const Memories::Memory* memory =
        meaning.memory.empty() ? nullptr : &population.get<Memories>().byName.at(meaning.memory);

    using Kind = Vocabulary::Kind;
    switch (meaning.kind) {
        case Kind::Reading:
            return gatherReading(meaning.reading, {senses_.data(), senses_.size()}, request);
        case Kind::Uniform:
            return fill([&](const Senses& it) { return random(it).uniform(); });
        case Kind::Normal:
            return fill([&](const Senses& it) { return random(it).normal(); });
        case Kind::Parameter:
            return fill([&](const Senses& it) { return it.traits()(*meaning.parameter); });
        case Kind::Memory:
            return fill(
                [&](const Senses& it) { return (remembersAnew ? memory->next : memory->value)[it.row]; });
        case Kind::NeighborMemory:
            return fill(
                [&](const Senses& it) { return meanOverNeighbors(population, it.row, memory->value); });
        case Kind::Zone: {
            const std::vector<Zone>& zones = seen_.world.scenario->zones;
            const ZoneRegion region(seen_.world.space, zones, zones[meaning.reading]);
            return fill([&](const Senses& it) { return region.holds(it.position()) ? 1 : 0; });
        }
        case Kind::Direction:
            for (std::size_t place = 0; place < request.x.size(); ++place) {
                Random draws = random(senses_[request.first + place]);
                request.y[place] = draws.between(-1, 1);
                request.x[place] = 2 * math::kPi * draws.uniform();
            }
            return makeDirections(request);
    }
}

Neighborhood neighborsOf(const Senses& it) {
    return it.neighbors(static_cast<float>(it.traits()(&RulesParams::radius)));
}

}  // namespace shoal
