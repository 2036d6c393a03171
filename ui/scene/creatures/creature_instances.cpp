#include "ui/scene/creatures/creature_instances.h"

#include <bit>
#include <cmath>

namespace shoal::ui {
namespace {

// A size class is a creature's length on screen, in quarters of an octave. Class 0 is out of sight.
constexpr int kSizeClasses = 64;
using ClassCounts = std::array<std::size_t, kSizeClasses>;
using ClassLevels = std::array<std::uint8_t, kSizeClasses>;

/// What one species may cost, at the lowest and at the highest detail.
struct DetailRange {
    float low;
    float high;

    /// Costs grow slowly at first.
    float at(float detail) const { return low + (high - low) * detail * detail * detail * detail; }
};
/// The least length on screen for each level of detail, from the full model down. A shorter body is a speck.
constexpr std::array<DetailRange, kSpeckLevel> kShortestPixels{{{320, 140}, {120, 56}, {56, 20}, {22, 7}}};
constexpr DetailRange kTriangleBudget{24'000, 3'000'000};
constexpr int kMorselLevel = 1;
constexpr DetailRange kMostSpecks{24'000, 250'000};

/// The top bits of a float are its logarithm, roughly. One pixel is class 8.
int sizeClassOf(float pixelsSquared) {
    constexpr int kBitsOfOne = 127 * 2;
    return std::clamp(static_cast<int>(std::bit_cast<std::uint32_t>(pixelsSquared) >> 22) - kBitsOfOne + 8, 1,
                      kSizeClasses - 1);
}

/// A creature's lasting quirks, each 0 to 1.
struct Quirks {
    explicit Quirks(CreatureId id) : bits(id * 0x9E3779B97F4A7C15ULL) {
        bits = (bits ^ (bits >> 32)) * 0xD6E8FEB86659FD93ULL;
        bits ^= bits >> 32;
    }
    float part(int index) const {
        return static_cast<float>(static_cast<int>(bits >> (16 * index)) & 0xFFFF) / 65536;
    }
    float pace() const { return part(0); }
    float start() const { return part(1); }
    float glint() const { return part(2); }
    float rank() const { return part(3); }

    std::uint64_t bits;
};

float phaseOf(Quirks quirks, float stroke, double loopsPerWrap) {
    // A whole number of loops fits in the stroke's range, so nothing jumps when it wraps.
    const auto loops = static_cast<std::int64_t>(loopsPerWrap * (0.85F + 0.3F * quirks.pace())) + 1;
    const double phase = (stroke / double{kStrokeWrap} + 1) * static_cast<double>(loops) + quirks.start();
    return static_cast<float>(phase - static_cast<double>(static_cast<std::int64_t>(phase)));
}

ClassCounts classifyBySize(const SceneFrame& frame, const Vec3Array& positions, float length, float radius,
                           std::span<std::uint8_t> classes) {
    const CameraView& camera = frame.camera;
    const Vec3 eye = camera.eye;
    const Vec3 forward = camera.forward;
    const Vec3 right = camera.right();
    const Vec3 up = camera.up;
    const float slopeY = std::tan(camera.fieldOfView / 2);
    const float slopeX = slopeY * static_cast<float>(camera.viewport.width() / camera.viewport.height());
    const float marginX = radius * std::sqrt(1 + slopeX * slopeX);
    const float marginY = radius * std::sqrt(1 + slopeY * slopeY);
    const float reach = frame.visibility + radius;
    const float pixels = length * camera.focalLength();

    ClassCounts counts{};
    const float* xs = positions.x.data();
    const float* ys = positions.y.data();
    const float* zs = positions.z.data();
    for (std::size_t row = 0; row < classes.size(); ++row) {
        const Vec3 offset = Vec3(xs[row], ys[row], zs[row]) - eye;
        const float depth = glm::dot(offset, forward);
        const float distanceSquared = glm::dot(offset, offset);
        const bool seen = std::abs(glm::dot(offset, right)) < depth * slopeX + marginX &&
                          std::abs(glm::dot(offset, up)) < depth * slopeY + marginY &&
                          distanceSquared < reach * reach;
        const int sizeClass = seen ? sizeClassOf(pixels * pixels / (distanceSquared + 1e-12F)) : 0;
        classes[row] = static_cast<std::uint8_t>(sizeClass);
        ++counts[sizeClass];
    }
    return counts;
}

/// In a crowd every level's threshold rises, until the triangles fit the budget. Among few it falls a little.
ClassLevels chooseLevels(const ClassCounts& counts, const CreatureModel& model, float detail) {
    std::array<int, kSpeckLevel> smallest{};
    std::array<std::size_t, kCreatureLevels> cost{};
    for (int level = 0; level < kSpeckLevel; ++level) {
        const DetailRange pixels = kShortestPixels.at(level);
        const int low = sizeClassOf(pixels.low * pixels.low);
        const int high = sizeClassOf(pixels.high * pixels.high);
        smallest.at(level) = low - static_cast<int>(detail * static_cast<float>(low - high));
        cost.at(level) = trianglesAt(model, level);
    }
    const std::size_t budget = static_cast<std::size_t>(kTriangleBudget.at(detail)) + trianglesAt(model, 0);
    for (int raise = -4;; ++raise) {
        ClassLevels levels{};
        std::size_t triangles = 0;
        int level = kSpeckLevel;
        for (int sizeClass = 1; sizeClass < kSizeClasses; ++sizeClass) {
            while (level > 0 && sizeClass >= smallest[level - 1] + raise) --level;
            levels[sizeClass] = static_cast<std::uint8_t>(level);
            triangles += counts[sizeClass] * cost[level];
        }
        if (triangles <= (raise < 0 ? budget / 4 : budget)) return levels;
    }
}

/// Leans the body into its turn, as a bird does.
void orient(CreatureInstance& instance, Vec3 position, Vec3 heading, float yawRate, float length) {
    // The small terms settle a heading that is straight up, or zero.
    heading.z += 1e-6F;
    const Vec3 forward = heading * (1 / glm::length(heading));
    const Vec3 level = Vec3(forward.z, 0, -forward.x) *
                       (1 / std::sqrt(forward.x * forward.x + forward.z * forward.z + 1e-30F));
    const Vec3 upright = glm::cross(forward, level);
    const float lean = 0.4F * yawRate / (1 + 0.35F * std::abs(yawRate));
    const float scale = length / std::sqrt(1 + lean * lean);
    const Vec3 left = (level - upright * lean) * scale;
    const Vec3 up = (upright + level * lean) * scale;
    for (int row = 0; row < 3; ++row)
        instance.transform[row] = {left[row], up[row], forward[row] * length, position[row]};
    instance.bend = 0.45F * lean;
}

}  // namespace

float clipPhase(CreatureId id, float stroke, double clipSeconds) {
    return phaseOf(Quirks(id), stroke, kStrokeWrap / clipSeconds);
}

std::size_t trianglesAt(const CreatureModel& model, int level) {
    if (level == kSpeckLevel) return kSpeckTriangles;
    return level == kHullLevel ? model.hull.triangles() : model.skinned.at(level).triangles();
}

void CreatureInstances::prepare(const SceneFrame& frame, std::size_t species, const CreatureModel& model,
                                const CreaturePalette& palette, float detail, const SchoolShade& shade) {
    const SpeciesSnapshot& creatures = frame.snapshot->species[species];
    const Vec3Array& positions = *frame.poses[species].position;
    const Vec3Array& headings = *frame.poses[species].heading;
    const auto length = static_cast<float>(frame.snapshot->scenario->species[species].body.length);

    sizeClasses_.resize(creatures.size());
    const std::span ownLengths = creatures.values("body.length");
    const float longest = ownLengths.empty() ? length : std::ranges::max(ownLengths);
    const ClassCounts counts = classifyBySize(frame, positions, length, longest * model.radius, sizeClasses_);
    const ClassLevels levels = chooseLevels(counts, model, detail);
    std::array<std::size_t, kCreatureLevels> room{};
    for (int sizeClass = 1; sizeClass < kSizeClasses; ++sizeClass)
        room[levels[sizeClass]] += counts[sizeClass];

    // Of too many specks a fixed sample is drawn, a little larger, and always the selection.
    const float shown = std::min(1.0F, kMostSpecks.at(detail) / static_cast<float>(room[kSpeckLevel] + 1));
    const float speckGrowth = std::min(1 / std::sqrt(std::sqrt(shown)), 1.6F);
    room[kSpeckLevel] = std::min(room[kSpeckLevel], static_cast<std::size_t>(1.1F * kMostSpecks.at(detail)));

    room[kMorselLevel] += std::ranges::count(frame.morsels, species, &Morsel::species);

    current_ = 1 - current_;
    std::array<CreatureInstance*, kCreatureLevels> tables{};
    for (int level = 0; level < kCreatureLevels; ++level) {
        if (room[level] == 0) continue;
        QByteArray& table = tables_[current_][level];
        table.resize(static_cast<qsizetype>(room[level]) * qsizetype{sizeof(CreatureInstance)});
        tables[level] = reinterpret_cast<CreatureInstance*>(table.data());
    }

    std::array<std::size_t, kCreatureLevels> used{};
    const double loopsPerWrap = kStrokeWrap / model.clip.seconds;
    const std::span<const float> values = palette.valuesOf(creatures);
    const float replacesPaint = palette.replacesPaint() ? 1 : 0;
    for (std::size_t row = 0; row < creatures.size(); ++row) {
        if (sizeClasses_[row] == 0) continue;
        const int level = levels[sizeClasses_[row]];
        const Quirks quirks(creatures.id[row]);
        if (quirks.rank() >= shown && level == kSpeckLevel && creatures.id[row] != frame.selection) continue;
        if (used[level] == room[level]) continue;

        CreatureInstance& instance = tables[level][used[level]++];
        orient(instance, positions[row], headings[row], creatures.yawRate[row],
               (ownLengths.empty() ? length : ownLengths[row]) * (level == kSpeckLevel ? speckGrowth : 1));
        const float effort = creatures.effort[row];
        instance.color = palette.colorOf(creatures, values, row);
        instance.replacesPaint = replacesPaint;
        if (level >= kHullLevel && frame.overview > 0 && !palette.replacesPaint()) {
            // Skin is made to hide an animal from above.
            instance.color = glm::mix(instance.color, palette.ownColor(), frame.overview);
            instance.replacesPaint = frame.overview;
        }
        instance.phase =
            phaseOf(quirks, creatures.stroke[row] - frame.lag * strokeRate(effort), loopsPerWrap);
        if (level < kHullLevel) instance.phase += std::round(255 * frame.gapeOf(creatures.id[row]));
        instance.amplitude = std::min(0.2F + 0.8F * effort, 0.87F + 0.13F * std::min(effort, 3.0F));
        instance.light = std::floor(64 * quirks.glint()) + 0.999F * shade.lightAt(positions[row]);
    }
    for (const Morsel& morsel : frame.morsels) {
        if (morsel.species != species) continue;
        CreatureInstance& instance = tables[kMorselLevel][used[kMorselLevel]++];
        instance = {};
        instance.color = creatures.size() > 0 ? palette.colorOf(creatures, values, 0) : Vec3(1);
        instance.replacesPaint = replacesPaint;
        instance.phase = static_cast<float>(std::fmod(5 * frame.time, 1.0));
        instance.amplitude = 1;
        instance.light = 0.999F * shade.lightAt(morsel.position);
        orient(instance, morsel.position, morsel.heading, 0, length * morsel.size);
    }
    for (int level = 0; level < kCreatureLevels; ++level) {
        tables_[current_][level].truncate(static_cast<qsizetype>(used[level]) *
                                          qsizetype{sizeof(CreatureInstance)});
    }
}

}  // namespace shoal::ui
