#include "ui/window/features.h"

#include "ui/scene/view_settings_panel.h"

namespace shoal::ui {

Feature viewFeature() {
    return {[](const Host& host) {
        host.docks.add({new ViewSettingsPanel(host.view),
                        "view",
                        QObject::tr("View"),
                        QObject::tr("How the sea is drawn"),
                        DockKind::Page,
                        {Workspace::Build},
                        Qt::Key_5});
    }};
}

void addFeatures(const Host& host) {
#define SHOAL_ADD_FEATURE(name) name().add(host);
    SHOAL_FEATURES(SHOAL_ADD_FEATURE)
}

const ChartTypes& chartTypes() {
#define SHOAL_CHARTS_OF(name) name().charts,
    static const ChartTypes types = joined({SHOAL_FEATURES(SHOAL_CHARTS_OF)});
    return types;
}

}  // namespace shoal::ui
