#include <numeric>

#include "core/base/error.h"
#include "core/scenario/schema/traits.h"
#include "core/sim/quantities.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

class IndividualsTest : public QObject {
    Q_OBJECT

    static std::string refusalOf(const std::string& toml) {
        try {
            scenarioOf(toml);
        } catch (const InputError& error) {
            return error.what();
        }
        return {};
    }

    static double valueOfId(const SpeciesSnapshot& species, std::string_view key, CreatureId id) {
        return species.values(key)[std::ranges::find(species.id, id) - species.id.begin()];
    }

    /// The reef with every mechanism on, and with values that a float holds exactly.
    static Scenario smallBusyReef() {
        Scenario reef = loadScenario("reef").scenario;
        reef.world.size = {20, 8, 20};
        reef.drafting.emplace();
        reef.collisions.emplace();
        reef.species[0].count = 80;
        reef.species[0].flock->with = {"manatee"};
        reef.species[2].flock->rule = FlockRule::Couzin;
        reef.species[2].flock->with = {"fish"};
        return reef;
    }

private Q_SLOTS:
    void eachDistributionHasItsMeanAndDeviation_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<double>("mean");
        QTest::addColumn<double>("sd");
        QTest::newRow("normal") << "Normal( 5, 0.5 )" << 5.0 << 0.5;
        QTest::newRow("cut off at 0")
            << "normal(0, 2)" << 2 * std::sqrt(2 / M_PI) << 2 * std::sqrt(1 - 2 / M_PI);
        QTest::newRow("uniform") << "uniform(2, 8)" << 5.0 << std::sqrt(3.0);
        QTest::newRow("either") << "either(2, 6, 0.25)" << 3.0 << std::sqrt(3.0);
    }
    void eachDistributionHasItsMeanAndDeviation() {
        QFETCH(QString, text);
        QFETCH(double, mean);
        QFETCH(double, sd);
        const Scenario scenario = scenarioOf(
            fmt::format("species.fish = {{ count = 10000, brain.wander = '{}' }}", text.toStdString()));
        const TraitSample sample = recordRun(scenario, 0, {}).traits.at(0);
        QCOMPARE(sample.trait, "brain.wander");
        SHOAL_NEAR(sample.mean, mean, 0.04 * sd);
        SHOAL_NEAR(sample.sd, sd, 0.04 * sd);
        QCOMPARE(quantitiesOf(scenario).back().key, "brain.wander");
        QCOMPARE(quantitiesOf(scenario).back().label, "Brain wander");
        QVERIFY(parseScenario(toToml(scenario)).scenario == scenario);
        QVERIFY(
            parseScenario(patchToml("format = 1\n[species.fish]\nbrain.wander = 1\n", scenario)).scenario ==
            scenario);
    }

    void faultsNameTheirCause() {
        const auto says = [](const char* keys, const char* cause) {
            return refusalOf(std::string("[species.fish]\n") + keys).find(cause) != std::string::npos;
        };
        QVERIFY(says("swim.speed = 'gauss(1, 2)'", "normal(mean, sd)"));
        QVERIFY(says("swim.speed = 'normal(1,5, 0,2)'", "decimal comma"));
        QVERIFY(says("swim.speed = 'normal(1, -1)'", "negative"));
        QVERIFY(says("swim.speed = 'uniform(1, 500)'", "out of range"));
        QVERIFY(says("count = 'uniform(1, 5)'", "cannot differ"));
        QVERIFY(says("evolve.traits = ['swim.sped']", "speed"));
        QVERIFY(says("evolve.traits = ['swim.gait']", "can differ"));
        QVERIFY(says("evolve.traits = ['flee.radius']", "[species.fish.flee]"));
        QVERIFY(says("flock.with = ['cod']", "no species"));
    }

    void eachSwimsAtItsOwnSpeed() {
        Simulation simulation(scenarioOf(R"(
            world.size = [500, 500, 500]
            species.fish = { count = 40, brain.wander = 0, spawn.center = [0, -250, 0], swim = { coast = [0, 0], speed = 'uniform(0.5, 3)' } })"));
        runFor(simulation, 3);
        const SpeciesSnapshot fish = simulation.snapshot().species[0];
        for (std::size_t row = 0; row < fish.size(); ++row)
            SHOAL_NEAR(glm::length(fish.velocity[row]), fish.values("swim.speed")[row], 1e-4);
    }

    /// A mechanism that read a species' number, and not the creature's, would go wrong by the decoy.
    void everyMechanismReadsTheCreaturesOwnValue() {
        Scenario plain = smallBusyReef();
        Scenario drawn = plain;
        for (const ParameterRef& ref : allParameters(plain)) {
            if (!canDiffer(ref) || !isPresent(plain, ref)) continue;
            const double exact = static_cast<float>(std::get<double>(valueOf(plain, ref)));
            setValue(plain, ref, exact);
            setValue(drawn, ref, TraitDistribution{.a = exact}.text());
            // These size the grid and the start, which are the species' as a whole.
            const std::string key = traitKey(plain, ref);
            const bool ofSpecies =
                key.ends_with("radius") && (key.starts_with("flock") || key.starts_with("body"));
            if (!ofSpecies && !key.ends_with("_width") && key != "swim.speed" && key != "oxygen.urgent")
                ref.parameter->write(ref.table->obtain(drawn, ref.species), exact * 0.9 + 0.01);
        }
        Simulation expected(plain);
        Simulation actual(drawn);
        runFor(expected, 4);
        runFor(actual, 4);
        for (std::size_t species = 0; species < plain.species.size(); ++species) {
            const SpeciesSnapshot want = expected.snapshot().species[species];
            const SpeciesSnapshot got = actual.snapshot().species[species];
            QVERIFY(got.id == want.id && got.position.x == want.position.x && got.energy == want.energy &&
                    got.oxygen == want.oxygen);
        }
    }

    void individualsKeepTheSameBitsEverywhere() {
        Scenario reef = smallBusyReef();
        for (const ParameterRef& ref : allParameters(reef)) {
            if (!canDiffer(ref) || !isPresent(reef, ref)) continue;
            const double value = std::get<double>(valueOf(reef, ref));
            setValue(reef, ref, TraitDistribution{.a = value, .b = value / 10}.text());
        }
        const auto finish = [&](const SimulationOptions& options) {
            Simulation first(reef, options);
            runFor(first, 0.5);
            first.apply({.key = "species.fish.flee.radius", .value = "3"});
            first.apply({.key = "species.fish.flock.cohesion", .value = "2"});
            first.apply({.key = "species.fish.flee.radius", .value = "either(1, 9)"});
            Simulation resumed(reef, first.checkpoint(), options);
            Simulation& going = options.threads == 1 ? first : resumed;
            runFor(going, 0.5);
            return going.stateHash();
        };
        const std::string expected = finish({.threads = 1});
        for (const SimdTarget simd : {SimdTarget::Best, SimdTarget::Avx2, SimdTarget::Scalar})
            QCOMPARE(finish({.threads = 2, .simd = simd, .fewestSharedRows = 0}), expected);
    }

    void aLiveEditRedrawsTheLiving() {
        Simulation simulation(scenarioOf("species.fish.count = 50"));
        simulation.apply({.key = "species.fish.swim.speed", .value = "either(1, 2)"});
        simulation.apply({.key = "species.fish.swim.drag", .value = "either(3, 6)"});
        const SpeciesSnapshot fish = simulation.snapshot().species[0];
        QVERIFY(std::ranges::min(fish.values("swim.speed")) == 1 &&
                std::ranges::max(fish.values("swim.speed")) == 2);
        for (std::size_t row = 0; row < fish.size(); ++row)
            QCOMPARE(fish.values("swim.drag")[row], 3 * fish.values("swim.speed")[row]);
        simulation.apply({.key = "species.fish.swim.speed", .value = "1"});
        QVERIFY(simulation.snapshot().species[0].values("swim.speed").empty());
    }

    void theYoungDifferFromTheirParentsByTheMutation() {
        for (const double mutation : {0.0, 0.3}) {
            Simulation simulation(scenarioOf(fmt::format(R"(
                [species.fish]
                count = 4000
                brain.wander = 'uniform(1, 2)'
                life = {{ birth_rate = 5, maturity = 0, breed_energy = 0.4, crowding = 1e9 }}
                evolve = {{ traits = ["Brain.Wander"], mutation = {} }})",
                                                         mutation)));
            runFor(simulation, 0.2);
            const SpeciesSnapshot fish = simulation.snapshot().species[0];
            const std::vector<EventRecord> births = eventsOf(simulation.records(), EventKind::Birth);
            QVERIFY(births.size() > 3500);
            double sum = 0;
            double squares = 0;
            for (const EventRecord& birth : births) {
                const double change =
                    valueOfId(fish, "brain.wander", birth.id) / valueOfId(fish, "brain.wander", birth.other) -
                    1;
                sum += change;
                squares += change * change;
            }
            SHOAL_NEAR(sum / births.size(), 0, mutation / 20);
            SHOAL_NEAR(std::sqrt(squares / births.size()), mutation, mutation / 20);
        }
    }

    void twoSpeciesThatSchoolTogetherSteerAsOne() {
        for (const char* rule : {"radius = 2", "neighbors = 3", "rule = 'couzin'"}) {
            const auto velocities = [&](const char* second, const char* with) {
                Scenario scenario = scenarioOf(fmt::format(R"(
                    species.a = {{ brain.wander = 0, swim.gait = "continuous", flock = {{ {0}, with = {1} }} }}
                    species.b = {{ brain.wander = 0, swim.gait = "continuous", flock = {{ {0}, with = {1} }} }})",
                                                           rule, with));
                for (int fish = 0; fish < 30; ++fish)
                    scenario.place.push_back({fish % 2 == 0 ? "a" : second,
                                              {2 * std::sin(fish), std::cos(3 * fish) - 7, fish / 10.0},
                                              {1, 0, std::sin(5 * fish)}});
                return recordRun(scenario, 0.05).tracks;
            };
            const auto one = velocities("a", "[]");
            const auto difference = [&](const std::vector<TrackSample>& other) {
                float most = 0;
                for (std::size_t index = 0; index < one.size(); ++index)
                    most = std::max(most, glm::length(one[index].velocity - other.at(index).velocity));
                return most;
            };
            SHOAL_NEAR(difference(velocities("b", "['a', 'b']")), 0, 1e-4);
            QVERIFY(difference(velocities("b", "[]")) > 0.01);
        }
    }
};

SHOAL_TEST(IndividualsTest)
#include "individuals_test.moc"
