#include "ui/charts/export/figure.h"

#include <QApplication>
#include <QLineEdit>
#include <QSpinBox>
#include <csignal>

#include "core/base/error.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/charts/export/figure_dialog.h"

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

using namespace shoal::ui;
using namespace shoal::test;

class FigureTest : public ChartFixture {
    Q_OBJECT

    static Chart twoLines() {
        return {.title = "Two lines",
                .x = {.label = "Time (s)"},
                .y = {.label = "Count"},
                .series = {{.name = "up", .points = {{0, 0.5}, {10, 1500.25}}},
                           {.name = "down", .points = {{0, 900}, {10, 0}}}}};
    }

    template <class Widget>
    static Widget& named(QWidget& parent, const QString& name) {
        const QList<Widget*> children = parent.findChildren<Widget*>();
        return **std::ranges::find(children, name, &QWidget::accessibleName);
    }

private Q_SLOTS:
    void filesHaveTheirSizeInMillimeters() {
        const FigureSettings settings{.widthMm = 127, .heightMm = 76.2, .dpi = 200};  // 5 by 3 inches
        for (const char* name : {"a.png", "a.svg", "a.PDF"}) saveFigure(twoLines(), path(name), settings);
        const QImage image(path("a.png"));
        QCOMPARE(image.size(), QSize(1000, 600));
        SHOAL_NEAR(image.dotsPerMeterX() * 0.0254, 200, 0.1);
        QVERIFY(bytesOf(path("a.svg")).contains("width=\"127mm\" height=\"76.2mm\""));
        QVERIFY(QString::fromLatin1(bytesOf(path("a.PDF")))
                    .contains(QRegularExpression("MediaBox \\[0 0 360[.0]* 216[.0]*\\]")));
        QVERIFY(!bytesOf(path("a.PDF")).contains("/Subtype /Image"));
        QVERIFY_THROWS_EXCEPTION(shoal::InputError, saveFigure(twoLines(), path("a.gif")));
    }

    void textHasItsSizeInPoints() {
        const QString svg = figureSvg(twoLines(), {.widthMm = 127, .fontPoints = 8});
        const double units = QRegularExpression("viewBox=\"0 0 ([\\d.]+)").match(svg).captured(1).toDouble();
        const double font =
            QRegularExpression("<text[^>]* font-size=\"([\\d.]+)").match(svg).captured(1).toDouble();
        SHOAL_NEAR(font * 360 / units, 8, 0.01);
    }

    void figuresAreWhiteInADarkTheme() {
        const QPalette before = QApplication::palette();
        const QImage light = figureImage(twoLines(), {.dpi = 60});
        QApplication::setPalette(QPalette(QColor(30, 30, 30)));
        const QImage dark = figureImage(twoLines(), {.dpi = 60});
        QApplication::setPalette(before);
        QCOMPARE(dark.pixelColor(0, 0), QColor(Qt::white));
        QCOMPARE(dark, light);
    }

    void linesDifferWithoutColor() {
        const auto patterns = [](bool on) {
            QSet<QString> found;
            const QString svg = figureSvg(twoLines(), {.linePatterns = on});
            for (const auto& match : QRegularExpression("stroke-dasharray=\"([^\"]*)").globalMatch(svg))
                found += match.captured(1);
            return found.size();
        };
        QCOMPARE(patterns(true), patterns(false) + 1);
    }

    void axesAreLabeledAsClocksPowersAndNames() {
        Chart chart = twoLines();
        chart.xIsTime = true;
        chart.x.max = 7200;
        chart.y.log = true;
        QStringList texts = textsOfSvg(figureSvg(chart));
        for (const char* text : {"0:00", "30:00", "2:00:00", "Time (h:min:s)", "1", "1000"})
            QVERIFY2(texts.contains(text), text);
        chart.y.min = 200;  // with no power of ten
        chart.y.max = 900;
        QVERIFY(textsOfSvg(figureSvg(chart)).contains("512"));

        texts = textsOfSvg(figureSvg({.x = {.min = -0.3, .max = 0.7},
                                      .y = {.categories = {"<i>a", "b", "b"}},
                                      .series = {{.kind = SeriesKind::Bars, .points = {{0.25, 2}}}}}));
        for (const char* text : {"-0.3", "0.0", "0.7", "<i>a", "0.25"}) QVERIFY2(texts.contains(text), text);
        QCOMPARE(texts.count("b"), 2);
    }

    void limitsOfTimeCanBeTypedAsAClock() {
        Chart chart = twoLines();
        chart.xIsTime = true;
        FigureDialog dialog([&](std::optional<Interval>) { return chart; }, "clock");
        dialog.setLimits(Interval{61.5, 90}, {});
        QCOMPARE(named<QLineEdit>(dialog, "Lowest x").text(), "1:01.5");
        named<QLineEdit>(dialog, "Highest x").setText("1:00:30");
        QCOMPARE(dialog.chart().x.min, 61.5);
        QCOMPARE(dialog.chart().x.max, 3630);
    }

    void namesStayText() {
        Chart chart = twoLines();
        chart.title = "</title>&\x01";
        chart.series[0].name = "<b>bold</b>";
        chart.series[1].name = "=1+1, \"a\"\nb";
        const QStringList texts = textsOfSvg(figureSvg(chart));
        for (const char* text : {"</title>&", "<b>bold</b>", "=1+1, \"a\" b"})
            QVERIFY2(texts.contains(text), text);
        saveChartPoints(chart, path("a.csv"));
        QVERIFY(bytesOf(path("a.csv")).contains("\"'=1+1, \"\"a\"\"\nb\",0,900,,"));
    }

    void filesIgnoreTheLocale() {
        const QByteArray usual = figureSvg(twoLines());
        const QLocale before;
        QLocale::setDefault(QLocale(QLocale::German));
        const QByteArray german = figureSvg(twoLines());
        saveChartPoints(twoLines(), path("a.csv"));
        QLocale::setDefault(before);
        QCOMPARE(german, usual);
        QCOMPARE(linesOf(path("a.csv")).at(2), "up,10,1500.25,,");
        saveChartPoints(twoLines(), path("a.csv"), shoal::CsvDialect::Semicolon);
        QCOMPARE(linesOf(path("a.csv")).at(2), "up;10;1500,25;;");
    }

    void aFullDiskIsAnErrorAndKeepsTheOldFile() {
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, saveFigure(twoLines(), path("missing/a.png")));
#ifdef Q_OS_UNIX
        for (const char* name : {"a.png", "a.svg", "a.pdf"}) {
            saveFigure({}, path(name), {.dpi = 60});
            const QByteArray old = bytesOf(path(name));
            rlimit before{};
            getrlimit(RLIMIT_FSIZE, &before);
            const rlimit small{1000, before.rlim_max};
            const auto handler = std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &small);
            bool failed = false;
            try {
                saveFigure(twoLines(), path(name), {.dpi = 60});
            } catch (const std::runtime_error&) {
                failed = true;
            }
            setrlimit(RLIMIT_FSIZE, &before);
            std::signal(SIGXFSZ, handler);
            QVERIFY(failed);
            QCOMPARE(bytesOf(path(name)), old);
        }
#endif
    }

    void theDialogChecksAndRemembers() {
        const ChartSource source = [](std::optional<Interval>) { return twoLines(); };
        FigureDialog first(source, "lines");
        named<QDoubleSpinBox>(first, "Width").setValue(85);
        named<QLineEdit>(first, "Y label").setText("Fish");
        named<QLineEdit>(first, "Lowest y").setText("700");
        for (const char* wrong : {"600", "lots"}) {
            named<QLineEdit>(first, "Highest y").setText(wrong);
            first.accept();
            QCOMPARE(first.result(), QDialog::Rejected);
        }
        named<QLineEdit>(first, "Highest y").setText("800");
        first.setLimits(Interval{2, 3}, {});
        first.accept();
        QCOMPARE(first.result(), QDialog::Accepted);

        const FigureDialog again(source, "lines");
        QCOMPARE(again.settings().widthMm, 85);
        QVERIFY(!again.chart().x.min);
        const QStringList texts = textsOfSvg(figureSvg(again.chart()));
        QVERIFY(texts.contains("Fish") && texts.contains("700") && texts.contains("800") &&
                !texts.contains("1000"));
        const FigureDialog other(source, "other");
        QCOMPARE(other.settings().widthMm, 85);
        QCOMPARE(other.chart().y.label, "Count");
    }
};

SHOAL_TEST(FigureTest)
#include "figure_test.moc"
