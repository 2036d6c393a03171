#pragma once

#include <QStatusBar>

class QLabel;
class QProgressBar;

namespace shoal::ui {

class Document;
class SceneView;

/// Simulated time, achieved speed, frame rate and head count, and the progress of a long seek.
class RunStatusBar : public QStatusBar {
    Q_OBJECT

public:
    RunStatusBar(Document& document, const SceneView& view, QWidget* parent = nullptr);

private:
    QLabel* addField(const char* name, const QString& meaning, const QString& widest);
    void refresh();

    Document& document_;
    const SceneView& view_;
    QProgressBar* progress_;
    QWidget* cancel_;
    QLabel* branch_;
    QLabel* time_;
    QLabel* speed_;
    QLabel* frameRate_;
    QLabel* heads_;
};

}  // namespace shoal::ui
