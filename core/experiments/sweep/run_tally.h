#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/experiments/sweep/sweep_measures.h"
#include "core/records/record_batch.h"

namespace shoal {

/// Boils a run's records down to its measures as they come. Memory does not follow the number of rows.
class RunTally {
public:
    /// The scenario must outlive it.
    RunTally(const Scenario& scenario, double burnIn);

    /// Takes each tick in turn from 0, with its head counts and its records.
    void add(Tick tick, std::span<const std::uint32_t> heads, const RecordBatch& batch);

    bool holds(const StopCondition& condition) const;
    /// NaN where the run has none.
    double value(const SweepMeasure& measure) const;

private:
    struct Sum {
        double total = 0;
        double rows = 0;
    };

    /// Of things that take time, those of one length.
    struct Spells {
        Sum ended{};
        double cutShort = 0;
    };
    using SpellsByLength = std::map<Tick, Spells>;

    struct RuleTally {
        const MeasureRule* rule;
        MeasureGroups groups;
        std::vector<Sum> sums{};               ///< for each group
        std::vector<SpellsByLength> spells{};  ///< in their place, for a mean that allows for censoring
    };

    struct OpenSpell {
        Tick start = 0;
        SpeciesIndex species = 0;
        SpeciesIndex other = kNoSpecies;
    };

    struct TableTally {
        const TableSchema* schema;
        std::vector<RuleTally> rules{};
        std::map<CreatureId, OpenSpell> open{};
        std::map<SpeciesIndex, std::map<Tick, double>> cutByDeath{};
    };

    struct OfSpecies {
        std::size_t heads = 0;
        std::optional<Tick> extinct{};
        double headSteps = 0;  ///< after the burn-in, as is the next
        double sampledHeads = 0;
    };

    void addRows(TableTally& table, const AnyRows& rows);
    void addRow(RuleTally& tally, const std::byte* row, Tick start, bool leads) const;
    void openSpells(const AnyRows& rows);
    void cutSpells(const EventRecord& death);
    double spellMean(const TableTally& table, const RuleTally& tally, const SweepMeasure& measure) const;

    const Scenario& scenario_;
    Tick settled_;
    Tick tick_ = 0;
    std::vector<OfSpecies> species_;
    std::vector<TableTally> tables_;  ///< as in recordSchemas()
};

}  // namespace shoal
