#include "ui/scene/environment/coral_garden.h"

#include "ui/scene/environment/seabed.h"
#include "ui/scene/frame/scene_math.h"

namespace shoal::ui {
namespace {

constexpr float kColoniesPerSquareMeter = 0.9F;
constexpr float kMostColonies = 20'000;

/// For each form, in linear light.
constexpr std::array<std::array<Vec3, 3>, kCoralForms> kCoralColors{{
    {{{0.85F, 0.36F, 0.08F}, {0.42F, 0.16F, 0.7F}, {0.9F, 0.2F, 0.26F}}},
    {{{0.85F, 0.14F, 0.36F}, {0.8F, 0.55F, 0.1F}, {0.36F, 0.2F, 0.72F}}},
    {{{0.62F, 0.42F, 0.14F}, {0.16F, 0.46F, 0.3F}, {0.7F, 0.26F, 0.3F}}},
    {{{0.42F, 0.52F, 0.05F}, {0.9F, 0.26F, 0.04F}, {0.5F, 0.18F, 0.46F}}},
    {{{0.72F, 0.48F, 0.1F}, {0.28F, 0.46F, 0.1F}, {0.72F, 0.28F, 0.17F}}},
    {{{0.9F, 0.6F, 0.03F}, {0.46F, 0.1F, 0.62F}, {0.95F, 0.2F, 0.03F}}},
    {{{0.85F, 0.05F, 0.06F}, {0.58F, 0.08F, 0.52F}, {0.95F, 0.36F, 0.03F}}},
}};

CoralForm anyCoralForm(float share) {
    return static_cast<CoralForm>(static_cast<int>(share * kCoralForms) % kCoralForms);
}

}  // namespace

CoralGarden::CoralGarden() {
    for (Batch& batch : batches) batch.mesh.commit();
}

void CoralGarden::add(Vec3 foot, float radius, CoralForm form, std::uint64_t key, float rank) {
    const auto& colors = kCoralColors.at(static_cast<std::size_t>(form));
    const Vec3 color = colors.at(static_cast<std::size_t>(3 * scene::scatter(key, 20)));
    colonies_.push_back({foot,
                         radius,
                         form,
                         scene::kFullTurn * scene::scatter(key, 21),
                         {color * (0.75F + 0.25F * scene::scatter(key, 22)), scene::scatter(key, 23)},
                         rank});
}

void CoralGarden::plantHeads(const Ground& ground) {
    constexpr int kInnerColonies = 3;
    constexpr int kOuterColonies = 9;
    std::uint64_t key = 0;
    for (const CoralHead& head : seabed_->coral) {
        const float turn = scene::scatter(++key);
        const auto around = [&](int index, int count, float out) {
            const float share = turn + static_cast<float>(index) / static_cast<float>(count);
            Vec3 foot = head.center + scene::levelDirection(scene::kFullTurn * share) * (out * head.radius);
            foot.y = ground.heightAt(foot);
            return foot;
        };
        // Branches in the middle, among which the fish that hide can still be seen.
        add(head.center, 0.95F * head.radius, CoralForm::Staghorn, key, -1);
        for (int index = 0; index < kInnerColonies; ++index) {
            constexpr std::array kTall{CoralForm::Fan, CoralForm::Table, CoralForm::Tubes};
            add(around(index, kInnerColonies, 0.55F), head.radius * (index == 2 ? 0.42F : 0.55F),
                kTall.at(index), ++key, -1);
        }
        for (int index = 0; index < kOuterColonies; ++index) {
            constexpr std::array kLow{CoralForm::Brain, CoralForm::Fingers, CoralForm::Whorl,
                                      CoralForm::Staghorn};
            ++key;
            add(around(index, kOuterColonies, 0.8F + 0.15F * scene::scatter(key)),
                head.radius * (0.24F + 0.12F * scene::scatter(key, 1)), kLow.at(index % kLow.size()), key,
                -1);
        }
    }
}

void CoralGarden::plantRock(const Ground& ground) {
    const Vec3 half = 0.5F * ground.skirt() - seabed_->floor.low;
    const float area = 4 * half.x * half.z;
    // Twice the usual number, for the effect's full strength.
    const auto tries =
        static_cast<std::uint64_t>(std::min(2 * area * kColoniesPerSquareMeter, 2 * kMostColonies));
    for (std::uint64_t key = 0; key < tries; ++key) {
        const auto random = [&](std::uint32_t purpose) { return scene::scatter(key, purpose + 30); };
        Vec3 foot = half * Vec3(2 * random(0) - 1, 0, 2 * random(1) - 1);
        if (ground.rockAt(foot) < 0.6F) continue;
        foot.y = ground.heightAt(foot);
        const float radius =
            std::min(0.25F + 0.55F * random(2) * random(3) + 0.1F * random(2), -0.4F * foot.y);
        if (radius < 0.1F) continue;
        // Neighbors tend to be of a kind.
        const std::uint64_t patch = scene::cellKey(static_cast<int>(std::floor(foot.x / 3)),
                                                   static_cast<int>(std::floor(foot.z / 3)));
        const bool ofPatch = random(4) < 0.4F;
        add(foot, radius, anyCoralForm(ofPatch ? scene::scatter(patch) : random(5)), key, 2 * random(6));
    }
}

void CoralGarden::update(const SceneFrame& frame, const Ground& ground, float detail, float scenery) {
    if (seabed_ != ground.seabed()) {
        seabed_ = ground.seabed();
        colonies_.clear();
        if (seabed_ && !seabed_->coral.empty()) {
            plantHeads(ground);
            plantRock(ground);
        }
    }
    if (!colonies_.empty() && !std::exchange(built_, true)) {
        for (std::size_t index = 0; index < batches.size(); ++index) {
            buildCoral(batches[index].mesh, static_cast<CoralForm>(index / kCoralLevels),
                       static_cast<int>(index % kCoralLevels));
        }
    }

    // The least radii on screen, in pixels.
    const float coarseness = std::pow(0.16F, detail * detail);
    const float fine = 130 * coarseness;
    const float coarse = 36 * coarseness;
    const float shown = 11 * coarseness;
    const float focal = frame.camera.focalLength();
    for (Batch& batch : batches) batch.count = 0;
    footprints.clear();
    for (const Colony& colony : colonies_) {
        if (colony.rank >= scenery) continue;
        const float distance = glm::distance(colony.foot, frame.camera.eye);
        const float pixels = colony.radius * focal / distance;
        // Scenery shrinks away in the distance and at the lens, instead of popping.
        const float grown = colony.rank < 0 ? scene::ease(0.15F, 0.25F, pixels / shown)
                                            : scene::ease(0.8F, 1.2F, pixels / shown) *
                                                  scene::ease(1.3F, 2.2F, distance / colony.radius);
        if (grown <= 0 || !sceneryInView(frame, colony.foot, 1.5F * colony.radius)) continue;
        // These forms lose the most when they are coarse, and cost the least when they are fine.
        const bool plain = colony.form == CoralForm::Brain || colony.form == CoralForm::Tubes ||
                           colony.form == CoralForm::Fan;
        const int level = pixels > (plain ? std::min(fine, 50.0F) : fine) ? 0 : (pixels > coarse ? 1 : 2);
        Batch& batch = batches.at(static_cast<std::size_t>(colony.form) * kCoralLevels + level);
        batch.colonies.add(colony.foot, colony.yaw, Vec3(colony.radius * grown), colony.paint);
        ++batch.count;
        footprints.emplace_back(colony.foot, colony.radius * grown);
    }
    for (Batch& batch : batches) {
        if (batch.count > 0) batch.colonies.commit();
    }
}

}  // namespace shoal::ui
