#include "ui/scene/overlays/overlays.h"

#include <QCoreApplication>

#include "core/base/math.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/validation/front_page_rules.h"
#include "ui/scene/environment/marks.h"
#include "ui/scene/frame/scene_math.h"
#include "ui/scene/overlays/steering_arrows.h"

namespace shoal::ui {
namespace {

constexpr double kTrailInterval = 0.08;
/// The path across a longer gap between frames is unknown, s.
constexpr double kTrailLongestGap = 2.5;
constexpr std::size_t kMostNeighborLines = 400;

constexpr QRgb kPerceptionRgb = 0x7fd4ff;
constexpr QRgb kFleeRgb = 0xffb02e;
constexpr QRgb kHuntRgb = 0xff6f4f;
constexpr QRgb kArrowRgb = 0xffffff;
constexpr QRgb kSlipstreamRgb = 0xf0a8e0;

void drawPreyRing(Marks& marks, const SceneFrame& frame, CreatureRef prey) {
    const Vec3 center = frame.position(prey);
    const float radius =
        std::max(0.7F * scene::bodyLength(*frame.snapshot, prey.species), 7 * marks.pixelAt(center));
    marks.circle(center, marks.camera().right() * radius, marks.camera().up * radius, 2, rgbaOf(kHuntRgb));
}

void drawArrow(Marks& marks, Vec3 from, Vec3 way, float pixels, const QColor& color) {
    const Vec3 tip = from + way;
    const Vec3 along = glm::normalize(way);
    const Vec3 across = math::directionOr(glm::cross(along, tip - marks.camera().eye), marks.camera().up);
    const float head = (3 + 2.5F * pixels) * marks.pixelAt(from);
    marks.line(from, tip, pixels, rgbaOf(color));
    for (const float side : {-0.5F, 0.5F})
        marks.line(tip, tip + (across * side - along) * head, pixels, rgbaOf(color));
}

class OverlayPainter {
    Q_DECLARE_TR_FUNCTIONS(OverlayPainter)

public:
    OverlayPainter(Marks& marks, const SceneFrame& frame, CreatureRef creature)
        : marks_(marks),
          frame_(frame),
          creature_(creature),
          species_(frame.snapshot->scenario->species[creature.species]),
          position_(frame.position(creature)),
          length_(static_cast<float>(species_.body.length)) {}

    Legend legend;

    /// Four corners around the creature. They fade when it fills the picture and needs no pointing out.
    void marker() {
        const float pixel = marks_.pixelAt(position_);
        const float radius = std::max(0.6F * length_, 9 * pixel);
        if (pixel <= 0) return;
        const Rgba color(1, 1, 1, 0.9F * (1 - scene::ease(70, 110, radius / pixel)));
        for (const float x : {-radius, radius}) {
            for (const float y : {-radius, radius}) {
                const Vec3 across = marks_.camera().right() * x;
                const Vec3 upward = marks_.camera().up * y;
                const Vec3 corner = position_ + across + upward;
                marks_.line(corner, corner - across * 0.4F, 2, color);
                marks_.line(corner, corner - upward * 0.4F, 2, color);
            }
        }
    }

    void trail(const std::deque<Trail::Point>& points) {
        const float near = std::min(glm::distance(marks_.camera().eye, position_), 4 * length_);
        const auto colorAt = [&](const Trail::Point& point) {
            const auto age = static_cast<float>((frame_.time - point.time) / Trail::kSeconds);
            const float opacity =
                0.9F * (1 - scene::ease(0.6F, 1, age)) *
                scene::ease(0.2F * near, 0.6F * near, marks_.camera().depthOf(point.position));
            return point.oxygen < 0 ? Rgba(1, 1, 1, 0.6F * opacity)
                                    : rgbaOf(rampColor(point.oxygen), opacity);
        };
        for (std::size_t index = 1; index < points.size(); ++index) {
            const Trail::Point& from = points[index - 1];
            const Trail::Point& to = points[index];
            if (to.joined) marks_.line(from.position, to.position, 3, colorAt(from), colorAt(to));
        }
        if (points.size() > 1 && points.back().oxygen >= 0) {
            legend.title = tr("Oxygen along the trail");
            legend.ramp = legendOf("oxygen", *frame_.snapshot->scenario).ramp;
        }
    }

    void radii() {
        sphere(species_.perceptionRadius(), kPerceptionRgb, tr("Perception radius, %1 m"));
        if (active(species_.flee)) sphere(species_.flee->radius, kFleeRgb, tr("Flee radius, %1 m"));
        if (active(species_.hunt)) sphere(species_.hunt->radius, kHuntRgb, tr("Hunt radius, %1 m"));
    }

    void neighbors(const std::vector<std::uint32_t>& rows) {
        if (rows.empty()) return;
        const Rgba color = rgbaOf(kPerceptionRgb, rows.size() > 40 ? 0.3F : 0.55F);
        for (std::size_t index = 0; index < rows.size();
             index += scene::strideFor(rows.size(), kMostNeighborLines)) {
            marks_.line(position_, nearestImage({creature_.species, rows[index]}), 1.2F,
                        color * Rgba(1, 1, 1, 0.3F), color);
        }
        legend.swatches.push_back({tr("Neighbors: %1").arg(rows.size()), kPerceptionRgb});
    }

    void prey() {
        for (const ActiveHunt& hunt : frame_.snapshot->hunts) {
            if (hunt.hunter.species != creature_.species || hunt.hunter.row != creature_.row) continue;
            legend.swatches.push_back({tr("Its prey"), kHuntRgb});
            if (frame_.gapeOf(frame_.selection) > 0.5F) return;  // it would hide the jaws
            const Vec3 prey = nearestImage(hunt.prey);
            // Dashed, because a trail at half a tank of oxygen has nearly the same color.
            constexpr int kDashes = 12;
            const Vec3 step = (prey - position_) * (1.0F / kDashes);
            for (int dash = 0; dash < kDashes; ++dash) {
                const Vec3 from = position_ + step * static_cast<float>(dash);
                marks_.line(from, from + step * 0.55F, 2, rgbaOf(kHuntRgb, 0.9F));
            }
            drawPreyRing(marks_, frame_, hunt.prey);
        }
    }

    void slipstream(const std::vector<Vec3>& points) {
        const auto& drafting = frame_.snapshot->scenario->drafting;
        if (points.size() < 2 || !drafting) return;
        const auto radius = static_cast<float>(drafting->radius + species_.body.radius);
        // The chain is the snapshot's, and the creature is drawn a moment earlier.
        const Vec3 shift = position_ - frame_.snapshot->species[creature_.species].position[creature_.row];
        const auto colorAt = [&](std::size_t index) {
            return rgbaOf(kSlipstreamRgb,
                          0.5F - 0.4F * static_cast<float>(index) / static_cast<float>(points.size() - 1));
        };
        for (std::size_t index = 1; index < points.size(); ++index) {
            const Vec3 from = points[index - 1] + shift;
            if (glm::distance(points[index - 1], points[index]) > 3 * drafting->spacing) continue;
            marks_.band(from, points[index] + shift, radius, colorAt(index - 1), colorAt(index));
            marks_.line(from, points[index] + shift, 1.5F, rgbaOf(kSlipstreamRgb, 0.7F));
        }
        legend.swatches.push_back({tr("Slipstream"), kSlipstreamRgb});
    }

    void steering(const std::vector<SteeringTerm>& terms) {
        constexpr float kStrongest = 9;
        const float pixel = marks_.pixelAt(position_);
        if (pixel <= 0) return;
        const float unit = std::clamp(1.5F * length_, 50 * pixel, 110 * pixel);
        for (const SteeringTerm& term : terms) {
            const QColor color = steeringColor(term.name);
            legend.swatches.push_back({QString::fromStdString(term.name).simplified(), color});
            const float strength = std::min(glm::length(term.pull), kStrongest);
            if (strength < kFaintestSteering) continue;
            const Vec3 along = glm::normalize(glm::clamp(term.pull, -1e9F, 1e9F));
            // The urge is the wider, since a written term may lie right on it.
            drawArrow(marks_, position_, along * (unit * std::sqrt(strength)), term.written ? 1.8F : 3.5F,
                      color);
        }
    }

private:
    /// In a periodic world, the copy of another creature that is nearest to this one.
    Vec3 nearestImage(CreatureRef other) const {
        return position_ + Space(frame_.snapshot->scenario->world).offset(position_, frame_.position(other));
    }

    void sphere(double meters, QRgb rgb, const QString& label) {
        if (meters <= 0) return;
        const auto radius = static_cast<float>(meters);
        marks_.circle(position_, {radius, 0, 0}, {0, 0, radius}, 2, rgbaOf(rgb, 0.85F));
        marks_.circle(position_, {radius, 0, 0}, {0, radius, 0}, 1, rgbaOf(rgb, 0.4F));
        marks_.circle(position_, {0, radius, 0}, {0, 0, radius}, 1, rgbaOf(rgb, 0.4F));
        legend.swatches.push_back({label.arg(meters), rgb});
    }

    Marks& marks_;
    const SceneFrame& frame_;
    CreatureRef creature_;
    const Species& species_;
    Vec3 position_;
    float length_;
};

}  // namespace

void Trail::watch(const SceneFrame& frame) {
    if (frame.selection != id_) points_.clear();
    id_ = frame.selection;
    while (!points_.empty() && points_.back().time > frame.time) points_.pop_back();
    while (!points_.empty() && points_.front().time < frame.time - Trail::kSeconds) points_.pop_front();
    const auto creature = scene::locate(*frame.snapshot, id_);
    if (!creature) return;

    // The last point rides along with the creature until it is far enough from the one before it.
    if (points_.size() > 1 && points_.back().time - points_[points_.size() - 2].time < kTrailInterval) {
        points_.pop_back();
    }
    const std::vector<float>& oxygen = frame.snapshot->species[creature->species].oxygen;
    Point point{frame.position(*creature), oxygen.empty() ? -1 : oxygen[creature->row], frame.time, false};
    if (!points_.empty()) {
        if (points_.back().time == frame.time) return;
        const Vec3 share =
            glm::abs(point.position - points_.back().position) / scene::worldSize(*frame.snapshot->scenario);
        const bool wrapped = std::max({share.x, share.y, share.z}) > 0.5F;
        point.joined = !wrapped && frame.time - points_.back().time < kTrailLongestGap;
    }
    points_.push_back(point);
}

void Trail::recall(const Trail& past) {
    if (past.points_.empty()) return;
    if (std::exchange(id_, past.id_) != past.id_) points_.clear();
    while (!points_.empty() && points_.front().time <= past.points_.back().time) points_.pop_front();
    points_.insert(points_.begin(), past.points_.begin(), past.points_.end());
}

Legend drawOverlays(Marks& marks, const SceneFrame& frame, const Trail& trail, const ViewSettings& settings) {
    const auto creature = scene::locate(*frame.snapshot, frame.selection);
    if (!creature) return {};
    OverlayPainter painter(marks, frame, *creature);
    if (settings.shows(Overlay::Trail)) painter.trail(trail.points());
    if (settings.shows(Overlay::Radii)) painter.radii();
    if (settings.shows(Overlay::Prey)) painter.prey();
    if (const auto& focus = frame.snapshot->focus; focus && focus->id == frame.selection) {
        if (settings.shows(Overlay::Neighbors)) painter.neighbors(focus->neighbors);
        if (settings.shows(Overlay::Slipstream)) painter.slipstream(focus->slipstream);
        if (settings.shows(Overlay::Steering)) painter.steering(focus->steering);
    }
    painter.marker();
    return painter.legend;
}

std::optional<LegendEntry> drawStatedArrow(Marks& marks, const Scenario& scenario, float viewDistance) {
    const std::string& key = scenario.front.view.arrow;
    double degrees = 0;
    // A key that names no number is among the scenario's warnings.
    std::vector<Diagnostic> faults;
    if (key.empty() || !collectFaults(faults, {}, [&] { degrees = arrowDegrees(scenario); })) return {};
    const CameraView& camera = marks.camera();
    const float near = 0.1F * viewDistance;  // in front of the animals
    const Vec3 way =
        scene::levelDirection(static_cast<float>(-degrees) * scene::kHalfTurn / 180) * (0.3F * near);
    drawArrow(marks, camera.eye + (camera.forward + camera.up * 0.25F) * near - way / 2.0F, way, 6,
              kArrowRgb);
    const QString name = QString::fromStdString(key.substr(key.rfind('.') + 1));
    return LegendEntry{QStringLiteral("%1: %2°").arg(name, QString::number(degrees, 'g', 3)), kArrowRgb};
}

void ringPrey(Marks& marks, const SceneFrame& frame, CreatureId prey) {
    if (const auto creature = scene::locate(*frame.snapshot, prey)) drawPreyRing(marks, frame, *creature);
}

double roundLength(double limit) {
    const double decade = std::pow(10.0, std::floor(std::log10(limit)));
    if (limit >= 5 * decade) return 5 * decade;
    return limit >= 2 * decade ? 2 * decade : decade;
}

double drawGrid(Marks& marks, const Scenario& scenario) {
    const Vec3 size = scene::worldSize(scenario);
    const float x = size.x / 2;
    const float z = size.z / 2;
    const double spacing = roundLength(std::max(size.x, size.z) / 12.0);
    const auto step = static_cast<float>(spacing);
    const Rgba faint(0.6F, 0.68F, 0.76F, 0.4F);
    for (int line = -static_cast<int>(x / step); static_cast<float>(line) * step <= x; ++line) {
        const float at = static_cast<float>(line) * step;
        marks.line({at, -size.y, -z}, {at, -size.y, z}, 1, faint);
    }
    for (int line = -static_cast<int>(z / step); static_cast<float>(line) * step <= z; ++line) {
        const float at = static_cast<float>(line) * step;
        marks.line({-x, -size.y, at}, {x, -size.y, at}, 1, faint);
    }
    const std::array<Vec3, 4> corners{{{-x, 0, -z}, {x, 0, -z}, {x, 0, z}, {-x, 0, z}}};
    const Vec3 down(0, -size.y, 0);
    const Rgba edge(0.7F, 0.77F, 0.84F, 0.8F);
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Vec3 corner = corners[index];
        const Vec3 next = corners[(index + 1) % corners.size()];
        marks.line(corner, next, 1.5F, rgbaOf(kPerceptionRgb, 0.8F));
        marks.line(corner + down, next + down, 1.5F, edge);
        marks.line(corner, corner + down, 1.5F, edge);
    }
    return spacing;
}

}  // namespace shoal::ui
