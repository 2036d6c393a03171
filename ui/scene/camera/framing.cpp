#include "ui/scene/camera/framing.h"

#include "ui/scene/frame/ground.h"
#include "ui/scene/frame/scene_math.h"

namespace shoal::ui {
namespace {

constexpr std::size_t kGroupSample = 800;
constexpr std::size_t kScoreSample = 120;
constexpr std::size_t kGroupsTried = 12;
constexpr int kSidesTried = 12;
constexpr float kFirstPitch = 0.1F;
constexpr float kSteepPitch = 0.6F;
/// Summed cubes of apparent lengths, rad, beyond which more of one species adds nothing.
constexpr float kFullPicture = 0.04F;

/// Up to `most` distinct groups, each with one of its members.
std::vector<std::pair<CreatureId, Group>> largestGroups(const SceneFrame& frame, SpeciesIndex species,
                                                        std::size_t most) {
    const std::vector<CreatureId>& ids = frame.snapshot->species[species].id;
    const std::size_t stride = scene::strideFor(ids.size(), 8 * most);
    std::vector<std::pair<CreatureId, Group>> groups;
    for (std::size_t row = stride / 2; row < ids.size(); row += stride) {
        const CreatureRef member{species, static_cast<std::uint32_t>(row)};
        const bool known = std::ranges::any_of(groups, [&](const auto& found) {
            return glm::distance(found.second.center, frame.position(member)) < 1.5F * found.second.radius;
        });
        if (!known) groups.emplace_back(ids[row], groupAround(frame, member));
    }
    std::ranges::stable_sort(groups, std::greater(), [](const auto& found) { return found.second.count; });
    groups.resize(std::min(groups.size(), most));
    return groups;
}

}  // namespace

float scoreOfView(const SceneFrame& frame, const CameraPose& pose, const Group& group) {
    CameraView camera{.eye = pose.eye(), .forward = pose.forward()};
    const Vec3 right = glm::normalize(glm::cross(camera.forward, scene::kUpward));
    const Vec3 up = glm::cross(right, camera.forward);
    float score = 0;
    float unblocked = 1;
    for (std::size_t index = 0; index < frame.poses.size(); ++index) {
        const std::size_t count = frame.snapshot->species[index].size();
        const std::size_t stride = scene::strideFor(count, kScoreSample);
        const float length = scene::bodyLength(*frame.snapshot, static_cast<SpeciesIndex>(index));
        float seen = 0;
        for (std::size_t row = 0; row < count; row += stride) {
            const Vec3 offset = (*frame.poses[index].position)[row] - camera.eye;
            const float depth = glm::dot(offset, camera.forward);
            // An animal at the lens hides the rest.
            if (depth > 0 && glm::length(offset) < 1.4F * length) unblocked *= 0.6F;
            if (depth < 1.5F * length) continue;
            // It counts fully when it is whole in the picture, and near enough not to be lost in the fog.
            const float outward = std::max((std::abs(glm::dot(offset, right)) + length / 2) / 0.72F,
                                           (std::abs(glm::dot(offset, up)) + length / 4) / 0.46F);
            const float clear =
                (1 - scene::ease(0.7F, 1, outward / depth)) * std::exp(-depth / (12 + pose.distance));
            const float sideOn =
                1.3F - std::abs(glm::dot((*frame.poses[index].heading)[row], camera.forward));
            const float size = std::min(length / depth, 0.4F);
            seen += size * size * size * sideOn * clear * static_cast<float>(stride);
        }
        score += std::pow(std::min(seen, kFullPicture), 0.25F);
    }
    if (const Ground ground(*frame.snapshot); ground.seabed()) {
        // Coral counts as one more species, and the ground may be in the way.
        float seen = 0;
        for (const CoralHead& head : ground.seabed()->coral) {
            const Vec3 offset = head.center + scene::kUpward * (head.radius / 2) - camera.eye;
            const float depth = glm::dot(offset, camera.forward);
            if (depth < 2 * head.radius) continue;
            const float outward = std::max((std::abs(glm::dot(offset, right)) + head.radius) / 0.8F,
                                           (std::abs(glm::dot(offset, up)) + head.radius / 2) / 0.5F);
            seen += std::pow(head.radius / depth, 3.0F) * (1 - scene::ease(0.7F, 1, outward / depth));
        }
        score += 1.5F * std::pow(std::min(seen, kFullPicture), 0.25F);
        if (camera.eye.y < ground.lowestEye(camera.eye, 0) || ground.clearShare(camera.eye, pose.target) < 1)
            unblocked *= 0.3F;
    }
    // A plant in front of the subject hides it.
    for (const KelpPlant& plant : frame.snapshot->kelp) {
        const Vec3 offset = Vec3(plant.x, camera.eye.y, plant.z) - camera.eye;
        const float depth = glm::dot(offset, camera.forward);
        if (depth > 0 && depth < pose.distance && std::abs(glm::dot(offset, right)) < 0.3F * depth + 0.6F) {
            unblocked *= 1 - 0.15F * plant.biomass;
        }
    }
    return score * unblocked * std::pow(static_cast<float>(group.count), 0.25F);
}

CameraPose blendPoses(const CameraPose& from, const CameraPose& to, float share) {
    return {glm::mix(from.target, to.target, share), from.yaw + scene::turnBetween(from.yaw, to.yaw) * share,
            std::lerp(from.pitch, to.pitch, share),
            from.distance * std::pow(to.distance / from.distance, share)};
}

float distanceToHold(const CameraPose& pose, Vec3 point, float coveredShare) {
    const Vec3 offset = point - pose.target;
    const Vec3 right(std::cos(pose.yaw), 0, -std::sin(pose.yaw));
    const Vec3 up = glm::cross(right, pose.forward());
    return std::max(std::abs(glm::dot(offset, right)) / (0.48F * std::max(1 - coveredShare, 0.3F)),
                    std::abs(glm::dot(offset, up)) / 0.32F) -
           glm::dot(offset, pose.forward());
}

Group groupAround(const SceneFrame& frame, CreatureRef member) {
    const Vec3Array& positions = *frame.poses[member.species].position;
    const std::size_t count = positions.x.size();
    const std::size_t stride = scene::strideFor(count, kGroupSample);
    const float length = scene::bodyLength(*frame.snapshot, member.species);
    float reach = std::max(
        3 * length,
        static_cast<float>(frame.snapshot->scenario->species[member.species].perceptionRadius() * 1.5));
    reach *= std::cbrt(static_cast<float>(stride));
    Group group{frame.position(member), 0, 1};
    // Each round moves to the middle of those in reach, and reaches farther while the group goes on.
    for (int round = 0; round < 12; ++round) {
        Vec3 sum(0);
        float squares = 0;
        std::size_t found = 0;
        for (std::size_t row = 0; row < count; row += stride) {
            const Vec3 offset = positions[row] - group.center;
            const float square = glm::dot(offset, offset);
            if (square > reach * reach) continue;
            sum += offset;
            squares += square;
            ++found;
        }
        if (found == 0 || (round > 1 && found * stride <= group.count)) break;
        const Vec3 shift = sum / static_cast<float>(found);
        const float variance = squares / static_cast<float>(found) - glm::dot(shift, shift);
        group = {group.center + shift, std::sqrt(std::max(variance, 0.0F)), found * stride};
        reach = std::max(reach, 1.9F * group.radius);
    }
    return group;
}

float distanceToShow(const Group& group, float bodyLength) {
    const float farthest =
        bodyLength * std::clamp(4 * std::cbrt(static_cast<float>(group.count)), 22.0F, 110.0F);
    return std::clamp(2.5F * group.radius + 2 * bodyLength,
                      std::max(3 * bodyLength, std::min(4.0F, 15 * bodyLength)), farthest);
}

Composition composeView(const SceneFrame& frame, std::optional<SpeciesIndex> only) {
    const Snapshot& snapshot = *frame.snapshot;
    Composition best{wholeWorldPose(*snapshot.scenario)};
    if (snapshot.headCount() == 0) return best;

    const float depth = scene::worldSize(*snapshot.scenario).y;
    if (const WorldParams& world = snapshot.scenario->world; world.planar) {
        // From the side, a plane is a line. This is the way up that a camera above the tank has.
        return {
            {{0, -depth / 2, 0}, 0, 1, 1.3F * static_cast<float>(std::max(world.size[0], world.size[2]))}};
    }
    const auto consider = [&](const CameraPose& pose, CreatureId anchor, const Group& group, float weight) {
        const float score = weight * scoreOfView(frame, pose, group);
        if (score > best.score) best = {pose, anchor, score};
    };
    const SpeciesIndex wanted = only && snapshot.species[*only].size() > 0 ? *only : kNoSpecies;
    const std::size_t groups = std::max<std::size_t>(1, kGroupsTried / snapshot.species.size());
    for (std::size_t index = 0; index < snapshot.species.size(); ++index) {
        const auto species = static_cast<SpeciesIndex>(index);
        if (wanted != kNoSpecies && species != wanted) continue;
        for (const auto& [id, group] : largestGroups(frame, species, groups)) {
            const float distance = distanceToShow(group, scene::bodyLength(snapshot, species));
            for (int side = 0; side < kSidesTried; ++side) {
                const CameraPose pose{group.center, scene::kFullTurn * static_cast<float>(side) / kSidesTried,
                                      kFirstPitch, distance};
                consider(pose, id, group, 1);
                // A ring or a sheet shows its shape only from above or below.
                for (const float pitch : {kSteepPitch, -kSteepPitch}) {
                    const CameraPose steep{pose.target, pose.yaw, pitch, pose.distance};
                    const float height = steep.eye().y;
                    if (height < -distance && height > distance - depth) consider(steep, id, group, 0.95F);
                }
            }
        }
    }
    return best;
}

CameraPose wholeWorldPose(const Scenario& scenario) {
    const Vec3 size = scene::worldSize(scenario);
    // With the sun behind the camera, so that no glitter hides the world.
    return {{0, -size.y * 0.7F, 0}, 2.7F, 0.55F, glm::length(size) * 1.2F};
}

}  // namespace shoal::ui
