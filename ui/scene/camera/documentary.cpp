#include "ui/scene/camera/documentary.h"

#include "core/sim/alarm_level.h"
#include "ui/scene/camera/follow_shot.h"
#include "ui/scene/camera/sightline.h"
#include "ui/scene/frame/scene_math.h"

namespace shoal::ui {
namespace {

using Topic = Documentary::Topic;

// In the viewer's seconds.
constexpr float kShortestShot = 3.5F;
constexpr float kLongestShot = 9;
constexpr float kEndingShown = 2;
/// For this long after a chase other events come first, for variety.
constexpr float kChaseRespite = 3;
constexpr float kPatternRespite = 30;

constexpr std::size_t kSubjectsConsidered = 4000;

QString documentaryName(const Snapshot& snapshot, SpeciesIndex species) {
    return QString::fromStdString(snapshot.scenario->species.at(species).name);
}

int oxygenPercent(const Snapshot& snapshot, CreatureRef creature) {
    const std::vector<float>& oxygen = snapshot.species[creature.species].oxygen;
    return oxygen.empty() ? -1 : static_cast<int>(std::lround(100 * oxygen[creature.row]));
}

bool hasAirToSpare(const Snapshot& snapshot, CreatureRef creature) {
    // The alarm's level falls as the animal rises.
    constexpr int kSlack = 3;
    const auto alarm = alarmLevel(snapshot, creature);
    return !alarm || oxygenPercent(snapshot, creature) > 100 * *alarm + kSlack;
}

Topic topicOfCreature(const SceneFrame& frame, CreatureRef creature) {
    const Species& species = frame.snapshot->scenario->species[creature.species];
    if (frame.position(creature).y > species.body.radius) return Topic::Breach;
    const State state = frame.snapshot->species[creature.species].state[creature.row];
    if (state == State::Surface) return Topic::Alarm;
    if (state == State::Breathe) return Topic::Breath;
    return species.perceptionRadius() > 0 && !active(species.hunt) ? Topic::School : Topic::Portrait;
}

const ActiveHunt* huntBy(const Snapshot& snapshot, CreatureRef hunter) {
    const auto found = std::ranges::find_if(snapshot.hunts, [&](const ActiveHunt& hunt) {
        return hunt.hunter.species == hunter.species && hunt.hunter.row == hunter.row;
    });
    return found == snapshot.hunts.end() ? nullptr : &*found;
}

bool isHiding(const Snapshot& snapshot, CreatureRef creature) {
    const std::vector<float>& sheltered = snapshot.species[creature.species].sheltered;
    return !sheltered.empty() && sheltered[creature.row] > 0;
}

const PatternRecord* latestLike(const Snapshot& snapshot, const PatternRecord& pattern) {
    const auto found = std::ranges::find_if(snapshot.patterns, [&](const PatternRecord& other) {
        return other.species == pattern.species && other.pattern == pattern.pattern;
    });
    return found == snapshot.patterns.end() ? nullptr : &*found;
}

}  // namespace

bool Documentary::advance(const SceneFrame& frame, float elapsed, const CameraPose& camera) {
    // While the run is paused the shot is held.
    if (frame.time == lastTime_ && shot_.topic != Topic::None) elapsed = 0;
    age_ += elapsed;
    sinceChase_ = shot_.topic == Topic::Chase ? 0 : sinceChase_ + elapsed;
    for (float& respite : patternRespite_) respite -= elapsed;

    auto subject = scene::locate(*frame.snapshot, shot_.subject);
    if (sinceEnding_ >= 0) {
        sinceEnding_ += elapsed;
    } else if (subject && !stillGoingOn(frame, *subject)) {
        sinceEnding_ = 0;
        caption_ = describeEnding(frame, *subject);
    }
    lastTime_ = frame.time;

    const bool over = !subject || (isHiding(*frame.snapshot, *subject) && age_ > 1) ||
                      (sinceEnding_ > kEndingShown && age_ > kShortestShot) ||
                      (shot_.topic != Topic::Chase && age_ > kLongestShot) || age_ > 2 * kLongestShot;
    const bool filler = shot_.topic <= Topic::Portrait && age_ > kShortestShot;
    bool cut = false;
    if (over || filler) {
        const Shot next = bestShot(frame, camera.target);
        cut = over || next.topic > Topic::Breath;
        if (cut) {
            shot_ = next;
            age_ = 0;
            sinceEnding_ = -1;
            ++shotCount_;
            subject = scene::locate(*frame.snapshot, shot_.subject);
            yaw_ = camera.yaw;
            detour_ = 0;
            if (shot_.topic == Topic::Pattern)
                patternRespite_.at(static_cast<std::size_t>(shot_.pattern.pattern)) = kPatternRespite;
        }
    }
    if (!subject) {
        caption_.clear();
        return false;
    }
    // Stay on the side of the subject where the camera already is.
    if (cut) side_ = scene::turnBetween(yawAlong(frame.heading(*subject)), camera.yaw) < 0 ? -1 : 1;
    frameShot(frame, *subject);
    avoidGround(frame, *subject);
    if (sinceEnding_ < 0) caption_ = describe(frame, *subject);
    return cut;
}

Documentary::Shot Documentary::bestShot(const SceneFrame& frame, Vec3 near) const {
    const Snapshot& snapshot = *frame.snapshot;
    Shot best;
    const auto consider = [&](Shot shot, CreatureRef subject) {
        shot.subject = snapshot.species[subject.species].id[subject.row];
        shot.score += 1 / (1 + glm::distance(frame.position(subject), near) / 20);
        if (shot.subject == shot_.subject && shot.topic == shot_.topic) shot.score -= 1.5F;
        if (isHiding(snapshot, subject)) shot.score -= 20;
        if (best.topic == Topic::None || shot.score > best.score) best = shot;
    };

    for (const ActiveHunt& hunt : snapshot.hunts) {
        const auto& params = snapshot.scenario->species[hunt.hunter.species].hunt;
        const double spent =
            params ? snapshot.scenario->seconds(snapshot.tick - hunt.start) / params->duration : 0;
        const float gap = glm::distance(frame.position(hunt.hunter), frame.position(hunt.prey)) /
                          scene::bodyLength(snapshot, hunt.hunter.species);
        const float score =
            (sinceChase_ < kChaseRespite ? 5.0F : 12.0F) + 2 / (1 + gap / 3) - 2 * static_cast<float>(spent);
        consider({Topic::Chase, kNoCreature, snapshot.species[hunt.prey.species].id[hunt.prey.row],
                  hunt.prey.species, score},
                 hunt.hunter);
    }

    for (const PatternRecord& pattern : snapshot.patterns) {
        const std::size_t count = snapshot.species[pattern.species].size();
        // A brief one would be over before the camera came from afar.
        const bool lasts = !pattern.isBrief();
        const float away = glm::distance(pattern.place, near);
        if (count == 0 || patternRespite_.at(static_cast<std::size_t>(pattern.pattern)) > 0 ||
            !(away < (lasts ? Space::kNoWall : 2 * pattern.viewingDistance(*snapshot.scenario))))
            continue;
        CreatureRef member{pattern.species, 0};
        for (std::uint32_t row = 0; row < count; row += scene::strideFor(count, kSubjectsConsidered)) {
            if (glm::distance(frame.position({pattern.species, row}), pattern.place) <
                glm::distance(frame.position(member), pattern.place))
                member.row = row;
        }
        consider({.topic = Topic::Pattern, .score = lasts ? 9.5F : 15, .pattern = pattern}, member);
    }

    for (std::size_t index = 0; index < snapshot.species.size(); ++index) {
        const SpeciesSnapshot& species = snapshot.species[index];
        const bool itsTurn = index == shotCount_ % snapshot.species.size();
        const std::size_t stride = scene::strideFor(species.size(), kSubjectsConsidered);
        for (std::size_t row = 0; row < species.size(); row += stride) {
            const CreatureRef creature{static_cast<SpeciesIndex>(index), static_cast<std::uint32_t>(row)};
            const Topic topic = topicOfCreature(frame, creature);
            float score = itsTurn ? 1 : 0;
            if (topic == Topic::Breath) score = 2.5F;
            if (topic == Topic::Breach) score = species.velocity.y[row] > 0 ? 6.5F : 2;
            // The animal that has just given up a chase carries the story on.
            if (topic == Topic::Alarm) score = species.id[row] == shot_.subject ? 9 : 6;
            if (topic > Topic::Portrait && topic == shot_.topic) score -= 4;
            consider({.topic = topic, .score = score}, creature);
        }
    }
    return best;
}

bool Documentary::stillGoingOn(const SceneFrame& frame, CreatureRef subject) const {
    if (shot_.topic <= Topic::Portrait) return true;
    if (shot_.topic == Topic::Pattern) return latestLike(*frame.snapshot, shot_.pattern) != nullptr;
    if (shot_.topic != Topic::Chase) return topicOfCreature(frame, subject) == shot_.topic;
    const ActiveHunt* hunt = huntBy(*frame.snapshot, subject);
    return hunt != nullptr && frame.snapshot->species[hunt->prey.species].id[hunt->prey.row] == shot_.prey;
}

void Documentary::frameShot(const SceneFrame& frame, CreatureRef subject) {
    const float length = scene::bodyLength(*frame.snapshot, subject.species);
    const Vec3 position = frame.position(subject);
    const float heading = yawAlong(frame.heading(subject));
    const Space space(frame.snapshot->scenario->world);
    const ActiveHunt* hunt = shot_.topic == Topic::Chase ? huntBy(*frame.snapshot, subject) : nullptr;
    if (hunt != nullptr) {
        // Over the hunter's shoulder, with the prey ahead.
        const Vec3 toPrey = space.offset(position, frame.position(hunt->prey));
        const float gap = std::max(glm::length(toPrey), 1e-3F);
        const float lead = std::min(0.4F * gap, 1.2F * length);
        pose_ = {position + toPrey * (lead / gap), (gap > length ? yawAlong(toPrey) : heading) + side_ * 0.9F,
                 0.08F, 1.8F * length + lead * (1.4F + 2 * std::abs(toPrey.y) / gap)};
        pose_.distance =
            std::max(pose_.distance, std::min(distanceToHold(pose_, position + toPrey), 4 * length));
    } else if (shot_.topic == Topic::School) {
        const Group group = groupAround(frame, subject);
        pose_ = {group.center, yaw_, 0.05F, distanceToShow(group, length)};
    } else if (shot_.topic == Topic::Pattern) {
        // A ball's place is kept up to date. The fish of any other swim on, and the camera goes half the way.
        const bool ball = shot_.pattern.pattern == Pattern::Ball;
        if (const PatternRecord* latest = latestLike(*frame.snapshot, shot_.pattern);
            latest != nullptr && ball)
            shot_.pattern = *latest;
        pose_ = {position + space.offset(position, shot_.pattern.place) * (ball ? 1 : 0.5F), yaw_,
                 ball ? -0.2F : 0.15F, shot_.pattern.viewingDistance(*frame.snapshot->scenario)};
    } else if (shot_.topic == Topic::Breath && position.y > -0.4F * length) {
        pose_ = atWaterline({position, heading + side_ * 1.5F, 0, 2 * length}, 1);
    } else if (shot_.topic == Topic::Breach) {
        // From the air, where the splash is.
        pose_ = {{position.x, 0.3F * length, position.z}, heading + side_ * 1.5F, 0.2F, 3 * length + 2};
    } else {
        const bool rising = shot_.topic == Topic::Alarm;
        pose_ = {position, heading + side_ * (shot_.topic == Topic::Portrait ? 1.9F : 1.2F),
                 rising ? -0.35F : 0.12F, 2.2F * length};
    }
}

/// Goes round the target, as little as will do, until no rock or coral is at the eye or in its way.
void Documentary::avoidGround(const SceneFrame& frame, CreatureRef subject) {
    const Ground ground(*frame.snapshot);
    if (!ground.seabed()) return;
    const Sightline sight(frame, subject, 2 * pose_.distance, true);
    const auto isClear = [&](float turn) {
        CameraPose pose = pose_;
        pose.yaw += turn;
        // Where the rig will have tilted it to, with room for its lag.
        Vec3 eye = pose.eye();
        eye.y = std::max(eye.y, ground.heightAt(pose.target) + 0.15F * pose.distance);
        if (staysUnder()) eye.y = std::min(eye.y, -0.1F * pose.distance);
        return eye.y >= ground.lowestEye(eye, 0.1F * pose.distance) &&
               sight.hiddenShare(eye, pose.target, 0.15F * pose.distance) < 0.5F;
    };
    for (const float turn : {0.0F, 0.4F, -0.4F, 0.8F, -0.8F, 1.4F, -1.4F, 2.2F, -2.2F, 3.1F}) {
        if (!isClear(detour_ + turn)) continue;
        detour_ += turn;
        break;
    }
    pose_.yaw += detour_;
}

QString Documentary::describePattern(const Snapshot& snapshot) const {
    const std::array<QString, kChoiceWords<Pattern>.size()> captions{
        tr("A fountain: the %1 school parts around its hunter, and closes again behind it."),
        tr("A flash expansion: the %1 school bursts outward on every side of its hunter."),
        tr("A split: the %1 school has come apart, and each part goes its own way."),
        tr("A startle wave has run through the %1 school, faster than any of them swims."),
        tr("A bait ball: the %1 school packs tight, and mills about.")};
    return captions.at(static_cast<std::size_t>(shot_.pattern.pattern))
        .arg(documentaryName(snapshot, shot_.pattern.species));
}

QString Documentary::describe(const SceneFrame& frame, CreatureRef subject) const {
    const Snapshot& snapshot = *frame.snapshot;
    const QString name = documentaryName(snapshot, subject.species);
    const QString oxygen = QString::number(oxygenPercent(snapshot, subject));
    const State state = snapshot.species[subject.species].state[subject.row];
    switch (shot_.topic) {
        case Topic::Chase: {
            const QString prey = documentaryName(snapshot, shot_.preySpecies);
            if (oxygenPercent(snapshot, subject) < 0)
                return tr("A chase: this %1 has locked on one %2.").arg(name, prey);
            return tr("A chase: this %1 has locked on one %2, with %3% of its oxygen left.")
                .arg(name, prey, oxygen);
        }
        case Topic::Pattern:
            return describePattern(snapshot);
        case Topic::Alarm:
            if (hasAirToSpare(snapshot, subject))
                return tr("With %2% of its oxygen left, this %1 rises for a breath.").arg(name, oxygen);
            return tr("Oxygen alarm. Down to %2%, this %1 drops everything and heads for the air.")
                .arg(name, oxygen);
        case Topic::Breath:
            return tr("At the surface, this %1 refills its lungs: %2%.").arg(name, oxygen);
        case Topic::Breach:
            return tr("A breach. In the air, only gravity acts on this %1.").arg(name);
        case Topic::School:
            if (state == State::Flee) return tr("A predator is near, and the %1 school scatters.").arg(name);
            return tr("No leader: each %1 reacts only to its neighbors.").arg(name);
        default:
            if (state == State::Forage) return tr("This %1 is hungry, and forages.").arg(name);
            if (state == State::Rest) return tr("This %1 rests before it hunts again.").arg(name);
            return tr("This %1 swims %2 m below the surface.")
                .arg(name, QString::number(std::max(0L, std::lround(-frame.position(subject).y))));
    }
}

QString Documentary::describeEnding(const SceneFrame& frame, CreatureRef subject) const {
    const Snapshot& snapshot = *frame.snapshot;
    const QString name = documentaryName(snapshot, subject.species);
    if (shot_.topic == Topic::Alarm && topicOfCreature(frame, subject) != Topic::Portrait) {
        return tr("Air at last: the %1 breathes.").arg(name);
    }
    if (shot_.topic == Topic::Breath) return tr("With fresh air, the %1 dives again.").arg(name);
    if (shot_.topic != Topic::Chase) return caption_;

    // Only an ending that was seen is told.
    const bool seen = frame.time >= lastTime_ && frame.time - lastTime_ < 1;
    if (!seen || shot_.preySpecies >= snapshot.species.size()) return tr("The chase is over.");
    const QString prey = documentaryName(snapshot, shot_.preySpecies);
    if (snapshot.species[subject.species].state[subject.row] == State::Surface) {
        if (hasAirToSpare(snapshot, subject))
            return tr("The %1 lets the %2 go, and rises for a breath.").arg(name, prey);
        return tr("Out of air. The %1 must let the %2 go.").arg(name, prey);
    }
    return snapshot.find(shot_.prey) ? tr("The %1 gets away.").arg(prey) : tr("The %1 is caught.").arg(prey);
}

}  // namespace shoal::ui
