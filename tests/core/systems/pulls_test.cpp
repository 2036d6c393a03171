#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

class PullsTest : public QObject {
    Q_OBJECT

    static Vec3 across(Vec3 vector, Vec3 heading) { return vector - heading * glm::dot(vector, heading); }

    static Vec3 sumOf(const std::vector<SteeringTerm>& terms) {
        Vec3 sum(0);
        for (const SteeringTerm& term : terms) sum += term.written ? Vec3(0) : term.pull;
        return sum;
    }

    static Vec3 pullNamed(const Snapshot& now, const std::string& name) {
        const std::vector<SteeringTerm>& terms = now.focus.value().steering;
        return terms.at(std::ranges::find(terms, name, &SteeringTerm::name) - terms.begin()).pull;
    }

private Q_SLOTS:
    void eachAnimalTurnsTowardTheSumOfItsArrows_data() {
        QTest::addColumn<QString>("name");
        for (const BuiltInScenario& each : builtInScenarios())
            QTest::newRow(std::string(each.name).c_str()) << QString::fromStdString(std::string(each.name));
    }
    /// Every gait turns in the plane of the heading and the steering.
    void eachAnimalTurnsTowardTheSumOfItsArrows() {
        QFETCH(QString, name);
        Scenario scenario = loadScenario(name.toStdString()).scenario;
        for (Species& species : scenario.species) species.count = std::min<int>(species.count, 150);
        Simulation simulation(scenario, {.sampling = {.enabled = false}, .threads = 1});
        int turns = 0;
        int agreeing = 0;
        for (std::size_t round = 0; round < 9; ++round) {
            const Snapshot all = simulation.snapshot();
            const SpeciesSnapshot& species = all.species[round % all.species.size()];
            if (species.size() == 0) continue;
            const CreatureId id = species.id[round * 7 % species.size()];
            Snapshot before = simulation.snapshot(id);
            for (int step = 0; step < 100; ++step) {
                simulation.step();
                const Snapshot after = simulation.snapshot(id);
                if (!after.focus) break;
                const CreatureRef old = before.focus.value().creature;
                const SpeciesSnapshot& was = before.species[old.species];
                const Vec3 heading = was.heading[old.row];
                const Vec3 turn =
                    across(after.species[old.species].heading[after.focus->creature.row], heading);
                const Vec3 steering = across(sumOf(after.focus->steering), heading);
                // In the air it only falls, and a bump leaves it drifting aside.
                const bool swims = was.position[old.row].y <= 0 &&
                                   (before.scenario->species[old.species].swim.gait == Gait::BurstCoast ||
                                    glm::length(across(was.velocity[old.row], heading)) < 1e-5F);
                if (swims && glm::length(turn) > 1e-4F) {
                    ++turns;
                    agreeing += glm::dot(glm::normalize(turn), glm::normalize(steering)) > 0.999F ? 1 : 0;
                }
                before = after;
            }
        }
        QVERIFY(turns > 100);
        QCOMPARE(agreeing, turns);
    }

    void anEditDuringAPauseShowsInTheArrows() {
        Simulation simulation(
            scenarioOf("species.fish = { count = 5, flock.cohesion = 2, spawn.radius = 0.3 }"));
        SHOAL_NEAR(glm::length(pullNamed(simulation.snapshot(1), "cohesion")), 2, 1e-5);
        simulation.apply({.key = "species.fish.flock.cohesion", .value = "3"});
        SHOAL_NEAR(glm::length(pullNamed(simulation.snapshot(1), "cohesion")), 3, 1e-5);
    }

    void cohesionLeavesOutWhoIsNotHeeded() {
        const auto cohesion = [](const std::string& limits) {
            std::string toml = "[species.fish]\nflock = { cohesion = 2, " + limits + " }\n";
            for (const char* place : {"0, -5, 0", "-0.5, -5, 0", "0, -5, 0.7", "0, -5.9, 0"})
                toml += fmt::format("[[place]]\nspecies = 'fish'\nposition = [{}]\nvelocity = [1, 0, 0]\n",
                                    place);
            return pullNamed(Simulation(scenarioOf(toml)).snapshot(1), "cohesion");
        };
        SHOAL_NEAR(glm::distance(cohesion("neighbors = 1"), Vec3(-2, 0, 0)), 0, 1e-5);
        SHOAL_NEAR(glm::distance(cohesion("neighbors = 1, blind_degrees = 90"), Vec3(0, 0, 2)), 0, 1e-5);
    }
};

SHOAL_TEST(PullsTest)
#include "pulls_test.moc"
