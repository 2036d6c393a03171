#include <random>

#include "core/history/export_results.h"
#include "tests/core/history/small_reef.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace shoal;
using namespace shoal::test;

class RunTest : public QObject {
    Q_OBJECT

    static Command randomCommand(std::mt19937& random) {
        const std::vector<Command> commands{
            addFish(1 + static_cast<int>(random() % 4)),
            {.action = Action::Remove, .species = "fish", .fraction = 0.3},
            {.key = "species.fish.flock.cohesion", .value = std::to_string(random() % 4)},
            {.key = "species.dolphin.swim.speed", .value = std::to_string(2 + random() % 3)},
            {.action = Action::DropFood, .position = {{2, -3, 2}}},
            {.action = Action::ClearKelp, .count = 1},
            {.action = Action::PlantKelp, .count = 2},
            {.action = Action::SetOxygen, .species = "dolphin", .amount = 0.35}};
        return commands[random() % commands.size()];
    }

private Q_SLOTS:
    void randomEditsSeeksAndBranchesMatchAStraightReplay() {
        const Scenario scenario = smallReef();
        for (unsigned seed = 1; seed <= 12; ++seed) {
            std::mt19937 random(seed);
            RunOptions options = kOneThread;
            if (seed % 2 == 0) options.historyBytes = 10'000 * (seed - 2);
            Run run(scenario, options);
            // Each branch as the user made it: a scenario file, kept apart from the run's own journal.
            std::vector<Scenario> expected{scenario};
            const auto noteNewBranch = [&](BranchId parent) {
                if (run.branch() == parent) return;
                Scenario inherited = expected.at(parent);
                const auto later = [&](const ScheduledCommand& each) {
                    return each.every == 0 && scenario.nearestTick(each.at) > run.tick();
                };
                std::erase_if(inherited.schedule, later);
                expected.push_back(inherited);
            };
            for (int action = 0; action < 40; ++action) {
                const BranchId before = run.branch();
                const unsigned choice = random() % 20;
                if (choice < 7) {
                    // Half of the runs end on a checkpoint's tick, where the order of things matters most.
                    runSteps(run,
                             random() % 2 == 0 ? 100 - run.tick() % 100 : static_cast<Tick>(random() % 60));
                } else if (choice < 13) {
                    const Command command = randomCommand(random);
                    run.apply(command);
                    noteNewBranch(before);
                    expected.at(run.branch())
                        .schedule.push_back({.at = scenario.seconds(run.tick()), .command = command});
                } else if (choice < 18) {
                    const auto branch = static_cast<BranchId>(random() % expected.size());
                    const auto tick = static_cast<Tick>(random() % (run.branches().at(branch).end + 20));
                    run.seek(branch, random() % 2 == 0 ? tick : tick / 100 * 100);
                    QCOMPARE(run.simulation().stateHash(), straightHash(expected.at(branch), run.tick()));
                } else if (choice == 18) {
                    run.fork();
                    noteNewBranch(before);
                } else {
                    run = Run(run.capture(), options);
                }
            }
            const History history = run.capture();
            for (std::size_t id = 0; id < expected.size(); ++id) {
                const Branch& branch = history.branches.at(id);
                QVERIFY(scenarioWithJournal(scenario, branch) == expected[id]);
                Simulation straight(expected[id], options.simulation);
                while (straight.tick() < branch.end) straight.step();
                QCOMPARE(history.ends[id].stateHash, straight.stateHash());
                QCOMPARE(history.ends[id].agentSteps, straight.agentSteps());
                QVERIFY(rowsAsText(scenario, branch.records) == rowsAsText(scenario, straight.records()));
            }
        }
    }

    void commandThatDoesNotFitMakesNoBranch() {
        Run run(smallReef(), kOneThread);
        runSteps(run, 20);
        run.seek(0, 10);
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 run.apply({.action = Action::Add, .species = "orca", .count = 1}));
        QCOMPARE(run.branches().size(), 1U);
        QCOMPARE(run.branches()[0].journal.size(), 0U);
        run.fork("main");
        QCOMPARE(run.branches()[1].name, "main (2)");
    }

    void seekReplaysLessThanFiveSeconds() {
        Run run(smallReef(), kOneThread);
        runSteps(run, 1200);
        for (const Tick tick : {0, 1199, 99, 100, 777, 1200}) {
            QCOMPARE(run.beginSeek(0, tick), tick);
            QVERIFY(tick - run.tick() < 5 * 20);
        }
    }

    void checkpointsThinWithAgeWithinTheBudget() {
        Scenario scenario =
            parseScenario("format = 1\nworld.steps_per_second = 1\nspecies.fish.count = 10").scenario;
        Run run(scenario, {.simulation = {.threads = 1}, .historyBytes = 800'000});
        for (Tick tick = 0; tick < 20000; ++tick) {
            run.step();
            QVERIFY(run.historyBytes() <= 800'000);
        }
        const History history = run.capture();
        const auto within = [&](Tick from, Tick to) {
            return std::ranges::count_if(history.checkpoints, [&](const Checkpoint& each) {
                return from <= each.tick && each.tick < to;
            });
        };
        QVERIFY(within(0, 5000) >= 2);
        QVERIFY(within(15000, 20000) > 2 * within(0, 5000));
        QCOMPARE(history.branches[0].records.populations.size(), 20001U);
        run.seek(0, 1234);
        QCOMPARE(run.simulation().stateHash(), straightHash(scenario, 1234));
    }

    void interruptedStepLosesNoHistory() {
        Run run(smallReef(), kOneThread);
        runSteps(run, 130);
        std::stop_source stop;
        stop.request_stop();
        QVERIFY(!run.step(stop.get_token()));
        QCOMPARE(run.capture().ends[0].stateHash, straightHash(smallReef(), 130));
        run.seek(0, kLastTick);
        run.step();
        QCOMPARE(run.simulation().stateHash(), straightHash(smallReef(), 131));
    }

    void eachExportedScenarioReproducesItsFolder() {
        const ScratchFolder folder;
        const History history = branchedRun().capture();
        exportResults(history, folder / "out");
        QCOMPARE(bytesOf(folder / "out/branches.csv"),
                 "branch,folder,parent,fork_s,end_s,state_hash\r\nmain,branches/0-main,,,25," +
                     history.ends[0].stateHash + "\r\n\"'=half, gone/é\",.,main,22.5,26.15," +
                     history.ends[1].stateHash + "\r\n");
        for (const std::size_t id : {0, 1}) {
            const auto exported = folder / (id == 0 ? "out/branches/0-main" : "out");
            const Scenario scenario = loadScenario(exported / "scenario.toml").scenario;
            Simulation again(scenario, {.sampling = history.sampling});
            while (again.tick() < history.branches[id].end) again.step();
            ResultWriter writer(folder / "again", scenario, {.force = true, .tracks = true});
            writer.write(again.records());
            writer.finish({});
            QVERIFY(bytesOf(exported / "run.json").find(again.stateHash()) != std::string::npos);
            for (const auto& file : std::filesystem::directory_iterator(folder / "again")) {
                if (file.path().extension() == ".json" || file.path().filename() == ".shoal-files") continue;
                QVERIFY2(bytesOf(file) == bytesOf(exported / file.path().filename()),
                         file.path().string().c_str());
            }
        }

        exportResults(Run(smallReef()).capture(), folder / "out", {.results = {.force = true}});
        // All of the branch goes, but for a backup of the scenario that this program has read.
        const std::filesystem::path branch = folder / "out/branches/0-main";
        QVERIFY(std::filesystem::remove(branch / "scenario.toml.bak"));
        QVERIFY(std::filesystem::is_empty(branch));
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Canceled,
                                 exportResults(history, folder / "canceled", {}, {stop.get_token()}));
        QVERIFY(!std::filesystem::exists(folder / "canceled/run.json"));
    }

    void tracksThatWereNotRecordedComeFromAReplay() {
        const ScratchFolder folder;
        for (const bool recorded : {false, true}) {
            Run run(smallReef(), {.simulation = {.sampling = {.tracks = recorded}, .threads = 1}});
            runSteps(run, 40);
            run.apply(addFish(3));
            runSteps(run, 40);
            exportResults(run.capture(), folder / (recorded ? "a" : "b"), {.results = {.tracks = true}});
        }
        QVERIFY(bytesOf(folder / "a/tracks.csv").size() > 5000);
        QVERIFY(bytesOf(folder / "a/tracks.csv") == bytesOf(folder / "b/tracks.csv"));
    }
};

SHOAL_TEST(RunTest)
#include "run_test.moc"
