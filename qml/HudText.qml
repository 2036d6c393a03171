import QtQuick

// Lettering over the water. It may hold users' names, so it is never rich text.
Text {
    color: "#f2f7fa"
    textFormat: Text.PlainText
}
