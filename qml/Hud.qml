import QtQuick
import Shoal

// The subject's card, legends, the hour, the scale bar and the caption.
Item {
    id: hud

    required property StageState stage

    readonly property real textScale: stage.textScale
    readonly property real margin: 12 * textScale
    // Large text stops growing before a legend would hide the middle of the view.
    readonly property real legendScale: Math.min(textScale, Math.max(1, width / 500))

    // Along the top, where they do not hide a hunter. The right corner is for the selected creature's card.
    Flow {
        x: hud.margin
        y: hud.margin
        width: hud.legendScale > 1 ? 0.7 * hud.width : Math.max(hud.width - 320, 1)
        spacing: hud.margin / 2

        SubjectCard {
            stage: hud.stage
            unit: hud.legendScale
        }

        LegendCard {
            legend: hud.stage.coloringLegend
            unit: hud.legendScale
        }

        LegendCard {
            legend: hud.stage.overlayLegend
            unit: hud.legendScale
        }
    }

    HudText {
        x: hud.width - width - hud.margin
        y: hud.height - height - hud.margin / 2
        text: hud.stage.hour
        style: Text.Outline
        styleColor: "#90081420"
        font.pixelSize: 16 * hud.textScale
        font.bold: true
    }

    Column {
        id: scaleBar

        x: hud.margin
        y: hud.height - height - hud.margin
        visible: hud.stage.scaleBarPixels > 0
        spacing: 4 * hud.textScale

        Rectangle {
            width: hud.stage.scaleBarPixels
            height: 4 * hud.textScale
            color: "#f2f7fa"
        }

        HudText {
            text: hud.stage.scaleBarText
            style: Text.Outline
            styleColor: "#081420"
            font.pixelSize: 12 * hud.textScale
        }
    }

    Rectangle {
        x: (hud.width - width) / 2
        y: (scaleBar.visible ? scaleBar.y : hud.height - hud.margin) - height - hud.margin
        width: words.contentWidth + 2.5 * hud.margin
        height: words.height + 1.3 * hud.margin
        visible: hud.stage.caption !== ""
        radius: 6 * hud.textScale
        color: "#b8081420"

        HudText {
            id: words

            anchors.centerIn: parent
            width: hud.width - 6 * hud.margin
            horizontalAlignment: Text.AlignHCenter
            wrapMode: Text.Wrap
            text: hud.stage.caption
            font.pixelSize: 17 * hud.textScale
        }
    }
}
