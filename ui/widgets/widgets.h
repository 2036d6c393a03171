#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QKeySequence>
#include <functional>

class QAction;
class QLabel;
class QToolButton;

// Small parts that give the window's panels one look.

namespace shoal::ui {

/// A label that never reads its text as markup. `role` is one of applyTheme()'s.
QLabel* plainLabel(const QString& text = {}, const char* role = "");

/// The same, wrapped to whatever width it is given.
QLabel* wrappedLabel(const QString& text = {}, const char* role = "");

/// `name` is the object's name. The tooltip shows the shortcut.
QAction* makeAction(QObject* parent, const char* name, const QString& text, const QString& iconName = {},
                    const QKeySequence& shortcut = {});

/// An action that does `work` for as long as its parent lives.
QAction* makeCommand(QObject* parent, const char* name, const QString& text, const QString& iconName,
                     const std::function<void()>& work, const QKeySequence& shortcut = {});

/// Gives an action a tooltip that says what it is for, and its shortcut.
QAction* explained(QAction* action, const QString& help);

/// A button for an action, which the Tab key reaches.
QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

/// A button that opens a menu of exports.
QToolButton* exportButton(const QString& help, const QList<QAction*>& actions);

/// Lets a list or a text take whatever height is left, down to a few lines, before its panel scrolls.
void letShrink(QWidget& widget, int lines);

/// So that its neighbors stay where they are.
void keepRoomWhenHidden(QWidget& widget);

/// A widget or a layout in a row or a column, with its share of the spare room.
struct BoxItem {
    BoxItem(QWidget* widget, int stretch = 0) : widget(widget), stretch(stretch) {}
    BoxItem(QLayout* layout, int stretch = 0) : layout(layout), stretch(stretch) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch;
};

// A `spacing` of -1 is the style's.
QBoxLayout* inRow(std::initializer_list<BoxItem> items, int spacing = -1);
QBoxLayout* inColumn(std::initializer_list<BoxItem> items, int spacing = -1);

/// Gives a widget its layout, and returns the widget.
QWidget* layOut(QWidget* widget, QMargins margins, QLayout* layout);

/// Gives a widget its object name, the name that a screen reader speaks, and any tooltip.
template <class Widget>
Widget* named(Widget* widget, const char* name, const QString& spoken, const QString& help = {}) {
    widget->setObjectName(name);
    widget->setAccessibleName(spoken);
    if (!help.isEmpty()) widget->setToolTip(help);
    return widget;
}

/// An amber strip with a message and one button. It is hidden while it has nothing to say.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QAction* action, Qt::ToolButtonStyle style, QWidget* parent = nullptr);

    QString text() const;
    void setText(const QString& text);

private:
    QLabel* label_;
};

}  // namespace shoal::ui
