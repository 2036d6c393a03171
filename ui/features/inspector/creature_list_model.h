#pragma once

#include <QAbstractTableModel>
#include <QColor>
#include <vector>

#include "core/sim/quantities.h"
#include "core/sim/snapshot.h"

namespace shoal::ui {

/// The living creatures that match a search: the species that started rarest first, then by id. It lists only
/// the lowest ids of a large species, so an update costs one pass over the snapshot and never sorts it.
class CreatureListModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr std::size_t kRowsPerSpecies = 500;

    using QAbstractTableModel::QAbstractTableModel;

    /// Each word of `search` must be part of the species' name, or the start of the state or of the id.
    /// Rows that stay keep their indexes, so a view keeps its selection and its place.
    /// The last column shows `quantity`.
    void update(const Snapshot& snapshot, const QString& search, const Quantity& quantity = {});
    /// Call before updating from another run.
    void clear();

    /// How many creatures match, listed or not.
    std::size_t matches() const { return matches_; }
    CreatureId idAt(const QModelIndex& index) const;
    QModelIndex indexOf(CreatureId id) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Row {
        int startingCount = 0;
        SpeciesIndex species = 0;
        CreatureId id = kNoCreature;
        State state = State::Cruise;
        std::optional<float> value{};

        bool operator<(const Row& other) const {
            return std::tie(startingCount, species, id) <
                   std::tie(other.startingCount, other.species, other.id);
        }
    };

    void merge(const std::vector<Row>& wanted);

    std::vector<Row> rows_;
    std::shared_ptr<const Scenario> scenario_;
    Quantity quantity_;
    std::size_t matches_ = 0;
};

}  // namespace shoal::ui
