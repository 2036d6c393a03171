#include "core/experiments/training/episode.h"

#include <fmt/format.h>

#include "core/experiments/training/learner.h"
#include "core/experiments/training/training_world.h"
#include "core/history/starting_scenario.h"
#include "core/mechanisms/rules/written_rules.h"
#include "core/scenario/policy/policy_source.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/validation.h"

namespace shoal {
namespace {

Scenario exerciseWorld(const Scenario& scenario, const ExercisePlan& plan) {
    if (plan.creatures < 0) throw InputError("creatures: use 0 for the scenario itself, or a number above 0");
    if (!(plan.seconds >= 0 && plan.seconds <= kMaxSeconds))
        throw InputError("seconds: an episode must last from 0 to 1e9 seconds");
    return withPolicyCopies(trainingWorld(scenario, plan.creatures));
}

/// A policy, even an idle one, turns off the schooling, flight, pursuit and alarm that a learner replaces.
SpeciesIndex handOver(Scenario& world, const ExercisePlan& plan) {
    const SpeciesIndex named = learnerOf(world, plan.species);
    const SpeciesIndex learner = plan.alone ? singleOut(world, named) : named;
    Species& species = world.species[learner];
    dropPolicyChanges(world, learner);
    if (!plan.alone) species.distributions.erase("brain.tick");
    species.brain.policy = "(outside)";
    world.policies[species.brain.policy] = policyToJson(idlePolicy(world, species));
    validate(world);
    return learner;
}

Reward rewardOf(const Scenario& world, SpeciesIndex learner, std::string& text) {
    if (trimmed(text).empty()) text = defaultReward(world, learner);
    try {
        return {world, learner, text};
    } catch (const InputError& error) {
        throw InputError(std::string("reward: ") + error.what());
    }
}

std::size_t defaultSeats(const Scenario& world, const Species& species) {
    const bool added = std::ranges::any_of(world.schedule, [&](const ScheduledCommand& entry) {
        return entry.command.action == Action::Add && entry.command.species == species.name;
    });
    const std::size_t count = startingCount(world, species);
    return added || active(species.life) ? std::max<std::size_t>(32, 4 * count) : count;
}

Scenario withSeed(Scenario scenario, std::uint64_t seed) {
    scenario.seed = seed;
    return scenario;
}

SimulationOptions unsampled(int threads) {
    return {.sampling = {.enabled = false}, .threads = threads};
}

Simulation simulationAt(const EpisodePause& pause, const Scenario& world, int threads) {
    const Scenario start = withSeed(world, pause.seed);
    return pause.waiting ? Simulation::sensed(start, pause.checkpoint, unsampled(threads))
                         : Simulation(start, pause.checkpoint, unsampled(threads));
}

}  // namespace

Exercise::Exercise(const Scenario& scenario, ExercisePlan asked)
    : plan(std::move(asked)),
      world(exerciseWorld(scenario, plan)),
      learner(handOver(world, plan)),
      signals(idlePolicy(world, world.species[learner])),
      reward(rewardOf(world, learner, plan.reward)) {
    const Species& species = world.species[learner];
    plan.species = species.name;
    if (plan.seconds == 0) plan.seconds = defaultEpisode(species);
    checkDuration(world, plan.seconds, "seconds");
    if (plan.seats == 0) plan.seats = plan.alone ? 1 : defaultSeats(world, species);
    if (const std::size_t count = startingCount(world, species); plan.seats < count)
        throw InputError(
            fmt::format("seats: {} are too few for the {} animals at the start", plan.seats, count));
}

/// Passes on the intents that were worked out from the caller's actions.
class Episode::Remote final : public Controller {
public:
    explicit Remote(const std::vector<Intent>& byRow) : byRow_(byRow) {}

    void decide(const Observations& observations, std::span<Intent> intents) const override {
        for (std::size_t index = 0; index < intents.size(); ++index)
            intents[index] = byRow_[observations.rows[index]];
    }

private:
    const std::vector<Intent>& byRow_;
};

Episode::Episode(const Exercise& exercise, Simulation simulation, const Seats& seats)
    : exercise_(exercise),
      seats_(seats),
      simulation_(std::move(simulation)),
      ledger_(exercise.reward.formula(), exercise.reward.inputs(), [this](CreatureId id, double reward) {
          seats_.rewards[seatOf(id)] = static_cast<float>(reward);
      }) {}

Episode::Episode(const Exercise& exercise, std::uint64_t seed, const Seats& seats, int threads)
    : Episode(exercise, Simulation(withSeed(exercise.world, seed), unsampled(threads)), seats) {
    std::ranges::fill(seats_.observations, 0);
    std::ranges::fill(seats_.rewards, 0);
    std::ranges::fill(seats_.ids, kNoCreature);
    std::ranges::fill(seats_.alive, 0);
    std::ranges::fill(seats_.terminated, 0);
    runToDecision();
}

// The ledger starts empty, since every decision is closed and paid before an episode halts.
Episode::Episode(const Exercise& exercise, const EpisodePause& pause, const Seats& seats, int threads)
    : Episode(exercise, simulationAt(pause, exercise.world, threads), seats) {
    seconds_ = pause.seconds;
    waiting_ = pause.waiting;
    truncated_ = pause.truncated;
    for (std::size_t seat = 0; seat < seats_.ids.size(); ++seat) {
        if (seats_.alive[seat] != 0) takeSeat(seats_.ids[seat], seat);
    }
    if (!waiting_) return;
    const Observations learners = simulation_.observations(exercise_.learner);
    for (std::size_t row = 0; row < learners.size(); ++row) perceptions_.emplace_back(learners, row);
}

EpisodePause Episode::pause() const {
    return {simulation_.scenario()->seed, seconds_, waiting_, truncated_,
            waiting_ ? simulation_.sensedCheckpoint() : simulation_.checkpoint()};
}

void Episode::takeSeat(CreatureId id, std::size_t seat) {
    if (id >= seatsById_.size()) seatsById_.resize(2 * id, kNoSeat);
    seatsById_[id] = static_cast<std::uint32_t>(seat);
    seats_.ids[seat] = id;
    seats_.alive[seat] = 1;
}

std::span<float> Episode::observationsOf(std::size_t seat) const {
    const std::size_t width = exercise_.signals.inputs.size();
    return seats_.observations.subspan(seat * width, width);
}

void Episode::step(std::span<const float> actions) {
    std::ranges::fill(seats_.rewards, 0);
    for (std::size_t seat = 0; seat < seats_.ids.size(); ++seat) {
        if (std::exchange(seats_.terminated[seat], 0) == 0) continue;
        seats_.ids[seat] = kNoCreature;
        std::ranges::fill(observationsOf(seat), 0);
    }
    if (done()) return;
    waiting_ = false;
    decideBy(actions);
    advance();
    runToDecision();
}

void Episode::decideBy(std::span<const float> actions) {
    const Observations learners = simulation_.observations(exercise_.learner);
    const std::vector<Chosen>& outputs = exercise_.signals.outputs;
    intents_.clear();
    for (std::size_t row = 0; row < learners.size(); ++row) {
        const std::span own = actions.subspan(seatOf(learners[row].id()) * outputs.size());
        Perception::Choices chosen{};
        for (std::size_t index = 0; index < outputs.size(); ++index)
            chosen[static_cast<std::size_t>(outputs[index])] = own[index];
        intents_.push_back(perceptions_[row].intent(chosen));
    }
    const Species& species = learners.population.species();
    if (controlled_ != simulation_.scenario()) {
        controlled_ = simulation_.scenario();
        std::shared_ptr<const Controller> controller = std::make_shared<Remote>(intents_);
        if (active(species.rules))
            controller = std::make_shared<WrittenRules>(*controlled_, species, controller);
        simulation_.setController(exercise_.learner, controller);
    }
    simulation_.decide();
    ledger_.open(learners, simulation_.intents(exercise_.learner));
    nextDecision_ = simulation_.tick() + learners.world.stepsAtLeastOne(species.brain.tick);
}

void Episode::advance() {
    simulation_.advance();
    const auto& events = simulation_.records().events;
    ledger_.note(events, simulation_.time());
    std::vector<CreatureId> young;
    for (const EventRecord& event : events) {
        if (event.species != exercise_.learner) continue;
        if (event.kind == EventKind::Birth && exercise_.plan.alone) young.push_back(event.id);
        if (const std::uint32_t seat = seatOf(event.id); event.kind == EventKind::Death && seat != kNoSeat) {
            seats_.alive[seat] = 0;
            seats_.terminated[seat] = 1;
        }
    }
    // Nobody would steer them.
    for (const CreatureId id : young) simulation_.apply({.action = Action::Remove, .id = id});
}

void Episode::runToDecision() {
    for (seconds_ = simulation_.time(); simulation_.count(exercise_.learner) > 0;
         seconds_ = simulation_.time()) {
        // One alone keeps its own rhythm, and so lives just as it would with a policy.
        if (!exercise_.plan.alone) simulation_.decideTogether(exercise_.learner, nextDecision_);
        simulation_.records().clear();
        simulation_.sense();
        if (simulation_.observations(exercise_.learner).size() > 0) {
            observe();
            break;
        }
        simulation_.decide();
        advance();
    }
    ledger_.score();
}

void Episode::seatNewcomers(const Observations& learners) {
    std::vector<CreatureId> newcomers;
    for (std::size_t row = 0; row < learners.size(); ++row) {
        if (seatOf(learners[row].id()) == kNoSeat) newcomers.push_back(learners[row].id());
    }
    std::ranges::sort(newcomers);
    auto seat = seats_.ids.begin();
    for (const CreatureId id : newcomers) {
        seat = std::find(seat, seats_.ids.end(), kNoCreature);
        if (seat == seats_.ids.end()) {
            truncated_ = true;
            return;
        }
        takeSeat(id, seat - seats_.ids.begin());
    }
}

void Episode::observe() {
    const Observations learners = simulation_.observations(exercise_.learner);
    truncated_ = simulation_.tick() > std::max<Tick>(1, exercise_.world.nearestTick(exercise_.plan.seconds));
    seatNewcomers(learners);
    perceptions_.clear();
    for (std::size_t row = 0; row < learners.size(); ++row) {
        const auto& observed = perceptions_.emplace_back(learners, row).observed();
        const CreatureId id = learners[row].id();
        ledger_.close(id, seconds_);
        if (seatOf(id) == kNoSeat) continue;
        std::ranges::transform(exercise_.signals.inputs, observationsOf(seatOf(id)).begin(),
                               [&](Observed signal) { return observed[static_cast<std::size_t>(signal)]; });
    }
    waiting_ = true;
}

}  // namespace shoal
