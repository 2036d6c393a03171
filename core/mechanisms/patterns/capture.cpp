#include "core/mechanisms/patterns/watch.h"
#include "core/sim/snapshot.h"

namespace shoal {

void capturePatterns(const World& world, Snapshot& into) {
    constexpr double kSecondsShown = 2.5;
    into.patterns.clear();
    for (const Population& population : world.populations) {
        const auto* watch = population.find<PatternWatch>();
        for (std::size_t kind = 0; watch != nullptr && kind < watch->memory.latest.size(); ++kind) {
            const PatternSighting& seen = watch->memory.latest[kind];
            if (seen.last == 0 || world.secondsSince(seen.last) > kSecondsShown) continue;
            into.patterns.push_back({seen.last, seen.start, population.index, static_cast<Pattern>(kind),
                                     seen.place, seen.radius, seen.size});
        }
    }
}

}  // namespace shoal
