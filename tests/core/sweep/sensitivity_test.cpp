#include "core/experiments/sweep/sensitivity.h"

#include <numbers>
#include <random>

#include "core/experiments/sweep/sweep_design.h"
#include "core/experiments/sweep/sweep_merge.h"
#include "core/experiments/sweep/sweep_runner.h"
#include "core/scenario/schema/values.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace shoal;
using namespace shoal::test;

class SensitivityTest : public QObject {
    Q_OBJECT

    using Point = std::array<double, 4>;
    static constexpr double kPi = std::numbers::pi;

    const ScenarioFile pond_ = parseScenario("format = 1\n[species.fish]\ncount = 3\n");
    ScratchFolder folder_;

    /// Analyzes a function of four keys from 0 to 1, with noise that differs in every run, as chaos makes it.
    Sensitivity analyzed(Sweep sweep, double (*function)(const Point&), double noise) const {
        sweep.duration = 1;
        for (const char* key : {"wander", "leveling", "depth", "depth_pull"})
            sweep.varied.push_back({std::string("species.fish.brain.") + key, "0:1"});
        const SweepPlan plan(sweep, pond_);
        std::mt19937 random(1);
        std::uniform_real_distribution<double> unitVariance(-std::sqrt(3), std::sqrt(3));
        std::vector<double> values;
        for (RunNumber run = 1; run <= plan.runs(); ++run) {
            Point x{};
            for (std::size_t key = 0; key < x.size(); ++key)
                x[key] = parseReal(plan.axes()[key].values[plan.combinationOf(run)]);
            values.push_back(function(x) + noise * unitVariance(random));
        }
        return analyzeSensitivity(plan, values);
    }

    static double ishigami(const Point& x) {
        const auto angle = [&](std::size_t key) { return kPi * (2 * x[key] - 1); };
        return std::sin(angle(0)) * (1 + 0.1 * std::pow(angle(2), 4)) + 7 * std::pow(std::sin(angle(1)), 2);
    }

    SweepPlan designed(const std::string& table, Sweep sweep = {.duration = 1}) const {
        putBytes(folder_ / "rows.csv", table);
        readDesign(folder_ / "rows.csv", sweep);
        return {sweep, pond_};
    }

private Q_SLOTS:
    void sobolFindsIshigamisIndices_data() {
        QTest::addColumn<double>("noise");
        QTest::newRow("exact") << 0.0;
        QTest::newRow("noisy") << 3.0;
    }
    void sobolFindsIshigamisIndices() {
        QFETCH(double, noise);
        const double v1 = std::pow(1 + 0.1 * std::pow(kPi, 4) / 5, 2) / 2;
        const double v2 = 49.0 / 8;
        const double v13 = 0.01 * std::pow(kPi, 8) * (1.0 / 18 - 1.0 / 50);
        const double all = v1 + v2 + v13 + noise * noise;
        const std::array<std::array<double, 2>, 4> parts{{{v1, v1 + v13}, {v2, v2}, {0, v13}, {0, 0}}};

        const Sensitivity found = analyzed({.sobol = 4096}, ishigami, noise);
        for (std::size_t key = 0; key < parts.size(); ++key) {
            for (const std::size_t index : {0, 1})
                SHOAL_NEAR(found.keys[key][index].mean, parts[key][index] / all, noise == 0 ? 0.01 : 0.03);
        }
        SHOAL_NEAR(found.noiseDeviation, noise, 0.05);
        SHOAL_NEAR(found.noiseShare.mean, noise * noise / all, 0.02);
    }

    void intervalsHoldTheTruthAndOneSeedGetsASecond() {
        // x has the variance 1/12, and so has the noise.
        const auto line = [](const Point& x) { return 1e6 + x[0]; };
        const double noise = std::sqrt(1.0 / 12);
        const Sensitivity found = analyzed({.seeds = "1..3", .sobol = 256}, line, noise);
        for (const Estimate& share : {found.keys[0][0], found.keys[0][1], found.noiseShare})
            QVERIFY(share.low < 0.5 && 0.5 < share.high && share.high - share.low < 0.4);
        QVERIFY(found.keys[1][1].high < 0.15);
        // Alone, that seed's noise would give the idle key a total order of 0.5, and a mu_star of 0.5 too.
        QVERIFY(analyzed({.seeds = "1", .sobol = 256}, line, noise).keys[1][1].mean < 0.15);
        QVERIFY(analyzed({.seeds = "1", .morris = 256}, line, noise).keys[1][0].mean < 0.15);
        QVERIFY(analyzed({.seeds = "1", .sobol = 256, .begun = true}, line, noise).keys.empty());
    }

    void morrisFindsSlopesAndCurves() {
        // On the levels, the effects of x² are 2/3 and 4/3, each half of the time.
        const auto function = [](const Point& x) {
            return -5 * x[0] + 3 * x[1] * x[1] + 6 * std::abs(x[2] - 0.5);
        };
        const Sensitivity exact = analyzed({.morris = 256}, function, 0);
        const Sensitivity noisy = analyzed({.morris = 1024}, function, 0.4);
        const std::array<std::array<double, 2>, 4> expected{{{5, 0}, {3, 1}, {3, 3}, {0, 0}}};
        for (std::size_t key = 0; key < expected.size(); ++key) {
            for (const std::size_t index : {0, 1}) {
                SHOAL_NEAR(exact.keys[key][index].mean, expected[key][index], 0.01);
                SHOAL_NEAR(noisy.keys[key][index].mean, expected[key][index], index == 0 ? 0.07 : 0.25);
            }
        }
    }

    void aConstantHasNoEffectsAndAGapCostsItsGroup() {
        const Sensitivity constant = analyzed(
            {.sobol = 8}, [](const Point&) { return 0.1; }, 0);
        QCOMPARE(constant.keys[0][1].high + constant.noiseShare.mean, 0.0);
        QCOMPARE(analyzed(
                     {.morris = 8}, [](const Point& x) { return x[0] < 0.1 ? NAN : x[0]; }, 0)
                     .groups,
                 4U);
    }

    void aSweepWritesItsIndicesAndOpensAgain() {
        const Sweep sweep{.varied = {{"species.fish.count", "2:12"}, {"world.gravity", "1:20"}},
                          .duration = 0.1,
                          .morris = 2};
        runSweep(SweepFolder::claim(folder_ / "screen", {sweep, pond_}), {.jobs = 1});
        const SweepFolder opened = SweepFolder::join(folder_ / "screen");
        QCOMPARE(opened.plan().seedOf(7), 3U);
        QCOMPARE(mergeSweep(opened).missing.size(), 0U);
        QVERIFY(bytesOf(folder_ / "screen/sensitivity.csv")
                    .starts_with("measure,key,index,value,ci_low,ci_high\r\nfinal_fish,species.fish.count,mu_"
                                 "star,10,10,10\r\nfinal_fish,species.fish.count,sigma,0,0,0\r\nfinal_fish,"
                                 "world.gravity,mu_star,0,0,0\r\n"));
    }

    void aDesignReadsHoweverItWasSaved() {
        const SweepPlan plan = designed(
            "species.fish.count,world.gravity,world.size,seed\n4,1.5,\"9,8,7\",70\n4,2.5,\"[5, 6, 7]\",3\n");
        QCOMPARE(plan.runs(), 2U);
        const Scenario second = plan.scenarioOf(2);
        QVERIFY(second.seed == 3 && second.world.gravity == 2.5 && second.world.size == (Triple{5, 6, 7}));
        QCOMPARE(designed("\xef\xbb\xbfMy "
                          "rows\r\n\r\n;Species.fish.count;world.gravity;world.size;seed\r\n0;4,0;1,5;9,8,7;"
                          "70\r\n;;;;\r\n1;4;2,5e0;5,6,7;3\r\n")
                     .fingerprint(),
                 plan.fingerprint());
        QCOMPARE(designed("# world.gravity world.wall_peak\n1.0e+00 2\n1 2\n",
                          {.varied = {{"species.fish.count", "1,2"}}, .seeds = "1..3", .duration = 1})
                     .runs(),
                 12U);

        SweepFolder::claim(folder_ / "rows", plan);
        QVERIFY(SweepFolder::open(folder_ / "rows").plan().scenarioOf(2).world == second.world);
    }

    void aDesignReadsAsRWritesIt() {
        const std::string wanted = designed("species.fish.count,world.gravity\n4,1.5\n5,2\n").fingerprint();
        for (const char* table : {"'species.fish.count' 'world.gravity'\n'1' 4 1.5\n'2' 5 2\n",
                                  "'species.fish.count' 'world.gravity'\n4 1.5\n5 2\n",
                                  "'species.fish.count'\t'world.gravity'\n'a b'\t4\t1,5\n'c'\t5\t2\n",
                                  "'species.fish.count','world.gravity'\r\n'7',4,1.5\r\n'3',5,2\r\n",
                                  "'';'species.fish.count';'world.gravity'\n'1';4;1,5\n'2';5;2\n",
                                  "species.fish.count world.gravity\n1 4 1.5\n2 5 2\n"}) {
            std::string quoted = table;
            std::ranges::replace(quoted, '\'', '"');
            QCOMPARE(designed(quoted).fingerprint(), wanted);
        }
        QCOMPARE(designed("\"world.gravity\"\n\"1\" 2.5\n").scenarioOf(1).world.gravity, 2.5);
        // These are decimal commas, and no names of rows.
        for (const char* table : {"world.gravity\n1,5\n2,5\n", "world.gravity,seed\n1,5,3\n2,5,4\n"})
            QVERIFY(thrownMessage<InputError>([&] { designed(table); }).contains("rows.csv:2: the row has"));
    }

    void faultsNameTheirPlace() {
        const auto ofDesign = [&](const std::string& table, const Sweep& sweep = {.duration = 1}) {
            return thrownMessage<InputError>([&] { designed(table, sweep); });
        };
        QVERIFY(ofDesign("species.fish.count\n3\n\n2.5\n")
                    .contains("rows.csv:4: species.fish.count: 2.5 has a fraction"));
        QVERIFY(ofDesign("world.gravty\n3\n").contains("rows.csv:1: world.gravty"));
        QVERIFY(ofDesign("world.gravity,seed\n,3\n").contains("the cell is empty"));
        QVERIFY(ofDesign("1.5,2\n").contains("no row names the keys"));
        QVERIFY(ofDesign("world.gravity\n").contains("no rows"));
        QVERIFY(ofDesign("seed\n1\n", {.seeds = "1..2", .duration = 1}).contains("keep only one"));
        QVERIFY(ofDesign("seed\n1\n", {.duration = 1, .sobol = 8}).contains("keep only one"));

        const auto ofAnalysis = [&](const std::vector<Setting>& varied, std::int64_t groups = 8) {
            return thrownMessage<InputError>(
                [&] { SweepPlan({.varied = varied, .duration = 1, .sobol = groups}, pond_).runs(); });
        };
        QVERIFY(ofAnalysis({}).contains("nothing to analyze"));
        QVERIFY(ofAnalysis({{"world.gravity", "1,2"}}).contains("write FROM:TO"));
        QVERIFY(ofAnalysis({{"world.boundary", "walls,periodic"}}).contains("only numbers"));
        QVERIFY(ofAnalysis({{"world.gravity", "1:2"}}, INT64_MAX).contains("out of range"));
    }
};

SHOAL_TEST(SensitivityTest)
#include "sensitivity_test.moc"
