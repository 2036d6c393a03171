#include <QAction>

#include "tests/ui/window/rig.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/window/file_controller.h"
#include "ui/window/launch.h"

namespace shoal::test {

class OpeningTest : public QObject {
    Q_OBJECT

    static QByteArray pondWithView() {
        return QByteArray(kPond) +
               "[view]\nat = 3\nfollow = 'dolphin'\ncoloring = 'oxygen'\noverlays = ['radii']\n";
    }

private Q_SLOTS:
    void initTestCase() { spareOpenGl(); }

    void aScenarioOpensOnItsViewAndRunsAsWithout() {
        const Home home;
        Rig rig;
        rig.show();
        QVERIFY(rig.window.files().open(home.write("view.toml", pondWithView())));
        QTRY_VERIFY_WITH_TIMEOUT(rig.document.isFollowing() && rig.document.snapshot()->time() > 3, 30'000);
        QCOMPARE(rig.document.selection(), 1U);
        QCOMPARE(rig.view.settings().coloring, "oxygen");
        QVERIFY(rig.view.settings().shows(ui::Overlay::Radii) &&
                !rig.view.settings().shows(ui::Overlay::Trail));
        rig.runTo(5);
        const QString plain = home.write("plain.toml", kPond);
        QCOMPARE(rig.hash(), home.cliHash(plain, 5));

        rig.document.restart();
        rig.settle();
        QVERIFY(rig.document.tick() == 0 && rig.document.isFollowing());

        // The next scenario is shown as the user had it.
        QVERIFY(rig.window.files().open(plain));
        rig.settle();
        QCOMPARE(rig.view.settings().coloring, "natural");
        QVERIFY(rig.view.settings().overlays == ui::ViewSettings().overlays);
    }

    void theCommandLineOverridesIt() {
        const Home home;
        Rig rig;
        ui::Launch launch({.source = home.write("view.toml", pondWithView()),
                           .at = 1,
                           .camera = OpeningCamera::Documentary});
        launch.start(rig.window, home.path("autosave"));
        QTRY_COMPARE_WITH_TIMEOUT(rig.view.cameraMode(), ui::CameraMode::Documentary, 30'000);
        rig.settle();
        QVERIFY(rig.document.snapshot()->time() == 1 && !rig.document.isPlaying());
    }

    void oneClickKeepsThePresentView() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(2);
        rig.view.setCameraState(
            {{"mode", "orbit"}, {"x", 3}, {"y", -5}, {"z", 1}, {"yaw", 40}, {"pitch", 10}, {"distance", 6}});
        rig.view.finishFrame();
        const Vec3 eye = rig.view.camera().eye;
        rig.find<QAction>("openHere")->trigger();
        ui::ScenarioDraft& draft = rig.document.draft();
        draft.undoStack().undo();
        QVERIFY(draft.scenario().front.view == OpeningView{});
        draft.undoStack().redo();
        draft.save(ui::pathFromQt(home.path("kept.toml")));

        rig.view.showWholeWorld();
        QVERIFY(rig.window.files().open(home.path("kept.toml")));
        rig.settle();
        rig.view.finishFrame();
        QVERIFY(rig.document.snapshot()->time() >= 2);
        QVERIFY(glm::distance(rig.view.camera().eye, eye) < 0.01F);
    }

    void everyBuiltInScenarioOpensOnAnimals() {
        const Home home;
        Rig rig;
        rig.show();
        for (const BuiltInScenario& builtIn : builtInScenarios()) {
            const ScenarioFile file = loadScenario(builtIn.name);
            const OpeningView& opening = file.scenario.front.view;
            QVERIFY2(opening.chosenCamera() != OpeningCamera::Auto, builtIn.name.data());
            if (file.scenario.species[0].count > 5000) continue;  // too slow to run here
            rig.document.open(file);
            rig.document.showOpening(opening, file.scenario.nearestTick(opening.at), false);
            rig.settle();
            rig.view.finishFrame();
            const CreatureId subject = rig.document.selection();
            QVERIFY2(opening.id == kNoCreature || opening.id == subject, builtIn.name.data());
            const Snapshot& now = *rig.document.snapshot();
            const std::vector<CreatureId> wanted =
                subject != kNoCreature
                    ? std::vector{subject}
                    : now.species[now.scenario->findSpecies(opening.around).value_or(0)].id;
            const auto seen = std::ranges::count_if(wanted, [&](CreatureId id) {
                return QRectF(rig.view.rect()).contains(rig.view.positionOf(id).value_or(QPointF(-1, -1)));
            });
            QVERIFY2(seen > std::ssize(wanted) / 8,
                     qPrintable(ui::toQt(builtIn.name) + QString(": %1").arg(seen)));
        }
    }
};

SHOAL_TEST(OpeningTest)

}  // namespace shoal::test

#include "opening_test.moc"
