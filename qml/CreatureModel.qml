import QtQuick
import QtQuick3D
import Shoal

// One draw call. `modelData` is also the instance table.
Model {
    id: batch

    required property CreatureBatch modelData
    required property Water water

    visible: !modelData.empty
    geometry: modelData.geometry
    instancing: modelData
    castsShadows: false
    receivesShadows: false

    materials: WaterMaterial {
        property real creatureFrames: batch.modelData.skin.frames
        property vector4d creatureJaw: batch.modelData.skin.jaw
        property real creatureRoughness: batch.modelData.skin.roughness
        property real creatureMetallic: batch.modelData.skin.metallic
        property real creatureOverview: batch.water.stage.overview
        property real creatureMarksDepth: batch.water.hasPass ? 1 : 0
        property vector3d creatureBack: batch.modelData.skin.back
        property vector3d creatureFlank: batch.modelData.skin.flank
        property vector3d creatureBelly: batch.modelData.skin.belly
        property vector3d creatureTail: batch.modelData.skin.tail
        property vector2d creatureHalfGirth: batch.modelData.skin.halfGirth
        property TextureInput creaturePaint: DataTexture {
            pixels: batch.modelData.skin.paint
        }
        property TextureInput creatureBones: DataTexture {
            pixels: batch.modelData.skin.bones
            smooth: false
        }

        water: batch.water
        vertexShader: batch.water.shaders + batch.modelData.vertexShader
        fragmentShader: batch.water.shaders + batch.modelData.fragmentShader
        cullMode: batch.modelData.closed ? Material.BackFaceCulling : Material.NoCulling
    }
}
