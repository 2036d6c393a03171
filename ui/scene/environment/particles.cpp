#include "ui/scene/environment/particles.h"

#include "ui/scene/environment/marks.h"
#include "ui/scene/frame/scene_math.h"
#include "ui/scene/frame/surfacing.h"

namespace shoal::ui {
namespace {

constexpr double kBurstSeconds = 3;
constexpr std::size_t kMostBursts = 96;
constexpr std::size_t kMostWatched = 2000;
constexpr double kExhalesPerSecond = 4;
/// An animal that stays at the surface blows again after this long, s.
constexpr double kBlowInterval = 4;
constexpr double kLongAgo = -1e9;
constexpr float kDropGravity = 9.81F;
constexpr Vec3 kFoamColor{0.88F, 0.97F, 1};

float planktonAt(const Snapshot& snapshot, Vec3 point) {
    const PlanktonSnapshot& field = snapshot.plankton;
    if (field.amount.empty()) return 0.5F;
    const Vec3 share = point / scene::worldSize(*snapshot.scenario) + 0.5F;
    const int x =
        std::clamp(static_cast<int>(share.x * static_cast<float>(field.columnsX)), 0, field.columnsX - 1);
    const int z =
        std::clamp(static_cast<int>(share.z * static_cast<float>(field.columnsZ)), 0, field.columnsZ - 1);
    const float amount = field.amount[static_cast<std::size_t>(z) * field.columnsX + x];
    float layer = 1;
    if (const auto& day = snapshot.scenario->day; active(day)) {
        const double height = std::max<double>(-snapshot.daylight.planktonDepth, snapshot.floorAt(point));
        const auto away = static_cast<float>((point.y - height) / day->plankton_spread);
        layer = 1 / (1 + away * away);
    }
    return 0.1F + 0.9F * layer * amount / (amount + 1);
}

}  // namespace

void Spray::watch(const SceneFrame& frame) {
    if (frame.time == time_) return;
    if (frame.time < time_ || frame.time - time_ > 1) {
        bursts_.clear();
        seen_.clear();
        time_ = -1;
    }
    std::unordered_map<CreatureId, Seen> seen;
    for (std::size_t index = 0; index < frame.poses.size(); ++index) {
        const Species& species = frame.snapshot->scenario->species[index];
        if (species.swim.can_breach || active(species.oxygen)) {
            watchSpecies(frame, static_cast<SpeciesIndex>(index), seen);
        }
    }
    seen_ = std::move(seen);
    time_ = frame.time;
    while (bursts_.size() > kMostBursts ||
           (!bursts_.empty() && time_ - bursts_.front().start > kBurstSeconds)) {
        bursts_.pop_front();
    }
}

void Spray::watchSpecies(const SceneFrame& frame, SpeciesIndex index,
                         std::unordered_map<CreatureId, Seen>& seen) {
    const SpeciesSnapshot& species = frame.snapshot->species[index];
    const float length = scene::bodyLength(*frame.snapshot, index);
    const Species& kind = frame.snapshot->scenario->species[index];
    const bool exhales = std::floor(frame.time * kExhalesPerSecond) != std::floor(time_ * kExhalesPerSecond);
    for (std::uint32_t row = 0; row < species.size() && seen.size() < kMostWatched; ++row) {
        const Vec3 position = frame.position({index, row});
        const State state = species.state[row];
        if (position.y < -length - 2 && state != State::Surface) continue;
        const CreatureId id = species.id[row];
        const auto before = seen_.find(id);
        const bool known = before != seen_.end();
        const Vec3 head = blowholeAt(frame, {index, row});
        // After a jump in time, a breath that is under way is shown as such.
        const double start = frame.time - (time_ < 0 ? 0.5 : 0);
        const std::uint64_t key = id * 7919 + static_cast<std::uint64_t>(frame.snapshot->tick);
        if (known && (before->second.height > 0) != (position.y > 0) &&
            std::abs(species.velocity.y[row]) > 0.6F) {
            bursts_.push_back({Kind::Splash, {position.x, 0, position.z}, length, start, key});
        }
        // A gauge fills whenever it touches the surface. Single breaths need an urge, or a policy.
        const bool byTouch = !takesBreaths(kind.oxygen) || kind.followsPolicy();
        const bool breathing =
            active(kind.oxygen) &&
            (state == State::Breathe ||
             (byTouch && isAtSurface(*frame.snapshot, {index, row}) && position.y <= kind.body.radius));
        Seen& now = seen[id] = {position.y, known ? before->second.lastBlow : kLongAgo};
        if (breathing && frame.time - now.lastBlow >= kBlowInterval) {
            now.lastBlow = start;
            bursts_.push_back({Kind::Breath,
                               {head.x, 0, head.z},
                               length,
                               start,
                               key,
                               species.velocity[row] * Vec3(1, 0, 1)});
        } else if (state == State::Surface && exhales) {
            bursts_.push_back({Kind::Exhale, head, length, start, key});
        }
    }
}

void Spray::draw(Marks& marks, double time, float strength, Vec3 light) const {
    if (strength <= 0) return;
    for (const Burst& burst : bursts_) {
        if (marks.pixelAt(burst.origin) > 0.06F * burst.size) continue;
        const auto age = static_cast<float>(time - burst.start);
        const Vec3 color = kFoamColor * light;
        drawBubbles(marks, burst, age, strength, color);
        if (burst.kind != Kind::Exhale) drawSplash(marks, burst, age, strength, color);
        // The waves hide most of the mist from below.
        if (burst.kind == Kind::Breath)
            drawBlow(marks, burst, age, strength * (marks.camera().eye.y > 0 ? 1 : 0.3F), light);
    }
}

void Spray::drawBubbles(Marks& marks, const Burst& burst, float age, float strength, Vec3 color) {
    const bool exhale = burst.kind == Kind::Exhale;
    const int count = static_cast<int>((exhale ? 7.0F : 60.0F) * strength);
    const float fade = 1 - scene::ease(0.6F * kBurstSeconds, kBurstSeconds, age);
    for (int bubble = 0; bubble < count; ++bubble) {
        const auto random = [&](std::uint32_t purpose) {
            return scene::scatter(burst.key * 131 + bubble, purpose);
        };
        // They are thrown out, the water stops them, and the larger ones rise faster.
        const float thrown = burst.size * (1 - std::exp(-4 * age));
        const float bulk = random(0) * random(0);
        Vec3 position =
            burst.origin + scene::levelDirection(scene::kFullTurn * random(1) + 0.4F * std::sin(5 * age)) *
                               (thrown * random(2) * (exhale ? 0.1F : 0.3F));
        position.y += age * (0.25F + 0.6F * bulk) + thrown * random(3) * (exhale ? 0.15F : -0.6F);
        if (position.y > 0) continue;
        marks.sprite(position, std::sqrt(burst.size) * (0.008F + 0.03F * bulk), {color, 0.85F * fade},
                     Marks::Shape::Bubble);
    }
}

void Spray::drawSplash(Marks& marks, const Burst& burst, float age, float strength, Vec3 color) {
    const float scale = std::sqrt(burst.size);
    const float force = burst.kind == Kind::Breath ? 0.5F : 1;
    const int count = static_cast<int>(150 * strength * force * force);
    const float fade = std::min(strength, 1.0F) * (1 - scene::ease(0, kBurstSeconds, age));
    const Vec3 center = burst.origin + Vec3(0, std::copysign(0.02F, marks.camera().eye.y), 0);
    for (int drop = 0; drop < count; ++drop) {
        const auto random = [&](std::uint32_t purpose) {
            return scene::scatter(burst.key * 137 + drop, purpose);
        };
        const Vec3 outward = scene::levelDirection(scene::kFullTurn * random(0));
        const Vec3 launch =
            (outward * (0.3F + 1.1F * random(1)) + scene::kUpward * (1 + 2.2F * random(2))) * (scale * force);
        const float landing = 2 * launch.y / kDropGravity;
        const float flight = age - 0.25F * random(4);
        if (flight <= 0) continue;
        const auto placeAfter = [&](float seconds) {
            return center + outward * (0.15F * scale) + launch * seconds -
                   scene::kUpward * (kDropGravity / 2 * seconds * seconds);
        };
        const float radius = scale * (0.008F + 0.022F * random(3) * random(3));
        if (flight < landing) {
            marks.band(placeAfter(std::max(flight - 0.04F, 0.0F)), placeAfter(flight), radius, {color, 0},
                       {color, 0.9F});
        } else {
            // Where a drop has fallen, a fleck of foam spreads and thins.
            marks.sprite(placeAfter(landing) + outward * (0.2F * (flight - landing)), 2 * radius,
                         {color, 0.7F * fade}, Marks::Shape::Soft);
        }
    }
    for (const float speed : {0.25F, 0.5F, 0.75F}) {
        const float radius = scale * (0.15F + speed * std::pow(age, 0.7F));
        marks.circle(center, {radius, 0, 0}, {0, 0, radius}, 2, {color, 0.25F * fade});
    }
}

void Spray::drawBlow(Marks& marks, const Burst& burst, float age, float strength, Vec3 color) {
    const int count = static_cast<int>(70 * strength);
    for (int puff = 0; puff < count; ++puff) {
        const auto random = [&](std::uint32_t purpose) {
            return scene::scatter(burst.key * 139 + puff, purpose);
        };
        const float flight = age - 0.3F * random(0);
        if (flight <= 0) continue;
        // A jet that the air stops, and then a cloud that spreads and drifts downwind.
        const float height = burst.size * (0.08F + 0.7F * random(1)) * (1 - std::exp(-6 * flight));
        const float spread = 0.015F * burst.size + height * (0.12F + 0.1F * flight);
        const Vec3 position = burst.origin + burst.velocity * (0.6F * (1 - std::exp(-age / 0.6F))) +
                              scene::levelDirection(scene::kFullTurn * random(2)) * (spread * random(3)) +
                              Vec3(0.25F * flight * height, 0.1F + height, 0.1F * flight * height);
        const float opacity =
            0.42F * (1 - scene::ease(0, 0.8F * kBurstSeconds, flight)) / (1 + 1.5F * flight);
        marks.sprite(position, spread * (0.5F + 0.6F * random(4)), {color, opacity}, Marks::Shape::Soft);
    }
}

void drawPlankton(Marks& marks, const Snapshot& snapshot, double waterTime, Vec3 carried, float viewDistance,
                  int count) {
    const CameraView& camera = marks.camera();
    const float depth = scene::worldSize(*snapshot.scenario).y;
    // The specks fill a box that repeats through the world, so they stay put while the camera moves.
    const float side = viewDistance > 24 ? 48 : 12;
    const Vec3 middle = camera.eye + camera.forward * (side * 0.45F);
    const auto time = static_cast<float>(waterTime);
    for (int speck = 0; speck < count; ++speck) {
        const auto random = [&](std::uint32_t purpose) { return scene::scatter(speck, purpose); };
        const float phase = scene::kFullTurn * (random(3) + 0.08F * time);
        const Vec3 drift = carried + Vec3(0.072F, -0.012F, 0.036F) * time +
                           Vec3(std::sin(phase), 0.5F * std::cos(phase), std::cos(phase)) * 0.12F;
        const Vec3 inBox = glm::fract(Vec3(random(0), random(1), random(2)) + (drift - middle) / side) - 0.5F;
        const Vec3 position = middle + inBox * side;
        if (position.y > 0 || position.y < -depth) continue;
        const float edge = std::max({std::abs(inBox.x), std::abs(inBox.y), std::abs(inBox.z)});
        const float opacity = (1 - scene::ease(0.35F, 0.5F, edge)) *
                              scene::ease(0.02F * side, 0.12F * side, camera.depthOf(position)) *
                              scene::ease(0, 0.2F, planktonAt(snapshot, position) + 0.1F - random(4));
        if (opacity <= 0) continue;
        marks.sprite(position, side * (0.0005F + 0.0012F * random(5) * random(5)),
                     {0.8F, 0.96F, 0.9F, 0.6F * opacity}, Marks::Shape::Soft);
    }
}

}  // namespace shoal::ui
