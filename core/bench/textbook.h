#pragma once

#include <vector>

#include "core/sim/snapshot.h"

namespace shoal::bench {

/// Flocking as a textbook would write it: an array of structs, a vector for each cell, scalar code. It
/// follows the model's reynolds rule and continuous gait between walls, without wander or drag, and shares no
/// code with the simulation. It is the benchmark's baseline and the tests' oracle.
class TextbookFlock {
public:
    struct Boid {
        CreatureId id = kNoCreature;
        Vec3 position{};
        Vec3 velocity{};
        Vec3 force{};
    };

    /// Starts from the first species of a snapshot.
    explicit TextbookFlock(const Snapshot& start);

    void step();
    const std::vector<Boid>& boids() const { return boids_; }
    /// Over an even sample of up to a few thousand boids.
    double meanNeighbors();

private:
    glm::ivec3 cellOf(Vec3 position) const;
    std::size_t indexOf(glm::ivec3 cell) const { return (cell.z * shape_.y + cell.y) * shape_.x + cell.x; }
    void fillCells();
    template <class Visit>
    void forEachNeighbor(const Boid& boid, const Visit& visit) const;
    Vec3 schoolingForce(const Boid& boid) const;
    Vec3 wallForce(Vec3 position) const;
    void move(Boid& boid) const;

    WorldParams world_;
    SwimParams swim_;
    FlockParams rule_;
    Space space_;
    float radius_;
    float spiralCos_;
    float spiralSin_;
    glm::ivec3 shape_;
    std::vector<Boid> boids_;
    std::vector<std::vector<const Boid*>> cells_;
};

}  // namespace shoal::bench
