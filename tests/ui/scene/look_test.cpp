#include <QDirIterator>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QProcess>

#include "core/scenario/scenario_file.h"
#include "core/sim/simulation.h"
#include "tests/ui/scene/staged_world.h"
#include "ui/scene/environment/lighting.h"
#include "ui/scene/frame/scene_assets.h"
#include "ui/scene/frame/school_shade.h"

using namespace shoal;
using namespace shoal::ui;
using test::StagedWorld;

/// Schools, the kinds of scenery and the waterline, mostly on rendered frames.
class LookTest : public QObject {
    Q_OBJECT

    static constexpr Vec3 kMiddle{0, -7, 0};

    std::unique_ptr<SceneView> view_;

    QImage picture(const StagedWorld& world, const QVariantMap& camera, Quality quality = Quality::Low) {
        view_->startRun();
        view_->setSettings({.automaticQuality = false, .quality = quality});
        view_->setSnapshot(world.at(0));
        view_->setCameraState(camera);
        return test::finishedPicture(*view_);
    }

    /// The mean color around a point of the world.
    QColor colorAt(const QImage& image, Vec3 point, int side = 12) const {
        const QPoint pixel = view_->camera().project(point).value_or(QPointF()).toPoint();
        return image.copy(pixel.x() - side / 2, pixel.y() - side / 2, side, side)
            .scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
            .pixelColor(0, 0);
    }

    /// Sardines that fill a ball of 3 m radius, but for a tunnel along z through its +x side.
    static StagedWorld ball(double length = 0.25) {
        StagedWorld world;
        world.scenario.species[0].model = "sardine";
        world.scenario.species[0].body.length = length;
        for (CreatureId id = 1; id <= 6000; ++id) {
            const Vec3 place =
                6.0F * Vec3(scene::scatter(id, 0), scene::scatter(id, 1), scene::scatter(id, 2)) - 3.0F;
            if (glm::length(place) < 3 && std::hypot(place.x - 1.4F, place.y) > 1)
                world.add(StagedWorld::kFish, id, kMiddle + place);
        }
        return world;
    }

private Q_SLOTS:
    void initTestCase() {
        view_ = std::make_unique<SceneView>();
        view_->resize(400, 300);
        view_->show();
        QVERIFY(QTest::qWaitForWindowExposed(view_.get()));
    }

    void init() { test::failOnAnyWarning(); }

    void cleanupTestCase() { view_.reset(); }

    void aRayCountsTheBodiesBeforeAPlace() {
        CrowdMap map(4, 4);
        map.clear();
        for (int body = 0; body < 100; ++body)
            map.add({1, 2, 10 + 0.1F * (static_cast<float>(body) + 0.5F)}, 0.03F);
        for (const float share : {0.0F, 0.25F, 0.5F, 1.0F})
            SHOAL_NEAR(map.coverBefore({1, 2, 10 + 10 * share}), 3 * share, 0.01);
        QCOMPARE(map.coverBefore({2, 1, 30}), 0);
        QCOMPARE(map.coverBefore({-5, 9, 30}), 0);
    }

    void aSchoolShadesItsInsideAndWhatIsUnderIt() {
        SceneFrame frame = SceneFrame::of(ball().at(0));
        frame.camera.eye = kMiddle + Vec3(0, 0, 12);
        SchoolShade shade;
        shade.update(frame, scene::kUpward);
        QVERIFY(shade.lightAt(kMiddle + Vec3(-1, 2.2F, 2)) > 0.7F);
        QVERIFY(shade.lightAt(kMiddle + Vec3(-1, 0, 0)) < 0.3F);
        QVERIFY(shade.lightAt(kMiddle + Vec3(-1, -5, 0)) < 0.3F);
        QCOMPARE(shade.lightAt(kMiddle + Vec3(8, 0, 0)), 1);
    }

    void aSchoolHasADarkCoreAnEdgeAndAGap_data() {
        QTest::addColumn<Quality>("quality");
        QTest::newRow("specks") << Quality::Low;
        QTest::newRow("bodies") << Quality::Best;
    }
    void aSchoolHasADarkCoreAnEdgeAndAGap() {
        QFETCH(Quality, quality);
        const QVariantMap camera = test::orbitState(kMiddle + Vec3(1.4F, 0, 0), 0, 0, 12);
        const QImage water = picture({}, camera, quality);
        const QImage school = picture(ball(), camera, quality);
        const auto left = [&](Vec3 offset) {
            return colorAt(school, kMiddle + offset).blueF() / colorAt(water, kMiddle + offset).blueF();
        };
        QVERIFY(left({-1, -1.3F, 0}) < 0.75);
        QVERIFY(left({1.4F, 0, 0}) > 0.85);
        SHOAL_NEAR(left({-4.3F, 0, 0}), 1, 0.02);
    }

    void aSilverFishFlashesAsItBanksAtEveryLevel() {
        StagedWorld world;
        world.scenario.world.size = {600, 14, 600};
        world.scenario.world.scenery = Scenery::OpenSea;
        world.scenario.species[0].model = "sardine";
        world.add(StagedWorld::kFish, 1, kMiddle);
        // At 5 m these are about 390, 130, 65, 26 and 9 pixels long.
        for (const double length : {6.0, 2.0, 1.0, 0.4, 0.14}) {
            world.scenario.species[0].body.length = length;
            const auto redWhenTurning = [&](float rate) {
                world.state.species[0].yawRate[0] = rate;
                return colorAt(picture(world, test::orbitState(kMiddle, 0, 0, 5)), kMiddle, 2).red();
            };
            QVERIFY2(redWhenTurning(1.5F) > 1.5 * redWhenTurning(-1.5F), qPrintable(QString::number(length)));
        }
    }

    void theSceneryIsChosenOrSuitsTheWorld() {
        const auto of = [](const std::string& text) {
            return sceneryOf(parseScenario("format = 1\n" + text + "\n[species.fish]\ncount = 1").scenario);
        };
        QCOMPARE(of(""), Scenery::Shallows);
        QCOMPARE(of("[world]\nsize = [1, 0.4, 0.5]\nwall_margin = 0.05"), Scenery::Tank);
        QCOMPARE(of("[world]\nboundary = 'open'"), Scenery::OpenSea);
        QCOMPARE(of("[world]\nboundary = 'open'\nscenery = 'ice'"), Scenery::Ice);
    }

    void theLookNeverChangesARun() {
        const auto hashWith = [](const std::vector<Setting>& settings) {
            Simulation simulation(loadScenario("reef", settings).scenario);
            for (int step = 0; step < 30; ++step) simulation.step();
            return simulation.stateHash();
        };
        QCOMPARE(
            hashWith(
                {{"world.scenery", "ice"}, {"kelp.form", "seagrass"}, {"species.fish.model", "sardine"}}),
            hashWith({}));
    }

    void iceIsBrightOverDarkWaterAndTheOpenSeaHasNoSand() {
        StagedWorld world;
        const QVariantMap camera = test::orbitState({0, -3, 0}, 0, 0, 8);
        const Vec3 below(0, -6, 0);
        const QColor shallows = colorAt(picture(world, camera), below, 40);
        world.scenario.world.scenery = Scenery::OpenSea;
        const QColor open = colorAt(picture(world, camera), below, 40);
        QVERIFY(open.green() < 0.7 * shallows.green() && open.blue() > 1.7 * open.green());
        world.scenario.world.scenery = Scenery::Ice;
        for (const Quality quality : {Quality::Low, Quality::High}) {
            const QImage ice = picture(world, camera, quality);
            QVERIFY(colorAt(ice, below, 40).green() < shallows.green() / 2);
            QVERIFY(colorAt(ice, {0, 0, 0}, 40).green() > 2 * colorAt(ice, below, 40).green());
            QVERIFY(
                picture(world, test::orbitState({0, 1, 0}, 0, 10, 14), quality).pixelColor(200, 115).red() >
                90);
        }
    }

    void aTanksFloorIsLitWithinItsWalls() {
        StagedWorld world;
        world.scenario.world.size = {0.4, 0.02, 0.4};
        const QVariantMap camera = test::orbitState({0, 0, 0}, 0, 85, 0.7);
        const auto lit = [&](const QImage& image, float x, float z) {
            return colorAt(image, {x, -0.02F, z}, 4).green() > 140;
        };
        const QImage box = picture(world, camera);
        QVERIFY(lit(box, 0.02F, 0.02F) && lit(box, 0.17F, -0.17F) && !lit(box, 0.25F, 0));
        world.scenario.world.boundary = Boundary::Cylinder;
        const QImage round = picture(world, camera);
        QVERIFY(lit(round, 0.17F, 0.02F) && !lit(round, 0.18F, -0.18F));
    }

    void seagrassIsAWideTuftOfItsTrueHeight() {
        StagedWorld world;
        world.scenario.kelp = KelpParams{.height = 1, .form = PlantForm::Seagrass};
        const QVariantMap camera = test::orbitState({0, -13.4F, 0}, 0, 0, 6);
        const QImage bare = picture(world, camera);
        world.state.kelp = {{1, 0, 0, 1}};
        const QImage tuft = picture(world, camera);
        for (const float x : {-0.8F, 0.0F, 0.8F})
            QVERIFY(colorAt(tuft, {x, -13.8F, 0}).blue() < 0.85 * colorAt(bare, {x, -13.8F, 0}).blue());
        QCOMPARE(colorAt(tuft, {0, -12.6F, 0}), colorAt(bare, {0, -12.6F, 0}));
    }

    void theWaterlineShowsABodyInTheAirAndInTheWater() {
        StagedWorld world;
        const QVariantMap camera = test::orbitState({0, 0.02F, 0}, 0, 0, 4);
        for (const Quality quality : {Quality::Low, Quality::High}) {
            const QImage empty = picture({}, camera, quality);
            const QColor sky = colorAt(empty, {0, 0.4F, 0});
            QVERIFY(sky.red() > 150 && colorAt(empty, {0, -0.6F, 0}).red() < 80);
            if (world.state.species[1].size() == 0) world.add(StagedWorld::kDolphin, 1, {0, -0.08F, 0});
            const QImage dolphin = picture(world, camera, quality);
            QVERIFY(colorAt(dolphin, {0.2F, 0.08F, 0}, 4).blue() < 0.8 * sky.blue());
            QVERIFY(colorAt(dolphin, {0.2F, -0.24F, 0}, 4).red() >
                    colorAt(empty, {0.2F, -0.24F, 0}, 4).red() + 30);
        }
    }

    /// Only Mesa gives a reversed smoothstep the expected value.
    void everySmoothstepHasPlainEdgesInOrder() {
        static const QRegularExpression call(R"(smoothstep\(([^,]*),([^,]*),)");
        int calls = 0;
        for (QDirIterator files(":/resources/shaders"); files.hasNext();) {
            QFile file(files.next());
            QVERIFY(file.open(QIODevice::ReadOnly));
            for (const QRegularExpressionMatch& match : call.globalMatch(QString::fromUtf8(file.readAll()))) {
                std::array<bool, 2> plain{};
                const bool rising =
                    match.captured(1).toDouble(&plain[0]) < match.captured(2).toDouble(&plain[1]);
                QVERIFY2(rising && plain[0] && plain[1],
                         qPrintable(file.fileName() + ": " + match.captured()));
                ++calls;
            }
        }
        QVERIFY(calls > 0);
    }

    /// Mesa reads the version once, so each needs a process of its own.
    void anOldOpenGlIsToldWhatIsNeeded() {
        if (const QString version = qEnvironmentVariable("MESA_GL_VERSION_OVERRIDE"); !version.isEmpty()) {
            QCOMPARE(view_->canRender(), version >= "3.3");
            QCOMPARE(renderingProblem().contains("OpenGL 3.3"), version < "3.3");
            return;
        }
        QOffscreenSurface surface;
        surface.create();
        QOpenGLContext context;
        QVERIFY(context.create() && context.makeCurrent(&surface));
        if (!QByteArray(reinterpret_cast<const char*>(context.functions()->glGetString(GL_VERSION)))
                 .contains("Mesa"))
            QSKIP("only Mesa can pretend to be older");
        for (const char* version : {"3.1", "3.2COMPAT"}) {
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert("MESA_GL_VERSION_OVERRIDE", version);
            QProcess child;
            child.setProcessEnvironment(environment);
            child.start(QCoreApplication::applicationFilePath(), {"look", QTest::currentTestFunction()});
            QVERIFY(child.waitForFinished(120'000));
            QVERIFY2(child.exitStatus() == QProcess::NormalExit && child.exitCode() == 0,
                     child.readAllStandardOutput().constData());
        }
    }
};

SHOAL_TEST(LookTest)
#include "look_test.moc"
