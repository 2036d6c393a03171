import QtQuick
import Shoal

// Who the view is about, what it is doing, how deep, and its oxygen as a gauge.
Rectangle {
    id: card

    required property StageState stage
    required property real unit

    visible: stage.subject !== ""
    width: column.width + 24 * unit
    height: column.height + 18 * unit
    radius: 6 * unit
    color: "#b8081420"

    Column {
        id: column

        anchors.centerIn: parent
        width: 170 * card.unit
        spacing: 3 * card.unit

        HudText {
            text: card.stage.doing
            font.pixelSize: 18 * card.unit
            font.bold: true
        }

        HudText {
            width: column.width
            elide: Text.ElideLeft
            text: card.stage.subject + ", " + card.stage.subjectDepth
            font.pixelSize: 12 * card.unit
        }

        Rectangle {
            visible: card.stage.oxygen >= 0
            width: column.width
            height: 12 * card.unit
            radius: 3 * card.unit
            color: "#40ffffff"

            Rectangle {
                width: parent.width * Math.max(card.stage.oxygen, 0)
                height: parent.height
                radius: 3 * card.unit
                color: card.stage.oxygenColor
            }

            Rectangle {
                visible: card.stage.alarm >= 0
                x: parent.width * Math.min(card.stage.alarm, 1) - width / 2
                y: -2 * card.unit
                width: 2 * card.unit
                height: parent.height + 4 * card.unit
                color: "#f2f7fa"
            }
        }

        HudText {
            visible: card.stage.oxygen >= 0
            text: qsTr("Oxygen %1%").arg(Math.round(100 * card.stage.oxygen))
            font.pixelSize: 13 * card.unit
            font.bold: true

            HudText {
                visible: card.stage.alarm >= 0
                x: column.width - width
                y: parent.baselineOffset - baselineOffset
                text: qsTr("alarm %1%").arg(Math.round(100 * Math.min(card.stage.alarm, 1)))
                font.pixelSize: 11 * card.unit
            }
        }
    }
}
