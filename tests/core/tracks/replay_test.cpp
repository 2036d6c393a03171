#include "core/experiments/fit/simulated_tracks.h"
#include "core/experiments/fit/watching.h"
#include "core/history/run.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/test.h"

using namespace shoal;

class ReplayTest : public QObject {
    Q_OBJECT

    static Vec3 placeAt(std::uint32_t animal, double time) {
        return {0.02 * time - 0.1, -0.05, 0.03 * animal};
    }

    /// Three animals side by side for 10 s. The second is lost for 0.5 s from 2 s, and for 3 s from 4 s.
    static std::shared_ptr<const Recording> threeAbreast() {
        Tracks tracks{
            .rate = 10, .arena = {.size = {0.3, 0.1, 0.2}}, .planar = true, .animals = {"a", "b", "c"}};
        for (std::uint32_t frame = 0; frame <= 100; ++frame) {
            for (std::uint32_t animal = 0; animal < 3; ++animal) {
                if (animal != 1 || frame < 20 || (frame >= 25 && frame < 40) || frame >= 70)
                    tracks.sightings.push_back({frame, animal, placeAt(animal, frame / 10.0)});
            }
        }
        return std::make_shared<Recording>("abreast", tracks);
    }

private Q_SLOTS:
    void creaturesFollowTheirAnimalsThroughGapsAndSeeks() {
        const auto recording = threeAbreast();
        SHOAL_NEAR(recording->gapShare, 35.0 / 303, 1e-9);
        Run run(scenarioShowing(recording));
        const auto check = [&](double time, const std::vector<CreatureId>& ids) {
            const Snapshot now = run.simulation().snapshot();
            QCOMPARE(now.headCount(), ids.size());
            for (const CreatureId id : ids) {
                const std::uint32_t row = now.find(id).value().row;
                SHOAL_NEAR(glm::distance(now.species[0].position[row], placeAt(id - 1, std::min(time, 10.0))),
                           0, 1e-6);
                SHOAL_NEAR(now.species[0].heading[row].x, 1, 1e-4);
            }
        };
        const std::map<double, std::vector<CreatureId>> present{
            {0, {1, 2, 3}}, {2.25, {1, 2, 3}}, {5.5, {1, 3}}, {7.25, {1, 2, 3}}, {11, {1, 2, 3}}};
        for (const auto& [time, ids] : present) {
            while (run.simulation().time() < time) run.step();
            check(time, ids);
        }
        for (const double time : {7.25, 5.5}) {
            run.seek(0, run.scenario().nearestTick(time));
            check(time, present.at(time));
        }
        const Records& records = run.branches()[0].records;
        QVERIFY(records.events.empty());
        QCOMPARE(records.schools.at(1).size, 3U);
        SHOAL_NEAR(records.schools.at(1).polarization, 1, 1e-5);
        SHOAL_NEAR(records.schools.at(1).nearestNeighbor, 0.03, 1e-6);
    }

    void aFilmHasTheRecordingsRateWhateverTheStep() {
        const Scenario straight = parseScenario(R"(
            format = 1
            world = { size = [10, 10, 10], boundary = "periodic", steps_per_second = 20 }
            species.fish = { swim = { gait = "continuous", speed = 1 }, brain.wander = 0 }
            place = [{ species = "fish", position = [0, -5, 0], velocity = [1.2, 0.5, 0] }])")
                                      .scenario;
        for (const double rate : {7.0, 29.97}) {
            for (const bool planar : {false, true}) {
                const Tracks film = filmRun(straight, {.rate = rate, .planar = planar}, 10);
                QCOMPARE(film.frames(), std::round(10 * rate));
                const Distribution speed = measureTracks(film).distributions[kSpeed];
                for (const double share : {0, 1}) SHOAL_NEAR(speed.quantile(share), planar ? 1.2 : 1.3, 1e-3);
            }
        }
    }
};

SHOAL_TEST(ReplayTest)
#include "replay_test.moc"
