#pragma once

#include <QFont>
#include <QImage>
#include <QPalette>
#include <QRectF>

#include "core/sim/snapshot.h"
#include "core/world/seabed.h"
#include "ui/scene/frame/camera_view.h"

class QPainter;

namespace shoal::ui {

class DeathGrid;

/// Where the world and its key lie in a widget. The world is seen from above: x runs right, and z down.
struct MapLayout {
    MapLayout(const Scenario& scenario, QSizeF room, const QFont& font);

    QPointF pixelOf(Vec3 place) const { return sea.center() + QPointF(place.x, place.z) * pixelsPerMeter; }
    /// The nearest place in the world, at the surface.
    Vec3 placeAt(QPointF pixel) const;

    double em = 0;  ///< the height of a line of text
    double pixelsPerMeter = 0;
    QRectF sea;
    QRectF key;
};

struct MapContent {
    const Snapshot& snapshot;
    const DeathGrid* deaths = nullptr;  ///< drawn under the animals
    CreatureId selection = kNoCreature;
    std::optional<CameraView> camera{};
    QImage terrain{};  ///< from terrainPicture(); null for a flat floor
};

/// The floor from above, with a pixel for each point of its grid: paler where it is shallower, and lit from
/// the top left. `depth` is the world's.
QImage terrainPicture(const Seabed& seabed, float depth);

void paintMap(QPainter& painter, const MapLayout& layout, const MapContent& content, const QPalette& palette);

}  // namespace shoal::ui
