#include "ui/features/inspector/creature_list_model.h"

#include "core/scenario/schema/parameters.h"
#include "ui/document/creature_report.h"
#include "ui/document/text.h"

namespace shoal::ui {
namespace {

/// What a search asks of one species' creatures.
struct CreatureSearch {
    unsigned states = ~0U;  ///< a bit for each State
    CreatureId idStart = 0;

    CreatureSearch(const QString& search, const QString& speciesName) {
        for (QString word : search.simplified().split(' ', Qt::SkipEmptyParts)) {
            if (speciesName.contains(word, Qt::CaseInsensitive)) continue;
            if (const CreatureId number = word.remove('#').toULongLong(); number > 0) {
                idStart = number;
                continue;
            }
            for (std::size_t state = 0; state < kStateNames.size(); ++state) {
                if (!stateText(static_cast<State>(state)).startsWith(word, Qt::CaseInsensitive) &&
                    !toQt(kStateNames[state]).startsWith(word, Qt::CaseInsensitive)) {
                    states &= ~(1U << state);
                }
            }
        }
    }

    bool matchesId(CreatureId id) const {
        while (id > idStart) id /= 10;
        return id == idStart;
    }
};

}  // namespace

void CreatureListModel::update(const Snapshot& snapshot, const QString& search, const Quantity& quantity) {
    scenario_ = snapshot.scenario;
    quantity_ = quantity;
    matches_ = 0;
    std::vector<Row> wanted;
    for (std::size_t index = 0; index < snapshot.species.size(); ++index) {
        const Species& species = scenario_->species[index];
        const CreatureSearch query(search, toQt(species.name));
        const std::span ids = snapshot.species[index].id;
        const State* states = snapshot.species[index].state.data();
        const std::span<const float> values = snapshot.species[index].values(quantity.key);
        std::vector<Row> lowest;
        CreatureId limit = std::numeric_limits<CreatureId>::max();
        const auto trim = [&] {
            if (lowest.size() <= kRowsPerSpecies) return;
            std::nth_element(lowest.begin(), lowest.begin() + kRowsPerSpecies, lowest.end());
            limit = lowest[kRowsPerSpecies].id;
            lowest.resize(kRowsPerSpecies);
        };
        for (std::size_t row = 0; row < ids.size(); ++row) {
            const CreatureId id = ids[row];
            const State state = states[row];
            if ((query.states >> static_cast<unsigned>(state) & 1U) == 0) continue;
            if (query.idStart != 0 && !query.matchesId(id)) continue;
            ++matches_;
            if (id > limit) continue;
            lowest.push_back({species.count, static_cast<SpeciesIndex>(index), id, state,
                              values.empty() ? std::nullopt : std::optional(values[row])});
            if (lowest.size() == 2 * kRowsPerSpecies) trim();
        }
        trim();
        wanted.insert(wanted.end(), lowest.begin(), lowest.end());
    }
    std::sort(wanted.begin(), wanted.end());
    merge(wanted);
}

void CreatureListModel::merge(const std::vector<Row>& wanted) {
    const auto missingFrom = [](const std::vector<Row>& rows, const Row& row) {
        return !std::binary_search(rows.begin(), rows.end(), row);
    };
    for (int end = rowCount(); end > 0; --end) {
        int begin = end;
        while (begin > 0 && missingFrom(wanted, rows_[begin - 1])) --begin;
        if (begin == end) continue;
        beginRemoveRows({}, begin, end - 1);
        rows_.erase(rows_.begin() + begin, rows_.begin() + end);
        endRemoveRows();
        end = begin;
    }
    const auto total = static_cast<int>(wanted.size());
    for (int begin = 0; begin < total; ++begin) {
        int end = begin;
        while (end < total && missingFrom(rows_, wanted[end])) ++end;
        if (begin == end) continue;
        beginInsertRows({}, begin, end - 1);
        rows_.insert(rows_.begin() + begin, wanted.begin() + begin, wanted.begin() + end);
        endInsertRows();
        begin = end;
    }
    rows_ = wanted;
    if (total > 0) Q_EMIT dataChanged(index(0, 0), index(total - 1, 2));
}

void CreatureListModel::clear() {
    beginResetModel();
    rows_.clear();
    matches_ = 0;
    endResetModel();
}

CreatureId CreatureListModel::idAt(const QModelIndex& index) const {
    return index.isValid() ? rows_.at(index.row()).id : kNoCreature;
}

QModelIndex CreatureListModel::indexOf(CreatureId id) const {
    const auto found = std::ranges::find(rows_, id, &Row::id);
    return found == rows_.end() ? QModelIndex() : index(static_cast<int>(found - rows_.begin()), 0);
}

int CreatureListModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int CreatureListModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : 3;
}

QVariant CreatureListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Row& row = rows_.at(index.row());
    if (index.column() == 2)
        return role == Qt::DisplayRole && row.value ? quantityText(quantity_, *row.value) : QVariant();
    if (index.column() == 1) return role == Qt::DisplayRole ? stateText(row.state) : QVariant();
    if (role == Qt::DisplayRole) return creatureName(*scenario_, row.species, row.id);
    if (role == Qt::DecorationRole) return QColor(toQt(speciesColor(*scenario_, row.species)));
    return {};
}

}  // namespace shoal::ui
