#pragma once

#include <QFrame>

#include "ui/features/present/result_cards.h"

class QLabel;
class QLayout;
class QMainWindow;

namespace shoal::ui {

class Bookmarks;

/// The full-screen mode that steps through the bookmarks and lays results over the view. The widget is its
/// caption and its buttons, under the view.
class Presentation : public QFrame {
    Q_OBJECT

public:
    Presentation(QMainWindow& window, Document& document, SceneView& view, Bookmarks& bookmarks,
                 CardContents contents);

    /// Checkable: starts and ends the presentation.
    QAction* action() const { return action_; }
    /// What to hide while presenting.
    void setDistractions(QList<QWidget*> widgets) { distractions_ = std::move(widgets); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QLayout* makeButtons();
    void fitText();
    void begin();
    void end();
    void goTo(int slide);
    void showQuestion();
    void showCaption();

    QMainWindow& window_;
    Document& document_;
    SceneView& view_;
    Bookmarks& bookmarks_;
    CardContents contents_;
    QAction* action_;
    QLabel* title_;
    QLabel* facts_;
    QLabel* question_;
    QAction* back_ = nullptr;
    QAction* next_ = nullptr;
    QAction* play_ = nullptr;
    ResultCards* cards_ = nullptr;
    QList<QWidget*> distractions_;
    QList<QWidget*> hidden_;
    QByteArray layout_;
    QRect geometry_;
    Qt::WindowStates windowState_;
    int slide_ = 0;
};

}  // namespace shoal::ui
