#include "ui/document/parameter_picker.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

#include "core/scenario/validation/rules.h"
#include "ui/document/wording.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {

ParameterPicker::ParameterPicker(QWidget* parent)
    : QLineEdit(parent), names_(new QStringListModel(this)), list_(new QCompleter(names_, this)) {
    setPlaceholderText(tr("Type a few words, such as: fish speed"));
    setToolTip(tr("Finds a parameter by any words of its name. Down lists them all."));
    list_->setWidget(this);
    list_->setMaxVisibleItems(14);
    list_->popup()->setAccessibleName(tr("Parameters found"));
    QAction* browse = makeAction(this, "listParameters", tr("List the parameters"), "search");
    addAction(browse, TrailingPosition);
    connect(browse, &QAction::triggered, this, [this] { list({}); });
    connect(this, &QLineEdit::textEdited, this, [this](const QString& words) {
        if (!words.isEmpty()) return list(words);
        list_->popup()->hide();
        setKey({});
    });
    connect(list_, qOverload<const QModelIndex&>(&QCompleter::activated), this,
            [this](const QModelIndex& row) {
                if (row.isValid() && row.row() < std::ssize(listed_))
                    setKey(keyOf(scenario_, listed_[row.row()]));
            });
}

void ParameterPicker::offer(const Scenario& scenario, std::vector<ParameterRef> parameters) {
    scenario_ = parametersOnly(scenario);
    scenario_.front.controls = scenario.front.controls;
    offered_ = std::move(parameters);
    listed_.clear();
}

std::string ParameterPicker::key() const {
    return text() == Wording(scenario_).parameter(key_) ? key_ : text().trimmed().toStdString();
}

void ParameterPicker::setKey(const std::string& key) {
    key_ = key;
    listed_.clear();
    setText(Wording(scenario_).parameter(key));
    setCursorPosition(0);
    Q_EMIT picked();
}

void ParameterPicker::list(const QString& words) {
    const Wording wording(scenario_);
    listed_ = wording.search(offered_, words);
    QStringList names;
    for (const ParameterRef& ref : listed_) names << wording.parameter(ref);
    names_->setStringList(names.isEmpty() ? QStringList{tr("No parameter matches")} : names);
    list_->complete();
    if (!listed_.empty()) list_->popup()->setCurrentIndex(list_->completionModel()->index(0, 0));
}

void ParameterPicker::keyPressEvent(QKeyEvent* event) {
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (list_->popup()->isVisible() && (enter || event->key() == Qt::Key_Tab)) {
        const QModelIndex row = list_->popup()->currentIndex();
        list_->popup()->hide();
        Q_EMIT list_->activated(row);
    } else if (event->key() == Qt::Key_Down) {
        list(isModified() ? text() : QString());
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void ParameterPicker::focusOutEvent(QFocusEvent* event) {
    if (isModified() && event->reason() != Qt::PopupFocusReason)
        setKey(listed_.size() == 1 ? keyOf(scenario_, listed_.front()) : key());
    QLineEdit::focusOutEvent(event);
}

}  // namespace shoal::ui
