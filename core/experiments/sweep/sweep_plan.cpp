#include "core/experiments/sweep/sweep_plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/history/starting_scenario.h"
#include "core/scenario/policy/policy_source.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/setting_checks.h"
#include "core/scenario/terrain/terrain_source.h"
#include "core/scenario/text.h"
#include "core/scenario/toml/scenario_writer.h"
#include "core/scenario/validation/validation.h"

namespace shoal {
namespace {

/// Whether its scenario is the one in a sweep's folder, whose copies of files are a part of that sweep.
bool isRecalled(const Sweep& sweep) {
    std::error_code absent;
    return sweep.scenario.filename() == "scenario.toml" &&
           exists(sweep.scenario.parent_path() / "finished", absent);
}

/// Loads the scenario with the sweep's settings, and blames a faulty one on its line of the sweep file.
ScenarioFile loadSweepBase(const Sweep& sweep) {
    try {
        return loadStartingScenario(sweep.scenario, sweep.settings,
                                    isRecalled(sweep) ? ReadFor::Recalling : ReadFor::Editing);
    } catch (const InputError& error) {
        std::vector<Diagnostic> faults = error.diagnostics();
        for (Diagnostic& fault : faults) {
            const std::string wanted = fault.key.empty() ? "scenario" : fault.key;
            for (const auto& [key, origin] : sweep.origins) {
                if (fault.file.empty() && sameWord(key, wanted))
                    fault = {origin.file, origin.line, key, fault.message};
            }
        }
        throw InputError(faults);
    }
}

}  // namespace

SweepPlan::SweepPlan(const Sweep& sweep) : SweepPlan(sweep, loadSweepBase(sweep)) {}

SweepPlan::SweepPlan(Sweep sweep, ScenarioFile base) : sweep_(std::move(sweep)), base_(std::move(base)) {
    std::vector<Diagnostic> faults;
    const auto require = [&](bool holds, const std::string& key, const std::string& message) {
        collectFaults(faults, originOf(key), [&] {
            if (!holds) throw InputError(message);
        });
    };
    require(sweep_.duration > 0, "duration", "give each run a duration above 0, as --duration SECONDS");
    require(sweep_.burnIn < sweep_.duration || sweep_.duration <= 0, "burn_in",
            "this leaves nothing of the run; make it shorter than the duration");
    require(sweep_.hypercube >= 0 && sweep_.hypercube <= static_cast<std::int64_t>(kMaxSweepRuns),
            "latin_hypercube", fmt::format("out of range; use 1 to {} points", kMaxSweepRuns));
    chooseSampling(faults);
    throwIfAny(faults);

    collectFaults(faults, originOf("seeds"), [&] {
        seeds_ = sweep_.seeds.empty() ? std::vector{base_.scenario.seed} : parseSeeds(sweep_.seeds);
        if (!sensitivity_) return;
        // It takes two seeds to tell their noise from a key's effect.
        if (sweep_.seeds.empty()) seeds_.push_back(seeds_.front() + 1);
        if (seeds_.size() == 1 && !sweep_.begun) {
            seeds_.push_back(seeds_.front() < INT64_MAX ? seeds_.front() + 1 : seeds_.front() - 1);
            sweep_.seeds = fmt::format("{}", fmt::join(seeds_, ","));
        }
        seedStride_ = std::ranges::max(seeds_) - std::ranges::min(seeds_) + 1;
    });
    for (const std::string& condition : sweep_.stopWhen) {
        collectFaults(faults, originOf("stop_when"),
                      [&] { stopConditions_.push_back(parseStopCondition(base_.scenario, condition)); });
    }
    addSettings(faults);
    addAxes(faults);
    addDesign(faults);
    require(sweep_.hypercube == 0 || !faults.empty() || std::ranges::any_of(axes_, &SweepAxis::sampled),
            "latin_hypercube", "there is nothing to sample; vary a key over FROM:TO, without a step");
    throwIfAny(faults);
    countRuns();
}

Diagnostic SweepPlan::originOf(const std::string& key) const {
    const auto origin = sweep_.origins.find(key);
    return origin == sweep_.origins.end() ? Diagnostic{.key = key} : origin->second;
}

void SweepPlan::addSettings(std::vector<Diagnostic>& faults) {
    std::vector<Setting> settings;
    for (const Setting& setting : sweep_.settings) {
        collectFaults(faults, originOf(setting.key), [&] {
            const std::string key = keyOf(base_.scenario, findParameter(base_.scenario, setting.key));
            if (key == "seed" && !sweep_.seeds.empty())
                throw InputError("the sweep's seeds replace this; leave it out");
            std::erase_if(settings, [&](const Setting& earlier) { return earlier.key == key; });
            settings.push_back({key, setting.value});
        });
    }
    sweep_.settings = std::move(settings);
}

void SweepPlan::chooseSampling(std::vector<Diagnostic>& faults) {
    const std::array<std::pair<const char*, std::int64_t>, 4> ways{{{"latin_hypercube", sweep_.hypercube},
                                                                    {"morris", sweep_.morris},
                                                                    {"sobol", sweep_.sobol},
                                                                    {"design", std::ssize(sweep_.design)}}};
    const char* chosen = nullptr;
    const auto refuse = [&](const char* key, const std::string& message) {
        faults.push_back(originOf(key));
        faults.back().message = message;
    };
    for (const auto& [key, count] : ways) {
        if (count == 0) continue;
        if (chosen != nullptr)
            return refuse(key, fmt::format("{} chooses the points too; keep only one", chosen));
        chosen = key;
    }
    points_ = static_cast<std::size_t>(std::max<std::int64_t>(1, sweep_.hypercube));
    const std::int64_t groups = sweep_.morris + sweep_.sobol;
    if (groups == 0) return;

    const SensitivityDesign design{sweep_.sobol != 0, static_cast<std::size_t>(groups), sweep_.varied.size()};
    if (design.keys == 0) return refuse(chosen, "there is nothing to analyze; vary each key over FROM:TO");
    if (design.keys > kMaxSensitivityKeys)
        return refuse(chosen, fmt::format("an analysis takes at most {} keys", kMaxSensitivityKeys));
    const std::size_t most =
        std::min(kMaxSweepRuns, kMaxSensitivityValues / design.keys) / design.groupSize();
    if (groups < 2 || design.groups > most)
        return refuse(chosen, fmt::format("out of range; use 2 to {} with these keys", most));
    sensitivity_ = design;
    points_ = design.points();
}

void SweepPlan::addAxis(SweepAxis axis, Setting& source) {
    if (axis.key == "seed") throw InputError("give seeds with --seeds, or the key seeds of a sweep file");
    if (std::ranges::count(axes_, axis.key, &SweepAxis::key) +
            std::ranges::count(sweep_.settings, axis.key, &Setting::key) >
        0)
        throw InputError("this key is already set or varied; keep only one");
    for (const std::string& value : axis.values) {
        if (!sweep_.scenario.empty() && !isRecalled(sweep_)) renewFileCopy(base_.scenario, {axis.key, value});
        if (isPolicyKey(axis.key)) copyPolicy(base_.scenario, unquoted(value));
        if (axis.key == "terrain.file") copyTerrain(base_.scenario, unquoted(value));
    }
    sweep_.origins[axis.key] = originOf(source.key);
    source.key = axis.key;
    axes_.push_back(std::move(axis));
}

void SweepPlan::addDesign(std::vector<Diagnostic>& faults) {
    for (Setting& column : sweep_.design) {
        std::size_t row = SIZE_MAX;
        const std::size_t before = faults.size();
        collectFaults(faults, originOf(column.key), [&] {
            SweepAxis axis = columnAxis(base_.scenario, column.key, column.value, row);
            if (&column == sweep_.design.data()) points_ = axis.values.size();
            if (before == 0 && axis.values.size() != points_)
                throw InputError(fmt::format("this has {} values, and the design's first key {}",
                                             axis.values.size(), points_));
            if (axis.key != "seed") return addAxis(std::move(axis), column);
            if (!sweep_.seeds.empty() || !rowSeeds_.empty() ||
                std::ranges::count(sweep_.settings, "seed", &Setting::key) > 0)
                throw InputError("seeds are given elsewhere too; keep only one");
            for (const std::string& seed : axis.values) rowSeeds_.push_back(parseInteger(seed));
            seeds_ = {rowSeeds_.front()};
        });
        if (faults.size() > before && row < sweep_.designLines.size())
            faults.back().line = sweep_.designLines[row];
    }
}

void SweepPlan::addAxes(std::vector<Diagnostic>& faults) {
    std::mt19937_64 random(static_cast<std::uint64_t>(sweep_.hypercubeSeed));
    std::vector<std::vector<double>> shares;
    if (sensitivity_) shares = sensitivity_->shares(random());
    double product = 1;
    for (std::size_t index = 0; index < sweep_.varied.size(); ++index) {
        if (product > kMaxSweepRuns) return;  // countRuns() refuses it
        Setting& varied = sweep_.varied[index];
        collectFaults(faults, originOf(varied.key), [&] {
            addAxis(sensitivity_ ? rangeAxis(base_.scenario, varied.key, varied.value, shares[index],
                                             !sensitivity_->sobol)
                                 : parseAxis(base_.scenario, varied.key, varied.value,
                                             static_cast<std::size_t>(sweep_.hypercube), random),
                    varied);
            if (!axes_.back().sampled) product *= static_cast<double>(axes_.back().values.size());
        });
    }
}

void SweepPlan::countRuns() {
    // The sampled axes move together, as one more dimension that varies fastest.
    combinations_ = points_;
    strides_.assign(axes_.size(), 1);
    for (std::size_t axis = axes_.size(); axis-- > 0 && combinations_ <= kMaxSweepRuns;) {
        if (axes_[axis].sampled) continue;
        strides_[axis] = combinations_;
        combinations_ *= axes_[axis].values.size();
    }
    if (runs() > kMaxSweepRuns) {
        throw InputError({{.file = originOf("duration").file,
                           .message = fmt::format(
                               "the sweep has more runs than the limit of {}; use fewer values or seeds",
                               kMaxSweepRuns)}});
    }
}

void SweepPlan::checkOverlaps() const {
    std::vector<Diagnostic> faults;
    for (const SweepAxis& whole : axes_) {
        for (const std::vector<Setting>* settings : {&sweep_.settings, &sweep_.varied, &sweep_.design}) {
            for (const Setting& part : *settings) {
                if (!isPartOf(part.key, whole.key)) continue;
                faults.push_back(originOf(part.key));
                faults.back().message =
                    whole.key +
                    " is varied too, so one of them would be discarded; vary its numbers one by one";
            }
        }
    }
    throwIfAny(faults);
}

std::vector<Diagnostic> SweepPlan::idleInputs() const {
    std::vector<Diagnostic> warnings;
    const auto warn = [&](const std::string& key, std::string message) {
        warnings.push_back(originOf(key));
        warnings.back().message = std::move(message);
    };
    // A table that is off in the base may be on in some of the runs.
    Scenario allOn = base_.scenario;
    for (const SweepAxis& axis : axes_) {
        const ParameterRef ref = findParameter(allOn, axis.key);
        if (ref.parameter->name != "enabled" && isPresent(allOn, ref)) continue;
        const bool on = ref.parameter->name != "enabled" || std::ranges::count(axis.values, "true") > 0;
        if (ref.table->optional)
            setValue(allOn, {ref.table, &ref.table->parameters.front(), ref.species}, on);
    }
    for (const std::vector<Setting>* settings : {&sweep_.settings, &sweep_.varied, &sweep_.design}) {
        for (const Setting& setting : *settings) {
            if (std::string reason = withoutEffect(allOn, setting.key); !reason.empty())
                warn(setting.key, std::move(reason));
        }
    }
    if (sweep_.hypercube == 0 && !sensitivity_ && sweep_.hypercubeSeed != Sweep().hypercubeSeed) {
        warn("hypercube_seed", "has no effect without a Latin hypercube or a sensitivity analysis");
    }
    const Tick interval = std::max<Tick>(1, allOn.nearestTick(sweep_.sample));
    if (allOn.nearestTick(sweep_.duration) / interval * interval < allOn.nearestTick(sweep_.burnIn)) {
        warn("sample", "no sample falls after the burn-in, so the means will be empty; sample more often");
    }
    return warnings;
}

std::vector<Diagnostic> SweepPlan::checkCombinations(const Progress& progress) const {
    checkOverlaps();
    constexpr std::size_t kEnough = 10;
    std::vector<Diagnostic> faults;
    std::vector<Diagnostic> warnings = sweep_.warnings;
    for (const Diagnostic& warning : base_.warnings) {
        // Whether a setting has an effect may depend on what is varied, which idleInputs() takes into
        // account.
        const bool ofASetting = std::ranges::count(sweep_.settings, warning.key, &Setting::key) > 0;
        if (!ofASetting || warning.message != withoutEffect(base_.scenario, warning.key))
            warnings.push_back(warning);
    }
    for (Diagnostic& warning : idleInputs()) warnings.push_back(std::move(warning));
    std::set<std::string> warned;
    for (const Diagnostic& warning : warnings) warned.insert(warning.key);
    for (std::size_t index = 0; index < combinations_ && faults.size() < kEnough; ++index) {
        progress(index, combinations_);
        const std::vector<Setting> settings = settingsOf(index);
        const auto placed = [&](const Diagnostic& found) {
            std::string with;
            for (const Setting& setting : settings)
                with += (with.empty() ? " (with " : ", ") + setting.key + "=" + setting.value;
            const Diagnostic origin = originOf(sweep_.origins.contains(found.key) ? found.key : "vary");
            return Diagnostic{origin.file, origin.line, found.key,
                              found.message + with + (with.empty() ? "" : ")")};
        };
        try {
            const Scenario scenario = withSettings(base_, settings);
            throwIfAny(findRefusals(scenario));
            checkDuration(scenario, sweep_.duration, "duration");
            for (const Diagnostic& warning : findWarnings(scenario)) {
                if (warned.insert(warning.key).second) warnings.push_back(placed(warning));
            }
        } catch (const InputError& error) {
            for (const Diagnostic& fault : error.diagnostics()) faults.push_back(placed(fault));
        }
    }
    throwIfAny(faults);
    return warnings;
}

bool SweepPlan::isGrid() const {
    return sweep_.design.empty() && std::ranges::none_of(axes_, &SweepAxis::sampled);
}

std::uint64_t SweepPlan::seedOf(RunNumber run) const {
    if (!rowSeeds_.empty()) return rowSeeds_[combinationOf(run) % points_];
    const std::uint64_t seed = seeds_[(run - 1) % seeds_.size()];
    if (!sensitivity_) return seed;
    // Each group has seeds of its own, so that groups are independent. A scenario's seed has 63 bits.
    return (seed + combinationOf(run) / sensitivity_->groupSize() * seedStride_) &
           static_cast<std::uint64_t>(INT64_MAX);
}

std::size_t SweepPlan::valueIndex(std::size_t combination, std::size_t axis) const {
    return combination / strides_.at(axis) % axes_[axis].values.size();
}

std::vector<Setting> SweepPlan::settingsOf(std::size_t combination) const {
    std::vector<Setting> settings;
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        settings.push_back({axes_[axis].key, axes_[axis].values[valueIndex(combination, axis)]});
    }
    return settings;
}

Scenario SweepPlan::scenarioOf(RunNumber run) const {
    Scenario scenario = withSettings(base_, settingsOf(combinationOf(run)));
    scenario.seed = seedOf(run);
    return scenario;
}

std::string SweepPlan::fingerprint() const {
    std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
    const auto add = [&](const std::string& text) {
        for (const char c : text + '\n') hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    };
    // The first and last runs show the base, and which of its defaults follow a varied key.
    for (const RunNumber run : {RunNumber{1}, runs()}) {
        Scenario scenario = scenarioOf(run);
        // Model paths change with the folder, and change no result.
        for (Species& species : scenario.species) species.model.clear();
        for (ScheduledCommand& entry : scenario.schedule) {
            if (lowerCase(entry.command.key).ends_with(".model")) entry.command.value.clear();
            entry.command.stated.clear();
        }
        // Only what differs from its default counts, so that a release with a new parameter can still merge.
        for (const ParameterRef& ref : allParameters(scenario)) {
            const Value value = writtenValueOf(scenario, ref);
            const bool usual =
                ref.parameter->name == "enabled" ? value == Value(false) : value == ref.parameter->initial;
            if (!usual) add(keyOf(scenario, ref) + "=" + formatValue(value));
        }
        for (const Placement& placement : scenario.place) add(placementToToml(placement));
        for (const ScheduledCommand& entry : scenario.schedule) add(commandToToml(entry));
    }
    for (const SweepAxis& axis : axes_)
        add(fmt::format("{} {} {}", axis.key, axis.sampled, fmt::join(axis.values, "\n")));
    for (const auto& [name, copy] : base_.scenario.policies) add(name + copy.text());
    for (const auto& [name, grid] : base_.scenario.terrains) add(name + toEsriGrid(grid));
    for (const StopCondition& condition : stopConditions_) {
        add(fmt::format("{} {} {}", condition.species.value_or(kMaxSpecies), condition.atLeast,
                        std::min(condition.atMost, kMaxCreatures)));
    }
    add(fmt::format("{} {} {} {} {}", fmt::join(seeds_, ","), sweep_.duration, sweep_.burnIn, sweep_.sample,
                    sweep_.series));
    if (sensitivity_) add(sensitivity_->sobol ? "sobol" : "morris");
    if (!rowSeeds_.empty()) add(fmt::format("{}", fmt::join(rowSeeds_, ",")));
    return fmt::format("{:016x}", hash);
}

}  // namespace shoal
