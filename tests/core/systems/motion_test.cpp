#include "core/control/controller.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

/// Motion against its closed form, whether a rate is slow or fast beside the step.
class MotionTest : public QObject {
    Q_OBJECT

    /// One creature that nothing steers. The size is set afterward, so that any can be tried.
    static Scenario alone(const std::string& toml, int rate, double width, Triple place, Triple velocity) {
        Scenario scenario = scenarioOf("world.wall_peak = 0\nspecies.fish.brain.wander = 0\n" + toml);
        scenario.world.size = {width, width / 5, width};
        scenario.world.steps_per_second = rate;
        scenario.place = {{"fish", place, velocity}};
        return scenario;
    }

    static SpeciesSnapshot after(const Scenario& scenario, double seconds) {
        Simulation simulation(scenario, {.sampling = {.enabled = false}});
        runFor(simulation, seconds);
        return simulation.snapshot().species[0];
    }

private Q_SLOTS:
    void anySpeedAndCurrentIntegrateAnywhere() {
        for (std::uint64_t seed = 1; seed <= 36; ++seed) {
            Random random(seed, 0, 0, Purpose::Spawn);
            const double width = std::array{60.0, 4000.0, 20000.0}.at(seed % 3);
            const int rate = std::array{1, 20, 60, 250}.at(seed % 4);
            const double speed = 0.001 * std::pow(10, random.between(0, seed % 2 == 0 ? 0.5 : 2));
            const double seconds = std::ceil(0.2 / speed);
            const Vec3 heading = random.direction();
            const Vec3 flow =
                seed % 5 < 2 ? Vec3(0) : glm::normalize(glm::cross(heading, math::kUp)) * 0.002F;
            const std::array gaits{"gait = 'continuous', min_speed = {0}, max_speed = {0}",
                                   "speed = {0}, coast = [0, 0]",
                                   "speed = 'uniform({0}, {1})', coast = [0, 0]"};
            Scenario scenario = alone(
                fmt::format(
                    "world.boundary = '{}'\ncurrent.velocity = [{}, {}, {}]\nspecies.fish.swim = {{ {} }}",
                    kChoiceWords<Boundary>.at(seed / 3 % 3), flow.x, flow.y, flow.z,
                    fmt::format(fmt::runtime(gaits.at(seed / 9 % 3)), speed, speed * 1.0001)),
                rate, width, {0.45 * width, -0.19 * width, -0.2 * width},
                toTriple(heading * static_cast<float>(speed)));
            // It is saved and resumed on the way.
            Simulation first(scenario, {.sampling = {.enabled = false}});
            runFor(first, 1);
            Simulation resumed(scenario, first.checkpoint(), {.sampling = {.enabled = false}});
            runFor(resumed, seconds - 1);
            const Vec3 moved = resumed.snapshot().species[0].position[0] - toVec3(scenario.place[0].position);
            const Vec3 expected = (heading * static_cast<float>(speed) + flow) * static_cast<float>(seconds);
            QVERIFY2(glm::distance(moved, expected) < 0.01 * glm::length(expected),
                     fmt::format("seed {}", seed).c_str());
        }
    }

    void aFaintCurrentCarriesAFastSwimmer() {
        const Scenario scenario =
            alone("current.velocity = [0.001, 0, 0]", 60, 20000, {9000, -10, 0}, {0, 0, 1.2});
        SHOAL_NEAR(after(scenario, 200).position.x[0] - 9000, 0.2, 0.002);
    }

    void onlyThoseThatNeedRemaindersKeepThemAndEditsResume() {
        const auto keeps = [](const Simulation& simulation) {
            const std::vector<std::byte> state = simulation.checkpoint();
            return std::string_view(reinterpret_cast<const char*>(state.data()), state.size())
                       .find("_rest.x") != std::string_view::npos;
        };
        const Scenario scenario = scenarioOf("species.fish = { count = 20, flock.radius = 'uniform(1, 3)' }");
        Simulation simulation(scenario);
        QVERIFY(!keeps(simulation));
        for (const char* speed : {"0.002", "1", "0.001", "0.003"}) {
            simulation.apply({.key = "species.fish.swim.speed", .value = speed});
            QCOMPARE(keeps(simulation), speed != std::string("1"));
            runFor(simulation, 0.5);
            Simulation resumed(scenario, simulation.checkpoint(), {.simd = SimdTarget::Scalar});
            runFor(simulation, 0.5);
            runFor(resumed, 0.5);
            QCOMPARE(resumed.stateHash(), simulation.stateHash());
        }
    }

    void aTideOfAnyPeriodFollowsItsIntegral() {
        for (const double period : {1e-300, 0.013, 0.5, 1.0, 1.7, 2.0, 9.0, 400.0}) {
            const Scenario scenario = alone(
                fmt::format("current = {{ velocity = [1, 0, 0], period = {} }}\nspecies.fish.swim.speed = 0",
                            period),
                1, 1000, {0, -7, 0}, {});
            SHOAL_NEAR(after(scenario, 101).position.x[0],
                       period / (2 * math::kPi) * std::sin(2 * math::kPi * 101 / period), 1e-3);
        }
    }

    void aTideWhosePeriodChangesKeepsItsPhase() {
        const Scenario scenario = alone(R"(
            current = { velocity = [1, 0, 0], period = 5 }
            schedule = [{ at = 0, until = 60, every = 0.05, action = "set", key = "current.period", value = 5, to = 20, curve = "ramp" }])",
                                        20, 1000, {0, -7, 0}, {});
        Simulation first(scenario);
        runFor(first, 30);
        Simulation resumed(scenario, first.checkpoint());
        runFor(resumed, 20);
        // The turns are the integral of 1 / (5 + t / 4).
        SHOAL_NEAR(resumed.snapshot().current.x, std::cos(2 * math::kPi * 4 * std::log(17.5 / 5)), 0.03);
    }

    void anyDragTakesItsShare() {
        for (const char* gait : {"gait = 'continuous', min_speed = 0", "burn = 0.001, coast = [1e6, 1e6]"}) {
            for (const double drag : {1e-6, 1e-4, 0.01, 0.1}) {
                const Scenario scenario =
                    alone(fmt::format("species.fish.swim = {{ {}, drag = {} }}", gait, drag), 100, 1000,
                          {0, -7, 0}, {1, 0, 0});
                SHOAL_NEAR((1 - after(scenario, 20).velocity.x[0]) / -std::expm1(-20 * drag), 1, 0.01);
            }
        }
    }

    void propulsionAndDragBalanceAtAnyStep() {
        for (const int rate : {1, 10, 60, 400}) {
            const Scenario scenario = alone(
                "species.fish.swim = { gait = 'continuous', min_speed = 0, drag = 3, propulsion = 4.5 }",
                rate, 1000, {0, -7, 0}, {0.1, 0, 0});
            SHOAL_NEAR(after(scenario, 5).velocity.x[0], 1.5, 0.015);
        }
    }

    void aGoalOfAnyWeightIsApproachedAsItsEquationSays() {
        for (const int rate : {1, 5, 60}) {
            for (const double weight : {0.3, 3.0, 20.0, 90.0}) {
                for (const double cap : {0.8, 1000.0}) {
                    // It is drawn toward a second fish, far ahead.
                    Scenario scenario = alone(fmt::format("species.fish.swim = {{ gait = 'continuous', speed "
                                                          "= 2, min_speed = 0, max_acceleration = {} }}\n"
                                                          "species.fish.flock = {{ radius = 100, alignment = "
                                                          "0, separation = 0, cohesion = {} }}",
                                                          cap, weight),
                                              rate, 1000, {0, -7, 0}, {});
                    scenario.place.push_back({"fish", {90, -7, 0}});
                    const double capped = std::max(0.0, 2 / cap - 1 / weight);
                    for (const TrackSample& sample : trackOf(recordRun(scenario, 4), 1)) {
                        const double time = scenario.seconds(sample.tick);
                        SHOAL_NEAR(sample.velocity.x,
                                   time < capped
                                       ? cap * time
                                       : 2 - (2 - cap * capped) * std::exp(weight * (capped - time)),
                                   0.02);
                    }
                }
            }
        }
    }

    void aPairThatAlignsFastMeetsHalfwayAndStillGainsSpeed() {
        for (const char* rule : {"", ", neighbors = 3"}) {
            for (const double weight : {0.5, 4.0, 90.0}) {
                Scenario scenario =
                    alone(fmt::format("species.fish.swim = {{ gait = 'continuous', min_speed = 0, max_speed "
                                      "= 9, max_acceleration = 1000, propulsion = 1 }}\n"
                                      "species.fish.flock = {{ radius = 100, alignment = {}, separation = 0, "
                                      "cohesion = 0{} }}",
                                      weight, rule),
                          5, 1000, {0, -7, 0}, {1, 0, 0});
                scenario.place.push_back({"fish", {0, -7, 5}, {2, 0, 0}});
                for (const TrackSample& sample : trackOf(recordRun(scenario, 2), 1)) {
                    const double time = scenario.seconds(sample.tick);
                    SHOAL_NEAR(sample.velocity.x, 1.5 + time - 0.5 * std::exp(-2 * weight * time), 1e-3);
                }
            }
        }
    }

    void theIndexMissesNobodyAtTheEdgeOfAWideWorld() {
        for (const Boundary boundary : {Boundary::Walls, Boundary::Periodic}) {
            Scenario scenario = scenarioOf(
                "species.fish = { count = 300, brain.tick = 0.001, flock.radius = 0.05, spawn.radius = 0.15 "
                "}");
            scenario.world = {.size = {20000, 4000, 20000}, .boundary = boundary};
            scenario.species[0].spawn = {.center = {10000, -4000, -10000}, .radius = 0.15};
            Simulation simulation(scenario);
            simulation.step();
            simulation.sense();
            const Observations seen = simulation.observations(0);
            const Space space(scenario.world);
            std::uint32_t pairs = 0;
            for (std::size_t own = 0; own < seen.size(); ++own) {
                // Across a seam, the copy of a place is rounded to a millimeter or two.
                const double blur = boundary == Boundary::Periodic ? 0.002 : 1e-7;
                std::uint32_t fewest = 0, most = 0;
                for (std::size_t other = 0; other < seen.size(); ++other) {
                    const double distance =
                        glm::length(space.offset<glm::dvec3>(seen[own].position(), seen[other].position()));
                    fewest += other != own && distance < 0.05 - blur ? 1 : 0;
                    most += other != own && distance < 0.05 + blur ? 1 : 0;
                }
                const std::uint32_t found = seen[own].neighbors(0.05F).count;
                QVERIFY(fewest <= found && found <= most);
                pairs += found;
            }
            QVERIFY(pairs > 300);
        }
    }
};

SHOAL_TEST(MotionTest)
#include "motion_test.moc"
