#include "core/mechanisms/rules/written_rules.h"

#include "core/mechanisms/fleeing/readings.h"
#include "core/mechanisms/hunting/readings.h"
#include "core/mechanisms/rules/batch_readings.h"
#include "core/mechanisms/rules/rules.h"

namespace shoal {
namespace {

bool goesForAir(const Intent& intent) {
    return intent.state == State::Surface || intent.state == State::Breathe;
}

void startHuntOrNot(const Senses& senses, bool wanted, Intent& intent) {
    if (senses.state() == State::Hunt || goesForAir(intent)) return;
    if (intent.state == State::Hunt) intent.state = State::Cruise;
    if (!wanted || seesPredator(senses) || isResting(senses)) return;
    intent.lockOn = nearestPrey(senses);
    if (!intent.lockOn) return;
    intent.state = State::Hunt;
    intent.grazeAt.reset();
}

}  // namespace

WrittenRules::WrittenRules(const Scenario& scenario, const Species& species,
                           std::shared_ptr<const Controller> base)
    : base_(std::move(base)), vocabulary_(scenario, species) {
    const RulesParams& rules = tableOf<RulesParams>(species);
    const std::vector<WrittenRule> written = writtenRulesOf(rules);
    auto next = written.begin();
    for (Rule* rule : {&steer_, &dash_, &hunt_, &surface_, &throttle_, &target_, &giveUp_, &strike_})
        *rule = compile(*next++);
    for (const auto& [name, text] : rules.memories) memories_[name] = compile(*next++);
}

WrittenRules::Rule WrittenRules::compile(const WrittenRule& written) const {
    // Keyed by its name, a rule draws the same numbers whatever other rules there are.
    std::uint64_t stream = 0;
    for (const char letter : written.key)
        stream = (stream + static_cast<unsigned char>(letter)) * 0x100000001b3;
    return {vocabulary_.compile(written), stream};
}

void WrittenRules::decide(const Observations& observations, std::span<Intent> intents) const {
    base_->decide(observations, intents);
    for (std::size_t first = 0; first < observations.size(); first += Readings::kMostRows) {
        Observations batch = observations;
        batch.rows = batch.rows.subspan(first, std::min(Readings::kMostRows, observations.size() - first));
        amend(batch, intents.subspan(first, batch.size()));
    }
}

void WrittenRules::amend(const Observations& batch, std::span<Intent> intents) const {
    Readings readings(vocabulary_, batch);
    std::array<double, Readings::kMostRows> numbers;
    std::array<glm::dvec3, Readings::kMostRows> vectors;
    const auto follow = [&](const Rule& rule, auto& results, const auto& act) {
        if (!rule.formula) return;
        readings.stream = rule.stream;
        rule.formula->run(readings, std::span(results.data(), batch.size()));
        for (std::size_t index = 0; index < batch.size(); ++index) act(index, results[index]);
    };

    for (const auto& [name, rule] : memories_) {
        Column<double>& next = batch.population.get<Memories>().byName.at(name).next;
        follow(rule, numbers, [&](std::size_t index, double value) {
            next[batch.rows[index]] = std::clamp(value, -Memories::kLargest, Memories::kLargest);
        });
    }
    readings.remembersAnew = true;
    follow(surface_, numbers, [&](std::size_t index, double wanted) {
        if (wanted != 0 && batch.population.breathesAir && !goesForAir(intents[index]))
            intents[index] = {.state = State::Surface};
    });
    follow(hunt_, numbers, [&](std::size_t index, double wanted) {
        startHuntOrNot(batch[index], wanted != 0, intents[index]);
    });
    for (std::size_t index = 0; (target_.formula || giveUp_.formula) && index < batch.size(); ++index) {
        Intent& intent = intents[index];
        if (intent.state != State::Hunt || !intent.lockOn || batch[index].state() == State::Hunt) continue;
        intent.lockOn = choose(batch[index], *intent.lockOn, true);
        if (!intent.lockOn) intent.state = State::Cruise;
    }
    follow(giveUp_, numbers, [&](std::size_t index, double wanted) {
        if (wanted != 0 && batch[index].state() == State::Hunt && intents[index].state == State::Hunt)
            intents[index].state = State::Cruise;
    });
    follow(throttle_, numbers, [&](std::size_t index, double throttle) {
        batch.population.get<Throttles>().wanted[batch.rows[index]] =
            static_cast<float>(1 + std::clamp(throttle, 0.0, Throttles::kMost));
    });
    follow(dash_, numbers, [&](std::size_t index, double wanted) { intents[index].dash = wanted != 0; });
    follow(steer_, vectors, [&](std::size_t index, const glm::dvec3& urge) {
        // A rule that holds a depth must not drown it.
        if (!goesForAir(intents[index])) intents[index].urge += Vec3(urge);
    });
}

std::optional<Sighting> WrittenRules::choose(const Senses& hunter, const Sighting& nearest,
                                             bool remembersAnew) const {
    if (!target_.formula && !giveUp_.formula) return nearest;
    thread_local std::vector<Sighting> candidates;
    listPrey(hunter, candidates);
    std::optional<Sighting> chosen;
    // The nearer of two with the same score wins, and lots settle a tie.
    std::tuple<double, float, std::uint32_t> best;
    for (std::size_t first = 0; first < candidates.size(); first += Readings::kMostRows) {
        const auto some = std::span<const Sighting>(candidates)
                              .subspan(first, std::min(Readings::kMostRows, candidates.size() - first));
        Readings readings(vocabulary_, hunter, some);
        readings.remembersAnew = remembersAnew;
        const auto valuesOf = [&](const Rule& rule) {
            std::array<double, Readings::kMostRows> values{};
            readings.stream = rule.stream;
            if (rule.formula) rule.formula->run(readings, std::span(values.data(), some.size()));
            return values;
        };
        const auto scores = valuesOf(target_);
        const auto dropped = valuesOf(giveUp_);
        for (std::size_t index = 0; index < some.size(); ++index) {
            const Sighting& prey = some[index];
            const std::tuple rank{
                scores[index], -glm::dot(prey.offset, prey.offset),
                lotOf(hunter.world, hunter.id(), hunter.world.populations[prey.species].id[prey.row])};
            if (dropped[index] != 0 || (chosen && rank <= best)) continue;
            best = rank;
            chosen = prey;
        }
    }
    return chosen;
}

std::optional<double> WrittenRules::chance(const Senses& hunter, const Sighting& prey) const {
    if (!strike_.formula) return std::nullopt;
    Readings readings(vocabulary_, hunter, std::span(&prey, 1));
    readings.stream = strike_.stream;
    double value = 0;
    strike_.formula->run(readings, std::span(&value, 1));
    return std::clamp(value, 0.0, 1.0);
}

std::vector<std::pair<std::string, Vec3>> WrittenRules::steeringTerms(const World& world,
                                                                      const Population& population,
                                                                      std::uint32_t row) const {
    std::vector<std::pair<std::string, Vec3>> terms;
    if (!steer_.formula || population.needsAir(row)) return terms;
    Readings readings(vocabulary_, {world, population, std::span(&row, 1)});
    readings.stream = steer_.stream;
    readings.tick = population.nextDecision[row] - world.stepsPerDecision(population.traits(row));
    for (const auto& [text, term] : steer_.formula->terms()) {
        glm::dvec3 value{};
        term.run(readings, std::span(&value, 1));
        terms.emplace_back(text, value);
    }
    return terms;
}

}  // namespace shoal
