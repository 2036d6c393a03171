#pragma once

#include "core/base/random.h"
#include "core/experiments/fit/surrogate.h"
#include "core/measures/track_measures.h"

namespace shoal {

/// A run is kept as this many numbers for each distribution.
inline constexpr std::size_t kSketchParts = 24;

/// Distribution::sketch() of each in turn; NaN for an empty one.
std::vector<double> sketchesOf(const Distributions& distributions);

/// Searches the unit cube for the point whose runs look most like a recording.
class FitSearch {
public:
    using Point = std::vector<double>;

    /// `noise` is how far each of the target's distributions may be from the truth, as a scaledDistance().
    /// What they leave open stays near `start`.
    FitSearch(const Point& start, const Distributions& target, const Distances& noise);

    /// Whether any distribution can be fitted.
    bool hasTarget() const { return !goals_.empty(); }
    /// Returns the run's mean distance, or NaN for one that lacks a distribution and is left out.
    double add(Point point, std::vector<double> sketches);
    bool hasRuns() const { return !runs_.empty(); }

    /// Learns from the runs so far, and moves best() to where they promise the least misfit.
    void update();
    const Point& best() const { return best_; }
    /// Points within about `radius` of best(); before any run, a Latin hypercube. The first is best().
    std::vector<Point> propose(std::size_t count, double radius, Random& random) const;
    /// How far a coordinate can move, with the others following, before the fit is clearly worse.
    Pair interval(std::size_t axis) const;

private:
    struct Goal {
        std::size_t first;  ///< its place in a run's sketches
        std::vector<float> sketch;
        double deviation;
        double noise;
        Surrogate surrogate;

        double distanceTo(std::span<const double> other) const;
    };
    struct Trial {
        Point point;
        std::vector<double> sketches;
        double misfit;
    };

    double misfitAt(const Point& point) const;
    /// Moves every coordinate but `fixed` downhill, and returns the misfit there.
    double descend(Point& point, std::size_t fixed, double finest) const;

    std::vector<Goal> goals_;
    std::vector<Trial> runs_;
    Point start_;
    Point best_;
};

}  // namespace shoal
