#include "core/experiments/sweep/sweep_measures.h"

#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/scenario/schema/values.h"

namespace shoal {
namespace {

/// The base, and what a varied key may switch on: a table that the base lacks, or another list of names.
std::vector<Scenario> variantsOf(const SweepPlan& plan) {
    constexpr std::size_t kValuesTried = 16;
    std::vector<Scenario> variants{plan.base().scenario};
    const auto add = [&](const std::vector<Setting>& settings) {
        // One that is not valid has no results.
        std::vector<Diagnostic> ignored;
        collectFaults(ignored, {}, [&] { variants.push_back(withSettings(plan.base(), settings)); });
    };
    if (!plan.axes().empty()) add(plan.settingsOf(0));
    for (std::size_t axis = 0; axis < plan.axes().size(); ++axis) {
        if (plan.axes()[axis].numeric) continue;
        const std::vector<std::string>& values = plan.axes()[axis].values;
        std::vector<Setting> settings = plan.settingsOf(0);
        for (std::size_t index = 1; index < std::min(values.size(), kValuesTried); ++index) {
            settings[axis].value = values[index];
            add(settings);
        }
    }
    return variants;
}

SweepMeasure measureOfGroup(const MeasureRule& rule, const MeasureGroups& groups, std::size_t group,
                            const Scenario& scenario) {
    SweepMeasure measure{.range = rule.range, .rule = &rule, .group = group};
    fmt::dynamic_format_arg_store<fmt::format_context> names;
    fmt::dynamic_format_arg_store<fmt::format_context> words;
    for (const auto& [column, value] : groups.valuesOf(group)) {
        const bool species = column->type == FieldType::Species;
        const bool zone = column->name == "zone_index";
        const std::string key(zone ? "zone" : column->name);
        std::string text(species ? scenario.species[value].name
                         : zone  ? scenario.zones[value].name
                                 : column->words[value]);
        names.push_back(fmt::arg(key.c_str(), text));
        if (!species && !zone) std::ranges::replace(text, '_', ' ');
        words.push_back(fmt::arg(key.c_str(), text));
        if (species)
            (measure.species == kNoSpecies ? measure.species : measure.other) =
                static_cast<SpeciesIndex>(value);
    }
    measure.name = fmt::vformat(rule.name, names);
    measure.label = fmt::vformat(rule.label, words);
    return measure;
}

bool isOfFishing(const MeasureGroups& groups, std::size_t group) {
    return std::ranges::any_of(groups.valuesOf(group), [](const auto& each) {
        return each.first->name == "cause" && each.second == static_cast<std::size_t>(DeathCause::Fishing);
    });
}

}  // namespace

MeasureGroups::MeasureGroups(const TableSchema& table, const MeasureRule& rule, const Scenario& scenario) {
    const std::string_view name = rule.name;
    for (std::size_t open = name.find('{'); open != std::string_view::npos; open = name.find('{', open + 1)) {
        const std::string_view wanted = name.substr(open + 1, name.find('}', open) - open - 1);
        const RecordColumn& column = table.columns[table.indexOf(wanted == "zone" ? "zone_index" : wanted)];
        columns_.emplace_back(&column, wanted == "zone"                    ? scenario.zones.size()
                                       : column.type == FieldType::Species ? scenario.species.size()
                                                                           : column.words.size());
    }
}

std::size_t MeasureGroups::count() const {
    std::size_t product = 1;
    for (const auto& [column, values] : columns_) product *= values;
    return product;
}

std::optional<std::size_t> MeasureGroups::groupOf(const std::byte* row) const {
    std::size_t group = 0;
    for (const auto& [column, values] : columns_) {
        const auto value = static_cast<std::size_t>(column->number(row));
        if (value >= values) return std::nullopt;
        group = group * values + value;
    }
    return group;
}

std::vector<std::pair<const RecordColumn*, std::size_t>> MeasureGroups::valuesOf(std::size_t group) const {
    auto found = columns_;
    for (auto each = found.rbegin(); each != found.rend(); ++each) {
        const std::size_t values = std::exchange(each->second, group % each->second);
        group /= values;
    }
    return found;
}

bool applies(const SweepMeasure& measure, const Scenario& scenario) {
    if (measure.rule == nullptr || measure.rule->applies == nullptr) return true;
    if (measure.species == kNoSpecies) return holdsForAny(measure.rule->applies, scenario);
    const SpeciesIndex other = measure.other == kNoSpecies ? measure.species : measure.other;
    return measure.rule->applies({scenario, scenario.species[measure.species], scenario.species[other]});
}

std::vector<SweepMeasure> sweepMeasures(const SweepPlan& plan) {
    const Scenario& base = plan.base().scenario;
    const std::vector<Scenario> variants = variantsOf(plan);
    // A run ends on a whole step, which may be after the duration.
    ValueRange withinTheRun{0, plan.sweep().duration};
    for (const Scenario& variant : variants)
        withinTheRun.high =
            std::max(withinTheRun.high,
                     variant.seconds(std::max<Tick>(1, variant.nearestTick(plan.sweep().duration))));
    std::vector<SweepMeasure> measures;
    while (measures.size() < plan.probe().count)
        measures.push_back({"probe_" + std::to_string(measures.size())});
    if (!measures.empty()) return measures;
    std::vector<SweepMeasure> extinctions;
    for (std::size_t index = 0; index < base.species.size(); ++index) {
        const std::string& name = base.species[index].name;
        const auto species = static_cast<SpeciesIndex>(index);
        measures.push_back({.name = "final_" + name,
                            .label = "Final count of " + name,
                            .range = kNotNegative,
                            .species = species});
        extinctions.push_back({.name = "extinct_s_" + name,
                               .label = "Time until " + name + " died out (s)",
                               .range = withinTheRun,
                               .censored = true,
                               .species = species});
    }
    measures.insert(measures.end(), extinctions.begin(), extinctions.end());

    for (const TableSchema* table : recordSchemas()) {
        for (const MeasureRule& rule : table->measures) {
            const MeasureGroups groups(*table, rule, base);
            for (std::size_t group = 0; group < groups.count(); ++group) {
                SweepMeasure measure = measureOfGroup(rule, groups, group, base);
                if (isOfFishing(groups, group) && base.zones.empty()) continue;
                if (rule.reduction == Reduction::Duration) measure.range = withinTheRun;
                const auto appliesTo = [&](const Scenario& variant) {
                    return holdsForAny(table->writtenWhen, variant) && applies(measure, variant);
                };
                if (rule.always || std::ranges::any_of(variants, appliesTo))
                    measures.push_back(std::move(measure));
            }
        }
    }

    // A species named fish_age would share a column with the fish that die of age.
    std::set<std::string> taken;
    for (SweepMeasure& measure : measures) {
        while (!taken.insert(measure.name).second) measure.name += '_';
    }
    return measures;
}

}  // namespace shoal
