#include "ui/document/document.h"

#include <QRegularExpression>
#include <QTimer>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "core/measures/recording.h"
#include "core/scenario/edit.h"
#include "core/scenario/validation/validation.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/document/wording.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/unsaved_work.h"

namespace shoal::ui {
namespace {

constexpr int kRecordsSignalMs = 250;
constexpr double kHuntReplaySpeed = 0.25;
constexpr double kHuntReplayMarginSeconds = 1;

/// What the user has added to a run. Live edits are left out, because the draft holds them.
struct RunWork {
    std::vector<std::string> branchNames;
    std::size_t interventions = 0;
    std::vector<Bookmark> bookmarks;

    RunWork(const std::vector<Branch>& branches, std::vector<Bookmark> marks) : bookmarks(std::move(marks)) {
        for (const Branch& branch : branches) {
            branchNames.push_back(branch.name);
            interventions += std::ranges::count_if(branch.journal.items(), [](const JournalEntry& entry) {
                return entry.command.action != Action::Set;
            });
        }
    }

    bool operator==(const RunWork&) const = default;
};

/// What becomes true once the Runner has opened a run.
struct Opening {
    std::optional<ScenarioFile> file{};  ///< absent for a restart, which keeps the draft
    std::filesystem::path runPath{};
    bool unsaved = false;
};

/// A [view] that waits for its run and its moment.
struct Arrival {
    std::uint64_t generation = 0;
    OpeningView view{};
    std::optional<Tick> tick{};
    bool thenPlay = false;
    bool restarted = false;
};

Scenario withLiveEdits(const History& history) {
    Scenario scenario = history.scenario;
    for (const JournalEntry& entry : history.branches.at(history.branch).journal.items()) {
        if (entry.command.action == Action::Set)
            setParameter(scenario, entry.command.key, entry.command.value);
    }
    return scenario;
}

void requireFitting(const Scenario& world, const Command& command) {
    if (world.recording && command.action != Action::Set)
        throw InputError(
            Document::tr("Real animals take no interventions; watch the model to try one.").toStdString());
    validateCommand(world, command);
}

bool samePlayback(const RunState& a, const RunState& b) {
    return a.activity == b.activity && a.playing == b.playing && a.progress == b.progress &&
           a.speed == b.speed && a.achievedSpeed == b.achievedSpeed;
}

/// The commands for all that an edit changed and a running world can take, in an order that works: a constant
/// comes before the formula that reads it.
std::vector<Command> liveEdits(const Scenario& before, const Scenario& after, Scenario running) {
    std::vector<ParameterRef> waiting = allParameters(after);
    std::erase_if(waiting, [&](const ParameterRef& ref) {
        const auto old = counterpart(after, ref, before);
        return !old || isTitle(ref) || writtenValueOf(before, *old) == writtenValueOf(after, ref);
    });
    std::vector<Command> commands;
    const auto take = [&](const ParameterRef& ref) {
        const std::optional<Command> command = liveEdit(after, ref, running);
        if (!command) return false;
        setParameter(running, command->key, command->value);
        commands.push_back(*command);
        return true;
    };
    while (std::erase_if(waiting, take) > 0) continue;
    return commands;
}

}  // namespace

struct Document::Parts {
    ScenarioDraft draft;
    UnsavedWork unsavedWork;
    RunOptions options;
    std::map<std::uint64_t, Opening> openings;
    std::optional<Arrival> arrival;
    bool showedOpening = false;
    std::filesystem::path runPath;
    std::optional<RunWork> work;
    std::optional<RunWork> savedWork;
    double speed = 1;
    bool replaying = false;
    CreatureId selection = kNoCreature;
    bool following = false;
    std::set<BranchId> hiddenBranches;
    QTimer recordsTimer;
    bool recordsStale = false;

    /// The user has taken over, so an opening is shown wherever the run then is.
    void stopWaiting() {
        if (arrival) arrival = {arrival->generation, arrival->view, std::nullopt, false, arrival->restarted};
    }

    std::mutex mailboxMutex;
    std::vector<RunNotice> notices;
    std::atomic<bool> drainPosted = false;
    Runner::Connection stateConnection;
    Runner::Connection noticeConnection;
    Runner runner;  ///< last, so that its worker is joined before anything that its slots use is gone
};

class Document::Intervention : public QUndoCommand {
public:
    Intervention(Document& document, Command command, QString label)
        : QUndoCommand(plainMenuText(label.left(60))),
          document_(document),
          command_(std::move(command)),
          label_(std::move(label)) {}

    void redo() override { document_.parts_->runner.apply(command_); }

    void undo() override {
        if (document_.takeBack(command_, label_)) return;
        setObsolete(true);
        Q_EMIT document_.warned(tr("“%1” cannot be undone in the run on show.").arg(label_));
    }

private:
    Document& document_;
    Command command_;
    QString label_;
};

Document::Document(QObject* parent) : QObject(parent), parts_(std::make_unique<Parts>()) {
    Parts* parts = parts_.get();
    const auto wake = [this, parts] {
        if (parts->drainPosted.exchange(true)) return;
        QMetaObject::invokeMethod(this, &Document::drain, Qt::QueuedConnection);
    };
    parts->stateConnection = parts->runner.onState([wake](const auto&) { wake(); });
    parts->noticeConnection = parts->runner.onNotice([wake, parts](const RunNotice& notice) {
        const std::scoped_lock lock(parts->mailboxMutex);
        parts->notices.push_back(notice);
        wake();
    });

    parts->recordsTimer.setSingleShot(true);
    parts->recordsTimer.setInterval(kRecordsSignalMs);
    connect(&parts->recordsTimer, &QTimer::timeout, this, [this] {
        if (!std::exchange(parts_->recordsStale, false)) return;
        Q_EMIT recordsChanged();
        parts_->recordsTimer.start();
    });

    connect(&parts->draft, &ScenarioDraft::changed, this, &Document::fileChanged);
    connect(&parts->draft, &ScenarioDraft::edited, this, [this](const Scenario& before) {
        if (!hasRun()) return;
        const Scenario& after = draft().scenario();
        for (const Command& command : liveEdits(before, after, scenario())) parts_->runner.apply(command);
        if (after.schedule != before.schedule) followSchedule();
    });
}

Document::~Document() = default;

void Document::followSchedule() {
    const Scenario& running = *state_->scenario;
    Scenario planned = running;
    planned.schedule = draft().scenario().schedule;
    if (findErrors(planned).empty() && differsOnlyInFuture(running, planned.schedule, branches())) {
        parts_->runner.reschedule(std::move(planned.schedule));
    } else {
        Q_EMIT warned(
            tr("The run on show cannot take this change to the schedule. Restart (Ctrl+R) to see it."));
    }
}

void Document::open(const ScenarioFile& file) {
    parts_->openings[parts_->runner.open(file.scenario, parts_->options)] = {.file = file};
}

void Document::open(const Scenario& scenario) {
    open(ScenarioFile{.scenario = scenario});
}

void Document::open(const History& history, const std::filesystem::path& path) {
    ScenarioFile file{.scenario = withLiveEdits(history)};
    parts_->openings[parts_->runner.open(history, parts_->options)] = {
        .file = std::move(file), .runPath = path, .unsaved = path.empty()};
}

void Document::showOpening(const OpeningView& view, std::optional<Tick> tick, bool thenPlay) {
    if (parts_->openings.empty()) return;
    if (tick) runTo(*tick);
    if (thenPlay && !tick) play();
    parts_->arrival = {parts_->openings.rbegin()->first, view, tick, thenPlay && tick};
}

void Document::openAndPlay(const ScenarioFile& file) {
    const OpeningView& view = file.scenario.front.view;
    const Tick tick = findRefusals(file.scenario).empty() ? file.scenario.nearestTick(view.at) : 0;
    open(file);
    showOpening(view, tick > 0 ? std::optional(tick) : std::nullopt, true);
}

void Document::arrive() {
    std::optional<Arrival>& waiting = parts_->arrival;
    if (!waiting) return;
    const Arrival arrival = *waiting;
    if (arrival.generation < state_->generation) waiting.reset();
    if (arrival.generation != state_->generation || arrival.tick.value_or(tick()) != tick()) return;
    waiting.reset();
    parts_->showedOpening = true;
    Q_EMIT opened(arrival.view, arrival.restarted);
    if (arrival.thenPlay) play();
}

void Document::restart() {
    // The draft still belongs to the old run while another file is being opened.
    const auto opensFile = [](const auto& entry) { return entry.second.file.has_value(); };
    if (!hasRun() || std::ranges::any_of(parts_->openings, opensFile)) return;
    validate(draft().scenario());
    const bool playing = state_->playing || (parts_->arrival && parts_->arrival->thenPlay);
    const bool opens = parts_->showedOpening || parts_->arrival;
    const std::uint64_t generation = parts_->runner.open(draft().scenario(), parts_->options);
    parts_->openings[generation] = {};
    if (opens)
        parts_->arrival = {
            .generation = generation, .view = draft().scenario().front.view, .restarted = true};
    if (playing) play();
}

void Document::requestOpen(const Scenario& scenario) {
    Q_EMIT openRequested(scenario);
}

void Document::settle() {
    // Arriving at an opening makes requests of its own.
    for (int round = parts_->arrival ? 2 : 1; round > 0; --round) {
        parts_->runner.settled().wait();
        drain();
    }
    if (std::exchange(parts_->recordsStale, false)) Q_EMIT recordsChanged();
}

void Document::drain() {
    parts_->drainPosted = false;
    std::vector<RunNotice> notices;
    {
        const std::scoped_lock lock(parts_->mailboxMutex);
        notices.swap(parts_->notices);
    }
    if (auto latest = parts_->runner.state(); latest && latest != state_) adopt(std::move(latest));
    if (hasRun()) arrive();
    for (const RunNotice& notice : notices) {
        using Kind = RunNotice::Kind;
        if (notice.kind == Kind::OpenFailed && !parts_->openings.empty()) {
            parts_->openings.erase(parts_->openings.begin());
        }
        if (notice.kind == Kind::OpenFailed || notice.kind == Kind::StepFailed) {
            Q_EMIT failed(toQt(notice.message));
        } else {
            Q_EMIT warned(toQt(notice.message));
        }
    }
}

void Document::adopt(std::shared_ptr<const RunState> state) {
    const auto old = std::exchange(state_, std::move(state));
    const auto oldWork = std::exchange(parts_->work, RunWork(branches(), bookmarks()));
    const bool fresh = !old || !oldWork || old->generation != state_->generation;
    if (fresh) beginRun();

    const bool newBranches =
        fresh || old->branch != branch() || oldWork->branchNames != parts_->work->branchNames;
    if (fresh || old->snapshot != snapshot()) Q_EMIT snapshotChanged();
    if (newBranches) Q_EMIT branchesChanged();
    if (fresh || old->bookmarks != bookmarks()) Q_EMIT bookmarksChanged();
    if (fresh || !samePlayback(*old, *state_)) Q_EMIT playbackChanged();
    if (fresh || oldWork != parts_->work) Q_EMIT fileChanged();
    if (newBranches || old->revision != state_->revision || old->snapshot->tick != tick()) {
        parts_->recordsStale = !newBranches && parts_->recordsTimer.isActive();
        if (parts_->recordsStale) return;
        Q_EMIT recordsChanged();
        parts_->recordsTimer.start();
    }
}

void Document::beginRun() {
    Opening opening = std::move(parts_->openings[state_->generation]);
    std::erase_if(parts_->openings, [this](const auto& entry) { return entry.first <= state_->generation; });
    parts_->runPath = opening.runPath;
    parts_->savedWork = opening.unsaved ? std::nullopt : parts_->work;
    parts_->hiddenBranches.clear();
    parts_->showedOpening = parts_->showedOpening && !opening.file;
    parts_->selection = kNoCreature;
    parts_->following = false;
    parts_->runner.setFocus(kNoCreature);
    const std::vector<Diagnostic> warnings =
        opening.file ? opening.file->warnings : std::vector<Diagnostic>();
    if (opening.file) draft().reset(std::move(*opening.file));
    Q_EMIT runStarted();
    // Those of the text and of --set, which the scenario itself does not show.
    const std::vector<Diagnostic> ofScenario = findWarnings(scenario());
    for (const Diagnostic& warning : warnings) {
        if (std::ranges::count(ofScenario, warning.message, &Diagnostic::message) == 0)
            Q_EMIT warned(toQt(warning.text()));
    }
    Q_EMIT selectionChanged();
    Q_EMIT followingChanged();
}

Scenario Document::wholeScenario() const {
    Scenario whole = scenario();
    whole.place = state_->scenario->place;
    whole.schedule = state_->scenario->schedule;
    return whole;
}

QString Document::title() const {
    if (!runPath().empty()) return pathToQt(runPath().filename());
    if (!draft().path().empty()) return pathToQt(draft().path().filename());
    const std::string& name = draft().scenario().name;
    return name.empty() ? tr("Untitled") : toQt(name);
}

QString Document::fileStem() const {
    const std::filesystem::path& path = runPath().empty() ? draft().path() : runPath();
    if (!path.empty()) return pathToQt(path.stem());
    const QRegularExpression gaps(R"(\W+)", QRegularExpression::UseUnicodePropertiesOption);
    const QString stem = title().toLower().split(gaps, Qt::SkipEmptyParts).join('-').left(60);
    return stem.isEmpty() ? "shoal" : stem;
}

ScenarioDraft& Document::draft() const {
    return parts_->draft;
}

std::future<History> Document::capture() {
    return parts_->runner.capture();
}

const std::filesystem::path& Document::runPath() const {
    return parts_->runPath;
}

bool Document::hasUnsavedRun() const {
    return parts_->work != parts_->savedWork && !draft().scenario().recording;
}

void Document::markRunSaved(const History& history, const std::filesystem::path& path) {
    parts_->runPath = path;
    parts_->savedWork = RunWork(history.branches, history.bookmarks);
    if (draft().scenario() == withLiveEdits(history)) draft().markSaved();
    Q_EMIT fileChanged();
}

UnsavedWork& Document::unsavedWork() const {
    return parts_->unsavedWork;
}

void Document::setHistoryBytes(std::size_t bytes) {
    parts_->options.historyBytes = bytes;
    parts_->runner.setHistoryBytes(bytes);
}

bool Document::isPlaying() const {
    return hasRun() && (state_->playing || state_->activity == Activity::RunningTo);
}

void Document::play() {
    parts_->stopWaiting();
    parts_->replaying = false;
    parts_->runner.setSpeed(speed());  // a replayed hunt has its own
    const Scenario* played = &draft().scenario();
    for (const auto& entry : parts_->openings) {
        if (const auto& file = entry.second.file) played = &file->scenario;
    }
    if (!played->recording) return parts_->runner.play();
    const Tick end = played->nearestTick(played->recording->end());
    if (parts_->openings.empty() && tick() >= end) seek(0);
    parts_->runner.playUntil(end);
}

void Document::pause() {
    parts_->stopWaiting();
    parts_->runner.pause();
}

void Document::step() {
    parts_->stopWaiting();
    parts_->runner.step();
}

void Document::cancel() {
    parts_->stopWaiting();
    parts_->runner.cancel();
}

double Document::speed() const {
    return parts_->speed;
}

double Document::speedInUse() const {
    if (hasRun() && state_->activity == Activity::RunningTo) return kUnlimitedSpeed;
    return parts_->replaying && isPlaying() ? kHuntReplaySpeed : speed();
}

void Document::setSpeed(double speed) {
    parts_->replaying = false;
    parts_->speed = speed;
    parts_->runner.setSpeed(speed);
    Q_EMIT playbackChanged();
}

void Document::runTo(Tick tick) {
    parts_->stopWaiting();
    parts_->runner.runTo(tick);
}

void Document::seek(Tick tick, BranchId branch) {
    parts_->stopWaiting();
    parts_->runner.seek(tick, branch);
}

void Document::replay(Tick start, Tick end, bool slowly) {
    const Tick margin = scenario().nearestTick(kHuntReplayMarginSeconds);
    pause();
    seek(std::max<Tick>(0, start - margin));
    parts_->replaying = slowly;
    parts_->runner.setSpeed(slowly ? kHuntReplaySpeed : speed());
    parts_->runner.playUntil(std::min(end + margin, state_->current().end));
}

void Document::replayHunt(const HuntRecord& hunt) {
    select(hunt.hunter);
    setFollowing(true);
    replay(hunt.start, hunt.tick, true);
}

void Document::replayPattern(const PatternRecord& pattern) {
    const float distance = pattern.viewingDistance(scenario());
    setFollowing(false);
    if (std::isfinite(distance + glm::length(pattern.place))) Q_EMIT placeRequested(pattern.place, distance);
    replay(pattern.start, pattern.tick, pattern.isBrief());
}

CreatureId Document::selection() const {
    return parts_->selection;
}

void Document::select(CreatureId id) {
    if (std::exchange(parts_->selection, id) == id) return;
    parts_->runner.setFocus(id);
    if (id == kNoCreature) setFollowing(false);
    Q_EMIT selectionChanged();
}

bool Document::isFollowing() const {
    return parts_->following;
}

void Document::setFollowing(bool following) {
    if (std::exchange(parts_->following, following) != following) Q_EMIT followingChanged();
}

void Document::apply(const Command& command) {
    if (!hasRun()) return;
    requireFitting(scenario(), command);
    parts_->runner.apply(command);
}

void Document::intervene(const Command& command) {
    if (!hasRun()) return;
    requireFitting(scenario(), command);
    draft().undoStack().push(new Intervention(*this, command, Wording(draft().scenario()).command(command)));
}

bool Document::takeBack(const Command& command, const QString& label) {
    // The run that is being opened would clear the undo stack in the middle of this.
    if (!parts_->openings.empty()) return false;
    const bool playing = state_->playing;
    cancel();
    settle();
    const std::shared_ptr<const RunState> state = state_;
    const Branch& shown = state->current();
    const auto journal = shown.journal.items();
    std::size_t place = journal.size();
    while (place > 0 && journal[place - 1].command != command) --place;
    if (place-- == 0) return false;

    // A branch only grows, so the run goes on in another, which parts from it a step earlier.
    const Tick tick = journal[place].tick;
    std::size_t first = 0;
    if (tick > 0) {
        setOverlaid(branch(), false);
        seek(tick - 1);
        fork(tr("without “%1”").arg(label.left(40)));
        step();
    } else if (shown.parent != kNoBranch && place >= shown.inheritedCommands) {
        setOverlaid(branch(), false);
        seek(0, shown.parent);
        first = shown.inheritedCommands;
    } else if (branches().size() == 1 && bookmarks().empty()) {
        parts_->openings[parts_->runner.open(*state->scenario, parts_->options)] = {};
    } else {
        return false;
    }
    for (const JournalEntry& entry : journal.subspan(first, place - first)) {
        if (entry.tick == tick) parts_->runner.apply(entry.command);
    }
    if (playing) play();
    return true;
}

void Document::fork(const QString& name) {
    parts_->runner.fork(name.toStdString());
}

void Document::renameBranch(BranchId branch, const QString& name) {
    parts_->runner.renameBranch(branch, name.toStdString());
}

void Document::removeBranch(BranchId branch) {
    std::set<BranchId> hidden;
    for (BranchId id = 0, newId = 0; id < std::ssize(branches()); ++id) {
        if (branch > 0 && descendsFrom(branches(), id, branch)) continue;
        if (parts_->hiddenBranches.contains(id)) hidden.insert(newId);
        ++newId;
    }
    parts_->hiddenBranches = std::move(hidden);
    parts_->runner.removeBranch(branch);
}

bool Document::isOverlaid(BranchId branch) const {
    return (hasRun() && branch == this->branch()) || !parts_->hiddenBranches.contains(branch);
}

void Document::setOverlaid(BranchId branch, bool overlaid) {
    const bool changed =
        overlaid ? parts_->hiddenBranches.erase(branch) > 0 : parts_->hiddenBranches.insert(branch).second;
    if (changed) Q_EMIT branchesChanged();
}

void Document::setBookmarks(std::vector<Bookmark> bookmarks) {
    parts_->runner.setBookmarks(std::move(bookmarks));
}

std::function<History(const Progress&)> Document::captureForJob() {
    return [captured = std::make_shared<std::future<History>>(capture())](const Progress& progress) {
        while (captured->wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
            progress.check();
        return captured->get();
    };
}

}  // namespace shoal::ui
