#pragma once

#include <QObject>

class QAction;
class QComboBox;
class QLineEdit;

namespace shoal::ui {

class Document;
class ToolBar;

/// Play, pause, step, speed, seed and "run to", as menu actions and as toolbar widgets.
class PlaybackControls : public QObject {
    Q_OBJECT

public:
    PlaybackControls(Document& document, QWidget* window);

    QList<QList<QAction*>> makeCommands();
    void addTo(ToolBar& toolBar) const;

Q_SIGNALS:
    /// A restart discards the run, so the window asks first. A negative seed keeps the scenario's.
    void restartRequested(qint64 seed);

private:
    void buildSpeeds();
    void chooseSpeed(int index);
    void buildSeed();
    void askToRunTo();
    void askForHistoryMemory();
    void refresh();
    void showSeed();

    Document& document_;
    QWidget* window_;
    QAction* play_;
    QAction* step_;
    QAction* restart_;
    QAction* newSeed_;
    QAction* runTo_;
    QComboBox* speed_;
    QLineEdit* seed_;
};

}  // namespace shoal::ui
