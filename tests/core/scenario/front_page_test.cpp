#include "core/scenario/schema/parameters.h"
#include "core/scenario/species_edit.h"
#include "core/scenario/validation/validation.h"
#include "tests/core/scenario/sample_scenario.h"
#include "tests/support/test.h"

using namespace shoal;
using namespace shoal::test;

class FrontPageTest : public QObject {
    Q_OBJECT

    static constexpr const char* kLesson = R"(format = 1
Charts = "schools"
about = '''
# Why "schools"?
A \ and a # stay.
'''
[kelp]
[species.fish]
flock = { cohesion = 1 }  # the subject

[[control]]
key = "species.Fish.flock.cohesion"
range = [0, 3]

[[control]]
label = "More"
action = "add"
species = "FISH"
count = 5

[[control]]
action = "clear_kelp"
position = [25, -5, 0]
)";

private Q_SLOTS:
    void isReadWrittenAndPatched() {
        Scenario lesson = parseScenario(kLesson).scenario;
        const FrontPage expected{"# Why \"schools\"?\nA \\ and a # stay.\n",
                                 {"schools"},
                                 {{"", Pair{0, 3}, {.key = "species.Fish.flock.cohesion"}},
                                  {"More", {}, {.action = Action::Add, .species = "fish", .count = 5}},
                                  {"", {}, {.action = Action::ClearKelp, .position = {{25, -5, 0}}}}}};
        QVERIFY(lesson.front == expected);
        QVERIFY(parseScenario(toToml(lesson)).scenario == lesson);
        QCOMPARE(patchToml(kLesson, lesson), kLesson);

        lesson.front.about = "\n“Two” \"\"\" lines\\\n  end\"";
        lesson.front.controls[0].range.reset();
        lesson.front.controls.push_back({"Moon", {}, {.key = "world.gravity", .value = "1.6"}});
        const std::string patched = patchToml(kLesson, lesson);
        SHOAL_CONTAINS(patched, "flock = { cohesion = 1 }  # the subject");
        QVERIFY2(parseScenario(patched).scenario == lesson, patched.c_str());
    }

    void faultsAreNamedWithTheirLines() {
        for (const auto& [from, to, message] : std::vector<std::array<std::string, 3>>{
                 {"cohesion\"", "cohesoin\"",
                  "a.toml:12: control.1.key: unknown key; did you mean \"cohesion\""},
                 {"[0, 3]", "[3, 0]", "a.toml:13: control.1.range: 3 is not below 0"},
                 {"[0, 3]", "[-1, 3]", "a.toml:13: control.1.range"},
                 {"flock.cohesion\"", "flock.enabled\"", "only a number has a range"},
                 {"flock.cohesion\"", "swim.coast\"", "not one number, flag or choice"},
                 {"count = 5", "", "control.2.count"},
                 {"action = \"add\"", "", "control.2.species: this control has no use for it"},
                 {"FISH", "eel", "a.toml:18: control.2.species: there is no species"},
                 {"[kelp]", "[kelp]\nabout = 'x'", "the top of the file"},
                 {"stay.", std::string(100'000, 'x'), "about: 100"}}) {
            const std::string text = replaced(kLesson, from, to);
            SHOAL_CONTAINS(refusal([&] { parseScenario(text, "a.toml"); }), message);
        }
    }

    void theViewIsReadWrittenAndPatched() {
        const std::string text =
            kLesson + std::string("[View]\nat = 9  # after the start\nFollow = 'FISH'\nyaw = 0\n");
        Scenario lesson = parseScenario(text).scenario;
        QVERIFY(lesson.front.view == (OpeningView{.at = 9, .follow = "fish", .yaw = 0}));
        QVERIFY(parseScenario(toToml(lesson)).scenario == lesson);
        lesson.front.view = {.at = 12.5,
                             .around = "fish",
                             .target = Triple{},
                             .overlays = Names{},
                             .arrow = "species.fish.flock.spiral_degrees"};
        renameSpecies(lesson, 0, "sea bass");
        QCOMPARE(lesson.front.view.around, "sea bass");
        QCOMPARE(lesson.front.view.arrow, "species.\"sea bass\".flock.spiral_degrees");
        for (const std::string& original : {text, std::string(kLesson)}) {
            const std::string patched = patchToml(original, lesson);
            SHOAL_CONTAINS(patched, "flock = { cohesion = 1 }  # the subject");
            QVERIFY2(parseScenario(patched).scenario == lesson, patched.c_str());
        }
        SHOAL_CONTAINS(patchToml(text, lesson), "at = 12.5  # after the start");
    }

    void theViewsFaultsAreNamed() {
        for (const auto& [keys, message] : std::vector<std::array<std::string, 2>>{
                 {"folow = 'fish'", "a.toml:25: view.folow: unknown key; did you mean \"follow\""},
                 {"follow = 'fsh'", "a.toml:25: view.follow: there is no species"},
                 {"camera = 'fly'", "a.toml:25: view.camera"},
                 {"at = -1", "a.toml:25: view.at"},
                 {"overlays = ['trial']", "did you mean \"trail\""},
                 {"follow = 'fish'\ntarget = [0, -1, 0]", "a.toml:26: view.target: only the orbit"}}) {
            const std::string text = kLesson + ("[view]\n" + keys);
            SHOAL_CONTAINS(refusal([&] { parseScenario(text, "a.toml"); }), message);
        }
        QCOMPARE(parseScenario(kLesson + std::string("[view]\narrow = 'name'")).warnings.back().key,
                 "view.arrow");
        const ScenarioFile misnamed = parseScenario(kLesson + std::string("[view]\narrow = 'east'"));
        SHOAL_CONTAINS(misnamed.warnings.back().message, "\"east\" is not a parameter");
    }

    void neverRefusesASetting() {
        const std::vector<Setting> settings{{"kelp.enabled", "false"}, {"world.size.x", "10"}};
        QCOMPARE(withSettings(parseScenario(kLesson), settings).front.controls.size(), 3U);
    }

    void followsItsSpecies() {
        Scenario lesson = parseScenario(kLesson).scenario;
        renameSpecies(lesson, 0, "sea bass");
        QCOMPARE(lesson.front.controls[0].command.key, "species.\"sea bass\".flock.cohesion");
        QCOMPARE(lesson.front.controls[1].command.species, "sea bass");
        addSpecies(lesson, {}, "eel");
        removeSpecies(lesson, 0);
        QCOMPARE(lesson.front.controls.size(), 1U);
    }

    void aNewSpeciesJoinsTheFoodWebOnBothSides() {
        Scenario reef = loadScenario("reef").scenario;
        const Species tuna =
            reef.species[addSpecies(reef, reef.species[1], "tuna", {"manatee"}, {"dolphin"})];
        QCOMPARE(tuna.hunt.value_or(HuntParams{}).prey, Names{"manatee"});
        QCOMPARE(tuna.flee.value_or(FleeParams{}).from, Names{"dolphin"});
        QCOMPARE(reef.species[1].hunt.value_or(HuntParams{}).prey, (Names{"fish", "tuna"}));
        QCOMPARE(reef.species[2].flee.value_or(FleeParams{}).from, Names{"tuna"});
        QVERIFY(findErrors(reef).empty());
    }
};

SHOAL_TEST(FrontPageTest)

#include "front_page_test.moc"
