#include "core/mechanisms/feeding/feeding.h"

#include "core/mechanisms/day/daylight.h"
#include "core/mechanisms/feeding/readings.h"
#include "core/mechanisms/life/life.h"
#include "core/world/rates.h"

namespace shoal {
namespace {

void bindFeeding(World& world, Population& population) {
    const std::optional<LifeParams>& life = population.species().life;
    if (!active(life)) return;
    if (!population.find<Feeding>()) population.attach<Feeding>();
    auto& feeding = population.get<Feeding>();
    const bool hasKelp = active(world.scenario->kelp);
    feeding.eatsPlankton = std::ranges::count(life->diet, "plankton") > 0 && active(world.scenario->plankton);
    feeding.eatsKelp = std::ranges::count(life->diet, "kelp") > 0 && hasKelp;
    if (!hasKelp || feeding.grazing.present()) return;
    population.add("plant.x", feeding.plantX);
    population.add("plant.z", feeding.plantZ);
    population.add("grazing", feeding.grazing);
}

/// The index of the plant that a forager is after, while it stands.
std::optional<std::size_t> chosenPlant(const Kelp& kelp, const Feeding& feeding, std::size_t row) {
    std::optional<std::size_t> chosen;
    kelp.forEachWithin({feeding.plantX[row], 0, feeding.plantZ[row]}, 0.01F,
                       [&](std::size_t index, float squared) {
                           if (squared == 0) chosen = index;
                       });
    return chosen;
}

/// Steers each grazer to its plant, where it stops to eat.
void approachKelp(const Step& step, Population& population) {
    auto* feeding = population.find<Feeding>();
    if (feeding == nullptr || !feeding->grazing.present()) return;
    feeding->grazing.zero(0, population.size());
    if (!feeding->eatsKelp) return;
    const World& world = step.world;
    const auto& kelp = world.get<Kelp>();
    for (std::size_t row = 0; row < population.size(); ++row) {
        const auto index =
            population.state[row] == State::Forage ? chosenPlant(kelp, *feeding, row) : std::nullopt;
        if (!index) continue;
        // The nearest point of the stalk.
        const Plant& plant = kelp.plants[*index];
        const Traits own = population.traits(row);
        const Vec3 position = population.position[row];
        const float top = world.floorAt({plant.x, 0, plant.z}) +
                          static_cast<float>(plant.biomass * world.scenario->kelp->height);
        const Vec3 offset = Vec3(plant.x, std::min(position.y, top), plant.z) - position;
        steerToward(population, row, "kelp", math::directionOr(offset, population.heading[row]),
                    own(&LifeParams::forage_weight));
        if (glm::length(offset) <= static_cast<float>(own(&LifeParams::graze_reach)) &&
            !world.landIsBetween(position, position + offset)) {
            feeding->grazing[row] = 1;
            if (population.species().swim.gait == Gait::BurstCoast) population.throttle[row] = 0;
        }
    }
}

/// One food, in stocks such as plants. Those who eat in the same step share a stock that runs short, in
/// proportion to their appetites, so that neither the order of species nor that of rows counts.
class Trough {
public:
    struct Bite {
        std::size_t stock;
        double wanted;
        double spare;  ///< how much of the stock this eater would take at most, with any others
        double gain;   ///< the energy in all that it wants
        Life* eater;
        std::size_t row;
        double most = 1;  ///< the energy that the eater may reach
    };

    void add(const Bite& bite) { bites_.push_back(bite); }

    /// stockAt(index) is a stock's amount.
    template <class StockAt>
    void serve(const World& world, std::size_t stocks, const StockAt& stockAt) {
        // Room to spare, so that a steady step allocates nothing.
        if (bites_.capacity() < world.headCount()) bites_.reserve(2 * world.headCount());
        if (demand_.size() < stocks) demand_.resize(2 * stocks);
        for (const Bite& bite : bites_) demand_[bite.stock] += bite.wanted;
        for (const Bite& bite : bites_) {
            const double share = bite.wanted > 0 ? std::min(1.0, bite.spare / demand_[bite.stock]) : 1;
            double& stock = stockAt(bite.stock);
            stock = std::max(0.0, stock - share * bite.wanted);
            bite.eater->feed(bite.row, share * bite.gain, bite.most);
        }
        for (const Bite& bite : bites_) demand_[bite.stock] = 0;
        bites_.clear();
    }

private:
    std::vector<Bite> bites_;
    std::vector<double> demand_;
};

struct Troughs : Component {
    Trough plankton, kelp;
};

double secondsPerMeal(const World& world, const Traits& own) {
    return secondsPerTurn(world, own, paceOfLife(own));
}

Trough::Bite biteOfPlankton(const World& world, Population& population, std::size_t row) {
    const Traits own = population.traits(row);
    auto& life = population.get<Life>();
    const auto& plankton = world.get<Plankton>();
    const std::size_t column = plankton.indexAt(population.position[row]);
    const double amount = plankton.amount[column];
    const double found = amount * planktonShareAt(world, population.position[row]);
    const double rate = own(&LifeParams::plankton_gain) * found / (found + own(&LifeParams::plankton_half));
    const double meal = rate * secondsPerMeal(world, own);
    // A large meal also makes up for a birth in this step, or the parent would miss its next turn to breed.
    constexpr double kLargeMeal = 0.05;
    const double most =
        life.expecting[row] != 0 && meal > kLargeMeal ? 1 + own(&LifeParams::birth_energy) : 1;
    const double gain = std::min(meal, most - life.energy[row]);
    return {column, gain * own(&LifeParams::plankton_use), amount, gain, &life, row, most};
}

Trough::Bite biteOfKelp(const World& world, Population& population, std::size_t row, std::size_t plant) {
    const Traits own = population.traits(row);
    const double spare =
        std::max(0.0, world.get<Kelp>().plants[plant].biomass - own(&LifeParams::graze_stubble));
    const double wanted = std::min(spare, own(&LifeParams::graze_rate) * secondsPerMeal(world, own));
    return {plant, wanted, spare, wanted * own(&LifeParams::graze_gain), &population.get<Life>(), row};
}

/// Each creature whose turn it is eats for the time until its next.
void eatPlants(const Step& step) {
    World& world = step.world;
    auto& troughs = world.get<Troughs>();
    auto& kelp = world.get<Kelp>();
    for (Population& population : world.populations) {
        const auto* feeding = population.find<Feeding>();
        if (feeding == nullptr || (!feeding->eatsKelp && !feeding->eatsPlankton)) continue;
        const auto eat = [&](std::size_t row) {
            if (population.dead[row] != 0) return;
            if (feeding->eatsPlankton) troughs.plankton.add(biteOfPlankton(world, population, row));
            if (!feeding->eatsKelp || !feeding->isGrazing(row)) return;
            if (const auto plant = chosenPlant(kelp, *feeding, row))
                troughs.kelp.add(biteOfKelp(world, population, row, *plant));
        };
        std::ranges::for_each(population.deciding(), eat);
        forEachTurnBetweenDecisions(world, population, paceOfLife, eat);
    }
    std::vector<double>& columns = world.get<Plankton>().amount;
    if (!columns.empty())
        troughs.plankton.serve(world, columns.size(),
                               [&](std::size_t index) -> double& { return columns[index]; });
    if (!kelp.plants.empty())
        troughs.kelp.serve(world, kelp.plants.size(),
                           [&](std::size_t index) -> double& { return kelp.plants[index].biomass; });
}

PullNames grazingPulls(const World&, const Population& population) {
    return population.find<Feeding>() && population.get<Feeding>().eatsKelp ? PullNames{"kelp"} : PullNames{};
}

const Plant* plantToGraze(const World& world, const Population& population, std::size_t row) {
    const auto* feeding = population.find<Feeding>();
    if (feeding == nullptr || !feeding->eatsKelp) return nullptr;
    const Traits own = population.traits(row);
    const auto& kelp = world.get<Kelp>();
    const double stubble = own(&LifeParams::graze_stubble);
    if (feeding->isGrazing(row)) {
        // Regrowth between two bites must not keep it at a plant that is down to the stubble.
        const double worthABite = stubble + own(&LifeParams::graze_rate) * world.secondsPerDecision(own) / 4;
        const std::optional<std::size_t> current = chosenPlant(kelp, *feeding, row);
        if (current && kelp.plants[*current].biomass > worthABite) return &kelp.plants[*current];
    }
    const auto range = static_cast<float>(own(&LifeParams::graze_radius));
    const double worthATrip = std::max(own(&LifeParams::graze_biomass), stubble);
    const Plant* nearest = nullptr;
    float least = range * range;
    kelp.forEachWithin(population.position[row], range, [&](std::size_t index, float squared) {
        if (squared < least && kelp.plants[index].biomass > worthATrip) {
            least = squared;
            nearest = &kelp.plants[index];
        }
    });
    return nearest;
}

void choosePlants(const Decided& decided) {
    auto* feeding = decided.population.find<Feeding>();
    if (feeding == nullptr || !feeding->grazing.present()) return;
    // Outside the world there is no plant to find.
    const Vec3 nowhere = decided.world.space.high + 1.0F;
    decided.forEach([&](std::size_t row, const Intent& intent) {
        feeding->plantX[row] = intent.grazeAt ? intent.grazeAt->x : nowhere.x;
        feeding->plantZ[row] = intent.grazeAt ? intent.grazeAt->y : nowhere.z;
    });
}

}  // namespace

std::optional<glm::vec2> placeToGraze(const Senses& it) {
    const Plant* plant = plantToGraze(it.world, it.population, it.row);
    return plant != nullptr ? std::optional(glm::vec2(plant->x, plant->z)) : std::nullopt;
}

std::optional<Sighting> foodOf(const Senses& it) {
    const std::optional<glm::vec2> place = placeToGraze(it);
    if (!place) return std::nullopt;
    return Sighting{.offset =
                        it.world.space.offset(it.position(), Vec3(place->x, it.position().y, place->y))};
}

bool eatsPlankton(const Senses& it) {
    const auto* feeding = it.find<Feeding>();
    return feeding != nullptr && feeding->eatsPlankton;
}

Mechanism feedingMechanism() {
    return {.setUp = [](World& world) { world.attach<Troughs>(); },
            .bind = bindFeeding,
            .stages = {{Phase::Steer, "steer", approachKelp}, {Phase::Eat, "live", nullptr, eatPlants}},
            .pulls = grazingPulls,
            .carryOut = choosePlants};
}

}  // namespace shoal
