import QtQuick
import QtQuick3D

// The full-screen pass: shimmer, a darker top and light shafts.
Effect {
    id: pass

    required property Water water
    property real shimmer
    property real shafts
    property real shaftReach
    // The ray through the middle of the picture, and what its right and top edges add to it.
    property vector3d rayMiddle
    property vector3d rayRight
    property vector3d rayUp

    property vector3d waterEye: water.stage.eye
    property vector3d waterSun: water.stage.light.sunward
    property vector3d shaftColor: water.stage.light.beam.times(Qt.vector3d(0.17, 0.35, 0.38))
    property real waterline: water.stage.waterline
    property real waterTime: water.stage.time
    property real waterDepth: water.stage.depth
    property real waterTint: water.stage.tint
    property TextureInput waterNoise: DataTexture {
        pixels: pass.water.stage.meshes.noise
        mipmapped: false
        // In an effect, Qt 6.4 skips a texture that is not yet in the scene or has no source. The pixels take
        // precedence, so this one is never read.
        own.parent: pass.water
        own.source: "unused"
    }

    passes: Pass {
        shaders: Shader {
            stage: Shader.Fragment
            // Low has no such pass, and every place has the same, so this never changes.
            shader: pass.water.shaders.replace(/\w+\/\d\/$/, "shallows/1/") + "water_pass.frag"
        }
    }
}
