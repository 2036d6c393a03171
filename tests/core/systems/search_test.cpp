#include <map>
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
        QTest::newRow("the nearest in sight, of two kinds") << R"toml(
            world = { size = [30, 7, 7], boundary = "periodic" }
            species.few = { count = 500, flock = { with = ["many"], neighbors = 7, blind_degrees = "normal(90, 20)" } }
            species.many = { count = 900, flock.blind_degrees = 200 })toml";
        QTest::newRow("the mean of a memory") << R"(
            world = { size = [30, 7, 7], boundary = "periodic" }
            species.fish = { count = 900, brain.tick = 0.001, rules.memories.m = "position.x + neighbors.m" })";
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

    void boidsHeedThoseThatAPlainSearchFinds_data() {
        QTest::addColumn<int>("nearest");
        QTest::addColumn<double>("blind");
        QTest::addColumn<bool>("lattice");
        for (const auto& [nearest, blind] : {std::pair(0, 100), {1, 0}, {7, 0}, {7, 250}, {64, 40}}) {
            QTest::addRow("%d, %d°", nearest, blind) << nearest << 1.0 * blind << false;
            QTest::addRow("%d, %d°, with ties", nearest, blind) << nearest << 1.0 * blind << true;
        }
    }
    void boidsHeedThoseThatAPlainSearchFinds() {
        QFETCH(int, nearest);
        QFETCH(double, blind);
        QFETCH(bool, lattice);
        Scenario scenario = scenarioOf(fmt::format(R"(
            world = {{ size = [12, 5, 5], boundary = "periodic" }}
            species.fish.flock = {{ radius = 2.2, with = ["sprat"], neighbors = {}, blind_degrees = {} }}
            species.fish.swim.speed = 1
            species.sprat = {{}})",
                                                   nearest, blind));
        // On a coarse lattice most distances are shared, and so are many places.
        std::mt19937 engine(nearest);
        const unsigned perMeter = lattice ? 1 : 1024;
        const auto upTo = [&](unsigned most) {
            return static_cast<double>(engine() % (most * perMeter)) / perMeter;
        };
        for (int each = 0; each < 600; ++each) {
            scenario.place.push_back({each % 3 == 0 ? "sprat" : "fish",
                                      {upTo(12) - 6, upTo(5) - 5, upTo(5) - 2.5},
                                      Triple{upTo(3) - 1.3, upTo(3) - 1.1, upTo(3) - 0.8}});
        }
        if (!lattice) scenario.species[0].flock.value().with.resize(nearest % 2);
        const std::size_t kinds = 1 + scenario.species[0].flock.value().with.size();
        Simulation simulation(scenario, {.sampling = {.enabled = false}, .threads = 1});
        const Snapshot start = simulation.snapshot();
        const SpeciesSnapshot& fish = start.species[0];
        for (std::size_t row = 0; row < fish.size(); row += 31) {
            std::map<std::pair<double, CreatureId>, std::pair<glm::dvec3, glm::dvec3>> seen;
            for (const SpeciesSnapshot& others : std::span(start.species).first(kinds)) {
                for (std::size_t other = 0; other < others.size(); ++other) {
                    glm::dvec3 offset = glm::dvec3(others.position[other]) - glm::dvec3(fish.position[row]);
                    offset -= glm::dvec3(12, 5, 5) * glm::round(offset / glm::dvec3(12, 5, 5));
                    const double distance = glm::length(offset);
                    const double ahead = glm::dot(offset, glm::dvec3(fish.heading[row]));
                    const bool hidden = blind > 0 && ahead < -std::cos(math::radians(blind / 2)) * distance;
                    if (distance < 2.2 && !hidden && others.id[other] != fish.id[row])
                        seen[{distance, others.id[other]}] = {offset, glm::dvec3(others.velocity[other])};
                }
            }
            while (nearest > 0 && std::ssize(seen) > nearest) seen.erase(std::prev(seen.end()));
            glm::dvec3 alignment(0);
            glm::dvec3 separation(0);
            for (const auto& [rank, neighbor] : seen) {
                alignment += neighbor.second / static_cast<double>(seen.size());
                separation -= 1.5 * 0.064 * neighbor.first / std::pow(rank.first * rank.first + 0.0016, 2);
            }
            const std::vector<SteeringTerm> terms = simulation.snapshot(fish.id[row]).focus.value().steering;
            for (const auto& [name, pull] : {std::pair("alignment", alignment), {"separation", separation}}) {
                const auto term = std::ranges::find(terms, name, &SteeringTerm::name);
                QVERIFY(term != terms.end());
                SHOAL_NEAR(glm::distance(glm::dvec3(term->pull), pull) / (1 + glm::length(pull)), 0, 1e-5);
            }
        }
    }

    void aSearchAroundAPointFindsEachOnce() {
        for (const char* boundary : {"walls", "periodic"}) {
            const Scenario scenario = scenarioOf(fmt::format(
                "world = {{ size = [12, 9, 9], boundary = '{}' }}\nspecies.fish.flock.radius = 1", boundary));
            const Space space(scenario.world);
            Population fish(0);
            fish.bind(scenario);
            fish.resize(3000);
            std::mt19937 engine(1);
            const auto share = [&] { return static_cast<float>(engine() % 4096) / 4096; };
            for (std::size_t row = 0; row < fish.size(); ++row)
                fish.position.set(row, space.low + space.size * Vec3{share(), share(), share()});
            Workers workers(1);
            RowSorter(SimdTarget::Best).sort(fish, workers);
            for (const float radius : {0.3F, 1.0F, 4.0F, 7.0F, 20.0F}) {
                const Vec3 point = fish.position[static_cast<std::size_t>(radius * 100)];
                std::vector<std::uint32_t> expected;
                for (std::uint32_t row = 0; row < fish.size(); ++row) {
                    if (glm::length(space.offset(point, fish.position[row])) < radius)
                        expected.push_back(row);
                }
                for (const SimdTarget simd : {SimdTarget::Scalar, SimdTarget::Sse4, SimdTarget::Best}) {
                    fish.simd = simd;
                    std::vector<std::uint32_t> found;
                    fish.forEachWithin(point, radius, [&](std::uint32_t row, Vec3) {
                        found.push_back(row);
                        return true;
                    });
                    std::ranges::sort(found);
                    QVERIFY(found == expected);
                    int visits = 0;
                    fish.forEachWithin(point, radius, [&](std::uint32_t, Vec3) { return ++visits < 1; });
                    QCOMPARE(visits, 1);
                }
            }
        }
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
