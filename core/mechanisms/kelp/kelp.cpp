#include "core/mechanisms/kelp/kelp.h"

#include <fmt/format.h>

#include <numeric>
#include <stdexcept>

#include "core/mechanisms/coral/coral.h"
#include "core/world/checkpoint.h"
#include "core/world/selection.h"

namespace shoal {
namespace {

static_assert(sizeof(Plant) == 24, "plants are stored as they lie in memory, with no padding");

/// As model version 1 stored it.
struct FormerPlant {
    std::uint32_t id;
    float x, z, biomass;
    Timer diesAt;
};

void setUpKelp(World& world) {
    auto& kelp = world.attach<Kelp>();
    world.keep("next_plant", kelp.nextId);
    world.keepList("plants", kelp.plants, true);
    world.formerArrays.emplace_back("kelp", [&kelp](std::span<const std::byte> bytes) {
        for (const FormerPlant& plant : valuesIn<FormerPlant>(bytes))
            kelp.plants.push_back({plant.id, plant.x, plant.z, plant.diesAt, plant.biomass});
    });
}

Plant newPlant(World& world, Vec3 place, double biomass, double lifeLeft, Random& random) {
    if (world.get<Kelp>().plants.size() >= Kelp::kMostPlants) {
        throw std::runtime_error(
            fmt::format("the run passed the limit of {} kelp plants; raise kelp.spacing", Kelp::kMostPlants));
    }
    const KelpParams& kelp = *world.scenario->kelp;
    const double lifespan = kelp.lifespan * (1 + kelp.lifespan_spread * random.between(-1, 1));
    return {world.get<Kelp>().nextId++, place.x, place.z, world.after(lifespan * lifeLeft), biomass};
}

bool canRootAt(const World& world, Vec3 place) {
    return !world.seabed || world.seabed->isSandUnderWater(place);
}

/// Lists the seeds that land on sand in the world and clear of every plant. Each has a random number for its
/// id.
void scatterSeeds(const World& world, double seconds, std::vector<Plant>& seeds) {
    const KelpParams& params = *world.scenario->kelp;
    const auto& kelp = world.get<Kelp>();
    seeds.clear();
    for (const Plant& plant : kelp.plants) {
        Random random = world.random(plant.id, Purpose::Kelp);
        for (std::size_t left = random.wholeNumber(params.seed_rate * plant.biomass * seconds); left > 0;
             --left) {
            const Vec3 direction = random.levelDirection();
            const auto distance =
                static_cast<float>(random.between(params.seed_distance[0], params.seed_distance[1]));
            const Vec3 place = Vec3(plant.x, 0, plant.z) + direction * distance;
            if (world.space.holds(place) && canRootAt(world, place) &&
                !world.landIsBetween({plant.x, 0, plant.z}, place) &&
                !kelp.anyWithin(place, static_cast<float>(params.spacing),
                                [](std::size_t, float) { return true; }))
                seeds.push_back({random.bits(), place.x, place.z});
        }
    }
}

/// Seeds take root in a random order, and each rules out those near it.
void sow(World& world, double seconds) {
    constexpr std::size_t kUsualSeeds = 256;
    thread_local Kelp seeds;
    thread_local std::vector<std::uint32_t> order;
    seeds.plants.reserve(kUsualSeeds);
    order.reserve(kUsualSeeds);
    scatterSeeds(world, seconds, seeds.plants);
    if (seeds.plants.empty()) return;
    seeds.sort();
    order.resize(seeds.plants.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [](std::uint32_t index) { return std::pair(seeds.plants[index].id, index); });

    const KelpParams& params = *world.scenario->kelp;
    auto& kelp = world.get<Kelp>();
    constexpr double kRuledOut = -1;
    for (const std::uint32_t index : order) {
        if (seeds.plants[index].biomass == kRuledOut) continue;
        const Vec3 place(seeds.plants[index].x, 0, seeds.plants[index].z);
        seeds.forEachWithin(place, static_cast<float>(params.spacing),
                            [](std::size_t near, float) { seeds.plants[near].biomass = kRuledOut; });
        Random random = world.random(kelp.nextId, Purpose::Kelp);
        kelp.plants.push_back(newPlant(world, place, params.seedling, 1, random));
    }
    kelp.sort();
}

void growKelp(const Step& step) {
    World& world = step.world;
    const double seconds = world.habitatSeconds();
    if (seconds == 0 || !active(world.scenario->kelp)) return;
    std::vector<Plant>& plants = world.get<Kelp>().plants;
    std::erase_if(plants, [&](const Plant& plant) { return world.now() >= plant.diesAt; });
    // The logistic equation's exact solution over the interval.
    const double gain = math::exp(world.scenario->kelp->growth * seconds) - 1;
    for (Plant& plant : plants) {
        double& biomass = plant.biomass;
        biomass = std::min(1.0, biomass + biomass * gain * (1 - biomass) / (1 + biomass * gain));
    }
    if (world.scenario->kelp->seed_rate > 0) sow(world, seconds);
}

/// Adds plants on the floor under the ball, or anywhere. Without a biomass, their sizes and ages are spread.
void plantKelp(World& world, std::size_t count, const std::optional<Ball>& ball,
               std::optional<double> biomass) {
    const Space& space = world.space;
    for (std::size_t made = 0; made < count; ++made) {
        Random random = world.random(world.get<Kelp>().nextId, Purpose::Kelp);
        const Vec3 corner = space.corner();
        Vec3 place;
        // A floor with next to no sand still gets its plants.
        int triesForSand = 64;
        do {
            place = Vec3{random.between(-corner.x, corner.x), 0, random.between(-corner.z, corner.z)};
        } while (!space.holds(place) || (!canRootAt(world, place) && --triesForSand > 0));
        // What falls on land or past a wall is drawn again, so that plants do not pile up along the edge.
        for (int tries = 0; ball && tries < 64 && (tries == 0 || !world.isOverWater(place)); ++tries) {
            const Vec3 direction = random.levelDirection();
            place = ball->center + direction * static_cast<float>(ball->radius * std::sqrt(random.uniform()));
        }
        place = space.nearestInWater(place);
        if (world.seabed) place = world.seabed->nearestOpen(place, 0);
        const double size = biomass ? std::clamp(*biomass, 0.0, 1.0) : random.between(0.3, 1);
        const double lifeLeft = biomass ? 1 : random.between(0.1, 1);
        world.get<Kelp>().plants.push_back(newPlant(world, place, size, lifeLeft, random));
    }
    world.get<Kelp>().sort();
}

void clearKelp(World& world, const Command& command) {
    const std::optional<Ball> ball = ballOf(command);
    std::vector<std::uint32_t> ids;
    for (const Plant& plant : world.get<Kelp>().plants) {
        if (coversFloorAt(world.space, ball, plant.x, plant.z)) ids.push_back(plant.id);
    }
    keepChosen(world, command, ids);
    std::ranges::sort(ids);
    std::erase_if(world.get<Kelp>().plants,
                  [&](const Plant& plant) { return std::ranges::binary_search(ids, plant.id); });
}

void plantByCommand(World& world, const Command& command) {
    plantKelp(world, command.count.value_or(1), ballOf(command), command.amount);
}

void populateKelp(World& world) {
    if (active(world.scenario->kelp))
        plantKelp(world, world.scenario->kelp->count, std::nullopt, std::nullopt);
}

const char* findPlantFault(const World& world) {
    for (const Plant& plant : world.get<Kelp>().plants) {
        if (!active(world.scenario->kelp)) return "it has kelp, and its scenario none";
        const Vec3 place(plant.x, 0, plant.z);
        if (!(world.space.holds(place) && plant.biomass >= 0 && plant.biomass <= 1))
            return "a plant is out of range";
    }
    return nullptr;
}

}  // namespace

bool isInCover(const World& world, const Population& population, std::size_t row) {
    if (isSheltered(population, row)) return true;
    const Species& species = population.species();
    if (world.get<Kelp>().plants.empty() || !active(species.flee) || !species.flee->hides) return false;
    const KelpParams& kelp = *world.scenario->kelp;
    const Vec3 position = population.position[row];
    const auto& bed = world.get<Kelp>();
    return bed.anyWithin(position, static_cast<float>(kelp.cover_radius), [&](std::size_t index, float) {
        const Plant& plant = bed.plants[index];
        return plant.biomass > kelp.cover_biomass &&
               position.y - world.floorAt({plant.x, 0, plant.z}) < plant.biomass * kelp.height;
    });
}

Mechanism kelpMechanism() {
    return {.setUp = setUpKelp,
            .populate = populateKelp,
            .stages = {{Phase::Grow, "live", nullptr, growKelp}},
            .commands = {{Action::ClearKelp, clearKelp}, {Action::PlantKelp, plantByCommand}},
            .findFault = findPlantFault};
}

}  // namespace shoal
