#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace shoal {

/// Climbs a noisy score by trying pairs of opposite perturbations, ranking them, and taking an Adam step.
struct EvolutionStrategy {
    static constexpr double kSpread = 0.2;

    EvolutionStrategy(std::vector<double> start, std::uint64_t randomSeed);

    /// Candidates 2n and 2n + 1 lie on opposite sides of the center.
    std::vector<double> candidate(std::size_t index) const;
    /// Takes one score for each of an even number of candidates; higher is better.
    void climb(std::span<const double> scores);

    std::uint64_t seed;
    std::int64_t steps = 0;
    std::vector<double> center;
    /// Of the recent centers. Noise makes those wander, and this less, so it is the one to keep.
    std::vector<double> average;
    std::vector<double> meanGradient, meanSquare;
};

}  // namespace shoal
