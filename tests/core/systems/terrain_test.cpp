#include "core/experiments/sweep/sweep_plan.h"
#include "core/history/export_results.h"
#include "core/history/run.h"
#include "core/history/saved_run.h"
#include "tests/core/systems/lab.h"
#include "tests/support/files.h"

using namespace shoal;
using namespace shoal::test;

class TerrainTest : public QObject {
    Q_OBJECT

    /// An island with cliffs in the middle, and a beach along +z.
    static constexpr const char* kIsland = R"(ncols 5
nrows 5
xllcorner 10.5
yllcorner 53
cellsize 30
NODATA_value -9999
-10 -10 -10 -10 -10
-10 -10 -10 -10 -8
-9 -9 30 -9 -9
-4 -4 -4 -4 -4
1 1 1 1 1
)";
    static constexpr const char* kBay = R"(format = 1
world = { size = [40, 10, 40], steps_per_second = 20 }
terrain = { file = "bay.asc" }
kelp = { count = 30, seed_rate = 0.1 }
[species.fish]
count = 60
flock = {}
life = { starve_time = 1e6, maturity = 1, birth_rate = 0.02 }
[species.whale]
count = 6
body = { radius = 0.5 }
swim = { speed = 3, turn_rate = 1.5, can_breach = true }
[[place]]
species = "whale"
position = [0, -5, 0]
)";

    static Scenario bayIn(const ScratchFolder& folder, const std::vector<Setting>& settings = {}) {
        putBytes(folder / "bay.asc", kIsland);
        putBytes(folder / "bay.toml", kBay);
        return loadScenario(folder / "bay.toml", settings).scenario;
    }

    static bool allAreInOpenWater(const Snapshot& now) {
        for (const SpeciesSnapshot& creatures : now.species) {
            for (std::size_t row = 0; row < creatures.size(); ++row) {
                const float floor = now.floorAt(creatures.position[row]);
                if (floor >= 0 || creatures.position.y[row] <= floor) return false;
            }
        }
        return std::ranges::all_of(now.kelp, [&](const KelpPlant& plant) {
            return now.floorAt({plant.x, 0, plant.z}) < 0;
        });
    }

    static QString refusalOf(const std::string& text) {
        return thrownMessage<InputError>([&] { parseEsriGrid(text, "x.asc"); });
    }

private Q_SLOTS:
    void aGridIsStretchedOverTheWorldWithItsFirstRowAtMinusZ() {
        const ScratchFolder folder;
        const Snapshot start = Simulation(bayIn(folder)).snapshot();
        // The cells are 8 m wide.
        SHOAL_NEAR(start.floorAt({0, 0, -16}), -10, 1e-4);
        SHOAL_NEAR(start.floorAt({16, 0, -8}), -8, 1e-4);
        SHOAL_NEAR(start.floorAt({-16, 0, -8}), -10, 1e-4);
        SHOAL_NEAR(start.floorAt({0, 0, 0}), 30, 1e-4);
        SHOAL_NEAR(start.floorAt({-16, 0, 12}), -1.5, 1e-4);
    }

    void nobodyIsEverInsideIt_data() {
        QTest::addColumn<QString>("setting");
        for (const char* setting :
             {"seed=1", "world.wall_peak=0", "current.velocity=[1,0,3]", "terrain.file=\"\""})
            QTest::newRow(setting) << setting;
    }
    void nobodyIsEverInsideIt() {
        QFETCH(QString, setting);
        const ScratchFolder folder;
        Simulation simulation(bayIn(folder, {parseSetting(setting.toStdString())}));
        simulation.apply({.action = Action::Add,
                          .species = "fish",
                          .count = 10,
                          .position = Triple{0, -5, 0},
                          .radius = 1});
        simulation.apply(
            {.action = Action::PlantKelp, .count = 3, .position = Triple{0, -5, 0}, .radius = 1});
        for (Snapshot now; simulation.time() < 20; simulation.step()) {
            simulation.snapshot(now);
            QVERIFY(allAreInOpenWater(now));
        }
        QVERIFY(simulation.count(0) > 70);
    }

    void swimmersGoAroundItAndDoNotStick() {
        const ScratchFolder folder;
        Simulation simulation(
            bayIn(folder, {{"species.fish.life.enabled", "false"}, {"species.fish.flock.enabled", "false"}}));
        std::map<CreatureId, Vec3> last;
        int touching = 0, stuck = 0, seen = 0;
        for (int look = 0; look < 20; ++look) {
            runFor(simulation, 4);
            const Snapshot now = simulation.snapshot();
            for (const SpeciesSnapshot& creatures : now.species) {
                for (std::size_t row = 0; row < creatures.size(); ++row, ++seen) {
                    const Vec3 place = creatures.position[row];
                    touching += place.y - now.floorAt(place) < 0.1F ? 1 : 0;
                    stuck +=
                        glm::length(place - std::exchange(last[creatures.id[row]], place)) < 0.3F ? 1 : 0;
                }
            }
        }
        QVERIFY2(touching < seen / 100 && stuck < seen / 100,
                 fmt::format("{} and {} of {}", touching, stuck, seen).c_str());
    }

    void aDolphinThatIsNoseDownInAPitTurnsUpForAir() {
        const ScratchFolder folder;
        putBytes(folder / "pit.asc", "ncols 3\nnrows 3\n-6 -6 -6\n-6 -10 -6\n-6 -6 -6\n");
        putBytes(folder / "pit.toml", R"(format = 1
world = { size = [6, 10, 6], wall_margin = 0.5, steps_per_second = 20 }
terrain = { file = "pit.asc" }
place = [{ species = "dolphin", position = [0, -8, 0], velocity = [0.3, -2, 0.2], oxygen = 0.29 }]
species.dolphin = { body = { radius = 0.3 }, swim = { speed = 2.4, thrust = 10, turn_rate = 3 }, oxygen = {} }
)");
        Simulation simulation(loadScenario(folder / "pit.toml").scenario);
        runFor(simulation, 6);
        QCOMPARE(simulation.records().dives.size(), 1U);
    }

    void theGeneratedFloorFollowsItsOwnSeedAndHasItsParts() {
        const auto seabedWith = [](const Setting& setting) {
            return *Simulation(loadScenario("lagoon", std::span(&setting, 1)).scenario).snapshot().seabed;
        };
        const Snapshot start = Simulation(loadScenario("lagoon").scenario).snapshot();
        QVERIFY(seabedWith({"seed", "2"}) == *start.seabed);
        QVERIFY(seabedWith({"terrain.seed", "2"}) != *start.seabed);
        SHOAL_NEAR(std::ranges::max(start.seabed->floor.values), -start.scenario->world.size[1] / 4, 1);
        QCOMPARE(std::ssize(start.seabed->coral), start.scenario->coral.value().count);
        for (const KelpPlant& plant : start.kelp)
            QVERIFY(start.seabed->rock.at({plant.x, 0, plant.z}) < 0.5F);
    }

    void aGridReadsAsPeopleSaveIt() {
        const HeightGrid clean = parseEsriGrid("ncols 3\nnrows 1\n-1.5 -2 -2\n", "");
        QVERIFY(*clean.heights == std::vector({-1.5F, -2.0F, -2.0F}));
        for (const char* text :
             {"\xef\xbb\xbfNCOLS 3\r\n\r\nNROWS\t1\r\nXLLCENTER 0,5\r\n -1,5\r\n-2e0 -9999",
              "nrows 1\nncols 3\ndx 1\ndy 2\nNODATA_value -3.4028234663852886e+38\n-1.5 -2 -3.402823e+38",
              "ncols 3\nnrows 1\nNODATA_value nan\n-1.5 -2 nan"})
            QVERIFY2(parseEsriGrid(text, "") == clean, text);
        QVERIFY(parseEsriGrid(toEsriGrid(clean), "") == clean);

        std::string wide = "ncols 1024\nnrows 1\n";
        for (int pair = 0; pair < 512; ++pair) wide += "-1 -3 ";
        QVERIFY(*parseEsriGrid(wide, "").heights == std::vector(512, -2.0F));
    }

    void aFaultyGridIsRefusedWithItsLine() {
        for (const auto& [text, message] : std::map<std::string, QString>{
                 {"ncols 2\nnrows 2\n-1 -1\n-1 deep", "x.asc:4: \"deep\" is not a height"},
                 {"ncols 2\nnrows 2\n-1 -1\n-1\n", "x.asc:4: the file ends after 3 heights"},
                 {"ncols 1\nnrows 1\n-1\n-1", "x.asc:4: there are more heights"},
                 {"ncols 1\nnrow 1\n-1", "x.asc:2: \"nrow\" is no key"},
                 {"ncols 1.5\nnrows 1\n-1", "x.asc:1: ncols must be a whole number"},
                 {"ncols 100000\nnrows 100000\n-1", "more than the limit"},
                 {"ncols 1\nnrows 1\n-32767", "name it as NODATA_value"},
                 {"ncols 1\nnrows 1\n12", "no cell is under water"},
                 {"ncols 1\nnrows 1\n-9999", "no cell has data"},
                 {"-1 -2", "starts with ncols and nrows"}})
            QVERIFY2(refusalOf(text).contains(message), qPrintable(refusalOf(text)));

        const ScratchFolder folder;
        putBytes(folder / "bay.toml", kBay);
        QVERIFY(thrownMessage<InputError>([&] {
                    loadScenario(folder / "bay.toml");
                }).contains("bay.toml:3: terrain.file"));
    }

    void aRunDoesNotDependOnItsFile() {
        const ScratchFolder folder;
        Run run(bayIn(folder), {});
        while (run.tick() < 40) run.step();
        saveRun(run.capture(), folder / "run.shoal");
        exportResults(run.capture(), folder / "results");
        QVERIFY(remove(folder / "bay.asc"));

        Run reopened(loadRun(folder / "run.shoal"), {});
        reopened.seek(reopened.branch(), 10);
        reopened.seek(reopened.branch(), 40);
        QCOMPARE(reopened.simulation().stateHash(), run.simulation().stateHash());
        Simulation again(loadScenario(folder / "results" / "scenario.toml").scenario);
        runFor(again, 2);
        QCOMPARE(again.stateHash(), run.simulation().stateHash());
    }

    void aSavedScenarioFollowsItsFileOrTakesACopy() {
        const ScratchFolder folder;
        const Scenario bay = bayIn(folder);
        QCOMPARE(saveScenario(bay, folder / "beside.toml", kBay), kBay);
        create_directory(folder / "away");
        QVERIFY(saveScenario(bay, folder / "away" / "bay.toml", kBay).starts_with(kBay));
        QVERIFY(loadScenario(folder / "away" / "bay.toml").scenario.terrains == bay.terrains);
        putBytes(folder / "away" / "bay.asc", "ncols 1\nnrows 1\n-5");
        QVERIFY(loadScenario(folder / "away" / "bay.toml").warnings.back().message.starts_with("the copy"));
    }

    void aSweepKnowsItsTerrainsByTheirContent() {
        const ScratchFolder folder;
        bayIn(folder);
        const auto fingerprintWith = [&](const std::string& height) {
            putBytes(folder / "b.asc", "ncols 1\nnrows 1\n" + height);
            return SweepPlan({.scenario = folder / "bay.toml",
                              .varied = {{"terrain.file", "bay.asc,b.asc"}},
                              .duration = 1})
                .fingerprint();
        };
        QCOMPARE(fingerprintWith("-5"), fingerprintWith("-5.0"));
        QVERIFY(fingerprintWith("-5") != fingerprintWith("-6"));
    }
};

SHOAL_TEST(TerrainTest)
#include "terrain_test.moc"
