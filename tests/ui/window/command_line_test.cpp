#include <QDir>
#include <QProcess>

#include "tests/ui/window/rig.h"

namespace shoal::test {

class GuiCommandLineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aScreenshotShowsTheSeaAndItsCharts() {
        const Home home;
        const auto outcome = home.run("shoal",
                                      {"reef", "--at", "90", "--follow", "dolphin", "--size", "1000x600",
                                       "--theme", "light", "--screenshot", "reef.png"},
                                      {{"QT_SCALE_FACTOR", "2"}});
        QCOMPARE(outcome.errors, "");
        QCOMPARE(outcome.status, 0);
        const QImage picture(home.path("reef.png"));
        QCOMPARE(picture.size(), QSize(2000, 1200));
        const QColor water = picture.copy(100, 200, 900, 300)
                                 .scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                 .pixel(0, 0);
        QVERIFY(water.blue() > water.red() + 20);

        const QColor dolphin(ui::toQt(speciesColor(loadScenario("reef").scenario, 1)));
        int curve = 0;
        for (int y = 800; y < 1150; ++y) {
            for (int x = 1200; x < 2000; ++x) curve += picture.pixelColor(x, y) == dolphin ? 1 : 0;
        }
        QVERIFY(curve > 300);
        QVERIFY(!QDir(home.path("data")).exists());
    }

    void anExportUnderAGermanLocaleEqualsTheCommandLines() {
        const Home home;
        QMap<QString, QString> german{{"LC_ALL", "de_DE.UTF-8"}, {"LOCPATH", home.path("")}};
        if (QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", home.path("de_DE.UTF-8")}) != 0) {
            QSKIP("The package locales is not installed.");
        }
        home.write("pond.toml", kPond);
        const QStringList shared{"pond.toml", "--seed", "7", "--set", "species.dolphin.oxygen.drain=0.025"};
        const auto window =
            home.run("shoal", shared + QStringList{"--at", "12.5", "--export", "window"}, german);
        QCOMPARE(window.errors, "");
        QCOMPARE(
            home.run("shoal-cli", QStringList{"run", "--duration", "12.5", "--out", "cli"} + shared).status,
            0);
        QCOMPARE(home.hashIn("window"), home.hashIn("cli"));
        for (const QString name : {"oxygen.csv", "resources.csv", "schools.csv", "scenario.toml"}) {
            QCOMPARE(home.read("window/" + name), home.read("cli/" + name));
        }
        QVERIFY(home.read("window/oxygen.svg").startsWith("<?xml"));
        QCOMPARE(home.run("shoal", {"--export", "window"}).status, 2);
    }

    void anExportReplacesItsOwnFilesAndNoOthers() {
        const Home home;
        home.write("scenario.toml", kPond);
        const auto refused = home.run("shoal", {"scenario.toml", "--export", ".", "--force"});
        QVERIFY2(refused.status == 2 && refused.errors.contains("would be replaced"),
                 qPrintable(refused.errors));
        QCOMPARE(home.read("scenario.toml"), kPond);

        QDir().mkpath(home.path("out"));
        home.write("out/populations.png", "mine");
        home.write("latin.toml", QByteArray("# 20 \xb0\n") + kPond);
        const auto clash = home.run("shoal", {"latin.toml", "--export", "out"});
        QVERIFY2(clash.status == 2 && clash.errors.contains("populations.png"), qPrintable(clash.errors));
        QVERIFY2(clash.errors.contains("latin.toml:1: a character"), qPrintable(clash.errors));
        QCOMPARE(QDir(home.path("out")).entryList(QDir::Files), QStringList{"populations.png"});
    }

    void badInputIsRefusedBeforeAWindowOpens() {
        const Home home;
        home.write("bad.toml", "format = 1\n[species.fish]\ncount = -3\n");
        const QList<std::pair<QStringList, QString>> cases{
            {{"bad.toml"}, "bad.toml:3: species.fish.count"},
            {{"reeef"}, "reef"},
            {{"--at", "1,5"}, "12.5"},
            {{"--at", "nan"}, "--at"},
            {{"--at", "4e7"}, "limit of 2000000000 steps"},
            {{"--size", "800"}, "1366x768"},
            {{"--seed", "-1"}, "seed"},
            {{"--follow", "dolfin"}, "did you mean \"dolphin\""},
            {{"--camera", "fly"}, "orbit, follow or documentary"},
            {{"--set", "world.gravity"}, "="},
            {{"run.shoal", "--seed", "2"}, "saved run"},
            {{"--speed"}, "--help"}};
        for (const auto& [arguments, remedy] : cases) {
            const auto outcome = home.run("shoal", arguments, {{"DISPLAY", ""}});
            QVERIFY2(outcome.status == 2 && outcome.errors.contains(remedy), qPrintable(outcome.errors));
        }
        QVERIFY(home.run("shoal", {"--help"}, {{"DISPLAY", ""}}).output.contains("--screenshot"));
    }

    void withoutADisplayItPointsToTheCommandLine() {
        const Home home;
        const auto outcome =
            home.run("shoal", {}, {{"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}, {"QT_QPA_PLATFORM", ""}});
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.errors.contains("no display") && outcome.errors.contains("shoal-cli"));
    }

    void withoutOpenGlItSaysSoAndThePanelsWork() {
        const Home home;
        const auto outcome =
            home.run("shoal", {"--at", "5", "--follow", "dolphin", "--screenshot", "plain.png"},
                     {{"QT_XCB_GL_INTEGRATION", "none"}});
        QCOMPARE(outcome.status, 0);
        QVERIFY(outcome.errors.contains("no animals. The 3D view needs OpenGL 3.3"));
        QVERIFY(!QImage(home.path("plain.png")).isNull());
    }
};

SHOAL_TEST(GuiCommandLineTest)

}  // namespace shoal::test

#include "command_line_test.moc"
