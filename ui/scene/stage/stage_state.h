#pragma once

#include <QtQml/qqmlregistration.h>

#include <QColor>
#include <QQuaternion>
#include <QVariantList>
#include <QVector2D>
#include <QVector3D>
#include <QVector4D>

#include "ui/scene/creatures/creature_batch.h"
#include "ui/scene/creatures/creature_layer.h"
#include "ui/scene/environment/lighting.h"

// The QML module Shoal: all that the files of qml/ read from C++. The Stage fills in the members, and then
// sends changed().

namespace shoal::ui {

/// One draw call of coral.
class CoralBatch : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The stage makes it")
    Q_PROPERTY(QQuick3DGeometry* geometry MEMBER geometry CONSTANT)
    Q_PROPERTY(QQuick3DInstancing* instancing MEMBER instancing CONSTANT)
    Q_PROPERTY(bool fine MEMBER fine CONSTANT)
    Q_PROPERTY(bool shown MEMBER shown NOTIFY changed)

public:
    QQuick3DGeometry* geometry = nullptr;
    QQuick3DInstancing* instancing = nullptr;
    bool fine = false;  ///< of the nearest colonies
    bool shown = false;

Q_SIGNALS:
    void changed();
};

class StageMeshes : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The stage makes it")
    Q_PROPERTY(shoal::ui::CreatureLayer* creatures MEMBER creatures CONSTANT)
    Q_PROPERTY(QQuick3DTextureData* noise MEMBER noise CONSTANT)
    Q_PROPERTY(QQuick3DTextureData* shadows MEMBER shadows CONSTANT)
    Q_PROPERTY(QQuick3DGeometry* lowerDome MEMBER lowerDome CONSTANT)
    Q_PROPERTY(QQuick3DGeometry* upperDome MEMBER upperDome CONSTANT)
    Q_PROPERTY(QQuick3DGeometry* marks MEMBER marks CONSTANT)
    Q_PROPERTY(QQuick3DGeometry* nearKelp MEMBER nearKelp CONSTANT)
    Q_PROPERTY(QQuick3DGeometry* farKelp MEMBER farKelp CONSTANT)
    Q_PROPERTY(QQuick3DGeometry* rock MEMBER rock CONSTANT)
    Q_PROPERTY(QQuick3DInstancing* nearPlants MEMBER nearPlants CONSTANT)
    Q_PROPERTY(QQuick3DInstancing* farPlants MEMBER farPlants CONSTANT)
    Q_PROPERTY(QQuick3DInstancing* rocks MEMBER rocks CONSTANT)
    Q_PROPERTY(QQuick3DGeometry* terrainSand MEMBER terrainSand CONSTANT)
    Q_PROPERTY(QQuick3DGeometry* terrainReef MEMBER terrainReef CONSTANT)
    Q_PROPERTY(QQuick3DTextureData* terrainLook MEMBER terrainLook CONSTANT)
    Q_PROPERTY(QVariantList corals MEMBER corals CONSTANT)

public:
    CreatureLayer* creatures = nullptr;
    QQuick3DTextureData* noise = nullptr;
    QQuick3DTextureData* shadows = nullptr;
    QQuick3DGeometry* lowerDome = nullptr;
    QQuick3DGeometry* upperDome = nullptr;
    QQuick3DGeometry* marks = nullptr;
    QQuick3DGeometry* nearKelp = nullptr;
    QQuick3DGeometry* farKelp = nullptr;
    QQuick3DGeometry* rock = nullptr;
    QQuick3DInstancing* nearPlants = nullptr;
    QQuick3DInstancing* farPlants = nullptr;
    QQuick3DInstancing* rocks = nullptr;
    QQuick3DGeometry* terrainSand = nullptr;
    QQuick3DGeometry* terrainReef = nullptr;
    QQuick3DTextureData* terrainLook = nullptr;
    QVariantList corals;  ///< each a CoralBatch
};

/// A Lighting.
class LightState : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The stage makes it")
    Q_PROPERTY(QVector3D sunward READ sunward NOTIFY changed)
    Q_PROPERTY(QVector3D skySun READ skySun NOTIFY changed)
    Q_PROPERTY(QVector3D beam READ beam NOTIFY changed)
    Q_PROPERTY(QVector3D ambient READ ambient NOTIFY changed)
    Q_PROPERTY(QVector3D halo READ halo NOTIFY changed)
    Q_PROPERTY(QVector3D zenith READ zenith NOTIFY changed)
    Q_PROPERTY(QVector3D horizon READ horizon NOTIFY changed)
    Q_PROPERTY(QVector3D glow READ glow NOTIFY changed)
    Q_PROPERTY(double night READ night NOTIFY changed)

public:
    /// Sends changed() only for another light, so that a world without a day pays nothing.
    void show(const Lighting& light);

    QVector3D sunward() const { return qtVector(shown_.sunward); }
    QVector3D skySun() const { return qtVector(shown_.skySun); }
    QVector3D beam() const { return qtVector(shown_.beam); }
    QVector3D ambient() const { return qtVector(shown_.ambient); }
    QVector3D halo() const { return qtVector(shown_.halo); }
    QVector3D zenith() const { return qtVector(shown_.zenith); }
    QVector3D horizon() const { return qtVector(shown_.horizon); }
    QVector3D glow() const { return qtVector(shown_.glow); }
    double night() const { return shown_.night; }

Q_SIGNALS:
    void changed();

private:
    Lighting shown_;
};

/// A Legend, with each label beside the name of its color.
class LegendState : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The stage makes it")
    Q_PROPERTY(QString title MEMBER title NOTIFY changed)
    Q_PROPERTY(QStringList rampLabels MEMBER rampLabels NOTIFY changed)
    Q_PROPERTY(QStringList rampColors MEMBER rampColors NOTIFY changed)
    Q_PROPERTY(QStringList swatchLabels MEMBER swatchLabels NOTIFY changed)
    Q_PROPERTY(QStringList swatchColors MEMBER swatchColors NOTIFY changed)

public:
    /// Sends changed() only for another legend, since QML then makes all its rows again.
    void show(const Legend& legend);

    QString title;
    QStringList rampLabels;
    QStringList rampColors;
    QStringList swatchLabels;
    QStringList swatchColors;

Q_SIGNALS:
    void changed();

private:
    Legend shown_;
};

/// What changes from frame to frame.
class StageState : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The stage makes it")
    Q_PROPERTY(shoal::ui::StageMeshes* meshes MEMBER meshes CONSTANT)
    Q_PROPERTY(shoal::ui::LegendState* coloringLegend MEMBER coloringLegend CONSTANT)
    Q_PROPERTY(shoal::ui::LegendState* overlayLegend MEMBER overlayLegend CONSTANT)
    Q_PROPERTY(shoal::ui::LightState* light MEMBER light CONSTANT)
    Q_PROPERTY(bool ready MEMBER ready NOTIFY changed)
    Q_PROPERTY(QString shaders MEMBER shaders NOTIFY changed)
    Q_PROPERTY(double resolution MEMBER resolution NOTIFY changed)
    Q_PROPERTY(bool multisampling MEMBER multisampling NOTIFY changed)
    Q_PROPERTY(bool science MEMBER science NOTIFY changed)
    Q_PROPERTY(QVector3D eye MEMBER eye NOTIFY changed)
    Q_PROPERTY(QQuaternion rotation MEMBER rotation NOTIFY changed)
    Q_PROPERTY(double fieldOfView MEMBER fieldOfView NOTIFY changed)
    Q_PROPERTY(double nearPlane MEMBER nearPlane NOTIFY changed)
    Q_PROPERTY(double viewDistance MEMBER viewDistance NOTIFY changed)
    Q_PROPERTY(double pixelAngle MEMBER pixelAngle NOTIFY changed)
    Q_PROPERTY(double overview MEMBER overview NOTIFY changed)
    Q_PROPERTY(double time MEMBER time NOTIFY changed)
    Q_PROPERTY(double depth MEMBER depth NOTIFY changed)
    Q_PROPERTY(double tint MEMBER tint NOTIFY changed)
    Q_PROPERTY(double fog MEMBER fog NOTIFY changed)
    Q_PROPERTY(double caustics MEMBER caustics NOTIFY changed)
    Q_PROPERTY(double shimmer MEMBER shimmer NOTIFY changed)
    Q_PROPERTY(double shafts MEMBER shafts NOTIFY changed)
    Q_PROPERTY(double ripples MEMBER ripples NOTIFY changed)
    Q_PROPERTY(double waves MEMBER waves NOTIFY changed)
    Q_PROPERTY(double sway MEMBER sway NOTIFY changed)
    Q_PROPERTY(double shadows MEMBER shadows NOTIFY changed)
    Q_PROPERTY(QVector3D shadowArea MEMBER shadowArea NOTIFY changed)
    Q_PROPERTY(QVector2D kelpLean MEMBER kelpLean NOTIFY changed)
    Q_PROPERTY(bool seagrass MEMBER seagrass NOTIFY changed)
    Q_PROPERTY(double waterline MEMBER waterline NOTIFY changed)
    Q_PROPERTY(QVector4D tank MEMBER tank NOTIFY changed)
    Q_PROPERTY(bool hasReef MEMBER hasReef NOTIFY changed)
    Q_PROPERTY(QVector4D terrainMapping MEMBER terrainMapping NOTIFY changed)
    Q_PROPERTY(QVector4D terrainRuling MEMBER terrainRuling NOTIFY changed)
    Q_PROPERTY(double textScale MEMBER textScale NOTIFY changed)
    Q_PROPERTY(int coveredTop MEMBER coveredTop NOTIFY changed)
    Q_PROPERTY(int coveredRight MEMBER coveredRight NOTIFY changed)
    Q_PROPERTY(QString caption MEMBER caption NOTIFY changed)
    Q_PROPERTY(double scaleBarPixels MEMBER scaleBarPixels NOTIFY changed)
    Q_PROPERTY(QString scaleBarText MEMBER scaleBarText NOTIFY changed)
    Q_PROPERTY(QString hour MEMBER hour NOTIFY changed)
    Q_PROPERTY(QString subject MEMBER subject NOTIFY changed)
    Q_PROPERTY(QString doing MEMBER doing NOTIFY changed)
    Q_PROPERTY(QString subjectDepth MEMBER subjectDepth NOTIFY changed)
    Q_PROPERTY(double oxygen MEMBER oxygen NOTIFY changed)
    Q_PROPERTY(double alarm MEMBER alarm NOTIFY changed)
    Q_PROPERTY(QColor oxygenColor MEMBER oxygenColor NOTIFY changed)

public:
    StageMeshes* meshes = nullptr;
    LegendState* coloringLegend = nullptr;
    LegendState* overlayLegend = nullptr;
    LightState* light = nullptr;

    bool ready = false;  ///< a frame has been drawn
    QString shaders;     ///< from shaderFolder()
    double resolution = 1;
    bool multisampling = false;
    bool science = false;

    QVector3D eye;
    QQuaternion rotation;
    double fieldOfView = 60;  ///< vertical, degrees
    double nearPlane = 1;
    double viewDistance = 1;
    double pixelAngle = 0.001;
    double overview = 0;  ///< SceneFrame::overview

    double time = 0;
    double depth = 1;
    double tint = 1;
    double fog = 0;
    double caustics = 0;
    double shimmer = 0;
    double shafts = 0;
    double ripples = 0;
    double waves = 0;
    double sway = 0;
    double shadows = 0;
    QVector3D shadowArea;

    QVector2D kelpLean;
    bool seagrass = false;
    /// The y of the unit rays at which the water meets the lens: 1 for a lens under water, -1 in the air.
    double waterline = 1;
    /// A tank's half width and length, the spacing of its grid, and its radius if it is round. 0 in the sea.
    QVector4D tank;
    bool hasReef = false;
    QVector4D terrainMapping;  ///< TerrainMesh::lookMapping()
    QVector4D
        terrainRuling;  ///< the world's half width and length, and the spacing of the grid and the contours

    double textScale = 1;
    int coveredTop = 0;
    int coveredRight = 0;
    QString caption;
    double scaleBarPixels = 0;  ///< 0 for no bar
    QString scaleBarText;
    QString hour;

    // A SubjectCard.
    QString subject;
    QString doing;
    QString subjectDepth;
    double oxygen = -1;
    double alarm = -1;
    QColor oxygenColor;

Q_SIGNALS:
    void changed();
};

struct QmlCreatureLayer {
    Q_GADGET
    QML_FOREIGN(shoal::ui::CreatureLayer)
    QML_NAMED_ELEMENT(CreatureLayer)
    QML_UNCREATABLE("The stage makes it")
};

struct QmlCreatureBatch {
    Q_GADGET
    QML_FOREIGN(shoal::ui::CreatureBatch)
    QML_NAMED_ELEMENT(CreatureBatch)
    QML_UNCREATABLE("The creature layer makes it")
};

struct QmlCreatureSkin {
    Q_GADGET
    QML_FOREIGN(shoal::ui::CreatureSkin)
    QML_ANONYMOUS
};

}  // namespace shoal::ui
