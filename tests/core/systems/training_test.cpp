#include "core/experiments/training/evolution_strategy.h"
#include "core/experiments/training/reward.h"
#include "core/experiments/training/trainer.h"
#include "core/experiments/training/training_world.h"
#include "core/scenario/validation/validation.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

class TrainingTest : public QObject {
    Q_OBJECT

    static Scenario pond() {
        return scenarioOf("[world]\nsteps_per_second = 10\n[species.fish]\ncount = 3\n");
    }
    static TrainingPlan rising() {
        return {.species = "fish", .reward = "seconds * position.y", .candidates = 8, .episode = 8};
    }

    static void advance(Trainer& trainer, int generations) {
        while (generations-- > 0) trainer.advance();
    }

private Q_SLOTS:
    void theStrategyFindsTheTopOfABowl() {
        EvolutionStrategy strategy({0, 0, 0}, 1);
        const std::array top{1.0, -2.0, 0.5};
        while (strategy.steps < 150) {
            std::vector<double> scores(16);
            for (std::size_t index = 0; index < scores.size(); ++index) {
                const std::vector<double> point = strategy.candidate(index);
                for (std::size_t axis = 0; axis < top.size(); ++axis)
                    scores[index] -= std::pow(point[axis] - top[axis], 2);
            }
            strategy.climb(scores);
        }
        for (std::size_t axis = 0; axis < top.size(); ++axis)
            SHOAL_NEAR(strategy.center[axis], top[axis], 0.2);
    }

    void aRewardCountsWhatTheRecordsShow() {
        Scenario arena = trainingWorld(loadScenario("arena").scenario, 40);
        arena.species[1].oxygen.value().urgent = 0;
        const RecordBatch records = recordRun(arena, 60, {});
        const auto deaths = [&](DeathCause cause) {
            return static_cast<double>(
                std::ranges::count(eventsOf(records, EventKind::Death), cause, &EventRecord::cause));
        };
        const auto total = [&](SpeciesIndex species, const char* formula) {
            return Reward(arena, species, formula).ofEpisode(arena, 60) * arena.species[species].count;
        };
        QVERIFY(deaths(DeathCause::Predation) > 0 && deaths(DeathCause::Drowning) > 0);
        SHOAL_NEAR(total(0, "eaten"), deaths(DeathCause::Predation), 1e-9);
        SHOAL_NEAR(total(1, "caught + 100 * drowned"),
                   deaths(DeathCause::Predation) + 100 * deaths(DeathCause::Drowning), 1e-9);
        // Each of the three lives through the minute, less the wait for its first decision.
        SHOAL_NEAR(Reward(pond(), 0, "seconds").ofEpisode(pond(), 60), 59.9, 0.1001);
    }

    void aPolicyLearnsWhatIsRewarded() {
        Trainer trainer(pond(), rising(), 1);
        advance(trainer, 10);
        // A meter higher, all the time, is worth 60 a minute.
        QVERIFY(trainer.result().bestTrial > trainer.result().builtIn + 2 * 60);
        QVERIFY(parsePolicy(trainer.toJson(), "p") == trainer.result().best);
    }

    void aNewHunterCatchesPreyButHasToLearnToBreathe() {
        const Trainer trainer(loadScenario("arena").scenario, {.species = "dolphin"});
        const auto choices = [&](float hunting, float breathless) {
            std::array<float, kObservations.size()> observed{};
            observed[static_cast<std::size_t>(Observed::Hunting)] = hunting;
            observed[static_cast<std::size_t>(Observed::Breathless)] = breathless;
            std::array<float, kActions.size()> chosen{};
            trainer.result().best.evaluate(observed, chosen);
            return std::pair(chosen[static_cast<std::size_t>(Chosen::ToPrey)],
                             chosen[static_cast<std::size_t>(Chosen::Up)]);
        };
        QVERIFY(choices(0, 1) == std::pair(0.0F, 0.0F) && choices(1, 1).first > 2);

        Scenario arena = trainer.world();
        arena.species[1].brain.policy = "new";
        arena.policies["new"] = policyToJson(trainer.result().best);
        // At least half of the 1.9 a minute that a built-in dolphin catches.
        QVERIFY(Reward(arena, 1, "caught").ofEpisode(arena, 60) > 0.9);
    }

    void threadsStopsAndResumingLeaveTheSameFile() {
        Trainer straight(pond(), rising(), 1);
        advance(straight, 6);
        Trainer begun(pond(), rising(), 3);
        advance(begun, 3);
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Canceled, begun.advance({stop.get_token()}));
        Trainer resumed(pond(), rising(), 2);
        resumed.resume(begun.toJson(), "p");
        advance(resumed, 3);
        QCOMPARE(resumed.toJson(), straight.toJson());

        Scenario other = pond();
        other.seed = 2;
        QVERIFY_THROWS_EXCEPTION(InputError, Trainer(other, rising()).resume(begun.toJson(), "p"));
        const QByteArray damaged =
            QByteArray::fromStdString(begun.toJson()).replace("\"center\":[", "\"center\":[1,");
        QVERIFY_THROWS_EXCEPTION(InputError, resumed.resume(damaged.toStdString(), "p"));
    }

    void everyBuiltInSpeciesHasAWorldAndARewardToTrainWith() {
        for (const BuiltInScenario& each : builtInScenarios()) {
            const Scenario scenario = parseScenario(each.text).scenario;
            for (const Species& species : scenario.species) {
                if (species.count > 0)
                    QVERIFY(findErrors(Trainer(scenario, {.species = species.name}).world()).empty());
            }
        }
        const Scenario small = trainingWorld(loadScenario("arena").scenario, 80);
        SHOAL_NEAR(small.species[0].count / (small.world.size[0] * small.world.size[2]), 300.0 / 3600, 0.001);
    }
};

SHOAL_TEST(TrainingTest)
#include "training_test.moc"
