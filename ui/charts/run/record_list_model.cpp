#include "ui/charts/run/record_list_model.h"

#include <algorithm>
#include <cmath>

#include "ui/widgets/clock_text.h"

namespace shoal::ui {
namespace {

QString fixedOrEmpty(double value, int decimals) {
    return std::isnan(value) ? QString() : QString::number(value, 'f', decimals);
}

double huntValue(const RunData& run, const HuntRecord& hunt, int column) {
    // Creatures sort by species, then id.
    const auto creature = [](SpeciesIndex species, CreatureId id) {
        return species * 1e12 + static_cast<double>(id);
    };
    switch (column) {
        case HuntListModel::Start:
            return run.seconds(hunt.start);
        case HuntListModel::Hunter:
            return creature(hunt.hunterSpecies, hunt.hunter);
        case HuntListModel::Outcome:
            return static_cast<int>(hunt.outcome);
        case HuntListModel::Length:
            return run.seconds(hunt.tick - hunt.start);
        case HuntListModel::Oxygen:
            return 100.0 * hunt.oxygenEnd;
        case HuntListModel::Prey:
            return creature(hunt.preySpecies, hunt.prey);
        default:
            return hunt.preySchoolSize;
    }
}

double diveValue(const RunData& run, const DiveRecord& dive, int column) {
    switch (column) {
        case DiveListModel::Start:
            return run.seconds(dive.start);
        case DiveListModel::Length:
            return run.seconds(dive.tick - dive.start);
        case DiveListModel::Depth:
            return dive.maxDepth;
        case DiveListModel::Oxygen:
            return 100.0 * dive.minOxygen;
        case DiveListModel::Chases:
            return dive.hunts;
        default:
            return dive.catches;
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

int RecordListModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columns().size());
}

QVariant RecordListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    if (role == Qt::TextAlignmentRole) {
        const bool numeric = columns()[static_cast<std::size_t>(index.column())].numeric;
        return ((numeric ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
    }
    if (role != Qt::DisplayRole && role != Qt::DecorationRole) return {};
    return cell(recordAt(index.row()), index.column(), role);
}

QVariant RecordListModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
    const Column& column = columns()[static_cast<std::size_t>(section)];
    if (role == Qt::DisplayRole) return column.title;
    if (role == Qt::ToolTipRole) return column.meaning;

    return {};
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
    for (qsizetype which = 0; which < before.size(); ++which) {
        // From the end, where the newest are.
        const auto found = std::find_if(entries_.rbegin(), entries_.rend(), [&](const Entry& entry) {
            return entry.record == records[static_cast<std::size_t>(which)];
        });
        const auto place = static_cast<std::size_t>(entries_.rend() - found - 1);
        records[static_cast<std::size_t>(which)] = place;
    }
    QModelIndexList after;
    for (qsizetype which = 0; which < before.size(); ++which) {
        after.append(index(rowOf(records[static_cast<std::size_t>(which)]), before[which].column()));
    }
    changePersistentIndexList(before, after);
    Q_EMIT layoutChanged({}, VerticalSortHint);
}

HuntRecord HuntListModel::huntAt(int row) const {
    return run().shown().records.hunts.at(recordAt(row));
}

const std::vector<RecordListModel::Column>& HuntListModel::columns() const {
    static const std::vector<Column> kColumns{
        {tr("Start"), tr("When the hunter locked on")},
        {tr("Hunter"), tr("Its species and id"), false},
        {tr("Outcome"), tr("How the hunt ended"), false},
        {tr("Length (s)"), tr("How long the chase lasted")},
        {tr("Oxygen (%)"), tr("The hunter's oxygen at the end")},
        {tr("Prey"), tr("Its species and id"), false},
        {tr("School"), tr("The size of the prey's school at the start")}};
    return kColumns;
}

std::size_t HuntListModel::recordCount() const {
    return run().shown().records.hunts.size();
}

std::vector<RecordListModel::Entry> HuntListModel::entriesFrom(std::size_t begin, int column) const {
    std::vector<Entry> entries;
    run().shown().records.hunts.forBlocks(begin, recordCount(), [&](std::span<const HuntRecord> hunts) {
        for (const HuntRecord& hunt : hunts) {
            const double key = huntValue(run(), hunt, column);
            entries.push_back({std::isnan(key) ? -1 : key, begin++});
        }
    });
    return entries;
}

QVariant HuntListModel::cell(std::size_t record, int column, int role) const {
    const HuntRecord hunt = run().shown().records.hunts.at(record);
    if (role == Qt::DecorationRole)
        return column == Outcome ? QVariant(outcomeColor(hunt.outcome)) : QVariant();
    if (column == Hunter) return run().creatureName(hunt.hunterSpecies, hunt.hunter);
    if (column == Prey) return run().creatureName(hunt.preySpecies, hunt.prey);
    if (column == Outcome) return outcomeText(hunt.outcome);
    if (column == Start) return clockText(run().seconds(hunt.start));
    return fixedOrEmpty(huntValue(run(), hunt, column), column == Length ? 1 : 0);
}

DiveRecord DiveListModel::diveAt(int row) const {
    return run().shown().records.dives.at(recordAt(row));
}

const std::vector<RecordListModel::Column>& DiveListModel::columns() const {
    static const std::vector<Column> kColumns{
        {tr("Start"), tr("When it left the surface")}, {tr("Length\n(s)"), tr("How long it stayed down")},
        {tr("Depth\n(m)"), tr("Its greatest depth")},  {tr("O₂\n(%)"), tr("Its lowest oxygen")},
        {tr("Chases"), tr("Hunts during the dive")},   {tr("Catches"), tr("Hunts that ended in a catch")}};
    return kColumns;
}

std::size_t DiveListModel::recordCount() const {
    return run().shown().records.dives.size();
}

std::vector<RecordListModel::Entry> DiveListModel::entriesFrom(std::size_t begin, int column) const {
    std::vector<Entry> entries;
    run().shown().records.dives.forBlocks(begin, recordCount(), [&](std::span<const DiveRecord> dives) {
        for (const DiveRecord& dive : dives) {
            if (dive.id == run().selection) entries.push_back({diveValue(run(), dive, column), begin});
            ++begin;
        }
    });
    return entries;
}

QVariant DiveListModel::cell(std::size_t record, int column, int role) const {
    if (role != Qt::DisplayRole) return {};
    const double value = diveValue(run(), run().shown().records.dives.at(record), column);
    if (column == Start) return clockText(value);
    return fixedOrEmpty(value, column <= Depth ? 1 : 0);
}

}  // namespace shoal::ui
