#include "core/world/rates.h"
#include "core/world/step.h"

namespace shoal {
namespace {

/// What the fishing in one zone has added up to since it was last settled.
struct Fleet {
    Hazard mortality;
    Quota quota;
};

struct Fleets : Component {
    std::vector<Fleet> byZone;
};

void setUpFleets(World& world) {
    std::vector<Fleet>& fleets = world.attach<Fleets>().byZone;
    fleets.resize(world.scenario->zones.size());
    if (!fleets.empty()) world.keepList("fleets", fleets, false);
}

void land(World& world, std::uint32_t zone, Population& population, std::size_t row) {
    world.kill(population, row, DeathCause::Fishing);
    world.records.landings.push_back(
        {world.tick, world.scenario->zones[zone].name, zone, population.index, population.id[row],
         static_cast<float>(population.traits(row)(&BodyParams::mass)), population.position[row]});
}

struct Quarry {
    double lot;
    SpeciesIndex species;
    std::size_t row;

    auto operator<=>(const Quarry&) const = default;
};

struct Haul {
    double date;
    std::uint32_t lot;  ///< settles a tie, which the order of the zones must not
    std::uint32_t zone;
    std::optional<Quarry> quarry;  ///< a quota takes whoever is left by then

    auto operator<=>(const Haul&) const = default;
};

/// Lists the hauls that a zone would make if it had the water to itself. Returns those whom its quota may
/// take, as a heap.
std::vector<Quarry> planHauls(const World& world, std::uint32_t index, const Fleet& fleet,
                              std::vector<Haul>& hauls) {
    std::vector<Quarry> stock;
    const std::size_t due = fleet.quota.due();
    if (fleet.mortality.exposure == 0 && due == 0) return stock;
    const Zone& zone = world.scenario->zones[index];
    const ZoneRegion region(world.space, world.scenario->zones, zone);
    const double chance = fleet.mortality.chance();
    for (const Population& population : world.populations) {
        if (std::ranges::count(zone.fished, population.species().name) == 0) continue;
        for (std::size_t row = 0; row < population.size(); ++row) {
            if (population.dead[row] != 0 || !region.holds(population.position[row])) continue;
            Random random = world.random(population.id[row] * kMaxZones + index, Purpose::Fishing);
            const double draw = random.fineUniform();
            const Quarry quarry{random.fineUniform(), population.index, row};
            if (draw < chance) hauls.push_back({fleet.mortality.dateOf(draw), random.bits(), index, quarry});
            if (due > 0) stock.push_back(quarry);
        }
    }
    Random random = world.random(kNoCreature * kMaxZones + index, Purpose::Fishing);
    for (std::size_t event = 1; event <= std::min(due, stock.size()); ++event)
        hauls.push_back({fleet.quota.dateOf(event), random.bits(), index, std::nullopt});
    std::ranges::make_heap(stock);
    return stock;
}

/// Zones may overlap, so the hauls of all are made in the order of their dates.
void settleFleets(World& world, std::span<Fleet> fleets) {
    std::vector<Haul> hauls;
    std::array<std::vector<Quarry>, kMaxZones> stocks;
    for (std::uint32_t zone = 0; zone < fleets.size(); ++zone) {
        stocks.at(zone) = planHauls(world, zone, fleets[zone], hauls);
        fleets[zone].mortality = {};
        fleets[zone].quota.settle();
    }
    std::ranges::sort(hauls);
    for (const Haul& haul : hauls) {
        const auto take = [&](const Quarry& quarry) {
            Population& population = world.populations[quarry.species];
            const bool lives = population.dead[quarry.row] == 0;
            if (lives) land(world, haul.zone, population, quarry.row);
            return lives;
        };
        if (haul.quarry) take(*haul.quarry);
        std::vector<Quarry>& stock = stocks.at(haul.zone);
        for (bool met = haul.quarry.has_value(); !met && !stock.empty(); stock.pop_back()) {
            std::ranges::pop_heap(stock);
            met = take(stock.back());
        }
    }
}

void fishInZones(const Step& step) {
    World& world = step.world;
    std::vector<Fleet>& fleets = world.get<Fleets>().byZone;
    bool due = false;
    for (std::size_t index = 0; index < fleets.size(); ++index) {
        const Zone& zone = world.scenario->zones[index];
        Fleet& fleet = fleets[index];
        fleet.mortality.exposure += zone.mortality * world.dt();
        fleet.quota.owed += zone.quota * world.dt();
        due = due || world.habitatSeconds() > 0 || fleet.mortality.isPressing() || fleet.quota.due() > 0;
    }
    if (due) settleFleets(world, fleets);
}

const char* findFleetFault(const World& world) {
    for (const Fleet& fleet : world.get<Fleets>().byZone) {
        for (const double sum : {fleet.mortality.exposure, fleet.quota.owed, fleet.quota.carried}) {
            if (!(sum > -1e-6 && sum < 1)) return "a zone's fishing is out of range";
        }
    }
    return nullptr;
}

void countByZone(const Step& step) {
    World& world = step.world;
    const std::vector<Zone>& zones = world.scenario->zones;
    for (std::uint32_t index = 0; index < zones.size(); ++index) {
        const ZoneRegion region(world.space, zones, zones[index]);
        for (const Population& population : world.populations) {
            std::uint32_t count = 0;
            for (std::size_t row = 0; row < population.size(); ++row)
                count += region.holds(population.position[row]) ? 1 : 0;
            world.records.zones.push_back({world.tick, zones[index].name, index, population.index, count});
        }
    }
}

}  // namespace

Mechanism zonesMechanism() {
    return {.setUp = setUpFleets,
            .stages = {{Phase::Eat, "live", nullptr, fishInZones},
                       {Phase::Sample, "measure", nullptr, countByZone}},
            .findFault = findFleetFault};
}

}  // namespace shoal
