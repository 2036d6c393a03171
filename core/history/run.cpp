#include "core/history/run.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "core/base/error.h"
#include "core/history/checkpoint_store.h"
#include "core/records/chunk.h"
#include "core/records/packing.h"
#include "core/records/record_store.h"
#include "core/scenario/policy/policy_source.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/validation/validation.h"

namespace shoal {
namespace {

constexpr Tick kCheckpointSeconds = 5;

/// Records get a quarter of the history's memory, and checkpoints what the records leave.
std::size_t recordShare(std::size_t historyBytes) {
    return historyBytes / 4;
}

/// A world somewhere along a branch. It has had every journaled command up to its tick.
struct Playhead {
    Simulation world;
    std::size_t commands = 0;

    void catchUp(const Branch& branch) {
        const auto journal = branch.journal.items();
        for (; commands < journal.size() && journal[commands].tick <= world.tick(); ++commands) {
            world.replay(journal[commands].command);
        }
        world.records().clear();
    }
};

SharedArray<JournalEntry> journalUpTo(const Branch& branch, Tick tick) {
    SharedArray<JournalEntry> journal;
    for (const JournalEntry& entry : branch.journal.items()) {
        if (entry.tick <= tick) journal.append(entry);
    }
    return journal;
}

}  // namespace

struct Run::Parts {
    Scenario scenario{};
    RunOptions options{};
    int modelVersion = kModelVersion;
    std::shared_ptr<ChunkPool> pool{};
    std::vector<Branch> branches{};
    std::vector<RecordStore> stores{};
    std::vector<std::optional<BranchEnd>>
        ends{};  ///< present while a checkpoint holds the branch's last state
    CheckpointStore checkpoints{};
    std::vector<Bookmark> bookmarks{};
    std::size_t branch = 0;
    Tick tick = 0;
    std::optional<Playhead> playhead{};
    std::vector<Diagnostic> refusals{};  ///< of a new run; one that was saved always goes on

    Branch& current() { return branches[branch]; }
    bool exact() const { return modelVersion == kModelVersion; }

    Playhead& live() {
        if (!playhead) throw std::logic_error("the run has no world until it seeks");
        return *playhead;
    }

    std::size_t indexOf(BranchId id) const {
        if (id < 0 || static_cast<std::size_t>(id) >= branches.size()) {
            throw InputError(fmt::format("this run has no branch {}", id));
        }
        return static_cast<std::size_t>(id);
    }

    std::string unusedName(const std::string& wanted) const {
        const auto taken = [&](const std::string& name) {
            return std::ranges::any_of(branches, [&](const Branch& each) { return each.name == name; });
        };
        std::string name = wanted;
        for (int copy = 2; taken(name); ++copy) name = fmt::format("{} ({})", wanted, copy);
        return name;
    }

    const Checkpoint* latestCheckpoint(std::size_t of, Tick at) const {
        return checkpoints.latest(branches, static_cast<BranchId>(of), at);
    }

    Playhead restore(std::size_t of, const Checkpoint* checkpoint) const {
        const auto world = [&] {
            if (checkpoint == nullptr) return Simulation(scenario, options.simulation);
            try {
                const std::string bytes = checkpoint->state->unpacked();
                Simulation restored(scenario, std::as_bytes(std::span(bytes)), options.simulation);
                if (restored.tick() != checkpoint->tick) throw DamagedData("it is of another moment");
                return restored;
            } catch (const DamagedData& error) {
                throw InputError(fmt::format("a checkpoint is damaged: {}", error.what()));
            }
        };
        Playhead restored{world(), checkpoint != nullptr ? checkpoint->commands : 0};
        restored.catchUp(branches[of]);
        return restored;
    }

    void thin() {
        const std::size_t forRecords = std::min(options.historyBytes, pool->memoryBytes());
        const std::size_t budget =
            options.historyBytes - std::max(forRecords, recordShare(options.historyBytes));
        checkpoints.thin(budget, branches, static_cast<BranchId>(branch), tick, *pool);
    }

    void keepCheckpoint(std::size_t of, const Playhead& from) {
        const std::vector<std::byte> state = from.world.checkpoint();
        const std::string_view bytes(reinterpret_cast<const char*>(state.data()), state.size());
        checkpoints.add({static_cast<BranchId>(of), from.world.tick(), from.commands,
                         std::make_shared<Blob>(compressBytes(bytes))});
        thin();
    }

    void checkpointIfDue() {
        if (!options.keepHistory || tick % (kCheckpointSeconds * scenario.world.steps_per_second) != 0)
            return;
        const Checkpoint* const latest = latestCheckpoint(branch, tick);
        if (latest == nullptr || latest->tick < tick) keepCheckpoint(branch, live());
    }

    void keepEnd(std::size_t of, const Playhead& from) {
        keepCheckpoint(of, from);
        ends[of] = BranchEnd{from.world.stateHash(), from.world.agentSteps()};
    }

    /// Before the playhead leaves a branch's last state.
    void keepEndIfHere() {
        if (playhead && tick == current().end && !ends[branch]) keepEnd(branch, *playhead);
    }

    /// The branch has grown by what the world just did.
    void record() {
        current().end = tick;
        ends[branch].reset();
        if (options.keepHistory && stores[branch].append(live().world.records())) {
            current().records = stores[branch].records();
            thin();
        }
    }

    void replayed() {
        live().catchUp(current());
        if (exact()) return checkpointIfDue();
        // Another model drifts from the saved run, so return to it at every chance.
        const Checkpoint* const saved = latestCheckpoint(branch, tick);
        if (saved != nullptr && saved->tick == tick) playhead = restore(branch, saved);
    }

    void addBranch(Branch added, RecordStore store, std::optional<BranchEnd> end) {
        added.records = store.records();
        branches.push_back(std::move(added));
        stores.push_back(std::move(store));
        ends.push_back(std::move(end));
    }
};

Run::Run(const Scenario& scenario, const RunOptions& options)
    : parts_(std::make_unique<Parts>(Parts{.scenario = withFileCopies(scenario), .options = options})) {
    Parts& run = *parts_;
    run.refusals = findRefusals(run.scenario);
    run.pool = std::make_shared<ChunkPool>(recordShare(options.historyBytes));
    run.addBranch({.name = "main"}, RecordStore(run.pool), std::nullopt);
    run.playhead = Playhead{Simulation(run.scenario, options.simulation)};
    run.record();
    run.checkpointIfDue();
}

Run::Run(const History& history, const RunOptions& options)
    : parts_(std::make_unique<Parts>(Parts{.scenario = history.scenario,
                                           .options = options,
                                           .modelVersion = history.modelVersion,
                                           .pool = history.pool,
                                           .bookmarks = history.bookmarks})) {
    Parts& run = *parts_;
    run.options.simulation.sampling = history.sampling;
    for (std::size_t index = 0; index < history.branches.size(); ++index) {
        // Fresh tails: the run that this history came from may still be appending to its own.
        Branch branch = history.branches[index];
        branch.journal = journalUpTo(branch, branch.end);
        RecordStore store(run.pool, branch.records, branch.end);
        run.addBranch(std::move(branch), std::move(store), history.ends.at(index));
    }
    for (const Checkpoint& checkpoint : history.checkpoints) run.checkpoints.add(checkpoint);
    seek(history.branch, kLastTick);
    setHistoryBytes(options.historyBytes);
}

Run::Run(Run&&) noexcept = default;
Run& Run::operator=(Run&&) noexcept = default;
Run::~Run() = default;

bool Run::step(const std::stop_token& stop) {
    Parts& run = *parts_;
    if (!run.refusals.empty()) {
        throw InputError(std::string("The scenario cannot run as it is. Correct it, and restart.\n") +
                         InputError(run.refusals).what());
    }
    Simulation& world = run.live().world;
    world.records().clear();
    const auto start = std::chrono::steady_clock::now();
    try {
        if (!world.step(stop)) {
            run.playhead.reset();
            return false;
        }
    } catch (...) {
        run.playhead.reset();
        throw;
    }
    run.tick = world.tick();
    if (run.tick <= run.current().end) {
        run.replayed();
        return true;
    }
    run.current().wallSeconds +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    run.record();
    run.checkpointIfDue();
    return true;
}

void Run::apply(const Command& asked) {
    Parts& run = *parts_;
    const Command command = carryingItsPolicy(run.scenario, asked);
    Playhead& playhead = run.live();
    playhead.world.records().clear();
    try {
        playhead.world.apply(command);
    } catch (const InputError&) {
        throw;
    } catch (...) {
        run.playhead.reset();
        throw;
    }
    if (run.tick < run.current().end) fork();
    run.current().journal.append({run.tick, command});
    ++playhead.commands;
    run.record();
}

void Run::seek(BranchId branch, Tick tick) {
    const Tick target = beginSeek(branch, tick);
    while (parts_->tick < target) step();
}

Tick Run::beginSeek(BranchId branch, Tick tick) {
    Parts& run = *parts_;
    const std::size_t index = run.indexOf(branch);
    const Tick target = std::clamp<Tick>(tick, 0, run.branches[index].end);
    const bool onTheWay = run.playhead && index == run.branch && run.tick <= target;
    if (!onTheWay) run.keepEndIfHere();
    const Checkpoint* const checkpoint = run.latestCheckpoint(index, target);
    if (!onTheWay || (checkpoint != nullptr && checkpoint->tick > run.tick)) {
        run.playhead = run.restore(index, checkpoint);
        run.branch = index;
        run.tick = run.live().world.tick();
    }
    run.live().world.records().clear();
    return target;
}

BranchId Run::fork(const std::string& name) {
    Parts& run = *parts_;
    run.keepEndIfHere();
    const Branch& parent = run.current();
    Branch added{.name = run.unusedName(name.empty() ? fmt::format("branch {}", run.branches.size()) : name),
                 .parent = branch(),
                 .fork = run.tick,
                 .end = run.tick,
                 .journal = journalUpTo(parent, run.tick)};
    added.inheritedCommands = added.journal.size();
    run.addBranch(std::move(added), RecordStore(run.pool, parent.records, run.tick), std::nullopt);
    run.branch = run.branches.size() - 1;
    return branch();
}

void Run::renameBranch(BranchId branch, const std::string& name) {
    Branch& renamed = parts_->branches[parts_->indexOf(branch)];
    if (name.empty()) throw InputError("a branch needs a name");
    if (name != renamed.name) renamed.name = parts_->unusedName(name);
}

void Run::removeBranch(BranchId removed) {
    Parts& run = *parts_;
    const Branch& root = run.branches[run.indexOf(removed)];
    if (root.parent == kNoBranch) throw InputError("the original run cannot be deleted");
    if (descendsFrom(run.branches, branch(), removed)) seek(root.parent, std::min(run.tick, root.fork));

    std::vector<BranchId> newIds;
    for (BranchId id = 0, next = 0; id < std::ssize(run.branches); ++id)
        newIds.push_back(descendsFrom(run.branches, id, removed) ? kNoBranch : next++);
    const auto renumber = [&](BranchId& id) {
        id = newIds.at(static_cast<std::size_t>(id));
        return id != kNoBranch;
    };
    auto branches = std::exchange(run.branches, {});
    auto stores = std::exchange(run.stores, {});
    auto ends = std::exchange(run.ends, {});
    for (std::size_t index = 0; index < newIds.size(); ++index) {
        if (newIds[index] == kNoBranch) continue;
        if (index > 0) renumber(branches[index].parent);
        run.addBranch(std::move(branches[index]), std::move(stores[index]), std::move(ends[index]));
    }
    for (Checkpoint& checkpoint : std::exchange(run.checkpoints, {}).all()) {
        if (renumber(checkpoint.branch)) run.checkpoints.add(std::move(checkpoint));
    }
    for (Bookmark& bookmark : std::exchange(run.bookmarks, {})) {
        if (renumber(bookmark.branch)) run.bookmarks.push_back(std::move(bookmark));
    }
    run.branch = static_cast<std::size_t>(newIds[run.branch]);
}

void Run::reschedule(std::vector<ScheduledCommand> schedule) {
    Parts& run = *parts_;
    if (!differsOnlyInFuture(run.scenario, schedule, run.branches))
        throw InputError("the run has already passed that event, so the change needs a restart");
    Scenario scenario = run.scenario;
    scenario.schedule = std::move(schedule);
    throwIfAny(findRefusals(run.scenario).empty() ? findObstacles(scenario) : findErrors(scenario));
    Playhead& playhead = run.live();
    playhead.world = Simulation(scenario, playhead.world.checkpoint(), run.options.simulation);
    run.scenario = std::move(scenario);
}

void Run::setBookmarks(std::vector<Bookmark> bookmarks) {
    for (const Bookmark& bookmark : bookmarks) {
        if (bookmark.tick < 0 || bookmark.tick > parts_->branches[parts_->indexOf(bookmark.branch)].end) {
            throw InputError(fmt::format("the bookmark \"{}\" lies outside its branch", bookmark.name));
        }
    }
    parts_->bookmarks = std::move(bookmarks);
}

void Run::setHistoryBytes(std::size_t bytes) {
    parts_->options.historyBytes = bytes;
    parts_->pool->setBudget(recordShare(bytes));
    parts_->pool->trim();
    parts_->thin();
}

History Run::capture() {
    Parts& run = *parts_;
    run.keepEndIfHere();
    History history{.scenario = run.scenario,
                    .sampling = sampling(),
                    .modelVersion = run.modelVersion,
                    .branches = run.branches,
                    .bookmarks = run.bookmarks,
                    .branch = branch(),
                    .tick = run.tick,
                    .pool = run.pool};
    for (std::size_t index = 0; index < run.branches.size(); ++index) {
        const Branch& each = run.branches[index];
        if (!run.ends[index]) {
            // A failed step took this branch's last state with it.
            Playhead playhead = run.restore(index, run.latestCheckpoint(index, each.end));
            while (playhead.world.tick() < each.end) {
                playhead.world.step();
                playhead.catchUp(each);
            }
            run.keepEnd(index, playhead);
        }
        history.ends.push_back(run.ends[index].value_or(BranchEnd{}));
    }
    history.checkpoints = run.checkpoints.all();
    return history;
}

RunSummary Run::summary() const {
    return {.modelVersion = parts_->modelVersion,
            .steps = tick(),
            .agentSteps = simulation().agentSteps(),
            .wallSeconds = parts_->current().wallSeconds,
            .stateHash = simulation().stateHash(),
            .sampleSeconds = sampling().seconds,
            .branch = parts_->current().name};
}

Tick Run::tick() const {
    return parts_->tick;
}
BranchId Run::branch() const {
    return static_cast<BranchId>(parts_->branch);
}
bool Run::hasWorld() const {
    return parts_->playhead.has_value();
}
const Simulation& Run::simulation() const {
    return parts_->live().world;
}
const Scenario& Run::scenario() const {
    return parts_->scenario;
}
const Sampling& Run::sampling() const {
    return parts_->options.simulation.sampling;
}
const std::vector<Branch>& Run::branches() const {
    return parts_->branches;
}
const std::vector<Bookmark>& Run::bookmarks() const {
    return parts_->bookmarks;
}
bool Run::exact() const {
    return parts_->exact();
}
std::size_t Run::historyBytes() const {
    return parts_->checkpoints.memoryBytes() + parts_->pool->memoryBytes();
}
std::string Run::spillError() const {
    return parts_->pool->error();
}
const RecordBatch& Run::newRecords() const {
    return parts_->live().world.records();
}

}  // namespace shoal
