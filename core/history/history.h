#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/records/records.h"
#include "core/records/sampling.h"
#include "core/scenario/scenario.h"

namespace shoal {

class Blob;

/// A branch's place in its run's list, after its parent. 0 is the original, which is never removed.
using BranchId = int;
inline constexpr BranchId kNoBranch = -1;

struct JournalEntry {
    Tick tick = 0;
    Command command{};

    bool operator==(const JournalEntry&) const = default;
};

/// The blocks of the tables that a saved run has and this program does not know, by name.
using UnknownTables = std::map<std::string, std::vector<std::shared_ptr<Blob>>>;

/// One course of events from tick 0. It only ever grows. Cheap to copy.
struct Branch {
    std::string name{};
    BranchId parent = kNoBranch;
    Tick fork = 0;                        ///< up to this tick it is the same as its parent
    Tick end = 0;                         ///< the latest tick simulated
    SharedArray<JournalEntry> journal{};  ///< every live command since tick 0
    std::size_t inheritedCommands = 0;    ///< how many of those came from the parent
    Records records{};
    double wallSeconds = 0;         ///< spent simulating it
    UnknownTables unknownTables{};  ///< saved again as they are
};

struct Bookmark {
    std::string name{};
    BranchId branch = 0;
    Tick tick = 0;
    std::string camera{};  ///< the view's own description of its camera
    CreatureId selection = kNoCreature;

    bool operator==(const Bookmark&) const = default;
};

/// A world's state, after the first `commands` of its branch's journal.
struct Checkpoint {
    BranchId branch = 0;
    Tick tick = 0;
    std::size_t commands = 0;
    std::shared_ptr<Blob> state{};
};

/// What is known of a branch's last state without restoring it.
struct BranchEnd {
    std::string stateHash{};
    std::uint64_t agentSteps = 0;
};

/// A whole run at one instant, as a .shoal file holds it. It shares memory with the run that it came from,
/// never changes, and can be saved or exported on any thread.
struct History {
    Scenario scenario{};  ///< at tick 0, without live edits
    Sampling sampling{};
    int modelVersion = 0;  ///< of the model that began the run
    std::vector<Branch> branches{};
    std::vector<BranchEnd> ends{};          ///< one for each branch
    std::vector<Checkpoint> checkpoints{};  ///< by branch, then tick; every branch has one at its end
    std::vector<Bookmark> bookmarks{};
    BranchId branch = 0;  ///< the moment on show
    Tick tick = 0;
    std::shared_ptr<ChunkPool> pool{};
    bool skippedColumns = false;  ///< its file has columns that this program does not know
};

/// Whether this program's model replays the run to the bit.
bool replaysExactly(const History& history);

/// What to tell the user of a run that does not; otherwise empty.
std::string replayWarning(const History& history);

/// Whether a branch is `ancestor` or grew from it.
bool descendsFrom(std::span<const Branch> branches, BranchId branch, BranchId ancestor);

/// Whether all that the branches have simulated would be the same under another schedule.
bool differsOnlyInFuture(const Scenario& scenario, std::span<const ScheduledCommand> schedule,
                         std::span<const Branch> branches);

/// The scenario with a branch's journal as scheduled commands: running it reproduces the branch.
Scenario scenarioWithJournal(Scenario scenario, const Branch& branch);

}  // namespace shoal
