#pragma once

#include <QAbstractItemView>
#include <QMessageBox>
#include <QProcessEnvironment>
#include <QTemporaryDir>
#include <QTimer>
#include <deque>
#include <functional>

#include "tests/support/test.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/scene/scene_view.h"
#include "ui/window/main_window.h"

namespace shoal::test {

/// One dolphin (id 1) and one fish within its reach (id 2), and a school: small, and written by hand.
extern const char* const kPond;

/// For a file whose tests need no picture of the sea. Run alone, it then does without OpenGL, which is most
/// of a window's cost in software; and it shows that the panels work without it.
void spareOpenGl();

/// A temporary folder that also holds the settings, for one test. While it lives, a Qt warning fails the
/// test.
class Home {
public:
    Home();

    QString path(const QString& name) const { return folder_.filePath(name); }
    /// Returns the path.
    QString write(const QString& name, const QByteArray& bytes) const;
    QByteArray read(const QString& name) const;
    /// The state_hash in a result folder.
    QString hashIn(const QString& folder) const;

    struct Outcome {
        int status = -1;
        QString output;
        QString errors;
    };
    /// Runs shoal or shoal-cli in this folder. An empty value in `environment` unsets the variable.
    Outcome run(const QString& program, const QStringList& arguments,
                const QMap<QString, QString>& environment = {}) const;
    QProcessEnvironment environment() const;
    /// The state_hash that shoal-cli reaches.
    QString cliHash(const QString& scenario, double seconds) const;

private:
    QTemporaryDir folder_;
};

/// The real window, and a user's hands on it.
class Rig {
public:
    /// An invalid size leaves the window its own.
    explicit Rig(QSize size = {1200, 720});
    ~Rig();

    void show();
    /// Shows the window with a scenario, paused at its start.
    void open(const char* text = kPond);
    /// Waits for the worker, then for the widgets.
    void settle();
    void runTo(double seconds);
    QString hash();

    /// Clicks go to the window, so they only reach what is really under the mouse.
    void click(QWidget* widget, std::optional<QPoint> position = std::nullopt);
    void clickRow(QAbstractItemView* list, const QModelIndex& index,
                  std::optional<int> fromLeft = std::nullopt);
    /// Clicks the visible button of the action with this object name.
    void clickAction(const char* name);
    /// Goes to a workspace that has the dock, if this one does not.
    void clickTab(const QString& title);
    /// The titles of the docks' tabs on show.
    QStringList tabs() const;
    void press(const QKeySequence& keys);
    void type(const QString& text);
    /// Sets a parameter in the editor, by searching for it and typing.
    void edit(const QString& key, const QString& value);

    /// Of several, the one on show.
    template <class Widget>
    Widget* find(const char* name) const {
        const QList<Widget*> found = window.findChildren<Widget*>(name);
        if (found.isEmpty()) qFatal("The window has no %s.", name);
        const auto shown = std::ranges::find_if(found, &Widget::isVisible);
        return shown != found.end() ? *shown : found.front();
    }
    QString label(const char* name) const;

    // Answers for the next dialogs, in order. A dialog without one fails the test, as does an answer left
    // over.
    void willAnswer(std::function<void(QWidget*)> answer);
    void willType(const QString& text);
    void willPress(const QString& buttonText);
    /// The text of the last message box.
    const QString& message() const { return message_; }

    ui::Document document;
    ui::MainWindow window{document};
    ui::SceneView& view = window.view();

private:
    void activate();
    void answerDialog();

    std::deque<std::function<void(QWidget*)>> answers_;
    QString message_;
    QTimer dialogWatch_;
};

}  // namespace shoal::test
