#include <numeric>

#include "tests/ui/scene/staged_world.h"
#include "ui/scene/camera/camera_rig.h"

using namespace shoal;
using namespace shoal::ui;
using test::StagedWorld;

/// Tests on rendered frames.
class WaterTest : public QObject {
    Q_OBJECT

    std::unique_ptr<SceneView> view_;

    static ViewSettings only(std::initializer_list<Effect> effects) {
        ViewSettings settings{.automaticQuality = false, .quality = Quality::Medium};
        for (EffectSetting& effect : settings.effects) effect.on = false;
        for (const Effect effect : effects) settings.effect(effect).on = true;
        return settings;
    }

    QImage picture(const StagedWorld& world, double time, const QVariantMap& camera,
                   const ViewSettings& settings) {
        view_->startRun();
        view_->setSettings(settings);
        view_->setSnapshot(world.at(time));
        view_->setCameraState(camera);
        return test::finishedPicture(*view_);
    }

    /// The color at which a point of the world appears.
    static QColor colorAt(const QImage& image, const QVariantMap& camera, Vec3 point) {
        CameraRig rig;
        rig.setState(camera);
        rig.settle(SceneFrame::of(StagedWorld().at(0)));
        const QPointF pixel = rig.view(image.size()).project(point).value_or(QPointF(-1, -1));
        return image.pixelColor(static_cast<int>(pixel.x()), static_cast<int>(pixel.y()));
    }

    /// The brightness at fixed points on the sand.
    std::vector<double> sandLight(double time, const QVariantMap& camera) {
        const QImage image = picture({}, time, camera, only({Effect::Caustics}));
        std::vector<double> light;
        for (int x = -15; x <= 15; ++x) {
            for (int z = -15; z <= 15; ++z) {
                light.push_back(colorAt(image, camera, Vec3(0.1 * x, -14, 0.1 * z)).greenF());
            }
        }
        return light;
    }

    static double correlation(const std::vector<double>& a, const std::vector<double>& b) {
        const auto mean = [](const std::vector<double>& values) {
            return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
        };
        const auto covariance = [&](const std::vector<double>& x, const std::vector<double>& y) {
            return std::inner_product(x.begin(), x.end(), y.begin(), 0.0) / static_cast<double>(x.size()) -
                   mean(x) * mean(y);
        };
        return covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
    }

    /// Something of everything, for a camera at the origin's +z side.
    static StagedWorld furnishedWorld() {
        StagedWorld world;
        world.scenario.kelp.emplace();
        world.state.kelp = {{1, 3, -2, 0.9F}, {2, -12, -25, 0.6F}};
        world.add(StagedWorld::kDolphin, 1, {-2, -11, -2});
        world.add(StagedWorld::kDolphin, 2, {0, -0.2F, -6});
        world.state.species[1].state[1] = State::Breathe;
        return world;
    }

private Q_SLOTS:
    void initTestCase() {
        view_ = std::make_unique<SceneView>();
        view_->resize(400, 300);
        view_->show();
        QVERIFY(QTest::qWaitForWindowExposed(view_.get()));
        QVERIFY(view_->canRender());
    }

    void init() {
        test::failOnAnyWarning();
        view_->setSelection(kNoCreature);
    }

    void cleanupTestCase() { view_.reset(); }

    void causticsStayOnTheSandAndChangeWithTime() {
        const QVariantMap camera = test::orbitState({0, -14, 0}, 0, 70, 7);
        const std::vector<double> first = sandLight(10, camera);
        QVERIFY(correlation(first, sandLight(10, test::orbitState({0.8F, -14, -0.5F}, 75, 55, 8))) > 0.9);
        QVERIFY(correlation(first, sandLight(13, camera)) < 0.5);
        // Thin filaments: few points are brighter than halfway.
        const auto [darkest, brightest] = std::ranges::minmax(first);
        const double halfway = (darkest + brightest) / 2;
        QVERIFY(std::ranges::count_if(first, [=](double light) { return light > halfway; }) <
                std::ssize(first) / 4);
    }

    void redFadesFirst() {
        const QVariantMap camera = test::orbitState({0, -14, 0}, 0, 60, 12);
        const QColor clear = colorAt(picture({}, 0, camera, only({})), camera, {0, -14, 0});
        const QColor foggy = colorAt(picture({}, 0, camera, only({Effect::Fog})), camera, {0, -14, 0});
        QVERIFY(foggy.redF() / clear.redF() < foggy.greenF() / clear.greenF() - 0.1);
        QVERIFY(foggy.greenF() / clear.greenF() < foggy.blueF() / clear.blueF());
    }

    void aShadowFallsAlongTheSunlight() {
        StagedWorld world;
        world.add(StagedWorld::kDolphin, 1, {0, -10, 0});
        const QVariantMap camera = test::orbitState({0, -14, 0}, 0, 35, 10);
        const QImage image = picture(world, 0, camera, only({Effect::Shadows}));
        QVERIFY(colorAt(image, camera, {1.04F, -14, 1.32F}).green() <
                0.9 * colorAt(image, camera, {-2, -14, 1.32F}).green());
    }

    void grazedKelpIsSmaller() {
        StagedWorld world;
        world.scenario.kelp.emplace();
        const QVariantMap camera = test::orbitState({3, -9, 0}, 0, 0, 13);
        const QImage bare = picture(world, 0, camera, only({}));
        world.state.kelp = {{1, 0, 0, 1}};
        const int full = test::changedPixels(bare, picture(world, 0, camera, only({})));
        world.state.kelp[0].biomass = 0.15F;
        const int grazed = test::changedPixels(bare, picture(world, 0, camera, only({})));
        QVERIFY(grazed > 0 && grazed < full / 4);
    }

    void eachEffectHasASwitchAndAStrength() {
        const StagedWorld world = furnishedWorld();
        const QVariantMap camera = test::orbitState({0, -7, 0}, 0, 0, 14);
        const ViewSettings all{.automaticQuality = false, .quality = Quality::High};
        const QImage usual = picture(world, 5, camera, all);
        QCOMPARE(test::changedPixels(usual, picture(world, 5, camera, all)), 0);
        for (int index = 0; index < kEffectCount; ++index) {
            const auto effect = static_cast<Effect>(index);
            for (const EffectSetting changed : {EffectSetting{false, 1}, EffectSetting{true, 2}}) {
                ViewSettings settings = all;
                settings.effect(effect) = changed;
                QVERIFY2(test::changedPixels(usual, picture(world, 5, camera, settings)) > 10,
                         qPrintable(effectName(effect)));
            }
        }
    }

    void theScienceViewHasAGridAndNothingThatMoves() {
        StagedWorld world;
        world.scenario.kelp.emplace();
        world.state.kelp = {{1, -8, -2, 0.9F}};
        const QVariantMap camera = test::orbitState({0, -14, 0}, 0, 60, 20);
        const QImage image = picture(world, 1, camera, {.science = true});
        QCOMPARE(test::changedPixels(image, picture(world, 7, camera, {.science = true})), 0);
        QVERIFY(colorAt(image, camera, {0, -14, 2.5F}).lightness() >
                colorAt(image, camera, {2.5F, -14, 2.5F}).lightness() + 10);

        // 9.8 m fit in the bar's 160 pixels here, so it shows 5 m.
        const double expected = 5 * CameraRig().view(image.size()).focalLength() / 20;
        int longest = 0;
        for (int y = image.height() - 60; y < image.height(); ++y) {
            int x = 12;
            while (image.pixelColor(x, y).lightness() > 230) ++x;
            longest = std::max(longest, x - 12);
        }
        SHOAL_NEAR(longest, expected, 1.5);
    }

    void eachOverlayIsDrawn() {
        StagedWorld world;
        world.scenario.drafting.emplace();
        const CreatureRef hunter = world.add(StagedWorld::kDolphin, 1, {0, -7, 0});
        world.add(StagedWorld::kDolphin, 2, {0, -4, 0});
        world.state.hunts.push_back({hunter, world.add(StagedWorld::kFish, 3, {4, -8, 0}), 0});
        world.state.focus =
            FocusSnapshot{.id = 1,
                          .creature = hunter,
                          .neighbors = {1},
                          .target = 3,
                          .slipstream = {{0, -7, 0}, {-0.8F, -7, 0}, {-1.6F, -7, 0}, {-2.4F, -7, 0}}};
        world.state.focus->steering = {{"pursuit", {4, -2, 0}}};
        ViewSettings settings = only({});
        settings.overlays.fill(false);
        view_->setSelection(1);
        world.state.species[1].position.y[0] = -10;
        picture(world, 0, test::orbitState({0, -7, 0}, 0, 10, 12), settings);
        world.state.species[1].position.y[0] = -7;
        view_->setSnapshot(world.at(1));
        // The legend, in the corner, would differ in any case.
        const QRect middle(130, 90, 270, 210);
        const QImage plain = test::finishedPicture(*view_).copy(middle);
        for (int index = 0; index < kOverlayCount; ++index) {
            ViewSettings shown = settings;
            shown.overlay(static_cast<Overlay>(index)) = true;
            view_->setSettings(shown);
            QVERIFY2(test::changedPixels(plain, test::finishedPicture(*view_).copy(middle)) > 20,
                     qPrintable(overlayName(static_cast<Overlay>(index))));
        }
    }

    void everyShaderCompilesBelowAndAboveTheSurface() {
        for (const Quality quality : {Quality::Low, Quality::Best}) {
            const ViewSettings settings{.automaticQuality = false, .quality = quality};
            const QColor water =
                picture(furnishedWorld(), 0, test::orbitState({0, -7, 0}, 0, 0, 14), settings)
                    .pixelColor(20, 120);
            QVERIFY(water.blue() > water.red() + 60);
            const QImage air = picture(furnishedWorld(), 0, test::orbitState({0, 1, 0}, 0, 10, 14), settings);
            QVERIFY(air.pixelColor(200, 60).lightness() > air.pixelColor(200, 290).lightness() + 40);
        }
    }
};

SHOAL_TEST(WaterTest)
#include "water_test.moc"
