#include <QApplication>
#include <QComboBox>
#include <QSlider>
#include <QToolButton>

#include "core/scenario/schema/parameters.h"
#include "tests/support/chart_panels.h"
#include "tests/ui/window/rig.h"
#include "ui/charts/run/live_chart.h"
#include "ui/features/map/map_widget.h"
#include "ui/scene/creatures/creature_coloring.h"
#include "ui/widgets/theme.h"

namespace shoal::test {

/// The map, and the results that a presentation lays over the view.
class OverviewTest : public QObject {
    Q_OBJECT

    static ui::MapWidget& openMap(Rig& rig) {
        rig.press(Qt::ALT | Qt::Key_M);
        return *rig.find<ui::MapWidget>("mapPicture");
    }

    static QColor colorAt(ui::MapWidget& map, Vec3 place) {
        const QPointF pixel = map.mapLayout().pixelOf(place);
        return map.grab().toImage().pixelColor(static_cast<int>(pixel.x()), static_cast<int>(pixel.y()));
    }

    static Vec3 placeOf(const Rig& rig, CreatureId id) {
        const CreatureRef creature = rig.document.snapshot()->find(id).value_or(CreatureRef{});
        return rig.document.snapshot()->species[creature.species].position[creature.row];
    }

    static Vec3 target(const Rig& rig) {
        const QVariantMap camera = rig.view.cameraState();
        return {camera["x"].toFloat(), camera["y"].toFloat(), camera["z"].toFloat()};
    }

private Q_SLOTS:
    void initTestCase() { spareOpenGl(); }

    void theMapShowsEveryAnimalOfACrowd() {
        const Home home;
        Rig rig;
        rig.open(
            "format = 1\n[world]\nsize = [40, 10, 20]\n[species.fish]\ncount = 700\ncolor = '#ff8000'\n");
        ui::MapWidget& map = openMap(rig);
        map.clearFocus();
        const ui::MapLayout layout = map.mapLayout();
        SHOAL_NEAR(layout.sea.width() / layout.sea.height(), 2, 1e-6);
        const QImage picture = map.grab().toImage();
        for (std::size_t row = 0; row < 700; ++row) {
            const QPoint pixel = layout.pixelOf(rig.document.snapshot()->species[0].position[row]).toPoint();
            bool seen = false;
            for (int near = 0; near < 9; ++near)
                seen = seen || picture.pixel(pixel + QPoint(near % 3 - 1, near / 3 - 1)) == 0xffff8000;
            QVERIFY(seen);
        }
    }

    void theMapShowsTheTerrainTheCoralAndTheZones() {
        const Home home;
        Rig rig;
        rig.open(R"(format = 1
            terrain = { crest = 0, knolls = 0, roughness = 0, slope = 0.8 }
            coral = { count = 1, radius = [2, 2] }
            species.fish = { count = 1 }
            zone = [{ name = "reserve", center = [-20, -7, 0], size = [20, 14, 60] },
                    { name = "open", shape = "outside", of = "reserve" }])");
        ui::MapWidget& map = openMap(rig);
        map.clearFocus();
        QVERIFY(colorAt(map, {25, 0, 27}).lightness() > colorAt(map, {25, 0, -27}).lightness() + 15);
        const QColor coral = colorAt(map, rig.document.snapshot()->seabed->coral.at(0).center);
        QVERIFY(coral.red() > coral.green() + 30);
        // Both are deep; the first zone is tinted green, and the second orange.
        QVERIFY(colorAt(map, {-7, 0, -27}).red() > colorAt(map, {-13, 0, -27}).red() + 15);
    }

    void theMapTellsWallsFromOpenSides() {
        // The share of the top edge that is drawn as a side.
        const auto drawn = [](const std::string& boundary) {
            const Home home;
            Rig rig;
            rig.open(("format = 1\nspecies.fish.count = 1\nworld.boundary = '" + boundary + "'\n").c_str());
            ui::MapWidget& map = openMap(rig);
            map.clearFocus();
            const QImage picture = map.grab().toImage();
            const QRectF sea = map.mapLayout().sea;
            double light = 0;
            for (int step = 0; step < 100; ++step) {
                const int x = static_cast<int>(sea.left() + sea.width() * (step + 10) / 120);
                light += picture.pixelColor(x, qRound(sea.top())).lightness() > 100 ? 0.01 : 0;
            }
            return light;
        };
        SHOAL_NEAR(drawn("walls"), 1, 0.05);
        // Qt's dashes are twice as long as their gaps.
        SHOAL_NEAR(drawn("open"), 2.0 / 3, 0.15);
        const double round = drawn("cylinder");
        QVERIFY(round > 0 && round < 0.5);
    }

    void aClickOnTheMapGoesThere() {
        const Home home;
        Rig rig;
        rig.open();
        ui::MapWidget& map = openMap(rig);
        const Vec3 dolphin(-10, -5, -8);
        QCOMPARE(colorAt(map, dolphin), QColor(ui::toQt(speciesColor(rig.document.scenario(), 1))));
        // Seen from above, -x is left and -z is up.
        const QRectF sea = map.mapLayout().sea;
        const QPoint pixel = (sea.topLeft() + QPointF(5, 7) * sea.width() / 30).toPoint();
        rig.click(&map, pixel);
        QVERIFY(glm::distance(target(rig), dolphin) < 0.3F);

        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Up, Qt::Key_Return}) rig.press(key);
        QVERIFY(glm::distance(target(rig), Vec3(2.5F, -6, -1.25F)) < 0.01F);

        QTest::mouseDClick(rig.window.windowHandle(), Qt::LeftButton, {}, map.mapTo(&rig.window, pixel));
        rig.settle();
        QCOMPARE(rig.document.selection(), 1U);
        QVERIFY(rig.document.isFollowing());
    }

    void theMapShowsWhereACatchHappened() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(5);
        const EventRecord death = rig.document.records().death(2).value_or(EventRecord{});
        QCOMPARE(death.cause, DeathCause::Predation);
        const auto seek = [&](Tick tick) {
            rig.document.seek(tick);
            rig.settle();
        };
        seek(death.tick - 1);
        QVERIFY(glm::distance(death.place, placeOf(rig, 2)) < 0.2F);

        ui::MapWidget& map = openMap(rig);
        const Vec3 square = glm::floor(death.place) + 0.5F;
        const auto marked = [&] { return colorAt(map, square) == ui::rampColor(0); };
        const auto choose = [&](const char* list, const QString& text) {
            auto* box = rig.find<QComboBox>(list);
            box->setFocus();
            rig.press(Qt::Key_Home);
            for (int tries = box->count(); tries > 0 && box->currentText() != text; --tries)
                rig.press(Qt::Key_Down);
            QCOMPARE(box->currentText(), text);
        };
        choose("mapLayer", "Catches");
        seek(300);
        QVERIFY(marked());
        seek(1);
        QVERIFY(!marked());
        seek(300);
        choose("mapSpecies", "of dolphin");
        QVERIFY(!marked());
        choose("mapSpecies", "of fish");
        QVERIFY(marked());
        rig.find<QComboBox>("mapLayer")->setFocus();
        rig.press(Qt::Key_Down);
        QVERIFY(!marked());
    }

    void aPresentationShowsCountsAChartAndTheControls() {
        const Home home;
        Rig rig;
        rig.open(QByteArray(kPond).replace("[world]", "charts = ['oxygen']\n[world]") +
                 "[[control]]\nkey = 'species.dolphin.oxygen.drain'\nrange = [0, 0.1]\n");
        rig.press(Qt::Key_F11);
        const auto* counters = rig.find<QWidget>("counters");
        const auto* card = rig.find<QWidget>("chartCard");
        QCOMPARE(counters->accessibleDescription(), "21 fish, 1 dolphin");
        QCOMPARE(card->findChild<ui::LiveChart*>()->type().name, "oxygen");
        rig.runTo(5);
        QCOMPARE(counters->accessibleDescription(), "20 fish, 1 dolphin");

        rig.settle();
        auto* slider = rig.find<QWidget>("controlsCard")->findChild<QSlider*>();
        QTRY_VERIFY(slider->visibleRegion().boundingRect() == slider->rect());
        for (int tabs = 0; tabs < 30 && !slider->hasFocus(); ++tabs) rig.press(Qt::Key_Tab);
        rig.press(Qt::Key_End);
        rig.press(Qt::Key_Left);
        QCOMPARE(rig.document.scenario().species[1].oxygen.value_or(OxygenParams{}).drain, 0.099);

        rig.find<QComboBox>("presentChart")->setFocus();
        rig.press(Qt::Key_Home);
        QVERIFY(!card->isVisible());
        rig.press(Qt::Key_Down);
        QVERIFY(card->findChild<ui::MapWidget*>()->isVisible());
        rig.clickAction("presentCounters");
        QVERIFY(!counters->isVisible());
        rig.clickAction("presentEnd");
        QVERIFY(!card->isVisible() && !slider->isVisible());
    }

    void aSlideGivesNothingAway() {
        const Home home;
        Rig rig;
        rig.open();
        rig.runTo(12);
        rig.document.apply({.action = Action::Remove, .species = "fish", .count = 5});
        rig.runTo(40);
        rig.document.setBookmarks({{"early", 0, 30}});
        rig.settle();
        rig.press(Qt::Key_F11);
        auto* live = rig.find<QWidget>("chartCard")->findChild<ui::LiveChart*>();
        for (const ui::ChartType& type : ui::chartTypes()) {
            if (!type.draw) continue;
            live->setType(type, {.untilNow = true});
            live->refresh();
            const ui::Chart& chart = live->chart();
            QVERIFY2(chart.marks.empty(), qPrintable(type.name));
            for (const ui::ChartSeries& series : chart.series) {
                QVERIFY2(type.name != "hunts", "no hunt has ended yet");
                QVERIFY2(!chart.xIsTime || series.points.empty() || series.points.back().x() <= 0.5,
                         qPrintable(type.name));
                QVERIFY2(series.times.empty() || series.times.back() <= 0.5, qPrintable(type.name));
            }
        }
        rig.document.setOverlaid(0, false);  // which makes the card choose its chart again
        live->refresh();
        QCOMPARE(live->chart().series.at(0).points.back().x(), 0.0);
    }

    void aPresentationKeepsItsButtonsAtEveryTextSize() {
        const Home home;
        Rig rig;
        rig.open(QByteArray(kPond) + "[[control]]\nkey = 'species.dolphin.oxygen.drain'\n");
        rig.press(Qt::Key_F11);
        rig.window.setGeometry(0, 0, 1366, 768);
        const int before = rig.find<QWidget>("chartCard")->fontMetrics().height();
        for (const int percent : {125, 150, 175, 200}) {
            rig.settle();
            rig.clickAction("presentLarger");
            rig.settle();
            QCOMPARE(ui::textSize(), percent);
            QCOMPARE(rig.window.size(), QSize(1366, 768));
            for (const QToolButton* button :
                 rig.find<QWidget>("presentation")->findChildren<QToolButton*>()) {
                QCOMPARE(rig.window.childAt(button->mapTo(&rig.window, button->rect().center())), button);
                QVERIFY(button->width() >= button->sizeHint().width() && !button->accessibleName().isEmpty());
            }
            QRegion covered;
            for (const char* name : {"counters", "chartCard", "controlsCard"}) {
                const QRect place = rig.find<QWidget>(name)->geometry();
                QVERIFY(rig.view.geometry().contains(place) && !covered.intersects(place));
                covered += place;
            }
            // The camera's subject is in the middle of what the cards leave free.
            rig.view.finishFrame();
            SHOAL_NEAR(rig.view.camera().project(target(rig)).value_or(QPointF()).x(),
                       rig.find<QWidget>("chartCard")->x() / 2.0, 10);
        }
        QVERIFY(rig.find<QWidget>("chartCard")->fontMetrics().height() > 1.8 * before);
    }
};

SHOAL_TEST(OverviewTest)

}  // namespace shoal::test

#include "overview_test.moc"
