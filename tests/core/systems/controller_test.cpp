#include "core/control/instinct.h"
#include "core/mechanisms/hunting/readings.h"
#include "core/mechanisms/life/life.h"
#include "core/mechanisms/oxygen/oxygen.h"
#include "core/sim/quantities.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

class ControllerTest : public QObject {
    Q_OBJECT

    template <class Choose>
    struct Scripted : Controller {
        explicit Scripted(Choose choose) : choose(choose) {}
        void decide(const Observations& observations, std::span<Intent> intents) const override {
            for (std::size_t index = 0; index < observations.size(); ++index)
                intents[index] = choose(observations[index]);
        }
        Choose choose;
    };
    template <class Choose>
    static void install(Simulation& simulation, SpeciesIndex species, Choose choose) {
        simulation.setController(species, std::make_shared<Scripted<Choose>>(choose));
    }

private Q_SLOTS:
    void aCallerThatDecidesByInstinctGetsTheSameBits() {
        const Scenario reef = loadScenario("reef").scenario;
        Simulation whole(reef);
        Simulation driven(reef);
        for (int step = 0; step < 300; ++step) {
            whole.step();
            driven.sense();
            for (std::size_t species = 0; species < reef.species.size(); ++species)
                Instinct().decide(driven.observations(species), driven.intents(species));
            driven.advance();
        }
        QCOMPARE(driven.stateHash(), whole.stateHash());
        QVERIFY_THROWS_EXCEPTION(std::logic_error, driven.advance());
        driven.sense();
        QVERIFY_THROWS_EXCEPTION(std::logic_error, driven.checkpoint());
        QVERIFY_THROWS_EXCEPTION(std::logic_error, driven.apply({.action = Action::Remove}));
    }

    void theSensesGiveWhatWasPlaced() {
        Simulation simulation(scenarioOf(R"(
            species.seal = { brain = { tick = 0.001 }, oxygen = {}, hunt = { prey = ["fish"] } }
            species.fish = { brain = { tick = 0.001 } }
            species.orca = { hunt = { prey = ["seal"] } }
            place = [{ species = "seal", position = [0, -5, 0], velocity = [1, 0, 0], oxygen = 0.5, age = 3 },
                     { species = "seal", position = [0, -5, 1], velocity = [0, 0, 1] },
                     { species = "seal", position = [0, -8, 0], velocity = [0, 1, 0] },
                     { species = "fish", position = [2, -5, 0], velocity = [0, 0, -1] },
                     { species = "orca", position = [-7, -5, 0] }])"));
        simulation.sense();
        const Observations seals = simulation.observations(0);
        QCOMPARE(seals.size(), 3U);
        std::size_t first = 0;
        while (seals[first].id() != 1) ++first;
        const Senses seal = seals[first];
        QVERIFY(seal.velocity() == Vec3(1, 0, 0) && oxygenOf(seal) == 0.5 && !energyOf(seal) &&
                seal.time() == 0);
        SHOAL_NEAR(seal.age(), 3, 1e-9);
        const Neighborhood near = seal.neighbors(4);
        QVERIFY(near.count == 2 && near.nearest == Vec3(0, 0, 1));
        QVERIFY(near.center == Vec3(0, -1.5, 0.5) && near.heading == Vec3(0, 0.5, 0.5));
        QVERIFY(nearestPrey(seal).value().offset == Vec3(2, 0, 0) &&
                nearestPrey(seal).value().velocity == Vec3(0, 0, -1));
        QVERIFY(nearestPredator(seal, 8).value().offset == Vec3(-7, 0, 0) && !nearestPredator(seal, 6));
    }

    void anInstalledControllerSteers() {
        Simulation simulation(loner("fish", {0, -200, 0}, {1, 0, 0}));
        install(simulation, 0, [](const Senses&) { return Intent{.urge = {0, 0, 5}}; });
        runFor(simulation, 5);
        SHOAL_NEAR(simulation.snapshot().species[0].heading.z[0], 1, 1e-3);
    }

    void noIntentCanBreakTheWorld() {
        const Scenario reef = loadScenario("reef").scenario;
        Simulation simulation(reef);
        for (std::size_t species = 0; species < reef.species.size(); ++species) {
            install(simulation, species, [](const Senses& senses) {
                Random random = senses.random();
                const std::array<float, 4> urges{NAN, INFINITY, -1e30F, 1};
                return Intent{
                    .state = static_cast<State>(random.bits() % kStateNames.size()),
                    .dash = true,
                    .urge = {urges[random.bits() % 4], urges[random.bits() % 4], 0},
                    .lockOn = Sighting{static_cast<SpeciesIndex>(random.bits() % 4), random.bits() % 400}};
            });
        }
        runFor(simulation, 10);
        QVERIFY(!simulation.records().hunts.empty());
        // Reading a checkpoint checks every invariant.
        QCOMPARE(Simulation(reef, simulation.checkpoint()).stateHash(), simulation.stateHash());
    }

    void everyQuantityIsInTheSnapshotOfTheSpeciesThatHaveIt() {
        Scenario reef = loadScenario("reef").scenario;
        reef.drafting.emplace();
        const Snapshot now = Simulation(reef).snapshot();
        QVERIFY(quantitiesOf(reef).size() >= 3);
        for (const Quantity& quantity : quantitiesOf(reef)) {
            for (std::size_t species = 0; species < reef.species.size(); ++species)
                QCOMPARE(now.species[species].values(quantity.key).size(),
                         quantity.ofSpecies[species] ? now.species[species].size() : 0);
        }
    }
};

SHOAL_TEST(ControllerTest)
#include "controller_test.moc"
