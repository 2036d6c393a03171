WaterMaterial {
    // The folder to take them from.
    required property string shaders

    property real sway: water.stage.sway

    vertexShader: shaders + "coral.vert"
    fragmentShader: shaders + "coral.frag"
}
