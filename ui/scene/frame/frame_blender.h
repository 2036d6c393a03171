#pragma once

#include <memory>
#include <vector>

#include "ui/scene/frame/scene_frame.h"

namespace shoal::ui {

/// Makes the frames that lie between two snapshots. Creatures are matched by id, since rows change.
class FrameBlender {
public:
    /// `now` is any steady clock, in seconds.
    void push(std::shared_ptr<const Snapshot> snapshot, double now);
    const std::shared_ptr<const Snapshot>& latest() const { return latest_; }

    /// The simulated time to draw: it glides to the latest snapshot's in the time that the next should take.
    double timeAt(double now) const;
    bool gliding(double now) const { return now < arrival_ + glide_; }
    /// Ends the glide.
    void finish() { glide_ = 0; }

    /// Needs a snapshot. The frame's poses are valid until the next call.
    SceneFrame frameAt(double time);

private:
    void goBack(SceneFrame& frame, double time);
    void matchRows();

    struct Blended {
        std::vector<std::uint32_t> earlierRow;
        Vec3Array position;
        Vec3Array heading;
    };

    std::shared_ptr<const Snapshot> earlier_;
    std::shared_ptr<const Snapshot> latest_;
    std::vector<Blended> species_;
    std::vector<std::uint32_t> rowTable_;
    bool matched_ = false;
    double startTime_ = 0;
    double arrival_ = 0;
    double glide_ = 0;
    double interval_ = 0;
};

}  // namespace shoal::ui
