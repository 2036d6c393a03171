#pragma once

#include <QCoreApplication>
#include <QString>
#include <optional>

#include "core/records/records.h"
#include "core/sim/quantities.h"
#include "core/sim/snapshot.h"

namespace shoal::ui {

/// "dolphin 301"
QString creatureName(const Scenario& scenario, SpeciesIndex species, CreatureId id);

/// "30%", "4.25 m"
QString quantityText(const Quantity& quantity, double value);

/// kNoCreature when none of the species is alive.
CreatureId lowestId(const Snapshot& snapshot, SpeciesIndex species);

/// The living species that is most worth following: a breather, else a hunter, else the first.
std::optional<SpeciesIndex> speciesToFollow(const Snapshot& snapshot);

/// What became of a creature that is not in the world at some tick.
struct CreatureFate {
    Q_DECLARE_TR_FUNCTIONS(CreatureFate)

public:
    /// Searches the records, so keep the result while the moment on show only moves forward.
    static CreatureFate of(CreatureId id, const Scenario& scenario, const Records& records, Tick now);

    std::optional<SpeciesIndex> species{};
    std::optional<Tick> died{};
    QString text{};
};

}  // namespace shoal::ui
