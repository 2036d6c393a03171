#include <QApplication>
#include <cstdio>
#include <cstdlib>

#include "app/gui/arguments.h"
#include "ui/document/autosave.h"
#include "ui/document/document.h"
#include "ui/widgets/messages.h"
#include "ui/window/main_window.h"

namespace {

constexpr int kFailed = 1;
constexpr int kBadInput = 2;

void tell(const char* text) {
    std::fprintf(stderr, "shoal: %s\n", text);
}

/// Qt aborts when it finds no display, with a page about plugins. This says what to do instead.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
    if (type == QtWarningMsg || type == QtCriticalMsg) tell(qUtf8Printable(text));
    if (type != QtFatalMsg) return;
    tell(
        "there is no display to open a window on.\n"
        "To simulate without one, use shoal-cli, as in: shoal-cli run reef --duration 600 --out results\n"
        "For --screenshot or --export, put xvfb-run in front of this command.");
    std::_Exit(kFailed);
}

std::unique_ptr<QApplication> startApplication(int& argc, char** argv) {
    const QtMessageHandler usual = qInstallMessageHandler(explainMissingDisplay);
    auto application = std::make_unique<QApplication>(argc, argv);
    qInstallMessageHandler(usual);
    shoal::ui::prepareApplication();
    QApplication::setApplicationVersion(SHOAL_GUI_VERSION);
    QApplication::setDesktopFileName("shoal");
    return application;
}

int run(int& argc, char** argv) {
    using namespace shoal::ui;
    const shoal::GuiArguments arguments = shoal::readGuiArguments(argc, argv);
    if (!arguments.answer.isEmpty())
        return std::fputs(qUtf8Printable(arguments.answer), stdout) < 0 ? kFailed : 0;

    auto loaded = std::make_unique<Launch>(arguments.launch);
    const auto application = startApplication(argc, argv);
    applyTheme(arguments.theme.value_or(rememberedTheme()));
    Document document;
    MainWindow window(document);
    const auto launch = std::move(loaded);  // so that it ends before the window
    if (arguments.launch.unattended()) {
        QObject::connect(&window, &MainWindow::notified,
                         [](const QString& text) { tell(qUtf8Printable(text)); });
        launch->runUnattended(window);
        return 0;
    }
    launch->start(window, Autosave::defaultRoot());
    return QApplication::exec();
}

/// Nobody reads standard error when a file was opened from the desktop.
bool startedFromDesktop() {
    return qEnvironmentVariableIsSet("DESKTOP_STARTUP_ID") ||
           qEnvironmentVariableIsSet("XDG_ACTIVATION_TOKEN") ||
           qEnvironmentVariable("GIO_LAUNCHED_DESKTOP_FILE").endsWith("shoal.desktop");
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const shoal::InputError& error) {
        tell(error.what());
        if (argc == 2 && startedFromDesktop()) {
            const auto application = startApplication(argc, argv);
            shoal::ui::showFailure(nullptr, QApplication::translate("Launch", "Shoal cannot open this file."),
                                   error.what());
        }
        return kBadInput;
    } catch (const std::exception& error) {
        tell(error.what());
        return kFailed;
    }
}
