#pragma once

#include "ui/host/feature.h"

namespace shoal::ui {

// Each but the view's is defined in its folder of ui/features. They stand in the order of their docks.
// clang-format off
#define SHOAL_FEATURES(F) \
    F(frontPageFeature) F(inspectorFeature) F(editorFeature) F(timelineFeature) F(branchesFeature) \
    F(viewFeature) F(trainingFeature) F(rulesFeature) F(oxygenFeature) F(populationsFeature) \
    F(huntsFeature) F(schoolsFeature) F(mapFeature) F(compareFeature) F(experimentsFeature)
// clang-format on

#define SHOAL_DECLARE_FEATURE(name) Feature name();
SHOAL_FEATURES(SHOAL_DECLARE_FEATURE)

void addFeatures(const Host& host);
/// The charts and lists of all features.
const ChartTypes& chartTypes();

}  // namespace shoal::ui
