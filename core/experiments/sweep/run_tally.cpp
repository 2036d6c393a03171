#include "core/experiments/sweep/run_tally.h"

#include <algorithm>
#include <cmath>

namespace shoal {
namespace {

double ratioOrNone(double part, double whole) {
    return whole > 0 ? part / whole : kNoValue;
}

/// Whether each row is its species' highest ranked, or the first of several such.
std::vector<bool> leadingRows(const AnyRows& rows, std::size_t rankColumn) {
    const TableSchema& table = rows.schema();
    const RecordColumn& rank = table.columns[rankColumn];
    const RecordColumn& species = table.columns[table.indexOf("species")];
    std::map<SpeciesIndex, std::size_t> leaders;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::size_t& leader = leaders.try_emplace(species.in<SpeciesIndex>(rows[row]), row).first->second;
        if (rank.number(rows[row]) > rank.number(rows[leader])) leader = row;
    }
    std::vector<bool> leads(rows.size());
    for (const auto& [kind, row] : leaders) leads[row] = true;
    return leads;
}

}  // namespace

RunTally::RunTally(const Scenario& scenario, double burnIn)
    : scenario_(scenario), settled_(scenario.nearestTick(burnIn)), species_(scenario.species.size()) {
    for (const TableSchema* schema : recordSchemas()) {
        TableTally& table = tables_.emplace_back(TableTally{schema});
        for (const MeasureRule& rule : schema->measures) {
            RuleTally& tally = table.rules.emplace_back(RuleTally{&rule, {*schema, rule, scenario}});
            const bool mean = rule.reduction == Reduction::Mean || rule.reduction == Reduction::Duration ||
                              rule.reduction == Reduction::Incidence;
            mean && !schema->beginnings.empty() ? tally.spells.resize(tally.groups.count())
                                                : tally.sums.resize(tally.groups.count());
        }
    }
}

void RunTally::add(Tick tick, std::span<const std::uint32_t> heads, const RecordBatch& batch) {
    tick_ = tick;
    for (std::size_t index = 0; index < species_.size(); ++index) {
        OfSpecies& species = species_[index];
        // Those that began a step are the ones to which its events could happen.
        if (tick > settled_) species.headSteps += static_cast<double>(species.heads);
        if (heads[index] == 0 && species.heads > 0 && !species.extinct) species.extinct = tick;
        species.heads = heads[index];
    }
    for (const PopulationSample& sample : batch.populations) {
        // One that a command removes at the very start is never among the heads.
        if (tick == 0 && sample.count > 0 && heads[sample.species] == 0) species_[sample.species].extinct = 0;
        if (tick >= settled_) species_[sample.species].sampledHeads += sample.count;
    }
    auto table = tables_.begin();
    forEachTable(
        [&](const auto& rows) {
            if (!rows.empty()) addRows(*table, AnyRows(std::span(rows)));
            ++table;
        },
        batch);
    for (const EventRecord& event : batch.events) {
        if (event.kind == EventKind::Death) cutSpells(event);
    }
}

void RunTally::addRows(TableTally& table, const AnyRows& rows) {
    const TableSchema& schema = rows.schema();
    openSpells(rows);
    const RecordColumn* start = schema.find("start_s");
    // The first creature that a row names is the one that began it.
    const auto id = std::ranges::find(schema.columns, FieldType::Creature, &RecordColumn::type);
    const std::vector<bool> leads = schema.rank ? leadingRows(rows, *schema.rank) : std::vector<bool>();
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (!schema.beginnings.empty()) table.open.erase(id->in<CreatureId>(rows[row]));
        for (RuleTally& tally : table.rules)
            addRow(tally, rows[row], start != nullptr ? start->in<Tick>(rows[row]) : tick_,
                   leads.empty() || leads[row]);
    }
}

void RunTally::addRow(RuleTally& tally, const std::byte* row, Tick start, bool leads) const {
    const Reduction reduction = tally.rule->reduction;
    const bool perSecond = reduction == Reduction::Rate || reduction == Reduction::Flow;
    if (perSecond ? tick_ <= settled_ : reduction != Reduction::Total && start < settled_) return;
    if (reduction == Reduction::Mean && !leads) return;
    const std::optional<std::size_t> group = tally.groups.groupOf(row);
    const double value = tally.rule->value(row);
    if (!group || std::isnan(value)) return;
    Sum& sum = tally.spells.empty() ? tally.sums[*group] : tally.spells[*group][tick_ - start].ended;
    sum.total += value;
    ++sum.rows;
}

void RunTally::openSpells(const AnyRows& rows) {
    const TableSchema& schema = rows.schema();
    for (TableTally& table : tables_) {
        if (table.schema->beginnings != schema.name) continue;
        const auto column = [&](std::string_view name) -> const RecordColumn& {
            return schema.columns[schema.indexOf(name)];
        };
        const RecordColumn* other = schema.find("other_species");
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const OpenSpell spell{column("start_s").in<Tick>(rows[row]),
                                  column("species").in<SpeciesIndex>(rows[row]),
                                  other != nullptr ? other->in<SpeciesIndex>(rows[row]) : kNoSpecies};
            if (spell.start >= settled_) table.open[column("id").in<CreatureId>(rows[row])] = spell;
        }
    }
}

void RunTally::cutSpells(const EventRecord& death) {
    for (TableTally& table : tables_) {
        if (const auto spell = table.open.extract(death.id))
            ++table.cutByDeath[death.species][tick_ - spell.mapped().start];
    }
}

bool RunTally::holds(const StopCondition& condition) const {
    if (!condition.species)
        return std::ranges::any_of(species_,
                                   [](const OfSpecies& species) { return species.extinct.has_value(); });
    const std::size_t heads = species_[*condition.species].heads;
    return heads < condition.atLeast || heads > condition.atMost;
}

double RunTally::spellMean(const TableTally& table, const RuleTally& tally,
                           const SweepMeasure& measure) const {
    SpellsByLength spells = tally.spells[measure.group];
    const auto addCut = [&](SpeciesIndex species, Tick length, double count) {
        if (measure.species == kNoSpecies || measure.species == species) spells[length].cutShort += count;
    };
    for (const auto& [id, spell] : table.open) {
        if (measure.other == kNoSpecies || measure.other == spell.other)
            addCut(spell.species, tick_ - spell.start, 1);
    }
    for (const auto& [species, lengths] : table.cutByDeath) {
        for (const auto& [length, count] : lengths) addCut(species, length, count);
    }

    // Kaplan-Meier: each one that is cut short hands its weight on to those that last longer.
    double atRisk = 0;
    for (const auto& [length, each] : spells) atRisk += each.ended.rows + each.cutShort;
    double weight = 1;
    Sum weighted;
    double ticks = 0;
    for (const auto& [length, each] : spells) {
        weighted.total += weight * each.ended.total;
        weighted.rows += weight * each.ended.rows;
        atRisk -= each.ended.rows + each.cutShort;
        ticks += weight * static_cast<double>(length) * (each.ended.rows + (atRisk > 0 ? 0 : each.cutShort));
        if (atRisk > 0) weight *= 1 + each.cutShort / atRisk;
    }
    // The longest, if cut short, have no one to hand on to, and count as what they have come to.
    const double unended = spells.empty() ? 0 : weight * spells.rbegin()->second.cutShort;
    if (tally.rule->reduction == Reduction::Incidence)
        return ratioOrNone(weighted.total, weighted.rows + unended);
    if (tally.rule->reduction == Reduction::Mean || weighted.rows == 0)
        return ratioOrNone(weighted.total, weighted.rows);
    return ticks / (weighted.rows + unended) / scenario_.world.steps_per_second;
}

double RunTally::value(const SweepMeasure& measure) const {
    if (measure.rule == nullptr) {
        const OfSpecies& species = species_[measure.species];
        if (!measure.censored) return static_cast<double>(species.heads);
        return species.extinct ? scenario_.seconds(*species.extinct) : kNoValue;
    }
    if (!applies(measure, scenario_)) return kNoValue;
    for (const TableTally& table : tables_) {
        const auto tally = std::ranges::find(table.rules, measure.rule, &RuleTally::rule);
        if (tally == table.rules.end()) continue;
        if (!tally->spells.empty()) return spellMean(table, *tally, measure);
        const Sum& sum = tally->sums[measure.group];
        switch (measure.rule->reduction) {
            case Reduction::Total:
                return sum.total;
            case Reduction::Rate:
                return ratioOrNone(sum.total * scenario_.world.steps_per_second,
                                   species_.at(measure.species).headSteps);
            case Reduction::Flow:
                return ratioOrNone(sum.total, scenario_.seconds(tick_ - settled_));
            case Reduction::Share:
                return ratioOrNone(sum.total, species_.at(measure.species).sampledHeads);
            default:
                return ratioOrNone(sum.total, sum.rows);
        }
    }
    return kNoValue;
}

}  // namespace shoal
