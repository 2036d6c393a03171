#include "core/experiments/fit/fit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/atomic_file.h"
#include "core/base/output_folder.h"
#include "core/experiments/fit/fit_search.h"
#include "core/experiments/fit/simulated_tracks.h"
#include "core/experiments/sweep/sweep_runner.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/setting_checks.h"
#include "core/scenario/text.h"
#include "core/sim/simulation.h"

namespace shoal {
namespace {

constexpr std::string_view kFittedPreamble = "# Fitted to ";

/// Maps a parameter's range onto 0 to 1: by ratios where it can, since most parameters are scales.
struct FreeParameter {
    std::string key;
    Pair range;
    bool whole;

    bool byRatio() const { return range[0] > 0 && !whole; }

    double valueAt(double place) const {
        const double value = byRatio() ? range[0] * math::exp(place * math::log(range[1] / range[0]))
                                       : std::lerp(range[0], range[1], place);
        const int digits =
            4 + static_cast<int>(std::log10(std::max(1.0, std::abs(value) / (range[1] - range[0]))));
        return std::clamp(whole ? std::round(value) : parseReal(fmt::format("{:.{}g}", value, digits)),
                          range[0], range[1]);
    }

    double placeOf(double value) const {
        return byRatio() ? math::log(value / range[0]) / math::log(range[1] / range[0])
                         : (value - range[0]) / (range[1] - range[0]);
    }
};

std::vector<FreeParameter> freeParametersOf(const FitRequest& request) {
    if (request.free.empty() || request.free.size() > kMaxFreeParameters)
        throw InputError(fmt::format("free 1 to {} parameters, each as KEY=FROM:TO", kMaxFreeParameters));
    std::vector<FreeParameter> free;
    for (const Setting& setting : request.free) {
        const ParameterRef ref = findParameter(request.scenario.scenario, setting.key);
        const std::string key = keyOf(request.scenario.scenario, ref);
        const Parameter parameter = describedBy(ref);
        const std::vector<std::string_view> ends = splitOutsideQuotes(setting.value, ':');
        std::vector<Diagnostic> faults;
        collectFaults(faults, {.key = key}, [&] {
            if (key == "seed" || (parameter.type != ValueType::Real && parameter.type != ValueType::Integer))
                throw InputError("only a number can be fitted; for one of a list, write as swim.coast.max");
            if (ends.size() != 2) throw InputError(cited(setting.value) + " is not a range; write FROM:TO");
            if (!isRelevant(request.scenario.scenario, ref))
                throw InputError("it has no effect with this gait or rule");
            for (const std::string_view end : ends) parseValue(parameter, end);
            free.push_back(
                {key, {parseReal(ends[0]), parseReal(ends[1])}, parameter.type == ValueType::Integer});
        });
        if (!faults.empty()) throw InputError(faults);
    }
    return free;
}

/// Where the scenario's own values lie, or the middle for one that is a distribution.
FitSearch::Point startOf(const Scenario& scenario, const std::vector<FreeParameter>& free) {
    FitSearch::Point point;
    for (const FreeParameter& each : free) {
        const std::string text = formatValue(writtenValueOf(scenario, findParameter(scenario, each.key)));
        const bool drawn = text.find('(') != std::string::npos;
        point.push_back(drawn ? 0.5
                              : each.placeOf(std::clamp(parseReal(text), each.range[0], each.range[1])));
    }
    return point;
}

/// How far each distribution of the fitted half may be from the truth, judged by how its parts differ.
Distances samplingNoise(const Tracks& tracks, const Distributions& half) {
    constexpr std::uint32_t kParts = 6;
    const std::uint64_t frames = tracks.frames() / 2;
    static_assert(kParts <= std::tuple_size_v<Distances>);
    std::array<Distances, kCompared.size()> apart{};
    for (Distances& each : apart) each.fill(NAN);
    for (std::uint32_t part = 0; part < kParts; ++part) {
        const Distances distances = distancesBetween(
            half,
            measureTracks(tracks, {}, frames * part / kParts, frames * (part + 1) / kParts).distributions);
        for (std::size_t each = 0; each < distances.size(); ++each) apart[each][part] = distances[each];
    }
    Distances noise{};
    for (std::size_t each = 0; each < noise.size(); ++each)
        noise[each] = meanDistance(apart[each]) / std::sqrt(kParts - 1.0);
    // Six parts judge it only roughly, so each is drawn toward the mean, and none is all but ignored.
    const double typical = meanDistance(noise);
    for (double& each : noise) each = std::sqrt(each * typical);
    return noise;
}

/// A quarter of the runs explore, and the rest close in, but for one that tests the result.
std::vector<std::size_t> roundSizes(std::size_t runs) {
    std::vector<std::size_t> sizes{std::max<std::size_t>(2, runs / 4)};
    const std::size_t left = runs - 1 - sizes[0];
    const std::size_t rounds = std::clamp<std::size_t>(left / 4, 1, 12);
    for (std::size_t round = 0; round < rounds; ++round) sizes.push_back((left + round) / rounds);
    return sizes;
}

class Fitter {
public:
    Fitter(const FitRequest& request, const Tracks& tracks, const std::string& name, const Progress& progress)
        : request_(request),
          tracks_(tracks),
          name_(name),
          progress_(progress),
          species_(request.species.value_or(speciesLike(request.scenario.scenario, tracks))),
          free_(freeParametersOf(request)),
          duration_(request.duration > 0 ? request.duration : tracks.duration()),
          halves_(measureHalves(tracks)),
          noise_(samplingNoise(tracks, halves_[0])),
          search_(startOf(request.scenario.scenario, free_), halves_[0], noise_),
          runs_(request.dialect) {}

    FitResult run() {
        if (!search_.hasTarget()) throw InputError(name_ + ": the recording is too short to fit");
        const std::vector<std::size_t> sizes = roundSizes(request_.runs);
        const OutputFolder output = claimFolder();
        runs_.cell("run").cell("round");
        for (const FreeParameter& each : free_) runs_.cell(each.key);
        runs_.row("distance", "note", "seed");
        double radius = 0.3;
        for (std::size_t round = 0; round < sizes.size(); ++round) {
            Random random(request_.scenario.scenario.seed, round, 0, Purpose::Command);
            runRound(round, search_.propose(sizes[round], radius, random));
            search_.update();
            radius =
                0.3 * math::exp(-1.6 * static_cast<double>(round) / static_cast<double>(sizes.size() - 1));
        }
        if (!search_.hasRuns()) throw InputError("no run could be compared with the recording: " + failure_);

        std::vector<Setting> settings;
        for (std::size_t axis = 0; axis < free_.size(); ++axis) {
            progress_.check();
            const FreeParameter& each = free_[axis];
            const Pair ends = search_.interval(axis);
            settings.push_back({each.key, formatValue(each.valueAt(search_.best()[axis]))});
            result_.parameters.push_back({each.key,
                                          settings.back().value,
                                          {each.valueAt(ends[0]), each.valueAt(ends[1])},
                                          each.range,
                                          ends[1] - ends[0] < 0.5});
        }
        const Scenario fitted = withSettings(request_.scenario, settings);
        Comparison before = tested(request_.scenario.scenario);
        Comparison after = tested(fitted);
        const bool gained = judge(before, after);
        result_.start = before.distances;
        result_.comparison = std::move(gained ? after : before);
        if (!gained) result_.parameters.clear();
        write(output, gained ? fitted : request_.scenario.scenario);
        result_.backups = output.takeNotes();
        return std::move(result_);
    }

private:
    Distributions simulated(const Scenario& scenario, double seconds, const Progress& progress) const {
        return measureTracks(filmRun(scenario, tracks_, seconds, {progress.stop}, species_)).distributions;
    }

    /// Against the half that was not fitted. A run that outgrows a limit has no distances.
    Comparison tested(const Scenario& scenario) const {
        Comparison comparison{halves_[1]};
        comparison.floors = distancesBetween(halves_[1], halves_[0]);
        try {
            comparison.simulated = simulated(scenario, testDuration(), progress_);
        } catch (const std::runtime_error&) {
            comparison.simulated = {};
        }
        comparison.distances = distancesBetween(comparison.real, comparison.simulated);
        return comparison;
    }

    /// Whether the fitted values are better than the start. Notes what the user must know to trust that.
    bool judge(const Comparison& before, const Comparison& after) {
        const double start = wholeDistance(before.distances, before.floors);
        const double end = wholeDistance(after.distances, after.floors);
        const double floor = meanDistance(before.floors);
        constexpr double kLeastGain = 0.005;
        const bool gained = end < start - kLeastGain || (std::isnan(start) && !std::isnan(end));
        if (!gained) {
            result_.caveats.push_back(fmt::format(
                "The fit gained nothing, so the starting values are kept: the best that it found {}.",
                std::isnan(end)
                    ? "lack a measure that the recording has"
                    : fmt::format("are at a distance of {:.3f}, and the start at {:.3f}", end, start)));
        } else if (start - end < meanDistance(noise_) / 2) {
            result_.caveats.push_back(
                fmt::format("The gain of {:.3f} may be luck: the recording's own sampling error is {:.3f}.",
                            start - end, meanDistance(noise_)));
        }
        if (constexpr double kFarApart = 0.5; floor >= std::fmin(start, kFarApart)) {
            result_.caveats.push_back(
                fmt::format("The recording is too short to tell {}: its own halves are {:.3f} apart.",
                            floor >= start ? "better values from the start" : "the values well", floor));
        }
        return gained;
    }

    /// A test is longer where that is cheap, so that its own luck adds little to the distances.
    double testDuration() const {
        constexpr double kEnoughPositions = 1e6;
        const double positions =
            static_cast<double>(tracks_.sightings.size()) * duration_ / tracks_.duration();
        return duration_ * std::clamp(std::floor(kEnoughPositions / positions), 1.0, 15.0);
    }

    /// Completes a sweep that has its points.
    SweepPlan planOf(Sweep sweep) const {
        sweep.settings = request_.settings;
        std::erase_if(sweep.settings, [](const Setting& setting) { return sameWord(setting.key, "seed"); });
        sweep.duration = duration_;
        sweep.sample = 1 / tracks_.rate;
        return {std::move(sweep), request_.scenario};
    }

    /// Each fit keeps its rounds under a name of its own, so that only the same fit resumes.
    OutputFolder claimFolder() {
        const std::string identity = fmt::format(
            "{} {} {} {}", kModelVersion, planOf({.varied = request_.free, .hypercube = 2}).fingerprint(),
            request_.runs, fmt::join(sketchesOf(halves_[0]), " "));
        const std::string work = "rounds/" + checksumOf(identity);
        rounds_ = request_.folder / work;
        return OutputFolder::resume(request_.folder, work,
                                    {"fitted.toml", "fit.csv", "curves.csv", "runs.csv"}, request_.force);
    }

    void runRound(std::size_t round, std::vector<FitSearch::Point> points) {
        std::vector<std::vector<std::string>> values(free_.size());
        for (FitSearch::Point& point : points) {
            for (std::size_t axis = 0; axis < free_.size(); ++axis) {
                const double value = free_[axis].valueAt(point[axis]);
                point[axis] = free_[axis].placeOf(value);
                values[axis].push_back(formatValue(value));
            }
        }
        Sweep sweep;
        for (std::size_t axis = 0; axis < free_.size(); ++axis)
            sweep.design.push_back({free_[axis].key, fmt::format("{}", fmt::join(values[axis], ","))});
        // Runs with one seed share their luck, which would pass for a parameter's effect.
        Random random(request_.scenario.scenario.seed, round, 0, Purpose::Spawn);
        std::vector<std::uint64_t> seeds(points.size());
        for (std::uint64_t& seed : seeds) seed = random.bits();
        sweep.design.push_back({"seed", fmt::format("{}", fmt::join(seeds, ","))});
        SweepPlan plan = planOf(std::move(sweep));
        plan.setProbe(
            {kSketchParts * kCompared.size(), [this](const Scenario& scenario, const Progress& own) {
                 return sketchesOf(simulated(scenario, duration_, own));
             }});
        const SweepFolder folder =
            SweepFolder::claim(rounds_ / std::to_string(round + 1), std::move(plan), true);
        const auto share = [&](std::size_t runs) {
            return static_cast<double>(runs) / static_cast<double>(request_.runs);
        };
        result_.resumed += runSweep(folder, {.jobs = request_.jobs},
                                    progress_.part(share(done_), share(done_ + points.size())))
                               .resumed;

        for (std::size_t index = 0; index < points.size(); ++index) {
            std::optional<RunResult> run = folder.read(index + 1);
            if (!run) throw std::runtime_error("a run's file is gone from " + pathToUtf8(folder.path()));
            const double distance = search_.add(points[index], std::move(run->measures));
            if (std::isnan(distance)) {
                ++result_.unusable;
                failure_ = run->note =
                    run->note.empty()
                        ? "it lacks a measure that the recording has, such as kicks or neighbors"
                        : run->note;
            }
            runs_.cell(++done_).cell(round + 1);
            for (const std::vector<std::string>& column : values) runs_.cell(parseReal(column[index]));
            runs_.row(static_cast<float>(distance), run->note, seeds[index]);
        }
    }

    std::string fittedText(const Scenario& fitted) const {
        std::string text = fmt::format(
            "{}{} in {} runs.{}\n", kFittedPreamble, tomlString(name_), request_.runs,
            result_.parameters.empty() ? "" : " Beyond its interval, a value fits clearly worse.");
        for (const std::string& caveat : result_.caveats) text += "# " + caveat + "\n";
        for (const FittedParameter& each : result_.parameters)
            text += fmt::format("#   {} = {}: {}\n", each.key, each.value, each.remark());
        std::string_view original = request_.scenario.text;
        if (original.starts_with(kFittedPreamble) && original.find("\n\n") != std::string_view::npos)
            original.remove_prefix(original.find("\n\n") + 2);
        const Scenario moved = relocated(fitted, request_.folder);
        return text + "\n" + (original.empty() ? toToml(moved) : patchToml(original, moved));
    }

    void write(const OutputFolder& output, const Scenario& fitted) const {
        const Comparison& comparison = result_.comparison;
        CsvWriter curves(request_.dialect);
        CsvWriter table(request_.dialect);
        curves.row("measure", "unit", "from", "to", "real", "simulated");
        table.row("measure", "distance", "floor", "start");
        for (std::size_t each = 0; each < kCompared.size(); ++each) {
            table.row(kCompared[each].name, static_cast<float>(comparison.distances[each]),
                      static_cast<float>(comparison.floors[each]), static_cast<float>(result_.start[each]));
            const DensityPair pair = densitiesOf(comparison, each);
            for (std::size_t bin = 0; bin < pair.real.size(); ++bin) {
                curves.row(kCompared[each].name, kCompared[each].unit,
                           static_cast<float>(static_cast<double>(bin) * pair.width),
                           static_cast<float>(static_cast<double>(bin + 1) * pair.width),
                           static_cast<float>(pair.real[bin]), static_cast<float>(pair.simulated[bin]));
            }
        }
        table.row("mean", static_cast<float>(wholeDistance(comparison.distances, comparison.floors)),
                  static_cast<float>(meanDistance(comparison.floors)),
                  static_cast<float>(wholeDistance(result_.start, comparison.floors)));
        output.writeInput("fitted.toml", fittedText(fitted));
        writeFileAtomically(output.file("runs.csv"), runs_.text());
        writeFileAtomically(output.file("curves.csv"), curves.text());
        writeFileAtomically(output.file("fit.csv"), table.text());
    }

    const FitRequest& request_;
    const Tracks& tracks_;
    const std::string& name_;
    const Progress& progress_;
    SpeciesIndex species_;
    std::vector<FreeParameter> free_;
    double duration_;
    std::array<Distributions, 2> halves_;
    Distances noise_;
    FitSearch search_;
    std::filesystem::path rounds_;
    CsvWriter runs_;
    std::size_t done_ = 0;
    std::string failure_;
    FitResult result_;
};

}  // namespace

std::vector<Setting> adoptRecording(FitRequest& request, const Tracks& tracks, std::uint32_t headCount) {
    ScenarioFile& file = request.scenario;
    const SpeciesIndex species = speciesLike(file.scenario, tracks);
    // With its new count, it may no longer be the most numerous.
    request.species = species;
    std::vector<Setting> taken;
    if (file.path.empty() && file.text == loadScenario("tank").text) taken = tankSettings(tracks);
    taken.push_back(headCountSetting(file.scenario, species, headCount));
    std::erase_if(taken, [&](const Setting& wanted) {
        const ParameterRef ref = findParameter(file.scenario, wanted.key);
        return valueOf(file.scenario, ref) == parseValue(*ref.parameter, wanted.value) ||
               std::ranges::any_of(request.settings, [&](const Setting& given) {
                   const std::string key = keyOf(file.scenario, findParameter(file.scenario, given.key));
                   return key == wanted.key || isPartOf(key, wanted.key);
               });
    });
    file.scenario = withSettings(file, taken);
    return taken;
}

std::string FittedParameter::remark() const {
    const double number = parseReal(value);
    return fmt::format("interval {:.3g} to {:.3g}, searched {:g} to {:g}{}", interval[0], interval[1],
                       range[0], range[1],
                       !constrained                               ? "; not constrained by the data"
                       : number == range[0] || number == range[1] ? "; at the end of its range"
                                                                  : "");
}

FitResult fitScenario(const FitRequest& request, const Tracks& tracks, const std::string& name,
                      const Progress& progress) {
    if (request.runs < kFewestFitRuns || request.runs > kMaxFitRuns)
        throw InputError(fmt::format("a fit takes {} to {} runs", kFewestFitRuns, kMaxFitRuns));
    return Fitter(request, tracks, name, progress).run();
}

}  // namespace shoal
