#ifndef Q_MOC_RUN  // moc cannot parse <numbers>
#include "core/base/random.h"
#endif
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

class MeasuresTest : public QObject {
    Q_OBJECT

    static Scenario emptySchool() {
        return scenarioOf("[species.fish]\nflock = { radius = 2 }\nbrain = { wander = 0 }");
    }

private Q_SLOTS:
    void aRingMillsAndALineIsPolarized() {
        Scenario scenario = emptySchool();
        for (int index = 0; index < 12; ++index) {
            const double angle = index * math::kPi / 6;
            scenario.place.push_back({"fish",
                                      {3 * std::cos(angle), -7, 3 * std::sin(angle) - 10},
                                      {-std::sin(angle), 0, std::cos(angle)}});
        }
        for (int index = 0; index < 5; ++index)
            scenario.place.push_back({"fish", {1.5 * index, -7, 10}, {1, 0, 0}});
        for (int index = 0; index < 2; ++index) scenario.place.push_back({"fish", {20, -7, 1.0 * index}});
        Simulation simulation(scenario);
        const std::vector<SchoolSample>& schools = simulation.records().schools;
        QCOMPARE(schools.size(), 2U);
        QCOMPARE(schools[0].size, 12U);
        SHOAL_NEAR(schools[0].milling, 1, 1e-5);
        SHOAL_NEAR(schools[0].polarization, 0, 1e-5);
        SHOAL_NEAR(schools[0].nearestNeighbor, 6 * std::sin(math::kPi / 12), 1e-5);
        QCOMPARE(schools[1].size, 5U);
        SHOAL_NEAR(schools[1].milling, 0, 1e-5);
        SHOAL_NEAR(schools[1].polarization, 1, 1e-5);
    }

    void aSchoolAcrossAPeriodicEdgeIsOne() {
        Scenario scenario = emptySchool();
        scenario.world.boundary = Boundary::Periodic;
        scenario.place = {{"fish", {29, -7, 0}, {0, 0, -1}},
                          {"fish", {-29, -7, 0}, {0, 0, 1}},
                          {"fish", {30, -7, 1}, {-1, 0, 0}},
                          {"fish", {30, -7, -1}, {1, 0, 0}}};
        Simulation simulation(scenario);
        QCOMPARE(simulation.records().schools.size(), 1U);
        SHOAL_NEAR(simulation.records().schools[0].milling, 1, 1e-5);
    }

    void aSchoolKeepsItsIdAsItPassesAnother() {
        Scenario scenario = emptySchool();
        for (int index = 0; index < 4; ++index)
            scenario.place.push_back({"fish", {-20, -7, 0.6 * index - 8}, {0, 0, 1}});
        for (int index = 0; index < 6; ++index)
            scenario.place.push_back({"fish", {20, -7, 0.6 * index + 4}, {0, 0, -1}});
        scenario.species[0].flock->alignment = 20;
        const auto schools = recordRun(scenario, 15, {}).schools;
        QCOMPARE(schools.size(), 32U);
        for (const SchoolSample& school : schools) QCOMPARE(school.size, school.school == 1 ? 4U : 6U);
    }

    void portableFunctionsMatchThePlatforms() {
        for (int index = -200; index <= 200; ++index) {
            const double x = index * 0.0537;
            SHOAL_NEAR(math::sinCos(x).sin, std::sin(x), 1e-10);
            SHOAL_NEAR(math::sinCos(x).cos, std::cos(x), 1e-10);
            SHOAL_NEAR(math::exp(x) / std::exp(x), 1, 1e-10);
            SHOAL_NEAR(math::log(std::exp(x)), x, 1e-10);
        }
    }

    void randomDrawsHaveTheirMoments() {
        constexpr int kDraws = 20'000;
        double squares = 0;
        glm::dvec3 mean(0);
        glm::dvec3 spread(0);
        for (int id = 0; id < kDraws; ++id) {
            Random random(1, id, 0, Purpose::Noise);
            squares += std::pow(random.normal(), 2);
            const glm::dvec3 direction = random.direction();
            mean += direction;
            spread += direction * direction;
        }
        SHOAL_NEAR(squares / kDraws, 1, 0.04);
        for (int axis = 0; axis < 3; ++axis) {
            SHOAL_NEAR(mean[axis] / kDraws, 0, 0.016);
            SHOAL_NEAR(spread[axis] / kDraws, 1.0 / 3, 0.01);
        }
    }
};

SHOAL_TEST(MeasuresTest)
#include "measures_test.moc"
