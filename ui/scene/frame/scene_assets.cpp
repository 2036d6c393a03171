#include "ui/scene/frame/scene_assets.h"

#include <QDir>
#include <QGuiApplication>
#include <QOpenGLContext>
#include <QQuickWindow>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <stdexcept>

namespace shoal::ui {
namespace {

QString sceneAssetRoot() {
    return qEnvironmentVariable("SHOAL_ASSETS", ":");
}

QString shaderWithIncludes(const QDir& folder, const QString& name) {
    QFile file(folder.filePath(name));
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error("cannot read " + file.fileName().toStdString());
    QString source = QString::fromUtf8(file.readAll());
    static const QRegularExpression include(R"re(#include "(\w+\.glsl)")re");
    for (auto match = include.match(source); match.hasMatch(); match = include.match(source)) {
        source.replace(match.capturedStart(), match.capturedLength(),
                       shaderWithIncludes(folder, match.captured(1)));
    }
    return source;
}

bool hasOpenGl() {
    const QString platform = QGuiApplication::platformName();
    if (platform == "offscreen" || platform == "minimal") return false;
    if (QQuickWindow::sceneGraphBackend() == "software" ||
        qEnvironmentVariable("QT_QUICK_BACKEND") == "software") {
        return false;
    }
    if (QQuickWindow::graphicsApi() != QSGRendererInterface::OpenGL) return true;
    QOpenGLContext context;
    // Older versions cannot draw instances, and so no animals.
    return context.create() && context.format().version() >= std::pair(3, context.isOpenGLES() ? 0 : 3);
}

}  // namespace

QUrl qmlUrl(const QString& name) {
    const QString path = sceneAssetRoot() + "/qml/" + name;
    return path.startsWith(':') ? QUrl("qrc" + path)
                                : QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath());
}

QString shaderFolder(int quality, bool habitat, Scenery scenery) {
    static const QTemporaryDir temporary;

    const auto fail = [&] { return std::runtime_error("cannot write to " + QDir::tempPath().toStdString()); };
    if (!temporary.isValid()) throw fail();
    const std::string_view word = kChoiceWords<Scenery>.at(static_cast<std::size_t>(scenery));
    const QByteArray place(word.data(), std::ssize(word));
    const QString target = temporary.filePath(place + (habitat ? "_habitat/" : "/"));
    const QString finished = target + "finished";
    if (!QFile::exists(finished)) {
        const QDir sources(sceneAssetRoot() + "/resources/shaders");
        for (const QByteArray level : {"0", "1"}) {
            QDir().mkpath(target + level);
            for (const QString& name : sources.entryList({"*.vert", "*.frag"})) {
                const QByteArray text = "#define WATER_QUALITY " + level + "\n#define WATER_HABITAT " +
                                        (habitat ? "1" : "0") + "\n#define SCENERY_" + place.toUpper() +
                                        "\n" + shaderWithIncludes(sources, name).toUtf8();
                QFile file(target + level + '/' + name);
                if (!file.open(QIODevice::WriteOnly) || file.write(text) != text.size() || !file.flush())
                    throw fail();
            }
        }
        if (!QFile(finished).open(QIODevice::WriteOnly)) throw fail();
    }
    return QUrl::fromLocalFile(target + QString::number(quality) + '/').toString();
}

QString renderingProblem() {
    static const bool usable = hasOpenGl();
    if (usable) return {};
    return QCoreApplication::translate(
        "SceneView",
        "The 3D view needs OpenGL 3.3 or OpenGL ES 3.0, which this display does "
        "not offer.\n"
        "The simulation, charts and exports still work.\n\n"
        "On Debian and Ubuntu, the packages libgl1-mesa-dri and libglx-mesa0 "
        "provide it without a graphics card.");
}

}  // namespace shoal::ui
