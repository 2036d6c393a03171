import QtQuick
import QtQuick3D

// Adds the uniforms that sky.glsl and lens.glsl read.
WaterMaterial {
    property vector3d hourSun: water.stage.light.skySun
    property vector3d hourZenith: water.stage.light.zenith
    property vector3d hourHorizon: water.stage.light.horizon
    property vector3d hourGlow: water.stage.light.glow
    property real hourNight: water.stage.light.night
    property real waterline: water.stage.waterline

    cullMode: Material.NoCulling
    sourceBlend: CustomMaterial.One
    destinationBlend: CustomMaterial.OneMinusSrcAlpha
}
