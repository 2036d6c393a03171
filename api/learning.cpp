#include <fmt/format.h>

#include <cmath>
#include <set>

#include "api/conversions.h"
#include "api/state.h"
#include "api/tables.h"
#include "core/base/named_file.h"
#include "core/base/run_pool.h"
#include "core/experiments/training/episode.h"
#include "core/experiments/training/learner.h"
#include "core/history/starting_scenario.h"
#include "core/scenario/policy/policy_source.h"
#include "core/scenario/text.h"
#include "core/scenario/toml/text_file.h"
#include "core/scenario/validation/validation.h"

namespace shoal::api {
namespace {

constexpr std::size_t kMaxWorlds = 16'384;
constexpr std::size_t kMaxSeats = 4 * kMaxCreatures;

template <class Enum>
std::vector<std::string> signalNames(const std::vector<Enum>& signals, std::span<const Signal> known) {
    std::vector<std::string> names;
    names.reserve(signals.size());
    for (const Enum signal : signals) names.emplace_back(known[static_cast<std::size_t>(signal)].name);
    return names;
}

void checkBatchSize(const Exercise& exercise, std::size_t worlds) {
    std::size_t creatures = 0;
    for (const Species& species : exercise.world.species) creatures += startingCount(exercise.world, species);
    if (worlds < 1 || worlds > kMaxWorlds) throw InputError(fmt::format("worlds: use 1 to {}", kMaxWorlds));
    if (creatures > kMaxCreatures / worlds || exercise.plan.seats > kMaxSeats / worlds) {
        throw InputError(fmt::format(
            "a batch starts with at most {} creatures and {} seats in all; use fewer worlds or seats",
            kMaxCreatures, kMaxSeats));
    }
}

/// Gives each field to a StateWriter or a StateReader.
template <class Transfer, class... Fields>
void transferEach(Transfer& transfer, Fields&... fields) {
    (transfer(fields), ...);
}

void transferTask(auto& transfer, auto& task) {
    transferEach(transfer, task.species, task.alone, task.reward, task.seconds, task.creatures, task.seats);
}

void transferTurn(auto& transfer, auto& turn) {
    transferEach(transfer, turn.observations, turn.rewards, turn.ids, turn.alive, turn.terminated,
                 turn.truncated, turn.done, turn.seconds);
}

void transferPause(auto& transfer, EpisodePause& pause) {
    transferEach(transfer, pause.seed, pause.seconds, pause.waiting, pause.truncated, pause.checkpoint);
}

}  // namespace

struct Policy::Parts {
    shoal::Policy network;
    std::string further{};

    static std::shared_ptr<Parts> read(std::string_view bytes, const std::string& label) {
        return std::make_shared<Parts>(Parts{parsePolicy(bytes, label), furtherMembers(bytes, label)});
    }
};

Policy::Policy(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

Policy Policy::load(const std::filesystem::path& nameOrPath) {
    return withPublicErrors([&] {
        const std::string name = pathToUtf8(nameOrPath);
        const auto named = [&](const BuiltInScenario& each) { return sameWord(each.name, name); };
        std::error_code absent;
        if (std::ranges::none_of(builtInPolicies(), named) && is_regular_file(nameOrPath, absent))
            return Policy(Parts::read(readTextFile(nameOrPath), name));
        return Policy(std::make_shared<Parts>(Parts{policyNamed({}, name)}));
    });
}

Policy Policy::parse(const std::string& json) {
    return withPublicErrors([&] { return Policy(Parts::read(json, {})); });
}

std::vector<std::string> Policy::inputs() const {
    return signalNames(parts_->network.inputs, kObservations);
}

std::vector<std::string> Policy::outputs() const {
    return signalNames(parts_->network.outputs, kActions);
}

std::vector<float> Policy::act(const std::vector<float>& observations) const {
    const shoal::Policy& network = parts_->network;
    if (observations.size() % network.inputs.size() != 0)
        throw InputError(fmt::format("this policy takes rows of {} observations", network.inputs.size()));
    std::vector<float> actions;
    std::array<float, kObservations.size()> observed{};
    Perception::Choices chosen{};
    for (auto next = observations.begin(); next != observations.end();) {
        for (const Observed signal : network.inputs) observed[static_cast<std::size_t>(signal)] = *next++;
        network.evaluate(observed, chosen);
        for (const Chosen signal : network.outputs)
            actions.push_back(chosen[static_cast<std::size_t>(signal)]);
    }
    return actions;
}

std::string Policy::json() const {
    return policyToJson(parts_->network, parts_->further);
}

void Policy::save(const std::filesystem::path& path) const {
    withPublicErrors([&] { NamedFile(path, FileKind::Policy).write(json()); });
}

struct Batch::Parts {
    Parts(const Scenario& scenario, const Task& asked, std::size_t worlds, int threads)
        : start(scenario),
          given(asked),
          exercise(start,
                   {asked.species, asked.alone, asked.reward, asked.seconds, asked.creatures, asked.seats}),
          pool(threads),
          threadsPerWorld(worlds == 1 ? threads : 1) {
        checkBatchSize(exercise, worlds);
        const ExercisePlan& plan = exercise.plan;
        task = {plan.species, plan.alone, plan.reward, plan.seconds, plan.creatures, plan.seats};
        episodes.resize(worlds);
        turn.observations.resize(worlds * plan.seats * exercise.signals.inputs.size());
        turn.rewards.resize(worlds * plan.seats);
        turn.ids.resize(worlds * plan.seats);
        turn.alive = turn.terminated = std::vector<std::uint8_t>(worlds * plan.seats);
        turn.truncated = turn.done = std::vector<std::uint8_t>(worlds);
        turn.seconds.resize(worlds);
    }

    template <class Value>
    std::span<Value> shareOf(std::span<Value> all, std::size_t world) const {
        return all.subspan(world * (all.size() / episodes.size()), all.size() / episodes.size());
    }

    Seats seatsOf(std::size_t world) {
        const auto share = [&](auto& all) { return shareOf(std::span(all), world); };
        return {share(turn.observations), share(turn.rewards), share(turn.ids), share(turn.alive),
                share(turn.terminated)};
    }

    /// A world in which the change throws is done.
    template <class Change>
    void change(std::size_t world, const Change& body) {
        turn.done[world] = 1;
        body(episodes[world]);
        turn.truncated[world] = episodes[world]->truncated() ? 1 : 0;
        turn.done[world] = episodes[world]->done() ? 1 : 0;
        turn.seconds[world] = episodes[world]->seconds();
    }

    void checkWorld(std::size_t world) const {
        if (world >= episodes.size())
            throw InputError(fmt::format("there is no world {}; use 0 to {}", world, episodes.size() - 1));
    }

    Scenario start;
    Task given;
    Exercise exercise;
    Task task;
    Turn turn;
    std::vector<std::unique_ptr<Episode>> episodes;
    RunPool pool;
    int threadsPerWorld;
};

Batch::Batch(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Batch::Batch(Batch&&) noexcept = default;
Batch& Batch::operator=(Batch&&) noexcept = default;
Batch::~Batch() = default;

Batch Batch::load(const std::filesystem::path& nameOrPath, const Task& task, std::size_t worlds,
                  const Settings& settings, int threads) {
    Batch batch(withPublicErrors([&] {
        return std::make_unique<Parts>(loadStartingScenario(nameOrPath, coreSettings(settings)).scenario,
                                       task, worlds, std::max(threads, 0));
    }));
    std::vector<std::pair<std::size_t, std::uint64_t>> all(worlds);
    for (std::size_t world = 0; world < worlds; ++world)
        all[world] = {world, seedOf(batch.parts_->exercise.world.seed, world)};
    batch.reset(all);
    return batch;
}

std::uint64_t Batch::seedOf(std::uint64_t seed, std::size_t world) {
    if (world == 0) return seed;
    Random random(seed, world, 0, Purpose::Spawn);
    const std::uint64_t high = random.bits();
    // A scenario's seed has 63 bits.
    return high << 31 ^ random.bits();
}

State Batch::state() const {
    StateWriter write(parts_->start);
    transferTask(write, parts_->given);
    write(parts_->episodes.size());
    transferTurn(write, parts_->turn);
    for (const std::unique_ptr<Episode>& episode : parts_->episodes) {
        EpisodePause pause = episode->pause();
        transferPause(write, pause);
    }
    return std::move(write.state);
}

Batch Batch::restore(const State& state, int threads) {
    return withPublicErrors([&] {
        StateReader read(state);
        Task task;
        std::size_t worlds = 0;
        transferTask(read, task);
        read(worlds);
        auto parts = std::make_unique<Parts>(read.start(), task, worlds, std::max(threads, 0));
        transferTurn(read, parts->turn);
        for (std::size_t world = 0; world < worlds; ++world) {
            EpisodePause pause;
            transferPause(read, pause);
            parts->episodes[world] = std::make_unique<Episode>(parts->exercise, pause, parts->seatsOf(world),
                                                               parts->threadsPerWorld);
        }
        return Batch(std::move(parts));
    });
}

void Batch::reset(const std::vector<std::pair<std::size_t, std::uint64_t>>& worldsAndSeeds) {
    Parts& parts = *parts_;
    std::set<std::size_t> named;
    for (const auto& [world, seed] : worldsAndSeeds) {
        parts.checkWorld(world);
        if (!named.insert(world).second) throw InputError(fmt::format("world {} is listed twice", world));
    }
    parts.pool.forEach(named.size(), [&](std::size_t index, const Progress&) {
        const auto& entry = worldsAndSeeds[index];
        parts.change(entry.first, [&](std::unique_ptr<Episode>& episode) {
            episode = std::make_unique<Episode>(parts.exercise, entry.second, parts.seatsOf(entry.first),
                                                parts.threadsPerWorld);
        });
    });
}

void Batch::step(const float* actions, std::size_t count) {
    Parts& parts = *parts_;
    const std::span all(actions, count);
    const std::size_t width = parts.exercise.signals.outputs.size();
    const std::size_t worlds = parts.episodes.size();
    if (count != parts.turn.ids.size() * width) {
        throw InputError(
            fmt::format("expected {} actions for each of {} seats in {} worlds, but got {} numbers", width,
                        parts.task.seats, worlds, count));
    }
    for (std::size_t index = 0; index < count; ++index) {
        if (std::isnan(all[index]) && parts.turn.alive[index / width] != 0) {
            throw InputError(fmt::format("the action \"{}\" of animal {} in world {} is NaN",
                                         this->actions()[index % width], parts.turn.ids[index / width],
                                         index / (count / worlds)));
        }
    }
    parts.pool.forEach(worlds, [&](std::size_t world, const Progress&) {
        parts.change(world, [&](const std::unique_ptr<Episode>& episode) {
            episode->step(parts.shareOf(all, world));
        });
    });
}

const Turn& Batch::turn() const {
    return parts_->turn;
}

std::vector<std::string> Batch::observations() const {
    return signalNames(parts_->exercise.signals.inputs, kObservations);
}

std::vector<std::string> Batch::actions() const {
    return signalNames(parts_->exercise.signals.outputs, kActions);
}

const Task& Batch::task() const {
    return parts_->task;
}

std::string Batch::scenario() const {
    return toToml(parts_->exercise.world);
}

Table Batch::census(std::size_t world, const std::string& species) const {
    parts_->checkWorld(world);
    return censusOf(parts_->episodes[world]->simulation(), species);
}

}  // namespace shoal::api
