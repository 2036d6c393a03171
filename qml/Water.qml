import QtQuick3D
import Shoal

// What all materials share. Its properties change only when their values do, and not with every frame.
Node {
    required property StageState stage
    // Whether the full-screen pass follows.
    required property bool hasPass

    // The folder of the shaders for the quality in use, with water.glsl already included in them.
    readonly property string shaders: stage.shaders
    // Those of the Low preset.
    readonly property string cheapShaders: shaders.replace(/\d\/$/, "0/")
    readonly property bool cheap: shaders.endsWith("/0/")
}
