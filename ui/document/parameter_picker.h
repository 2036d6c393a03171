#pragma once

#include <QLineEdit>

#include "core/scenario/schema/parameters.h"

class QStringListModel;

namespace shoal::ui {

/// A field that finds a parameter by any words of its name, key or help, and shows it by its name.
class ParameterPicker : public QLineEdit {
    Q_OBJECT

public:
    explicit ParameterPicker(QWidget* parent = nullptr);

    void offer(const Scenario& scenario, std::vector<ParameterRef> parameters);
    /// That of the parameter picked; until one is, the text as typed.
    std::string key() const;
    /// As if the user had picked it.
    void setKey(const std::string& key);

Q_SIGNALS:
    void picked();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void list(const QString& words);

    Scenario scenario_;
    std::vector<ParameterRef> offered_;
    std::vector<ParameterRef> listed_;
    std::string key_;
    QStringListModel* names_;
    QCompleter* list_;
};

}  // namespace shoal::ui
