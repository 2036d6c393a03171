#pragma once

#include <QMainWindow>

namespace shoal::ui {

class Banner;
class Bookmarks;
class CommandRegistry;
class DockLayout;
class Document;
class FileController;
class FrontPagePanel;
class ManualWindow;
class PlaybackControls;
class Presentation;
class SceneView;
class ViewLink;

/// Puts the view, the docks, the menus and the bars together around a document, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Document& document);

    Document& document() const { return document_; }
    SceneView& view() const { return *view_; }
    FileController& files() const { return *files_; }

    /// Takes up the geometry, layout and view settings of the last window that closed, and leaves its own.
    void rememberLayout();
    /// Offers the built-in scenarios.
    void showWelcome();
    /// Brings the dock of that name to the front, in its own workspace if it is closed in this one.
    void showPanel(const QString& name);
    /// Shows plain text above the view until it is dismissed or another run starts.
    void notify(const QString& text);

Q_SIGNALS:
    void notified(const QString& text);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void buildCenter();
    void connectDocks();
    void addCommands();
    /// For each chart that a front page may name, an action that shows it.
    QList<QAction*> chartActions();
    QList<QAction*> helpActions();
    void buildToolBar();
    void buildWorkspaceBar();
    void showFrontPage();
    void greetRun();
    void tellExtinctions();
    void showTitle();

    Document& document_;
    SceneView* view_;
    ViewLink* link_;
    FileController* files_;
    PlaybackControls* playback_;
    Bookmarks* bookmarks_;
    Presentation* presentation_;
    CommandRegistry* commands_;
    DockLayout* docks_;
    QAction* welcome_;
    QList<QAction*> exports_;
    Banner* banner_ = nullptr;
    QWidget* timeline_ = nullptr;
    QToolBar* toolBar_ = nullptr;
    FrontPagePanel* frontPage_ = nullptr;
    ManualWindow* manual_ = nullptr;
    QStringList extinctions_;  ///< already told, so that a dismissed one stays away
    bool remembers_ = false;
    bool laidOut_ = false;
    bool pageShown_ = false;  ///< Explore has the open scenario's page and charts
};

}  // namespace shoal::ui
