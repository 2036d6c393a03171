#pragma once

#include <QWidget>

class QTextBrowser;

namespace shoal::ui {

class Document;

/// A scenario's text and its controls.
class FrontPagePanel : public QWidget {
    Q_OBJECT

public:
    explicit FrontPagePanel(Document& document, QWidget* parent = nullptr);

    /// The charts that a page may name. Each action shows one, and has its name as its data.
    void setCharts(const QList<QAction*>& charts) { charts_ = charts; }
    /// Those that this page names, in its order.
    QList<QAction*> chosenCharts() const;
    /// For each name that is no chart's, what is wrong with it.
    QStringList chartWarnings() const;

    QAction* editAction() const { return edit_; }

protected:
    void changeEvent(QEvent* event) override;

private:
    QAction* chartNamed(const std::string& name) const;
    void showPage();

    Document& document_;
    QList<QAction*> charts_;
    QAction* edit_;
    QTextBrowser* about_;
};

}  // namespace shoal::ui
