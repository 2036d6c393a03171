#pragma once

#include <QObject>
#include <QString>
#include <filesystem>
#include <memory>
#include <vector>

#include "core/base/progress.h"
#include "core/playback/runner.h"

namespace shoal {
struct ScenarioFile;
}

namespace shoal::ui {

class ScenarioDraft;
class UnsavedWork;

/// The open scenario and its run: the bridge between the Runner and the widgets. It lives on the UI thread.
/// Requests return at once, and their effects arrive as signals.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    // A new run starts paused. Until runStarted(), or after failed(), the old one stays.
    void open(const ScenarioFile& file);
    void open(const Scenario& scenario);
    /// `path` is where it was saved; empty for a recovered run, which counts as unsaved.
    void open(const History& history, const std::filesystem::path& path);
    /// Call after open(): runs to `tick` if there is one, sends opened() there, and then plays if asked to.
    void showOpening(const OpeningView& view, std::optional<Tick> tick, bool thenPlay);
    /// Opens it on its own [view], and plays.
    void openAndPlay(const ScenarioFile& file);
    /// Starts the draft afresh, and keeps playing if it was. Throws InputError when the draft has errors.
    void restart();
    /// For a panel that offers a run to the user: the window first asks about unsaved work, then opens it.
    void requestOpen(const Scenario& scenario);
    /// Blocks until every request has taken effect, then sends the signals. Not for use while the user
    /// waits on a far target or a huge world.
    void settle();

    /// False until the first run has started. The functions of this group need a run, and their references
    /// last until the event loop next turns.
    bool hasRun() const { return state_ != nullptr; }
    const std::shared_ptr<const RunState>& state() const { return state_; }
    const std::shared_ptr<const Snapshot>& snapshot() const { return state_->snapshot; }
    /// The running world's scenario, with its live edits, and without its placements and schedule.
    const Scenario& scenario() const { return *snapshot()->scenario; }
    /// The same, with them.
    Scenario wholeScenario() const;
    Tick tick() const { return snapshot()->tick; }
    BranchId branch() const { return state_->branch; }
    const std::vector<Branch>& branches() const { return state_->branches; }
    const std::vector<Bookmark>& bookmarks() const { return state_->bookmarks; }
    /// Of the branch on show, up to its end, which may lie after tick().
    const Records& records() const { return state_->records(); }

    /// The file's name, or else the scenario's.
    QString title() const;
    /// The same without a suffix, and safe as the start of a file's name.
    QString fileStem() const;
    /// The scenario as it is being edited.
    ScenarioDraft& draft() const;
    /// The whole run, for saving or exporting on any thread. Needs a run.
    std::future<History> capture();
    /// The same for a Job, which calls the result once, to wait for it.
    std::function<History(const Progress&)> captureForJob();
    /// The .shoal file that the run was opened from or saved to; empty without one.
    const std::filesystem::path& runPath() const;
    /// Whether the run has interventions, branches or bookmarks that no file holds.
    bool hasUnsavedRun() const;
    void markRunSaved(const History& history, const std::filesystem::path& path);
    /// Whatever holds work that no file has joins this, to be asked before the work is dropped.
    UnsavedWork& unsavedWork() const;
    void setHistoryBytes(std::size_t bytes);

    bool isPlaying() const;
    void play();
    void pause();
    void step();
    /// Gives up a seek or runTo() where it is.
    void cancel();
    /// Simulated seconds a second, or kUnlimitedSpeed.
    double speed() const;
    void setSpeed(double speed);
    /// The same, except while a replay or a runTo() goes at a speed of its own.
    double speedInUse() const;
    /// Goes to a tick, past or future, as fast as possible, and pauses.
    void runTo(Tick tick);
    /// Goes to a moment already simulated, and keeps playing if it was. A scrubber may call it freely.
    void seek(Tick tick, BranchId branch = kNoBranch);
    /// Follows the hunter through a hunt of the branch on show, in slow motion, and pauses after it.
    void replayHunt(const HuntRecord& hunt);
    /// The same for a pattern, with the camera on its place. A ball or a split plays at the usual speed.
    void replayPattern(const PatternRecord& pattern);

    CreatureId selection() const;
    /// kNoCreature clears the selection.
    void select(CreatureId id);
    bool isFollowing() const;
    void setFollowing(bool following);

    /// Journals a change to the running world; in the past it makes a branch. Throws InputError when the
    /// command does not fit.
    void apply(const Command& command);
    /// The same as a step that Undo takes back.
    void intervene(const Command& command);
    /// Starts a branch at this moment. An empty name picks one.
    void fork(const QString& name = {});
    void renameBranch(BranchId branch, const QString& name);
    /// Also those that grew from it, and their bookmarks. It pauses.
    void removeBranch(BranchId branch);
    /// Whether charts draw a branch. The one on show always is, and the others are unless switched off.
    bool isOverlaid(BranchId branch) const;
    void setOverlaid(BranchId branch, bool overlaid);
    void setBookmarks(std::vector<Bookmark> bookmarks);

Q_SIGNALS:
    /// Another run is open: forget the old one. Every ...Changed signal follows.
    void runStarted();
    /// The run has come to its opening, or the user has stopped it on the way. A restart opens at once.
    void opened(const shoal::OpeningView& view, bool restarted);
    /// Up to once a frame.
    void snapshotChanged();
    /// The records or the moment on show changed. A few times a second at most, and never left out at the
    /// end.
    void recordsChanged();
    /// The list of branches, a name, the one on show or the overlaid ones.
    void branchesChanged();
    void bookmarksChanged();
    /// The activity, its progress or a speed.
    void playbackChanged();
    void selectionChanged();
    void followingChanged();
    /// The view is to show a place, from this far.
    void placeRequested(shoal::Vec3 place, float distance);
    /// The title, or whether anything is unsaved.
    void fileChanged();
    /// For any panel to send: the window first asks about unsaved work, then restarts.
    void restartRequested();
    void openRequested(const shoal::Scenario& scenario);
    /// Plain text for the user: a run that could not be opened or could not go on.
    void failed(const QString& text);
    /// Plain text of less weight, such as a refused command.
    void warned(const QString& text);

private:
    struct Parts;
    class Intervention;
    /// Goes on from the moment of the command, without it. False when the run on show cannot.
    bool takeBack(const Command& command, const QString& label);
    void replay(Tick start, Tick end, bool slowly);
    void drain();
    void adopt(std::shared_ptr<const RunState> state);
    void beginRun();
    void arrive();
    void followSchedule();

    std::shared_ptr<const RunState> state_;
    std::unique_ptr<Parts> parts_;
};

}  // namespace shoal::ui
