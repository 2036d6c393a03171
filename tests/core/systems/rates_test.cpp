#include <random>

#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

/// Seeded mixes of rates, curves, distributions, zones, steps and the order of lists, against closed forms.
class RatesTest : public QObject {
    Q_OBJECT

    std::mt19937 random_;

    double between(double low, double high) { return low + (high - low) * (random_() * 0x1p-32); }
    template <class Item>
    Item oneOf(std::initializer_list<Item> items) {
        return items.begin()[random_() % items.size()];
    }

    /// Fish that stay where they are, in a world of any kind.
    Scenario stillFish(int count) {
        Scenario scenario = scenarioOf("species.fish = { swim.speed = 0, brain = { wander = 0, tick = 9 } }");
        scenario.seed = random_();
        scenario.world.size = {40, 10, 40};
        scenario.world.wall_peak = 0;
        scenario.world.boundary = oneOf({Boundary::Walls, Boundary::Periodic, Boundary::Cylinder});
        scenario.world.steps_per_second = oneOf({1, 3, 10, 25});
        scenario.species[0].count = count;
        return scenario;
    }

    /// A rate from time 0 on: constant, or on a ramp or a sine that lasts for the run.
    struct Course {
        ValueCurve curve;
        double from, to, span;

        double at(double time) const {
            const double share = curve == ValueCurve::Ramp   ? time / span
                                 : curve == ValueCurve::Sine ? (1 - std::cos(2 * M_PI * time / span)) / 2
                                                             : 0;
            return std::lerp(from, to, share);
        }
        double sumUpTo(double end) const {
            double sum = 0;
            for (int part = 0; part < 2000; ++part) sum += at((part + 0.5) * end / 2000) * end / 2000;
            return sum;
        }
    };

    Course schedule(Scenario& scenario, const std::string& key, double most, double seconds) {
        const ValueCurve curve = oneOf({ValueCurve::Step, ValueCurve::Ramp, ValueCurve::Sine});
        const Course course{curve, between(0, most), between(0, most),
                            curve == ValueCurve::Sine ? between(2, 2 * seconds) : seconds};
        scenario.schedule.push_back({.command = {.key = key, .value = fmt::format("{}", course.from)},
                                     .until = seconds,
                                     .curve = curve,
                                     .to = course.to,
                                     .period = course.span});
        return course;
    }

    static double landed(const RecordBatch& records, const std::string& zone) {
        return static_cast<double>(std::ranges::count(records.landings, zone, &LandingRecord::zone));
    }

    static Zone everywhere(const char* name) {
        return {.name = name, .center = {0, -5, 0}, .size = {40, 10, 40}, .fished = {"fish"}};
    }

private Q_SLOTS:
    void init() { random_.seed(22); }

    void quotasLandTheirIntegralsThroughACheckpoint() {
        for (int trial = 0; trial < 40; ++trial) {
            Scenario scenario = stillFish(400);
            scenario.zones = {everywhere("a"), everywhere("b")};
            const double seconds = oneOf({4.0, 12.0, 30.0});
            const Course a = schedule(scenario, "zone.a.quota", 150 / seconds, seconds);
            const Course b = schedule(scenario, "zone.b.quota", 10 / seconds, seconds);
            std::ranges::shuffle(scenario.zones, random_);
            Simulation whole(scenario, {.threads = 1});
            runFor(whole, between(0, seconds));
            Simulation resumed(scenario, whole.checkpoint(), {.threads = 1});
            for (Simulation* each : {&whole, &resumed}) runFor(*each, seconds - each->time());
            QCOMPARE(resumed.stateHash(), whole.stateHash());
            // Less than one animal is still owed.
            SHOAL_NEAR(landed(whole.records(), "a"), a.sumUpTo(seconds) - 0.5, 0.501);
            SHOAL_NEAR(landed(whole.records(), "b"), b.sumUpTo(seconds) - 0.5, 0.501);
        }
    }

    /// Baranov's catch equation, summed over the fish and over time.
    void fleetsShareAsTheirRatesDo() {
        for (int trial = 0; trial < 25; ++trial) {
            Scenario scenario = stillFish(4000);
            scenario.zones = {everywhere("all"), everywhere("ball"), everywhere("rest")};
            scenario.zones[1].shape = ZoneShape::Ball;
            scenario.zones[1].radius = between(5, 18);
            scenario.zones[2].shape = ZoneShape::Outside;
            scenario.zones[2].of = "ball";
            const double radius = scenario.zones[1].radius;
            // A step holds a rate's mean, so fleets that take most in one step are given constant rates.
            const bool fierce = trial % 3 == 0;
            std::map<std::string, Course> courses;
            for (Zone& zone : scenario.zones) {
                if (fierce) zone.mortality = between(0, 20);
                courses[zone.name] = fierce ? Course{ValueCurve::Step, zone.mortality, 0, 1}
                                            : schedule(scenario, "zone." + zone.name + ".mortality", 0.3, 4);
            }
            std::ranges::shuffle(scenario.zones, random_);
            Simulation simulation(scenario, {.sampling = {.enabled = false}, .threads = 1});
            const SpeciesSnapshot fish = simulation.snapshot().species[0];
            std::map<std::string, double> stock, expected;
            for (std::size_t row = 0; row < fish.size(); ++row) {
                const Vec3 offset = fish.position[row] - Vec3(0, -5, 0);
                ++stock[glm::length(offset) <= radius ? "ball" : "rest"];
            }
            for (auto& [part, left] : stock) {
                for (int slice = 0; slice < 1000; ++slice) {
                    const double own = courses[part].at((slice + 0.5) * 0.004);
                    const double all = courses["all"].at((slice + 0.5) * 0.004);
                    const double caught = left * -std::expm1(-(own + all) * 0.004);
                    expected[part] += caught * own / (own + all);
                    expected["all"] += caught * all / (own + all);
                    left -= caught;
                }
            }
            runFor(simulation, 4);
            for (const auto& [zone, count] : expected)
                SHOAL_NEAR(landed(simulation.records(), zone), count,
                           4 * std::sqrt(count * (1 - count / 4000)) + 1);
        }
    }

    void quotasShareAStockThatRunsOut() {
        double lead = 0;
        for (int trial = 0; trial < 100; ++trial) {
            Scenario scenario = stillFish(41);
            scenario.zones = {everywhere("a"), everywhere("b"), everywhere("c")};
            scenario.zones[0].quota = scenario.zones[1].quota = 1000;
            scenario.zones[2].quota = 2000;
            const RecordBatch records = recordRun(scenario, 1, {.threads = 1});
            SHOAL_NEAR(landed(records, "c"), 20.5, 0.6);
            lead += landed(records, "a") - landed(records, "b");
        }
        SHOAL_NEAR(lead, 0, 1);
    }

    void aTieOfQuotasFavorsNeither() {
        double first = 0;
        for (int trial = 0; trial < 200; ++trial) {
            Scenario scenario = stillFish(1);
            scenario.zones = {everywhere("a"), everywhere("b")};
            scenario.zones[0].quota = scenario.zones[1].quota = 1;
            first += landed(recordRun(scenario, 1, {.threads = 1}), "a");
        }
        SHOAL_NEAR(first, 100, 28);
    }

    /// A hunter waits 1 / rate on average, and then chases for the hunt's duration.
    void huntsComeAtTheirRateWhateverTheBrainTick() {
        for (int trial = 0; trial < 15; ++trial) {
            Scenario scenario = stillFish(1);
            scenario.world.boundary = Boundary::Walls;
            const int steps = scenario.world.steps_per_second = oneOf({5, 20});
            const double slow = between(0.3, 1);
            const double fast = between(1, 5);
            const double duration = oneOf({0.2, 1.0});
            const std::string toml = fmt::format(R"(
                species.fish = {{}}
                [species.seal]
                count = 60
                brain.tick = 'uniform({}, 3)'
                hunt = {{ prey = ['fish'], trigger = 'rate', rate = 'either({}, {})', lethal = false, duration = {}, radius = 99 }})",
                                                 1.0 / steps, slow, fast, duration);
            scenario.species.push_back(scenarioOf(toml).species[1]);
            Simulation simulation(scenario, {.sampling = {.enabled = false}, .threads = 1});
            runFor(simulation, 5);
            simulation.records().clear();
            runFor(simulation, 30);
            const SpeciesSnapshot seals = simulation.snapshot().species[1];
            double expected = 0;
            for (const float rate : seals.values("hunt.rate")) expected += 30 / (1 / rate + duration);
            SHOAL_NEAR(simulation.records().hunts.size(), expected, 4 * std::sqrt(expected));
        }
    }

    void birthsComeAtTheirRateWhateverTheBrainTick() {
        for (int trial = 0; trial < 10; ++trial) {
            const double rate = between(0.2, 3);
            Scenario scenario = scenarioOf(fmt::format(R"(
                seed = {}
                world.steps_per_second = 5
                plankton.initial = 1e6
                [species.fish]
                brain.tick = {}
                life = {{ diet = ["plankton"], plankton_gain = 10, plankton_use = 0, maturity = 100, birth_rate = {}, crowding = 1e9, crowding_radius = 0.01 }})",
                                                       trial, oneOf({0.2, 1.0, 4.0}), rate));
            scenario.place.assign(100, {.species = "fish", .position = {0, -7, 0}, .age = 100});
            const RecordBatch records =
                recordRun(scenario, 8, {.sampling = {.enabled = false}, .threads = 1});
            SHOAL_NEAR(eventsOf(records, EventKind::Birth).size(), 800 * rate, 4 * std::sqrt(800 * rate));
        }
    }

    void nobodyStarvesBetweenTwoDecisionsInPlenty() {
        Simulation simulation(scenarioOf(R"(
            world.steps_per_second = 5
            plankton.initial = 1e6
            species.fish = { count = 20, brain.tick = 10, life = { diet = ["plankton"], starve_time = 5, plankton_gain = 1, birth_rate = 0 } })"));
        runFor(simulation, 30);
        QCOMPARE(simulation.count(0), 20U);
    }
};

SHOAL_TEST(RatesTest)
#include "rates_test.moc"
