#pragma once

#include <QCoreApplication>
#include <QString>

#include "ui/scene/camera/framing.h"

namespace shoal::ui {

/// Finds the most telling thing that is going on, frames it and puts it into words.
class Documentary {
    Q_DECLARE_TR_FUNCTIONS(Documentary)

public:
    enum class Topic : std::uint8_t { None, School, Portrait, Breath, Breach, Alarm, Chase, Pattern };

    /// `elapsed` is the viewer's time since the last call, s. True when a new shot begins.
    bool advance(const SceneFrame& frame, float elapsed, const CameraPose& camera);

    /// Where the camera should be.
    const CameraPose& pose() const { return pose_; }
    const QString& caption() const { return caption_; }
    Topic topic() const { return shot_.topic; }
    /// Whether the pose is that of a group, and not of the subject alone.
    bool showsGroup() const { return shot_.topic == Topic::School || shot_.topic == Topic::Pattern; }
    bool staysUnder() const { return shot_.topic != Topic::Breach && shot_.topic != Topic::Breath; }
    CreatureId subject() const { return shot_.subject; }
    /// The creature being chased in this shot, if any.
    CreatureId prey() const { return sinceEnding_ < 0 ? shot_.prey : kNoCreature; }

private:
    struct Shot {
        Topic topic = Topic::None;
        CreatureId subject = kNoCreature;
        CreatureId prey = kNoCreature;
        SpeciesIndex preySpecies = 0;
        float score = 0;
        PatternRecord pattern{};
    };

    Shot bestShot(const SceneFrame& frame, Vec3 near) const;
    bool stillGoingOn(const SceneFrame& frame, CreatureRef subject) const;
    void frameShot(const SceneFrame& frame, CreatureRef subject);
    void avoidGround(const SceneFrame& frame, CreatureRef subject);
    QString describePattern(const Snapshot& snapshot) const;
    QString describe(const SceneFrame& frame, CreatureRef subject) const;
    QString describeEnding(const SceneFrame& frame, CreatureRef subject) const;

    Shot shot_;
    CameraPose pose_;
    QString caption_;
    float age_ = 0;
    float sinceEnding_ = -1;  ///< negative while the event goes on
    float sinceChase_ = 1e3F;
    std::array<float, kChoiceWords<Pattern>.size()> patternRespite_{};  ///< what is left, for each kind
    float side_ = 1;
    float detour_ = 0;  ///< the turn that keeps the ground out of the way, rad
    float yaw_ = 0;     ///< the camera's, as the shot began
    double lastTime_ = 0;
    unsigned shotCount_ = 0;
};

}  // namespace shoal::ui
