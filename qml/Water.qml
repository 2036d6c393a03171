import QtQuick
import QtQuick3D

// What all materials share. The C++ side sets these for each frame.
Node {
    // The folder of the shaders for the quality in use, with water.glsl already included in them.
    property string shaders
    property TextureData noiseData
    property vector3d eye
    property vector3d sun: Qt.vector3d(0, 1, 0)
    property real time
    property real depth: 1
    property real fog
    property real caustics
    property real plain
    property real tint: 1
    property real pixelAngle: 0.001
    readonly property bool cheap: shaders.endsWith("/0/")
}
