#pragma once

#include <QWidget>

class QTreeWidget;

namespace shoal::ui {

class Bookmarks;
class Document;

/// The run's branches and bookmarks.
class BranchesPanel : public QWidget {
    Q_OBJECT

public:
    BranchesPanel(Document& document, Bookmarks& bookmarks, QAction* present, QWidget* parent = nullptr);

    QAction* newBranchAction() const { return newBranch_; }
    QAction* deleteBranchAction() const { return deleteBranch_; }
    QAction* newBookmarkAction() const { return newBookmark_; }

private:
    QLayout* buildBranches();
    QLayout* buildBookmarks(QAction* present);
    /// Empty when canceled.
    QString askName(const QString& title, const QString& suggestion);
    void askToDeleteBranch();
    void moveBookmark(int by);
    void showBranches();
    void showBookmarks();

    Document& document_;
    Bookmarks& bookmarks_;
    QTreeWidget* branchList_;
    QTreeWidget* bookmarkList_;
    QAction* newBranch_;
    QAction* deleteBranch_;
    QAction* newBookmark_;
};

}  // namespace shoal::ui
