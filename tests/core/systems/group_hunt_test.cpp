#include <glm/vec2.hpp>
#include <map>

#include "core/base/random.h"
#include "core/scenario/schema/parameters.h"
#include "core/scenario/schema/traits.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

class GroupHuntTest : public QObject {
    Q_OBJECT

    static Vec3 pullOn(const Simulation& simulation, CreatureId id, const std::string& name) {
        const std::vector<SteeringTerm> terms = simulation.snapshot(id).focus.value().steering;
        return terms.at(std::ranges::find(terms, name, &SteeringTerm::name) - terms.begin()).pull;
    }

    /// Fish and a dolphin that keep their places, and face where their velocities of a micron a second point.
    static Scenario still(const std::string& fish, const std::string& world = "",
                          const std::string& dolphin = "") {
        return scenarioOf(fmt::format(
            "[world]\nsize = [100, 60, 100]\n{}\n[species.fish]\nswim.thrust = 0\nswim.speed = 1\n"
            "brain.wander = 0\n{}\n[species.dolphin]\nbrain.wander = 0\n{}\n",
            world, fish, dolphin.empty() ? "swim.thrust = 0" : dolphin));
    }
    static void put(Scenario& scenario, const char* species, Vec3 place, Vec3 velocity = {1e-5F, 0, 0}) {
        scenario.place.push_back(
            {species, toTriple(Space(scenario.world).nearestInWater(place)), toTriple(velocity)});
    }

private Q_SLOTS:
    void flightTurnsTowardThePredatorsTail() {
        for (const char* boundary : {"walls", "open", "periodic"}) {
            Scenario scenario = still(
                "flee = { from = ['dolphin'], radius = 4, ramp = 1, angle_degrees = 30, weight = 2, force = "
                "1, speed_boost = 3 }",
                fmt::format("boundary = '{}'", boundary));
            const float z = boundary == std::string("walls") ? 0 : 49.5F;
            put(scenario, "fish", {0, -20, z + 1});
            put(scenario, "dolphin", {0, -20, z});
            // The panic is 3/4, and so the speed 2.5.
            const Vec3 expected = Vec3(-0.5, 0, std::sqrt(0.75)) * (2 * 0.75F * 2.5F);
            SHOAL_NEAR(glm::distance(pullOn(Simulation(scenario), 1, "flight"), expected), 0, 1e-4);
        }
    }

    void fearAndStaminaFollowTheirEquationsAtAnyStep() {
        for (const int rate : {2, 20, 500}) {
            Scenario scenario = still(
                "flee = { from = ['dolphin'], radius = 4, ramp = 1 }\nfear = { rise = 1, fade_time = 4 }\n"
                "stamina = { drain = 2, recovery_time = 10 }\nbrain.tick = 0.001\nrules.memories = { f = "
                "'fear', s = 'stamina' }",
                fmt::format("steps_per_second = {}", rate));
            put(scenario, "fish", {0, -20, 2});
            put(scenario, "dolphin", {0, -20, 0});
            Simulation simulation(scenario);
            runFor(simulation, 2);
            const SpeciesSnapshot fish = simulation.snapshot().species[0];
            const double fear = 0.5 / 0.75 * (1 - std::exp(-0.75 * 2));
            const double stamina = 1 - 0.5 / 0.6 * (1 - std::exp(-0.6 * 2));
            SHOAL_NEAR(fish.fear[0], fear, 2e-4);
            SHOAL_NEAR(fish.stamina[0], stamina, 2e-4);
            SHOAL_NEAR(fish.values("rules.memories.f")[0], fear, 2e-4);
            SHOAL_NEAR(fish.values("rules.memories.s")[0], stamina, 2e-4);
        }
    }

    void fearNarrowsTheSpacing() {
        Scenario scenario = still(
            "flock.spacing = 0.4\nflee.from = ['dolphin']\nfear = { rise = 1000, fade_time = 1e6, packing = "
            "0.5 }");
        put(scenario, "fish", {0, -20, 2});
        put(scenario, "fish", {0.5, -20, 2});
        put(scenario, "dolphin", {0, -20, 0});
        Simulation simulation(scenario);
        const float calm = pullOn(simulation, 1, "separation").x;
        runFor(simulation, 0.5);
        SHOAL_NEAR(pullOn(simulation, 1, "separation").x / calm, 1.0 / 8, 1e-3);
    }

    void farSightLeadsToTheSchoolWhereverTheCellsFall() {
        Random random(1, 0, 0, Purpose::Spawn);
        for (int trial = 0; trial < 30; ++trial) {
            Scenario scenario =
                still("far_sight = { radius = 6, weight = 2 }\nbrain.tick = 0.001", "boundary = 'periodic'");
            const Vec3 here(random.between(44, 56), -1, 49);
            const Vec3 way = random.direction();
            put(scenario, "fish", here);
            put(scenario, "fish", here + Vec3(0, 0, 20));
            for (int fish = 0; fish < 5; ++fish) put(scenario, "fish", here + way * 4.0F);
            const Simulation simulation(scenario);
            SHOAL_NEAR(glm::distance(pullOn(simulation, 1, "school"), way * 2.0F), 0, 1e-3);
            QCOMPARE(pullOn(simulation, 2, "school"), Vec3(0));
        }
    }

    void aStartleIsCopiedWithItsChanceAndDelay() {
        constexpr int kPairs = 900;
        for (const int rate : {15, 25, 60}) {
            Scenario scenario = still("startle = { distance = 0.3, delay = 0.1 }",
                                      fmt::format("steps_per_second = {}", rate));
            for (int fish = 0; fish < 2 * kPairs; ++fish)
                put(scenario, "fish",
                    Vec3(fish % 30 * 3 - 45, fish < kPairs ? -20 : -20.4, fish % kPairs / 30 * 3 - 45));
            for (int id = 1; id <= kPairs; ++id)
                scenario.schedule.push_back(
                    {.command = {.action = Action::Startle, .id = static_cast<CreatureId>(id)}});
            Simulation simulation(scenario);
            std::map<CreatureId, double> delays;
            while (simulation.time() < 0.3) {
                simulation.step();
                const SpeciesSnapshot fish = simulation.snapshot().species[0];
                for (std::size_t row = 0; row < fish.size(); ++row) {
                    if (fish.startled[row] > 0 && fish.id[row] > kPairs)
                        delays.try_emplace(fish.id[row], simulation.time() - 1.0 / rate);
                }
            }
            SHOAL_NEAR(static_cast<double>(delays.size()) / kPairs, std::pow(0.75, 4), 0.05);
            double sum = 0;
            for (const auto& [id, delay] : delays) sum += delay;
            SHOAL_NEAR(sum / static_cast<double>(delays.size()), 0.1, 0.006);
        }
    }

    void onlyAPredatorAboutToHitStartles() {
        for (const float speed : {-6.0F, 4.0F, 6.0F}) {
            Scenario scenario =
                still("flee.from = ['dolphin']\nstartle.contact_time = 0.4", "", "body.radius = 0.3");
            put(scenario, "fish", {2.3, -20, 0});
            put(scenario, "dolphin", {0, -20, 0}, {speed, 0, 0});
            QCOMPARE(pullOn(Simulation(scenario), 1, "startle").x > 0, speed > 2 / 0.4);
        }
    }

    void freshFishDodgeUnlessThatIsSwitchedOff() {
        for (const double dodge : {0.0, 1.0}) {
            Scenario scenario = still(
                fmt::format("stamina.dodge = {}", dodge), "",
                "swim.thrust = 0\nhunt = { prey = ['fish'], strike_success = 1, strike_interval = 0.01 }");
            put(scenario, "fish", {0.3, -20, 0});
            put(scenario, "dolphin", {0, -20, 0});
            QCOMPARE(eventsOf(recordRun(scenario, 1), EventKind::Death).size(), dodge == 0 ? 1U : 0U);
        }
    }

    void aHerderCirclesBelowTheSchool() {
        Scenario scenario = still("", "boundary = 'open'\nsteps_per_second = 30",
                                  "swim.speed = 1.5\nbrain.tick = 0.05\nhunt.prey = ['fish']\nherd = { gap = "
                                  "2, below_degrees = 45, dashers = 0, weight = 10 }");
        put(scenario, "dolphin", {40, -10, 0});
        const Vec3 center(49, -20, 0);
        for (const float side : {-6.0F, 6.0F}) put(scenario, "fish", center + Vec3(side, 0, 0));
        Simulation simulation(scenario);
        runFor(simulation, 40);
        const Vec3 offset =
            Space(scenario.world).offset(center, simulation.snapshot().species[1].position[0]);
        const double expected = (6 * std::sqrt(5.0 / 3) + 2) * std::sqrt(0.5);
        SHOAL_NEAR(offset.y, -expected, 0.1);
        SHOAL_NEAR(glm::length(math::level(offset)), expected, 0.4);
        QVERIFY(simulation.records().locks.empty());
    }

    void herdersTakeTurnsToDashAndToBreathe() {
        // The share of the time in which more than one hunts, and in which more than one is going for air.
        const auto overlaps = [](const std::string& most) {
            const std::vector<Setting> settings{{"species.fish.count", "60"},
                                                {"species.dolphin.herd.dashers", most},
                                                {"species.dolphin.herd.breathers", most},
                                                {"species.dolphin.hunt.lethal", "false"}};
            Simulation simulation(loadScenario("sardine-run", settings).scenario);
            glm::dvec2 shares(0);
            for (int second = 0; second < 90; ++second) {
                runFor(simulation, 1);
                const std::vector<State> states = simulation.snapshot().species[1].state;
                shares += glm::dvec2(std::ranges::count(states, State::Hunt) > 1,
                                     std::ranges::count(states, State::Surface) > 1) /
                          90.0;
            }
            return shares;
        };
        const glm::dvec2 inTurns = overlaps("1");
        const glm::dvec2 free = overlaps("8");
        QVERIFY(free.x > 0.2 && free.y > 0.2);
        QVERIFY(inTurns.x < free.x / 2 && inTurns.y < free.y / 2);
    }

    void everyKeyMayBeDrawnFollowACurveAndBeResumed() {
        std::vector<Setting> settings{{"species.fish.count", "200"},
                                      {"species.dolphin.spawn.center", "[-3, -12, 0]"}};
        const Scenario plain = loadScenario("sardine-run").scenario;
        std::vector<ScheduledCommand> curves;
        for (const std::string key : {"fish.flee.ramp",        "fish.flee.angle_degrees",
                                      "fish.far_sight.radius", "fish.far_sight.weight",
                                      "fish.fear.rise",        "fish.fear.fade_time",
                                      "fish.fear.packing",     "fish.fear.huddling",
                                      "fish.stamina.drain",    "fish.stamina.recovery_time",
                                      "fish.stamina.dodge",    "fish.startle.contact_time",
                                      "fish.startle.duration", "fish.startle.weight",
                                      "fish.startle.interval", "fish.startle.delay",
                                      "fish.startle.distance", "dolphin.herd.sight",
                                      "dolphin.herd.gap",      "dolphin.herd.below_degrees",
                                      "dolphin.herd.weight",   "dolphin.herd.reach",
                                      "dolphin.herd.dashers",  "dolphin.herd.breathers"}) {
            const double value = *fieldOf(plain, findParameter(plain, "species." + key));
            settings.push_back({"species." + key, fmt::format("uniform({}, {})", 0.6 * value, value)});
            curves.push_back({.command = {.key = "species." + key, .value = fmt::to_string(0.8 * value)},
                              .until = 5,
                              .curve = ValueCurve::Ramp,
                              .to = 0.7 * value});
        }
        Scenario scenario = loadScenario("sardine-run", settings).scenario;
        scenario.schedule = curves;
        Simulation whole(scenario, {.threads = 1});
        runFor(whole, 2);
        Simulation resumed(scenario, whole.checkpoint(), {.threads = 2, .fewestSharedRows = 1});
        runFor(whole, 2);
        runFor(resumed, 2);
        QCOMPARE(resumed.stateHash(), whole.stateHash());
        QVERIFY(std::ranges::max(whole.snapshot().species[0].fear) > 0.5F);
    }
};

SHOAL_TEST(GroupHuntTest)
#include "group_hunt_test.moc"
