#include "ui/scene/stage/subject_card.h"

#include <QTime>
#include <cmath>

#include "core/mechanisms/day/daylight.h"
#include "core/sim/alarm_level.h"
#include "ui/scene/frame/scene_math.h"
#include "ui/scene/frame/surfacing.h"

namespace shoal::ui {
namespace {

QString plainDoing(const SceneFrame& frame, CreatureRef creature) {
    const Snapshot& snapshot = *frame.snapshot;
    const Species& kind = snapshot.scenario->species[creature.species];
    const SpeciesSnapshot& creatures = snapshot.species[creature.species];
    const State state = creatures.state[creature.row];
    if (creatures.position.y[creature.row] > kind.body.radius) return SubjectCard::tr("Leaping");
    for (const RecentStrike& strike : snapshot.strikes) {
        const double age = frame.time - snapshot.scenario->seconds(strike.tick);
        if (strike.hunter.species != creature.species || strike.hunter.row != creature.row || age < 0.2)
            continue;
        if (strike.caught) return SubjectCard::tr("Eating");
        if (age < 1) return SubjectCard::tr("Missed");
    }
    if (frame.gapeOf(creatures.id[creature.row]) > 0.5F) return SubjectCard::tr("Striking");
    if (state == State::Hunt) return SubjectCard::tr("Chasing");
    if (state == State::Breathe || (!takesBreaths(kind.oxygen) && isAtSurface(snapshot, creature)))
        return SubjectCard::tr("Breathing");
    if (state == State::Surface) return SubjectCard::tr("Rising for air");
    if (state == State::Flee) return SubjectCard::tr("Fleeing");
    if (state == State::Forage) return SubjectCard::tr("Foraging");
    const float climb = creatures.heading.y[creature.row];
    if (std::abs(climb) > 0.35F) return climb < 0 ? SubjectCard::tr("Diving") : SubjectCard::tr("Rising");
    return state == State::Rest ? SubjectCard::tr("Resting") : SubjectCard::tr("Swimming");
}

}  // namespace

SubjectCard SubjectCard::of(const SceneFrame& frame, CreatureId id, bool followed) {
    const auto creature = scene::locate(*frame.snapshot, id);
    if (!creature) return {};
    const SpeciesSnapshot& creatures = frame.snapshot->species[creature->species];
    if (creatures.oxygen.empty() && !followed) return {};
    const float depth = std::max(0.0F, -creatures.position.y[creature->row]);
    return {QString::fromStdString(frame.snapshot->scenario->species[creature->species].name).simplified() +
                ' ' + QString::number(id),
            plainDoing(frame, *creature),
            isAtSurface(*frame.snapshot, *creature) ? tr("at the surface")
                                                    : tr("%1 m deep").arg(depth, 0, 'f', 1),
            creatures.oxygen.empty() ? -1 : creatures.oxygen[creature->row],
            static_cast<float>(alarmLevel(*frame.snapshot, *creature).value_or(-1))};
}

QString hourText(const Scenario& scenario, double seconds) {
    if (!active(scenario.day)) return {};
    return QTime(0, 0)
        .addSecs(static_cast<int>(std::lround(3600 * daylightAt(scenario, seconds).hour)))
        .toString("HH:mm");
}

}  // namespace shoal::ui
