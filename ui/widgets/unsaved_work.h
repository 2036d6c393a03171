#pragma once

#include <QPointer>
#include <cstdint>
#include <functional>
#include <vector>

class QDialog;
class QWidget;

// Nothing that a user made is dropped without a question, and every such question is asked here.

namespace shoal::ui {

struct LossQuestion {
    QString text{};
    std::function<bool()> save{};    ///< offers Save; returns false when that failed or was canceled
    std::function<void()> rewind{};  ///< offers to rewind, in place of a restart
};

/// True once the work is saved or given up.
bool mayLose(QWidget* parent, const LossQuestion& question);

/// Makes Escape and the window's close button ask first, once something is typed or ticked in the dialog.
void guardTyping(QDialog& dialog);

/// Each drops all that those before it drop.
enum class Loss : std::uint8_t { Restart, Open, Quit };

/// The list of all that holds work which is only in the window.
class UnsavedWork {
public:
    /// `mayGo` asks about the holder's work, if the loss would drop any.
    void add(QObject* holder, std::function<bool(Loss)> mayGo);
    /// Asks the holder that came last first, so that the scenario is saved after the panels have edited it.
    bool allows(Loss loss) const;

private:
    std::vector<std::pair<QPointer<QObject>, std::function<bool(Loss)>>> holders_;
};

}  // namespace shoal::ui
