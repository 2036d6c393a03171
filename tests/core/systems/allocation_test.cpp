#include <atomic>
#include <cstdlib>

#include "core/bench/workloads.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

static std::atomic<std::size_t> allocationCount = 0;

// The sanitizers bring their own allocator.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kCountsAllocations = false;
#else
constexpr bool kCountsAllocations = true;

void* operator new(std::size_t size) {
    ++allocationCount;
    void* memory = std::malloc(size + 1);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}
#endif

class AllocationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSteadyStepAllocatesNothing() {
        if (!kCountsAllocations) QSKIP("a sanitizer owns the allocator");
        for (const Scenario& scenario : {loadScenario("reef").scenario, loadScenario("drafting").scenario,
                                         loadScenario("couzin").scenario, bench::flockingAlone(3500, 10)}) {
            Simulation simulation(scenario, {.sampling = {.enabled = false}, .threads = 2});
            for (int step = 0; step < 600; ++step) simulation.step();
            simulation.records().hunts.reserve(1000);
            simulation.records().locks.reserve(1000);
            simulation.records().dives.reserve(1000);
            simulation.records().events.reserve(1000);
            const std::size_t before = allocationCount;
            QVERIFY(before > 0);
            for (int step = 0; step < 120; ++step) simulation.step();
            QCOMPARE(allocationCount - before, 0U);
        }
    }
};

SHOAL_TEST(AllocationTest)
#include "allocation_test.moc"
