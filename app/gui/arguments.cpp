#include "app/gui/arguments.h"

#include <QCommandLineParser>

#include "app/argument_table.h"
#include "core/scenario/validation/validation.h"

namespace shoal {
namespace {

[[noreturn]] void refuseOption(const QCommandLineParser& parser, const QString& name, const QString& remedy) {
    throw InputError(QString("--%1 \"%2\": %3").arg(name, parser.value(name), remedy).toStdString());
}

QSize readSize(const QCommandLineParser& parser) {
    constexpr int kLargestSide = 8192;
    const QStringList sides = parser.value("size").toLower().split('x');
    const QSize size(sides.value(0).toInt(), sides.value(1).toInt());
    if (sides.size() != 2 || size.isEmpty() || std::max(size.width(), size.height()) > kLargestSide) {
        refuseOption(parser, "size",
                     QString("give a width and a height up to %1, as in 1366x768").arg(kLargestSide));
    }
    return size;
}

double readTime(const QCommandLineParser& parser) {
    bool ok = false;
    const double seconds = parser.value("at").toDouble(&ok);
    if (!ok || !(seconds >= 0 && seconds <= kMaxSeconds)) {
        refuseOption(parser, "at",
                     QString("give seconds from 0 to %1, as in 90 or 12.5").arg(kMaxSeconds, 0, 'f', 0));
    }
    return seconds;
}

OpeningCamera readCamera(const QCommandLineParser& parser) {
    const qsizetype index =
        QStringList{"orbit", "follow", "documentary"}.indexOf(parser.value("camera").toLower());
    if (index < 0) refuseOption(parser, "camera", "use orbit, follow or documentary");
    return static_cast<OpeningCamera>(index + 1);
}

ui::Theme readTheme(const QCommandLineParser& parser) {
    const qsizetype index = QStringList{"system", "light", "dark"}.indexOf(parser.value("theme").toLower());
    if (index < 0) refuseOption(parser, "theme", "use system, light or dark");
    return static_cast<ui::Theme>(index);
}

}  // namespace

GuiArguments readGuiArguments(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Shoal's desktop app: watch, chart and change an underwater ecosystem.");
    const char* source =
        "A built-in name, a .toml scenario, a .shoal saved run or a track file. By default lagoon, or reef "
        "with options that change, advance or save the run.";
    parser.addPositionalArgument("SCENARIO", source, "[SCENARIO]");
    const QList<QCommandLineOption> options{
        {"seed", "Use this seed instead of the scenario's.", "N"},
        {"set", "Change a parameter, such as species.dolphin.oxygen.drain=0.02. May be repeated.",
         "KEY=VALUE"},
        {"at", "Run to this simulated time, then pause.", "SECONDS"},
        {"follow", "Select and follow the living creature of this species with the lowest id.", "SPECIES"},
        {"camera", "orbit, follow or documentary, instead of the scenario's own opening.", "CAMERA"},
        {"size", "The window's size.", "WxH"},
        {"theme", "system, light or dark.", "THEME"},
        {"screenshot", "Save the whole window and exit.", "PNG"},
        {"export", "Save every chart (PNG, SVG, PDF) and the result files, and exit.", "DIR"},
        {"force", "Let --export replace the results that DIR holds."},
        {{"h", "help"}, "Show this help."},
        {"version", "Show the version."},
    };
    if (argc == 2 && std::string_view(argv[1]) == kListArguments) {
        std::string table = argumentRow("", "SCENARIO", "", source);
        for (const QCommandLineOption& option : options) {
            table += argumentRow("", "--" + option.names().constLast().toStdString(),
                                 option.valueName().toStdString(), option.description().toStdString());
        }
        return {.answer = QString::fromStdString(table)};
    }
    parser.addOptions(options);
    if (!parser.parse(QCoreApplication::arguments()))
        throw InputError(parser.errorText().toStdString() + " See shoal --help.");
    if (parser.isSet("help")) return {.answer = parser.helpText()};
    if (parser.isSet("version")) return {.answer = "shoal " SHOAL_GUI_VERSION "\n"};
    if (parser.positionalArguments().size() > 1) {
        throw InputError("give one scenario, not " +
                         parser.positionalArguments().join(" and ").toStdString());
    }
    for (const char* name : {"follow", "screenshot", "export"}) {
        if (parser.isSet(name) && parser.value(name).isEmpty()) refuseOption(parser, name, "needs a value");
    }

    GuiArguments arguments{.launch = {.source = parser.positionalArguments().value(0),
                                      .follow = parser.value("follow"),
                                      .screenshot = parser.value("screenshot"),
                                      .exportFolder = parser.value("export"),
                                      .force = parser.isSet("force")}};
    ui::LaunchOptions& launch = arguments.launch;
    for (const QString& setting : parser.values("set"))
        launch.settings.push_back(parseSetting(setting.toStdString()));
    if (parser.isSet("seed")) launch.settings.push_back({"seed", parser.value("seed").toStdString()});
    if (parser.isSet("at")) launch.at = readTime(parser);
    if (parser.isSet("camera")) launch.camera = readCamera(parser);
    if (parser.isSet("size")) launch.size = readSize(parser);
    if (parser.isSet("theme")) arguments.theme = readTheme(parser);
    return arguments;
}

}  // namespace shoal
