#pragma once

#include <QQuick3DGeometry>
#include <QQuick3DInstancing>
#include <QQuick3DTextureData>
#include <QVector2D>
#include <QVector3D>
#include <QVector4D>

#include "ui/scene/import/creature_model.h"

namespace shoal::ui {

/// A model's textures, and the constants that its shaders read, shared by all of its levels.
class CreatureSkin : public QObject {
    Q_OBJECT
    Q_PROPERTY(QQuick3DTextureData* paint MEMBER paint_ CONSTANT)
    Q_PROPERTY(QQuick3DTextureData* bones MEMBER bones_ CONSTANT)
    Q_PROPERTY(QVector4D jaw MEMBER jaw_ CONSTANT)
    Q_PROPERTY(int frames MEMBER frames_ CONSTANT)
    Q_PROPERTY(float roughness MEMBER roughness_ CONSTANT)
    Q_PROPERTY(float metallic MEMBER metallic_ CONSTANT)
    Q_PROPERTY(QVector3D back MEMBER back_ CONSTANT)
    Q_PROPERTY(QVector3D flank MEMBER flank_ CONSTANT)
    Q_PROPERTY(QVector3D belly MEMBER belly_ CONSTANT)
    Q_PROPERTY(QVector3D tail MEMBER tail_ CONSTANT)
    Q_PROPERTY(QVector2D halfGirth MEMBER halfGirth_ CONSTANT)

public:
    explicit CreatureSkin(const CreatureModel& model);

private:
    QQuick3DTextureData* paint_;
    QQuick3DTextureData* bones_;
    QVector4D jaw_;  ///< its hinge, and its bone or -1
    int frames_;
    float roughness_;
    float metallic_;
    QVector3D back_;
    QVector3D flank_;
    QVector3D belly_;
    QVector3D tail_;
    QVector2D halfGirth_;
};

/// One draw call: a species at one level of detail.
class CreatureBatch : public QQuick3DInstancing {
    Q_OBJECT
    Q_PROPERTY(QQuick3DGeometry* geometry MEMBER geometry_ CONSTANT)
    Q_PROPERTY(shoal::ui::CreatureSkin* skin MEMBER skin_ CONSTANT)
    Q_PROPERTY(QString vertexShader MEMBER vertexShader_ CONSTANT)
    Q_PROPERTY(QString fragmentShader MEMBER fragmentShader_ CONSTANT)
    Q_PROPERTY(bool closed MEMBER closed_ CONSTANT)
    Q_PROPERTY(bool empty READ empty NOTIFY emptyChanged)

public:
    CreatureBatch(const CreatureModel& model, CreatureSkin& skin, int level);

    /// Rows of CreatureInstance.
    void setTable(const QByteArray& table);
    bool empty() const { return table_.isEmpty(); }

Q_SIGNALS:
    void emptyChanged();

protected:
    QByteArray getInstanceBuffer(int* instanceCount) override;
    QSSGRenderGraphObject* updateSpatialNode(QSSGRenderGraphObject* node) override;

private:
    QQuick3DGeometry* geometry_;
    CreatureSkin* skin_;
    QString vertexShader_;
    QString fragmentShader_;
    bool closed_;
    QByteArray table_;
};

}  // namespace shoal::ui
