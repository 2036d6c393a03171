#include "core/control/perception.h"
#include "core/experiments/training/reward.h"
#include "core/mechanisms/flocking/readings.h"
#include "core/mechanisms/rules/batch_readings.h"
#include "core/scenario/validation/validation.h"
#include "tests/core/systems/lab.h"
#include "tests/support/files.h"

using namespace shoal;
using namespace shoal::test;

/// Random worlds of each boundary, against brute force or a closed form.
class GeometryTest : public QObject {
    Q_OBJECT

    static void everyBoundary() {
        QTest::addColumn<QString>("boundary");
        for (const char* boundary : {"walls", "periodic", "cylinder", "open"})
            QTest::newRow(boundary) << boundary;
    }

    static Random drawsFor(std::uint64_t seed) { return {seed, 0, 0, Purpose::Spawn}; }

    /// Whether the test holds for the way to any copy of the point that the boundary makes.
    template <class Test>
    static bool anyImage(const WorldParams& world, const Triple& from, Vec3 to, const Test& test) {
        const int upright = world.boundary == Boundary::Periodic ? 1 : 0;
        const int laps = world.boundary == Boundary::Open ? 1 : upright;
        for (int x = -laps; x <= laps; ++x) {
            for (int y = -upright; y <= upright; ++y) {
                for (int z = -laps; z <= laps; ++z) {
                    if (test(to.x + x * world.size[0] - from[0], to.y + y * world.size[1] - from[1],
                             to.z + z * world.size[2] - from[2]))
                        return true;
                }
            }
        }
        return false;
    }

    static bool inBall(const WorldParams& world, const Triple& center, double radius, Vec3 point) {
        return anyImage(world, center, point,
                        [&](double x, double y, double z) { return std::hypot(x, y, z) <= radius; });
    }

    static std::string gridOf(int columns, int rows, const std::function<double(int, int)>& height) {
        std::string text = fmt::format("ncols {}\nnrows {}\n", columns, rows);
        for (int cell = 0; cell < columns * rows; ++cell)
            text += fmt::format("{} ", height(cell % columns, cell / columns));
        return text;
    }

    static Scenario onGrid(const std::string& grid, const std::string& toml) {
        return scenarioOf("terrain.file = 'g.asc'\nterrains.'g.asc' = '''" + grid + "'''\n" + toml);
    }

    /// For each creature, of a simulation that has just sensed.
    static std::vector<double> wallDistances(const Observations& seen) {
        const Vocabulary vocabulary(*seen.world.scenario, seen.population.species());
        const auto input = std::ranges::find(vocabulary.inputs, "wall.distance", &formula::Input::name);
        std::vector<double> distances(seen.size());
        Readings(vocabulary, seen)
            .gather({static_cast<std::size_t>(input - vocabulary.inputs.begin()), 0, 0, distances, {}, {}});
        return distances;
    }

private Q_SLOTS:
    void zonesAndCommandsHoldWhatBruteForceFinds_data() { everyBoundary(); }
    void zonesAndCommandsHoldWhatBruteForceFinds() {
        QFETCH(QString, boundary);
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            Random random = drawsFor(seed);
            Scenario scenario = scenarioOf(fmt::format(R"toml(
                seed = {}
                world = {{ size = [20, 12, 24], boundary = "{}", steps_per_second = 4 }}
                current = {{ velocity = [2, 0.5, -1], period = 3 }}
                species.fish = {{ count = 150, swim.speed = "uniform(0.5, 3)" }}
                zone = [{{ name = "ball", shape = "ball" }}, {{ name = "box" }}, {{ name = "rest", shape = "outside", of = "ball" }}]
                schedule = [{{ at = 0, until = 2, action = "set", key = "zone.ball.radius", value = 3, to = 11, curve = "ramp" }}])toml",
                                                       seed, boundary.toStdString()));
            const auto anywhere = [&] {
                return Triple{random.between(-7, 7), random.between(-12, 0), random.between(-7, 7)};
            };
            scenario.zones[0].center = anywhere();
            scenario.zones[1].center = anywhere();
            scenario.zones[1].size = {random.between(5, 25), random.between(5, 15), random.between(5, 25)};
            const WorldParams& world = scenario.world;
            Simulation simulation(scenario, everyStep());
            while (simulation.time() < 2) {
                // A sample is taken before its step's commands.
                const std::vector<Zone> zones = simulation.scenario()->zones;
                simulation.step();
                const Snapshot now = simulation.snapshot();
                std::uint32_t ball = 0, box = 0;
                for (std::size_t row = 0; row < 150; ++row) {
                    const Vec3 place = now.species[0].position[row];
                    ball += inBall(world, zones[0].center, zones[0].radius, place) ? 1 : 0;
                    box += anyImage(world, zones[1].center, place,
                                    [&size = zones[1].size](double x, double y, double z) {
                                        return 2 * std::abs(x) <= size[0] && 2 * std::abs(y) <= size[1] &&
                                               2 * std::abs(z) <= size[2];
                                    })
                               ? 1
                               : 0;
                }
                const auto counted = simulation.records().zones.end() - 3;
                QCOMPARE(counted[0].count, ball);
                QCOMPARE(counted[1].count, box);
                QCOMPARE(counted[2].count, 150 - ball);
            }
            const Triple center = anywhere();
            const Snapshot before = simulation.snapshot();
            std::size_t left = 0;
            for (std::size_t row = 0; row < 150; ++row)
                left += inBall(world, center, 7, before.species[0].position[row]) ? 0 : 1;
            simulation.apply({.action = Action::Remove, .position = center, .radius = 7});
            QCOMPARE(simulation.count(0), left);
        }
    }

    void aBallOnASeamIsWhole() {
        Simulation simulation(scenarioOf(R"(
            world = { size = [20, 20, 20], boundary = "periodic" }
            plankton = { column = 1, initial = 0 }
            species.fish = { count = 2000, spawn = { center = [10, 0, -10], radius = 4 } }
            zone = [{ name = "seam", shape = "ball", center = [10, 0, -10], radius = 4.001 }])"));
        simulation.apply(
            {.action = Action::DropFood, .position = Triple{10, 0, -10}, .radius = 1, .amount = 8});
        const Snapshot start = simulation.snapshot();
        std::array<int, 8> corners{};
        for (std::size_t row = 0; row < 2000; ++row) {
            const Vec3 place = start.species[0].position[row];
            ++corners.at((place.x > 0 ? 1 : 0) + (place.y > -10 ? 2 : 0) + (place.z > 0 ? 4 : 0));
        }
        for (const int count : corners) SHOAL_NEAR(count, 250, 60);
        QCOMPARE(simulation.records().zones.back().count, 2000U);
        for (const int column : {0, 19, 380, 399}) SHOAL_NEAR(start.plankton.amount[column], 2, 1e-6);
        const Scenario& scenario = *start.scenario;
        QCOMPARE(ZoneRegion(Space(scenario.world), scenario.zones, scenario.zones[0]).centers().size(), 8U);
    }

    void aStrayAcrossTheWorldDoesNotSplitASchool() {
        Scenario scenario = scenarioOf(R"(
            world = { size = [40, 40, 40], boundary = "periodic" }
            species.fish = { brain.tick = 0.001, flock.gathering = 1 }
            place = [{ species = "fish", position = [0, -20, -19.9] }])");
        for (int pair = 0; pair < 10; ++pair) {
            for (const double z : {-2, 2}) scenario.place.push_back({"fish", {0, -20, z}});
        }
        Simulation simulation(scenario);
        simulation.sense();
        const Observations seen = simulation.observations(0);
        for (std::size_t index = 0; index < seen.size(); ++index) {
            if (seen[index].id() > 1) QVERIFY(towardOwnKind(seen[index]).z * seen[index].position().z < 0);
        }
    }

    void wallsAreSensedWhereTheyAre_data() { everyBoundary(); }
    void wallsAreSensedWhereTheyAre() {
        QFETCH(QString, boundary);
        const std::string toml = fmt::format(
            "world = {{ size = [20, 30, 24], boundary = '{}' }}\nspecies.fish = {{ count = 100, brain.tick = "
            "0.001 }}",
            boundary.toStdString());
        const bool walled = boundary != "periodic";
        for (const double slope : {0.0, 0.5}) {
            if (slope > 0 && (!walled || boundary == "open")) continue;
            // The floor rises toward +x, from the first cell's center to the last's.
            const Scenario scenario =
                slope == 0
                    ? scenarioOf(toml)
                    : onGrid(gridOf(100, 1, [&](int x, int) { return -20 + slope * (0.2 * x - 9.9); }), toml);
            QCOMPARE(defaultReward(scenario, 0).find("wall.distance") != std::string::npos, walled);
            Simulation simulation(scenario);
            simulation.sense();
            const Observations seen = simulation.observations(0);
            const std::vector<double> sensed = wallDistances(seen);
            QCOMPARE(sensed.size(), 100U);
            for (std::size_t index = 0; index < seen.size(); ++index) {
                const Vec3 place = seen[index].position();
                const double round = 10 - std::hypot(place.x, place.z);
                const double side =
                    boundary == "cylinder" ? round : std::min(10 - std::abs(place.x), 12 - std::abs(place.z));
                const double floor = slope == 0 ? -30 : -20 + slope * place.x;
                const double above = (place.y - floor) / std::hypot(1, slope);
                const double distance = boundary == "open" ? above : walled ? std::min(side, above) : 1e9;
                const double tolerance = slope > 0 ? 0.05 : 1e-5;
                SHOAL_NEAR(sensed[index], distance, tolerance);
                const Perception perception(seen, index);
                SHOAL_NEAR(perception.observed()[static_cast<std::size_t>(Observed::WallNear)],
                           std::max(0.0, 1 - distance / 4), tolerance);
                SHOAL_NEAR(perception.observed()[static_cast<std::size_t>(Observed::Depth)],
                           walled ? place.y / floor : 0, tolerance);
                if (boundary != "cylinder" || above < 4) continue;
                Perception::Choices chosen{};
                chosen[static_cast<std::size_t>(Chosen::FromWall)] = 1 / Perception::kUrgeGain;
                const Vec3 inward =
                    -glm::normalize(math::level(place)) * static_cast<float>(std::max(0.0, 1 - round / 4));
                SHOAL_NEAR(glm::distance(perception.intent(chosen).urge, inward), 0, 1e-5);
            }
        }
    }

    void aCliffIsAsNearAsItsFace() {
        Simulation simulation(onGrid(gridOf(120, 1, [](int x, int) { return x == 60 ? 2 : -10; }), R"(
            world.size = [60, 10, 60]
            species.fish.brain.tick = 0.001
            place = [{ species = "fish", position = [-1, -3, 0] }])"));
        simulation.sense();
        // The face runs from (−0.25, −10) to (0.25, 2).
        SHOAL_NEAR(wallDistances(simulation.observations(0)).at(0), 1.04, 0.25);
    }

    /// A line of land one cell wide, at any slant and in a grid of any size, with steps of any length.
    void nobodyCrossesADike() {
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            Random random = drawsFor(seed);
            const int columns = std::array{9, 120, 301, 700}.at(seed % 4);
            const int rows = 5 + static_cast<int>(random.bits() % 20);
            const double slant = random.between(-1, 1) * std::min(1.0, 0.3 * columns / rows);
            const auto dikeIn = [&](double row) { return columns / 2.0 + slant * (row - rows / 2.0); };
            const double top = seed % 2 == 0 ? 2 : 0.01;
            const Scenario scenario = onGrid(
                gridOf(columns, rows,
                       [&](int x, int z) { return x == static_cast<int>(dikeIn(z + 0.5)) ? top : -10; }),
                fmt::format(R"toml(
                    seed = {}
                    world = {{ size = [60, 10, 40], boundary = "{}", steps_per_second = {}, wall_peak = {} }}
                    current = {{ velocity = [3, 0.3, {}], period = {} }}
                    schedule = [{{ at = 0, until = 20, action = "set", key = "current.velocity.x", value = 1, to = 8, curve = "ramp" }}]
                    [species.fish]
                    count = 30
                    spawn = {{ center = [-17, -3, 0], radius = 2 }}
                    body.radius = 0.4
                    swim = {{ speed = "uniform(0.5, 6)", can_breach = true }}
                    life = {{ starve_time = 1e6, maturity = 1, birth_rate = 0.1, breed_energy = 0.3, birth_energy = 0.05 }})toml",
                            seed, seed % 3 == 0 ? "cylinder" : "walls", std::array{1, 5, 20}.at(seed / 2 % 3),
                            seed % 5 < 2 ? 0 : 40, random.between(-1, 1), seed % 3 * 40));
            Simulation simulation(scenario, {.sampling = {.enabled = false}});
            double nearest = -1e9;
            for (Snapshot now; simulation.time() < 20; simulation.step()) {
                simulation.snapshot(now);
                for (std::size_t row = 0; row < now.species[0].size(); ++row) {
                    const Vec3 place = now.species[0].position[row];
                    QVERIFY(place.y > now.floorAt(place));
                    nearest = std::max(nearest,
                                       place.x - (dikeIn((place.z / 40 + 0.5) * rows) / columns - 0.5) * 60);
                }
            }
            // The line is known to within a cell or so; one that crossed would be carried far beyond.
            QVERIFY2(std::abs(nearest) < 1 + 90.0 / columns,
                     fmt::format("seed {}: {} m", seed, nearest).c_str());
        }
    }

    void noStrikeReachesAcrossLand() {
        for (const double top : {-9.0, 2.0}) {
            const Scenario scenario =
                onGrid(gridOf(120, 1, [&](int x, int) { return x == 60 ? top : -10; }), R"(
                world.size = [60, 10, 10]
                species = { fish = {}, shark.hunt = { prey = ["fish"], strike_radius = 5, strike_success = 1 } }
                place = [{ species = "fish", position = [-1, -3, 0] }, { species = "shark", position = [1.5, -3, 0] }])");
            QCOMPARE(eventsOf(recordRun(scenario, 1), EventKind::Death).size(), top > 0 ? 0U : 1U);
        }
    }

    void aLongStepGoesOverASillAndNotThroughIt() {
        const Scenario scenario = onGrid(gridOf(120, 1, [](int x, int) { return x == 60 ? -2 : -10; }), R"(
            world = { size = [60, 10, 10], steps_per_second = 2, wall_peak = 0 }
            current.velocity = [4, 0, 0]
            species.fish.swim.speed = 0
            place = [{ species = "fish", position = [-5, -8, 0] }, { species = "fish", position = [-5, -1, 0] }])");
        const RecordBatch records = recordRun(scenario, 5);
        for (const TrackSample& sample : trackOf(records, 1))
            QVERIFY(sample.position.x < 0.25 || sample.position.y > -2.1);
        SHOAL_NEAR(trackOf(records, 2).back().position.x, 15, 1e-3);
    }

    void planktonAndKelpStayInTheWater() {
        // Land covers all that lies at x > 0.
        Simulation simulation(onGrid(gridOf(20, 1, [](int x, int) { return x < 10 ? -5 : 5; }), R"(
            world = { size = [20, 10, 20], boundary = "cylinder", steps_per_second = 4 }
            plankton = { column = 2, initial = 1, supply = 0.5, decay = 0, shed = 0, diffusion = 2 }
            kelp = { count = 0, seed_rate = 0 }
            species.fish = {})"));
        const double columns = simulation.records().resources.back().plankton;
        simulation.apply(
            {.action = Action::DropFood, .position = Triple{-7, -1, 7}, .radius = 6, .amount = 100});
        simulation.apply(
            {.action = Action::PlantKelp, .count = 200, .position = Triple{-7, -1, 7}, .radius = 6});
        runFor(simulation, 4);
        const Snapshot end = simulation.snapshot();
        double total = 0;
        for (int index = 0; index < 100; ++index) {
            const int row = index / 10;
            const double x = 2 * (index % 10) - 9, z = 2 * row - 9;
            total += end.plankton.amount[index];
            QCOMPARE(end.plankton.amount[index] > 0,
                     x < 0 && std::hypot(std::abs(x) - 1, std::abs(z) - 1) < 9.99);
        }
        SHOAL_NEAR(total, columns * 3 + 100, 1e-3);
        QVERIFY(std::ranges::count_if(end.kelp, [](const KelpPlant& plant) {
                    return std::hypot(plant.x, plant.z) > 9.99;
                }) < 4);
    }

    void aStateFromASmootherFloorGoesOn() {
        const std::string toml = "world.size = [20, 10, 20]\nspecies.fish.count = 200";
        const Simulation before(onGrid(gridOf(1, 1, [](int, int) { return -10; }), toml));
        Simulation after(onGrid(gridOf(9, 1, [](int x, int) { return x == 4 ? 3 : -10; }), toml),
                         before.checkpoint());
        after.step();
        const Snapshot now = after.snapshot();
        QCOMPARE(now.species[0].size(), 200U);
        for (std::size_t row = 0; row < 200; ++row)
            QVERIFY(now.species[0].position.y[row] > now.floorAt(now.species[0].position[row]));
    }

    void aWorldOfNoStatedDepthHoldsItsGrid() {
        const ScratchFolder folder;
        const std::string toml = "format = 1\nterrain.file = 'g.asc'\nspecies.fish.count = 1\n";
        putBytes(folder / "g.asc", "ncols 2\nnrows 1\n-25 -80");
        putBytes(folder / "h.asc", "ncols 1\nnrows 1\n-40");
        putBytes(folder / "s.toml", toml);
        const ScenarioFile file = loadScenario(folder / "s.toml");
        QVERIFY(file.warnings.empty());
        SHOAL_NEAR(Simulation(file.scenario).snapshot().floorAt({15, 0, 0}), -80, 1e-4);
        QCOMPARE(saveScenario(file.scenario, folder / "again.toml", toml), toml);
        for (const auto& [setting, depth] : std::map<std::string, double>{{"world.size.x=100", 80},
                                                                          {"world.size.y=30", 30},
                                                                          {"world.size=[9,9,9]", 9},
                                                                          {"terrain.file=h.asc", 40},
                                                                          {"terrain.enabled=false", 14}}) {
            const std::array settings{parseSetting(setting)};
            QCOMPARE(withSettings(file, settings).world.size[1], depth);
            QCOMPARE(loadScenario(folder / "s.toml", settings).scenario.world.size[1], depth);
        }
    }

    void aGridThatMayBeUpsideDownMustSay() {
        const ScratchFolder folder;
        putBytes(folder / "g.asc", "ncols 5\nnrows 1\nNODATA_value null\nNULL 9 7 4 -1");
        putBytes(folder / "s.toml", "format = 1\nterrain.file = 'g.asc'\nspecies.fish.count = 1\n");
        QVERIFY(thrownMessage<InputError>([&] {
                    loadScenario(folder / "s.toml");
                }).contains("set terrain.values"));
        const ScenarioFile depths =
            loadScenario(folder / "s.toml", std::array{parseSetting("terrain.values=depths")});
        QVERIFY(*depths.scenario.terrains.at("g.asc").heights == std::vector<float>({-9, -9, -7, -4, 1}));
        QVERIFY(parseScenario(toToml(depths.scenario)).scenario.terrains == depths.scenario.terrains);
        QVERIFY(*withSettings(depths, std::array{parseSetting("terrain.values=heights")})
                     .terrains.at("g.asc")
                     .heights == std::vector<float>({9, 9, 7, 4, -1}));
    }

    void checksReadAGridAgainOnlyWhenItHasChanged() {
        const ScratchFolder folder;
        putBytes(folder / "g.asc", "ncols 1\nnrows 1\n-5");
        putBytes(folder / "s.toml", "format = 1\nterrain.file = 'g.asc'\nspecies.fish.count = 1\n");
        const Scenario scenario = loadScenario(folder / "s.toml").scenario;
        const auto written = last_write_time(folder / "g.asc");
        const auto rewrite = [&](const std::string& height, int secondsLater) {
            putBytes(folder / "g.asc", "ncols 1\nnrows 1\n" + height);
            last_write_time(folder / "g.asc", written + std::chrono::seconds(secondsLater));
        };
        rewrite("-6", 0);
        QVERIFY(findWarnings(scenario).empty());
        rewrite("-6", 2);
        QCOMPARE(findWarnings(scenario).size(), 1U);

        // Loading always reads it.
        rewrite("-7", 2);
        QCOMPARE(loadScenario(folder / "s.toml").scenario.terrains.at("g.asc").heights->front(), -7.0F);
    }
};

SHOAL_TEST(GeometryTest)
#include "geometry_test.moc"
