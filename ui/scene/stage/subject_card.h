#pragma once

#include <QCoreApplication>
#include <QString>

#include "ui/scene/frame/scene_frame.h"

namespace shoal::ui {

/// What the view says of the animal that it is about.
struct SubjectCard {
    Q_DECLARE_TR_FUNCTIONS(SubjectCard)

public:
    /// The frame has its gapes. An animal without lungs gets a card only when it is followed.
    static SubjectCard of(const SceneFrame& frame, CreatureId id, bool followed);

    QString name{};  ///< empty for no card
    QString doing{};
    QString depth{};
    float oxygen = -1;  ///< negative without lungs
    float alarm = -1;   ///< the oxygen at which it must go up from here; negative without an alarm
};

/// "17:40", or nothing in a world without a day.
QString hourText(const Scenario& scenario, double seconds);

}  // namespace shoal::ui
