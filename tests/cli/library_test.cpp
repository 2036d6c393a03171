#include <shoal/shoal.h>

#include <QJsonArray>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/cli/program.h"
#include "tests/support/test.h"

class LibraryTest : public QObject {
    Q_OBJECT

    using World = shoal::api::World;
    using Workspace = shoal::test::Workspace;
    using Command = shoal::api::Command;
    using Batch = shoal::api::Batch;

    static std::filesystem::path pathIn(const Workspace& here, const QString& name) {
        return here.path(name).toStdString();
    }

    static void compareWithFiles(const World& world, const Workspace& here, const QString& folder) {
        QCOMPARE(QString::fromStdString(world.stateHash()), here.summary(folder, "state_hash").toString());
        QCOMPARE(std::ssize(world.tables()), QDir(here.path(folder)).entryList({"*.csv"}).size());
        for (const std::string& name : world.tables()) {
            const QString file = folder + '/' + QString::fromStdString(name) + ".csv";
            const shoal::test::CsvRows rows = here.table(file);
            QStringList header;
            for (const shoal::api::Column& column : world.table(name).columns) {
                header << QString::fromStdString(column.name);
                QCOMPARE(std::visit([](const auto& cells) { return std::ssize(cells); }, column.cells),
                         rows.size());
                for (qsizetype row = 0; row < rows.size(); ++row) {
                    const QString cell = rows[row][header.last()];
                    if (const auto* texts = std::get_if<std::vector<std::string>>(&column.cells)) {
                        QCOMPARE(QString::fromStdString(texts->at(row)), cell);
                        continue;
                    }
                    const double number = std::get<std::vector<double>>(column.cells).at(row);
                    QVERIFY2(cell.isEmpty() ? std::isnan(number)
                                            : number == cell.toDouble() || number == cell.toFloat(),
                             qPrintable(file + ' ' + header.last()));
                }
            }
            QVERIFY(here.read(file).startsWith(header.join(',').toUtf8() + "\r\n"));
        }
    }

    /// A network of one layer, in which every observation bears on every action.
    static shoal::api::Policy somePolicy(const Batch& batch) {
        QJsonArray inputs, outputs, weights, biases;
        for (const std::string& name : batch.observations()) inputs << QString::fromStdString(name);
        for (const std::string& name : batch.actions()) {
            QJsonArray row;
            while (row.size() < inputs.size())
                row << std::sin(static_cast<double>(7 * outputs.size() + row.size()));
            outputs << QString::fromStdString(name);
            weights << row;
            biases << 0.3;
        }
        const QJsonObject file{{"format", "shoal-policy"},
                               {"version", 1},
                               {"inputs", inputs},
                               {"outputs", outputs},
                               {"layers", QJsonArray{QJsonObject{{"weights", weights}, {"biases", biases}}}}};
        return shoal::api::Policy::parse(QJsonDocument(file).toJson().toStdString());
    }

private Q_SLOTS:
    void tablesAndSavedRunsAreThoseOfTheCommandLine() {
        const Workspace here;
        SHOAL_ENDS(here.cli("run bay.toml --duration 10 --sample 2 --tracks --out half --save cli.shoal"), 0,
                   "");
        SHOAL_ENDS(here.cli("run bay.toml --duration 20 --sample 2 --tracks --out whole"), 0, "");
        World world = World::load(pathIn(here, "bay.toml"), {}, {.sampleSeconds = 2, .tracks = true});
        world.runFor(10);
        compareWithFiles(world, here, "half");
        QCOMPARE(world.table("populations").numbers("count").at(0), 60);
        QCOMPARE(world.table("populations").texts("species").at(0), "sprat");

        world.save(pathIn(here, "library.shoal"));
        SHOAL_ENDS(here.cli("run library.shoal --duration 10 --out continued"), 0, "");
        QCOMPARE(here.summary("continued", "state_hash"), here.summary("whole", "state_hash"));
        World opened = World::open(pathIn(here, "cli.shoal"));
        opened.runFor(10);
        compareWithFiles(opened, here, "whole");
    }

    void aCopyGoesOnByItself() {
        const Workspace here;
        const std::filesystem::path bay = pathIn(here, "bay.toml");
        for (const bool records : {false, true}) {
            World world = records ? World::load(bay, {}, shoal::api::Recording{}) : World::load(bay);
            world.runFor(1);
            world.send({.key = "world.acceleration", .value = "0.5"});
            World same = world.copy();
            World culled = world.copy();
            culled.send({.action = Command::Action::Remove, .species = "sprat"});
            for (World* each : {&culled, &world, &same}) each->runFor(3);
            QCOMPARE(same.stateHash(), world.stateHash());
            QVERIFY(culled.count("sprat") == 0 && world.count("sprat") > 0);
            if (!records) continue;
            QVERIFY(same.table("populations").numbers("count") ==
                    world.table("populations").numbers("count"));
            QCOMPARE(culled.table("populations").numbers("count").at(8), 0);
            QCOMPARE(world.table("populations").numbers("count").at(8),
                     static_cast<double>(world.count("sprat")));
        }
    }

    void valuesAreInTheOrderOfCreatures() {
        const Workspace here;
        QCOMPARE(std::ranges::count(World::load(pathIn(here, "bay.toml")).quantities(), "flee.radius"), 0);
        World world = World::load(pathIn(here, "bay.toml"), {{"species.sprat.flee.radius", "either(2, 6)"}});
        world.send({.action = Command::Action::SetOxygen, .species = "porpoise", .amount = 0.5});
        world.runFor(1);
        const std::vector<std::string> keys = world.quantities();
        QVERIFY(std::ranges::count(keys, "oxygen") == 1 && std::ranges::count(keys, "flee.radius") == 1);

        const std::vector<shoal::api::Creature> creatures = world.creatures();
        const auto oxygen = world.values("oxygen");
        const auto radius = world.values("flee.radius");
        const shoal::api::Table census = world.census();
        QVERIFY(oxygen.size() == creatures.size() && radius.size() == creatures.size());
        for (std::size_t row = 0; row < creatures.size(); ++row) {
            const bool isSprat = creatures[row].species == 0;
            QCOMPARE(oxygen[row].has_value(), !isSprat);
            QCOMPARE(radius[row] == 2 || radius[row] == 6, isSprat);
            QCOMPARE(oxygen[row], creatures[row].oxygen);
            QCOMPARE(census.numbers("id").at(row), static_cast<double>(creatures[row].id));
            QCOMPARE(census.numbers("flee.radius").at(row), radius[row].value_or(std::nan("")));
            // The one that is placed cannot have reached the surface, so it has drained for a second.
            if (!isSprat && creatures[row].position[1] < -7)
                QVERIFY(std::abs(oxygen[row].value_or(0) - 0.48) < 1e-4);
        }
        QVERIFY(std::ranges::count(radius, 2.0) > 0 && std::ranges::count(radius, 6.0) > 0);
        QVERIFY_THROWS_EXCEPTION(shoal::api::InputError, world.values("oxigen"));
    }

    void anAnimalSteeredFromOutsideSwimsAsItDoesWithThatPolicy() {
        const Workspace here;
        Batch batch =
            Batch::load(pathIn(here, "bay.toml"), {.species = "porpoise", .alone = true, .seconds = 10});
        const shoal::api::Policy policy = somePolicy(batch);
        while (batch.turn().done[0] == 0) {
            const std::vector<float> actions = policy.act(batch.turn().observations);
            batch.step(actions.data(), actions.size());
        }
        QVERIFY(batch.turn().truncated[0] == 1 && batch.turn().seconds[0] >= 10);
        policy.save(pathIn(here, "net.json"));
        World world = World::parse(batch.scenario(),
                                   {{"species.learner.brain.policy", here.path("net.json").toStdString()}});
        World idle = World::parse(batch.scenario());
        for (World* each : {&world, &idle}) each->runFor(batch.turn().seconds[0]);
        for (const char* axis : {"x", "y", "z"}) {
            QVERIFY(world.census().numbers(axis) == batch.census(0).numbers(axis));
            QVERIFY(idle.census("learner").numbers(axis) != batch.census(0, "learner").numbers(axis));
        }
    }

    void aBatchPaysItsAnimalsUntilTheyAreGone() {
        const Workspace here;
        Batch batch =
            Batch::load(pathIn(here, "bay.toml"), {.species = "sprat", .reward = "seconds", .seconds = 4}, 2,
                        {{"species.porpoise.hunt.enabled", "false"}});
        const shoal::api::Turn& turn = batch.turn();
        const std::vector<float> first = turn.observations;
        const std::vector<float> actions(turn.ids.size() * batch.actions().size());
        double paid = 0;
        std::ptrdiff_t gone = 0;
        while (turn.done[0] == 0) {
            batch.step(actions.data(), actions.size());
            paid += std::accumulate(turn.rewards.begin(), turn.rewards.end(), 0.0);
            gone += std::ranges::count(turn.terminated, 1);
        }
        // In each world the trawler takes 30 of the 60 after 2 s.
        QCOMPARE(gone, 2 * 30);
        QCOMPARE(std::ranges::count(turn.alive, 1), 2 * 30);
        QVERIFY(std::abs(paid - 2 * (30 * 2 + 30 * turn.seconds[0])) < 1e-3);

        batch.reset({{1, Batch::seedOf(7, 1)}});
        QVERIFY(turn.done == std::vector<std::uint8_t>({1, 0}));
        const auto half = std::ssize(first) / 2;
        QVERIFY(std::equal(first.begin() + half, first.end(), turn.observations.begin() + half));
        QVERIFY_THROWS_EXCEPTION(shoal::api::InputError, batch.step(actions.data(), actions.size() - 1));
        QVERIFY_THROWS_EXCEPTION(shoal::api::InputError, batch.reset({{2, 1}}));
    }

    void badInputIsAnInputError() {
        using shoal::api::InputError;
        World bare = World::load("reef");
        const World recorded = World::load("reef", {}, shoal::api::Recording{});
        QVERIFY(bare.tables().empty());
        QVERIFY_THROWS_EXCEPTION(InputError, bare.table("hunts"));
        QVERIFY_THROWS_EXCEPTION(InputError, bare.save("a.shoal"));
        QVERIFY_THROWS_EXCEPTION(InputError, bare.runFor(4e7));
        QVERIFY_THROWS_EXCEPTION(InputError, recorded.table("tracks"));
        QVERIFY_THROWS_EXCEPTION(InputError, recorded.table("hunts").numbers("outcome"));
        QVERIFY_THROWS_EXCEPTION(InputError, recorded.save("a.toml"));
        QVERIFY_THROWS_EXCEPTION(InputError, World::open("no-such.shoal"));
        QVERIFY_THROWS_EXCEPTION(InputError, World::load("reef", {}, {.sampleSeconds = -1}));
        QCOMPARE(bare.steps(), 0);
    }
};

SHOAL_TEST(LibraryTest)
#include "library_test.moc"
