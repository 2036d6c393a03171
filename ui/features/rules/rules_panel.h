#pragma once

#include <QWidget>
#include <map>

#include "core/scenario/schema/parameters.h"

class QComboBox;
class QLabel;
class QListWidget;

namespace shoal::ui {

class Document;
class FormulaEdit;

/// Edits each species' formulas, constants and memories in the draft, and so in the running world.
class RulesPanel : public QWidget {
    Q_OBJECT

public:
    explicit RulesPanel(Document& document, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* buildTools();
    const Scenario& scenario() const;
    /// The dotted key of the chosen row; empty without one.
    std::string chosenKey() const;
    std::string writtenText(const std::string& key) const;

    void refresh();
    void showChosen();
    void noteTyping();
    void showState();
    /// Underlines it too. Empty for a text that can be applied.
    QString findFault(const std::string& key, const std::string& text);

    void apply();
    void addEntry(const char* list, const QString& title);
    void removeEntry();
    /// Changes the list of constants or memories, unless a formula would break.
    bool setNames(const std::string& listKey, const Names& names, const QString& label);

    Document& document_;
    QComboBox* species_;
    QListWidget* list_;
    FormulaEdit* edit_;
    QLabel* note_;
    QAction* apply_;
    QAction* remove_;
    std::map<std::string, QString> unapplied_;  ///< by key
};

}  // namespace shoal::ui
