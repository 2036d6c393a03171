#include "core/experiments/fit/simulated_tracks.h"

#include <fmt/format.h>

#include <unordered_map>

#include "core/experiments/training/learner.h"
#include "core/scenario/text.h"
#include "core/sim/simulation.h"
#include "core/tracks/track_options.h"

namespace shoal {
namespace {

constexpr double kSettlingSeconds = 10;

}  // namespace

SpeciesIndex speciesLike(const Scenario& scenario, const Tracks& real) {
    if (scenario.species.empty()) throw InputError("the scenario has no species to compare");
    const auto most = std::ranges::max_element(
        scenario.species, {}, [&](const Species& each) { return startingCount(scenario, each); });
    return scenario.findSpecies(real.species).value_or(most - scenario.species.begin());
}

std::optional<Tracks> filmRun(const Scenario& scenario, const Tracks& real, double seconds,
                              const std::stop_token& stop, const TrackProgress& progress) {
    struct Seen {
        std::uint32_t animal = 0;
        Tick tick = -1;
        Vec3 position{};
    };
    const SpeciesIndex species = speciesLike(scenario, real);
    const double frames = std::round(seconds * real.rate);
    Simulation simulation(scenario, {.sampling = {.enabled = false}, .threads = 1});
    Tracks film{.rate = real.rate, .arena = Arena::of(scenario.world), .planar = real.planar};
    std::unordered_map<CreatureId, Seen> latest;
    Snapshot snapshot;
    const auto tickOf = [&](std::uint32_t frame) {
        return (kSettlingSeconds + frame / real.rate) * scenario.world.steps_per_second;
    };

    for (std::uint32_t frame = 0; frame < frames;) {
        if (stop.stop_requested() || !simulation.step(stop)) return std::nullopt;
        simulation.records().clear();
        const auto now = static_cast<double>(simulation.tick());
        if (now + 1 <= tickOf(frame)) continue;
        simulation.snapshot(snapshot);
        const SpeciesSnapshot& creatures = snapshot.species[species];
        if (static_cast<double>(creatures.size()) * (frames - frame) +
                static_cast<double>(film.sightings.size()) >
            kMaxSightings)
            throw InputError(
                fmt::format("a run would have more positions than the limit of {}", kMaxSightings));
        // A frame between two steps lies on the straight line between them.
        for (; frame < frames && tickOf(frame) <= now; ++frame) {
            const std::size_t first = film.sightings.size();
            for (std::size_t row = 0; row < creatures.size(); ++row) {
                const Seen& seen =
                    latest.try_emplace(creatures.id[row], Seen{static_cast<std::uint32_t>(latest.size())})
                        .first->second;
                Vec3 at = creatures.position[row];
                if (tickOf(frame) < now && seen.tick != simulation.tick() - 1) continue;
                at += film.arena.offset(at, seen.position) * static_cast<float>(now - tickOf(frame));
                if (real.planar) at.y = -film.arena.size.y / 2;
                film.sightings.push_back({frame, seen.animal, at});
            }
            std::ranges::sort(std::span(film.sightings).subspan(first), {}, &TrackPoint::animal);
            if (progress && frame % 64 == 0) progress(frame / frames);
        }
        for (std::size_t row = 0; row < creatures.size(); ++row) {
            Seen& seen =
                latest.try_emplace(creatures.id[row], Seen{static_cast<std::uint32_t>(latest.size())})
                    .first->second;
            seen = {seen.animal, simulation.tick(), creatures.position[row]};
        }
    }
    film.animals.resize(latest.size());
    return film;
}

Scenario inTankOf(Scenario scenario, const Tracks& real, std::uint32_t headCount) {
    const auto side = [](float meters) {
        return std::clamp(std::round(meters * 1000.0) / 1000, 0.1, kWidestWorld);
    };
    scenario.place.clear();
    scenario.species[speciesLike(scenario, real)].count = headCount;
    scenario.world.size = {side(real.arena.size.x), side(real.arena.size.y), side(real.arena.size.z)};
    scenario.world.boundary = real.arena.shape == Arena::Shape::Round ? Boundary::Cylinder
                              : real.arena.shape == Arena::Shape::Box ? Boundary::Walls
                                                                      : Boundary::Periodic;
    scenario.world.planar = real.planar;
    return scenario;
}

std::vector<std::string> mismatches(const Scenario& scenario, const Tracks& real, std::uint32_t headCount) {
    std::vector<std::string> found;
    const Species& species = scenario.species[speciesLike(scenario, real)];
    if (startingCount(scenario, species) != headCount) {
        found.push_back(fmt::format("the recording has {} animals, but the scenario {}; set species.{}.count",
                                    headCount, startingCount(scenario, species), tomlKey(species.name)));
    }
    const Arena arena = Arena::of(scenario.world);
    const Vec3 misfit = glm::abs(arena.size - real.arena.size) / arena.size;
    if (arena.shape != real.arena.shape || std::max(misfit.x, misfit.z) > 0.1) {
        const WorldParams wanted = inTankOf(scenario, real, headCount).world;
        found.push_back(
            fmt::format("the scenario's walls are not the recording's; set world.size to [{}, {}, {}] and "
                        "world.boundary to {}",
                        wanted.size[0], wanted.size[1], wanted.size[2],
                        kChoiceWords<Boundary>.at(static_cast<std::size_t>(wanted.boundary))));
    }
    return found;
}

}  // namespace shoal
