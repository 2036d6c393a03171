import QtQuick
import QtQuick3D
import Shoal

// The whole view.
Item {
    id: root

    required property StageState stage

    readonly property bool inTank: stage.tank.x > 0
    readonly property bool inSea: !stage.science && !inTank
    // At the waterline, both hold.
    readonly property bool inAir: inSea && stage.waterline < 1
    readonly property bool inWater: inSea && stage.waterline > -1
    readonly property bool hasWaterPass: inWater && stage.shimmer + stage.shafts > 0
    // The vertex shaders place all scenery, so only a bias can order it: the backdrops are drawn last, where
    // nothing covers them.
    readonly property real farBias: 1e5

    View3D {
        id: view

        width: Math.ceil(root.width * root.stage.resolution)
        height: Math.ceil(root.height * root.stage.resolution)
        visible: root.stage.ready
        camera: eye
        transform: Scale {
            xScale: root.width / Math.max(view.width, 1)
            yScale: root.height / Math.max(view.height, 1)
        }
        environment: SceneEnvironment {
            backgroundMode: SceneEnvironment.Transparent
            tonemapMode: SceneEnvironment.TonemapModeNone
            antialiasingMode: root.stage.multisampling ? SceneEnvironment.MSAA : SceneEnvironment.NoAA
            antialiasingQuality: SceneEnvironment.High
            effects: root.hasWaterPass ? [waterPass] : []
        }

        PerspectiveCamera {
            id: eye

            position: root.stage.eye
            rotation: root.stage.rotation
            fieldOfView: root.stage.fieldOfView
            clipNear: root.stage.nearPlane
            clipFar: 1e5
        }

        Water {
            id: sea

            stage: root.stage
            hasPass: root.hasWaterPass
        }

        WaterPass {
            id: waterPass

            water: sea
            shimmer: root.stage.shimmer
            shafts: root.stage.shafts
            shaftReach: Math.max(22, root.stage.viewDistance)
            rayMiddle: eye.forward
            rayUp: eye.up.times(Math.tan(eye.fieldOfView * Math.PI / 360))
            rayRight: eye.right.times(Math.tan(eye.fieldOfView * Math.PI / 360) * view.width / Math.max(view.height, 1))
        }

        Creatures {
            creatureLayer: root.stage.meshes.creatures
            water: sea
        }

        WaterMaterial {
            id: kelpMaterial

            property real sway: root.stage.sway
            property vector2d current: root.stage.kelpLean
            property vector3d focus: root.stage.eye.plus(eye.forward.times(root.stage.viewDistance))

            water: sea
            cullMode: Material.NoCulling
            vertexShader: sea.shaders + (root.stage.seagrass ? "seagrass.vert" : "kelp.vert")
            fragmentShader: sea.shaders + "kelp.frag"
        }

        Model {
            geometry: root.stage.meshes.nearKelp
            instancing: root.stage.meshes.nearPlants
            materials: [kelpMaterial]
        }

        Model {
            geometry: root.stage.meshes.farKelp
            instancing: root.stage.meshes.farPlants
            materials: [kelpMaterial]
        }

        Model {
            geometry: root.stage.meshes.rock
            instancing: root.stage.meshes.rocks
            materials: WaterMaterial {
                water: sea
                vertexShader: sea.shaders + "rock.vert"
                fragmentShader: sea.shaders + "rock.frag"
            }
        }

        Reef {
            visible: root.stage.hasReef
            water: sea
            floorBias: root.farBias / 2
        }

        Model {
            visible: !root.stage.science
            geometry: root.stage.meshes.lowerDome
            depthBias: root.farBias
            materials: FloorMaterial {
                id: floor

                property vector4d tank: root.stage.tank

                water: sea
                cullMode: Material.NoCulling
                vertexShader: sea.shaders + "dome.vert"
                fragmentShader: sea.shaders + (root.inTank ? "tank.frag" : "sand.frag")
            }
        }

        Model {
            visible: root.inTank || (root.inSea && root.stage.waterline > -0.1)
            geometry: root.stage.meshes.upperDome
            depthBias: root.farBias
            materials: [root.inTank ? floor : underside]
        }

        WaterMaterial {
            id: underside

            property real waves: root.stage.waves

            water: sea
            cullMode: Material.NoCulling
            vertexShader: sea.shaders + "dome.vert"
            fragmentShader: sea.shaders + "surface_below.frag"
        }

        Model {
            visible: root.inAir
            geometry: root.stage.meshes.upperDome
            depthBias: root.farBias
            materials: SkyMaterial {
                water: sea
                vertexShader: sea.shaders + "dome.vert"
                fragmentShader: sea.shaders + "sky.frag"
            }
        }

        Model {
            visible: root.inAir
            geometry: root.stage.meshes.lowerDome
            depthBias: root.farBias
            materials: SkyMaterial {
                property real waves: root.stage.waves

                water: sea
                vertexShader: sea.shaders + "surface_above.vert"
                fragmentShader: sea.shaders + "surface_above.frag"
            }
        }

        Model {
            geometry: root.stage.meshes.marks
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
        stage: root.stage
        anchors.fill: parent
        anchors.topMargin: root.stage.coveredTop
        anchors.rightMargin: root.stage.coveredRight
    }
}
