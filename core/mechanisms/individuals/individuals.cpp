#include "core/mechanisms/individuals/individuals.h"

#include <numeric>
#include <utility>

#include "core/world/spawning.h"

namespace shoal {
namespace {

std::string traitColumnName(const std::string& key) {
    return "trait/" + key;
}

/// A live edit may add a trait or end one, so the columns are listed anew, always in the same order.
void bindTraits(World& world, Population& population) {
    const std::vector<Trait> traits = traitsOf(*world.scenario, population.index);
    if (!population.find<Individuals>()) {
        if (traits.empty()) return;
        population.attach<Individuals>();
    }
    population.get<Individuals>().check.reset();
    auto& byKey = population.get<Individuals>().byKey;
    for (const auto& [key, values] : byKey) population.remove(traitColumnName(key));
    std::erase_if(byKey, [&](const auto& old) {
        return std::ranges::find(traits, old.first, &Trait::key) == traits.end();
    });
    for (const Trait& trait : traits) {
        Individuals::Values& values = byKey[trait.key];
        values.trait = trait;
        values.formerCenter = std::exchange(values.center, *trait.field);
        values.low = static_cast<float>(trait.ref.parameter->minimum);
        values.high = static_cast<float>(trait.ref.parameter->maximum);
        if (trait.key == "flock.radius" || trait.key == "flee.radius")
            values.high = std::min(values.high, world.space.shortestLap() / 2);
        population.add(traitColumnName(trait.key), values.column).shownAs = trait.key;
        population.individualize(*trait.field, values.column);
    }
}

float withinRange(const Individuals::Values& values, double value) {
    return static_cast<float>(std::clamp<double>(value, values.low, values.high));
}

float drawValue(const World& world, const Individuals::Values& values, CreatureId id, Random& random) {
    const TraitDistribution* from = values.trait.distribution;
    if (from == nullptr) return withinRange(values, *values.trait.field);
    if (from->kind == TraitDistribution::Kind::Uniform)
        return withinRange(values, random.between(from->a, from->b));
    if (from->kind == TraitDistribution::Kind::Either) {
        // One draw for all of a creature's traits, so that the bold are bold in every way.
        return withinRange(values, Random(world.scenario->seed, id, -1, Purpose::Trait).chance(from->share)
                                       ? from->b
                                       : from->a);
    }
    // Drawing again truncates the distribution, where a clamp would heap values on the range's end.
    for (int tries = 0; tries < 100; ++tries) {
        const double value = from->a + from->b * random.normal();
        if (value >= values.low && value <= values.high) return static_cast<float>(value);
    }
    return withinRange(values, random.between(values.low, values.high));
}

/// A lognormal factor with a mean of 1 and this standard deviation: it keeps the sign and has no drift.
double mutationFactor(double deviation, Random& random) {
    if (deviation == 0) return 1;
    const double variance = std::max(0.0, math::log(1 + deviation * deviation));
    return math::exp(std::sqrt(variance) * random.normal() - variance / 2);
}

/// One creature's values, which it keeps within what a scenario may state for a whole species.
class Genome {
public:
    Genome(const World& world, Population& population, std::size_t row)
        : individuals_(population.get<Individuals>()), row_(row) {
        if (!individuals_.check)
            individuals_.check = std::make_unique<IndividualCheck>(*world.scenario, population.index);
    }

    bool isAllowed() const {
        return !individuals_.check->limitsAny() || individuals_.check->allows([&](const Trait& trait) {
            return individuals_.byKey.at(trait.key).column[row_];
        });
    }

    /// Calls draw() until what it writes is allowed, which truncates a distribution as its key's range does.
    template <class Draw>
    void drawAllowed(const Draw& draw) {
        for (int tries = 0; tries < 100; ++tries) {
            draw();
            if (isAllowed()) return;
        }
        pullIn();
    }

    /// Moves the value that is not allowed toward its species' number; all of them, if no one value is at
    /// fault.
    void pullIn() {
        if (isAllowed()) return;
        for (auto& [key, values] : individuals_.byKey) {
            const double own = values.column[row_];
            if (tryValue(values, values.center)) {
                for (double share = 0.5; share > 1e-9; share /= 2) {
                    if (tryValue(values, values.center + share * (own - values.center))) break;
                }
                return;
            }
        }
        for (auto& [key, values] : individuals_.byKey)
            values.column[row_] = withinRange(values, values.center);
    }

    /// A factor and its inverse, each weighted by how likely it is, have a mean of 1. So a mutation is shrunk
    /// until its inverse would be allowed too, where cutting off one side would look like selection.
    void mutate(Individuals::Values& values, double factor) {
        const float parent = values.column[row_];
        for (double share = 1; share > 1e-9; share /= 2) {
            const auto young = [&](double by) { return parent * (share * by + (1 - share)); };
            if (tryValue(values, young(1 / factor)) && tryValue(values, young(factor))) return;
        }
        values.column[row_] = parent;
    }

private:
    /// Takes the value if it is allowed.
    bool tryValue(Individuals::Values& values, double value) {
        const auto wanted = static_cast<float>(value);
        if (wanted < values.low || wanted > values.high) return false;
        const float old = std::exchange(values.column[row_], wanted);
        const bool allowed = isAllowed();
        if (!allowed) values.column[row_] = old;
        return allowed;
    }

    Individuals& individuals_;
    std::size_t row_;
};

void drawTraits(const World& world, Population& population, std::size_t row, Newcomer& newcomer, Random&) {
    auto* individuals = population.find<Individuals>();
    if (individuals == nullptr) return;
    Random random = world.random(population.id[row], Purpose::Trait);
    Genome genome(world, population, row);
    genome.drawAllowed([&] {
        for (auto& [key, values] : individuals->byKey) {
            values.column[row] = values.trait.inherited && newcomer.parent
                                     ? values.column[*newcomer.parent]
                                     : drawValue(world, values, population.id[row], random);
        }
    });
    for (auto& [key, values] : individuals->byKey) {
        if (values.trait.inherited && newcomer.parent)
            genome.mutate(values, mutationFactor(population.traits(row)(&EvolveParams::mutation), random));
    }
}

/// One of the two nearest floats, with the value as the mean, so that a slow curve is not rounded away.
float roundedAtRandom(const Individuals::Values& values, double value, Random& random) {
    const float nearest = withinRange(values, value);
    const float other = std::nextafter(nearest, value > nearest ? values.high : values.low);
    return other != nearest && random.chance((value - nearest) / (other - nearest)) ? other : nearest;
}

/// A curve of a trait moves every living creature's value along, and any other Set of it draws them anew.
/// An edit of another key may leave some with values that are no longer allowed.
void followEdit(World& world, const Command& command) {
    const ParameterRef ref = findParameter(*world.scenario, command.key);
    if (!ref.table->perSpecies) return;
    Population& population = world.populations[ref.species];
    auto* individuals = population.find<Individuals>();
    if (individuals == nullptr) return;
    const auto found = individuals->byKey.find(traitKey(*world.scenario, ref));
    Individuals::Values* values = found != individuals->byKey.end() ? &found->second : nullptr;
    const std::optional<TraitMove> move =
        values != nullptr && command.ofCurve
            ? TraitMove::between(*ref.parameter, values->formerCenter, values->center)
            : std::nullopt;
    for (std::size_t row = 0; row < population.size(); ++row) {
        // Keyed by the command too, so that two traits set in one step are drawn independently.
        Random random(world.scenario->seed, population.id[row], -2 - static_cast<Tick>(world.commandsApplied),
                      Purpose::Trait);
        Genome genome(world, population, row);
        if (move) {
            values->column[row] = roundedAtRandom(*values, move->of(values->column[row]), random);
        } else if (values != nullptr) {
            genome.drawAllowed(
                [&] { values->column[row] = drawValue(world, *values, population.id[row], random); });
        }
        genome.pullIn();
    }
}

void sampleTraits(const Step& step, Population& population) {
    const auto* individuals = population.find<Individuals>();
    if (individuals == nullptr) return;
    const auto count = static_cast<double>(population.size());
    for (const auto& [key, values] : individuals->byKey) {
        const std::span all(values.column.data(), population.size());
        const double mean = std::accumulate(all.begin(), all.end(), 0.0) / count;
        double squares = 0;
        for (const float value : all) squares += (value - mean) * (value - mean);
        step.world.records.traits.push_back(
            {step.world.tick, population.index, key, mean, std::sqrt(squares / count)});
    }
}

const char* findTraitFault(const World& world) {
    for (const Population& population : world.populations) {
        const auto* individuals = population.find<Individuals>();
        if (individuals == nullptr) continue;
        for (const auto& [key, values] : individuals->byKey) {
            if (!values.column.allWithin(population.size(), values.low, values.high))
                return "a trait is out of range";
        }
    }
    return nullptr;
}

}  // namespace

Mechanism individualsMechanism() {
    return {.bind = bindTraits,
            .draw = drawTraits,
            .stages = {{Phase::Sample, "measure", sampleTraits}},
            .commands = {{Action::Set, followEdit}},
            .findFault = findTraitFault};
}

}  // namespace shoal
