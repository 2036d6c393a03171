#include "ui/charts/run/record_list.h"

#include <QAction>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QTimer>
#include <algorithm>

#include "ui/charts/export/chart_export.h"
#include "ui/document/document.h"
#include "ui/widgets/icons.h"

namespace shoal::ui {
namespace {

/// Makes room for the titles and the first rows. Qt's own fit would add a sort arrow's width to every column.
void widenColumns(QTableView& list) {
    const QAbstractItemModel& model = *list.model();
    const auto widthOf = [&](const QVariant& text) {
        return list.fontMetrics().size(0, text.toString()).width();
    };
    for (int column = 0; column < model.columnCount(); ++column) {
        const bool sorted = list.horizontalHeader()->sortIndicatorSection() == column;
        int width = widthOf(model.headerData(column, Qt::Horizontal)) + (sorted ? 26 : 12);
        for (int row = 0; row < std::min(model.rowCount(), 12); ++row) {
            const QModelIndex cell = model.index(row, column);
            width =
                std::max(width, widthOf(cell.data()) + (cell.data(Qt::DecorationRole).isValid() ? 32 : 14));
        }
        list.setColumnWidth(column, std::max(list.columnWidth(column), std::min(width, 200)));
    }
}

}  // namespace

void RecordListModel::update(RunData run) {
    run_ = std::move(run);
    std::vector<Entry> added = entriesFrom(read_, sortColumn_);
    read_ = recordCount();
    if (added.empty()) return;
    std::sort(added.begin(), added.end());
    const auto old = static_cast<int>(entries_.size());
    const bool inOrder = entries_.empty() || entries_.back() < added.front();
    const int first = order_ == Qt::AscendingOrder ? old : 0;
    beginInsertRows({}, first, first + static_cast<int>(added.size()) - 1);
    entries_.insert(entries_.end(), added.begin(), added.end());
    endInsertRows();
    if (!inOrder)
        reorder([&] { std::inplace_merge(entries_.begin(), entries_.begin() + old, entries_.end()); });
}

void RecordListModel::clear() {
    beginResetModel();
    entries_.clear();
    read_ = 0;
    run_ = {};
    endResetModel();
}

int RecordListModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(entries_.size());
}

void RecordListModel::sort(int column, Qt::SortOrder order) {
    if (column < 0 || column >= columnCount()) return;
    reorder([&] {
        if (column != sortColumn_ && !entries_.empty()) {
            entries_ = entriesFrom(0, column);
            std::sort(entries_.begin(), entries_.end());
        }
        sortColumn_ = column;
        order_ = order;
    });
}

std::size_t RecordListModel::recordAt(int row) const {
    return entries_.at(static_cast<std::size_t>(rowOf(static_cast<std::size_t>(row)))).record;
}

int RecordListModel::rowOf(std::size_t place) const {
    return static_cast<int>(order_ == Qt::AscendingOrder ? place : entries_.size() - 1 - place);
}

void RecordListModel::reorder(const std::function<void()>& change) {
    Q_EMIT layoutAboutToBeChanged({}, VerticalSortHint);
    const QModelIndexList before = persistentIndexList();
    std::vector<std::size_t> records;
    records.reserve(static_cast<std::size_t>(before.size()));
    for (const QModelIndex& each : before) records.push_back(recordAt(each.row()));
    change();
    QModelIndexList after;
    for (const std::size_t record : records) {
        // From the end, where the newest are.
        const auto found = std::find_if(entries_.rbegin(), entries_.rend(),
                                        [&](const Entry& entry) { return entry.record == record; });
        after.append(index(rowOf(static_cast<std::size_t>(entries_.rend() - found - 1)),
                           before[after.size()].column()));
    }
    changePersistentIndexList(before, after);
    Q_EMIT layoutChanged({}, VerticalSortHint);
}

RecordListView::RecordListView(Document& document, RecordListModel* model, const ChartType& type)
    : document_(document), model_(model) {
    model->setParent(this);
    setAccessibleName(type.title);
    setModel(model);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setAlternatingRowColors(true);
    setIconSize({9, 9});
    setFrameShape(NoFrame);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setDefaultSectionSize(30);
    horizontalHeader()->setSortIndicator(0, Qt::DescendingOrder);
    setSortingEnabled(true);
    widenColumns(*this);
    addAction(icon("export"), QObject::tr("Export %1…").arg(type.label), this, [this, type] {
        if (document_.hasRun()) askAndExportChartData(this, RunData::of(document_), {.type = &type});
    });

    const auto restart = [this] {
        model_->clear();
        markStale();
    };
    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, [this] { widenColumns(*this); });
    connect(&document, &Document::runStarted, this, restart);
    if (model->followsSelection()) connect(&document, &Document::selectionChanged, this, restart);
    for (const auto signal : {&Document::recordsChanged, &Document::branchesChanged})
        connect(&document, signal, this, &RecordListView::markStale);
}

void RecordListView::markStale() {
    stale_ = true;
    // A dock behind another's tab still counts as visible, but has no region on screen.
    if (!visibleRegion().isEmpty()) refresh();
}

void RecordListView::refresh() {
    stale_ = false;
    if (!document_.hasRun()) return;
    if (std::exchange(branch_, document_.branch()) != document_.branch()) model_->clear();
    const int before = model_->rowCount();
    // Once scrolled, the rows in view stay in place as new ones arrive.
    const QPersistentModelIndex top = verticalScrollBar()->value() > 0 ? indexAt({}) : QModelIndex();
    model_->update(RunData::of(document_));
    if (model_->rowCount() == before) return;
    if (top.isValid()) {
        doItemsLayout();
        verticalScrollBar()->setValue(top.row());
    }
    widenColumns(*this);
}

void RecordListView::paintEvent(QPaintEvent* event) {
    if (stale_) QTimer::singleShot(0, this, &RecordListView::refresh);
    QTableView::paintEvent(event);
    if (model_->rowCount() > 0) return;
    QPainter painter(viewport());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, accessibleName());
}

void RecordListView::changeEvent(QEvent* event) {
    QTableView::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
}

void RecordListView::keyPressEvent(QKeyEvent* event) {
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!enter || !currentIndex().isValid()) return QTableView::keyPressEvent(event);
    Q_EMIT clicked(currentIndex());
}

}  // namespace shoal::ui
