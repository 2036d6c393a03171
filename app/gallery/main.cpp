// Usage: shoal-gallery SHOTS.json [FOLDER]. Draws the listed pictures, by default beside the list.

#include <QApplication>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <cstdio>

#include "core/run/simulation.h"
#include "core/scenario/scenario_file.h"
#include "ui/scene/framing.h"
#include "ui/scene/scene_view.h"

namespace {

using namespace shoal;

/// Pictures are drawn this much larger and scaled down, which smooths the smallest fish.
constexpr int kOversampling = 2;
constexpr int kJpegQuality = 84;

/// The whole second with the best first view, so that a retuned scenario still gets a good picture.
std::shared_ptr<const Snapshot> bestMoment(const Scenario& scenario, int from, int to, CreatureId focus) {
    Simulation simulation(scenario, {.sampling = {.enabled = false}});
    std::shared_ptr<const Snapshot> best;
    float bestScore = 0;
    for (int second = from; second <= std::max(from, to); ++second) {
        while (simulation.time() < second) simulation.step();
        const auto snapshot = std::make_shared<const Snapshot>(simulation.snapshot(focus));
        const float score = ui::composeView(ui::SceneFrame::of(snapshot)).score;
        if (best && score <= bestScore) continue;
        best = snapshot;
        bestScore = score;
    }
    return best;
}

QImage drawShot(ui::SceneView& view, const QJsonObject& shot) {
    const Scenario scenario = loadScenario(shot["scenario"].toString().toStdString(), {}).scenario;

    const auto selection = static_cast<CreatureId>(shot["select"].toInteger());

    view.startRun();
    view.setCameraMode(ui::CameraMode::Orbit);
    view.setSettings(ui::ViewSettings::fromMap(shot["settings"].toObject().toVariantMap()));
    view.setSelection(selection);
    view.setSnapshot(bestMoment(scenario, shot["from"].toInt(), shot["to"].toInt(), selection));
    view.finishFrame();
    // The first view is the starting point, and the list's keys change it.
    if (shot.contains("camera")) {
        view.setCameraState({{"mode", shot["camera"]["mode"].toString()}});
        view.finishFrame();
        view.setCameraState(shot["camera"].toObject().toVariantMap());
        view.finishFrame();
    }
    const QSize size(shot["width"].toInt(960), shot["height"].toInt(540));
    return view.renderStill(size * shot["oversampling"].toInt(kOversampling))
        .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

}  // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    QFile list(arguments.value(1));
    if (arguments.size() < 2 || !list.open(QIODevice::ReadOnly))
        throw std::runtime_error("usage: SHOTS.json [FOLDER]");
    const QJsonArray shots = QJsonDocument::fromJson(list.readAll()).array();
    if (shots.isEmpty()) throw std::runtime_error("the list is not a JSON array of shots");
    const QDir folder(arguments.value(2, QFileInfo(list).path()));

    ui::SceneView view;
    for (const auto& entry : shots) {
        const QJsonObject shot = entry.toObject();
        const QString path = folder.filePath(shot["file"].toString(shot["scenario"].toString() + ".jpg"));
        if (!drawShot(view, shot).save(path, nullptr, kJpegQuality)) {
            throw std::runtime_error("cannot draw or write " + path.toStdString());
        }
        std::puts(qPrintable(path));
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "shoal-gallery: %s\n", error.what());
    return 1;
}
