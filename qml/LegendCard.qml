pragma ComponentBehavior: Bound

import QtQuick

// A key: a titled color ramp, swatches, or both.
Rectangle {
    id: card

    // {title, ramp, swatches}; the last two are lists of {label, color}.
    required property var legend
    required property real unit

    visible: legend.ramp.length + legend.swatches.length > 0
    width: column.width + 20 * unit
    height: column.height + 16 * unit
    radius: 6 * unit
    color: "#b8081420"

    Column {
        id: column

        anchors.centerIn: parent
        spacing: 4 * card.unit

        HudText {
            visible: text !== ""
            text: card.legend.title
            font.pixelSize: 12 * card.unit
            font.bold: true
        }

        Row {
            visible: card.legend.ramp.length > 0
            leftPadding: 10 * card.unit
            rightPadding: 10 * card.unit
            bottomPadding: 17 * card.unit

            Repeater {
                model: card.legend.ramp

                Rectangle {
                    id: stop

                    required property var modelData
                    required property int index
                    readonly property int last: card.legend.ramp.length - 1

                    width: index < last ? Math.round(150 * card.unit / last) : 1
                    height: 9 * card.unit
                    gradient: Gradient {
                        orientation: Gradient.Horizontal

                        GradientStop {
                            position: 0
                            color: stop.modelData.color
                        }

                        GradientStop {
                            position: 1
                            color: (card.legend.ramp[stop.index + 1] ?? stop.modelData).color
                        }
                    }

                    HudText {
                        x: -width / 2
                        y: stop.height + 3 * card.unit
                        text: stop.modelData.label
                        font.pixelSize: 11 * card.unit
                    }
                }
            }
        }

        Repeater {
            model: card.legend.swatches

            Row {
                id: swatch

                required property var modelData

                spacing: 7 * card.unit

                Rectangle {
                    anchors.verticalCenter: parent.verticalCenter
                    width: 10 * card.unit
                    height: width
                    radius: width / 2
                    color: swatch.modelData.color
                }

                HudText {
                    width: Math.min(implicitWidth, 220 * card.unit)
                    elide: Text.ElideRight
                    text: swatch.modelData.label
                    font.pixelSize: 12 * card.unit
                }
            }
        }
    }
}
