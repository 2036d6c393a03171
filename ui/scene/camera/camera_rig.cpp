#include "ui/scene/camera/camera_rig.h"

#include <QtMath>

#include "core/scenario/space.h"
#include "ui/scene/camera/sightline.h"
#include "ui/scene/frame/scene_math.h"

namespace shoal::ui {
namespace {

constexpr float kSteepestPitch = 1.5F;
constexpr float kNearestOrbit = 0.02F;
constexpr float kTravelSeconds = 1.6F;
constexpr float kSecondsBetweenViews = 10;
constexpr float kMuchBetterView = 2;
constexpr float kDegree = scene::kHalfTurn / 180;
constexpr float kHandLag = 0.06F;
/// Long enough for every easing to arrive.
constexpr float kForever = 1e4F;
/// A little to the side, because an animal seen from straight behind has no outline.
constexpr float kFollowYaw = 0.85F;
constexpr float kFollowPitch = 0.14F;
constexpr float kFollowLengths = 1.75F;

constexpr std::array<const char*, kCameraModeCount> kCameraModeKeys{"orbit", "fly", "follow", "documentary"};

/// kNoCreature when none of the species is alive.
CreatureId nearestOf(const SceneFrame& frame, std::optional<SpeciesIndex> species, Vec3 place) {
    CreatureId nearest = kNoCreature;
    float least = std::numeric_limits<float>::max();
    for (std::uint32_t row = 0; species && row < frame.snapshot->species[*species].size(); ++row) {
        const float gap = glm::distance(frame.position({*species, row}), place);
        if (gap < least) nearest = frame.snapshot->species[*species].id[row];
        least = std::min(least, gap);
    }
    return nearest;
}

}  // namespace

void CameraRig::setMode(CameraMode mode) {
    if (mode == mode_) return;
    mode_ = mode;
    goal_ = pose_;
    shot_ = {};
    opening_.reset();
    traveled_ = 1;
    anchor_ = kNoCreature;
    followed_ = kNoCreature;
    untouched_ = false;
    documentary_ = {};
    moving_ = true;
}

void CameraRig::recompose(bool smoothly) {
    composing_ = true;
    composeSmoothly_ = smoothly;
    opening_.reset();
    if (!smoothly) around_.clear();
    followed_ = kNoCreature;
    documentary_ = {};
    moving_ = true;
}

void CameraRig::open(const OpeningView& opening) {
    constexpr std::array kModes{CameraMode::Orbit, CameraMode::Orbit, CameraMode::Follow,
                                CameraMode::Documentary};
    if (opening.chosenCamera() == OpeningCamera::Auto) return;
    setMode(kModes.at(static_cast<std::size_t>(opening.chosenCamera())));
    recompose(false);
    keepsAngle_ = false;
    around_ = opening.around;
    opening_ = opening;
}

OpeningView CameraRig::opening(const SceneFrame& frame) const {
    if (mode_ == CameraMode::Documentary) return {.camera = OpeningCamera::Documentary};
    const auto rounded = [](float value, double steps) { return std::round(value * steps) / steps; };
    const bool following = mode_ == CameraMode::Follow && followed_ != kNoCreature;
    OpeningView view{
        .camera = following ? OpeningCamera::Follow : OpeningCamera::Orbit,
        .yaw = rounded(scene::turnBetween(0, following ? yawFromBehind_ : goal_.yaw) / kDegree, 10),
        .pitch = rounded((following ? goal_.pitch : reachable(goal_).pitch) / kDegree, 10),
        .distance = rounded(goal_.distance, 1000)};
    if (following) return view;
    view.target = {rounded(goal_.target.x, 1000), rounded(goal_.target.y, 1000),
                   rounded(goal_.target.z, 1000)};
    if (const auto anchor = scene::locate(*frame.snapshot, anchor_))
        view.around = frame.snapshot->scenario->species[anchor->species].name;
    return view;
}

void CameraRig::show(const CameraPose& pose) {
    setMode(CameraMode::Orbit);
    takeOver();
    anchor_ = kNoCreature;
    goal_ = pose;
    staysUnder_ = false;
    beginTravel();
}

void CameraRig::goTo(Vec3 place, float distance) {
    show({place, pose_.yaw, kFollowPitch, distance});
    staysUnder_ = true;
}

void CameraRig::takeOver() {
    if (mode_ == CameraMode::Documentary) setMode(CameraMode::Orbit);
    untouched_ = false;
    composing_ = false;
    opening_.reset();
    travelsUnasked_ = false;
    moving_ = true;
}

void CameraRig::turn(float yaw, float pitch) {
    takeOver();
    if (pitch != 0) {
        // Tilting starts from where the eye really is, which the surface or the sand may have decided.
        goal_.pitch = reachable(goal_).pitch;
        staysUnder_ = false;
    }
    const Vec3 eye = goal_.eye();
    goal_.yaw += yaw;
    yawFromBehind_ += yaw;
    goal_.pitch = std::clamp(goal_.pitch + pitch, -kSteepestPitch, kSteepestPitch);
    if (mode_ == CameraMode::Fly) goal_.target = eye + goal_.forward() * goal_.distance;
}

void CameraRig::move(Vec3 shares) {
    if (mode_ == CameraMode::Follow) setMode(CameraMode::Orbit);
    takeOver();
    anchor_ = kNoCreature;
    staysUnder_ = false;
    Vec3 forward = goal_.forward();
    const Vec3 right = glm::normalize(glm::cross(forward, scene::kUpward));
    const Vec3 up = mode_ == CameraMode::Fly ? scene::kUpward : glm::cross(right, forward);
    if (mode_ != CameraMode::Fly) forward = glm::cross(scene::kUpward, right);
    goal_.target += (right * shares.x + up * shares.y + forward * shares.z) * goal_.distance;
}

void CameraRig::zoom(float factor) {
    if (mode_ == CameraMode::Fly) return move({0, 0, -std::log(factor)});
    takeOver();
    goal_.distance *= factor;
}

void CameraRig::beginTravel() {
    departure_ = pose_;
    travelSeconds_ = kTravelSeconds;
    traveled_ = 0;
    travelsUnasked_ = false;
}

void CameraRig::advance(const SceneFrame& frame, float elapsed) {
    if (opening_) return settle(frame);
    world_ = scene::worldSize(*frame.snapshot->scenario);
    ground_ = Ground(*frame.snapshot);
    const CameraPose before = pose_;
    const bool paused = frame.time == aimedAt_;
    aim(frame, elapsed);
    keepInBounds();
    const CameraPose goal = reachableGoal();
    const bool waiting = paused && travelsUnasked_;
    if (traveled_ < 1) {
        if (!waiting) traveled_ = std::min(1.0F, traveled_ + elapsed / travelSeconds_);
        // The turn is counted from the last frame, so that it cannot flip when the goal passes behind.
        const float share = scene::ease(0, 1, traveled_);
        pose_ = blendPoses(departure_, goal, share);
        pose_.yaw = std::lerp(departure_.yaw, before.yaw + scene::turnBetween(before.yaw, goal.yaw), share);
    } else {
        const float share = scene::catchUp(elapsed, kHandLag);
        const Vec3 eye = glm::mix(pose_.eye(), goal_.eye(), share);
        pose_ = blendPoses(pose_, goal, share);
        if (mode_ == CameraMode::Fly) pose_.target = eye + pose_.forward() * pose_.distance;
        if (mode_ == CameraMode::Follow || mode_ == CameraMode::Documentary) pose_.target = goal.target;
        if (mode_ == CameraMode::Follow && shot_.chasing())
            pose_.distance = std::max(pose_.distance, goal.distance);
    }
    const float moved = glm::distance(before.eye(), pose_.eye()) + glm::distance(before.target, pose_.target);
    moving_ = (traveled_ < 1 && !waiting) || moved > 0.01F * pose_.distance * elapsed;
}

void CameraRig::settle(const SceneFrame& frame) {
    if (untouched_ && frame.time != composedAt_) composing_ = true;
    world_ = scene::worldSize(*frame.snapshot->scenario);
    ground_ = Ground(*frame.snapshot);
    // A documentary is not told that time has passed, or it would leave its shot.
    if (mode_ == CameraMode::Documentary) {
        aim(frame, 0);
        goal_ = documentary_.pose();
    } else {
        aim(frame, kForever);
    }
    keepInBounds();
    pose_ = reachableGoal();
    traveled_ = 1;
    moving_ = false;
    opening_.reset();
}

void CameraRig::compose(const SceneFrame& frame) {
    const auto species = frame.snapshot->scenario->findSpecies(around_);
    const Composition composition = composeView(frame, species);
    goal_ = composition.pose;
    anchor_ = composition.anchor;
    staysUnder_ = anchor_ != kNoCreature;
    composedAt_ = frame.time;
    sinceComposed_ = 0;
    untouched_ = mode_ == CameraMode::Orbit;
    composing_ = false;
    if (opening_ && mode_ == CameraMode::Orbit) {
        if (opening_->target) {
            goal_.target = toVec3(*opening_->target);
            anchor_ = nearestOf(frame, species, goal_.target);
        }
        if (opening_->yaw) goal_.yaw = static_cast<float>(*opening_->yaw) * kDegree;
        takeStatedPose();
        untouched_ = !opening_->statesPose();
    }
    if (composeSmoothly_) {
        beginTravel();
    } else {
        pose_ = reachableGoal();
        traveled_ = 1;
    }
}

void CameraRig::takeStatedPose() {
    if (opening_->distance > 0) goal_.distance = static_cast<float>(opening_->distance);
    if (!opening_->pitch) return;
    goal_.pitch = std::clamp(static_cast<float>(*opening_->pitch) * kDegree, -kSteepestPitch, kSteepestPitch);
    // A follower's usual tilt would be in the air whenever its animal is near the surface.
    const bool usual = mode_ == CameraMode::Follow && goal_.pitch < 2 * kFollowPitch;
    staysUnder_ = usual || (goal_.eye().y < 0 && (mode_ == CameraMode::Follow || anchor_ != kNoCreature));
}

void CameraRig::aim(const SceneFrame& frame, float elapsed) {
    if (composing_) compose(frame);
    if (mode_ == CameraMode::Orbit) aimAtGroup(frame, elapsed);
    if (mode_ == CameraMode::Follow) aimBehind(frame, elapsed);
    if (mode_ == CameraMode::Documentary) aimAtStory(frame, elapsed);
    aimedAt_ = frame.time;
}

void CameraRig::aimAtGroup(const SceneFrame& frame, float elapsed) {
    // On pause the camera stands still, so that a click hits. In a fast run or a jump it keeps up.
    if (anchor_ == kNoCreature || (frame.time == aimedAt_ && elapsed < kForever)) return;
    const float passed = std::max(elapsed, static_cast<float>(std::abs(frame.time - aimedAt_)));
    const auto species = frame.snapshot->scenario->findSpecies(around_);
    const auto anchor = scene::locate(*frame.snapshot, anchor_);
    if (!anchor) {
        anchor_ = nearestOf(frame, species, goal_.target);
        if (anchor_ == kNoCreature) anchor_ = composeView(frame).anchor;
        return;
    }
    const Group group = groupAround(frame, *anchor);
    const Vec3 seam = Space(frame.snapshot->scenario->world).laps(group.center - goal_.target);
    for (CameraPose* pose : {&goal_, &pose_, &departure_}) pose->target += seam;
    goal_.target = glm::mix(goal_.target, group.center, scene::catchUp(passed, 0.5F));
    if (!untouched_) return;
    const float distance = distanceToShow(group, scene::bodyLength(*frame.snapshot, anchor->species));
    goal_.distance = std::lerp(goal_.distance, distance, scene::catchUp(passed, 2));
    // It circles on past a rock or a large animal.
    const Sightline sight(frame, *anchor, 2 * pose_.distance, true);
    if (elapsed < kForever) {
        goal_.yaw +=
            elapsed *
            scene::ease(0.2F, 0.6F, sight.hiddenShare(pose_.eye(), group.center, 0.2F * pose_.distance));
    }

    // Schools form and break up. Until the user takes a hand, a view that has emptied is left for a better
    // one.
    sinceComposed_ += elapsed;
    if (sinceComposed_ < kSecondsBetweenViews / (species ? 3 : 1) || frame.time == composedAt_ ||
        frame.selection != kNoCreature)
        return;
    sinceComposed_ = 0;
    const Composition best = composeView(frame, species);
    if (best.score < kMuchBetterView * scoreOfView(frame, goal_, group)) return;
    goal_ = best.pose;
    anchor_ = best.anchor;
    beginTravel();
    travelSeconds_ *= 2.5F;
    travelsUnasked_ = true;
}

void CameraRig::aimBehind(const SceneFrame& frame, float elapsed) {
    const auto creature = scene::locate(*frame.snapshot, frame.selection);
    if (!creature) {
        followed_ = kNoCreature;
        return;
    }
    const float length = scene::bodyLength(*frame.snapshot, creature->species);
    goal_.target = frame.position(*creature);
    if (followed_ != frame.selection) {
        followed_ = frame.selection;
        shot_ = {};
        if (!keepsAngle_) {
            yawFromBehind_ = kFollowYaw;
            goal_.pitch = kFollowPitch;
            // A small animal is shown among its neighbors.
            goal_.distance = std::max(kFollowLengths * length, std::min(6 * length, 2.0F));
            staysUnder_ = true;
        }
        if (opening_) {
            if (opening_->yaw) yawFromBehind_ = static_cast<float>(*opening_->yaw) * kDegree;
            takeStatedPose();
        }
        beginTravel();
    }
    keepsAngle_ = false;
    shot_.watch(frame, *creature, elapsed);
    goal_.yaw = shot_.yaw() + yawFromBehind_;
    if (staysUnder_) shot_.dodge(frame, *creature, elapsed, [this] { return reachableGoal(); });
}

void CameraRig::aimAtStory(const SceneFrame& frame, float elapsed) {
    const bool cut = documentary_.advance(frame, elapsed, pose_);
    const auto subject = scene::locate(*frame.snapshot, documentary_.subject());
    if (!subject) return;
    const CameraPose& wanted = documentary_.pose();
    const Vec3 position = frame.position(*subject);
    if (cut) beginTravel();
    // The subject itself is tracked without lag, and all else gently.
    const float share = cut ? 1 : scene::catchUp(elapsed, 0.8F);
    storyOffset_ = glm::mix(storyOffset_, wanted.target - position, share);
    const Vec3 steady = cut ? wanted.target : glm::mix(goal_.target, wanted.target, share);
    goal_ = blendPoses(goal_, wanted, share);
    // In a fast run or across a seam, a gentle camera would lose what it films.
    const Vec3 lag = (documentary_.showsGroup() ? steady : position + storyOffset_) - wanted.target;
    const float slack = 0.25F * goal_.distance;
    goal_.target = wanted.target + lag * (slack / std::max(slack, glm::length(lag)));
    staysUnder_ = documentary_.staysUnder();
}

void CameraRig::keepInBounds() {
    const float span = glm::length(world_);
    goal_.distance = std::clamp(goal_.distance, kNearestOrbit, 2 * span + 20);
    goal_.target = glm::clamp(goal_.target, Vec3(-3 * span - 40), Vec3(3 * span + 40));
    const Vec3 lowest = mode_ == CameraMode::Fly ? goal_.eye() : goal_.target;
    goal_.target.y += std::max(0.0F, ground_.heightAt(lowest) - lowest.y);
}

float CameraRig::clearance() const {
    return std::min(std::clamp(0.06F * pose_.distance, 0.02F, 0.6F), 0.2F * world_.y);
}

CameraPose CameraRig::reachableGoal() const {
    if (mode_ != CameraMode::Follow) return reachable(goal_);
    CameraPose pose = shot_.framed(goal_, yawFromBehind_);
    pose.pitch = std::clamp(pose.pitch, -kSteepestPitch, kSteepestPitch);
    // Backing off changes the tilt that the ground and the surface allow, and that the distance needed.
    for (int round = 0; round < 2; ++round) pose = reachable(shot_.holdingPrey(pose, coveredShare_));
    if (staysUnder_) pose = atWaterline(pose, shot_.breath());
    return shot_.belowCards(shot_.holdingPrey(pose, coveredShare_));
}

CameraPose CameraRig::reachable(CameraPose pose) const {
    if (mode_ == CameraMode::Fly) return pose;
    const auto pitchFor = [&](float height) {
        return std::asin(std::clamp((height - pose.target.y) / pose.distance, -0.99F, 0.99F));
    };
    const float margin = std::min(0.3F * pose.distance, 0.2F * world_.y);
    if (staysUnder_)
        pose.pitch = std::min(
            pose.pitch,
            pitchFor(-(mode_ == CameraMode::Follow ? std::min(margin, 0.2F * goal_.distance) : margin)));
    if (ground_.seabed()) {
        // It rises over whatever lies between it and the target.
        constexpr int kSamples = 16;
        const Vec3 eye = pose.eye();
        float height = ground_.lowestEye(eye, clearance());
        for (int sample = 2; sample < kSamples; ++sample) {
            const float share = static_cast<float>(sample) / kSamples;
            const float rise = ground_.heightAt(glm::mix(pose.target, eye, share)) - pose.target.y;
            height = std::max(height, pose.target.y + rise / share + clearance());
        }
        pose.pitch = std::max(pose.pitch, pitchFor(staysUnder_ ? std::min(height, -clearance()) : height));
    }
    pose.pitch = std::max(pose.pitch, pitchFor(-world_.y + (staysUnder_ ? margin : 0)));
    return pose;
}

CameraView CameraRig::view(QSizeF viewport) const {
    Vec3 eye = pose_.eye();
    eye.y = std::max(eye.y, ground_.lowestEye(eye, clearance()));

    CameraView camera;
    camera.eye = eye;
    camera.forward = mode_ == CameraMode::Fly ? pose_.forward() : glm::normalize(pose_.target - eye);
    const Vec3 right(std::cos(pose_.yaw), 0, -std::sin(pose_.yaw));
    camera.up = glm::cross(right, camera.forward);
    camera.nearPlane = 0.02F * pose_.distance;
    camera.viewport = viewport;
    // A narrow view keeps its width, so that the subject still fits, and a wide one does not turn fisheye.
    const auto aspect = static_cast<float>(viewport.width() / std::max(viewport.height(), 1.0));
    const float halfHeight =
        std::clamp(0.46F, 0.55F / std::max(aspect, 0.6F), 0.92F / std::clamp(aspect, 0.6F, 2.6F));
    camera.fieldOfView = 2 * std::atan(halfHeight);
    if (coveredShare_ > 0)
        camera.forward = glm::normalize(camera.forward + right * (coveredShare_ * halfHeight * aspect));
    return camera;
}

QVariantMap CameraRig::state() const {
    return {{"mode", kCameraModeKeys.at(static_cast<std::size_t>(mode_))},
            {"x", double{goal_.target.x}},
            {"y", double{goal_.target.y}},
            {"z", double{goal_.target.z}},
            {"yaw", qRadiansToDegrees(double{goal_.yaw})},
            {"pitch", qRadiansToDegrees(double{reachable(goal_).pitch})},
            {"distance", double{goal_.distance}},
            {"yaw_from_behind", qRadiansToDegrees(double{yawFromBehind_})}};
}

void CameraRig::setState(const QVariantMap& state) {
    const auto number = [&](const char* key, float fallback, float unit = 1) {
        bool ok = false;
        const float value = state.value(key).toFloat(&ok);
        return ok && std::isfinite(value) ? value * unit : fallback;
    };
    for (std::size_t index = 0; index < kCameraModeKeys.size(); ++index) {
        if (state.value("mode").toString() == kCameraModeKeys[index]) setMode(static_cast<CameraMode>(index));
    }
    yawFromBehind_ = number("yaw_from_behind", yawFromBehind_, kDegree);
    keepsAngle_ = mode_ == CameraMode::Follow && state.contains("yaw_from_behind");
    goal_ = {{number("x", goal_.target.x), number("y", goal_.target.y), number("z", goal_.target.z)},
             number("yaw", goal_.yaw, kDegree),
             std::clamp(number("pitch", goal_.pitch, kDegree), -kSteepestPitch, kSteepestPitch),
             std::max(number("distance", goal_.distance), kNearestOrbit)};
    composing_ = untouched_ = false;
    opening_.reset();
    staysUnder_ = mode_ == CameraMode::Follow && goal_.eye().y < 0;
    anchor_ = kNoCreature;
    moving_ = true;
    beginTravel();
}

}  // namespace shoal::ui
