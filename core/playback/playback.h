#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>

#include "core/playback/runner.h"

namespace shoal {

/// Hands out snapshots whose memory comes back when the last observer lets go, on whatever thread.
class SnapshotPool {
public:
    std::shared_ptr<Snapshot> take() {
        std::unique_ptr<Snapshot> snapshot;
        {
            const std::scoped_lock lock(spares_->mutex);
            snapshot = std::move(spares_->first ? spares_->first : spares_->second);
        }
        if (!snapshot) snapshot = std::make_unique<Snapshot>();
        return {snapshot.release(), [spares = spares_](Snapshot* released) {
                    std::unique_ptr<Snapshot> owned(released);
                    const std::scoped_lock lock(spares->mutex);
                    owned.swap(spares->first ? spares->second : spares->first);
                }};
    }

private:
    struct Spares {
        std::mutex mutex;
        std::unique_ptr<Snapshot> first;
        std::unique_ptr<Snapshot> second;
    };
    std::shared_ptr<Spares> spares_ = std::make_shared<Spares>();
};

/// What outlasts the opening of another run.
struct PlaybackSettings {
    double speed = 1;
    CreatureId focus = kNoCreature;
};

/// One open run on the Runner's worker: where it is going, when its next step is due, and what to publish.
class Playback {
public:
    using Clock = std::chrono::steady_clock;

    Playback(Run run, std::uint64_t generation, PlaybackSettings settings);

    /// For a change to what a saved run holds.
    Run& edit();
    Run& run() { return run_; }

    void configure(PlaybackSettings settings);
    void play(std::optional<Tick> until = std::nullopt);
    void pause();
    void runTo(Tick tick);
    void seek(BranchId branch, Tick tick);
    void cancel();
    void apply(const Command& command);
    void removeBranch(BranchId branch);
    void reschedule(std::vector<ScheduledCommand> schedule);

    /// When to call step(); never while paused.
    std::optional<Clock::time_point> nextStep() const;
    /// After a stop or an exception it is paused, and needs recover().
    void step(const std::stop_token& stop);
    bool needsRecovery() const { return lost_; }
    /// Seeks to the last good tick.
    void recover();

    bool seeking() const { return seekTarget_.has_value(); }
    Clock::duration timeSeeking() const { return Clock::now() - seekStart_; }
    bool settled() const { return !lost_ && !seeking() && !stopAt_; }

    /// The state, when there is news and it is time to tell it; otherwise null.
    std::shared_ptr<const RunState> takeNews();

private:
    void restartClock();
    void arrive();
    void fail();
    void measureSpeed(Clock::time_point now);
    bool newsIsDue(Clock::time_point now) const;

    Run run_;
    PlaybackSettings settings_;
    RunState state_;
    SnapshotPool snapshots_;

    bool playing_ = false;
    bool hurrying_ = false;
    bool lost_ = false;
    std::optional<Tick> stopAt_;
    std::optional<Tick> seekTarget_;
    Tick origin_ = 0;  ///< where the way to the target began
    Clock::time_point seekStart_;

    struct Mark {
        Clock::time_point time;
        Tick tick = 0;
    };
    Mark paceMark_;
    Mark speedMark_;

    bool urgent_ = true;  ///< a request changed something, so publish at once
    bool stepped_ = false;
    bool snapshotStale_ = true;
    Clock::time_point lastNews_;
    Clock::duration newsCost_{};
};

}  // namespace shoal
