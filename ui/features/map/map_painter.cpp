#include "ui/features/map/map_painter.h"

#include <QCoreApplication>
#include <QPainter>
#include <QPainterPath>
#include <QtMath>
#include <numeric>

#include "core/scenario/schema/parameters.h"
#include "ui/document/text.h"
#include "ui/features/map/death_grid.h"
#include "ui/scene/frame/scene_math.h"
#include "ui/scene/overlays/overlays.h"
#include "ui/widgets/zone_color.h"

namespace shoal::ui {
namespace {

constexpr QRgb kMapSea = 0x0a2a40;
constexpr QRgb kMapShallows = 0x2f7f8c;
constexpr QRgb kMapRock = 0x5e5548;
constexpr QRgb kMapLand = 0xa89868;
constexpr QRgb kMapSide = 0x9fb4c0;
constexpr QRgb kMapCoral = 0xc86478;
constexpr QRgb kMapKelp = 0x3f8f4a;
/// A larger species is plotted as dots, which costs a hundredth as much.
constexpr std::size_t kMostDarts = 600;

class MapPainter {
    Q_DECLARE_TR_FUNCTIONS(MapPainter)

public:
    MapPainter(QPainter& painter, const MapLayout& layout, const MapContent& content)
        : painter_(painter),
          layout_(layout),
          content_(content),
          snapshot_(content.snapshot),
          em_(layout.em) {}

    void sea() {
        painter_.save();
        painter_.setClipRect(layout_.sea);
        painter_.fillRect(layout_.sea, QColor(kMapSea));
        terrain();
        if (content_.deaths != nullptr) deaths(*content_.deaths);
        painter_.setRenderHint(QPainter::Antialiasing);
        zones();
        sides();
        painter_.setPen(Qt::NoPen);
        // The deaths are what is being asked about, so all else steps back.
        painter_.setOpacity(content_.deaths != nullptr ? 0.45 : 1);
        coral();
        kelp();
        std::vector<SpeciesIndex> smallFirst(snapshot_.species.size());
        std::iota(smallFirst.begin(), smallFirst.end(), 0);
        std::ranges::stable_sort(smallFirst, {},
                                 [&](SpeciesIndex index) { return scene::bodyLength(snapshot_, index); });
        for (const SpeciesIndex index : smallFirst)
            snapshot_.species[index].size() > kMostDarts ? dots(index) : darts(index);
        painter_.setOpacity(1);
        if (content_.camera) camera(*content_.camera);
        if (const auto selected = scene::locate(snapshot_, content_.selection)) {
            painter_.setPen(QPen(Qt::white, em_ / 9));
            painter_.setBrush(Qt::NoBrush);
            painter_.drawEllipse(
                layout_.pixelOf(snapshot_.species[selected->species].position[selected->row]), 0.6 * em_,
                0.6 * em_);
        }
        painter_.restore();
    }

    void key(const QPalette& palette) {
        painter_.setPen(palette.color(QPalette::WindowText));
        line_ = {layout_.key.topLeft(), QSizeF(layout_.key.width(), em_)};
        if (content_.deaths != nullptr) deathKey(*content_.deaths);
        // The last two lines are the scale bar's.
        const auto fits = [&] { return line_.bottom() < layout_.key.bottom() - 1.7 * em_; };
        for (std::size_t index = 0; index < snapshot_.species.size() && fits(); ++index)
            swatch(colorOf(index), toQt(snapshot_.scenario->species[index].name));
        const std::vector<Zone>& zones = snapshot_.scenario->zones;
        for (std::size_t index = 0; index < zones.size() && fits(); ++index)
            swatch(zoneColor(index), toQt(zones[index].name));
        if (!snapshot_.kelp.empty() && fits()) swatch(kMapKelp, tr("kelp"));
        if (!snapshot_.coral.empty() && fits()) swatch(kMapCoral, tr("coral"));
        if (snapshot_.seabed && fits()) swatch(kMapRock, tr("rock"));
        if (snapshot_.seabed && fits()) swatch(kMapShallows, tr("shallows"));
        if (Space(snapshot_.scenario->world).periodic && fits()) text(tr("sides wrap"));

        const double meters =
            roundLength(std::min(layout_.key.width(), layout_.sea.width()) / 1.2 / layout_.pixelsPerMeter);
        line_.moveBottom(layout_.key.bottom() - 0.4 * em_);
        text(tr("%1 m").arg(meters));
        painter_.fillRect(QRectF(line_.topLeft(), QSizeF(meters * layout_.pixelsPerMeter, em_ / 5)),
                          palette.windowText());
    }

private:
    QColor colorOf(std::size_t index) const { return {toQt(speciesColor(*snapshot_.scenario, index))}; }

    void deaths(const DeathGrid& grid) {
        const double side = grid.side() * layout_.pixelsPerMeter;
        const auto steps = static_cast<float>(std::max<std::int64_t>(grid.most() - 1, 1));
        for (int row = 0; row < grid.rows(); ++row) {
            for (int column = 0; column < grid.columns(); ++column) {
                if (grid.at(column, row) == 0) continue;
                painter_.fillRect(
                    QRectF(layout_.sea.topLeft() + QPointF(column, row) * side, QSizeF(side, side)),
                    rampColor(static_cast<float>(grid.at(column, row) - 1) / steps));
            }
        }
    }

    void terrain() {
        if (content_.terrain.isNull()) return;
        // The walls run through the middles of the outermost pixels.
        painter_.setRenderHint(QPainter::SmoothPixmapTransform);
        painter_.drawImage(layout_.sea, content_.terrain,
                           QRectF(content_.terrain.rect()).adjusted(0.5, 0.5, -0.5, -0.5));
        painter_.setRenderHint(QPainter::SmoothPixmapTransform, false);
    }

    void zones() {
        const std::vector<Zone>& all = snapshot_.scenario->zones;
        for (std::size_t index = 0; index < all.size(); ++index) {
            const ZoneRegion region(Space(snapshot_.scenario->world), all, all[index]);
            const Zone& bounds = region.bounds();
            const bool ball = bounds.shape == ZoneShape::Ball;
            const QPointF half =
                (ball ? QPointF(bounds.radius, bounds.radius) : QPointF(bounds.size[0], bounds.size[2]) / 2) *
                layout_.pixelsPerMeter;
            QPainterPath outline;
            for (const Vec3 place : region.centers()) {
                const QRectF box(layout_.pixelOf(place) - half, layout_.pixelOf(place) + half);
                QPainterPath copy;
                ball ? copy.addEllipse(box) : copy.addRect(box);
                outline |= copy;
            }
            QColor color = zoneColor(index);
            if (all[index].shape == ZoneShape::Outside) {
                outline.addRect(layout_.sea.united(outline.boundingRect()));
            } else {
                painter_.strokePath(outline, QPen(color, em_ / 8));
            }
            color.setAlphaF(0.14F);
            painter_.fillPath(outline, color);
        }
    }

    /// A wall is solid, and a side that wraps is dashed.
    void sides() {
        const Space space(snapshot_.scenario->world);
        const double radius = space.radius * layout_.pixelsPerMeter;
        QPainterPath outline;
        radius > 0 ? outline.addEllipse(layout_.sea.center(), radius, radius) : outline.addRect(layout_.sea);
        painter_.strokePath(outline, QPen(QColor(kMapSide), em_ / 4,
                                          space.periodic ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
    }

    void coral() {
        if (!snapshot_.seabed) return;
        painter_.setBrush(QColor(kMapCoral));
        for (const CoralHead& head : snapshot_.seabed->coral) {
            const double radius = std::max(head.radius * layout_.pixelsPerMeter, 0.12 * em_);
            painter_.drawEllipse(layout_.pixelOf(head.center), radius, radius);
        }
    }

    void kelp() {
        QColor color(kMapKelp);
        color.setAlphaF(0.75F);
        painter_.setBrush(color);
        for (const KelpPlant& plant : snapshot_.kelp) {
            const double radius = (0.06 + 0.14 * plant.biomass) * em_;
            painter_.drawEllipse(layout_.pixelOf({plant.x, 0, plant.z}), radius, radius);
        }
    }

    void darts(SpeciesIndex index) {
        const SpeciesSnapshot& animals = snapshot_.species[index];
        const double length = std::max(scene::bodyLength(snapshot_, index) * layout_.pixelsPerMeter,
                                       (animals.size() > 50 ? 0.36 : 0.75) * em_);
        painter_.setBrush(colorOf(index));
        for (std::size_t row = 0; row < animals.size(); ++row) {
            const double angle = std::atan2(animals.heading.z[row], animals.heading.x[row]);
            const QPointF ahead = QPointF(std::cos(angle), std::sin(angle)) * (length / 2);
            const QPointF aside = QPointF(ahead.y(), -ahead.x()) * 0.6;
            const QPointF center = layout_.pixelOf(animals.position[row]);
            const std::array corners{center + ahead, center - ahead + aside, center - ahead - aside};
            painter_.drawConvexPolygon(corners.data(), corners.size());
        }
    }

    void dots(SpeciesIndex index) {
        const double ratio = painter_.device()->devicePixelRatioF();
        const SpeciesSnapshot& animals = snapshot_.species[index];
        const int size = std::max(1, qRound(ratio * em_ / (animals.size() > 5000 ? 16 : 8)));
        QImage layer((layout_.sea.size() * ratio).toSize().expandedTo({size, size}),
                     QImage::Format_ARGB32_Premultiplied);
        layer.fill(Qt::transparent);
        layer.setDevicePixelRatio(ratio);
        auto* pixels = reinterpret_cast<QRgb*>(layer.bits());
        const QRgb color = colorOf(index).rgb();
        const std::ptrdiff_t width = layer.width();
        const double scale = layout_.pixelsPerMeter * ratio;
        const auto corner = [&](float place, int extent) {
            return static_cast<int>(
                std::clamp((extent - size + 1) / 2.0 + place * scale, 0.0, 0.0 + extent - size));
        };
        for (std::size_t row = 0; row < animals.size(); ++row) {
            QRgb* start = pixels + corner(animals.position.z[row], layer.height()) * width +
                          corner(animals.position.x[row], layer.width());
            for (int line = 0; line < size; ++line) std::fill_n(start + line * width, size, color);
        }
        painter_.drawImage(layout_.sea.topLeft(), layer);
    }

    /// What the 3D view takes in, as a fan from its eye.
    void camera(const CameraView& view) {
        const QPointF eye = layout_.pixelOf(view.eye);
        const double reach = 3.5 * em_;
        const double half = qRadiansToDegrees(std::atan(view.viewport.width() / 2 / view.focalLength()));
        const double bearing = qRadiansToDegrees(std::atan2(-view.forward.z, view.forward.x));
        QRadialGradient light(eye, reach);
        light.setStops({{0, QColor(255, 255, 255, 150)}, {1, QColor(255, 255, 255, 0)}});
        painter_.setBrush(light);
        painter_.drawPie(QRectF(eye - QPointF(reach, reach), QSizeF(2 * reach, 2 * reach)),
                         qRound(16 * (bearing - half)), qRound(32 * half));
    }

    void deathKey(const DeathGrid& grid) {
        text(tr("%1 so far").arg(grid.total()));
        if (grid.unplaced() > 0) text(tr("%1 with no place").arg(grid.unplaced()));
        if (grid.most() > 0) {
            text(tr("per %1 m square").arg(grid.side()));
            const std::int64_t top = std::max<std::int64_t>(grid.most(), 2);
            const auto steps = static_cast<int>(std::min<std::int64_t>(top, 32));
            const QRectF bar(line_.topLeft() + QPointF(0, 0.15 * em_),
                             QSizeF(std::min(line_.width(), 6 * em_), 0.6 * em_));
            for (int step = 0; step < steps; ++step) {
                painter_.fillRect(bar.adjusted(bar.width() * step / steps, 0, 0, 0),
                                  rampColor(static_cast<float>(step) / static_cast<float>(steps - 1)));
            }
            line_.translate(0, 0.8 * em_);
            painter_.drawText(QRectF(line_.topLeft(), QSizeF(bar.width(), em_)), Qt::AlignRight,
                              QString::number(top));
            text("1");
        }
        line_.translate(0, 0.3 * em_);
    }

    void swatch(const QColor& color, const QString& label) {
        painter_.fillRect(QRectF(line_.topLeft() + QPointF(0, 0.2 * em_), QSizeF(0.6 * em_, 0.6 * em_)),
                          color);
        text(label, 0.9 * em_);
    }

    void text(const QString& words, double indent = 0) {
        const QRectF room = line_.adjusted(indent, 0, 0, 0);
        painter_.drawText(room, Qt::TextSingleLine,
                          painter_.fontMetrics().elidedText(words, Qt::ElideRight, qFloor(room.width())));
        line_.translate(0, em_);
    }

    QPainter& painter_;
    const MapLayout& layout_;
    const MapContent& content_;
    const Snapshot& snapshot_;
    double em_;
    QRectF line_;  ///< the key's next
};

}  // namespace

QImage terrainPicture(const Seabed& seabed, float depth) {
    const auto channels = [](QRgb rgb) { return Vec3(qRed(rgb), qGreen(rgb), qBlue(rgb)); };
    const Relief& floor = seabed.floor;
    QImage picture(floor.pointsX, floor.pointsZ, QImage::Format_RGB32);
    auto* pixels = reinterpret_cast<QRgb*>(picture.bits());
    for (std::size_t index = 0; index < floor.values.size(); ++index) {
        const Vec3 point = floor.point(index);
        Vec3 color =
            glm::mix(channels(kMapShallows), channels(kMapSea), std::clamp(-point.y / depth, 0.0F, 1.0F));
        color = glm::mix(color, channels(kMapRock), 0.6F * seabed.rock.values[index]);
        if (point.y > kShoreline) color = channels(kMapLand);
        const Vec3 normal = floor.sample(point).normal();
        color *= 1 - 0.35F * (normal.x + normal.z);
        const glm::ivec3 levels(glm::min(color + 0.5F, 255.0F));
        pixels[index] = qRgb(levels.x, levels.y, levels.z);
    }
    return picture;
}

MapLayout::MapLayout(const Scenario& scenario, QSizeF room, const QFont& font)
    : em(QFontMetricsF(font).height()) {
    const double gap = em / 2;
    const double keyWidth = std::min(7.5 * em, room.width() / 3);
    const QSizeF world(scenario.world.size[0], scenario.world.size[2]);
    const QSizeF free = (room - QSizeF(keyWidth + 2 * gap, gap)).expandedTo({1, 1});
    const QSizeF size = world.scaled(free, Qt::KeepAspectRatio);
    pixelsPerMeter = size.width() / world.width();
    sea = {QPointF(gap + (free.width() - size.width()) / 2, (room.height() - size.height()) / 2), size};
    key = {sea.right() + gap, gap / 2, room.width() - sea.right() - gap, free.height()};
}

Vec3 MapLayout::placeAt(QPointF pixel) const {
    const QPointF inside(std::clamp(pixel.x(), sea.left(), sea.right()),
                         std::clamp(pixel.y(), sea.top(), sea.bottom()));
    const QPointF meters = (inside - sea.center()) / pixelsPerMeter;
    return {meters.x(), 0, meters.y()};
}

void paintMap(QPainter& painter, const MapLayout& layout, const MapContent& content,
              const QPalette& palette) {
    MapPainter map(painter, layout, content);
    map.sea();
    map.key(palette);
}

}  // namespace shoal::ui
