#pragma once

#include <QColor>
#include <QString>
#include <memory>

#include "core/history/history.h"
#include "core/sim/snapshot.h"
#include "ui/charts/chart.h"

namespace shoal::ui {

class Document;

/// What the charts read of a run, at one instant. Cheap to copy, and safe to read on any thread.
struct RunData {
    std::shared_ptr<const Snapshot> snapshot{};
    std::shared_ptr<const Scenario> initial{};  ///< at tick 0; the snapshot's has no schedule
    std::vector<PageControl> controls{};        ///< whose labels name the parameters and commands
    std::vector<Branch> branches{};
    std::vector<BranchId> charted{0};  ///< the branch on show, then those overlaid on it
    Tick sampleInterval = 1;
    CreatureId selection = kNoCreature;

    /// Needs a run.
    static RunData of(const Document& document);

    /// As if nothing after the moment on show had been simulated. The records still hold it.
    void endNow();

    const Scenario& scenario() const { return *snapshot->scenario; }
    const Branch& branch(BranchId id) const { return branches.at(static_cast<std::size_t>(id)); }
    const Branch& shown() const { return branch(charted.front()); }
    double seconds(Tick tick) const { return scenario().seconds(tick); }
    /// The latest tick of any charted branch.
    Tick end() const;
    /// The last tick at which a branch is the same as the one on show.
    Tick sharedUntil(BranchId id) const;

    QString speciesName(SpeciesIndex species) const;
    QColor speciesColor(SpeciesIndex species) const;
    /// "dolphin 301"
    QString creatureName(SpeciesIndex species, CreatureId id) const;
    /// Whose oxygen was sampled under this id.
    std::optional<Breather> breather(CreatureId id) const;

    /// The live and scheduled commands within a time span, in order; at most one in each of `columns`.
    std::vector<ChartMark> interventions(Interval time, int columns) const;
};

// These colors stand for no species.
QString outcomeText(HuntOutcome outcome);
QColor outcomeColor(HuntOutcome outcome);
QString causeText(DeathCause cause);
QColor causeColor(DeathCause cause);
inline constexpr QRgb kKelpColor = 0x117733;
inline constexpr QRgb kPlanktonColor = 0xbbaa44;
inline constexpr QRgb kBreathColor = 0x33bbee;
inline constexpr QRgb kHuntColor = 0xaa4499;
inline constexpr QRgb kNeutralColor = 0x777777;

}  // namespace shoal::ui
