pragma ComponentBehavior: Bound

import QtQuick3D

// Every creature: one instanced model for each species and level of detail.
Node {
    id: root

    required property var creatureLayer
    required property Water water

    Repeater3D {
        model: root.creatureLayer.batches

        CreatureBatch {
            water: root.water
        }
    }
}
