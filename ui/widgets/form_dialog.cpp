#include "ui/widgets/form_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>

#include "ui/widgets/theme.h"
#include "ui/widgets/unsaved_work.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {

FormDialog::FormDialog(const QString& title, QWidget* parent)
    : QDialog(parent),
      form_(new QFormLayout),
      refusal_(wrappedLabel()),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    setWindowTitle(title);
    guardTyping(*this);
    setMinimumWidth(28 * fontMetrics().height());
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    refusal_->setObjectName("refusal");
    refusal_->setStyleSheet("color: " + cautionColor().name());
    setLayout(inColumn({{form_, 1}, refusal_}));
    refusal_->hide();
    connect(buttons_, &QDialogButtonBox::accepted, this, &FormDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &FormDialog::reject);
}

void FormDialog::addField(QWidget* field) {
    form_->addRow(field->accessibleName(), field);
}

bool FormDialog::ask(std::function<void()> commit) {
    commit_ = std::move(commit);
    layout()->addWidget(buttons_);  // now, so that Tab reaches them after the fields
    return exec() == Accepted;
}

void FormDialog::accept() {
    try {
        commit_();
    } catch (const std::exception& error) {
        constexpr int kShownLines = 4;
        refusal_->setText(QString::fromUtf8(error.what()).section('\n', 0, kShownLines - 1));
        refusal_->show();
        resize(width(), std::max(height(), layout()->totalMinimumHeightForWidth(width())));
        return;
    }
    QDialog::accept();
}

void addTickRow(QListWidget& list, const QString& text, const std::string& name, bool ticked) {
    auto* item = new QListWidgetItem(text, &list);
    item->setData(Qt::UserRole, QString::fromStdString(name));
    item->setCheckState(ticked ? Qt::Checked : Qt::Unchecked);
}

std::vector<std::string> tickedNames(const QListWidget& list) {
    std::vector<std::string> names;
    for (int row = 0; row < list.count(); ++row) {
        if (list.item(row)->checkState() == Qt::Checked)
            names.push_back(list.item(row)->data(Qt::UserRole).toString().toStdString());
    }
    return names;
}

}  // namespace shoal::ui
