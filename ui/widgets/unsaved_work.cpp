#include "ui/widgets/unsaved_work.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace shoal::ui {
namespace {

QVariantList enteredIn(const QDialog& dialog) {
    QVariantList entered;
    for (const QWidget* field : dialog.findChildren<QWidget*>()) {
        if (const auto* line = qobject_cast<const QLineEdit*>(field)) entered << line->text();
        if (const auto* page = qobject_cast<const QPlainTextEdit*>(field)) entered << page->toPlainText();
        if (!field->inherits("QListWidget") && !field->inherits("QTableWidget")) continue;
        const QAbstractItemModel& cells = *static_cast<const QAbstractItemView*>(field)->model();
        for (int row = 0; row < cells.rowCount(); ++row) {
            for (int column = 0; column < cells.columnCount(); ++column)
                entered << cells.index(row, column).data()
                        << cells.index(row, column).data(Qt::CheckStateRole);
        }
    }
    return entered;
}

class TypingGuard : public QObject {
public:
    explicit TypingGuard(QDialog& dialog) : QObject(&dialog), dialog_(dialog) {
        dialog.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Show && !atFirst_) atFirst_ = enteredIn(dialog_);
        const bool leaves = event->type() == QEvent::KeyPress
                                ? static_cast<QKeyEvent*>(event)->matches(QKeySequence::Cancel)
                                : event->type() == QEvent::Close;
        if (!leaves || enteredIn(dialog_) == atFirst_ ||
            mayLose(&dialog_, {tr("Discard what you entered in “%1”?").arg(dialog_.windowTitle())}))
            return false;
        event->setAccepted(event->type() == QEvent::KeyPress);
        return true;
    }

private:
    QDialog& dialog_;
    std::optional<QVariantList> atFirst_;
};

}  // namespace

bool mayLose(QWidget* parent, const LossQuestion& question) {
    QMessageBox box(QMessageBox::Question, QObject::tr("Unsaved Work"), {},
                    QMessageBox::Discard | QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(question.text);
    box.button(QMessageBox::Discard)->setText(QObject::tr("&Discard"));
    if (question.save) box.addButton(QMessageBox::Save);
    const QAbstractButton* rewind =
        question.rewind ? box.addButton(QObject::tr("&Rewind Instead"), QMessageBox::ActionRole) : nullptr;
    box.setDefaultButton(question.save ? QMessageBox::Save : QMessageBox::Cancel);
    box.setEscapeButton(QMessageBox::Cancel);
    box.exec();
    if (rewind != nullptr && box.clickedButton() == rewind) question.rewind();
    const QMessageBox::StandardButton answer = box.standardButton(box.clickedButton());
    return answer == QMessageBox::Save ? question.save() : answer == QMessageBox::Discard;
}

void guardTyping(QDialog& dialog) {
    new TypingGuard(dialog);
}

void UnsavedWork::add(QObject* holder, std::function<bool(Loss)> mayGo) {
    holders_.emplace(holders_.begin(), holder, std::move(mayGo));
}

bool UnsavedWork::allows(Loss loss) const {
    return std::ranges::all_of(holders_,
                               [loss](const auto& each) { return each.first.isNull() || each.second(loss); });
}

}  // namespace shoal::ui
