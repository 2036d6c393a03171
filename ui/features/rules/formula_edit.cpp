#include "ui/features/rules/formula_edit.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QFontDatabase>
#include <QKeyEvent>
#include <QScrollBar>
#include <QStringListModel>
#include <QTextBlock>

#include "ui/document/text.h"

namespace shoal::ui {

FormulaEdit::FormulaEdit(QWidget* parent)
    : QPlainTextEdit(parent), completer_(new QCompleter(QStringList(), this)) {
    // Only the family, so that the size follows the window's.
    QFont fixed;
    fixed.setFamily(QFontDatabase::systemFont(QFontDatabase::FixedFont).family());
    setFont(fixed);
    setTabChangesFocus(true);
    completer_->setWidget(this);
    completer_->setCaseSensitivity(Qt::CaseInsensitive);
    completer_->setMaxVisibleItems(6);
    completer_->popup()->setAccessibleName(tr("Completions"));
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this, &FormulaEdit::complete);
    connect(completer_, qOverload<const QString&>(&QCompleter::highlighted), this, &FormulaEdit::helpChanged);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &FormulaEdit::helpChanged);
}

void FormulaEdit::setInputs(std::span<const formula::Input> inputs) {
    QMap<QString, QString> help;
    for (const formula::Word& word :
         inputs.empty() ? std::vector<formula::Word>() : formula::builtInWords()) {
        const QString name = toQt(word.name) + (word.arguments.empty() ? "" : "(");
        help[name] =
            name + (word.arguments.empty() ? QString() : toQt(word.arguments) + ')') + ": " + toQt(word.help);
    }
    for (const formula::Input& input : inputs) {
        const QString name = toQt(input.name) + (input.random ? "()" : "");
        help[name] = (input.type == formula::Type::Vector ? tr("%1, a vector: %2") : tr("%1: %2"))
                         .arg(name, toQt(input.help));
    }
    if (help == help_) return;
    help_ = help;
    qobject_cast<QStringListModel*>(completer_->model())->setStringList(help_.keys());
}

void FormulaEdit::underline(std::size_t offset, std::size_t length) {
    const QByteArray bytes = toPlainText().toUtf8();
    const auto placeOf = [&](std::size_t byte) {
        return static_cast<int>(QString::fromUtf8(bytes.left(static_cast<qsizetype>(byte))).size());
    };
    // What is missing has no text of its own, so the character before it stands in.
    const int first = std::max(0, placeOf(offset) - (length == 0 ? 1 : 0));
    QTextEdit::ExtraSelection fault{QTextCursor(document()), {}};
    fault.cursor.setPosition(first);
    fault.cursor.setPosition(placeOf(offset + length), QTextCursor::KeepAnchor);
    fault.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    fault.format.setUnderlineColor(QColor(0xe5484d));
    fault.format.setBackground(QColor(0xe5, 0x48, 0x4d, 60));
    setExtraSelections({fault});
}

bool FormulaEdit::isCompleting() const {
    return completer_->popup()->isVisible();
}

QString FormulaEdit::help() const {
    if (isCompleting()) return help_.value(completer_->popup()->currentIndex().data().toString());
    const QString name = nameAtCursor().selectedText();
    for (const QString& word : {name, name + '(', name + "()", name.section('.', 0, -2)}) {
        if (help_.contains(word)) return help_[word];
    }
    return {};
}

QTextCursor FormulaEdit::nameAtCursor() const {
    const auto isInName = [this](int place) {
        const QChar letter = document()->characterAt(place);
        return letter.isLetterOrNumber() || letter == '_' || letter == '.';
    };
    QTextCursor name = textCursor();
    int first = name.position();
    int last = first;
    while (isInName(first - 1)) --first;
    while (isInName(last)) ++last;
    name.setPosition(first);
    name.setPosition(last, QTextCursor::KeepAnchor);
    return name;
}

void FormulaEdit::keyPressEvent(QKeyEvent* event) {
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool control = event->modifiers().testFlag(Qt::ControlModifier);
    if (enter && control) {
        completer_->popup()->hide();
        Q_EMIT submitted();
    } else if (isCompleting() && (enter || event->key() == Qt::Key_Tab || event->key() == Qt::Key_Escape)) {
        event->ignore();  // the completer takes these
    } else if (control && event->key() == Qt::Key_Space) {
        offerCompletions(true);
    } else {
        QPlainTextEdit::keyPressEvent(event);
        if (isCompleting() || (!event->text().isEmpty() && event->text()[0].isPrint()))
            offerCompletions(false);
    }
}

void FormulaEdit::offerCompletions(bool evenForNothing) {
    const QString typed = nameAtCursor().selectedText();
    const bool inComment = textCursor().block().text().left(textCursor().positionInBlock()).contains('#');
    completer_->setCompletionPrefix(typed);
    // After a whole name, Enter must start a new line.
    const bool unfinished = typed.size() > 1 && !help_.contains(typed) && !inComment;
    QAbstractItemView* list = completer_->popup();
    if (completer_->completionCount() > 0 && (evenForNothing || unfinished)) {
        QRect place = cursorRect();
        place.setWidth(list->sizeHintForColumn(0) + 2 * list->verticalScrollBar()->sizeHint().width());
        completer_->complete(place);
        list->setCurrentIndex(completer_->completionModel()->index(0, 0));
    } else {
        list->hide();
    }
    Q_EMIT helpChanged();
}

void FormulaEdit::complete(const QString& word) {
    QTextCursor name = nameAtCursor();
    name.insertText(word);
    setTextCursor(name);
}

}  // namespace shoal::ui
