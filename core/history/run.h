#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "core/history/history.h"
#include "core/records/result_writer.h"
#include "core/sim/simulation.h"

namespace shoal {

inline constexpr std::size_t kDefaultHistoryBytes = std::size_t{512} << 20;

struct RunOptions {
    SimulationOptions simulation{};  ///< a run that is opened keeps its own sampling
    /// Memory for checkpoints and records. Past it, checkpoints thin out and records move to disk.
    std::size_t historyBytes = kDefaultHistoryBytes;
    /// Off: no checkpoints are taken and records are only passed on, through newRecords().
    bool keepHistory = true;
};

/// A Simulation with a past: records, a journal, checkpoints and branches. Synchronous, for one thread.
class Run {
public:
    /// A scenario with refusals can be shown, but step() then throws InputError.
    explicit Run(const Scenario& scenario, const RunOptions& options = {});
    /// Opens at the end of the branch that was on show. Throws InputError when that state is damaged.
    explicit Run(const History& history, const RunOptions& options = {});
    Run(Run&&) noexcept;
    Run& operator=(Run&&) noexcept;
    ~Run();

    /// Before the branch's end this replays, and records nothing. After a stop (false) or an exception, the
    /// world is lost until a seek; the history is intact.
    bool step(const std::stop_token& stop = {});

    /// Applies and journals a command. In the past it first makes a branch, so that the original is kept.
    /// Throws InputError, and changes nothing, when the command does not fit.
    void apply(const Command& command);

    /// Goes to a tick of a branch, or to its end if that is earlier.
    void seek(BranchId branch, Tick tick);
    /// The quick first part of a seek. Returns the tick that step() must then be taken to.
    Tick beginSeek(BranchId branch, Tick tick);

    /// Starts a branch at the present moment and switches to it. Names are made unique; empty picks one.
    BranchId fork(const std::string& name = {});
    void renameBranch(BranchId branch, const std::string& name);
    /// Also removes the branches that grew from it, and their bookmarks. Later branches get lower ids. From
    /// a removed branch, the run goes to where that left its parent. Throws InputError for the original.
    void removeBranch(BranchId branch);
    /// Replaces the scheduled commands. Throws InputError, and changes nothing, when they are invalid or
    /// would change what any branch has simulated.
    void reschedule(std::vector<ScheduledCommand> schedule);
    void setBookmarks(std::vector<Bookmark> bookmarks);
    void setHistoryBytes(std::size_t bytes);

    Tick tick() const;
    BranchId branch() const;
    bool hasWorld() const;
    const Simulation& simulation() const;
    /// The scenario at tick 0, without live edits.
    const Scenario& scenario() const;
    const Sampling& sampling() const;
    const std::vector<Branch>& branches() const;
    const std::vector<Bookmark>& bookmarks() const;
    bool exact() const;
    /// Memory now held by checkpoints and records.
    std::size_t historyBytes() const;
    /// Why history could not be moved to disk and stays in memory; usually empty.
    std::string spillError() const;

    /// What the constructor, or the latest step() or apply(), recorded.
    const RecordBatch& newRecords() const;
    /// For run.json, at the present moment.
    RunSummary summary() const;
    /// Costs one checkpoint.
    History capture();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace shoal
