#include "ui/scene/camera/follow_shot.h"

#include "core/scenario/space.h"
#include "ui/scene/camera/sightline.h"
#include "ui/scene/frame/scene_math.h"
#include "ui/scene/frame/surfacing.h"

namespace shoal::ui {
namespace {

/// The eye's height at a breath, as a share of its distance.
constexpr float kLensHeight = 0.006F;
// In the run's seconds.
constexpr double kChaseLingers = 1.2;
constexpr double kBreathLingers = 0.9;
constexpr double kBetweenDodges = 0.2;
constexpr float kDodgeLookahead = 0.5F;
/// In a run that is faster than this, rising to each breath would flicker.
constexpr float kFastestBreathWatched = 5;

}  // namespace

void FollowShot::watch(const SceneFrame& frame, CreatureRef subject, float elapsed) {
    const Snapshot& snapshot = *frame.snapshot;
    const bool first = !std::exchange(begun_, true);
    const float passed = first ? 0 : static_cast<float>(std::abs(frame.time - time_));
    const bool hurried = passed > kFastestBreathWatched * elapsed;
    const auto share = [&](float lag) { return first ? 1 : scene::catchUp(std::max(elapsed, passed), lag); };
    const auto within = [&](double then, double seconds) {
        return frame.time >= then && frame.time - then < seconds;
    };
    time_ = frame.time;
    length_ = scene::bodyLength(snapshot, subject.species);
    position_ = frame.position(subject);
    heading_ = frame.heading(subject);

    std::optional<CreatureRef> prey = scene::preyOf(snapshot, subject);
    if (prey) chasedAt_ = frame.time;
    const bool surfaced = isAtSurface(snapshot, subject);
    if (surfaced && !prey) chasedAt_ = kNever;
    const bool chasing = within(chasedAt_, kChaseLingers);
    // Prey that gets away is watched a little longer, to show how.
    if (!prey && chasing) prey = scene::locate(snapshot, prey_);
    const Vec3 wanted = prey ? Space(snapshot.scenario->world).offset(position_, frame.position(*prey))
                             : heading_ * (length_ / 2);
    const CreatureId id = prey ? snapshot.species[prey->species].id[prey->row] : kNoCreature;
    if (std::exchange(prey_, id) != id) slack_ = toPrey_ - wanted;
    slack_ *= 1 - share(prey ? 0.15F : 0.5F);
    toPrey_ = wanted + slack_;
    chase_ = std::lerp(chase_, chasing ? 1.0F : 0.0F, share(chasing ? 0.25F : 0.9F));
    close_ = std::lerp(close_, 1 - scene::ease(0.9F, 2, glm::length(toPrey_) / length_), share(0.3F));

    // A heading that points straight up or down says nothing about the yaw.
    const Vec3 ahead = glm::mix(heading_, toPrey_ / (glm::length(toPrey_) + 1e-6F), chase_ * (1 - close_));
    const float level = std::hypot(ahead.x, ahead.z);
    yaw_ +=
        scene::turnBetween(yaw_, yawAlong(ahead)) * share(std::lerp(0.9F, 0.55F, chase_) / (level + 1e-3F));

    const Species& kind = snapshot.scenario->species[subject.species];
    const SpeciesSnapshot& creatures = snapshot.species[subject.species];
    // It sets off a little before the animal arrives, since a breath may take less than a second.
    const bool arriving = creatures.state[subject.row] == State::Surface &&
                          -creatures.position.y[subject.row] - kind.body.radius <
                              std::max(0.2F * length_, 0.7F * creatures.velocity.y[subject.row]);
    if (!snapshot.scenario->world.planar && (arriving || surfaced)) breathedAt_ = frame.time;
    const bool breathing = within(breathedAt_, kBreathLingers) && !hurried && chasedAt_ != frame.time;
    breath_ = std::lerp(breath_, breathing ? 1.0F : 0.0F, share(breathing || prey ? 0.16F : 0.7F));
}

void FollowShot::dodge(const SceneFrame& frame, CreatureRef subject, float elapsed,
                       const std::function<CameraPose()>& place) {
    const glm::vec2 now = dodge_;
    if (std::abs(frame.time - dodgedAt_) >= kBetweenDodges) {
        dodgedAt_ = frame.time;
        const Sightline sight(frame, subject, 1.3F * place().distance + length_);
        const Vec3 soon = frame.snapshot->species[subject.species].velocity[subject.row] * kDodgeLookahead;
        const glm::vec2 kept = wantedDodge_;
        float least = 1e9F;
        for (const float pitch : {0.0F, 0.4F}) {
            for (const float yaw : {0.0F, 0.5F, -0.5F, 1.0F, -1.2F, -1.8F, -2.4F}) {
                dodge_ = {yaw, pitch};
                const CameraPose pose = place();
                const float hidden = sight.hiddenShare(pose.eye(), position_, 0.3F * length_) +
                                     sight.hiddenShare(pose.eye() + soon, position_ + soon, 0.3F * length_);
                // It turns only for a real gain, and comes back when the way is clear.
                const float cost = std::max(hidden, 0.3F) + 0.1F * std::abs(yaw) +
                                   0.5F * std::max(0.0F, pose.pitch - 0.3F) + 0.2F * pitch +
                                   0.08F * glm::distance(dodge_, kept);
                if (cost >= least) continue;
                least = cost;
                wantedDodge_ = dodge_;
            }
        }
    }
    dodge_ = glm::mix(now, wantedDodge_, scene::catchUp(elapsed, 0.45F));
}

CameraPose FollowShot::framed(CameraPose pose, float side) const {
    // Over the shoulder while the prey is far, and from the side for the strike and the breath.
    const float outward = std::clamp(2 * std::sin(side), -1.0F, 1.0F);
    const float turn = std::lerp(chase_ * std::lerp(-0.3F, 0.6F, close_), 0.65F, breath_);
    const float gap = glm::length(toPrey_) + 1e-6F;
    pose.target += toPrey_ * (chase_ * std::min(0.45F, 1.1F * length_ / gap));
    // A picture is lower than it is wide.
    pose.target.y = std::lerp(pose.target.y, position_.y + 0.45F * toPrey_.y, chase_);
    pose.yaw += outward * (turn + dodge_.x);
    pose.pitch += dodge_.y - 0.5F * chase_ * (1 - close_) * toPrey_.y / gap;
    pose.distance *= 1 - std::max(0.25F * chase_ * close_, 0.15F * breath_);
    return pose;
}

CameraPose FollowShot::holdingPrey(CameraPose pose, float coveredShare) const {
    float needed = pose.distance;
    for (const Vec3 offset : {toPrey_, heading_ * (0.5F * length_), heading_ * (-0.35F * length_)})
        needed = std::max(needed, distanceToHold(pose, position_ + offset, coveredShare));
    pose.distance = std::lerp(pose.distance, needed, std::min(1.0F, 2 * chase_));
    if (chase_ > 0.01F)
        pose.distance = std::max(pose.distance, distanceToHold(pose, position_, coveredShare));
    return pose;
}

CameraPose FollowShot::belowCards(CameraPose pose) const {
    // From the middle of the picture, rad.
    constexpr float kHighestHunter = 0.08F;
    constexpr float kLowestPrey = -0.3F;
    const Vec3 eye = pose.eye();
    const Vec3 up = glm::cross(Vec3(std::cos(pose.yaw), 0, -std::sin(pose.yaw)), pose.forward());
    const auto rise = [&](Vec3 point) {
        return std::atan2(glm::dot(point - eye, up), glm::dot(point - eye, pose.forward()));
    };
    const float tilt = std::min(
        {rise(position_) - kHighestHunter, rise(position_ + toPrey_) - kLowestPrey, pose.pitch + 1.4F});
    if (tilt <= 0) return pose;
    pose.pitch -= tilt * std::min(1.0F, 2 * chase_);
    pose.target = eye + pose.forward() * pose.distance;
    return pose;
}

CameraPose atWaterline(CameraPose pose, float share) {
    if (share < 1e-4F) return pose;
    const float eye = std::lerp(pose.eye().y, kLensHeight * pose.distance, share);
    pose.target.y += share * 0.05F * pose.distance;
    pose.pitch = std::asin(std::clamp((eye - pose.target.y) / pose.distance, -0.999F, 0.999F));
    return pose;
}

}  // namespace shoal::ui
