// Draws each scenario and two empty views by turns, and prints the median times and their ratios.

#include <fmt/format.h>

#include <QApplication>
#include <QCommandLineParser>
#include <QElapsedTimer>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QQmlComponent>
#include <algorithm>
#include <ctime>

#include "core/scenario/scenario_file.h"
#include "core/scenario/text.h"
#include "core/sim/simulation.h"
#include "ui/scene/creatures/creature_layer.h"
#include "ui/scene/frame/scene_assets.h"
#include "ui/scene/stage/director.h"
#include "ui/scene/stage/stage.h"

namespace {

using namespace shoal;
using namespace shoal::ui;

constexpr QSize kViewSize(1280, 720);
/// The first frames compile shaders.
constexpr int kUncountedFrames = 3;

/// The least share of the empty sea's frame rate, on the lowest preset in software rendering.
const std::map<QString, double> kTargets{{"reef", 0.5}, {"narwhals", 0.5}, {"bait-ball", 0.25}};
/// The least share of the reef's frame rate that the lagoon must reach, on the lowest preset.
constexpr double kLagoonTarget = 0.8;

struct Options {
    Quality quality = Quality::Low;
    int frames = 0;
    double startTime = 0;
    QString pictures;
    bool processorTime = false;
};

class Stopwatch {
public:
    explicit Stopwatch(bool processorTime) : processorTime_(processorTime) {}

    template <class Work>
    void time(Work work) {
        QElapsedTimer timer;
        timer.start();
        const std::clock_t start = std::clock();
        work();
        milliseconds_.push_back(processorTime_
                                    ? 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC
                                    : static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }

    double median() {
        std::sort(milliseconds_.begin() + kUncountedFrames, milliseconds_.end());
        return milliseconds_[(kUncountedFrames + milliseconds_.size()) / 2];
    }

private:
    bool processorTime_;
    std::vector<double> milliseconds_;
};

void showOffScreen(QWidget& view) {
    view.setAttribute(Qt::WA_DontShowOnScreen);
    view.setFixedSize(kViewSize / view.devicePixelRatioF());
    view.show();
}

/// A 3D view with nothing in it at all.
class BlankView : public QQuickWidget {
public:
    BlankView() {
        auto* component = new QQmlComponent(engine(), this);
        component->setData("import QtQuick3D\nView3D { PerspectiveCamera { objectName: \"eye\" } }", {});
        QObject* root = component->create();
        camera_ = root->findChild<QObject*>("eye");
        setResizeMode(SizeRootObjectToView);
        setContent({}, component, root);
    }

    /// Moves the camera, or the last picture would be reused.
    void draw() {
        camera_->setProperty("x", ++frames_);
        grabFramebuffer();
    }

private:
    QObject* camera_ = nullptr;
    int frames_ = 0;
};

std::string rendererName() {
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface)) return "unknown";
    return reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER));
}

/// The same water with no animals or kelp.
std::shared_ptr<const Snapshot> emptySeaOf(const Snapshot& snapshot) {
    auto empty = std::make_shared<Snapshot>();
    empty->tick = snapshot.tick;
    empty->scenario = snapshot.scenario;
    empty->species.resize(snapshot.species.size());
    return empty;
}

/// The first hunter, or else the first creature.
CreatureId subjectOf(const Snapshot& snapshot) {
    CreatureId subject = kNoCreature;
    for (std::size_t index = 0; index < snapshot.species.size(); ++index) {
        const std::vector<CreatureId>& ids = snapshot.species[index].id;
        if (ids.empty() || (subject != kNoCreature && !active(snapshot.scenario->species[index].hunt)))
            continue;
        subject = *std::min_element(ids.begin(), ids.end());
    }
    return subject;
}

class RenderBenchmark {
public:
    explicit RenderBenchmark(Options options) : options_(std::move(options)) {
        showOffScreen(full_);
        showOffScreen(sea_);
        showOffScreen(blank_);
    }

    /// Returns whether the targets were met.
    bool run(const QString& name) {
        Simulation simulation(loadScenario(pathFromUtf8(name.toStdString())).scenario);
        while (simulation.time() < options_.startTime) {
            simulation.step();
            simulation.records() = {};
        }
        bool met = true;
        for (const CameraMode mode : {CameraMode::Orbit, CameraMode::Follow, CameraMode::Documentary}) {
            met = measure(name, simulation, mode) && met;
        }
        return met;
    }

    /// Draws the reef and the lagoon by turns, since one view costs more than the next. Returns whether the
    /// target was met.
    bool compareLagoon() {
        constexpr int kMoments = 9;
        constexpr double kSecondsBetween = 20;
        constexpr std::array kModes{CameraMode::Orbit, CameraMode::Follow, CameraMode::Documentary};
        std::array simulations{Simulation(loadScenario("reef").scenario),
                               Simulation(loadScenario("lagoon").scenario)};
        const std::array stages{&sea_, &full_};
        std::array<double, 2> means{};
        for (int moment = 0; moment < kMoments; ++moment) {
            const CameraMode mode = kModes.at(moment % kModes.size());
            std::array<Director, 2> directors;
            std::array watches{Stopwatch(options_.processorTime), Stopwatch(options_.processorTime)};
            for (int index = 0; index < 2 * (kUncountedFrames + (options_.frames + 2) / 3); ++index) {
                const int side = index % 2;
                Simulation& simulation = simulations.at(side);
                do {
                    simulation.step();
                } while (simulation.time() < options_.startTime + kSecondsBetween * moment);
                const CreatureId subject =
                    mode == CameraMode::Follow ? subjectOf(simulation.snapshot()) : kNoCreature;
                SceneFrame frame = SceneFrame::of(std::make_shared<Snapshot>(simulation.snapshot(subject)));
                frame.selection = subject;
                Director& director = directors.at(side);
                director.camera.setMode(mode);
                if (index < 2) director.settle(frame);
                watches.at(side).time([&] {
                    director.advance(frame, static_cast<float>(simulation.scenario()->seconds(1)));
                    stages.at(side)->draw(frame, director, {}, options_.quality);
                    stages.at(side)->grabFramebuffer();
                });
                QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            }
            for (const int side : {0, 1}) means.at(side) += watches.at(side).median() / kMoments;
        }
        const double share = means[0] / means[1];
        const bool met = options_.quality != Quality::Low || share >= kLagoonTarget;
        fmt::print("By turns, over {} views: reef {:.1f} ms, lagoon {:.1f} ms, {:.2f} of its rate{}\n",
                   kMoments, means[0], means[1], share, met ? "" : " MISSED");
        return met;
    }

private:
    bool measure(const QString& name, Simulation& simulation, CameraMode mode) {
        const ViewSettings settings;
        const CreatureId subject =
            mode == CameraMode::Follow ? subjectOf(simulation.snapshot()) : kNoCreature;
        Director director;
        director.camera.setMode(mode);
        Stopwatch step(options_.processorTime);
        Stopwatch prepare(options_.processorTime);
        Stopwatch full(options_.processorTime);
        Stopwatch sea(options_.processorTime);
        Stopwatch blank(options_.processorTime);
        QImage picture;
        for (int index = 0; index < kUncountedFrames + options_.frames; ++index) {
            step.time([&] { simulation.step(); });
            SceneFrame frame = SceneFrame::of(std::make_shared<Snapshot>(simulation.snapshot(subject)));
            SceneFrame empty = SceneFrame::of(emptySeaOf(*frame.snapshot));
            frame.selection = subject;
            if (index == 0) director.settle(frame);
            full.time([&] {
                director.advance(frame, static_cast<float>(simulation.scenario()->seconds(1)));
                full_.draw(frame, director, settings, options_.quality);
                picture = full_.grabFramebuffer();
            });
            Director deserted;
            deserted.camera = director.camera;
            deserted.waterTime = director.waterTime;
            sea.time([&] {
                sea_.draw(empty, deserted, settings, options_.quality);
                sea_.grabFramebuffer();
            });
            blank.time([&] { blank_.draw(); });
            prepare.time([&] { full_.creatures().update(frame); });
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }

        const QString camera = cameraModeName(mode).toLower();
        if (!options_.pictures.isEmpty()) {
            picture.save(
                QStringLiteral("%1/%2-%3.png").arg(options_.pictures, name.section('/', -1), camera));
        }
        const auto target = kTargets.find(name);
        const double share = sea.median() / full.median();
        const bool met = options_.quality != Quality::Low || target == kTargets.end() ||
                         (share >= target->second && prepare.median() < step.median());
        const CreatureStats stats = full_.creatures().stats();
        fmt::print("| {} | {} | {} | {} | {:.1f} | {:.1f} | {:.2f} | {:.1f} | {:.3f} | {:.3f} |{}\n",
                   name.section('/', -1).toStdString(), camera.toStdString(), stats.instances,
                   stats.triangles, full.median(), sea.median(), share, blank.median(), prepare.median(),
                   step.median(), met ? "" : " MISSED");
        std::fflush(stdout);
        return met;
    }

    Options options_;
    Stage full_;
    Stage sea_;
    BlankView blank_;
};

int runBenchmark() {
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Compares each scenario's frame time with an empty view's, at 1280 x 720. A frame's time includes "
        "preparing it and reading its pixels back. The empty sea has the same camera, water and sand, and "
        "the blank view has nothing. Instances is the time to cull and pose the creatures.\n"
        "At the low preset it exits with 1 unless reef and narwhals reach half of the empty sea's rate, "
        "bait-ball a quarter, and their instances take less time than a step. With --lagoon, the lagoon must "
        "reach 0.8 of the reef's rate.");
    parser.addHelpOption();
    parser.addPositionalArgument("SCENARIO", "Built-in names or files; by default the six main ones.",
                                 "[SCENARIO...]");
    parser.addOptions({{"quality", "low, medium, high or best.", "PRESET", "low"},
                       {"frames", "Frames to time for each camera.", "N", "30"},
                       {"at", "Simulated time at which to start.", "SECONDS", "10"},
                       {"cpu", "Time the processor, summed over threads, in place of the clock."},
                       {"lagoon", "Compare the lagoon with the reef instead."},
                       {"pictures", "Save each row's last frame in this folder.", "DIR"}});
    parser.process(QCoreApplication::arguments());
    const qsizetype quality = QStringList{"low", "medium", "high", "best"}.indexOf(parser.value("quality"));
    const int frames = parser.value("frames").toInt();
    if (quality < 0 || frames < 1) parser.showHelp(2);
    if (!renderingProblem().isEmpty()) throw std::runtime_error(renderingProblem().toStdString());
    QStringList names = parser.positionalArguments();
    if (names.isEmpty()) names = QStringList{"reef", "lagoon", "narwhals", "drafting", "couzin", "bait-ball"};

    fmt::print("{}, {} preset, median of {} frames\n\n", rendererName(),
               parser.value("quality").toStdString(), frames);
    RenderBenchmark benchmark({static_cast<Quality>(quality), frames, parser.value("at").toDouble(),
                               parser.value("pictures"), parser.isSet("cpu")});
    if (parser.isSet("lagoon")) return benchmark.compareLagoon() ? 0 : 1;
    fmt::print(
        "| scenario | camera | creatures drawn | their triangles | frame, ms | empty sea, ms | share of its "
        "rate "
        "| blank view, ms | instances, ms | step, ms |\n| --- | --- |{}\n",
        QByteArray(" ---: |").repeated(8).toStdString());
    bool met = true;
    for (const QString& name : names) met = benchmark.run(name) && met;
    return met ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    try {
        return runBenchmark();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
