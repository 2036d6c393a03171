#include "core/mechanisms/collisions/collisions.h"

#include "core/world/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mechanisms/collisions/contacts_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/world/simd/neighbor_scan-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

/// The same arithmetic as meetingOf() in collisions.cpp, so both find the same pairs.
void contacts(const Search& search, float dt) {
    Population& own = search.own;
    const Population& others = search.others;
    auto& mine = own.get<Contacts>();
    const Coefficient& otherRadius = others.get<Contacts>().radius;
    const bool alike = mine.radius.each == nullptr && otherRadius.each == nullptr;
    const Floats usualTouch = all(own.traits(0)(&BodyParams::radius) + others.traits(0)(&BodyParams::radius));
    const Floats reachSquared = all(search.reach * search.reach);
    for (NeighborScan scan(search); scan.nextBlock();) {
        if (!scan.nextBatch()) continue;
        const Vectors velocity = scan.read(own.velocity);
        Floats count = scan.readOwn(mine.count);
        do {
            const Vectors position = scan.position();
            scan.prefetchAhead(others.velocity);
            for (const std::uint32_t other : scan.batch()) {
                const Vectors offset = minus(all(others.position[other]), position);
                const Mask near = hn::And(dot(offset, offset) < reachSquared, scan.isNot(other));
                if (none(near)) continue;
                const Vectors travel = times(minus(all(others.velocity[other]), velocity), all(dt));
                const Floats when = clamp(hn::Neg(dot(offset, travel)) / (dot(travel, travel) + all(1e-20F)),
                                          zeros(), all(1.0F));
                const Vectors closest = plusTimes(offset, travel, when);
                const Floats touching = alike ? usualTouch : scan.read(mine.radius) + all(otherRadius[other]);
                count = count + oneWhere(hn::And(near, dot(closest, closest) < touching * touching));
            }
        } while (scan.nextBatch());
        scan.write(count, mine.count);
    }
}

float fastest(const Population& population) {
    Floats most = zeros();
    for (std::size_t row = 0; row < population.size(); row += kLanes) {
        const Vectors velocity = load(population.velocity, row);
        const Mask present = hn::FirstN(FloatTag(), std::min<std::size_t>(kLanes, population.size() - row));
        most = pick(present, greater(dot(velocity, velocity), most), most);
    }
    return std::sqrt(hn::GetLane(hn::MaxOfLanes(FloatTag(), most)));
}

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoal {

HWY_EXPORT(contacts);
HWY_EXPORT(fastest);

void addContacts(const Step& step, Population& own, const Population& others, float reach) {
    runSearch(step, own, others, reach, SHOAL_KERNEL(contacts, step.simd),
              static_cast<float>(step.world.dt()));
}

float fastestSpeed(const Step& step, const Population& population) {
    return SHOAL_KERNEL(fastest, step.simd)(population);
}

}  // namespace shoal
#endif
