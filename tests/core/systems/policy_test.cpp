#include <QTemporaryDir>

#include "core/control/perception.h"
#include "core/experiments/sweep/sweep_folder.h"
#include "core/history/export_results.h"
#include "core/history/run.h"
#include "core/history/saved_run.h"
#include "core/scenario/policy/policy_source.h"
#include "tests/core/systems/lab.h"
#include "tests/support/files.h"

using namespace shoal;
using namespace shoal::test;

class PolicyTest : public QObject {
    Q_OBJECT

    /// A version 1 file, as another tool might write it: up when short of air, and else down after prey.
    static constexpr const char* kDiver = R"({"format": "shoal-policy", "version": 1, "author": "a test",
        "inputs": ["breathless", "prey_near"], "outputs": ["up", "to_prey", "hunt"], "activation": "relu",
        "layers": [{"weights": [[1, 0], [0, 1]], "biases": [0, 0]},
                   {"weights": [[20, 0], [0, 3], [-2, 1]], "biases": [-0.1, 0, 0]}]})";

    static Policy constant(Chosen action, float weight) {
        return {.inputs = {Observed::Speed}, .outputs = {action}, .layers = {{{0}, {weight}}}};
    }

    static Scenario following(Scenario scenario, std::size_t species, const Policy& policy) {
        scenario.species.at(species).brain.policy = "own";
        scenario.policies["own"] = policyToJson(policy);
        return scenario;
    }

    static std::string faultOf(const std::function<void()>& action) {
        try {
            action();
        } catch (const InputError& error) {
            return error.diagnostics().front().text();
        }
        return "no fault";
    }

    static constexpr const char* kPod =
        "format = 1\n# mine\n[species.pod]\ncount = 4\noxygen = {}\nbrain = { policy = \"diver.json\" }\n";

private Q_SLOTS:
    void aNetworkComputesWhatItsFileSays() {
        for (const auto& [name, curve] : std::map<std::string, double (*)(double)>{
                 {"relu", [](double x) { return std::max(0.0, x); }},
                 {"tanh", [](double x) { return std::tanh(x); }},
                 {"softsign", [](double x) { return x / (1 + std::abs(x)); }}}) {
            const Policy policy =
                parsePolicy(QByteArray(kDiver).replace("relu", name.c_str()).toStdString(), "p");
            std::array<float, kObservations.size()> observed{};
            observed[static_cast<std::size_t>(Observed::Breathless)] = -0.7F;
            observed[static_cast<std::size_t>(Observed::PreyNear)] = 0.4F;
            Perception::Choices chosen{};
            policy.evaluate(observed, chosen);
            SHOAL_NEAR(chosen[static_cast<std::size_t>(Chosen::Up)], 20 * curve(-0.7) - 0.1, 1e-5);
            SHOAL_NEAR(chosen[static_cast<std::size_t>(Chosen::Hunt)], curve(0.4) - 2 * curve(-0.7), 1e-5);
            QVERIFY(parsePolicy("\xEF\xBB\xBF" + policyToJson(policy), "p") == policy);
        }
    }

    void aFaultyFileNamesItsCause_data() {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* before, const char* after, const char* message) {
            QTest::newRow(message) << QByteArray(before) << QByteArray(after) << message;
        };
        row("shoal-policy", "onnx", "not a policy file");
        row("\"version\": 1", "\"version\": 2", "update Shoal");
        row("prey_near", "pray_near", "did you mean \"prey_near\"");
        row("prey_near", "breathless", "listed twice");
        row("\"activation\"", "\"activaton\"", "activation: missing");
        row("[20, 0]", "[20]", "layers.2.weights.1: expected a list of 2 numbers");
        row("[20, 0]", "[2e7, 0]", "expected numbers from");
        row("[20, 0]", "[2e999, 0]", "not valid JSON");
        row("[20, 0]", "[NaN, 0]", "p.json:4");
        row(", \"hunt\"", "", "the last layer has 3 units, but there are 2 outputs");
    }
    void aFaultyFileNamesItsCause() {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        QFETCH(QString, message);
        const std::string fault =
            faultOf([&] { parsePolicy(QByteArray(kDiver).replace(before, after).toStdString(), "p.json"); });
        QVERIFY2(QString::fromStdString(fault).contains(message), fault.c_str());
    }

    void observationsFollowTheGeometry() {
        Scenario arena = loadScenario("arena").scenario;
        for (Species& species : arena.species) {
            species.count = 0;
            species.brain.tick = 0.001;
        }
        arena.place = {{"fish", {27, -7, 0}, {1.2, 0, 0}}, {"dolphin", {24, -7, 0}, {0.6, 0, 0.8}, 0.25}};
        // The fish sees a predator where it strikes from: the mouth is 1.2 m ahead of the center.
        Simulation ofMouth(arena);
        ofMouth.sense();
        SHOAL_NEAR(Perception(ofMouth.observations(0), 0)
                       .observed()[static_cast<std::size_t>(Observed::PredatorNear)],
                   1 - std::hypot(3 - 0.72, 0.96) / 5, 1e-5);
        arena.species[1].hunt.value().strike_from = StrikeFrom::Center;
        Simulation simulation(arena);
        simulation.sense();
        const Perception fish(simulation.observations(0), 0);
        const Perception dolphin(simulation.observations(1), 0);
        const auto seen = [](const Perception& by, Observed what) {
            return by.observed()[static_cast<std::size_t>(what)];
        };
        SHOAL_NEAR(seen(fish, Observed::Speed), 0.5, 1e-6);
        SHOAL_NEAR(seen(fish, Observed::Depth), 0.5, 1e-6);
        SHOAL_NEAR(seen(fish, Observed::WallNear), 1 - 3.0 / 4, 1e-6);
        SHOAL_NEAR(seen(fish, Observed::PredatorNear), 1 - 3.0 / 5, 1e-6);
        SHOAL_NEAR(seen(fish, Observed::PredatorAhead), -1, 1e-6);
        SHOAL_NEAR(seen(fish, Observed::PredatorClosing), 0.6, 1e-6);
        SHOAL_NEAR(seen(dolphin, Observed::PreyNear), 1 - 3.0 / 8, 1e-6);
        SHOAL_NEAR(seen(dolphin, Observed::Breathless), 0.5, 1e-6);

        Perception::Choices chosen{};
        chosen[static_cast<std::size_t>(Chosen::Sidestep)] = 1000;
        SHOAL_NEAR(glm::distance(fish.intent(chosen).urge, Vec3(0.8, 0, -0.6) * Perception::kUrgeCap), 0,
                   1e-4);
    }

    void aPolicyReplacesSchoolingFlightAndPursuit() {
        Scenario arena = loadScenario("arena").scenario;
        for (Species& species : arena.species) species.count = 0;
        arena.place = {{"fish", {0, -7, 0}, {1, 0, 0}},
                       {"fish", {0, -7, 1}, {1, 0, 0}},
                       {"dolphin", {0, -7, 3}, {1, 0, 0}}};
        arena = following(following(arena, 0, constant(Chosen::Hunt, 1)), 1, constant(Chosen::Hunt, 1));
        Simulation simulation(arena);
        runFor(simulation, 1);
        const Snapshot snapshot = simulation.snapshot();
        QCOMPARE(snapshot.species[1].state[0], State::Hunt);
        for (const SpeciesSnapshot& species : snapshot.species) {
            for (std::size_t row = 0; row < species.size(); ++row)
                QVERIFY(species.velocity[row].y == 0 && species.velocity[row].z == 0);
        }
    }

    void aPolicyReplacesTheAlarm() {
        for (const std::string name : {"dolphin", "manatee"}) {
            Scenario alone = loner(name, {0, -3, 0}, {1, 0, 0});
            alone.species[0].oxygen = OxygenParams{};
            alone.world.size[1] = 10;
            const RecordBatch idle = recordRun(following(alone, 0, constant(Chosen::Up, 0)), 61, {});
            QVERIFY(eventsOf(idle, EventKind::Alarm).empty());
            QCOMPARE(eventsOf(idle, EventKind::Death).at(0).cause, DeathCause::Drowning);
            const RecordBatch diver = recordRun(following(alone, 0, parsePolicy(kDiver, "p")), 120, {});
            QVERIFY(eventsOf(diver, EventKind::Death).empty());
            QVERIFY(!eventsOf(diver, EventKind::Breath).empty());
        }
    }

    void threadsDoNotChangeTheBits() {
        const Scenario arena =
            following(following(loadScenario("arena").scenario, 0, parsePolicy(kDiver, "p")), 1,
                      parsePolicy(kDiver, "p"));
        Simulation one(arena, {.threads = 1});
        Simulation four(arena, {.threads = 4, .fewestSharedRows = 1});
        runFor(one, 2);
        runFor(four, 2);
        QCOMPARE(one.stateHash(), four.stateHash());
    }

    void savedRunsAndResultsOutliveTheFiles() {
        const QTemporaryDir temporary;
        const std::filesystem::path folder = temporary.path().toStdString();
        putBytes(folder / "diver.json", kDiver);
        putBytes(folder / "later.json", policyToJson(constant(Chosen::Up, -1)));
        putBytes(folder / "pod.toml", kPod);
        Run run(loadScenario(folder / "pod.toml").scenario, {});
        while (run.tick() < 30) run.step();
        run.apply({.key = "species.pod.brain.policy", .value = "later.json"});
        QCOMPARE(run.newRecords().events.back().detail, "set species.pod.brain.policy to later.json");
        while (run.tick() < 90) run.step();
        saveRun(run.capture(), folder / "run.shoal");
        exportResults(run.capture(), folder / "results");
        QVERIFY(remove(folder / "diver.json") && remove(folder / "later.json"));

        Run reopened(loadRun(folder / "run.shoal"), {});
        reopened.seek(reopened.branch(), 10);
        reopened.seek(reopened.branch(), 90);
        QCOMPARE(reopened.simulation().stateHash(), run.simulation().stateHash());
        Simulation again(loadScenario(folder / "results" / "scenario.toml").scenario);
        runFor(again, 1.5);
        QCOMPARE(again.stateHash(), run.simulation().stateHash());
        QVERIFY(faultOf([&] { loadScenario(folder / "pod.toml"); }).find("pod.toml:6") != std::string::npos);
    }

    void aSavedScenarioFollowsItsFileOrTakesACopy() {
        const QTemporaryDir temporary;
        const std::filesystem::path folder = temporary.path().toStdString();
        putBytes(folder / "diver.json", kDiver);
        putBytes(folder / "pod.toml", kPod);
        const ScenarioFile file = loadScenario(folder / "pod.toml");
        QCOMPARE(saveScenario(file.scenario, folder / "beside.toml", file.text), kPod);
        create_directory(folder / "away");
        QVERIFY(saveScenario(file.scenario, folder / "away" / "pod.toml", file.text).starts_with(kPod));
        QVERIFY(loadScenario(folder / "away" / "pod.toml").scenario.policies == file.scenario.policies);

        putBytes(folder / "away" / "diver.json", policyToJson(constant(Chosen::Up, 1)));
        QVERIFY(loadScenario(folder / "away" / "pod.toml").warnings.at(0).message.starts_with("the copy"));
    }

    void aSweepKnowsItsPoliciesByTheirContent() {
        const QTemporaryDir temporary;
        const std::filesystem::path folder = temporary.path().toStdString();
        putBytes(folder / "diver.json", kDiver);
        putBytes(folder / "pod.toml", kPod);
        const auto planWith = [&](float weight) {
            putBytes(folder / "b.json", policyToJson(constant(Chosen::Up, weight)));
            return SweepPlan({.scenario = folder / "pod.toml",
                              .varied = {{"species.pod.brain.policy", "diver.json,b.json,none"}},
                              .duration = 1});
        };
        const SweepPlan plan = planWith(1);
        QCOMPARE(planWith(1).fingerprint(), plan.fingerprint());
        QVERIFY(planWith(2).fingerprint() != plan.fingerprint());
        SweepFolder::claim(folder / "out", plan);
        QVERIFY(remove(folder / "diver.json") && remove(folder / "b.json"));
        QVERIFY(policyNamed(SweepFolder::open(folder / "out").plan().scenarioOf(2), "b.json") ==
                constant(Chosen::Up, 1));
    }
};

SHOAL_TEST(PolicyTest)
#include "policy_test.moc"
