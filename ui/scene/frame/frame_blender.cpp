#include "ui/scene/frame/frame_blender.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "ui/scene/frame/surfacing.h"

namespace shoal::ui {
namespace {

constexpr std::uint32_t kUnmatchedRow = std::numeric_limits<std::uint32_t>::max();
/// Across more simulated time than this a straight line is no longer the path that was swum, s.
constexpr double kLongestBlend = 1.0;
/// Matching more creatures between two snapshots would hold up the window, so they move step by step.
constexpr std::size_t kMostBlended = 250'000;
/// A longer wait for a snapshot was a pause, s.
constexpr double kLongestWait = 0.75;
constexpr double kGlideAfterPause = 0.05;

/// `wrap` is the size of a periodic world along this axis, else 0.
void blendAxis(const std::vector<float>& earlier, const std::vector<float>& latest,
               const std::vector<std::uint32_t>& earlierRows, float back, float wrap,
               std::vector<float>& out) {
    const std::size_t count = latest.size();
    out.resize(count);
    const float* from = earlier.data();
    const float* to = latest.data();
    const std::uint32_t* rows = earlierRows.data();
    float* blended = out.data();
    for (std::size_t row = 0; row < count; ++row) {
        float moved = rows[row] == kUnmatchedRow ? 0 : to[row] - from[rows[row]];
        if (wrap > 0 && std::abs(moved) > wrap / 2) moved -= std::copysign(wrap, moved);
        blended[row] = to[row] - moved * back;
    }
}

}  // namespace

void FrameBlender::push(std::shared_ptr<const Snapshot> snapshot, double now) {
    matched_ = false;
    const bool comparable = latest_ && snapshot && latest_->species.size() == snapshot->species.size();
    if (comparable && snapshot->tick == latest_->tick) {
        latest_ = std::move(snapshot);
        return;
    }
    const double span = comparable ? snapshot->time() - latest_->time() : 0;
    if (span > 0 && span <= kLongestBlend && snapshot->headCount() <= kMostBlended) {
        startTime_ = timeAt(now);
        const double waited = now - arrival_;
        if (waited > kLongestWait) {
            interval_ = 0;
        } else {
            interval_ = interval_ > 0 ? std::lerp(interval_, waited, 0.3) : waited;
        }
        // A little longer than the wait, so that a late snapshot does not stop the motion.
        glide_ = interval_ > 0 ? 1.25 * interval_ : kGlideAfterPause;
        earlier_ = std::move(latest_);
    } else {
        glide_ = 0;
        earlier_.reset();
    }
    arrival_ = now;
    latest_ = std::move(snapshot);
}

double FrameBlender::timeAt(double now) const {
    if (!latest_) return 0;
    if (glide_ <= 0 || !gliding(now)) return latest_->time();
    return std::lerp(startTime_, latest_->time(), (now - arrival_) / glide_);
}

SceneFrame FrameBlender::frameAt(double time) {
    SceneFrame frame = SceneFrame::of(latest_);
    species_.resize(latest_->species.size());
    if (earlier_ && time < latest_->time()) goBack(frame, time);
    for (std::size_t index = 0; index < species_.size(); ++index) {
        Blended& drawn = species_[index];
        if (liftBreathers(frame, static_cast<SpeciesIndex>(index), drawn.position, drawn.heading))
            frame.poses[index] = {&drawn.position, &drawn.heading};
    }
    return frame;
}

void FrameBlender::goBack(SceneFrame& frame, double time) {
    if (!matched_) matchRows();

    // A glide that was cut short starts before the earlier snapshot, on the same line.
    const double span = latest_->time() - earlier_->time();
    const auto back = static_cast<float>(std::min((latest_->time() - time) / span, 2.0));
    frame.lag = static_cast<float>(back * span);
    frame.time -= back * span;
    const Space space(latest_->scenario->world);
    const Triple wrap = toTriple(space.size * Vec3(space.wraps));
    for (std::size_t index = 0; index < species_.size(); ++index) {
        Blended& blended = species_[index];
        const auto blend = [&](Vec3Array SpeciesSnapshot::*column, const Triple& size, Vec3Array& out) {
            const Vec3Array& from = earlier_->species[index].*column;
            const Vec3Array& to = latest_->species[index].*column;
            blendAxis(from.x, to.x, blended.earlierRow, back, static_cast<float>(size[0]), out.x);
            blendAxis(from.y, to.y, blended.earlierRow, back, static_cast<float>(size[1]), out.y);
            blendAxis(from.z, to.z, blended.earlierRow, back, static_cast<float>(size[2]), out.z);
        };
        blend(&SpeciesSnapshot::position, wrap, blended.position);
        blend(&SpeciesSnapshot::heading, {}, blended.heading);
        frame.poses[index] = {&blended.position, &blended.heading};
    }
}

void FrameBlender::matchRows() {
    for (std::size_t index = 0; index < species_.size(); ++index) {
        const std::vector<CreatureId>& before = earlier_->species[index].id;
        const std::vector<CreatureId>& after = latest_->species[index].id;
        rowTable_.assign(std::bit_ceil(2 * before.size() + 2), kUnmatchedRow);
        std::uint32_t* table = rowTable_.data();
        const CreatureId* ids = before.data();
        const std::size_t mask = rowTable_.size() - 1;
        const auto slotOf = [=](CreatureId id) {
            std::size_t slot = (id * 0x9e3779b97f4a7c15U >> 32U) & mask;
            while (table[slot] != kUnmatchedRow && ids[table[slot]] != id) slot = (slot + 1) & mask;
            return slot;
        };
        for (std::uint32_t row = 0; row < before.size(); ++row) table[slotOf(ids[row])] = row;
        std::vector<std::uint32_t>& rows = species_[index].earlierRow;
        rows.resize(after.size());
        for (std::size_t row = 0; row < after.size(); ++row) rows[row] = table[slotOf(after[row])];
    }
    matched_ = true;
}

}  // namespace shoal::ui
