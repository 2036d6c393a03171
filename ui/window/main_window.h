#pragma once

#include <QMainWindow>

class QToolButton;

namespace shoal::ui {

class Banner;
class Bookmarks;
class BranchesPanel;
class DockLayout;
class Document;
class EditorPanel;
class FileController;
class InspectorPanel;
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
    /// Shows plain text above the view until it is dismissed or another run starts.
    void notify(const QString& text);

Q_SIGNALS:
    void notified(const QString& text);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void buildCenter();
    void buildDocks();
    void buildMenus();
    void buildViewMenu(QMenu& menu);
    void buildHelpMenu(QMenu& menu);
    void buildToolBar();
    void greetRun();
    void showTitle();

    Document& document_;
    SceneView* view_;
    ViewLink* link_;
    FileController* files_;
    PlaybackControls* playback_;
    Bookmarks* bookmarks_;
    Presentation* presentation_;
    DockLayout* docks_;
    QAction* welcome_;
    QList<QAction*> exports_;
    QList<QWidget*> exporters_;  ///< panels whose actions export their charts
    QList<QToolButton*> labeledButtons_;
    Banner* banner_ = nullptr;
    QWidget* timeline_ = nullptr;
    QToolBar* toolBar_ = nullptr;
    InspectorPanel* inspector_ = nullptr;
    EditorPanel* editor_ = nullptr;
    BranchesPanel* branches_ = nullptr;
    bool remembers_ = false;
    bool laidOut_ = false;
};

}  // namespace shoal::ui
