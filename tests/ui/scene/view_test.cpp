#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QProcess>
#include <QQuickItem>
#include <QQuickWidget>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTimer>

#include "tests/ui/scene/staged_world.h"
#include "ui/scene/capture/video.h"
#include "ui/scene/view_actions.h"
#include "ui/scene/view_settings_panel.h"

using namespace shoal;
using namespace shoal::ui;
using test::StagedWorld;

/// The view as its user and the window meet it.
class ViewTest : public QObject {
    Q_OBJECT

    std::unique_ptr<SceneView> view_;
    StagedWorld world_;

    /// Runs one function of this test in a new process, since a display's traits are fixed at the start.
    static void runWith(const char* variable, const QString& value, const char* function) {
        QProcess child;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(variable, value);
        child.setProcessEnvironment(environment);
        child.setProcessChannelMode(QProcess::MergedChannels);
        child.start(QCoreApplication::applicationFilePath(), {"view", function});
        QVERIFY(child.waitForFinished(300000));
        QVERIFY2(child.exitStatus() == QProcess::NormalExit && child.exitCode() == 0,
                 child.readAll().constData());
    }

    /// The middle of what differs between two pictures, in the view's coordinates.
    QPoint middleOfChange(const QImage& a, const QImage& b) const {
        QRect changed;
        for (int y = 0; y < a.height(); ++y) {
            if (std::memcmp(a.constScanLine(y), b.constScanLine(y), a.bytesPerLine()) == 0) continue;
            for (int x = 0; x < a.width(); ++x) {
                if (a.pixel(x, y) != b.pixel(x, y)) changed |= QRect(x, y, 1, 1);
            }
        }
        return changed.center() / view_->devicePixelRatioF();
    }

    SnapshotSource swimmingDolphin() const {
        return [](double seconds) {
            StagedWorld world;
            world.add(StagedWorld::kDolphin, 1, Vec3(4 * seconds, -7, 0));
            return world.at(seconds);
        };
    }

    /// Fills in the export dialogs as they open: a small size, a format, and a path.
    static std::unique_ptr<QTimer> answerDialogs(const QString& path, const QString& formatName = "PNG") {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        auto timer = std::make_unique<QTimer>();
        connect(timer.get(), &QTimer::timeout, [path, formatName] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (dialog == nullptr) return;
            if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
                files->findChild<QLineEdit*>("fileNameEdit")->setText(path);
                dialog->accept();
            } else if (const auto sides = dialog->findChildren<QSpinBox*>(); !sides.isEmpty()) {
                for (QSpinBox* side : sides) side->setValue(96);
                auto* format = dialog->findChildren<QComboBox*>().last();
                format->setCurrentIndex(format->findText(formatName, Qt::MatchContains));
                dialog->accept();
            }
        });
        timer->start(10);
        return timer;
    }

    double cameraValue(const char* key) const { return view_->cameraState().value(key).toDouble(); }

private Q_SLOTS:
    void initTestCase() {
        view_ = std::make_unique<SceneView>();
        view_->resize(400, 300);
        view_->show();
        QVERIFY(QTest::qWaitForWindowExposed(view_.get()));
        // Small fish in the corners, each with another close by.
        CreatureId id = 0;
        for (const float x : {-5.4F, -4.7F, 5.4F}) {
            for (const float y : {-11.0F, -3.0F}) world_.add(StagedWorld::kFish, ++id, {x, y, 0});
        }
    }

    void init() {
        test::failOnAnyWarning();
        view_->setSettings({.automaticQuality = false, .quality = Quality::Low});
        view_->setSnapshot(world_.at(0));
        view_->setCameraState(test::orbitState({0, -7, 0}, 0, 0, 10));
        view_->finishFrame();
    }

    void cleanupTestCase() { view_.reset(); }

    void aClickHitsTheFishThatIsDrawnThere() {
        QCOMPARE(view_->devicePixelRatioF(), qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());
        ViewSettings settings = view_->settings();
        settings.effect(Effect::Shadows).on = false;
        view_->setSettings(settings);
        const QImage all = test::finishedPicture(*view_);
        QSignalSpy clicks(view_.get(), &SceneView::creatureClicked);
        for (const std::size_t row : {0, 2, 5}) {
            // Where the fish is drawn is found from the pixels, by taking it away.
            StagedWorld without = world_;
            without.state.species[0].position.z[row] = 25;
            view_->setSnapshot(without.at(0));
            const QPoint drawn = middleOfChange(all, test::finishedPicture(*view_));
            view_->setSnapshot(world_.at(0));
            view_->finishFrame();
            QTest::mouseClick(view_.get(), Qt::LeftButton, {}, drawn);
            QCOMPARE(clicks.takeLast().at(0).value<CreatureId>(), row + 1);
            QVERIFY((view_->positionOf(row + 1).value_or(QPointF()) - drawn).manhattanLength() < 4);
        }
        QTest::mouseClick(view_.get(), Qt::LeftButton);
        QCOMPARE(clicks.takeLast().at(0).value<CreatureId>(), kNoCreature);
    }

    void severalResizesAtOnceDrawOneSize() {
        auto* stage = view_->findChild<QQuickWidget*>();
        const QSignalSpy widths(stage->rootObject(), &QQuickItem::widthChanged);
        const QSize original = view_->size();
        for (const int less : {10, 20, 30}) view_->resize(original - QSize(less, 0));
        QTRY_COMPARE(stage->size(), original - QSize(30, 0));
        QCOMPARE(widths.size(), 1);
        view_->resize(original);
        view_->finishFrame();
        QCOMPARE(stage->size(), original);
    }

    void clicksWorkAtOtherDisplayScales() {
        for (const char* scale : {"1.5", "2"})
            runWith("QT_SCALE_FACTOR", scale, "aClickHitsTheFishThatIsDrawnThere");
    }

    void theMouseOrbitsPansAndZooms() {
        const QSignalSpy clicks(view_.get(), &SceneView::creatureClicked);
        const auto drag = [&](Qt::MouseButton button) {
            QTest::mousePress(view_.get(), button, {}, {200, 150});
            QTest::mouseMove(view_.get(), {260, 150});
            QTest::mouseRelease(view_.get(), button, {}, {260, 150});
            view_->finishFrame();
        };
        // What is as far away as the target moves with the pointer.
        const double before = view_->positionOf(1).value_or(QPointF()).x();
        drag(Qt::RightButton);
        SHOAL_NEAR(view_->positionOf(1).value_or(QPointF()).x() - before, 60, 0.5);
        drag(Qt::LeftButton);
        QVERIFY(cameraValue("yaw") < -20);
        QWheelEvent wheel({}, {}, {}, {0, 240}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(view_.get(), &wheel);
        QVERIFY(cameraValue("distance") < 8);
        QCOMPARE(clicks.count(), 0);
    }

    void theKeyboardDoesTheSame() {
        QTest::keyClick(view_.get(), Qt::Key_D);
        QVERIFY(cameraValue("x") > 0);
        QTest::keyClick(view_.get(), Qt::Key_Right);
        QVERIFY(cameraValue("yaw") > 0);
        QTest::keyClick(view_.get(), Qt::Key_Minus);
        QVERIFY(cameraValue("distance") > 10);

        view_->setFollowing(true);
        const QSignalSpy modes(view_.get(), &SceneView::cameraModeChanged);
        QTest::keyClick(view_.get(), Qt::Key_A);
        QCOMPARE(view_->cameraMode(), CameraMode::Orbit);
        QCOMPARE(modes.count(), 1);
    }

    void aSpotIsPickedOrCanceled() {
        const QSignalSpy spots(view_.get(), &SceneView::spotClicked);
        const QSignalSpy cancels(view_.get(), &SceneView::spotPickingCanceled);
        view_->setPickingSpot(true);
        QTest::keyClick(view_.get(), Qt::Key_Escape);
        QTest::keyClick(view_.get(), Qt::Key_Return);
        QCOMPARE(cancels.count(), 1);
        view_->setPickingSpot(true);
        QTest::keyClick(view_.get(), Qt::Key_Return);
        QCOMPARE(spots.count(), 1);
        QVERIFY(glm::distance(spots[0][0].value<Vec3>(), Vec3(0, -7, 0)) < 1e-3F);
    }

    void actionsAndPanelStayInStep() {
        const ViewActions actions(*view_);
        const ViewSettingsPanel panel(*view_);
        auto* science = panel.findChild<QCheckBox*>();
        actions.lookActions().first()->trigger();
        QVERIFY(view_->settings().science && science->isChecked());
        science->click();
        QVERIFY(!view_->settings().science && !actions.lookActions().first()->isChecked());
        view_->setCameraMode(CameraMode::Fly);
        QVERIFY(actions.cameraActions().at(1)->isChecked());
    }

    void colorByOffersWhatTheScenarioHas() {
        const ViewActions actions(*view_);
        const ViewSettingsPanel panel(*view_);
        const QMenu* menu = actions.lookActions().at(1)->menu();
        auto* box = panel.findChildren<QComboBox*>().at(1);
        QTest::keyClick(box, Qt::Key_End);
        QCOMPARE(view_->settings().coloring, std::string("oxygen"));
        QVERIFY(menu->actions().last()->isChecked());

        StagedWorld gills;
        gills.scenario.species[StagedWorld::kDolphin].oxygen.reset();
        gills.scenario.species[StagedWorld::kFish].life.emplace();
        view_->setSnapshot(gills.at(0));
        QCOMPARE(menu->actions().last()->text(), "Energy");
        QCOMPARE(box->findText("Oxygen"), -1);
        QCOMPARE(box->currentText(), "Natural");
        QVERIFY(menu->actions().first()->isChecked());
        view_->setSnapshot(world_.at(0));
        QCOMPARE(box->currentText(), "Oxygen");
    }

    void aStillHasExactlyTheSizeAskedFor() {
        // As wide as 4K, but low, to spare a software renderer.
        const QImage still = view_->renderStill({3840, 201});
        QCOMPARE(still.size(), QSize(3840, 201));
        QVERIFY(still.pixelColor(3839, 100).blue() > still.pixelColor(3839, 100).red() + 60);
    }

    void aVideoIsNumberedPngs() {
        const QTemporaryDir folder;
        const VideoRequest request{0, 0.4, 1, 10, {160, 90}, folder.filePath("frames")};
        int reported = 0;
        QVERIFY(recordVideo(*view_, swimmingDolphin(), request,
                            [&](int done) { return (reported = done) >= 0; }));
        QCOMPARE(reported, 4);
        const QDir frames(request.path);
        QCOMPARE(frames.entryList(QDir::Files), QStringList({"frame-000001.png", "frame-000002.png",
                                                             "frame-000003.png", "frame-000004.png"}));
        QVERIFY(test::changedPixels(QImage(frames.filePath("frame-000001.png")),
                                    QImage(frames.filePath("frame-000004.png")), 30) > 20);
        QVERIFY_THROWS_EXCEPTION(std::runtime_error,
                                 recordVideo(*view_, swimmingDolphin(), request, [](int) { return true; }));
    }

    void aCanceledOrFailedVideoLeavesNothing() {
        const QTemporaryDir folder;
        const VideoRequest request{0, 10, 1, 10, {160, 90}, folder.filePath("a.mp4"), VideoFormat::Mp4};
        QVERIFY(!recordVideo(*view_, swimmingDolphin(), request, [](int done) { return done < 1; }));
        const SnapshotSource broken = [](double) -> std::shared_ptr<const Snapshot> {
            throw std::runtime_error("no");
        };
        QVERIFY_THROWS_EXCEPTION(std::runtime_error,
                                 recordVideo(*view_, broken, request, [](int) { return true; }));
        QVERIFY(QDir(folder.path()).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));
    }

    void aVideoIsAnMp4() {
        const QTemporaryDir folder;
        const VideoRequest request{
            0, 0.25, 0.5, 10, {161, 91}, folder.filePath("-a film; 100%.mp4"), VideoFormat::Mp4};
        QVERIFY(recordVideo(*view_, swimmingDolphin(), request, [](int) { return true; }));
        QProcess decoder;
        decoder.start(ffmpegProgram(), {"-i", request.path, "-f", "rawvideo", "-pix_fmt", "gray", "-"});
        QVERIFY(decoder.waitForFinished());
        QCOMPARE(decoder.readAllStandardOutput().size(), 5 * 160 * 90);
        QVERIFY(decoder.readAllStandardError().contains("Video: h264"));
    }

    void ffmpegIsJudgedByItsExitStatus() {
        const QTemporaryDir folder;
        const QByteArray real = ffmpegProgram().toLocal8Bit();
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&] { qputenv("PATH", path); });
        qputenv("PATH", folder.path().toLocal8Bit() + ':' + path);
        const VideoRequest request{0, 0.2, 1, 10, {64, 64}, folder.filePath("a.mp4"), VideoFormat::Mp4};
        const auto filmWith = [&](const QByteArray& script) -> QString {
            QFile file(folder.filePath("ffmpeg"));
            if (!file.open(QIODevice::WriteOnly)) return file.errorString();
            file.write("#!/bin/bash\n" + script);
            file.close();
            file.setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
            try {
                recordVideo(*view_, swimmingDolphin(), request, [](int) { return true; });
            } catch (const std::runtime_error& error) {
                return error.what();
            }
            return {};
        };
        QVERIFY(filmWith("exec " + real + " \"${@/libx264/libx999}\"").contains("Unknown encoder 'libx999'"));
        // A disk that is full after 1 KiB.
        QVERIFY(filmWith("trap '' XFSZ; ulimit -f 1; exec " + real + " \"$@\"").contains("ffmpeg failed"));
        QVERIFY(!QFile::exists(request.path));
        QCOMPARE(filmWith("echo 'libfoo.so: no version information' >&2; exec " + real + " \"$@\""), "");
        QVERIFY(QFileInfo(request.path).size() > 1024);
    }

    void tabGoesFromAVideosHeightToItsStart() {
        bool reached = false;
        QTimer timer;
        connect(&timer, &QTimer::timeout, [&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (dialog == nullptr) return;
            QWidget* height = dialog->findChildren<QSpinBox*>().last();
            height->setFocus();
            QTest::keyClick(height, Qt::Key_Tab);
            reached = dialog->focusWidget() == dialog->findChildren<QDoubleSpinBox*>().first();
            dialog->reject();
        });
        timer.start(10);
        exportVideo(*view_, swimmingDolphin(), 1, 1.1, view_.get());
        QVERIFY(reached);
    }

    void theDialogsExportWhatWasChosen() {
        const QTemporaryDir folder;
        auto answers = answerDialogs(folder.filePath("still-0.5"));
        QCOMPARE(exportStill(*view_, view_.get()), folder.filePath("still-0.5.png"));
        QCOMPARE(QImage(folder.filePath("still-0.5.png")).size(), QSize(96, 96));
        answers = answerDialogs(folder.filePath("frames.mp4"));
        QCOMPARE(exportVideo(*view_, swimmingDolphin(), 1, 1.1, view_.get()), folder.filePath("frames.mp4"));
        QCOMPARE(QDir(folder.filePath("frames.mp4")).entryList(QDir::Files).size(), 3);
        answers = answerDialogs(folder.filePath("drain-0.02"), "MP4 video");
        QCOMPARE(exportVideo(*view_, swimmingDolphin(), 1, 1.1, view_.get()),
                 folder.filePath("drain-0.02.mp4"));
        QVERIFY(QFileInfo(folder.filePath("drain-0.02.mp4")).isFile());
    }

    void theViewSaysWhenItCannotDraw() {
        if (view_->canRender()) return runWith("QT_QPA_PLATFORM", "offscreen", "theViewSaysWhenItCannotDraw");
        QVERIFY(view_->findChild<QLabel*>()->text().contains("OpenGL"));
        QVERIFY(view_->renderStill({100, 100}).isNull());
    }
};

SHOAL_TEST(ViewTest)
#include "view_test.moc"
