#pragma once

#include "ui/charts/chart.h"
#include "ui/features/experiments/experiment_job.h"

namespace shoal::ui {

enum class ExperimentView : std::uint8_t { Curve, HeatMap, TimeSeries, Ranking };

struct ExperimentChoice {
    ExperimentView view = ExperimentView::Curve;
    std::size_t measure = 0;  ///< in sweepMeasures(); for a time series, the species
    std::size_t axis = 0;     ///< the varied key along x; for a ranking, its place in rankingNames()
};

struct ExperimentChart {
    Chart chart{};
    QString caption{};                           ///< the chart's own, and what the mouse can do
    std::vector<std::vector<RunNumber>> runs{};  ///< behind each point of each series, or each cell

    /// The run itself, or for a mean the first of its runs; 0 when there is none.
    RunNumber runAt(const ChartHit& hit) const;
};

/// Whether the sweep crosses exactly two keys.
bool hasHeatMap(const SweepPlan& plan);

/// The indices that a sensitivity analysis ranks its keys by, the most telling first.
QStringList rankingNames(const SensitivityDesign& design);

/// "Oxygen use (1/s)"
QString experimentAxisLabel(const SweepPlan& plan, const SweepAxis& axis);

ExperimentChart experimentChart(const ExperimentResults& results, const ExperimentChoice& choice);

}  // namespace shoal::ui
