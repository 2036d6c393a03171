import QtQuick
import QtQuick3D

// The base of every material: the uniforms that water.glsl reads.
CustomMaterial {
    id: material

    required property Water water

    property vector3d waterEye: water.eye
    property vector3d waterSun: water.sun
    property real waterTime: water.time
    property real waterDepth: water.depth
    property real waterFogDensity: water.fog
    property real waterCausticStrength: water.caustics
    property real waterPlain: water.plain
    property real waterTint: water.tint
    property real waterPixelAngle: water.pixelAngle
    property TextureInput waterNoise: DataTexture {
        pixels: material.water.noiseData
        blendLevels: !material.water.cheap
    }

    shadingMode: CustomMaterial.Unshaded
}
