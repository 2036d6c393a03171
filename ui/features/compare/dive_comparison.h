#pragma once

#include "core/tracks/depth_log.h"
#include "ui/charts/chart.h"

namespace shoal::ui {

struct RunData;

/// A depth logger's dives.
struct Diver {
    QString name{};
    DiveRule rule{};
    DepthLog log{};
};

/// Each dive by its duration and depth: the diver's, and those of each species in the run's last hour that
/// pass the same threshold. `run` may be null.
Chart diveComparison(const Diver& diver, const RunData* run);

}  // namespace shoal::ui
