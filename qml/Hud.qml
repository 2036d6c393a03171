import QtQuick

// Legends, the scale bar and the caption.
Item {
    id: hud

    property real textScale: 1
    property string caption
    property var coloringLegend: ({"title": "", "ramp": [], "swatches": []})
    property var overlayLegend: ({"title": "", "ramp": [], "swatches": []})
    property real scaleBarPixels
    property string scaleBarText

    readonly property real margin: 12 * textScale

    Column {
        x: hud.margin
        y: hud.margin
        spacing: hud.margin / 2

        LegendCard {
            legend: hud.coloringLegend
            unit: hud.textScale
        }

        LegendCard {
            legend: hud.overlayLegend
            unit: hud.textScale
        }
    }

    Column {
        id: scaleBar

        x: hud.margin
        y: hud.height - height - hud.margin
        visible: hud.scaleBarPixels > 0
        spacing: 4 * hud.textScale

        Rectangle {
            width: hud.scaleBarPixels
            height: 4 * hud.textScale
            color: "#f2f7fa"
        }

        HudText {
            text: hud.scaleBarText
            font.pixelSize: 12 * hud.textScale
        }
    }

    Rectangle {
        x: (hud.width - width) / 2
        y: (scaleBar.visible ? scaleBar.y : hud.height - hud.margin) - height - hud.margin
        width: words.contentWidth + 2.5 * hud.margin
        height: words.height + 1.3 * hud.margin
        visible: hud.caption !== ""
        radius: 6 * hud.textScale
        color: "#b8081420"

        HudText {
            id: words

            anchors.centerIn: parent
            width: hud.width - 6 * hud.margin
            horizontalAlignment: Text.AlignHCenter
            wrapMode: Text.Wrap
            text: hud.caption
            font.pixelSize: 17 * hud.textScale
        }
    }
}
