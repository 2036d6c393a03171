#include "core/bench/textbook.h"

#include <glm/trigonometric.hpp>

namespace shoal::bench {

TextbookFlock::TextbookFlock(const Snapshot& start)
    : world_(start.scenario->world),
      swim_(start.scenario->species.front().swim),
      rule_(start.scenario->species.front().flock.value()),
      space_(world_),
      radius_(rule_.radius),
      spiralCos_(std::cos(glm::radians(rule_.spiral_degrees))),
      spiralSin_(std::sin(glm::radians(rule_.spiral_degrees))),
      shape_(glm::ivec3(space_.size / radius_) + 1),
      cells_(static_cast<std::size_t>(shape_.x) * shape_.y * shape_.z) {
    const SpeciesSnapshot& fish = start.species.front();
    for (std::size_t row = 0; row < fish.size(); ++row)
        boids_.push_back({fish.id[row], fish.position[row], fish.velocity[row]});
    // A textbook keeps its boids in the order in which it made them.
    std::ranges::sort(boids_, {}, &Boid::id);
}

glm::ivec3 TextbookFlock::cellOf(Vec3 position) const {
    return glm::clamp(glm::ivec3((position - space_.low) / radius_), glm::ivec3(0), shape_ - 1);
}

void TextbookFlock::fillCells() {
    for (auto& cell : cells_) cell.clear();
    for (const Boid& boid : boids_) cells_[indexOf(cellOf(boid.position))].push_back(&boid);
}

template <class Visit>
void TextbookFlock::forEachNeighbor(const Boid& boid, const Visit& visit) const {
    const glm::ivec3 home = cellOf(boid.position);
    const glm::ivec3 first = glm::max(home - 1, 0);
    const glm::ivec3 last = glm::min(home + 1, shape_ - 1);
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                for (const Boid* other : cells_[indexOf({x, y, z})]) {
                    const Vec3 offset = other->position - boid.position;
                    const float squared = glm::dot(offset, offset);
                    if (squared < radius_ * radius_ && other != &boid) visit(*other, offset, squared);
                }
            }
        }
    }
}

Vec3 TextbookFlock::schoolingForce(const Boid& boid) const {
    const auto spacing = static_cast<float>(rule_.spacing);
    const auto cruise = static_cast<float>(swim_.speed);
    const float softening = spacing * spacing / 100;
    int count = 0;
    Vec3 offsets(0);
    Vec3 velocities(0);
    Vec3 push(0);
    forEachNeighbor(boid, [&](const Boid& other, Vec3 offset, float squared) {
        ++count;
        offsets += offset;
        velocities += other.velocity;
        push -= offset * (1 / ((squared + softening) * (squared + softening)));
    });
    if (count == 0) return Vec3(0);
    const Vec3 inward = glm::normalize(glm::length(offsets) > 1e-6F ? offsets : boid.velocity);
    const Vec3 turned(inward.x * spiralCos_ + inward.z * spiralSin_, inward.y,
                      inward.z * spiralCos_ - inward.x * spiralSin_);
    return static_cast<float>(rule_.alignment) * (velocities / static_cast<float>(count) - boid.velocity) +
           static_cast<float>(rule_.cohesion) * (turned * cruise - boid.velocity) +
           static_cast<float>(rule_.separation) * cruise * spacing * spacing * spacing * push;
}

Vec3 TextbookFlock::wallForce(Vec3 position) const {
    const auto margin = static_cast<float>(world_.wall_margin);
    const Vec3 low = glm::clamp(1.0F - (position - space_.low) / margin, 0.0F, 1.0F);
    const Vec3 high = glm::clamp(1.0F - (space_.high - position) / margin, 0.0F, 1.0F);
    return static_cast<float>(world_.wall_peak) * (low * low * low - high * high * high);
}

void TextbookFlock::move(Boid& boid) const {
    const float dt = 1.0F / world_.steps_per_second;
    const float force = glm::length(boid.force);
    if (force > swim_.max_acceleration) boid.force *= static_cast<float>(swim_.max_acceleration) / force;
    boid.velocity += boid.force * dt;
    const float speed = glm::length(boid.velocity);
    if (speed > 0) boid.velocity *= std::clamp<float>(speed, swim_.min_speed, swim_.max_speed) / speed;
    const Vec3 free = boid.position + boid.velocity * dt;
    boid.position = space_.nearestInWater(free);
    for (int axis = 0; axis < 3; ++axis) {
        if (boid.position[axis] != free[axis]) boid.velocity[axis] = 0;
    }
}

void TextbookFlock::step() {
    fillCells();
    for (Boid& boid : boids_) boid.force = schoolingForce(boid) + wallForce(boid.position);
    for (Boid& boid : boids_) move(boid);
}

double TextbookFlock::meanNeighbors() {
    fillCells();
    double neighbors = 0;
    double sampled = 0;
    for (std::size_t index = 0; index < boids_.size(); index += 1 + boids_.size() / 4000) {
        forEachNeighbor(boids_[index], [&](const Boid&, Vec3, float) { ++neighbors; });
        ++sampled;
    }
    return sampled > 0 ? neighbors / sampled : 0;
}

}  // namespace shoal::bench
