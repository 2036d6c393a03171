#include <glm/vec4.hpp>

#include "core/mechanisms/fear/fear.h"

namespace shoal {
namespace {

/// A population's sums over cells so coarse that four along an axis hold all that one creature sees. Only the
/// occupied cells are listed.
class CoarseCells {
public:
    using Cell = glm::ivec3;
    /// Of the places within a cell, from 0 to 1, and in w the number of creatures.
    using Sum = glm::dvec4;
    static constexpr int kSpan = 4;
    using Block = std::array<Sum, kSpan * kSpan * kSpan>;

    void fill(const Population& population, float radius) {
        space_ = population.grid.space();
        counts_ = glm::max(Cell(space_.size * (kSpan - 1.0F) / (2 * radius)), 1);
        perMeter_ = glm::dvec3(counts_) / glm::dvec3(space_.size);
        cells_.clear();
        for (std::uint32_t row = 0; row < population.size(); ++row) {
            const glm::dvec3 place = placeOf(population.position[row]);
            const Cell cell = glm::min(Cell(place), counts_ - 1);
            if (cells_.empty() || cells_.back().key != keyOf(cell))
                cells_.push_back({keyOf(cell), row, Sum(0)});
            cells_.back().sum += Sum(place - glm::dvec3(cell), 1);
        }
        std::ranges::sort(cells_, {},
                          [](const Entry& entry) { return std::pair(entry.key, entry.firstRow); });
        std::size_t kept = 0;
        for (std::size_t index = 1; index < cells_.size(); ++index) {
            if (cells_[index].key == cells_[kept].key) {
                cells_[kept].sum += cells_[index].sum;
            } else {
                cells_[++kept] = cells_[index];
            }
        }
        cells_.resize(kept + 1);
    }

    glm::dvec3 perMeter() const { return perMeter_; }
    /// In cells, from the world's low corner.
    glm::dvec3 placeOf(Vec3 point) const {
        return glm::dvec3(glm::clamp(point, space_.low, space_.high) - space_.low) * perMeter_;
    }

    /// The sums of the cells from `first` on, with their places measured from its corner.
    void gather(Cell first, Block& block) const {
        for (int index = 0; index < std::ssize(block); ++index) {
            const Cell within(index % kSpan, index / kSpan % kSpan, index / (kSpan * kSpan));
            const Cell cell = first + within;
            const Cell wrapped = (cell + kSpan * counts_) % counts_;
            const auto found = std::ranges::lower_bound(cells_, keyOf(wrapped), {}, &Entry::key);
            const bool holdsAny = found != cells_.end() && found->key == keyOf(wrapped) &&
                                  glm::mix(cell, wrapped, space_.wraps) == wrapped;
            block[index] = holdsAny ? found->sum + Sum(within, 0) * found->sum.w : Sum(0);
        }
    }

private:
    struct Entry {
        std::int64_t key;
        std::uint32_t firstRow;  ///< fixes the order of the additions
        Sum sum;
    };
    std::int64_t keyOf(Cell cell) const {
        return (std::int64_t{cell.z} * counts_.y + cell.y) * counts_.x + cell.x;
    }

    Space space_;
    Cell counts_{};
    glm::dvec3 perMeter_{};
    std::vector<Entry> cells_;
};

struct FarSight : Component {
    Vec3Column way;  ///< as of its last decision; zero when it sees nobody
    CoarseCells cells;
};

void bindFarSight(World&, Population& population) {
    if (!active(population.species().far_sight)) return;
    if (!population.find<FarSight>()) population.add("school_way", population.attach<FarSight>().way);
}

/// A cell counts by the share of it that is in sight, so that nothing draws a creature to the cells' own
/// centers. The place and the reach are in cells, from the block's corner.
glm::dvec3 offsetOfThoseSeen(const CoarseCells::Block& block, glm::dvec3 place, glm::dvec3 reach) {
    constexpr int kSpan = CoarseCells::kSpan;
    std::array<glm::dvec3, kSpan> shares;
    for (int index = 0; index < kSpan; ++index)
        shares[index] =
            glm::max(glm::min(place + reach, index + 1.0) - glm::max(place - reach, index + 0.0), 0.0);
    CoarseCells::Sum sum(0);
    for (int index = 0; index < std::ssize(block); ++index) {
        if (block[index].w > 0)
            sum += block[index] * (shares[index % kSpan].x * shares[index / kSpan % kSpan].y *
                                   shares[index / (kSpan * kSpan)].z);
    }
    return glm::dvec3(sum) - place * sum.w;
}

void lookAfar(const Step& step, Population& population) {
    auto* sight = population.find<FarSight>();
    if (sight == nullptr || population.deciding().empty()) return;
    const Coefficient radius = population.coefficient(&FarSightParams::radius);
    CoarseCells& cells = sight->cells;
    cells.fill(population, radius.most);
    step.forDeciding(population, [&](std::size_t first, std::size_t last) {
        CoarseCells::Block block{};
        std::optional<CoarseCells::Cell> gathered;
        for (const std::uint32_t row : population.deciding().subspan(first, last - first)) {
            const glm::dvec3 place = cells.placeOf(population.position[row]);
            const CoarseCells::Cell corner(glm::floor(place - (CoarseCells::kSpan - 1) / 2.0));
            if (std::exchange(gathered, corner) != corner) cells.gather(corner, block);
            const glm::dvec3 offset =
                offsetOfThoseSeen(block, place - glm::dvec3(corner), cells.perMeter() * double{radius[row]});
            sight->way.set(row, math::directionOr(Vec3(offset / cells.perMeter()), Vec3(0)));
        }
    });
}

void headForSchool(const Step& step, Population& population) {
    const auto* sight = population.find<FarSight>();
    if (sight == nullptr || population.species().followsPolicy()) return;
    const Coefficient weight = population.coefficient(&FarSightParams::weight);
    const Coefficient huddling = population.coefficient(&FearParams::huddling);
    step.forRows(population, [&](std::size_t row) {
        if (population.needsAir(row) || sight->way[row] == Vec3(0)) return;
        steerToward(population, row, "school", sight->way[row],
                    weight[row] * (1 + huddling[row] * fearOf(population, row)));
    });
}

PullNames sightPulls(const World&, const Population& population) {
    return population.find<FarSight>() && !population.species().followsPolicy() ? PullNames{"school"}
                                                                                : PullNames{};
}

}  // namespace

Mechanism sightMechanism() {
    return {.bind = bindFarSight,
            .stages = {{Phase::Sense, "far sight", lookAfar}, {Phase::Steer, "far sight", headForSchool}},
            .pulls = sightPulls};
}

}  // namespace shoal
