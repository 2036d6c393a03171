#pragma once

#include <QMap>
#include <QPlainTextEdit>

#include "core/scenario/formula/formula.h"

class QCompleter;

namespace shoal::ui {

/// A text box for a formula, which completes names and underlines a fault.
class FormulaEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit FormulaEdit(QWidget* parent = nullptr);

    /// The built-in words come with any inputs; without inputs nothing is completed.
    void setInputs(std::span<const formula::Input> inputs);
    /// In bytes of the text as UTF-8.
    void underline(std::size_t offset, std::size_t length);
    /// Of the completion that is picked, or else of the name at the cursor; empty without one.
    QString help() const;
    bool isCompleting() const;

Q_SIGNALS:
    void helpChanged();
    /// By Ctrl+Enter.
    void submitted();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// The name around the cursor, with its dots, selected.
    QTextCursor nameAtCursor() const;
    void offerCompletions(bool evenForNothing);
    void complete(const QString& word);

    QCompleter* completer_;
    QMap<QString, QString> help_;  ///< by the text that completion inserts
};

}  // namespace shoal::ui
