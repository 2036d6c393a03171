#include "core/mechanisms/plankton/plankton.h"

#include "core/mechanisms/current/current.h"
#include "core/mechanisms/kelp/kelp.h"
#include "core/mechanisms/terrain/landscape.h"
#include "core/world/checkpoint.h"
#include "core/world/selection.h"

namespace shoal {
namespace {

void findDryColumns(const World& world, Plankton& plankton) {
    plankton.dry.assign(plankton.amount.size(), 1);
    const auto visit = [&](Vec3 place) {
        if (world.isOverWater(place)) plankton.dry[plankton.indexAt(place)] = 0;
    };
    const Vec3 half = 0.499F * Vec3(plankton.widthX(), 0, plankton.widthZ());
    for (int z = 0; z < plankton.columnsZ; ++z) {
        for (int x = 0; x < plankton.columnsX; ++x) {
            // The part of a column that is nearest to the axis is the last to leave a round wall.
            const Vec3 center = plankton.centerOf(x, z);
            visit(center);
            visit(center - glm::clamp(center, -half, half));
        }
    }
    if (!world.seabed || !world.seabed->hasLand) return;
    const Relief& floor = world.seabed->floor;
    for (std::size_t index = 0; index < floor.values.size(); ++index) visit(floor.point(index));
}

void emptyDryColumns(World& world) {
    auto& plankton = world.get<Plankton>();
    for (std::size_t index = 0; index < plankton.dry.size(); ++index) {
        if (plankton.dry[index] != 0) plankton.amount[index] = 0;
    }
}

void setUpPlankton(World& world) {
    auto& plankton = world.attach<Plankton>();
    world.keepList("plankton_amounts", plankton.amount, false);
    world.formerArrays.emplace_back("plankton", [&plankton](std::span<const std::byte> bytes) {
        const std::vector<float> amounts = valuesIn<float>(bytes);
        std::copy_n(amounts.begin(), std::min(amounts.size(), plankton.amount.size()),
                    plankton.amount.begin());
    });
    if (!active(world.scenario->plankton)) return;
    const PlanktonParams& params = *world.scenario->plankton;
    const auto columnsAlong = [&](float side) {
        return std::max(1, static_cast<int>(std::lround(side / params.column)));
    };
    plankton.space = world.space;
    plankton.columnsX = columnsAlong(world.space.size.x);
    plankton.columnsZ = columnsAlong(world.space.size.z);
    plankton.amount.assign(static_cast<std::size_t>(plankton.columnsX) * plankton.columnsZ, params.initial);
    setUpSeabed(world);
    findDryColumns(world, plankton);
    emptyDryColumns(world);
}

/// Adds inflow(x, z, amount there) to each column, in parts. The explicit scheme is stable while a column
/// gives away less than all it has in a pass.
template <class Inflow>
void exchangePlankton(Plankton& plankton, int passes, const Inflow& inflow) {
    thread_local std::vector<double> next;
    next.resize(plankton.amount.size());
    for (int pass = 0; pass < passes; ++pass) {
        for (int z = 0; z < plankton.columnsZ; ++z) {
            for (int x = 0; x < plankton.columnsX; ++x) {
                const int index = z * plankton.columnsX + x;
                const double here = plankton.amount[index];
                next[index] = plankton.dry[index] != 0 ? 0 : here + inflow(x, z, here) / passes;
            }
        }
        std::ranges::copy(next, plankton.amount.begin());
    }
}

void diffusePlankton(Plankton& plankton, double diffusion, double seconds) {
    const double shareX = diffusion * seconds / (plankton.widthX() * plankton.widthX());
    const double shareZ = diffusion * seconds / (plankton.widthZ() * plankton.widthZ());
    exchangePlankton(plankton, 1 + static_cast<int>(2.5 * (shareX + shareZ)), [&](int x, int z, double here) {
        return shareX * (plankton.beside(x - 1, z, here) - 2 * here + plankton.beside(x + 1, z, here)) +
               shareZ * (plankton.beside(x, z - 1, here) - 2 * here + plankton.beside(x, z + 1, here));
    });
}

/// Each column takes in what lies upstream. The flow passes through the walls, and the sea beyond one holds
/// as much as the column inside it.
void carryPlankton(Plankton& plankton, Vec3 flow, double seconds) {
    const double shareX = std::abs(flow.x) * seconds / plankton.widthX();
    const double shareZ = std::abs(flow.z) * seconds / plankton.widthZ();
    if (shareX + shareZ == 0) return;
    const int fromX = flow.x > 0 ? -1 : 1;
    const int fromZ = flow.z > 0 ? -1 : 1;
    exchangePlankton(plankton, 1 + static_cast<int>(1.01 * (shareX + shareZ)),
                     [&](int x, int z, double here) {
                         return shareX * (plankton.beside(x + fromX, z, here) - here) +
                                shareZ * (plankton.beside(x, z + fromZ, here) - here);
                     });
}

void renewPlankton(const Step& step) {
    World& world = step.world;
    const double seconds = world.habitatSeconds();
    if (seconds == 0 || !active(world.scenario->plankton)) return;
    const PlanktonParams& params = *world.scenario->plankton;
    auto& plankton = world.get<Plankton>();
    const double left = math::exp(-params.decay * seconds);
    // What arrives during the interval decays for part of it.
    const double inflowSeconds = params.decay * seconds > 1e-8 ? (1 - left) / params.decay : seconds;
    for (double& amount : plankton.amount) {
        // Denormal numbers are slow, and some threads flush them to zero.
        const double renewed = amount * left + params.supply * inflowSeconds;
        amount = renewed < 1e-20 ? 0 : renewed;
    }
    for (const Plant& plant : world.get<Kelp>().plants) {
        plankton.amount[plankton.indexAt({plant.x, 0, plant.z})] +=
            params.shed * plant.biomass * inflowSeconds;
    }
    diffusePlankton(plankton, params.diffusion, seconds);
    carryPlankton(plankton, currentOver(world, seconds), seconds);
}

void sampleResources(const Step& step) {
    World& world = step.world;
    world.records.resources.push_back(
        {world.tick, world.get<Kelp>().biomass(), world.get<Plankton>().total()});
}

void dropFood(World& world, const Command& command) {
    auto& plankton = world.get<Plankton>();
    const std::optional<Ball> ball = ballOf(command);
    std::vector<std::size_t> columns;
    for (int z = 0; z < plankton.columnsZ; ++z) {
        for (int x = 0; x < plankton.columnsX; ++x) {
            const Vec3 center = plankton.centerOf(x, z);
            const std::size_t column = plankton.indexAt(center);
            if (plankton.dry[column] == 0 && coversFloorAt(world.space, ball, center.x, center.z))
                columns.push_back(column);
        }
    }
    if (columns.empty() && ball)
        columns.push_back(
            plankton.indexAt(world.seabed ? world.seabed->nearestOpen(ball->center, 0) : ball->center));
    for (const std::size_t column : columns) plankton.amount[column] += command.amount / columns.size();
}

const char* findPlanktonFault(const World& world) {
    const auto sound = [](double amount) { return amount >= 0 && std::isfinite(amount); };
    return std::ranges::all_of(world.get<Plankton>().amount, sound) ? nullptr : "plankton is out of range";
}

}  // namespace

Mechanism planktonMechanism() {
    return {.setUp = setUpPlankton,
            .stages = {{Phase::Grow, "live", nullptr, renewPlankton},
                       {Phase::Sample, "measure", nullptr, sampleResources}},
            .commands = {{Action::DropFood, dropFood}},
            .mend = emptyDryColumns,
            .findFault = findPlanktonFault};
}

}  // namespace shoal
