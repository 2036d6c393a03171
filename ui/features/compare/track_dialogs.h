#pragma once

#include <QString>
#include <optional>

#include "core/measures/recording.h"
#include "core/scenario/scenario.h"
#include "core/tracks/depth_log.h"

class QWidget;

namespace shoal::ui {

/// A depth logger's dives.
struct Diver {
    QString name{};
    DiveRule rule{};
    DepthLog log{};
};

// Each reports its own errors, and gives nothing after one or when canceled.

/// Reads a track file, asking for what it does not state, and returns a scenario that plays it.
std::optional<Scenario> askAndReadTracks(QWidget* parent, const QString& path);

/// Asks what counts as a dive, and reads a depth logger's table.
std::optional<Diver> askAndReadDives(QWidget* parent, const QString& path);

/// Asks which parameters to fit, fits them and shows the result. Returns the path of fitted.toml.
QString askAndFit(QWidget* parent, const Scenario& model, const Recording& recording);

}  // namespace shoal::ui
