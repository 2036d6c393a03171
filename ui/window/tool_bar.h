#pragma once

#include <QToolBar>

class QToolButton;

namespace shoal::ui {

/// A toolbar that grows with the text, and gives up labels before it would give up a button.
class ToolBar : public QToolBar {
    Q_OBJECT

public:
    explicit ToolBar(QWidget* parent);

    /// Returns the button's place in the bar.
    QAction* addButton(QAction* action);
    /// The labels added last are the first to go.
    void addLabeled(QAction* action, const QString& label = {});
    /// These places in the bar show only with the extras.
    void markExtra(const QList<QAction*>& places) { extras_ += places; }
    void showExtras(bool shown);

protected:
    bool event(QEvent* event) override;

private:
    void fit();

    QList<QToolButton*> labeled_;
    QList<QAction*> extras_;
};

}  // namespace shoal::ui
