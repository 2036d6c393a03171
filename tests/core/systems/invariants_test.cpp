#include <rapidcheck.h>

#include <numeric>
#include <set>

#include "core/scenario/scenario_file.h"
#include "core/scenario/space.h"
#include "core/scenario/validation/validation.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

/// What must hold in any valid scenario.
class InvariantsTest : public QObject {
    Q_OBJECT

    static int anyBelow(int end) { return *rc::gen::resize(100, rc::gen::inRange(0, end)); }
    static bool maybe() { return anyBelow(2) == 0; }
    static double anyOf(std::vector<double> values) {
        return values[anyBelow(static_cast<int>(values.size()))];
    }

    static Species anySpecies(const std::string& name, const Names& everyone, bool periodic) {
        const Names others{everyone[anyBelow(static_cast<int>(everyone.size()))]};
        Species species{.name = name, .count = anyBelow(160), .color = "#112233"};
        species.body = {.radius = anyOf({0.01, 0.06, 0.5}),
                        .mass = anyOf({0.01, 1, 500}),
                        .drag_coefficient = anyOf({0, 1})};
        species.swim = {.gait = maybe() ? Gait::BurstCoast : Gait::Continuous,
                        .speed = anyOf({0, 1, 15}),
                        .drag = anyOf({0, 2, 100}),
                        .burn_spread = anyOf({0, 2}),
                        .strength_spread = anyOf({0, 0.3}),
                        .min_speed = 0,
                        .max_speed = 30,
                        .max_acceleration = anyOf({1, 1000}),
                        .can_breach = !periodic && maybe()};
        species.brain.wander = anyOf({0, 1});
        if (maybe()) species.spawn = SpawnParams{.center = {0, -1, 0}, .radius = anyOf({0, 1})};
        if (maybe()) species.dash = DashParams{.chance = 0.5};
        if (anyBelow(4) > 0) {
            species.flock = FlockParams{.rule = maybe() ? FlockRule::Reynolds : FlockRule::Couzin,
                                        .radius = anyOf({0.3, 1, 3}),
                                        .blind_degrees = anyOf({0, 0, 90}),
                                        .neighbors = static_cast<int>(anyOf({0, 0, 3})),
                                        .spiral_degrees = anyOf({0, 83}),
                                        .attraction_width = 1};
        }
        if (maybe()) {
            species.flee = FleeParams{.from = others,
                                      .radius = anyOf({0.5, 3}),
                                      .ramp = anyOf({0, 1}),
                                      .angle_degrees = anyOf({0, 40})};
        }
        if (maybe())
            species.startle = StartleParams{.interval = anyOf({0, 3}), .distance = anyOf({0, 0.3, 5})};
        if (maybe()) species.fear = FearParams{.rise = anyOf({2, 1000}), .packing = anyOf({0.5, 1})};
        if (maybe()) species.stamina = StaminaParams{.drain = anyOf({0.06, 1000})};
        if (maybe()) species.far_sight = FarSightParams{.radius = anyOf({0.1, 3})};
        if (maybe()) species.herd = HerdParams{.sight = anyOf({1, 30})};
        if (maybe())
            species.hunt = HuntParams{.prey = others,
                                      .radius = 3,
                                      .duration = 1,
                                      .lethal = maybe(),
                                      .strike_from = maybe() ? StrikeFrom::Mouth : StrikeFrom::Center,
                                      .strike_at = maybe() ? StrikeAt::Any : StrikeAt::Target,
                                      .strike_interval = 0.3};
        if (species.hunt && maybe()) {
            species.rules = RulesParams{.throttle = "2 * random()",
                                        .target = "random() - length(prey.school.offset) - prey.pursuers",
                                        .give_up = "chase.strikes > catches + pod.hunting",
                                        .strike = "prey.chance * light + prey.school.size / 1000"};
        }
        if (maybe()) species.shelter = ShelterParams{.reach = anyOf({1, 100}), .wary = anyOf({0, 3})};
        if (!periodic && maybe()) {
            species.oxygen = OxygenParams{.drain = anyOf({0.0167, 0.6}),
                                          .effort_cost = anyOf({0, 2}),
                                          .refill_slowing = anyOf({0, 1}),
                                          .foresight = anyOf({0, 2}),
                                          .idle_ascent = anyOf({0, 5})};
            if (maybe()) {
                species.oxygen = OxygenParams{.model = OxygenModel::Breaths,
                                              .foresight = anyOf({0, 2}),
                                              .store = anyOf({0.3, 36}),
                                              .breath_time = anyOf({0.01, 0.7}),
                                              .urge = anyOf({0, 100}),
                                              .pause = anyOf({0, 1})};
            }
            species.oxygen->always_slopes = maybe();
        }
        if (maybe()) {
            species.life = LifeParams{.lifespan = 4,
                                      .maturity = 1,
                                      .starve_time = anyOf({2, 90}),
                                      .swim_cost = 0.001,
                                      .diet = {"plankton", "kelp"},
                                      .birth_rate = 0.8,
                                      .crowding = 50};
        }
        return species;
    }

    static Scenario anyScenario() {
        Scenario scenario{.seed = static_cast<std::uint64_t>(anyBelow(1'000'000))};
        const bool periodic = anyBelow(3) == 0;
        const bool open = !periodic && anyBelow(3) == 0;
        scenario.world = {.size = {anyOf({6, 15, 4000}), anyOf({6, 9}), anyOf({6, 11})},
                          .boundary = periodic  ? Boundary::Periodic
                                      : open    ? Boundary::Open
                                      : maybe() ? Boundary::Cylinder
                                                : Boundary::Walls,
                          .planar = anyBelow(4) == 0,
                          .steps_per_second = static_cast<int>(anyOf({1, 10, 30})),
                          .wall_peak = anyOf({0, 40})};
        if (maybe()) scenario.drafting = DraftingParams{.segments = 1 + anyBelow(4)};
        if (maybe()) scenario.collisions = CollisionsParams{.restitution = anyOf({0, 1})};
        if (!periodic && !open && maybe()) scenario.kelp = KelpParams{.count = 6};
        if (maybe()) scenario.plankton.emplace();
        if (maybe()) scenario.day = DayParams{.length = anyOf({1, 600})};
        if (maybe())
            scenario.current =
                CurrentParams{.velocity = {anyOf({0.2, -10}), anyOf({0, 1}), 0.5}, .period = anyOf({0, 2})};
        if (!periodic && !open && !scenario.world.planar) {
            if (maybe())
                scenario.terrain = TerrainParams{.seed = anyBelow(1000),
                                                 .crest = anyOf({0, 0.95}),
                                                 .roughness = anyOf({1, 3}),
                                                 .knolls = 2};
            if (maybe()) scenario.coral = CoralParams{.count = anyBelow(4), .room = anyBelow(30)};
        }
        Names names{"a", "b", "c"};
        names.resize(1 + anyBelow(3));
        for (const std::string& name : names) scenario.species.push_back(anySpecies(name, names, periodic));
        if (maybe()) {
            scenario.zones = {{.name = "net",
                               .center = {0, -2, 0},
                               .fished = names,
                               .mortality = anyOf({0, 0.3}),
                               .quota = anyOf({0, 9})}};
        }
        RC_PRE(findErrors(scenario).empty());
        RC_LOG() << toToml(scenario);
        return scenario;
    }

    static bool isSound(const Snapshot& now) {
        const Space space(now.scenario->world);
        for (std::size_t index = 0; index < now.species.size(); ++index) {
            const SpeciesSnapshot& creatures = now.species[index];
            for (std::size_t row = 0; row < creatures.size(); ++row) {
                Vec3 position = creatures.position[row];
                if (now.scenario->species[index].swim.can_breach && position.y > 0) position.y = 0;
                if (now.seabed && position.y < now.seabed->floor.at(position) - space.slack()) return false;
                const bool sound = space.nearestInWater(position) == position &&
                                   std::isfinite(glm::length(creatures.velocity[row])) &&
                                   std::abs(glm::length(creatures.heading[row]) - 1) < 1e-3;
                if (!sound) return false;
            }
        }
        return true;
    }

    /// The rows of each creature's neighbors, by brute force; empty when a pair is too near the radius to
    /// call.
    static std::optional<std::vector<std::vector<std::uint32_t>>> bruteForceNeighbors(const Snapshot& now) {
        const SpeciesSnapshot& creatures = now.species[0];
        const Space space(now.scenario->world);
        const double radius = now.scenario->species[0].perceptionRadius();
        std::vector<std::vector<std::uint32_t>> neighbors(creatures.size());
        for (std::uint32_t a = 0; a < creatures.size(); ++a) {
            for (std::uint32_t b = 0; b < creatures.size(); ++b) {
                const double distance =
                    glm::length(space.offset(creatures.position[a], creatures.position[b]));
                if (a != b && std::abs(distance - radius) < (space.periodic ? space.slack() / 4 : 1e-6))
                    return std::nullopt;
                if (a != b && distance < radius) neighbors[a].push_back(b);
            }
        }
        return neighbors;
    }

    static bool holds(const std::function<void()>& property) { return rc::check(property); }

private Q_SLOTS:
    void staysFiniteInsideAndAccountedFor() {
        QVERIFY(holds([] {
            const Scenario scenario = anyScenario();
            Simulation simulation(scenario);
            const auto start = static_cast<std::ptrdiff_t>(simulation.headCount());
            std::set<std::pair<CreatureId, Tick>> open;
            Snapshot now;
            while (simulation.time() < 3) {
                simulation.step();
                simulation.snapshot(now);
                RC_ASSERT(isSound(now));
                for (const ActiveHunt& hunt : now.hunts)
                    open.emplace(now.species[hunt.hunter.species].id[hunt.hunter.row], hunt.start);
            }
            const RecordBatch& records = simulation.records();
            const auto deaths = eventsOf(records, EventKind::Death);
            RC_ASSERT(start + std::ssize(eventsOf(records, EventKind::Birth)) - std::ssize(deaths) ==
                      static_cast<std::ptrdiff_t>(now.headCount()));

            std::set<std::pair<CreatureId, Tick>> ended;
            std::set<CreatureId> eaten;
            for (const HuntRecord& hunt : records.hunts) {
                RC_ASSERT(ended.emplace(hunt.hunter, hunt.start).second);
                if (hunt.outcome == HuntOutcome::Caught) RC_ASSERT(eaten.insert(hunt.prey).second);
                open.erase({hunt.hunter, hunt.start});
            }
            RC_ASSERT(open.size() == now.hunts.size());
            RC_ASSERT(std::ranges::count(deaths, DeathCause::Predation, &EventRecord::cause) ==
                      std::ssize(eaten));
        }));
    }

    void anyInstructionSetAndAnyRestoreGiveTheSameBits() {
        QVERIFY(holds([] {
            const Scenario scenario = anyScenario();
            Simulation best(scenario);
            Simulation other(scenario, {.simd = static_cast<SimdTarget>(1 + anyBelow(3))});
            for (int step = 0; step < 12; ++step) {
                best.step();
                other.step();
                if (step == 8) best = Simulation(scenario, best.checkpoint());
            }
            RC_ASSERT(best.stateHash() == other.stateHash());
        }));
    }

    void theGridFindsWhatBruteForceFinds() {
        QVERIFY(holds([] {
            Scenario scenario = anyScenario();
            scenario.species[0].flock = FlockParams{.radius = anyOf({0.3, 1, 3})};
            Simulation simulation(scenario, {.sampling = {.seconds = 0}});
            for (int step = 0; step < 3; ++step) {
                simulation.records().clear();
                simulation.step();
            }
            const Snapshot now = simulation.snapshot();
            const SpeciesSnapshot& creatures = now.species[0];
            const auto expected = bruteForceNeighbors(now);
            RC_PRE(expected.has_value());
            for (std::size_t row = 0; row < creatures.size(); row += 5) {
                std::vector<std::uint32_t> found = simulation.snapshot(creatures.id[row]).focus->neighbors;
                std::ranges::sort(found);
                RC_ASSERT(found == (*expected)[row]);
            }

            // Schools come from the flood fill, and their spacing from the SIMD sweep.
            std::vector<std::uint32_t> group(creatures.size());
            std::iota(group.begin(), group.end(), 0);
            for (std::size_t row = 0; row < creatures.size(); ++row) {
                for (const std::uint32_t other : (*expected)[row]) {
                    if (group[other] != group[row]) std::ranges::replace(group, +group[other], +group[row]);
                }
            }
            const Space space(scenario.world);
            double members = 0;
            double spacing = 0;
            for (std::size_t row = 0; row < creatures.size(); ++row) {
                if (std::ranges::count(group, group[row]) < 3) continue;
                float nearest = 1e9F;
                for (const std::uint32_t other : (*expected)[row]) {
                    nearest = std::min(nearest, glm::length(space.offset(creatures.position[row],
                                                                         creatures.position[other])));
                }
                ++members;
                spacing += nearest;
            }
            for (const SchoolSample& school : simulation.records().schools) {
                if (school.species != 0) continue;
                members -= school.size;
                spacing -= school.nearestNeighbor * school.size;
            }
            RC_ASSERT(members == 0);
            RC_ASSERT(std::abs(spacing) < 1e-3 + 4 * space.slack());
        }));
    }

    void fishOnOnePointMoveApart_data() {
        QTest::addColumn<QString>("swim");
        QTest::newRow("burst and coast") << "{}";
        QTest::newRow("continuous") << R"({ gait = "continuous", min_speed = 0 })";
    }
    void fishOnOnePointMoveApart() {
        QFETCH(QString, swim);
        Scenario scenario =
            scenarioOf("[species.fish]\nflock = {}\nbrain = { wander = 0 }\nswim = " + swim.toStdString());
        scenario.place.assign(50, {"fish", {0, -7, 0}});
        Simulation simulation(scenario);
        runFor(simulation, 3);
        QVERIFY(isSound(simulation.snapshot()));
        QVERIFY(simulation.records().schools.back().nearestNeighbor > 0.2F);
    }

    void anEmptyWorldGoesOn() {
        Simulation simulation(loadScenario("reef").scenario);
        runFor(simulation, 2);
        simulation.apply({.action = Action::Remove});
        simulation.records().clear();
        runFor(simulation, 1);
        QCOMPARE(simulation.records().populations.size(), 3U);
        for (const PopulationSample& sample : simulation.records().populations) QCOMPARE(sample.count, 0U);
        QVERIFY(simulation.records().schools.empty());
    }
};

SHOAL_TEST(InvariantsTest)
#include "invariants_test.moc"
