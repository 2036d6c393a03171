#include "core/experiments/fit/simulated_tracks.h"

#include <fmt/format.h>

#include <unordered_map>

#include "core/experiments/training/learner.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"
#include "core/sim/simulation.h"
#include "core/tracks/track_options.h"

namespace shoal {
namespace {

constexpr double kSettlingSeconds = 10;

std::array<Setting, 2> wallSettings(const Arena& arena) {
    const auto side = [](float meters) {
        return std::clamp(std::round(meters * 1000.0) / 1000, 0.1, kWidestWorld);
    };
    const Boundary boundary = arena.shape == Arena::Shape::Round  ? Boundary::Cylinder
                              : arena.shape == Arena::Shape::Box  ? Boundary::Walls
                              : arena.shape == Arena::Shape::Open ? Boundary::Open
                                                                  : Boundary::Periodic;
    return {{{"world.size", formatValue(Triple{side(arena.size.x), side(arena.size.y), side(arena.size.z)})},
             {"world.boundary", std::string(kChoiceWords<Boundary>.at(static_cast<std::size_t>(boundary)))}}};
}

}  // namespace

SpeciesIndex speciesLike(const Scenario& scenario, const Tracks& real) {
    if (scenario.species.empty()) throw InputError("the scenario has no species to compare");
    const auto most = std::ranges::max_element(
        scenario.species, {}, [&](const Species& each) { return startingCount(scenario, each); });
    return scenario.findSpecies(real.species).value_or(most - scenario.species.begin());
}

Tracks filmRun(const Scenario& scenario, const Tracks& real, double seconds, const Progress& progress,
               std::optional<SpeciesIndex> filmed) {
    struct Seen {
        std::uint32_t animal = 0;
        Tick tick = -1;
        Vec3 position{};
    };
    const SpeciesIndex species = filmed ? *filmed : speciesLike(scenario, real);
    const double frames = std::round(seconds * real.rate);
    Simulation simulation(scenario, {.sampling = {.enabled = false}, .threads = 1});
    Tracks film{.rate = real.rate, .arena = Arena::of(scenario.world), .planar = real.planar};
    std::unordered_map<CreatureId, Seen> latest;
    Snapshot snapshot;
    const auto tickOf = [&](std::uint32_t frame) {
        return (kSettlingSeconds + frame / real.rate) * scenario.world.steps_per_second;
    };

    for (std::uint32_t frame = 0; frame < frames;) {
        if (!simulation.step(progress.stop)) throw Canceled();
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
            if (frame % 64 == 0) progress(frame / frames);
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

Setting headCountSetting(const Scenario& scenario, SpeciesIndex species, std::uint32_t headCount) {
    const Species& animals = scenario.species[species];
    const std::size_t placed = startingCount(scenario, animals) - animals.count;
    return {fmt::format("species.{}.count", tomlKey(animals.name)),
            std::to_string(headCount - std::min<std::size_t>(placed, headCount))};
}

std::vector<Setting> tankSettings(const Tracks& real) {
    const auto [size, boundary] = wallSettings(real.arena);
    std::vector<Setting> settings{size, boundary, {"world.planar", real.planar ? "true" : "false"}};
    // The tank's rule draws fish to the walls.
    if (!real.arena.hasWalls()) settings.push_back({"species.fish.rules.enabled", "false"});
    return settings;
}

std::vector<std::string> mismatches(const Scenario& scenario, SpeciesIndex species, const Tracks& real,
                                    std::uint32_t headCount) {
    std::vector<std::string> found;
    if (const std::size_t count = startingCount(scenario, scenario.species[species]); count != headCount)
        found.push_back(fmt::format("the recording has {} animals, but the scenario {}", headCount, count));
    const Arena arena = Arena::of(scenario.world);
    const Vec3 misfit = glm::abs(arena.size - real.arena.size) / arena.size;
    if (arena.shape != real.arena.shape || std::max(misfit.x, misfit.z) > 0.1) {
        const auto [size, boundary] = wallSettings(real.arena);
        found.push_back(fmt::format("the scenario's walls are not the recording's; set {} to {} and {} to {}",
                                    size.key, size.value, boundary.key, boundary.value));
    }
    return found;
}

}  // namespace shoal
