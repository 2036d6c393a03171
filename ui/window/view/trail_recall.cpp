#include "ui/window/view/trail_recall.h"

#include "core/history/run.h"
#include "ui/document/document.h"
#include "ui/scene/scene_view.h"

namespace shoal::ui {
namespace {

/// Scrubbing and fast play start no replay until they have stopped for this long.
constexpr int kRecallMilliseconds = 150;
/// Frames farther apart than this make a trail of corners, s.
constexpr double kLongestTrailStep = 1;
constexpr double kRecallInterval = 0.1;
/// Creatures times steps. A crowded world gets a shorter trail.
constexpr double kMostRecallWork = 1e7;

/// In ticks.
Tick recallSpan(const Snapshot& now) {
    const auto affordable = static_cast<Tick>(kMostRecallWork / static_cast<double>(now.headCount() + 1));
    const Tick span = std::min(now.scenario->nearestTick(Trail::kSeconds), affordable);
    return now.scenario->seconds(span) < kLongestTrailStep ? 0 : std::min(span, now.tick);
}

Trail replayTrail(const History& history, const Snapshot& now, CreatureId id, const std::stop_token& stop) {
    Run run(history, {.simulation = {.threads = 1}});
    const Tick from = now.tick - recallSpan(now);
    const Tick every = std::max<Tick>(1, now.scenario->nearestTick(kRecallInterval));
    Trail trail;
    run.beginSeek(history.branch, from);
    do {
        if (run.tick() < from || (now.tick - run.tick()) % every != 0) continue;
        SceneFrame frame = SceneFrame::of(std::make_shared<const Snapshot>(run.simulation().snapshot()));
        frame.selection = id;
        trail.watch(frame);
    } while (run.tick() < now.tick && run.step(stop));
    return trail;
}

}  // namespace

TrailRecall::TrailRecall(Document& document, SceneView& view)
    : QObject(&view), document_(document), view_(view) {
    timer_.setInterval(kRecallMilliseconds);
    connect(&timer_, &QTimer::timeout, this, [this] {
        if (!replay_.isBusy()) start();
        if (!replay_.isBusy()) timer_.stop();
    });
    connect(&document, &Document::runStarted, this, [this] {
        selection_ = kNoCreature;
        replay_.cancel();
    });
    connect(&document, &Document::snapshotChanged, this, &TrailRecall::notice);
    connect(&document, &Document::selectionChanged, this, &TrailRecall::notice);
    connect(&document, &Document::playbackChanged, this, &TrailRecall::notice);
    connect(&view, &SceneView::settingsChanged, this, &TrailRecall::notice);
    connect(&view, &SceneView::finishing, this, [this] {
        replay_.wait();
        start();
        replay_.wait();
    });
}

bool TrailRecall::wanted() const {
    if (!missing_ || selection_ == kNoCreature || !view_.canRender() ||
        !view_.settings().shows(Overlay::Trail))
        return false;
    const RunState& state = *document_.state();
    // Another version's run would replay along another path.
    return state.exact && (state.activity == Activity::Paused || state.activity == Activity::Playing);
}

void TrailRecall::notice() {
    if (!document_.hasRun()) return;
    const double time = document_.snapshot()->time();
    const bool broken = document_.state()->jumps != jumps_ || document_.selection() != selection_ ||
                        std::abs(time - time_) > kLongestTrailStep;
    jumps_ = document_.state()->jumps;
    selection_ = document_.selection();
    time_ = time;
    if (broken) {
        replay_.cancel();
        missing_ = true;
    }
    if (wanted() && (broken || !timer_.isActive())) timer_.start();
}

void TrailRecall::start() {
    if (!wanted()) return;
    missing_ = false;
    if (recallSpan(*document_.snapshot()) == 0) return;
    const auto replay = [this, captured = document_.captureForJob(), now = document_.snapshot(),
                         id = selection_](const Progress& progress) {
        past_ = replayTrail(captured(progress), *now, id, progress.stop);
    };
    replay_.start(replay, [this](const QString& failure) {
        // A past that cannot be restored is for a seek to report. The trail then starts at the present.
        if (failure.isEmpty() && !replay_.wasCanceled()) view_.recallTrail(past_);
    });
}

}  // namespace shoal::ui
