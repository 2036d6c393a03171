// Spiral cohesion, in the narwhals' prey and in the bait ball.

#include "tools/validation/trials.h"

namespace shoal::validation {
namespace {

struct Shape {
    double time = 0;
    double milling = 0;
    double inLargestSchool = 0;  ///< share of the species
    double uprightness = 0;      ///< cosine between the axis of rotation and the vertical
    double spread = 0;           ///< root-mean-square distance from the centroid
    double fleeing = 0;          ///< share of the species
    double nearestPredator = 0;  ///< from the centroid
};

Shape shapeOf(Simulation& simulation, const Snapshot& snapshot, SpeciesIndex prey, SpeciesIndex predator) {
    const SpeciesSnapshot& fish = snapshot.species[prey];
    const auto count = static_cast<double>(fish.size());
    const Vec3 center = centroid(fish);
    Vec3 spin(0);
    double squares = 0;
    for (std::size_t row = 0; row < fish.size(); ++row) {
        const Vec3 offset = fish.position[row] - center;
        spin += glm::cross(offset, fish.heading[row]);
        squares += glm::dot(offset, offset);
    }
    double nearest = HUGE_VAL;
    for (std::size_t row = 0; row < snapshot.species[predator].size(); ++row)
        nearest = std::min<double>(nearest, glm::distance(center, snapshot.species[predator].position[row]));
    const SchoolSample school = largestSchool(simulation, prey);
    return {simulation.time(),
            school.milling,
            school.size / count,
            std::abs(glm::normalize(spin).y),
            std::sqrt(squares / count),
            static_cast<double>(std::ranges::count(fish.state, State::Flee)) / count,
            nearest};
}

/// Columns: x, y, z and the heading's x, y, z.
Rows arrowsOf(const SpeciesSnapshot& species, Vec3 origin, std::size_t stride = 1) {
    Rows rows;
    for (std::size_t row = 0; row < species.size(); ++row) {
        if (species.id[row] % stride != 0) continue;
        const Vec3 place = species.position[row] - origin;
        const Vec3 heading = species.heading[row];
        rows.push_back({place.x, place.y, place.z, heading.x, heading.y, heading.z});
    }
    return rows;
}

struct SpiralRuns {
    std::vector<Shape> shapes;  ///< of every seed, once the school has formed
    Rows milling;
    Rows lastFrame;
};

SpiralRuns runNarwhals(int seeds, const std::vector<Setting>& settings) {
    constexpr int kEvery = 3;
    constexpr int kForming = 30;
    const Scenario scenario = builtIn("narwhals", settings);
    const SpeciesIndex fish = scenario.findSpecies("fish").value();
    const SpeciesIndex narwhal = scenario.findSpecies("narwhal").value();
    SpiralRuns runs;
    const auto courses = overSeeds(seeds, [&](std::uint64_t seed) {
        Simulation simulation = startRun(scenario, seed, kEvery);
        Snapshot snapshot;
        std::vector<Shape> shapes;
        while (simulation.time() < 300) {
            runFor(simulation, kEvery);
            simulation.snapshot(snapshot);
            shapes.push_back(shapeOf(simulation, snapshot, fish, narwhal));
        }
        if (seed == firstSeed())
            runs.lastFrame = arrowsOf(snapshot.species[fish], centroid(snapshot.species[fish]));
        return shapes;
    });
    for (const std::vector<Shape>& course : courses) {
        for (const Shape& shape : course) {
            runs.milling.push_back({shape.time, shape.milling});
            if (shape.time > kForming) runs.shapes.push_back(shape);
        }
        runs.milling.emplace_back();
    }
    return runs;
}

double meanNeighbors(const SpeciesSnapshot& species, double radius) {
    constexpr std::size_t kProbes = 100;
    std::vector<int> counts;
    for (std::size_t row = 0; row < species.size(); row += species.size() / kProbes) {
        const Vec3 place = species.position[row];
        int count = -1;
        for (std::size_t other = 0; other < species.size(); ++other)
            count += glm::distance(place, species.position[other]) < radius ? 1 : 0;
        counts.push_back(count);
    }
    return meanOf(counts);
}

}  // namespace

Report checkSpiral(Effort effort) {
    const int seeds = byEffort(effort, 4, 20);
    const SpiralRuns spiral = runNarwhals(seeds, {});
    const SpiralRuns straight = runNarwhals(seeds, {{"species.fish.flock.spiral_degrees", "0"}});
    const SpiralRuns fearless = runNarwhals(seeds, {{"species.fish.flee.force", "0"}});
    std::vector<Shape> fleeing = spiral.shapes;
    std::erase_if(fleeing, [](const Shape& shape) { return shape.fleeing < 0.5; });
    const auto isCompact = [](const Shape& shape) { return shape.inLargestSchool == 1 && shape.spread < 5; };
    return {.method = "`narwhals`, sampled every 3 s from 30 s to 300 s, " + seedRange(seeds) + ".",
            .findings = {above("milling of the largest school at 83°", meanOf(spiral.shapes, &Shape::milling),
                               0.6),
                         below("milling of the largest school at 0°",
                               meanOf(straight.shapes, &Shape::milling), 0.3),
                         above("cosine between the cyclone's axis and the vertical",
                               meanOf(spiral.shapes, &Shape::uprightness), 0.9),
                         above("samples in which most fish are fleeing",
                               static_cast<double>(fleeing.size()) / spiral.shapes.size(), 0.1, kPercent),
                         above("of those, all in one school with an RMS radius under 5 m",
                               meanOf(fleeing, isCompact), 0.95, kPercent),
                         above("distance to the nearest narwhal, against a flee force of 0",
                               meanOf(spiral.shapes, &Shape::nearestPredator) /
                                   meanOf(fearless.shapes, &Shape::nearestPredator),
                               1.5, kTimes)},
            .figure = dataBlock("spiral", spiral.milling) + dataBlock("straight", straight.milling) +
                      dataBlock("cyclone", spiral.lastFrame) + dataBlock("clump", straight.lastFrame) + R"(
set multiplot layout 1,3
set title 'One line a seed'; set xlabel 'time (s)'; set ylabel 'milling'
plot [][0:1] $spiral with lines lc '#900072b2' title '83°', $straight with lines lc '#90d55e00' title '0°'
unset key; set size ratio -1; set xrange [-5:5]; set yrange [-5:5]; set xlabel 'x (m)'; set ylabel 'z (m)'
set title '83°, from above'; plot $cyclone using 1:3:($4/2):($6/2) with vectors lt 1
set title '0°, from above'; plot $clump using 1:3:($4/2):($6/2) with vectors lt 2)"};
}

Report checkBaitBall(Effort effort) {
    constexpr int kEvery = 2;
    constexpr int kForming = 16;
    const int seconds = byEffort(effort, 24, 60);
    Scenario scenario = builtIn("bait-ball");
    scenario.world.steps_per_second = byEffort(effort, 10, scenario.world.steps_per_second);
    Simulation simulation = startRun(scenario, firstSeed(), kEvery);
    Snapshot snapshot;
    std::vector<Shape> formed;
    Rows milling;
    while (simulation.time() < seconds) {
        runFor(simulation, kEvery);
        simulation.snapshot(snapshot);
        const Shape shape = shapeOf(simulation, snapshot, 0, 1);
        milling.push_back({shape.time, shape.milling});
        if (shape.time > kForming) formed.push_back(shape);
    }
    const SpeciesSnapshot& fish = snapshot.species[0];
    const std::vector<HuntRecord>& hunts = simulation.records().hunts;
    return {
        .method = fmt::format("`bait-ball` from {} s to {} s at {} steps a second, {}.", kForming, seconds,
                              scenario.world.steps_per_second, seedRange(1)),
        .findings =
            {above("fish in the largest school", meanOf(formed, &Shape::inLargestSchool), 0.95, kPercent),
             above("its milling", meanOf(formed, &Shape::milling), 0.6),
             above("cosine between its axis and the vertical", meanOf(formed, &Shape::uprightness), 0.9),
             below("mean neighbors of a fish, at the end",
                   meanNeighbors(fish, scenario.species[0].perceptionRadius()), 300, kCount),
             above("catches since the start",
                   static_cast<double>(std::ranges::count(hunts, HuntOutcome::Caught, &HuntRecord::outcome)),
                   0, kCount)},
        .figure = dataBlock("milling", milling) + dataBlock("fish", arrowsOf(fish, Vec3(0), 8)) +
                  dataBlock("dolphins", arrowsOf(snapshot.species[1], Vec3(0))) + R"(
set multiplot layout 1,3; unset key
set xlabel 'time (s)'; set ylabel 'milling'; plot [0:][0:1] $milling with lines lw 2
set size ratio -1; set xrange [-20:20]; set xlabel 'x (m)'
set title 'From above, one fish in 8'; set ylabel 'z (m)'
plot [][-20:20] $fish using 1:3:($4*0.8):($6*0.8) with vectors nohead lc '#600072b2', $dolphins using 1:3 with points pt 7 lt 2
set title 'From the side'; set ylabel 'y (m)'
plot [][-24:1] $fish using 1:2:($4*0.8):($5*0.8) with vectors nohead lc '#600072b2', $dolphins using 1:2 with points pt 7 lt 2)"};
}

}  // namespace shoal::validation
