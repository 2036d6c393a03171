#pragma once

#include <QScrollArea>
#include <functional>

#include "ui/scene/settings/view_settings.h"

class QCheckBox;
class QComboBox;

namespace shoal::ui {

class SceneView;

/// Controls for a view's camera, coloring, quality, overlays and effects, to be put in a dock.
class ViewSettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit ViewSettingsPanel(SceneView& view, QWidget* parent = nullptr);

private:
    QComboBox* makeCameraBox();
    QComboBox* makeColoringBox();
    QComboBox* makeQualityBox();
    QWidget* makeOverlays();
    QWidget* makeEffects();
    QCheckBox* makeSwitch(const QString& text, const QString& help,
                          const std::function<bool&(ViewSettings&)>& field);

    /// Calls `show` now, and whenever the settings change.
    void watch(const std::function<void(ViewSettings)>& show);
    void change(const std::function<void(ViewSettings&)>& edit);

    SceneView& view_;
};

}  // namespace shoal::ui
