#include "ui/scene/import/model_levels.h"

#include <meshoptimizer.h>

#include <glm/common.hpp>
#include <numbers>

#include "ui/scene/import/model_motion.h"

namespace shoal::ui {
namespace {

Mesh<SkinVertex> simplifiedMesh(const Mesh<SkinVertex>& mesh, std::size_t triangles) {
    const float* positions = &mesh.vertices[0].calmPosition.x;
    const std::size_t count = mesh.vertices.size();
    const std::vector<std::uint32_t>& all = mesh.indices;
    std::vector<std::uint32_t> kept = all;
    if (mesh.triangles() > triangles) {
        std::size_t size = meshopt_simplify(kept.data(), all.data(), all.size(), positions, count,
                                            sizeof(SkinVertex), 3 * triangles, 0.05F, 0, nullptr);
        // Seams and loose parts stop the careful method. The other ignores them.
        if (size > 4 * triangles) {
            size = meshopt_simplifySloppy(kept.data(), all.data(), all.size(), positions, count,
                                          sizeof(SkinVertex), 3 * triangles, 1, nullptr);
        }
        kept.resize(size);
        if (kept.empty()) kept.assign(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(3 * triangles));
    }
    meshopt_optimizeVertexCache(kept.data(), kept.data(), kept.size(), count);
    std::vector<SkinVertex> vertices(std::min(count, kept.size()));
    vertices.resize(meshopt_optimizeVertexFetch(vertices.data(), kept.data(), kept.size(),
                                                mesh.vertices.data(), count, sizeof(SkinVertex)));
    return {std::move(vertices), std::move(kept)};
}

/// Wraps a few triangles around a body: a spindle of square sections, and a flat tail.
class HullBuilder {
public:
    explicit HullBuilder(const CreatureModel& model)
        : model_(model),
          mesh_(model.skinned[1]),
          cosine_(weightedMeanPose(model.clip, [](float phase) { return 2 * std::cos(phase); })),
          sine_(weightedMeanPose(model.clip, [](float phase) { return 2 * std::sin(phase); })) {}

    Mesh<HullVertex> build() {
        // The trunk starts behind a tusk or a bill.
        float front = 0.5F;
        const Vec3 widest = sectionAt(-0.1F).halfSize;
        while (front > 0.1F && glm::length(sectionAt(front - 0.03F).halfSize) < 0.12F * glm::length(widest)) {
            front -= 0.02F;
        }
        const auto along = [&](float share) { return front - share * (front + 0.5F); };

        const std::uint32_t nose =
            add(Vec3(glm::vec2(sectionAt(front - 0.03F).center), front + 0.02F), {0, 0.3F, 1});
        const std::uint32_t shoulders = addRing(along(0.2F));
        const std::uint32_t hips = addRing(along(0.52F));
        const std::uint32_t stem = add(sectionAt(along(0.9F)).center, {0, 0.3F, -1});
        for (std::uint32_t side = 0; side < 4; ++side) {
            const std::uint32_t next = (side + 1) % 4;
            addTriangle(nose, shoulders + side, shoulders + next);
            addTriangle(shoulders + side, hips + side, hips + next);
            addTriangle(shoulders + side, hips + next, shoulders + next);
            addTriangle(stem, hips + next, hips + side);
        }
        addTail(along(0.72F));
        addDorsalFin(shoulders + 1, hips + 1);
        if (front < 0.4F) addSpike(nose);
        return hull_;
    }

    Speck speck() const {
        // The vertices are the nose, two rings of four, the stem and the rest.
        Speck speck{Vec3(0), Vec3(0), Vec3(0), Vec3(hull_.vertices[9].color), glm::vec2(0)};
        for (const std::uint32_t ring : {1U, 5U}) {
            const HullVertex* corners = &hull_.vertices[ring];
            speck.flank += Vec3(corners[0].color + corners[2].color) / 4.0F;
            speck.back += Vec3(corners[1].color) / 2.0F;
            speck.belly += Vec3(corners[3].color) / 2.0F;
            const glm::vec2 girth(corners[0].position.x - corners[2].position.x,
                                  corners[1].position.y - corners[3].position.y);
            speck.halfGirth = glm::max(speck.halfGirth, girth / 2.0F);
        }
        return speck;
    }

private:
    struct CrossSection {
        Vec3 center;
        Vec3 halfSize;
    };

    /// The ellipse with the same second moments as the body's cut at z. Thin fins have little area, so hardly
    /// count.
    CrossSection sectionAt(float z) const {
        glm::vec2 first(0);
        glm::vec2 second(0);
        glm::vec2 low(1e9F);
        glm::vec2 high(-1e9F);
        float area = 0;
        for (std::size_t index = 0; index < mesh_.indices.size(); index += 3) {
            std::array<glm::vec2, 2> ends{};
            int crossings = 0;
            for (int edge = 0; edge < 3; ++edge) {
                const Vec3 a = mesh_.vertices[mesh_.indices[index + edge]].calmPosition;
                const Vec3 b = mesh_.vertices[mesh_.indices[index + (edge + 1) % 3]].calmPosition;
                if ((a.z < z) == (b.z < z)) continue;
                ends[a.z < z ? 1 : 0] = glm::mix(a, b, (z - a.z) / (b.z - a.z));
                ++crossings;
            }
            if (crossings == 0) continue;
            const auto [p, q] = ends;
            const float wedge = (p.x * q.y - q.x * p.y) / 2;
            area += wedge;
            first += wedge * (p + q) / 3.0F;
            second += wedge * (p * p + p * q + q * q) / 6.0F;
            low = glm::min(low, glm::min(p, q));
            high = glm::max(high, glm::max(p, q));
        }
        if (low.x > high.x) return {{0, 0, z}, Vec3(0)};
        const glm::vec2 half = (high - low) / 2.0F;
        // An open or tangled surface encloses no area to speak of.
        if (std::abs(area) <= 0.4F * half.x * half.y) return {Vec3(low + half, z), Vec3(half, 0)};
        const glm::vec2 center = glm::clamp(first / area, low, high);
        const glm::vec2 radii = 2.0F * glm::sqrt(glm::abs(second / area - center * center));
        return {Vec3(center, z), Vec3(glm::min(radii, half), 0)};
    }

    Vec3 paintOf(const SkinVertex& vertex) const {
        const QImage& texture = model_.texture;
        const glm::ivec2 size(texture.width(), texture.height());
        const glm::ivec2 pixel = glm::min(glm::ivec2(glm::fract(vertex.uv) * glm::vec2(size)), size - 1);
        const QColor texel = texture.pixelColor(pixel.x, pixel.y);
        const Vec3 encoded(texel.redF(), texel.greenF(), texel.blueF());
        return Vec3(vertex.color) * encoded * encoded;
    }

    /// Takes its motion from the nearest vertex of the body, and its color from the patch around that.
    std::uint32_t add(Vec3 position, Vec3 normal) {
        const std::vector<SkinVertex>& vertices = model_.skinned[0].vertices;
        const auto gap = [&](const SkinVertex& vertex) {
            return glm::distance(vertex.calmPosition, position);
        };
        const SkinVertex& nearest = *std::ranges::min_element(vertices, {}, gap);
        const float reach = 1.3F * gap(nearest) + 0.025F;
        glm::vec4 paint(0);
        for (const SkinVertex& vertex : vertices) {
            if (gap(vertex) <= reach) paint += glm::vec4(paintOf(vertex), 1);
        }
        hull_.vertices.push_back({position, glm::normalize(normal), paint / std::max(paint.w, 1.0F),
                                  posed(nearest, cosine_.data()), posed(nearest, sine_.data())});
        return static_cast<std::uint32_t>(hull_.vertices.size() - 1);
    }

    /// Left, top, right, bottom.
    std::uint32_t addRing(float z) {
        const CrossSection section = sectionAt(z);
        const auto first = static_cast<std::uint32_t>(hull_.vertices.size());
        for (const Vec3 out : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(-1, 0, 0), Vec3(0, -1, 0)}) {
            add(section.center + out * section.halfSize * 1.1F, out);
        }
        return first;
    }

    void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        hull_.indices.insert(hull_.indices.end(), {a, b, c});
    }

    void addSheet(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        addTriangle(a, b, c);
        addTriangle(a, c, b);
    }

    void addTail(float root) {
        const Vec3 center = sectionAt(root).center;
        const Vec3 across = hasLevelTail(mesh_) ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
        float reach = 0;
        for (const SkinVertex& vertex : mesh_.vertices) {
            if (vertex.calmPosition.z > -0.35F) continue;
            reach = std::max(reach, std::abs(glm::dot(vertex.calmPosition - center, across)));
        }
        const Vec3 end(center.x, center.y, -0.5F);
        const std::uint32_t first = add(center, {0, 0.3F, -1});
        add(end + across * reach * 0.85F, {0, 0.5F, -1});
        add(end - across * reach * 0.85F, {0, 0.5F, -1});
        addSheet(first, first + 1, first + 2);
    }

    void addDorsalFin(std::uint32_t shoulder, std::uint32_t hip) {
        const Vec3 tip = std::ranges::max_element(mesh_.vertices, {}, [](const SkinVertex& vertex) {
                             return vertex.calmPosition.z > -0.3F ? vertex.calmPosition.y : -1e9F;
                         })->calmPosition;
        const Vec3 front = hull_.vertices[shoulder].position;
        const Vec3 back = hull_.vertices[hip].position;
        if (tip.y < std::max(front.y, back.y) + 0.04F || std::abs(tip.x - back.x) > 0.05F) return;
        const std::uint32_t root = add(glm::mix(front, back, 0.5F), {0, 1, 0});
        addSheet(root, add(tip, {0, 1, 0}), hip);
    }

    void addSpike(std::uint32_t nose) {
        const Vec3 base = hull_.vertices[nose].position;
        const std::uint32_t tip = add({base.x, base.y, 0.5F}, {0, 1, 0});
        for (const Vec3 across : {Vec3(0.012F, 0, 0), Vec3(0, 0.012F, 0)}) {
            const std::uint32_t first = add(base + across, {0, 1, 0});
            add(base - across, {0, 1, 0});
            addSheet(tip, first, first + 1);
        }
    }

    const CreatureModel& model_;
    const Mesh<SkinVertex>& mesh_;
    std::vector<BoneMatrix> cosine_;
    std::vector<BoneMatrix> sine_;
    Mesh<HullVertex> hull_;
};

}  // namespace

void makeLevels(CreatureModel& model) {
    for (int level = 0; level < kSkinnedLevels; ++level) {
        model.skinned.at(level) =
            simplifiedMesh(model.skinned.at(std::max(level - 1, 0)), kLevelTriangles.at(level));
    }
    HullBuilder builder(model);
    model.hull = builder.build();
    model.speck = builder.speck();
}

}  // namespace shoal::ui
