#pragma once

#include <QWidget>
#include <functional>

#include "core/scenario/scenario.h"

class QGridLayout;
class QLabel;

namespace shoal::ui {

class Banner;
class Document;

/// The sliders, switches and buttons of the open scenario's front page. It keeps itself up to date and takes
/// its parent's font, so any number can be shown anywhere.
class PageControls : public QWidget {
    Q_OBJECT

public:
    explicit PageControls(Document& document, QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Display {
        std::string key;
        std::function<void(double number, const QString& text)> show;
    };

    void rebuild();
    QWidget* addSlider(const PageControl& control, int row);
    QWidget* addChoice(const PageControl& control, int row);
    QWidget* makeButton(const PageControl& control);
    QWidget* makeRunButton(const QString& time);
    void use(const Command& command);
    void set(const std::string& key, const std::string& value);
    /// A live value is the world's, which follows an edit a moment later; any other is the draft's.
    void showValues(bool liveToo);

    Document& document_;
    QGridLayout* grid_;
    QLabel* refusal_;
    Banner* restart_;
    std::vector<PageControl> controls_;
    std::vector<Display> displays_;
    std::vector<std::pair<QWidget*, Command>> buttons_;
    std::shared_ptr<const Scenario> shownWorld_;
};

}  // namespace shoal::ui
