#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/base/simd_target.h"
#include "core/base/workers.h"
#include "core/records/record_batch.h"
#include "core/records/sampling.h"
#include "core/scenario/scenario.h"
#include "core/sim/snapshot.h"

namespace shoal {

class Controller;
struct Intent;
struct Observations;

/// Rises whenever the same scenario, seed and commands would give other bits.
inline constexpr int kModelVersion = 4;

/// None of these changes a run's state.
struct SimulationOptions {
    Sampling sampling{};
    int threads = 0;  ///< 0 uses every core
    SimdTarget simd = SimdTarget::Best;
    std::size_t fewestSharedRows = Workers::kFewestSharedRows;  ///< a smaller population stays on one thread
};

struct StageTime {
    std::string name;
    double seconds = 0;
};

/// One world, stepped synchronously. The state at tick T is that after T steps and after every command at T,
/// so a command applied at T and the same command scheduled for T give the same bits.
class Simulation {
public:
    /// Starts a valid scenario: takes the sample at tick 0, then runs the commands scheduled for it.
    explicit Simulation(const Scenario& scenario, const SimulationOptions& options = {});

    /// Continues from a checkpoint of a run that started from `scenario`, and records nothing for the
    /// checkpoint's own tick. The schedule may differ from that run's; its later entries apply.
    /// Throws InputError when the bytes are damaged or do not fit the scenario.
    Simulation(const Scenario& scenario, std::span<const std::byte> checkpoint,
               const SimulationOptions& options = {});

    /// The same from a sensedCheckpoint(); decide() comes next.
    static Simulation sensed(const Scenario& scenario, std::span<const std::byte> checkpoint,
                             const SimulationOptions& options = {});

    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();

    /// Returns false when `stop` cut the step short; the object may then only be destroyed or assigned to.
    /// Throws std::runtime_error, with the same effect, when the run outgrows a limit.
    bool step(const std::stop_token& stop = {}) { return sense(stop) && decide(stop) && advance(stop); }

    // The three parts of a step, which return and throw as step() does. From sense() until advance() the
    // world is between two ticks: it takes no command and gives no checkpoint.
    bool sense(const std::stop_token& stop = {});
    /// Has each species' controller fill its intents. A caller that fills them all itself may leave this out.
    bool decide(const std::stop_token& stop = {});
    bool advance(const std::stop_token& stop = {});
    /// After sense(): the creatures that decide in this step, and an intent for each, which may be changed.
    Observations observations(SpeciesIndex species) const;
    std::span<Intent> intents(SpeciesIndex species);
    /// Takes the place of the scenario's controller, or with null gives it back. Checkpoints do not hold it.
    void setController(SpeciesIndex species, std::shared_ptr<const Controller> controller);
    /// Between steps: has all of a species decide next in the step that ends at this tick.
    void decideTogether(SpeciesIndex species, Tick when);

    /// Applies a command now. Throws InputError, and changes nothing, when it does not fit the scenario.
    void apply(const Command& command);
    /// The same for one that a run has had before, perhaps from a release that did not refuse it.
    void replay(const Command& command);

    Tick tick() const;
    double time() const;
    std::size_t headCount() const;
    std::size_t count(SpeciesIndex species) const;
    /// Creatures stepped since tick 0, summed over the steps.
    std::uint64_t agentSteps() const;
    /// The scenario with its live edits, and without its placements and schedule.
    const std::shared_ptr<const Scenario>& scenario() const;

    /// Everything recorded since the caller last cleared it.
    RecordBatch& records();

    /// Overwrites `into`, reusing its memory. The steps that follow note what steers the focus. For a new
    /// focus, its steering is that of the next step, which costs a copy of the world.
    void snapshot(Snapshot& into, CreatureId focus = kNoCreature) const;
    Snapshot snapshot(CreatureId focus = kNoCreature) const;

    /// The whole state as named little-endian columns, uncompressed.
    std::vector<std::byte> checkpoint() const;
    /// The same between sense() and decide(), with what was sensed.
    std::vector<std::byte> sensedCheckpoint() const;
    /// 16 hexadecimal digits.
    std::string stateHash() const;

    /// Time spent in each stage of the steps since timeStages(true).
    void timeStages(bool on);
    std::vector<StageTime> stageTimes() const;

private:
    void previewPulls(SpeciesIndex species) const;

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace shoal
