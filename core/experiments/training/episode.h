#pragma once

#include "core/control/perception.h"
#include "core/experiments/training/ledger.h"
#include "core/experiments/training/reward.h"
#include "core/sim/simulation.h"

namespace shoal {

/// Whom a program outside steers in place of a policy, and to what end. Empty or 0 takes the default.
struct ExercisePlan {
    std::string species{};
    bool alone = false;  ///< one creature, among others that keep their behavior
    std::string reward{};
    double seconds = 0;
    int creatures = 0;      ///< as for trainingWorld()
    std::size_t seats = 0;  ///< the most learners at once
};

/// What all episodes of a plan share.
struct Exercise {
    /// Throws InputError.
    Exercise(const Scenario& scenario, ExercisePlan asked);

    ExercisePlan plan;  ///< with its defaults filled in
    Scenario world;
    SpeciesIndex learner;
    Policy signals;  ///< only its inputs and outputs count
    Reward reward;
};

/// Where an episode shows its learners: a value, or a row of observations, for each seat.
struct Seats {
    std::span<float> observations, rewards;
    std::span<CreatureId> ids;
    std::span<std::uint8_t> alive, terminated;
};

/// All of an episode between two steps but its seats.
struct EpisodePause {
    std::uint64_t seed = 0;
    double seconds = 0;
    bool waiting = false;
    bool truncated = false;
    std::vector<std::byte> checkpoint{};
};

/// A run that halts whenever its learners have to decide. They all decide in the same step.
class Episode {
public:
    /// Runs to the first decision. The exercise and the seats' memory must outlive it.
    Episode(const Exercise& exercise, std::uint64_t seed, const Seats& seats, int threads);
    /// Goes on from a pause(). The seats must be as they were then. Throws InputError for a damaged one.
    Episode(const Exercise& exercise, const EpisodePause& pause, const Seats& seats, int threads);
    Episode(const Episode&) = delete;
    Episode& operator=(const Episode&) = delete;

    /// Takes a row of actions for each seat, and runs to the next decision. Once done, it only clears the
    /// rewards and the seats of the dead.
    void step(std::span<const float> actions);

    /// Out of time, or of seats, with learners still alive.
    bool truncated() const { return truncated_; }
    bool done() const { return !waiting_ || truncated_; }
    /// Of the state that the observations describe.
    double seconds() const { return seconds_; }
    const Simulation& simulation() const { return simulation_; }
    EpisodePause pause() const;

private:
    class Remote;
    static constexpr std::uint32_t kNoSeat = ~std::uint32_t{0};

    Episode(const Exercise& exercise, Simulation simulation, const Seats& seats);

    std::uint32_t seatOf(CreatureId id) const { return id < seatsById_.size() ? seatsById_[id] : kNoSeat; }
    std::span<float> observationsOf(std::size_t seat) const;
    void decideBy(std::span<const float> actions);
    void advance();
    void runToDecision();
    void takeSeat(CreatureId id, std::size_t seat);
    void seatNewcomers(const Observations& learners);
    void observe();

    const Exercise& exercise_;
    Seats seats_;
    Simulation simulation_;
    Ledger ledger_;
    std::vector<std::uint32_t> seatsById_;
    std::vector<Perception> perceptions_;         ///< by row, while it waits
    std::vector<Intent> intents_;                 ///< the same
    std::shared_ptr<const Scenario> controlled_;  ///< what the installed controller was made for
    Tick nextDecision_ = 1;
    double seconds_ = 0;
    bool waiting_ = false;  ///< between sense() and decide()
    bool truncated_ = false;
};

}  // namespace shoal
