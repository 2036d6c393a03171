import QtQuick
import QtQuick3D

// One draw call. `modelData` is the C++ CreatureBatch, which is also the instance table.
Model {
    id: batch

    required property var modelData
    required property Water water

    readonly property Texture paint: Texture {
        textureData: batch.modelData.skin.paint
        generateMipmaps: true
        mipFilter: Texture.Nearest
    }
    readonly property Texture bones: Texture {
        textureData: batch.modelData.skin.bones
        minFilter: Texture.Nearest
        magFilter: Texture.Nearest
    }

    visible: !modelData.empty
    geometry: modelData.geometry
    instancing: modelData
    castsShadows: false
    receivesShadows: false

    materials: WaterMaterial {
        property real creatureFrames: batch.modelData.skin.frames
        property real creatureRoughness: batch.modelData.skin.roughness
        property real creatureMetallic: batch.modelData.skin.metallic
        property vector3d creatureBack: batch.modelData.skin.back
        property vector3d creatureFlank: batch.modelData.skin.flank
        property vector3d creatureBelly: batch.modelData.skin.belly
        property vector2d creatureHalfGirth: batch.modelData.skin.halfGirth
        property real creaturePixel: batch.modelData.pixelAngle
        property TextureInput creaturePaint: TextureInput {
            texture: batch.paint
        }
        property TextureInput creatureBones: TextureInput {
            texture: batch.bones
        }

        water: batch.water
        vertexShader: batch.water.shaders + batch.modelData.vertexShader
        fragmentShader: batch.water.shaders + batch.modelData.fragmentShader
        cullMode: batch.modelData.closed ? Material.BackFaceCulling : Material.NoCulling
    }
}
