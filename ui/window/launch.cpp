#include "ui/window/launch.h"

#include <QApplication>
#include <QBuffer>
#include <QDir>
#include <QLocale>
#include <QSettings>
#include <clocale>

#include "core/base/named_file.h"
#include "core/history/saved_run.h"
#include "core/history/starting_scenario.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/validation.h"
#include "core/tracks/track_file.h"
#include "ui/charts/export/run_export.h"
#include "ui/document/autosave.h"
#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/messages.h"
#include "ui/window/features.h"
#include "ui/window/file_controller.h"
#include "ui/window/main_window.h"
#include "ui/window/recovery.h"

namespace shoal::ui {
namespace {

SpeciesIndex speciesNamed(const Scenario& scenario, const std::string& name) {
    if (const auto exact = scenario.findSpecies(name)) return *exact;
    std::vector<std::string_view> names;
    for (const Species& species : scenario.species) {
        if (sameWord(species.name, name)) return static_cast<SpeciesIndex>(names.size());
        names.push_back(species.name);
    }
    throw InputError("--follow: there is no species " + cited(name) + "; " + suggestion(name, names));
}

void saveScreenshot(MainWindow& window, NamedFile& file) {
    const QString path = pathToQt(file.path());
    // Layouts settle over several turns of the event loop.
    for (int turn = 0; turn < 4; ++turn) QApplication::processEvents();
    window.view().finishFrame();
    QBuffer picture;
    picture.open(QIODevice::WriteOnly);
    const bool jpeg =
        path.endsWith(".jpg", Qt::CaseInsensitive) || path.endsWith(".jpeg", Qt::CaseInsensitive);
    if (!window.grab().save(&picture, jpeg ? "JPG" : "PNG", jpeg ? 90 : -1)) {
        throw std::runtime_error("the screenshot could not be encoded");
    }
    file.write(picture.data().toStdString());
}

/// Scripts that give flags and no scenario were written for the reef.
const char* defaultScenario(const LaunchOptions& options) {
    const bool asksForARun =
        options.unattended() || options.at || !options.settings.empty() || !options.follow.isEmpty();
    return asksForARun ? "reef" : "lagoon";
}

}  // namespace

void prepareApplication() {
    QCoreApplication::setOrganizationName("shoal");
    QCoreApplication::setApplicationName("Shoal");
    QLocale::setDefault(QLocale::c());
    std::setlocale(LC_NUMERIC, "C");  // QApplication has just taken the user's
}

Launch::Launch(LaunchOptions options) : options_(std::move(options)) {
    const std::filesystem::path path =
        options_.source.isEmpty() ? defaultScenario(options_) : pathFromQt(options_.source);
    if (!isSavedRunPath(path)) {
        try {
            const bool mustRun = options_.unattended() || options_.at;
            source_ = loadScenario(path, options_.settings, mustRun ? ReadFor::Running : ReadFor::Editing);
        } catch (const InputError&) {
            std::error_code absent;
            realAnimals_ = isTrackPath(path) && exists(path, absent);
            if (!realAnimals_) throw;
            if (options_.unattended() || options_.at || !options_.settings.empty() ||
                !options_.follow.isEmpty())
                throw InputError(pathToUtf8(path) +
                                 " is not a scenario; to watch tracks, name the file alone");
            source_ = loadScenario("reef");
        }
    } else if (options_.settings.empty()) {
        source_ = loadRun(path);
    } else {
        throw InputError("--seed and --set apply to a scenario, and " + pathToUtf8(path) + " is a saved run");
    }
    if (!options_.follow.isEmpty()) followed_ = speciesNamed(scenario(), options_.follow.toStdString());
    if (options_.at) checkDuration(scenario(), *options_.at, "--at");
    if (!options_.at) checkDuration(scenario(), scenario().front.view.at, "view.at");
    if (QFileInfo::exists(options_.screenshot)) {
        const NamedFile check(pathFromQt(options_.screenshot), FileKind::Picture);
    }
    if (!options_.exportFolder.isEmpty()) {
        OutputFolder::check(pathFromQt(options_.exportFolder), resultFileNames(scenario(), {}),
                            options_.force);
    }
}

const Scenario& Launch::scenario() const {
    return std::visit([](const auto& source) -> const Scenario& { return source.scenario; }, source_);
}

OpeningView Launch::opening() const {
    OpeningView view = scenario().front.view;
    OpeningCamera camera = options_.camera;
    if (camera == OpeningCamera::Auto) camera = followed_ ? OpeningCamera::Follow : view.chosenCamera();
    const std::string follow = followed_ ? scenario().species[*followed_].name : view.follow;
    // The angles and the distance were chosen for another camera or animal.
    if (camera != view.chosenCamera() || follow != view.follow)
        view = {.at = view.at, .coloring = view.coloring, .overlays = view.overlays, .science = view.science};
    view.camera = camera;
    if (followed_) view.id = kNoCreature;
    if (followed_ || camera == OpeningCamera::Follow) view.follow = follow;
    return view;
}

void Launch::open(MainWindow& window, bool play) {
    Document& document = window.document();
    const OpeningView view = opening();
    std::optional<double> at = options_.at;
    const auto* file = std::get_if<ScenarioFile>(&source_);
    if (file == nullptr) {
        document.open(std::get<History>(source_), pathFromQt(options_.source));
    } else {
        document.open(*file);
        // An export alone shows no view.
        const bool seen = !options_.unattended() || !options_.screenshot.isEmpty();
        if (!at && seen && view.at > 0 && findRefusals(file->scenario).empty()) at = view.at;
    }
    document.showOpening(view, at ? std::optional(scenario().nearestTick(*at)) : std::nullopt,
                         play && file != nullptr && !options_.at);
}

void Launch::runUnattended(MainWindow& window) {
    // Taken first, so that a second writer is refused before its work.
    std::optional<OutputFolder> reserved;
    if (!options_.exportFolder.isEmpty())
        reserved = OutputFolder::reserve(pathFromQt(options_.exportFolder), {}, options_.force);
    std::optional<NamedFile> screenshot;
    if (!options_.screenshot.isEmpty()) {
        QDir().mkpath(QFileInfo(options_.screenshot).path());
        screenshot.emplace(pathFromQt(options_.screenshot), FileKind::Picture);
    }
    Document& document = window.document();
    QString failure;
    const QObject listener;
    connect(&document, &Document::failed, &listener, [&](const QString& text) { failure = text; });
    if (options_.size.isValid()) window.resize(options_.size);
    open(window, false);
    document.settle();
    if (!failure.isEmpty()) throw std::runtime_error(failure.toStdString());

    if (screenshot) {
        window.show();
        saveScreenshot(window, *screenshot);
        if (!window.view().canRender())
            window.notify(
                tr("The screenshot shows no animals. %1").arg(window.view().problem().section('\n', 0, 0)));
    }
    reserved.reset();
    if (!options_.exportFolder.isEmpty() && !exportEverything(document, chartTypes(), options_.exportFolder,
                                                              {.force = options_.force}, &window)) {
        throw std::runtime_error("the export was canceled");
    }
}

void Launch::start(MainWindow& window, const QString& autosaveRoot) {
    Document& document = window.document();
    connect(
        &document, &Document::failed, &window,
        [&window](const QString& cause) { showFailure(&window, tr("The run cannot go on."), cause); },
        Qt::QueuedConnection);
    window.rememberLayout();
    if (options_.size.isValid()) window.resize(options_.size);
    window.show();

    std::unique_ptr<AutosaveFolder> folder = offerRecovery(window, autosaveRoot);
    if (!folder) {
        folder = AutosaveFolder::create(autosaveRoot);
        open(window, true);
        const auto* file = std::get_if<ScenarioFile>(&source_);
        FileController::remember(file != nullptr ? file->path : pathFromQt(options_.source));
        if (realAnimals_) window.findChild<FileController*>()->open(options_.source);
        const bool asksNothing = options_.source.isEmpty() && !options_.at && !followed_;
        if (QSettings settings; asksNothing && !settings.value("window/welcomed").toBool()) {
            settings.setValue("window/welcomed", true);
            window.showWelcome();
        }
    }
    source_ = ScenarioFile{};  // or a large saved run would stay in memory for good
    auto* autosave = new Autosave(document, std::move(folder), this);
    connect(autosave, &Autosave::failed, &window,
            [&window](const QString& cause) { window.notify(tr("Autosave failed: %1").arg(cause)); });
}

}  // namespace shoal::ui
