#include "core/experiments/training/trainer.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "core/base/random.h"
#include "core/base/run_pool.h"
#include "core/experiments/training/evolution_strategy.h"
#include "core/experiments/training/learner.h"
#include "core/experiments/training/reward.h"
#include "core/experiments/training/training_world.h"
#include "core/scenario/policy/policy_source.h"
#include "core/scenario/text.h"
#include "core/scenario/toml/text_file.h"
#include "core/sim/simulation.h"

namespace shoal {
namespace {

constexpr std::size_t kHiddenUnits = 8;
constexpr std::size_t kTrialSeeds = 16;
constexpr std::size_t kGenerationsPerTrial = 5;

TrainingPlan withDefaults(TrainingPlan plan, const Scenario& scenario, SpeciesIndex learner) {
    if (plan.candidates < 2 || plan.candidates > kMaxCandidates || plan.candidates % 2 != 0)
        throw InputError(
            fmt::format("candidates come in pairs; use an even number from 2 to {}", kMaxCandidates));
    const Species& species = scenario.species[learner];
    plan.species = species.name;
    if (trimmed(plan.reward).empty()) plan.reward = defaultReward(scenario, learner);
    if (plan.episode <= 0) plan.episode = defaultEpisode(species);
    return plan;
}

/// At first it does nothing but chase any prey, at a dash.
Policy untrainedPolicy(const Scenario& scenario, const Species& species) {
    Policy policy = idlePolicy(scenario, species);
    const auto zeros = [](std::size_t from, std::size_t to) {
        return Policy::Layer{std::vector<float>(from * to), std::vector<float>(to)};
    };
    policy.layers = {zeros(policy.inputs.size(), kHiddenUnits), zeros(kHiddenUnits, policy.outputs.size())};
    Random random(scenario.seed, 0, 0, Purpose::Spawn);
    for (float& weight : policy.layers.front().weights) weight = static_cast<float>(0.7 * random.normal());
    const auto hunting = std::ranges::find(policy.inputs, Observed::Hunting);
    if (hunting == policy.inputs.end()) return policy;

    // A hunter that has never caught anything learns only to float at the surface. So does one that follows
    // its prey while it rests too, since every rise then spoils its aim. The first unit tells when it hunts.
    std::fill_n(policy.layers.front().weights.begin(), policy.inputs.size(), 0);
    policy.layers.front().weights[hunting - policy.inputs.begin()] = 4;
    Policy::Layer& last = policy.layers.back();
    for (std::size_t index = 0; index < policy.outputs.size(); ++index) {
        const Chosen output = policy.outputs[index];
        if (output == Chosen::ToPrey) last.weights[index * kHiddenUnits] = 5;
        if (output == Chosen::Hunt || output == Chosen::Dash) last.biases[index] = 2;
    }
    return policy;
}

std::vector<double> numbersOf(const Policy& policy) {
    std::vector<double> numbers;
    for (const Policy::Layer& layer : policy.layers) {
        numbers.insert(numbers.end(), layer.weights.begin(), layer.weights.end());
        numbers.insert(numbers.end(), layer.biases.begin(), layer.biases.end());
    }
    return numbers;
}

Policy withNumbers(Policy policy, const std::vector<double>& numbers) {
    auto next = numbers.begin();
    for (Policy::Layer& layer : policy.layers) {
        for (float& weight : layer.weights) weight = static_cast<float>(*next++);
        for (float& bias : layer.biases) bias = static_cast<float>(*next++);
    }
    return policy;
}

double meanOfRewards(std::span<const double> rewards) {
    return std::accumulate(rewards.begin(), rewards.end(), 0.0) / static_cast<double>(rewards.size());
}

}  // namespace

struct Trainer::Parts {
    Parts(const Scenario& scenario, const TrainingPlan& asked, int threads)
        : learner(learnerOf(scenario, asked.species)),
          plan(withDefaults(asked, scenario, learner)),
          world(withFileCopies(trainingWorld(scenario, plan.creatures))),
          reward(world, learner, plan.reward),
          result{.best = world.species[learner].followsPolicy()
                             ? policyNamed(world, world.species[learner].brain.policy)
                             : untrainedPolicy(world, world.species[learner])},
          strategy(numbersOf(result.best), world.seed),
          pool(threads) {
        dropPolicyChanges(world, learner);
    }

    /// Far from the small seeds that people type, so that those stay unseen. Generation 0 has the trials'.
    std::uint64_t seedOf(std::int64_t generation, std::size_t index) const {
        Random random(world.seed, index, generation, Purpose::Command);
        return std::uint64_t{1} << 32 | random.bits();
    }

    /// With no policy the learner keeps the built-in behavior.
    double episode(const std::optional<Policy>& policy, std::uint64_t seed, const Progress& progress) const {
        Scenario scenario = world;
        scenario.seed = seed;
        scenario.species[learner].brain.policy = policy ? "candidate" : "";
        if (policy) scenario.policies["candidate"] = policyToJson(*policy);
        return reward.ofEpisode(scenario, plan.episode, progress);
    }

    double trial(const std::optional<Policy>& policy, const Progress& progress) {
        std::vector<double> rewards(kTrialSeeds);
        const auto run = [&](std::size_t index, const Progress& own) {
            rewards[index] = episode(policy, seedOf(0, index), own);
        };
        pool.forEach(rewards.size(), run, {progress.stop});
        return meanOfRewards(rewards);
    }

    /// Of all that decides the next generation's bits.
    std::string fingerprint() const {
        Scenario plain = world;
        plain.name = plain.description = "";
        for (Species& species : plain.species) species.model = species.color = "";
        plain.world.scenery = {};
        if (plain.kelp) plain.kelp->form = {};
        std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
        for (const char c : fmt::format("{}{}\n{}\n{} {} {}", toToml(plain), plan.species, plan.reward,
                                        plan.candidates, plan.episode, kModelVersion))
            hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
        return fmt::format("{:016x}", hash);
    }

    SpeciesIndex learner;
    TrainingPlan plan;
    Scenario world;
    Reward reward;
    TrainingResult result;
    EvolutionStrategy strategy;
    RunPool pool;
};

Trainer::Trainer(const Scenario& scenario, const TrainingPlan& plan, int threads)
    : parts_(std::make_unique<Parts>(scenario, plan, threads)) {}
Trainer::Trainer(Trainer&&) noexcept = default;
Trainer::~Trainer() = default;

void Trainer::advance(const Progress& progress) {
    Parts& parts = *parts_;
    TrainingResult& result = parts.result;
    const bool first = result.curve.empty();
    const double builtIn = first ? parts.trial(std::nullopt, progress) : result.builtIn;

    // A pair meets the same start, so that less of its difference is luck, and each pair another.
    EvolutionStrategy strategy = parts.strategy;
    std::vector<double> rewards(static_cast<std::size_t>(parts.plan.candidates));
    const auto run = [&](std::size_t index, const Progress& own) {
        rewards[index] = parts.episode(withNumbers(result.best, strategy.candidate(index)),
                                       parts.seedOf(strategy.steps + 1, index / 2), own);
    };
    parts.pool.forEach(rewards.size(), run, progress);
    strategy.climb(rewards);

    Generation generation{.mean = meanOfRewards(rewards)};
    if (const std::size_t number = result.curve.size() + 1;
        number < kGenerationsPerTrial || number % kGenerationsPerTrial == 0) {
        Policy policy = withNumbers(result.best, strategy.average);
        generation.trial = parts.trial(policy, progress);
        if (first || *generation.trial >= result.bestTrial) {
            result.bestTrial = *generation.trial;
            result.best = std::move(policy);
        }
    }
    result.builtIn = builtIn;
    result.curve.push_back(generation);
    parts.strategy = std::move(strategy);
}

const TrainingPlan& Trainer::plan() const {
    return parts_->plan;
}
const Scenario& Trainer::world() const {
    return parts_->world;
}
const TrainingResult& Trainer::result() const {
    return parts_->result;
}

std::string Trainer::toJson() const {
    const Parts& parts = *parts_;
    nlohmann::ordered_json curve = nlohmann::ordered_json::array();
    for (const Generation& generation : parts.result.curve) {
        curve.push_back(nlohmann::ordered_json::array({generation.mean}));
        if (generation.trial) curve.back().push_back(*generation.trial);
    }
    const nlohmann::ordered_json training{{"scenario", parts.world.name},
                                          {"species", parts.plan.species},
                                          {"reward", parts.plan.reward},
                                          {"fingerprint", parts.fingerprint()},
                                          {"built_in", parts.result.builtIn},
                                          {"best", parts.result.bestTrial},
                                          {"curve", curve},
                                          {"center", parts.strategy.center},
                                          {"average", parts.strategy.average},
                                          {"mean_gradient", parts.strategy.meanGradient},
                                          {"mean_square", parts.strategy.meanSquare}};
    return policyToJson(parts.result.best, "\"training\": " + training.dump());
}

void Trainer::resume(std::string_view bytes, const std::string& label) {
    Parts& parts = *parts_;
    const auto refuse = [&](const std::string& message) {
        return InputError({{.file = label, .message = message}});
    };
    TrainingResult result{.best = parsePolicy(bytes, label)};
    EvolutionStrategy strategy = parts.strategy;
    try {
        const auto root = nlohmann::json::parse(decodeText(bytes, label).text, nullptr, true, true);
        if (!root.contains("training")) throw refuse("this policy holds no training to go on from");
        const nlohmann::json& training = root["training"];
        if (training.at("fingerprint") != parts.fingerprint())
            throw refuse("this was trained with another scenario, seed, species, reward, option or release");
        training.at("built_in").get_to(result.builtIn);
        training.at("best").get_to(result.bestTrial);
        for (const nlohmann::json& point : training.at("curve")) {
            result.curve.push_back({point.at(0).get<double>()});
            if (point.size() > 1) result.curve.back().trial = point[1].get<double>();
        }
        training.at("center").get_to(strategy.center);
        training.at("average").get_to(strategy.average);
        training.at("mean_gradient").get_to(strategy.meanGradient);
        training.at("mean_square").get_to(strategy.meanSquare);
    } catch (const nlohmann::json::exception&) {
        throw refuse("its record of training is damaged");
    }
    const std::size_t count = parts.strategy.center.size();
    const auto fits = [&](const std::vector<double>& numbers, double least) {
        return numbers.size() == count &&
               std::ranges::all_of(numbers, [&](double number) { return number >= least && number <= 1e9; });
    };
    if (numbersOf(result.best).size() != count || !fits(strategy.center, -1e9) ||
        !fits(strategy.average, -1e9) || !fits(strategy.meanGradient, -1e9) || !fits(strategy.meanSquare, 0))
        throw refuse("its record of training is damaged");
    strategy.steps = std::ssize(result.curve);
    parts.result = std::move(result);
    parts.strategy = std::move(strategy);
}

}  // namespace shoal
