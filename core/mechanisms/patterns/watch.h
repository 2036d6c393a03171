#pragma once

#include "core/mechanisms/patterns/records.h"
#include "core/world/world.h"

// Patterns are told from positions and velocities alone. Each test reads a bounded sample of a species, so
// its cost does not grow with the run.

namespace shoal {

/// A pattern, or what may become one. There is none while `last` is 0.
struct PatternSighting {
    Timer start = 0, last = 0;
    Vec3 place{};
    float radius = 0;
    std::uint32_t size = 0;
};

/// Sums over the fish that take part in something, by their offsets from one point.
struct GroupSpread {
    Vec3 offsets{};
    float squares = 0;
    std::uint32_t count = 0;

    void add(Vec3 offset) {
        offsets += offset;
        squares += glm::dot(offset, offset);
        ++count;
    }
    Vec3 center() const { return offsets / static_cast<float>(std::max(count, 1U)); }
};

/// A hunter's way through a school.
struct HunterPass {
    enum Stage : std::uint32_t { Parting, Streaming, Closing };

    PatternSighting seen;
    std::uint32_t hunter = 0;  ///< the low half of its id
    Stage stage = Parting;
    float mostBeside = 0;
    Vec3 direction{};
    Vec3 wake{};  ///< the center of the fish that it passed, as they swim on
};

/// Sudden bursts that each began beside an earlier one. `seen.place` is that of the first.
struct BurstFront {
    PatternSighting seen;
    GroupSpread spread;
    Vec3 hunter{}, hunterVelocity{};  ///< of the nearest one at the start
    /// Over the bursts: the time, the distance from the first and that from the hunter; then each of those
    /// times the time, and each squared.
    Vec3 sums{}, timed{}, squared{};
    float speeds = 0;
    float fresh = 0, mostFresh = 0;  ///< bursts in this look, and in its fullest
};

/// One of the fish that stand for their species.
struct Sentinel {
    std::uint64_t groups = 0;  ///< a byte for each of the last censuses: its group from 1, the latest lowest
    std::uint64_t key = 0;     ///< follows from its id
    std::uint32_t front = 0;   ///< which its last burst joined
    Timer burst = 0;
    Vec3 velocity{}, change{};  ///< at the last look, and since the one before
};

inline constexpr std::size_t kSentinels = 255;

/// All that is remembered of a species between looks. Saved runs hold its bytes, so a change to its layout
/// needs a new name in patterns.cpp.
struct PatternMemory {
    std::array<Sentinel, kSentinels> sentinels{};
    std::array<BurstFront, 16> fronts{};
    std::array<HunterPass, 16> fountains{}, flashes{};
    PatternSighting ball;
    std::array<PatternSighting, kChoiceWords<Pattern>.size()> latest{};  ///< of each kind, ended or under way
    Tick looked = 0;
    Vec3 course{};               ///< the mean direction of the largest group, over the last few seconds
    std::uint32_t ballRows = 0;  ///< written for the present ball
};

struct PatternWatch : Component {
    std::vector<SpeciesIndex> hunters;
    PatternMemory memory;
};

/// One look at a species that schools.
struct PatternLook {
    const World& world;
    const Population& school;
    std::span<const SpeciesIndex> hunters;
    PatternMemory& memory;
    std::vector<PatternRecord>& records;
    // The scales of every test.
    float length = static_cast<float>(school.species().body.length);
    float cruise = std::max(static_cast<float>(school.species().swim.speed), 0.1F * length);

    /// The sighting goes on, among these fish. Each of them stands for `weight`.
    void renew(PatternSighting& seen, Vec3 origin, const GroupSpread& spread, float weight) const;
    /// Tells observers of a pattern that is under way.
    void show(Pattern pattern, const PatternSighting& seen) const {
        memory.latest.at(static_cast<std::size_t>(pattern)) = seen;
    }
    /// Records a pattern that ends now.
    void report(Pattern pattern, PatternSighting seen) const;
};

/// The rows of the sentinels that were found, with their places in the memory.
struct SentinelRows {
    struct Found {
        std::uint32_t row;
        Sentinel* sentinel;
        bool known;  ///< from the last look
    };
    std::span<const Found> found;
    float weight;    ///< how many fish each stands for
    float sparsity;  ///< how much farther apart they are than all fish
};

/// Call it at every step, while the grid is current.
void watchSchool(const PatternLook& look);

void findFountainsAndFlashes(const PatternLook& look);
void findWaves(const PatternLook& look, const SentinelRows& sample);
void findSplitsAndBalls(const PatternLook& look, const SentinelRows& sample);

}  // namespace shoal
