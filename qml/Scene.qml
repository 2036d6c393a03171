import QtQuick
import QtQuick3D

// The whole view. ui/scene/stage.cpp supplies the meshes, and sets the properties for each frame.
Item {
    id: root

    required property QtObject creatureLayer
    required property TextureData noiseData
    required property TextureData shadowData
    required property Geometry lowerDome
    required property Geometry upperDome
    required property Geometry marksMesh
    required property Geometry nearKelpMesh
    required property Geometry farKelpMesh
    required property Instancing nearKelp
    required property Instancing farKelp
    required property Geometry rockMesh
    required property Instancing rocks
    required property string shaders

    property bool ready
    property real resolution: 1
    property bool multisampling
    property real shimmer
    property real shafts
    property real ripples
    property real waves
    property real sway
    property real shadows
    property real viewDistance: 1
    property vector3d shadowArea

    readonly property bool inAir: sea.eye.y > 0
    // The vertex shaders place all scenery, so only a bias can order it: the backdrops are drawn last, where
    // nothing covers them.
    readonly property real farBias: 1e5

    View3D {
        id: view

        width: Math.ceil(root.width * root.resolution)
        height: Math.ceil(root.height * root.resolution)
        visible: root.ready
        camera: eye
        transform: Scale {
            xScale: root.width / Math.max(view.width, 1)
            yScale: root.height / Math.max(view.height, 1)
        }
        environment: SceneEnvironment {
            backgroundMode: SceneEnvironment.Color
            clearColor: "#1c222b"
            tonemapMode: SceneEnvironment.TonemapModeNone
            antialiasingMode: root.multisampling ? SceneEnvironment.MSAA : SceneEnvironment.NoAA
            antialiasingQuality: SceneEnvironment.High
            effects: !root.inAir && root.shimmer + root.shafts > 0 ? [waterPass] : []
        }

        PerspectiveCamera {
            id: eye

            objectName: "camera"
            clipFar: 1e5
        }

        Water {
            id: sea

            objectName: "water"
            shaders: root.shaders
            noiseData: root.noiseData
        }

        WaterPass {
            id: waterPass

            water: sea
            shimmer: root.shimmer
            shafts: root.shafts
            shaftReach: Math.max(22, root.viewDistance)
            rayMiddle: eye.forward
            rayUp: eye.up.times(Math.tan(eye.fieldOfView * Math.PI / 360))
            rayRight: eye.right.times(Math.tan(eye.fieldOfView * Math.PI / 360) * view.width / Math.max(view.height, 1))
        }

        Creatures {
            creatureLayer: root.creatureLayer
            water: sea
        }

        WaterMaterial {
            id: kelpMaterial

            property real sway: root.sway
            property vector3d focus: sea.eye.plus(eye.forward.times(root.viewDistance))

            water: sea
            cullMode: Material.NoCulling
            vertexShader: sea.shaders + "kelp.vert"
            fragmentShader: sea.shaders + "kelp.frag"
        }

        Model {
            geometry: root.nearKelpMesh
            instancing: root.nearKelp
            materials: [kelpMaterial]
        }

        Model {
            geometry: root.farKelpMesh
            instancing: root.farKelp
            materials: [kelpMaterial]
        }

        Model {
            geometry: root.rockMesh
            instancing: root.rocks
            materials: WaterMaterial {
                water: sea
                vertexShader: sea.shaders + "rock.vert"
                fragmentShader: sea.shaders + "rock.frag"
            }
        }

        Model {
            visible: sea.plain === 0
            geometry: root.lowerDome
            depthBias: root.farBias
            materials: WaterMaterial {
                property real ripples: root.ripples
                property real shadows: root.shadows
                property vector3d shadowArea: root.shadowArea
                property TextureInput shadowMap: DataTexture {
                    pixels: root.shadowData
                    mipmapped: false
                }

                water: sea
                cullMode: Material.NoCulling
                vertexShader: sea.shaders + "dome.vert"
                fragmentShader: sea.shaders + "sand.frag"
            }
        }

        Model {
            visible: sea.plain === 0 && !root.inAir
            geometry: root.upperDome
            depthBias: root.farBias
            materials: WaterMaterial {
                property real waves: root.waves

                water: sea
                cullMode: Material.NoCulling
                vertexShader: sea.shaders + "dome.vert"
                fragmentShader: sea.shaders + "surface_below.frag"
            }
        }

        Model {
            visible: sea.plain === 0 && root.inAir
            geometry: root.upperDome
            depthBias: root.farBias
            materials: WaterMaterial {
                water: sea
                cullMode: Material.NoCulling
                vertexShader: sea.shaders + "dome.vert"
                fragmentShader: sea.shaders + "sky.frag"
            }
        }

        Model {
            visible: sea.plain === 0 && root.inAir
            geometry: root.lowerDome
            depthBias: root.farBias
            materials: WaterMaterial {
                property real waves: root.waves

                water: sea
                cullMode: Material.NoCulling
                sourceBlend: CustomMaterial.One
                destinationBlend: CustomMaterial.OneMinusSrcAlpha
                vertexShader: sea.shaders + "surface_above.vert"
                fragmentShader: sea.shaders + "surface_above.frag"
            }
        }

        Model {
            geometry: root.marksMesh
            materials: CustomMaterial {
                shadingMode: CustomMaterial.Unshaded
                cullMode: Material.NoCulling
                sourceBlend: CustomMaterial.One
                destinationBlend: CustomMaterial.OneMinusSrcAlpha
                vertexShader: sea.shaders + "marks.vert"
                fragmentShader: sea.shaders + "marks.frag"
            }
        }
    }

    Hud {
        objectName: "hud"
        anchors.fill: parent
    }
}
