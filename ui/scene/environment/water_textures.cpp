#include "ui/scene/environment/water_textures.h"

#include <QSize>

#include "ui/scene/frame/scene_math.h"

namespace shoal::ui {
namespace {

constexpr int kNoiseTexels = 512;
constexpr int kNetCells = 12;
constexpr std::size_t kMostShadowCasters = 2500;

/// Adds a wave that fits the tile, as the product of a row and a column, which is much the cheapest way.
void addTileWave(std::vector<float>& field, float cycles, float height, std::uint64_t key) {
    const float direction = scene::kFullTurn * scene::scatter(key, 0);
    const float step = scene::kFullTurn / kNoiseTexels;
    const float across = std::round(cycles * std::cos(direction)) * step;
    const float down = std::round(cycles * std::sin(direction)) * step;
    std::array<float, 2 * std::size_t{kNoiseTexels}> table{};
    float* row = table.data();
    for (int x = 0; x < kNoiseTexels; ++x) {
        row[2 * x] = std::sin(across * static_cast<float>(x));
        row[2 * x + 1] = std::cos(across * static_cast<float>(x));
    }
    float* out = field.data();
    for (int y = 0; y < kNoiseTexels; ++y) {
        const float phase = down * static_cast<float>(y) + scene::kFullTurn * scene::scatter(key, 1);
        const float cosine = height * std::cos(phase);
        const float sine = height * std::sin(phase);
        for (int x = 0; x < kNoiseTexels; ++x) *out++ += row[2 * x] * cosine + row[2 * x + 1] * sine;
    }
}

/// Waves from `fewest` to `most` cycles a tile, with a standard deviation of 1.
std::vector<float> tileWaves(float fewest, float most, int count, std::uint64_t key) {
    std::vector<float> field(std::size_t{kNoiseTexels} * kNoiseTexels);
    const auto cyclesOf = [&](int wave) {
        return fewest * std::pow(most / fewest, static_cast<float>(wave) / static_cast<float>(count - 1));
    };
    float variance = 0;
    for (int wave = 0; wave < count; ++wave) variance += 0.5F / cyclesOf(wave);
    for (int wave = 0; wave < count; ++wave) {
        addTileWave(field, cyclesOf(wave), 1 / std::sqrt(cyclesOf(wave) * variance), key * 100 + wave);
    }
    return field;
}

/// 1 on the borders between cells and 0 at their seeds. Coordinates are in cells, and positive.
float cellBorder(const float* seeds, float x, float y) {
    float nearest = 9;
    float second = 9;
    for (int row = static_cast<int>(y) - 1; row <= static_cast<int>(y) + 1; ++row) {
        for (int column = static_cast<int>(x) - 1; column <= static_cast<int>(x) + 1; ++column) {
            const float* seed = seeds + 2 * (row % kNetCells * kNetCells + column % kNetCells);
            const float dx = static_cast<float>(column) + seed[0] - x;
            const float dy = static_cast<float>(row) + seed[1] - y;
            const float square = dx * dx + dy * dy;
            if (square < second) second = square < nearest ? nearest : square;
            if (square < nearest) nearest = square;
        }
    }
    return nearest / second;
}

QByteArray makeWaterNoise() {
    const std::vector<float> rough = tileWaves(3, 90, 28, 1);
    const std::vector<float> smoothX = tileWaves(4, 19, 14, 2);
    const std::vector<float> smoothY = tileWaves(4, 19, 14, 3);
    std::array<float, std::size_t{2} * kNetCells * kNetCells> seeds{};
    for (std::size_t index = 0; index < seeds.size(); ++index)
        seeds[index] = 0.12F + 0.76F * scene::scatter(index);

    QByteArray texels(qsizetype{4} * kNoiseTexels * kNoiseTexels, 0);
    char* out = texels.data();
    const auto put = [&](float value) {
        *out++ = static_cast<char>(std::lround(255 * std::clamp(value, 0.0F, 1.0F)));
    };
    constexpr float kCellsPerTexel = static_cast<float>(kNetCells) / kNoiseTexels;
    for (std::size_t index = 0; index < rough.size(); ++index) {
        const std::size_t row = index / kNoiseTexels;
        const float x =
            static_cast<float>(index % kNoiseTexels) * kCellsPerTexel + kNetCells + 0.075F * smoothX[index];
        const float y = static_cast<float>(row) * kCellsPerTexel + kNetCells + 0.075F * smoothY[index];
        const float border = cellBorder(seeds.data(), x, y);
        put(0.5F + 0.5F * border * border);
        put(0.5F + 0.17F * rough[index]);
        put(0.5F + 0.17F * smoothX[index]);
        put(0.5F + 0.17F * smoothY[index]);
    }
    return texels;
}

}  // namespace

WaterNoise::WaterNoise() {
    static const QByteArray texels = makeWaterNoise();
    setFormat(RGBA8);
    setSize({kNoiseTexels, kNoiseTexels});
    setTextureData(texels);
}

ShadowMap::ShadowMap() {
    setFormat(R8);
    setSize({4, 4});
    setTextureData(QByteArray(16, 0));
}

void ShadowMap::paint(const SceneFrame& frame, std::span<const glm::vec4> coral, Vec3 sunward,
                      float viewDistance, int texels) {
    const Snapshot& snapshot = *frame.snapshot;
    texels_ = texels;
    sunward_ = sunward;
    // The square grows and moves in whole steps, so that shadows do not crawl with the camera.
    const float leastSide = std::min(64.0F, 2 * glm::length(scene::worldSize(*snapshot.scenario)));
    side_ = std::exp2(std::ceil(std::log2(std::max(leastSide, 1.5F * viewDistance))));
    const float texel = side_ / static_cast<float>(texels);
    const Vec3 middle = frame.camera.eye + frame.camera.forward * std::max(viewDistance, 0.3F * side_);
    corner_ = glm::floor((glm::vec2(middle.x, middle.z) - side_ / 2) / texel) * texel;
    shade_.assign(static_cast<std::size_t>(texels) * texels, 0);

    for (std::size_t index = 0; index < frame.poses.size(); ++index) {
        const std::size_t count = snapshot.species[index].size();
        const std::size_t stride = scene::strideFor(count, kMostShadowCasters);
        const float length = scene::bodyLength(snapshot, static_cast<SpeciesIndex>(index));
        const CreatureId* ids = snapshot.species[index].id.data();
        for (std::size_t row = 0; row < count; ++row) {
            // Chosen by id, so that the same animals stand for the rest in every frame.
            if (stride > 1 && ids[row] % stride != 0) continue;
            const Vec3 heading = (*frame.poses[index].heading)[row];
            const float level = std::max(std::hypot(heading.x, heading.z), 1e-3F);
            splat(snapshot, (*frame.poses[index].position)[row], glm::vec2(heading.x, heading.z) / level,
                  length * std::max(0.55F * level, 0.17F), length * 0.17F, 2.2F * static_cast<float>(stride));
        }
    }
    if (const auto& kelp = snapshot.scenario->kelp; kelp && snapshot.kelp.size() <= kMostShadowCasters) {
        const glm::vec2 along = glm::normalize(glm::vec2(sunward.x, sunward.z) + 1e-6F);
        for (const KelpPlant& plant : snapshot.kelp) {
            const float root = snapshot.floorAt({plant.x, 0, plant.z});
            const float height = std::min(static_cast<float>(kelp->height) * plant.biomass, -root);
            const float width = kelp->form == PlantForm::Seagrass ? 1.9F * height : 0.35F + 0.07F * height;
            splat(snapshot, {plant.x, root + 0.4F * height, plant.z}, along, 0.22F * height + width, width,
                  1.1F);
        }
    }
    for (const glm::vec4& colony : coral.first(std::min(coral.size(), kMostShadowCasters)))
        splat(snapshot, Vec3(colony), {1, 0}, 1.6F * colony.w, 1.6F * colony.w, 3);

    QByteArray bytes(static_cast<qsizetype>(shade_.size()), 0);
    char* out = bytes.data();
    const float* shade = shade_.data();
    for (std::size_t index = 0, count = shade_.size(); index < count; ++index) {
        if (shade[index] > 0)
            out[index] = static_cast<char>(static_cast<int>(255 * shade[index] / (1 + shade[index])));
    }
    setSize({texels, texels});
    setTextureData(bytes);
}

void ShadowMap::splat(const Snapshot& snapshot, Vec3 point, glm::vec2 along, float halfLength,
                      float halfWidth, float darkness) {
    const float height = point.y - snapshot.floorAt(point);
    const float perMeter = static_cast<float>(texels_) / side_;
    const Vec3 landing = point - sunward_ * (height / sunward_.y);
    const float x = (landing.x - corner_.x) * perMeter - 0.5F;
    const float y = (landing.z - corner_.y) * perMeter - 0.5F;
    // A shadow spreads with height, and keeps its total darkness.
    const float blur = std::max(1.3F, (std::min(0.1F, side_ / 640) + 0.035F * height) * perMeter);
    const float length = std::hypot(halfLength * perMeter, blur);
    const float width = std::hypot(halfWidth * perMeter, blur);
    darkness *= halfLength * halfWidth * perMeter * perMeter / (length * width);
    if (darkness < 0.004F) return;

    const auto last = static_cast<float>(texels_ - 1);
    const int left = static_cast<int>(std::clamp(x - length + 1, 0.0F, last + 1));
    const int right = static_cast<int>(std::clamp(x + length, -1.0F, last));
    const int top = static_cast<int>(std::clamp(y - length + 1, 0.0F, last + 1));
    const int bottom = static_cast<int>(std::clamp(y + length, -1.0F, last));
    float* shade = shade_.data();
    for (int row = top; row <= bottom; ++row) {
        for (int column = left; column <= right; ++column) {
            const float dx = static_cast<float>(column) - x;
            const float dy = static_cast<float>(row) - y;
            const float u = (dx * along.x + dy * along.y) / length;
            const float v = (dy * along.x - dx * along.y) / width;
            const float inside = 1 - u * u - v * v;
            if (inside > 0) shade[row * texels_ + column] += darkness * inside * inside;
        }
    }
}

}  // namespace shoal::ui
