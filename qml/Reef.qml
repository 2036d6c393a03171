pragma ComponentBehavior: Bound

import QtQuick3D
import Shoal

// The terrain and its coral.
Node {
    id: reef

    required property Water water
    required property real floorBias

    readonly property StageState stage: water.stage

    Model {
        geometry: reef.stage.meshes.terrainReef
        depthBias: reef.floorBias
        materials: TerrainMaterial {
            water: reef.water
            naturalShader: "terrain_reef.frag"
        }
    }

    Model {
        geometry: reef.stage.meshes.terrainSand
        depthBias: 1.2 * reef.floorBias
        materials: TerrainMaterial {
            water: reef.water
            naturalShader: "terrain_sand.frag"
        }
    }

    CoralMaterial {
        id: nearCoral

        water: reef.water
        shaders: reef.water.shaders
    }

    // Lit at its corners, as on Low: with such small triangles, anything more would cost much and show little.
    CoralMaterial {
        id: farCoral

        water: reef.water
        shaders: reef.water.cheapShaders
    }

    Repeater3D {
        model: reef.stage.meshes.corals

        Model {
            required property CoralBatch modelData

            visible: modelData.shown
            geometry: modelData.geometry
            instancing: modelData.instancing
            materials: [modelData.fine ? nearCoral : farCoral]
        }
    }
}
