#pragma once

#include <algorithm>

#include "core/records/table_schema.h"

namespace shoal {

enum class Pattern : std::uint8_t { Fountain, Flash, Split, Wave, Ball };
template <>
inline constexpr std::array<std::string_view, 5> kChoiceWords<Pattern>{"fountain", "flash_expansion", "split",
                                                                       "startle_wave", "ball"};

/// Whether a species schools, and has or may be given hunters.
inline bool hasPatterns(const Subjects& of) {
    const auto hunts = [&](const Species& other) {
        return other.name != of.species.name && active(other.hunt);
    };
    return active(of.species.flock) &&
           (active(of.species.flee) || std::ranges::any_of(of.scenario.species, hunts));
}

/// Something that a school did; `tick` is its end.
struct PatternRecord {
    Tick tick = 0;
    Tick start = 0;
    SpeciesIndex species = 0;
    Pattern pattern = Pattern::Fountain;
    Vec3 place{};            ///< the center of those that took part
    float radius = 0;        ///< their root mean square distance from it
    std::uint32_t size = 0;  ///< their number

    bool isBrief() const { return pattern != Pattern::Ball && pattern != Pattern::Split; }
    /// From how far a camera shows all of it, m.
    float viewingDistance(const Scenario& scenario) const {
        return 3 * radius + 8 * static_cast<float>(scenario.species[species].body.length);
    }

    static void describe(auto& table) {
        using Row = PatternRecord;
        table.column("start_s", &Row::start);
        table.column("end_s", &Row::tick);
        table.column("species", &Row::species);
        table.column("pattern", &Row::pattern);
        table.columns({"x", "y", "z"}, &Row::place);
        table.column("radius_m", &Row::radius);
        table.column("size", &Row::size);
        table.writtenWhen(hasPatterns);
        table.measure({"patterns_{pattern}", "Patterns: {pattern}", Reduction::Total, kNotNegative});
    }
};

#define SHOAL_PATTERNS_RECORDS(TABLE, QUANTITY) TABLE(PatternRecord, patterns)

}  // namespace shoal
