#pragma once

#include <deque>
#include <functional>
#include <glm/vector_relational.hpp>
#include <string>
#include <vector>

#include "core/base/simd_target.h"
#include "core/base/states.h"
#include "core/world/column.h"
#include "core/world/components.h"
#include "core/world/grid.h"
#include "core/world/traits.h"

namespace shoal {

/// A tick in a creature's timer. Runs end before it overflows.
using Timer = std::int32_t;

enum class ColumnRole : std::uint8_t {
    State,     ///< reordered, saved and hashed
    Observer,  ///< reordered and saved; only records depend on it
    Scratch,   ///< holds a value within one step
};

struct ColumnEntry {
    std::string name;
    RawColumn* column;
    ColumnRole role;
    bool floating;
    std::string shownAs{};  ///< the key of its copy in SpeciesSnapshot::traits, if it has one

    /// Of a floating column.
    float valueAt(std::size_t row) const {
        return column->valueSize() == sizeof(float)
                   ? static_cast<const Column<float>&>(*column)[row]
                   : static_cast<float>(static_cast<const Column<double>&>(*column)[row]);
    }
};

/// The creatures of one species, as a struct of arrays sorted by cell. It has the columns of any swimmer, and
/// the mechanisms attach theirs as components. Between steps the grid is current and no row is dead.
class Population : public Components {
public:
    explicit Population(SpeciesIndex species);
    Population(const Population&) = delete;
    Population& operator=(const Population&) = delete;

    /// Takes its parameters from this scenario, which must outlive the next call.
    void bind(const Scenario& scenario);

    /// For what holds for all: names, choices, switches and lists. Numbers come from traits().
    const Species& species() const { return *species_; }
    Traits traits(std::size_t row) const { return {*species_, own_, row}; }
    /// Until the next bind, traits() takes this field of species() from a column.
    void individualize(const double& field, const Column<float>& values) {
        own_.push_back({&field, &values});
    }

    /// formula(traits) for every row, valid until rows move. Which traits it reads must not depend on them.
    template <class Formula>
    Coefficient coefficient(const Formula& formula) {
        const Traits first = traits(0);
        Coefficient result{static_cast<float>(formula(first))};
        if (!first.varied()) return result;
        Column<float>& each = nextCoefficientColumn();
        for (std::size_t row = 0; row < size_; ++row) {
            each[row] = static_cast<float>(formula(traits(row)));
            result.most = std::max(result.most, each[row]);
        }
        result.each = &each;
        return result;
    }
    template <class Table>
    Coefficient coefficient(double Table::*member) {
        return coefficient([member](const Traits& own) { return own(member); });
    }
    Coefficient perceptionRadius() {
        return coefficient([](const Traits& own) { return own.perceptionRadius(); });
    }

    /// Lists who decides in this step.
    void beginStep(Timer now);
    /// Their rising rows, until the sort. Slow processes run at this pace too.
    std::span<const std::uint32_t> deciding() const { return {deciding_.data(), decidingCount_}; }

    std::size_t size() const { return size_; }
    /// New rows are zero.
    void resize(std::size_t rows);
    void reserve(std::size_t rows);
    std::size_t capacity() const { return capacity_; }
    /// The one list that reordering, hashing and saving follow.
    const std::vector<ColumnEntry>& columns() const { return columns_; }
    /// Null when it has none of that name.
    const ColumnEntry* column(std::string_view name) const;
    void remove(std::string_view name) {
        std::erase_if(columns_, [&](const ColumnEntry& entry) { return entry.name == name; });
    }
    /// The column must live as long as the population. Saved runs hold its name.
    template <class T>
    ColumnEntry& add(const std::string& name, Column<T>& column, ColumnRole role = ColumnRole::State) {
        column.reserve(capacity_);
        return columns_.emplace_back(ColumnEntry{name, &column, role, std::is_floating_point_v<T>});
    }
    void add(const std::string& name, Vec3Column& column, ColumnRole role = ColumnRole::State);

    /// The most candidates of a batch, and the most runs of rows that they may lie in.
    static constexpr std::uint32_t kBatchRows = 256;
    static constexpr std::size_t kBatchRanges = 16;
    using BatchVisitor = std::function<bool(std::span<const std::uint32_t> rows, Vec3 image)>;
    /// Hands out the rows nearer to the point than the radius, until visit returns false. `image` is the
    /// point, or its periodic image near those rows. Wrap a lambda in std::cref, so that nothing is
    /// allocated.
    void forEachBatchWithin(Vec3 point, float radius, const BatchVisitor& visit) const;

    /// The same, by calling visit(row, offset) for each.
    template <class Visit>
    void forEachWithin(Vec3 point, float radius, const Visit& visit) const {
        const auto visitEach = [&](std::span<const std::uint32_t> rows, Vec3 image) {
            for (const std::uint32_t row : rows) {
                if (!visit(row, position[row] - image)) return false;
            }
            return true;
        };
        forEachBatchWithin(point, radius, std::cref(visitEach));
    }

    bool needsAir(std::size_t row) const {
        return state[row] == State::Surface || state[row] == State::Breathe;
    }

    /// Whatever steers a creature says so here, for the arrows of the one that is watched.
    void notePull(std::size_t row, const char* name, Vec3 pull) {
        if (row == watched) pulls.emplace_back(name, pull);
    }
    /// Forgets what has steered a creature so far in this step.
    void dropSteering(std::size_t row) {
        steering.set(row, Vec3(0));
        steeringWeight[row] = 0;
        if (row == watched) pulls.clear();
    }

    SpeciesIndex index;
    Grid grid;
    SimdTarget simd = SimdTarget::Best;  ///< of its searches
    bool breathesAir = false;            ///< only then may a creature need air

    Column<CreatureId> id;
    Vec3Column position, velocity, heading;
    Vec3Column urge;  ///< the weighted direction that the last decision chose
    Column<State> state;
    Column<Timer> born, nextDecision;
    Column<float> throttle, effort, stroke, yawRate;

    /// Steering is a sum of weight × wanted velocity, with the sum of the weights beside it.
    Vec3Column steering;
    Column<float> steeringWeight;
    Column<std::uint8_t> dead;

    static constexpr std::size_t kNoRow = SIZE_MAX;
    std::size_t watched = kNoRow;                     ///< a row, until the sort
    std::vector<std::pair<const char*, Vec3>> pulls;  ///< the parts of its steering in the last step

private:
    Column<float>& nextCoefficientColumn();

    const Species* species_ = nullptr;
    std::vector<OwnParameter> own_;
    std::deque<Column<float>> coefficients_;
    std::size_t coefficientsInUse_ = 0;
    Column<std::uint32_t> deciding_;
    std::size_t decidingCount_ = 0;

    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    std::vector<ColumnEntry> columns_;
};

}  // namespace shoal
