#include "core/measures/track_measures.h"

#include "core/base/random.h"
#include "tests/support/test.h"

using namespace shoal;

namespace {

/// 50 frames a second in a round tank of 2 m. A place with a NaN is a gap.
Tracks tracksOf(std::uint32_t animals, std::uint32_t frames,
                const std::function<Vec3(std::uint32_t, double)>& place) {
    Tracks tracks{
        .rate = 50, .arena = {Arena::Shape::Round, Vec3(2)}, .animals = std::vector<std::string>(animals)};
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
        for (std::uint32_t animal = 0; animal < animals; ++animal) {
            const Vec3 at = place(animal, frame / tracks.rate);
            if (!std::isnan(at.x)) tracks.sightings.push_back({frame, animal, at});
        }
    }
    return tracks;
}

}  // namespace

class TrackMeasuresTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMillHasTheMeasuresOfItsCircle() {
        // Six animals on a circle of 0.4 m at 0.5 rad/s, counterclockwise from above.
        const TrackMeasures mill = measureTracks(tracksOf(6, 100, [](std::uint32_t animal, double time) {
            const double angle = 0.5 * time + animal * math::kPi / 3;
            return Vec3(0.4 * std::cos(angle), -1, -0.4 * std::sin(angle));
        }));
        SHOAL_NEAR(mill.distributions[kSpeed].mean(), 0.2, 1e-5);
        SHOAL_NEAR(mill.distributions[kTurning].mean(), 0.5, 1e-3);
        SHOAL_NEAR(mill.distributions[kNeighbor].mean(), 0.4, 1e-5);
        SHOAL_NEAR(mill.distributions[kPolarization].mean(), 0, 1e-4);
        SHOAL_NEAR(mill.distributions[kWall].mean(), 0.6, 1e-5);
        QVERIFY(mill.distributions[kKickInterval].empty());
        SHOAL_NEAR(mill.meanOf(&GroupFrame::milling), 1, 1e-5);
        SHOAL_NEAR(mill.meanOf(&GroupFrame::rotation), 1, 1e-5);
        QCOMPARE(mill.gapShare(), 0);
    }

    void kicksAreTimedBetweenFramesAndNeverAcrossAGap() {
        constexpr double kPeriod = 0.37;
        const Tracks tracks = tracksOf(2, 1000, [](std::uint32_t animal, double time) {
            if (animal == 1 && time >= 5 && time < 7) return Vec3(NAN);
            return Vec3(0.04 * time + 0.002 * std::sin(2 * math::kPi * time / kPeriod), -1, animal);
        });
        const TrackMeasures measures = measureTracks(tracks);
        const Distribution& kicks = measures.distributions[kKickInterval];
        SHOAL_NEAR(kicks.quantile(0), kPeriod, 1e-3);
        SHOAL_NEAR(kicks.quantile(1), kPeriod, 1e-3);
        SHOAL_NEAR(kicks.size(), 38 / kPeriod, 7);
        QCOMPARE(measures.distributions[kSpeed].size(), 2000U - 100 - 6);
        SHOAL_NEAR(measures.gapShare(), 0.05, 1e-9);
        SHOAL_NEAR(measures.distributions[kPolarization].mean(), 1, 1e-6);
        QCOMPARE(measureTracks(tracks, {}, 500, 600).distributions[kSpeed].size(), 2U * 98);
    }

    void nearestNeighborsAreThoseOfAFullSearch() {
        Random random(1, 0, 0, Purpose::Spawn);
        const Tracks crowd = tracksOf(300, 1, [&](std::uint32_t animal, double) {
            return animal < 30 ? Vec3(0) : random.direction() * static_cast<float>(animal);
        });
        std::vector<float> wanted;
        for (const TrackPoint& one : crowd.sightings) {
            float& least = wanted.emplace_back(INFINITY);
            for (const TrackPoint& other : crowd.sightings) {
                if (&other != &one) least = std::min(least, glm::distance(one.position, other.position));
            }
        }
        SHOAL_NEAR(scaledDistance(Distribution(wanted), measureTracks(crowd).distributions[kNeighbor]), 0,
                   1e-6);
    }

    void aPeriodicWorldMeasuresAGroupAlikeWhereverItIs() {
        Random random(2, 0, 0, Purpose::Spawn);
        std::vector<Vec3> starts(40);
        for (Vec3& start : starts) start = random.direction() * static_cast<float>(random.between(0, 0.8));
        const auto moved = [&](Arena::Shape shape, Vec3 shift) {
            const Arena arena{shape, {3, 4, 5}};
            const Vec3 middle(0, -2, 0);
            Tracks tracks = tracksOf(40, 5, [&](std::uint32_t animal, double time) {
                const Vec3 at =
                    starts[animal] + glm::cross(starts[animal], Vec3(0, time, 0)) + Vec3(time, 0, 0);
                return middle + arena.offset(Vec3(0), at + shift);
            });
            tracks.arena = arena;
            return measureTracks(tracks).group[2];
        };
        const GroupFrame plain = moved(Arena::Shape::Box, Vec3(0));
        for (const Vec3 shift : {Vec3(1.5, 0, 0), Vec3(1.4, -2, 2.6), Vec3(0, 1.8, -2.4)}) {
            const GroupFrame across = moved(Arena::Shape::Periodic, shift);
            SHOAL_NEAR(across.nearestNeighbor, plain.nearestNeighbor, 1e-5);
            SHOAL_NEAR(across.milling, plain.milling, 1e-4);
            SHOAL_NEAR(across.speed, plain.speed, 1e-4);
        }
    }

    void theDistanceIsTheAreaBetweenTwoCumulativeCurves() {
        const Distribution real({3, 1, NAN});
        QCOMPARE(real.deviation(), 1);
        QCOMPARE(scaledDistance(real, Distribution({1.5, 3.5})), 0.5);
        SHOAL_NEAR(scaledDistance(real, Distribution({1, 2, 3})), 1.0 / 3, 1e-12);
        QVERIFY(std::isnan(scaledDistance(real, {})));
        QCOMPARE(Distribution({0, 3, 9}).sketch(2), (std::vector<float>{1, 7}));
    }
};

SHOAL_TEST(TrackMeasuresTest)
#include "track_measures_test.moc"
