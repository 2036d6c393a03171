#include "ui/scene/camera/chase_caption.h"

namespace shoal::ui {
namespace {

/// A caption stays until this long has passed both in the run and for the viewer, s.
constexpr float kChaseCaptionSeconds = 3;

}  // namespace

void ChaseCaption::watch(const SceneFrame& frame, float elapsed) {
    const Snapshot& snapshot = *frame.snapshot;
    const auto& focus = snapshot.focus;
    if (!focus || focus->id != frame.selection || !focus->lastHunt) {
        *this = {};
        return;
    }
    const EndedHunt& hunt = *focus->lastHunt;
    const double age = snapshot.scenario->seconds(snapshot.tick - hunt.end);
    // It would be read as news of the next chase.
    if (focus->target != kNoCreature && age > 1) return text_.clear();
    const bool recent = age < kChaseCaptionSeconds;
    if (hunter_ != focus->id || end_ != hunt.end) *this = {};
    hunter_ = focus->id;
    end_ = hunt.end;
    shownFor_ += elapsed;
    // It is worded once, since the prey moves on.
    if (recent && text_.isEmpty()) text_ = describe(snapshot, focus->creature, hunt);
    if (!recent && shownFor_ > kChaseCaptionSeconds) text_.clear();
}

QString ChaseCaption::describe(const Snapshot& snapshot, CreatureRef hunter, const EndedHunt& hunt) {
    const QString name = QString::fromStdString(snapshot.scenario->species.at(hunter.species).name);
    const QString prey = QString::fromStdString(snapshot.scenario->species.at(hunt.preySpecies).name);
    switch (hunt.outcome) {
        case HuntOutcome::Caught:
            return tr("Caught. The %1 has its %2.").arg(name, prey);
        case HuntOutcome::OutOfAir:
            return tr("Out of air. The %1 must let the %2 go.").arg(name, prey);
        case HuntOutcome::TimedOut:
            return tr("Too long a chase. The %1 gives up on the %2.").arg(name, prey);
        case HuntOutcome::TargetGone:
            return tr("Too late. Something else took the %1.").arg(prey);
        default:
            break;
    }
    if (snapshot.species[hunter.species].state[hunter.row] == State::Flee)
        return tr("The %1 breaks off the chase, and flees.").arg(name);
    if (hunt.outcome == HuntOutcome::BrokeOff) return tr("The %1 breaks off the chase.").arg(name);
    if (const auto escaped = snapshot.find(hunt.prey)) {
        const std::vector<float>& sheltered = snapshot.species[escaped->species].sheltered;
        if (!sheltered.empty() && sheltered[escaped->row] > 0)
            return tr("Escaped. The %1 is safe in the coral.").arg(prey);
    }
    return tr("Escaped. The %1 has lost sight of the %2.").arg(name, prey);
}

}  // namespace shoal::ui
