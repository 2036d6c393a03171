#pragma once

#include <QObject>

namespace shoal::ui {

/// Space plays and pauses, except on a button or a choice that the keyboard moved to: there it presses it.
class SpaceKeyFilter : public QObject {
    Q_OBJECT

public:
    explicit SpaceKeyFilter(QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool tabbed_ = false;
};

}  // namespace shoal::ui
