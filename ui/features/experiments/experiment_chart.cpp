#include "ui/features/experiments/experiment_chart.h"

#include <QCoreApplication>
#include <cmath>
#include <numeric>

#include "core/experiments/sweep/sensitivity.h"
#include "core/records/record_batch.h"
#include "core/scenario/schema/values.h"
#include "ui/charts/chart_style.h"
#include "ui/document/text.h"
#include "ui/document/wording.h"

namespace shoal::ui {
namespace {

constexpr std::size_t kMaxTreatments = 8;  ///< the palette's colors
constexpr std::size_t kMaxRunMarks = 2000;

QString variedName(const SweepPlan& plan, const std::string& key) {
    return Wording(plan.base().scenario).parameter(key);
}

class ExperimentPlotter {
    Q_DECLARE_TR_FUNCTIONS(ExperimentPlotter)

public:
    ExperimentPlotter(const ExperimentResults& results, const ExperimentChoice& choice)
        : results_(results), plan_(*results.plan), choice_(choice), blank_(plan_) {}

    ExperimentChart plot() {
        out_.chart.emptyText = results_.runs.empty() ? tr("No run has finished yet.")
                                                     : tr("No run has a value for this measure.");
        if (choice_.view == ExperimentView::TimeSeries) {
            plotTimeSeries();
            return out_;
        }
        const SweepMeasure measure = sweepMeasures(plan_).at(choice_.measure);
        if (const auto& design = plan_.sensitivity(); design && choice_.view == ExperimentView::Ranking) {
            plotRanking(*design, measure);
            return out_;
        }
        out_.chart.title = out_.chart.y.label = toQt(measure.label);
        choice_.view == ExperimentView::HeatMap&& hasHeatMap(plan_) ? plotHeatMap() : plotCurves();
        if (unknownMeans_ > 0)
            out_.caption +=
                ' ' + tr("Treatments whose value is unknown, and not drawn: %1.").arg(unknownMeans_);
        if (measure.censored) out_.caption += ' ' + tr("Runs in which it never died out count as censored.");
        noteSchooling(measure);
        return out_;
    }

private:
    struct Treatment {
        CombinationSummary summary;
        std::vector<const RunResult*> runs{};

        RunNumber first() const { return runs.empty() ? 0 : runs.front()->run; }
    };

    Treatment treatment(std::size_t combination) const {
        Treatment found{blank_};
        const auto end = results_.runs.lower_bound(plan_.runOf(combination + 1, 0));
        for (auto run = results_.runs.lower_bound(plan_.runOf(combination, 0)); run != end; ++run) {
            found.summary.add(run->second);
            found.runs.push_back(&run->second);
        }
        return found;
    }

    /// The combination's values, but for one axis.
    QString nameOf(std::size_t combination, std::size_t except = SIZE_MAX) const {
        QStringList parts;
        const std::vector<Setting> settings = plan_.settingsOf(combination);
        for (std::size_t axis = 0; axis < settings.size(); ++axis) {
            if (axis != except)
                parts << variedName(plan_, settings[axis].key) + " = " + toQt(settings[axis].value);
        }
        return parts.join(", ");
    }

    ChartAxis axisOf(std::size_t index, bool categories) const {
        const SweepAxis& axis = plan_.axes().at(index);
        ChartAxis shown{.label = experimentAxisLabel(plan_, axis)};
        if (categories || !axis.numeric) {
            for (const std::string& value : axis.values) shown.categories << toQt(value);
        }
        return shown;
    }

    double xOf(std::size_t combination) const {
        if (plan_.axes().empty()) return 0;
        const SweepAxis& axis = plan_.axes().at(choice_.axis);
        const std::size_t index = plan_.valueIndex(combination, choice_.axis);
        return axis.numeric ? parseReal(axis.values[index]) : static_cast<double>(index);
    }

    void add(ChartSeries series, std::vector<RunNumber> runs) {
        if (series.points.empty()) return;
        out_.chart.series.push_back(std::move(series));
        out_.runs.push_back(std::move(runs));
    }

    void plotCurves() {
        out_.chart.x =
            plan_.axes().empty() ? ChartAxis{.categories = {tr("All runs")}} : axisOf(choice_.axis, false);
        const std::size_t across = plan_.axes().empty() ? 1 : plan_.axes()[choice_.axis].values.size();
        const bool joined = plan_.isGrid() && plan_.combinations() / across <= kMaxTreatments;
        QStringList names;
        std::vector<std::vector<std::size_t>> curves;
        for (std::size_t combination = 0; combination < plan_.combinations(); ++combination) {
            const QString name = joined ? nameOf(combination, choice_.axis) : QString();
            if (!names.contains(name)) names << name;
            curves.resize(static_cast<std::size_t>(names.size()));
            curves[static_cast<std::size_t>(names.indexOf(name))].push_back(combination);
        }
        for (int index = 0; index < names.size(); ++index)
            plotCurve(curves[index], names[index], index, joined);
        out_.caption =
            joined ? tr("Points are means, bars their 95% confidence intervals, and faint marks single runs.")
                   : tr("Each point is one combination's mean.");
    }

    void plotCurve(std::vector<std::size_t> combinations, const QString& name, int style, bool joined) {
        std::ranges::stable_sort(combinations, {}, [&](std::size_t combination) { return xOf(combination); });
        ChartSeries means{.name = name,
                          .kind = joined ? SeriesKind::ErrorBars : SeriesKind::Scatter,
                          .color = paletteColor(style),
                          .marker = static_cast<Marker>(style % kSeriesMarkers),
                          .dash = style};
        ChartSeries singles{.kind = SeriesKind::Scatter,
                            .color = means.color,
                            .marker = means.marker,
                            .emphasis = Emphasis::Faint,
                            .note = tr("One run")};
        std::vector<RunNumber> behindMeans;
        std::vector<RunNumber> behindSingles;
        for (const std::size_t combination : combinations) {
            const Treatment found = treatment(combination);
            const Estimate estimate = found.summary.measure(choice_.measure);
            if (std::isnan(estimate.mean)) {
                // The curve breaks at a treatment whose runs cannot tell, and passes over one that has not
                // run.
                if (found.runs.empty()) continue;
                ++unknownMeans_;
                if (!joined || means.points.empty()) continue;
            }
            means.points.emplace_back(xOf(combination), estimate.mean);
            if (joined) means.spread.push_back({estimate.low, estimate.high});
            behindMeans.push_back(found.first());
            for (const RunResult* run : found.runs) {
                if (!joined || plan_.runs() > kMaxRunMarks || std::isnan(run->measures[choice_.measure]))
                    continue;
                singles.points.emplace_back(xOf(combination), run->measures[choice_.measure]);
                behindSingles.push_back(run->run);
            }
        }
        add(std::move(singles), std::move(behindSingles));
        add(std::move(means), std::move(behindMeans));
    }

    void plotHeatMap() {
        const std::size_t other = 1 - choice_.axis;
        HeatMap map{out_.chart.title, std::vector<double>(plan_.combinations())};
        out_.chart.x = axisOf(choice_.axis, true);
        out_.chart.y = axisOf(other, true);
        out_.runs.emplace_back(plan_.combinations());
        for (std::size_t combination = 0; combination < plan_.combinations(); ++combination) {
            const std::size_t cell =
                plan_.valueIndex(combination, other) * plan_.axes()[choice_.axis].values.size() +
                plan_.valueIndex(combination, choice_.axis);
            const Treatment found = treatment(combination);
            map.values[cell] = found.summary.measure(choice_.measure).mean;
            if (std::isnan(map.values[cell]) && !found.runs.empty()) ++unknownMeans_;
            out_.runs[0][cell] = found.first();
        }
        out_.chart.heatMap = std::move(map);
        out_.caption = tr("Each cell is the mean over its seeds.");
    }

    /// A school's measures say little of a species that is seldom in one.
    void noteSchooling(const SweepMeasure& measure) {
        if (measure.species == kNoSpecies) return;
        const std::vector<MeasureRule>& ofSchools = schemaOf<SchoolSample>().measures;
        const std::vector<SweepMeasure> all = sweepMeasures(plan_);
        const std::string& species = plan_.base().scenario.species[measure.species].name;
        const auto share = std::ranges::find(all, "in_school_" + species, &SweepMeasure::name);
        const auto isThis = [&](const MeasureRule& rule) { return &rule == measure.rule; };
        if (share == all.end() || share->rule == measure.rule || std::ranges::none_of(ofSchools, isThis))
            return;
        std::vector<double> shares;
        shares.reserve(results_.runs.size());
        for (const auto& [number, run] : results_.runs)
            shares.push_back(run.measures.at(share - all.begin()));
        if (const Estimate mean = estimateMean(shares); mean.n > 0)
            out_.caption +=
                ' ' + tr("Share of the species in a school: %1%.").arg(shortNumber(100 * mean.mean));
    }

    void plotRanking(const SensitivityDesign& design, const SweepMeasure& measure) {
        std::vector<double> values(plan_.runs(), kNoValue);
        for (const auto& [number, run] : results_.runs)
            values[number - 1] = sensitivityValue(measure, choice_.measure, run);
        const Sensitivity found = analyzeSensitivity(plan_, values);
        Chart& chart = out_.chart;
        chart.title = tr("What matters to: %1").arg(toQt(measure.label));
        chart.emptyText = plan_.seeds().size() < 2
                              ? tr("One seed cannot tell an effect from noise. Run the analysis again.")
                          : results_.runs.size() < plan_.runs()
                              ? tr("The bars need two points with all of their runs, which come late.")
                              : tr("Too few runs have a value for this measure.");
        if (found.keys.empty()) return;

        // Sobol's total order is listed first.
        const std::size_t index = design.sobol ? 1 - choice_.axis : choice_.axis;
        std::vector<std::size_t> order(found.keys.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(),
                                 [&](std::size_t key) { return found.keys[key].at(index).mean; });
        const auto addBar = [&](const QString& name, const Estimate& size, const QColor& color) {
            add({.kind = SeriesKind::Bars,
                 .color = color,
                 .points = {{size.mean, static_cast<double>(chart.y.categories.size())}},
                 .spread = {{size.low, size.high}}},
                {});
            chart.y.categories << name;
        };
        for (const std::size_t key : order)
            addBar(variedName(plan_, plan_.axes()[key].key), found.keys[key].at(index), paletteColor(0));
        if (design.sobol) addBar(tr("noise of the seeds"), found.noiseShare, Qt::gray);
        chart.y.reversed = true;
        const QString name = rankingNames(design).at(static_cast<qsizetype>(choice_.axis));
        chart.x = {
            .label =
                (design.sobol ? tr("%1: share of the variance") : tr("%1: change over the range")).arg(name),
            .min = 0};
        out_.caption =
            tr("From %1 of %2 points; whiskers are 95% intervals.").arg(found.groups).arg(design.groups) +
            ' ' +
            tr("The seeds' noise (standard deviation %1) is taken out.")
                .arg(shortNumber(found.noiseDeviation));
    }

    void plotTimeSeries() {
        const QString species = toQt(plan_.base().scenario.species.at(choice_.measure).name);
        out_.chart.title = out_.chart.y.label = tr("Count of %1").arg(species);
        out_.chart.x.label = tr("Time (s)");
        out_.chart.xIsTime = true;
        const std::size_t shown = std::min(plan_.combinations(), kMaxTreatments);
        bool unknown = false;
        for (std::size_t index = 0; index < shown; ++index) {
            const std::size_t combination = shown > 1 ? index * (plan_.combinations() - 1) / (shown - 1) : 0;
            const Treatment found = treatment(combination);
            const auto style = static_cast<int>(index);
            ChartSeries line{.name = nameOf(combination), .color = paletteColor(style), .dash = style};
            for (std::size_t interval = 0; interval <= kCountIntervals; ++interval) {
                const Estimate count = found.summary.count(interval, choice_.measure);
                unknown = unknown || count.unknown > 0;
                if (std::isnan(count.mean)) break;
                line.points.emplace_back(
                    plan_.sweep().duration * static_cast<double>(interval) / kCountIntervals, count.mean);
                line.spread.push_back({count.low, count.high});
            }
            std::vector<RunNumber> behind(line.points.size(), found.first());
            add(std::move(line), std::move(behind));
        }
        out_.caption = tr("Lines are means, and bands their 95% confidence intervals.");
        if (unknown)
            out_.caption += ' ' + tr("A curve ends where a run that stopped early leaves the count unknown.");
        if (shown < plan_.combinations())
            out_.caption +=
                ' ' + tr("%1 of the %2 treatments are drawn.").arg(shown).arg(plan_.combinations());
    }

    const ExperimentResults& results_;
    const SweepPlan& plan_;
    ExperimentChoice choice_;
    CombinationSummary blank_;
    ExperimentChart out_;
    int unknownMeans_ = 0;
};

}  // namespace

RunNumber ExperimentChart::runAt(const ChartHit& hit) const {
    const auto series = static_cast<std::size_t>(std::max(hit.series, 0));
    const auto index = static_cast<std::size_t>(hit.index);
    return series < runs.size() && index < runs[series].size() ? runs[series][index] : 0;
}

bool hasHeatMap(const SweepPlan& plan) {
    return plan.axes().size() == 2 && plan.isGrid();
}

QStringList rankingNames(const SensitivityDesign& design) {
    if (design.sobol) return {QObject::tr("Total order"), QObject::tr("First order")};
    return {QObject::tr("Mean effect μ*"), QObject::tr("Spread of effects σ")};
}

QString experimentAxisLabel(const SweepPlan& plan, const SweepAxis& axis) {
    return variedName(plan, axis.key) + (axis.unit.empty() ? QString() : " (" + toQt(axis.unit) + ")");
}

ExperimentChart experimentChart(const ExperimentResults& results, const ExperimentChoice& choice) {
    ExperimentChart shown = ExperimentPlotter(results, choice).plot();
    const SweepPlan& plan = *results.plan;
    QString runs = countText(results.runs.size());
    if (results.runs.size() < plan.runs()) runs = QObject::tr("%1 of %2").arg(runs, countText(plan.runs()));
    shown.caption = shown.chart.caption =
        QObject::tr("%1 runs of %2 s, %3 for each treatment. %4")
            .arg(runs, shortNumber(plan.sweep().duration), countText(plan.seeds().size()), shown.caption);
    if (choice.view != ExperimentView::Ranking)
        shown.caption += ' ' + QObject::tr("Double-click to watch a run.");
    return shown;
}

}  // namespace shoal::ui
