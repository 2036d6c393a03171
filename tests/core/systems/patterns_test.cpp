#include "core/mechanisms/patterns/watch.h"
#include "core/records/result_tables.h"
#include "core/world/row_sorter.h"
#include "core/world/spawning.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

namespace staged_patterns {

/// Where a fish is at a time, from its place at rest and a number of its own from 0 to 1.
using FishPath = std::function<Vec3(Vec3 rest, float own, float time)>;
using HunterPath = std::function<Vec3(float time)>;

struct Staging {
    FishPath fish;
    HunterPath hunter = [](float) { return Vec3(0, 0, 25); };
    float radius = 3.5F;
    float seconds = 8;
};

constexpr int kStagedFish = 600;
constexpr Vec3 kAlongX{1, 0, 0};

float rise(float from, float to, float value) {
    return glm::smoothstep(from, to, value);
}

/// Moves fish 0.2 m long that cruise at 1 m/s, all times `scale`, about a center in a world that wraps.
std::vector<PatternRecord> patternsOf(const Staging& staging, Vec3 center, float scale) {
    Scenario scenario =
        scenarioOf(fmt::format(R"(
        world = {{ size = [{0}, {0}, {0}], boundary = "periodic", steps_per_second = 10 }}
        species.fish = {{ count = {1}, body.length = {2}, swim.speed = {3}, flock.radius = {4} }}
        species.hunter = {{ count = 1, body.length = {5} }})",
                               60 * scale, kStagedFish, 0.2 * scale, scale, 1.6 * scale, 2.4 * scale));
    World world(scenario, {});
    populate(world, {});
    Population& school = world.populations[0];
    Workers workers(1);
    const std::array<SpeciesIndex, 1> hunters{1};
    PatternMemory memory;
    std::vector<PatternRecord> found;
    std::array sorters{RowSorter(SimulationOptions().simd), RowSorter(SimulationOptions().simd)};
    const auto move = [&](Population& population, std::size_t row, const HunterPath& path) {
        const auto time = static_cast<float>(world.scenario->seconds(world.tick));
        population.position.set(row, world.space.nearestInWater((center + path(time)) * scale));
        population.velocity.set(row, (path(time) - path(time - 0.02F)) * 50.0F * scale);
    };
    for (world.tick = 1; world.tick <= world.steps(staging.seconds); ++world.tick) {
        for (std::size_t row = 0; row < school.size(); ++row) {
            Random random(1, school.id[row], 0, Purpose::Spawn);
            const Vec3 direction = random.direction();
            const Vec3 rest = direction * staging.radius * static_cast<float>(std::cbrt(random.uniform()));
            const auto own = static_cast<float>(random.uniform());
            move(school, row, [&](float time) { return staging.fish(rest, own, time); });
        }
        move(world.populations[1], 0, staging.hunter);
        for (Population& each : world.populations) sorters.at(each.index).sort(each, workers);
        watchSchool({world, school, hunters, memory, found});
    }
    return found;
}

/// The hunter crosses the center at 3 s. Each fish gives way, and ends `along` its path.
Staging passThrough(float along, bool closes, float aside = 0) {
    const auto hunter = [aside](float time) { return Vec3(4 * (time - 3), 0, aside); };
    return {[=](Vec3 rest, float, float time) {
                const float passed = hunter(time).x - rest.x;
                const Vec3 outward = glm::normalize(Vec3(0, rest.y, rest.z - aside));
                return rest + outward * 1.5F * (rise(-5, 0, passed) - (closes ? rise(3, 11, passed) : 0)) +
                       kAlongX * along * rise(-3, 3, passed);
            },
            hunter, 2.5F};
}

/// For a second from 2 s, around a hunter in their middle.
Staging scatter(float speed, bool outward) {
    return {[=](Vec3 rest, float, float time) {
                return rest +
                       (outward ? glm::normalize(rest) : kAlongX) * speed * std::clamp(time - 2, 0.0F, 1.0F);
            },
            [](float) { return Vec3(0); }};
}

/// Those beyond `edge` leave from 3 s on.
Staging parting(float edge, float returnsAt) {
    return {.fish =
                [=](Vec3 rest, float, float time) {
                    const float away = rise(3, 6, time) - rise(returnsAt, returnsAt + 3, time);
                    return rest + kAlongX * (rest.x > edge ? 5 * away : 0);
                },
            .seconds = 14};
}

/// Each fish bursts at 2.5 m/s for 0.4 s, from its own moment on.
Staging bursts(const std::function<float(Vec3 rest, float own)>& delay) {
    return {[=](Vec3 rest, float own, float time) {
        return rest + Vec3(0, 2.5F, 0) * std::clamp(time - 2 - delay(rest, own), 0.0F, 0.4F);
    }};
}

Staging burstsAlongX(float speed) {
    return bursts([speed](Vec3 rest, float) { return (rest.x + 3.5F) / speed; });
}

Staging gathered(float radius, bool mills) {
    return {.fish =
                [=](Vec3 rest, float, float time) {
                    if (!mills) return rest + kAlongX * time;
                    const float cos = std::cos(time / radius);
                    const float sin = std::sin(time / radius);
                    return Vec3(rest.x * cos - rest.z * sin, rest.y, rest.x * sin + rest.z * cos);
                },
            .radius = radius,
            .seconds = 12};
}

std::vector<PatternRecord> only(Pattern pattern, std::vector<PatternRecord> records) {
    std::erase_if(records, [&](const PatternRecord& record) { return record.pattern != pattern; });
    return records;
}

Scenario sardines(const std::vector<Setting>& settings) {
    return loadScenario("sardine-run", settings).scenario;
}

/// A dolphin swims straight through the settled school at 4 m/s.
std::vector<PatternRecord> patternsOfAPass(const std::string& fleeAngle) {
    Scenario scenario =
        sardines({{"species.dolphin.count", "0"}, {"species.fish.flee.angle_degrees", fleeAngle}});
    Simulation settling(scenario);
    runFor(settling, 12);
    const SpeciesSnapshot fish = settling.snapshot().species[0];
    Vec3 meeting(0);
    for (std::size_t row = 0; row < fish.size(); ++row) {
        scenario.place.push_back({"fish", toTriple(fish.position[row]), toTriple(fish.velocity[row])});
        meeting += (fish.position[row] + 2.0F * fish.velocity[row]) / static_cast<float>(fish.size());
    }
    scenario.place.push_back({"dolphin", toTriple(meeting - 11.0F * kAlongX), {4, 0, 0}});
    scenario.species[0].count = 0;
    scenario.species[1] = {
        .name = "dolphin",
        .body = scenario.species[1].body,
        .swim = {.gait = Gait::Continuous, .speed = 4, .drag = 0, .min_speed = 4, .max_speed = 4},
        .brain = {.wander = 0}};
    return recordRun(scenario, 10, {}).patterns;
}

std::string linesOf(const Scenario& scenario, const std::vector<PatternRecord>& records) {
    CsvWriter csv;
    for (const PatternRecord& record : records) writeRow(csv, scenario, record);
    return csv.text();
}

class PatternsTest : public QObject {
    Q_OBJECT

    /// Once, in the middle of the world and, ten times smaller, across its corner; never in a control.
    static void expect(Pattern pattern, const Staging& staging, Pair start,
                       const std::vector<Staging>& controls) {
        for (const auto& [center, scale] : {std::pair(Vec3(0, -30, 0), 1.0F), {Vec3(30, 0, 30), 0.1F}}) {
            const std::vector<PatternRecord> found = only(pattern, patternsOf(staging, center, scale));
            QCOMPARE(found.size(), 1U);
            const PatternRecord& record = found[0];
            QVERIFY2(
                record.start >= 10 * start[0] && record.start <= 10 * start[1] && record.tick > record.start,
                fmt::format("from step {} to {}", record.start, record.tick).c_str());
            const Space space(WorldParams{.size = {60, 60, 60}, .boundary = Boundary::Periodic});
            QVERIFY(glm::length(space.offset(center, record.place / scale)) < 3);
            QVERIFY(record.radius > scale && record.radius < 5 * scale);
            QVERIFY(record.size >= 20 && record.size < 1.1 * kStagedFish);
        }
        for (std::size_t index = 0; index < controls.size(); ++index) {
            QVERIFY2(only(pattern, patternsOf(controls[index], {0, -30, 0}, 1)).empty(),
                     fmt::format("control {}", index).c_str());
        }
    }

private Q_SLOTS:
    void aFountainPartsStreamsTailwardAndCloses() {
        expect(Pattern::Fountain, passThrough(-1.5F, true), {1, 3},
               {passThrough(1.5F, true), passThrough(-1.5F, false), passThrough(-1.5F, true, 3)});
    }

    void aFlashExpansionIsFastAndOnEverySide() {
        expect(Pattern::Flash, scatter(2, true), {2, 2.4}, {scatter(0.7F, true), scatter(2, false)});
    }

    void aSplitIsLargeAndLasts() {
        expect(Pattern::Split, parting(0.8F, 100), {3, 5}, {parting(2.5F, 100), parting(0.8F, 6)});
    }

    void aWaveOutrunsTheFishAndTheHunter() {
        Staging driven = burstsAlongX(6);
        driven.hunter = [](float time) { return kAlongX * (6 * (time - 2) - 6); };
        expect(Pattern::Wave, burstsAlongX(6), {2, 2.4},
               {burstsAlongX(1.5F), burstsAlongX(1000), bursts([](Vec3, float own) { return own; }), driven});
    }

    void aBallIsPackedAndGoesNowhere() {
        expect(Pattern::Ball, gathered(2, true), {0, 1}, {gathered(5, true), gathered(2, false)});
    }

    void aFountainNeedsFlightAtAnAngle() {
        QCOMPARE(only(Pattern::Fountain, patternsOfAPass("40")).size(), 1U);
        QVERIFY(only(Pattern::Fountain, patternsOfAPass("0")).empty());
    }

    void aStartleIsAWaveOnlyInAPackedSchool() {
        const auto waves = [](const std::string& spacing) {
            Simulation simulation(
                sardines({{"species.dolphin.count", "0"}, {"species.fish.flock.spacing", spacing}}));
            runFor(simulation, 15);
            simulation.apply({.action = Action::Startle, .id = 1});
            runFor(simulation, 3);
            return only(Pattern::Wave, simulation.records().patterns).size();
        };
        QCOMPARE(waves("0.2"), 1U);
        QCOMPARE(waves("0.5"), 0U);
    }

    void aSchoolThatIsLedTwoWaysSplits() {
        const auto splits = [](const std::string& way) {
            const Scenario scenario =
                sardines({{"species.dolphin.count", "0"},
                          {"species.fish.count", "300"},
                          {"species.fish.rules.steer", "if(time > 3, 10 * " + way + ", vec(0, 0, 0))"}});
            return only(Pattern::Split, recordRun(scenario, 16, {}).patterns).size();
        };
        QCOMPARE(splits("unit(vec(position.x, 0, 0))"), 1U);
        QCOMPARE(splits("vec(1, 0, 0)"), 0U);
    }

    void aSchoolInPeaceShowsNothing() {
        QVERIFY(recordRun(sardines({{"species.dolphin.count", "0"}}), 30, {}).patterns.empty());
    }

    void theSardineRunShowsTheSamePatternsHoweverItIsRun() {
        const Scenario scenario = sardines({});
        Simulation whole(scenario, {.threads = 1});
        runFor(whole, 45);
        for (const Pattern pattern : {Pattern::Fountain, Pattern::Flash, Pattern::Ball})
            QVERIFY(!only(pattern, whole.records().patterns).empty());

        // The first part ends within a pattern.
        const SimulationOptions options{
            .sampling = {.seconds = 7, .schools = false}, .threads = 2, .fewestSharedRows = 1};
        Simulation first(scenario, options);
        runFor(first, scenario.seconds(only(Pattern::Fountain, whole.records().patterns).back().tick - 3));
        Simulation second(scenario, first.checkpoint(), options);
        Simulation unwatched(scenario, first.checkpoint(), {.sampling = {.enabled = false}});
        for (Simulation* each : {&second, &unwatched}) {
            runFor(*each, 45 - first.time());
            QCOMPARE(each->stateHash(), whole.stateHash());
        }
        QCOMPARE(linesOf(scenario, first.records().patterns) + linesOf(scenario, second.records().patterns),
                 linesOf(scenario, whole.records().patterns));
    }
};

SHOAL_TEST(PatternsTest)

}  // namespace staged_patterns

#include "patterns_test.moc"
