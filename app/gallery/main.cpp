// Draws scenarios' openings, as the window shows them.

#include <QApplication>
#include <QCommandLineParser>
#include <QDir>
#include <cstdio>

#include "core/scenario/scenario_file.h"
#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/scene/frame/scene_assets.h"
#include "ui/scene/scene_view.h"
#include "ui/scene/stage/film_camera.h"
#include "ui/window/export_actions.h"
#include "ui/window/view_link.h"

namespace shoal::ui {
namespace {

constexpr int kJpegQuality = 84;
constexpr int kFilmRate = 30;

void drawOpening(const QString& name, const QCommandLineParser& options) {
    const ScenarioFile file = loadScenario(pathFromQt(name));
    const OpeningView& opening = file.scenario.front.view;
    const double start = options.isSet("at") ? options.value("at").toDouble() : opening.at;
    Document document;
    SceneView view;
    new ViewLink(document, view);
    document.open(file);
    document.showOpening(opening, file.scenario.nearestTick(start), false);
    document.settle();

    const int width = options.value("width").toInt();
    const QSize size(width, width * 9 / 16);
    const auto camera = view.film(size * options.value("oversampling").toInt());
    if (!camera) throw std::runtime_error("cannot draw " + name.toStdString());
    const SnapshotSource source = filmSource(document);
    const int frames = options.value("frames").toInt();
    const int every = std::max(1, qRound(options.value("every").toDouble() * kFilmRate));
    for (int step = 0; step <= (frames - 1) * every; ++step) {
        const double time = start + static_cast<double>(step) / kFilmRate;
        const SceneFrame frame = camera->skip(source(time), time, 1.0 / kFilmRate);
        if (step % every != 0) continue;
        const QString path =
            QDir(options.positionalArguments().front())
                .filePath(QFileInfo(name).completeBaseName() + options.value("suffix") +
                          (frames > 1 ? QString::asprintf("-%03d.jpg", step / every) : ".jpg"));
        const QImage picture =
            camera->still(frame).scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        if (!picture.save(path, nullptr, kJpegQuality))
            throw std::runtime_error("cannot write " + path.toStdString());
        std::puts(qPrintable(path));
    }
}

}  // namespace
}  // namespace shoal::ui

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    QCommandLineParser options;
    options.addHelpOption();
    options.addPositionalArgument("FOLDER", "Where NAME.jpg goes.");
    options.addPositionalArgument("SCENARIO", "Names or files; by default, all that are built in.",
                                  "[SCENARIO...]");
    options.addOptions({{"at", "Another time than the opening's.", "SECONDS"},
                        {"suffix", "Added to each name.", "TEXT"},
                        {"width", "In pixels.", "N", "800"},
                        {"oversampling", "Draws this much larger first, which smooths small fish.", "N", "2"},
                        {"frames", "Draws this many numbered pictures of a film.", "N", "1"},
                        {"every", "The time between them.", "SECONDS", "1"}});
    options.process(application);
    if (options.positionalArguments().isEmpty()) options.showHelp(2);
    if (const QString problem = shoal::ui::renderingProblem(); !problem.isEmpty())
        throw std::runtime_error(problem.toStdString());

    QStringList names = options.positionalArguments().mid(1);
    if (names.isEmpty()) {
        for (const shoal::BuiltInScenario& each : shoal::builtInScenarios())
            names << shoal::ui::toQt(each.name);
    }
    for (const QString& name : names) shoal::ui::drawOpening(name, options);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "shoal-gallery: %s\n", error.what());
    return 1;
}
