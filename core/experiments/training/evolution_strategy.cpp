#include "core/experiments/training/evolution_strategy.h"

#include <algorithm>

#include "core/base/random.h"

namespace shoal {
namespace {

/// From -0.5 to 0.5. Equal scores get equal ranks, so that a tie moves nothing.
double centeredRank(std::span<const double> scores, double score) {
    double rank = 0;
    for (const double other : scores) rank += other < score ? 0.5 : other > score ? -0.5 : 0;
    return rank / static_cast<double>(scores.size() - 1);
}

}  // namespace

EvolutionStrategy::EvolutionStrategy(std::vector<double> start, std::uint64_t randomSeed)
    : seed(randomSeed),
      center(std::move(start)),
      average(center),
      meanGradient(center.size()),
      meanSquare(center.size()) {}

std::vector<double> EvolutionStrategy::candidate(std::size_t index) const {
    Random random(seed, index / 2, steps, Purpose::Noise);
    std::vector<double> numbers = center;
    for (double& number : numbers) number += (index % 2 == 0 ? kSpread : -kSpread) * random.normal();
    return numbers;
}

void EvolutionStrategy::climb(std::span<const double> scores) {
    constexpr double kDecay = 0.025;
    // The average leans on about the last fifth of the steps.
    constexpr double kRecency = 5;
    constexpr double kGradientMemory = 0.8;
    constexpr double kSquareMemory = 0.99;
    const double rate = 0.08 / std::sqrt(1 + static_cast<double>(steps) / 20);
    std::vector<double> gradient(center.size());
    for (std::size_t pair = 0; pair < scores.size() / 2; ++pair) {
        const double lead =
            centeredRank(scores, scores[2 * pair]) - centeredRank(scores, scores[2 * pair + 1]);
        Random random(seed, pair, steps, Purpose::Noise);
        for (double& slope : gradient) slope += lead * random.normal();
    }
    ++steps;
    const auto warmth = [&](double memory) {
        return 1 - math::exp(std::max(-50.0, static_cast<double>(steps) * math::log(memory)));
    };
    const double gradientWarmth = warmth(kGradientMemory);
    const double squareWarmth = warmth(kSquareMemory);
    for (std::size_t index = 0; index < center.size(); ++index) {
        meanGradient[index] += (1 - kGradientMemory) * (gradient[index] - meanGradient[index]);
        meanSquare[index] += (1 - kSquareMemory) * (gradient[index] * gradient[index] - meanSquare[index]);
        center[index] += rate * meanGradient[index] / gradientWarmth /
                             (std::sqrt(meanSquare[index] / squareWarmth) + 1e-8) -
                         rate * kDecay * center[index];
        average[index] +=
            (center[index] - average[index]) * std::min(1.0, kRecency / static_cast<double>(steps));
    }
}

}  // namespace shoal
