#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QInputDialog>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>

#include "ui/document/document.h"
#include "ui/document/run_data.h"
#include "ui/document/text.h"
#include "ui/host/bookmarks.h"
#include "ui/host/feature.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

constexpr int kChartedColumn = 2;

QLayout* listSection(QTreeWidget* list, const QStringList& columns, const QList<QAction*>& actions,
                     const QString& hint) {
    list->setHeaderLabels(columns);
    list->setRootIsDecorated(false);
    letShrink(*list, 4);
    list->setAllColumnsShowFocus(true);
    list->setStyleSheet("QTreeView::item { padding: 3px 1px; }");
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    QBoxLayout* tools = inRow({actionButton(actions.front(), Qt::ToolButtonTextBesideIcon)}, 1);
    tools->addStretch();
    for (QAction* action : actions.sliced(1)) tools->addWidget(actionButton(action));
    return inColumn({tools, {list, 1}, wrappedLabel(hint, "hint")});
}

/// Keeps the rows that stay, and so the cursor.
void setListLength(QTreeWidget& list, std::size_t rows) {
    while (std::cmp_greater(list.topLevelItemCount(), rows))
        delete list.takeTopLevelItem(list.topLevelItemCount() - 1);
    while (std::cmp_less(list.topLevelItemCount(), rows)) list.addTopLevelItem(new QTreeWidgetItem);
}

/// The run's branches and bookmarks.
class BranchesPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(BranchesPanel)

public:
    BranchesPanel(Document& document, Bookmarks& bookmarks, QAction* present)
        : document_(document),
          bookmarks_(bookmarks),
          branchList_(named(new QTreeWidget, "branchList", tr("Branches"))),
          bookmarkList_(named(new QTreeWidget, "bookmarkList", tr("Bookmarks"))),
          newBranch_(
              explained(makeAction(this, "newBranch", tr("New &Branch…"), "branch", Qt::CTRL | Qt::Key_B),
                        tr("Start another course from this moment, and keep this one"))),
          deleteBranch_(makeAction(this, "deleteBranch", tr("&Delete Branch…"), "trash")),
          newBookmark_(explained(makeAction(this, "newBookmark", tr("Add Book&mark…"), "bookmark", Qt::Key_B),
                                 tr("Keep this moment and camera, to come back to or present"))) {
        layOut(this, {4, 2, 8, 2}, inColumn({{buildBranches(), 1}, {buildBookmarks(present), 1}}));
        connect(&document, &Document::branchesChanged, this, &BranchesPanel::showBranches);
        connect(&document, &Document::recordsChanged, this, &BranchesPanel::showBranches);
        connect(&document, &Document::branchesChanged, this, &BranchesPanel::showBookmarks);
        connect(&document, &Document::bookmarksChanged, this, &BranchesPanel::showBookmarks);
    }

    QList<QAction*> commands() const { return {newBranch_, deleteBranch_, newBookmark_}; }

private:
    QLayout* buildBranches() {
        connect(newBranch_, &QAction::triggered, this, [this] {
            if (!document_.hasRun()) return;
            const bool playing = document_.isPlaying();
            document_.pause();
            const QString name = askName(tr("New Branch"), tr("branch %1").arg(document_.branches().size()));
            if (!name.isEmpty()) document_.fork(name);
            if (playing) document_.play();
        });
        QAction* rename = makeAction(this, "renameBranch", tr("Rename Branch…"), "edit");
        connect(rename, &QAction::triggered, this, [this] {
            const BranchId branch = branchList_->currentIndex().row();
            if (branch < 0) return;
            const QString name = askName(tr("Rename Branch"), toQt(document_.branches().at(branch).name));
            if (!name.isEmpty()) document_.renameBranch(branch, name);
        });
        for (const auto chosen : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
            connect(branchList_, chosen, this, [this](QTreeWidgetItem* item, int column) {
                // At the same time, so that two branches can be compared by flipping between them.
                if (column != kChartedColumn)
                    document_.seek(document_.tick(), branchList_->indexOfTopLevelItem(item));
            });
        }
        QAction* overlay = makeAction(this, "overlayBranch", tr("Compare Branches in the Charts"), "chart");
        overlay->setCheckable(true);
        overlay->setEnabled(false);
        connect(overlay, &QAction::triggered, this, [this](bool compare) {
            for (BranchId id = 0; id < std::ssize(document_.branches()); ++id)
                document_.setOverlaid(id, compare);
        });
        connect(&document_, &Document::branchesChanged, overlay, [this, overlay] {
            overlay->setEnabled(document_.branches().size() > 1);
            overlay->setChecked(RunData::of(document_).charted.size() > 1);
        });
        connect(branchList_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
            document_.setOverlaid(branchList_->indexOfTopLevelItem(item),
                                  item->checkState(kChartedColumn) == Qt::Checked);
        });
        connect(branchList_, &QTreeWidget::currentItemChanged, this,
                [this] { deleteBranch_->setEnabled(branchList_->currentIndex().row() > 0); });
        connect(deleteBranch_, &QAction::triggered, this, &BranchesPanel::askToDeleteBranch);
        return listSection(branchList_, {tr("Branch"), tr("Span"), tr("Chart")},
                           {newBranch_, overlay, rename, deleteBranch_},
                           tr("Rewind and change something: that makes a branch, and the original is kept."));
    }

    QLayout* buildBookmarks(QAction* present) {
        connect(newBookmark_, &QAction::triggered, this, [this] {
            if (!document_.hasRun()) return;
            Bookmark bookmark = bookmarks_.here();
            bookmark.name = askName(tr("Add Bookmark"), toQt(bookmark.name)).toStdString();
            if (!bookmark.name.empty()) bookmarks_.add(std::move(bookmark));
        });
        QAction* rename = makeAction(this, "renameBookmark", tr("Rename Bookmark…"), "edit");
        connect(rename, &QAction::triggered, this, [this] {
            std::vector<Bookmark> all = document_.bookmarks();
            std::string& name = all.at(bookmarkList_->currentIndex().row()).name;
            name = askName(tr("Rename Bookmark"), toQt(name)).toStdString();
            if (!name.empty()) document_.setBookmarks(all);
        });
        QAction* remove = makeAction(this, "removeBookmark", tr("Remove Bookmark"), "trash");
        connect(remove, &QAction::triggered, this, [this] {
            std::vector<Bookmark> all = document_.bookmarks();
            all.erase(all.begin() + bookmarkList_->currentIndex().row());
            document_.setBookmarks(all);
        });
        QAction* earlier = makeAction(this, "raiseBookmark", tr("Move Bookmark Up"), "up");
        QAction* later = makeAction(this, "lowerBookmark", tr("Move Bookmark Down"), "down");
        connect(earlier, &QAction::triggered, this, [this] { moveBookmark(-1); });
        connect(later, &QAction::triggered, this, [this] { moveBookmark(1); });
        for (QAction* action : {rename, remove, earlier, later}) {
            action->setEnabled(false);
            connect(bookmarkList_, &QTreeWidget::currentItemChanged, action,
                    [action](QTreeWidgetItem* item) { action->setEnabled(item != nullptr); });
        }
        for (const auto chosen : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
            connect(bookmarkList_, chosen, this, [this](QTreeWidgetItem* item) {
                bookmarks_.visit(document_.bookmarks().at(bookmarkList_->indexOfTopLevelItem(item)));
            });
        }
        return listSection(bookmarkList_, {tr("Bookmark"), tr("Time")},
                           {newBookmark_, earlier, later, rename, remove, present},
                           tr("A bookmark keeps the time, branch, camera and selection."));
    }

    /// Empty when canceled.
    QString askName(const QString& title, const QString& suggestion) {
        return QInputDialog::getText(window(), title, tr("Name"), QLineEdit::Normal, suggestion).trimmed();
    }

    void askToDeleteBranch() {
        const BranchId doomed = branchList_->currentIndex().row();
        if (doomed <= 0) return;
        const std::vector<Branch>& branches = document_.branches();
        const auto goes = [&](BranchId id) { return descendsFrom(branches, id, doomed); };
        QStringList others;
        for (BranchId id = doomed + 1; id < std::ssize(branches); ++id) {
            if (goes(id)) others << tr("the branch “%1”").arg(toQt(branches[id].name));
        }
        for (const Bookmark& bookmark : document_.bookmarks()) {
            if (goes(bookmark.branch)) others << tr("the bookmark “%1”").arg(toQt(bookmark.name));
        }
        constexpr qsizetype kNamed = 6;
        if (others.size() > kNamed)
            others = others.first(kNamed) << tr("and %1 more").arg(others.size() - kNamed);

        PlainMessage box(
            this, QMessageBox::Question, tr("Delete Branch"), QMessageBox::Cancel,
            tr("Delete “%1”? This cannot be undone.").arg(toQt(branches.at(doomed).name)) +
                (others.isEmpty() ? QString() : tr("\n\nThese go with it: %1.").arg(others.join(", "))));
        const QAbstractButton* confirm = box.addButton(tr("&Delete"), QMessageBox::DestructiveRole);
        box.exec();
        if (box.clickedButton() == confirm) document_.removeBranch(doomed);
    }

    void moveBookmark(int by) {
        std::vector<Bookmark> all = document_.bookmarks();
        const int from = bookmarkList_->currentIndex().row();
        if (from + by < 0 || from + by >= std::ssize(all)) return;
        std::swap(all.at(from), all.at(from + by));
        bookmarkList_->setCurrentItem(bookmarkList_->topLevelItem(from + by));
        document_.setBookmarks(all);
    }

    void showBranches() {
        const QSignalBlocker quiet(branchList_);
        const auto clock = [this](Tick tick) { return clockText(document_.scenario().seconds(tick)); };
        setListLength(*branchList_, document_.branches().size());
        for (BranchId id = 0; id < branchList_->topLevelItemCount(); ++id) {
            const Branch& branch = document_.branches()[id];
            QTreeWidgetItem& item = *branchList_->topLevelItem(id);
            item.setText(0, toQt(branch.name));
            item.setText(1, tr("%1 to %2").arg(clock(branch.fork), clock(branch.end)));
            item.setCheckState(kChartedColumn, document_.isOverlaid(id) ? Qt::Checked : Qt::Unchecked);
            // The branch on show is always charted.
            if (id == document_.branch()) item.setData(kChartedColumn, Qt::CheckStateRole, {});
            item.setText(kChartedColumn, id == document_.branch() ? tr("shown") : QString());
            item.setToolTip(
                0, plainToolTip(
                       branch.parent == kNoBranch
                           ? tr("The original run")
                           : tr("%1, from %2")
                                 .arg(item.text(0), toQt(document_.branches().at(branch.parent).name))));
            const bool onShow = id == document_.branch();
            if (item.font(0).bold() == onShow) continue;
            QFont weight;
            weight.setBold(onShow);
            item.setFont(0, weight);
            if (onShow) branchList_->setCurrentItem(&item);
        }
        deleteBranch_->setEnabled(branchList_->currentIndex().row() > 0);
    }

    void showBookmarks() {
        setListLength(*bookmarkList_, document_.bookmarks().size());
        for (int row = 0; row < bookmarkList_->topLevelItemCount(); ++row) {
            const Bookmark& bookmark = document_.bookmarks()[row];
            QTreeWidgetItem& item = *bookmarkList_->topLevelItem(row);
            item.setText(0, toQt(bookmark.name));
            item.setText(1, clockText(document_.scenario().seconds(bookmark.tick)));
            item.setToolTip(
                0,
                plainToolTip(
                    tr("%1, on %2").arg(item.text(0), toQt(document_.branches().at(bookmark.branch).name))));
        }
    }

    Document& document_;
    Bookmarks& bookmarks_;
    QTreeWidget* branchList_;
    QTreeWidget* bookmarkList_;
    QAction* newBranch_;
    QAction* deleteBranch_;
    QAction* newBookmark_;
};

}  // namespace

Feature branchesFeature() {
    return {[](const Host& host) {
        auto* panel = new BranchesPanel(host.document, host.bookmarks, host.present);
        host.docks.add({panel,
                        "branches",
                        QObject::tr("Branches"),
                        QObject::tr("The run's courses and bookmarks"),
                        DockKind::Tool,
                        {Workspace::Analyze},
                        Qt::Key_4});
        host.commands.add(Menu::Run, panel->commands());
    }};
}

}  // namespace shoal::ui
