#include "tools/validation/checks.h"

#include <array>

namespace shoal::validation {

std::span<const Check> allChecks() {
    static constexpr auto kChecks = std::to_array<Check>({
        {"coexistence", checkCoexistence}, {"dependence", checkDependence},
        {"lessons", checkLessons},         {"lagoon", checkLagoon},
        {"lagoon-day", checkLagoonDay},    {"breathing", checkBreathing},
        {"recovery", checkRecovery},       {"surface-time", checkSurfaceTime},
        {"marine-reserve", checkReserve},  {"couzin", checkCouzin},
        {"leaders", checkLeaders},         {"spiral", checkSpiral},
        {"bait-ball", checkBaitBall},      {"sardine-run", checkSardineRun},
        {"lock-rate", checkLockRate},      {"alarm", checkAlarm},
        {"holling", checkHolling},         {"drafting", checkDrafting},
        {"mechanics", checkMechanics},     {"fairness", checkFairness},
        {"evolution", checkEvolution},     {"learning", checkLearning},
    });
    return kChecks;
}

}  // namespace shoal::validation
