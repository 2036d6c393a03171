#include <QStringEncoder>
#include <random>

#include "core/scenario/edit.h"
#include "core/scenario/schema/parameters.h"
#include "core/scenario/validation/validation.h"
#include "tests/core/scenario/sample_scenario.h"
#include "tests/support/test.h"

using namespace shoal;
using namespace shoal::test;

class ScenarioReadingTest : public QObject {
    Q_OBJECT

    static std::string faultsOf(const std::string& text) {
        return refusal([&] { parseScenario(text, "bay.toml"); });
    }

    static std::string encoded(const std::string& text, QStringConverter::Encoding encoding) {
        QStringEncoder encoder(encoding, QStringConverter::Flag::WriteBom);
        return QByteArray(encoder(QString::fromStdString(text))).toStdString();
    }

private Q_SLOTS:
    void readsFormat1() {
        const ScenarioFile file = parseScenario(sampleText());
        const Scenario& bay = file.scenario;
        QVERIFY(file.warnings.empty());
        QCOMPARE(bay.seed, 7U);
        QVERIFY((bay.world.size == Triple{40, 12, 30}));
        QVERIFY(active(bay.kelp) && active(bay.plankton) && !bay.drafting && !bay.collisions);
        QCOMPARE(bay.species.at(0).name, "sprat");
        QCOMPARE(bay.species[0].swim.speed, 1.0);  // midway between the limits
        QCOMPARE(bay.species[0].swim.drag, 0.0);
        QCOMPARE(bay.species[0].color, "#56b4e9");
        QVERIFY(!bay.species[0].oxygen && !bay.species[0].life);
        QCOMPARE(bay.species.at(1).swim.drag, 2.27);
        QVERIFY((bay.species[1].oxygen == OxygenParams{.drain = 0.02}));
        QVERIFY((bay.place == std::vector<Placement>{{"porpoise", {0, -10, 0}, {}, 0.5}}));
        QVERIFY((bay.schedule.at(0) ==
                 ScheduledCommand{2, 0, {.action = Action::Remove, .species = "sprat", .fraction = 0.5}}));
        QCOMPARE(bay.schedule.at(1).command.value, "80");
    }

    void builtInScenariosAreClean() {
        QVERIFY(builtInScenarios().size() >= 5);
        QCOMPARE(builtInScenarios().front().name, "reef");
        for (const BuiltInScenario& builtIn : builtInScenarios()) {
            const ScenarioFile file = loadScenario(builtIn.name);
            QVERIFY2(file.warnings.empty(), file.warnings.empty() ? "" : file.warnings[0].text().c_str());
            QVERIFY(parseScenario(toToml(file.scenario)).scenario == file.scenario);
        }
        SHOAL_CONTAINS(refusal([] { loadScenario("reeef"); }), "did you mean \"reef\"?");
    }

    void takesWhatAByteOrderMarkDeclares() {
        const std::string text = replaced(sampleText(), "A small bay", "Bahía 🐬");
        const Scenario clean = parseScenario(text).scenario;
        const std::string crlf = QString::fromStdString(text).replace("\n", "\r\n").toStdString();
        for (const std::string& bytes :
             {"\xef\xbb\xbf" + text, crlf, encoded(crlf, QStringConverter::Utf16LE),
              encoded(text, QStringConverter::Utf16BE), encoded(text, QStringConverter::Utf32LE)}) {
            const ScenarioFile file = parseScenario(bytes);
            QVERIFY(file.scenario == clean && file.warnings.empty());
        }
        SHOAL_CONTAINS(faultsOf(encoded(text, QStringConverter::Utf16LE).substr(2)), "save it as UTF-8");
    }

    void warnsOfAnInvalidByteAndReadsTheRestAsUtf8() {
        const ScenarioFile file =
            parseScenario("format = 1\r\n\r\n# 20 \xb0\r\n[species.péz]\r\ncount = 1", "bay.toml");
        QCOMPARE(file.scenario.species.at(0).name, "péz");
        QCOMPARE(file.warnings.size(), 1U);
        QCOMPARE(file.warnings[0].text(),
                 "bay.toml:3: a character that is not valid text reads as \ufffd; save the file as UTF-8");

        const std::string text = "format = 1\nname = 'caf\xe9'\n[species.p\xe9z]";
        SHOAL_CONTAINS(faultsOf(text), "this name is unreadable");
        SHOAL_CONTAINS(faultsOf("format = 1\nzone = [{ name = 'bah\xed' }]\n[species.a]"),
                       "zone.1.name: a letter");
        const ScenarioFile latin = parseScenario(text, {}, {}, {}, ReadFor::Editing);
        QCOMPARE(latin.scenario.species.at(0).name, "p\ufffdz");
        SHOAL_CONTAINS(latin.warnings.at(0).text(), "line 2: ");
        SHOAL_CONTAINS(latin.warnings.at(0).text(), "here and on later lines");
        // Windows-1252's curly quotes: the error comes with its likely cause.
        SHOAL_CONTAINS(faultsOf("format = 1\nname = \x93sea\x94\n[species.a]"), "save the file as UTF-8");
    }

    void takesOtherSpellings_data() {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        const auto row = [](const char* from, const char* to) {
            QTest::newRow(to) << QByteArray(from) << QByteArray(to);
        };
        row("[world]\nsize", "[World]\nSIZE");
        row("\"continuous\"", "\"Continuous\"");
        row("[species.porpoise.swim]", "[Species.Porpoise.Swim]");
        row("[\"porpoise\"]", "\"PORPOISE\"");
        row("species = \"sprat\"", "species = \"Sprat\"");
        row("\"dolphin\"", "\"Dolphin\"");
        row("#d55e00", "#D55E00");
        row("count = 60", "count = 60.0");
        row("count = 60", "count = \"60\"");
        row("count = 60", "count\u00a0=\u00a06e1");
        row("[40, 12, 30]", "[\"40\", 12.0, 30]");
        row("[0, -10, 0]", "[0, \u221210, 0]");
        row("can_breach = true", "can-breach = True");
        row("[[place]]", "[place]");
    }

    void takesOtherSpellings() {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QVERIFY(parseScenario(replaced(sampleText(), from.data(), to.data())).scenario == sampleScenario());
    }

    void takesAnyName() {
        Scenario sea = parseScenario("format = 1\n[species.delfín mular]\n[species.\"a.b=c\"]").scenario;
        QCOMPARE(sea.species.at(0).name, "delfín mular");
        setParameter(sea, "species.delfín mular.count", "3");
        const Setting setting = parseSetting("species.\"a.b=c\".count = 4");
        setParameter(sea, setting.key, setting.value);
        QCOMPARE(sea.species[0].count, 3);
        QCOMPARE(sea.species.at(1).count, 4);
    }

    void namesEachFault_data() {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QByteArray>("expected");
        const auto row = [](const char* from, const char* to, const char* expected) {
            QTest::newRow(to) << QByteArray(from) << QByteArray(to) << QByteArray(expected);
        };
        row("speed = 2.4", "speed = 2,4", ":31: speed: a comma in the number 2,4; write 2.4");
        row("speed = 2.4", "speed = \"2,4\"", ":31: species.porpoise.swim.speed: a comma in the number");
        row("radius = 1.5", "radius = 1,5", ":20: radius: a comma in the number 1,5");
        row("[40, 12, 30]", "[40, 12,5, 30]", ":7: world.size: expected 3 numbers");
        row("\"walls\"", "“walls”", ":8: boundary: curly quotes");
        row("\"walls\"", "walls", "put text in \"quotes\"");
        row("\"walls\"", "\"walls", ":8: boundary: this text is never closed");
        row("\"walls\"", "\"wals\"", "did you mean \"walls\"?");
        row("drain =", "drian =", ":40: species.porpoise.oxygen.drian: unknown key; did you mean \"drain\"?");
        row("[kelp]", "[klep]", ":10: klep: unknown key; did you mean \"kelp\"?");
        row("count = 2\n", "thrust = 2\n", "it belongs in [species.NAME.swim]");
        row("count = 12", "count = 12\ncount = 13", ":12: count: a duplicate");
        row("count = 12", "count = 12\nCount = 13", ":12: kelp.count: a duplicate of line 11");
        row("count = 12", "count = 12\n'count' = 13", ":12: 'count': a duplicate");
        row("count = 12", "count = 12\ncount.x = 13", ":12: count.x: a duplicate");
        row("[plankton]", "[plankton]\n[kelp.count]", ":14: [kelp.count]: a duplicate");
        row("[plankton]", "[plankton", ":13: [plankton: a [ or { that starts here is never closed");
        row("[plankton]", "[plankton] x", ":13: [plankton] x: not a table header");
        row("[plankton]", "it's plankton\n[plankton]", ":13: this line is not `key = value`");
        row("[plankton]", "// plankton\n[plankton]", ":13: start a comment with #");
        row("count = 2\n", "dash = {\nchance = 1 }\n", "a { } table must stay on one line");
        row("[plankton]", "[kelp]\n", ":13: [kelp]: a duplicate");
        row("    \"sprat\"", "\"spart\"",
            ":35: species.porpoise.hunt.prey: there is no species \"spart\"; did you mean \"sprat\"?");
        row("drain = 0.02", "drain = -1",
            ":40: species.porpoise.oxygen.drain: -1 is out of range; use 0 to 10");
        row("drain = 0.02", "drain = NaN", "nan is not allowed; use a finite number");
        row("drain = 0.02", "urgent = 0.96", ":40: species.porpoise.oxygen.urgent: 0.96 is not below resume");
        row("count = 60", "count = 60.5", "use a whole number");
        row("count = 60", "count = 4999999", "the limit is 5000000");
        row("max_speed = 1.5", "max_speed = 0.1", "0.5 is above max_speed");
        row("[0, -10, 0]", "[21, -10, 0]",
            ":44: place.1.position: x = 21 is outside the world; use x from -20 to 20");
        row("[0, -10, 0]", "[0, 101, 0]", "use y from -12 to 100");
        row("\"porpoise\"\nposition = [0, -10", "\"sprat\"\nposition = [0, 1", "use y from -12 to 0");
        row("[0, -6, 0]", "[0, 6, 0]", ":18: species.sprat.spawn.center: y = 6 is outside");
        row("format = 1", "format = 2\nnovelty = 1", ":2: format: format 2 is newer");
        row("format = 1", "```toml\nformat = 1", ":2: a Markdown fence");
        row("format = 1", "# no format", "format: missing");
        row("at = 2\n", "# no time\n", ":47: schedule.1.at: missing");
        row("fraction = 0.5", "fraction = 0.5\ncount = 1", "give count or fraction, not both");
        row("flock.spiral_degrees\"", "count\"",
            ":56: schedule.2.key: species.sprat.count cannot change during a run");
        row("value = 80", "value = 800",
            ":57: schedule.2.value: species.sprat.flock.spiral_degrees: 800 is out of range");
        row("[40, 12, 30]", "[40, 12, 30", ":7: size: a [ or { that starts here is never closed");
        row("\"dolphin\"", "\"C:\\models\\a.glb\"", "write paths with /");
        row("[plankton]", "[species.sprat2.life]\ndiet = [\"krill\"]", "\"krill\" is not a food");
    }

    void namesEachFault() {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(QByteArray, expected);
        const std::string faults = faultsOf(replaced(sampleText(), from.data(), to.data()));
        SHOAL_CONTAINS(faults, expected.data());
        QVERIFY(faults.starts_with("bay.toml:"));
        QVERIFY2(faults.find('\n') == std::string::npos, faults.c_str());
    }

    void reportsAllFaultsTogether() {
        std::string text = replaced(sampleText(), "\"walls\"", "walls");
        text = replaced(text, "count = 12", "cuont = 12");
        text = replaced(text, "[\"porpoise\"]", "[\"orca\"]");
        text = replaced(text, "2.4", "2,4");
        text = replaced(text, "drain = 0.02", "drain 0.02");
        const QStringList lines = QString::fromStdString(faultsOf(text)).split('\n');
        QStringList numbers;
        for (const QString& line : lines) numbers << line.section(':', 1, 1);
        QCOMPARE(numbers.join(' '), "8 11 21 31 40");
    }

    void findsEveryFaultOfALargeFile() {
        const std::string entry =
            "[[place]]\nspecies = 'a'\nposition = [0, -1, 0]\n#" + std::string(1000, '-') + "\n";
        std::string text = "format = 1\n[species.a]\n";
        for (int fault = 0; fault < 30; ++fault) {
            text += QByteArray::fromStdString(entry).repeated(20).toStdString() +
                    (fault % 2 ? "oxygen 1\n" : "species = 'a'\n");
        }
        const QStringList faults = QString::fromStdString(faultsOf(text)).split('\n');
        QCOMPARE(faults.size(), 30);
        for (int fault = 0; fault < 30; ++fault)
            QCOMPARE(faults[fault].section(':', 1, 1).toInt(), 2 + 81 * (fault + 1));
    }

    void refusesWhatAPeriodicWorldLacks() {
        const std::string text =
            replaced(replaced(sampleText(), "\"walls\"", "\"periodic\""), "radius = 1.5", "radius = 6.1");
        for (const char* key :
             {" kelp: ", "porpoise.oxygen: ", "can_breach: ", "flock.radius: ", "hunt.radius: "}) {
            SHOAL_CONTAINS(faultsOf(text), key);
        }
        QVERIFY(faultsOf(text).find("flee.radius") == std::string::npos);
    }

    void openWaterHasAirButNothingRootsInIt() {
        const std::string faults = faultsOf(replaced(sampleText(), "\"walls\"", "\"open\""));
        SHOAL_CONTAINS(faults, " kelp: it needs a floor with walls");
        // The hunt's radius is more than half the depth, which does not wrap.
        for (const char* key : {"oxygen: ", "can_breach: ", "radius: "})
            QVERIFY(faults.find(key) == std::string::npos);
    }

    void refusesSettingsThatClashOnRepeating() {
        const std::string text = sampleText() +
                                 "[[schedule]]\nat = 1\nevery = 5\naction = 'set'\n"
                                 "key = 'species.sprat.swim.min_speed'\nvalue = 1.2\n";
        const auto setAt = [](const std::string& time, const std::string& key) {
            return "[[schedule]]\nat = " + time + "\naction = 'set'\nvalue = 1\nkey = 'species.sprat.swim." +
                   key + "'\n";
        };
        QCOMPARE(faultsOf(text + setAt("2", "min_speed")), "");
        SHOAL_CONTAINS(faultsOf(text + setAt("2", "min_speed") + setAt("3", "max_speed")),
                       "schedule.3.value: when it repeats at 6 s");
    }

    void refusesPastTheLimits() {
        SHOAL_CONTAINS(faultsOf(QByteArray("[[place]]\n").repeated(150001).toStdString()),
                       ":150001: there are more tables");
        std::string crowded = "format = 1\n";
        for (std::size_t index = 0; index < kMaxSpecies; ++index)
            crowded += "[species.s" + std::to_string(index) + "]\n";
        QCOMPARE(faultsOf(crowded), "");
        SHOAL_CONTAINS(faultsOf(crowded + "[species.last]"), "the limit of 64");
        SHOAL_CONTAINS(faultsOf(std::string(kMaxTextFileBytes + 1, '#')), "the limit of 16 MB");
        SHOAL_CONTAINS(faultsOf("a = " + std::string(100000, '[')), "nested more than 16");
        SHOAL_CONTAINS(faultsOf(QByteArray("a.").repeated(100000).toStdString() + "a = 1"),
                       "nested more than 16");
        SHOAL_CONTAINS(faultsOf("format = 1\nworld.size = [4000, 9, 4000]\nplankton.column = 2\n[species.a]"),
                       "4000000 columns");
    }

    void settingsCountAsIfWritten() {
        const std::vector<Setting> settings{
            {"species.sprat.swim.max_speed", "2.5"}, {"world.size.y", "11"}, {"drafting.strength", "0.5"}};
        std::string text = replaced(sampleText(), "max_speed = 1.5", "max_speed = 2.5");
        text = replaced(text, "40, 12", "40, 11") + "[drafting]\nstrength = 0.5";
        const Scenario written = parseScenario(text).scenario;
        QCOMPARE(written.species[0].swim.speed, 1.5);
        QVERIFY(parseScenario(sampleText(), {}, {}, settings).scenario == written);
        QVERIFY(withSettings(parseScenario(sampleText()), settings) == written);
    }

    void warnsOfTheDoomed() {
        const auto warnings = [](const std::vector<Setting>& settings) {
            std::string all;
            for (const Diagnostic& warning : parseScenario(sampleText(), "bay", {}, settings).warnings)
                all += warning.text();
            return all;
        };
        // 0.3 of a tank at 0.02/s lasts 15 s, which is 36 m at 2.4 m/s.
        QCOMPARE(warnings({{"world.size.y", "36"}}), "");
        SHOAL_CONTAINS(warnings({{"world.size.y", "37"}}), "bay:39: species.porpoise.oxygen.urgent: ");
        SHOAL_CONTAINS(warnings({{"species.sprat.life.enabled", "true"}}), "it will starve");
        QCOMPARE(warnings({{"species.sprat.life.diet", "plankton"}}), "");
        SHOAL_CONTAINS(warnings({{"species.sprat.flock.noise", "1"}}), "applies only with \"couzin\"");
        SHOAL_CONTAINS(warnings({{"species.sprat.model", "gone.glb"}}), "a stand-in");
    }

    void survivesDamage() {
        const std::string clean = sampleText();
        std::mt19937 random(1);
        constexpr std::string_view kMarks = "[]{}=,.\"'#\n\\ -0e:\xe2";
        int refused = 0;
        for (int round = 0; round < 1500; ++round) {
            std::string text = clean;
            for (int edits = 1 + round % 4; edits > 0; --edits) {
                text.replace(random() % text.size(), random() % 4, random() % 3,
                             kMarks[random() % kMarks.size()]);
            }
            refused += faultsOf(text).empty() ? 0 : 1;
        }
        QVERIFY(refused > 750);
    }
};

SHOAL_TEST(ScenarioReadingTest)
#include "reading_test.moc"
