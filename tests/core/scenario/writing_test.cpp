#include <QTemporaryDir>
#include <random>

#include "core/scenario/edit.h"
#include "core/scenario/schema/parameters.h"
#include "core/scenario/species_edit.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/validation.h"
#include "tests/core/scenario/sample_scenario.h"
#include "tests/support/test.h"

using namespace shoal;
using namespace shoal::test;

class ScenarioWritingTest : public QObject {
    Q_OBJECT

    static void editAtRandom(Scenario& scenario, std::mt19937& random) {
        const auto species = static_cast<SpeciesIndex>(random() % scenario.species.size());
        const std::array<const char*, 4> names{"orca", "=a,\"b\"\n<b>", "küken.x", "it's"};
        const std::string name = unusedSpeciesName(scenario, names.at(random() % names.size()));
        const double share = static_cast<double>(random()) / std::mt19937::max();
        switch (random() % 16) {
            case 0:
                duplicateSpecies(scenario, species, name);
                return;
            case 1:
                return renameSpecies(scenario, species, name);
            case 2:
                return removeSpecies(scenario, species);
            case 3:
                scenario.species[species].flock.reset();
                return scenario.species[species].hunt.reset();
            case 4:
                return scenario.place.push_back({scenario.species[species].name, {share, -share, 0}});
            case 5:
                return scenario.schedule.push_back({share, 1, {.key = "world.gravity", .value = "9.5"}});
            case 6:
                return scenario.schedule.resize(scenario.schedule.size() / 2);
            case 7:
                scenario.front.about += name + " \"\"\" \\n\n";
                return scenario.front.controls.push_back(
                    {name,
                     Pair{0, share + 1},
                     {.key = "species." + tomlKey(scenario.species[species].name) + ".swim.speed"}});
            default:
                break;
        }
        const std::vector<ParameterRef> refs = allParameters(scenario);
        const ParameterRef& ref = refs[random() % refs.size()];
        const Parameter& parameter = *ref.parameter;
        const double number = parameter.minimum + share * (parameter.maximum - parameter.minimum);
        if (parameter.type == ValueType::Real) setValue(scenario, ref, number);
        if (parameter.type == ValueType::Integer) setValue(scenario, ref, static_cast<std::int64_t>(number));
        if (parameter.type == ValueType::Flag) setValue(scenario, ref, share < 0.5);
        if (parameter.type == ValueType::Choice)
            setValue(scenario, ref, std::string(parameter.choices.back()));
    }

private Q_SLOTS:
    void everyCommandFieldRoundTrips() {
        Scenario bay = sampleScenario();
        bay.description = "two\nlines, \"quoted\", \\ \t\x7f é";
        bay.seed = INT64_MAX;
        const Triple spot{0.1, -1.0 / 3, 1e-7};
        for (const Command& command : std::vector<Command>{
                 {.key = "species.sprat.flee.from", .value = "[\"sprat\", \"porpoise\"]"},
                 {.key = "world.gravity", .value = "9.50"},
                 {.action = Action::Add, .species = "sprat", .count = 0, .position = spot, .radius = 2},
                 {.action = Action::Remove, .id = 12, .radius = 9},
                 {.action = Action::DropFood, .position = Triple{}, .amount = 40},
                 {.action = Action::ClearKelp, .fraction = 0},
                 {.action = Action::PlantKelp, .count = 3, .amount = 0.25},
                 {.action = Action::SetOxygen, .id = 1, .amount = 0}}) {
            bay.schedule.push_back({bay.seconds(1001), 0.5, command});
        }
        QVERIFY(parseScenario(toToml(bay), {}, {}, {}, ReadFor::Editing).scenario == bay);
    }

    void everyKeyAndValueRoundTripsAsText() {
        Scenario bay = sampleScenario();
        for (const ParameterRef& ref : allParameters(bay)) {
            const Value value = defaultOf(bay, ref);
            setParameter(bay, keyOf(bay, ref), formatValue(value));
            QVERIFY2(valueOf(bay, ref) == value, keyOf(bay, ref).c_str());
        }
    }

    void patchChangesOnlyWhatChanged() {
        Scenario bay = sampleScenario();
        std::string expected = sampleText();
        const auto change = [&](const char* key, const char* value, const char* from, const char* to) {
            setParameter(bay, key, value);
            expected = replaced(expected, from, to);
            QCOMPARE(patchToml(sampleText(), bay).c_str(), expected.c_str());
        };
        change("seed", "7", "seed", "seed");
        change("species.porpoise.swim.speed", "3", "2.4   # m/s", "3   # m/s");
        change("species.sprat.flock.cohesion", "2", "= 40 }", "= 40, cohesion = 2 }");
        change("species.porpoise.body.mass", "50", "0.25\n", "0.25\nbody.mass = 50\n");
        change("plankton.decay", "0.5", "[plankton]\n", "[plankton]\ndecay = 0.5\n");
        change("description", "Calm", "seed = 7\n", "seed = 7\ndescription = \"Calm\"\n");
        change("species.porpoise.dash.enabled", "true", "0.02\n",
               "0.02\n\n[species.porpoise.dash]\nenabled = true\n");
        bay.schedule[0].command.fraction = 0.25;
        change("seed", "7", "0.5   # a trawler", "0.25   # a trawler");
    }

    void patchKeepsWindowsLineEnds() {
        Scenario bay = sampleScenario();
        bay.seed = 8;
        const std::string crlf = QString::fromStdString(sampleText()).replace("\n", "\r\n").toStdString();
        QCOMPARE(patchToml(crlf, bay), replaced(crlf, "seed = 7", "seed = 8"));
    }

    void randomEditsSurviveWritingAndPatching() {
        std::mt19937 random(1);
        for (int round = 0; round < 120; ++round) {
            Scenario bay = sampleScenario();
            for (int edit = 0; edit < 6; ++edit) {
                Scenario edited = bay;
                if (refusal([&] { editAtRandom(edited, random); }).empty() && findErrors(edited).empty())
                    bay = edited;
            }
            QVERIFY(parseScenario(toToml(bay)).scenario == bay);
            const std::string patched = patchToml(sampleText(), bay);
            QVERIFY2(parseScenario(patched).scenario == bay, patched.c_str());
            QVERIFY2(patched.find("]   # width, depth, length") != std::string::npos, toToml(bay).c_str());
        }
    }

    void renamingAndRemovingReachEveryMention() {
        Scenario bay = sampleScenario();
        renameSpecies(bay, 0, "herring");
        const QString renamed = QString::fromStdString(sampleText()).replace("sprat", "herring");
        QVERIFY(bay == parseScenario(renamed.toStdString()).scenario);
        SHOAL_CONTAINS(patchToml(sampleText(), bay), "[species.herring]\ncount = 60\nspawn = {");
        SHOAL_CONTAINS(refusal([&] { addSpecies(bay, {}, "Herring"); }), "already");
        removeSpecies(bay, 0);
        QVERIFY(bay.schedule.empty() && findErrors(bay).empty());
        SHOAL_CONTAINS(refusal([&] { removeSpecies(bay, 0); }), "at least one");
    }

    void modelPathsSurviveSavingElsewhere() {
        const QTemporaryDir temporary;
        const std::filesystem::path root = std::filesystem::canonical(temporary.path().toStdString());
        std::filesystem::create_directories(root / "año 2" / "b");
        Scenario bay = parseScenario(sampleText(), {}, root).scenario;
        bay.species[0].model = "models/sprat.glb";
        saveScenario(bay, root / "año 2/b/bay.toml", sampleText());
        const Scenario moved = loadScenario(root / "año 2/b/bay.toml").scenario;
        QCOMPARE(moved.species[0].model, "../../models/sprat.glb");
        QCOMPARE(moved.species[1].model, "dolphin");
        QVERIFY(modelPath(moved, moved.species[0].model).lexically_normal() == root / "models/sprat.glb");
    }

    void commandsAreChecked() {
        const Scenario bay = sampleScenario();
        const auto check = [&](const Command& command) {
            return refusal([&] { validateCommand(bay, command); });
        };
        QCOMPARE(check({.key = "collisions.enabled", .value = "true"}), "");
        SHOAL_CONTAINS(check({.key = "drafting.strength", .value = "1"}), "has no [drafting]");
        SHOAL_CONTAINS(check({.key = "species.porpoise.oxygen.resume", .value = "0.1"}), "not below resume");
        SHOAL_CONTAINS(check({.action = Action::SetOxygen, .species = "sprat"}), "oxygen table");
        SHOAL_CONTAINS(check({.action = Action::DropFood, .position = Triple{0, 1, 0}}), "outside the world");
        QCOMPARE(describe(bay.schedule[0].command), "remove 50% of sprat");
    }
};

SHOAL_TEST(ScenarioWritingTest)
#include "writing_test.moc"
