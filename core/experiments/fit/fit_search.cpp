#include "core/experiments/fit/fit_search.h"

namespace shoal {
namespace {

/// The surrogates' time grows with the cube of their runs, so they get only the best.
constexpr std::size_t kMostRunsLearned = 250;
/// Parameters multiply, so the surrogates work on logarithms. This many deviations keep those finite at 0.
constexpr double kLogOffset = 0.5;
/// A run within this many sampling errors of the recording counts as near it.
constexpr double kNearErrors = 2;

}  // namespace

std::vector<double> sketchesOf(const Distributions& distributions) {
    std::vector<double> all;
    for (const Distribution& each : distributions) {
        std::vector<float> sketch = each.sketch(kSketchParts);
        sketch.resize(kSketchParts, NAN);
        all.insert(all.end(), sketch.begin(), sketch.end());
    }
    return all;
}

FitSearch::FitSearch(const Point& start, const Distributions& target, const Distances& noise)
    : start_(start), best_(start) {
    for (std::size_t each = 0; each < target.size(); ++each) {
        if (std::isnan(noise[each])) continue;
        goals_.push_back({each * kSketchParts, target[each].sketch(kSketchParts), target[each].deviation(),
                          std::max(noise[each], 0.01), Surrogate(start.size())});
    }
}

double FitSearch::Goal::distanceTo(std::span<const double> other) const {
    double moved = 0;
    for (std::size_t part = 0; part < kSketchParts; ++part) moved += std::abs(other[part] - sketch[part]);
    return moved / kSketchParts / deviation;
}

double FitSearch::add(Point point, std::vector<double> sketches) {
    double misfit = 0;
    double sum = 0;
    for (const Goal& goal : goals_) {
        const double distance = goal.distanceTo(std::span(sketches).subspan(goal.first));
        misfit += distance * distance / (goal.noise * goal.noise);
        sum += distance;
    }
    if (std::isfinite(misfit)) runs_.push_back({std::move(point), std::move(sketches), misfit});
    return sum / static_cast<double>(goals_.size());
}

double FitSearch::misfitAt(const Point& point) const {
    // A faint pull to the start settles what the data leave open.
    double misfit = 0;
    for (std::size_t axis = 0; axis < point.size(); ++axis)
        misfit += (point[axis] - start_[axis]) * (point[axis] - start_[axis]);
    for (const Goal& goal : goals_) {
        std::array<double, kSketchParts> sketch{};
        goal.surrogate.predict(point, sketch);
        for (double& value : sketch) value = math::exp(value) - kLogOffset * goal.deviation;
        const double errors = goal.distanceTo(sketch) / goal.noise;
        misfit += errors * errors;
    }
    return misfit;
}

// The pattern search of Hooke and Jeeves.
double FitSearch::descend(Point& point, std::size_t fixed, double finest) const {
    constexpr int kMostSweeps = 40;
    double least = misfitAt(point);
    double step = 0.08;
    const auto moveTo = [&](Point trial) {
        for (double& coordinate : trial) coordinate = std::clamp(coordinate, 0.0, 1.0);
        const double misfit = misfitAt(trial);
        if (misfit >= least) return false;
        least = misfit;
        point = std::move(trial);
        return true;
    };
    for (int sweep = 0; sweep < kMostSweeps && step >= finest; ++sweep) {
        const Point before = point;
        for (std::size_t axis = 0; axis < point.size(); ++axis) {
            for (const double change : {step, -step}) {
                Point trial = point;
                trial[axis] += change;
                if (axis == fixed || moveTo(std::move(trial))) break;
            }
        }
        if (point == before) step /= 2;
        for (Point trial; point != before;) {
            trial = point;
            for (std::size_t axis = 0; axis < point.size(); ++axis) trial[axis] += point[axis] - before[axis];
            if (!moveTo(std::move(trial))) break;
        }
    }
    return least;
}

void FitSearch::update() {
    if (runs_.empty()) return;
    std::ranges::stable_sort(runs_, {}, &Trial::misfit);
    if (runs_.size() > kMostRunsLearned) runs_.resize(kMostRunsLearned);
    for (Goal& goal : goals_) {
        std::vector<Surrogate::Sample> samples;
        for (const Trial& run : runs_) {
            const std::span sketch = std::span(run.sketches).subspan(goal.first, kSketchParts);
            // Far from the recording, a run may follow other laws, and need not be matched well.
            const double distance = goal.distanceTo(sketch) / (kNearErrors * goal.noise);
            Surrogate::Sample& sample =
                samples.emplace_back(Surrogate::Sample{run.point, {}, 1 + distance * distance});
            for (const double value : sketch)
                sample.outputs.push_back(math::log(value + kLogOffset * goal.deviation));
        }
        goal.surrogate.train(samples);
    }
    double least = descend(best_, SIZE_MAX, 0.001);
    for (const Trial& run : std::span(runs_).first(std::min<std::size_t>(runs_.size(), 3))) {
        Point point = run.point;
        const double misfit = descend(point, SIZE_MAX, 0.001);
        if (misfit < least) best_ = point;
        least = std::min(least, misfit);
    }
}

std::vector<FitSearch::Point> FitSearch::propose(std::size_t count, double radius, Random& random) const {
    std::vector<Point> points(count, best_);
    for (std::size_t axis = 0; axis < best_.size(); ++axis) {
        const double low = runs_.empty() ? 0 : std::max(0.0, best_[axis] - radius);
        const double high = runs_.empty() ? 1 : std::min(1.0, best_[axis] + radius);
        for (std::size_t stratum = 0; stratum < count; ++stratum) {
            const double share =
                (static_cast<double>(stratum) + random.uniform()) / static_cast<double>(count);
            points[stratum][axis] = low + (high - low) * share;
            std::swap(points[stratum][axis], points[random.bits() % (stratum + 1)][axis]);
        }
    }
    points[0] = best_;
    return points;
}

Pair FitSearch::interval(std::size_t axis) const {
    // Two standard errors, widened when the model misses by more than the noise explains.
    const double least = misfitAt(best_);
    const double allowed = 4 * std::max(1.0, least / static_cast<double>(goals_.size()));
    Pair ends{0, 1};
    for (double& end : ends) {
        Point point = best_;
        double inside = best_[axis];
        double insideExcess = 0;
        for (int doubling = 0; inside != end; ++doubling) {
            const double step = std::min(0.01 * (1 << doubling), 0.16);
            point[axis] = end == 0 ? std::max(0.0, inside - step) : std::min(1.0, inside + step);
            const double excess = descend(point, axis, 0.01) - least;
            if (excess > allowed)
                end = std::lerp(inside, point[axis], (allowed - insideExcess) / (excess - insideExcess));
            inside = excess > allowed ? end : point[axis];
            insideExcess = excess;
        }
    }
    return ends;
}

}  // namespace shoal
