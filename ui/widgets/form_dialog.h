#pragma once

#include <QDialog>
#include <functional>

class QDialogButtonBox;
class QFormLayout;
class QLabel;
class QListWidget;

namespace shoal::ui {

/// A form with OK and Cancel. What it refuses is explained in place, so that nothing typed is lost.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    FormDialog(const QString& title, QWidget* parent);

    QFormLayout& form() const { return *form_; }
    QDialogButtonBox& buttons() const { return *buttons_; }
    /// A row under the field's accessible name.
    void addField(QWidget* field);

    /// Shows the form until it is canceled (false), or OK is pressed and `commit` does not throw.
    bool ask(std::function<void()> commit);
    void accept() override;

private:
    QFormLayout* form_;
    QLabel* refusal_;
    QDialogButtonBox* buttons_;
    std::function<void()> commit_;
};

/// Appends a row with a box to tick, which stands for `name`.
void addTickRow(QListWidget& list, const QString& text, const std::string& name, bool ticked);
std::vector<std::string> tickedNames(const QListWidget& list);

}  // namespace shoal::ui
