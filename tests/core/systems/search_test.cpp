#include <random>

#include "core/base/math.h"
#include "core/world/row_sorter.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

/// The wide kernels drop candidates by rough tests, which must never drop a neighbor. One lane has no block
/// to share, so the scalar kernels are the reference.
class SearchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyWidthFindsTheSameNeighbors_data() {
        QTest::addColumn<QString>("toml");
        QTest::newRow("across every seam") << R"(
            world = { size = [30, 7, 7], boundary = "periodic" }
            drafting = { segments = 16, spacing = 0.1 }
            species.fish = { count = 1200, flock = {} })";
        QTest::newRow("more candidates than a batch holds") << R"(
            world.size = [12, 4, 4]
            drafting = { radius = 1.5 }
            species.few = { count = 200, flock = { with = ["many"] } }
            species.many = { count = 1800 })";
        QTest::newRow("blocks far longer than the radius") << R"(
            world.size = [4000, 1, 1]
            species.fish = { count = 2000, flock = { radius = 1 } })";
        QTest::newRow("radii of their own") << R"toml(
            world.size = [30, 6, 6]
            drafting = {}
            species.fish = { count = 1000, body.radius = "normal(0.1, 0.02)", flock.radius = "normal(2, 0.3)" })toml";
        QTest::newRow("a few among many") << R"(
            world.size = [60, 5, 5]
            drafting = {}
            collisions = {}
            species.fish = { count = 2500, flock = {} }
            species.whale = { count = 30, body.radius = 0.5, flock.radius = 9 })";
    }
    void everyWidthFindsTheSameNeighbors() {
        QFETCH(QString, toml);
        const Scenario scenario = scenarioOf(toml.toStdString());
        const auto hashWith = [&](SimdTarget simd) {
            Simulation simulation(scenario, {.sampling = {.enabled = false}, .threads = 1, .simd = simd});
            for (int step = 0; step < 3; ++step) simulation.step();
            return simulation.stateHash();
        };
        const std::string expected = hashWith(SimdTarget::Scalar);
        for (const SimdTarget simd : {SimdTarget::Sse4, SimdTarget::Avx2, SimdTarget::Best})
            QCOMPARE(hashWith(simd), expected);
    }

    void rowsKeepTheOrderOfAStableSort_data() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("threads");
        QTest::addColumn<QString>("toml");
        QTest::newRow("less than a block") << 5 << 1 << "world.size = [9, 9, 9]";
        QTest::newRow("crowded cells") << 3000 << 3 << "world.size = [4, 4, 4]";
        QTest::newRow("cells numbered past 2^11") << 2000 << 2 << "world.size = [4000, 4000, 4000]";
        QTest::newRow("long enough to fetch ahead") << 30000 << 1 << "world.size = [40, 40, 40]";
    }
    void rowsKeepTheOrderOfAStableSort() {
        QFETCH(int, rows);
        QFETCH(int, threads);
        QFETCH(QString, toml);
        const Scenario scenario =
            scenarioOf(toml.toStdString() + "\nspecies.fish = { count = 1, flock.radius = 1 }");
        for (const SimdTarget simd :
             {SimdTarget::Scalar, SimdTarget::Sse4, SimdTarget::Avx2, SimdTarget::Best}) {
            std::mt19937 engine(rows);
            const auto anywhere = [&] {
                const auto share = [&] { return static_cast<float>(engine() % 4096) / 4096 - 0.5F; };
                return Vec3{share(), share(), share()} * Space(scenario.world).size;
            };
            Workers workers(threads, 0);
            RowSorter sorter(simd);
            Population fish(0);
            fish.bind(scenario);
            const auto keyOf = [&](std::size_t row) { return fish.grid.keyOf(fish.position[row]); };
            for (const int born : {rows, 0, rows / 50, 0}) {
                const std::size_t grown = fish.size();
                fish.resize(grown + born);
                std::vector<std::pair<Grid::Key, std::uint32_t>> expected;
                for (std::uint32_t row = 0; row < fish.size(); ++row) {
                    // Half of the places lie above the water, and so outside the grid.
                    if (row >= grown || engine() % 100 == 0) fish.position.set(row, anywhere());
                    if (engine() % 20 == 0) fish.position.set(row, fish.position[row] + 0.02F * anywhere());
                    fish.id[row] = row;
                    fish.born[row] = static_cast<Timer>(row);
                    fish.state[row] = static_cast<State>(row % 5);
                    fish.dead[row] = born > 0 && engine() % 40 == 0 ? 1 : 0;
                    if (fish.dead[row] == 0) expected.emplace_back(keyOf(row), row);
                }
                std::ranges::sort(expected);
                sorter.sort(fish, workers);
                QCOMPARE(fish.size(), expected.size());
                for (std::uint32_t row = 0; row < fish.size(); ++row) {
                    const auto [key, was] = expected[row];
                    QVERIFY(keyOf(row) == key && fish.id[row] == was && sorter.newRow(was) == row);
                    QVERIFY(fish.born[row] == static_cast<Timer>(was) &&
                            fish.state[row] == static_cast<State>(was % 5));
                }
            }
        }
    }

    void manySinesAtOnceAreThoseOfEach() {
        const auto angleAt = [](std::size_t index) { return 0.37 * static_cast<double>(index) - 9; };
        std::vector<double> cosines(51);
        std::vector<double> sines(cosines.size());
        for (std::size_t index = 0; index < cosines.size(); ++index) cosines[index] = angleAt(index);
        math::sinCosOfEach(cosines, sines);
        for (std::size_t index = 0; index < cosines.size(); ++index) {
            const math::SinCos expected = math::sinCos(angleAt(index));
            QVERIFY(sines[index] == expected.sin && cosines[index] == expected.cos);
        }
    }
};

SHOAL_TEST(SearchTest)
#include "search_test.moc"
