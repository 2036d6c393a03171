#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "core/sim/snapshot.h"

// Small helpers for drawing. Nothing here is used by the simulation.

namespace shoal::ui::scene {

inline constexpr float kHalfTurn = std::numbers::pi_v<float>;
inline constexpr float kFullTurn = 2 * kHalfTurn;
inline constexpr Vec3 kUpward{0, 1, 0};
/// Toward the sun, under water.
inline constexpr Vec3 kSunward{-0.24F, 0.9217F, -0.3047F};

/// A number from 0 to 1 that depends only on its arguments.
constexpr float scatter(std::uint64_t key, std::uint32_t purpose = 0) {
    std::uint64_t bits = (key + 1) * 0x9e3779b97f4a7c15U + purpose * 0xd1b54a32d192ed03U;
    bits = (bits ^ (bits >> 31U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 29U)) * 0x94d049bb133111ebU;
    return static_cast<float>(bits >> 40U) / (1U << 24U);
}

constexpr std::uint64_t cellKey(int x, int z) {
    return static_cast<std::uint64_t>(static_cast<std::uint32_t>(x)) << 32U | static_cast<std::uint32_t>(z);
}

/// 0 at `from`, 1 at `to`, and smooth between them.
inline float ease(float from, float to, float value) {
    const float share = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
    return share * share * (3 - 2 * share);
}

/// The share of a gap that closes in `elapsed`, whatever the frame rate.
inline float catchUp(float elapsed, float timeConstant) {
    return 1 - std::exp(-elapsed / timeConstant);
}

/// The shortest turn from one angle to another.
inline float turnBetween(float from, float to) {
    return std::remainder(to - from, kFullTurn);
}

inline Vec3 levelDirection(float angle) {
    return {std::cos(angle), 0, std::sin(angle)};
}

inline Vec3 worldSize(const Scenario& scenario) {
    return {scenario.world.size[0], scenario.world.size[1], scenario.world.size[2]};
}

inline float bodyLength(const Snapshot& snapshot, SpeciesIndex species) {
    return static_cast<float>(snapshot.scenario->species[species].body.length);
}

/// Like Snapshot::find, but at no cost for the snapshot's focus.
inline std::optional<CreatureRef> locate(const Snapshot& snapshot, CreatureId id) {
    if (id == kNoCreature) return std::nullopt;
    if (snapshot.focus && snapshot.focus->id == id) return snapshot.focus->creature;
    return snapshot.find(id);
}

/// Whom a creature is chasing.
inline std::optional<CreatureRef> preyOf(const Snapshot& snapshot, CreatureRef hunter) {
    for (const ActiveHunt& hunt : snapshot.hunts) {
        if (hunt.hunter.species == hunter.species && hunt.hunter.row == hunter.row) return hunt.prey;
    }
    return std::nullopt;
}

/// The step through `count` rows that visits at most `limit` of them.
inline std::size_t strideFor(std::size_t count, std::size_t limit) {
    return std::max<std::size_t>(1, (count + limit - 1) / limit);
}

}  // namespace shoal::ui::scene
