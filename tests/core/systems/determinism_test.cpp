#include <random>

#include "core/base/error.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

class DeterminismTest : public QObject {
    Q_OBJECT

    static std::string hashAfter(const Scenario& scenario, int steps, const SimulationOptions& options) {
        Simulation simulation(scenario, options);
        for (int step = 0; step < steps; ++step) simulation.step();
        return simulation.stateHash();
    }

private Q_SLOTS:
    void oneHashOnEveryThreadCountAndInstructionSet_data() {
        QTest::addColumn<QString>("name");
        for (const BuiltInScenario& each : builtInScenarios()) {
            if (!each.lesson)
                QTest::newRow(std::string(each.name).c_str())
                    << QString::fromStdString(std::string(each.name));
        }
    }
    void oneHashOnEveryThreadCountAndInstructionSet() {
        QFETCH(QString, name);
        const Scenario scenario = loadScenario(name.toStdString()).scenario;
        const int steps = Simulation(scenario).headCount() > 5000 ? 4 : 400;
        const std::string expected = hashAfter(scenario, steps, {.threads = 1});
        // Even the smallest population is shared among the threads.
        for (const int threads : {2, 8})
            QCOMPARE(hashAfter(scenario, steps, {.threads = threads, .fewestSharedRows = 0}), expected);
        for (const SimdTarget simd : {SimdTarget::Avx2, SimdTarget::Sse4, SimdTarget::Scalar}) {
            QCOMPARE(hashAfter(scenario, steps, {.threads = 2, .simd = simd}), expected);
        }
    }

    void narrowerInstructionSetsAreReallyChosen() {
        QCOMPARE(instructionSetFor(SimdTarget::Scalar), "scalar");
#if defined(__x86_64__) && defined(__GNUC__)
        if (__builtin_cpu_supports("avx2")) QCOMPARE(instructionSetFor(SimdTarget::Avx2), "AVX2");
        // Highway's SSE4 also takes AES.
        if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes"))
            QCOMPARE(instructionSetFor(SimdTarget::Sse4), "SSE4");
#endif
    }

    void observingChangesNothing() {
        const Scenario reef = loadScenario("reef").scenario;
        SimulationOptions watchful = everyStep();
        watchful.sampling.schools = true;
        Simulation watched(reef, watchful);
        for (int step = 0; step < 200; ++step) {
            watched.step();
            QVERIFY(watched.snapshot(1).tick == step + 1);
        }
        QCOMPARE(watched.stateHash(), hashAfter(reef, 200, {.sampling = {.enabled = false}}));
    }

    void anotherSeedGivesAnotherRun() {
        Scenario reef = loadScenario("reef").scenario;
        const std::string first = hashAfter(reef, 1, {});
        reef.seed += std::uint64_t{1} << 32;
        QVERIFY(hashAfter(reef, 1, {}) != first);
    }

    void aCheckpointInMidChaseAndDashContinuesExactly() {
        const Scenario reef = loadScenario("reef").scenario;
        Simulation whole(reef);
        whole.apply({.action = Action::Set, .key = "species.fish.flock.radius", .value = "3"});
        const auto midChaseAndDash = [](const Snapshot& now) {
            return std::ranges::any_of(now.hunts, [&](const ActiveHunt& hunt) {
                return now.species[hunt.hunter.species].throttle[hunt.hunter.row] > 1;
            });
        };
        while (!midChaseAndDash(whole.snapshot())) QVERIFY(whole.step() && whole.time() < 60);
        Simulation resumed(reef, whole.checkpoint());
        runFor(whole, 12);
        runFor(resumed, 12);
        QCOMPARE(resumed.stateHash(), whole.stateHash());
        QVERIFY(resumed.checkpoint() == whole.checkpoint());
    }

    void aScheduledCommandEqualsALiveOne() {
        const std::vector<Command> commands{
            {.action = Action::Add, .species = "fish", .count = 20, .position = Triple{0, -5, 0}},
            {.action = Action::Remove, .species = "dolphin", .fraction = 0.5},
            {.action = Action::Set, .key = "collisions.restitution", .value = "0.5"},
            {.action = Action::DropFood, .amount = 50},
            {.action = Action::ClearKelp, .count = 10},
            {.action = Action::PlantKelp, .count = 3},
            {.action = Action::SetOxygen, .species = "dolphin", .amount = 0.2}};
        Scenario reef = loadScenario("reef").scenario;
        reef.collisions.emplace();
        Simulation live(reef);
        for (const Command& command : commands) {
            runFor(live, 0.5);
            const std::string before = live.stateHash();
            live.apply(command);
            QVERIFY(live.stateHash() != before);
            reef.schedule.push_back({.at = live.time(), .command = command});
        }
        QCOMPARE(hashAfter(reef, live.tick(), {}), live.stateHash());
    }

    void aDamagedCheckpointIsRefusedOrRuns() {
        Scenario reef = loadScenario("reef").scenario;
        reef.species[0].count = 20;
        reef.drafting.emplace();
        reef.collisions.emplace();
        Simulation original(reef);
        runFor(original, 3);
        const std::vector<std::byte> intact = original.checkpoint();
        std::mt19937 random(1);
        int refused = 0;
        for (int trial = 0; trial < 400; ++trial) {
            std::vector<std::byte> bytes = intact;
            for (std::size_t flip = 0; flip < bytes.size() / 4096; ++flip)
                bytes[random() % bytes.size()] = static_cast<std::byte>(random());
            try {
                Simulation damaged(reef, bytes);
                runFor(damaged, 0.3);
            } catch (const InputError&) {
                ++refused;
            }
        }
        QVERIFY(refused > 100 && refused < 400);
    }

    void aStopCutsAStepShort() {
        Simulation simulation(loadScenario("reef").scenario);
        std::stop_source source;
        QVERIFY(simulation.step(source.get_token()));
        source.request_stop();
        QVERIFY(!simulation.step(source.get_token()));
    }
};

SHOAL_TEST(DeterminismTest)
#include "determinism_test.moc"
